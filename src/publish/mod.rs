//! Publishing: a game and all that it uses in one [`Bundle`], and the folder that plays it with no
//! editor. Uses every module up to `game`.

mod bundle;
mod web_player;

pub use bundle::Bundle;
pub use web_player::{NoWebPlayer, WebFile, WebPlayer};
