//! A validator compiled for one map: which moves each cell allows, and what they cost.

use super::Moves;
use super::costs::Costs;
use super::links::{Link, Links};
use super::moves::{Heading, Way};
use super::search::Travel;
use crate::grid::{Area, Cell, MAX_SIDE};

/// The moves of a map. A cell that the validator doesn't admit has none.
#[derive(Clone)]
pub(super) struct MoveGraph {
    /// All storeys.
    pub area: Area,
    /// A bit for each of the eight moves that stay on their storey: storey by storey, and row by row.
    pub masks: Vec<u8>,
    pub costs: Costs,
    pub links: Links,
    /// What a jump by teleporter costs.
    pub jump_cost: u32,
}

impl MoveGraph {
    /// The place of `cell`, which must be on the map, among the masks.
    #[inline(always)]
    pub fn index(&self, cell: Cell) -> usize {
        let row = (cell.level - self.area.min().level) * self.area.height() + cell.y;
        (row * self.area.width() + cell.x) as usize
    }

    /// The cell that has this [index](Self::index).
    #[inline]
    pub fn cell(&self, index: usize) -> Cell {
        let (width, height) = (self.area.width() as u32, self.area.height() as u32);
        let (x, row) = (index as u32 % width, index as u32 / width);
        Cell::new(x as i32, (row % height) as i32).on(self.area.min().level + (row / height) as i32)
    }

    /// The moves from `cell` that stay on its storey. There are none beyond the map.
    #[inline]
    pub fn mask(&self, cell: Cell) -> u8 {
        if self.area.contains(cell) { self.masks[self.index(cell)] } else { 0 }
    }

    /// The mask of the neighbour in `heading`. Past one side of the map lies another, but no move
    /// leads out across it, so what this reads from there never counts.
    #[inline(always)]
    pub fn mask_beside(&self, index: usize, heading: Heading) -> u8 {
        let index = index.wrapping_add_signed(heading.stride(self.area.width()));
        self.masks.get(index).copied().unwrap_or(0)
    }

    /// The headings of the moves on its storey that end in the cell at `index`.
    #[inline(always)]
    pub fn mask_into(&self, index: usize, moves: Moves) -> u8 {
        moves.mask_of(|heading| self.mask_beside(index, heading.opposite()) & heading.bit() != 0)
    }

    /// Where a move from `cell` ends and what it costs for each unit of length, if it is allowed.
    #[inline]
    pub fn take(&self, cell: Cell, way: Way) -> Option<(Cell, u32)> {
        match way {
            Way::Along(heading) if self.mask(cell) & heading.bit() != 0 => {
                Some((heading.after(cell), self.costs.of(self.index(cell), heading)))
            }
            Way::Along(heading) if heading.is_diagonal() => None,
            _ if !self.links.may_touch(self.area.index(cell)?) => None,
            _ => {
                let links = self.links.leaving(cell, way == Way::Jump);
                links.iter().find(|it| it.way == way).map(|&it| (it.to, self.cost_of(it)))
            }
        }
    }

    pub fn cost_of(&self, link: Link) -> u32 {
        match link.way {
            Way::Jump => self.jump_cost,
            way => self.costs.of_link(self.index(link.from), way),
        }
    }

    /// Whether every move costs the same, and more than nothing, so that jump point search works.
    pub fn is_plain(&self, travel: Travel) -> bool {
        // With more cells, a length might not fit in 32 bits.
        const MAX_CELLS: usize = (MAX_SIDE * MAX_SIDE) as usize;
        let cost = self.costs.most();
        self.costs.are_even()
            && cost > 0
            && (!travel.with_jumps || self.jump_cost == cost)
            && self.masks.len() <= MAX_CELLS
    }

    /// Whether every move can be taken back.
    pub fn is_two_way(&self, with_jumps: bool) -> bool {
        let leads_back = |link: Link| {
            self.links.leaving(link.to, with_jumps).iter().any(|it| it.to == link.from)
        };
        self.has_two_way_masks() && self.links.all(with_jumps).all(leads_back)
    }

    /// Whether every move on one storey into or out of `cell` can be taken back.
    pub fn is_two_way_at(&self, cell: Cell) -> bool {
        let ways_in = self.mask_into(self.index(cell), Moves::FourWay);
        let ways_back = Moves::FourWay.mask_of(|it| ways_in & it.opposite().bit() != 0);
        self.mask(cell) & Moves::FourWay.mask() == ways_back
    }

    /// Whether every move on one storey can be taken back.
    pub fn has_two_way_masks(&self) -> bool {
        let is_mirrored = |heading: Heading| {
            let onward = self.masks.iter().skip(heading.stride(self.area.width()) as usize);
            let differs = |(here, there): (&u8, &u8)| {
                here >> heading.number() ^ there >> heading.opposite().number()
            };
            self.masks.iter().zip(onward).map(differs).fold(0, |all, one| all | one) & 1 == 0
        };
        [Heading::EAST, Heading::SOUTH].into_iter().all(is_mirrored)
    }
}
