//! How hard the generator makes a level.

use serde::{Deserialize, Serialize};

/// How hard a game is, or a generated level for four heroes.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[non_exhaustive]
pub enum Difficulty {
    /// A careful party hardly ever loses.
    Easy,
    /// A careful party mostly wins.
    #[default]
    Normal,
    /// Expect heroes to fall.
    Hard,
}

impl Difficulty {
    /// Every difficulty, the easiest first.
    pub const ALL: &[Self] = &[Self::Easy, Self::Normal, Self::Hard];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        ["easy", "normal", "hard"][self as usize]
    }
}
