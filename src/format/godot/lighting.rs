//! Lights, the walls that stop them, and the light that there is everywhere.

use std::collections::BTreeMap;
use std::f32::consts::SQRT_2;

use glam::{DVec2, U8Vec3, Vec2, Vec3};

use super::physics::owns_edge;
use super::plane::{storey_mask, storey_z, upright_mask};
use super::scene::Scene;
use super::text::{colour, float, points, vector};
use super::walkways::chunks;
use crate::dungeon::Ambient;
use crate::format::edge_runs;
use crate::format::lights::UNITS_PER_CELL;
use crate::format::solid_cells::SolidCells;
use crate::grid::{Cell, Direction, Place};

/// The side of the squares whose walls are joined into occluders, in cells.
const CHUNK: i32 = 32;
/// The most that a light multiplies colours by.
const MAX_ENERGY: f32 = 1.45;
/// The blend mode in which lights that overlap don't add up to white.
const MIX: u8 = 2;
/// The width of a light's texture.
const TEXTURE_WIDTH: f32 = 256.0;

/// The colour that all is multiplied by, and what a light adds for each unit of its strength.
fn ambient_light(ambient: Ambient) -> ([f32; 3], f32) {
    match ambient {
        Ambient::Day => ([1.0; 3], 0.14),
        Ambient::Dusk => ([0.48, 0.52, 0.72], 0.55),
        Ambient::Dark => ([0.34, 0.36, 0.52], 0.62),
    }
}

impl Scene<'_> {
    pub(super) fn add_ambient(&mut self) {
        let (rgb, _) = ambient_light(self.dungeon.ambient());
        self.nodes.add("Ambient", "CanvasModulate").set("color", colour(rgb));
    }

    /// Adds the lights of `level`, but for those of the elements that are nodes.
    pub(super) fn add_lights(&mut self, level: i32, is_node: impl Fn(Place) -> bool) {
        let parent = Self::in_storey(level, "Lights");
        self.nodes.add(&parent, "Node2D");
        for nth in 0..self.lights.len() {
            let place @ Place { cell, zone, index } = self.lights[nth].place;
            if cell.level == level && !is_node(place) {
                let name = format!("{parent}/Light_{}_{}_{zone:?}_{index}", cell.x, cell.y);
                self.add_light(&name, nth, Vec2::ZERO);
            }
        }
    }

    /// Adds the `nth` light, whose parent is at `origin`.
    pub(super) fn add_light(&mut self, path: &str, nth: usize, origin: Vec2) {
        let (plane, placed) = (self.plane, &self.lights[nth]);
        let (cell, light) = (placed.place.cell, placed.light);
        let gradient = self.resources.inner("Gradient", "light", |gradient| {
            gradient.set("offsets", "PackedFloat32Array(0, 0.25, 0.6, 1)");
            gradient.set(
                "colors",
                "PackedColorArray(1, 1, 1, 1, 1, 1, 1, 0.75, 1, 1, 1, 0.27, 1, 1, 1, 0)",
            );
        });
        let texture = self.resources.inner("GradientTexture2D", "light", |texture| {
            (texture.set("gradient", gradient).set("width", TEXTURE_WIDTH))
                .set("height", (TEXTURE_WIDTH * plane.cell().y / plane.cell().x).round())
                .set("fill", 1)
                .set("fill_from", "Vector2(0.5, 0.5)")
                .set("fill_to", "Vector2(1, 0.5)");
        });
        let cells = f32::from(light.radius.max(1)) / UNITS_PER_CELL as f32;
        let width = cells * plane.cell().x * if plane.lens.is_top_down() { 2.0 } else { SQRT_2 };
        let floor = self.dungeon.grid().floor_height(cell) as f32;
        let (z, mask) = (storey_z(cell.level), storey_mask(cell.level));
        let (ambient, gain) = ambient_light(self.dungeon.ambient());
        let own = U8Vec3::from(light.colour.rgb()).as_vec3() / 255.0;
        let lit = Vec3::from(ambient) + own * light.strength * gain;
        (self.nodes.add(path, "PointLight2D"))
            .set("position", vector(plane.point(placed.at) - Vec2::Y * plane.lift(floor) - origin))
            .set_if(placed.element.light().is_none(), "enabled", false)
            .set("color", colour((lit / lit.max_element()).into()))
            .set("energy", float(lit.max_element().min(MAX_ENERGY)))
            .set("blend_mode", MIX)
            .set("range_z_min", z - 1)
            .set("range_z_max", storey_z(cell.level + 1))
            .set("range_item_cull_mask", mask | upright_mask(cell.level))
            .set("shadow_enabled", true)
            .set("shadow_filter", 1)
            .set("shadow_item_cull_mask", mask)
            .set("texture", texture)
            .set("offset", vector(Vec2::NEG_Y * plane.lift(f32::from(light.height) / 3.0)))
            .set("texture_scale", float((width / TEXTURE_WIDTH).max(0.01)));
    }

    /// Adds the walls of `level` that stop sight, as they are drawn. Doors have their own.
    pub(super) fn add_occluders(&mut self, level: i32, solid: &SolidCells) {
        let (dungeon, grid, plane) = (self.dungeon, self.dungeon.grid(), self.plane);
        let (parent, area) = (Self::in_storey(level, "Occluders"), grid.size().area().on(level));
        self.nodes.add(&parent, "Node2D").set("modulate", "Color(1, 1, 1, 0)");
        for (place, chunk) in chunks(area, CHUNK) {
            let (straight, curves) =
                edge_runs::runs_with_classes(dungeon.contours(), chunk, |cell, side| {
                    let edge = grid.edge(cell, side);
                    let stops = edge.is_wall() && edge.stops_sight() || solid.is_border(cell, side);
                    (stops && owns_edge(chunk, area, cell, side))
                        .then(|| self.edge_height(cell, side))
                });
            let curved = curves
                .into_iter()
                .flat_map(|(height, curve)| curve.segments().map(move |it| (height, it)));
            let lifted =
                straight.into_iter().chain(curved).map(|(height, ends): (i32, [DVec2; 2])| {
                    ends.map(|end| plane.point(end) - Vec2::Y * plane.lift(height as f32))
                });
            for (nth, line) in joined(lifted).into_iter().enumerate() {
                self.add_occluder(&format!("{parent}/Occluder_{place}_{nth}"), line, level, true);
            }
        }
    }

    /// How high an edge is above level 0, in units.
    pub(super) fn edge_height(&self, cell: Cell, side: Direction) -> i32 {
        let grid = self.dungeon.grid();
        grid.floor_height(cell).max(grid.floor_height(cell.step(side)))
    }

    pub(super) fn add_occluder(&mut self, path: &str, line: Vec<Vec2>, level: i32, is_on: bool) {
        let polygon = self.resources.unique("OccluderPolygon2D", |polygon| {
            polygon.set("closed", false).set("polygon", points(line));
        });
        (self.nodes.add(path, "LightOccluder2D"))
            .set_if(!is_on, "visible", false)
            .set("occluder", polygon)
            .set_if(level != 0, "occluder_light_mask", storey_mask(level));
    }
}

/// One line for each set of `segments` that meet. It comes back along a branch to reach the next.
pub(super) fn joined(segments: impl Iterator<Item = [Vec2; 2]>) -> Vec<Vec<Vec2>> {
    let key = |at: Vec2| (at * 16.0).round().as_ivec2().to_array();
    let mut ways = BTreeMap::<_, (Vec2, Vec<Vec2>)>::new();
    for [a, b] in segments {
        for (from, to) in [(a, b), (b, a)] {
            ways.entry(key(from)).or_insert((from, Vec::new())).1.push(to);
        }
    }
    let mut lines = Vec::new();
    for start in Vec::from_iter(ways.values().map(|it| it.0)) {
        let (mut line, mut stack, mut needed) = (vec![start], vec![start], 0);
        while let Some(&at) = stack.last() {
            if let Some(next) = ways.get_mut(&key(at)).and_then(|it| it.1.pop()) {
                ways.entry(key(next)).and_modify(|back| back.1.retain(|&it| key(it) != key(at)));
                stack.push(next);
                line.push(next);
                needed = line.len();
            } else {
                stack.pop();
                line.extend(stack.last());
            }
        }
        line.truncate(needed);
        lines.extend((needed > 0).then_some(line));
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_branching_wall_is_one_line_that_never_leaves_it() {
        let at = |x: i32, y: i32| Vec2::new(x as f32, y as f32);
        let walls = [
            [at(0, 0), at(1, 0)],
            [at(1, 0), at(2, 0)],
            [at(1, 1), at(1, 0)],
            [at(5, 5), at(6, 5)],
        ];
        let lines = joined(walls.into_iter());
        let steps = Vec::from_iter(lines.iter().flat_map(|line| line.array_windows().copied()));
        let is_among =
            |all: &[[Vec2; 2]], [a, b]: [Vec2; 2]| all.contains(&[a, b]) || all.contains(&[b, a]);
        assert_eq!(lines.len(), 2);
        assert!(
            steps.iter().all(|&it| is_among(&walls, it))
                && walls.iter().all(|&it| is_among(&steps, it))
        );
    }
}
