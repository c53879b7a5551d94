//! Where the files that a dungeon names are read from: the disk, or memory.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::{fmt, io};

use super::network::is_on_other_share;
use super::{Cause, FileError, MAX_FILE_BYTES};

/// Where dungeons, packs and pictures are read from: the disk, which is the default, or files in
/// memory. It is cheap to clone.
///
/// ```
/// use undercroft::dungeon::Dungeon;
/// use undercroft::file::AssetSource;
///
/// // `include_bytes!` or an archive would give these, and the pack's pictures.
/// let level = r#"(version: 1, packs: ["../art/yard.pack.ron"],
///     legend: {".": (bottom: ["yard:slate"])}, rows: [".."])"#;
/// let pack = r#"(version: 1, name: "yard",
///     kinds: [(name: "slate", group: Floor, traits: [Ground], look: Surface("stone"))])"#;
/// let assets = AssetSource::memory([("levels/1.ron", level), ("art/yard.pack.ron", pack)]);
///
/// let dungeon = Dungeon::load_from(&assets, "levels/1.ron")?;
/// assert!(dungeon.catalog().get("yard:slate").is_some());
/// # Ok::<(), undercroft::file::FileError>(())
/// ```
#[derive(Clone, Default)]
pub struct AssetSource {
    /// The files by their [`normalised`] paths, or `None` for the disk.
    memory: Option<Arc<BTreeMap<PathBuf, Arc<[u8]>>>>,
    /// What is read in place of these files on the disk, by their real paths.
    unsaved: Arc<BTreeMap<PathBuf, Arc<LazyContent>>>,
}

type LazyContent = LazyLock<Arc<[u8]>, Box<dyn FnOnce() -> Arc<[u8]> + Send>>;

impl AssetSource {
    /// The file system.
    pub fn disk() -> Self {
        Self::default()
    }

    /// These files and no others, each as its path and its content. Paths start from one root,
    /// which no `..` or absolute path leaves, and their letter case counts on every system.
    pub fn memory(files: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<[u8]>)>) -> Self {
        Self::shared(files.into_iter().map(|(path, bytes)| (path, bytes.as_ref().into())))
    }

    /// [`Self::memory`], with no copy made.
    pub(crate) fn shared(files: impl IntoIterator<Item = (impl AsRef<Path>, Arc<[u8]>)>) -> Self {
        let files = files.into_iter().map(|(path, bytes)| (normalised(path.as_ref()), bytes));
        Self { memory: Some(Arc::new(files.collect())), ..Self::default() }
    }

    /// Each path and content, in the order of the paths. The disk has none.
    pub(crate) fn files_in_memory(&self) -> impl Iterator<Item = (&Path, &Arc<[u8]>)> {
        self.memory.iter().flat_map(|all| all.iter()).map(|(path, bytes)| (path.as_path(), bytes))
    }

    /// The disk, with `text` in place of the file at the real path `path`. The text is made when
    /// it is first read.
    pub(crate) fn with_unsaved(
        mut self,
        path: PathBuf,
        text: impl FnOnce() -> String + Send + 'static,
    ) -> Self {
        let content = LazyContent::new(Box::new(|| text().into_bytes().into()));
        Arc::make_mut(&mut self.unsaved).insert(path, Arc::new(content));
        self
    }

    /// Whether the file at `path` is read from the disk, and from nowhere else.
    pub(crate) fn is_on_disk(&self, path: &Path) -> bool {
        self.is_disk() && self.unsaved_at(path).is_none()
    }

    fn unsaved_at(&self, path: &Path) -> Option<&Arc<LazyContent>> {
        (!self.unsaved.is_empty()).then(|| self.unsaved.get(&super::resolved(path)))?
    }

    /// The content of the file at `path`. One past [`MAX_FILE_BYTES`] is refused, and so is a pipe
    /// or a device.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Arc<[u8]>, FileError> {
        let path = path.as_ref();
        if let Some(content) = self.unsaved_at(path) {
            return Ok(LazyLock::force(content).clone());
        }
        let Some(files) = &self.memory else {
            super::require_ordinary(path)?;
            return super::read_bytes(path).map(Arc::from);
        };
        match files.get(&normalised(path)) {
            Some(bytes) if bytes.len() as u64 > MAX_FILE_BYTES => Err(super::too_large(path)),
            Some(bytes) => Ok(bytes.clone()),
            None => Err(FileError::new(path, Cause::Read(io::ErrorKind::NotFound.into()))),
        }
    }

    pub(crate) fn read_text(&self, path: &Path) -> Result<String, FileError> {
        super::decode_text(path, self.read(path)?.to_vec())
    }

    pub(crate) fn is_disk(&self) -> bool {
        self.memory.is_none()
    }

    pub(crate) fn contains(&self, path: &Path) -> bool {
        self.memory.as_ref().map_or_else(|| path.exists(), |it| it.contains_key(&normalised(path)))
    }

    /// The path that `name` means in a file in `folder`, unless it must not be touched.
    pub(crate) fn locate(&self, folder: &Path, name: &str) -> Result<PathBuf, FileError> {
        match self.memory {
            _ if is_on_other_share(folder, name) => {
                Err(FileError::new(Path::new(name), Cause::NetworkPath))
            }
            Some(_) => Ok(normalised(&folder.join(name))),
            None => Ok(super::referenced(folder, name)),
        }
    }

    /// [`Self::locate`] for a folder that is [resolved](Self::resolved), with no leading `..`.
    pub(crate) fn joined(&self, folder: &Path, name: &str) -> Option<PathBuf> {
        let path = self.locate(folder, name).ok()?;
        Some(if self.is_disk() { super::joined(folder, name) } else { path })
    }

    /// `path` from the root and through no link.
    pub(crate) fn resolved(&self, path: &Path) -> PathBuf {
        if self.is_disk() { super::resolved(path) } else { normalised(path) }
    }

    /// The folder that the file at `path` is in.
    pub(crate) fn containing(&self, path: &Path) -> PathBuf {
        self.resolved(path.parent().unwrap_or(path))
    }
}

impl fmt::Debug for AssetSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.memory {
            Some(files) => f.debug_tuple("Memory").field(&files.keys()).finish(),
            None => f.write_str("Disk"),
        }
    }
}

/// `path` from the root of files in memory, with no `.` or `..` in it.
fn normalised(path: &Path) -> PathBuf {
    let (path, mut steps) = (path.to_string_lossy(), Vec::new());
    for step in path.split(['/', '\\']) {
        match step {
            "" | "." => {}
            ".." => _ = steps.pop(),
            _ => steps.push(step),
        }
    }
    steps.join("/").into()
}
