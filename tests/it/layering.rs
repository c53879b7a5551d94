//! Modules use each other one way only, the engine knows no game, and the window's libraries stay
//! in the window.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use pathfinding::prelude::strongly_connected_components;
use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::places::repository;

/// Each may use only those before it. Unit tests may use any. `games` is the list of games, as
/// types that name none of them, and the engine is all that comes before `game`.
const ORDER: &[&str] = &[
    "file", "random", "words", "font", "grid", "games", "catalog", "sketch", "path", "sight",
    "dungeon", "world", "check", "generate", "edit", "render", "format", "import", "gpu", "game",
    "publish", "app", "cli",
];
const WINDOW_MODULES: [&str; 2] = ["gpu", "app"];
const WINDOW_CRATES: [&str; 4] = ["ggez", "wgpu", "winit", "egui"];
const GAME_WORDS: [&str; 6] = ["tower", "wave", "quest", "monster", "defense", "campaign"];
/// The names in the API that have one of those words.
const DOCUMENTED: [&str; 10] = [
    "WaveStarted",
    "WaveEnded",
    "Tower",
    "AllowsTowers",
    "ForbidsTowers",
    "Monster",
    "Defense",
    "Quest",
    "for_defense",
    "for_quest",
];

/// What one file under `src` refers to, outside its tests.
#[derive(Default)]
struct Source {
    path: String,
    /// The names of its module, from the crate's root.
    module: Vec<String>,
    /// The paths that it uses within the crate, from the root.
    uses: Vec<Vec<String>>,
    /// Its identifiers and literals. Comments are left out.
    words: Vec<String>,
    /// These count in tests too.
    window_crates: Vec<String>,
}

impl Source {
    fn new(path: &str, text: &str) -> Self {
        let steps = path.trim_end_matches(".rs").split('/').filter(|&step| step != "mod");
        let module = Vec::from_iter(steps.map(String::from));
        let mut source = Self { path: path.to_owned(), module: module.clone(), ..Self::default() };
        source.scan(text.parse().unwrap(), &module);
        source
    }

    fn scan(&mut self, code: TokenStream, module: &[String]) {
        let tokens: Vec<TokenTree> = code.into_iter().collect();
        let is_test = module.iter().any(|step| step == "tests");
        let is = |index: usize, word: &str| matches!(&tokens[index], TokenTree::Ident(one) if one == word);
        for (index, token) in tokens.iter().enumerate() {
            match token {
                TokenTree::Group(body) if index >= 2 && is(index - 2, "mod") => {
                    self.scan(body.stream(), &[module, &[tokens[index - 1].to_string()]].concat());
                }
                TokenTree::Group(group) if group.to_string().starts_with("[doc") => {}
                TokenTree::Group(group) => self.scan(group.stream(), module),
                TokenTree::Punct(_) => {}
                word => {
                    let word = word.to_string();
                    let is_within_path = index >= 3 && is(index - 3, "super");
                    if WINDOW_CRATES.iter().any(|&name| word.split('_').next() == Some(name)) {
                        self.window_crates.push(word);
                    } else if is_test {
                        continue;
                    } else if word != "crate" && word != "super" {
                        self.words.push(word);
                    } else if !is_within_path && tokens.len() > index + 1 {
                        self.follow(&tokens[index..], module.to_vec());
                    }
                }
            }
        }
    }

    /// Notes where `path` leads from the module `at`.
    fn follow(&mut self, path: &[TokenTree], mut at: Vec<String>) {
        match path {
            [TokenTree::Group(list), ..] if list.delimiter() == Delimiter::Brace => {
                let tokens: Vec<TokenTree> = list.stream().into_iter().collect();
                let paths = tokens.split(|token| token.to_string() == ",");
                paths.for_each(|path| self.follow(path, at.clone()));
            }
            [step, rest @ ..] => {
                match step.to_string().as_str() {
                    "crate" => at.clear(),
                    "super" => _ = at.pop(),
                    name => at.push(name.to_owned()),
                }
                match rest {
                    [TokenTree::Punct(colon), _, rest @ ..] if colon.as_char() == ':' => {
                        self.follow(rest, at);
                    }
                    _ => self.uses.push(at),
                }
            }
            [] => {}
        }
    }

    fn faults(&self) -> Vec<String> {
        let (path, module) = (&self.path, self.module[0].as_str());
        let Some(rank) = ORDER.iter().position(|&name| name == module) else {
            return vec![format!("{path}: {module} has no place in the order of modules")];
        };
        let is_engine = !ORDER[..=rank].contains(&"game");
        let modules = self.uses.iter().filter_map(|used| used.first());
        let modules = modules.filter(|used| !ORDER[..=rank].contains(&used.as_str()));
        let crates = self.window_crates.iter().filter(|_| !WINDOW_MODULES.contains(&module));
        let words = self.words.iter().filter(|word| is_engine && names_a_game(word));
        let forbidden = modules.chain(crates).chain(words);
        forbidden.map(|used| format!("{path}: {module} may not use {used}")).collect()
    }
}

fn names_a_game(token: &str) -> bool {
    let spaced =
        token.chars().flat_map(|it| it.is_uppercase().then_some(' ').into_iter().chain([it]));
    let is_upper_case = token == token.to_uppercase();
    let text = if is_upper_case { token.to_owned() } else { spaced.collect() }.to_lowercase();
    let mut words = text.split(|letter: char| !letter.is_alphabetic());
    !DOCUMENTED.contains(&token)
        && words.any(|word| GAME_WORDS.contains(&word.strip_suffix('s').unwrap_or(word)))
}

/// The groups of `app`'s files and folders that use each other in a circle. What `app/mod.rs`
/// defines or passes on counts as one more of them, which uses all the others.
fn cycles_in_app(sources: &[Source]) -> Vec<Vec<String>> {
    let in_app = || sources.iter().filter(|it| it.module[0] == "app" && it.module.len() > 1);
    let parts = BTreeSet::from_iter(in_app().map(|it| it.module[1].as_str()));
    let used_by = |&part: &&str| match part {
        "mod" => parts.clone(),
        _ => (in_app().filter(|it| it.module[1] == part).flat_map(|it| &it.uses))
            .filter(|used| used.len() > 1 && used[0] == "app")
            .map(|used| parts.get(used[1].as_str()).copied().unwrap_or("mod"))
            .collect(),
    };
    let groups = strongly_connected_components(&Vec::from_iter(parts.clone()), used_by);
    let sorted =
        |group: Vec<&str>| BTreeSet::from_iter(group).into_iter().map(String::from).collect();
    groups.into_iter().filter(|group| group.len() > 1).map(sorted).collect()
}

fn sources_under(folder: &Path) -> Vec<Source> {
    let mut sources = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name =
            path.strip_prefix(repository("src")).unwrap().to_string_lossy().replace('\\', "/");
        if path.is_dir() {
            sources.extend(sources_under(&path));
        } else if name.ends_with(".rs") && !["lib.rs", "main.rs"].contains(&name.as_str()) {
            sources.push(Source::new(&name, &fs::read_to_string(&path).unwrap()));
        }
    }
    sources
}

#[test]
fn each_module_uses_only_those_before_it_and_the_engine_names_no_game() {
    let sources = sources_under(&repository("src"));
    assert!(sources.len() > ORDER.len());
    let found = Vec::from_iter(sources.iter().flat_map(Source::faults));
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn the_parts_of_the_app_use_each_other_one_way() {
    let sources = sources_under(&repository("src/app"));
    assert!(sources.iter().any(|it| it.uses.iter().any(|used| used.starts_with(&["app".into()]))));
    assert_eq!(cycles_in_app(&sources), [[""; 0]; 0]);
}

#[test]
fn every_way_of_reaching_a_later_module_or_naming_a_game_is_caught() {
    for (path, source, fault) in [
        ("path/a.rs", "use crate::edit::Patch;", "use edit"),
        ("path/a.rs", "use crate::{grid::{Cell, Zone},\n render};", "use render"),
        ("path/a.rs", "fn f() { vec![crate::game::new()]; }", "use game"),
        ("path/a.rs", "use super::super::sight;", "use sight"),
        ("path/a.rs", "use super::{b, super::sight};", "use sight"),
        ("path/mod.rs", "use super::check;", "use check"),
        ("file.rs", "mod inner { use super::super::grid; }", "use grid"),
        ("path/a.rs", "use crate::*;", "use *"),
        ("render/a.rs", "fn f(_: wgpu::Device) {}", "use wgpu"),
        ("cli/tests.rs", "use egui_kittest::Harness;", "use egui_kittest"),
        ("extras.rs", "", "no place in the order"),
        ("format/a.rs", "fn f(d: D) { d.quest().rooms; }", "use quest"),
        ("edit/a.rs", "struct WaveGroup;", "use WaveGroup"),
        ("edit/a.rs", "const MAX_TOWERS: u8 = 1;", "use MAX_TOWERS"),
        ("check/a.rs", "const A: &str = \"Two monsters.\";", "monsters"),
    ] {
        let found = Source::new(path, source).faults();
        assert!(matches!(&found[..], [only] if only.contains(fault)), "{source}: {found:?}");
    }
}

#[test]
fn earlier_modules_comments_and_texts_are_let_be() {
    let source = r#"
        //! Unlike [`crate::render`], it needs no ggez, and no tower.
        use crate::{grid, path::Route};
        use super::render;
        pub(crate) const TEXT: &str = "crate::app";
        pub(super) mod inner { use super::super::edit; }
        fn question(request: Mode) { Mode::Quest; }
        mod tests { use crate::dungeon; fn wave() {} }
    "#;
    assert_eq!(Source::new("path/a.rs", source).faults(), [""; 0]);
    assert_eq!(Source::new("gpu/mod.rs", "use ggez::Context;").faults(), [""; 0]);
    assert_eq!(Source::new("game/a.rs", "struct Wave;").faults(), [""; 0]);
}

#[test]
fn a_cycle_in_the_app_is_caught_also_through_its_root() {
    let cycles = |last: &str| {
        let files = [("app/a/x.rs", "use crate::app::b::B;"), ("app/b.rs", "use super::c;")];
        let files = files.into_iter().chain([("app/c/mod.rs", last)]);
        cycles_in_app(&Vec::from_iter(files.map(|(path, text)| Source::new(path, text))))
    };
    assert_eq!(cycles("mod tests { use crate::app::a; }"), [[""; 0]; 0]);
    assert_eq!(cycles("use super::{a::A};"), [["a", "b", "c"]]);
    assert_eq!(cycles("use super::Request;"), [["a", "b", "c", "mod"]]);
}
