//! The light map and the fog on the GPU, and the pass that lights each pixel once.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, UVec2, UVec3};
use rustc_hash::FxHashMap;
use wgpu::{BindingResource, RenderPass};

use super::Gpu;
use super::pipeline::{self, Pipeline, PipelineDescriptor};
use super::texture::Texture;
use crate::render::backend::{CHUNK_SIDE, LightChunk, SpriteLayers};

/// The light textures wrap round, so they need only be wider than the widest view.
const LIGHT_SIDE: i32 = 2048;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct MapUniforms {
    fog_origin: [i32; 2],
    fog_size: [i32; 2],
    /// The light textures' texels to a unit.
    light_scale: f32,
    unused: [f32; 3],
}

pub struct Lighting {
    clear: Pipeline,
    fogged: Pipeline,
    colours: Texture,
    sources: Texture,
    density: i32,
    /// The chunk that each part of the light textures holds, by its first texel.
    held: FxHashMap<IVec2, Arc<LightChunk>>,
    fog: Texture,
}

impl Lighting {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let shader = &pipeline::shader!(gpu, "shading.wgsl", "light.wgsl");
        let pipeline = |fragment| PipelineDescriptor::new(shader, fragment, format).build(gpu);
        let light = || Texture::colours(gpu, UVec2::splat(LIGHT_SIDE as u32));
        Self {
            clear: pipeline("clear"),
            fogged: pipeline("fogged"),
            colours: light(),
            sources: light(),
            density: 0,
            held: FxHashMap::default(),
            fog: Texture::colours(gpu, UVec2::ONE),
        }
    }

    /// Uploads the light and the fog of `world`, and gives the uniforms that go with them.
    pub fn update(&mut self, gpu: &Gpu, world: &SpriteLayers) -> [wgpu::Buffer; 2] {
        self.upload_light(gpu, world);
        let mut maps =
            MapUniforms { light_scale: world.light.texels_per_unit(), ..MapUniforms::zeroed() };
        if let Some(fog) = &world.fog {
            let size = IVec2::new(fog.area.width(), fog.area.height());
            if size.as_uvec2().cmpgt(self.fog.size()).any() {
                self.fog = Texture::colours(gpu, size.as_uvec2().max(self.fog.size()) + 32);
            }
            self.fog.write(gpu, UVec3::ZERO, size.x as u32, &fog.corners);
            (maps.fog_origin, maps.fog_size) = ([fog.area.min().x, fog.area.min().y], size.into());
        }
        [pipeline::uniform(gpu, world.shading), pipeline::uniform(gpu, maps)]
    }

    /// What `shading.wgsl` binds, where `frame` holds the solids.
    pub fn resources<'a>(
        &'a self,
        [shading, maps]: &'a [wgpu::Buffer; 2],
        frame: &'a Texture,
    ) -> [BindingResource<'a>; 6] {
        [
            shading.as_entire_binding(),
            maps.as_entire_binding(),
            frame.binding(),
            self.colours.binding(),
            self.sources.binding(),
            self.fog.binding(),
        ]
    }

    /// Lights the solids of `world`.
    pub fn draw(
        &self,
        gpu: &Gpu,
        pass: &mut RenderPass,
        world: &SpriteLayers,
        resources: &[BindingResource],
    ) {
        match world.fog {
            Some(_) => self.fogged.bind(gpu, pass, resources),
            None => self.clear.bind(gpu, pass, &resources[..5]),
        }
        pass.draw(0..4, 0..1);
    }

    fn upload_light(&mut self, gpu: &Gpu, world: &SpriteLayers) {
        if std::mem::replace(&mut self.density, world.light.density) != world.light.density {
            self.held.clear();
        }
        let side = CHUNK_SIDE * self.density;
        for (id, chunk) in &world.light.chunks {
            let first = (id.0 * side).rem_euclid(IVec2::splat(LIGHT_SIDE));
            if self.held.insert(first, chunk.clone()).is_none_or(|old| !Arc::ptr_eq(&old, chunk)) {
                self.colours.write(gpu, first.as_uvec2().extend(0), side as u32, &chunk.colours);
                self.sources.write(gpu, first.as_uvec2().extend(0), side as u32, &chunk.sources);
            }
        }
    }
}
