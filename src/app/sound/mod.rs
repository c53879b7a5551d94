//! Sound effects. The games' screens say what is to be heard, and with the `audio` feature a
//! speaker plays it. Uses `game`.

#[cfg(feature = "audio")]
mod speaker;
#[cfg(any(feature = "audio", test))]
mod synthesis;

use std::collections::BTreeSet;

use serde::Deserialize;

use crate::game::{defense, quest, walk};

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
}

/// Those of one frame, in which ten shots sound as one.
pub type Sounds = BTreeSet<Sound>;

impl Sound {
    pub fn of_walk(event: &walk::Event) -> Option<Self> {
        use walk::Event::*;
        match event {
            DoorOpened { .. } | SecretFound { .. } | ChestOpened { .. } => Some(Self::Door),
            KeyTaken { .. } => Some(Self::Coin),
            _ => None,
        }
    }

    pub fn of_defense(event: &defense::Event) -> Option<Self> {
        use defense::Event::*;
        match event {
            DoorOpened(_) => Some(Self::Door),
            Fired(_) => Some(Self::Shot),
            Hit { .. } | Built(_) | Upgraded(_) => Some(Self::Blow),
            Killed { .. } | Sold { .. } => Some(Self::Coin),
            _ => None,
        }
    }

    pub fn of_quest(event: &quest::Event) -> Option<Self> {
        use quest::Event::*;
        match event {
            Stepped { .. } => Some(Self::Step),
            DoorOpened { .. } | ChestOpened { .. } | SecretFound { .. } => Some(Self::Door),
            Cast { .. } => Some(Self::Shot),
            Struck { .. } | TrapSprung { .. } => Some(Self::Blow),
            GoldFound { .. } | ItemFound { .. } | KeyFound { .. } => Some(Self::Coin),
            _ => None,
        }
    }
}
