//! The reachability solver: where heroes on foot can get to, picking up keys and going back to
//! their locks until nothing more opens. It takes every secret door on the map for found.

use std::cell::OnceCell;
use std::collections::{BTreeMap, VecDeque};

use rustc_hash::FxHashMap;

use super::keys::key_in;
use super::{Conventions, KeyOrder, Keys, side_across};
use crate::grid::{Cell, Direction, Element, Flood, Grid, GridBlock, Place, Side, Trait};
use crate::path::Step;

pub(crate) struct Solver<'a> {
    grid: &'a Grid,
    conventions: Conventions,
    /// Keys that the map doesn't show, by cell.
    hidden_keys: FxHashMap<Cell, Vec<HiddenKey<'a>>>,
    /// The place of each id, for stairs.
    markers: OnceCell<FxHashMap<&'a str, Place>>,
    keys: Keys,
    /// Keys that have been found, and wait for [`KeyOrder::Last`].
    found: Keys,
    flood: Flood,
    /// How many of the flood's cells have been visited.
    visited: usize,
    /// For each key that is lacking, the locks that were met without it.
    locked: BTreeMap<&'a str, Vec<Attempt>>,
    /// Attempts to make again, each once that many cells have been visited.
    retries: VecDeque<(usize, Attempt)>,
}

#[derive(Clone, Copy)]
struct HiddenKey<'a> {
    key: &'a str,
    lock: Option<&'a str>,
}

/// A lock that didn't open.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Attempt {
    pub lock: Cell,
    pub is_door: bool,
    /// Whether it kept the heroes from anything then, unlike a door that they had already passed by.
    pub was_in_the_way: bool,
    from: Cell,
}

/// Whether `block` may hold a key, a lock or stairs that lead on.
pub(super) fn is_of_interest(block: &GridBlock) -> bool {
    block.has_properties() || block.holds(Trait::Key)
}

impl<'a> Solver<'a> {
    /// A search of `grid` that has not begun.
    pub fn new(
        grid: &'a Grid,
        conventions: Conventions,
        starts: impl IntoIterator<Item = Cell>,
    ) -> Self {
        let mut flood = Flood::new(grid.area());
        starts.into_iter().for_each(|cell| _ = flood.seed(cell, ()));
        let (hidden_keys, markers, keys, found, locked, retries) = Default::default();
        Self {
            grid,
            conventions,
            hidden_keys,
            markers,
            keys,
            found,
            flood,
            visited: 0,
            locked,
            retries,
        }
    }

    /// Adds a key that is to be had at `cell`, though the map doesn't show it, behind any `lock`.
    pub fn hide_key(&mut self, cell: Cell, key: &'a str, lock: Option<&'a str>) {
        self.hidden_keys.entry(cell).or_default().push(HiddenKey { key, lock });
    }

    pub fn start_from(&mut self, cell: Cell) {
        self.flood.seed(cell, ());
    }

    pub fn give(&mut self, key: &str) {
        self.keys.add(key);
        let (attempts, turn) = (self.locked.remove(key), self.visited + self.flood.queued());
        self.retries.extend(attempts.into_iter().flatten().map(|attempt| (turn, attempt)));
    }

    /// Searches until nothing more can be reached. It can go on after [`give`](Self::give).
    pub fn run(&mut self) {
        self.for_each(drop);
    }

    pub fn reaches(&self, cell: Cell) -> bool {
        self.flood.contains(cell)
    }

    /// Whether a hero can stand in `cell`, or handle what is there from beside it.
    pub fn touches(&self, cell: Cell) -> bool {
        let is_open =
            |step| self.conventions.can_reach_across(step) && self.keys.stopped_by(step).is_none();
        let sides = Side::all(cell).into_iter().filter_map(|side| side_across(self.grid, side));
        let mut steps = sides.map(|side| Step::new(self.grid, side.cell, side.direction));
        self.reaches(cell) || steps.any(|step| self.reaches(step.from) && is_open(step))
    }

    pub fn keys(&self) -> &Keys {
        &self.keys
    }

    /// The keys that were needed and never found, in alphabetical order, each with its locks.
    pub fn missing_keys(&self) -> impl Iterator<Item = (&'a str, &[Attempt])> {
        self.locked.iter().map(|(&key, attempts)| (key, attempts.as_slice()))
    }

    fn visit(&mut self, cell: Cell) {
        self.search(cell, cell);
        let (grid, leaves) = (self.grid, self.grid.block(cell));
        for direction in Direction::ALL {
            let step = match grid.has_storeys() {
                true => Step::new(grid, cell, direction),
                false => Step::of_blocks(cell, leaves, direction, grid.block(cell.step(direction))),
            };
            let to = step.to;
            let is_new = !self.reaches(to) && grid.contains(to);
            if !is_new && !step.edge().is_locked() || step.edge().is_wall() {
                continue;
            }
            let leads_on = is_new && step.is_climbable();
            if let Some(lock) = self.keys.stopped_by(step) {
                let attempt = Attempt {
                    lock: lock.cell,
                    is_door: true,
                    was_in_the_way: leads_on,
                    from: cell,
                };
                self.locked.entry(lock.key).or_default().push(attempt);
            } else if leads_on && self.conventions.admits(to, step.enters) && grid.has_headroom(to)
            {
                self.flood.seed(to, ());
            } else if leads_on && self.conventions.can_reach_across(step) {
                self.search(to, cell);
            }
        }
        if grid.has_storeys() {
            for to in grid.ladder_ends(cell).filter(|&to| self.conventions.is_floor(grid, to)) {
                self.flood.seed(to, ());
            }
        }
    }

    /// Uses what is in `cell`, standing at `from`.
    fn search(&mut self, cell: Cell, from: Cell) {
        for HiddenKey { key, lock } in self.hidden_keys.get(&cell).cloned().unwrap_or_default() {
            if self.opens(lock, cell, from) {
                self.pick_up(key);
            }
        }
        let block = self.grid.block(cell);
        if !is_of_interest(block) {
            return;
        }
        for (zone, element) in block.elements().filter(|(_, it)| !it.has(Trait::Door)) {
            let is_at_hand = cell == from || zone.side().is_none() && !element.has(Trait::Stairs);
            if is_at_hand && self.opens(element.needed_key().map(String::as_str), cell, from) {
                key_in(element).into_iter().for_each(|key| self.pick_up(key));
                self.landing(element).into_iter().for_each(|cell| _ = self.flood.seed(cell, ()));
            }
        }
    }

    /// Whether what needs `key` opens now. If not, the heroes will come back to it with the key.
    fn opens(&mut self, key: Option<&'a str>, lock: Cell, from: Cell) -> bool {
        let Some(key) = key.filter(|key| !self.keys.holds(key)) else { return true };
        let attempt = Attempt { lock, is_door: false, was_in_the_way: true, from };
        self.locked.entry(key).or_default().push(attempt);
        false
    }

    fn pick_up(&mut self, key: &str) {
        match self.conventions.key_order {
            KeyOrder::AtOnce => self.give(key),
            KeyOrder::Last => self.found.add(key),
        }
    }

    /// Where `element` leads, if it is stairs to a marker on this level.
    fn landing(&self, element: &Element) -> Option<Cell> {
        let is_taken = self.conventions.takes_stairs && element.has(Trait::Stairs);
        let to =
            element.properties().leads_to.as_ref().filter(|to| is_taken && to.file.is_none())?;
        Some(self.markers.get_or_init(|| self.grid.ids()).get(to.marker.as_deref()?)?.cell)
    }
}

impl Iterator for Solver<'_> {
    type Item = Cell;

    /// Searches on to the next cell that heroes can stand in.
    fn next(&mut self) -> Option<Cell> {
        loop {
            if let Some((_, attempt)) = self.retries.pop_front_if(|it| it.0 <= self.visited) {
                match attempt.is_door {
                    true => self.visit(attempt.from),
                    false => self.search(attempt.lock, attempt.from),
                }
            } else if let Some((cell, ())) = self.flood.pop() {
                self.visited += 1;
                self.visit(cell);
                return Some(cell);
            } else if self.found.names().len() > 0 {
                std::mem::take(&mut self.found).names().for_each(|key| self.give(key));
            } else {
                return None;
            }
        }
    }
}
