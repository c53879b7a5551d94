//! Sound effects. The games' screens say what is to be heard, and in a browser, or with the `audio`
//! feature, a speaker plays it.

#[cfg(target_family = "wasm")]
#[path = "browser.rs"]
mod output;
#[cfg(feature = "audio")]
#[path = "device.rs"]
mod output;
#[cfg(any(feature = "audio", target_family = "wasm"))]
mod speaker;
#[cfg(any(feature = "audio", target_family = "wasm", test))]
mod synthesis;

use std::collections::BTreeSet;

use serde::Deserialize;

#[cfg(any(feature = "audio", target_family = "wasm"))]
pub use speaker::Speaker;

/// Whether this build can make any sound.
pub const IS_AUDIBLE: bool = cfg!(any(feature = "audio", target_family = "wasm"));

/// Each has its recipe in `assets/sounds.ron`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Sound {
    Step,
    Door,
    Shot,
    Blow,
    Coin,
    Lever,
    Magic,
    Alarm,
    Chime,
    Horn,
    Blast,
    Clang,
}

/// Those of one frame, in which ten shots sound as one.
pub type Sounds = BTreeSet<Sound>;
