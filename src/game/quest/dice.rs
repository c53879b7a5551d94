//! The combat dice, and their exact odds.

use super::data::MAX_DICE;
use super::{Quest, Team};
use crate::random::Random;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    /// A hit. A die has three.
    Skull,
    /// It saves a hero or a captive. A die has two.
    HeroShield,
    /// It saves a monster. A die has one.
    MonsterShield,
}

impl Face {
    const DIE: [Self; 6] = {
        use Face::*;
        [Skull, Skull, Skull, HeroShield, HeroShield, MonsterShield]
    };

    pub fn shield_of(team: Team) -> Self {
        if team == Team::Monster { Self::MonsterShield } else { Self::HeroShield }
    }

    pub(crate) fn count(self, dice: &[Self]) -> u32 {
        dice.iter().filter(|&&face| face == self).count() as u32
    }

    /// In how many ways `dice` dice show this face no times, once, twice and so on.
    fn ways(self, dice: u32) -> [u64; MAX_DICE as usize + 1] {
        let hits = u64::from(self.count(&Self::DIE));
        let mut ways = [0; _];
        ways[0] = 1;
        for rolled in 0..dice as usize {
            for count in (0..=rolled).rev() {
                ways[count + 1] += ways[count] * hits;
                ways[count] *= 6 - hits;
            }
        }
        ways
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Odds {
    pub attack: u32,
    pub defend: u32,
    /// The wounds that a resistance or a shield takes off the damage.
    pub absorbed: u32,
    shield: Face,
    body: u32,
    /// The most damage that there can be.
    most: u32,
}

impl Odds {
    /// The odds of `attack` dice against `defend` dice of a figure of `team` that has `body` left.
    pub fn new(attack: u32, defend: u32, team: Team, body: u32) -> Self {
        let (attack, defend) = (attack.min(MAX_DICE), defend.min(MAX_DICE));
        Self { attack, defend, absorbed: 0, shield: Face::shield_of(team), body, most: u32::MAX }
    }

    pub(super) fn reduced(self, absorbed: u32, most: u32) -> Self {
        Self { absorbed, most: if most < self.body { most } else { self.most }, ..self }
    }

    /// The chance of any damage, from 0 to 1.
    pub fn chance(self) -> f64 {
        self.mean_of(|damage| u32::from(damage > 0))
    }

    /// The chance that the defender falls, from 0 to 1.
    pub fn chance_to_fell(self) -> f64 {
        self.mean_of(|damage| u32::from(damage >= self.body))
    }

    #[cfg(test)]
    pub fn mean(self) -> f64 {
        self.mean_of(|damage| damage)
    }

    /// The thousandths of the defender's body that the blow takes, on the mean. Decisions use
    /// this, since it is the same on every machine.
    pub(super) fn worth(self) -> i32 {
        let (sum, rolls) = self.sum_of(|damage| damage.min(self.body));
        (1000 * sum / rolls / u128::from(self.body.max(1))) as i32
    }

    fn mean_of(self, value: impl Fn(u32) -> u32) -> f64 {
        let (sum, rolls) = self.sum_of(value);
        sum as f64 / rolls as f64
    }

    /// The sum of the damage's `value` over all rolls, and how many rolls there are.
    fn sum_of(self, value: impl Fn(u32) -> u32) -> (u128, u128) {
        let (skulls, shields) = (Face::Skull.ways(self.attack), self.shield.ways(self.defend));
        let mut sum = 0;
        for hits in 0..=self.attack {
            for saves in 0..=self.defend {
                let ways = skulls[hits as usize] * shields[saves as usize];
                let damage = hits.saturating_sub(saves + self.absorbed).min(self.most);
                sum += u128::from(ways) * u128::from(value(damage));
            }
        }
        (sum, 6u128.pow(self.attack + self.defend))
    }
}

impl Quest {
    /// A stream for one roll, so that a save needs only to count the rolls.
    pub(super) fn random(&mut self) -> Random {
        self.state.rolls = self.state.rolls.wrapping_add(1);
        Random::with_stream(self.state.seed, self.state.rolls)
    }

    pub(super) fn roll(&mut self, dice: u32) -> Vec<Face> {
        let mut random = self.random();
        (0..dice.min(MAX_DICE)).map(|_| Face::DIE[random.below(6) as usize]).collect()
    }
}
