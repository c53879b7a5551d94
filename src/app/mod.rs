//! The window: the title, the editor and the games, in egui over the GPU's picture. `App` owns the
//! services and the open documents; a screen borrows them, and returns an `AppCommand`. The rules
//! are in `edit` and `game`. A published game has a `Player` in its place, and in a browser only that is
//! built. Uses every module but `cli`.

mod animation;
#[cfg(feature = "app")]
mod application;
#[cfg(feature = "app")]
mod art_import;
#[cfg(feature = "app")]
mod command;
#[cfg(feature = "app")]
mod document;
#[cfg(feature = "app")]
mod editor;
mod file_names;
#[cfg(feature = "app")]
mod frame_times;
#[cfg(feature = "app")]
mod headless;
#[cfg(feature = "app")]
mod job;
#[cfg(feature = "app")]
mod kind_form;
mod labels;
mod main_menu;
mod notice;
#[cfg(feature = "app")]
mod picker;
mod play;
mod player;
#[cfg(feature = "app")]
mod popups;
mod preferences;
mod preview;
#[cfg(feature = "app")]
mod project;
#[cfg(feature = "app")]
mod publish;
mod question;
mod saves;
mod scores;
mod services;
mod settings;
mod sound;
mod stars;
mod task;
mod text;
mod texture;
mod theme;
mod thumbnails;
#[cfg(feature = "app")]
mod title;
mod viewport;
#[cfg(target_family = "wasm")]
mod web;
#[cfg(feature = "app")]
mod window;

#[cfg(feature = "app")]
pub(crate) use application::Launch;
#[cfg(feature = "app")]
pub use headless::HeadlessApp;
#[cfg(feature = "app")]
pub(crate) use saves::is_record;
#[cfg(feature = "app")]
pub(crate) use window::{run, run_published, run_record};

#[cfg(test)]
mod test_touch;
#[cfg(test)]
mod test_window;
#[cfg(test)]
mod tests;
