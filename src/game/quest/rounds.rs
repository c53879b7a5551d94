//! The order of play: every hero's turn, and then every monster's.

use serde::{Deserialize, Serialize};

use super::board::is_in_reach;
use super::distance_map::DistanceMap;
use super::{Actor, ActorId, Event, Quest, Team, Tone};
use crate::game::quest::data::{Ability, Stat};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Turn {
    /// The heroes and freed captives take commands, in any order.
    #[default]
    Heroes,
    /// The computer runs one monster in each tick.
    Monsters,
    /// The monsters take commands from the fifth player.
    Keeper,
}

impl Quest {
    /// Whether no monster could get at the party. Then it can march, and a round passes by itself
    /// after each action.
    pub fn is_calm(&self) -> bool {
        if self.foes().next().is_none() {
            return true;
        }
        let party_distances = self.party_distances();
        self.foes().all(|foe| !self.can_reach_party(foe, &party_distances))
    }

    /// Whether `monster` can get at the party. It may stand where nobody else could.
    pub(super) fn can_reach_party(&self, monster: &Actor, party_distances: &DistanceMap) -> bool {
        let (grid, from) = (self.level.grid(), monster.cell);
        self.board.open_neighbours(from).any(|cell| party_distances.steps_to(cell).is_some())
            || self.party_members().any(|it| is_in_reach(grid, from, it.cell))
            || monster.intent.is_some()
            || self.party_members().any(|it| self.can_aim_at(monster, it))
            || monster.hearing().is_some()
                && self.party_distances_for(true).steps_to(from).is_some()
    }

    /// Whether a shot or a hostile ability of `monster` reaches `foe` from where it stands.
    fn can_aim_at(&self, monster: &Actor, foe: &Actor) -> bool {
        let mut effects = monster.abilities().filter_map(|it| match it {
            Ability::Every { effect, .. } => Some(effect),
            _ => None,
        });
        monster.shots().next().is_some() && self.blow_from(monster, monster.cell, foe).is_some()
            || effects.any(|it| {
                it.is_hostile()
                    && it.range().is_some()
                    && self.can_aim(monster, monster.cell, it, foe)
            })
    }

    pub(super) fn begin_round(&mut self) {
        if self.state.turn == Turn::Heroes {
            self.wear_off(false);
        }
        self.wear_off(true);
        self.state.round += 1;
        self.state.turn = Turn::Heroes;
        self.give_turns(false);
        self.events.push(Event::RoundBegan(self.state.round));
    }

    /// Counts down what has held through one side's turns, which are over.
    fn wear_off(&mut self, of_monsters: bool) {
        for actor in self.state.actors.iter_mut().filter(|it| it.is_monster() == of_monsters) {
            let has = &mut actor.conditions;
            (has.silence, has.snare) = (has.silence.saturating_sub(1), has.snare.saturating_sub(1));
            actor.is_braced = false;
        }
    }

    /// Gives everyone of one side a fresh turn, and ends those of the other.
    fn give_turns(&mut self, to_monsters: bool) {
        let (mut random, dice) = (self.random(), self.rules().move_dice);
        self.state.active = None;
        for actor in self.state.actors.iter_mut().filter(|it| it.is_standing()) {
            (actor.has_moved, actor.has_acted, actor.is_done, actor.steps) =
                (false, false, true, 0);
            if actor.is_monster() != to_monsters {
                continue;
            }
            let conditions = &mut actor.conditions;
            actor.is_done = conditions.sleep > 0 || conditions.daze > 0;
            for count in [&mut conditions.sleep, &mut conditions.daze, &mut conditions.veil] {
                *count = count.saturating_sub(1);
            }
            let pace = actor.sheet.creature.pace;
            actor.roll = (0..dice).filter(|_| pace == 0).map(|_| 1 + random.below(6)).collect();
            if actor.conditions.snare == 0 {
                actor.steps = pace + actor.roll.iter().sum::<u32>() + actor.bonus(Stat::Steps);
            }
            actor.recharge();
        }
    }

    pub(super) fn end_round(&mut self) {
        if self.state.turn != Turn::Heroes || self.foes().next().is_none() {
            return self.begin_round();
        }
        self.wear_off(false);
        self.give_turns(true);
        let has_moves = self.state.has_keeper && self.foes().any(|foe| !foe.is_done);
        self.state.turn = if has_moves { Turn::Keeper } else { Turn::Monsters };
        self.events.push(Event::TurnPassed(self.state.turn));
        if self.land_intents() {
            self.conclude();
        }
    }

    pub(super) fn set_keeper(&mut self, has_keeper: bool) {
        self.state.has_keeper = has_keeper;
        let runner = if has_keeper { "A fifth player" } else { "The computer" };
        self.say(Tone::Plain, format!("{runner} runs the monsters."));
        if self.state.turn != Turn::Heroes {
            self.state.turn = if has_keeper { Turn::Keeper } else { Turn::Monsters };
            self.events.push(Event::TurnPassed(self.state.turn));
        }
    }

    /// Makes it the turn of `who`, which ends the one that was under way.
    pub(super) fn take_turn(&mut self, who: ActorId) {
        let before = self.state.active.replace(who).filter(|&before| before != who);
        if let Some(before) = before.filter(|&it| self.at(it).has_moved || self.at(it).has_acted) {
            self.end_turn(before);
        }
    }

    pub(super) fn end_turn(&mut self, who: ActorId) {
        let actor = self.at_mut(who);
        (actor.is_done, actor.steps, actor.has_acted) = (true, 0, true);
    }

    /// A move is never split, so an action ends one that has begun.
    pub(super) fn spend_action(&mut self, who: ActorId) {
        self.at_mut(who).has_acted = true;
        if self.at(who).has_moved || self.at(who).steps == 0 {
            self.end_turn(who);
        }
    }

    /// Sees what follows from a command or a monster's turn.
    pub(super) fn conclude(&mut self) {
        self.settle();
        self.review_tasks();
        self.check_outcome();
        if self.state.outcome.is_some() {
            return;
        }
        if let Some(who) = self.state.active
            && self.at(who).steps == 0
            && (self.at(who).has_acted || self.at(who).team == Team::Captive)
        {
            self.end_turn(who);
        }
        let is_begun = self.party_members().any(|it| it.has_moved || it.has_acted || it.is_done);
        let are_all_done = self.active().is_none();
        if self.state.turn == Turn::Heroes && is_begun && self.is_calm() {
            self.begin_round();
        } else if are_all_done && self.state.turn != Turn::Monsters {
            self.end_round();
        }
    }
}
