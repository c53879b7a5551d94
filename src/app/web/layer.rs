//! The world's picture under the UI. eframe clears the canvas itself, so scenes are drawn into a
//! texture, which is the first thing that egui paints.

use eframe::egui_wgpu::RenderState;
use egui::{Color32, TextureId, Ui};
use wgpu::{TextureFormat, TextureUsages, TextureView};

use crate::app::texture::FULL_UV;
use crate::gpu::WgpuPainter;
use crate::render::Scene;

/// What egui takes its textures in.
const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

pub struct WorldLayer {
    gpu: RenderState,
    painter: WgpuPainter,
    target: TextureView,
    id: TextureId,
}

impl WorldLayer {
    pub fn new(gpu: RenderState) -> Self {
        let (target, id) = target(&gpu, [1, 1]);
        Self { painter: WgpuPainter::new(&gpu.device, &gpu.queue, FORMAT), gpu, target, id }
    }

    /// Call it before anything else is put in `ui`.
    pub fn begin_frame(&mut self, ui: &Ui) {
        let window = ui.ctx().viewport_rect();
        let pixels = (window.size() * ui.pixels_per_point()).round();
        let most = self.gpu.device.limits().max_texture_dimension_2d;
        let size = [pixels.x, pixels.y].map(|side| (side as u32).clamp(1, most));
        if size != [self.target.texture().width(), self.target.texture().height()] {
            self.gpu.renderer.write().free_texture(&self.id);
            (self.target, self.id) = target(&self.gpu, size);
        }
        ui.ctx().layer_painter(ui.layer_id()).image(self.id, window, FULL_UV, Color32::WHITE);
    }

    pub fn draw(&mut self, scene: &Scene, at: [u32; 2]) {
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.painter.draw(&mut encoder, scene, &self.target, at);
        self.gpu.queue.submit([encoder.finish()]);
    }
}

fn target(gpu: &RenderState, [width, height]: [u32; 2]) -> (TextureView, TextureId) {
    let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: Some("world"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    });
    let view = texture.create_view(&Default::default());
    let id =
        gpu.renderer.write().register_native_texture(&gpu.device, &view, wgpu::FilterMode::Nearest);
    (view, id)
}
