//! Storeys: their keys and their stack, and what follows the one in hand.

use super::*;
use crate::dungeon::Note;
use crate::edit::Tool;
use crate::sketch::at;

/// A meadow with a floor from (2, 2) to (5, 5) over it.
fn loft() -> Grid {
    let mut grid = meadow(10, 10);
    grid.extend_to(1).unwrap();
    for cell in crate::sketch::area((2, 2), (5, 5)).on(1).cells() {
        grid.place(cell, Zone::Bottom, kind("wood"));
    }
    grid
}

#[test]
fn page_up_goes_past_the_top_where_the_first_drag_adds_the_storey() {
    let mut user = User::editing(meadow(10, 10));
    assert!(user.query_by_label("Add, copy or remove a storey").is_none());
    user.press_all(&[Key::PageUp, Key::PageUp]).get_by_label("Storey 1");
    assert_eq!((user.editor().level(), user.grid().levels(), user.steps()), (1, 0..=0, 0));
    user.press(Key::R).drag_cells((3, 3), (6, 6));
    let floor = Vec::from_iter(user.places_of("stone").into_iter().map(|it| it.0));
    assert_eq!((floor.len(), floor[0]), (16, at(3, 3).on(1)));
    user.press_all(&[Key::PageDown; 3]);
    assert_eq!(user.editor().level(), -1);
}

#[test]
fn the_stack_goes_to_a_storey_and_its_menu_copies_and_removes_one() {
    let mut user = User::editing(loft());
    user.click("Storey 1").click("Add, copy or remove a storey").click("Copy this storey");
    assert_eq!((user.editor().level(), user.places_of("wood").len()), (2, 32));
    user.click("Storey down").find("remove this storey");
    assert_eq!((user.grid().levels(), user.places_of("wood").len()), (0..=1, 16));
}

#[test]
fn a_click_lands_on_the_storey_in_hand_in_every_view() {
    User::in_every_view(&loft(), |user| {
        user.click("Storey 1").find("wood").click_cell(7, 4).find("barrel").click_cell(3, 3);
        user.click("Storey 0").click_cell(4, 4);
        assert_eq!(
            user.places_of("barrel"),
            [at(4, 4), at(3, 3).on(1)].map(|it| (it, Zone::Center))
        );
        assert!(user.grid().block(at(7, 4).on(1)).has_ground());
    });
}

#[test]
fn a_click_on_the_whole_building_goes_to_that_storey_and_changes_nothing() {
    let mut user = User::editing(loft());
    user.find("barrel").press(Key::W);
    assert_eq!(user.context().top_level(), None);
    let loft = user.at(3.5, 3.5, 48.0);
    user.drag(&[loft]);
    assert_eq!((user.context().top_level(), user.steps()), (Some(1), 0));
    assert_eq!(user.find("gabled roof").context().top_level(), None);
    assert_eq!(user.press(Key::PageDown).context().top_level(), Some(0));
}

#[test]
fn a_note_in_the_list_leads_to_its_storey_which_is_still_in_hand_after_play() {
    let mut dungeon = Dungeon::new(loft());
    dungeon.notes_mut().push(Note::new(at(3, 3).on(1), "The ambush"));
    let mut user = User::opening(dungeon);
    user.click("Dungeon").choose("The ambush");
    assert_eq!((user.editor().level(), user.editor().inspected()), (1, Some(at(3, 3).on(1))));
    for is_playing in [true, false] {
        user.key_press(Key::F5);
        user.run_steps(3);
        assert_eq!(user.state().as_ref().unwrap().game().is_some(), is_playing);
    }
    assert_eq!(user.editor().level(), 1);
}

#[test]
fn stairs_are_dragged_and_a_selection_goes_through_storeys_and_up() {
    let mut user = User::editing(meadow(10, 10));
    user.press(Key::S).drag_cells((2, 4), (5, 4));
    assert_eq!((user.editor().tool(), user.places_of("steps").len()), (Tool::Stairs, 4));
    user.press(Key::V).click("All storeys").drag_cells((1, 3), (7, 5));
    user.press_with(Modifiers::SHIFT, Key::PageUp);
    assert_eq!(
        (user.editor().level(), user.places_of("stone")),
        (1, vec![(at(6, 4).on(2), Zone::Bottom)])
    );
}

#[test]
fn a_room_is_named_with_a_click_and_typing_and_the_layers_tab_stays_empty() {
    let mut user = User::editing(loft());
    user.press(Key::PageUp).press_with(Modifiers::SHIFT, Key::N).click_cell(3, 3).type_text("loft");
    let labels = user.editor().dungeon().room_labels();
    assert_eq!((labels[0].number, &*labels[0].name, labels[0].cell), (1, "loft", at(3, 3).on(1)));
    user.press(Key::Enter).press(Key::V).click_cell(5, 5).click("Layers");
    assert!(user.shows("None is needed"));
    user.click("Inspector").click("Remove the room's name");
    assert_eq!(user.editor().dungeon().room_labels(), []);
}
