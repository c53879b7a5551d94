//! Draws a [`Scene`] on the GPU, in any ggez game. Uses `render`.
//!
//! ```no_run
//! # use undercroft::{dungeon::Dungeon, gpu::Painter, render::{Camera, Renderer, Stage}};
//! struct Game {
//!     dungeon: Dungeon,
//!     camera: Camera,
//!     renderer: Renderer,
//!     painter: Painter,
//! }
//!
//! impl ggez::event::EventHandler for Game {
//!     fn update(&mut self, _: &mut ggez::Context) -> ggez::GameResult {
//!         Ok(())
//!     }
//!
//!     fn draw(&mut self, ctx: &mut ggez::Context) -> ggez::GameResult {
//!         let scene = self.renderer.scene(&Stage::new(&self.dungeon), &self.camera);
//!         self.painter.draw(&mut ctx.gfx, &scene, [0, 0])
//!     }
//! }
//! ```

mod atlas;
mod lighting;
mod pipeline;
mod present;
mod texture;
mod world;

use ggez::graphics::GraphicsContext;
use ggez::{GameError, GameResult};

use crate::render::Scene;
use crate::render::backend::Content;
use present::{Presenter, Target};
use world::WorldPasses;

/// What a scene needs on the GPU. Keep one for each viewport, and draw with it once a frame.
pub struct Painter {
    gpu: Gpu,
    world: WorldPasses,
    presenter: Presenter,
}

struct Gpu {
    device: wgpu::Device,
    queue: wgpu::Queue,
}

impl Painter {
    /// A painter for the window of `gfx`.
    pub fn new(gfx: &GraphicsContext) -> Self {
        let gpu = Gpu { device: gfx.wgpu().device.clone(), queue: gfx.wgpu().queue.clone() };
        Self::on(gpu, gfx.surface_format())
    }

    fn on(gpu: Gpu, format: wgpu::TextureFormat) -> Self {
        Self { world: WorldPasses::new(&gpu), presenter: Presenter::new(&gpu, format), gpu }
    }

    /// Draws `scene` into the current frame, with its top left corner at the pixel `at`. A ggez
    /// canvas that doesn't clear the frame can then draw over it.
    pub fn draw(&mut self, gfx: &mut GraphicsContext, scene: &Scene, at: [u32; 2]) -> GameResult {
        let frame = gfx.frame().clone();
        let target = Target {
            view: frame.wgpu(),
            size: [frame.width(), frame.height()].into(),
            at: at.into(),
        };
        let outside = || GameError::RenderError("a scene can only be drawn during a frame".into());
        self.record(gfx.commands().ok_or_else(outside)?, scene, &target);
        Ok(())
    }

    fn record(&mut self, encoder: &mut wgpu::CommandEncoder, scene: &Scene, target: &Target) {
        let source = match &scene.content {
            Content::World(world) => self.world.draw(&self.gpu, encoder, world).clone(),
            Content::Overview(overview) => self.presenter.overview(&self.gpu, overview).clone(),
        };
        self.presenter.draw(&self.gpu, encoder, scene, &source, target);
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
