//! The dungeons that come with the program.

use std::collections::BTreeSet;
use std::path::Path;

use undercroft::check::check;
use undercroft::dungeon::shipped;
use undercroft::game::quest::data::Campaign;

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
#[cfg(all(feature = "app", target_os = "linux"))]
fn with_no_display_the_window_s_commands_say_so_and_exit_with_2() {
    let crypt =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("dungeons").join(shipped()[0].file_name());
    for command in ["edit", "play"] {
        crate::program::run(command, &[&crypt], "").assert_refused("there is no display");
    }
}
