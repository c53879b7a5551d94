//! Where the tests' files are.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

/// A path in the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A file of `tests/samples`.
pub fn sample(name: &str) -> PathBuf {
    repository("tests/samples").join(name)
}

/// A folder that goes when the test ends.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file, and gives its path.
    pub fn file(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self.path(name)
    }
}

/// A file or folder of the corpus, which lies beside the repository.
pub fn corpus(path: &str) -> PathBuf {
    let path = repository("../shared/corpus").join(path);
    assert!(path.exists(), "{} is missing", path.display());
    path
}
