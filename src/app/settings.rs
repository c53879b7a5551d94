//! What the program remembers from one run to the next.
//! Uses `file`, `render`, `format` and `notice`.

mod folders;
mod layout;
mod merge;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::notice::Notices;
use super::preferences::Preferences;
use crate::dungeon::Difficulty;
use crate::file::{self, FileError, Version, user_data};
use crate::format::{Paper, Tiles};
use crate::render::View;

pub use folders::Folders;
pub use layout::{Layout, SidebarLayout, Tab};

const MOST_RECENT_FILES: usize = 10;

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
    /// What was last chosen for tower defense.
    pub difficulty: Difficulty,
    pub random_quest: QuestChoice,
    #[serde(skip)]
    store: Option<Store>,
}

/// What the last random quest was made from.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct QuestChoice {
    pub difficulty: Difficulty,
    pub seed: Option<u64>,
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
    pub painted: bool,
    pub labels: bool,
    pub tiles: Option<Tiles>,
    pub project_tiles: Option<Tiles>,
}

impl Default for ExportChoices {
    fn default() -> Self {
        Self {
            format: "png".to_owned(),
            view: View::Isometric,
            scale: 1.0,
            cell_pixels: 64,
            light: true,
            grid: false,
            player: false,
            paper: Paper::A4,
            mat: false,
            painted: false,
            labels: true,
            tiles: None,
            project_tiles: None,
        }
    }
}

#[derive(Debug)]
struct Store {
    path: PathBuf,
    /// This window's settings as they were when last read or written.
    text: String,
}

impl Settings {
    /// Reads them. A file that is damaged, or from a newer version, is set aside with a notice.
    pub fn load(folders: &Folders, notices: &mut Notices) -> Self {
        let path = folders.config.join("settings.ron");
        let found = Self::read(&path, "The settings are back to their defaults", notices);
        let may_write = may_write(&path, found.as_ref());
        let mut settings = found.unwrap_or_default();
        let text = settings.to_text().ok().filter(|_| may_write);
        settings.store = text.map(|text| Store { path, text });
        settings
    }

    /// Writes what has changed, and keeps what other windows have written meanwhile. It is cheap
    /// enough to call in every frame.
    pub fn save_if_changed(&mut self, notices: &mut Notices) {
        let (Ok(text), Some(store)) = (self.to_text(), &mut self.store) else { return };
        if text == store.text {
            return;
        }
        let (path, base) = (store.path.clone(), std::mem::replace(&mut store.text, text.clone()));
        let theirs = Self::read(&path, "The settings' file could not be read", notices);
        if !may_write(&path, theirs.as_ref()) {
            return self.store = None;
        }
        let merged = theirs.and_then(|theirs| {
            merge::merge(&file::parse_ron(&path, &base).ok()?, self, &theirs).ok()?.to_text().ok()
        });
        if let Err(error) = write(&path, &merged.unwrap_or(text)) {
            notices.error("The settings will not be remembered", error);
            self.store = None;
        }
    }

    /// A file that can't be read is given a free name beside it, and a notice headed `title`.
    fn read(path: &Path, title: &str, notices: &mut Notices) -> Option<Self> {
        let error = match user_data::read_text(path).and_then(|text| file::parse_ron(path, &text)) {
            Ok(settings) => return Some(settings),
            Err(_) if !user_data::exists(path) => return None,
            Err(error) => error,
        };
        let aside = file::unused_path(path.parent().unwrap_or(path), "settings-unread", "ron");
        let outcome = match user_data::rename(path, &aside) {
            Ok(()) => format!("The file is kept as {}.", aside.display()),
            Err(_) => "The file is left as it is.".to_owned(),
        };
        notices.warn(title, [error.to_string(), outcome]);
        None
    }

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

/// A file that could be neither read nor set aside must not be written over.
fn may_write(path: &Path, found: Option<&Settings>) -> bool {
    found.is_some() || !user_data::exists(path)
}

fn write(path: &Path, text: &str) -> Result<(), FileError> {
    path.parent().map_or(Ok(()), user_data::create_folder)?;
    user_data::write(path, &format!("{text}\n"))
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
    fn version_1_with_the_later_fields_still_loads() {
        let (_root, folders) =
            folders_with(include_str!("../../tests/samples/version-1-games.settings.ron"));
        let Settings { export, other_exports, layout, difficulty, random_quest, .. } =
            Settings::load(&folders, &mut Notices::default());
        assert_eq!((export.tiles, export.project_tiles), (Some(Tiles::Used), Some(Tiles::Fixed)));
        assert!(other_exports["pdf"].painted && !other_exports["pdf"].labels);
        assert_eq!((layout.sidebar.tab, layout.minimap), (Tab::Rules, false));
        assert_eq!((difficulty, random_quest.difficulty), (Difficulty::Hard, Difficulty::Easy));
        assert_eq!(random_quest.seed, Some(7));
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

    #[test]
    fn a_file_damaged_while_the_window_is_open_is_set_aside_beside_an_earlier_one() {
        let ((_root, folders), notices) = (folders_with("first"), &mut Notices::default());
        let mut settings = Settings::load(&folders, notices);
        fs::write(folders.config.join("settings.ron"), "second").unwrap();
        settings.note_recent(Path::new("/a.ron"));
        settings.save_if_changed(notices);
        let kept = ["settings-unread.ron", "settings-unread-2.ron"]
            .map(|name| fs::read_to_string(folders.config.join(name)).unwrap());
        assert_eq!(kept, ["first", "second"]);
        assert_eq!(Settings::load(&folders, notices).recent.len(), 1);
    }

    #[test]
    fn two_windows_keep_each_other_s_changes() {
        let (_root, folders) = folders_with(r#"(version: 1, recent: ["/gone.ron", "/old.ron"])"#);
        let notices = &mut Notices::default();
        let [mut first, mut second] = [(); 2].map(|()| Settings::load(&folders, notices));
        (first.preferences.scale, first.layout.minimap) = (150, false);
        first.note_recent(Path::new("/first.ron"));
        first.recent.retain(|path| !path.ends_with("gone.ron"));
        first.other_exports.insert("pdf".into(), ExportChoices::default());
        first.save_if_changed(notices);
        second.note_recent(Path::new("/second.ron"));
        second.other_exports.insert("svg".into(), ExportChoices::default());
        second.save_if_changed(notices);
        second.preferences.volume = 5;
        second.save_if_changed(notices);

        let both = Settings::load(&folders, notices);
        assert_eq!(both.recent, ["/second.ron", "/first.ron", "/old.ron"].map(Path::new));
        assert_eq!((both.preferences.scale, both.preferences.volume), (150, 5));
        assert!(!both.layout.minimap && both.other_exports.keys().eq(["pdf", "svg"]));
    }
}
