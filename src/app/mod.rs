//! The window: the editor's and the games' screens, in egui over the GPU's picture. A screen
//! draws state and returns commands; the rules are in `edit` and `game`. Uses every module but
//! `cli`.

mod art_import;
mod document;
mod editor;
mod frame_times;
mod notice;
mod picker;
mod play;
mod question;
mod settings;
mod shell;
mod theme;
mod thumbnails;
mod viewport;
mod window;

use std::path::PathBuf;

use crate::dungeon::Dungeon;
use crate::format::Loaded;

pub(crate) use play::is_record;
pub(crate) use window::{run, run_record};

/// What the editor opens with.
pub(crate) enum Launch {
    /// A new dungeon.
    New,
    /// A dungeon that has no file: one that comes with the program, or that of a saved game.
    Shipped(Dungeon),
    File(PathBuf, Loaded),
}

/// What the editor asks of the window.
enum Request {
    Play(play::PlayScreen),
    Quit,
}
