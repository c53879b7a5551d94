//! Which of the map's waves each wave of a game is, and how tough. In an endless game the last
//! few come round again and again.

use super::Defense;
use super::data::{Variant, WaveGroup, percent_of};

/// A game that reaches this many waves is won, since no player has that long.
pub(super) const MOST_WAVES: usize = 10_000;

impl Defense {
    pub fn is_endless(&self) -> bool {
        self.config.setup.variant == Variant::Endless
    }

    /// How many waves there are to beat, unless they are endless.
    pub fn wave_count(&self) -> Option<usize> {
        (!self.is_endless()).then_some(self.config.waves.len())
    }

    /// The place of `wave` among the config's, if the game has so many.
    pub(super) fn listed(&self, wave: usize) -> Option<usize> {
        let count = self.config.waves.len();
        if wave < count {
            return Some(wave);
        }
        let repeated = count.min(self.config.endless_waves.max(1) as usize);
        let is_repeat = self.is_endless() && count > 0 && wave < MOST_WAVES;
        is_repeat.then(|| count - repeated + (wave - count) % repeated)
    }

    /// The hit points of each mob of `group` in `wave`, if its kind has `usual`.
    pub fn health_in(&self, wave: usize, group: &WaveGroup, usual: u32) -> u32 {
        let later = wave - self.listed(wave).unwrap_or(wave);
        let grow = |percent, _| percent_of(percent, 100 + self.config.endless_growth);
        let growth = (0..later).fold(100, grow);
        group.health(usual, percent_of(self.config.toughness, growth))
    }

    /// How many waves have come and wholly gone. This is the score of an endless game.
    pub fn waves_cleared(&self) -> usize {
        let mobs = self.state.mobs.iter().filter(|mob| self.spawner_of(mob.course).is_none());
        let spawning = self.state.spawners.iter().map(|it| it.wave);
        let under_way = mobs.map(|mob| mob.wave).chain(spawning).chain(self.state.lost_to);
        let under_way = std::collections::BTreeSet::from_iter(under_way);
        self.state.waves_started.saturating_sub(under_way.len())
    }
}
