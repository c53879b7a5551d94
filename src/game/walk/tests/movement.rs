use super::*;
use crate::dungeon::Note;
use crate::path::Mover::{Flyer, Walker};
use crate::random::Random;
use crate::sight::Visibility::{InView, Seen, Unseen};
use crate::world::{Position, Role};

/// Where the active figure is, in units of progress east and south.
fn exactly(walk: &Walk) -> (i32, i32) {
    let Position { from, to, progress } = walk.active().position;
    let along = |a: i32, b: i32| a * Position::STEP as i32 + (b - a) * progress as i32;
    (along(from.x, to.x), along(from.y, to.y))
}

#[test]
fn hero_starts_at_the_marker_or_in_the_largest_area() {
    let start = |dungeon: Dungeon| Walk::new(&dungeon).map(|walk| place_of(&walk));
    assert_eq!(start(row(" @|. . . ")), Ok(at(0)));
    assert_eq!(start(row(" .|. . . ")), Ok(at(2)));
    assert_eq!(start(row(" ~ O   ")), Err(StartError::NoFloor));
    let mut buried = row(" @ .|. . . ");
    put(&mut buried, at(0), Zone::Center, kind("pillar"));
    assert_eq!(start(buried), Ok(at(1)));
}

#[test]
fn with_no_marker_the_hero_starts_in_a_room_and_not_in_the_passage_between_two() {
    let dungeon = Dungeon::new(sketch(&[
        " - - -       - - - ",
        "|. . .|     |. . .|",
        "       - - -       ",
        "|. . .D. . .D. . .|",
        "       - - -       ",
        "|. . .|     |. . .|",
        " - - -       - - - ",
    ]));
    assert_eq!(place_of(&Walk::new(&dungeon).unwrap()), Cell::new(1, 1));
}

#[test]
fn placed_figures_are_lifted_and_the_one_at_the_start_is_the_hero() {
    let mut dungeon = row(" @ . . ");
    assert_eq!(Walk::new(&dungeon).unwrap().hero().kind, kind("knight"));
    put(&mut dungeon, at(0), Zone::Center, Element::new(kind("wizard")).with_facing(West));
    put(&mut dungeon, at(1), Zone::Center, Element::new(kind("skeleton")).with_facing(North));
    let mut walk = Walk::new(&dungeon).unwrap();
    let figures: Vec<_> = walk.figures().map(|it| (it.role, it.kind, it.facing)).collect();
    let hero = (Role::Player, kind("wizard"), West);
    assert_eq!(figures, [hero, (Role::Bystander, kind("skeleton"), North)]);
    assert_eq!(walk.dungeon().grid().find(Trait::Figure).count(), 0);
    assert_eq!(dungeon.grid().find(Trait::Figure).count(), 2);
    run(&mut walk, GoTo(at(2)));
    assert_eq!(walk.figures().map(|it| it.position.cell()).collect::<Vec<_>>(), [at(2), at(1)]);
}

#[test]
fn hero_walks_the_previewed_path_facing_each_step() {
    let mut walk = Walk::new(&Dungeon::new(sketch(&["", " @|. ", "", " . . ", ""]))).unwrap();
    let preview = walk.validate(GoTo(at(1))).unwrap();
    assert_eq!(preview.cells(), [at(0), Cell::new(0, 1), Cell::new(1, 1), at(1)]);
    assert!(!walk.is_moving());
    walk.apply(GoTo(at(1))).unwrap();
    assert_eq!(walk.way_ahead().collect::<Vec<_>>(), preview.cells()[1..]);
    for (facing, &cell) in [South, East, North].into_iter().zip(&preview.cells()[1..]) {
        assert_eq!(walk.hero().facing, facing);
        wait(&mut walk, 15);
        assert_eq!(walk.hero().position.from, cell);
    }
    assert!(!walk.is_moving());
    assert_eq!(walk.apply(GoTo(at(7))), Err(Refusal::NoPath));
}

#[test]
fn arrow_steps_or_turns_to_face_what_blocks_it() {
    let mut walk = Walk::new(&row(" @ .|. ")).unwrap();
    for (direction, x) in [(East, 1), (North, 1), (East, 1), (West, 0), (West, 0)] {
        run(&mut walk, Step(direction));
        assert_eq!((place_of(&walk), walk.hero().facing), (at(x), direction));
    }
}

#[test]
fn order_in_mid_step_turns_back_or_stops_with_no_jump() {
    let mut walk = Walk::new(&row(" . @ . . . ")).unwrap();
    walk.apply(GoTo(at(4))).unwrap();
    wait(&mut walk, 5);
    let before = exactly(&walk);
    walk.apply(GoTo(at(0))).unwrap();
    assert_eq!((exactly(&walk), walk.hero().facing), (before, West));
    wait(&mut walk, 20);
    assert_eq!(walk.hero().position, Position::at(at(0)));
}

#[test]
fn walls_and_closed_doors_hide_and_what_was_seen_stays() {
    let mut walk = Walk::new(&Dungeon::new(sketch(&["", " @D. ", "", " .|. ", ""]))).unwrap();
    let known = |walk: &Walk| [Cell::new(0, 1), at(1)].map(|cell| walk.discovery().at(cell));
    assert_eq!(known(&walk), [InView, Unseen]);
    run(&mut walk, GoTo(Cell::new(1, 1)));
    assert_eq!(known(&walk), [Seen, InView]);
}

#[test]
fn note_shows_once_in_passing_and_again_when_visited() {
    let mut dungeon = row(" @ . . ");
    dungeon.notes_mut().extend([Note::new(at(0), "Enter"), Note::new(at(1), "Dust")]);
    let note = |x, text: &str| [Event::NoteReached { cell: at(x), text: text.into() }];
    let mut walk = Walk::new(&dungeon).unwrap();
    assert_eq!(walk.tick(), note(0, "Enter"));
    assert_eq!(run(&mut walk, GoTo(at(2))), note(1, "Dust"));
    assert_eq!(run(&mut walk, GoTo(at(0))), note(0, "Enter"));
}

#[test]
fn flyer_scouts_over_water_but_opens_and_takes_nothing() {
    let mut dungeon = row(" @ ~   .D. ");
    let key = put(&mut dungeon, at(3), Zone::Center, kind("key"));
    let mut walk = Walk::new(&dungeon).unwrap();
    assert_eq!(walk.validate(GoTo(at(3))), Err(Refusal::NoPath));
    run(&mut walk, Choose(Flyer));
    assert_eq!(run(&mut walk, GoTo(at(3))), []);
    let flyer = walk.active();
    assert_eq!((&flyer.kind, flyer.flies, place_of(&walk)), (&kind("bat"), true, at(3)));
    assert_eq!(walk.validate(GoTo(at(4))), Err(Refusal::NoPath));
    assert_eq!(walk.validate(Use(key)), Err(Refusal::NoHands));
    assert_eq!(run(&mut walk, Step(East)), []);
    run(&mut walk, Choose(Walker));
    assert_eq!((place_of(&walk), walk.figures().count()), (at(0), 1));
}

#[test]
fn flyer_passes_a_door_that_the_hero_has_opened() {
    let mut walk = Walk::new(&row(" @D. ")).unwrap();
    run(&mut walk, Choose(Flyer));
    assert_eq!(walk.validate(GoTo(at(1))), Err(Refusal::NoPath));
    for command in [Choose(Walker), GoTo(at(1)), Choose(Flyer), GoTo(at(0))] {
        run(&mut walk, command);
    }
    assert_eq!((place_of(&walk), walk.hero().position.cell()), (at(0), at(1)));
}

#[test]
fn random_orders_never_jump_or_cross_a_closed_edge_and_replay_alike() {
    let picture =
        ["", " @ .D. O . ", " S   -   - ", " . ~|. 1P2 ", "   - D     ", " . .:. . . ", ""];
    let mut dungeon = Dungeon::new(sketch(&picture));
    put(&mut dungeon, Cell::new(0, 2), Zone::Center, holding("chest", "a"));
    put(&mut dungeon, Cell::new(4, 2), Zone::West, locked("door", "a"));
    let play = |seed| {
        let (mut walk, mut random) = (Walk::new(&dungeon).unwrap(), Random::new(seed));
        let mut events = Vec::new();
        for _ in 0..300 {
            let cell = Cell::new(random.range(-1..=5), random.range(-1..=3));
            let things: Vec<_> = walk.dungeon().grid().elements_at(cell).map(|it| it.0).collect();
            let command = match random.below(12) {
                0 => Choose(*random.pick(&[Walker, Walker, Flyer]).unwrap()),
                1..=4 => Step(*random.pick(&Direction::ALL).unwrap()),
                _ => walk.click(cell, random.pick(&things).copied()),
            };
            let (verdict, before) = (walk.validate(command).err(), exactly(&walk));
            let outcome = walk.apply(command);
            assert_eq!(outcome.as_ref().err(), verdict.as_ref());
            assert!(exactly(&walk) == before || command == Choose(Walker), "{seed}: {command:?}");
            events.extend(outcome.unwrap_or_default());
            for _ in 0..random.below(30) {
                let before = exactly(&walk);
                events.extend(walk.tick());
                let (after, Position { from, to, .. }) = (exactly(&walk), walk.active().position);
                assert!((after.0 - before.0).abs() + (after.1 - before.1).abs() <= 6000);
                let edge = from.direction_to(to).map(|side| walk.dungeon().grid().edge(from, side));
                assert!(!edge.is_some_and(|edge| edge.stops_flyer()), "{seed}: {from} to {to}");
            }
        }
        (events, walk.figures().collect::<Vec<_>>())
    };
    for seed in 0..10 {
        assert!(!play(seed).0.is_empty());
        assert_eq!(play(seed), play(seed));
    }
}

#[test]
fn a_tiled_map_is_all_in_view_by_day_only() {
    let (mut dungeon, corners) = (crate::format::testing::tiled("layers-renamed"), [at(0), at(4)]);
    let unseen = |dungeon: &Dungeon| {
        let walk = Walk::new(dungeon).unwrap();
        corners.iter().filter(|&&cell| walk.visibility(cell) == Visibility::Unseen).count()
    };
    assert_eq!(unseen(&dungeon), 0);
    dungeon.set_ambient(Ambient::Dark);
    assert_eq!(unseen(&dungeon), 1);
}
