//! Which mobs are in which cell, so that a tower or a shot looks only at those near it.

use super::FixedPoint;
use super::state::MobState;
use crate::grid::{Area, Cell, Size};

/// Lists of mobs by cell. A link is a mob's index plus one, and 0 ends a list.
#[derive(Clone, Debug)]
pub(super) struct MobIndex {
    size: Size,
    first: Vec<u32>,
    /// For each mob, its cell's place in `first`, and the next mob there.
    links: Vec<(u32, u32)>,
}

impl MobIndex {
    pub fn new(size: Size) -> Self {
        Self { size, first: vec![0; size.cell_count()], links: Vec::new() }
    }

    pub fn rebuild(&mut self, mobs: &[MobState]) {
        self.links.drain(..).for_each(|(place, _)| self.first[place as usize] = 0);
        for (link, mob) in (1..).zip(mobs) {
            let place = self.size.index(mob.position().cell());
            self.links.push((place as u32, std::mem::replace(&mut self.first[place], link)));
        }
    }

    /// The indices of the mobs in `cell`, which is on the map.
    #[inline]
    pub fn at(&self, cell: Cell) -> impl Iterator<Item = usize> {
        let follow = |link: u32| (link as usize).checked_sub(1);
        let first = follow(self.first[self.size.index(cell)]);
        std::iter::successors(first, move |&index| follow(self.links[index].1))
    }

    /// The indices of the living mobs within `radius` of `point`, nearest first.
    pub fn around(&self, mobs: &[MobState], point: FixedPoint, radius: u32) -> Vec<usize> {
        let corner = |offset: i32| FixedPoint { x: point.x + offset, y: point.y + offset }.cell();
        let square = Area::spanning(corner(-1 - radius as i32), corner(radius as i32));
        let distance = |index: usize| mobs[index].point().distance_squared(point);
        let mut near: Vec<_> = (self.size.cells_in(square).flat_map(|cell| self.at(cell)))
            .filter(|&index| mobs[index].health > 0 && distance(index) <= u64::from(radius).pow(2))
            .collect();
        near.sort_unstable_by_key(|&index| (distance(index), index));
        near
    }
}
