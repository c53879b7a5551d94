//! The File menu.

use std::path::Path;

use egui::{Button, Key, Ui};
use egui_phosphor::regular as icon;

use super::{Action, COMMAND, COMMAND_SHIFT, Menu, Section};
use crate::app::Request;
use crate::app::document::FileAction;
use crate::app::editor::EditorScreen;
use crate::dungeon::shipped;

pub(super) fn file_menu() -> Menu {
    let sections = vec![
        Section::of([NEW, OPEN]),
        Section::listing("Open recent", icon::CLOCK_COUNTER_CLOCKWISE, recent_files),
        Section::listing("Open an example", icon::CASTLE_TURRET, examples),
        Section::listing("Saved games", icon::GAME_CONTROLLER, saved_games),
        Section::of([SAVE, SAVE_AS]),
        Section::of([EXPORT, EXPORT_AGAIN]),
        Section::of([IMPORT_ART, ADD_PACK]),
        Section::of([SETTINGS, TITLE_SCREEN, QUIT]),
    ];
    Menu { title: "File", sections }
}

fn recent_files(ui: &mut Ui, screen: &mut EditorScreen) {
    if screen.settings.recent.is_empty() {
        ui.weak("Nothing yet");
    }
    for path in screen.settings.recent.clone() {
        let name =
            |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let button =
            Button::new(name(&path)).shortcut_text(path.parent().map(name).unwrap_or_default());
        if ui.add(button).on_hover_text(path.display().to_string()).clicked() {
            screen.file_action(FileAction::OpenPath(path));
        }
    }
}

fn examples(ui: &mut Ui, screen: &mut EditorScreen) {
    for &example in shipped() {
        if ui.button(example.file_name()).clicked() {
            screen.file_action(FileAction::OpenShipped(example));
        }
    }
}

fn saved_games(ui: &mut Ui, screen: &mut EditorScreen) {
    if let Some(path) = screen.saves.list(ui) {
        screen.open_record(&path);
    }
}

pub const NEW: Action =
    Action::new("New…", icon::FILE_PLUS, |screen| screen.file_action(FileAction::New))
        .key(COMMAND, Key::N)
        .anywhere();
pub const OPEN: Action =
    Action::new("Open…", icon::FOLDER_OPEN, |screen| screen.file_action(FileAction::Open))
        .key(COMMAND, Key::O)
        .anywhere();
pub const SAVE: Action =
    Action::new("Save", icon::FLOPPY_DISK, |screen| screen.file_action(FileAction::Save))
        .key(COMMAND, Key::S)
        .anywhere();
pub const SAVE_AS: Action = Action::new("Save as…", icon::FLOPPY_DISK_BACK, |screen| {
    screen.file_action(FileAction::SaveAs)
})
.key(COMMAND_SHIFT, Key::S)
.anywhere();
pub const EXPORT: Action =
    Action::new("Export…", icon::EXPORT, |screen| screen.file_action(FileAction::Export))
        .key(COMMAND, Key::E)
        .anywhere();
pub const IMPORT_ART: Action =
    Action::new("Import art…", icon::IMAGE, EditorScreen::import_art).key(COMMAND, Key::I);
pub const EXPORT_AGAIN: Action =
    Action::new("Export again", icon::REPEAT, |screen| screen.file_action(FileAction::ExportAgain))
        .key(COMMAND_SHIFT, Key::E)
        .anywhere();
pub const ADD_PACK: Action =
    Action::new("Add a pack…", icon::PACKAGE, |screen| screen.file_action(FileAction::AddPack));
pub const SETTINGS: Action =
    Action::new("Settings…", icon::GEAR, |screen| screen.shows_settings = true);
pub const TITLE_SCREEN: Action =
    Action::new("Title screen", icon::HOUSE, |screen| screen.request = Some(Request::Title));
pub const QUIT: Action =
    Action::new("Quit", icon::SIGN_OUT, EditorScreen::request_quit).key(COMMAND, Key::Q).anywhere();
