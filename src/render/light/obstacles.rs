//! What stands in one light's way. Walls, even cut ones, and pillars stop it in plan view.

use glam::{Vec2, Vec4};

use crate::grid::{Area, Direction, Grid, Trait, Zone};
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
    pillars: Vec<Vec2>,
}

impl Obstacles {
    pub fn new(grid: &Grid, area: Area, light: Vec2) -> Self {
        let mut runs: Vec<WallRun> = Vec::new();
        let mut pillars = Vec::new();
        for cell in area.cells() {
            let centre = middle(cell) - light;
            let is_pillar = grid.block(cell).traits(Zone::Center).has(Trait::BlocksSight);
            if is_pillar && centre.length() > PILLAR_RADIUS * 2.0 {
                pillars.push(centre);
            }
            for (side, axis) in [(Direction::West, 0), (Direction::North, 1)] {
                if !grid.edge(cell, side).stops_sight() {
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
        Self { runs: quadrants.map(facing), pillars }
    }

    /// How much of the flame can be seen from `to`.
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
