//! Finding things: keys, menus, searches, the minimap, and a beginner's first steps.

use super::*;
use crate::app::editor::actions;
use crate::edit::Tool;

#[test]
fn every_action_has_its_own_name_and_keys() {
    let mut names = std::collections::BTreeSet::new();
    for action in actions::all() {
        assert!(names.insert(action.name), "{} is there twice", action.name);
        for keys in action.keys() {
            let found = actions::for_key(keys.logical_key, keys.modifiers).map(|found| found.name);
            assert_eq!(found, Some(action.name));
        }
    }
    assert!(Tool::ALL.iter().all(|&tool| actions::tool(tool).keys().count() == 1));
}

#[test]
fn a_menu_a_key_and_a_few_letters_do_the_same() {
    let mut user = User::editing(meadow(4, 4));
    user.click("View").click("Palette");
    assert!(user.query_by_label("Marble").is_none());
    user.press(Key::F9);
    assert!(user.query_by_label("Marble").is_some());
    user.find("palet");
    assert!(user.query_by_label("Marble").is_none());
}

#[test]
fn every_tool_and_its_options_fit_the_smallest_window() {
    let mut user = User::editing(meadow(4, 4));
    let window = user.ctx.content_rect();
    for &tool in Tool::ALL {
        user.click(tool.definition().title);
        assert_eq!(user.editor().tool(), tool);
        let bar = user.viewport().rect().top();
        let buttons = user.get_all_by_role(egui::accesskit::Role::Button);
        for rect in buttons.map(|node| node.rect()).filter(|rect| rect.top() < bar) {
            assert!(window.contains_rect(rect), "{tool:?} has a button at {rect}");
        }
    }
}

#[test]
fn enter_in_the_palette_s_search_takes_the_best_match() {
    let mut user = User::editing(meadow(4, 4));
    // From another field, which must get none of the letters.
    user.click_field("Name").press_with(Modifiers::COMMAND, Key::F).type_text("barr");
    user.press(Key::Enter).click_cell(1, 1);
    assert_eq!(user.places_of("barrel"), [(Cell::new(1, 1), Zone::Center)]);
}

#[test]
fn the_palette_scrolls_to_a_kind_that_is_selected_elsewhere() {
    let mut user = User::editing(meadow(4, 4));
    user.find("chandelier");
    let tiles = Vec::from_iter(user.get_all_by_label("Chandelier").map(|tile| tile.rect()));
    let window = user.ctx.content_rect();
    assert!(tiles.iter().all(|&tile| window.contains_rect(tile)), "{tiles:?}");
}

#[test]
fn a_click_on_the_minimap_goes_the_way_it_looks_in_every_view() {
    User::in_every_view(&meadow(40, 40), |user| {
        let minimap = user.get_by_label("Minimap").rect();
        let middle = user.viewport().rect().center();
        user.drag(&[minimap.center() + vec2(12.0, 5.0)]);
        let way = (middle - user.at(20.0, 20.0, 0.0)).normalized();
        assert!((way - vec2(12.0, 5.0).normalized()).length() < 0.1, "{way}");
    });
}

#[test]
fn arrow_keys_pan() {
    let mut user = User::editing(meadow(4, 4));
    let before = user.on(2, 2);
    user.press(Key::ArrowRight);
    assert_eq!((user.on(2, 2) - before).normalized(), egui::Vec2::LEFT);
}

#[test]
fn a_beginner_is_led_from_an_empty_map_to_a_playable_one() {
    let mut user = User::editing(Grid::new(Size::new(32, 32).unwrap()));
    user.get_by_label_contains("It comes with floor");
    user.drag_cells((11, 14), (14, 17));
    user.get_by_label_contains("Drag out another");
    user.drag_cells((18, 14), (21, 17));
    user.get_by_label_contains("Press C");
    user.press(Key::C).drag_cells((13, 15), (19, 15));
    user.get_by_label_contains("Press F5");
    assert_eq!(user.places_of("door").len(), 2);
    user.find("barrel").click_cell(12, 15);
    assert!(!user.shows("Press F5"));
}

#[test]
fn a_note_shows_its_text_under_the_cursor() {
    let mut dungeon = Dungeon::new(meadow(4, 4));
    dungeon.notes_mut().push(crate::dungeon::Note::new(Cell::new(1, 2), "The ambush"));
    let mut user = User::opening(dungeon);
    for (x, shows) in [(3, false), (1, true)] {
        let at = user.on(x, 2);
        user.send([Event::PointerMoved(at)]);
        user.run_steps(20);
        assert_eq!(user.query_by_label("The ambush").is_some(), shows);
    }
}

#[test]
fn the_tutorial_does_not_come_back_when_the_file_is_read_again() {
    let mut user = User::editing(Grid::new(Size::new(32, 32).unwrap()));
    user.drag_cells((11, 14), (14, 17));
    user.get_by_label_contains("Drag out another");
    let read_again = user.editor().dungeon().clone();
    user.context().document.editor.open(read_again);
    user.settle();
    assert!(!user.shows("It comes with floor"));
    user.drag_cells((18, 14), (21, 17));
    assert!(!user.shows("Drag out another"));
}

#[test]
fn the_finder_knows_mobs_as_a_route_in_a_walk_and_as_the_roster_in_tower_defense() {
    let mut user = User::editing(meadow(6, 6));
    assert_eq!(user.find("mobs").editor().dungeon().routes().len(), 1);
    let mut user = User::opening(crate::app::test_window::short_road("Road"));
    assert!(user.find("mobs").shows("Mobs and towers") && user.shows("New mob"));
}
