//! Which games a folder has, and which saves are theirs.

use super::*;
use crate::places::{Scratch, repository};
use crate::program::run;

fn games(bundle: &Bundle) -> Vec<&str> {
    bundle.games().iter().map(|path| path.to_str().unwrap()).collect()
}

#[test]
fn a_project_offers_its_campaigns_its_adventures_and_the_levels_that_stand_alone() {
    let folder = Scratch::new();
    let file = |name: &str, text: String| folder.file(&format!("old_tales/{name}"), text);
    let quest = |stairs: &str| level(&[r#""goblin""#, stairs], "mode: Quest");
    file("saga.campaign.ron", r#"(version: 1, name: "Saga", quests: ["listed.ron"])"#.into());
    file("listed.ron", quest(r#""stairs-up""#));
    // A quest ends at its stairs, so the next is a game of its own.
    file("raid.ron", quest(&stairs_to("raid-2.ron")));
    file("raid-2.ron", quest(r#""stairs-up""#));
    file("attic.ron", level(&[&stairs_to("inn.ron")], r#"first_level: "inn.ron""#));
    file("inn.ron", level(&[&stairs_to("attic.ron")], ""));
    file("draft.ron", level(&[], r#"first_level: "inn.ron""#));
    file("cave.ron", level(&[&stairs_to("cave-2.ron")], ""));
    file("cave-2.ron", level(&[&stairs_to("cave.ron")], ""));
    file("bottom.ron", level(&[], ""));
    let top = file("top.ron", level(&[&stairs_to("bottom.ron")], ""));
    file("window.ron", "(width: 800)".into());
    assert_eq!(run("convert", &[&top, &top.with_extension("tmx")], "").code, 0);

    let (bundle, warnings) = bundled(&folder.path("old_tales"));
    let meant = ["saga.campaign.ron", "cave.ron", "inn.ron", "raid.ron", "raid-2.ron", "top.ron"];
    assert_eq!((bundle.title(), games(&bundle)), ("Old tales", meant.to_vec()));
    assert_eq!(files_of(&bundle).len(), meant.len() + 5);
    for words in ["draft.ron: it is left out", "window.ron: it is left out", "comes to raid-2.ron"]
    {
        assert!(warnings.contains(words), "{warnings}");
    }

    file("bottom.ron", level(&[], "")[..60].to_owned());
    assert!(refusal(&folder.path("old_tales")).contains("bottom.ron, line"));
    assert!(refusal(&Scratch::new().path("")).contains("no level"));
}

#[test]
fn any_level_of_an_adventure_publishes_all_of_it_from_its_beginning() {
    for source in ["dungeons/gannet-light/lighthouse.ron", "dungeons/gannet-light"] {
        let (bundle, warnings) = bundled(&repository(source));
        assert_eq!((games(&bundle), &*warnings), (vec!["gannet-harbour.ron"], ""));
        assert_eq!(files_of(&bundle).len(), 4);
    }
}

#[test]
fn the_same_game_has_the_same_bytes_and_keeps_its_id_and_another_has_another() {
    let folder = Scratch::new();
    let pond = repository("dungeons/pond/pond.ron");
    let bytes = || bundled(&pond).0.to_bytes(&pond).unwrap();
    assert!(bytes() == bytes());

    let id =
        |name: &str, rest: &str| bundled(&folder.file(name, level(&[], rest))).0.id().to_owned();
    let first = id("mine/lair.ron", r#"name: "Lair""#);
    assert_eq!(id("mine/lair.ron", r#"name: "The Lair", ambient: Dark"#), first);
    assert_ne!(id("theirs/lair.ron", r#"name: "Lair""#), first);
}
