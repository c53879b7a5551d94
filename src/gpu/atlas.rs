//! The baked sprites, packed into the pages of one array texture.

use etagere::{AtlasAllocator, size2};
use glam::{IVec2, UVec3};

use super::Gpu;
use super::texture::Texture;
use crate::render::backend::{BakedSprite, CacheId};

/// No sprite is larger: the catalog limits a picture's frames to half of this.
const PAGE_SIDE: u32 = 1024;
/// OpenGL takes a texture with one layer for a plain one.
const MIN_LAYERS: u32 = 2;

pub struct Atlas {
    pub texture: Texture,
    layers: u32,
    /// The sprite cache whose sprites it holds.
    cache_id: Option<CacheId>,
    /// Each sprite's column, row and page.
    pub places: Vec<UVec3>,
    pages: Vec<AtlasAllocator>,
}

impl Atlas {
    pub fn new(gpu: &Gpu) -> Self {
        let (texture, places, pages) = (array_texture(gpu, MIN_LAYERS), Vec::new(), Vec::new());
        Self { texture, layers: MIN_LAYERS, cache_id: None, places, pages }
    }

    /// Uploads the sprites that have been baked since the last call.
    pub fn update(&mut self, gpu: &Gpu, cache_id: CacheId, sprites: &[BakedSprite]) {
        if self.cache_id.replace(cache_id) != Some(cache_id) {
            (self.places, self.pages) = Default::default();
        }
        let mut first_unwritten = self.places.len();
        for sprite in &sprites[first_unwritten..] {
            self.places.push(allocate(&mut self.pages, sprite.bounds.size()));
        }
        if self.pages.len() as u32 > self.layers {
            let limit = gpu.device.limits().max_texture_array_layers;
            self.layers = (self.pages.len() as u32).next_power_of_two().min(limit);
            self.texture = array_texture(gpu, self.layers);
            first_unwritten = 0;
        }
        for (sprite, &place) in sprites.iter().zip(&self.places).skip(first_unwritten) {
            if place.z < self.layers {
                self.texture.write(gpu, place, sprite.bounds.size().x as u32, &sprite.texels);
            }
        }
    }
}

/// The column, row and page of a free rectangle. A page is added if none has room.
fn allocate(pages: &mut Vec<AtlasAllocator>, size: IVec2) -> UVec3 {
    // The allocator refuses an empty rectangle.
    let size = size.clamp(IVec2::ONE, IVec2::splat(PAGE_SIDE as i32));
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
