//! What the bot might spend on next, and which of it is the best buy.

use super::Bot;
use super::forecast::{Effect, Forecast, Traffic};
use crate::game::defense::state::Site;
use crate::game::defense::{Command, Defense};
use crate::grid::{Cell, Grid};

/// How many cells beside the ways, and how many walls across them, it looks at in one decision.
const SITES: usize = 60;
const WALLS: usize = 24;

/// Commands that belong together, and the safety that they bring for each coin.
#[derive(Default)]
struct Purchase {
    commands: Vec<Command>,
    worth: u64,
}

/// One decision of the bot's.
pub(super) struct Planner<'a> {
    pub game: &'a Defense,
    pub forecast: Forecast<'a>,
    pub traffic: Traffic<'a>,
    effect: Effect,
    danger: u64,
    best: Purchase,
}

impl Bot {
    /// The commands of the best buy, or none if nothing would help.
    pub(super) fn best_purchase(&mut self, game: &Defense) -> Vec<Command> {
        let (forecast, traffic) = (Forecast::new(game), Traffic::of(game));
        let effect = standing_effect(game, &forecast, &traffic);
        let danger = forecast.danger(&effect, &traffic);
        let mut planner =
            Planner { game, forecast, traffic, effect, danger, best: Purchase::default() };
        self.consider_upgrades(&mut planner);
        for _ in 0..SITES {
            self.consider_site(&mut planner);
        }
        for _ in 0..WALLS {
            self.consider_wall(&mut planner);
        }
        planner.best.commands
    }

    /// Tries each level that a tower could come to, since a fork may be worth the levels before it.
    fn consider_upgrades(&mut self, planner: &mut Planner) {
        let game = planner.game;
        for tower in
            Vec::from_iter(game.state.towers.iter().filter(|it| self.may_buy(it.tower_type)))
        {
            let definition = &game.config.towers[tower.tower_type];
            let mut own = planner.forecast.no_effect();
            planner.forecast.add(&mut own, &planner.traffic, tower.site(), &tower.cover);
            let next = definition.upgrades(tower.level);
            for level in (next.start..definition.all_levels().count()).filter(|_| !next.is_empty())
            {
                let site = (tower.cell, tower.tower_type, level);
                let (mut effect, range) = (planner.effect.without(&own), self.range(game, site));
                planner.forecast.add(&mut effect, &planner.traffic, site, range);
                let cost = definition.cost_of(level) - definition.cost_of(tower.level);
                let danger = planner.danger_with(effect, cost);
                // It takes the first step, and then thinks again.
                let step = game.upgrade_command(tower.cell, level.min(next.end - 1));
                planner.offer(danger, cost, || Some(vec![step]));
            }
        }
    }

    /// Some free cell near a way.
    pub(super) fn any_site(&mut self, game: &Defense, traffic: &Traffic) -> Option<Cell> {
        let is_free = |&cell: &Cell| game.is_buildable(cell) && !traffic.is_walked(cell);
        let mut tries = (1..=12).map(|nth| {
            let (cell, spread) = (self.somewhere_on(traffic), 1 + nth / 3);
            let [east, south] = [(); 2].map(|()| self.random.range(-spread..=spread));
            self.any_floor(game.level.grid(), cell.offset(east, south))
        });
        tries.find(is_free)
    }

    /// Tries each kind of tower on such a cell.
    fn consider_site(&mut self, planner: &mut Planner) {
        let game = planner.game;
        let Some(cell) = self.any_site(game, &planner.traffic) else { return };
        for tower_type in self.tower_types(game) {
            let (mut effect, site) = (planner.effect.clone(), (cell, tower_type, 0));
            planner.forecast.add(&mut effect, &planner.traffic, site, self.range(game, site));
            let danger = planner.danger_with(effect, cost(game, tower_type));
            planner.offer(danger, cost(game, tower_type), || {
                let can_stand = !game.courses.is_blocked_by(cell);
                can_stand.then(|| vec![Command::Build { cell, tower_type }])
            });
        }
    }

    /// One of the floors above, below and at `cell`, such as a wall walk over the way.
    fn any_floor(&mut self, grid: &Grid, cell: Cell) -> Cell {
        match Vec::from_iter(grid.floors(cell))[..] {
            [] => cell,
            [only] => only,
            ref several => several[self.random.below(several.len() as u32) as usize],
        }
    }

    pub(super) fn somewhere_on(&mut self, traffic: &Traffic) -> Cell {
        let way = self.random.pick(&traffic.ways);
        way.and_then(|way| self.random.pick(&way.cells)).copied().unwrap_or_default()
    }

    pub(super) fn tower_types(&self, game: &Defense) -> impl Iterator<Item = usize> + use<> {
        Vec::from_iter(game.config.offered_towers().filter(|&it| self.may_buy(it))).into_iter()
    }

    /// Whether it builds such towers, and upgrades those that the map came with.
    pub(super) fn may_buy(&self, tower_type: usize) -> bool {
        self.only.as_ref().is_none_or(|only| only.contains(&tower_type))
    }

    pub(super) fn range(&mut self, game: &Defense, site: Site) -> &[Cell] {
        let (cell, tower_type, level) = site;
        self.ranges.entry(site).or_insert_with(|| game.range(cell, tower_type, level))
    }
}

impl Planner<'_> {
    /// The danger that is left if the towers have `effect` once `cost` has been saved up.
    fn danger_with(&self, mut effect: Effect, cost: u32) -> u64 {
        self.forecast.delay(&mut effect, &self.effect, cost);
        self.forecast.danger(&effect, &self.traffic)
    }

    /// Keeps a purchase that leaves `danger` for `cost`, if it is the best yet and can be done.
    pub fn offer(
        &mut self,
        danger: u64,
        cost: u32,
        commands: impl FnOnce() -> Option<Vec<Command>>,
    ) {
        let worth = safety(danger).saturating_sub(safety(self.danger)) / u64::from(cost.max(1));
        if worth > self.best.worth
            && let Some(commands) = commands()
        {
            self.best = Purchase { commands, worth };
        }
    }
}

/// The opposite of `danger`, on a scale that grows in step with the towers' harm. On danger's own,
/// each tower is worth less than the one before, so no wall of several would ever beat a single one.
fn safety(danger: u64) -> u64 {
    (1 << 56) / (u128::from(danger.max(1)) << 16).isqrt() as u64
}

pub(super) fn cost(game: &Defense, tower_type: usize) -> u32 {
    game.config.towers[tower_type].levels[0].cost
}

pub(super) fn standing_effect(game: &Defense, forecast: &Forecast, traffic: &Traffic) -> Effect {
    let mut effect = forecast.no_effect();
    for tower in &game.state.towers {
        forecast.add(&mut effect, traffic, tower.site(), &tower.cover);
    }
    effect
}
