//! A map's objects: those that an export generated become routes, notes and elements' properties
//! again, and all others the dungeon's objects.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{ImportError, Importer};
use crate::catalog::TileId;
use crate::dungeon::{Dungeon, Note, Object, ObjectShape, bounds, clipped, containing_cell};
use crate::format::tiled::fields::{self, EXACT, Fields, PropertyError};
use crate::format::tiled::map::{self, Properties, text};
use crate::format::tiled::objects::ObjectMeasure;
use crate::format::tiled::schema::{
    AREA_LEVELS, AREAS, BEND, ELEMENT, NOTE, ORDER, Overrides, ROUTE, ROUTE_AREA, SHOWN, TURNED,
    TURNS, TurnedShape, WAYPOINTS,
};
use crate::format::tiled::storeys;
use crate::format::tiled::types::{PropertyTypes, references, restore_lists};
use crate::grid::{self, Area, Cell, Element, LayerId};
use crate::path::Route;

impl Importer<'_> {
    pub(super) fn add_objects(&mut self, dungeon: &mut Dungeon) -> Result<(), ImportError> {
        let (map, mut generated, mut own) = (self.map, Vec::new(), Vec::new());
        let (mut arrivals, mut ids) = (Vec::new(), FxHashMap::default());
        let unused =
            (1..).map_while(LayerId::new).find(|&id| dungeon.details().layers.get(id).is_none());
        for (index, layer) in map.layers.iter().enumerate() {
            let Some(id) = self.ids[index].or(self.wholes[index]).or(unused) else { continue };
            for (source, order) in layer.objects().iter().zip(storeys::orders(layer.objects())) {
                let in_object = |cause: ImportError| {
                    ImportError::InObject(layer.meta.name.clone(), source.id, cause.into())
                };
                let is_element = self.is_element(layer, source);
                if self.is_derived(layer, source) {
                    continue;
                } else if is_element && matches!(source.shape, map::Shape::Tile(_)) {
                    let arrival =
                        self.arrival(source, self.levels[index], dungeon).map_err(in_object)?;
                    ids.extend(
                        arrival.as_ref().and_then(|it| Some((source.id, it.id()?.to_owned()))),
                    );
                    arrivals.extend(arrival);
                    continue;
                }
                let mut object = self.object(source, id).map_err(in_object)?;
                if is_element {
                    object.class = ELEMENT.to_owned();
                }
                object.level = self.levels[index];
                object.properties.remove(ORDER);
                object.hidden &= object.properties.remove(SHOWN).is_none();
                let mut object = turned_again(dungeon, object);
                match self.is_generated(layer, source) {
                    true => generated.push((order, &layer.meta.name, object)),
                    false => {
                        restore_lists(&mut object.properties);
                        PropertyTypes::of_object(dungeon, &object).to_own(&mut object.properties);
                        own.push((order, Arc::new(object)));
                    }
                }
            }
        }
        self.add_arrivals(arrivals, dungeon)?;
        generated.sort_by_key(|it| it.0);
        own.sort_by_key(|it| it.0);
        dungeon.objects_mut().extend(own.into_iter().map(|it| it.1));
        dungeon.validate()?;
        let (size, whole) = (dungeon.grid().size(), dungeon.grid().area());
        let areas = generated.iter().map(|it| &it.2).filter(|it| it.class == ROUTE_AREA);
        let areas = FxHashMap::from_iter(areas.filter_map(|it| {
            let levels =
                storeys::level_range(&it.properties, AREA_LEVELS).unwrap_or(it.level..=it.level);
            let area = bounds(&dungeon.placed(it).outline(), size)?.through(levels);
            Some((it.id.to_string(), area.intersection(whole)?))
        }));
        let mut routes = Vec::new();
        for (_, layer, object) in &generated {
            let cell = dungeon.placed(object).cell().map(|cell| cell.on(object.level));
            let added = match (&*object.class.to_lowercase(), cell) {
                (ROUTE_AREA, _) => Ok(()),
                (NOTE | ELEMENT, None) => {
                    self.losses.add(1, "object", "outside the map");
                    Ok(())
                }
                (NOTE, Some(cell)) => note(object, cell).map(|note| dungeon.notes_mut().push(note)),
                (ELEMENT, Some(cell)) => self.apply_overrides(object, cell, dungeon),
                _ => self.route(dungeon, object, &areas).map(|route| routes.push(route)),
            };
            added.map_err(|it| {
                ImportError::InObject((*layer).clone(), object.id, Box::new(it.into()))
            })?;
        }
        let points =
            generated.iter().filter_map(|it| Some((it.2.id, text(&it.2.properties, "id")?)));
        ids.extend(points);
        references::name_elements(dungeon, &ids);
        // A route of ours takes the place of an object's that has its name, but may lack a line.
        let mut all = dungeon.object_routes();
        for route in &mut all {
            if let Some(index) = routes.iter().position(|own| own.name == route.name) {
                let drawn = std::mem::replace(route, routes.remove(index));
                if route.waypoints.is_empty() {
                    route.waypoints = drawn.waypoints;
                }
            }
        }
        *dungeon.routes_mut() = [routes, all].concat();
        let notes = dungeon.object_notes();
        dungeon.notes_mut().extend(notes);
        Ok(dungeon.place_objects(whole)?)
    }

    fn object(&mut self, source: &map::Object, layer: LayerId) -> Result<Object, ImportError> {
        let kind = match source.shape {
            map::Shape::Tile(id) => self.tile(TileId(id), None)?.map(|tile| tile.kind),
            _ => None,
        };
        let measure = ObjectMeasure { grid: self.map.grid, tilesets: &self.map.tilesets };
        let is_ours = |id| {
            measure.tilesets.locate(TileId(id)).is_some_and(|it| self.origin.has_generated(it.0))
        };
        Ok(measure.own(source, layer, |id| (kind.unwrap_or_default(), is_ours(id))))
    }

    fn route(
        &mut self,
        dungeon: &Dungeon,
        object: &Object,
        areas: &FxHashMap<String, Area>,
    ) -> Result<Route, PropertyError> {
        let size = dungeon.grid().size();
        let points =
            if object.points().is_empty() { Vec::new() } else { dungeon.placed(object).outline() };
        let outside = points.iter().filter(|&&at| containing_cell(at, size).is_none());
        self.losses.add(outside.count(), "point", "of routes, which now end at the map's border");
        let mut all = object.properties.clone();
        let [start, end] = AREAS.map(|key| areas.get(&all.remove(key)?.to_string()).copied());
        all.remove(TURNS);
        let mut waypoints =
            storeys::with_levels(&clipped(&points, size), all.remove(WAYPOINTS), object.level);
        let lost = waypoints.extract_if(.., |it| !dungeon.grid().contains(*it)).count();
        self.losses.add(lost, "point", "of routes, on storeys that the map no longer has");
        let name = if object.name.is_empty() && object.class.is_empty() {
            format!("{ROUTE} {}", object.id)
        } else {
            object.name.clone()
        };
        let route: Route = fields::take(&mut all, fields::of(&Route::new(name, Vec::new())))?;
        self.losses.add(
            all.len(),
            "value",
            "among a route's properties, which has no such setting",
        );
        let patrol = route.patrol || matches!(object.shape, ObjectShape::Polygon(_));
        Ok(Route { start, end, waypoints, patrol, ..route })
    }

    fn apply_overrides(
        &mut self,
        object: &Object,
        cell: Cell,
        dungeon: &mut Dungeon,
    ) -> Result<(), PropertyError> {
        let mut all = object.properties.clone();
        let overrides: Overrides = fields::take(&mut all, Fields::new())?;
        let stack = dungeon.grid().block(cell).stack(overrides.zone).iter().enumerate();
        let mut twins = stack.filter(|(_, it)| it.kind().name() == overrides.kind);
        let Some((index, plain)) = twins.nth(overrides.nth) else {
            self.losses.add(1, "object", "whose element's tile is no longer beneath");
            return Ok(());
        };
        let element = with_settings(plain.clone(), &overrides, all, dungeon)?;
        let replace = |stack: &mut Vec<_>| stack[index] = element;
        dungeon.grid_mut().update(cell, |block| block.edit(overrides.zone, replace));
        Ok(())
    }
}

/// The element that a tile shows as `plain`, with `overrides` and the rest of its object's properties.
pub(super) fn with_settings(
    plain: Element,
    &Overrides { facing, part, open, .. }: &Overrides,
    mut all: Properties,
    dungeon: &Dungeon,
) -> Result<Element, PropertyError> {
    let bend = all.remove(BEND).map(|text| fields::from_exact(BEND, &text)).transpose()?;
    let types = PropertyTypes::of_element(dungeon, plain.kind().name());
    let properties = element_properties(all, &types)?;
    Ok((plain.clone().with_properties(|all| *all = properties))
        .with_facing(facing.unwrap_or(plain.facing()))
        .with_part(part.unwrap_or(plain.part()))
        .with_open(open.unwrap_or(plain.is_open()))
        .with_bend(bend.unwrap_or_default()))
}

/// The turned shape that an export wrote `object` for, if that still has the same outline.
fn turned_again(dungeon: &Dungeon, mut object: Object) -> Object {
    let stated =
        object.properties.remove(TURNED).and_then(|it| fields::from_exact(TURNED, &it).ok());
    let Some(TurnedShape { shape, size, rotation }) = stated else { return object };
    let turned = Object { shape, size, rotation, ..object.clone() };
    let [old, new] = [&turned, &object].map(|it| dungeon.placed(it).outline());
    let is_same = old.len() == new.len() && old.iter().zip(new).all(|(a, b)| a.distance(b) < 1e-3);
    if is_same { turned } else { object }
}

fn note(object: &Object, cell: Cell) -> Result<Note, PropertyError> {
    let text = if let ObjectShape::Text(text) = &object.shape { text } else { &object.name };
    fields::take(&mut object.properties.clone(), fields::of(&Note::new(cell, text)))
}

/// Those that the engine doesn't know are the user's own.
fn element_properties(
    mut all: Properties,
    types: &PropertyTypes,
) -> Result<grid::Properties, PropertyError> {
    let odd = all.remove_entry(&format!("custom{EXACT}"));
    let odd: Option<Properties> =
        odd.map(|(name, text)| fields::from_exact(&name, &text)).transpose()?;
    let mut properties: grid::Properties = fields::take(&mut all, Fields::new())?;
    types.to_own(&mut all);
    properties.custom.extend(all.into_iter().chain(odd.into_iter().flatten()));
    Ok(properties)
}
