//! The actions of tabs and projects.

use egui::{Key, Modifiers};
use egui_phosphor::regular as icon;

use super::{Action, COMMAND, COMMAND_SHIFT, SHIFT};
use crate::app::command::{AppCommand, ProjectCommand};
use crate::app::document::FileAction;
use crate::app::editor::EditorContext;

pub const OPEN_FOLDER: Action =
    Action::new("Open a folder…", icon::FOLDERS, |cx| cx.file_action(FileAction::OpenFolder))
        .global_key(COMMAND_SHIFT, Key::O);
pub const LEVELS: Action = Action::new("Levels…", icon::TREE_STRUCTURE, |cx| {
    cx.send_to_project(ProjectCommand::ShowLevels)
})
.global_key(COMMAND, Key::L);
pub const SEARCH: Action = Action::new("Search all levels…", icon::BINOCULARS, |cx| {
    cx.send_to_project(ProjectCommand::ShowSearch)
})
.global_key(COMMAND_SHIFT, Key::F);
pub const SAVE_ALL: Action =
    Action::new("Save all", icon::FILES, |cx| cx.send(AppCommand::SaveAll)).when(has_tabs);
pub const CLOSE: Action =
    Action::new("Close", icon::X, |cx| cx.send(AppCommand::CloseTab(cx.screen.tabs.active)))
        .global_key(COMMAND, Key::W);

// On a Mac, Cmd+Tab is the system's, so this is Ctrl there too.
pub const TABS: [Action; 2] = [
    Action::new("Next tab", icon::CARET_RIGHT, |cx| step(cx, 1))
        .global_key(Modifiers::CTRL, Key::Tab)
        .global_key(COMMAND, Key::PageDown)
        .when(has_tabs),
    Action::new("Previous tab", icon::CARET_LEFT, |cx| step(cx, cx.screen.tabs.labels.len() - 1))
        .global_key(Modifiers::CTRL.plus(SHIFT), Key::Tab)
        .global_key(COMMAND, Key::PageUp)
        .when(has_tabs),
];

fn has_tabs(cx: &EditorContext) -> bool {
    cx.screen.tabs.labels.len() > 1
}

fn step(cx: &mut EditorContext, by: usize) {
    cx.send(AppCommand::ShowTab((cx.screen.tabs.active + by) % cx.screen.tabs.labels.len()));
}

/// From a menu, the cursor is not on the map, and the inspected block stands for it.
pub const PLAY_FROM_HERE: Action =
    Action::new("Walk from the cursor", icon::PERSON_SIMPLE_WALK, |cx| {
        match cx.screen.cursor.cell.or(cx.editor().inspected()) {
            Some(cell) => cx.send(AppCommand::TestFrom(cell)),
            None => {
                cx.services.notices.toast("Point at the map and press Shift+F5, or select a block.")
            }
        }
    })
    .global_key(SHIFT, Key::F5);
