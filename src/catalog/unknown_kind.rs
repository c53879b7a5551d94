//! The error for a name that no kind has.

use std::fmt;

/// The least likeness at which a name is suggested, from 0 to 1: up to 2 edits in 5 letters.
const MIN_SIMILARITY: f64 = 0.6;

/// No kind has the name that [`Catalog::try_kind`](super::Catalog::try_kind) was given.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct UnknownKind {
    /// The name that was asked for.
    pub name: String,
    /// The nearest name that the catalog has, if any is near.
    pub suggestion: Option<String>,
}

impl UnknownKind {
    pub(super) fn new<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Self {
        let wanted = name.to_lowercase();
        let similarity = |other: &str| match wanted.len() > 4 * other.len() {
            true => 0.0,
            false => strsim::normalized_damerau_levenshtein(&wanted, &other.to_lowercase()),
        };
        // The pack's prefix may be what was left out.
        let bare = |other: &str| other.split_once(':').map_or(0.0, |(_, bare)| similarity(bare));
        let nearest = known
            .map(|other| (similarity(other).max(bare(other)), other))
            .filter(|&(similarity, _)| similarity >= MIN_SIMILARITY)
            .min_by(|a, b| b.0.total_cmp(&a.0));
        Self { name: name.to_owned(), suggestion: nearest.map(|(_, other)| other.to_owned()) }
    }
}

impl fmt::Display for UnknownKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "there is no kind {:?}", self.name)?;
        self.suggestion.iter().try_for_each(|nearest| write!(f, "; did you mean {nearest:?}?"))
    }
}
