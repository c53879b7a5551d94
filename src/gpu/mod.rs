//! Draws a [`Scene`] on the GPU: [`WgpuPainter`] with any wgpu device, and with the `gpu` feature,
//! `Painter` in any ggez game. Uses `render`.
//!
//! ```no_run
//! # use undercroft::{dungeon::Dungeon, render::{Camera, Renderer, Stage}};
//! use undercroft::gpu::WgpuPainter;
//!
//! # fn run(device: wgpu::Device, queue: wgpu::Queue, frame: wgpu::Texture, dungeon: Dungeon) {
//! let mut painter = WgpuPainter::new(&device, &queue, frame.format());
//! let (mut renderer, camera) = (Renderer::new(), Camera::new(frame.width(), frame.height()));
//!
//! // For each frame:
//! let scene = renderer.scene(&Stage::new(&dungeon), &camera);
//! let mut encoder = device.create_command_encoder(&Default::default());
//! painter.draw(&mut encoder, &scene, &frame.create_view(&Default::default()), [0, 0]);
//! queue.submit([encoder.finish()]);
//! # }
//! ```

mod atlas;
mod damage;
#[cfg(feature = "gpu")]
mod ggez_painter;
mod lighting;
mod pipeline;
mod present;
mod texture;
mod world;

use crate::render::Scene;
use crate::render::backend::Content;
#[cfg(feature = "gpu")]
pub use ggez_painter::Painter;
use present::Presenter;
use world::WorldPasses;

/// The pipelines and textures that draw a scene. Keep one for each viewport.
///
/// It keeps to WebGL2's limits, but for the size of textures: the device must allow a little over
/// twice the viewport's longer side. `Limits::using_resolution` asks for the adapter's own.
pub struct WgpuPainter {
    gpu: Gpu,
    world: WorldPasses,
    presenter: Presenter,
}

struct Gpu {
    device: wgpu::Device,
    queue: wgpu::Queue,
}

impl WgpuPainter {
    /// A painter for targets of `format`, which may be sRGB or not.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: wgpu::TextureFormat) -> Self {
        let gpu = Gpu { device: device.clone(), queue: queue.clone() };
        Self { world: WorldPasses::new(&gpu), presenter: Presenter::new(&gpu, format), gpu }
    }

    /// Records the passes that draw `scene` over `target`, with its top left corner at the pixel
    /// `at`. `target` is a view of a whole texture that isn't multisampled.
    ///
    /// Sprites and light are uploaded through the queue, and each frame keeps what it can of the
    /// last, so submit `encoder` before this painter draws again.
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        scene: &Scene,
        target: &wgpu::TextureView,
        at: [u32; 2],
    ) {
        let source = match &scene.content {
            Content::Sprites(world) => self.world.draw(&self.gpu, encoder, world).clone(),
            Content::Overview(overview) => self.presenter.overview(&self.gpu, overview).clone(),
        };
        self.presenter.draw(&self.gpu, encoder, scene, &source, target, at.into());
    }
}

/// Starts a pass that draws over what `view` holds.
#[cfg(feature = "app")]
pub(crate) fn pass_over<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
) -> wgpu::RenderPass<'a> {
    pipeline::begin(encoder, view, wgpu::LoadOp::Load, None)
}

#[cfg(test)]
mod tests;
