//! The one file that holds a published game: a tar archive in gzip, with a manifest.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

use crate::dungeon::Dungeon;
use crate::file::{self, AssetSource, FileError, MAX_FILE_BYTES, Version};

const MANIFEST: &str = "bundle.manifest";
const MAX_UNPACKED_BYTES: u64 = 256 << 20;
const MAX_FILES: usize = 50_000;
const GZIP_SIGNATURE: [u8; 2] = [0x1f, 0x8b];

/// Contents by their paths, which have `/` between folders.
pub(super) type Files = BTreeMap<String, Arc<[u8]>>;

/// What a bundle says of itself.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Manifest {
    pub version: Version<1>,
    pub title: String,
    pub id: String,
    /// Tells the file that it was published from from others of that name.
    #[serde(default)]
    pub origin: u32,
    pub games: Vec<PathBuf>,
    #[serde(default)]
    pub fonts: Vec<PathBuf>,
}

/// A published game: its levels, packs, pictures and fonts, in memory.
#[derive(Clone, Debug)]
pub struct Bundle {
    pub(super) manifest: Manifest,
    assets: AssetSource,
}

impl Bundle {
    /// What its file is called, beside the program or the page that plays it.
    pub const FILE_NAME: &str = "game.bundle";

    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::from_bytes(path.as_ref(), &AssetSource::disk().read(path.as_ref())?)
    }

    /// Reads the content of a bundle's file. Errors call it `name`.
    pub fn from_bytes(name: &Path, bytes: &[u8]) -> Result<Self, FileError> {
        let refusal = |cause: BundleError| FileError::content(name, cause);
        let mut files = unpack(bytes).map_err(refusal)?;
        let manifest = files.remove(MANIFEST).ok_or(BundleError::Foreign).map_err(refusal)?;
        let manifest = file::parse_ron(name, &String::from_utf8_lossy(&manifest))
            .map_err(|error| FileError::content(name, error.cause()))?;
        Self::new(manifest, files).map_err(refusal)
    }

    pub(super) fn new(manifest: Manifest, files: Files) -> Result<Self, BundleError> {
        let assets = AssetSource::shared(files);
        let mut listed = manifest.games.iter().chain(&manifest.fonts);
        if let Some(missing) = listed.find(|path| !assets.contains(path)) {
            return Err(BundleError::Missing(missing.clone()));
        }
        match &manifest.id {
            id if id.is_empty() || file::check_name(id).is_err() => Err(BundleError::Id),
            _ if manifest.games.is_empty() => Err(BundleError::NoGame),
            _ => Ok(Self { manifest, assets }),
        }
    }

    /// The content of its file, which is the same for the same game. Errors call it `name`.
    pub fn to_bytes(&self, name: &Path) -> Result<Vec<u8>, FileError> {
        self.pack().map_err(|cause| FileError::content(name, cause))
    }

    fn pack(&self) -> Result<Vec<u8>, BundleError> {
        let manifest = file::ron_options().to_string(&self.manifest).map_err(io::Error::other)?;
        let mut archive = tar::Builder::new(Vec::new());
        let files = self.assets.files_in_memory().map(|(path, content)| (path, &content[..]));
        for (path, content) in [(Path::new(MANIFEST), manifest.as_bytes())].into_iter().chain(files)
        {
            let mut header = tar::Header::new_gnu();
            header.set_size(content.len() as u64);
            header.set_mode(0o644);
            archive.append_data(&mut header, path, content)?;
            if archive.get_ref().len() as u64 >= MAX_UNPACKED_BYTES {
                return Err(BundleError::TooLarge);
            }
        }
        let mut packed = GzEncoder::new(Vec::new(), Compression::default());
        io::copy(&mut &archive.into_inner()?[..], &mut packed)?;
        match packed.finish()? {
            _ if self.assets.files_in_memory().count() >= MAX_FILES => Err(BundleError::TooMany),
            bytes if bytes.len() as u64 > MAX_FILE_BYTES => Err(BundleError::TooLarge),
            bytes => Ok(bytes),
        }
    }

    /// What the window, the page and the title screen are called.
    pub fn title(&self) -> &str {
        &self.manifest.title
    }

    /// A name for the folder of its saves, which works on every system. It stays the same when
    /// the game is published again.
    pub fn id(&self) -> &str {
        &self.manifest.id
    }

    /// Its files.
    pub fn assets(&self) -> &AssetSource {
        &self.assets
    }

    /// What the title screen offers, in order: at least one native file or campaign in
    /// [`Self::assets`].
    pub fn games(&self) -> &[PathBuf] {
        &self.manifest.games
    }

    /// The level at `path` in [`Self::assets`].
    pub fn level(&self, path: &Path) -> Result<Dungeon, FileError> {
        Dungeon::load_from(&self.assets, path)
    }

    /// The files of the fonts that its text needs, for `font::add_fallbacks`.
    pub fn fonts(&self) -> impl Iterator<Item = Arc<[u8]>> {
        self.manifest.fonts.iter().filter_map(|path| self.assets.read(path).ok())
    }
}

/// What is wrong with a bundle.
#[derive(Debug, thiserror::Error)]
pub(super) enum BundleError {
    #[error("it is not a published game")]
    Foreign,
    #[error("it is damaged, or was not copied whole: {0}")]
    Damaged(#[from] io::Error),
    #[error(
        "it is larger than the limit of {} MiB, or {} MiB unpacked",
        MAX_FILE_BYTES >> 20,
        MAX_UNPACKED_BYTES >> 20
    )]
    TooLarge,
    #[error("it has more than the limit of {MAX_FILES} files")]
    TooMany,
    #[error("it lacks its file {}", .0.display())]
    Missing(PathBuf),
    #[error("its id cannot be the name of a folder")]
    Id,
    #[error("it holds no game")]
    NoGame,
}

fn unpack(bytes: &[u8]) -> Result<Files, BundleError> {
    if !bytes.starts_with(&GZIP_SIGNATURE) {
        return Err(BundleError::Foreign);
    }
    let mut archive = tar::Archive::new(GzDecoder::new(bytes).take(MAX_UNPACKED_BYTES));
    let mut files = Files::new();
    for (count, entry) in archive.entries()?.enumerate() {
        let mut entry = entry?;
        match entry.raw_file_position().saturating_add(entry.size()) {
            _ if count == MAX_FILES => return Err(BundleError::TooMany),
            end if end > MAX_UNPACKED_BYTES => return Err(BundleError::TooLarge),
            _ if !entry.header().entry_type().is_file() => return Err(BundleError::Foreign),
            _ => {}
        }
        let mut content = Vec::new();
        entry.read_to_end(&mut content)?;
        files.insert(String::from_utf8_lossy(&entry.path_bytes()).into_owned(), content.into());
    }
    // The checksum is at the very end.
    io::copy(&mut archive.into_inner(), &mut io::sink())?;
    Ok(files)
}
