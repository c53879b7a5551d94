//! The app with no window and no GPU, for the benchmark to drive.

use std::hint::black_box;
use std::path::Path;

use egui::{Context, Event, Modifiers, RawInput, Rect, vec2};

use super::application::{App, Launch};
use super::settings::Folders;
use crate::edit::{Command, Editor};
use crate::render::backend::Content;

/// The app in a made-up window of 1920×1080.
pub struct HeadlessApp {
    app: App,
    ctx: Context,
    /// What a GPU would have been sent of the overview.
    overview_revisions: Vec<u64>,
    /// Whether the last frame asked for another soon.
    is_restless: bool,
}

impl HeadlessApp {
    /// It has a new dungeon, and keeps the user's files under `home`.
    pub fn new(home: &Path) -> Self {
        let ctx = Context::default();
        let app = App::new(&ctx, Launch::New, &Folders::under(home));
        Self { app, ctx, overview_revisions: Vec::new(), is_restless: false }
    }

    /// Does all of a frame that isn't the GPU driver's, and returns the text that it copies.
    pub fn frame(&mut self, input: RawInput) -> Option<String> {
        let screen_rect = Some(Rect::from_min_size(Default::default(), vec2(1920.0, 1080.0)));
        let modifiers = input.events.iter().fold(Modifiers::NONE, |held, event| match event {
            Event::Key { modifiers, .. } => *modifiers,
            _ => held,
        });
        let input = RawInput { screen_rect, modifiers, max_texture_side: Some(8192), ..input };
        let output = self.ctx.run_ui(input, |ui| {
            self.app.ui(ui, &mut |scene, _| {
                if let Content::Overview(overview) = scene.content {
                    let upload = |_, pixels: &[_]| drop(black_box(pixels.to_vec()));
                    overview.copy_changes(&mut self.overview_revisions, upload);
                }
            });
        });
        let mut delays = output.viewport_output.values().map(|it| it.repaint_delay);
        self.is_restless = delays.any(|delay| delay.as_millis() < 100);
        black_box(self.ctx.tessellate(output.shapes, output.pixels_per_point));
        output.platform_output.commands.into_iter().find_map(|command| match command {
            egui::OutputCommand::CopyText(text) => Some(text),
            _ => None,
        })
    }

    /// Runs `command` as a panel would.
    pub fn run(&mut self, command: Command) {
        self.app.run_in_editor(command);
    }

    /// Shows the sidebar's tab of this name.
    pub fn show_tab(&mut self, name: &str) {
        self.app.editor().show_tab(ron::from_str(name).expect("the name of a tab"));
    }

    /// Whether a job is running, input waits for one, or the editor is still catching up.
    pub fn is_busy(&self) -> bool {
        !self.app.is_idle() || self.is_restless && !self.is_playing()
    }

    /// Whether a game is on the screen.
    pub fn is_playing(&self) -> bool {
        self.app.game().is_some()
    }

    /// That of the active document.
    pub fn editor(&self) -> &Editor {
        &self.app.document().editor
    }
}
