//! Quests at the command line.

use std::fmt::{self, Display};

use serde::Serialize;

use super::Simulated;
use crate::dungeon::Dungeon;
use crate::game::Player;
use crate::game::quest::{Bot, Idle, Quest};

#[derive(Serialize)]
pub(super) struct Facts {
    turns: u32,
    heroes_alive: usize,
    kills: usize,
    gold: u32,
}

impl Simulated for Quest {
    type Facts = Facts;

    fn start(dungeon: &Dungeon, seed: u64) -> Result<Self, impl Display> {
        Self::new(dungeon, seed)
    }

    fn bot(_: u64) -> impl Player<Self> {
        Bot::default()
    }

    fn idle() -> impl Player<Self> {
        Idle
    }

    fn facts(&self) -> Facts {
        let heroes_alive = self.heroes().filter(|hero| hero.body > 0).count();
        Facts { turns: self.round(), heroes_alive, kills: self.kills(), gold: self.gold() }
    }
}

impl Display for Facts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { turns, heroes_alive, kills, gold } = self;
        write!(f, "in round {turns}: heroes alive {heroes_alive}, kills {kills}, gold {gold}")
    }
}
