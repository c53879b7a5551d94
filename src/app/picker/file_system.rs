//! The disk as the file dialog sees it: as it is, but a new folder's name is checked.

use std::io;
use std::path::{Path, PathBuf};

use egui_file_dialog::{Disks, FileSystem, Metadata, NativeFileSystem, UserDirectories};

pub(super) struct CheckedFileSystem;

impl FileSystem for CheckedFileSystem {
    fn create_dir(&self, path: &Path) -> io::Result<()> {
        super::check_name(path).map_err(io::Error::other)?;
        NativeFileSystem.create_dir(path)
    }

    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        NativeFileSystem.metadata(path)
    }

    fn is_dir(&self, path: &Path) -> bool {
        NativeFileSystem.is_dir(path)
    }

    fn is_file(&self, path: &Path) -> bool {
        NativeFileSystem.is_file(path)
    }

    fn read_dir(&self, path: &Path) -> io::Result<Vec<PathBuf>> {
        NativeFileSystem.read_dir(path)
    }

    fn get_disks(&self, canonicalize_paths: bool) -> Disks {
        NativeFileSystem.get_disks(canonicalize_paths)
    }

    fn is_path_hidden(&self, path: &Path) -> bool {
        NativeFileSystem.is_path_hidden(path)
    }

    fn user_dirs(&self, canonicalize_paths: bool) -> Option<UserDirectories> {
        NativeFileSystem.user_dirs(canonicalize_paths)
    }

    fn current_dir(&self) -> io::Result<PathBuf> {
        NativeFileSystem.current_dir()
    }
}
