//! Where the program keeps its own files, and what it remembers from one run to the next.
//! Uses `file`, `render`, `format`, `notice` and the editor's layout.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use directories::ProjectDirs;
use serde::{Deserialize, Serialize};

use super::editor::Layout;
use super::notice::Notices;
use super::preferences::Preferences;
use crate::file::{self, Cause, FileError, Version};
use crate::format::Paper;
use crate::render::View;

const MOST_RECENT_FILES: usize = 10;

/// The user's folders for this program. Each is made when something is first written to it.
#[derive(Clone, Debug)]
pub struct Folders {
    pub config: PathBuf,
    pub data: PathBuf,
}

impl Folders {
    /// The platform's own, or for a user with no home, ones in the working folder.
    pub fn of_user() -> Self {
        match ProjectDirs::from("", "", "undercroft") {
            Some(own) => Self { config: own.config_dir().into(), data: own.data_dir().into() },
            None => Self::under(Path::new(".undercroft")),
        }
    }

    pub fn under(root: &Path) -> Self {
        Self { config: root.join("config"), data: root.join("data") }
    }

    /// Where imported art waits until its dungeon is first saved.
    pub fn drafts(&self) -> PathBuf {
        self.data.join("drafts")
    }
}

/// All that is remembered. A field that a file lacks has its default, and one that this version
/// doesn't know is passed over, so adding a field needs no new format version.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: Version<1>,
    /// The newest first.
    pub recent: Vec<PathBuf>,
    pub export: ExportChoices,
    /// What was last chosen for each of the other formats, by name.
    pub other_exports: BTreeMap<String, ExportChoices>,
    pub layout: Layout,
    pub preferences: Preferences,
    #[serde(skip)]
    store: Option<Store>,
}

/// What was last chosen in the export dialog.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ExportChoices {
    pub format: String,
    pub view: View,
    pub scale: f32,
    pub cell_pixels: u32,
    pub light: bool,
    pub grid: bool,
    pub player: bool,
    pub paper: Paper,
    pub mat: bool,
}

impl Default for ExportChoices {
    fn default() -> Self {
        let (format, view) = ("png".to_owned(), View::Isometric);
        Self {
            format,
            view,
            scale: 1.0,
            cell_pixels: 64,
            light: true,
            grid: false,
            player: false,
            paper: Paper::A4,
            mat: false,
        }
    }
}

#[derive(Debug)]
struct Store {
    path: PathBuf,
    /// The settings as they were when last read or written.
    text: String,
}

impl Settings {
    /// Reads them. A file that is damaged, or from a newer version, is set aside with a notice.
    pub fn load(folders: &Folders, notices: &mut Notices) -> Self {
        let path = folders.config.join("settings.ron");
        let mut settings = match file::read_text(&path).and_then(|it| file::parse_ron(&path, &it)) {
            Ok(settings) => settings,
            Err(_) if !path.exists() => Self::default(),
            Err(error) => {
                let aside = file::unused_path(&folders.config, "settings-unread", "ron");
                let is_aside = std::fs::rename(&path, &aside).is_ok();
                let fate = match is_aside {
                    true => format!("The file is kept as {}.", aside.display()),
                    false => "The file is left as it is.".to_owned(),
                };
                notices.warn("The settings are back to their defaults", [error.to_string(), fate]);
                if !is_aside {
                    return Self::default();
                }
                Self::default()
            }
        };
        settings.store = settings.to_text().ok().map(|text| Store { path, text });
        settings
    }

    /// Writes them if they differ from the file. It is cheap enough to call in every frame.
    pub fn save_if_changed(&mut self, notices: &mut Notices) {
        let (Ok(text), Some(store)) = (self.to_text(), &mut self.store) else { return };
        if text != store.text {
            store.text = text;
            if let Err(error) = store.write() {
                notices.error("The settings will not be remembered", error);
                self.store = None;
            }
        }
    }

    /// Puts `path` first among the recent files.
    pub fn note_recent(&mut self, path: &Path) {
        // RON holds only Unicode.
        if path.to_str().is_some() {
            self.recent.retain(|other| other != path);
            self.recent.insert(0, path.to_owned());
            self.recent.truncate(MOST_RECENT_FILES);
        }
    }

    fn to_text(&self) -> ron::Result<String> {
        file::ron_options().to_string_pretty(self, ron::ser::PrettyConfig::default())
    }
}

impl Store {
    fn write(&self) -> Result<(), FileError> {
        let unwritable = |error| FileError::new(&self.path, Cause::Write(error));
        self.path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(unwritable)?;
        file::write_atomically(&self.path, |out| writeln!(out, "{}", self.text))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn folders_with(text: &str) -> (tempfile::TempDir, Folders) {
        let root = tempfile::tempdir().unwrap();
        let folders = Folders::under(root.path());
        fs::create_dir(&folders.config).unwrap();
        fs::write(folders.config.join("settings.ron"), text).unwrap();
        (root, folders)
    }

    #[test]
    fn nothing_is_written_until_something_changes_and_then_it_comes_back() {
        let root = tempfile::tempdir().unwrap();
        let (folders, notices) = (Folders::under(root.path()), &mut Notices::default());
        let mut settings = Settings::load(&folders, notices);
        settings.save_if_changed(notices);
        assert!(!folders.config.exists());
        for name in ["/a.ron", "/é b.ron", "/a.ron"] {
            settings.note_recent(Path::new(name));
        }
        settings.save_if_changed(notices);
        assert_eq!(Settings::load(&folders, notices).recent, ["/a.ron", "/é b.ron"].map(Path::new));
    }

    #[test]
    fn version_1_still_loads() {
        let (_root, folders) =
            folders_with(include_str!("../../tests/samples/version-1.settings.ron"));
        let Settings { recent, export, preferences, .. } =
            Settings::load(&folders, &mut Notices::default());
        assert_eq!(recent, [Path::new("/maps/crypt.ron")]);
        assert_eq!((export.view, export.cell_pixels, export.grid), (View::TopDown, 100, true));
        let chosen = Preferences { scale: 125, full_screen: true, moving_title: false, volume: 40 };
        assert_eq!(preferences, chosen);
    }

    #[test]
    fn a_damaged_or_newer_file_outlives_the_next_save() {
        for text in ["(version: 1, recent: [", "(version: 2, recent: [])"] {
            let ((_root, folders), notices) = (folders_with(text), &mut Notices::default());
            let mut settings = Settings::load(&folders, notices);
            settings.note_recent(Path::new("/a.ron"));
            settings.save_if_changed(notices);
            let aside = folders.config.join("settings-unread.ron");
            assert_eq!(fs::read_to_string(aside).unwrap(), text);
            assert_eq!(Settings::load(&folders, notices).recent.len(), 1);
        }
    }
}
