//! Which screen the window shows. The editor stays as it is while a game is played on a copy.

use super::editor::EditorScreen;
use super::play::{Leave, PlayScreen};
use super::settings::Folders;
use super::viewport::Canvas;
use super::{Launch, Request};

pub struct Shell {
    editor: EditorScreen,
    game: Option<PlayScreen>,
    has_quit: bool,
}

impl Shell {
    pub fn new(ctx: &egui::Context, launch: Launch, game: Option<PlayScreen>) -> Self {
        Self { editor: EditorScreen::new(ctx, launch, &Folders::of_user()), game, has_quit: false }
    }

    pub fn ui(&mut self, ui: &mut egui::Ui, canvas: &mut Canvas) {
        if let Some(game) = &mut self.game {
            if let Some(Leave) = game.ui(ui, canvas) {
                self.leave_game();
                ui.ctx().request_repaint();
            }
            return;
        }
        match self.editor.ui(ui, canvas) {
            Some(Request::Play(game)) => {
                self.game = Some(game);
                ui.ctx().request_repaint();
            }
            Some(Request::Quit) => self.has_quit = true,
            None => {}
        }
    }

    pub fn title(&self) -> String {
        self.editor.title()
    }

    /// The window's close button: the editor asks first if there is unsaved work.
    pub fn request_quit(&mut self) {
        if self.leave_game() {
            self.editor.request_quit();
        }
    }

    /// Goes back to the editor, and says whether nothing was lost by that.
    fn leave_game(&mut self) -> bool {
        let kept = self.game.take().map_or(Ok(None), |mut game| game.put_aside());
        let is_safe = kept.is_ok();
        self.editor.game_left(kept);
        is_safe
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }
}
