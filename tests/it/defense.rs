//! Tower defense from outside: `simulate`, generated maps, and frozen files.

use std::ops::Range;

use undercroft::check::check;
use undercroft::dungeon::{Dungeon, Mode};
use undercroft::game::defense::{Bot, Defense, Idle};
use undercroft::game::{Game, Outcome, Player, Recording, Replay, play_out};
use undercroft::generate::{Recipe, Style};
use undercroft::grid::Size;

use crate::places::{repository, sample};
use crate::program::run;

/// The maps were tuned on seeds below 1,000.
const FRESH_SEEDS: u64 = 7000;

const TOWERS: [&str; 6] = ["archer", "cannon", "frost", "ballista", "ricochet", "barracks"];

fn played(dungeon: &Dungeon, seed: u64, mut player: impl Player<Defense>) -> Defense {
    let mut game = Defense::new(dungeon, seed).unwrap();
    play_out(&mut game, &mut player);
    game
}

fn assert_balanced(dungeon: &Dungeon, seeds: Range<u64>) {
    for seed in seeds {
        let outcomes = [played(dungeon, seed, Bot::new(seed)), played(dungeon, seed, Idle)]
            .map(|it| it.outcome());
        assert_eq!(
            outcomes,
            [Some(Outcome::Won), Some(Outcome::Lost)],
            "{} {seed}",
            dungeon.name()
        );
    }
}

#[test]
fn the_bot_builds_a_maze_on_open_ground() {
    let field = Dungeon::load(repository("dungeons/tourney-field.ron")).unwrap();
    let steps = |game: Defense| game.ways()[0].cells.len();
    let (open, mazed) = (
        steps(Defense::new(&field, 0).unwrap()),
        steps(played(&field, FRESH_SEEDS, Bot::new(FRESH_SEEDS))),
    );
    assert!(mazed * 2 >= open * 3, "{open} cells became {mazed}");
}

#[test]
fn generated_maps_of_every_style_can_be_won_and_lost() {
    for &style in Style::ALL {
        let map = Recipe::new(style, 3).for_defense().generate(Size::new(20, 16).unwrap()).unwrap();
        assert_eq!((map.mode(), check(&map)), (Mode::Defense, vec![]));
        assert_balanced(&map, 3..4);
    }
}

#[test]
fn a_plain_road_in_grid_json_is_won_by_the_bot_lost_by_idling_and_replayed() {
    let (map, folder) = (sample("bends.json"), tempfile::tempdir().unwrap());
    let replay = folder.path().join("a game.replay");
    let won = run("simulate", &[&map, &"--record", &replay], "--seed 7000 --json").json(0);
    assert!(won["outcome"] == "won" && won["towers"].as_u64() > Some(0), "{won}");
    assert_eq!(run("simulate", &[&map], "--seed 7000 --player BOT --json").json(0), won);
    assert_eq!(run("simulate", &[&map, &"--player", &replay], "--json").json(0), won);
    let lost = run("simulate", &[&map], "--player idle --json").json(0);
    let facts =
        ["lives", "cash", "kills", "leaks", "towers"].map(|key| lost[key].as_u64().unwrap());
    assert_eq!((lost["outcome"].as_str(), facts), (Some("lost"), [0, 1000, 0, 10, 0]));
    std::fs::write(&replay, &std::fs::read(&replay).unwrap()[..500]).unwrap();
    run("simulate", &[&map, &"--player", &replay], "").assert_refused("cannot be read as a replay");
}

#[test]
fn simulate_takes_a_difficulty_some_towers_and_a_casual_player() {
    let (map, folder) = (sample("bends.json"), tempfile::tempdir().unwrap());
    let play = |options: &str| run("simulate", &[&map], &format!("--json {options}")).json(0);
    let usual = play("");
    assert_eq!(usual["offered"], serde_json::json!(TOWERS));
    assert_eq!(play("--difficulty Normal --variant standard"), usual);
    for options in ["--difficulty easy", "--player casual", "--towers Archer,frost"] {
        assert_ne!(play(options)["hash"], usual["hash"], "{options}");
    }
    assert!(play("--variant endless")["waves"].as_u64() > usual["waves"].as_u64());
    let replay = folder.path().join("hard.replay");
    let options = "--difficulty hard --towers cannon --player casual --json";
    let recorded = run("simulate", &[&map, &"--record", &replay], options).json(0);
    assert_eq!(run("simulate", &[&map, &"--player", &replay], "--json").json(0), recorded);
    let mut playback = Replay::<Defense>::load(&replay).unwrap().play();
    playback.finish();
    assert!(playback.game().towers().len() > 0);
    assert!(playback.game().towers().all(|it| TOWERS[it.tower_type] == "cannon"));
    run("simulate", &[&map], "--towers archer,laser").assert_refused("no tower called \"laser\"");
    run("simulate", &[&map], "--towers archer --player idle")
        .assert_refused("needs `--player bot`");
    let quest = repository("dungeons/toll-house.ron");
    run("simulate", &[&quest], "--player casual").assert_refused("is for tower defense");
}

#[test]
fn simulate_refuses_a_walk_a_missing_route_and_a_broken_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.ron");
    let refused = |rest: &str, options: &str, words: &str| {
        let text = format!(
            r#"(version: 1, legend: {{".": (bottom: ["grass"]), " ": ()}}, rows: [". ."], {rest})"#
        );
        std::fs::write(&path, text).unwrap();
        run("simulate", &[&path], options).assert_refused(words);
    };
    refused("", "", "--mode defense");
    refused("", "--mode defense", "needs a route");
    refused(
        r#"mode: Defense, routes: [(name: "a", waypoints: [(0, 0), (2, 0)])]"#,
        "",
        "is broken",
    );
    refused("\ndefense: (lives: 0)", "", "line 2, column 10: the defense has `lives: 0`");
}

#[test]
#[cfg(feature = "app")]
fn play_refuses_a_damaged_save_and_a_map_with_no_route_before_it_opens_a_window() {
    let folder = tempfile::tempdir().unwrap();
    let (save, map) = (folder.path().join("cut.save"), folder.path().join("bare.ron"));
    let whole = sample("version-1.save");
    std::fs::write(&save, &std::fs::read(&whole).unwrap()[..500]).unwrap();
    run("play", &[&save], "").assert_refused("cannot be read as a saved game");
    run("play", &[&whole], "--mode walk").assert_refused("leave out --mode");
    run("play", &[&whole], "--difficulty hard").assert_refused("leave out --difficulty");
    std::fs::write(&map, r#"(version: 1, legend: {".": (bottom: ["grass"])}, rows: [".."])"#)
        .unwrap();
    run("play", &[&map], "--mode defense").assert_refused("needs a route");
    run("play", &[&map], "--mode walk --variant endless").assert_refused("is for tower defense");
}

/// The tick at which a replay ends, if it goes as it was recorded.
fn faithful_length(replay: &Replay<Defense>) -> Option<u64> {
    let mut playback = replay.play();
    while !playback.is_over() {
        playback.tick();
    }
    playback.divergence().is_none().then_some(playback.game().ticks())
}

/// The two samples are one game, which uses every command, tower and sort of mover.
#[test]
fn the_first_version_of_saves_and_replays_still_opens_and_plays_the_same() {
    let save = Recording::<Defense>::resume(sample("version-1.save")).unwrap();
    let game = save.game();
    assert!(game.mobs().len() > 0 && game.shots().len() > 0 && game.towers().len() > 0);
    assert_eq!(faithful_length(&save.replay()), Some(game.ticks()));
    let mut rest = game.clone();
    assert_eq!(play_out(&mut rest, &mut Idle), Outcome::Won);
    let replay = Replay::load(sample("version-1.replay")).unwrap();
    assert_eq!(faithful_length(&replay), Some(rest.ticks()));
}
