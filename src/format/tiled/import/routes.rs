//! Routes from lines.

use rustc_hash::FxHashMap;

use super::geometry::{self, PlacedObject};
use super::{ImportError, Importer};
use crate::format::tiled::fields;
use crate::format::tiled::map::Shape;
use crate::format::tiled::schema::{AREAS, ROUTE, ROUTE_AREA, TURNS};
use crate::grid::Area;
use crate::path::Route;

/// The routes so far.
#[derive(Default)]
pub struct Routes {
    pub all: Vec<Route>,
    areas: FxHashMap<String, Area>,
    /// The names of foreign lines, each with the last number that was put after it.
    names: FxHashMap<String, usize>,
}

impl Routes {
    pub fn new<'a>(objects: impl Iterator<Item = PlacedObject<'a>>) -> Self {
        let areas = objects.filter(|it| it.object.meta.class == ROUTE_AREA).filter_map(|it| {
            Some((it.object.id.to_string(), geometry::bounds(&it.outline(), it.map.size)?))
        });
        Self { areas: areas.collect(), ..Self::default() }
    }
}

impl Importer<'_> {
    pub(super) fn add_route(
        &mut self,
        placed: PlacedObject,
        routes: &mut Routes,
    ) -> Result<(), ImportError> {
        let (meta, shape, size) = (&placed.object.meta, &placed.object.shape, self.map.size);
        let is_ours = self.is_ours && meta.class == ROUTE;
        let own =
            if let Shape::Polyline(own) | Shape::Polygon(own) = shape { &own[..] } else { &[] };
        let points: Vec<_> = own.iter().map(|&it| placed.point(it)).collect();
        let mut waypoints = geometry::clipped(&points, size);
        let outside = points.iter().filter(|&&at| geometry::cell(at, size).is_none());
        self.losses.add(outside.count(), "point", "of routes, which now end at the map's border");
        let mut name = meta.name.clone();
        if !is_ours {
            waypoints.dedup();
            if waypoints.is_empty() {
                self.losses.add(1, "route", "outside the map");
                return Ok(());
            }
            let names = [&meta.name, &placed.layer.meta.name];
            name = names.into_iter().find(|it| !it.is_empty()).map_or(ROUTE, |it| it).to_owned();
            let stem = name.clone();
            while routes.names.contains_key(&name) {
                let number = routes.names.entry(stem.clone()).or_default();
                *number += 1;
                name = format!("{stem} {number}");
            }
            routes.names.insert(name.clone(), 1);
        }

        let mut all = meta.properties.clone();
        let [start, end] =
            AREAS.map(|key| routes.areas.get(&all.remove(key)?.to_string()).copied());
        all.remove(TURNS);
        let plain =
            Route { patrol: matches!(shape, Shape::Polygon(_)), ..Route::new(name, Vec::new()) };
        let route = match fields::take(&mut all, fields::of(&plain)) {
            Err(cause) if is_ours => return Err(cause.into()),
            other => other.unwrap_or_else(|_| plain.clone()),
        };
        self.drop_properties(&all);
        let patrol = route.patrol || plain.patrol;
        routes.all.push(Route { start, end, waypoints, patrol, ..route });
        Ok(())
    }
}
