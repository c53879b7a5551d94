//! A storey's collision: a line on each edge that stops a walker.

use glam::Vec2;

use super::plane::storey_mask;
use super::scene::Scene;
use super::text::points;
use super::walkways::{Crossing, Walkways, chunks};
use crate::format::edge_runs;
use crate::grid::{Area, Cell, Direction};

/// The side of the squares that have a shape each, in cells.
const CHUNK: i32 = 64;

/// Whether the north or west `side` of `cell` belongs to `chunk` and not to the next one in `area`.
pub(super) fn owns_edge(chunk: Area, area: Area, cell: Cell, side: Direction) -> bool {
    chunk.contains(cell) || !area.contains(cell) && chunk.contains(cell.step(side))
}

impl Scene<'_> {
    /// The edges where stairs leave the storey have a body of their own, which a climber ignores.
    pub(super) fn add_collision(&mut self, walkways: &Walkways) {
        let (plane, level, area) = (self.plane, walkways.level(), walkways.area);
        for (name, crossing) in [("Collision", Crossing::Blocked), ("StairEdges", Crossing::Stairs)]
        {
            let body = Self::in_storey(level, name);
            self.add_body(&body, storey_mask(level));
            for (place, chunk) in chunks(area, CHUNK) {
                let lines = edge_runs::grid_lines(chunk, |cell, side| {
                    walkways.crossing(cell, side) == crossing && owns_edge(chunk, area, cell, side)
                });
                let ends = Vec::from_iter(lines.flatten().map(|end| plane.point(end)));
                if !ends.is_empty() {
                    self.add_segments(&format!("{body}/Shape_{place}"), ends, true);
                }
            }
        }
    }

    /// It is invisible, so that Godot's editor doesn't draw its shapes over the map.
    pub(super) fn add_body(&mut self, path: &str, layers: u32) {
        (self.nodes.add(path, "StaticBody2D"))
            .set("visible", false)
            .set("collision_layer", layers)
            .set("collision_mask", 0);
    }

    /// Adds a shape of a line for each two `ends`.
    pub(super) fn add_segments(&mut self, path: &str, ends: Vec<Vec2>, is_enabled: bool) {
        let shape = self
            .resources
            .unique("ConcavePolygonShape2D", |it| _ = it.set("segments", points(ends)));
        self.nodes.add(path, "CollisionShape2D").set("shape", shape).set_if(
            !is_enabled,
            "disabled",
            true,
        );
    }
}
