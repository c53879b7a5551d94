//! Light stops at floors, and passes through openings.

use super::storeys::{add_roof, pixel_at};
use super::*;
use crate::sketch::{area, at, building};

/// How much redder `point` is for a brazier in `cell`, and for a light that is carried there.
fn gains(dungeon: &Dungeon, cell: Cell, point: Point, top: i32, view: View) -> [i32; 2] {
    let mut dark = dungeon.clone();
    dark.set_ambient(Ambient::Dark);
    let mut lit = dark.clone();
    lit.grid_mut().place(cell, Zone::Center, kind("brazier"));
    let mut carried = Stage::new(&dark).up_to(top);
    carried.add_light(Point::on_floor(dark.grid(), cell), *kind("torch").light().unwrap());
    let camera = camera_on(point.cell(), view, 0);
    let red = |stage: &Stage| i32::from(pixel_at(stage, &camera, point)[0]);
    [Stage::new(&lit).up_to(top), carried]
        .map(|stage| red(&stage) - red(&Stage::new(&dark).up_to(top)))
}

const HALL: [&str; 3] = ["", " . . . . ", ""];

#[test]
fn no_light_passes_a_closed_floor_either_way() {
    let room = [" - - - - ", "|. . . .|", " - - - - "];
    let dungeon = Dungeon::new(building(&[(0, &room), (1, &room)]));
    for (from, to) in [(0, 1), (1, 0)] {
        for x in 0..4 {
            let point = Point::on_floor(dungeon.grid(), at(x, 0).on(to));
            assert_eq!(gains(&dungeon, at(1, 0).on(from), point, to, View::TopDown), [0; 2]);
        }
    }
}

#[test]
fn a_torch_in_a_hall_lights_the_edge_of_its_balcony_and_no_room_behind_that() {
    let open = Dungeon::new(building(&[(0, &HALL), (1, &["", " . .     ", ""])]));
    let edge = Point { x: 2.0, y: 0.5, z: 43.0 };
    assert!(gains(&open, at(3, 0), edge, 1, View::Isometric).iter().all(|&gain| gain > 15));
    let floor = Point { x: 1.8, y: 0.5, z: 48.0 };
    assert!(gains(&open, at(3, 0), floor, 1, View::TopDown).iter().all(|&gain| gain > 3));
    let walled = Dungeon::new(building(&[(0, &HALL), (1, &["", " . .|    ", ""])]));
    assert_eq!(gains(&walled, at(3, 0), Point { x: 1.6, ..floor }, 1, View::TopDown), [0; 2]);
}

#[test]
fn a_light_on_a_wall_walk_reaches_the_yard_and_not_the_passage_under_it() {
    let dungeon =
        Dungeon::new(building(&[(0, &["", " .|. . . ", ""]), (1, &["", " .:      ", ""])]));
    let gain = |x| gains(&dungeon, at(0, 0).on(1), Point::above(at(x, 0), 0.0), 0, View::TopDown);
    assert!(gain(2).iter().all(|&gain| gain > 8), "{:?}", gain(2));
    assert_eq!(gain(0), [0; 2]);
}

#[test]
fn a_fire_indoors_does_not_light_the_roof() {
    let mut dungeon = hall();
    add_roof(dungeon.grid_mut(), area((0, 0), (2, 2)));
    for x in [1.2, 1.5, 2.5] {
        assert_eq!(
            gains(&dungeon, at(1, 1), Point { x, y: 1.5, z: 0.0 }, 1, View::TopDown),
            [0; 2]
        );
    }
}
