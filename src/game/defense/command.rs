//! What a player can ask for, and the two answers.

use serde::{Deserialize, Serialize};

use super::{Defense, Way};
use crate::game::defense::data::Targeting;
use crate::game::rules::require;
use crate::grid::Cell;
use crate::world::ElementId;

/// Something that the player does. It takes no time, so it works while the game is paused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    /// `tower_type` is a place among the towers of [`Defense::config`].
    Build {
        cell: Cell,
        #[serde(rename = "blueprint")]
        tower_type: usize,
    },
    Upgrade(Cell),
    Sell(Cell),
    Target(Cell, Targeting),
    CallWave,
    /// Pulls a lever or speaks to a figure: see [`Defense::usable_at`].
    Use(ElementId),
    /// Answers [`Defense::speech`] with one of its choices or, if it has none, with `None`.
    Answer(Option<usize>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CostPreview {
    pub cost: u32,
    /// The cash that it brings: a refund, or the bonus for an early wave.
    pub gain: u32,
    /// The ways that a new tower would send mobs by. Those that stay as they are are left out.
    pub detours: Vec<Way>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the game is over")]
    GameOver,
    #[error("there is no such kind of tower")]
    UnknownTower,
    /// The cell is off the map, or its ground or a marker forbids it.
    #[error("no tower can stand on this ground")]
    NotBuildable,
    #[error("something already stands here")]
    Occupied,
    #[error("the floor above is too low for a tower")]
    NoHeadroom,
    /// It costs this much more than the player has.
    #[error("it needs {0} more cash")]
    TooDear(u32),
    #[error("a mob is in the way")]
    MobInTheWay,
    /// Mobs would have no way from a spawn to their route's end.
    #[error("it would block the mobs' only way")]
    BlocksRoute,
    #[error("it would shut a mob in")]
    TrapsMob,
    #[error("there is no tower here")]
    NoTower,
    #[error("this tower is at its top level")]
    TopLevel,
    #[error("there are no more waves")]
    NoMoreWaves,
    #[error("there is nothing to use here")]
    NothingToUse,
    #[error("someone is waiting for an answer")]
    Talking,
    #[error("that is no answer to what was said")]
    NoSuchAnswer,
}

impl Defense {
    /// What `command` would do, or why it can't be done. This is the ghost under the cursor.
    pub fn validate(&self, command: Command) -> Result<CostPreview, Refusal> {
        require(self.state.outcome.is_none(), Refusal::GameOver)?;
        let tower = |cell| self.tower_index(cell).map(|index| &self.state.towers[index]);
        let mut plan = CostPreview::default();
        match command {
            Command::Build { cell, tower_type } => {
                let first = self.config.level(tower_type, 0).ok_or(Refusal::UnknownTower)?;
                self.check_site(cell)?;
                plan.cost = self.afford(first.cost)?;
                plan.detours = self.courses.detours(&[cell], &self.state.mobs)?;
            }
            Command::Upgrade(cell) => {
                let tower = tower(cell)?;
                let next = self.config.level(tower.tower_type, tower.level + 1);
                plan.cost = self.afford(next.ok_or(Refusal::TopLevel)?.cost)?;
            }
            Command::Sell(cell) => plan.gain = self.refund(tower(cell)?),
            Command::Target(cell, _) => _ = tower(cell)?,
            Command::CallWave => plan.gain = self.next_wave().ok_or(Refusal::NoMoreWaves)?.bonus,
            Command::Use(id) => self.check_use(id)?,
            Command::Answer(choice) => {
                require(self.rules().can_answer(choice), Refusal::NoSuchAnswer)?
            }
        }
        Ok(plan)
    }

    fn afford(&self, cost: u32) -> Result<u32, Refusal> {
        let short = cost.saturating_sub(self.state.cash);
        require(short == 0, Refusal::TooDear(short)).map(|()| cost)
    }
}
