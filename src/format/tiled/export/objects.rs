//! The object layers: routes, notes, and what elements have that their tiles can't say.

use glam::DVec2;

use super::Exporter;
use super::palette::Palette;
use crate::dungeon::Note;
use crate::format::tiled::encode::is_forbidden;
use crate::format::tiled::fields::{self, EXACT};
use crate::format::tiled::map::{Content, Layer, Metadata, Object, Properties, Shape};
use crate::format::tiled::schema::{AREAS, ELEMENT, NOTE, Overrides, ROUTE, ROUTE_AREA, TURNS};
use crate::grid::{self, Area, Cell, Element, GridBlock, Value, Zone};
use crate::path::{Route, Tracer, corners};

impl Exporter<'_> {
    pub(super) fn object_layers(&self, palette: &Palette) -> [Layer; 3] {
        let (mut routes, mut tracer) = (Vec::new(), Tracer::new());
        for route in self.dungeon.routes() {
            self.add_route(route, &mut tracer, &mut routes);
        }
        let notes = self.dungeon.notes().iter().map(|note| self.note(note)).collect();
        let metadata: Vec<_> =
            palette.entries.iter().map(|entry| self.metadata(entry.block)).collect();
        let mut elements = Vec::new();
        for (cell, &number) in self.dungeon.grid().size().area().cells().zip(&palette.numbers) {
            elements
                .extend(metadata[number as usize].iter().map(|it| self.point(cell, it.clone())));
        }
        let mut ids = 1..;
        [("routes", routes), ("notes", notes), ("elements", elements)].map(|(name, mut objects)| {
            objects.iter_mut().zip(&mut ids).for_each(|(object, id)| object.id = id);
            Layer::new(Metadata::new(name, ""), Content::Objects(objects))
        })
    }

    fn point(&self, cell: Cell, meta: Metadata) -> Object {
        Object { meta, at: self.projection.middle(cell), shape: Shape::Point, ..Object::default() }
    }

    /// Adds the route and its areas to `objects`, whose ids count from 1.
    fn add_route(&self, route: &Route, tracer: &mut Tracer, objects: &mut Vec<Object>) {
        let mut own = fields::of(route);
        own.retain(|name, _| name != "waypoints" && !AREAS.contains(&&**name));
        let mut meta = Metadata::new(route.name.replace(is_forbidden, ""), ROUTE);
        meta.properties = fields::flatten(own, self.syntax);
        meta.properties.remove("name");
        if let Some(cells) = tracer.trace(self.dungeon.grid(), route).cells() {
            meta.properties.insert(TURNS.to_owned(), Value::Text(turns(&cells)));
        }
        let areas = AREAS.into_iter().zip([route.start, route.end]);
        let areas: Vec<_> = areas.filter_map(|(name, area)| Some((name, area?))).collect();
        for (id, (name, _)) in (objects.len() as i64 + 2..).zip(&areas) {
            meta.properties.insert((*name).to_owned(), Value::Int(id));
        }
        let mut object = self.point(route.waypoints.first().copied().unwrap_or_default(), meta);
        if !route.waypoints.is_empty() {
            let points =
                route.waypoints.iter().map(|&cell| self.projection.middle(cell) - object.at);
            object.shape = Shape::Polyline(points.collect());
        }
        objects.push(object);
        objects.extend(areas.into_iter().map(|(name, area)| self.rectangle(name, area)));
    }

    fn rectangle(&self, name: &str, area: Area) -> Object {
        let (unit, meta) = (self.projection.unit(), Metadata::new(name, ROUTE_AREA));
        let size = DVec2::new(area.width().into(), area.height().into()) * unit;
        let at = self.projection.middle(area.min()) - unit / 2.0;
        Object { meta, at, size, ..Object::default() }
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
                if !is_plain || !element.properties().is_empty() {
                    let properties = self.properties_of(element, &overrides);
                    metadata.push(Metadata { properties, ..Metadata::new("", ELEMENT) });
                }
            }
        }
        metadata
    }

    fn properties_of(&self, element: &Element, overrides: &Overrides) -> Properties {
        let mut own = element.properties().clone();
        let (plain, odd): (Properties, Properties) =
            std::mem::take(&mut own.custom).into_iter().partition(|(name, value)| {
                let is_taken = fields::belongs_to::<Overrides>(name)
                    || fields::belongs_to::<grid::Properties>(name);
                let is_kept = !name.is_empty() && !name.contains(char::is_control);
                let both = [&Value::Text(name.clone()), value];
                !is_taken && is_kept && both.iter().all(|it| fields::round_trips(it, self.syntax))
            });
        let mut all = fields::of(overrides);
        all.extend(fields::of(&own));
        let mut all = fields::flatten(all, self.syntax);
        all.extend(plain);
        all.extend((!odd.is_empty()).then(|| (format!("custom{EXACT}"), fields::exact(&odd))));
        all
    }
}

/// The ends of a path and the cells where it turns, as in `0,1 4,1 4,5`.
fn turns(cells: &[Cell]) -> String {
    Vec::from_iter(corners(cells).map(|cell| format!("{},{}", cell.x, cell.y))).join(" ")
}
