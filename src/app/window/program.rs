//! What a window can hold: the app, with its editor, or a published game.

use egui::Ui;

use crate::app::application::App;
use crate::app::player::Player;
use crate::app::viewport::Canvas;

pub(super) trait Program {
    fn ui(&mut self, ui: &mut Ui, canvas: &mut Canvas);
    fn window_title(&self) -> String;
    fn autosave_game(&mut self);
    /// It may go on, to ask about what is unsaved.
    fn ask_to_quit(&mut self);
    /// For when the program must end with no question.
    fn save_and_quit(&mut self);
    fn has_quit(&self) -> bool;
}

impl Program for App {
    fn ui(&mut self, ui: &mut Ui, canvas: &mut Canvas) {
        self.ui(ui, canvas);
    }

    fn window_title(&self) -> String {
        self.window_title()
    }

    fn autosave_game(&mut self) {
        self.autosave_game();
    }

    fn ask_to_quit(&mut self) {
        self.ask_to_quit();
    }

    fn save_and_quit(&mut self) {
        self.save_and_quit();
    }

    fn has_quit(&self) -> bool {
        self.has_quit()
    }
}

impl Program for Player {
    fn ui(&mut self, ui: &mut Ui, canvas: &mut Canvas) {
        self.ui(ui, canvas);
    }

    fn window_title(&self) -> String {
        self.title().to_owned()
    }

    fn autosave_game(&mut self) {
        self.autosave_game();
    }

    fn ask_to_quit(&mut self) {
        self.quit();
    }

    fn save_and_quit(&mut self) {
        self.save_and_quit();
    }

    fn has_quit(&self) -> bool {
        self.has_quit()
    }
}
