//! Edits to a list in a game's settings, which are refused if they name no entry.

use super::rules::require;
use crate::edit::Refusal;

pub(super) fn entry<T>(list: &mut [T], index: usize) -> Result<&mut T, Refusal> {
    list.get_mut(index).ok_or(Refusal::NothingThere)
}

pub(super) fn remove_entry<T>(list: &mut Vec<T>, index: usize) -> Result<T, Refusal> {
    require(index < list.len(), Refusal::NothingThere).map(|()| list.remove(index))
}

pub(super) fn move_entry<T>(list: &mut Vec<T>, from: usize, to: usize) -> Result<(), Refusal> {
    entry(list, to)?;
    remove_entry(list, from).map(|moved| list.insert(to, moved))
}
