//! What is cut away: the highest level that is drawn in each column. A roof counts as the storey above.

use rustc_hash::FxHashMap;

use crate::grid::Cell;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::render) struct Cut {
    /// Nothing above it is drawn anywhere.
    pub top: i32,
    /// The columns that end lower, each as its cell on level 0.
    columns: FxHashMap<Cell, i32>,
}

impl Default for Cut {
    fn default() -> Self {
        Self { top: i32::MAX, columns: FxHashMap::default() }
    }
}

impl Cut {
    #[inline]
    pub fn keeps(&self, cell: Cell) -> bool {
        cell.level <= self.top
            && (self.columns.is_empty()
                || self.columns.get(&cell.flat()).is_none_or(|&top| cell.level <= top))
    }

    /// Cuts away all that is above `level`.
    pub fn lower_all(&mut self, level: i32) {
        self.top = self.top.min(level);
    }

    /// Cuts away what is above `cell`.
    pub fn lower(&mut self, cell: Cell) {
        let top = self.columns.entry(cell.flat()).or_insert(cell.level);
        *top = cell.level.min(*top);
    }

    /// Cuts away what `other` does too.
    pub fn add(&mut self, other: &Self) {
        self.lower_all(other.top);
        other.columns.iter().for_each(|(column, &top)| self.lower(column.on(top)));
    }

    /// The cells of `level` in the columns that end below it.
    pub fn removed_on(&self, level: i32) -> impl Iterator<Item = Cell> {
        self.columns.iter().filter(move |it| *it.1 < level).map(move |(column, _)| column.on(level))
    }

    /// The columns that end on another level in `other`, unless they all may.
    pub fn differences<'a>(&'a self, other: &'a Self) -> Option<impl Iterator<Item = Cell> + 'a> {
        let all = self.columns.keys().chain(other.columns.keys()).copied();
        let differs = |column: &Cell| self.columns.get(column) != other.columns.get(column);
        (self.top == other.top).then(|| all.filter(differs))
    }
}
