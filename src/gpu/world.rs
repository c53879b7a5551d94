//! Draws the canvas, off screen: solids with a depth buffer, light, what is partly clear, and decals.

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, UVec2};
use wgpu::{RenderPass, TextureFormat};

use super::Gpu;
use super::atlas::{Atlas, AtlasRegion};
use super::damage::{Damage, State};
use super::lighting::Lighting;
use super::pipeline::{self, Pipeline, PipelineDescriptor};
use super::texture::Texture;
use crate::render::backend::{Bounds, Quad, SpriteLayers};

const FRAME_FORMAT: TextureFormat = TextureFormat::Rg32Uint;
const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth16Unorm;
/// Not sRGB: the art is lit and blended as its numbers stand, just as on the CPU.
const LIT_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Instance {
    /// The drawn pixels that it covers: left, top, right, bottom.
    covers: [i32; 4],
    /// The atlas texel that the drawn pixel (0, 0) would show, its page, and the foot's height.
    source: [i32; 4],
    tag: u32,
    tint: [u8; 4],
}

const INSTANCES: &[wgpu::VertexBufferLayout] = &[wgpu::VertexBufferLayout {
    array_stride: size_of::<Instance>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Sint32x4, 1 => Sint32x4, 2 => Uint32, 3 => Uint8x4],
}];

pub struct WorldPasses {
    solids: Pipeline,
    /// The same with no depth test, made when it is first needed.
    tiles: Option<Pipeline>,
    /// Made when it is first needed, since built-in art has no use for it.
    blended: Option<Pipeline>,
    decals: Pipeline,
    lighting: Lighting,
    atlas: Atlas,
    /// The frame before it is lit, its depth, and the lit canvas.
    targets: [Texture; 3],
    /// The lit canvas of the frame before, which takes turns with the other.
    last_lit: Texture,
    pub(super) last: Option<Damage>,
}

fn targets(gpu: &Gpu, size: UVec2) -> [Texture; 3] {
    [FRAME_FORMAT, DEPTH_FORMAT, LIT_FORMAT].map(|format| Texture::target(gpu, format, size))
}

/// A pipeline that blends sprites into the lit canvas.
fn blending(gpu: &Gpu, shader: &wgpu::ShaderModule, fragment: &str) -> Pipeline {
    let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    let plain = PipelineDescriptor::new(shader, fragment, LIT_FORMAT);
    PipelineDescriptor { instances: INSTANCES, blend, ..plain }.build(gpu)
}

/// A pipeline that draws the solid texels of sprites into the frame, where `compare` holds.
fn solid(gpu: &Gpu, shader: &wgpu::ShaderModule, compare: wgpu::CompareFunction) -> Pipeline {
    let depth = Some(wgpu::DepthStencilState {
        format: DEPTH_FORMAT,
        depth_write_enabled: Some(true),
        depth_compare: Some(compare),
        stencil: Default::default(),
        bias: Default::default(),
    });
    let solids = PipelineDescriptor::new(shader, "solid", FRAME_FORMAT);
    PipelineDescriptor { instances: INSTANCES, depth, ..solids }.build(gpu)
}

impl WorldPasses {
    pub fn new(gpu: &Gpu) -> Self {
        let shader = &pipeline::shader!(gpu, "quad.wgsl", "scene.wgsl");
        Self {
            solids: solid(gpu, shader, wgpu::CompareFunction::GreaterEqual),
            tiles: None,
            blended: None,
            decals: blending(gpu, shader, "decal"),
            lighting: Lighting::new(gpu, LIT_FORMAT),
            atlas: Atlas::new(gpu),
            targets: targets(gpu, UVec2::ONE),
            last_lit: Texture::target(gpu, LIT_FORMAT, UVec2::ONE),
            last: None,
        }
    }

    /// Returns the lit canvas. It may be a little larger than the world's.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        world: &SpriteLayers,
    ) -> &Texture {
        self.atlas.update(gpu, world.cache_id, world.sprites);
        std::mem::swap(&mut self.targets[2], &mut self.last_lit);
        // A canvas changes by a pixel as it pans; some slack saves making targets for each frame.
        let (needed, held) = (world.bounds.size().as_uvec2(), self.targets[0].size());
        if needed.cmpgt(held).any() || (needed + 16).cmplt(held).any() {
            self.targets = targets(gpu, needed + 4);
        } else if self.targets[2].size() != held {
            self.targets[2] = Texture::target(gpu, LIT_FORMAT, held);
        }
        if !world.quads.blended.is_empty() && self.blended.is_none() {
            let shader = pipeline::shader!(gpu, "shading.wgsl", "quad.wgsl", "blended.wgsl");
            self.blended = Some(blending(gpu, &shader, "translucent"));
        }
        if !world.quads.tiles.is_empty() && self.tiles.is_none() {
            let shader = pipeline::shader!(gpu, "quad.wgsl", "scene.wgsl");
            self.tiles = Some(solid(gpu, &shader, wgpu::CompareFunction::Always));
        }
        let last = self.last.take();
        let damage = &*self.last.insert(Damage::new(world, last.as_ref()));
        let draw_quads =
            |pass: &mut RenderPass, quads| draw_quads(gpu, pass, world, quads, &self.atlas, damage);
        let uniforms = self.lighting.update(gpu, world);
        let [frame, depth, lit] = &self.targets;
        let size = lit.size().as_ivec2();
        let canvas = pipeline::uniform(gpu, [size.x, size.y, world.slots.mask.into(), 0]);
        let clear = wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT);
        let resources = [canvas.as_entire_binding(), self.atlas.texture.binding(), frame.binding()];

        let mut pass = pipeline::begin(encoder, &frame.view, clear, Some(&depth.view));
        if let Some(tiles) = &self.tiles {
            tiles.bind(gpu, &mut pass, &resources[..2]);
            draw_quads(&mut pass, &world.quads.tiles);
        }
        self.solids.bind(gpu, &mut pass, &resources[..2]);
        draw_quads(&mut pass, &world.quads.solids);
        drop(pass);

        let [r, g, b, a] = world.shading.backdrop().as_dvec4().into();
        let backdrop = wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a });
        let mut pass = pipeline::begin(encoder, &lit.view, backdrop, None);
        let light = self.lighting.resources(&uniforms, frame);
        self.lighting.draw(gpu, &mut pass, world, damage, &light);
        if let Some(blended) = &self.blended {
            blended.bind(gpu, &mut pass, &[&light[..], &resources[..2]].concat());
            draw_quads(&mut pass, &world.quads.blended);
        }
        self.decals.bind(gpu, &mut pass, &resources);
        draw_quads(&mut pass, &world.quads.decals);
        drop(pass);

        // This also covers what the quads that were drawn left outside the damage.
        let shift = last.map_or(IVec2::ZERO, |last| last.canvas.min - world.bounds.min);
        for kept in damage.rectangles(State::Kept) {
            self.last_lit.copy(encoder, kept.shifted(-shift), lit, shift);
        }
        lit
    }
}

/// Draws those of `quads` that meet `damage`.
fn draw_quads(
    gpu: &Gpu,
    pass: &mut RenderPass,
    world: &SpriteLayers,
    quads: &[Quad],
    atlas: &Atlas,
    damage: &Damage,
) {
    let instance = |quad: &Quad, region: &AtlasRegion| {
        let covers = region.bounds.shifted(quad.at - world.bounds.min);
        let place = region.place.as_ivec3();
        let source = place.truncate() - covers.min;
        let covers = covers.intersection(Bounds::sized(world.bounds.size()))?;
        Some(Instance {
            covers: [covers.min.x, covers.min.y, covers.max.x, covers.max.y],
            source: [source.x, source.y, place.z, quad.height.into()],
            tag: quad.tag.into(),
            tint: quad.tint,
        })
    };
    let mut instances = Vec::with_capacity(quads.len());
    for quad in
        quads.iter().filter(|it| damage.meets(world.covered_by(it).shifted(world.bounds.min)))
    {
        let regions = &atlas.regions[quad.sprite.index()];
        instances.extend(regions.iter().filter_map(|region| instance(quad, region)));
    }
    if instances.is_empty() {
        return;
    }
    let buffer = pipeline::buffer(gpu, wgpu::BufferUsages::VERTEX, &instances);
    pass.set_vertex_buffer(0, buffer.slice(..));
    pass.draw(0..4, 0..instances.len() as u32);
}
