//! How each game stands at its end, as JSON keys and as words.

use derive_more::Display;
use serde::Serialize;

use crate::game::Game;
use crate::game::defense::Defense;
use crate::game::quest::Quest;
use crate::game::walk::Walk;

#[derive(Display, Serialize)]
#[display(
    "in wave {waves}, at tick {ticks}: lives {lives}, cash {cash}, kills {kills}, leaks {leaks}, \
     towers {towers}"
)]
pub(super) struct DefenseFacts {
    ticks: u64,
    lives: u32,
    cash: u32,
    kills: u32,
    leaks: u32,
    towers: usize,
    waves: usize,
    offered: Vec<String>,
}

pub(super) fn of_defense(game: &Defense) -> DefenseFacts {
    let (ticks, waves, towers) = (game.ticks(), game.waves_started(), game.towers().len());
    let (lives, cash, kills, leaks) = (game.lives(), game.cash(), game.kills(), game.leaks());
    let offered = super::defense::offered_names(game.config());
    DefenseFacts { ticks, lives, cash, kills, leaks, towers, waves, offered }
}

#[derive(Display, Serialize)]
#[display("in round {turns}: heroes alive {heroes_alive}, kills {kills}, gold {gold}")]
pub(super) struct QuestFacts {
    turns: u32,
    heroes_alive: usize,
    kills: usize,
    gold: u32,
}

pub(super) fn of_quest(game: &Quest) -> QuestFacts {
    let heroes_alive = game.heroes().filter(|hero| hero.body > 0).count();
    QuestFacts { turns: game.round(), heroes_alive, kills: game.kills(), gold: game.gold() }
}

#[derive(Display, Serialize)]
#[display("after {steps} steps, at tick {ticks}: levels {levels}")]
pub(super) struct WalkFacts {
    steps: u64,
    ticks: u64,
    levels: usize,
}

pub(super) fn of_walk(game: &Walk) -> WalkFacts {
    WalkFacts { steps: game.steps(), ticks: game.ticks(), levels: game.levels_visited() }
}
