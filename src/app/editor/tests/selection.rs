//! Copying, turning and cutting off parts of the map.

use egui::OutputCommand;

use super::*;
use crate::grid::{Direction, Element};
use crate::path::Route;
use crate::sketch::sketch;

/// A room with a door in its west wall, a sign on its north wall, a knight and a route.
fn furnished() -> Dungeon {
    #[rustfmt::skip]
    let mut grid = sketch(&[
        "+-+-+-+",
        "D. . .|",
        "       ",
        "|. . .|",
        "       ",
        "|. . .|",
        "+-+-+-+",
    ]);
    grid.place(Cell::new(2, 0), Zone::North, kind("sign"));
    let knight = Element::new(kind("knight")).with_facing(Direction::East);
    grid.place(Cell::new(1, 2), Zone::Center, knight);
    let mut dungeon = Dungeon::new(grid);
    dungeon.routes_mut().push(Route::new("Round", vec![Cell::new(0, 0), Cell::new(2, 1)]));
    dungeon
}

/// What another window would find on the clipboard after a copy of the whole room.
fn copied() -> String {
    let mut user = User::opening(furnished());
    user.press_with(Modifiers::COMMAND, Key::A);
    user.event(Event::Copy);
    user.step();
    match &user.output().platform_output.commands[..] {
        [OutputCommand::CopyText(text)] => text.clone(),
        other => panic!("{other:?}"),
    }
}

fn pasted_after(buttons: &[&str]) -> User {
    let mut user = User::editing(Grid::new(Size::new(3, 3).unwrap()));
    user.send([Event::Paste(copied())]);
    buttons.iter().for_each(|label| _ = user.click(label));
    user.click_cell(1, 1);
    user
}

#[test]
fn a_room_from_another_window_turns_and_mirrors_with_all_that_is_in_it() {
    let turned = [((2, 0), Zone::North), ((2, 2), Zone::East), ((0, 1), Zone::Center)];
    let mirrored = [((2, 0), Zone::East), ((0, 0), Zone::North), ((1, 2), Zone::Center)];
    for (button, places, facing, waypoints) in [
        ("Rotate right", turned, Direction::South, [(2, 0), (1, 2)]),
        ("Mirror east to west", mirrored, Direction::West, [(2, 0), (0, 1)]),
    ] {
        let (user, places) = (pasted_after(&[button]), places.map(|(at, zone)| (at.into(), zone)));
        assert_eq!(["door", "sign", "knight"].map(|it| user.places_of(it)), places.map(|it| [it]));
        assert_eq!(user.grid().block(places[2].0).stack(Zone::Center)[0].facing(), facing);
        assert_eq!(user.editor().dungeon().routes()[0].waypoints, waypoints.map(Cell::from));
    }
}

#[test]
fn four_turns_give_the_original() {
    let user = pasted_after(&["Rotate right"; 4]);
    assert_eq!(user.grid(), furnished().grid());
    assert_eq!(user.editor().dungeon().routes()[0].waypoints, furnished().routes()[0].waypoints);
}

#[test]
fn the_selection_moves_the_way_the_key_points_however_the_view_is_turned() {
    let mut user = User::editing(meadow(7, 7));
    user.click("Top-down view").drag_cells((3, 3), (4, 4));
    for _ in 0..4 {
        let corner = |user: &mut User| {
            let Cell { x, y, .. } = user.editor().selection().bounds().unwrap().min();
            user.on(x, y)
        };
        let before = corner(&mut user);
        user.press_with(Modifiers::SHIFT, Key::ArrowUp);
        assert_eq!((corner(&mut user) - before).normalized(), egui::Vec2::UP);
        user.press(Key::Period);
    }
}

#[test]
fn a_paste_from_the_finder_takes_the_text_that_comes_a_frame_later() {
    let mut user = User::editing(Grid::new(Size::new(3, 3).unwrap()));
    user.press_with(Modifiers::COMMAND, Key::K).send([Event::Text("paste".to_owned())]);
    user.input_mut().events.push(key_event(Key::Enter, true));
    user.step();
    user.in_one_frame([Event::Paste(copied())]);
    user.click_cell(1, 1);
    assert_eq!(user.places_of("knight"), [(Cell::new(1, 2), Zone::Center)]);
}
