//! Adding, showing and closing tabs, and quitting, which closes them all.

use super::{App, Screen};
use crate::app::document::{Document, FileAction, FileEvent};

impl App {
    pub(super) fn show_tab(&mut self, tab: usize) {
        self.finish_following_ids();
        self.documents.activate(tab, &mut self.services);
        self.screen = Screen::Editor;
        self.services.egui.request_repaint();
    }

    /// Shows `document`, or the tab that its file has already. Recovered work takes the place of
    /// that tab, unless the tab has unsaved work too.
    pub(super) fn add_tab(&mut self, mut document: Document) {
        let twin = document.real_path().and_then(|path| self.documents.find(path));
        if let Some(tab) = twin.filter(|_| !document.is_unsaved()) {
            return self.show_tab(tab);
        }
        let (all, active) = (self.documents.all(), self.documents.active_tab());
        let vacant = all[active].document.is_vacant().then_some(active);
        let replaced = twin.filter(|&tab| !all[tab].document.is_unsaved()).or(vacant);
        document.take_prompt_of(&mut self.documents.active_mut().document);
        let tab = self.documents.push(document);
        self.show_tab(tab);
        replaced.inspect(|&tab| self.documents.remove(tab, &mut self.services));
    }

    /// It says whether the tab has gone at once. If not, it is shown, with something to ask or say.
    pub(super) fn close_tab(&mut self, tab: usize) -> bool {
        self.finish_following_ids();
        let Some(open) = self.documents.all_mut().get_mut(tab) else { return false };
        open.document.run(FileAction::Close, &mut self.services);
        let is_closed = matches!(open.document.take_event(), Some(FileEvent::Closed));
        if is_closed {
            self.drop_tab(tab)
        } else {
            self.show_tab(tab)
        }
        is_closed
    }

    /// Takes away a tab whose document has closed. The last of them ends a quit.
    pub(super) fn drop_tab(&mut self, tab: usize) {
        self.settle_ids_of(tab);
        match self.is_quitting && self.documents.all().len() == 1 {
            true => self.has_quit = true,
            false => self.documents.remove(tab, &mut self.services),
        }
    }

    /// Saves each tab from `first` on that has unsaved work, one after another, and shows the first
    /// that has something to ask.
    pub(super) fn save_all_from(&mut self, first: usize) {
        self.finish_following_ids();
        let all = self.documents.all_mut();
        if let Some(tab) = (first..all.len()).find(|&tab| all[tab].document.is_unsaved()) {
            all[tab].document.run(FileAction::Save, &mut self.services);
            self.waiting.push_front(Box::new(move |app| app.save_all_from(tab + 1)));
        } else if let Some(tab) = all.iter().position(|open| open.document.has_prompt()) {
            self.show_tab(tab);
        }
    }

    /// While quitting, closes tabs until one has something to ask. Those with unsaved work come
    /// first, so that Cancel leaves the others open.
    pub(super) fn close_next_tab(&mut self) {
        while self.is_quitting && !self.has_quit {
            self.finish_following_ids();
            let (all, active) = (self.documents.all(), self.documents.active_tab());
            let mut tabs = std::iter::once(active).chain(0..all.len());
            // Following is asked about last, since it is saved or undone with what it follows.
            let has_work =
                |&tab: &usize| all[tab].document.is_unsaved() && !all[tab].only_follows();
            let unsaved = || all.iter().position(|open| open.document.is_unsaved());
            if !self.close_tab(tabs.find(has_work).or_else(unsaved).unwrap_or(active)) {
                return;
            }
        }
    }
}
