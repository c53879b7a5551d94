//! Stacks tile layers into blocks. Cells with the same tiles share a node of a tree, so each
//! distinct block is made once.

use rustc_hash::FxHashMap;

use super::ImportError;
use crate::catalog::Catalog;
use crate::dungeon::{Arranger, Layers};
use crate::grid::{Area, Cell, Element, Grid, GridBlock, MAX_STACK, Size, Zone};

/// The most different piles of tiles in a map, those on the way to a cell's whole pile included.
const MAX_NODES: usize = 1 << 20;

pub struct Stacks {
    /// Tiles, each with the zone that it goes in.
    pieces: Vec<(Zone, Element)>,
    /// The first is the empty block.
    nodes: Vec<Node>,
    known: FxHashMap<Node, u32>,
    area: Area,
    /// The node of each cell of `area`.
    cells: Vec<u32>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Node {
    below: u32,
    piece: u32,
}

impl Stacks {
    pub fn new(area: Area) -> Self {
        let (nodes, cells) = (vec![Node::default()], vec![0; area.cell_count()]);
        Self { pieces: Vec::new(), nodes, known: FxHashMap::default(), area, cells }
    }

    /// The number by which `tile` is pushed into `zone`.
    pub fn register(&mut self, zone: Zone, tile: Element) -> u32 {
        self.pieces.push((zone, tile));
        self.pieces.len() as u32 - 1
    }

    /// The number of the first cell on `level`, from which the others count row by row.
    pub fn first_cell(&self, level: i32) -> usize {
        self.area.index(Cell::default().on(level)).unwrap_or_default()
    }

    pub fn push(&mut self, cell: usize, piece: u32) -> Result<(), ImportError> {
        let node = Node { below: self.cells[cell], piece };
        self.cells[cell] = *self.known.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            self.nodes.len() as u32 - 1
        });
        if self.nodes.len() > MAX_NODES {
            return Err(ImportError::TooMany(MAX_NODES, "different piles of tiles"));
        }
        Ok(())
    }

    pub fn into_grid(
        self,
        size: Size,
        catalog: &Catalog,
        layers: &Layers,
    ) -> Result<Grid, ImportError> {
        let Self { pieces, nodes, area, mut cells, .. } = self;
        let mut arranger = Arranger::new(catalog, layers);
        let (mut palette, mut numbers) = (Vec::new(), vec![None; nodes.len()]);
        for (index, cell) in cells.iter_mut().enumerate() {
            if numbers[*cell as usize].is_none() {
                let down = std::iter::successors(Some(*cell), |&at| Some(nodes[at as usize].below));
                let pile: Vec<_> =
                    down.take_while(|&at| at != 0).map(|at| nodes[at as usize].piece).collect();
                let elements = pile.iter().rev().map(|&it| pieces[it as usize].clone());
                let block: GridBlock =
                    if layers.is_empty() { elements.collect() } else { arranger.block(elements) };
                if Zone::ALL.iter().any(|&zone| block.stack(zone).len() > MAX_STACK) {
                    let cell = area.cells().nth(index).unwrap_or_default();
                    return Err(ImportError::StackTooHigh(cell));
                }
                numbers[*cell as usize] = Some(palette.len() as u32);
                palette.push(block);
            }
            *cell = numbers[*cell as usize].unwrap_or_default();
        }
        if area.storey_count() == 1 {
            return Ok(Grid::from_palette(size, palette, &cells));
        }
        let mut grid = Grid::new(size);
        grid.set_levels(area.levels())?;
        for (level, cells) in area.levels().zip(cells.chunks(size.cell_count())) {
            grid.set_storey(level, &Grid::from_palette(size, palette.clone(), cells));
        }
        Ok(grid)
    }
}
