//! The elements that objects stand for: a solid shape bars cells and edges, and one that is named for a kind is
//! that kind. They are on the object's layer, and are made afresh when objects change.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::barriers::Barriers;
use super::coverage::bounds;
use super::{Object, ObjectShape, PlacedObject};
use crate::catalog::{Barrier, Catalog, Usage};
use crate::dungeon::level_links::{OBJECT_FILE, OBJECT_MARKER};
use crate::dungeon::{Dungeon, DungeonError, Layers};
use crate::grid::{
    Area, Cell, Changes, Destination, Direction, Element, Properties, Trait, Value, Zone,
};
use crate::words::keywords;

/// The classes and names that people give to where the player starts. The first is the kind's.
const STARTS: [&str; 4] = ["start", "spawn", "player", "hero"];

impl PlacedObject<'_> {
    /// What it says itself, or else what its layer's role does.
    pub fn usage(self) -> Usage {
        if self.room_number().is_some() {
            return Usage::default();
        }
        // "To the river" is no river, where the class says what it is.
        let is_noun = self.class.is_empty() || keywords(&self.name).len() == 1;
        let named = || Usage::of_name(&self.name).filter(|_| is_noun);
        let of_tile = || self.dungeon.catalog.tile_usage(self.tile()?);
        let own = Usage::of(&self.class, &self.properties).or_else(named).or_else(of_tile);
        own.or(self.layer().map(|layer| layer.role.usage())).unwrap_or_default()
    }

    /// Whether it is a shape that stands for a barrier or a marker.
    pub fn is_unseen(self) -> bool {
        !matches!(self.shape, ObjectShape::Picture(_) | ObjectShape::Text(_))
            && (self.element()).map_or_else(|| self.usage().blocks(), |it| it.2.has(Trait::Marker))
    }

    /// The built-in kind that its class or name is, on the nearest side if it goes on one.
    fn element(self) -> Option<(Cell, Zone, Element)> {
        // A room that is called "Well" is no well.
        let built_in = self.room_number().is_none().then(Catalog::built_in)?;
        let entry = [&self.class, &self.name]
            .into_iter()
            .find_map(|name| built_in.get(if names_start(name) { STARTS[0] } else { name }))?;
        let element = Element::new(self.dungeon.catalog.kind(entry.kind().name()));
        let is_marker = match self.shape {
            _ if element.has(Trait::Start) => true,
            ObjectShape::Point => true,
            ObjectShape::Rectangle | ObjectShape::Ellipse => !self.usage().blocks(),
            _ => false,
        };
        let cell = self
            .cell()
            .filter(|_| is_marker && !element.is_large() && !element.has(Trait::Ground))?;
        let own = self.middle() - cell.corner();
        let gaps = glam::DVec4::new(own.y, 1.0 - own.x, 1.0 - own.y, own.x);
        let zone =
            entry.definition().group.zone().unwrap_or(Direction::ALL[gaps.min_position()].into());
        let element = element.with_properties(|all| *all = element_properties(&self.properties));
        Some((cell, zone, element.with_layer(Some(self.object.layer))))
    }

    /// The cells in which it could leave an element.
    pub(super) fn reach(self) -> Option<Area> {
        let corners = self.outline().into_iter().chain([self.middle()]);
        let corners = Vec::from_iter(corners.flat_map(|at| [at - 2.0, at + 2.0]));
        let grid = &self.dungeon.grid;
        bounds(&corners, grid.size())?.on(self.level).intersection(grid.area())
    }
}

fn names_start(name: &str) -> bool {
    let (words, is_start) = (keywords(name), |word: &String| STARTS.contains(&word.as_str()));
    words.iter().any(is_start)
        && words
            .iter()
            .all(|it| is_start(it) || ["main", "point", "position"].contains(&it.as_str()))
}

/// Those that the engine doesn't know are the user's own.
fn element_properties(all: &BTreeMap<String, Value>) -> Properties {
    let mut custom = all.clone();
    let [id, text, lock, key, item] = ["id", "text", "lock", "key", "item"]
        .map(|name| custom.remove(name).map(|it| it.to_string()));
    let [file, marker] =
        [OBJECT_FILE, OBJECT_MARKER].map(|name| custom.remove(name).map(|it| it.to_string()));
    let leads_to = (file.is_some() || marker.is_some()).then_some(Destination { file, marker });
    let gold = custom.get("gold").and_then(|it| it.to_string().parse().ok());
    gold.inspect(|_| _ = custom.remove("gold"));
    Properties { id, text, lock, key, item, gold, leads_to, custom, ..Properties::default() }
}

impl Dungeon {
    /// Brings the elements, routes and notes that stand for objects up to date, after a change to
    /// the objects or the layers of `before`.
    pub(crate) fn follow_objects(&mut self, before: &Self) -> Result<(), DungeonError> {
        let rules =
            |all: &Layers| {
                let own = all.iter().filter(|it| it.holds_objects());
                // A route may be named for its layer.
                Vec::from_iter(own.map(|it| {
                    (it.id, it.role, it.name.clone(), all.state(it.id).map(|it| it.offset))
                }))
            };
        let (layers, old_layers) = (&self.details.layers, &before.details.layers);
        let is_all_new = layers != old_layers && rules(layers) != rules(old_layers);
        let is_all_new = is_all_new || self.grid.size() != before.grid.size();
        if !is_all_new && self.details.objects == before.details.objects {
            let has_start = |&cell: &Cell| {
                [&self.grid, &before.grid].iter().any(|it| it.block(cell).holds(Trait::Start))
            };
            if !matches!(self.grid.changes_since(&before.grid), Changes::Cells(all) if !all.iter().any(has_start))
            {
                self.place_start();
            }
            return Ok(());
        }
        let changed = |ours: &Self, theirs: &Self| {
            let same = FxHashSet::from_iter(theirs.objects().map(std::ptr::from_ref::<Object>));
            let own =
                ours.placed_objects().filter(|it| !same.contains(&std::ptr::from_ref(it.object)));
            own.filter_map(PlacedObject::reach).reduce(Area::union)
        };
        let area = match is_all_new {
            true => Some(self.grid.area()),
            false => (changed(self, before).into_iter().chain(changed(before, self)))
                .reduce(Area::union)
                .and_then(|area| area.intersection(self.grid.area())),
        };
        area.map_or(Ok(()), |area| self.place_objects(area))?;
        self.update_routes_and_notes(before);
        Ok(())
    }

    /// Makes the elements in `area` that stand for objects afresh.
    pub(crate) fn place_objects(&mut self, area: Area) -> Result<(), DungeonError> {
        let (layers, map) = (self.details.layers.clone(), self.grid.area());
        if !layers.iter().any(|layer| layer.holds_objects()) {
            return Ok(());
        }
        // Whether an edge needs a wall depends on the cell beyond it.
        let wider = area.grown(1).intersection(map).unwrap_or(area);
        let mut barriers = Barriers::new(wider);
        let mut elements = Vec::new();
        for object in self.placed_objects() {
            match (object.element(), object.usage()) {
                (Some(found), _) => elements.extend(
                    Some(found).filter(|it| area.contains(it.0) && !it.2.has(Trait::Start)),
                ),
                _ if matches!(object.shape, ObjectShape::Text(_)) => {}
                (_, Usage::Solid) => barriers.add(object, Barrier::Solid)?,
                (_, Usage::Water) => barriers.add(object, Barrier::Water)?,
                _ => {}
            }
        }
        self.grid.replace(area.cells(), |block| block.filtered(|it| !layers.is_derived(it)));
        let Barriers { cells, walls, .. } = barriers;
        let is_open =
            |cell| map.contains(cell) && cells[cell].is_none_or(|it| it.0 != Barrier::Solid);
        let walls = walls.into_iter().filter(|(side, _)| {
            area.contains(side.cell) && is_open(side.cell) && is_open(side.beyond())
        });
        let barred = area.cells().filter_map(|cell| {
            cells[cell].map(|(barrier, layer)| (cell, Zone::Center, barrier, layer))
        });
        let mut known = FxHashMap::default();
        for (cell, zone, barrier, layer) in
            barred.chain(walls.map(|(side, layer)| (side.cell, side.zone(), Barrier::Wall, layer)))
        {
            let old = self.grid.block(cell).clone();
            if old.has_room(zone) {
                let with =
                    || old.clone().with(zone, Element::new(barrier.kind()).with_layer(Some(layer)));
                let new =
                    known.entry((old.clone(), zone, barrier as u8, layer)).or_insert_with(with);
                self.grid.set(cell, new.clone());
            }
        }
        for (cell, zone, element) in elements {
            if self.grid.block(cell).has_room(zone) {
                self.grid.place(cell, zone, element);
            }
        }
        self.place_start();
        Ok(())
    }

    /// Makes the first object that is named for the start the start, unless there is one of the user's own.
    fn place_start(&mut self) {
        let named =
            self.placed_objects().filter(|it| names_start(&it.class) || names_start(&it.name));
        let first = named.filter_map(PlacedObject::element).find(|it| it.2.has(Trait::Start));
        let Some((cell, zone, element)) = first else { return };
        let found =
            Vec::from_iter(self.grid.find(Trait::Start).map(|(place, it)| (place, it.clone())));
        let (derived, own): (Vec<_>, Vec<_>) =
            found.into_iter().partition(|it| self.details.layers.is_derived(&it.1));
        let is_in_place =
            matches!(&derived[..], [(place, old)] if place.cell == cell && *old == element);
        if !is_in_place || !own.is_empty() {
            derived.into_iter().rev().for_each(|(place, _)| _ = self.grid.take(place));
            if own.is_empty() && self.grid.block(cell).has_room(zone) {
                self.grid.place(cell, zone, element);
            }
        }
    }
}
