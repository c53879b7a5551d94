//! The object layers, and their routes, their notes, and the points that say what tiles can't.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec2;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Exporter;
use super::collision::without_actors;
use super::palette::{Palette, PaletteEntry};
use crate::dungeon::Note;
use crate::format::Warning;
use crate::format::actors::Names;
use crate::format::tiled::fields::{self, EXACT};
use crate::format::tiled::map::{
    Content, Layer, MAX_PARTS, Map, Metadata, Object, Properties, Shape,
};
use crate::format::tiled::markup::is_forbidden;
use crate::format::tiled::objects::ObjectMeasure;
use crate::format::tiled::schema::{
    AREA_LEVELS, AREAS, BEND, COLLIDABLE, HOLDS, NOTE, ObjectLayer, Overrides, ROUTE, ROUTE_AREA,
    TURNS, WAYPOINTS, actor,
};
use crate::format::tiled::storeys;
use crate::format::tiled::types::{PropertyTypes, is_element_setting};
use crate::grid::{Area, Cell, Element, GridBlock, Place, Value, Zone};
use crate::path::{Route, Tracer, corners};

impl Exporter<'_> {
    /// Those of each storey, from the lowest. Their objects take ids from the map's next on. A map
    /// that began in Tiled gets only those for what was added to it, and only one that `is_for_games`
    /// has lights and collision.
    pub(super) fn object_layers(
        &self,
        palette: &Palette,
        map: &mut Map,
        is_for_games: bool,
    ) -> Vec<Vec<Layer>> {
        let measure = ObjectMeasure { grid: map.grid, tilesets: &map.tilesets };
        let (mut names, next_id) = (palette.names.clone(), &mut map.next_object_id);
        let collision = is_for_games.then(|| without_actors(self.dungeon, &palette.actors));
        let points = Vec::from_iter(palette.entries.iter().map(|entry| self.points(entry)));
        let storey = |level| {
            // A route names its areas by their ids, so its objects take theirs first.
            let routes = (ObjectLayer::Routes, self.routes(level, *next_id));
            let notes = (ObjectLayer::Notes, self.notes(level, &mut names));
            let mut all = BTreeMap::from([routes, notes]);
            let elements = all.entry(ObjectLayer::Elements).or_default();
            let cells = self.dungeon.grid().area().on(level).cells();
            for (cell, &number) in cells.zip(palette.numbers_on(level)) {
                for (zone, index, meta) in &points[number as usize] {
                    let place = Place { cell, zone: *zone, index: *index };
                    let name = names.of(place, &palette.entry_at(cell).block.stack(*zone)[*index]);
                    let name = actor::printable(&name);
                    let point = self.point(cell, Metadata { name, ..meta.clone() });
                    elements.push(Object { hidden: true, ..point });
                }
            }
            for (layer, object) in self.actors(palette, level, measure) {
                all.entry(layer).or_default().push(object);
            }
            if let Some(collision) = &collision {
                all.insert(ObjectLayer::Lights, self.lights(&palette.actors, level, &mut names));
                all.insert(
                    ObjectLayer::Collision,
                    self.obstacles(collision, &palette.actors, level),
                );
                all.entry(ObjectLayer::Hidden).or_default();
                all.entry(ObjectLayer::Markers).or_default();
            }
            let (routes, others): (Vec<_>, Vec<_>) =
                all.iter_mut().partition(|it| *it.0 == ObjectLayer::Routes);
            for object in routes.into_iter().chain(others).flat_map(|it| it.1) {
                (object.id, *next_id) = (*next_id, next_id.saturating_add(1));
            }
            all.retain(|_, objects| !self.is_foreign() || !objects.is_empty());
            all.into_iter().map(|(holds, objects)| object_layer(holds, objects)).collect()
        };
        self.dungeon.grid().levels().map(storey).collect()
    }

    /// Those that start on `level`, and their areas, whose ids count from `first_id`.
    fn routes(&self, level: i32, first_id: u32) -> Vec<Object> {
        let (mut routes, mut tracer) = (Vec::new(), Tracer::new());
        let drawn = FxHashMap::from_iter(
            self.dungeon.object_routes().into_iter().map(|it| (it.name.clone(), it)),
        );
        let own = self.dungeon.routes().iter().filter(|&it| drawn.get(&it.name) != Some(it));
        for (route, order) in on_storey(own, level, |route| first_waypoint(route).level) {
            let is_drawn = drawn.get(&route.name).is_some_and(|it| it.waypoints == route.waypoints);
            let line = routes.len();
            self.add_route(route, is_drawn, first_id, &mut tracer, &mut routes);
            routes[line].meta.properties.extend(order);
        }
        routes
    }

    fn notes(&self, level: i32, names: &mut Names) -> Vec<Object> {
        let written = FxHashSet::from_iter(self.dungeon.object_notes());
        let own = self.dungeon.notes().iter().filter(|it| !written.contains(it));
        let notes = on_storey(own, level, |note| note.cell.level).map(|(note, order)| {
            let mut object = self.note(note, names);
            object.meta.properties.extend(order);
            object
        });
        notes.collect()
    }

    /// The place that is `share` of the way through `cell`, each way.
    fn position(&self, cell: Cell, share: f64) -> DVec2 {
        self.placement.grid.to_position().transform_point2(cell.corner() + share)
    }

    fn point(&self, cell: Cell, meta: Metadata) -> Object {
        Object { meta, at: self.position(cell, 0.5), shape: Shape::Point, ..Object::default() }
    }

    /// Adds the route and its areas to `objects`, whose ids count from `first_id`. One that the
    /// user's objects have drawn is a point, with its settings alone.
    fn add_route(
        &self,
        route: &Route,
        is_drawn: bool,
        first_id: u32,
        tracer: &mut Tracer,
        objects: &mut Vec<Object>,
    ) {
        let mut own = fields::of(route);
        own.retain(|name, _| name != "waypoints" && !AREAS.contains(&&**name));
        let mut meta = Metadata::new(route.name.replace(is_forbidden, ""), ROUTE);
        meta.properties = fields::flatten(own, self.syntax);
        meta.properties.remove("name");
        let trace = tracer.trace(&self.dungeon.open_grid(), route);
        if !trace.is_broken() {
            let path = trace.path();
            let turns = path.iter().flat_map(|path| path.walks()).flat_map(corners);
            let turns = storeys::cells_text(turns, self.dungeon.grid());
            meta.properties.insert(TURNS.to_owned(), turns);
        }
        let areas = AREAS.into_iter().zip([route.start, route.end]);
        let areas: Vec<_> = areas.filter_map(|(name, area)| Some((name, area?))).collect();
        for (id, (name, _)) in (objects.len() as i64 + i64::from(first_id) + 1..).zip(&areas) {
            meta.properties.insert((*name).to_owned(), Value::Int(id));
        }
        let first = first_waypoint(route);
        let mut object = self.point(first, meta);
        if !route.waypoints.is_empty() && !is_drawn {
            let points = route.waypoints.iter().map(|&cell| self.position(cell, 0.5) - object.at);
            object.shape = Shape::Polyline(points.collect());
            if route.waypoints.iter().any(|it| it.level != first.level) {
                let stated =
                    storeys::cells_text(route.waypoints.iter().copied(), self.dungeon.grid());
                object.meta.properties.insert(WAYPOINTS.to_owned(), stated);
            }
        }
        let name = object.meta.name.clone();
        objects.push(object);
        let area = |(end, area)| self.route_area(format!("{name} {end}"), area, first.level);
        objects.extend(areas.into_iter().map(area));
    }

    /// For a layer on `level`.
    fn route_area(&self, name: String, area: Area, level: i32) -> Object {
        let (min, end) = (area.min(), area.max().offset(1, 1));
        let mut meta = Metadata::new(name, ROUTE_AREA);
        if area != area.on(level) {
            let levels = format!("{} {}", min.level, end.level);
            meta.properties.insert(AREA_LEVELS.to_owned(), Value::Text(levels));
        }
        self.rectangle(meta, min.corner(), end.corner())
    }

    /// Between two places on the dungeon's grid.
    pub(super) fn rectangle(&self, meta: Metadata, min: DVec2, max: DVec2) -> Object {
        let to_position = self.placement.grid.to_position();
        let corners = [min, min.with_x(max.x), max, min.with_y(max.y)]
            .map(|it| to_position.transform_vector2(it - min));
        let object = Object { meta, at: to_position.transform_point2(min), ..Object::default() };
        match self.placement.grid.is_staggered() {
            true => Object { shape: Shape::Polygon(corners.into()), ..object },
            false => Object { size: corners[2], ..object },
        }
    }

    fn note(&self, note: &Note, names: &mut Names) -> Object {
        let mut own = fields::of(note);
        own.remove("cell");
        let properties = fields::flatten(own, self.syntax);
        let name = names.at(NOTE, Place { cell: note.cell, zone: Zone::Center, index: 0 });
        self.point(note.cell, Metadata { properties, ..Metadata::new(name, NOTE) })
    }

    /// One for each element of `entry` that is no actor, and is more than its tile, with its zone and
    /// its place there.
    fn points(&self, entry: &PaletteEntry) -> Vec<(Zone, usize, Metadata)> {
        let mut points = Vec::new();
        for zone in Zone::ALL {
            let stack = entry.block.stack(zone);
            for (index, element) in
                stack.iter().enumerate().filter(|it| entry.actor(zone, it.0).is_none())
            {
                let (kind, tile) =
                    (element.kind().name(), self.choose(zone, element, false, None).tile);
                let overrides = Overrides {
                    nth: stack[..index].iter().filter(|other| other.kind().name() == kind).count(),
                    ..tile.overrides(zone, element, self.dungeon.catalog())
                };
                let is_plain =
                    (overrides.facing, overrides.part, overrides.open) == (None, None, None);
                if !is_plain || !element.bend().is_straight() || !element.properties().is_empty() {
                    let types = Arc::new(PropertyTypes::of_element(self.dungeon, kind));
                    let properties = self.properties_of(element, &overrides, &types);
                    let meta = Metadata::new("", &actor::printable(kind));
                    points.push((zone, index, Metadata { properties, types, ..meta }));
                }
            }
        }
        points
    }

    pub(super) fn properties_of(
        &self,
        element: &Element,
        overrides: &Overrides,
        types: &PropertyTypes,
    ) -> Properties {
        let moved =
            self.relocation.block(&GridBlock::default().with(Zone::Center, element.clone()));
        let mut own = moved.stack(Zone::Center)[0].properties().clone();
        let (plain, odd): (Properties, Properties) =
            std::mem::take(&mut own.custom).into_iter().partition(|(name, value)| {
                !is_element_setting(name) && types.is_plain(name, value, self.syntax)
            });
        let mut all = fields::of(overrides);
        all.extend(fields::of(&own));
        let mut all = fields::flatten(all, self.syntax);
        all.extend(plain);
        let bend = Some(element.bend()).filter(|bend| !bend.is_straight());
        all.extend(bend.map(|bend| (BEND.to_owned(), fields::exact(&bend))));
        all.extend((!odd.is_empty()).then(|| (format!("custom{EXACT}"), fields::exact(&odd))));
        all
    }
}

/// Empties the lights of `map` and then its collision, if it could otherwise not be imported again.
pub(super) fn keep_readable(map: &mut Map, warnings: &mut Vec<Warning>) {
    let derived =
        map.layers.iter().filter(|it| it.holds_objects().is_some_and(ObjectLayer::is_derived));
    let derived: usize = derived.map(Layer::object_parts).sum();
    if map.object_parts() - derived > MAX_PARTS {
        let (count, rest) = (map.objects().count(), "which may be too many to import again");
        return warnings.push(Warning::new(format_args!("wrote {count} objects, {rest}")));
    }
    for (holds, thing) in
        [(ObjectLayer::Lights, "light"), (ObjectLayer::Collision, "collision shape")]
    {
        let (is_too_large, mut count) = (map.object_parts() > MAX_PARTS, 0);
        for layer in map.layers.iter_mut().filter(|it| it.holds_objects() == Some(holds)) {
            if let (Content::Objects { objects, .. }, true) = (&mut layer.content, is_too_large) {
                count += std::mem::take(objects).len();
            }
        }
        let reason = "so that the map can be imported again; a Lua export has them all";
        warnings.extend(Warning::counted("left out", count, thing, reason));
    }
}

fn object_layer(holds: ObjectLayer, objects: Vec<Object>) -> Layer {
    let mut meta = Metadata::new(holds.to_string(), "");
    meta.properties.insert(HOLDS.to_owned(), Value::Text(holds.to_string()));
    if holds == ObjectLayer::Collision {
        meta.properties.insert(COLLIDABLE.to_owned(), Value::Bool(true));
    }
    let layer = Layer::new(meta, Content::Objects { objects, in_order: holds.has_actors() });
    Layer { visible: holds.is_shown(), locked: holds.is_derived(), ..layer }
}

fn first_waypoint(route: &Route) -> Cell {
    route.waypoints.first().copied().unwrap_or_default()
}

/// Those of `all` that are on `level`, each with the property that keeps its place, if it needs one.
fn on_storey<'a, T: 'a>(
    all: impl Iterator<Item = &'a T> + Clone,
    level: i32,
    level_of: fn(&T) -> i32,
) -> impl Iterator<Item = (&'a T, Option<(String, Value)>)> {
    let is_reordered = !all.clone().is_sorted_by_key(level_of);
    let own = all.enumerate().filter(move |it| level_of(it.1) == level);
    own.map(move |(nth, one)| (one, storeys::order_property(nth, is_reordered)))
}
