//! What the lints of rules share: what a finding calls a rule, and where it points.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::Subject;
use crate::dungeon::{Dungeon, Owner, ThingIndex};
use crate::grid::Cell;

pub(super) struct RuleSites<'a> {
    dungeon: &'a Dungeon,
    /// Where that which has no place of its own is said to be.
    pub start: Cell,
    pub things: ThingIndex<'a>,
    /// A dialogue's cell takes a search of the rules, and it may have many findings.
    cells: RefCell<FxHashMap<Owner, Cell>>,
}

impl<'a> RuleSites<'a> {
    pub fn new(subject: &Subject<'a>) -> Self {
        let things = ThingIndex::new(subject.dungeon, subject.with_properties.iter().copied());
        let start = subject.exploration.starts.first().copied().unwrap_or_default();
        Self { dungeon: subject.dungeon, start, things, cells: RefCell::default() }
    }

    pub fn cell(&self, owner: Owner) -> Cell {
        let find = || self.things.cell_of(owner).unwrap_or(self.start);
        *self.cells.borrow_mut().entry(owner).or_insert_with(find)
    }

    /// What a sentence that begins with `owner` calls it.
    pub fn title(&self, owner: Owner) -> String {
        match owner {
            Owner::Rule(index) => format!("Rule {}", index + 1),
            Owner::Goal(index) => format!("Goal {}", index + 1),
            Owner::Dialogue(index) => {
                format!("The dialogue {:?}", self.dungeon.dialogues()[index].name)
            }
        }
    }
}
