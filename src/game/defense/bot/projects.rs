//! What the bot might spend on next, and which of it is the best buy.

use super::Bot;
use super::outlook::{Effect, Outlook, Traffic};
use crate::game::defense::{Command, Defense};
use crate::grid::Cell;

/// How many cells beside the ways, and how many walls across them, it looks at in one thought.
const SITES: usize = 60;
const WALLS: usize = 24;

/// Commands that belong together, and the safety that they bring for each coin.
#[derive(Default)]
struct Project {
    commands: Vec<Command>,
    worth: u64,
}

/// One thought of the bot's.
pub(super) struct Survey<'a> {
    pub game: &'a Defense,
    pub outlook: Outlook<'a>,
    pub traffic: Traffic,
    effect: Effect,
    dread: u64,
    best: Project,
}

impl Bot {
    /// The commands of the best buy, or none if nothing would help.
    pub(super) fn best_project(&mut self, game: &Defense) -> Vec<Command> {
        let (outlook, traffic) = (Outlook::new(game), Traffic::new(game.ways()));
        let effect = standing_effect(game, &outlook, &traffic);
        let dread = outlook.dread(&effect, &traffic);
        let mut survey = Survey { game, outlook, traffic, effect, dread, best: Project::default() };
        self.consider_upgrades(&mut survey);
        for _ in 0..SITES {
            self.consider_site(&mut survey);
        }
        for _ in 0..WALLS {
            self.consider_wall(&mut survey);
        }
        survey.best.commands
    }

    fn consider_upgrades(&mut self, survey: &mut Survey) {
        let game = survey.game;
        for tower in game.towers() {
            let (blueprint, level) = (tower.blueprint, tower.level + 1);
            let Some(next) = game.numbers.towers[blueprint].levels.get(level) else { continue };
            let mut own = survey.outlook.no_effect();
            survey.outlook.add(
                &mut own,
                &survey.traffic,
                (tower.cell, blueprint, tower.level),
                tower.range,
            );
            let mut effect = survey.effect.without(&own);
            let range = self.range(game, tower.cell, blueprint, level);
            survey.outlook.add(&mut effect, &survey.traffic, (tower.cell, blueprint, level), range);
            let dread = survey.outlook.dread(&effect, &survey.traffic);
            survey.offer(dread, next.cost, || Some(vec![Command::Upgrade(tower.cell)]));
        }
    }

    /// Tries each kind of tower on some free cell near a way.
    fn consider_site(&mut self, survey: &mut Survey) {
        let game = survey.game;
        let is_free = |&cell: &Cell| game.is_buildable(cell) && !survey.traffic.is_trodden(cell);
        let mut tries = (1..=12).map(|nth| {
            let (cell, spread) = (self.somewhere_on(&survey.traffic), 1 + nth / 3);
            cell.offset(self.random.range(-spread..=spread), self.random.range(-spread..=spread))
        });
        let Some(cell) = tries.find(is_free) else { return };
        for blueprint in self.blueprints(game) {
            let mut effect = survey.effect.clone();
            let range = self.range(game, cell, blueprint, 0);
            survey.outlook.add(&mut effect, &survey.traffic, (cell, blueprint, 0), range);
            let dread = survey.outlook.dread(&effect, &survey.traffic);
            survey.offer(dread, cost(game, blueprint), || {
                let can_stand = game.courses.detours(&[cell], &[]).is_ok();
                can_stand.then(|| vec![Command::Build { cell, blueprint }])
            });
        }
    }

    pub(super) fn somewhere_on(&mut self, traffic: &Traffic) -> Cell {
        let way = self.random.pick(&traffic.ways);
        way.and_then(|way| self.random.pick(&way.cells)).copied().unwrap_or_default()
    }

    pub(super) fn blueprints(&self, game: &Defense) -> impl Iterator<Item = usize> + use<> {
        let only = self.only;
        (0..game.numbers.towers.len()).filter(move |&it| only.is_none_or(|only| only == it))
    }

    pub(super) fn range(
        &mut self,
        game: &Defense,
        cell: Cell,
        blueprint: usize,
        level: usize,
    ) -> &[Cell] {
        let known = self.ranges.entry((cell, blueprint, level));
        known.or_insert_with(|| game.range(cell, blueprint, level))
    }
}

impl Survey<'_> {
    /// Keeps a project that leaves `dread` for `cost`, if it is the best yet and can be done.
    pub fn offer(
        &mut self,
        dread: u64,
        cost: u32,
        commands: impl FnOnce() -> Option<Vec<Command>>,
    ) {
        let worth = safety(dread).saturating_sub(safety(self.dread)) / u64::from(cost.max(1));
        if worth > self.best.worth
            && let Some(commands) = commands()
        {
            self.best = Project { commands, worth };
        }
    }
}

/// The opposite of `dread`, on a scale that grows in step with the towers' harm. On dread's own,
/// each tower is worth less than the one before, so no wall of several would ever beat a single one.
fn safety(dread: u64) -> u64 {
    (1 << 56) / (u128::from(dread.max(1)) << 16).isqrt() as u64
}

pub(super) fn cost(game: &Defense, blueprint: usize) -> u32 {
    game.numbers.towers[blueprint].levels[0].cost
}

/// The effect of the towers that stand.
pub(super) fn standing_effect(game: &Defense, outlook: &Outlook, traffic: &Traffic) -> Effect {
    let mut effect = outlook.no_effect();
    for tower in &game.state.towers {
        outlook.add(&mut effect, traffic, (tower.cell, tower.blueprint, tower.level), &tower.cover);
    }
    effect
}
