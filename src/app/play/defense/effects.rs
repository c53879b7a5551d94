//! What the game's events leave on the screen for a while. A battle's own effects keep the game's time,
//! and what is there to be read, or answers a click, keeps real time.

use egui::Color32;
use rustc_hash::FxHashMap;

use super::{DrawContext, figures, shots};
use crate::app::animation::bursts::Burst;
use crate::app::animation::lights::Lights;
use crate::app::theme;
use crate::game::defense::data::Missile;
use crate::game::defense::{Event, MobId};
use crate::grid::{Cell, Colour};
use crate::render::{Point, Stage};
use crate::world::{self, TICKS_PER_SECOND};

const MOST_BURSTS: usize = 300;
const MOST_FLOATERS: usize = 40;
const FLINCH_SECONDS: f32 = 0.16;
const RISING_SECONDS: f32 = 0.4;
const FLOATER_SECONDS: f32 = 1.3;
const BANNER_SECONDS: f32 = 2.4;
const ALARM_SECONDS: f32 = 0.9;
/// Rewards that fall within this many cells, and this early in one's life, are added up.
const MERGE_CELLS: f32 = 0.9;
const MERGE_AGE: f32 = 0.25;
const SPARK: Colour = Colour::from_hex(0xffd75a);
const DUST: Colour = Colour::from_hex(0xc4b9a2);
const MAGIC: Colour = Colour::from_hex(0xa878f4);
const LEAK: Colour = Colour::from_hex(0xff4040);

/// Every `age` runs from 0 to 1.
#[derive(Default)]
pub struct Effects {
    bursts: Vec<ActiveBurst>,
    /// How many bursts there have been, so that no two look alike.
    count: u64,
    flinches: FxHashMap<MobId, f32>,
    rising: FxHashMap<Cell, f32>,
    pub floaters: Vec<Floater>,
    /// The large words that open a wave, and their age.
    pub banner: Option<(String, f32)>,
    /// How strongly the screen's edge still glows for a lost life, from 1 down to 0.
    pub alarm: f32,
}

struct ActiveBurst {
    burst: Burst,
    at: Point,
    age: f32,
    seed: u64,
    keeps_real_time: bool,
}

/// A number that floats up.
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
        }
    }
}

impl Effects {
    pub fn handle(&mut self, event: &Event, context: &mut DrawContext) {
        let (game, in_view) = (context.game, context.in_view);
        match *event {
            Event::Built(cell) | Event::Upgraded(cell) => {
                self.rising.insert(cell, 0.0);
                self.burst(Burst::Blast(DUST, 0.7), context.floor(cell), true);
            }
            Event::Sold { cell, refund } => {
                self.burst(Burst::Blast(DUST, 0.7), context.floor(cell), true);
                self.float(Amount::Cash(refund), context.above(cell.into(), 30.0));
            }
            Event::WaveStarted { wave, bonus } => {
                let is_last = wave + 1 == game.config().waves.len();
                let mut words =
                    if is_last { "The last wave".to_owned() } else { format!("Wave {}", wave + 1) };
                words.extend((bonus > 0).then(|| format!("   +{bonus}")));
                self.banner = Some((words, 0.0));
            }
            Event::Fired(cell) if in_view.contains(cell) => {
                let Some(tower) = game.tower(cell) else { return };
                let definition = &game.config().towers[tower.tower_type];
                if matches!(definition.missile, Missile::Shell | Missile::Ball)
                    || shots::chills(definition)
                {
                    let flash = Burst::Flash(shots::colour_of(definition));
                    self.burst(flash, figures::muzzle(&tower, context), false);
                }
            }
            Event::Hit { mob, at, damage, critical } if in_view.contains(at.cell()) => {
                self.flinches.insert(mob, 0.0);
                self.burst(Burst::Sparks(SPARK), context.above(at, shots::CHEST), false);
                if critical {
                    self.float(Amount::CriticalHit(damage), context.above(at, 18.0));
                }
            }
            Event::Splash { at, radius, tower_type } if in_view.contains(at.cell()) => {
                let colour = shots::colour_of(&game.config().towers[tower_type]);
                let blast = Burst::Blast(colour, radius as f32 / 1000.0);
                self.burst(blast, context.above(at, 0.0), false);
            }
            Event::Bounced(at) | Event::Blocked(at) if in_view.contains(at.cell()) => {
                self.burst(Burst::Sparks(DUST), context.above(at, 10.0), false);
            }
            Event::Killed { ref mob, reward } if in_view.contains(mob.position.from) => {
                let figure = figures::figure_of(mob, context);
                let (at, height) = (figure.at, mob.kind.height() as f32);
                self.burst(Burst::Fall(figure, if mob.flies { 24.0 } else { 0.0 }), at, false);
                if reward > 0 {
                    self.float(Amount::Cash(reward), Point { z: at.z + height + 6.0, ..at });
                }
            }
            Event::Leaked { ref mob, lives } if lives > 0 => {
                let at = context.floor(mob.position.cell());
                self.alarm = 1.0;
                self.burst(Burst::Blast(LEAK, 1.0), at, false);
                self.float(Amount::LivesLost(lives), Point { z: at.z + 70.0, ..at });
            }
            Event::Rule(world::Event::Teleported { from, to }) => {
                for end in [from, to].into_iter().filter(|&end| in_view.contains(end)) {
                    self.burst(Burst::Blast(MAGIC, 0.7), context.floor(end), false);
                }
            }
            Event::Rule(world::Event::Hurt { .. }) => self.alarm = 1.0,
            _ => {}
        }
    }

    fn burst(&mut self, burst: Burst, at: Point, keeps_real_time: bool) {
        // Sparks are the most common, and the least missed.
        let room = if let Burst::Sparks(_) = burst { MOST_BURSTS / 2 } else { MOST_BURSTS };
        if self.bursts.len() < room || keeps_real_time {
            self.count += 1;
            let seed = self.count;
            self.bursts.push(ActiveBurst { burst, at, age: 0.0, seed, keeps_real_time });
        }
    }

    fn float(&mut self, amount: Amount, at: Point) {
        let is_near = |it: &&mut Floater| {
            it.age < MERGE_AGE && (it.at.x - at.x).hypot(it.at.y - at.y) < MERGE_CELLS
        };
        for earlier in self.floaters.iter_mut().filter(is_near) {
            if let (Amount::Cash(sum), Amount::Cash(more))
            | (Amount::LivesLost(sum), Amount::LivesLost(more)) = (&mut earlier.amount, amount)
            {
                return *sum = sum.saturating_add(more);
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
    }

    pub fn pass_real_time(&mut self, seconds: f32) {
        self.age_bursts(seconds, true);
        self.rising.retain(|_, age| outlives(age, seconds / RISING_SECONDS));
        self.floaters.retain_mut(|it| outlives(&mut it.age, seconds / FLOATER_SECONDS));
        self.banner.take_if(|(_, age)| !outlives(age, seconds / BANNER_SECONDS));
        self.alarm = (self.alarm - seconds / ALARM_SECONDS).max(0.0);
    }

    fn age_bursts(&mut self, seconds: f32, is_real_time: bool) {
        self.bursts.retain_mut(|it| {
            it.keeps_real_time != is_real_time
                || outlives(&mut it.age, seconds / it.burst.seconds())
        });
    }

    /// How hard `mob` is flinching, from 1 down to 0.
    pub fn flinch_of(&self, mob: MobId) -> Option<f32> {
        self.flinches.get(&mob).map(|age| 1.0 - age)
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
