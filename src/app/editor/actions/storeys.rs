//! The actions for storeys, which are in the Map, Edit and View menus.

use egui::Key;
use egui_phosphor::regular as icon;

use super::{Action, PLAIN, SHIFT, set_options};
use crate::app::editor::EditorContext;
use crate::edit::{Command, StoreyEdit};

pub const STOREY_UP: Action = Action::new("Storey up", icon::CARET_UP, |cx| go(cx, 1))
    .key(PLAIN, Key::PageUp)
    .when(|cx| can_go(cx, 1))
    .repeating();
pub const STOREY_DOWN: Action = Action::new("Storey down", icon::CARET_DOWN, |cx| go(cx, -1))
    .key(PLAIN, Key::PageDown)
    .when(|cx| can_go(cx, -1))
    .repeating();

fn go(cx: &mut EditorContext, by: i32) {
    cx.run(Command::GoToStorey(cx.editor().level() + by));
}

fn can_go(cx: &EditorContext, by: i32) -> bool {
    cx.editor().reachable_levels().contains(&(cx.editor().level() + by))
}

pub const WHOLE_BUILDING: Action =
    Action::new("Whole building", icon::HOUSE, |cx| match cx.top_level() {
        Some(_) => cx.screen.shows_building = true,
        None => go(cx, 0),
    })
    .key(PLAIN, Key::W)
    .checked(|cx| cx.top_level().is_none());

pub const STOREY_EDITS: [Action; 4] = [
    Action::new("Add a storey above", icon::ROWS_PLUS_TOP, |cx| edit(cx, StoreyEdit::InsertAbove)),
    Action::new("Add a storey below", icon::ROWS_PLUS_BOTTOM, |cx| {
        edit(cx, StoreyEdit::InsertBelow)
    }),
    Action::new("Copy this storey", icon::STACK_PLUS, |cx| edit(cx, StoreyEdit::Duplicate))
        .when(is_on_map),
    Action::new("Remove this storey", icon::STACK_MINUS, |cx| edit(cx, StoreyEdit::Remove))
        .when(|cx| is_on_map(cx) && has_storeys(cx)),
];

fn edit(cx: &mut EditorContext, edit: StoreyEdit) {
    cx.screen.shows_building = false;
    cx.run(Command::Storey(edit));
}

fn is_on_map(cx: &EditorContext) -> bool {
    cx.editor().dungeon().grid().levels().contains(&cx.editor().level())
}

fn has_storeys(cx: &EditorContext) -> bool {
    cx.editor().dungeon().grid().has_storeys()
}

pub(super) const LIFTS: [Action; 2] = [
    Action::new("Move a storey up", icon::CARET_DOUBLE_UP, |cx| cx.run(Command::Lift(1)))
        .key(SHIFT, Key::PageUp),
    Action::new("Move a storey down", icon::CARET_DOUBLE_DOWN, |cx| cx.run(Command::Lift(-1)))
        .key(SHIFT, Key::PageDown),
];

pub const THROUGH_STOREYS: Action = Action::new("Select through all storeys", icon::STACK, |cx| {
    set_options(cx, |options| options.through_storeys ^= true);
})
.key(SHIFT, Key::V)
.when(has_storeys)
.checked(|cx| cx.editor().options().through_storeys);
