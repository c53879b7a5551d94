//! The object layers: routes, notes, and what elements have that their tiles can't say.

use std::sync::Arc;

use glam::DVec2;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Exporter;
use super::palette::Palette;
use crate::dungeon::Note;
use crate::format::tiled::fields::{self, EXACT};
use crate::format::tiled::map::{Content, Layer, Metadata, Object, Properties, Shape};
use crate::format::tiled::markup::is_forbidden;
use crate::format::tiled::schema::{
    AREA_LEVELS, AREAS, BEND, ELEMENT, HOLDS, NOTE, OBJECT_LAYERS, Overrides, ROUTE, ROUTE_AREA,
    TURNS, WAYPOINTS,
};
use crate::format::tiled::storeys;
use crate::format::tiled::types::{PropertyTypes, is_element_setting};
use crate::grid::{Area, Cell, Element, GridBlock, Value, Zone};
use crate::path::{Route, Tracer, corners};

impl Exporter<'_> {
    /// Those of the storey on `level`, which has the routes that start there. Their objects take ids
    /// from `next_id` on. A map that began in Tiled gets no empty layer.
    pub(super) fn object_layers(
        &self,
        palette: &Palette,
        level: i32,
        next_id: &mut u32,
    ) -> Vec<Layer> {
        let (mut routes, mut tracer) = (Vec::new(), Tracer::new());
        let drawn = FxHashMap::from_iter(
            self.dungeon.object_routes().into_iter().map(|it| (it.name.clone(), it)),
        );
        let own = self.dungeon.routes().iter().filter(|&it| drawn.get(&it.name) != Some(it));
        for (route, order) in on_storey(own, level, |route| first_waypoint(route).level) {
            let is_drawn = drawn.get(&route.name).is_some_and(|it| it.waypoints == route.waypoints);
            let line = routes.len();
            self.add_route(route, is_drawn, *next_id, &mut tracer, &mut routes);
            routes[line].meta.properties.extend(order);
        }
        let written = FxHashSet::from_iter(self.dungeon.object_notes());
        let own = self.dungeon.notes().iter().filter(|it| !written.contains(it));
        let notes = on_storey(own, level, |note| note.cell.level).map(|(note, order)| {
            let mut object = self.note(note);
            object.meta.properties.extend(order);
            object
        });
        let notes = notes.collect();
        let metadata: Vec<_> =
            palette.entries.iter().map(|entry| self.metadata(&entry.block)).collect();
        let mut elements = Vec::new();
        for (cell, &number) in
            self.dungeon.grid().area().on(level).cells().zip(palette.numbers_on(level))
        {
            elements
                .extend(metadata[number as usize].iter().map(|it| self.point(cell, it.clone())));
        }
        let layers = OBJECT_LAYERS.into_iter().zip([routes, notes, elements]);
        let layers = layers.filter(|(_, objects)| !self.is_foreign() || !objects.is_empty());
        let layers = layers.map(|(name, mut objects): (_, Vec<Object>)| {
            for object in &mut objects {
                (object.id, *next_id) = (*next_id, next_id.saturating_add(1));
            }
            let mut meta = Metadata::new(name, "");
            meta.properties
                .extend(self.is_foreign().then(|| (HOLDS.to_owned(), Value::Text(name.into()))));
            Layer::new(meta, Content::Objects { objects, in_order: false })
        });
        layers.collect()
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
        objects.push(object);
        objects
            .extend(areas.into_iter().map(|(name, area)| self.rectangle(name, area, first.level)));
    }

    /// For a layer on `level`.
    fn rectangle(&self, name: &str, area: Area, level: i32) -> Object {
        let (min, end) = (area.min(), area.max().offset(1, 1));
        let at = self.position(min, 0.0);
        let corners = [min, Cell::new(end.x, min.y), end, Cell::new(min.x, end.y)]
            .map(|it| self.position(it, 0.0) - at);
        let mut object = Object { meta: Metadata::new(name, ROUTE_AREA), at, ..Object::default() };
        if area != area.on(level) {
            let levels = format!("{} {}", min.level, end.level);
            object.meta.properties.insert(AREA_LEVELS.to_owned(), Value::Text(levels));
        }
        match self.placement.grid.is_staggered() {
            true => Object { shape: Shape::Polygon(corners.into()), ..object },
            false => Object { size: corners[2], ..object },
        }
    }

    fn note(&self, note: &Note) -> Object {
        let mut own = fields::of(note);
        own.remove("cell");
        let properties = fields::flatten(own, self.syntax);
        self.point(note.cell, Metadata { properties, ..Metadata::new("", NOTE) })
    }

    /// One for each element of `block` that is more than its tile.
    fn metadata(&self, block: &GridBlock) -> Vec<Metadata> {
        let (block, mut metadata) = (self.relocation.block(block), Vec::new());
        for zone in Zone::ALL {
            for (index, element) in block.stack(zone).iter().enumerate() {
                let (kind, tile) =
                    (element.kind().name(), self.choose(zone, element, false, None).tile);
                let plain = tile.element(zone, self.dungeon.catalog());
                let below = &block.stack(zone)[..index];
                let overrides = Overrides {
                    kind: kind.to_owned(),
                    zone,
                    nth: below.iter().filter(|other| other.kind().name() == kind).count(),
                    facing: Some(element.facing()).filter(|&it| it != plain.facing()),
                    part: Some(element.part()).filter(|&it| it != plain.part()),
                    open: Some(element.is_open()).filter(|&it| it != plain.is_open()),
                };
                let is_plain =
                    (overrides.facing, overrides.part, overrides.open) == (None, None, None);
                if !is_plain || !element.bend().is_straight() || !element.properties().is_empty() {
                    let types = Arc::new(PropertyTypes::of_element(self.dungeon, kind));
                    let properties = self.properties_of(element, &overrides, &types);
                    metadata.push(Metadata { properties, types, ..Metadata::new("", ELEMENT) });
                }
            }
        }
        metadata
    }

    fn properties_of(
        &self,
        element: &Element,
        overrides: &Overrides,
        types: &PropertyTypes,
    ) -> Properties {
        let mut own = element.properties().clone();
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
