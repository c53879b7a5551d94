//! The ggez window and its event loop, which sleeps until there is something new to draw.

mod launch;
mod program;
#[cfg(unix)]
mod signals;
mod size;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use ggez::conf::{WindowMode, WindowSetup};
use ggez::winit::application::ApplicationHandler;
use ggez::winit::event::WindowEvent;
use ggez::winit::event_loop::{ActiveEventLoop, ControlFlow};
use ggez::winit::window::{Fullscreen, WindowId};
use ggez::{Context, ContextBuilder, GameError, GameResult};

use super::frame_times::FrameTimes;
use crate::file::FileError;
use crate::gpu::Painter;
use program::Program;

pub(crate) use launch::{run, run_published, run_record};

/// Why there is no window, or no longer one.
#[derive(Debug, thiserror::Error)]
pub(crate) enum WindowError {
    #[error("cannot open a window, as there is no display to open it on")]
    NoDisplay,
    #[error(
        "cannot open a window, as no usable Vulkan, Metal or Direct3D driver was found; install \
         or update your graphics driver (on Debian and Ubuntu, mesa-vulkan-drivers will do)"
    )]
    NoDriver,
    #[error("the window failed: {0}")]
    Other(GameError),
    #[error(transparent)]
    Unplayable(#[from] FileError),
}

fn show(
    title: &str,
    start: impl FnOnce(&egui::Context) -> Box<dyn Program>,
) -> Result<(), WindowError> {
    let mode = WindowMode {
        logical_size: Some(size::USUAL),
        resizable: true,
        // Otherwise ggez answers a change of display scale with a size of 800×600 pixels.
        resize_on_scale_factor_change: true,
        // It is shown once it fits the screen, and the event loop can hear that it is visible.
        visible: false,
        ..WindowMode::default()
    };
    let (ctx, event_loop) = ContextBuilder::new("undercroft", "undercroft")
        .with_conf_file(false)
        .backend(ggez::conf::Backend::OnlyPrimary)
        .window_setup(WindowSetup::default().title(title))
        .window_mode(mode)
        .build()
        .map_err(|error| match error {
            GameError::EventLoopError(_) => WindowError::NoDisplay,
            GameError::GraphicsInitializationError => WindowError::NoDriver,
            other => WindowError::Other(other),
        })?;

    let must_exit = Arc::new(AtomicBool::new(false));
    #[cfg(unix)]
    {
        let (must_exit, waker) = (must_exit.clone(), event_loop.create_proxy());
        signals::listen(move || {
            must_exit.store(true, Ordering::Relaxed);
            _ = waker.send_event(());
        });
    }

    let egui = egui::Context::default();
    let next_frame = Arc::new(Mutex::new(Some(Instant::now())));
    let (due, waker) = (next_frame.clone(), event_loop.create_proxy());
    egui.set_request_repaint_callback(move |request| {
        let mut due = due.lock().unwrap_or_else(PoisonError::into_inner);
        *due = due.iter().copied().chain(Instant::now().checked_add(request.delay)).min();
        // This fails only once the loop has ended.
        _ = waker.send_event(());
    });

    let app = start(&egui);
    let (window, device) = (ctx.gfx.window(), &ctx.gfx.wgpu().device);
    let mut handler = Window {
        input: egui_winit::State::new(
            egui.clone(),
            egui::ViewportId::ROOT,
            window,
            Some(window.scale_factor() as f32),
            None,
            Some(device.limits().max_texture_dimension_2d as usize),
        ),
        ui_renderer: egui_wgpu::Renderer::new(device, ctx.gfx.surface_format(), Default::default()),
        painter: Painter::new(&ctx.gfx),
        app,
        egui,
        next_frame,
        times: FrameTimes::default(),
        title: String::new(),
        // On macOS wgpu gives no frame until the window is on the screen, which an event tells.
        is_hidden: cfg!(target_os = "macos"),
        is_rescaled: false,
        must_exit,
        failure: None,
        ctx,
    };
    let ended = event_loop.run_app(&mut handler).map_err(GameError::EventLoopError);
    handler.failure.map_or(ended, Err).map_err(WindowError::Other)
}

struct Window {
    app: Box<dyn Program>,
    egui: egui::Context,
    input: egui_winit::State,
    ui_renderer: egui_wgpu::Renderer,
    painter: Painter,
    /// When egui, or a thread through it, has asked for a frame.
    next_frame: Arc<Mutex<Option<Instant>>>,
    times: FrameTimes,
    title: String,
    is_hidden: bool,
    /// Whether the display's scale has changed, and the size that follows from it is yet to come.
    is_rescaled: bool,
    /// Whether a signal has asked the program to end.
    must_exit: Arc<AtomicBool>,
    failure: Option<GameError>,
    /// Last, since the clipboard and the GPU's resources must go before the window does.
    ctx: Context,
}

impl Window {
    fn frame(&mut self) -> GameResult {
        let input = self.input.take_egui_input(self.ctx.gfx.window());
        let began = Instant::now();
        self.ctx.gfx.begin_frame()?;
        let began_building = Instant::now();
        let mut drawn = Ok(());
        let output = self.egui.run_ui(input, |ui| {
            self.times.show(ui.ctx());
            self.app
                .ui(ui, &mut |scene, at| drawn = self.painter.draw(&mut self.ctx.gfx, scene, at));
        });
        drawn?;
        self.input.handle_platform_output(self.ctx.gfx.window(), output.platform_output);
        let commands = output.viewport_output.values().flat_map(|it| &it.commands);
        commands.for_each(|it| self.apply_viewport_command(it));
        self.draw_ui(output.shapes, &output.textures_delta, output.pixels_per_point);
        let building = began_building.elapsed();
        self.ctx.gfx.end_frame()?;
        self.times.record(building, began.elapsed());
        output.textures_delta.free.iter().for_each(|id| self.ui_renderer.free_texture(id));

        let title = self.app.window_title();
        if title != self.title {
            self.ctx.gfx.set_window_title(&title);
            self.title = title;
        }
        Ok(())
    }

    fn apply_viewport_command(&mut self, command: &egui::ViewportCommand) {
        match command {
            egui::ViewportCommand::RequestPaste => {
                let pasted = self.input.clipboard_text().map(egui::Event::Paste);
                self.input.egui_input_mut().events.extend(pasted);
                self.egui.request_repaint();
            }
            egui::ViewportCommand::Fullscreen(is_on) => {
                self.ctx.gfx.window().set_fullscreen(is_on.then_some(Fullscreen::Borderless(None)));
            }
            _ => {}
        }
    }

    fn draw_ui(
        &mut self,
        shapes: Vec<egui::epaint::ClippedShape>,
        textures: &egui::TexturesDelta,
        pixels_per_point: f32,
    ) {
        let gpu = self.ctx.gfx.wgpu();
        let (device, queue, frame) =
            (gpu.device.clone(), gpu.queue.clone(), self.ctx.gfx.frame().clone());
        let Some(encoder) = self.ctx.gfx.commands() else { return };
        let screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels: [frame.width(), frame.height()],
            pixels_per_point,
        };
        let meshes = self.egui.tessellate(shapes, pixels_per_point);
        for (id, change) in &textures.set {
            self.ui_renderer.update_texture(&device, &queue, *id, change);
        }
        self.ui_renderer.update_buffers(&device, &queue, encoder, &meshes, &screen);
        let pass = crate::gpu::pass_over(encoder, frame.wgpu());
        self.ui_renderer.render(&mut pass.forget_lifetime(), &meshes, &screen);
    }

    fn handle_event(&mut self, event: &WindowEvent) {
        let window = self.ctx.gfx.window();
        match *event {
            WindowEvent::CloseRequested => {
                self.app.ask_to_quit();
                // It takes a frame to quit, or to ask about unsaved work.
                if !self.can_draw() {
                    window.set_minimized(false);
                    window.focus_window();
                }
            }
            WindowEvent::Occluded(is_hidden) => self.is_hidden = is_hidden,
            // winit doesn't pass on the end of a Windows session, and Xlib exits at once when its
            // server goes. But on the way to logging out, the user leaves the window.
            WindowEvent::Focused(false) => self.app.autosave_game(),
            WindowEvent::ScaleFactorChanged { .. } => self.is_rescaled = true,
            WindowEvent::Resized(_) if std::mem::take(&mut self.is_rescaled) => {
                size::fit_to_screen(window);
            }
            _ => {}
        }
    }

    fn can_draw(&self) -> bool {
        // ggez waits without end for a frame from a window that can't be seen.
        let window = self.ctx.gfx.window();
        let size = window.inner_size();
        !self.is_hidden && window.is_minimized() != Some(true) && size.width > 0 && size.height > 0
    }
}

impl ApplicationHandler for Window {
    fn resumed(&mut self, _: &ActiveEventLoop) {
        size::show(self.ctx.gfx.window());
    }

    fn window_event(
        &mut self,
        event_loop: &ActiveEventLoop,
        mut id: WindowId,
        mut event: WindowEvent,
    ) {
        // ggez panics if its frame is resized to nothing, as minimising does on Windows.
        if !matches!(event, WindowEvent::Resized(size) if size.width == 0 || size.height == 0) {
            ggez::event::process_window_event(&mut self.ctx, &mut id, &mut event);
        }
        match event {
            WindowEvent::RedrawRequested if self.can_draw() => self.failure = self.frame().err(),
            WindowEvent::RedrawRequested => {}
            _ => {
                self.handle_event(&event);
                if self.input.on_window_event(self.ctx.gfx.window(), &event).repaint {
                    self.ctx.gfx.window().request_redraw();
                }
            }
        }
        if self.app.has_quit() || self.failure.is_some() {
            event_loop.exit();
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.must_exit.load(Ordering::Relaxed) {
            return event_loop.exit();
        }
        let mut due = self.next_frame.lock().unwrap_or_else(PoisonError::into_inner);
        if due.take_if(|due| *due <= Instant::now()).is_some() {
            self.ctx.gfx.window().request_redraw();
        }
        event_loop.set_control_flow(due.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    /// On macOS, Cmd+Q and logging out lead straight here, and the loop never returns.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.app.save_and_quit();
    }
}
