//! What the bot might spend on next, and which of it is the best buy.

use super::Bot;
use super::outlook::{Effect, Outlook, Traffic};
use crate::game::defense::{Command, Defense};
use crate::grid::{Cell, Direction};

/// How many cells beside the ways, and how many walls across them, it looks at in one thought.
const SITES: usize = 60;
const WALLS: usize = 24;
const LONGEST_WALL: i32 = 9;
/// A wall is only begun if the cash for all but this many of its towers is there.
const TOWERS_ON_CREDIT: u32 = 3;

/// Commands that belong together, and the dread that they remove for each coin.
#[derive(Default)]
struct Project {
    commands: Vec<Command>,
    worth: u64,
}

/// One thought of the bot's.
struct Survey<'a> {
    game: &'a Defense,
    outlook: Outlook<'a>,
    traffic: Traffic,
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
            survey.outlook.add(&mut own, &survey.traffic, (blueprint, tower.level), tower.range);
            let mut effect = survey.effect.without(&own);
            let range = self.range(game, tower.cell, blueprint, level);
            survey.outlook.add(&mut effect, &survey.traffic, (blueprint, level), range);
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
            survey.outlook.add(&mut effect, &survey.traffic, (blueprint, 0), range);
            let dread = survey.outlook.dread(&effect, &survey.traffic);
            survey.offer(dread, cost(game, blueprint), || {
                let can_stand = game.courses.detours(&[cell], &[]).is_ok();
                can_stand.then(|| vec![Command::Build { cell, blueprint }])
            });
        }
    }

    /// Tries a line of towers across a way, from some obstacle if there is one in reach.
    fn consider_wall(&mut self, survey: &mut Survey) {
        let (game, middle) = (survey.game, self.somewhere_on(&survey.traffic));
        let Some(blueprint) = self.blueprints(game).min_by_key(|&it| cost(game, it)) else {
            return;
        };
        if !game.is_buildable(middle) || !survey.traffic.is_trodden(middle) {
            return;
        }
        let side = Direction::ALL[self.random.below(4) as usize];
        let arm = |side, length| {
            let cells = (1..length).map(move |steps| middle.steps(side, steps));
            cells.take_while(|&cell| game.is_buildable(cell))
        };
        let most = (game.cash() / cost(game, blueprint) + TOWERS_ON_CREDIT) as usize;
        let free_arm = arm(side.opposite(), self.random.range(1..=LONGEST_WALL));
        let mut cells: Vec<_> = std::iter::once(middle)
            .chain(arm(side, LONGEST_WALL))
            .chain(free_arm)
            .take(most)
            .collect();
        // A wall that closes the way altogether is tried again with a gap at its end.
        let detours = game.courses.detours(&cells, &[]).or_else(|_| {
            cells.pop();
            game.courses.detours(&cells, &[])
        });
        let Some(detours) = detours.ok().filter(|it| !it.is_empty()) else { return };
        let mut ways = survey.traffic.ways.clone();
        for detour in &detours {
            let same = ways.iter_mut().filter(|way| !way.flies && way.route == detour.route);
            same.for_each(|way| way.clone_from(detour));
        }
        let traffic = Traffic::new(ways);
        let mut effect = standing_effect(game, &survey.outlook, &traffic);
        for &cell in &cells {
            survey.outlook.add(
                &mut effect,
                &traffic,
                (blueprint, 0),
                self.range(game, cell, blueprint, 0),
            );
        }
        let dread = survey.outlook.dread(&effect, &traffic);
        survey.offer(dread, cost(game, blueprint) * cells.len() as u32, || {
            Some(cells.iter().map(|&cell| Command::Build { cell, blueprint }).collect())
        });
    }

    fn somewhere_on(&mut self, traffic: &Traffic) -> Cell {
        let way = self.random.pick(&traffic.ways);
        way.and_then(|way| self.random.pick(&way.cells)).copied().unwrap_or_default()
    }

    fn blueprints(&self, game: &Defense) -> impl Iterator<Item = usize> + use<> {
        let only = self.only;
        (0..game.numbers.towers.len()).filter(move |&it| only.is_none_or(|only| only == it))
    }

    fn range(&mut self, game: &Defense, cell: Cell, blueprint: usize, level: usize) -> &[Cell] {
        let known = self.ranges.entry((cell, blueprint, level));
        known.or_insert_with(|| game.range(cell, blueprint, level))
    }
}

impl Survey<'_> {
    /// Keeps a project that leaves `dread` for `cost`, if it is the best yet and can be done.
    fn offer(&mut self, dread: u64, cost: u32, commands: impl FnOnce() -> Option<Vec<Command>>) {
        let worth = self.dread.saturating_sub(dread) / u64::from(cost.max(1));
        if worth > self.best.worth
            && let Some(commands) = commands()
        {
            self.best = Project { commands, worth };
        }
    }
}

fn cost(game: &Defense, blueprint: usize) -> u32 {
    game.numbers.towers[blueprint].levels[0].cost
}

/// The effect of the towers that stand.
fn standing_effect(game: &Defense, outlook: &Outlook, traffic: &Traffic) -> Effect {
    let mut effect = outlook.no_effect();
    for tower in &game.state.towers {
        outlook.add(&mut effect, traffic, (tower.blueprint, tower.level), &tower.cover);
    }
    effect
}
