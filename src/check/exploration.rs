//! Where a hero on foot can get to, picking up keys and going back to their locks until nothing
//! more opens.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use rustc_hash::FxHashMap;

use crate::grid::{Cell, Direction, Element, Grid, GridBlock, Place, Size, Trait};
use crate::path::{Mover, Pathfinder, Step, Validator};

pub(super) struct Exploration<'a> {
    /// The start markers. The hero sets out from the first.
    pub starts: Vec<Cell>,
    /// Where each key lies, or the first of its name.
    pub keys: BTreeMap<&'a str, Cell>,
    /// Each key that was never found, though it exists, and a lock that was met without it.
    pub missed_keys: Vec<(&'a str, Cell)>,
    size: Size,
    reached: Vec<bool>,
}

impl<'a> Exploration<'a> {
    pub fn of(grid: &'a Grid) -> Self {
        let (mut keys, mut ids, mut starts) = (BTreeMap::new(), FxHashMap::default(), Vec::new());
        let notable = grid.blocks().filter(|(_, it)| is_searched(it) || it.holds(Trait::Start));
        for (Place { cell, .. }, element) in notable.flat_map(|(cell, _)| grid.elements_at(cell)) {
            if let Some(key) = key_in(element) {
                keys.entry(key).or_insert(cell);
            }
            if let Some(id) = element.properties().id.as_deref() {
                ids.entry(id).or_insert(cell);
            }
            starts.extend(element.has(Trait::Start).then_some(cell));
        }
        let mut hero = Hero {
            grid,
            ids,
            missing: keys.keys().copied().collect(),
            waiting: BTreeMap::new(),
            reached: vec![false; grid.size().cell_count()],
            frontier: VecDeque::new(),
        };
        let beside =
            |start: Cell| [start].into_iter().chain(Direction::ALL.map(|it| start.step(it)));
        let can_stand = |&cell: &Cell| Mover::Walker.admits(cell, grid.block(cell));
        let origin = (starts.first())
            .and_then(|&start| {
                beside(start).filter(|&it| !is_walled_off(grid, start, it)).find(can_stand)
            })
            .or_else(|| Pathfinder::new(grid, Mover::Walker).heart_of_largest_region());
        origin.into_iter().for_each(|cell| hero.enter(cell));
        hero.explore();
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

fn is_walled_off(grid: &Grid, from: Cell, to: Cell) -> bool {
    from.direction_to(to).is_some_and(|side| grid.edge(from, side).stops_walker())
}

/// Whether `block` may hold a key, a lock or stairs that lead on.
fn is_searched(block: &GridBlock) -> bool {
    block.has_properties() || block.holds(Trait::Key)
}

/// The key that `element` is, or that a hero can get from it.
fn key_in(element: &Element) -> Option<&str> {
    let holders = [Trait::Key, Trait::Container, Trait::Treasure, Trait::Monster, Trait::Captive];
    element.key_name().filter(|_| holders.into_iter().any(|one| element.has(one)))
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
            if is_searched(self.grid.block(cell)) {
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
        } else if is_searched(step.enters) {
            self.search(to, cell);
        }
    }

    /// Uses what is in `cell`, standing at `from`.
    fn search(&mut self, cell: Cell, from: Cell) {
        for (zone, element) in self.grid.block(cell).elements() {
            let is_at_hand = cell == from || zone.side().is_none() && !element.has(Trait::Stairs);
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
        let needed = element.needed_key().map(String::as_str);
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
