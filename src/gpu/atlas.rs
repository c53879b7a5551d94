//! The baked sprites, packed into the pages of one array texture.

use etagere::{AtlasAllocator, size2};
use glam::{IVec2, UVec3};
use smallvec::SmallVec;

use super::Gpu;
use super::texture::Texture;
use crate::render::backend::{BakedSprite, Bounds, CacheId};

/// A sprite that is larger is held in several regions.
const PAGE_SIDE: u32 = 1024;
/// OpenGL takes a texture with one layer for a plain one.
const MIN_LAYERS: u32 = 2;

pub struct Atlas {
    pub texture: Texture,
    layers: u32,
    /// The sprite cache whose sprites it holds.
    cache_id: Option<CacheId>,
    /// Those of each sprite.
    pub regions: Vec<SmallVec<[AtlasRegion; 1]>>,
    pages: Vec<AtlasAllocator>,
}

/// A rectangle of a sprite.
pub struct AtlasRegion {
    /// From the sprite's origin.
    pub bounds: Bounds,
    /// Its column, row and page.
    pub place: UVec3,
}

impl Atlas {
    pub fn new(gpu: &Gpu) -> Self {
        let (texture, regions, pages) = (array_texture(gpu, MIN_LAYERS), Vec::new(), Vec::new());
        Self { texture, layers: MIN_LAYERS, cache_id: None, regions, pages }
    }

    /// Uploads the sprites that have been baked since the last call.
    pub fn update(&mut self, gpu: &Gpu, cache_id: CacheId, sprites: &[BakedSprite]) {
        if self.cache_id.replace(cache_id) != Some(cache_id) {
            (self.regions, self.pages) = Default::default();
        }
        let mut first_unwritten = self.regions.len();
        for sprite in &sprites[first_unwritten..] {
            let (whole, side) = (sprite.bounds, PAGE_SIDE as i32);
            let steps = Bounds::sized((whole.size() + side - 1) / side);
            let regions = steps.pixels().map(|step| {
                let min = whole.min + step * side;
                let bounds = Bounds { min, max: whole.max.min(min + side) };
                AtlasRegion { bounds, place: allocate(&mut self.pages, bounds.size()) }
            });
            self.regions.push(regions.collect());
        }
        if self.pages.len() as u32 > self.layers {
            let limit = gpu.device.limits().max_texture_array_layers;
            self.layers = (self.pages.len() as u32).next_power_of_two().min(limit);
            self.texture = array_texture(gpu, self.layers);
            first_unwritten = 0;
        }
        for (sprite, regions) in sprites.iter().zip(&self.regions).skip(first_unwritten) {
            for &AtlasRegion { bounds, place } in
                regions.iter().filter(|it| it.place.z < self.layers)
            {
                let part = || Vec::from_iter(bounds.pixels().filter_map(|at| sprite.texel(at)));
                let texels = if bounds == sprite.bounds { &sprite.texels } else { &part() };
                self.texture.write(gpu, place, bounds.size().x as u32, texels);
            }
        }
    }
}

/// The column, row and page of a free rectangle. A page is added if none has room.
fn allocate(pages: &mut Vec<AtlasAllocator>, size: IVec2) -> UVec3 {
    loop {
        for (page, allocator) in pages.iter_mut().enumerate().rev() {
            if let Some(free) = allocator.allocate(size2(size.x, size.y)) {
                let corner = free.rectangle.min;
                return UVec3::new(corner.x as u32, corner.y as u32, page as u32);
            }
        }
        pages.push(AtlasAllocator::new(size2(PAGE_SIDE as i32, PAGE_SIDE as i32)));
    }
}

fn array_texture(gpu: &Gpu, layers: u32) -> Texture {
    Texture::layered(gpu, wgpu::TextureFormat::Rg32Uint, UVec3::new(PAGE_SIDE, PAGE_SIDE, layers))
}
