//! What the games have in common, which saves, replays and playtests build on.

use std::fmt::Debug;

use derive_more::Display;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::dungeon::{Dungeon, Mode};
use crate::random::scramble;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, Serialize, Deserialize)]
#[display(rename_all = "lowercase")]
pub enum Outcome {
    Won,
    Lost,
    /// A game with no window reached [`Game::MOST_TICKS`]. No game ends so by itself.
    Stalled,
}

/// Why a stored game can't be played: a [`Mismatch`], or one of that game's own errors.
pub type RestoreError = Box<dyn std::error::Error + Send + Sync>;

/// A part of a stored game that can't belong to the dungeon that it came with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("its {part} don't fit its dungeon")]
pub struct Mismatch {
    /// A plural noun.
    pub part: &'static str,
}

impl Mismatch {
    pub fn first_of(parts: impl IntoIterator<Item = (&'static str, bool)>) -> Result<(), Self> {
        parts.into_iter().find(|(_, fits)| !fits).map_or(Ok(()), |(part, _)| Err(Self { part }))
    }
}

/// A game whose every state follows from a dungeon, a seed and the commands at each tick.
pub trait Game: Clone {
    type Command: Clone + Debug + Serialize + DeserializeOwned;
    type Event;
    type Refusal: std::error::Error;
    /// What it begins with besides its dungeon and its seed.
    type Config: Clone + Debug + Serialize + DeserializeOwned;
    /// All that changes in it.
    type Snapshot: Clone + Serialize + DeserializeOwned;

    const MODE: Mode;
    /// The version of its rules, which rises whenever the same commands could end otherwise.
    const RULES: u32;
    /// The tick at which a game with no window counts as stalled.
    const MOST_TICKS: u64;

    /// Does `command`, unless the game's `validate` refuses it.
    fn apply(&mut self, command: Self::Command) -> Result<Vec<Self::Event>, Self::Refusal>;

    /// Lets one tick pass, unless the game is over.
    fn tick(&mut self) -> Vec<Self::Event>;

    fn ticks(&self) -> u64;

    fn outcome(&self) -> Option<Outcome>;

    /// A number that stands for the whole state, and is the same on every machine.
    fn state_hash(&self) -> u64 {
        hash_of(self.snapshot())
    }

    /// The dungeon, the config and the seed that it began with.
    fn origin(&self) -> (&Dungeon, &Self::Config, u64);

    fn snapshot(&self) -> &Self::Snapshot;

    /// The game at its start or at `snapshot`, or why those don't make one.
    fn restore(
        dungeon: &Dungeon,
        config: Self::Config,
        seed: u64,
        snapshot: Option<Self::Snapshot>,
    ) -> Result<Self, RestoreError>;

    /// The same dungeon from its start, with another seed.
    fn restart(&self, seed: u64) -> Result<Self, RestoreError> {
        let (dungeon, config, _) = self.origin();
        Self::restore(dungeon, config.clone(), seed, None)
    }
}

pub(super) fn require<E>(is_fine: bool, refusal: E) -> Result<(), E> {
    if is_fine { Ok(()) } else { Err(refusal) }
}

pub(super) fn first_fault<E>(mut faults: Vec<E>) -> E {
    faults.swap_remove(0)
}

pub(super) fn hash_of(state: &impl Serialize) -> u64 {
    fingerprint(serde_json::to_vec(state).expect("a state is plain data"))
}

/// FNV-1a, scrambled so that every bit of it counts. Files hold these, so it never changes.
pub(super) fn fingerprint(bytes: impl IntoIterator<Item = u8>) -> u64 {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    scramble(bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, mix))
}
