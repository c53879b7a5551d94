//! What one light reaches. Walls, even cut ones, and pillars stop it in plan view.

use glam::{IVec2, U8Vec3, Vec2, Vec3, Vec4};

use crate::grid::{Area, Cell, Direction, Grid, Light, Trait, Zone};
use crate::render::projection::{Bounds, CELL, middle};
use crate::render::tiles::TileId;

/// A flame has some width, which softens its shadows' edges. It is looked for at its middle, and
/// at four points round that: here are their x, and their y.
const RIM: [Vec4; 2] = [Vec4::new(3.0, -3.0, 0.0, 0.0), Vec4::new(0.0, 0.0, 3.0, -3.0)];
const SAMPLES: u32 = 5;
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
    reaches(grid, cell).any(|reach| reach.intersection(area).is_some())
}

/// Whether the lights in `cell` differ between two grids.
pub fn differs(old: &Grid, new: &Grid, cell: Cell) -> bool {
    !lights(old, cell).eq(lights(new, cell))
}

/// The cells that each light in `cell` could reach.
pub fn reaches(grid: &Grid, cell: Cell) -> impl Iterator<Item = Area> {
    lights(grid, cell).map(move |(light, _)| reach(cell, light))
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

    /// Adds its light to `sums`, which holds the texels of `within` row by row.
    pub fn add_to(&self, within: Bounds, sums: &mut [Sum]) {
        let (min, max) = (within.min.max(self.texels.min), within.max.min(self.texels.max));
        let colour = self.colour.extend(0.0) / 255.0;
        let brightest = colour.max_element();
        let start = |of: Bounds, y: i32| ((y - of.min.y) * of.size().x + min.x - of.min.x) as usize;
        for y in (min.y..max.y).filter(|_| min.x < max.x) {
            let shares = &self.shares[start(self.texels, y)..][..(max.x - min.x) as usize];
            let here = (IVec2::new(min.x, y).as_vec2() + 0.5) * self.texel_units;
            let mut to_source = (self.source - here.extend(0.0)).extend(1.0);
            for (sum, &share) in sums[start(within, y)..].iter_mut().zip(shares) {
                sum.colour += colour * f32::from(share);
                sum.source += to_source * (brightest * f32::from(share));
                to_source -= Vec4::X * self.texel_units;
            }
        }
    }
}

/// The light that reaches one texel.
#[derive(Clone, Copy, Default)]
pub struct Sum {
    pub colour: Vec4,
    /// The way to where it comes from, weighted by brightness, with the sum of the weights last.
    pub source: Vec4,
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
        let mut blocked = 0;
        for run in &self.runs {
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
