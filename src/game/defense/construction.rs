//! Where towers may stand, what they can reach from there, and putting them up and down.

use super::flight::Flight;
use super::state::TowerState;
use super::{Defense, Event, FixedPoint, Refusal};
use crate::game::defense::data::{DefenseConfig, Level};
use crate::game::rules::require;
use crate::grid::{Area, Cell, Grid, GridBlock, STOREY_STEPS, Trait, Zone};
use crate::sight::can_see;

/// Looking down more steps than this adds no more range.
const MOST_STEPS_DOWN: i32 = 4;

/// Whether the ground and the markers of `block` let a tower stand there, and nothing else does.
fn check_ground(block: &GridBlock) -> Result<(), Refusal> {
    let (ground, markers) = (block.ground_traits(), block.traits(Zone::Top));
    let is_firm = block.has_ground() && !ground.has(Trait::BlocksWalking);
    let is_allowed = ground.has(Trait::Buildable) || markers.has(Trait::AllowsTowers);
    require(is_firm && is_allowed && !markers.has(Trait::ForbidsTowers), Refusal::NotBuildable)?;
    let center = block.traits(Zone::Center);
    let obstacles = [Trait::BlocksWalking, Trait::Stairs, Trait::Ladder, Trait::Figure];
    require(!obstacles.iter().any(|&it| center.has(it)), Refusal::Occupied)
}

/// Whether a tower could be built on `block`, as far as the block alone says.
pub fn is_tower_site(block: &GridBlock) -> bool {
    check_ground(block).is_ok()
}

/// Whether a tower could be built in `cell`, if none stands there.
pub(super) fn has_room_for_tower(grid: &Grid, cell: Cell) -> bool {
    is_tower_site(grid.block(cell)) && grid.has_headroom(cell)
}

impl TowerState {
    pub fn new(cell: Cell, tower_type: usize, config: &DefenseConfig) -> Self {
        let (targeting, aim) = (config.towers[tower_type].targeting, cell.offset(0, 1).into());
        Self { cell, tower_type, targeting, aim, ..Self::default() }
    }
}

impl Defense {
    /// Whether `cell` is free ground for a tower, whatever the cash and the mobs.
    pub fn is_buildable(&self, cell: Cell) -> bool {
        !self.courses.is_taken(cell) && has_room_for_tower(self.level.grid(), cell)
    }

    /// The cells that such a tower would shoot into from `cell`, as height widens them and walls
    /// and floors cut them, in order. There are none for a level that doesn't exist or is unarmed.
    pub fn range(&self, cell: Cell, tower_type: usize, level: usize) -> Vec<Cell> {
        let grid = self.level.grid();
        let level = self.config.level(tower_type, level);
        let Some(level) = level.filter(|it| it.is_armed() && grid.contains(cell)) else {
            return Vec::new();
        };
        let elevation = grid.floor_steps(cell);
        let reach = |down: i32| {
            level.range + self.config.height_range * down.clamp(0, MOST_STEPS_DOWN) as u32
        };
        let farthest = reach(elevation - grid.levels().start() * STOREY_STEPS);
        let square = Area::from(cell).grown((farthest / FixedPoint::CELL as u32) as u16);
        let (muzzle, hits_flyers) =
            (Flight::new(cell.into()), self.config.towers[tower_type].attack(level).hits_flyers);
        let is_near = |&other: &Cell| {
            let reach = reach(elevation - grid.floor_steps(other));
            // A shot falls any number of storeys, but must climb those above.
            let target = other.on(other.level.max(cell.level));
            muzzle.at.distance_squared(target.into()) <= u64::from(reach).pow(2)
        };
        let is_open = |&other: &Cell| {
            let may_hold_target = || hits_flyers || grid.block(other).has_ground();
            (other.level == cell.level || may_hold_target() && muzzle.reaches(grid, other.into()))
                && can_see(grid, cell, other)
        };
        grid.size()
            .cells_in(square.through(grid.levels()))
            .filter(is_near)
            .filter(is_open)
            .collect()
    }

    pub(super) fn check_site(&self, cell: Cell) -> Result<(), Refusal> {
        require(!self.courses.is_taken(cell), Refusal::Occupied)?;
        check_ground(self.level.grid().block(cell))?;
        require(self.level.grid().has_headroom(cell), Refusal::NoHeadroom)?;
        let mut walkers =
            self.state.mobs.iter().filter(|mob| !self.config.mobs[mob.mob_type].flies);
        require(!walkers.any(|mob| mob.from == cell || mob.to() == cell), Refusal::MobInTheWay)
    }

    pub(super) fn tower_index(&self, cell: Cell) -> Result<usize, Refusal> {
        self.state.towers.binary_search_by_key(&cell, |tower| tower.cell).or(Err(Refusal::NoTower))
    }

    pub(super) fn refund(&self, tower: &TowerState) -> u32 {
        let early = if self.state.waves_started == 0 { self.config.early_refund } else { 0 };
        let cost = self.config.towers[tower.tower_type].cost_of(tower.level);
        cost * self.config.refund.max(early) / 100
    }

    /// The numbers of the tower in `cell`.
    pub(super) fn level_at(&self, cell: Cell) -> Option<&Level> {
        let tower = &self.state.towers[self.tower_index(cell).ok()?];
        self.config.level(tower.tower_type, tower.level)
    }

    /// The level that the tower in `cell` would have after a plain upgrade, or after `fork`.
    pub(super) fn next_level(&self, cell: Cell, fork: Option<usize>) -> Result<usize, Refusal> {
        let tower = &self.state.towers[self.tower_index(cell)?];
        let definition = &self.config.towers[tower.tower_type];
        let mut upgrades = definition.upgrades(tower.level);
        require(!upgrades.is_empty(), Refusal::TopLevel)?;
        let refusal = if fork.is_some() { Refusal::NoSuchFork } else { Refusal::MustChoose };
        upgrades.find(|&level| definition.fork_of(level) == fork).ok_or(refusal)
    }

    pub(super) fn build(&mut self, cell: Cell, tower_type: usize) {
        let index = self.state.towers.partition_point(|tower| tower.cell < cell);
        self.state.towers.insert(index, TowerState::new(cell, tower_type, &self.config));
        self.refresh_cover(|other| other == cell);
        self.courses.take(cell, &self.state.mobs);
        self.make_room(cell);
        self.refill_soldiers(cell);
        self.post_soldiers();
        self.events.push(Event::Built(cell));
    }

    pub(super) fn upgrade(&mut self, cell: Cell, level: usize) {
        self.state.towers.iter_mut().filter(|it| it.cell == cell).for_each(|it| it.level = level);
        self.refresh_cover(|other| other == cell);
        self.refill_soldiers(cell);
        self.post_soldiers();
        self.events.push(Event::Upgraded(cell));
    }

    pub(super) fn sell(&mut self, cell: Cell, refund: u32) {
        self.state.towers.retain(|tower| tower.cell != cell);
        self.courses.free(cell, &self.state.mobs);
        self.refill_soldiers(cell);
        self.post_soldiers();
        self.events.push(Event::Sold { cell, refund });
    }

    pub(super) fn refresh_cover(&mut self, is_stale: impl Fn(Cell) -> bool) {
        for index in 0..self.state.towers.len() {
            let TowerState { cell, tower_type, level, .. } = self.state.towers[index];
            if is_stale(cell) {
                self.state.towers[index].cover = self.range(cell, tower_type, level);
            }
        }
    }
}
