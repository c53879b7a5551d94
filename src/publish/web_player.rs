//! The web player, as `cargo web-player` has built it, and the page that starts it.

use std::path::{Path, PathBuf};

use super::Bundle;
use crate::file::{self, FileError};

const PAGE: &str = include_str!("../../web/index.html");
const SCRIPT: &str = "player.js";
const MODULE: &str = "player.wasm";
/// What wasm-bindgen calls the module.
const BUILT_MODULE: &str = "player_bg.wasm";
/// Names a folder to take the player from, in place of the one in the sources.
const FOLDER_VARIABLE: &str = "UNDERCROFT_WEB_PLAYER";
const SOURCES: &str = env!("CARGO_MANIFEST_DIR");

/// The files of a web player that was built from the same sources as this program.
pub struct WebPlayer {
    script: Vec<u8>,
    module: Vec<u8>,
}

/// A file of a published site.
pub struct WebFile {
    pub name: &'static str,
    pub content: Vec<u8>,
}

/// Why there is no web player to publish with.
#[derive(Debug, thiserror::Error)]
pub enum NoWebPlayer {
    #[error(
        "the web player has not been built: {} has none. Run `{}` once, in undercroft's folder, {SOURCES}",
        .0.display(), WebPlayer::BUILD_COMMAND
    )]
    Missing(PathBuf),
    #[error(
        "the web player in {} is of another version of undercroft. Run `{}` again, in undercroft's folder, {SOURCES}",
        .0.display(), WebPlayer::BUILD_COMMAND
    )]
    Outdated(PathBuf),
    /// Cargo leaves `web/builder` out of a package, as it has a manifest of its own.
    #[error(
        "the web player cannot be built in {SOURCES}. Run `{}` in a git checkout of this version of undercroft, and set {FOLDER_VARIABLE} to its target/web-player",
        WebPlayer::BUILD_COMMAND
    )]
    NoBuilder,
    #[error(transparent)]
    Unreadable(#[from] FileError),
}

impl WebPlayer {
    pub const BUILD_COMMAND: &str = "cargo web-player";
    /// A player holds this text.
    pub const STAMP: &str = concat!("undercroft sources ", env!("UNDERCROFT_SOURCES"));

    pub fn find() -> Result<Self, NoWebPlayer> {
        match std::env::var_os(FOLDER_VARIABLE) {
            Some(folder) => Self::load(Path::new(&folder)),
            None => Self::built_in(Path::new(SOURCES)),
        }
    }

    fn built_in(sources: &Path) -> Result<Self, NoWebPlayer> {
        let can_build = sources.join("web").join("builder").is_dir();
        match Self::load(&sources.join("target").join("web-player")) {
            Err(NoWebPlayer::Missing(_)) if !can_build => Err(NoWebPlayer::NoBuilder),
            found => found,
        }
    }

    pub fn load(folder: &Path) -> Result<Self, NoWebPlayer> {
        let (script, module) = (folder.join(SCRIPT), folder.join(BUILT_MODULE));
        if !script.exists() || !module.exists() {
            return Err(NoWebPlayer::Missing(folder.to_owned()));
        }
        let module = file::read_bytes(&module)?;
        if !module.windows(Self::STAMP.len()).any(|it| it == Self::STAMP.as_bytes()) {
            return Err(NoWebPlayer::Outdated(folder.to_owned()));
        }
        Ok(Self { script: file::read_bytes(&script)?, module })
    }

    /// The page and the player, to go beside the file of `bundle`, which has these bytes.
    pub fn files(&self, bundle: &Bundle, bundle_bytes: &[u8]) -> Vec<WebFile> {
        // With its content in the address, no file comes from a cache after the game has changed.
        let download = |name: &str, content: &[u8]| {
            let address = format!("./{name}?v={:08x}", file::crc([content]));
            serde_json::json!({ "address": address, "bytes": content.len() })
        };
        let downloads = serde_json::json!({
            "script": download(SCRIPT, &self.script),
            "module": download(MODULE, &self.module),
            "bundle": download(Bundle::FILE_NAME, bundle_bytes),
        });
        // The title goes in last, so that nothing in it is taken for a placeholder.
        let page = PAGE.replace("{{downloads}}", &downloads.to_string());
        let page = page.replace("{{title}}", &quick_xml::escape::escape(bundle.title()));
        vec![
            WebFile { name: "index.html", content: page.into_bytes() },
            WebFile { name: SCRIPT, content: self.script.clone() },
            WebFile { name: MODULE, content: self.module.clone() },
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sources_with_no_builder_are_not_named_as_the_place_to_build() {
        let sources = tempfile::tempdir().unwrap();
        assert!(matches!(WebPlayer::built_in(sources.path()), Err(NoWebPlayer::NoBuilder)));
        std::fs::create_dir_all(sources.path().join("web/builder")).unwrap();
        assert!(matches!(WebPlayer::built_in(sources.path()), Err(NoWebPlayer::Missing(_))));
    }
}
