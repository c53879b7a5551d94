use super::Event::{ChestOpened, DoorOpened, KeyTaken, Locked, SecretFound, SignRead, Unlocked};
use super::*;
use crate::grid::Place;
use crate::world::ElementId;

fn iron() -> String {
    "iron".into()
}

/// Two rooms that a wall parts, with a way round it to the south.
fn parted(top_row: &str) -> Dungeon {
    Dungeon::new(sketch(&["", top_row, "", " . . .|. ", "", " . . . . ", ""]))
}

#[test]
fn doors_and_portcullises_open_as_they_are_passed_in_the_copy_alone() {
    let dungeon = row(" @D.P. ");
    let mut walk = Walk::new(&dungeon).unwrap();
    let opened = [0, 1].map(|x| DoorOpened { cell: at(x), side: East });
    assert_eq!(run(&mut walk, GoTo(at(2))), opened);
    assert_eq!(run(&mut walk, GoTo(at(0))), []);
    assert!(!walk.dungeon().grid().edge(at(0), East).is_closed());
    assert!(dungeon.grid().edge(at(0), East).is_closed());
}

#[test]
fn click_on_a_door_opens_it_from_the_nearer_side() {
    let mut walk = Walk::new(&parted(" @ . .D. ")).unwrap();
    let door = Place { cell: at(3), zone: Zone::West, index: 0 };
    let id = ElementId::designed_at(door);
    assert_eq!(walk.click(at(3), Some(door)), Use(id));
    assert_eq!(run(&mut walk, Use(id)), [DoorOpened { cell: at(2), side: East }]);
    assert_eq!(place_of(&walk), at(2));
    assert_eq!(walk.click(at(3), Some(door)), GoTo(at(3)));
}

#[test]
fn key_opens_its_lock_and_no_other() {
    let mut dungeon = row(" . @ . . ");
    put(&mut dungeon, at(0), Zone::Center, holding("key", "iron"));
    let door = put(&mut dungeon, at(2), Zone::West, locked("door", "iron"));
    put(&mut dungeon, at(2), Zone::East, locked("door", "gold"));
    let mut walk = Walk::new(&dungeon).unwrap();
    assert_eq!(walk.validate(GoTo(at(2))), Err(Refusal::NoPath));
    assert_eq!(run(&mut walk, Use(door)), [Locked { key: iron() }]);
    assert_eq!(run(&mut walk, Step(East)), [Locked { key: iron() }]);
    assert_eq!(run(&mut walk, GoTo(at(0))), [KeyTaken { key: iron() }]);
    assert_eq!(walk.dungeon().grid().find(Trait::Key).count(), 0);
    let opened = [Unlocked { key: iron() }, DoorOpened { cell: at(1), side: East }];
    assert_eq!(run(&mut walk, GoTo(at(2))), opened);
    assert_eq!(walk.validate(GoTo(at(3))), Err(Refusal::NoPath));
    assert_eq!(walk.keys(), ["iron"]);
}

#[test]
fn nameless_key_on_a_table_is_taken_from_beside_it_and_goes_by_its_kind() {
    let mut dungeon = row(" . . @ . ");
    let table = put(&mut dungeon, at(0), Zone::Center, kind("table"));
    let key = put(&mut dungeon, at(0), Zone::Center, kind("key"));
    put(&mut dungeon, at(3), Zone::West, locked("door", "key"));
    let mut walk = Walk::new(&dungeon).unwrap();
    assert_eq!(walk.click(at(0), walk.loaded.level.place(table)), Use(key));
    assert_eq!(run(&mut walk, Use(key)), [KeyTaken { key: "key".into() }]);
    run(&mut walk, GoTo(at(3)));
    assert_eq!(place_of(&walk), at(3));
}

#[test]
fn chest_opens_and_gives_its_key_once() {
    let mut dungeon = row(" . . @ . ");
    let text = Some("Old coins".to_owned());
    let chest = thing("chest", |all| (all.key, all.text) = (Some(iron()), text.clone()));
    let id = put(&mut dungeon, at(0), Zone::Center, chest);
    let strongbox = put(&mut dungeon, at(3), Zone::Center, locked("chest", "iron"));
    let mut walk = Walk::new(&dungeon).unwrap();
    let is_open = |walk: &Walk, id| walk.loaded.level.element(id).unwrap().is_open();
    assert_eq!(run(&mut walk, Step(East)), [Locked { key: iron() }]);
    assert!(!is_open(&walk, strongbox));
    assert_eq!(walk.click(at(0), None), Use(id));
    let opened = ChestOpened { id, text };
    assert_eq!(run(&mut walk, Use(id)), [opened.clone(), KeyTaken { key: iron() }]);
    assert_eq!((place_of(&walk), walk.hero().facing), (at(1), West));
    assert_eq!(run(&mut walk, Use(id)), [opened]);
    let unlocked = [Unlocked { key: iron() }, ChestOpened { id: strongbox, text: None }];
    assert_eq!(run(&mut walk, Use(strongbox)), unlocked);
    assert!(is_open(&walk, id) && is_open(&walk, strongbox));
}

#[test]
fn chest_is_not_opened_through_a_wall() {
    let mut dungeon = parted(" . . @|. ");
    let chest = put(&mut dungeon, at(3), Zone::Center, kind("chest"));
    let mut walk = Walk::new(&dungeon).unwrap();
    assert_eq!(run(&mut walk, Step(East)), []);
    assert_eq!(run(&mut walk, Use(chest)), [ChestOpened { id: chest, text: None }]);
    assert_eq!((place_of(&walk), walk.hero().facing), (Cell::new(3, 1), North));
}

#[test]
fn wall_sign_is_read_from_its_own_side_only() {
    let mut dungeon = parted(" . . @|. ");
    let id = put(&mut dungeon, at(3), Zone::West, thing("sign", |it| it.text = Some("Hi".into())));
    let read = [SignRead { id, text: "Hi".into() }];
    let mut walk = Walk::new(&dungeon).unwrap();
    assert_eq!(run(&mut walk, Step(East)), []);
    assert_eq!(walk.validate(Use(id)).unwrap().uses(), Some(id));
    assert_eq!(run(&mut walk, Use(id)), read);
    assert_eq!((place_of(&walk), walk.hero().facing), (at(3), West));
    assert_eq!(run(&mut walk, Step(West)), read);
}

#[test]
fn signpost_is_read_from_the_cell_that_it_faces() {
    let mut dungeon = parted(" @ . . . ");
    let id =
        put(&mut dungeon, at(1), Zone::Center, Element::new(kind("signpost")).with_facing(East));
    let mut walk = Walk::new(&dungeon).unwrap();
    assert_eq!(run(&mut walk, Step(East)), []);
    assert_eq!(run(&mut walk, Use(id)), [SignRead { id, text: String::new() }]);
    assert_eq!((place_of(&walk), walk.hero().facing), (at(2), West));
}

#[test]
fn secret_door_is_a_wall_until_the_hero_stands_beside_it() {
    let mut walk = Walk::new(&parted(" @ . .S. ")).unwrap();
    let plain = Walk::new(&parted(" @ . .|. ")).unwrap();
    let door = Place { cell: at(3), zone: Zone::West, index: 0 };
    for command in [GoTo(at(3)), Use(ElementId::designed_at(door))] {
        assert_eq!(walk.validate(command), plain.validate(command));
    }
    assert_eq!(walk.click(at(3), Some(door)), plain.click(at(3), Some(door)));
    let (cell, side) = (at(2), East);
    assert_eq!(run(&mut walk, GoTo(cell)), [SecretFound { cell, side }, DoorOpened { cell, side }]);
    assert_eq!(walk.validate(GoTo(at(3))).unwrap().cells(), [at(2), at(3)]);
}

#[test]
fn locked_secret_door_is_found_once_and_waits_for_its_key() {
    let mut dungeon = row(" . . @ . ");
    put(&mut dungeon, at(0), Zone::Center, holding("key", "iron"));
    put(&mut dungeon, at(3), Zone::West, locked("secret-door", "iron"));
    let mut walk = Walk::new(&dungeon).unwrap();
    let (cell, side) = (at(2), East);
    assert_eq!(walk.tick(), [SecretFound { cell, side }, Locked { key: iron() }]);
    run(&mut walk, GoTo(at(0)));
    assert_eq!(run(&mut walk, GoTo(at(3))), [Unlocked { key: iron() }, DoorOpened { cell, side }]);
}

#[test]
fn a_chest_is_still_meant_when_a_key_under_it_has_been_taken() {
    let mut dungeon = row(" @ . ");
    let key = put(&mut dungeon, at(1), Zone::Center, kind("key"));
    let chest = put(&mut dungeon, at(1), Zone::Center, kind("chest"));
    let mut walk = Walk::new(&dungeon).unwrap();
    run(&mut walk, Use(key));
    assert_eq!(walk.validate(Use(key)), Err(Refusal::NothingToUse));
    assert_eq!(run(&mut walk, Use(chest)), [ChestOpened { id: chest, text: None }]);
}
