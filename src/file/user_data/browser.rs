//! The user's data in the browser's local storage, which a page can still write to as it closes.
//!
//! A key is `undercroft/` and the file's path. Its value is the time of writing, in milliseconds
//! since 1970, a space, and the text in gzip and base64, since a site has only about 5 MB.

use std::io::{self, Read, Write};
use std::path::Path;
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use web_sys::Storage;
use web_time::{SystemTime, UNIX_EPOCH};

use super::StoredFile;
use crate::file::{self, Cause, FileError, MAX_FILE_BYTES};

const PREFIX: &str = "undercroft/";

pub fn read_text(path: &Path) -> Result<String, FileError> {
    let bytes = unpack(path).map_err(|error| FileError::new(path, Cause::Read(error)))?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(file::too_large(path));
    }
    file::decode_text(path, bytes)
}

fn unpack(path: &Path) -> io::Result<Vec<u8>> {
    let value = get(path)?;
    let (_, packed) = value.split_once(' ').ok_or(io::ErrorKind::InvalidData)?;
    let (packed, mut bytes) = (BASE64_STANDARD.decode(packed).map_err(io::Error::other)?, vec![]);
    GzDecoder::new(&*packed).take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// If it fails, an earlier entry is as it was.
pub fn write(path: &Path, text: &str) -> Result<(), FileError> {
    let store = || {
        let mut packer = GzEncoder::new(Vec::new(), flate2::Compression::default());
        packer.write_all(text.as_bytes())?;
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis();
        set(path, &format!("{now} {}", BASE64_STANDARD.encode(packer.finish()?)))
    };
    store().map_err(|error| FileError::new(path, Cause::Write(error)))
}

/// Keys need no folders, so this only fails where the page may store nothing.
pub fn create_folder(folder: &Path) -> Result<(), FileError> {
    storage().map(drop).map_err(|error| FileError::new(folder, Cause::Write(error)))
}

pub fn exists(path: &Path) -> bool {
    get(path).is_ok()
}

pub fn remove(path: &Path) -> io::Result<()> {
    storage()?.remove_item(&key_of(path)).map_err(|_| forbidden())
}

pub fn rename(old: &Path, new: &Path) -> io::Result<()> {
    set(new, &get(old)?).and_then(|()| remove(old))
}

/// What is directly in `folder`.
pub fn list(folder: &Path) -> Vec<StoredFile> {
    let Ok(storage) = storage() else { return Vec::new() };
    let dated = |key: String| {
        let path = Path::new(key.strip_prefix(PREFIX)?);
        let value = get(Some(path).filter(|it| it.parent() == Some(folder))?).ok()?;
        let since = Duration::from_millis(value.split_once(' ')?.0.parse().ok()?);
        Some(StoredFile { path: path.to_owned(), written: UNIX_EPOCH.checked_add(since)? })
    };
    (0..).map_while(|index| storage.key(index).ok()?).filter_map(dated).collect()
}

/// Local storage has no locks.
pub fn lock(_: &Path) -> impl Sized {}

fn get(path: &Path) -> io::Result<String> {
    let value = storage()?.get_item(&key_of(path)).map_err(|_| forbidden())?;
    value.ok_or(io::ErrorKind::NotFound.into())
}

fn set(path: &Path, value: &str) -> io::Result<()> {
    let full = "the browser's storage for this site is full; delete some saved games";
    storage()?.set_item(&key_of(path), value).map_err(|_| io::Error::other(full))
}

fn key_of(path: &Path) -> String {
    format!("{PREFIX}{}", path.display())
}

fn storage() -> io::Result<Storage> {
    web_sys::window().and_then(|window| window.local_storage().ok()?).ok_or_else(forbidden)
}

fn forbidden() -> io::Error {
    io::Error::other("the browser lets this page store nothing; allow site data for it")
}
