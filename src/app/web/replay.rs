//! Plays a replay with no picture, so that a page can show that its games go as on the desktop.

use std::path::Path;

use wasm_bindgen::prelude::*;

use crate::dungeon::Mode;
use crate::file::FileError;
use crate::game::defense::Defense;
use crate::game::quest::Quest;
use crate::game::walk::Walk;
use crate::game::{Game, Replay, identify_text};

/// Plays the replay in `text` to its end. It returns JSON with the `hash` that `simulate` prints,
/// and `diverged_at`, a tick, if the game went otherwise than it was recorded.
#[wasm_bindgen]
pub fn replay(text: &str) -> Result<String, JsError> {
    let path = Path::new("the replay");
    Ok(match identify_text(text, path)? {
        (_, Mode::Defense) => play::<Defense>(text, path)?,
        (_, Mode::Quest) => play::<Quest>(text, path)?,
        _ => play::<Walk>(text, path)?,
    })
}

fn play<G: Game>(text: &str, path: &Path) -> Result<String, FileError> {
    let mut playback = Replay::<G>::from_text(text, path)?.play();
    playback.finish();
    let hash = format!("{:016x}", playback.game().state_hash());
    Ok(serde_json::json!({ "hash": hash, "diverged_at": playback.divergence() }).to_string())
}
