//! The screen's dealings with the disk: the document's files, the user's art and the settings.

use super::EditorScreen;
use crate::app::Request;
use crate::app::document::{Desk, FileAction, FileEvent, Files};

impl EditorScreen {
    pub(super) fn with_files<T>(&mut self, act: impl FnOnce(&mut Files, &mut Desk) -> T) -> T {
        let Self { files, editor, settings, notices, .. } = self;
        act(files, &mut Desk { editor, settings, notices })
    }

    pub(super) fn file_action(&mut self, action: FileAction) {
        self.with_files(|files, desk| files.run(action, desk));
        // In a slow frame, an Enter that came before this would answer its question unseen.
        let is_enter = |it: &_| matches!(it, egui::Event::Key { key: egui::Key::Enter, .. });
        self.ctx.input_mut(|input| input.events.retain(|it| !is_enter(it)));
        self.ctx.request_repaint();
    }

    pub(super) fn import_art(&mut self) {
        self.art.choose_picture(self.files.nearest_folder(&self.settings));
        self.ctx.request_repaint();
    }

    /// For when the program ends unasked, perhaps in the middle of a frame.
    pub fn rescue(&mut self) {
        let ctx = self.ctx.clone();
        self.save_settings();
        self.with_files(|files, desk| files.rescue(&ctx, desk));
    }

    fn save_settings(&mut self) {
        self.settings.layout.clone_from(&self.layout);
        self.settings.save_if_changed(&mut self.notices);
    }

    /// The end of a frame, so that all of its edits reach the autosave.
    pub(super) fn show_files(&mut self) {
        let ctx = self.ctx.clone();
        let Self { files, art, editor, settings, notices, .. } = self;
        let desk = &mut Desk { editor, settings, notices };
        if !files.is_asking() {
            art.show(&ctx, files.path(), desk);
        }
        match files.show(&ctx, desk) {
            Some(FileEvent::Opened) => {
                self.opened();
                self.request = Some(Request::Edit);
            }
            Some(FileEvent::Reloaded) => ctx.request_repaint(),
            Some(FileEvent::Pictures(paths)) => {
                art.take(paths);
                self.request = Some(Request::Edit);
                ctx.request_repaint();
            }
            Some(FileEvent::Record(path)) => self.open_record(&path),
            Some(FileEvent::Quit) => self.request = Some(Request::Quit),
            None => {}
        }
        self.shows_settings = self.shows_settings && self.settings.preferences.show(&ctx);
        // What is being dragged is remembered once it is let go.
        if !ctx.input(|input| input.pointer.any_down()) {
            self.save_settings();
        }
        self.notices.show(&ctx);
    }
}
