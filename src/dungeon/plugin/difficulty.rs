//! How hard the generator makes a level.

/// How hard a generated level is for four heroes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
