//! The baked sprites, packed on shelves in the pages of one array texture.

use glam::{UVec2, UVec3};

use super::Gpu;
use super::texture::Texture;
use crate::render::backend::Sprite;

const PAGE_SIDE: u32 = 1024;
/// OpenGL takes a texture with one layer for a plain one.
const MIN_PAGES: u32 = 2;

pub struct Atlas {
    pub texture: Texture,
    pages: u32,
    edition: Option<u64>,
    /// Each sprite's column, row and page.
    pub places: Vec<UVec3>,
    /// For each height class, the next free place on its newest shelf.
    shelves: Vec<Option<UVec3>>,
    /// The top left of the next new shelf.
    unshelved: UVec3,
}

impl Atlas {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            texture: pages(gpu, MIN_PAGES),
            pages: MIN_PAGES,
            edition: None,
            places: Vec::new(),
            shelves: Vec::new(),
            unshelved: UVec3::ZERO,
        }
    }

    /// Takes in the sprites that have been baked since the last call.
    pub fn follow(&mut self, gpu: &Gpu, edition: u64, sprites: &[Sprite]) {
        if self.edition.replace(edition) != Some(edition) {
            (self.places, self.shelves, self.unshelved) = Default::default();
        }
        let mut first_unwritten = self.places.len();
        for sprite in &sprites[first_unwritten..] {
            let place = self.find_room(sprite.bounds.size().as_uvec2());
            self.places.push(place);
        }
        if self.unshelved.z >= self.pages {
            self.pages = (self.unshelved.z + 1)
                .next_power_of_two()
                .min(gpu.device.limits().max_texture_array_layers);
            self.texture = pages(gpu, self.pages);
            first_unwritten = 0;
        }
        for (sprite, &place) in sprites.iter().zip(&self.places).skip(first_unwritten) {
            if place.z < self.pages {
                self.texture.write(gpu, place, sprite.bounds.size().x as u32, &sprite.texels);
            }
        }
    }

    fn find_room(&mut self, size: UVec2) -> UVec3 {
        let class = size.y.div_ceil(16);
        self.shelves.resize(self.shelves.len().max(class as usize + 1), None);
        let shelf = &mut self.shelves[class as usize];
        let place = shelf.filter(|free| free.x + size.x <= PAGE_SIDE).unwrap_or_else(|| {
            if self.unshelved.y + class * 16 > PAGE_SIDE {
                self.unshelved = UVec3::new(0, 0, self.unshelved.z + 1);
            }
            let start = self.unshelved;
            self.unshelved.y += class * 16;
            start
        });
        *shelf = Some(place + UVec3::X * size.x);
        place
    }
}

fn pages(gpu: &Gpu, count: u32) -> Texture {
    Texture::layered(gpu, wgpu::TextureFormat::Rg32Uint, UVec3::new(PAGE_SIDE, PAGE_SIDE, count))
}
