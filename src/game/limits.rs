//! The ranges that a game's numbers must lie in.

use std::ops::RangeInclusive;

/// Checks that each named number is in its range.
pub(crate) fn within(
    numbers: impl IntoIterator<Item = (&'static str, u32, RangeInclusive<u32>)>,
) -> Result<(), String> {
    match numbers.into_iter().find(|(_, value, range)| !range.contains(value)) {
        Some((name, value, range)) => {
            Err(format!("has `{name}: {value}`, outside {} to {}", range.start(), range.end()))
        }
        None => Ok(()),
    }
}
