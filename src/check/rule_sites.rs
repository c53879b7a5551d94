//! What the lints of rules share: what a finding calls a rule, and where it points.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::Subject;
use crate::dungeon::{Owner, ThingIndex};
use crate::grid::Cell;

pub(super) struct RuleSites<'a> {
    subject: &'a Subject<'a>,
    pub things: ThingIndex<'a>,
    /// A dialogue's cell takes a search of the rules, and it may have many findings.
    cells: RefCell<FxHashMap<Owner, Cell>>,
}

impl<'a> RuleSites<'a> {
    pub fn new(subject: &'a Subject<'a>) -> Self {
        let things = ThingIndex::new(subject.dungeon, subject.with_properties.iter().copied());
        Self { subject, things, cells: RefCell::default() }
    }

    /// What has no place of its own is at the start.
    pub fn cell(&self, owner: Owner) -> Cell {
        let find = || self.things.cell_of(owner).unwrap_or_else(|| self.start());
        *self.cells.borrow_mut().entry(owner).or_insert_with(find)
    }

    pub fn start(&self) -> Cell {
        self.subject.exploration.starts.first().map_or(Cell::default(), |it| it.cell)
    }

    /// What a sentence that begins with `owner` calls it.
    pub fn title(&self, owner: Owner) -> String {
        match owner {
            Owner::Rule(index) => format!("Rule {}", index + 1),
            Owner::Goal(index) => format!("Goal {}", index + 1),
            Owner::Dialogue(index) => {
                format!("The dialogue {:?}", self.subject.dungeon.dialogues()[index].name)
            }
        }
    }
}
