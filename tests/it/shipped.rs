//! The dungeons that come with the program.

use std::collections::BTreeSet;
use std::path::Path;

use undercroft::check::check;
use undercroft::dungeon::{Dungeon, Shipped, shipped};
use undercroft::game::quest::data::Campaign;

use crate::places::{Scratch, repository};

#[test]
fn every_file_is_compiled_in_tidy_and_free_of_findings() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("dungeons");
    let files =
        folder.read_dir().unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    let files = files.filter(|name| !Campaign::is_named_by(name) && folder.join(name).is_file());
    let listed = shipped().iter().map(|one| one.file_name().to_owned());
    assert_eq!(files.collect::<BTreeSet<_>>(), listed.collect());
    for one in shipped() {
        let (name, dungeon) = (one.file_name(), one.dungeon());
        let text = std::fs::read_to_string(folder.join(name)).unwrap();
        assert!(dungeon.to_text().lines().eq(text.lines()), "{name} is not as saving writes it");
        assert!(check(&dungeon).is_empty(), "{name}: {:?}", check(&dungeon));
    }
}

#[test]
fn every_level_of_the_adventure_is_compiled_in_tidy_and_free_of_findings() {
    let files = repository("dungeons/gannet-light").read_dir().unwrap();
    let listed =
        Shipped::adventure().levels().map(|it| repository("dungeons").join(it.file_name()));
    let listed = BTreeSet::from_iter(listed);
    assert_eq!(files.map(|file| file.unwrap().path()).collect::<BTreeSet<_>>(), listed);
    for file in listed {
        let (level, text) =
            (Dungeon::load(&file).unwrap(), std::fs::read_to_string(&file).unwrap());
        assert!(level.to_text().lines().eq(text.lines()), "{file:?} is not as saving writes it");
        assert_eq!(check(&level), [], "{file:?}");
    }
}

#[test]
fn a_copy_of_the_adventure_is_used_again_until_it_is_changed_and_is_never_replaced() {
    let (scratch, adventure) = (Scratch::new(), Shipped::adventure());
    let copy = || adventure.copy_into(&scratch.path("examples")).unwrap();
    let first = copy();
    assert!(first.ends_with("examples/gannet-light/gannet-harbour.ron"));
    assert_eq!(copy(), first);
    let caves = first.with_file_name("salt-caves.ron");
    std::fs::write(&caves, "mine").unwrap();
    let second = copy();
    assert!(second.ends_with("examples/gannet-light-2/gannet-harbour.ron"));
    assert_eq!(std::fs::read_to_string(caves).unwrap(), "mine");
    assert_eq!(second.parent().unwrap().read_dir().unwrap().count(), 3);
}

#[test]
#[cfg(all(feature = "app", target_os = "linux"))]
fn with_no_display_the_window_s_commands_say_so_and_exit_with_2() {
    let crypt =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("dungeons").join(shipped()[0].file_name());
    for command in ["edit", "play"] {
        crate::program::run(command, &[&crypt], "").assert_refused("there is no display");
    }
}
