//! What a screen or a bot may ask of a walk.

use super::Walk;
use super::movement::Explorer;
use crate::dungeon::{Ambient, Dungeon};
use crate::grid::{Cell, Element, Kind, Trait};
use crate::path::Mover;
use crate::sight::{Discovery, Visibility};
use crate::words::mentions;
use crate::world::scripted_actors::ScriptedActors;
use crate::world::{ElementId, Figure};

impl Walk {
    /// The hero's level as it is now: doors opened, keys taken, and figures lifted off the map.
    pub fn dungeon(&self) -> &Dungeon {
        self.loaded.level.dungeon()
    }

    pub fn discovery(&self) -> &Discovery {
        &self.loaded.discovery
    }

    /// The same, unless all is in view. That is so of a map from Tiled by day, whose collision
    /// doesn't tell a wall from a lake.
    pub fn fog(&self) -> Option<&Discovery> {
        let is_foreign = self.dungeon().foreign_map().is_some();
        (!is_foreign || self.dungeon().ambient() != Ambient::Day).then(|| self.discovery())
    }

    pub fn visibility(&self, cell: Cell) -> Visibility {
        self.fog().map_or(Visibility::InView, |fog| fog.at(cell))
    }

    pub fn is_in_view(&self, cell: Cell) -> bool {
        self.visibility(cell) == Visibility::InView
    }

    /// How many ticks the hero has spent on this level. The others stand still meanwhile.
    pub fn level_ticks(&self) -> u64 {
        self.state.levels.get(&self.state.level).map_or(0, |level| level.ticks)
    }

    pub fn levels_visited(&self) -> usize {
        self.state.levels.len()
    }

    pub fn steps(&self) -> u64 {
        self.state.steps
    }

    pub fn hero(&self) -> Figure {
        self.state.hero.figure(self.hero_kind.clone(), false)
    }

    /// Whoever takes the player's commands, and whom the camera should follow.
    pub fn active(&self) -> Figure {
        self.flyer().unwrap_or_else(|| self.hero())
    }

    /// Whether the hero or the flyer is chosen.
    pub fn mover(&self) -> Mover {
        if self.state.flyer.is_some() { Mover::Flyer } else { Mover::Walker }
    }

    pub fn is_moving(&self) -> bool {
        self.explorer().position.is_moving()
    }

    /// The cells that the active figure has yet to reach, in order.
    pub fn way_ahead(&self) -> impl Iterator<Item = Cell> {
        let entering = self.is_moving().then_some(self.explorer().position.to);
        entering.into_iter().chain(self.explorer().ahead.iter().copied())
    }

    /// The names of the keys that the hero holds, in alphabetical order.
    pub fn keys(&self) -> Vec<&str> {
        self.state.keys.names().collect()
    }

    /// Every figure, the hero first.
    pub fn figures(&self) -> impl Iterator<Item = Figure> {
        let (level, tick) = (&self.loaded, self.level_ticks());
        let standing =
            [self.hero()].into_iter().chain(self.flyer()).chain(level.bystanders.clone());
        let mobs = level.mobs.iter().flat_map(move |it| it.figures(tick, &self.setup.config));
        standing.chain(level.actors.figures(tick)).chain(mobs).chain(self.roaming_figures())
    }

    pub fn figures_in_view(&self) -> impl Iterator<Item = Figure> {
        self.figures()
            .filter(|it| self.is_in_view(it.position.from) || self.is_in_view(it.position.to))
    }

    pub(crate) fn scripted_actors(&self) -> &ScriptedActors {
        &self.loaded.actors
    }

    fn flyer(&self) -> Option<Figure> {
        let flyer = self.state.flyer.as_ref()?;
        Some(flyer.figure(self.dungeon().catalog().kind(&self.setup.config.flyer.kind), true))
    }

    pub(super) fn explorer(&self) -> &Explorer {
        self.state.flyer.as_ref().unwrap_or(&self.state.hero)
    }

    /// An element of the hero's level, as it is now.
    pub fn element(&self, id: ElementId) -> Option<&Element> {
        self.loaded.level.element(id)
    }

    /// What the thing that is carried as `name` looks like: as it lies on a level that the hero has
    /// been to, or else as its name says, or else as a key if a lock or a chest names it.
    pub fn kind_of_item(&self, name: &str) -> Option<Kind> {
        let grids = || self.state.levels.keys().filter_map(|&id| Some(self.designed(id)?.grid()));
        let mut lying = grids().flat_map(|grid| grid.find(Trait::Key)).map(|it| it.1);
        let kinds = self.dungeon().catalog().entries().iter().map(|entry| entry.kind());
        let mut kinds = kinds.filter(|kind| kind.has(Trait::Key));
        let key = kinds.clone().next();
        let is_key = || {
            let mut all =
                grids().flat_map(|it| it.elements_with_properties()).map(|it| it.1.properties());
            all.any(|it| [&it.lock, &it.key].iter().any(|own| own.as_deref() == Some(name)))
        };
        (lying.find(|it| it.key_name() == Some(name)).map(Element::kind))
            .or_else(|| kinds.find(|it| it.name() == name || mentions(name, &[it.name()])))
            .or_else(|| key.filter(|_| is_key()))
            .cloned()
    }
}
