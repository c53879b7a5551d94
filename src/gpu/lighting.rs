//! The light map and the fog on the GPU, and the pass that lights each pixel once.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, UVec2, UVec3};
use rustc_hash::FxHashMap;
use wgpu::{BindingResource, RenderPass, TextureFormat};

use super::Gpu;
use super::damage::{Damage, State};
use super::pipeline::{self, Pipeline, PipelineDescriptor};
use super::texture::Texture;
use crate::render::backend::{Bounds, CHUNK_SIDE, LightTexel, SpriteLayers};

/// The light texture wraps round, so it need only be wider than the view, and never wider than this.
const MAX_LIGHT_SIDE: u32 = 2048;
const LIGHT_FORMAT: TextureFormat = TextureFormat::Rg32Uint;
const FOG_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct MapUniforms {
    fog_origin: [i32; 2],
    fog_size: [i32; 2],
    /// The light texture's texels to a unit.
    light_scale: f32,
    unused: [f32; 3],
}

pub struct Lighting {
    clear: Pipeline,
    fogged: Pipeline,
    /// The grid alone, where no sprite is.
    empty: Pipeline,
    /// This and `fog` have a layer for each storey in the frame.
    light: Texture,
    density: i32,
    /// The chunk that each part of the light texture holds, by its first texel and its layer.
    held: FxHashMap<UVec3, Arc<[LightTexel]>>,
    fog: Texture,
}

/// An array texture of at least this size. OpenGL takes one layer for a plain texture, and six for a cube.
fn layers(gpu: &Gpu, format: TextureFormat, size: UVec3) -> Texture {
    let count = size.z.max(2);
    let size = size.with_z(count + u32::from(count.is_multiple_of(6)));
    Texture::layered(gpu, format, size)
}

impl Lighting {
    pub fn new(gpu: &Gpu, format: TextureFormat) -> Self {
        let shader = &pipeline::shader!(gpu, "shading.wgsl", "light.wgsl");
        let pipeline = |fragment| PipelineDescriptor::new(shader, fragment, format).build(gpu);
        Self {
            clear: pipeline("clear"),
            fogged: pipeline("fogged"),
            empty: pipeline("empty"),
            light: layers(gpu, LIGHT_FORMAT, UVec3::ONE),
            density: 0,
            held: FxHashMap::default(),
            fog: layers(gpu, FOG_FORMAT, UVec3::ONE),
        }
    }

    /// Uploads the light and the fog of `world`, and gives the uniforms that go with them.
    pub fn update(&mut self, gpu: &Gpu, world: &SpriteLayers) -> [wgpu::Buffer; 2] {
        self.upload_light(gpu, world);
        let mut maps =
            MapUniforms { light_scale: world.light.texels_per_unit(), ..MapUniforms::zeroed() };
        if let Some(fog) = &world.fog {
            let size = IVec2::new(fog.area.width(), fog.area.height());
            let needed = size.extend(fog.area.storey_count()).as_uvec3();
            if needed.cmpgt(self.fog.extent()).any() {
                self.fog = layers(
                    gpu,
                    FOG_FORMAT,
                    (needed + UVec3::new(32, 32, 0)).max(self.fog.extent()),
                );
            }
            for (layer, corners) in (0..).zip(fog.corners.chunks(size.element_product() as usize)) {
                self.fog.write(gpu, UVec3::Z * layer, size.x as u32, corners);
            }
            (maps.fog_origin, maps.fog_size) = ([fog.area.min().x, fog.area.min().y], size.into());
        }
        [pipeline::uniform(gpu, world.shading), pipeline::uniform(gpu, maps)]
    }

    /// What `shading.wgsl` binds, where `frame` holds the solids.
    pub fn resources<'a>(
        &'a self,
        [shading, maps]: &'a [wgpu::Buffer; 2],
        frame: &'a Texture,
    ) -> [BindingResource<'a>; 5] {
        [
            shading.as_entire_binding(),
            maps.as_entire_binding(),
            frame.binding(),
            self.light.binding(),
            self.fog.binding(),
        ]
    }

    /// Lights the solids of `world`, in a pass that was cleared to its backdrop.
    pub fn draw(
        &self,
        gpu: &Gpu,
        pass: &mut RenderPass,
        world: &SpriteLayers,
        damage: &Damage,
        resources: &[BindingResource],
    ) {
        match world.fog {
            Some(_) => self.fogged.bind(gpu, pass, resources),
            None => self.clear.bind(gpu, pass, &resources[..4]),
        }
        fill(pass, &damage.rectangles(State::Occupied));
        if world.shading.has_grid() {
            self.empty.bind(gpu, pass, &resources[..1]);
            fill(pass, &damage.rectangles(State::Empty));
        }
        scissor(pass, Bounds::sized(world.bounds.size()));
    }

    fn upload_light(&mut self, gpu: &Gpu, world: &SpriteLayers) {
        if std::mem::replace(&mut self.density, world.light.density) != world.light.density {
            self.held.clear();
        }
        let side = CHUNK_SIDE * self.density;
        let Some(all) = Bounds::around(world.light.chunks.keys().map(|id| id.at)) else { return };
        let texels = (all.size() * side).as_uvec2().map(u32::next_power_of_two);
        let storeys = (world.slots.highest - world.slots.lowest + 1) as u32;
        let (needed, held) =
            (texels.min(UVec2::splat(MAX_LIGHT_SIDE)).extend(storeys), self.light.extent());
        if needed.cmpgt(held).any() {
            // Many layers of a size that only a wider view needed would take much memory.
            let size = if needed.z > held.z { needed } else { needed.max(held) };
            self.light = layers(gpu, LIGHT_FORMAT, size);
            self.held.clear();
        }
        for (id, chunk) in &world.light.chunks {
            let first = (id.at * side).rem_euclid(self.light.size().as_ivec2());
            let first = first.extend(id.level - world.slots.lowest).as_uvec3();
            if self.held.insert(first, chunk.clone()).is_none_or(|old| !Arc::ptr_eq(&old, chunk)) {
                self.light.write(gpu, first, side as u32, chunk);
            }
        }
    }
}

fn fill(pass: &mut RenderPass, rectangles: &[Bounds]) {
    for &rectangle in rectangles {
        scissor(pass, rectangle);
        pass.draw(0..4, 0..1);
    }
}

fn scissor(pass: &mut RenderPass, pixels: Bounds) {
    let (min, size) = (pixels.min.as_uvec2(), pixels.size().as_uvec2());
    pass.set_scissor_rect(min.x, min.y, size.x, size.y);
}
