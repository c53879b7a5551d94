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
    /// To the next of a tower's levels.
    Upgrade(Cell),
    /// From a tower's last level to one of its forks, which count from 0.
    Fork(Cell, usize),
    Sell(Cell),
    Target(Cell, Targeting),
    /// Gives the soldiers of `tower` a spot in its range to hold.
    Rally {
        tower: Cell,
        to: Cell,
    },
    MoveHero(Cell),
    /// `spell` is a place among the spells of [`Defense::config`].
    Cast {
        spell: usize,
        cell: Cell,
    },
    CallWave,
    /// Sends the hero to pull a lever or speak to a figure: see [`Defense::usable_at`]. Where he
    /// has no way to it, and in a game with no hero, it is done at once.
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
    /// The cells that the hero would walk through.
    pub walk: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the game is over")]
    GameOver,
    #[error("there is no such kind of tower")]
    UnknownTower,
    #[error("this map doesn't offer that tower")]
    NotOffered,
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
    /// It would lengthen the way of a mob that has made a detour already.
    #[error("these mobs have been sent back once already")]
    TurnsMobsBack,
    #[error("there is no tower here")]
    NoTower,
    #[error("this tower is at its top level")]
    TopLevel,
    #[error("choose one of this tower's forks")]
    MustChoose,
    #[error("this tower can't take that fork now")]
    NoSuchFork,
    #[error("this tower has no soldiers")]
    NoSoldiers,
    #[error("it is out of range")]
    OutOfRange,
    #[error("nobody can stand here")]
    NoFooting,
    #[error("there is no way there")]
    NoWay,
    #[error("this game has no hero")]
    NoHero,
    #[error("the hero is down")]
    HeroIsDown,
    #[error("this map doesn't offer that spell")]
    UnknownSpell,
    #[error("spells wait for the first wave")]
    TooEarly,
    #[error("the spell isn't ready yet")]
    NotReady,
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
        let price = |cell, fork| {
            let next = self.config.level(tower(cell)?.tower_type, self.next_level(cell, fork)?);
            self.afford(next.ok_or(Refusal::TopLevel)?.cost)
        };
        let mut plan = CostPreview::default();
        match command {
            Command::Build { cell, tower_type } => {
                let first = self.config.level(tower_type, 0).ok_or(Refusal::UnknownTower)?;
                let is_offered = self.config.offered_towers().any(|it| it == tower_type);
                require(is_offered, Refusal::NotOffered)?;
                self.check_site(cell)?;
                plan.cost = self.afford(first.cost)?;
                plan.detours = self.courses.detours(&[cell], &self.state.mobs)?;
            }
            Command::Upgrade(cell) => plan.cost = price(cell, None)?,
            Command::Fork(cell, fork) => plan.cost = price(cell, Some(fork))?,
            Command::Rally { tower: cell, to } => self.check_rally(tower(cell)?, to)?,
            Command::MoveHero(cell) => plan.walk = self.hero_walk(cell)?,
            Command::Cast { spell, cell } => self.check_cast(spell, cell)?,
            Command::Sell(cell) => plan.gain = self.refund(tower(cell)?),
            Command::Target(cell, _) => _ = tower(cell)?,
            Command::CallWave => plan.gain = self.next_wave().ok_or(Refusal::NoMoreWaves)?.bonus,
            Command::Use(id) => {
                self.check_use(id)?;
                plan.walk = self.errand_walk(id)?;
                if plan.walk.is_empty() {
                    self.check_detours_of_use(id)?;
                }
            }
            Command::Answer(choice) => {
                require(self.rules().can_answer(choice), Refusal::NoSuchAnswer)?
            }
        }
        Ok(plan)
    }

    /// The command that takes the tower in `cell` to `level`, which is one of its upgrades.
    pub fn upgrade_command(&self, cell: Cell, level: usize) -> Command {
        let tower = self.tower_index(cell).ok().map(|index| &self.state.towers[index]);
        let fork = tower.and_then(|it| self.config.towers[it.tower_type].fork_of(level));
        fork.map_or(Command::Upgrade(cell), |fork| Command::Fork(cell, fork))
    }

    fn afford(&self, cost: u32) -> Result<u32, Refusal> {
        let short = cost.saturating_sub(self.state.cash);
        require(short == 0, Refusal::TooDear(short)).map(|()| cost)
    }
}
