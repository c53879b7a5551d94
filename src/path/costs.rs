//! What each compiled step costs. While all cost the same they take no memory, and while all are
//! small they take a byte each, since a search waits mostly for memory.

use rustc_hash::FxHashMap;

use super::moves::{Heading, Way};
use crate::grid::Area;

/// The cost of each straight or vertical step. That of a refused step means nothing.
#[derive(Clone)]
pub(super) struct Costs {
    area: Area,
    /// Of all costs that were ever set. With none, the least is above the most.
    least: u32,
    least_above_zero: u32,
    most: u32,
    sideways: Sideways,
    /// For each cell, up and down. Empty on even ground, and with one storey.
    vertical: Vec<[u32; 2]>,
    /// By the index of the cell that is left, and the number of the way.
    stairs: FxHashMap<(usize, u8), u32>,
}

/// For each cell and direction, the cost of the step on its storey that ends there.
#[derive(Clone)]
pub(super) enum Sideways {
    Even(u32),
    Small(Vec<[u8; 4]>),
    Large(Vec<[u32; 4]>),
}

/// One form of [`Sideways`], for a search to be compiled for.
pub(super) trait SidewaysCosts: Copy {
    /// That of a straight step into the cell at `index`. Any may be asked, so that a search needn't branch.
    fn straight_into(self, index: usize, heading: Heading) -> u32;

    /// That of any move into it, for each unit of length.
    #[inline(always)]
    fn move_into(self, index: usize, heading: Heading) -> u32 {
        if !heading.is_diagonal() {
            return self.straight_into(index, heading);
        }
        let [left, right] = heading.sides();
        self.straight_into(index, left).max(self.straight_into(index, right))
    }
}

impl SidewaysCosts for u32 {
    #[inline(always)]
    fn straight_into(self, _: usize, _: Heading) -> u32 {
        self
    }
}

impl<T: Copy + Into<u32>> SidewaysCosts for &[[T; 4]] {
    #[inline(always)]
    fn straight_into(self, index: usize, heading: Heading) -> u32 {
        self.get(index).map_or(0, |all| all[heading.direction() as usize].into())
    }
}

impl SidewaysCosts for &Sideways {
    #[inline(always)]
    fn straight_into(self, index: usize, heading: Heading) -> u32 {
        match self {
            Sideways::Even(cost) => *cost,
            Sideways::Small(all) => all.as_slice().straight_into(index, heading),
            Sideways::Large(all) => all.as_slice().straight_into(index, heading),
        }
    }
}

impl Costs {
    pub fn new(area: Area) -> Self {
        let (sideways, (vertical, stairs)) = (Sideways::Even(0), Default::default());
        Self {
            area,
            least: u32::MAX,
            least_above_zero: u32::MAX,
            most: 0,
            sideways,
            vertical,
            stairs,
        }
    }

    #[inline]
    pub fn sideways(&self) -> &Sideways {
        &self.sideways
    }

    /// Whether every step costs the same, which is then [`Self::most`].
    #[inline]
    pub fn are_even(&self) -> bool {
        matches!(self.sideways, Sideways::Even(_))
    }

    /// No step costs less.
    pub fn least(&self) -> u32 {
        self.least.min(self.most)
    }

    /// No step costs less, unless it is free.
    pub fn least_above_zero(&self) -> u32 {
        self.least_above_zero.min(self.most).max(1)
    }

    /// No step costs more.
    #[inline]
    pub fn most(&self) -> u32 {
        self.most
    }

    /// Sets the cost of a straight step on its storey from the cell at `index`.
    #[inline]
    pub fn set(&mut self, index: usize, heading: Heading, cost: u32) {
        self.admit(cost);
        let to = index.wrapping_add_signed(heading.stride(self.area.width()));
        match &mut self.sideways {
            Sideways::Even(_) => {}
            Sideways::Small(all) => all[to][heading.direction() as usize] = cost as u8,
            Sideways::Large(all) => all[to][heading.direction() as usize] = cost,
        }
    }

    /// Sets the cost of a step to another storey.
    pub fn set_link(&mut self, index: usize, way: Way, cost: u32) {
        self.admit(cost);
        match way {
            Way::Along(_) => _ = self.stairs.insert((index, way.number()), cost),
            _ if self.are_even() => {}
            _ => self.vertical[index][usize::from(way == Way::Down)] = cost,
        }
    }

    #[inline]
    fn admit(&mut self, cost: u32) {
        if cost < self.least_above_zero || cost > self.most {
            self.widen(cost);
        }
    }

    /// Makes room for `cost`.
    fn widen(&mut self, cost: u32) {
        (self.least, self.most) = (self.least.min(cost), self.most.max(cost));
        if cost > 0 {
            self.least_above_zero = self.least_above_zero.min(cost);
        }
        let (cells, are_small) = (self.area.cell_count(), self.most <= u8::MAX.into());
        self.sideways = match &self.sideways {
            Sideways::Even(_) if self.least == self.most => Sideways::Even(cost),
            &Sideways::Even(old) => {
                self.vertical =
                    vec![[old; 2]; if self.area.storey_count() > 1 { cells } else { 0 }];
                match are_small {
                    true => Sideways::Small(vec![[old as u8; 4]; cells]),
                    false => Sideways::Large(vec![[old; 4]; cells]),
                }
            }
            Sideways::Small(all) if !are_small => {
                Sideways::Large(all.iter().map(|it| it.map(u32::from)).collect())
            }
            _ => return,
        };
    }

    /// The cost of a move on its storey from the cell at `index`, for each unit of its length.
    #[inline(always)]
    pub fn of(&self, index: usize, heading: Heading) -> u32 {
        self.sideways
            .move_into(index.wrapping_add_signed(heading.stride(self.area.width())), heading)
    }

    /// The cost of a step to another storey.
    pub fn of_link(&self, index: usize, way: Way) -> u32 {
        match way {
            _ if self.are_even() => self.most,
            Way::Along(_) => self.stairs[&(index, way.number())],
            _ => self.vertical[index][usize::from(way == Way::Down)],
        }
    }
}
