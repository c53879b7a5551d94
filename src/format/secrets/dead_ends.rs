//! Passages that lead only to a secret door. Left in, they would point at it.

use rustc_hash::FxHashSet;

use super::doors::{has_secret_door, secret_places};
use super::hidden_cells::HiddenCells;
use super::{is_seen, storeys};
use crate::grid::{Area, Cell, Direction, Flood, Grid, Trait, Zone};

/// How far past a secret door in its side a passage may go on, and still point at it.
const MAX_OVERRUN: u16 = 2;
/// Floor that is two cells wide is a passage if it has this many rows before its last one. Anything
/// shorter is a small room.
const MIN_WIDE_ROWS: usize = 3;

/// Hides each such passage, back to the room or the junction where it begins.
pub(super) fn hide(grid: &Grid, hidden: &mut HiddenCells) {
    for secret in secret_places(grid) {
        let floor = KnownFloor { grid, hidden, removed: FxHashSet::default() };
        let mut passages = floor.near(secret).into_iter().map(|end| floor.dead_end_from(end));
        let passage = passages.find(|cells| cells.contains(&secret));
        for cell in passage.filter(|cells| !floor.surrounds(cells)).unwrap_or_default() {
            hidden.set(cell, true);
        }
    }
}

/// The floor that players know, less the cells that are being tried as a dead end.
struct KnownFloor<'a> {
    grid: &'a Grid,
    hidden: &'a HiddenCells,
    removed: FxHashSet<Cell>,
}

impl KnownFloor<'_> {
    /// The cells within [`MAX_OVERRUN`] steps of `cell`, nearest first.
    fn near(&self, cell: Cell) -> Vec<Cell> {
        let mut flood = Flood::new(Area::from(cell).grown(MAX_OVERRUN));
        if self.contains(cell) {
            flood.seed(cell, MAX_OVERRUN);
        }
        let step = |cell, side, left: u16| left.checked_sub(1).filter(|_| self.leads(cell, side));
        flood.spread(step).collect()
    }

    /// The cells of the passage that ends at `end`, if one does.
    fn dead_end_from(&self, end: Cell) -> FxHashSet<Cell> {
        let mut floor = KnownFloor { removed: FxHashSet::default(), ..*self };
        // The wide floor that was removed last, which may yet turn out to be a small room.
        let (mut open, mut wide) = (vec![end], Vec::new());
        let is_room = |wide: &[Cell]| (1..2 * MIN_WIDE_ROWS).contains(&wide.len());
        while let Some(cell) = open.pop() {
            let twin = floor.wide_end_beside(cell);
            if !floor.is_removable(cell) || twin.is_none() && floor.exits(cell).count() != 1 {
                continue;
            }
            match twin {
                Some(twin) => wide.extend([cell, twin]),
                None if is_room(&wide) => break,
                None => wide.clear(),
            }
            for cell in [cell].into_iter().chain(twin) {
                open.extend(floor.exits(cell));
                floor.removed.insert(cell);
            }
        }
        if is_room(&wide) {
            wide.iter().for_each(|cell| _ = floor.removed.remove(cell));
        }
        floor.removed
    }

    /// The other cell of the last row, if `cell` is at the end of a passage that is two wide.
    fn wide_end_beside(&self, cell: Cell) -> Option<Cell> {
        let sides = Direction::ALL.into_iter();
        let mut ways = sides.flat_map(|on| [-1, 1].map(|turns| (on, on.turned(turns))));
        ways.find_map(|(on, across)| {
            let twin = cell.step(across);
            let leads_only = |cell, sides: [Direction; 2]| {
                Direction::ALL.iter().all(|side| self.leads(cell, *side) == sides.contains(side))
            };
            let is_end = leads_only(cell, [on, across])
                && leads_only(twin, [on, across.opposite()])
                && self.leads(cell.step(on), across);
            (is_end && self.is_removable(twin)).then_some(twin)
        })
    }

    /// Whether there is floor all round `cells`, as in a maze. A hole there would be the plainer
    /// hint.
    fn surrounds(&self, cells: &FxHashSet<Cell>) -> bool {
        cells.iter().all(|cell| Direction::ALL.iter().all(|&side| self.contains(cell.step(side))))
    }

    /// Stairs, ladders, furniture, water and the start are each a reason for a passage to end where it does.
    fn is_removable(&self, cell: Cell) -> bool {
        let block = self.grid.block(cell);
        let is_reason = block.stack(Zone::Center).iter().any(|it| {
            it.has(Trait::Container)
                || is_seen(it) && (it.has(Trait::Stairs) || it.has(Trait::BlocksWalking))
        });
        self.contains(cell)
            && !is_reason
            && storeys::ways(self.grid, cell).all(|way| way.is_secret || !self.contains(way.to))
            && !block.ground_traits().has(Trait::BlocksWalking)
            && !block.holds(Trait::Start)
            && !block.holds(Trait::PartyStart)
    }

    fn exits(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let sides = Direction::ALL.into_iter().filter(move |&side| self.leads(cell, side));
        sides.map(move |side| cell.step(side))
    }

    fn leads(&self, cell: Cell, side: Direction) -> bool {
        self.contains(cell.step(side))
            && !self.grid.edge(cell, side).is_wall()
            && !has_secret_door(self.grid, cell, side)
    }

    fn contains(&self, cell: Cell) -> bool {
        self.hidden.is_known_floor(self.grid, cell) && !self.removed.contains(&cell)
    }
}
