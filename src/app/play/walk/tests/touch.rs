//! A walk by fingers alone, and with it the gestures that all the games share.

use egui::{Event, Pos2, TouchPhase, vec2};

use super::*;
use crate::app::test_touch::{TOUCH_SCREENS, touch_event};
use crate::app::test_window::{button, small_adventure};
use crate::app::theme;

fn on(dungeon: &Dungeon, size: Vec2) -> Game {
    let store = store_in(Path::new("unused")).for_purpose(Purpose::Test);
    let Ok(PlayScreen::Walk(screen)) = PlayScreen::new(dungeon, Mode::Walk, None, 0, store) else {
        panic!("it is no walk")
    };
    let show = |ui: &mut egui::Ui, screen: &mut WalkScreen| _ = screen.ui(ui, &mut |_, _| ());
    let harness = builder().with_size(size).with_step_dt(0.1).build_ui_state(show, *screen);
    theme::install(&harness.ctx);
    let mut game = Game::driving(harness, |it| it.run_steps(20));
    game.settle();
    game
}

fn place(game: &Game, x: i32, z: f32) -> Pos2 {
    game.state().viewport.to_screen(Point::above(at(x), z))
}

fn tap(game: &mut Game, x: i32, z: f32) -> &mut Game {
    game.touch_at(place(game, x, z))
}

#[test]
fn an_adventure_is_won_by_taps_on_every_screen() {
    for size in TOUCH_SCREENS {
        let mut game = on(&small_adventure(), size);
        assert!(game.on_touch_screen(size).assert_fits().shows("Tap to walk"));
        tap(&mut game, 2, 0.0).assert_fits();
        let was_open = game.shows("CARRIED");
        assert_ne!(game.touch("Goals and things").assert_fits().shows("CARRIED"), was_open);
        game.touch("Goals and things").touch("Menu").assert_fits().touch("Gestures").assert_fits();
        assert!(game.shows("Pinch") && !game.shows("Esc"));
        game.touch("Back").touch("Resume");
        tap(&mut game, 0, 14.0).assert_fits().touch("Go on").assert_fits().touch("Here it is.");
        assert!(game.assert_fits().shows("Victory"), "on {size}");
        game.touch("Watch the replay").assert_fits();
    }
}

#[test]
fn a_drag_pans_and_a_pinch_zooms_and_neither_moves_the_hero() {
    let mut game = on(&corridor(), TOUCH_SCREENS[0]);
    let (from, by) = (place(&game, 2, 0.0), vec2(-60.0, 25.0));
    game.swipe(from, from + by);
    assert!(place(&game, 2, 0.0).distance(from + by) < 1.0);
    let (still, from, scale) =
        (place(&game, 1, 0.0), place(&game, 3, 0.0), game.state().viewport.scale());
    let to = still + (from - still) * 1.5;
    game.pinch(still, from, to);
    assert!((game.state().viewport.scale() / scale - 1.5).abs() < 0.01);
    assert!(place(&game, 1, 0.0).distance(still) < 2.0 && place(&game, 3, 0.0).distance(to) < 2.0);
    assert_eq!(hero(&game), at(0));
}

#[test]
fn a_second_finger_a_cancelled_touch_and_a_drag_off_a_button_do_nothing() {
    let mut game = on(&corridor(), TOUCH_SCREENS[0]);
    let (floor, menu) = (place(&game, 2, 0.0), game.button_rect("Menu").center());
    game.pinch(floor, menu, menu).pinch(menu, floor, floor).swipe(menu, floor);
    for at in [floor, menu] {
        game.finger_down(0, at, at).frame([touch_event(0, TouchPhase::Cancel, at)]).settle();
    }
    assert!(hero(&game) == at(0) && !game.shows("Resume"));
    assert_eq!(hero(tap(&mut game, 2, 0.0)), at(2));
}

#[test]
fn a_long_press_tells_what_a_tap_would_do_and_does_not_do_it() {
    let mut game = on(&small_adventure(), TOUCH_SCREENS[1]);
    let host = place(&game, 0, 14.0);
    assert!(game.hold(host).shows("Talk to the innkeeper"));
    assert!(!game.finger_up(0, host, host).settle().shows("Marta"));
    let turn = game.button_rect("Turn left").center();
    assert_eq!(game.hold(turn).query_all_by_label("Turn left").count(), 2);
    assert_eq!(game.finger_up(0, turn, turn).settle().state().viewport.camera.turns(), 0);
    assert_ne!(game.touch("Turn left").state().viewport.camera.turns(), 0);
}

#[test]
fn a_desktop_s_touch_screen_gets_large_buttons_until_the_mouse_moves() {
    let mut game = on(&corridor(), vec2(1280.0, 800.0));
    assert!(game.shows("Esc") && !game.shows("Look from above"));
    // The order in which winit tells of a tap.
    let floor = place(&game, 1, 0.0);
    game.frame([
        touch_event(7, TouchPhase::Start, floor),
        Event::PointerMoved(floor),
        button(floor, true),
    ]);
    assert!(game.shows("Esc") && !game.state().session.game().is_moving());
    game.frame([touch_event(7, TouchPhase::End, floor), button(floor, false), Event::PointerGone]);
    assert!(hero(game.settle()) == at(1) && game.shows("Look from above") && !game.shows("Esc"));
    click(&mut game, Point::above(at(3), 0.0));
    assert!(hero(game.settle()) == at(3) && game.shows("Esc"));
}

#[test]
fn a_mouse_that_has_not_moved_yet_still_clicks() {
    let mut game = on(&corridor(), vec2(1280.0, 800.0));
    let floor = place(&game, 2, 0.0);
    game.frame([button(floor, true)]).frame([]).frame([button(floor, false)]).settle();
    assert_eq!(hero(&game), at(2));
}

#[test]
fn buttons_climb_a_ladder_and_send_the_flyer() {
    for size in TOUCH_SCREENS {
        let mut game = on(&rows(" @ H ", " . . "), size);
        game.on_touch_screen(size).press(Key::ArrowRight).assert_fits().touch("Go up");
        assert_eq!(hero(&game), up(1));
        assert!(game.touch("Send the flyer").shows("Back to the hero"));
    }
}
