//! The list that a published folder keeps of its own files, by which they are told from the user's.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use flate2::CrcReader;

use crate::file;

/// The checksum of each published file of one folder, by its name.
pub(super) struct FileList {
    folder: PathBuf,
    checksums: BTreeMap<String, u32>,
}

impl FileList {
    pub const FILE_NAME: &str = ".undercroft-published";

    /// That of `folder`, which lists nothing unless a game was published there.
    pub fn read(folder: &Path) -> Self {
        let bytes = file::AssetSource::disk().read(folder.join(Self::FILE_NAME));
        let mut checksums: BTreeMap<String, u32> =
            bytes.ok().and_then(|it| serde_json::from_slice(&it).ok()).unwrap_or_default();
        // No name may lead out of the folder.
        checksums.retain(|name, _| file::check_name(name).is_ok());
        Self { folder: folder.to_owned(), checksums }
    }

    /// The content of the list for these `files`, each of which is a name and a content.
    pub fn listing(files: &[(String, Vec<u8>)]) -> Vec<u8> {
        let checksums = files.iter().map(|(name, content)| (name, file::crc([&content[..]])));
        serde_json::to_vec(&BTreeMap::from_iter(checksums)).expect("it is plain data")
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.checksums.keys().map(String::as_str)
    }

    /// Whether the file called `name` is as it was published.
    pub fn is_untouched(&self, name: &str) -> bool {
        self.checksums.get(name).is_some_and(|&it| checksum_of(&self.folder.join(name)) == Some(it))
    }
}

/// That of the file at `path`, unless it is missing, a link, or no ordinary file.
pub(super) fn checksum_of(path: &Path) -> Option<u32> {
    path.symlink_metadata().ok().filter(|about| about.is_file())?;
    let mut reader = CrcReader::new(File::open(path).ok()?);
    io::copy(&mut reader, &mut io::sink()).ok()?;
    Some(reader.crc().sum())
}
