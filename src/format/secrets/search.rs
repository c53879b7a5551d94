//! Which ground players can reach or see only after finding a secret door or secret stairs.

use super::doors::{has_secret_door, secret_places};
use super::entrances::Entrances;
use super::hidden_cells::HiddenCells;
use super::stairs::Stairs;
use super::{Refusal, is_solid};
use crate::grid::{Cell, Direction, Grid, Trait};
use crate::path::Step;

pub(super) struct Outcome {
    pub hidden: HiddenCells,
    /// A cell of each area that is hidden because the map doesn't say how players come to it.
    pub unlinked: Vec<Cell>,
}

pub(super) fn hidden_rooms(grid: &Grid) -> Result<Outcome, Refusal> {
    let (size, secrets) = (grid.size(), secret_places(grid));
    if secrets.is_empty() {
        return Ok(Outcome { hidden: HiddenCells::new(size, |_| false), unlinked: Vec::new() });
    }
    let stairs = Stairs::of(grid);
    let (entrances, others) = match Entrances::of(grid, &stairs) {
        Entrances::Marked(all) => (all, Vec::new()),
        Entrances::Possible(all) => (Vec::from_iter(all.first().copied()), all),
    };
    let status = vec![Status::Unreached; size.cell_count()];
    let mut search = Search { grid, stairs: &stairs, status };
    search.explore(entrances.clone());
    let mut unlinked = search.hide_unlinked(&secrets);

    match (entrances.first(), unlinked.first()) {
        (None, Some(&secret)) => return Err(Refusal::NoEntrance(secret)),
        (Some(&first), _) => {
            if let Some(&other) = others.iter().find(|&&cell| search.is(cell, Status::Hidden)) {
                return Err(Refusal::TwoEntrances(first, other));
            }
        }
        (None, None) => {}
    }
    search.reveal_what_is_in_sight();
    // A sealed cell that adjoins only hidden rooms would be left floating where they were.
    for status in [Status::Known, Status::Hidden] {
        search.flood(search.all(status), status, Travel::ThroughWalls);
    }
    unlinked.retain(|&cell| search.is(cell, Status::Hidden));
    Ok(Outcome { hidden: HiddenCells::new(size, |cell| search.is(cell, Status::Hidden)), unlinked })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Unreached,
    /// Not reached either, but already searched for secret doors.
    Checked,
    Known,
    Hidden,
}

/// What a flood gets past. Locks and furniture stop none.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Travel {
    OnFoot,
    /// Also over water, cliffs and low walls, and through windows.
    ClimbingOrSwimming,
    ThroughWalls,
}

struct Search<'a> {
    grid: &'a Grid,
    stairs: &'a Stairs,
    status: Vec<Status>,
}

impl Search<'_> {
    /// Walking comes first, so that a secret room with a window on a known one is not itself a way
    /// to the rooms behind it.
    fn explore(&mut self, entrances: Vec<Cell>) {
        let (mut known, mut hidden) = (entrances, Vec::new());
        for travel in [Travel::OnFoot, Travel::ClimbingOrSwimming] {
            known = self.flood(known, Status::Known, travel);
            hidden.extend(known.iter().flat_map(|&cell| self.secret_exits(cell)));
            hidden = self.flood(hidden, Status::Hidden, travel);
        }
    }

    /// Hides each unreached area that a secret door divides, since either side may be the secret
    /// one, and each that hidden stairs with no destination may lead to.
    fn hide_unlinked(&mut self, secrets: &[Cell]) -> Vec<Cell> {
        let mut unlinked = Vec::new();
        for &cell in secrets {
            if !self.is(cell, Status::Unreached) {
                continue;
            }
            let area = self.flood(vec![cell], Status::Checked, Travel::OnFoot);
            let is_unreached = |exit| self.is(exit, Status::Unreached);
            if area.iter().any(|&cell| self.secret_exits(cell).any(is_unreached)) {
                self.flood(vec![cell], Status::Hidden, Travel::ClimbingOrSwimming);
                unlinked.push(cell);
            }
        }
        let stairs = self.stairs;
        let mut loose = stairs.iter().filter(|flight| flight.arrival.is_none());
        if loose.any(|flight| flight.is_secret || self.is(flight.cell, Status::Hidden)) {
            for flight in stairs.iter().filter(|flight| !flight.is_secret) {
                if self.can_become(flight.cell, Status::Hidden) {
                    self.flood(vec![flight.cell], Status::Hidden, Travel::ClimbingOrSwimming);
                    unlinked.push(flight.cell);
                }
            }
        }
        unlinked
    }

    fn reveal_what_is_in_sight(&mut self) {
        let (grid, mut open) = (self.grid, self.all(Status::Known));
        while let Some(cell) = open.pop() {
            for side in Direction::ALL {
                let next = cell.step(side);
                if self.is(next, Status::Hidden)
                    && !is_solid(grid.block(cell))
                    && !grid.edge(cell, side).stops_sight()
                    && !has_secret_door(grid, cell, side)
                {
                    self.status[grid.size().index(next)] = Status::Known;
                    open.push(next);
                }
            }
        }
    }

    /// Gives `status` to `seeds` and to all that they lead to, as far as it is undecided, and
    /// returns those cells. Only a flood of hidden cells takes secret ways.
    fn flood(&mut self, mut seeds: Vec<Cell>, status: Status, travel: Travel) -> Vec<Cell> {
        seeds.retain(|&cell| self.claim(cell, status) || self.is(cell, status));
        let (mut reached, mut done, mut exits) = (seeds, 0, Vec::new());
        while let Some(&cell) = reached.get(done) {
            done += 1;
            exits.extend(self.open_exits(cell, travel));
            if status == Status::Hidden {
                exits.extend(self.secret_exits(cell));
            }
            reached.extend(exits.drain(..).filter(|&exit| self.claim(exit, status)));
        }
        reached
    }

    fn open_exits(&self, cell: Cell, travel: Travel) -> impl Iterator<Item = Cell> {
        let grid = self.grid;
        let is_open = move |&side: &Direction| {
            let step = Step::new(grid, cell, side);
            let is_passable = match travel {
                Travel::ThroughWalls => return true,
                Travel::OnFoot => {
                    !step.edge().is_wall()
                        && step.is_climbable()
                        && !step.enters.ground_traits().has(Trait::BlocksWalking)
                        && !is_solid(step.enters)
                }
                // A solid cell goes with the room that it is in, and is no way to another.
                Travel::ClimbingOrSwimming => {
                    grid.full_wall(cell, side).is_none()
                        && (is_solid(step.enters) || !is_solid(step.leaves))
                }
            };
            is_passable && !has_secret_door(grid, cell, side)
        };
        let steps = Direction::ALL.into_iter().filter(is_open).map(move |side| cell.step(side));
        steps.chain(self.arrivals(cell, false))
    }

    fn secret_exits(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let sides = Direction::ALL.into_iter();
        let doors = sides.filter(move |&side| has_secret_door(self.grid, cell, side));
        doors.map(move |side| cell.step(side)).chain(self.arrivals(cell, true))
    }

    fn arrivals(&self, cell: Cell, is_secret: bool) -> impl Iterator<Item = Cell> {
        let flights = self.stairs.at(cell).filter(move |flight| flight.is_secret == is_secret);
        flights.filter_map(|flight| flight.arrival)
    }

    fn claim(&mut self, cell: Cell, status: Status) -> bool {
        let is_free = self.can_become(cell, status);
        if is_free {
            self.status[self.grid.size().index(cell)] = status;
        }
        is_free
    }

    fn can_become(&self, cell: Cell, status: Status) -> bool {
        self.is(cell, Status::Unreached)
            || status != Status::Checked && self.is(cell, Status::Checked)
    }

    /// Void has no status.
    fn is(&self, cell: Cell, status: Status) -> bool {
        let size = self.grid.size();
        size.contains(cell)
            && self.status[size.index(cell)] == status
            && self.grid.block(cell).has_ground()
    }

    fn all(&self, status: Status) -> Vec<Cell> {
        self.grid.size().area().cells().filter(|&cell| self.is(cell, status)).collect()
    }
}
