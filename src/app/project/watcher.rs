//! Counts the changes to levels in some folders, through the system's notifications.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use egui::Context;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::app::file_names::has_extension;

const EXTENSIONS: &[&str] = &["ron", "tmx", "tmj", "json"];

pub(super) struct FolderWatcher {
    ctx: Context,
    folders: BTreeSet<PathBuf>,
    running: Option<RecommendedWatcher>,
    version: Arc<AtomicU64>,
}

impl FolderWatcher {
    pub fn new(ctx: Context) -> Self {
        Self { ctx, folders: BTreeSet::new(), running: None, version: Arc::default() }
    }

    /// A number that is another after every change.
    pub fn version(&self) -> u64 {
        self.version.load(Ordering::Relaxed)
    }

    pub fn note_change(&self) {
        self.version.fetch_add(1, Ordering::Relaxed);
        self.ctx.request_repaint();
    }

    /// Watches these folders, and no others. One that can't be watched is passed over: a save and a
    /// renaming check the files themselves.
    pub fn watch(&mut self, folders: BTreeSet<PathBuf>) {
        if folders == self.folders {
            return;
        }
        let (ctx, version) = (self.ctx.clone(), self.version.clone());
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let Some(event) = event.ok().filter(|event| !event.kind.is_access()) else { return };
            if event.need_rescan() || event.paths.iter().any(|it| has_extension(it, EXTENSIONS)) {
                version.fetch_add(1, Ordering::Relaxed);
                ctx.request_repaint();
            }
        });
        self.running = watcher.ok().map(|mut watcher| {
            folders.iter().for_each(|it| _ = watcher.watch(it, RecursiveMode::NonRecursive));
            watcher
        });
        self.folders = folders;
        // Something may have changed between the scan and now.
        self.note_change();
    }
}
