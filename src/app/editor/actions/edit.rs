//! The Edit and Map menus.

use egui::Key;
use egui_phosphor::regular as icon;

use super::{Action, COMMAND, COMMAND_SHIFT, Menu, PLAIN, SHIFT, Section};
use super::{LIFTS, STOREY_DOWN, STOREY_EDITS, STOREY_UP, THROUGH_STOREYS};
use crate::app::command::AppCommand;
use crate::app::editor::dialogs::{campaign, generate, resize, roster, stamps};
use crate::app::editor::{EditorContext, clipboard};
use crate::dungeon::{Margins, Mode, Orientation};
use crate::edit::Command;
use crate::grid::Cell;
use crate::grid::Direction::{self, East, North, South, West};

pub(super) fn edit_menu() -> Menu {
    let nudges = NUDGES.map(|(it, key)| it.key(SHIFT, key).when(has_selection).repeating());
    let sections = vec![
        Section::of([UNDO, REDO]),
        Section::of([CUT, COPY, PASTE, DELETE, STAMPS]),
        Section::of([ROTATE, ROTATE_BACK, MIRROR_EAST_WEST, MIRROR_NORTH_SOUTH]),
        Section::submenu(
            "Move selection",
            nudges.into_iter().chain(LIFTS.map(|it| it.when(has_selection))),
        ),
        Section::of([SELECT_ALL, DESELECT, INVERT, THROUGH_STOREYS]),
        Section::of([FILL, ENCLOSE, super::SEARCH]),
    ];
    Menu { title: "Edit", sections }
}

pub(super) fn map_menu() -> Menu {
    let sections = vec![
        Section::of([PLAY, super::PLAY_FROM_HERE, PLAY_CAMPAIGN]),
        Section::of([GENERATE, RESIZE, CROP]),
        Section::of([STOREY_UP, STOREY_DOWN].into_iter().chain(STOREY_EDITS)),
        Section::of([ADD_ROUTE, CAMPAIGN, MOBS, MONSTERS]),
    ];
    Menu { title: "Map", sections }
}

fn has_selection(cx: &EditorContext) -> bool {
    !cx.editor().selection().is_empty()
}

pub const UNDO: Action = Action::new("Undo", icon::ARROW_U_UP_LEFT, |cx| cx.run(Command::Undo))
    .key(COMMAND, Key::Z)
    .when(|cx| cx.editor().history().next_undo().is_some() || cx.editor().is_dragging())
    .repeating();
pub const REDO: Action = Action::new("Redo", icon::ARROW_U_UP_RIGHT, |cx| cx.run(Command::Redo))
    .key(COMMAND_SHIFT, Key::Z)
    .key(COMMAND, Key::Y)
    .when(|cx| cx.editor().history().next_redo().is_some())
    .repeating();

pub const CUT: Action =
    Action::new("Cut", icon::SCISSORS, |cx| clipboard::export(cx, Command::Cut))
        .key(COMMAND, Key::X)
        .when(has_selection);
pub const COPY: Action = Action::new("Copy", icon::COPY, |cx| clipboard::export(cx, Command::Copy))
    .key(COMMAND, Key::C)
    .when(has_selection);
pub const PASTE: Action =
    Action::new("Paste", icon::CLIPBOARD_TEXT, clipboard::request).key(COMMAND, Key::V);
pub const DELETE: Action = Action::new("Delete", icon::TRASH, |cx| cx.run(Command::Delete))
    .key(PLAIN, Key::Delete)
    .key(PLAIN, Key::Backspace);

pub const ROTATE: Action = Action::new("Rotate right", icon::ARROW_CLOCKWISE, |cx| {
    cx.run(Command::Turn(Orientation::CLOCKWISE));
})
.key(PLAIN, Key::Z);
pub const ROTATE_BACK: Action = Action::new("Rotate left", icon::ARROW_COUNTER_CLOCKWISE, |cx| {
    cx.run(Command::Turn(Orientation::ANTICLOCKWISE));
})
.key(SHIFT, Key::Z);
pub const MIRROR_EAST_WEST: Action =
    Action::new("Mirror east to west", icon::FLIP_HORIZONTAL, |cx| {
        cx.run(Command::Turn(Orientation::MIRROR_EAST_WEST));
    })
    .key(PLAIN, Key::H);
pub const MIRROR_NORTH_SOUTH: Action =
    Action::new("Mirror north to south", icon::FLIP_VERTICAL, |cx| {
        cx.run(Command::Turn(Orientation::MIRROR_NORTH_SOUTH));
    })
    .key(SHIFT, Key::H);

const NUDGES: [(Action, Key); 4] = [
    (Action::new("Move up", icon::ARROW_UP, |cx| nudge(cx, North)), Key::ArrowUp),
    (Action::new("Move right", icon::ARROW_RIGHT, |cx| nudge(cx, East)), Key::ArrowRight),
    (Action::new("Move down", icon::ARROW_DOWN, |cx| nudge(cx, South)), Key::ArrowDown),
    (Action::new("Move left", icon::ARROW_LEFT, |cx| nudge(cx, West)), Key::ArrowLeft),
];

/// Moves the selection a cell towards what `seen` would be if the view were not turned.
fn nudge(cx: &mut EditorContext, seen: Direction) {
    let Cell { x, y, .. } = Cell::default().step(seen.turned(-cx.screen.viewport.camera.turns()));
    cx.run(Command::Nudge { east: x, south: y });
}

const SELECT_ALL: Action =
    Action::new("Select all", icon::SELECTION_ALL, |cx| cx.run(Command::SelectAll))
        .key(COMMAND, Key::A);
const DESELECT: Action =
    Action::new("Cancel or deselect", icon::SELECTION_SLASH, |cx| cx.run(Command::Escape))
        .key(PLAIN, Key::Escape);
const INVERT: Action =
    Action::new("Invert selection", icon::SELECTION_INVERSE, |cx| cx.run(Command::InvertSelection))
        .key(COMMAND_SHIFT, Key::I);
pub const FILL: Action =
    Action::new("Paint the selection", icon::PAINT_BUCKET, |cx| cx.run(Command::FillSelection))
        .key(SHIFT, Key::B)
        .when(has_selection);
pub const ENCLOSE: Action =
    Action::new("Wall the selection in", icon::WALL, |cx| cx.run(Command::EncloseSelection))
        .key(SHIFT, Key::O)
        .when(has_selection);

pub const PLAY: Action = Action::new("Play", icon::PLAY, |cx| {
    cx.send(AppCommand::TestDocument(cx.screen.sidebar.setup()))
})
.global_key(PLAIN, Key::F5);
const PLAY_CAMPAIGN: Action = Action::new("Play the built-in campaign", icon::SWORD, |cx| {
    cx.send(AppCommand::PlayShippedCampaign)
});
pub const CAMPAIGN: Action =
    Action::new("Put quests in order…", icon::LIST_NUMBERS, campaign::open);
pub const GENERATE: Action =
    Action::new("Generate…", icon::DICE_FIVE, generate::open).key(COMMAND, Key::G);
pub const RESIZE: Action =
    Action::new("Resize…", icon::RESIZE, |cx| resize::open(cx, Margins::default()));
const CROP: Action = Action::new("Crop", icon::CROP, resize::crop);
pub const STAMPS: Action = Action::new("Stamps…", icon::STAMP, stamps::open).key(COMMAND, Key::T);
pub const ADD_ROUTE: Action = Action::new("New route", icon::PLUS, |cx| cx.run(Command::AddRoute))
    .key(SHIFT, Key::P)
    .alias("A way for mobs");
const MOBS: Action =
    Action::new("Mobs and towers…", icon::PAW_PRINT, |cx| roster::open(cx, "mob", String::new()))
        .when(|cx| cx.editor().dungeon().mode() == Mode::Defense);
const MONSTERS: Action = Action::new("Monsters and heroes…", icon::SKULL, |cx| {
    roster::open(cx, "monster", String::new())
})
.when(|cx| cx.editor().dungeon().mode() == Mode::Quest);
