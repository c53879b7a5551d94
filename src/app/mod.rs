//! The window: the title, the editor and the games, in egui over the GPU's picture. `App` owns the
//! services and the open documents; a screen borrows them, and returns an `AppCommand`. The rules
//! are in `edit` and `game`. Uses every module but `cli`.

mod animation;
mod application;
mod art_import;
mod command;
mod document;
mod editor;
mod frame_times;
mod kind_form;
mod labels;
mod notice;
mod picker;
mod play;
mod popups;
mod preferences;
mod preview;
mod project;
mod question;
mod saves;
mod services;
mod settings;
mod sound;
mod text;
mod texture;
mod theme;
mod thumbnails;
mod title;
mod viewport;
mod window;

pub(crate) use application::Launch;
pub(crate) use saves::is_record;
pub(crate) use window::{run, run_record};

#[cfg(test)]
mod test_window;
#[cfg(test)]
mod tests;
