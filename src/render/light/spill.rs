//! How a light reaches other storeys than its own: through openings and open air, past the walls of each.

use glam::Vec2;

use super::obstacles::Obstacles;
use crate::dungeon::Contours;
use crate::grid::{Area, Cell, Direction, Grid, STOREY_HEIGHT};
use crate::render::Point;
use crate::render::projection::CELL;

/// How many storeys up and down a light reaches.
pub const MAX_SPILL: i32 = 2;
/// The heights above a storey's floor at which the light from below and from above is taken.
const FROM_BELOW: f32 = 12.0;
const FROM_ABOVE: f32 = 30.0;
/// The shadow of a floor fades over this many units.
const SOFTNESS: f32 = 7.0;

/// What stands between one light and one other storey.
pub struct Spill<'a> {
    grid: &'a Grid,
    light: Vec2,
    /// From the light's own storey to the one that is lit.
    legs: Vec<Leg>,
}

/// The part of each ray that is within one storey.
struct Leg {
    level: i32,
    obstacles: Obstacles,
    /// The share of the way at which it ends.
    end: f32,
    /// The level whose ceiling it passes there, unless it is the last.
    ceiling: Option<i32>,
}

impl<'a> Spill<'a> {
    /// For a light at `light`, `height` above level 0, that reaches `area` on its own storey.
    /// There is none if a floor closes all of that off from `target`.
    pub fn new(
        contours: Contours<'a>,
        area: Area,
        light: Vec2,
        height: f32,
        target: i32,
    ) -> Option<Self> {
        let (grid, own) = (contours.grid(), area.min().level);
        let way = (target - own).signum();
        let end = (target * STOREY_HEIGHT) as f32 + if way > 0 { FROM_BELOW } else { FROM_ABOVE };
        let is_open = |level| area.on(level).cells().any(|cell| grid.is_open_above(cell));
        if !(own.min(target)..own.max(target)).all(is_open) {
            return None;
        }
        let legs = (0..=(target - own).abs()).map(|count| {
            let level = own + way * count;
            let ceiling = (level != target).then_some(level.min(level + way));
            let end = ceiling.map_or(1.0, |ceiling| {
                let left = (((ceiling + 1) * STOREY_HEIGHT) as f32 - height) * way as f32;
                if left > 0.0 { left / (end - height).abs() } else { 0.0 }
            });
            Leg { level, obstacles: Obstacles::new(contours, area.on(level), light), end, ceiling }
        });
        Some(Self { grid, light, legs: legs.collect() })
    }

    /// How much of the flame can be seen from `to`, which is counted from the light.
    pub fn share_reaching(&self, to: Vec2) -> f32 {
        let mut share = 1.0;
        for (leg, ceiling) in self.legs.iter().filter_map(|leg| Some((leg, leg.ceiling?))) {
            let is_open =
                |by: Vec2| self.grid.is_open_above(self.cell(to * leg.end + by).on(ceiling));
            if !is_open(Vec2::ZERO) {
                return 0.0;
            }
            let round =
                [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| is_open(way * SOFTNESS));
            share *= 0.5_f32.powi(round.iter().filter(|open| !**open).count() as i32);
        }
        let mut from = Vec2::ZERO;
        for leg in &self.legs {
            let end = to * leg.end;
            // Obstacles know whole rays only, and a wall that this one passes over or under is in its way.
            share *= match from == Vec2::ZERO || leg.obstacles.share_reaching(from) == 1.0 {
                _ if end == from => 1.0,
                true => leg.obstacles.share_reaching(end),
                false => f32::from(self.is_clear(leg.level, from, end)),
            };
            if share == 0.0 {
                break;
            }
            from = end;
        }
        share
    }

    fn cell(&self, at: Vec2) -> Cell {
        Point::from_units((self.light + at).extend(0.0)).cell()
    }

    /// Whether no edge on `level` stops light between these two points.
    fn is_clear(&self, level: i32, from: Vec2, to: Vec2) -> bool {
        let (mut cell, last, way) = (self.cell(from).on(level), self.cell(to).on(level), to - from);
        let across = if way.x < 0.0 { Direction::West } else { Direction::East };
        let along = if way.y < 0.0 { Direction::North } else { Direction::South };
        while cell != last {
            let corner =
                (cell.corner().as_vec2() + Vec2::from(way.cmpge(Vec2::ZERO))) * CELL as f32;
            let left = (corner - self.light - from).abs();
            let is_across =
                cell.y == last.y || cell.x != last.x && left.x * way.y.abs() < left.y * way.x.abs();
            let side = if is_across { across } else { along };
            if self.grid.edge(cell, side).stops_sight() {
                return false;
            }
            cell = cell.step(side);
        }
        true
    }
}
