//! The walking game: a hero explores a dungeon while mobs follow its routes.
//!
//! ```
//! use undercroft::catalog::Catalog;
//! use undercroft::dungeon::Dungeon;
//! use undercroft::game::walk::{Command, Walk};
//! use undercroft::grid::{Cell, Grid, GridBlock, Size, Zone};
//!
//! let floor = GridBlock::default().with(Zone::Bottom, Catalog::built_in().kind("stone"));
//! let mut walk = Walk::new(&Dungeon::new(Grid::filled(Size::new(9, 9)?, floor)))?;
//! walk.apply(Command::GoTo(Cell::new(8, 0)))?;
//! while walk.is_moving() {
//!     walk.tick();
//! }
//! assert_eq!(walk.hero().position.cell(), Cell::new(8, 0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arrival;
mod command;
mod event;
mod fixtures;
mod hero_rules;
mod mobs;
mod moving;
mod planning;
pub mod plugin;
mod tuning;

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;

pub use arrival::StartError;
pub use command::{Command, Plan, Refusal};
pub use event::Event;
pub(crate) use tuning::mob_step_time;

use self::hero_rules::HeroRules;
use self::mobs::March;
use self::moving::Explorer;
use self::tuning::Tuning;
use super::Figure;
use super::scripted_actors::ScriptedActors;
use crate::dungeon::Dungeon;
use crate::grid::Cell;
use crate::path::{Mover, Pathfinder};
use crate::sight::{Discovery, Visibility, field_of_view};

/// A walk through one dungeon. It plays on a copy, and never changes the document.
#[derive(Clone, Debug)]
pub struct Walk {
    dungeon: Dungeon,
    tuning: Tuning,
    ticks: u64,
    /// Whether a command, a tick or stairs have set the walk going.
    has_begun: bool,
    hero: Explorer,
    /// The flyer, for as long as it is chosen.
    flyer: Option<Explorer>,
    bystanders: Vec<Figure>,
    pub(crate) extras: ScriptedActors,
    marches: Vec<March>,
    /// Where the hero starts when no stairs say otherwise.
    start: Cell,
    /// The cells with a lock in them, whose moves a new key may change.
    locks: Vec<Cell>,
    notes_shown: BTreeSet<Cell>,
    discovery: Discovery,
    view_is_stale: bool,
    // A search writes only to its own scratch memory, so `validate` stays pure.
    walking: RefCell<Pathfinder<HeroRules>>,
    flying: OnceCell<RefCell<Pathfinder<Mover>>>,
    /// What has happened and has not been handed out yet.
    events: Vec<Event>,
}

impl Walk {
    /// Does `command`, unless [`validate`](Self::validate) refuses it. Whatever takes time goes
    /// on in later ticks.
    pub fn apply(&mut self, command: Command) -> Result<Vec<Event>, Refusal> {
        let plan = self.validate(command)?;
        self.begin();
        match command {
            Command::Choose(mover) => self.choose(mover),
            _ => self.follow(plan),
        }
        Ok(self.conclude())
    }

    /// Lets one tick pass.
    pub fn tick(&mut self) -> Vec<Event> {
        self.begin();
        self.advance(Mover::Walker, self.tuning.hero.speed);
        self.advance(Mover::Flyer, self.tuning.flyer.speed);
        self.ticks += 1;
        self.march_mobs();
        self.conclude()
    }

    /// The dungeon as it is now: doors opened, keys taken, and figures lifted off the map.
    pub fn dungeon(&self) -> &Dungeon {
        &self.dungeon
    }

    /// What the player has seen.
    pub fn discovery(&self) -> &Discovery {
        &self.discovery
    }

    /// How many ticks have passed.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The hero.
    pub fn hero(&self) -> &Figure {
        &self.hero.figure
    }

    /// Whoever takes the player's commands, and whom the camera should follow.
    pub fn active(&self) -> &Figure {
        &self.explorer().figure
    }

    /// Whether the hero or the flyer is chosen.
    pub fn mover(&self) -> Mover {
        if self.flyer.is_some() { Mover::Flyer } else { Mover::Walker }
    }

    /// Whether the active figure is on its way somewhere.
    pub fn is_moving(&self) -> bool {
        self.active().position.is_moving()
    }

    /// The cells that the active figure has yet to reach, in order.
    pub fn way_ahead(&self) -> impl Iterator<Item = Cell> {
        let entering = self.is_moving().then_some(self.active().position.to);
        entering.into_iter().chain(self.explorer().ahead.iter().copied())
    }

    /// The names of the keys that the hero holds, in alphabetical order.
    pub fn keys(&self) -> Vec<String> {
        self.walking.borrow().validator().keys.iter().cloned().collect()
    }

    /// Every figure, the hero first.
    pub fn figures(&self) -> impl Iterator<Item = Figure> {
        let standing = self.explorers().map(|one| &one.figure).chain(&self.bystanders).cloned();
        let marching = self.marches.iter().flat_map(March::figures);
        standing.chain(self.extras.figures(self.ticks)).chain(marching)
    }

    /// The figures that the player can see.
    pub fn figures_in_view(&self) -> impl Iterator<Item = Figure> {
        let in_view = |cell| self.discovery.at(cell) == Visibility::InView;
        self.figures().filter(move |one| in_view(one.position.from) || in_view(one.position.to))
    }

    fn explorer(&self) -> &Explorer {
        self.flyer.as_ref().unwrap_or(&self.hero)
    }

    fn explorers(&self) -> impl Iterator<Item = &Explorer> {
        std::iter::once(&self.hero).chain(&self.flyer)
    }

    /// Brings what is derived from the state up to date, and hands out the events.
    fn conclude(&mut self) -> Vec<Event> {
        if std::mem::take(&mut self.view_is_stale) {
            let (grid, radius) = (self.dungeon.grid(), self.tuning.sight_radius);
            let eyes = self.explorers().map(|one| one.figure.position.from);
            let view: Vec<_> = eyes.flat_map(|eye| field_of_view(grid, eye, radius)).collect();
            self.discovery.look(view);
        }
        std::mem::take(&mut self.events)
    }

    /// Tells the searches and the view that the map has changed.
    fn map_changed(&mut self) {
        self.walking.get_mut().update(self.dungeon.grid());
        if let Some(flying) = self.flying.get_mut() {
            flying.get_mut().update(self.dungeon.grid());
        }
        self.view_is_stale = true;
    }
}

#[cfg(test)]
mod tests;
