//! Publishing: a game and all that it uses in one [`Bundle`], and the folder that plays it with no
//! editor. Uses every module up to `game`.

mod art;
mod bundle;
mod checks;
mod contents;
mod file_list;
mod folder;
mod fonts;
mod games;
mod kinds;
mod levels;
mod names;
mod options;
mod pictures;
#[cfg(not(target_family = "wasm"))]
mod server;
mod stripping;
#[cfg(test)]
mod tests;
mod warning;
mod web_player;

pub use bundle::Bundle;
pub use folder::{Published, Runtime, publish};
pub(crate) use games::project_files;
pub(crate) use names::stem_of;
pub use options::Options;
#[cfg(not(target_family = "wasm"))]
pub use server::Server;
pub use warning::Warning;
pub use web_player::{NoWebPlayer, WebFile, WebPlayer};
