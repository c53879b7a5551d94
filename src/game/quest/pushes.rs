//! Pushing a figure back, into walls, other figures and known traps.

use super::{ActorId, Event, Quest, Tone};
use crate::game::quest::data::Damage;

impl Quest {
    /// Pushes `who` straight away from the one it is pushed `by`. If anything stops it short, it
    /// loses 1 body.
    pub(super) fn push(&mut self, who: ActorId, cells: u32, by: ActorId) {
        self.interrupt(who);
        let Some(side) = self.at(by).cell.facing(self.at(who).cell) else { return };
        self.say_of(who, self.tone_of_harm(who), "is pushed back");
        for _ in 0..cells {
            let from = self.at(who).cell;
            let to = self.level.grid().beyond(from, side);
            let is_open = self.board.open_neighbours(from).any(|it| it == to);
            if !is_open || !self.has_seen(to) || self.actor_at(to).is_some() {
                self.say_of(who, Tone::Plain, "hits something hard");
                return self.hurt(who, 1, Damage::Blades, by);
            }
            self.at_mut(who).cell = to;
            self.events.push(Event::Pushed { who, from, to });
            if self.at(who).is_monster() {
                if let Some(trap) = self.armed_trap(to) {
                    return self.spring(who, trap);
                }
                continue;
            }
            self.member_moved(who, Some(from), Some(to));
            let has_sprung = self.spring_traps(who, to, false);
            if self.at(who).is_standing() {
                self.arrive(who);
            }
            if has_sprung {
                return;
            }
        }
    }
}
