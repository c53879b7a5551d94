//! Making every reference follow a new name. Renaming one thing and pasting a clip both end here.

use std::collections::{BTreeMap, BTreeSet};

use super::{Dungeon, Named, PropertyIndex, free_name};
use crate::grid::{Element, Properties};

/// What a reference is to be called, given what it names and its name, if that changes.
pub(crate) type NewName<'a> = &'a dyn Fn(Named, &str) -> Option<String>;

/// Old names of one sort of thing, and their new ones.
#[derive(Default)]
pub(crate) struct Renamings(BTreeMap<String, String>);

impl Renamings {
    /// A new name for each of `names`, unlike any that is `taken`.
    pub fn avoiding<'a>(
        names: impl IntoIterator<Item = &'a String>,
        mut taken: BTreeSet<String>,
    ) -> Self {
        let rename = |old: &String| {
            let new = free_name(old, |name| taken.contains(name));
            taken.insert(new.clone());
            (old.clone(), new)
        };
        Self(names.into_iter().map(rename).collect())
    }

    pub fn get(&self, old: &str) -> Option<String> {
        self.0.get(old).cloned()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Gives `name` its new one, if it has one.
    pub fn apply(&self, name: &mut String) {
        if let Some(new) = self.get(name) {
            *name = new;
        }
    }
}

impl Dungeon {
    /// Renames the references in its rules, dialogues, goals and fields, and in the properties of the
    /// elements in `index`. What they refer to is for the caller to rename.
    pub(crate) fn rename_references(&mut self, index: &PropertyIndex, new: NewName) {
        self.rename_in_rules(new);
        self.rename_in_fields(index, new);
        let renamed = |(place, element): (_, &Element)| {
            let mut all = element.properties().clone();
            rename_in_properties(&mut all, new);
            (all != *element.properties()).then_some((place, all))
        };
        for (place, all) in Vec::from_iter(index.elements(&self.grid).filter_map(renamed)) {
            self.grid.alter(place, |element| element.with_properties(|old| *old = all));
        }
    }

    /// Renames the references in its rules, dialogues and goals alone.
    pub(crate) fn rename_in_rules(&mut self, new: NewName) {
        // Snapshots go on sharing the rules unless one of them changes.
        let mut changes = false;
        self.rule_names(|named, name| changes |= new(named, name).is_some());
        if changes {
            self.rule_names_mut(|named, name| rename(named, name, new));
        }
    }
}

fn rename_in_properties(all: &mut Properties, new: NewName) {
    let within = all.leads_to.as_mut().filter(|to| to.file.is_none());
    if let Some(marker) = within.and_then(|to| to.marker.as_mut()) {
        rename(Named::Element, marker, new);
    }
    for key in [&mut all.lock, &mut all.key].into_iter().flatten() {
        rename(Named::Item, key, new);
    }
}

fn rename(named: Named, name: &mut String, new: NewName) {
    if let Some(new) = new(named, name) {
        *name = new;
    }
}
