//! What a layer does in play.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::catalog::Usage;

/// What the Tiled tiles and the shapes of a [`Layer`](super::Layer) do in play, where they don't
/// say so themselves. Other kinds keep their own traits on any layer.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Role {
    /// It can be walked on, over water too.
    Ground,
    /// Ground that is road. Its lines, or its numbered points, are routes.
    Road,
    /// It stops walkers.
    Water,
    /// It stops walkers, flyers and sight. Its lines are walls.
    Solid,
    /// It changes nothing.
    #[default]
    Decoration,
    /// Decoration, but ground where it lies over void.
    Detail,
    /// Decoration that figures pass beneath.
    Overhead,
}

impl Role {
    /// All of them.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub(crate) fn usage(self) -> Usage {
        match self {
            Self::Road => Usage::Road,
            Self::Water => Usage::Water,
            Self::Solid => Usage::Solid,
            Self::Ground | Self::Decoration | Self::Detail | Self::Overhead => Usage::Plain,
        }
    }
}
