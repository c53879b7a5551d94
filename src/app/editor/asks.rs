//! Shows the sidebar and the dialogs on the screen, and does what they ask of it.

use egui::Ui;

use super::EditorScreen;
use super::dialogs::Purpose;
use super::panels::Desk;
use crate::edit::{Command, Losses};
use crate::grid::Cell;

/// Going to a place zooms in to at least this, in points.
const LEAST_ZOOM: f32 = 0.7;

/// What a panel or a dialog asks of the screen.
#[derive(Debug)]
pub enum Ask {
    Run(Command),
    /// Brings this cell to the middle of the view.
    LookAt(Cell),
    /// Brings the whole map into view.
    Fit,
    Open(Purpose),
    ChoosePack,
    /// Plays the campaign in this file.
    Play(std::path::PathBuf),
}

impl EditorScreen {
    pub(super) fn show_sidebar(&mut self, ui: &mut Ui) {
        let Self { editor, live, thumbnails, sidebar, layout, .. } = self;
        let mut asks = Vec::new();
        live.follow(editor);
        let mut desk = Desk { editor, live, thumbnails, asks: &mut asks };
        sidebar.show(ui, &mut layout.sidebar, &mut desk);
        asks.into_iter().for_each(|ask| self.grant(ask));
    }

    pub(super) fn show_dialogs(&mut self) {
        let mut asks = Vec::new();
        self.dialogs.show(&self.ctx, &self.editor, &mut asks);
        asks.into_iter().for_each(|ask| self.grant(ask));
    }

    pub(super) fn open_dialog(&mut self, purpose: Purpose) {
        self.dialogs.open(&self.ctx, purpose, &self.editor);
    }

    /// Crops at once if nothing is lost by it, and otherwise says first what would be.
    pub(super) fn crop(&mut self) {
        let losses = self.editor.crop_margins().map(|it| Losses::of(self.editor.dungeon(), it));
        match losses {
            Some(Ok(losses)) if !losses.is_empty() => self.open_dialog(Purpose::Crop),
            _ => {
                self.run(Command::Crop { confirmed: false });
                self.fit();
            }
        }
    }

    fn grant(&mut self, ask: Ask) {
        match ask {
            Ask::Run(command) => self.run(command),
            Ask::LookAt(cell) => {
                let point = self.viewport.renderer.standing_point(self.editor.dungeon(), cell);
                let camera = &mut self.viewport.camera;
                camera.set_zoom(camera.zoom().max(LEAST_ZOOM * self.ctx.pixels_per_point()));
                camera.look_at(point);
            }
            Ask::Play(path) => self.test_campaign(&path),
            Ask::Fit => self.fit(),
            Ask::Open(purpose) => self.open_dialog(purpose),
            Ask::ChoosePack => super::actions::ADD_PACK.run(self),
        }
        self.ctx.request_repaint();
    }
}
