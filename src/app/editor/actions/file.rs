//! The File menu.

use egui::{Button, Key, Ui};
use egui_phosphor::regular as icon;

use super::{Action, COMMAND, COMMAND_SHIFT, Menu, Section};
use super::{CLOSE, LEVELS, OPEN_FOLDER, SAVE_ALL};
use crate::app::command::{AppCommand, Source};
use crate::app::document::FileAction;
use crate::app::editor::EditorContext;
use crate::app::editor::dialogs::kinds;
use crate::app::file_names::file_name;
use crate::dungeon::Shipped;

pub(super) fn file_menu() -> Menu {
    let sections = vec![
        Section::of([NEW, OPEN, OPEN_FOLDER, LEVELS]),
        Section::dynamic("Open recent", icon::CLOCK_COUNTER_CLOCKWISE, recent_files),
        Section::dynamic("Open an example", icon::CASTLE_TURRET, examples),
        Section::dynamic("Saved games", icon::GAME_CONTROLLER, saved_games),
        Section::of([SAVE, SAVE_AS, SAVE_ALL, CLOSE]),
        Section::of([EXPORT, EXPORT_PROJECT, EXPORT_AGAIN, PUBLISH]),
        Section::of([IMPORT_ART, IMPORT_FOLDER, EDIT_KINDS, ADD_PACK]),
        Section::of([SETTINGS, TITLE_SCREEN, QUIT]),
    ];
    Menu { title: "File", sections }
}

fn recent_files(ui: &mut Ui, cx: &mut EditorContext) {
    if cx.services.settings.recent.is_empty() {
        ui.weak("Nothing yet");
    }
    for path in cx.services.settings.recent.clone() {
        let folder = path.parent().and_then(|it| it.file_name()).unwrap_or_default();
        let button = Button::new(file_name(&path)).shortcut_text(folder.to_string_lossy());
        if ui.add(button).on_hover_text(path.display().to_string()).clicked() {
            cx.send(AppCommand::Open(Source::File(path)));
        }
    }
}

fn examples(ui: &mut Ui, cx: &mut EditorContext) {
    for example in Shipped::all() {
        if ui.button(example.file_name()).clicked() {
            cx.send(AppCommand::Open(Source::Shipped(example)));
        }
    }
}

fn saved_games(ui: &mut Ui, cx: &mut EditorContext) {
    if let Some(path) = cx.services.saves.list(ui) {
        cx.send(AppCommand::Open(Source::File(path)));
    }
}

fn import_art(cx: &mut EditorContext, is_whole_folder: bool) {
    cx.screen.art.choose(cx.document.nearest_folder(&cx.services.settings), is_whole_folder);
    cx.egui.request_repaint();
}

pub const NEW: Action =
    Action::new("New…", icon::FILE_PLUS, |cx| cx.send(AppCommand::NewDocument))
        .global_key(COMMAND, Key::N);
pub const OPEN: Action =
    Action::new("Open…", icon::FOLDER_OPEN, |cx| cx.send(AppCommand::ChooseFile))
        .global_key(COMMAND, Key::O);
pub const SAVE: Action =
    Action::new("Save", icon::FLOPPY_DISK, |cx| cx.file_action(FileAction::Save))
        .global_key(COMMAND, Key::S);
pub const SAVE_AS: Action =
    Action::new("Save as…", icon::FLOPPY_DISK_BACK, |cx| cx.file_action(FileAction::SaveAs))
        .global_key(COMMAND_SHIFT, Key::S);
pub const EXPORT: Action =
    Action::new("Export…", icon::EXPORT, |cx| cx.file_action(FileAction::Export))
        .global_key(COMMAND, Key::E);
const EXPORT_PROJECT: Action =
    Action::new("Export project…", icon::STACK, |cx| cx.file_action(FileAction::ExportProject))
        .when(|cx| cx.document.project_folder().is_some());
pub const IMPORT_ART: Action =
    Action::new("Import art…", icon::IMAGE, |cx| import_art(cx, false)).key(COMMAND, Key::I);
const IMPORT_FOLDER: Action =
    Action::new("Import a folder of art…", icon::IMAGES, |cx| import_art(cx, true));
const EDIT_KINDS: Action = Action::new("Edit kinds…", icon::PENCIL_RULER, |cx| {
    kinds::open(cx, cx.editor().options().kind.clone());
})
.when(|cx| !cx.editor().dungeon().catalog().added().is_empty());
pub const EXPORT_AGAIN: Action =
    Action::new("Export again", icon::REPEAT, |cx| cx.file_action(FileAction::ExportAgain))
        .global_key(COMMAND_SHIFT, Key::E);
const PUBLISH: Action =
    Action::new("Publish…", icon::ROCKET_LAUNCH, |cx| cx.send(AppCommand::Publish));
pub const ADD_PACK: Action =
    Action::new("Add a pack…", icon::PACKAGE, |cx| cx.file_action(FileAction::AddPack));
pub const SETTINGS: Action =
    Action::new("Settings…", icon::GEAR, |cx| cx.send(AppCommand::ShowSettings));
pub const TITLE_SCREEN: Action =
    Action::new("Title screen", icon::HOUSE, |cx| cx.send(AppCommand::ShowTitle));
pub const QUIT: Action =
    Action::new("Quit", icon::SIGN_OUT, |cx| cx.send(AppCommand::Quit)).global_key(COMMAND, Key::Q);
