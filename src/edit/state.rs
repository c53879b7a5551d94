//! The document, and what is selected in it. Gestures and commands change a clone of this.

use std::sync::Arc;

use super::Refusal;
use super::automatic_light::AutomaticLight;
use super::floating::FloatingSelection;
use super::map_pick::MapPick;
use crate::catalog::{Catalog, Entry};
use crate::dungeon::{Dungeon, PropertyIndex, Thing};
use crate::grid::{Area, Cell, Element, Region};

/// The ends of the path that the probe shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Probe {
    pub from: Cell,
    pub to: Option<Cell>,
}

#[derive(Clone, Debug)]
pub(super) struct EditState {
    pub dungeon: Dungeon,
    /// The storey in hand.
    pub level: i32,
    pub selection: Region,
    pub active_route: Option<usize>,
    pub inspected: Option<Cell>,
    pub probe: Option<Probe>,
    /// What the wire tool has hold of, until its other end is clicked.
    pub wire_start: Option<Thing>,
    /// What the next click on the map is for, in place of the tool.
    pub target_pick: Option<MapPick>,
    /// The place of the selected object.
    pub object: Option<usize>,
    /// Whether each click adds a point to that object.
    pub is_drawing: bool,
    /// Set while the selection is being moved about, so that it destroys nothing on its way.
    pub floating: Option<Arc<FloatingSelection>>,
    /// Set by a step whose removals are not for good, so that wires stay.
    pub keeps_wires: bool,
    /// As of the last finished step.
    pub properties: PropertyIndex,
    /// Set in a new dungeon, until a light is chosen for it.
    pub automatic_light: Option<AutomaticLight>,
}

impl EditState {
    pub fn new(dungeon: Dungeon) -> Self {
        Self {
            level: 0,
            selection: Region::default(),
            active_route: (!dungeon.routes().is_empty()).then_some(0),
            inspected: None,
            probe: None,
            wire_start: None,
            target_pick: None,
            object: None,
            is_drawing: false,
            floating: None,
            keeps_wires: false,
            properties: PropertyIndex::of(dungeon.grid()),
            automatic_light: None,
            dungeon,
        }
    }

    pub fn select(&mut self, region: Region) {
        self.selection = region;
        self.floating = None;
    }

    /// The selection, for a command that needs one.
    pub fn selected(&self) -> Result<Region, Refusal> {
        Some(self.selection.clone()).filter(|all| !all.is_empty()).ok_or(Refusal::NoSelection)
    }

    /// Removes the wires of what `before` had on the map and this has not, and returns how many.
    pub fn remove_loose_wires(&mut self, before: &Self) -> usize {
        if std::mem::take(&mut self.keeps_wires) || self.dungeon.rules().is_empty() {
            return 0;
        }
        let mut index = before.properties.clone();
        index.update(before.dungeon.grid(), self.dungeon.grid());
        let earlier = before.dungeon.names_on_map(&before.properties);
        let gone = &earlier - &self.dungeon.names_on_map(&index);
        self.dungeon.remove_wires(|name| gone.contains(name))
    }

    /// Drops the selected cells, the route and the probe that the document no longer has.
    pub fn drop_stale(&mut self) {
        self.go_to_storey(self.level);
        let map = self.dungeon.grid().size();
        let is_cut = |all: Area| all.intersection(map.area().through(all.levels())) != Some(all);
        if self.selection.bounds().is_some_and(is_cut) {
            self.select(self.selection.filtered(|cell| map.contains(cell)));
        }
        let last_route = self.dungeon.routes().len().checked_sub(1);
        self.active_route =
            last_route.map(|last| self.active_route.map_or(last, |at| at.min(last)));
        self.inspected = self.inspected.filter(|&cell| map.contains(cell));
        let grid = self.dungeon.grid();
        let is_on_map =
            |it: &Probe| grid.contains(it.from) && it.to.is_none_or(|to| grid.contains(to));
        self.probe = self.probe.filter(is_on_map);
        self.object = self.object.filter(|&index| index < self.dungeon.objects().len());
        let object = self.object.and_then(|index| self.dungeon.object(index));
        self.is_drawing &= object.is_some_and(|it| !it.points().is_empty());
    }
}

/// A new element of the kind called `name`.
pub(super) fn element(catalog: &Catalog, name: &str) -> Result<Element, Refusal> {
    Ok(entry(catalog, name)?.kind().clone().into())
}

/// The catalog's entry for `name`.
pub(super) fn entry<'a>(catalog: &'a Catalog, name: &str) -> Result<&'a Entry, Refusal> {
    catalog.get(name).ok_or_else(|| Refusal::UnknownKind(name.to_owned()))
}
