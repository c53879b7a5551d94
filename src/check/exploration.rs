//! Where a hero on foot can get to, picking up keys and going back to their locks until nothing
//! more opens.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use rustc_hash::FxHashMap;

use crate::grid::{Cell, Direction, Element, Grid, Place, Size, Trait};
use crate::path::{Mover, Pathfinder, Step, Validator};

pub(super) struct Exploration<'a> {
    /// The start markers, each of which is a place to set out from.
    pub starts: Vec<Cell>,
    /// Where each key lies, or the first of its name.
    pub keys: BTreeMap<&'a str, Cell>,
    /// Each key that was never found, though it exists, and a lock that was met without it.
    pub missed_keys: Vec<(&'a str, Cell)>,
    size: Size,
    reached: Vec<bool>,
}

impl<'a> Exploration<'a> {
    /// Explores `grid`, whose elements with properties are `particulars`.
    pub fn of(grid: &'a Grid, particulars: &[(Place, &'a Element)]) -> Self {
        let (mut keys, mut ids) = (BTreeMap::new(), FxHashMap::default());
        for &(place, element) in particulars.iter().rev() {
            keys.extend(key_in(element).map(|key| (key, place.cell)));
            ids.extend(element.properties().id.as_deref().map(|id| (id, place.cell)));
        }
        let starts: Vec<_> = grid.find(Trait::Start).map(|(place, _)| place.cell).collect();
        let mut hero = Hero {
            grid,
            ids,
            missing: keys.keys().copied().collect(),
            waiting: BTreeMap::new(),
            reached: vec![false; grid.size().cell_count()],
            frontier: VecDeque::new(),
        };
        starts.iter().for_each(|&cell| hero.enter(cell));
        hero.explore();
        if !starts.iter().any(|&cell| Mover::Walker.admits(cell, grid.block(cell))) {
            let heart = Pathfinder::new(grid, Mover::Walker).heart_of_largest_region();
            heart.into_iter().for_each(|cell| hero.enter(cell));
            hero.explore();
        }
        let missed_keys = hero.waiting.iter().map(|(&key, locks)| (key, locks[0].lock)).collect();
        // One misplaced key is one finding, not one more for each room behind its lock.
        keys.keys().for_each(|key| hero.gain(key));
        hero.explore();
        Self { starts, keys, missed_keys, size: grid.size(), reached: hero.reached }
    }

    /// Whether a hero with every key can get to `cell`.
    pub fn reaches(&self, cell: Cell) -> bool {
        self.size.contains(cell) && self.reached[self.size.index(cell)]
    }
}

/// The key that `element` is or holds.
fn key_in(element: &Element) -> Option<&str> {
    let can_be_had = element.has(Trait::Key) || element.has(Trait::Container);
    element.properties().key.as_deref().filter(|_| can_be_had)
}

struct Hero<'a> {
    grid: &'a Grid,
    ids: FxHashMap<&'a str, Cell>,
    /// The keys still to find. One that the dungeon lacks may be brought from another level.
    missing: BTreeSet<&'a str>,
    waiting: BTreeMap<&'a str, Vec<Setback>>,
    reached: Vec<bool>,
    frontier: VecDeque<Cell>,
}

/// A lock that didn't open, and the cell from which to try it again.
struct Setback {
    lock: Cell,
    from: Cell,
}

impl<'a> Hero<'a> {
    fn enter(&mut self, cell: Cell) {
        if !std::mem::replace(&mut self.reached[self.grid.size().index(cell)], true) {
            self.frontier.push_back(cell);
        }
    }

    fn explore(&mut self) {
        while let Some(cell) = self.frontier.pop_front() {
            if self.grid.block(cell).has_properties() {
                self.search(cell, cell);
            }
            Direction::ALL.into_iter().for_each(|side| self.try_step(cell, side));
        }
    }

    fn try_step(&mut self, cell: Cell, side: Direction) {
        let (grid, to) = (self.grid, cell.step(side));
        if !grid.contains(to) || self.reached[grid.size().index(to)] {
            return;
        }
        let step = Step::new(grid, cell, side);
        let edge = step.edge();
        let opens =
            |door: Place| grid.element(door).is_none_or(|it| self.opens(it, door.cell, cell));
        if edge.is_wall()
            || !step.is_climbable()
            || edge.is_locked() && !grid.doors(cell, side).into_iter().all(opens)
        {
            return;
        }
        if Mover::Walker.admits(to, step.enters) {
            self.enter(to);
        } else if step.enters.has_properties() {
            self.search(to, cell);
        }
    }

    /// Uses what is in `cell`, standing at `from`.
    fn search(&mut self, cell: Cell, from: Cell) {
        for (_, element) in self.grid.block(cell).elements() {
            // A key that lies loose is picked up by stepping on it.
            let is_at_hand = cell == from || element.has(Trait::Container);
            if !is_at_hand || element.has(Trait::Door) || !self.opens(element, cell, from) {
                continue;
            }
            key_in(element).into_iter().for_each(|key| self.gain(key));
            if let Some(to) = &element.properties().leads_to
                && element.has(Trait::Stairs)
                && to.file.is_none()
                && let Some(&arrival) = to.marker.as_deref().and_then(|id| self.ids.get(id))
            {
                self.enter(arrival);
            }
        }
    }

    /// Whether `element` opens now. If not, the hero will come back to `from` with its key.
    fn opens(&mut self, element: &'a Element, lock: Cell, from: Cell) -> bool {
        let needed = element.properties().lock.as_deref().filter(|_| element.is_locked());
        let Some(key) = needed.filter(|key| self.missing.contains(key)) else { return true };
        self.waiting.entry(key).or_default().push(Setback { lock, from });
        false
    }

    fn gain(&mut self, key: &str) {
        self.missing.remove(key);
        let setbacks = self.waiting.remove(key).unwrap_or_default();
        self.frontier.extend(setbacks.into_iter().map(|setback| setback.from));
    }
}
