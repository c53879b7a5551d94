use super::Event::{StairsLeadNowhere, StairsTaken, TravelFailed};
use super::*;
use crate::file::AssetSource;

/// Assets that have `level` in memory as `lower.ron`.
fn lower(level: &Dungeon) -> AssetSource {
    AssetSource::memory([("lower.ron", level.to_text())])
}

#[test]
fn stairs_lead_on_to_a_marker_with_the_keys_and_back_to_the_level_as_it_was_left() {
    let (mut upper, mut lower) = (row(" @ .D. "), row(" @|. . . "));
    let down = to(Some("lower.ron"), Some("foot"));
    put(&mut upper, at(0), Zone::Center, kind("wizard"));
    put(&mut upper, at(1), Zone::Center, holding("key", "iron"));
    put(&mut upper, at(2), Zone::Center, stairs("head", down.clone()));
    put(&mut lower, at(0), Zone::Center, kind("key"));
    put(&mut lower, at(2), Zone::Center, stairs("foot", to(Some("upper.ron"), Some("head"))));
    put(&mut lower, at(3), Zone::West, locked("door", "iron"));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("upper.ron");
    std::fs::write(&path, "The walk goes by its own copy.").unwrap();
    std::fs::write(path.with_file_name("lower.ron"), lower.to_text()).unwrap();
    upper.move_to(folder.path());
    let mut walk = Walk::from_file(&upper, Some(&path), 0).unwrap();
    assert_eq!(run(&mut walk, GoTo(at(2))).pop(), Some(StairsTaken { destination: down }));

    assert_eq!((walk.tick(), walk.levels_visited()), (vec![], 2));
    assert_eq!((place_of(&walk), walk.hero().kind), (at(2), kind("wizard")));
    assert_eq!(walk.discovery().at(at(0)), Visibility::Unseen);
    run(&mut walk, GoTo(at(3)));
    assert_eq!((place_of(&walk), walk.keys()), (at(3), vec!["iron"]));

    run(&mut walk, GoTo(at(2)));
    assert_eq!((walk.dungeon().grid().size(), walk.levels_visited()), (upper.grid().size(), 2));
    assert_eq!(walk.dungeon().grid().find(Trait::Key).count(), 0);
    assert_eq!(run(&mut walk, GoTo(at(0))), []);
}

#[test]
fn stairs_within_a_dungeon_are_taken_only_where_a_walk_ends() {
    let mut dungeon = row(" @ . .|. ");
    put(&mut dungeon, at(1), Zone::Center, stairs("a", to(None, Some("b"))));
    put(&mut dungeon, at(3), Zone::Center, stairs("b", to(None, None)));
    let mut walk = Walk::new(&dungeon).unwrap();
    assert_eq!(run(&mut walk, GoTo(at(2))), []);
    let taken = StairsTaken { destination: to(None, Some("b")) };
    assert_eq!(run(&mut walk, Step(West)), [taken]);
    assert_eq!((walk.tick(), place_of(&walk)), (vec![], at(3)));
    run(&mut walk, GoTo(at(3)));
    assert_eq!(place_of(&walk), at(0));
}

#[test]
fn stairs_to_nowhere_say_so() {
    let mut dungeon = row(" @ . .|O ");
    put(&mut dungeon, at(1), Zone::Center, kind("stairs-up"));
    put(&mut dungeon, at(2), Zone::Center, stairs("a", to(None, Some("lost"))));
    put(&mut dungeon, at(3), Zone::Top, marker("tight"));
    let mut walk = Walk::new(&dungeon).unwrap();
    for x in [1, 2] {
        assert_eq!(run(&mut walk, GoTo(at(x))), [StairsLeadNowhere]);
    }
    for (marker, error) in [
        ("lost", StartError::UnknownMarker("lost".into())),
        ("tight", StartError::BlockedMarker("tight".into())),
    ] {
        let mut upper = row(" @ . ");
        put(&mut upper, at(1), Zone::Center, stairs("a", to(Some("lower.ron"), Some(marker))));
        let mut walk = Walk::new(&upper).unwrap();
        walk.setup.levels.source.assets = lower(&dungeon);
        assert_eq!(run(&mut walk, GoTo(at(1))), [TravelFailed { message: error.to_string() }]);
        assert_eq!((place_of(&walk), walk.levels_visited()), (at(1), 1));
    }
}

#[test]
fn stairs_that_have_failed_lead_on_once_their_level_is_mended_and_after_a_restart() {
    let mut upper = row(" @ . ");
    put(&mut upper, at(1), Zone::Center, stairs("a", to(Some("lower.ron"), None)));
    let mut walk = Walk::new(&upper).unwrap();
    walk.setup.levels.source.assets = lower(&row(" ~ "));
    assert!(matches!(run(&mut walk, GoTo(at(1)))[..], [TravelFailed { .. }]));
    walk.setup.levels.source.assets = lower(&row(" . "));
    for mut walk in [walk.restart(1).unwrap(), walk] {
        assert!(matches!(run(&mut walk, GoTo(at(1)))[..], [StairsTaken { .. }]));
    }
}
