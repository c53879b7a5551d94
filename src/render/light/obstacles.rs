//! What stands in one light's way. Walls, even cut ones, and pillars stop it in plan view.

use glam::{Vec2, Vec4};

use crate::dungeon::Contours;
use crate::grid::{Area, Direction, Side, Trait, Zone};
use crate::render::projection::{CELL, middle};

/// A flame has some width, which softens its shadows' edges. It is looked for at its middle, and
/// at four points round that: here are their x, and their y.
const RIM: [Vec4; 2] = [Vec4::new(3.0, -3.0, 0.0, 0.0), Vec4::new(0.0, 0.0, 3.0, -3.0)];
const SAMPLES: u32 = 5;
const PILLAR_RADIUS: f32 = 7.0;

/// A straight run of walls, placed relative to the light.
#[derive(Clone, Copy)]
struct WallRun {
    /// Which coordinate is the same all along it.
    axis: usize,
    across: f32,
    from: f32,
    to: f32,
}

impl WallRun {
    /// Whether it could shade any of the quadrant that lies `towards` these signs.
    fn faces(&self, towards: Vec2) -> bool {
        let along = towards[1 - self.axis];
        self.across.signum() == towards[self.axis]
            && (self.from * along).max(self.to * along) >= RIM[0].min_element()
    }
}

pub struct Obstacles {
    /// For each quadrant, numbered by the sign bits of x and y.
    runs: [Vec<WallRun>; 4],
    /// The pieces of the walls that are off the grid, likewise.
    slants: [Vec<[Vec2; 2]>; 4],
    pillars: Vec<Vec2>,
}

impl Obstacles {
    pub fn new(contours: Contours, area: Area, light: Vec2) -> Self {
        let (grid, is_square) = (contours.grid(), contours.is_square(area));
        let mut slants = Vec::new();
        let mut runs: Vec<WallRun> = Vec::new();
        let mut pillars = Vec::new();
        for cell in area.cells() {
            let centre = middle(cell) - light;
            let is_pillar = grid.block(cell).traits(Zone::Center).has(Trait::BlocksSight);
            if is_pillar && centre.length() > PILLAR_RADIUS * 2.0 {
                pillars.push(centre + contours.clearance(cell).as_vec2() * CELL as f32);
            }
            for (side, axis) in [(Direction::West, 0), (Direction::North, 1)] {
                if !grid.edge(cell, side).stops_sight() {
                    continue;
                }
                let curve = || contours.curve(Side { cell, direction: side });
                if let Some(curve) = (!is_square).then(curve).flatten() {
                    slants.extend(curve.segments().map(|ends| {
                        let [from, to] = ends.map(|end| end.as_vec2() * CELL as f32 - light);
                        let more = (to - from).normalize_or_zero() * 0.5;
                        [from - more, to + more]
                    }));
                    continue;
                }
                // Half a unit longer at each end, so that nothing slips through a corner.
                let half = CELL as f32 / 2.0;
                let (across, along) = (centre[axis] - half, centre[1 - axis]);
                let (from, to) = (along - half - 0.5, along + half + 0.5);
                let joins =
                    |run: &WallRun| run.axis == axis && run.across == across && run.to > from;
                match runs.iter_mut().find(|run| joins(run)) {
                    Some(run) => run.to = to,
                    None => runs.push(WallRun { axis, across, from, to }),
                }
            }
        }
        // The nearest hide the most, and end the search soonest.
        runs.sort_by(|a, b| a.across.abs().total_cmp(&b.across.abs()));
        let quadrants = [[1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]].map(Vec2::from);
        let facing = |towards| runs.iter().copied().filter(|run| run.faces(towards)).collect();
        slants.sort_by(|a, b| a[0].length_squared().total_cmp(&b[0].length_squared()));
        let reaching = |towards: Vec2| {
            let reaches = |[from, to]: &[Vec2; 2]| {
                (from * towards).max(to * towards).min_element() >= RIM[0].min_element()
            };
            slants.iter().copied().filter(reaches).collect()
        };
        Self { runs: quadrants.map(facing), slants: quadrants.map(reaching), pillars }
    }

    /// How much of the flame can be seen from `to`.
    #[inline]
    pub fn share_reaching(&self, to: Vec2) -> f32 {
        let mut blocked = 0;
        for run in &self.runs[to.is_negative_bitmask() as usize] {
            let (across, along) = (to[run.axis], to[1 - run.axis]);
            if (across - run.across) * run.across.signum() <= 0.0 {
                continue;
            }
            let (rim_across, rim_along) = (RIM[run.axis], RIM[1 - run.axis]);
            let share = (run.across - rim_across) / (across - rim_across);
            let met = rim_along + (along - rim_along) * share;
            let rim = met.cmpge(Vec4::splat(run.from)) & met.cmplt(Vec4::splat(run.to));
            let middle = (run.from..run.to).contains(&(along * run.across / across));
            blocked |= rim.bitmask() << 1 | u32::from(middle);
            if blocked == (1 << SAMPLES) - 1 {
                return 0.0;
            }
        }
        for &[from, end] in &self.slants[to.is_negative_bitmask() as usize] {
            let wall = end - from;
            let beyond = wall.perp_dot(to - from);
            if (beyond < 0.0) == (wall.perp_dot(-from) < 0.0) {
                continue;
            }
            // A ray is stopped if the wall's ends are on either side of it.
            let side =
                |at: Vec2| (to.x - RIM[0]) * (at.y - RIM[1]) - (to.y - RIM[1]) * (at.x - RIM[0]);
            let rim = (side(from) * side(end)).cmple(Vec4::ZERO);
            blocked |= rim.bitmask() << 1 | u32::from(to.perp_dot(from) * to.perp_dot(end) <= 0.0);
            if blocked == (1 << SAMPLES) - 1 {
                return 0.0;
            }
        }
        for &pillar in &self.pillars {
            if (to - pillar).dot(pillar) > 0.0 && to.distance(pillar) > PILLAR_RADIUS + 4.0 {
                let [x, y] = [to.x - RIM[0], to.y - RIM[1]];
                let off = (pillar.x - RIM[0]) * y - (pillar.y - RIM[1]) * x;
                let rim = (off * off).cmplt((x * x + y * y) * PILLAR_RADIUS.powi(2));
                let middle = pillar.perp_dot(to).abs() < PILLAR_RADIUS * to.length();
                blocked |= rim.bitmask() << 1 | u32::from(middle);
            }
        }
        1.0 - blocked.count_ones() as f32 / SAMPLES as f32
    }
}
