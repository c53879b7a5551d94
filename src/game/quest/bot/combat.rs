//! What the bot does when monsters are about. Worth is in thousandths of a point of danger.

use std::cmp::Reverse;

use super::spells::potion;
use super::{allowed, exploration};
use crate::game::quest::distance_map::DistanceMap;
use crate::game::quest::{Actor, Command, Quest, Team};
use crate::grid::Cell;

/// After this many rounds with no wound, nobody hangs back any more.
const MOST_QUIET_ROUNDS: u32 = 5;
/// With this little body, a hero drinks, is healed or hangs back.
pub(super) const LOW: u32 = 2;
/// How far from the monsters is far enough, for those who hang back.
const SAFE_DISTANCE: u32 = 4;

pub(super) struct Fight<'a> {
    pub quest: &'a Quest,
    /// How far each cell is from the monsters.
    distance: DistanceMap,
    pub is_desperate: bool,
    /// Whether nobody has been wounded for long.
    is_stuck: bool,
}

pub(super) fn command(quest: &Quest, quiet_rounds: u32) -> Command {
    let foes: Vec<_> = quest.foes().map(|foe| foe.cell).collect();
    let distance = DistanceMap::new(&quest.board, &foes, 2 * quest.rules().alarm, [], |_, _| false);
    let is_stuck = quiet_rounds >= MOST_QUIET_ROUNDS;
    let is_desperate = is_stuck || !quest.party_members().any(is_sturdy);
    let fight = Fight { quest, distance, is_desperate, is_stuck };
    let busy = quest.active().filter(|it| it.has_moved || it.has_acted);
    let ready =
        quest.party_members().filter(|it| !it.is_done && busy.is_none_or(|busy| busy.id == it.id));
    let best = || {
        let options = ready.clone().filter(|it| !it.has_acted && it.team == Team::Hero);
        let options = options
            .flat_map(|hero| [fight.blow(hero), fight.skill(hero, false), fight.spell(hero)])
            .flatten();
        options.min_by_key(|&(worth, _)| Reverse(worth)).map(|(_, command)| command)
    };
    let placing = || {
        let actor = ready.clone().min_by_key(|it| !fight.hangs_back(it))?;
        fight.manoeuvre(actor).or(Some(Command::EndTurn(actor.id)))
    };
    let free = || ready.clone().find_map(|hero| Some(fight.skill(hero, true)?.1));
    potion(quest, true).or_else(free).or_else(best).or_else(placing).unwrap_or(Command::EndRound)
}

pub(super) fn is_sturdy(actor: &Actor) -> bool {
    actor.team == Team::Hero && actor.body > LOW && !actor.sheet.creature.frail
}

impl Fight<'_> {
    fn hangs_back(&self, actor: &Actor) -> bool {
        actor.team == Team::Captive || !self.is_desperate && !is_sturdy(actor)
    }

    /// The free cells that `actor` can get to, its own first. It moves only once in a turn.
    fn stances(&self, actor: &Actor) -> Vec<Cell> {
        let steps = if actor.has_moved { 0 } else { actor.steps };
        self.quest.free_cells(actor, &self.quest.distances_for(actor, steps, !self.is_desperate))
    }

    pub fn distance_of(&self, cell: Cell) -> u32 {
        self.distance.steps_to(cell).unwrap_or(u32::MAX)
    }

    /// The cells that `hero` would act from. It may strike from under an announced attack, since it
    /// can still step out, but it never moves there.
    pub fn fighting_stances(&self, hero: &Actor) -> Vec<Cell> {
        let is_exposed = |cell| self.hangs_back(hero) && self.distance_of(cell) <= 1;
        let mut cells = self.stances(hero);
        cells.retain(|&it| it == hero.cell || !is_exposed(it) && !self.is_shunned(it));
        cells
    }

    /// Whether an announced attack covers `cell`. After long enough with no wound, that is risked.
    fn is_shunned(&self, cell: Cell) -> bool {
        !self.is_stuck && self.quest.is_threatened(cell)
    }

    /// Whoever needn't move strikes first, and can then make room for the others.
    pub fn place_worth(&self, hero: &Actor, cell: Cell) -> i32 {
        let exposure = SAFE_DISTANCE.saturating_sub(self.distance_of(cell)) as i32;
        200 * i32::from(cell == hero.cell) - 20 * exposure
    }

    fn blow(&self, hero: &Actor) -> Option<(i32, Command)> {
        let quest = self.quest;
        let blows = self.fighting_stances(hero).into_iter().flat_map(|cell| {
            quest.foes().filter(|foe| hero.may_attack(foe)).filter_map(move |foe| {
                let share = quest.odds(quest.blow_from(hero, cell, foe)?, foe).worth();
                let command = match cell == hero.cell {
                    true => Command::Attack { who: hero.id, target: foe.id },
                    false => Command::Move { who: hero.id, to: cell },
                };
                (share > 0)
                    .then(|| (share * quest.weight_of(foe) + self.place_worth(hero, cell), command))
            })
        });
        blows.min_by_key(|&(worth, _)| Reverse(worth))
    }

    /// A move for someone who has nothing to strike: towards the fight or out of it, and out from
    /// under what is announced.
    fn manoeuvre(&self, actor: &Actor) -> Option<Command> {
        let is_cut_off = |it: &Actor| self.distance_of(it.cell) == u32::MAX;
        // What can't be walked to is left behind, unless it is coming through a door.
        if !actor.has_moved
            && self.quest.party_members().all(is_cut_off)
            && self.quest.foes().all(|it| it.hearing().is_none() || self.is_stuck)
            && let Some(command) = exploration::press_on(self.quest, actor)
        {
            return Some(command);
        }
        let stances = self.stances(actor).into_iter().filter(|&it| !self.is_shunned(it));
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
        } else if self.is_shunned(actor.cell) || self.is_in_the_way(actor) {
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
