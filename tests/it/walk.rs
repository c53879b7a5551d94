//! The walking game, on imported dungeons and from frozen files.

use std::collections::BTreeSet;
use std::fs;

use undercroft::dungeon::{Dungeon, shipped};
use undercroft::format;
use undercroft::game::walk::{Command, Event, Walk};
use undercroft::game::{Game, Recording, Replay};
use undercroft::grid::{Area, Cell, Region, Trait};
use undercroft::sight::Visibility;
use undercroft::world::{ElementId, Role, TICKS_PER_SECOND};

use crate::places::{corpus, sample};
use crate::program::run;

#[test]
fn grid_json_plays_with_mobs_on_its_road() {
    let dungeon = format::read(sample("bends.json")).unwrap().dungeon;
    let mut walk = Walk::new(&dungeon).unwrap();
    let (mut trodden, mut most_mobs) = (BTreeSet::new(), 0);
    for _ in 0..30 * TICKS_PER_SECOND {
        let mobs: Vec<_> = walk.figures().filter(|figure| figure.role == Role::Mob).collect();
        trodden.extend(mobs.iter().flat_map(|mob| [mob.position.from, mob.position.to]));
        most_mobs = most_mobs.max(mobs.len());
        walk.tick();
    }
    let road = dungeon.grid().blocks().filter(|(_, block)| block.ground_traits().has(Trait::Road));
    assert_eq!(trodden, road.map(|(cell, _)| cell).collect());
    // The road takes 18 seconds, and a mob sets out every 3.
    assert_eq!(most_mobs, 6);
}

#[test]
fn the_treasury_of_heron_keep_is_shut_until_the_key_is_fetched_from_the_crypt() {
    let keep = shipped().iter().find(|one| one.file_name() == "heron-keep.ron").unwrap().dungeon();
    let [key, chest] =
        [Trait::Key, Trait::Container].map(|what| keep.grid().find(what).next().unwrap().0);
    let mut walk = Walk::new(&keep).unwrap();
    let mut opens_a_chest = |place| {
        let mut events =
            walk.apply(Command::Use(ElementId::designed_at(place))).unwrap_or_default();
        while walk.is_moving() {
            events.extend(walk.tick());
        }
        events.iter().any(|event| matches!(event, Event::ChestOpened { .. }))
    };
    assert_eq!([chest, key, chest].map(&mut opens_a_chest), [false, false, true]);
}

/// Where a replay ends, having gone as it was recorded.
fn end_of(replay: &Replay<Walk>) -> Walk {
    let mut playback = replay.play();
    while !playback.is_over() {
        playback.tick();
    }
    assert_eq!(playback.divergence(), None);
    playback.into_game()
}

/// The two samples are one walk, which uses every command and makes every kind of change. It tries
/// stairs to a missing level, and then goes down to another. Neither level has a file here.
#[test]
fn the_first_saved_walk_and_its_replay_still_open_and_play_the_same() {
    let save = Recording::<Walk>::resume(sample("version-2-walk.save")).unwrap();
    let mut walk = save.game().clone();
    assert_eq!((walk.dungeon().name(), walk.keys()), ("Cellar", vec!["gold", "iron"]));
    assert_eq!(end_of(&save.replay()).state_hash(), walk.state_hash());
    while walk.is_moving() {
        walk.tick();
    }
    assert_eq!(walk.dungeon().name(), "Hall");
    assert_eq!(walk.dungeon().grid().find(Trait::Key).count(), 0);
    let replay = Replay::load(sample("version-2-walk.replay")).unwrap();
    assert_eq!(end_of(&replay).state_hash(), walk.state_hash());
}

/// The inn has a cellar, a balcony, a round tower, roofs and named rooms, and a bridge over its road.
/// The walk goes over that and under it, and ends on the balcony.
#[test]
fn the_first_building_of_several_storeys_and_its_walk_still_open_and_play_the_same() {
    let inn = Dungeon::load(sample("version-2-storeys.ron")).unwrap();
    let grid = inn.grid();
    assert_eq!((grid.levels(), inn.room_labels().len()), (-1..=2, 2));
    assert_eq!(grid.blocks().filter(|(_, block)| block.has_ground()).count(), 2450);
    assert_eq!([Trait::Ladder, Trait::Roof].map(|it| grid.find(it).count()), [2, 69]);
    let tower = Region::ellipse(Area::spanning(Cell::new(23, 14), Cell::new(27, 18)).on(2));
    assert!(tower.border().all(|side| !grid.bend(side).is_straight()));

    let save = Recording::<Walk>::resume(sample("version-2-storeys.save")).unwrap();
    assert!(save.game().dungeon().grid().levels() == grid.levels());
    assert_eq!(save.game().hero().position.to, Cell::new(19, 22).on(1));
    assert_eq!(end_of(&save.replay()).state_hash(), save.game().state_hash());
}

#[test]
#[ignore = "needs the corpus in ../shared"]
fn every_cell_of_every_one_page_dungeon_can_be_walked_to() {
    let files = fs::read_dir(corpus("onepage")).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = files
        .filter(|path| path.extension() == Some("json".as_ref()) && !path.ends_with("facts.json"))
        .collect();
    assert!(!files.is_empty());
    for file in files {
        let dungeon = format::read(&file).unwrap().dungeon;
        let floor = dungeon.grid().blocks().filter(|(_, block)| block.has_ground());
        let floor: Vec<Cell> = floor.map(|(cell, _)| cell).collect();
        let (mut walk, mut left) = (Walk::new(&dungeon).unwrap(), floor.clone());
        let mut events = walk.tick();
        // Cells behind a secret door are refused until the walk has passed it.
        while let Some(next) = left.iter().position(|&it| walk.validate(Command::GoTo(it)).is_ok())
        {
            let goal = left.remove(next);
            events.extend(walk.apply(Command::GoTo(goal)).unwrap());
            while walk.is_moving() {
                events.extend(walk.tick());
            }
            assert_eq!(walk.hero().position.cell(), goal);
        }
        assert_eq!(left, [], "{}", file.display());
        assert!(floor.iter().all(|&cell| walk.discovery().at(cell) != Visibility::Unseen));
        for note in dungeon.notes() {
            let shown = Event::NoteReached { cell: note.cell, text: note.text.clone() };
            assert!(events.contains(&shown), "{}: {note:?}", file.display());
        }
    }
}

#[test]
fn the_command_line_checks_plays_and_routes_a_lever_and_its_gate() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("gate.ron");
    let write = |action: &str| {
        let text = format!(
            r#"(version: 2, rows: ["L@GX"], legend: {{"@": (bottom: ["stone"], top: ["start"]),
                "L": (bottom: ["stone"], center: [(kind: "lever", properties: (id: "lever"))]),
                "G": (bottom: ["stone"], west: [(kind: "door", properties: (id: "gate"))]),
                "X": (bottom: ["stone"], top: [(kind: "marker", properties: (id: "exit"))])}},
            rules: [(when: Used("lever"), then: [{action}("gate")]), (when: Entered("exit"), then: [Win])])"#
        );
        fs::write(&path, text).unwrap();
    };
    write("Toggle");
    let played = run("simulate", &[&path], "--mode walk --json").json(0);
    assert_eq!((&played["outcome"], &played["steps"]), (&"won".into(), &2.into()));
    assert!(run("path", &[&path], "1,0 3,0 --json").json(1)["length"].is_null());
    write("Close");
    assert_eq!(run("check", &[&path], "--json").json(1)["findings"][0]["lint"], "unwinnable");
    assert_eq!(run("simulate", &[&path], "--json").json(0)["outcome"], "stalled");
}

#[test]
fn a_route_s_mobs_are_of_the_kind_that_it_names() {
    let mut dungeon = format::read(sample("bends.json")).unwrap().dungeon;
    dungeon.routes_mut()[0].mob = Some("orc".into());
    let mut walk = Walk::new(&dungeon).unwrap();
    (0..4 * TICKS_PER_SECOND).for_each(|_| _ = walk.tick());
    let mobs = walk.figures().filter(|figure| figure.role == Role::Mob);
    assert_eq!(Vec::from_iter(mobs.map(|mob| mob.kind.name().to_owned())), ["orc"; 2]);
}
