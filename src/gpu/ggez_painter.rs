//! The painter for a ggez game. No other file of `gpu` uses ggez.

use ggez::graphics::GraphicsContext;
use ggez::{GameError, GameResult};

use super::WgpuPainter;
use crate::render::Scene;

/// A [`WgpuPainter`] for the window of a ggez game. Keep one for each viewport, and draw with it
/// once a frame.
///
/// ```no_run
/// # use undercroft::{dungeon::Dungeon, gpu::Painter, render::{Camera, Renderer, Stage}};
/// struct Game {
///     dungeon: Dungeon,
///     camera: Camera,
///     renderer: Renderer,
///     painter: Painter,
/// }
///
/// impl ggez::event::EventHandler for Game {
///     fn update(&mut self, _: &mut ggez::Context) -> ggez::GameResult {
///         Ok(())
///     }
///
///     fn draw(&mut self, ctx: &mut ggez::Context) -> ggez::GameResult {
///         let scene = self.renderer.scene(&Stage::new(&self.dungeon), &self.camera);
///         self.painter.draw(&mut ctx.gfx, &scene, [0, 0])
///     }
/// }
/// ```
pub struct Painter(WgpuPainter);

impl Painter {
    /// A painter for the window of `gfx`.
    pub fn new(gfx: &GraphicsContext) -> Self {
        Self(WgpuPainter::new(&gfx.wgpu().device, &gfx.wgpu().queue, gfx.surface_format()))
    }

    /// Draws `scene` into the current frame, with its top left corner at the pixel `at`. A ggez
    /// canvas that doesn't clear the frame can then draw over it.
    pub fn draw(&mut self, gfx: &mut GraphicsContext, scene: &Scene, at: [u32; 2]) -> GameResult {
        let frame = gfx.frame().clone();
        let outside = || GameError::RenderError("a scene can only be drawn during a frame".into());
        self.0.draw(gfx.commands().ok_or_else(outside)?, scene, frame.wgpu(), at);
        Ok(())
    }
}
