//! Where the start and the elements with properties are, so that no gesture searches the map.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::grid::{Cell, Changes, Element, Grid, GridBlock, Part, Place, Properties, Trait};

/// The cells that hold a start marker or properties. It is cheap to clone.
#[derive(Clone, Debug)]
pub(crate) struct PropertyIndex(Arc<BTreeSet<Cell>>);

fn is_indexed(block: &GridBlock) -> bool {
    block.has_properties() || block.holds(Trait::Start)
}

impl PropertyIndex {
    pub fn of(grid: &Grid) -> Self {
        let cells = grid.blocks().filter(|(_, block)| is_indexed(block)).map(|(cell, _)| cell);
        Self(Arc::new(cells.collect()))
    }

    /// Catches up with `grid`, having been made from `earlier`.
    pub fn update(&mut self, earlier: &Grid, grid: &Grid) {
        let Changes::Cells(cells) = grid.changes_since(earlier) else {
            return *self = Self::of(grid);
        };
        for cell in cells {
            match (is_indexed(earlier.block(cell)), is_indexed(grid.block(cell))) {
                (false, true) => Arc::make_mut(&mut self.0).insert(cell),
                (true, false) => Arc::make_mut(&mut self.0).remove(&cell),
                _ => false,
            };
        }
    }

    /// The elements that `grid` has in those cells. One that covers several cells comes once.
    pub fn elements<'a>(&'a self, grid: &'a Grid) -> impl Iterator<Item = (Place, &'a Element)> {
        let all = self.0.iter().flat_map(|&cell| grid.elements_at(cell));
        all.filter(|(_, element)| element.part() == Part::ANCHOR)
    }

    /// Every value that `field` has in `grid`.
    pub fn names(
        &self,
        grid: &Grid,
        field: fn(&Properties) -> &Option<String>,
    ) -> BTreeSet<String> {
        self.elements(grid).filter_map(|(_, element)| field(element.properties()).clone()).collect()
    }

    /// Where the heroes start in `grid`.
    pub fn starts(&self, grid: &Grid) -> Vec<Place> {
        let starts = self.elements(grid).filter(|(_, element)| element.has(Trait::Start));
        starts.map(|(place, _)| place).collect()
    }
}

/// `name` if it is free, or else the first of "name 2", "name 3"… that is.
pub(crate) fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let stem = match name.rsplit_once(' ') {
        Some((stem, number)) if number.parse::<u32>().is_ok() => stem,
        _ => name,
    };
    let (mut name, mut number) = (name.to_owned(), 1);
    while is_taken(&name) {
        number += 1;
        name = format!("{stem} {number}");
    }
    name
}
