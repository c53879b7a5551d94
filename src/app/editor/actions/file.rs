//! The File menu.

use egui::Key;
use egui_phosphor::regular as icon;

use super::{Action, COMMAND, Menu, Section};
use crate::app::editor::EditorScreen;

pub(super) fn file_menu() -> Menu {
    Menu { title: "File", sections: vec![Section::of([QUIT])] }
}

pub const QUIT: Action =
    Action::new("Quit", icon::SIGN_OUT, EditorScreen::request_quit).key(COMMAND, Key::Q).anywhere();
