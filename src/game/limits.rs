//! The limits of a game's data, the error for data that breaks them, and its lists of named entries.

use std::fmt::Display;
use std::ops::RangeInclusive;

/// The most entries in a list that a game chooses from, such as its mobs or its items.
pub(crate) const MAX_ENTRIES: usize = 256;

/// Why a game's data is refused. An `owner` is what the sentence is about, such as `the mob "rat"`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConfigError {
    #[error("{owner} has `{field}: {value}`, outside {} to {}", range.start(), range.end())]
    OutOfRange { owner: String, field: &'static str, value: u32, range: RangeInclusive<u32> },
    #[error("there are more than the limit of {limit} {things}")]
    TooMany { limit: usize, things: &'static str },
    #[error("{owner} has more than the limit of {limit} {things}")]
    HasTooMany { owner: String, limit: usize, things: &'static str },
    #[error("the tower {name:?} needs 1 to {limit} levels")]
    LevelCount { name: String, limit: usize },
    #[error("each list of the quest has a limit of 1 to {MAX_ENTRIES} entries")]
    ListLength,
    #[error("the item {0:?} would harm its drinker")]
    HarmfulPotion(String),
    #[error("a find is more than the limit of {0} gold")]
    FindTooRich(u32),
    #[error("a find is {0:?}, and no item has that name")]
    UnknownFind(String),
    #[error("{owner} has an ability that {fault}")]
    UnfitAbility { owner: String, fault: &'static str },
    #[error("the creature {owner:?} summons {name:?}, and no monster has that name")]
    UnknownSummons { owner: String, name: String },
}

/// Checks that each named number of `owner` is in its range.
pub(crate) fn within(
    owner: impl Display,
    numbers: impl IntoIterator<Item = (&'static str, u32, RangeInclusive<u32>)>,
) -> Result<(), ConfigError> {
    match numbers.into_iter().find(|(_, value, range)| !range.contains(value)) {
        Some((field, value, range)) => {
            Err(ConfigError::OutOfRange { owner: owner.to_string(), field, value, range })
        }
        None => Ok(()),
    }
}

/// Checks that there are no more than `limit` of `things`.
pub(crate) fn at_most(count: usize, limit: usize, things: &'static str) -> Result<(), ConfigError> {
    if count > limit { Err(ConfigError::TooMany { limit, things }) } else { Ok(()) }
}

/// Where in `list` the entry called `name` is, in any letter case.
pub(crate) fn position_of<T>(list: &[T], name: &str, name_of: fn(&T) -> &String) -> Option<usize> {
    list.iter().position(|entry| name_of(entry).eq_ignore_ascii_case(name))
}

/// Puts each of `changes` in `list`, in place of the entry of its name or else at the end.
pub(crate) fn merge<T: Clone>(list: &mut Vec<T>, changes: &[T], name_of: fn(&T) -> &String) {
    for entry in changes {
        match position_of(list, name_of(entry), name_of) {
            Some(index) => list[index] = entry.clone(),
            // One past the limit is enough to be refused by.
            None if list.len() <= MAX_ENTRIES => list.push(entry.clone()),
            None => {}
        }
    }
}
