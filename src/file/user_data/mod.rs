//! What the program keeps for its user, such as saves and settings: files on the disk or, in the web
//! player, entries in the browser's storage. Both have the same functions.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "disk.rs")]
mod storage;

use std::path::PathBuf;

use web_time::SystemTime;

pub(crate) use storage::{create_folder, exists, list, lock, read_text, remove, rename, write};

pub(crate) struct StoredFile {
    pub path: PathBuf,
    pub written: SystemTime,
}
