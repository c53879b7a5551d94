//! The open documents, each with its editor screen. One of them is active.

use std::mem;
use std::path::Path;

use super::ids::IdTracking;
use crate::app::document::Document;
use crate::app::editor::{EditorContext, EditorScreen, TabLabel, Tabs};
use crate::app::job;
use crate::app::notice::Notices;
use crate::app::services::Services;
use crate::app::thumbnails::Thumbnails;
use crate::edit::project::Unsaved;
use crate::edit::{Command, Gesture, Revision};
use crate::file;

/// The title of the notice that says why a document can't be played.
pub const UNPLAYABLE: &str = "It can't be played yet";

/// Never empty.
pub struct Documents {
    open: Vec<OpenDocument>,
    active: usize,
}

pub struct OpenDocument {
    pub document: Document,
    /// Made when the document is first shown in the editor.
    pub screen: Option<EditorScreen>,
    /// The revision that a game last refused to start on.
    pub unplayable: Option<Revision>,
    pub ids: IdTracking,
    /// The pictures of its kinds, while another document is active and has the services' own.
    thumbnails: Thumbnails,
}

impl From<Document> for OpenDocument {
    fn from(document: Document) -> Self {
        let (screen, unplayable, ids, thumbnails) = Default::default();
        Self { document, screen, unplayable, ids, thumbnails }
    }
}

impl Documents {
    pub fn new(document: Document) -> Self {
        Self { open: vec![document.into()], active: 0 }
    }

    pub fn active(&self) -> &OpenDocument {
        &self.open[self.active]
    }

    pub fn active_mut(&mut self) -> &mut OpenDocument {
        &mut self.open[self.active]
    }

    pub fn active_tab(&self) -> usize {
        self.active
    }

    /// In the order of their tabs.
    pub fn all(&self) -> &[OpenDocument] {
        &self.open
    }

    pub fn all_mut(&mut self) -> &mut [OpenDocument] {
        &mut self.open
    }

    /// The tab of the file at `path`, however that is spelled.
    pub fn find(&self, path: &Path) -> Option<usize> {
        let path = file::resolved(path);
        self.open.iter().position(|it| it.document.real_path() == Some(&path))
    }

    pub fn tabs(&self) -> Tabs {
        let label = |OpenDocument { document, .. }: &OpenDocument| TabLabel {
            name: document.name(),
            path: document.real_path().map(Path::to_owned),
            is_unsaved: document.is_unsaved(),
        };
        Tabs { labels: self.open.iter().map(label).collect(), active: self.active }
    }

    /// Adds a tab, and leaves the active one as it is.
    pub fn push(&mut self, document: Document) -> usize {
        self.open.push(document.into());
        self.open.len() - 1
    }

    /// The clipboard comes along, and what was being typed or dragged ends.
    pub fn activate(&mut self, tab: usize, services: &mut Services) {
        let Ok([old, new]) = self.open.get_disjoint_mut([self.active, tab]) else { return };
        for command in [Command::Pointer(Gesture::Cancel), Command::EndTyping] {
            _ = old.document.editor.run(command);
        }
        new.document.editor.take_clip_of(&old.document.editor);
        old.thumbnails = mem::replace(&mut services.thumbnails, mem::take(&mut new.thumbnails));
        services.egui.memory_mut(|memory| memory.stop_text_input());
        services.egui.request_repaint();
        self.active = tab;
    }

    /// Takes a tab away. The last one gives way to a blank document.
    pub fn remove(&mut self, tab: usize, services: &mut Services) {
        if self.open.len() == 1 {
            self.push(Document::blank(services));
        }
        if tab == self.active {
            self.activate(if tab + 1 < self.open.len() { tab + 1 } else { tab - 1 }, services);
        }
        self.active -= usize::from(tab < self.active);
        let OpenDocument { document, screen, .. } = self.open.remove(tab);
        // The editor is to have the last snapshot of the map.
        drop(screen);
        job::discard(document.editor);
    }

    /// The levels that differ from their files.
    pub fn unsaved(&self) -> Vec<Unsaved> {
        let documents = self.open.iter().map(|it| &it.document).filter(|it| it.is_unsaved());
        let unsaved = |it: &Document| {
            Some(Unsaved { path: it.real_path()?.to_owned(), dungeon: it.editor.dungeon().clone() })
        };
        documents.filter_map(unsaved).collect()
    }

    /// Updates those that aren't shown, or that are busy.
    pub fn update_in_background(&mut self, services: &mut Services) {
        let others = self.open.iter_mut().enumerate();
        let others = others.filter(|(tab, open)| *tab != self.active || open.document.is_busy());
        others.for_each(|(_, open)| open.document.update_in_background(services));
    }

    /// Blocks until all unsaved work is in its autosave.
    pub fn rescue(&mut self, services: &mut Services) {
        self.open.iter_mut().for_each(|open| open.document.rescue(services));
    }
}

impl OpenDocument {
    pub fn editor<'a>(&'a mut self, services: &'a mut Services) -> EditorContext<'a> {
        let screen = self.screen.get_or_insert_with(|| EditorScreen::new(services));
        EditorContext::new(screen, &mut self.document, services)
    }

    /// The reason why it can't be played may not hold after an edit.
    pub fn withdraw_stale_play_error(&mut self, notices: &mut Notices) {
        let now = self.document.editor.history().revision();
        if self.unplayable.take_if(|then| *then != now).is_some() {
            notices.withdraw(UNPLAYABLE);
        }
    }
}
