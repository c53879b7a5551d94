//! Blows, wounds and falls.

use super::board::{is_in_reach, is_line_open, is_within};
use super::{Actor, ActorId, Event, Face, Quest, Status, Tone};
use crate::game::quest::data::{Gear, Slot};
use crate::grid::Cell;

impl Quest {
    /// The dice with which `actor` could attack `target` from `from`, if it could.
    pub(super) fn dice_from(&self, actor: &Actor, from: Cell, target: Cell) -> Option<u32> {
        let grid = self.level.grid();
        let (east, south) = (from.x.abs_diff(target.x), from.y.abs_diff(target.y));
        let is_level = from.level == target.level;
        let dice = if from != target && east + south <= 1 && is_in_reach(grid, from, target) {
            actor.sheet.attack_dice()
        } else if is_level && east + south == 1 {
            return None;
        } else {
            let Gear::Weapon { dice, diagonal, range } = actor.sheet.worn(Slot::Hand)?.gear else {
                return None;
            };
            let is_across_corner = (east, south) == (1, 1)
                && (is_level || grid.floor_steps(from).abs_diff(grid.floor_steps(target)) <= 1);
            let reaches = diagonal && is_across_corner || is_within(from, target, range);
            (reaches && from != target && is_line_open(grid, from, target)).then_some(dice)?
        };
        (dice > 0).then_some(dice + actor.conditions.might)
    }

    pub(super) fn attack(&mut self, who: ActorId, target: ActorId) {
        let (attacker, cell) = (self.at(who), self.at(target).cell);
        let Some(dice) = self.dice_from(attacker, attacker.cell, cell) else { return };
        self.spend_action(who);
        self.at_mut(who).face(cell);
        self.at_mut(who).conditions.might = 0;
        self.strike(who, target, dice);
    }

    pub(super) fn strike(&mut self, who: ActorId, target: ActorId, dice: u32) {
        let (attack, defence) = (self.roll(dice), self.roll(self.at(target).defend_dice()));
        let shields = Face::shield_of(self.at(target).side).count(&defence);
        let skulls = Face::Skull.count(&attack);
        let damage = skulls.saturating_sub(shields);
        self.events.push(Event::Struck { who, target, attack, defence, damage });
        let (name, dice) =
            (self.at(target).title(), [counted(skulls, "skull"), counted(shields, "shield")]);
        let deed = match skulls {
            0 => format!("misses {name}"),
            _ => format!("attacks {name}: {}", dice.join(" against ")),
        };
        self.say_of(who, Tone::Plain, deed);
        self.wound(target, damage, Some(who));
    }

    /// Takes body from `who`. If a monster falls, its loot goes to the one it fell `by`.
    pub(super) fn wound(&mut self, who: ActorId, wounds: u32, by: Option<ActorId>) {
        let (tone, actor) = (self.tone_of_harm(who), self.at_mut(who));
        let wounds = wounds.min(actor.body);
        if wounds == 0 {
            return;
        }
        actor.body -= wounds;
        (actor.conditions.ward, actor.conditions.sleep) = (0, 0);
        let (cell, body) = (actor.cell, actor.body);
        self.events.push(Event::Wounded { who, cell, wounds, body });
        if body > 0 {
            return self.say_of(who, tone, format!("loses {wounds} body, and has {body} left"));
        }
        self.at_mut(who).status = Status::Fallen;
        self.events.push(Event::Fell { who, cell });
        self.say_of(who, tone, "falls");
        if let Some(victor) = by.filter(|_| self.at(who).is_monster()) {
            let loot = std::mem::take(&mut self.at_mut(who).loot);
            self.collect(victor, cell, loot);
        }
        self.tell_of_fall(who, by);
    }

    pub(super) fn heal(&mut self, who: ActorId, most: u32) {
        let actor = self.at_mut(who);
        let gained = most.min(actor.wounds());
        actor.body += gained;
        let body = actor.body;
        if gained > 0 {
            self.events.push(Event::Healed { who, gained, body });
            self.say_of(who, Tone::Good, format!("gets back {gained} body"));
        }
    }
}

pub(super) fn counted(count: u32, noun: &str) -> String {
    match count {
        0 => format!("no {noun}"),
        _ => crate::words::counted(count as usize, noun),
    }
}
