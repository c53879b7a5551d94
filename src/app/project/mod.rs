//! The project of the active document: its scan, and the dialogs that list, map and search its
//! levels. They return commands, and change nothing. Uses `edit`, `document` and the editor's forms.

mod index;
mod level_list;
mod levels;
mod link_map;
mod pictures;
mod search;
mod watcher;

use egui::Context;

use super::command::ProjectCommand;
use super::document::Document;
use levels::LevelsDialog;
use pictures::Pictures;
use search::SearchDialog;

pub use index::{ProjectIndex, scan_disk};

/// The one of the project's dialogs that is open, and what is kept while none is.
#[derive(Default)]
pub struct ProjectDialog {
    open: Option<Open>,
    /// Made when the levels are first shown.
    pictures: Option<Pictures>,
    last_query: String,
}

enum Open {
    Levels(LevelsDialog),
    Search(Box<SearchDialog>),
}

impl ProjectDialog {
    pub fn open_levels(&mut self) {
        self.open = Some(Open::Levels(LevelsDialog::default()));
    }

    pub fn open_search(&mut self) {
        self.open = Some(Open::Search(SearchDialog::new(self.last_query.clone()).into()));
    }

    /// It waits while `document` has a prompt.
    pub fn show(
        &mut self,
        ctx: &Context,
        index: &ProjectIndex,
        document: &Document,
    ) -> Option<ProjectCommand> {
        let (command, closes) = match self.open.as_mut().filter(|_| !document.has_prompt())? {
            Open::Levels(dialog) => {
                let pictures = self.pictures.get_or_insert_with(|| Pictures::new(ctx));
                dialog.show(ctx, index, document, pictures)
            }
            Open::Search(dialog) => {
                let shown = dialog.show(ctx, index, document);
                self.last_query.clone_from(&dialog.query);
                shown
            }
        };
        if closes || matches!(command, Some(ProjectCommand::GoTo(..) | ProjectCommand::NewLevel(_)))
        {
            self.open = None;
            ctx.request_repaint();
        }
        command
    }
}
