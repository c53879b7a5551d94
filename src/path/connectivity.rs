//! Whether there is a way at all, with no search, for movers who can take every step back.

use rustc_hash::FxHashSet;

use super::regions::Regions;
use super::{Landings, Pathfinder, Validator};
use crate::grid::Cell;

/// The regions of one state of a map, and the teleporters between them.
pub(crate) struct Connectivity {
    regions: Regions,
    /// The region that each teleporter leads from, and the other one that it leads to.
    jumps: FxHashSet<[u32; 2]>,
}

impl<V: Validator> Pathfinder<V> {
    /// That of a mover with no one-way steps, who may take `landings`.
    pub(crate) fn connectivity(&mut self, landings: &Landings) -> Connectivity {
        let regions = self.regions().clone();
        let jumps = landings.iter().map(|(&from, &to)| [from, to]);
        let jumps = jumps.filter(|ends| ends.iter().all(|&cell| self.can_stand(cell)));
        let jumps = jumps.map(|ends| ends.map(|cell| regions.of(cell)));
        Connectivity { jumps: jumps.filter(|[from, to]| from != to).collect(), regions }
    }
}

impl Connectivity {
    /// Those of `starts` from which a way leads to any of `goals`. The mover can stand in them all.
    pub fn leading_to(
        &self,
        goals: impl Iterator<Item = Cell>,
        starts: impl Iterator<Item = Cell>,
    ) -> Vec<Cell> {
        let mut leading = FxHashSet::from_iter(goals.map(|cell| self.regions.of(cell)));
        let mut known = 0;
        while std::mem::replace(&mut known, leading.len()) < leading.len() {
            for &[from, to] in &self.jumps {
                if leading.contains(&to) {
                    leading.insert(from);
                }
            }
        }
        starts.filter(|&cell| leading.contains(&self.regions.of(cell))).collect()
    }
}
