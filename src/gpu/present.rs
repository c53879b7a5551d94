//! Scales the lit canvas, or the overview, to its viewport in the frame.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, UVec3, Vec4};

use super::Gpu;
use super::pipeline::{self, Pipeline, PipelineDescriptor};
use super::texture::Texture;
use crate::render::Scene;
use crate::render::backend::{BACKDROP, Content, Overview};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Scaling {
    matrix: [f32; 4],
    shift: [f32; 2],
    sharpness: f32,
    /// 1 where the target encodes what it is given as sRGB.
    decodes: f32,
    backdrop: [f32; 4],
}

pub struct Presenter {
    scaling: Pipeline,
    /// A short cut for whole zooms, which a software driver draws much sooner.
    repeating: Pipeline,
    sampler: wgpu::Sampler,
    is_srgb: bool,
    overview: Texture,
    overview_revisions: Vec<u64>,
}

impl Presenter {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let shader = &gpu.device.create_shader_module(wgpu::include_wgsl!("present.wgsl"));
        let pipeline = |fragment| PipelineDescriptor::new(shader, fragment, format);
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        Self {
            scaling: PipelineDescriptor { blend, ..pipeline("scaled") }.build(gpu),
            repeating: pipeline("repeated").build(gpu),
            sampler: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
            is_srgb: format.is_srgb(),
            overview: Texture::colours(gpu, UVec2::ONE),
            overview_revisions: Vec::new(),
        }
    }

    pub fn overview(&mut self, gpu: &Gpu, overview: &Overview) -> &Texture {
        let size = overview.size().as_uvec2();
        if self.overview.size() != size {
            (self.overview, self.overview_revisions) = (Texture::colours(gpu, size), Vec::new());
        }
        overview.copy_changes(&mut self.overview_revisions, |row, pixels| {
            self.overview.write(gpu, UVec3::Y * row as u32, size.x, pixels);
        });
        &self.overview
    }

    pub fn draw(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        scene: &Scene,
        source: &Texture,
        target: &wgpu::TextureView,
        at: UVec2,
    ) {
        let size = UVec2::new(target.texture().width(), target.texture().height());
        let shown = scene.size.min(size.saturating_sub(at));
        if shown.min_element() == 0 {
            return;
        }
        let scaling = Scaling {
            matrix: scene.sampling.matrix2.to_cols_array(),
            shift: scene.sampling.transform_point2(-at.as_vec2()).into(),
            sharpness: scene.sharpness(),
            decodes: self.is_srgb.into(),
            backdrop: if scene.transparent { Vec4::ZERO } else { BACKDROP.extend(1.0) }.into(),
        };
        let scaling = pipeline::uniform(gpu, scaling);
        let mut pass = pipeline::begin(encoder, target, wgpu::LoadOp::Load, None);
        let sampler = wgpu::BindingResource::Sampler(&self.sampler);
        let resources = [scaling.as_entire_binding(), source.binding(), sampler];
        match repeats_pixels(scene) {
            true => self.repeating.bind(gpu, &mut pass, &resources[..2]),
            false => self.scaling.bind(gpu, &mut pass, &resources),
        }
        pass.set_scissor_rect(at.x, at.y, shown.x, shown.y);
        pass.draw(0..4, 0..1);
    }
}

/// Whether each pixel of the viewport is just one pixel of the lit canvas.
fn repeats_pixels(scene: &Scene) -> bool {
    let zoom = 1.0 / scene.sampling.matrix2.x_axis.x;
    let measures = (scene.sampling.translation * zoom).extend(zoom);
    matches!(scene.content, Content::Sprites(_))
        && !scene.transparent
        && measures.abs_diff_eq(measures.round(), 1e-4)
}
