//! Keeps a scan of the active document's project up to date, off the UI thread. It does nothing
//! until the document has a link, and lists no folder until that is wanted.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::Context;

use super::watcher::FolderWatcher;
use crate::app::document::Document;
use crate::dungeon::Dungeon;
use crate::edit::Worker;
use crate::edit::project::{Project, Scanner, Scope, Siblings, Unsaved};
use crate::file::FileError;
use crate::format;
use crate::game::quest::data::Campaign;

pub struct ProjectIndex {
    worker: Worker<(u64, Scope), Scan>,
    /// How many scans have been asked for.
    asked: u64,
    /// As of the last frame, whether or not it was worth a scan.
    scope: Scope,
    /// That of the active document's project.
    folder: Option<PathBuf>,
    /// The last folder whose whole list was wanted.
    wanted: Option<PathBuf>,
    siblings: Option<Siblings>,
    watcher: FolderWatcher,
}

struct Scan {
    number: u64,
    folder: Option<PathBuf>,
    project: Arc<Project>,
}

impl PartialEq for Scan {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

impl ProjectIndex {
    pub fn new(ctx: &Context) -> Self {
        let (mut scanner, waker) = (Scanner::new(read_level), ctx.clone());
        let scan = move |(number, scope): (u64, Scope)| Scan {
            number,
            folder: scope.folder.clone(),
            project: Arc::new(scanner.scan(scope)),
        };
        Self {
            worker: Worker::new(scan, move || waker.request_repaint()),
            asked: 0,
            scope: Scope::default(),
            folder: None,
            wanted: None,
            siblings: None,
            watcher: FolderWatcher::new(ctx.clone()),
        }
    }

    /// From now on, scans of the project of `document` have all of its folder.
    pub fn want_folder(&mut self, document: &Document) {
        self.wanted = document.project_folder().map(Path::to_owned);
    }

    /// For a write of our own, which the system's notification may be late for.
    pub fn note_disk_change(&self) {
        self.watcher.note_change();
    }

    /// Asks for a scan if anything has changed, and shows `document` the other levels. It is cheap
    /// while nothing has.
    pub fn follow(&mut self, document: &mut Document, unsaved: Vec<Unsaved>) {
        self.collect();
        document.unsaved_levels.clone_from(&unsaved);
        let (own, folder) = (document.real_path(), document.project_folder());
        self.folder = folder.map(Path::to_owned);
        let scope = Scope {
            folder: self.folder.clone().filter(|_| self.wanted == self.folder),
            roots: Vec::from_iter(own.map(Path::to_owned)),
            unsaved,
            disk_version: self.watcher.version(),
        };
        if scope != self.scope {
            let others = |scope: &Scope| {
                let others = scope.unsaved.iter().filter(|it| Some(&*it.path) != own);
                (scope.roots.clone(), scope.disk_version, Vec::from_iter(others.cloned()))
            };
            let now = others(&scope);
            if now != others(&self.scope) {
                self.siblings = own.map(|own| Siblings::new(own.to_owned(), now.2));
            }
            if scope.folder.is_some() || own.is_some() && document.editor.has_links() {
                self.asked += 1;
                self.worker.ask((self.asked, scope.clone()));
            }
        }
        // Even an equal one is kept: it shares chunks with the next, which so compares quickly.
        self.scope = scope;
        document.editor.set_siblings(self.siblings.clone());
    }

    fn collect(&mut self) {
        let number = |worker: &Worker<_, Scan>| worker.answer().map(|scan| scan.number);
        let before = number(&self.worker);
        self.worker.collect();
        if number(&self.worker) != before {
            self.watch();
        }
    }

    fn watch(&mut self) {
        let Some(scan) = self.worker.answer() else { return };
        let levels = scan.project.levels.iter().filter_map(|level| level.path.parent());
        self.watcher.watch(levels.chain(scan.folder.as_deref()).map(Path::to_owned).collect());
    }

    /// Whether the last scan that was asked for has come.
    pub fn is_current(&self) -> bool {
        self.worker.answer().map_or(0, |scan| scan.number) == self.asked
    }

    /// Blocks until it has.
    pub fn wait(&mut self) {
        self.worker.wait();
        self.watch();
    }

    /// The newest scan of the active document's whole folder, once there is one.
    pub fn latest(&self) -> Option<Arc<Project>> {
        let scan = self.worker.answer().filter(|scan| scan.folder.is_some())?;
        (scan.folder == self.folder).then(|| scan.project.clone())
    }
}

/// The project as it is on the disk at this moment.
pub fn scan_disk(folder: Option<PathBuf>, roots: Vec<PathBuf>) -> Project {
    Scanner::new(read_level).scan(Scope { folder, roots, ..Scope::default() })
}

fn read_level(path: &Path) -> Option<Result<Dungeon, FileError>> {
    (!Campaign::is_named_by(path)).then(|| format::read_level(path))
}
