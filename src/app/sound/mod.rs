//! Sound effects. The games' screens say what is to be heard, and with the `audio` feature a
//! speaker plays it.

#[cfg(feature = "audio")]
mod speaker;
#[cfg(any(feature = "audio", test))]
mod synthesis;

use std::collections::BTreeSet;

use serde::Deserialize;

#[cfg(feature = "audio")]
pub use speaker::Speaker;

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
}

/// Those of one frame, in which ten shots sound as one.
pub type Sounds = BTreeSet<Sound>;
