use super::{at, place_of, put, row, run, thing};
use crate::game::walk::Command::{GoTo, Step};
use crate::game::walk::Event::{StairsLeadNowhere, StairsTaken};
use crate::game::walk::{StartError, Walk};
use crate::grid::{Destination, Direction, Element, Trait, Zone};
use crate::sight::Visibility;
use crate::sketch::kind;

fn to(file: Option<&str>, marker: Option<&str>) -> Destination {
    Destination { file: file.map(Into::into), marker: marker.map(Into::into) }
}

fn stairs(id: &str, destination: Destination) -> Element {
    thing("stairs-down", |all| (all.id, all.leads_to) = (Some(id.into()), Some(destination)))
}

#[test]
fn stairs_lead_on_to_a_marker_with_the_keys_and_back_to_the_walk_that_was_left() {
    let (mut upper, mut lower) = (row(" @ .D. "), row(" @|. . . "));
    let down = to(Some("lower.ron"), Some("foot"));
    put(&mut upper, at(0), Zone::Center, kind("wizard"));
    put(&mut upper, at(1), Zone::Center, thing("key", |all| all.key = Some("iron".into())));
    put(&mut upper, at(2), Zone::Center, stairs("head", down.clone()));
    put(&mut lower, at(0), Zone::Center, kind("key"));
    put(&mut lower, at(2), Zone::Center, stairs("foot", to(Some("upper.ron"), Some("head"))));
    put(&mut lower, at(3), Zone::West, thing("door", |all| all.lock = Some("iron".into())));
    let mut above = Walk::new(&upper).unwrap();
    assert_eq!(run(&mut above, GoTo(at(2))).pop(), Some(StairsTaken { destination: down }));

    let mut below = Walk::new(&lower).unwrap();
    assert_eq!(below.arrive_from(&above, Some("foot")), Ok(vec![]));
    assert_eq!(below.tick(), []);
    assert_eq!((place_of(&below), &below.hero().kind), (at(2), &kind("wizard")));
    assert_eq!(below.discovery().at(at(0)), Visibility::Unseen);
    run(&mut below, GoTo(at(3)));
    assert_eq!((place_of(&below), below.keys()), (at(3), vec!["iron".to_owned()]));

    above.arrive_from(&below, Some("head")).unwrap();
    assert_eq!(above.dungeon().grid().find(Trait::Key).count(), 0);
    assert_eq!(run(&mut above, GoTo(at(0))), []);
}

#[test]
fn stairs_within_a_dungeon_are_taken_only_where_a_walk_ends() {
    let mut dungeon = row(" @ . .|. ");
    put(&mut dungeon, at(1), Zone::Center, stairs("a", to(None, Some("b"))));
    put(&mut dungeon, at(3), Zone::Center, stairs("b", to(None, None)));
    let mut walk = Walk::new(&dungeon).unwrap();
    assert_eq!(run(&mut walk, GoTo(at(2))), []);
    let taken = StairsTaken { destination: to(None, Some("b")) };
    assert_eq!(run(&mut walk, Step(Direction::West)), [taken]);
    assert_eq!((walk.tick(), place_of(&walk)), (vec![], at(3)));
    run(&mut walk, GoTo(at(3)));
    assert_eq!(place_of(&walk), at(0));
}

#[test]
fn stairs_to_nowhere_say_so() {
    let mut dungeon = row(" @ . .|O ");
    put(&mut dungeon, at(1), Zone::Center, kind("stairs-up"));
    put(&mut dungeon, at(2), Zone::Center, stairs("a", to(None, Some("lost"))));
    put(&mut dungeon, at(3), Zone::Top, thing("marker", |all| all.id = Some("tight".into())));
    let mut walk = Walk::new(&dungeon).unwrap();
    for x in [1, 2] {
        assert_eq!(run(&mut walk, GoTo(at(x))), [StairsLeadNowhere]);
    }
    let arrive = |marker| walk.clone().arrive_from(&walk, Some(marker));
    assert_eq!(arrive("lost"), Err(StartError::UnknownMarker("lost".into())));
    assert_eq!(arrive("tight"), Err(StartError::BlockedMarker("tight".into())));
}
