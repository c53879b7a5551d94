//! The open documents, each with its editor screen. One of them is active.

use crate::app::document::Document;
use crate::app::editor::{EditorContext, EditorScreen};
use crate::app::notice::Notices;
use crate::app::services::Services;
use crate::edit::Revision;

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
}

impl Documents {
    pub fn new(document: Document) -> Self {
        Self { open: vec![OpenDocument { document, screen: None, unplayable: None }], active: 0 }
    }

    pub fn active(&self) -> &OpenDocument {
        &self.open[self.active]
    }

    pub fn active_mut(&mut self) -> &mut OpenDocument {
        &mut self.open[self.active]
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
