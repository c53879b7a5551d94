//! Tower defense at the command line.

use std::fmt::{self, Display};

use serde::Serialize;

use super::Simulated;
use crate::dungeon::Dungeon;
use crate::game::defense::{Bot, Defense, Idle};
use crate::game::{Game, Player};

#[derive(Serialize)]
pub(super) struct Facts {
    ticks: u64,
    lives: u32,
    cash: u32,
    kills: u32,
    leaks: u32,
    towers: usize,
    waves: usize,
}

impl Simulated for Defense {
    type Facts = Facts;

    fn start(dungeon: &Dungeon, seed: u64) -> Result<Self, impl Display> {
        Self::new(dungeon, seed)
    }

    fn bot(seed: u64) -> impl Player<Self> {
        Bot::new(seed)
    }

    fn idle() -> impl Player<Self> {
        Idle
    }

    fn facts(&self) -> Facts {
        Facts {
            ticks: self.ticks(),
            lives: self.lives(),
            cash: self.cash(),
            kills: self.kills(),
            leaks: self.leaks(),
            towers: self.towers().len(),
            waves: self.waves_started(),
        }
    }
}

impl Display for Facts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { ticks, lives, cash, kills, leaks, towers, waves } = self;
        write!(
            f,
            "in wave {waves}, at tick {ticks}: lives {lives}, cash {cash}, kills {kills}, \
             leaks {leaks}, towers {towers}"
        )
    }
}
