//! Which mobs are in which cell, so that a tower or a shot looks only at those near it.

use super::FixedPoint;
use super::state::MobState;
use crate::grid::{Area, Cell, CellMap};

/// Lists of mobs by cell. A link is a mob's index plus one, and 0 ends a list.
#[derive(Clone, Debug)]
pub(super) struct MobIndex {
    first: CellMap<u32>,
    /// For each mob, its cell, and the next mob there.
    links: Vec<(Cell, u32)>,
}

impl MobIndex {
    pub fn new(map: Area) -> Self {
        Self { first: CellMap::new(map, 0), links: Vec::new() }
    }

    pub fn rebuild(&mut self, mobs: &[MobState]) {
        self.links.drain(..).for_each(|(cell, _)| self.first.set(cell, 0));
        for (link, mob) in (1..).zip(mobs) {
            let cell = mob.position().cell();
            let next = self.first.get_mut(cell).map_or(0, |first| std::mem::replace(first, link));
            self.links.push((cell, next));
        }
    }

    /// The indices of the mobs in `cell`.
    #[inline]
    pub fn at(&self, cell: Cell) -> impl Iterator<Item = usize> {
        let follow = |link: u32| (link as usize).checked_sub(1);
        let first = follow(self.first[cell]);
        std::iter::successors(first, move |&index| follow(self.links[index].1))
    }

    /// The indices of the living mobs within `radius` of `point`, nearest first.
    pub fn around(&self, mobs: &[MobState], point: FixedPoint, radius: u32) -> Vec<usize> {
        let FixedPoint { x, y, z } = point;
        let corner = |by: i32| FixedPoint { x: x + by, y: y + by, z: z + by }.cell();
        let cube = Area::spanning(corner(-1 - radius as i32), corner(radius as i32));
        let cells = cube.intersection(self.first.bounds()).into_iter().flat_map(Area::cells);
        let distance = |index: usize| mobs[index].point().distance_squared(point);
        let mut near: Vec<_> = (cells.flat_map(|cell| self.at(cell)))
            .filter(|&index| mobs[index].health > 0 && distance(index) <= u64::from(radius).pow(2))
            .collect();
        near.sort_unstable_by_key(|&index| (distance(index), index));
        near
    }
}
