//! Watches the open file, its packs and their pictures for changes, through the system's
//! notifications. Nothing is polled.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::Context;
use egui::mutex::Mutex;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::catalog::Catalog;

/// Programs write a file in several steps, so it is left alone until it has been still this long.
const DEBOUNCE: Duration = Duration::from_millis(150);

/// Which of the watched files were touched.
#[derive(Clone, Copy, Default, PartialEq, derive_more::BitOr)]
pub(super) struct Changes {
    pub document: bool,
    pub packs: bool,
}

#[derive(Default)]
pub(super) struct FileWatcher {
    /// What it was last told to watch.
    document: Option<PathBuf>,
    catalog: Catalog,
    running: Option<RecommendedWatcher>,
    pending: Pending,
}

/// What has changed, and when it last did. The watcher's thread adds to it.
type Pending = Arc<Mutex<Option<(Changes, Instant)>>>;

impl FileWatcher {
    /// Watches `document` and the files of `catalog`. It is cheap while they stay the same.
    pub fn watch(
        &mut self,
        ctx: &Context,
        document: Option<&Path>,
        catalog: &Catalog,
    ) -> notify::Result<()> {
        if self.document.as_deref() == document && self.catalog.is(catalog) {
            return Ok(());
        }
        // Undo can bring back a pack that has changed while it wasn't watched.
        if self.document.as_deref() == document
            && catalog.files().iter().any(|path| !self.catalog.files().contains(path))
        {
            note(&self.pending, Changes { packs: true, ..Changes::default() });
        }
        (self.document, self.catalog) = (document.map(Path::to_owned), catalog.clone());
        // The old watcher stops only once the new one runs, so that no event is lost.
        self.running = Some(listen(ctx.clone(), self.pending.clone(), document, catalog.files())?);
        Ok(())
    }

    /// What has changed and then been still. Each change is given once.
    pub fn changes(&mut self, ctx: &Context) -> Changes {
        let mut pending = self.pending.lock();
        let Some((changes, when)) = *pending else { return Changes::default() };
        if let Some(left) = DEBOUNCE.checked_sub(when.elapsed()) {
            ctx.request_repaint_after(left);
            return Changes::default();
        }
        *pending = None;
        // The map of this frame was drawn before the change was known.
        ctx.request_repaint();
        changes
    }
}

fn note(pending: &Pending, new: Changes) {
    let mut pending = pending.lock();
    let old = pending.map(|(old, _)| old).unwrap_or_default();
    *pending = Some((old | new, Instant::now()));
}

fn listen(
    ctx: Context,
    pending: Pending,
    document: Option<&Path>,
    packs: &[PathBuf],
) -> notify::Result<RecommendedWatcher> {
    let document: BTreeSet<PathBuf> = document.into_iter().flat_map(entries).collect();
    let packs: BTreeSet<PathBuf> = packs.iter().flat_map(|path| entries(path)).collect();
    // A file that is saved by renaming is a new file, so it is the folders that are watched.
    let folders: BTreeSet<PathBuf> =
        document.iter().chain(&packs).filter_map(|path| Some(path.parent()?.to_owned())).collect();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        let Some(event) = event.ok().filter(|event| !event.kind.is_access()) else { return };
        let touches = |files: &BTreeSet<PathBuf>| {
            event.need_rescan() || event.paths.iter().any(|path| files.contains(path))
        };
        let changes = Changes { document: touches(&document), packs: touches(&packs) };
        if changes != Changes::default() {
            note(&pending, changes);
            ctx.request_repaint();
        }
    })?;
    folders.iter().try_for_each(|folder| watcher.watch(folder, RecursiveMode::NonRecursive))?;
    Ok(watcher)
}

/// The entries of real folders whose change is a change of `path`: its own, or that of the first
/// folder on the way to it that is missing; and if it is a link, its target's.
fn entries(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let path = Path::new(".").join(path);
    let own = path
        .ancestors()
        .find_map(|step| Some(dunce::canonicalize(step.parent()?).ok()?.join(step.file_name()?)));
    own.into_iter().chain(dunce::canonicalize(path))
}
