//! The window: the title, the editor and the games, in egui over the GPU's picture. A screen
//! draws state and returns commands; the rules are in `edit` and `game`. Uses every module but
//! `cli`.

mod art_import;
mod document;
mod editor;
mod frame_times;
mod notice;
mod phrases;
mod picker;
mod play;
mod portrait;
mod preferences;
mod question;
mod settings;
mod shell;
mod sound;
mod text;
mod theme;
mod thumbnails;
mod title;
mod viewport;
mod window;

use std::path::PathBuf;

use crate::dungeon::Dungeon;
use crate::format::Loaded;

pub(crate) use play::is_record;
pub(crate) use window::{run, run_record};

/// What the window opens with.
pub(crate) enum Launch {
    Title,
    /// A new dungeon.
    New,
    /// A dungeon that has no file: one that comes with the program, or that of a saved game.
    Shipped(Dungeon),
    File(PathBuf, Loaded),
}

/// What the editor asks of the window.
enum Request {
    Title,
    Edit,
    Play(play::PlayScreen),
    Quit,
}

#[cfg(test)]
mod tests;
