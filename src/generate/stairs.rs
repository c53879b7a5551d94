//! Joins a layout's storeys by staircases and ladders, and opens floors to the rooms below.

use std::cmp::Reverse;

use super::layout::{Claim, Layout};
use super::room::Room;
use super::setting::BUILDINGS;
use crate::grid::{Area, Cell, Direction, Flood, STOREY_STEPS};
use crate::random::Random;

/// The ends of a way between two storeys: the lower, and the upper.
pub(super) type Ends = (Cell, Cell);

/// A straight staircase. Its first tread is level with the floor, and each is a step higher.
#[derive(Clone, Copy)]
struct Flight {
    foot: Cell,
    heading: Direction,
    /// The way from the last tread to the floor above.
    exit: Direction,
}

impl Flight {
    fn treads(self) -> impl Iterator<Item = Cell> {
        (0..STOREY_STEPS).map(move |step| self.foot.steps(self.heading, step))
    }

    fn top(self) -> Cell {
        self.foot.steps(self.heading, STOREY_STEPS - 1)
    }

    fn landing(self) -> Cell {
        self.top().step(self.exit).above()
    }

    fn raised(self) -> Area {
        Area::spanning(self.foot.step(self.heading), self.top())
    }

    /// Whether it rises through the floor of its landing, or in the open air to a terrace.
    fn fits(self, layout: &Layout) -> bool {
        let (landing, lower) = (self.landing(), layout.space_id(self.foot));
        let is_free =
            |cell, space| layout.space_id(cell) == space && layout.claim(cell) == Claim::Free;
        let upper = layout.space_id(self.top().above());
        // A wall or a railing on the last tread would stand in the way. A yard has neither.
        let is_barred =
            layout.is_walled(self.top(), self.exit) || layout.claim(landing.below()) == Claim::Well;
        is_unused(layout, landing)
            && (upper.is_none() || !is_barred)
            && upper.map_or(!layout.in_room(landing), |it| layout.space_id(landing) == Some(it))
            && self.treads().all(|cell| is_free(cell, lower))
            && self.raised().cells().all(|cell| is_free(cell.above(), upper))
    }

    /// It is best along a wall, most of all a far one, and rising away from the camera.
    fn score(self, layout: &Layout) -> usize {
        let is_far = |side| matches!(side, Direction::North | Direction::West);
        let walled = |side: Direction| {
            let count = self.treads().filter(|&cell| layout.is_walled(cell, side)).count();
            count * if is_far(side) { 3 } else { 2 }
        };
        walled(self.heading.turned(1))
            + walled(self.heading.turned(-1))
            + 3 * usize::from(layout.leads(self.foot, self.heading.opposite()))
            + 2 * usize::from(is_far(self.heading))
            + 2 * usize::from(self.exit == self.heading)
    }

    fn cuts_nothing_off(self, layout: &Layout) -> bool {
        let opening = self.raised().on(self.foot.level + 1);
        has_way_round(layout, self.raised())
            && (layout.space(opening.min()).is_none() || has_way_round(layout, opening))
    }

    fn build(self, layout: &mut Layout) {
        let steps = BUILDINGS.steps.element().with_facing(self.heading.opposite());
        for (elevation, cell) in (0..).zip(self.treads()) {
            layout.raise_to(cell, elevation);
            layout.reserve(cell, Claim::Anchor);
            layout.fittings.push((cell, steps.clone()));
        }
        self.raised().cells().for_each(|cell| layout.reserve(cell.above(), Claim::Well));
        if layout.leads(self.foot, self.heading.opposite()) {
            layout.reserve(self.foot.step(self.heading.opposite()), Claim::Clear);
        }
        layout.reserve(self.landing().below(), Claim::Clear);
        layout.open(self.top().above(), self.exit);
        layout.link(self.top(), self.landing());
    }
}

/// Whether `cell` is floor that no stairs or ladder use.
fn is_unused(layout: &Layout, cell: Cell) -> bool {
    layout.is_floor(cell) && layout.claim(cell) < Claim::Anchor
}

/// Whether the floor beside `area`, in the same space, stays joined close by without it.
fn has_way_round(layout: &Layout, area: Area) -> bool {
    let is_kept = |cell: Cell| {
        !area.contains(cell)
            && layout.space_id(cell) == layout.space_id(area.min())
            && !layout.is_stairs_or_well(cell)
    };
    let touching = area.cells().flat_map(|cell| Direction::ALL.map(|side| (cell, side)));
    let beside: Vec<_> = (touching.filter(|&(cell, side)| layout.leads(cell, side)))
        .map(|(cell, side)| cell.step(side))
        .filter(|&cell| !area.contains(cell))
        .collect();
    let mut flood = Flood::new(area.grown(1));
    beside.first().map(|&first| flood.seed(first, ()));
    flood.spread(|cell, side, ()| is_kept(cell.step(side)).then_some(())).for_each(drop);
    beside.iter().all(|&cell| is_kept(cell) && flood.contains(cell))
}

/// Builds the best staircase that rises from one of `cells`, if any fits.
pub(super) fn add_staircase(
    layout: &mut Layout,
    cells: &[Cell],
    random: &mut Random,
) -> Option<Ends> {
    let mut flights = Vec::new();
    for &foot in cells.iter().filter(|&&cell| layout.claim(cell) == Claim::Free) {
        for heading in Direction::ALL {
            let exits = [0, 1, -1].map(|turn| Flight { foot, heading, exit: heading.turned(turn) });
            flights.extend(exits.into_iter().filter(|flight| flight.fits(layout)));
        }
    }
    random.shuffle(&mut flights);
    flights.sort_by_cached_key(|flight| Reverse(flight.score(layout)));
    let flight = flights.into_iter().find(|flight| flight.cuts_nothing_off(layout))?;
    flight.build(layout);
    Some((flight.foot, flight.landing()))
}

/// Stands a ladder under a trapdoor in one of `cells`: out of doorways and against a far wall, if
/// it can be.
pub(super) fn add_ladder(layout: &mut Layout, cells: &[Cell], random: &mut Random) -> Option<Ends> {
    let mut cells = cells.to_vec();
    cells.retain(|&cell| is_unused(layout, cell) && is_unused(layout, cell.above()));
    random.shuffle(&mut cells);
    let walls = [Direction::North, Direction::West, Direction::East, Direction::South];
    let back = |cell| walls.iter().position(|&side| layout.is_walled(cell, side));
    let rank = |&cell: &Cell| {
        let is_at_corner = back(cell).is_some_and(|it| !layout.is_straight(cell, walls[it]));
        let claim = layout.claim(cell).max(layout.claim(cell.above()));
        (claim, is_at_corner, back(cell).map_or(2, |it| it / 2))
    };
    let foot = cells.into_iter().min_by_key(rank)?;
    let facing = walls[back(foot).unwrap_or(0)].opposite();
    layout.fittings.push((foot, BUILDINGS.ladder.element().with_facing(facing)));
    layout.fittings.push((foot.above(), BUILDINGS.trapdoor.element().with_facing(facing)));
    layout.link(foot, foot.above());
    Some((foot, foot.above()))
}

/// Takes the floor out of `room` but for a gallery round it and the cells that `is_spared`. It
/// says whether there was any to take.
pub(super) fn open_floor(
    layout: &mut Layout,
    room: Room,
    is_spared: impl Fn(Cell) -> bool,
) -> bool {
    let is_inner = |cell: Cell, width: u16| {
        let is_plain = |it| room.contains(it, layout) && !layout.is_stairs_or_well(it);
        layout.claim(cell) == Claim::Free
            && !is_spared(cell)
            && Area::from(cell).grown(width).cells().all(is_plain)
    };
    let within = |width| Vec::from_iter(room.cells(layout).filter(|&cell| is_inner(cell, width)));
    let wide = Some(within(2)).filter(|it| it.len() >= BUILDINGS.smallest_well);
    let well = wide.unwrap_or_else(|| within(1));
    well.iter().for_each(|&cell| layout.reserve(cell, Claim::Well));
    !well.is_empty()
}
