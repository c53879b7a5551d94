//! A published game's own program, in a real window.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use undercroft::game::Recording;
use undercroft::game::walk::Walk;

use crate::desktop::{Desktop, wait_for};
use crate::places::{Scratch, repository};
use crate::program::run;

/// Publishes the pond, moves its folder, and gives the program.
fn published(scratch: &Scratch) -> PathBuf {
    let published =
        run("publish", &[&repository("dungeons/pond/pond.ron"), &"-o", &scratch.path("made")], "");
    assert_eq!(published.code, 0, "{published:?}");
    fs::rename(scratch.path("made"), scratch.path("a friend's")).unwrap();
    scratch.path("a friend's/pond")
}

#[test]
fn a_published_program_has_no_commands() {
    let scratch = Scratch::new();
    let program = published(&scratch);
    let output = Command::new(&program).arg("edit").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("unexpected argument 'edit'"));
    fs::write(program.with_file_name("game.bundle"), "half a download").unwrap();
    let output = Command::new(&program).output().unwrap();
    assert!(
        !output.status.success() && String::from_utf8_lossy(&output.stderr).contains("game.bundle")
    );
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_published_game_has_its_own_title_and_goes_on_where_it_was_ended() {
    let (scratch, desktop) = (Scratch::new(), Desktop::new());
    let (program, games) =
        (published(&scratch), desktop.folder("XDG_DATA_HOME").join("undercroft/games"));
    let most_steps = || {
        let saves =
            fs::read_dir(fs::read_dir(&games).ok()?.next()?.ok()?.path().join("saves")).ok()?;
        let walks = saves.filter_map(|file| Recording::<Walk>::resume(file.ok()?.path()).ok());
        walks.map(|walk| (walk.game().steps(), undercroft::game::Game::origin(walk.game()).2)).max()
    };
    let mut sittings = Vec::new();
    for key in ["Down", "Up"] {
        let window = desktop.launch_published(&program, "pond");
        assert_eq!(window.title(), "The pond");
        sittings.push(wait_for("a save that has come further", || {
            window.send(&format!("key Return {key} ctrl+s"));
            most_steps()
                .filter(|(steps, _)| *steps > sittings.last().map_or(0, |it: &(u64, u64)| it.0))
        }));
        assert!(window.end_with("TERM"));
        *sittings.last_mut().unwrap() = most_steps().unwrap();
    }
    assert_eq!(sittings[0].1, sittings[1].1, "the second sitting went on with the first's game");
}
