//! Making other levels follow a renamed id. They do so in tabs of their own, which are saved when
//! the renaming is, and go back when it is undone or given up. So the files always agree.

use std::path::{Path, PathBuf};

use super::App;
use super::documents::OpenDocument;
use crate::app::document::{Document, FileAction, Opened};
use crate::edit::Revision;
use crate::edit::project::IdRename;
use crate::file::FileError;

/// One document's renamed ids, and its following of the others'.
#[derive(Default)]
pub struct IdTracking {
    /// Those that wait for the project's scan.
    waiting: Vec<IdRename>,
    /// Those that have been followed, and that its file doesn't have yet.
    unsaved: Vec<IdRename>,
    /// The revision in which it differs from its file only by following.
    following: Option<Revision>,
}

impl OpenDocument {
    /// Whether all of its unsaved work is to follow ids in other levels.
    pub fn only_follows(&self) -> bool {
        let revision = self.document.editor.history().revision();
        self.document.is_unsaved() && self.ids.following == Some(revision)
    }
}

impl App {
    /// Follows the ids that the active document has renamed, once the scan has caught up.
    pub(super) fn follow_ids(&mut self) {
        if self.has_ids_to_follow() && self.project.is_current() {
            self.finish_following_ids();
        }
    }

    /// The same at once, which may wait for the scan.
    pub(super) fn finish_following_ids(&mut self) {
        if self.has_ids_to_follow() {
            self.project.wait();
            let open = self.documents.active_mut();
            let renames = std::mem::take(&mut open.ids.waiting);
            open.ids.unsaved.extend_from_slice(&renames);
            if let Some(own) = open.document.real_path().map(Path::to_owned) {
                self.follow_in_others(self.documents.active_tab(), own, &renames);
            }
        }
    }

    fn has_ids_to_follow(&mut self) -> bool {
        let OpenDocument { document, ids, .. } = self.documents.active_mut();
        let renames = document.editor.take_renamed_ids();
        ids.waiting.extend(renames.into_iter().filter(|_| document.real_path().is_some()));
        let has_any = !ids.waiting.is_empty();
        if has_any {
            self.project.want_folder(&self.documents.active().document);
            self.update_project();
        }
        has_any
    }

    /// The `renames` are those of the tab `source`, in the file `own`.
    fn follow_in_others(&mut self, source: usize, own: PathBuf, renames: &[IdRename]) {
        let project = self.project.latest();
        for level in project.iter().flat_map(|it| &it.levels).filter(|it| it.exits.contains(&own)) {
            let changes = |dungeon| IdRename::followed(renames, &own, dungeon).is_some();
            if level.dungeon.as_ref().is_ok_and(changes) {
                self.open_in_background(&level.path);
            }
        }
        let others = self.documents.all_mut().iter_mut().enumerate().filter(|it| it.0 != source);
        for (_, open) in others {
            let has_own_work = open.document.is_unsaved() && !open.only_follows();
            let (was_saved, editor) = (!open.document.is_unsaved(), &mut open.document.editor);
            if editor.follow_ids(renames, &own) {
                open.ids.following = (!has_own_work).then(|| editor.history().revision());
                if was_saved {
                    let name = open.document.name();
                    let text = format!("{name} follows the new id, and is saved with this level");
                    self.services.notices.toast(text);
                }
            }
        }
        self.services.egui.request_repaint();
    }

    /// The tab of the level at `path`, which is opened in the active document's project if need be.
    pub(super) fn open_in_background(&mut self, path: &Path) -> Option<usize> {
        self.documents.find(path).or_else(|| self.add_level_tab(path, Opened::read(path)))
    }

    /// Gives what was `read` at `path` a tab, in the active document's project.
    pub(super) fn add_level_tab(
        &mut self,
        path: &Path,
        read: Result<Opened, FileError>,
    ) -> Option<usize> {
        let mut document = Document::of_file(path, read, &mut self.services)?;
        let folder = self.documents.active().document.project_folder();
        document.set_project_folder(folder.map(Path::to_owned));
        Some(self.documents.push(document))
    }

    /// Takes back the following of ids that were given up. Once no renamed id is unsaved, it saves
    /// the tabs that only follow those.
    pub(super) fn save_followers(&mut self) {
        for tab in 0..self.documents.all().len() {
            let open = &mut self.documents.all_mut()[tab];
            let Some(file) = open.document.abandoned_file.take() else { continue };
            let renames = IdRename::inverses(&open.ids.unsaved);
            if !renames.is_empty() {
                self.update_project();
                self.project.wait();
                self.follow_in_others(tab, file, &renames);
            }
        }
        let all = self.documents.all_mut();
        let saved = all.iter_mut().filter(|open| !open.document.is_unsaved());
        let has_news = saved.map(|open| open.ids.unsaved.drain(..).count()).sum::<usize>() > 0;
        if has_news && all.iter().all(|open| open.ids.unsaved.is_empty()) {
            for open in
                all.iter_mut().filter(|it| it.only_follows() && it.document.path().is_some())
            {
                open.document.run(FileAction::Save, &mut self.services);
                open.document.finish_job(&mut self.services);
            }
        }
    }

    /// Before `tab` goes: the others keep its renamed ids if it was saved, and otherwise go back.
    pub(super) fn settle_ids_of(&mut self, tab: usize) {
        let document = &mut self.documents.all_mut()[tab].document;
        if document.is_unsaved() {
            document.abandoned_file = document.real_path().map(Path::to_owned);
            // What it gives up is no longer among the unsaved work.
            document.editor.mark_saved(document.editor.history().revision());
        }
        self.save_followers();
    }
}
