//! Where strokes begin and end, and what is not a stroke.

use super::*;
use crate::edit::Tool;

fn painting_wood() -> User {
    let mut user = User::editing(meadow(14, 14));
    user.click("Wood");
    user
}

fn row(y: i32, columns: std::ops::RangeInclusive<i32>, zone: Zone) -> Vec<(Cell, Zone)> {
    columns.map(|x| (Cell::new(x, y), zone)).collect()
}

#[test]
fn a_fast_drag_is_an_unbroken_line_and_one_step_even_within_one_frame() {
    for send in [User::send, User::in_one_frame] {
        let mut user = painting_wood();
        let path = [user.on(1, 5), user.on(11, 5)];
        send(&mut user, stroke(&path));
        assert_eq!(user.places_of("wood"), row(5, 1..=11, Zone::Bottom));
        user.click("Undo");
        assert_eq!(*user.grid(), meadow(14, 14));
    }
}

#[test]
fn keys_and_clicks_within_one_frame_happen_in_their_order() {
    let mut user = painting_wood();
    let [first, second, third] = [2, 4, 6].map(|x| stroke(&[user.on(x, 5)]));
    let route_tool = vec![key_event(Key::P, true), key_event(Key::P, false)];
    user.in_one_frame([first, route_tool, second, third].concat());
    assert_eq!(user.places_of("wood"), row(5, 2..=2, Zone::Bottom));
    assert_eq!(user.editor().dungeon().routes()[0].waypoints, [(4, 5), (6, 5)].map(Cell::from));
}

#[test]
fn a_wobbling_wall_drag_stays_on_its_line_whatever_it_has_just_built() {
    User::in_every_view(&meadow(7, 7), |user| {
        user.find("brick wall");
        let wobble = [0.0, 3.0, -4.0, 4.0, -3.0].into_iter().cycle();
        let along = (0..=12).map(|step| user.at(1.2 + step as f32 * 0.4, 3.05, 0.0));
        let path = Vec::from_iter(along.zip(wobble).map(|(at, off)| at + vec2(off / 2.0, off)));
        user.drag(&path);
        assert_eq!(user.places_of("brick-wall"), row(3, 1..=5, Zone::North));
        assert_eq!(user.steps(), 1);
    });
}

#[test]
fn a_drag_that_ends_over_a_panel_or_outside_the_window_ends_cleanly() {
    let eraser = |user: &User| user.get_by_label("Eraser").rect().center();
    let outside = Pos2::new(-50.0, 900.0);
    type Ending<'a> = &'a dyn Fn(&User) -> Vec<Event>;
    let endings: [Ending; 4] = [
        &|user| vec![Event::PointerMoved(eraser(user)), button(eraser(user), false)],
        &|_| vec![Event::PointerMoved(outside), button(outside, false)],
        &|_| vec![Event::PointerGone],
        &|_| vec![Event::WindowFocused(false)],
    ];
    for ending in endings {
        let mut user = painting_wood();
        let (from, to, later) = (user.on(3, 5), user.on(5, 5), user.on(10, 2));
        user.send([Event::PointerMoved(from), button(from, true), Event::PointerMoved(to)]);
        let events = ending(&user);
        user.send(events);
        let painted = user.places_of("wood");
        assert!(painted.contains(&(Cell::new(4, 5), Zone::Bottom)));
        user.send([Event::PointerMoved(later)]);
        assert!(!user.editor().is_dragging());
        assert_eq!(user.places_of("wood"), painted);
        assert_eq!((user.steps(), user.editor().tool()), (1, Tool::Paint));
    }
}

#[test]
fn nothing_that_begins_on_a_panel_or_on_what_floats_paints() {
    let mut user = painting_wood();
    user.viewport().camera.set_zoom(4.0);
    let view = user.viewport().rect();
    let minimap = user.get_by_label("Minimap").rect().center();
    let bars =
        [Pos2::new(500.0, 20.0), Pos2::new(500.0, 625.0), view.left_center() + vec2(2.0, 0.0)];
    for from in bars.into_iter().chain([minimap]) {
        user.drag(&[from]).drag(&[from, from + vec2(20.0, 0.0), view.center()]);
    }
    user.click("Grid");
    assert_eq!((user.steps(), user.editor().tool()), (0, Tool::Paint));
}

#[test]
fn the_click_that_closes_a_menu_or_a_dialog_paints_nothing() {
    let mut user = painting_wood();
    let at = user.viewport().rect().center() + vec2(60.0, 0.0);
    user.click("File").drag(&[at]).press(Key::F1);
    user.type_text("e").drag(&[at]).click("Close");
    assert_eq!((user.steps(), user.editor().tool()), (0, Tool::Paint));
    user.drag(&[at]);
    assert_eq!(user.steps(), 1);
}

#[test]
fn typing_in_a_field_changes_neither_tool_nor_map() {
    let mut user = painting_wood();
    user.press_with(Modifiers::COMMAND, Key::A).click("Palette search").type_text("barrel");
    user.press(Key::Backspace).send([Event::Cut]);
    assert!(user.query_by_label("Barrel").is_some());
    assert!(user.query_by_label("Marble").is_none());
    user.press(Key::Escape);
    assert_eq!((user.steps(), user.editor().tool()), (0, Tool::Paint));
    assert!(!user.editor().selection().is_empty());
    user.type_text("e");
    assert_eq!(user.editor().tool(), Tool::Eraser);
}

#[test]
fn escape_cancels_a_drag_and_space_makes_it_a_pan() {
    let mut user = painting_wood();
    let (from, to) = (user.on(3, 5), user.on(8, 5));
    let mut events = stroke(&[from, to]);
    events.insert(3, key_event(Key::Escape, true));
    user.send(events).send([key_event(Key::Space, true)]).drag(&[from, to]);
    assert_eq!(user.steps(), 0);
    assert!(user.on(3, 5).distance(to) < 2.0);
}
