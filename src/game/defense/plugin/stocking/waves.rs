//! Composes waves for a map's routes, from one theme of mobs.

use super::config::{STOCKING, Theme};
use crate::dungeon::Dungeon;
use crate::game::defense::data::{DefenseConfig, MobDefinition, Wave, WaveGroup};
use crate::path::{Mover, Route, Tracer};
use crate::random::Random;

/// A route that mobs of one sort can follow.
struct Lane {
    name: String,
    length: u32,
}

struct Composer<'a> {
    config: &'a DefenseConfig,
    walked: Vec<Lane>,
    flown: Vec<Lane>,
    /// How many groups of walkers there have been, who take the open routes in turn.
    turn: usize,
    random: &'a mut Random,
}

/// Each wave brings at most one new kind of mob and one new route, and the last brings a boss.
pub(super) fn compose(dungeon: &Dungeon, random: &mut Random) -> Vec<Wave> {
    let (config, mut tracer) = (dungeon.defense_config(), Tracer::new());
    let mut lane = |route: &Route| {
        let length = tracer.trace(dungeon.grid(), route).length()?.max(1) as u32;
        Some(Lane { name: route.name.clone(), length })
    };
    let routes = |mover| dungeon.routes().iter().filter(move |route| route.mover == mover);
    let walked = Vec::from_iter(routes(Mover::Walker).filter_map(&mut lane));
    let mut flown = Vec::from_iter(routes(Mover::Flyer).filter_map(&mut lane));
    if flown.is_empty() {
        flown.extend(routes(Mover::Walker).filter_map(|route| lane(&route.as_flown())));
    }
    match random.pick(&STOCKING.waves.themes).filter(|_| !walked.is_empty()) {
        Some(theme) => Composer { config: &config, walked, flown, turn: 0, random }.waves(theme),
        None => Vec::new(),
    }
}

impl<'a> Composer<'a> {
    fn waves(&mut self, theme: &Theme) -> Vec<Wave> {
        let last = STOCKING.waves.count.pick(self.random) - 1;
        let (mut waiting, mut known) = (self.cast(theme).into_iter(), Vec::new());
        let bosses = self.mobs(&theme.bosses);
        let mut waves = Vec::new();
        for number in 0..=last {
            let is_due = number < STOCKING.waves.quick_starts || number % 2 == 0;
            let new = match number == last {
                true => bosses.first().copied(),
                false => is_due.then(|| waiting.next()).flatten(),
            };
            // A new kind has one escort. Later waves mix more of those that are known.
            let escorts = if new.is_some() && number < last { 1 } else { 2 + 2 * number / last };
            self.random.shuffle(&mut known);
            let others = known.iter().copied().take(escorts as usize);
            let mut mobs = Vec::from_iter(new.into_iter().chain(others));
            if mobs.iter().all(|mob| mob.flies) {
                mobs.extend(known.iter().find(|mob| !mob.flies));
            }
            waves.push(self.wave(&mobs, number, last));
            known.extend(new);
        }
        waves
    }

    /// Those of `names` that have a way on this map, in order.
    fn mobs(&self, names: &[String]) -> Vec<&'a MobDefinition> {
        let config = self.config;
        let mobs = names.iter().filter_map(|name| Some(&config.mobs[config.mob_named(name)?]));
        mobs.filter(|mob| !mob.flies || !self.flown.is_empty()).collect()
    }

    /// The kinds in the order in which they come: two plain ones, and then tricks and a flyer.
    fn cast(&mut self, theme: &Theme) -> Vec<&'a MobDefinition> {
        let (mut cast, mut tricks) = (self.mobs(&theme.plain), self.mobs(&theme.tricks));
        self.random.shuffle(&mut cast[1..]);
        cast.truncate(2);
        self.random.shuffle(&mut tricks);
        if let Some(&flyer) = self.random.pick(&self.mobs(&theme.flyers)) {
            tricks.insert(1 + self.random.below(2) as usize, flyer);
        }
        cast.extend(tricks);
        cast
    }

    /// The wave `number`, from 0 to `last`. In the last, the first of `mobs` is the boss.
    fn wave(&mut self, mobs: &[&MobDefinition], number: u32, last: u32) -> Wave {
        let settings = &STOCKING.waves;
        let pay = settings.pay.at(number, last) / mobs.len() as u32;
        // A route opens in every other wave, and the first walkers of that wave take it.
        let newest = number as usize / 2;
        if number.is_multiple_of(2) && newest < self.walked.len() {
            self.turn = newest;
        }
        let (mut wave, mut delay) = (Wave::default(), 0);
        for (index, mob) in mobs.iter().enumerate() {
            let is_boss = number == last && index == 0;
            let most = if is_boss { 1 } else { settings.most_in_group };
            let count = (pay / mob.reward.max(1)).clamp(1, most);
            let interval = settings.duration.pick(self.random) / count / 50 * 50;
            let lane = match mob.flies {
                true => &self.flown[number as usize % self.flown.len().min(newest + 1)],
                false => &self.walked[self.turn % self.walked.len().min(newest + 1)],
            };
            self.turn += usize::from(!mob.flies);
            // A shorter way gives the towers less time.
            let mut toughness = (100 * lane.length / self.walked[0].length).clamp(1, 100);
            if mob.flies {
                toughness = (toughness * settings.flyer_health).div_ceil(100);
            }
            if is_boss {
                toughness = (toughness * settings.boss_health).div_ceil(100);
            }
            wave.groups.push(WaveGroup {
                interval: interval.clamp(settings.interval.0, settings.interval.1),
                route: Some(lane.name.clone()),
                delay,
                toughness,
                ..WaveGroup::new(&mob.name, count)
            });
            delay += settings.stagger.pick(self.random) / 500 * 500;
        }
        let wanted = u64::from(settings.strength.at(number * number, last * last));
        let strength = wave.strength(self.config).max(1);
        for group in &mut wave.groups {
            group.toughness = (u64::from(group.toughness) * wanted / strength).max(1) as u32;
        }
        wave
    }
}
