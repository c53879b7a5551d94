//! What the game's events leave on the screen for a while. A battle's own effects keep the game's time,
//! and what is there to be read, or answers a click, keeps real time.

use egui::Color32;
use rustc_hash::FxHashMap;

use super::particles::Particles;
use crate::app::animation::bursts::Burst;
use crate::app::animation::lights::Lights;
use crate::app::theme;
use crate::game::defense::{FighterId, MobId};
use crate::grid::{Cell, Colour};
use crate::render::{Point, Stage};
use crate::world::TICKS_PER_SECOND;

const MOST_BURSTS: usize = 300;
const MOST_FLOATERS: usize = 40;
const FLINCH_SECONDS: f32 = 0.16;
const SWING_SECONDS: f32 = 0.4;
const RISING_SECONDS: f32 = 0.4;
const FLOATER_SECONDS: f32 = 1.3;
const BANNER_SECONDS: f32 = 3.0;
const ALARM_SECONDS: f32 = 0.9;
/// Rewards that fall within this many cells, and this early in one's life, are added up.
const MERGE_CELLS: f32 = 0.9;
const MERGE_AGE: f32 = 0.25;
pub const DUST: Colour = Colour::from_hex(0xc4b9a2);

/// Every `age` runs from 0 to 1.
#[derive(Default)]
pub struct Effects {
    bursts: Vec<ActiveBurst>,
    /// How many bursts there have been, so that no two look alike.
    count: u64,
    flinches: FxHashMap<Combatant, f32>,
    swings: FxHashMap<Combatant, Swing>,
    rising: FxHashMap<Cell, f32>,
    pub floaters: Vec<Floater>,
    pub banner: Option<Banner>,
    /// How strongly the screen's edge still glows for a lost life, from 1 down to 0.
    pub alarm: f32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Combatant {
    Mob(MobId),
    Fighter(FighterId),
}

/// A blow that is being struck.
#[derive(Clone, Copy)]
pub struct Swing {
    pub target: Point,
    pub is_shot: bool,
    pub age: f32,
}

/// The large words that open a wave or a boss's phase, and a line under them.
pub struct Banner {
    pub title: String,
    pub line: String,
    pub colour: Color32,
    /// The feet of a boss, whom it must not cover.
    pub avoids: Option<Point>,
    pub age: f32,
}

struct ActiveBurst {
    burst: Particles,
    at: Point,
    age: f32,
    seed: u64,
    keeps_real_time: bool,
}

/// A number or a word that floats up.
pub struct Floater {
    pub at: Point,
    pub amount: Amount,
    pub age: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amount {
    Cash(u32),
    LivesLost(u32),
    CriticalHit(u32),
    Word(&'static str, Color32),
}

impl Amount {
    /// Its text, colour and size.
    pub fn look(self) -> (String, Color32, f32) {
        match self {
            Self::Cash(cash) => {
                (format!("+{cash}"), theme::GOLD, if cash < 30 { 15.0 } else { 21.0 })
            }
            Self::LivesLost(lives) => (format!("−{lives} ♥"), theme::RED, 22.0),
            Self::CriticalHit(damage) => (format!("{damage}!"), theme::BRIGHT, 13.0),
            Self::Word(word, colour) => (word.to_owned(), colour, 14.0),
        }
    }
}

impl Effects {
    /// Adds `particles`, which keep the game's time.
    pub fn add(&mut self, particles: impl Into<Particles>, at: Point) {
        self.burst(particles.into(), at, false);
    }

    /// Dust where a tower comes or goes, which answers a click.
    pub fn raise_dust(&mut self, at: Point) {
        self.burst(Burst::Blast(DUST, 0.7).into(), at, true);
    }

    pub fn rise(&mut self, tower: Cell) {
        self.rising.insert(tower, 0.0);
    }

    pub fn flinch(&mut self, who: Combatant) {
        self.flinches.insert(who, 0.0);
    }

    pub fn swing(&mut self, who: Combatant, target: Point, is_shot: bool) {
        self.swings.insert(who, Swing { target, is_shot, age: 0.0 });
    }

    fn burst(&mut self, burst: Particles, at: Point, keeps_real_time: bool) {
        // Sparks are the most common, and the least missed.
        let room = if let Particles::Burst(Burst::Sparks(_)) | Particles::Spiral(_) = burst {
            MOST_BURSTS / 2
        } else {
            MOST_BURSTS
        };
        if self.bursts.len() < room || keeps_real_time {
            self.count += 1;
            let seed = self.count;
            self.bursts.push(ActiveBurst { burst, at, age: 0.0, seed, keeps_real_time });
        }
    }

    pub fn float(&mut self, amount: Amount, at: Point) {
        let is_near = |it: &&mut Floater| {
            it.age < MERGE_AGE && (it.at.x - at.x).hypot(it.at.y - at.y) < MERGE_CELLS
        };
        for earlier in self.floaters.iter_mut().filter(is_near) {
            if let (Amount::Cash(sum), Amount::Cash(more))
            | (Amount::LivesLost(sum), Amount::LivesLost(more)) = (&mut earlier.amount, amount)
            {
                return *sum = sum.saturating_add(more);
            } else if matches!(amount, Amount::Word(..)) && earlier.amount == amount {
                return;
            }
        }
        if self.floaters.len() < MOST_FLOATERS {
            self.floaters.push(Floater { at, amount, age: 0.0 });
        }
    }

    pub fn pass_tick(&mut self) {
        let seconds = 1.0 / TICKS_PER_SECOND as f32;
        self.age_bursts(seconds, false);
        self.flinches.retain(|_, age| outlives(age, seconds / FLINCH_SECONDS));
        self.swings.retain(|_, it| outlives(&mut it.age, seconds / SWING_SECONDS));
    }

    pub fn pass_real_time(&mut self, seconds: f32) {
        self.age_bursts(seconds, true);
        self.rising.retain(|_, age| outlives(age, seconds / RISING_SECONDS));
        self.floaters.retain_mut(|it| outlives(&mut it.age, seconds / FLOATER_SECONDS));
        self.banner.take_if(|it| !outlives(&mut it.age, seconds / BANNER_SECONDS));
        self.alarm = (self.alarm - seconds / ALARM_SECONDS).max(0.0);
    }

    fn age_bursts(&mut self, seconds: f32, is_real_time: bool) {
        self.bursts.retain_mut(|it| {
            it.keeps_real_time != is_real_time
                || outlives(&mut it.age, seconds / it.burst.seconds())
        });
    }

    /// How hard `who` is flinching, from 1 down to 0.
    pub fn flinch_of(&self, who: Combatant) -> Option<f32> {
        self.flinches.get(&who).map(|age| 1.0 - age)
    }

    pub fn swing_of(&self, who: Combatant) -> Option<Swing> {
        self.swings.get(&who).copied()
    }

    /// How much of its way up a new tower has left, from 1 down to 0.
    pub fn rising_at(&self, cell: Cell) -> Option<f32> {
        self.rising.get(&cell).map(|age| 1.0 - age)
    }

    pub fn add_to(&self, stage: &mut Stage, lights: &mut Lights) {
        for ActiveBurst { burst, at, age, seed, .. } in &self.bursts {
            burst.add(stage, lights, *at, *age, *seed);
        }
    }
}

/// Adds `more` to `age`, and says whether anything is left.
fn outlives(age: &mut f32, more: f32) -> bool {
    *age += more;
    *age < 1.0
}
