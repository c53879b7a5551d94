//! The solid cells of a Tiled map as walls, for the formats that have only lines.

use crate::dungeon::Dungeon;
use crate::grid::{Cell, CellMap, Direction, Element, GridBlock, Trait};

pub(super) struct SolidCells<'a> {
    dungeon: &'a Dungeon,
    cells: Option<CellMap<bool>>,
}

impl<'a> SolidCells<'a> {
    /// Those that a tile or a shape fills. A pillar or a tree of any other kind is a thing in a room.
    pub fn of(dungeon: &'a Dungeon) -> Self {
        let (grid, mut solid) = (dungeon.grid(), Self { dungeon, cells: None });
        if !dungeon.layers().is_empty() || !dungeon.catalog().tilesets().sets.is_empty() {
            let (mut cells, mut known) =
                (CellMap::new(grid.area(), false), rustc_hash::FxHashMap::default());
            for (cell, block) in grid.blocks().filter(|(_, block)| block.is_solid()) {
                let is_filled =
                    |block: &GridBlock| block.elements().any(|(_, it)| solid.is_wall(it));
                cells.set(cell, *known.entry(block).or_insert_with(|| is_filled(block)));
            }
            solid.cells = Some(cells);
        }
        solid
    }

    /// Whether `element` is a tile or a shape that makes its cell solid.
    pub fn is_wall(&self, element: &Element) -> bool {
        let (catalog, name) = (self.dungeon.catalog(), element.kind().name());
        // An import of version 1 gave shapes a kind of this prefix.
        let is_shape =
            name.starts_with("tiled:") || catalog.get(name).is_none() && catalog.knows(name);
        element.has(Trait::BlocksSight) && (is_shape || catalog.tile(name).is_some())
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.cells.as_ref().is_some_and(|cells| cells[cell])
    }

    /// Whether the edge on `side` of `cell` parts a solid cell from one that isn't.
    pub fn is_border(&self, cell: Cell, side: Direction) -> bool {
        self.contains(cell) != self.contains(cell.step(side))
    }
}
