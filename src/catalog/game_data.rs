//! What a game keeps in a pack, and how it says that its data is wrong.

use std::error::Error;
use std::sync::Arc;

use super::ExtraFields;

/// A game's fields in a pack. A game that has none uses `()`.
pub(crate) trait PackData: ExtraFields {
    fn validate(&self) -> Result<(), GameError> {
        Ok(())
    }

    /// Shows `visit` each name of a kind in it.
    fn kind_names_mut(&mut self, _visit: &mut dyn FnMut(&mut String)) {}
}

impl PackData for () {}

/// An error of a game's own type.
#[derive(Clone, Debug, thiserror::Error)]
#[error(transparent)]
pub struct GameError(Arc<dyn Error + Send + Sync>);

impl GameError {
    /// Wraps `error`.
    pub fn new(error: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self(error.into().into())
    }
}

/// Errors are equal when they say the same.
impl PartialEq for GameError {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for GameError {}
