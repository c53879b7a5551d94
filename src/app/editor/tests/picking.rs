//! What is under the cursor is what gets painted, from every side.

use super::*;
use crate::render::{Cutaway, View};
use crate::sketch::sketch;

/// Two floors, with a wall between them that belongs to the southern one.
#[rustfmt::skip]
fn divided() -> Grid {
    sketch(&[
        "       ",
        " . . . ",
        "       ",
        " . . . ",
        " - - - ",
        " . . . ",
        "       ",
        " . . . ",
        "       ",
    ])
}

/// A pixel high on the wall's middle part, and the side that a torch there would hang on.
fn on_the_wall(user: &mut User) -> (Pos2, (Cell, Zone)) {
    user.context().layout_mut().style.cutaway = Cutaway::None;
    let camera = user.viewport().camera;
    if camera.view() == View::TopDown || matches!(camera.turns(), 0 | 3) {
        (user.at(1.5, 2.08, 30.0), (Cell::new(1, 2), Zone::North))
    } else {
        (user.at(1.5, 2.0, 30.0), (Cell::new(1, 1), Zone::South))
    }
}

#[test]
fn floors_props_and_walls_land_under_the_cursor_on_low_and_raised_ground() {
    #[rustfmt::skip]
    let hill = sketch(&[
        "           ",
        " . . . . . ",
        "           ",
        " . . . . . ",
        "           ",
        " . . 3 . . ",
        "           ",
        " . . . . . ",
        "           ",
        " . . . . . ",
        "           ",
    ]);
    User::in_every_view(&hill, |user| {
        // From above, it would lie over a corner of the hill.
        user.context().layout_mut().minimap = false;
        user.find("wood").click_cell(2, 2).click_cell(4, 1);
        assert_eq!(user.places_of("wood"), [(4, 1), (2, 2)].map(|at| (at.into(), Zone::Bottom)));
        user.find("low wall");
        let near_its_east_edge = user.at(2.85, 2.5, 36.0);
        user.drag(&[near_its_east_edge]);
        assert_eq!(user.places_of("low-wall"), [(Cell::new(2, 2), Zone::East)]);
        user.find("barrel").click_cell(2, 2);
        assert_eq!(user.places_of("barrel"), [(Cell::new(2, 2), Zone::Center)]);
    });
}

#[test]
fn a_wall_s_face_means_that_wall_to_a_torch_a_door_and_the_eraser() {
    User::in_every_view(&divided(), |user| {
        let (face, seen) = on_the_wall(user);
        user.find("torch").drag(&[face]);
        assert_eq!(user.places_of("torch"), [seen]);
        user.click("Undo");

        user.find("door").drag(&[face]);
        assert_eq!(user.places_of("door"), [(Cell::new(1, 2), Zone::North)]);
        user.click("Undo");

        user.press(Key::E).drag(&[face]);
        assert_eq!(user.places_of("brick-wall"), [0, 2].map(|x| (Cell::new(x, 2), Zone::North)));
    });
}

#[test]
fn floor_is_painted_through_a_tree_which_the_eraser_takes_by_its_crown() {
    let mut grid = meadow(5, 5);
    grid.place(Cell::new(3, 3), Zone::Center, kind("pine"));
    let mut user = User::editing(grid);
    let crown = user.on(2, 2);
    user.click("Wood").drag(&[crown]);
    assert_eq!(user.places_of("wood"), [(Cell::new(2, 2), Zone::Bottom)]);
    user.click("Eraser").click("Center").drag(&[crown]);
    assert_eq!((user.places_of("pine").len(), user.places_of("wood").len()), (0, 1));
}
