//! What to call each thing that is carried, and what it looks like. A walk knows only its name.

use std::collections::BTreeMap;

use crate::game::walk::Walk;
use crate::grid::Kind;
use crate::words::{mentions, readable};

/// Those that have been looked up, since that searches the levels.
#[derive(Default)]
pub(super) struct Items(BTreeMap<String, ItemLook>);

pub(super) struct ItemLook {
    /// As it follows "the".
    pub name: String,
    pub kind: Option<Kind>,
}

impl Items {
    pub fn get(&mut self, walk: &Walk, name: &str) -> &ItemLook {
        self.0.entry(name.to_owned()).or_insert_with(|| {
            let kind = walk.kind_of_item(name);
            let is_key = kind.as_ref().is_some_and(|it| mentions(it.name(), &["key"]));
            let name = match is_key && !mentions(name, &["key"]) {
                true => format!("“{name}” key"),
                false => readable(name),
            };
            ItemLook { name, kind }
        })
    }
}
