//! The mobs that the bot expects, and its guess at what one tower would do to them.

use crate::game::defense::data::{
    Ability, Level, Missile, MobDefinition, MobEffect, Soldiers, TowerDefinition,
};
use crate::game::defense::{Defense, references};

/// How many waves it thinks of, the present one included.
const WAVES_AHEAD: usize = 4;
/// Shares and multiples are in thousandths.
pub(super) const WHOLE: u64 = 1000;
/// The longest that soldiers are expected to hold one mob, in milliseconds.
const LONGEST_HOLD: u64 = 6000;

/// The mobs of one group that take one course.
pub(super) struct Threat<'a> {
    mob_type: &'a MobDefinition,
    pub course: usize,
    pub health: u64,
    /// The milliseconds from one of them to the next, and their number.
    interval: u64,
    count: u64,
    pub weight: u64,
    /// What the bot can have spent by the time that they come.
    pub budget: u64,
}

/// What towers do to one mob.
#[derive(Clone, Copy, Default)]
pub(super) struct Dealt {
    /// In thousandths of a hit point.
    pub damage: u64,
    /// The percentage of slowing, or of more damage taken, summed over the cells of the way.
    pub slowing: u64,
    pub strongest_slow: u64,
}

impl<'a> Threat<'a> {
    /// Those of the next few waves, with the mobs that they summon.
    pub fn all(game: &'a Defense) -> Vec<Self> {
        let is_under_way = !game.state.spawners.is_empty() || !game.state.mobs.is_empty();
        let first = game.waves_started().saturating_sub(usize::from(is_under_way));
        let waves = (first..first + WAVES_AHEAD).map_while(|wave| Some((wave, game.listed(wave)?)));
        let reward = |mob_type: usize| u64::from(game.config.mobs[mob_type].reward);
        let on_map = game.state.mobs.iter().map(|mob| reward(mob.mob_type)).sum::<u64>();
        let (mut threats, mut budget) = (Vec::new(), u64::from(game.cash()));
        for (wave, listed) in waves {
            let groups = game.schedule[listed].iter().zip(&game.config.waves[listed].groups);
            for (squad, group) in groups.clone().filter(|it| it.1.count > 0) {
                let turns = squad.courses.len() as u64;
                let count = u64::from(group.count).div_ceil(turns);
                for kind in references::with_summoned(&game.config, [squad.mob_type].into_iter()) {
                    let (mob_type, is_sent) = (&game.config.mobs[kind], kind == squad.mob_type);
                    let brood = if is_sent { 1 } else { 3 };
                    // Few mobs need get through to lose the game, so a great crowd is no greater risk.
                    let risk = (count * u64::from(mob_type.lives)).min(10);
                    let health = u64::from(game.health_in(wave, group, mob_type.health));
                    threats.extend(squad.courses.iter().map(|&course| Self {
                        mob_type,
                        course,
                        health: health * staying_power(mob_type) / 100,
                        interval: u64::from(group.interval) * turns / brood,
                        count: count * brood,
                        weight: risk << (2 * (WAVES_AHEAD - (wave - first))),
                        budget,
                    }));
                }
            }
            budget += match wave < game.waves_started() {
                true => on_map,
                false => {
                    groups.map(|(it, group)| reward(it.mob_type) * u64::from(group.count)).sum()
                }
            };
        }
        threats
    }

    /// What a tower does to each that covers `cells` of their way, and whose shots come back
    /// across it `returns` thousandths of a time.
    pub fn dealt(&self, tower: &TowerDefinition, level: &Level, cells: u64, returns: u64) -> Dealt {
        let attack = tower.attack(level);
        let mut dealt = level.soldiers.as_ref().map(|it| self.held_by(it)).unwrap_or_default();
        if !level.shoots() || !attack.can_hit(self.mob_type) {
            return dealt;
        }
        let speed = u64::from(self.mob_type.speed);
        let swath = match tower.missile {
            Missile::Arrow | Missile::Shell => u64::from(level.splash) * 3 / 2,
            Missile::Bolt | Missile::Ball => 900 + returns,
        };
        let spacing = (self.interval * speed / 1000).max(100);
        let shots = 1 + u64::from(level.extra_targets);
        let at_once = (shots * (WHOLE + WHOLE * swath / spacing)).min(WHOLE * self.count.min(6));
        // A mob is shot at while it is in range, but a crowd shares the tower's time.
        let in_range = cells * 1_000_000 / speed;
        let own_share = (self.interval * (self.count - 1) + in_range) / self.count;
        let seen = if level.sees_hidden { 100 } else { visible_share(self.mob_type) };
        let under_fire = in_range.min(own_share * at_once / WHOLE) * seen / 100;
        let critical = attack.scaled(200).harm(self.mob_type, 0) * level.critical.min(100) / 100;
        let harm = u64::from(attack.harm(self.mob_type, 0)) + u64::from(critical / 2);
        let harm = harm.min(self.health) * under_fire;
        let poisoned = (under_fire * u64::from(level.poison_time) / u64::from(level.reload))
            .min(under_fire + u64::from(level.poison_time));
        dealt.damage += harm.saturating_mul(WHOLE + returns / 2) / u64::from(level.reload);
        dealt.damage =
            dealt.damage.saturating_add(poisoned * u64::from(attack.poison_harm(self.mob_type, 0)));
        let stunned = (level.stun * level.stun_time / level.reload).min(50);
        let slow = u64::from(level.slow + stunned + level.weaken) * seen / 100;
        let reached = if level.splash > 0 { cells } else { cells * under_fire / in_range.max(1) };
        dealt.slowing += slow * reached;
        dealt.strongest_slow = dealt.strongest_slow.max(slow);
        dealt
    }

    fn held_by(&self, Soldiers { count, fighter }: &Soldiers) -> Dealt {
        let mob = self.mob_type;
        if mob.flies {
            return Dealt::default();
        }
        let toughness = (self.health * 10_000 / u64::from(mob.health)).isqrt();
        let blow = (u64::from(mob.attack) * toughness / 100).saturating_sub(fighter.armour.into());
        let (soldiers, holds) = (u64::from(*count), u64::from(fighter.holds.max(1)));
        // They fall and come back, so they have only so much time to share among the group.
        let lifetime = u64::from(fighter.health) * 1000 / blow.max(1) / holds;
        let (passing, cycle) =
            (self.interval * (self.count - 1), lifetime + u64::from(fighter.returns));
        let fighting = lifetime.min(LONGEST_HOLD) + passing * lifetime / cycle.max(1);
        let fought = (soldiers * fighting / self.count).min(soldiers * LONGEST_HOLD);
        let harm =
            u64::from(fighter.attack.harm(mob, 0)) * if fighter.splash > 0 { 3 } else { 2 } / 2;
        let held_for = (fought * holds).min(LONGEST_HOLD) * u64::from(fighter.holds.min(1));
        Dealt {
            damage: harm * fought * WHOLE / u64::from(fighter.reload),
            slowing: held_for * u64::from(mob.speed) / 10_000,
            strongest_slow: 30 + 25 * holds.min(3),
        }
    }
}

/// Its health with what heals and shields it, as a percentage.
fn staying_power(mob: &MobDefinition) -> u64 {
    let effects = mob.all_abilities().filter_map(Ability::effect);
    let helps =
        effects.filter(|it| matches!(it, MobEffect::Heal { .. } | MobEffect::Shield { .. }));
    100 + 30 * helps.count() as u64
}

/// The percentage of its time that towers can aim at it.
fn visible_share(mob: &MobDefinition) -> u64 {
    let hidden = |ability: &Ability| match *ability {
        Ability::Every { time, effect: MobEffect::Hide { time: hidden, .. }, .. } => {
            hidden * 100 / time
        }
        _ => 0,
    };
    100 - u64::from(mob.abilities.iter().map(hidden).max().unwrap_or(0).min(100))
}
