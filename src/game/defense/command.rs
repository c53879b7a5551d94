//! What a player can ask for, and the two answers.

use serde::{Deserialize, Serialize};

use super::{Defense, Way};
use crate::game::defense::data::Targeting;
use crate::grid::Cell;

/// Something that the player does. It takes no time, so it works while the game is paused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Command {
    /// Build a tower.
    Build {
        /// Where.
        cell: Cell,
        /// Its place among the towers of [`Defense::config`].
        #[serde(rename = "blueprint")]
        tower_type: usize,
    },
    /// Raise the tower there by one level.
    Upgrade(Cell),
    /// Sell the tower there.
    Sell(Cell),
    /// Change how the tower there picks its target.
    Target(Cell, Targeting),
    /// Start the next wave now.
    CallWave,
}

/// What a command would do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CostPreview {
    /// The cash that it takes.
    pub cost: u32,
    /// The cash that it brings: a refund, or the bonus for an early wave.
    pub gain: u32,
    /// The ways that a new tower would send mobs by. Those that stay as they are are left out.
    pub detours: Vec<Way>,
}

/// Why a command can't be done, in words for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The game is won or lost.
    #[error("the game is over")]
    GameOver,
    /// The config has no such tower.
    #[error("there is no such kind of tower")]
    UnknownTower,
    /// The cell is off the map, or its ground or a marker forbids it.
    #[error("no tower can stand on this ground")]
    NotBuildable,
    /// A tower, a tree or the like stands there.
    #[error("something already stands here")]
    Occupied,
    /// It costs this much more than the player has.
    #[error("it needs {0} more cash")]
    TooDear(u32),
    /// A mob is leaving the cell or stepping into it.
    #[error("a mob is in the way")]
    MobInTheWay,
    /// Mobs would have no way from a spawn to their route's end.
    #[error("it would block the mobs' only way")]
    BlocksRoute,
    /// A living mob would have no way on.
    #[error("it would shut a mob in")]
    TrapsMob,
    /// No tower stands there.
    #[error("there is no tower here")]
    NoTower,
    /// The tower has no further level.
    #[error("this tower is at its top level")]
    TopLevel,
    /// The last wave has started.
    #[error("there are no more waves")]
    NoMoreWaves,
}

impl Defense {
    /// What `command` would do, or why it can't be done. This is the ghost under the cursor.
    pub fn validate(&self, command: Command) -> Result<CostPreview, Refusal> {
        if self.state.outcome.is_some() {
            return Err(Refusal::GameOver);
        }
        let tower = |cell| self.tower_index(cell).map(|index| &self.state.towers[index]);
        let mut plan = CostPreview::default();
        match command {
            Command::Build { cell, tower_type } => {
                let tower_type = self.config.towers.get(tower_type).ok_or(Refusal::UnknownTower)?;
                self.check_site(cell)?;
                plan.cost = self.afford(tower_type.levels[0].cost)?;
                plan.detours = self.courses.detours(&[cell], &self.state.mobs)?;
            }
            Command::Upgrade(cell) => {
                let tower = tower(cell)?;
                let next = self.config.towers[tower.tower_type].levels.get(tower.level + 1);
                plan.cost = self.afford(next.ok_or(Refusal::TopLevel)?.cost)?;
            }
            Command::Sell(cell) => plan.gain = self.refund(tower(cell)?),
            Command::Target(cell, _) => _ = tower(cell)?,
            Command::CallWave => plan.gain = self.next_wave().ok_or(Refusal::NoMoreWaves)?.bonus,
        }
        Ok(plan)
    }

    fn afford(&self, cost: u32) -> Result<u32, Refusal> {
        match cost.saturating_sub(self.state.cash) {
            0 => Ok(cost),
            short => Err(Refusal::TooDear(short)),
        }
    }
}
