//! What the bot does when monsters are about. Worth is in thousandths of a point of danger.

use std::cmp::Reverse;

use super::allowed;
use crate::game::quest::data::{Effect, Gear};
use crate::game::quest::distance_map::DistanceMap;
use crate::game::quest::{Actor, Command, Conditions, Quest, Side};
use crate::grid::Cell;

/// After this many rounds with no wound, nobody hangs back any more.
const MOST_QUIET_ROUNDS: u32 = 5;
/// With this little body, a hero drinks, is healed or hangs back.
const LOW: u32 = 2;
/// The danger of a monster that is worth a spell, and of a fight that is worth a potion.
const DANGEROUS_MONSTER: u32 = 8;
const DANGEROUS_FIGHT: u32 = 14;
/// How far from the monsters is far enough, for those who hang back.
const SAFE_DISTANCE: u32 = 4;

struct Fight<'a> {
    quest: &'a Quest,
    /// How far each cell is from the monsters.
    distance: DistanceMap,
    is_desperate: bool,
}

pub(super) fn command(quest: &Quest, quiet_rounds: u32) -> Command {
    let foes: Vec<_> = quest.foes().map(|foe| foe.cell).collect();
    let distance = DistanceMap::new(&quest.board, &foes, 2 * quest.rules().alarm, [], |_, _| false);
    let is_desperate = quiet_rounds >= MOST_QUIET_ROUNDS || !quest.party_members().any(is_sturdy);
    let fight = Fight { quest, distance, is_desperate };
    let busy = quest.active().filter(|it| it.has_moved || it.has_acted);
    let ready =
        quest.party_members().filter(|it| !it.is_done && busy.is_none_or(|busy| busy.id == it.id));
    let best = || {
        let options = ready.clone().filter(|it| !it.has_acted && it.side == Side::Hero);
        let options =
            options.flat_map(|hero| fight.blow(hero).into_iter().chain(fight.spell(hero)));
        options.min_by_key(|&(worth, _)| Reverse(worth)).map(|(_, command)| command)
    };
    let placing = || {
        let actor = ready.clone().min_by_key(|it| !fight.hangs_back(it))?;
        fight.manoeuvre(actor).or(Some(Command::EndTurn(actor.id)))
    };
    potion(quest, true).or_else(best).or_else(placing).unwrap_or(Command::EndRound)
}

/// A healing spell or potion that would not be wasted.
pub(super) fn heal_command(quest: &Quest) -> Option<Command> {
    let spells = quest.party_members().flat_map(|hero| {
        let spells = hero.spells.iter().enumerate();
        spells.flat_map(move |(spell, it)| {
            let needy =
                quest.party_members().filter(|target| healing(quest, it.effect, target) > 0);
            needy.map(move |target| Command::Cast { who: hero.id, spell, target: target.id })
        })
    });
    spells.into_iter().find_map(|it| allowed(quest, it)).or_else(|| potion(quest, false))
}

/// How much body `effect` gives back, or 0 if it is better kept.
fn healing(quest: &Quest, effect: Effect, target: &Actor) -> u32 {
    let (Effect::Heal(most) | Effect::HealAll(most)) = effect else { return 0 };
    let touched = quest.touched_by(effect, target).into_iter();
    let gain: u32 = touched.map(|id| quest.at(id).wounds().min(most)).sum();
    let is_due = target.body <= LOW && target.wounds() >= LOW || gain >= 5;
    if is_due || target.wounds() >= most.max(4) && target.body <= LOW + 1 { gain } else { 0 }
}

fn potion(quest: &Quest, is_fighting: bool) -> Option<Command> {
    let is_dangerous = is_fighting && quest.foes().map(danger).sum::<u32>() >= DANGEROUS_FIGHT;
    quest.party_members().filter(|it| it.side == Side::Hero).find_map(|hero| {
        let item = hero.sheet.items.iter().position(|it| match it.item.gear {
            Gear::Potion(effect @ Effect::Heal(_)) => healing(quest, effect, hero) > 0,
            Gear::Potion(Effect::Might(_)) => is_dangerous && hero.conditions.might == 0,
            Gear::Potion(Effect::Ward(_)) => is_dangerous && hero.conditions.ward == 0,
            _ => false,
        })?;
        Some(Command::Drink { who: hero.id, item })
    })
}

fn danger(monster: &Actor) -> u32 {
    monster.sheet.creature.danger().max(1)
}

/// The worth of taking `share` thousandths of a monster's body.
fn harm(monster: &Actor, share: i32) -> i32 {
    share * monster.weight()
}

fn is_sturdy(actor: &Actor) -> bool {
    actor.side == Side::Hero && actor.body > LOW && !actor.sheet.creature.frail
}

impl Fight<'_> {
    fn hangs_back(&self, actor: &Actor) -> bool {
        actor.side == Side::Captive || !self.is_desperate && !is_sturdy(actor)
    }

    /// The free cells that `actor` can get to, its own first. It moves only once in a turn.
    fn stances(&self, actor: &Actor) -> Vec<Cell> {
        let steps = if actor.has_moved { 0 } else { actor.steps };
        self.quest.free_cells(actor, &self.quest.distances_for(actor, steps, !self.is_desperate))
    }

    fn distance_of(&self, cell: Cell) -> u32 {
        self.distance.steps_to(cell).unwrap_or(u32::MAX)
    }

    fn blow(&self, hero: &Actor) -> Option<(i32, Command)> {
        let (quest, hangs_back) = (self.quest, self.hangs_back(hero));
        let blows = self.stances(hero).into_iter().flat_map(|cell| {
            let exposure = SAFE_DISTANCE.saturating_sub(self.distance_of(cell)) as i32;
            let is_exposed = hangs_back && cell != hero.cell && self.distance_of(cell) <= 1;
            let foes = quest.foes().filter(move |foe| !is_exposed && hero.may_attack(foe));
            foes.filter_map(move |foe| {
                let odds = quest.odds(quest.blow_from(hero, cell, foe)?, foe);
                // Whoever needn't move strikes first, and can then make room for the others.
                let (command, haste) = match cell == hero.cell {
                    true => (Command::Attack { who: hero.id, target: foe.id }, 200),
                    false => (Command::Move { who: hero.id, to: cell }, 0),
                };
                Some((harm(foe, odds.worth()) + haste - 20 * exposure, command))
            })
        });
        blows.min_by_key(|&(worth, _)| Reverse(worth))
    }

    fn spell(&self, hero: &Actor) -> Option<(i32, Command)> {
        let quest = self.quest;
        let casts = hero.spells.iter().enumerate().flat_map(|(spell, it)| {
            let targets = quest.actors().filter(|target| target.is_standing());
            let targets = targets.filter(|target| target.is_monster() == it.effect.is_hostile());
            targets.filter_map(move |target| {
                let worth =
                    Some(self.worth_of(hero, it.effect, target)).filter(|&worth| worth > 0)?;
                let command = Command::Cast { who: hero.id, spell, target: target.id };
                Some((worth, allowed(quest, command)?))
            })
        });
        casts.min_by_key(|&(worth, _)| Reverse(worth))
    }

    /// What `effect` on `target` is worth, or 0 if the spell is better kept.
    fn worth_of(&self, hero: &Actor, effect: Effect, target: &Actor) -> i32 {
        let (quest, Conditions { might, ward, veil, sleep, daze, .. }) =
            (self.quest, target.conditions);
        let is_dangerous = quest.foes().map(danger).sum::<u32>() >= DANGEROUS_FIGHT;
        let is_dire =
            quest.party_members().any(|it| it.body <= LOW && self.distance_of(it.cell) <= 2);
        let is_prey = danger(target) >= DANGEROUS_MONSTER || is_dire || self.is_desperate;
        let is_engaged = self.distance_of(target.cell) <= 2;
        let rolled =
            |foe| quest.effect_odds(hero, hero.cell, effect, foe).map_or(0, |it| it.worth());
        match effect {
            Effect::Burn(wounds) if is_prey => {
                harm(target, (1000 * quest.burn_on(wounds, target) / target.body) as i32)
            }
            Effect::Strike(_) if is_prey => harm(target, rolled(target)),
            Effect::Blast(_) => {
                let touched = quest.touched_by(effect, target);
                let harms = touched.iter().map(|&id| quest.at(id));
                let harms = harms.map(|foe| harm(foe, rolled(foe)));
                if touched.len() > 1 || is_prey { harms.sum() } else { 0 }
            }
            Effect::Sleep(_) if danger(target) >= DANGEROUS_MONSTER && sleep == 0 => {
                harm(target, 900)
            }
            Effect::Daze(_) if is_prey && sleep + daze == 0 => harm(target, 200),
            Effect::Heal(_) | Effect::HealAll(_) => 1200 * healing(quest, effect, target) as i32,
            Effect::Ward(_) if is_dangerous && is_engaged && ward == 0 => 900,
            Effect::Might(_) if is_dangerous && is_engaged && is_sturdy(target) && might == 0 => {
                1500
            }
            Effect::Veil(_) if target.body <= LOW && is_engaged && veil == 0 => 2500,
            _ => 0,
        }
    }

    /// A move for someone who has nothing to strike: towards the fight, or out of it.
    fn manoeuvre(&self, actor: &Actor) -> Option<Command> {
        let stances = self.stances(actor).into_iter();
        let to = if self.hangs_back(actor) {
            let is_seen_from =
                |cell| self.quest.foes().any(|foe| self.quest.is_in_view(cell, foe.cell));
            let wanted = if actor.spells.is_empty() { 3 * SAFE_DISTANCE } else { SAFE_DISTANCE };
            let is_blind = |cell| !actor.spells.is_empty() && !is_seen_from(cell);
            stances.min_by_key(|&it| {
                self.distance_of(it).abs_diff(wanted).saturating_add(is_blind(it).into())
            })?
        } else if !actor.has_acted {
            stances.min_by_key(|&cell| self.distance_of(cell))?
        } else if self.is_in_the_way(actor) {
            stances.filter(|&it| it != actor.cell).min_by_key(|&cell| self.distance_of(cell))?
        } else {
            actor.cell
        };
        allowed(self.quest, Command::Move { who: actor.id, to })
    }

    /// Whether another hero could strike from where `actor` stands, and from nowhere else.
    fn is_in_the_way(&self, actor: &Actor) -> bool {
        let waiting = self.quest.party_members().filter(|it| !it.is_done && it.id != actor.id);
        let mut idle = waiting.filter(|it| is_sturdy(it) && self.blow(it).is_none());
        self.distance_of(actor.cell) == 1
            && idle.any(|it| {
                self.quest.distances_for(it, it.steps, true).steps_to(actor.cell).is_some()
            })
    }
}
