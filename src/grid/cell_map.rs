//! One value for each cell of an area.

use std::ops::Index;

use super::{Area, Cell};

/// Reads as the blank value beyond its area, and ignores changes there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CellMap<T> {
    bounds: Area,
    width: u32,
    height: u32,
    storeys: u32,
    values: Vec<T>,
    blank: T,
}

impl<T: Clone> CellMap<T> {
    pub fn new(bounds: Area, blank: T) -> Self {
        let (width, height) = (bounds.width() as u32, bounds.height() as u32);
        let values = vec![blank.clone(); bounds.cell_count()];
        Self { bounds, width, height, storeys: bounds.storey_count() as u32, values, blank }
    }

    /// The same values, with another beyond its area.
    pub fn with_blank(self, blank: T) -> Self {
        Self { blank, ..self }
    }

    pub fn bounds(&self) -> Area {
        self.bounds
    }

    #[inline]
    pub fn set(&mut self, cell: Cell, value: T) {
        if let Some(old) = self.get_mut(cell) {
            *old = value;
        }
    }

    #[inline]
    pub fn get_mut(&mut self, cell: Cell) -> Option<&mut T> {
        self.position(cell).map(|index| &mut self.values[index])
    }

    #[inline]
    fn position(&self, cell: Cell) -> Option<usize> {
        let column = cell.x.wrapping_sub(self.bounds.min().x) as u32;
        let row = cell.y.wrapping_sub(self.bounds.min().y) as u32;
        let storey = cell.level.wrapping_sub(self.bounds.min().level) as u32;
        (column < self.width && row < self.height && storey < self.storeys)
            .then(|| ((storey * self.height + row) * self.width + column) as usize)
    }
}

impl<T: Clone> Index<Cell> for CellMap<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        self.position(cell).map_or(&self.blank, |index| &self.values[index])
    }
}
