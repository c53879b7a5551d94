//! What one light reaches on one storey.

use glam::{IVec2, U8Vec3, Vec2, Vec3, Vec4};

use super::obstacles::Obstacles;
use super::spill::Spill;
use crate::dungeon::Contours;
use crate::grid::{Area, Cell, Grid, Light, STOREY_HEIGHT, Zone};
use crate::render::chunks::{CHUNK_SIDE, ChunkId};
use crate::render::projection::{Bounds, CELL, middle};

pub struct PointLight {
    /// Its height is counted from the storey that is lit.
    source: Vec3,
    colour: Vec3,
    radius: f32,
    pub area: Area,
    texel_units: f32,
    texels: Bounds,
    /// For each texel, the share of the light that it gets.
    shares: Vec<u8>,
}

/// Each light in `cell`, and the height that it stands on.
pub fn lights(grid: &Grid, cell: Cell) -> impl Iterator<Item = (&Light, i32)> {
    let block = grid.block(cell);
    Zone::ALL.into_iter().flat_map(move |zone| {
        block.standing(zone).filter_map(move |(element, foot)| {
            let foot = if zone == Zone::Center { foot } else { block.floor_height() };
            Some((element.light()?, foot))
        })
    })
}

fn reach(cell: Cell, light: &Light) -> Area {
    Area::from(cell).grown(u16::from(light.radius).div_ceil(CELL as u16))
}

/// The cells that each light in `cell` could reach.
pub fn reaches(grid: &Grid, cell: Cell) -> impl Iterator<Item = Area> {
    lights(grid, cell).map(move |(light, _)| reach(cell, light))
}

/// What the lights in `cell` reach on `level`.
pub fn of_cell(contours: Contours, cell: Cell, level: i32, density: i32) -> Vec<PointLight> {
    let point = |(light, foot): (_, i32)| {
        let at = middle(cell) + contours.clearance(cell).as_vec2() * CELL as f32;
        let foot = at.extend((foot + cell.level * STOREY_HEIGHT) as f32);
        PointLight::new(contours, cell, foot, light, level, density)
    };
    lights(contours.grid(), cell).filter_map(point).collect()
}

impl PointLight {
    /// What `light`, which stands on `foot` in `cell`, reaches on `level`, unless floors stop it all.
    pub fn new(
        contours: Contours,
        cell: Cell,
        foot: Vec3,
        light: &Light,
        level: i32,
        density: i32,
    ) -> Option<Self> {
        let (at, radius) = (foot.truncate(), f32::from(light.radius).max(1.0));
        let texel_units = (CELL / density) as f32;
        let (area, height) = (reach(cell, light), foot.z + f32::from(light.height));
        let texels = Bounds {
            min: ((at - radius) / texel_units).floor().as_ivec2(),
            max: ((at + radius) / texel_units).ceil().as_ivec2(),
        };
        let mut point = Self {
            source: at.extend(height - (level * STOREY_HEIGHT) as f32),
            colour: U8Vec3::from(light.colour.rgb()).as_vec3() / 255.0 * light.strength,
            radius,
            area: area.on(level),
            texel_units,
            texels,
            shares: vec![0; texels.size().element_product() as usize],
        };
        if level == cell.level {
            let obstacles = Obstacles::new(contours, area, at);
            point.cast(|to| obstacles.share_reaching(to), |_| true, |_| ());
            return Some(point);
        }
        let spill = Spill::new(contours, area, at, height, level)?;
        let mut reaches = false;
        point.cast(|to| spill.share_reaching(to), |_| true, |_| reaches = true);
        reaches.then_some(point)
    }

    /// Follows a change to the walls and pillars of `cells` on its own storey, and tells of each chunk that it alters.
    pub fn update_shadows(
        &mut self,
        contours: Contours,
        cells: Area,
        mut altered: impl FnMut(ChunkId),
    ) {
        let [first, last] = [cells.min(), cells.max()].map(middle);
        let centre = (first + last) / 2.0 - self.source.truncate();
        // Enough for the corner of a cell and the rim of the flame.
        let radius = first.distance(last) / 2.0 + CELL as f32 * 0.875;
        let passes = |to: Vec2| {
            let nearest = to * (centre.dot(to) / to.length_squared().max(1e-6)).clamp(0.0, 1.0);
            nearest.distance_squared(centre) < radius * radius
        };
        let side = IVec2::splat(CHUNK_SIDE * CELL / self.texel_units as i32);
        let (obstacles, level) =
            (Obstacles::new(contours, self.area, self.source.truncate()), self.area.min().level);
        let altered = |texel: IVec2| altered(ChunkId { at: texel.div_euclid(side), level });
        self.cast(|to| obstacles.share_reaching(to), passes, altered);
    }

    /// Works out the share of each texel whose way from the light `is_stale`.
    fn cast(
        &mut self,
        share_reaching: impl Fn(Vec2) -> f32,
        is_stale: impl Fn(Vec2) -> bool,
        mut altered: impl FnMut(IVec2),
    ) {
        let at = self.source.truncate();
        self.texels.pixels().enumerate().for_each(|(index, texel)| {
            let to = (texel.as_vec2() + 0.5) * self.texel_units - at;
            if to.length_squared() < self.radius * self.radius && is_stale(to) {
                let near = (1.0 - to.length() / self.radius).max(0.0);
                let share = (near * near.sqrt() * share_reaching(to) * 255.0 + 0.5) as u8;
                if std::mem::replace(&mut self.shares[index], share) != share {
                    altered(texel);
                }
            }
        });
    }

    pub fn touches(&self, chunk: ChunkId) -> bool {
        self.area.intersection(chunk.area()).is_some()
    }

    /// Adds its light to `sums`, which holds the texels of `within` row by row.
    pub fn add_to(&self, within: Bounds, sums: &mut [LightSum]) {
        let Some(Bounds { min, max }) = within.intersection(self.texels) else { return };
        let colour = self.colour.extend(0.0) / 255.0;
        let brightest = colour.max_element();
        for first in (min.y..max.y).map(|y| min.with_y(y)) {
            let shares = &self.shares[self.texels.index(first)..][..(max.x - min.x) as usize];
            let here = (first.as_vec2() + 0.5) * self.texel_units;
            let mut to_source = (self.source - here.extend(0.0)).extend(1.0);
            for (sum, &share) in sums[within.index(first)..].iter_mut().zip(shares) {
                sum.colour += colour * f32::from(share);
                sum.source += to_source * (brightest * f32::from(share));
                to_source -= Vec4::X * self.texel_units;
            }
        }
    }
}

/// The light that reaches one texel.
#[derive(Clone, Copy, Default)]
pub struct LightSum {
    pub colour: Vec4,
    /// The way to where it comes from, weighted by brightness, with the sum of the weights last.
    pub source: Vec4,
}
