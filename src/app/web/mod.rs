//! The web player: a published game on a page's canvas, through eframe and WebGL2. The page is
//! `web/index.html`, which calls the two functions that are exported here.

mod layer;
mod replay;

use std::any::Any;
use std::path::Path;
use std::sync::Arc;

use eframe::egui_wgpu::{WgpuSetup, WgpuSetupCreateNew};
use eframe::{WebOptions, WebRunner};
use egui::Ui;
use js_sys::Function;
use wasm_bindgen::prelude::*;
use web_sys::{Document, Event, HtmlCanvasElement};

use super::player::Player;
use super::settings::Folders;
use super::theme;
use crate::publish::{Bundle, WebPlayer};
use layer::WorldLayer;

/// Runs the game in `bundle` on `canvas`. `on_screen` is called with "title" or "game" when the
/// first frame of that screen has been drawn.
#[wasm_bindgen]
pub async fn start(
    canvas: HtmlCanvasElement,
    bundle: Vec<u8>,
    on_screen: Function,
) -> Result<(), JsValue> {
    let bundle =
        Bundle::from_bytes(Path::new(Bundle::FILE_NAME), &bundle).map_err(JsError::from)?;
    let document = canvas.owner_document().ok_or("the canvas is on no page")?;
    let (runner, page) = (WebRunner::new(), document.clone());
    let create = move |context: &eframe::CreationContext| {
        let gpu = context.wgpu_render_state.clone().ok_or("there is no WebGL2")?;
        let mut player = Player::new(&context.egui_ctx, bundle, &Folders::under(Path::new("")));
        // A press and its release are timed by their frames, which a slow phone draws far apart.
        context.egui_ctx.options_mut(|it| it.input_options.max_click_duration = 3.0);
        // Only a click can make a page fill the screen.
        player.services.settings.preferences.full_screen = false;
        let app = WebApp { player, world: WorldLayer::new(gpu), page, on_screen, screen: "" };
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    runner.start(canvas.clone(), options(), Box::new(create)).await?;

    // A page gets no say in being closed, and on a phone no warning after it has been hidden.
    let window = web_sys::window().ok_or("there is no window")?;
    listen(&runner, &document, "visibilitychange", |app| app.player.autosave_game())?;
    listen(&runner, &window, "pagehide", |app| app.player.autosave_game())?;
    listen(&runner, &canvas, "webglcontextlost", |app| app.player.autosave_game())?;
    listen(&runner, &document, "fullscreenchange", |app| {
        let is_on = app.page.fullscreen_element().is_some();
        app.player.services.settings.preferences.full_screen = is_on;
    })
}

/// What tells `publish` which sources this was built from.
#[wasm_bindgen]
pub fn stamp() -> String {
    WebPlayer::STAMP.to_owned()
}

fn listen(
    runner: &WebRunner,
    target: &web_sys::EventTarget,
    event: &str,
    handle: fn(&mut WebApp),
) -> Result<(), JsValue> {
    let runner = runner.clone();
    let listener = Closure::<dyn Fn(Event)>::new(move |_| {
        runner.app_mut::<WebApp>().into_iter().for_each(|mut app| handle(&mut app));
    });
    target.add_event_listener_with_callback(event, listener.into_js_value().unchecked_ref())
}

fn options() -> WebOptions {
    // eframe's own limits ask for larger textures than many phones have.
    let device_descriptor = Arc::new(|adapter: &wgpu::Adapter| wgpu::DeviceDescriptor {
        required_limits: wgpu::Limits::downlevel_webgl2_defaults()
            .using_resolution(adapter.limits()),
        ..Default::default()
    });
    let setup =
        WgpuSetupCreateNew { device_descriptor, ..WgpuSetupCreateNew::without_display_handle() };
    // Dithering would add noise to the pixel art.
    let mut options = WebOptions { dithering: false, ..WebOptions::default() };
    options.wgpu_options.wgpu_setup = WgpuSetup::CreateNew(setup);
    options
}

struct WebApp {
    player: Player,
    world: WorldLayer,
    page: Document,
    on_screen: Function,
    /// What `on_screen` was last called with.
    screen: &'static str,
}

impl eframe::App for WebApp {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let screen = if self.player.is_playing() { "game" } else { "title" };
        let was_full_screen = self.player.services.settings.preferences.full_screen;
        self.world.begin_frame(ui);
        self.player.ui(ui, &mut |scene, at| self.world.draw(scene, at));
        match self.player.services.settings.preferences.full_screen {
            is_on if is_on == was_full_screen => {}
            true => _ = self.page.document_element().map(|root| root.request_fullscreen()),
            false => self.page.exit_fullscreen(),
        }
        if std::mem::replace(&mut self.screen, screen) != screen {
            _ = self.on_screen.call1(&JsValue::NULL, &screen.into());
        }
    }

    fn as_any_mut(&mut self) -> Option<&mut dyn Any> {
        Some(self)
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        theme::WELL.to_normalized_gamma_f32()
    }
}
