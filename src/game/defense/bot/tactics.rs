//! What the bot does during a wave: where it sends the hero, and when it casts.

use rustc_hash::FxHashMap;

use super::Bot;
use crate::game::defense::data::{Attack, SpellDefinition};
use crate::game::defense::state::{MobState, Owner};
use crate::game::defense::{Command, Defense, ticks_of};
use crate::grid::Cell;
use crate::world::TICKS_PER_SECOND;

/// A mob with no more steps than this to go is about to get through.
const LAST_STEPS: u64 = 7;
/// How many of the foremost mobs it thinks of casting on.
const CANDIDATES: usize = 24;
/// A spell is kept until it would do this many times its damage.
const WORTHWHILE: u64 = 4;
/// How many seconds ahead it looks for a place to meet a mob.
const SECONDS_AHEAD: u32 = 12;

impl Bot {
    /// Sends the hero to stop a mob that is getting away, and otherwise to where mobs are under most fire.
    pub(super) fn lead_hero(&mut self, game: &Defense) -> Option<Command> {
        let hero = game.hero_state().filter(|it| it.health > 0 && game.state.errand.is_none())?;
        let leader = foremost(game, |mob| !game.config.mobs[mob.mob_type].flies).next()?;
        let post = match steps_left(game, leader) <= 2 * LAST_STEPS {
            true if hero.holding.contains(&leader.id) => return None,
            true => meeting_place(game, leader, hero.from)?,
            false if hero.foe.is_some() => return None,
            false => self.hottest_cell(game, leader.course)?,
        };
        let command = Command::MoveHero(post);
        (apart(post, hero.post) > 1 && game.validate(command).is_ok()).then_some(command)
    }

    /// The cell of a course that the dearest towers cover, the last of them if there are several.
    fn hottest_cell(&mut self, game: &Defense, course: usize) -> Option<Cell> {
        *self.hottest.entry(course).or_insert_with(|| {
            let mut heat = FxHashMap::<Cell, u64>::default();
            for tower in &game.state.towers {
                let cost = u64::from(game.config.towers[tower.tower_type].cost_of(tower.level));
                tower.cover.iter().for_each(|&cell| *heat.entry(cell).or_default() += cost);
            }
            let way = game.courses.all[course].way.cells.iter().copied();
            way.filter(|&cell| game.can_hold(cell)).max_by_key(|cell| heat.get(cell).copied())
        })
    }
}

/// Casts a spell that is ready, if it would do enough or a mob is about to get through.
pub(super) fn cast(game: &Defense) -> Option<Command> {
    let mut ready = game.config.offered_spells().filter(|&spell| game.cooldown(spell) == 0);
    ready.find_map(|spell| {
        let definition = &game.config.spells[spell];
        let cell = match definition.attack {
            Some(attack) => best_burst(game, definition, attack.scaled(game.spell_power(spell))),
            None => {
                let is_free =
                    |it: &MobState| !game.config.mobs[it.mob_type].flies && !it.status.is_held;
                let leader = foremost(game, is_free).next()?;
                let cell = game.predict(*leader, ticks_of(definition.delay + 800)).cell();
                let is_covered = game.state.towers.iter().any(|it| it.cover.contains(&cell));
                (is_covered || steps_left(game, leader) <= LAST_STEPS).then_some(cell)
            }
        };
        Some(Command::Cast { spell, cell: cell? }).filter(|&it| game.validate(it).is_ok())
    })
}

fn best_burst(game: &Defense, spell: &SpellDefinition, attack: Attack) -> Option<Cell> {
    let mobs = foremost(game, |mob| attack.can_hit(&game.config.mobs[mob.mob_type]));
    let mobs = mobs.take(CANDIDATES).map(|mob| {
        let harm = attack.harm(&game.config.mobs[mob.mob_type], mob.status.phase).min(mob.health);
        let urgency = if steps_left(game, mob) <= LAST_STEPS { 4 * WORTHWHILE } else { 1 };
        (game.predict(*mob, ticks_of(spell.delay)), u64::from(harm.max(1)) * urgency)
    });
    let mobs = Vec::from_iter(mobs);
    let worth = |cell: Cell| {
        let hit = mobs.iter().filter(|(at, _)| at.distance(cell.into()) <= spell.radius);
        hit.map(|(_, worth)| worth).sum::<u64>()
    };
    let best = mobs.iter().map(|(at, _)| at.cell()).max_by_key(|&cell| worth(cell))?;
    (worth(best) >= WORTHWHILE * u64::from(attack.damage.max(1))).then_some(best)
}

/// The mobs that are wanted, those with the least way left first.
pub(super) fn foremost(
    game: &Defense,
    is_wanted: impl Fn(&MobState) -> bool,
) -> impl Iterator<Item = &MobState> {
    let mut mobs = Vec::from_iter(game.state.mobs.iter().filter(|mob| is_wanted(mob)));
    mobs.sort_by_cached_key(|mob| game.way_left(mob));
    mobs.into_iter()
}

fn steps_left(game: &Defense, mob: &MobState) -> u64 {
    game.courses.all[mob.course].steps_left(mob)
}

/// The first cell of the mob's way that a hero in `from` would reach before it.
fn meeting_place(game: &Defense, mob: &MobState, from: Cell) -> Option<Cell> {
    let speed = game.definition_of(Owner::Hero)?.speed;
    (1..=SECONDS_AHEAD).find_map(|seconds| {
        let cell = game.predict(*mob, seconds * TICKS_PER_SECOND).cell();
        (apart(from, cell) * 1200 <= seconds * speed && game.can_hold(cell)).then_some(cell)
    })
}

fn apart(a: Cell, b: Cell) -> u32 {
    a.x.abs_diff(b.x) + a.y.abs_diff(b.y) + 4 * a.level.abs_diff(b.level)
}
