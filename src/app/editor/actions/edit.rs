//! The Edit and Map menus.

use egui::Key;
use egui_phosphor::regular as icon;

use super::{Action, COMMAND, COMMAND_SHIFT, Menu, PLAIN, SHIFT, Section};
use crate::app::editor::dialogs::Purpose;
use crate::app::editor::{EditorScreen, clipboard};
use crate::edit::{Command, Orientation};
use crate::grid::{Cell, Direction};

pub(super) fn edit_menu() -> Menu {
    let sections = vec![
        Section::of([UNDO, REDO]),
        Section::of([CUT, COPY, PASTE, DELETE, STAMPS]),
        Section::of([ROTATE, ROTATE_BACK, MIRROR_EAST_WEST, MIRROR_NORTH_SOUTH]),
        Section::folded("Move selection", NUDGES),
        Section::of([SELECT_ALL, DESELECT, INVERT]),
        Section::of([FILL, ENCLOSE]),
    ];
    Menu { title: "Edit", sections }
}

pub(super) fn map_menu() -> Menu {
    let sections = vec![
        Section::of([PLAY, PLAY_CAMPAIGN]),
        Section::of([GENERATE, RESIZE, CROP]),
        Section::of([ADD_ROUTE, CAMPAIGN]),
    ];
    Menu { title: "Map", sections }
}

fn has_selection(screen: &EditorScreen) -> bool {
    !screen.editor.selection().is_empty()
}

pub const UNDO: Action =
    Action::new("Undo", icon::ARROW_U_UP_LEFT, |screen| screen.run(Command::Undo))
        .key(COMMAND, Key::Z)
        .when(|screen| screen.editor.history().next_undo().is_some() || screen.editor.is_dragging())
        .repeating();
pub const REDO: Action =
    Action::new("Redo", icon::ARROW_U_UP_RIGHT, |screen| screen.run(Command::Redo))
        .key(COMMAND_SHIFT, Key::Z)
        .key(COMMAND, Key::Y)
        .when(|screen| screen.editor.history().next_redo().is_some())
        .repeating();

pub const CUT: Action =
    Action::new("Cut", icon::SCISSORS, |screen| clipboard::take(screen, Command::Cut))
        .key(COMMAND, Key::X)
        .when(has_selection);
pub const COPY: Action =
    Action::new("Copy", icon::COPY, |screen| clipboard::take(screen, Command::Copy))
        .key(COMMAND, Key::C)
        .when(has_selection);
pub const PASTE: Action =
    Action::new("Paste", icon::CLIPBOARD_TEXT, clipboard::ask).key(COMMAND, Key::V);
pub const DELETE: Action = Action::new("Delete", icon::TRASH, |screen| screen.run(Command::Delete))
    .key(PLAIN, Key::Delete)
    .key(PLAIN, Key::Backspace);

pub const ROTATE: Action = Action::new("Rotate right", icon::ARROW_CLOCKWISE, |screen| {
    screen.run(Command::Turn(Orientation::CLOCKWISE));
})
.key(PLAIN, Key::Z);
pub const ROTATE_BACK: Action =
    Action::new("Rotate left", icon::ARROW_COUNTER_CLOCKWISE, |screen| {
        screen.run(Command::Turn(Orientation::ANTICLOCKWISE));
    })
    .key(SHIFT, Key::Z);
pub const MIRROR_EAST_WEST: Action =
    Action::new("Mirror east to west", icon::FLIP_HORIZONTAL, |screen| {
        screen.run(Command::Turn(Orientation::MIRROR_EAST_WEST));
    })
    .key(PLAIN, Key::H);
pub const MIRROR_NORTH_SOUTH: Action =
    Action::new("Mirror north to south", icon::FLIP_VERTICAL, |screen| {
        screen.run(Command::Turn(Orientation::MIRROR_NORTH_SOUTH));
    })
    .key(SHIFT, Key::H);

const NUDGES: [Action; 4] = [
    nudging("Move up", icon::ARROW_UP, Key::ArrowUp, |screen| nudge(screen, Direction::North)),
    nudging("Move right", icon::ARROW_RIGHT, Key::ArrowRight, |screen| {
        nudge(screen, Direction::East)
    }),
    nudging("Move down", icon::ARROW_DOWN, Key::ArrowDown, |screen| {
        nudge(screen, Direction::South)
    }),
    nudging("Move left", icon::ARROW_LEFT, Key::ArrowLeft, |screen| nudge(screen, Direction::West)),
];

const fn nudging(
    name: &'static str,
    icon: &'static str,
    key: Key,
    run: fn(&mut EditorScreen),
) -> Action {
    Action::new(name, icon, run).key(SHIFT, key).when(has_selection).repeating()
}

/// Moves the selection a cell towards what `seen` would be if the view were not turned.
fn nudge(screen: &mut EditorScreen, seen: Direction) {
    let Cell { x, y } = Cell::default().step(seen.turned(-screen.viewport.camera.turns()));
    screen.run(Command::Nudge { east: x, south: y });
}

const SELECT_ALL: Action =
    Action::new("Select all", icon::SELECTION_ALL, |screen| screen.run(Command::SelectAll))
        .key(COMMAND, Key::A);
const DESELECT: Action =
    Action::new("Cancel or deselect", icon::SELECTION_SLASH, |screen| screen.run(Command::Escape))
        .key(PLAIN, Key::Escape);
const INVERT: Action = Action::new("Invert selection", icon::SELECTION_INVERSE, |screen| {
    screen.run(Command::InvertSelection)
})
.key(COMMAND_SHIFT, Key::I);
pub const FILL: Action = Action::new("Paint the selection", icon::PAINT_BUCKET, |screen| {
    screen.run(Command::FillSelection)
})
.key(SHIFT, Key::B)
.when(has_selection);
pub const ENCLOSE: Action = Action::new("Wall the selection in", icon::WALL, |screen| {
    screen.run(Command::EncloseSelection)
})
.key(SHIFT, Key::O)
.when(has_selection);

pub const PLAY: Action =
    Action::new("Play", icon::PLAY, EditorScreen::play).key(PLAIN, Key::F5).anywhere();
const PLAY_CAMPAIGN: Action =
    Action::new("Play the built-in campaign", icon::SWORD, EditorScreen::play_shipped_campaign);
const CAMPAIGN: Action = Action::new("Put quests in order…", icon::LIST_NUMBERS, |screen| {
    screen.open_dialog(Purpose::Campaign)
});
const GENERATE: Action =
    Action::new("Generate…", icon::DICE_FIVE, |screen| screen.open_dialog(Purpose::Generate))
        .key(COMMAND, Key::G);
const RESIZE: Action =
    Action::new("Resize…", icon::RESIZE, |screen| screen.open_dialog(Purpose::Resize));
const CROP: Action = Action::new("Crop", icon::CROP, EditorScreen::crop);
pub const STAMPS: Action =
    Action::new("Stamps…", icon::STAMP, |screen| screen.open_dialog(Purpose::Stamps))
        .key(COMMAND, Key::T);
pub const ADD_ROUTE: Action =
    Action::new("New route", icon::PLUS, |screen| screen.run(Command::AddRoute)).key(SHIFT, Key::P);
