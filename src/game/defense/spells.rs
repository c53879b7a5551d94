//! The player's spells, from their casting to their effect.

use super::flight::Flight;
use super::state::{CastState, Owner};
use super::{Defense, Event, Refusal, ticks_of};
use crate::game::rules::require;
use crate::grid::Cell;

impl Defense {
    /// The ticks until the spell can be cast again.
    pub fn cooldown(&self, spell: usize) -> u64 {
        self.state.ready_at.get(&spell).map_or(0, |tick| tick.saturating_sub(self.state.ticks))
    }

    /// The damage of the spell and the strength of its soldiers now, as a percentage of its definition's.
    pub fn spell_power(&self, spell: usize) -> u32 {
        self.power_of(Owner::Spell(spell))
    }

    pub(super) fn check_cast(&self, spell: usize, cell: Cell) -> Result<(), Refusal> {
        require(self.config.offered_spells().any(|it| it == spell), Refusal::UnknownSpell)?;
        require(self.state.waves_started > 0, Refusal::TooEarly)?;
        require(self.cooldown(spell) == 0, Refusal::NotReady)?;
        require(self.level.grid().contains(cell), Refusal::OutOfRange)?;
        let needs_footing = self.config.spells[spell].soldiers.is_some();
        require(!needs_footing || self.can_hold(cell), Refusal::NoFooting)
    }

    pub(super) fn cast(&mut self, spell: usize, cell: Cell) {
        let (definition, now) = (&self.config.spells[spell], self.state.ticks);
        let after = |time| now + u64::from(ticks_of(time));
        self.state.ready_at.insert(spell, after(definition.cooldown));
        self.state.casts.push(CastState { spell, cell, lands_at: after(definition.delay) });
        self.events.push(Event::Cast { spell, cell });
    }

    pub(super) fn land_spells(&mut self) {
        let now = self.state.ticks;
        let due = Vec::from_iter(self.state.casts.extract_if(.., |it| it.lands_at <= now));
        for CastState { spell, cell, .. } in due {
            let definition = &self.config.spells[spell];
            let (attack, radius) = (definition.attack, definition.radius);
            let count = definition.soldiers.as_ref().map_or(0, |it| it.count);
            let leaves_at = Some(now + u64::from(ticks_of(definition.time)));
            self.events.push(Event::SpellLanded { spell, cell });
            if let Some(attack) = attack {
                let attack = attack.scaled(self.spell_power(spell));
                self.burst(Flight::new(cell.into()), radius, &attack, None, false);
            }
            for slot in 0..count {
                self.add_fighter(Owner::Spell(spell), slot, cell).leaves_at = leaves_at;
            }
        }
    }
}
