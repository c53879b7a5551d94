//! Which ground players can reach or see only after finding a secret door or secret stairs.

use rustc_hash::FxHashSet;

use super::doors::{has_secret_door, secret_places};
use super::hidden_cells::HiddenCells;
use super::stairs::Stairs;
use super::{SecretsError, storeys};
use crate::grid::{Cell, CellMap, Direction, Flood, Grid, Trait};

/// The hidden cells, and one of each area that is hidden because the map doesn't say how players
/// come to it. `arrivals` are where rules open secret ways to.
pub(super) fn hidden_rooms(
    grid: &Grid,
    arrivals: &[Cell],
) -> Result<(HiddenCells, Vec<Cell>), SecretsError> {
    let (area, secrets) = (grid.area(), secret_places(grid));
    if secrets.is_empty() && arrivals.is_empty() {
        return Ok((HiddenCells::new(area, []), Vec::new()));
    }
    let stairs = Stairs::of(grid);
    let mut entrances = on_ground(grid, Trait::Start);
    let others = if entrances.is_empty() { possible_entrances(grid, &stairs) } else { Vec::new() };
    entrances.extend(others.first());
    let status = CellMap::new(area, Status::Unreached);
    let mut search = RoomSearch { grid, stairs: &stairs, status };
    if let Some(&first) = arrivals.first().filter(|_| entrances.is_empty()) {
        search.flood(&[first], Status::Known, Travel::ClimbingOrSwimming);
        let rest = search.all(Status::Unreached);
        if rest.into_iter().any(|cell| !grid.block(cell).is_solid()) {
            return Err(SecretsError::NoEntranceBeforeRule(first));
        }
    }
    search.explore(entrances.clone(), arrivals);
    let mut unlinked = search.hide_unlinked(&secrets);

    if let Some(&secret) = unlinked.first().filter(|_| entrances.is_empty()) {
        return Err(SecretsError::NoEntrance(secret));
    }
    if let Some(&other) = others.iter().find(|&&cell| search.is(cell, Status::Hidden)) {
        return Err(SecretsError::TwoEntrances(entrances[0], other));
    }
    search.reveal_what_is_in_sight();
    // A sealed cell that adjoins only hidden rooms would be left floating where they were.
    for status in [Status::Known, Status::Hidden] {
        search.flood(&search.all(status), status, Travel::ThroughWalls);
    }
    search.follow_floors_beneath();
    unlinked.retain(|&cell| search.is(cell, Status::Hidden));
    Ok((HiddenCells::new(area, search.all(Status::Hidden)), unlinked))
}

/// Where players may come in if there is no start: where heroes stand, or else the stairs up that
/// lead off the map. They know the first, and another may be a secret way out.
fn possible_entrances(grid: &Grid, stairs: &Stairs) -> Vec<Cell> {
    let heroes = on_ground(grid, Trait::PartyStart);
    if !heroes.is_empty() {
        return heroes;
    }
    let arrivals: FxHashSet<_> = stairs.iter().filter_map(|stair| stair.arrival).collect();
    let ways_in = stairs.iter().filter(|it| {
        it.goes_up && !it.is_secret && it.arrival.is_none() && !arrivals.contains(&it.cell)
    });
    ways_in.map(|stair| stair.cell).filter(|&cell| grid.block(cell).has_ground()).collect()
}

/// The cells that have ground, and something with the trait `one`.
fn on_ground(grid: &Grid, one: Trait) -> Vec<Cell> {
    let cells = grid.find(one).map(|(place, _)| place.cell);
    cells.filter(|&cell| grid.block(cell).has_ground()).collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Unreached,
    /// Not reached either, but already searched for secret doors.
    Checked,
    Known,
    Hidden,
}

/// What a flood gets past on one storey. Locks and furniture stop none.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Travel {
    OnFoot,
    /// Also over water, cliffs and low walls, and through windows.
    ClimbingOrSwimming,
    ThroughWalls,
}

impl Travel {
    fn passes(self, grid: &Grid, cell: Cell, side: Direction) -> bool {
        let (leaves, enters) = (grid.block(cell), grid.block(cell.step(side)));
        match self {
            Self::OnFoot => {
                !grid.edge(cell, side).is_wall()
                    && leaves.elevation().abs_diff(enters.elevation()) <= 1
                    && !enters.ground_traits().has(Trait::BlocksWalking)
                    && !enters.is_solid()
            }
            // A solid cell goes with the room that it is in, and is no way to another.
            Self::ClimbingOrSwimming => {
                grid.full_wall(cell, side).is_none() && (enters.is_solid() || !leaves.is_solid())
            }
            Self::ThroughWalls => true,
        }
    }
}

struct RoomSearch<'a> {
    grid: &'a Grid,
    stairs: &'a Stairs,
    status: CellMap<Status>,
}

impl RoomSearch<'_> {
    /// Walking comes first, so that a secret room with a window on a known one is not itself a way
    /// to the rooms behind it.
    fn explore(&mut self, entrances: Vec<Cell>, arrivals: &[Cell]) {
        let (mut known, mut hidden) = (entrances, arrivals.to_vec());
        for travel in [Travel::OnFoot, Travel::ClimbingOrSwimming] {
            known = self.flood(&known, Status::Known, travel);
            hidden.extend(known.iter().flat_map(|&cell| self.secret_exits(cell)));
            hidden = self.flood(&hidden, Status::Hidden, travel);
        }
    }

    /// Hides each unreached area that a secret door divides, since either side may be the secret
    /// one, and each that hidden stairs with no destination may lead to.
    fn hide_unlinked(&mut self, secrets: &[Cell]) -> Vec<Cell> {
        let mut unlinked = Vec::new();
        let [mut checked, mut hidden] = [(); 2].map(|()| Flood::new(self.grid.area()));
        for &cell in secrets {
            if !self.is(cell, Status::Unreached) {
                continue;
            }
            let area = self.spread(&mut checked, &[cell], Status::Checked, Travel::OnFoot);
            let is_unreached = |exit| self.is(exit, Status::Unreached);
            if area.iter().any(|&cell| self.secret_exits(cell).any(is_unreached)) {
                self.spread(&mut hidden, &[cell], Status::Hidden, Travel::ClimbingOrSwimming);
                unlinked.push(cell);
            }
        }
        let stairs = self.stairs;
        let mut loose = stairs.iter().filter(|stair| stair.arrival.is_none());
        if loose.any(|stair| stair.is_secret || self.is(stair.cell, Status::Hidden)) {
            for cell in stairs.iter().filter(|stair| !stair.is_secret).map(|stair| stair.cell) {
                if self.can_become(cell, Status::Hidden) {
                    self.spread(&mut hidden, &[cell], Status::Hidden, Travel::ClimbingOrSwimming);
                    unlinked.push(cell);
                }
            }
        }
        unlinked
    }

    fn reveal_what_is_in_sight(&mut self) {
        let (grid, mut flood) = (self.grid, Flood::new(self.grid.area()));
        self.all(Status::Known).into_iter().for_each(|cell| _ = flood.seed(cell, ()));
        let mut seen = Vec::new();
        while let Some((cell, ())) = flood.advance(&mut |cell, side, ()| {
            let is_seen = self.is(cell.step(side), Status::Hidden)
                && !grid.block(cell).is_solid()
                && !grid.edge(cell, side).stops_sight()
                && !has_secret_door(grid, cell, side);
            is_seen.then_some(())
        }) {
            seen.push(cell);
            let views = storeys::views(grid, cell).filter(|&it| self.is(it, Status::Hidden));
            views.for_each(|it| _ = flood.seed(it, ()));
        }
        seen.into_iter().for_each(|cell| self.status.set(cell, Status::Known));
    }

    /// An upper floor that nothing leads to, such as a tower's top, goes with the floor beneath it.
    fn follow_floors_beneath(&mut self) {
        let grid = self.grid;
        for level in 1..=*grid.levels().end() {
            for status in [Status::Known, Status::Hidden] {
                let follows = |&cell: &Cell| {
                    self.can_become(cell, status)
                        && grid.floor_below(cell).is_some_and(|it| self.is(it, status))
                };
                let seeds = Vec::from_iter(grid.area().on(level).cells().filter(follows));
                if !seeds.is_empty() {
                    self.flood(&seeds, status, Travel::ThroughWalls);
                }
            }
        }
    }

    /// Gives `status` to `seeds` and to all that they lead to, as far as it is undecided, and
    /// returns those cells. Only a flood of hidden cells takes secret ways.
    fn flood(&mut self, seeds: &[Cell], status: Status, travel: Travel) -> Vec<Cell> {
        self.spread(&mut Flood::new(self.grid.area()), seeds, status, travel)
    }

    /// The same, going on with an earlier `flood` of this `status` and `travel`.
    fn spread(
        &mut self,
        flood: &mut Flood,
        seeds: &[Cell],
        status: Status,
        travel: Travel,
    ) -> Vec<Cell> {
        let (mut cells, takes_secrets, stairs) =
            (Vec::new(), status == Status::Hidden, self.stairs);
        let seeds = seeds.iter().filter(|&&cell| self.claim(cell, status) || self.is(cell, status));
        seeds.for_each(|&cell| _ = flood.seed(cell, ()));
        while let Some((cell, ())) = flood.advance(&mut |cell, side, ()| {
            let is_open = match has_secret_door(self.grid, cell, side) {
                true => takes_secrets || travel == Travel::ThroughWalls,
                false => travel.passes(self.grid, cell, side),
            };
            (is_open && self.claim(cell.step(side), status)).then_some(())
        }) {
            cells.push(cell);
            let leaving = stairs.at(cell).filter(|it| takes_secrets || !it.is_secret);
            let arrivals = leaving.filter_map(|it| it.arrival).filter(|&it| self.claim(it, status));
            arrivals.for_each(|cell| _ = flood.seed(cell, ()));
            let ways = storeys::ways(self.grid, cell).filter(|it| takes_secrets || !it.is_secret);
            let views =
                storeys::views(self.grid, cell).filter(|_| travel == Travel::ClimbingOrSwimming);
            let floors = ways.map(|it| it.to).chain(views).filter(|&it| self.claim(it, status));
            floors.for_each(|cell| _ = flood.seed(cell, ()));
        }
        cells
    }

    fn secret_exits(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let sides = Direction::ALL.into_iter();
        let doors = sides.filter(move |&side| has_secret_door(self.grid, cell, side));
        let stairs = self.stairs.at(cell).filter(|it| it.is_secret).filter_map(|it| it.arrival);
        let ways = storeys::ways(self.grid, cell).filter(|it| it.is_secret).map(|it| it.to);
        doors.map(move |side| cell.step(side)).chain(stairs).chain(ways)
    }

    fn claim(&mut self, cell: Cell, status: Status) -> bool {
        let is_free = self.can_become(cell, status);
        if is_free {
            self.status.set(cell, status);
        }
        is_free
    }

    fn can_become(&self, cell: Cell, status: Status) -> bool {
        self.is(cell, Status::Unreached)
            || status != Status::Checked && self.is(cell, Status::Checked)
    }

    /// Void has no status.
    fn is(&self, cell: Cell, status: Status) -> bool {
        self.status[cell] == status && self.grid.block(cell).has_ground()
    }

    fn all(&self, status: Status) -> Vec<Cell> {
        self.grid.area().cells().filter(|&cell| self.is(cell, status)).collect()
    }
}
