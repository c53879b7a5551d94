//! Routes, as paths along the way that their mobs take.

use glam::Vec2;

use super::fields::NodeIndex;
use super::scene::Scene;
use super::text::{Class, Quoted, cell_with_level, colour, commas, points};
use crate::path::{Tracer, corners};

impl Scene<'_> {
    pub(super) fn add_routes(&mut self, index: &NodeIndex) {
        let (dungeon, plane) = (self.dungeon, self.plane);
        self.nodes.add("Routes", "Node2D");
        let (grid, mut tracer) = (dungeon.open_grid(), Tracer::new());
        for (nth, route) in dungeon.routes().iter().enumerate() {
            let way = tracer.trace(&grid, route).cells();
            let stops = || route.stops().map(|stop| stop.center()).collect();
            let mut turns: Vec<_> = way.as_deref().map_or_else(stops, |it| corners(it).collect());
            turns.dedup_by_key(|cell| cell.flat());
            let curve = self.curve(&Vec::from_iter(turns.into_iter().map(|it| plane.middle(it))));
            let cells = commas(way.iter().flatten().copied().map(cell_with_level));
            (self.nodes.add_in_groups(&index.route_path(nth), Class::Engine("Path2D"), &["route"]))
                .set("curve", curve)
                .set("metadata/title", Quoted(&route.name))
                .set("metadata/colour", colour(route.colour.rgb().map(|it| f32::from(it) / 255.0)))
                .set("metadata/mover", format!("\"{:?}\"", route.mover).to_lowercase())
                .set("metadata/patrol", route.patrol)
                .set("metadata/is_broken", way.is_none())
                .set("metadata/cells", format_args!("Array[Vector3i]([{cells}])"));
        }
    }

    /// A `Curve2D` of straight lines.
    pub(super) fn curve(&mut self, corners: &[Vec2]) -> String {
        let all = points(corners.iter().flat_map(|&at| [Vec2::ZERO, Vec2::ZERO, at]));
        self.resources.unique("Curve2D", |curve| {
            curve
                .set("_data", format_args!("{{\"points\": {all}}}"))
                .set("point_count", corners.len());
        })
    }
}
