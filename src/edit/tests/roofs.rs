//! A roof goes on at a click, and follows each later edit in the same step of undo.

use super::*;

/// A roofed room from (1, 1) to (3, 2), on grass.
fn house() -> Editor {
    let mut editor = field(12, 8, "grass");
    editor.room((1, 1), (3, 2)).painting("gabled-roof").left(&[mid(2, 1)]);
    editor
}

#[test]
fn a_click_roofs_or_restyles_a_building_and_a_right_click_or_the_eraser_takes_it_off() {
    let mut editor = house();
    assert_eq!(editor.count("gabled-roof"), 6);
    assert_eq!(editor.refusal(mid(8, 5)), Refusal::NoRoom);
    editor.painting("flat-roof").left(&[mid(1, 2)]);
    assert_eq!((editor.count("gabled-roof"), editor.count("flat-roof")), (0, 6));
    assert_eq!(editor.right(&[mid(1, 2)]).count("flat-roof"), 0);
    editor.must(Command::Undo).using(Tool::Eraser);
    assert_eq!(editor.left(&[mid(1, 1).over(place(1, 1, Zone::Top, 0))]).count("flat-roof"), 0);
}

#[test]
fn a_room_that_is_extended_or_added_on_is_covered_and_one_apart_is_not() {
    let mut editor = house();
    assert_eq!(editor.room((3, 1), (5, 2)).count("gabled-roof"), 10);
    assert_eq!(editor.room((1, 3), (2, 4)).count("gabled-roof"), 14);
    assert_eq!(editor.room((8, 1), (9, 2)).count("gabled-roof"), 14);
    assert_eq!(editor.must(Command::Undo).must(Command::Undo).count("gabled-roof"), 10);
}

#[test]
fn a_room_whose_roof_was_taken_off_stays_open() {
    let mut editor = house();
    editor.room((4, 1), (5, 2)).painting("gabled-roof").right(&[mid(4, 1).holding(SHIFT)]);
    editor.painting("door").left(&[Pointer::at(4.05, 1.5)]).painting("marble").left(&[mid(5, 1)]);
    assert_eq!(editor.count("gabled-roof"), 6);
}

#[test]
fn a_roof_outlasts_a_gap_in_a_wall_and_goes_with_the_last_walls() {
    let mut editor = house();
    editor.painting("brick-wall").right(&[Pointer::at(2.5, 2.95)]);
    assert_eq!((editor.count("brick-wall"), editor.count("gabled-roof")), (9, 6));
    editor.set(|it| (it.erase, it.shape) = (Some(Zones::Sides), Shape::Rectangle));
    editor.using(Tool::Eraser).left(&[mid(1, 1), mid(3, 2)]);
    assert_eq!((editor.count("brick-wall"), editor.count("gabled-roof")), (0, 0));
}

#[test]
fn what_hangs_under_a_roof_comes_and_goes_by_itself() {
    let mut editor = house();
    assert_eq!(editor.painting("chandelier").left(&[mid(2, 1)]).count("chandelier"), 1);
    assert_eq!(editor.right(&[mid(2, 1)]).names(2, 1, Zone::Top), ["gabled-roof"]);
}

#[test]
fn random_rooms_leave_no_room_half_roofed_no_roof_outdoors_and_undo_exactly() {
    for seed in 0..12 {
        let (mut editor, mut random) = (house(), crate::random::Random::new(seed));
        let (first, steps) = (editor.grid().clone(), editor.steps().len());
        for _ in 0..6 {
            let [from, to] = [(); 2].map(|()| mid(random.below(12) as i32, random.below(8) as i32));
            let button = if random.below(3) == 0 { Button::Secondary } else { Button::Primary };
            editor.using(Tool::Room).stroke_with(button, &[from, to]).unwrap();
            let grid = editor.grid();
            for (cell, block) in grid.blocks().filter(|it| it.1.roof().is_some()) {
                assert!(!block.ground_traits().has(Trait::Outdoors), "seed {seed}: {cell}");
                let room = editor.dungeon().roof_cells(cell, crate::dungeon::RoofExtent::Room);
                assert!(room.iter().all(|&it| grid.block(it).roof().is_some()), "seed {seed}");
            }
        }
        while editor.history().position() > steps {
            editor.must(Command::Undo);
        }
        assert_eq!(editor.grid(), &first, "seed {seed}");
    }
}
