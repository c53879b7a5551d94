//! Shows the sidebar and the dialogs on the screen, and does what they ask of it.

use egui::Ui;

use super::EditorContext;
use super::dialogs::Purpose;
use super::panels::Desk;
use crate::app::command::AppCommand;
use crate::app::viewport::Viewport;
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

impl EditorContext<'_> {
    pub(super) fn show_sidebar(&mut self, ui: &mut Ui) {
        let (editor, live) = (&self.document.editor, &mut self.screen.analysis);
        let thumbnails = &mut self.services.thumbnails;
        let mut asks = Vec::new();
        live.follow(editor);
        let mut desk = Desk { editor, live, thumbnails, asks: &mut asks };
        self.screen.sidebar.show(ui, &mut self.services.settings.layout.sidebar, &mut desk);
        asks.into_iter().for_each(|ask| self.grant(ask));
    }

    pub(super) fn show_dialogs(&mut self) {
        let mut asks = Vec::new();
        self.screen.dialogs.show(&self.egui, &self.document.editor, &mut asks);
        asks.into_iter().for_each(|ask| self.grant(ask));
    }

    pub(super) fn open_dialog(&mut self, purpose: Purpose) {
        self.screen.dialogs.open(&self.egui, purpose, &self.document.editor);
    }

    /// Crops at once if nothing is lost by it, and otherwise says first what would be.
    pub(super) fn crop(&mut self) {
        let editor = self.editor();
        match editor.crop_margins().map(|it| Losses::of(editor.dungeon(), it)) {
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
                let Viewport { renderer, camera, .. } = &mut self.screen.viewport;
                let point = renderer.standing_point(self.document.editor.dungeon(), cell);
                camera.set_zoom(camera.zoom().max(LEAST_ZOOM * self.egui.pixels_per_point()));
                camera.look_at(point);
            }
            Ask::Play(path) => self.send(AppCommand::TestCampaign(path)),
            Ask::Fit => self.fit(),
            Ask::Open(purpose) => self.open_dialog(purpose),
            Ask::ChoosePack => super::actions::ADD_PACK.run(self),
        }
        self.egui.request_repaint();
    }
}
