//! Random commands in a folder of the user's own files, some of them named like companions.

use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::test_runner::RngSeed;

use super::*;
use crate::places::sample;

const LIKE_COMPANIONS: &[&str] = &[
    "a-tiles.png",
    "a-tiles.tsx",
    "a-tiles.tsj",
    "a-tiles-2.png",
    "a-tiles-top.png",
    "b-tiles.tsx",
    "out/a-tiles.png",
    "out/b-tiles-top.tsj",
    "out/map.png",
    "out/map-2.png",
    "out/art/urn.png",
    "out/art/y.pack.ron",
    ".a.tmx.backup",
    "out/.undercroft-partial-notes.txt",
];
const SOURCES: &[&str] = &["src.ron", "m.dd2vtt", "road.json"];
const STEMS: &[&str] = &["a", "b", "out/a", "out/b"];
const EXTENSIONS: &[&str] = &["tmx", "tmx", "tmj", "lua", "json", "ron", "ron", "svg", "png"];

#[derive(Clone, Debug)]
enum Step {
    Convert {
        source: &'static str,
        output: String,
        is_top_down: bool,
    },
    Generate(String),
    /// A command is told to write over what it reads.
    OverSource(&'static str),
    /// The user changes one of the companions that were written so far.
    ChangeCompanion(Index),
}

fn any_step() -> impl Strategy<Value = Step> {
    let output =
        || (select(STEMS), select(EXTENSIONS)).prop_map(|(stem, end)| format!("{stem}.{end}"));
    let convert = (select(SOURCES), output(), prop::bool::weighted(0.3));
    prop_oneof![
        6 => convert.prop_map(|(source, output, is_top_down)| Step::Convert { source, output, is_top_down }),
        1 => output().prop_map(Step::Generate),
        1 => select(SOURCES).prop_map(Step::OverSource),
        3 => any::<Index>().prop_map(Step::ChangeCompanion),
    ]
}

fn is_named_by_commands(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(stem, _)| STEMS.contains(&stem))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 8,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 20,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_command_changes_a_file_of_the_user_s(
        own in subsequence(LIKE_COMPANIONS, 4..10),
        steps in prop::collection::vec(any_step(), 10..14),
    ) {
        let (scratch, fields) = (Scratch::new(), format!(r#"{TRACING} packs: ["art/y.pack.ron"],"#));
        scratch.file("src.ron", map(&fields, r#""y:urn""#));
        scratch.file("art/y.pack.ron", pack("urn.png"));
        scratch.file("art/urn.png", png(PINK));
        scratch.file("map.png", png(PINK));
        scratch.file("m.dd2vtt", text(&sample("tower.dd2vtt")));
        scratch.file("road.json", text(&sample("bends.json")));
        scratch.file("out/notes.txt", "Mine.");
        own.iter().for_each(|name| _ = scratch.file(name, png(CYAN)));
        let mut users = contents(&scratch.path(""));

        for step in steps {
            match &step {
                Step::Convert { source, output, is_top_down } => {
                    let has_views = !["json", "ron", "svg"].iter().any(|it| output.ends_with(it));
                    let options = if *is_top_down && has_views { "--view top" } else { "" };
                    let run = run("convert", &[&scratch.path(source), &scratch.path(output)], options);
                    prop_assert_eq!(run.code, 0, "{:?}", run);
                    if output.ends_with(".ron") || output.contains(".tm") {
                        assert_whole(&scratch.path(output));
                    }
                }
                Step::Generate(output) => {
                    let run = run("generate", &[&"-o", &scratch.path(output)], "--size 10x10 --seed 1");
                    prop_assert_eq!(run.code, 0, "{:?}", run);
                }
                Step::OverSource(source) => {
                    let path = scratch.path(source);
                    prop_assert_eq!(run("convert", &[&path, &path], "--format lua").code, 2);
                    prop_assert_eq!(run("simulate", &[&path, &"--record", &path], "").code, 2);
                }
                Step::ChangeCompanion(index) => {
                    let mut all = Vec::from_iter(contents(&scratch.path("")));
                    all.retain(|(name, _)| !users.contains_key(name) && !is_named_by_commands(name));
                    if !all.is_empty() {
                        let (name, mut content) = index.get(&all).clone();
                        content.push(b'\n');
                        scratch.file(&name, &content);
                        users.insert(name, content);
                    }
                }
            }
            let now = contents(&scratch.path(""));
            let lost = users.iter().find(|(name, content)| now.get(*name) != Some(content));
            prop_assert_eq!(lost.map(|(name, _)| name), None, "after {:?}", step);
        }
    }
}
