//! What one light reaches. Walls, even cut ones, and pillars stop it in plan view.

use glam::{IVec2, U8Vec3, Vec2, Vec3};

use crate::grid::{Area, Cell, Direction, Grid, Light, Trait, Zone};
use crate::render::projection::{Bounds, CELL, middle};
use crate::render::tiles::TileId;

/// A flame has some width, which softens its shadows' edges.
const SAMPLES: [Vec2; 5] = [
    Vec2::ZERO,
    Vec2::new(3.0, 0.0),
    Vec2::new(-3.0, 0.0),
    Vec2::new(0.0, 3.0),
    Vec2::new(0.0, -3.0),
];
const PILLAR_RADIUS: f32 = 7.0;

pub struct Glow {
    source: Vec3,
    colour: Vec3,
    area: Area,
    texel_units: f32,
    texels: Bounds,
    /// For each texel, the share of the light that it gets.
    shares: Vec<u8>,
}

fn lights(grid: &Grid, cell: Cell) -> impl Iterator<Item = (&Light, i32)> {
    let block = grid.block(cell);
    Zone::ALL.into_iter().flat_map(move |zone| {
        block.standing(zone).filter_map(move |(element, foot)| {
            let foot = if zone == Zone::Center { foot } else { block.floor_height() };
            Some((element.kind().light()?, foot))
        })
    })
}

fn reach(cell: Cell, light: &Light) -> Area {
    Area::from(cell).grown(u16::from(light.radius).div_ceil(CELL as u16))
}

pub fn could_reach(grid: &Grid, cell: Cell, area: Area) -> bool {
    lights(grid, cell).any(|(light, _)| reach(cell, light).intersection(area).is_some())
}

pub fn of_cell(grid: &Grid, cell: Cell, density: i32) -> Vec<Glow> {
    let glow = |(light, foot)| Glow::new(grid, middle(cell).extend(foot as f32), light, density);
    lights(grid, cell).map(glow).collect()
}

impl Glow {
    pub fn new(grid: &Grid, foot: Vec3, light: &Light, density: i32) -> Self {
        let (at, radius) = (foot.truncate(), f32::from(light.radius).max(1.0));
        let texel_units = (CELL / density) as f32;
        let cell = crate::render::Point::from_units(foot).cell();
        let area = reach(cell, light);
        let texels = Bounds {
            min: ((at - radius) / texel_units).floor().as_ivec2(),
            max: ((at + radius) / texel_units).ceil().as_ivec2(),
        };
        let obstacles = Obstacles::new(grid, area, at);
        let share = |texel: IVec2| {
            let to = (texel.as_vec2() + 0.5) * texel_units - at;
            let near = (1.0 - to.length() / radius).max(0.0);
            let open = if near > 0.0 { obstacles.share_reaching(to) } else { 0.0 };
            (near * near.sqrt() * open * 255.0 + 0.5) as u8
        };
        Self {
            source: foot + Vec3::Z * f32::from(light.height),
            colour: U8Vec3::from(light.colour.rgb()).as_vec3() / 255.0 * light.strength,
            area,
            texel_units,
            texels,
            shares: texels.pixels().map(share).collect(),
        }
    }

    pub fn area(&self) -> Area {
        self.area
    }

    pub fn touches(&self, tile: TileId) -> bool {
        self.area.intersection(tile.area()).is_some()
    }

    /// Gives each lit texel of `within` its light, and the way from it to the source.
    pub fn each_texel(&self, within: Bounds, mut lit: impl FnMut(IVec2, Vec3, Vec3)) {
        let both =
            Bounds { min: within.min.max(self.texels.min), max: within.max.min(self.texels.max) };
        for texel in both.pixels() {
            let at = texel - self.texels.min;
            let share = self.shares[(at.y * self.texels.size().x + at.x) as usize];
            if share > 0 {
                let here = ((texel.as_vec2() + 0.5) * self.texel_units).extend(0.0);
                lit(texel, self.colour * f32::from(share) / 255.0, self.source - here);
            }
        }
    }
}

/// A straight run of walls, placed relative to the light.
struct Run {
    /// Which coordinate is the same all along it.
    axis: usize,
    across: f32,
    from: f32,
    to: f32,
}

struct Obstacles {
    runs: Vec<Run>,
    pillars: Vec<Vec2>,
}

impl Obstacles {
    fn new(grid: &Grid, area: Area, light: Vec2) -> Self {
        let mut runs: Vec<Run> = Vec::new();
        let mut pillars = Vec::new();
        for cell in area.cells() {
            let centre = middle(cell) - light;
            if grid.block(cell).traits(Zone::Center).has(Trait::BlocksSight)
                && centre.length() > PILLAR_RADIUS * 2.0
            {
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
                match runs
                    .iter_mut()
                    .find(|run| run.axis == axis && run.across == across && run.to > from)
                {
                    Some(run) => run.to = to,
                    None => runs.push(Run { axis, across, from, to }),
                }
            }
        }
        // The nearest hide the most, and end the search soonest.
        runs.sort_by(|a, b| a.across.abs().total_cmp(&b.across.abs()));
        Self { runs, pillars }
    }

    /// How much of the flame can be seen from `to`.
    fn share_reaching(&self, to: Vec2) -> f32 {
        const ALL: u8 = (1 << SAMPLES.len()) - 1;
        let mut blocked = 0;
        let mut block = |stops: &dyn Fn(Vec2) -> bool| {
            blocked |=
                (0..SAMPLES.len()).fold(0, |bits, one| bits | u8::from(stops(SAMPLES[one])) << one);
            blocked == ALL
        };
        for run in &self.runs {
            let beyond = (to[run.axis] - run.across) * run.across.signum() > 0.0;
            let stops = |from: Vec2| {
                let share = (run.across - from[run.axis]) / (to[run.axis] - from[run.axis]);
                (run.from..run.to).contains(&from.lerp(to, share)[1 - run.axis])
            };
            if beyond && block(&stops) {
                return 0.0;
            }
        }
        for &pillar in &self.pillars {
            let stops = |from: Vec2| {
                (pillar - from).perp_dot((to - from).normalize()).abs() < PILLAR_RADIUS
            };
            if (to - pillar).dot(pillar) > 0.0 && to.distance(pillar) > PILLAR_RADIUS + 4.0 {
                block(&stops);
            }
        }
        1.0 - blocked.count_ones() as f32 / SAMPLES.len() as f32
    }
}
