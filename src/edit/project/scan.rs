//! Finding and reading a project's files, within limits.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Level, Project, Unsaved, is_pack};
use crate::dungeon::Dungeon;
use crate::file::{self, FileError, Fingerprint, MAX_FILE_BYTES};

pub(crate) const MAX_LEVELS: usize = 256;
/// The most entries of the folder that are looked at.
pub(crate) const MAX_ENTRIES: usize = 20_000;
/// Of the files that count as levels though nothing links to them.
const EXTENSIONS: [&str; 3] = ["ron", "tmx", "tmj"];

/// What to scan.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Scope {
    /// The folder to list. Without one, only links are followed.
    pub folder: Option<PathBuf>,
    /// Levels that belong wherever they are.
    pub roots: Vec<PathBuf>,
    pub unsaved: Vec<Unsaved>,
    /// While this stays the same, the disk is taken to be as it was.
    pub disk_version: u64,
}

/// Reads a level in any format. It gives `None` for a file that is meant as something else.
type Reader = Box<dyn Fn(&Path) -> Option<Result<Dungeon, FileError>> + Send>;

/// Scans again and again, and parses only the levels that have changed.
pub(crate) struct Scanner {
    read: Reader,
    last: Scope,
    listing: Listing,
    levels: BTreeMap<PathBuf, Arc<Level>>,
}

#[derive(Default)]
struct Listing {
    files: BTreeSet<PathBuf>,
    is_cut_short: bool,
}

impl Listing {
    fn of(folder: &Path) -> Self {
        let mut entries = folder.read_dir().into_iter().flatten();
        let paths = entries.by_ref().take(MAX_ENTRIES).flatten().map(|entry| entry.path());
        let is_wanted = |path: &PathBuf| {
            let extension = path.extension().unwrap_or_default();
            EXTENSIONS.iter().any(|it| extension.eq_ignore_ascii_case(it)) && path.is_file()
        };
        let files = paths.filter(is_wanted).map(|path| file::resolved(&path)).collect();
        Self { files, is_cut_short: entries.next().is_some() }
    }
}

impl Scanner {
    pub fn new(
        read: impl Fn(&Path) -> Option<Result<Dungeon, FileError>> + Send + 'static,
    ) -> Self {
        let (last, listing, levels) = Default::default();
        Self { read: Box::new(read), last, listing, levels }
    }

    pub fn scan(&mut self, scope: Scope) -> Project {
        if (&scope.folder, scope.disk_version) != (&self.last.folder, self.last.disk_version) {
            self.listing = scope.folder.as_deref().map(Listing::of).unwrap_or_default();
        }
        let (mut packs, listed): (BTreeSet<_>, _) =
            self.listing.files.iter().cloned().partition(|path| is_pack(path));
        let mut project = Project { is_cut_short: self.listing.is_cut_short, ..Project::default() };
        // What links reach comes first, so that a limit leaves out the rest.
        let (mut linked, mut listed) = (VecDeque::from(scope.roots.clone()), listed.into_iter());
        let (mut levels, mut seen, mut bytes) = (BTreeMap::new(), BTreeSet::new(), 0);
        while let Some(path) = linked.pop_front().or_else(|| listed.next()) {
            if !seen.insert(path.clone()) {
                continue;
            } else if levels.len() == MAX_LEVELS || bytes > MAX_FILE_BYTES {
                project.is_cut_short = true;
                break;
            }
            let Some(level) = self.level(&path, &scope) else {
                project.other_files.push(path);
                continue;
            };
            bytes += path.metadata().map_or(0, |about| about.len());
            linked.extend(level.neighbours().cloned());
            if let (Ok(dungeon), Some(folder)) = (&level.dungeon, &scope.folder) {
                let used = dungeon.catalog().sources().packs.iter();
                let used = used.filter_map(|name| dungeon.real_path(name));
                packs.extend(used.filter(|pack| pack.starts_with(folder) && pack.is_file()));
            }
            levels.insert(path, level);
        }
        project.levels.extend(levels.values().cloned());
        project.packs.extend(packs);
        (self.levels, self.last) = (levels, scope);
        project
    }

    fn level(&self, path: &Path, scope: &Scope) -> Option<Arc<Level>> {
        let known = self.levels.get(path).cloned();
        let unsaved_in = |scope: &Scope| scope.unsaved.iter().find(|it| it.path == path).cloned();
        let earlier = unsaved_in(&self.last);
        if let Some(now) = unsaved_in(scope) {
            let known = known.filter(|_| earlier.as_ref() == Some(&now));
            return known.or_else(|| Some(Arc::new(Level::new(path, Ok(now.dungeon), None))));
        }
        let known = known.filter(|_| earlier.is_none());
        if known.is_some() && scope.disk_version == self.last.disk_version {
            return known;
        }
        let is_small = path.metadata().is_ok_and(|about| about.len() <= MAX_FILE_BYTES);
        let fingerprint = is_small.then(|| Fingerprint::of(path)).flatten();
        known.filter(|level| level.fingerprint == fingerprint).or_else(|| {
            let dungeon = match file::require_ordinary(path) {
                Ok(()) => (self.read)(path)?,
                Err(error) => Err(error),
            };
            Some(Arc::new(Level::new(path, dungeon, fingerprint)))
        })
    }
}
