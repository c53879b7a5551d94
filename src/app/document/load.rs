//! Making a document of a new dungeon, a file or recovered work; reloading it, and closing it.

use std::path::{Path, PathBuf};

use super::autosave::Orphan;
use super::origin::Origin;
use super::{Document, FileEvent, Prompt};
use crate::app::file_names::{file_name, has_extension};
use crate::app::picker::Picker;
use crate::app::saves::{RECORD_EXTENSIONS, is_record};
use crate::app::services::Services;
use crate::app::settings::Settings;
use crate::check::LayerAdvice;
use crate::dungeon::Dungeon;
use crate::edit::Command;
use crate::file::Fingerprint;
use crate::format::{self, Format, Loaded};
use crate::grid::{Grid, Size};

/// The ends of the titles of notices that go when another document is opened.
const WARNED: &str = "opened, with warnings";
pub const OPEN_FAILED: &str = "could not be opened";

/// The side of a new map, until the user types another.
pub(super) const DEFAULT_SIDE: i32 = 48;

/// What happens once the open work is saved or given up.
pub(super) enum Intent {
    Nothing,
    Close,
}

pub fn usual_size() -> Size {
    Size::new(DEFAULT_SIDE, DEFAULT_SIDE).expect("a small size")
}

/// An empty map of the usual size.
pub fn blank_dungeon() -> Dungeon {
    Dungeon::new(Grid::new(usual_size()))
}

impl Document {
    /// The dungeon in the file at `path`. If there is none, a notice says why.
    pub fn open(path: &Path, services: &mut Services) -> Option<Self> {
        let (loaded, mut document) = (read(path, services)?, Self::blank(services));
        document.open_loaded(path, loaded, services);
        Some(document)
    }

    pub(super) fn open_path(&mut self, path: &Path, services: &mut Services) {
        if has_extension(path, &["pack.ron"]) {
            self.add_pack(path, services);
        } else if path.is_dir() {
            self.event = Some(FileEvent::Folder(path.to_owned()));
        } else if is_record(path) {
            self.event = Some(FileEvent::Record(path.to_owned()));
        } else {
            self.event = Self::open(path, services).map(|it| FileEvent::Opened(it.into()));
        }
    }

    /// Makes another document, of a dungeon that has no file.
    pub(super) fn create(&mut self, dungeon: Dungeon, services: &mut Services) {
        let mut document = Self::blank(services);
        document.replace(dungeon, Origin::default(), services);
        self.event = Some(FileEvent::Opened(document.into()));
    }

    pub(super) fn proceed(&mut self, intent: Intent, services: &mut Services) {
        match intent {
            Intent::Nothing => {}
            // It stays open to say that an export has failed.
            Intent::Close if !self.exports.finish(&mut services.notices) => {}
            Intent::Close => {
                self.autosave.discard();
                self.autosave.finish();
                self.event = Some(FileEvent::Closed);
            }
        }
    }

    /// Edits `loaded`, which was just read from `path`, in place of the open document.
    pub fn open_loaded(&mut self, path: &Path, loaded: Loaded, services: &mut Services) {
        let Loaded { mut dungeon, format, warnings, is_whole, .. } = loaded;
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        services.settings.note_recent(&path);
        let title = format!("{} {WARNED}", file_name(&path));
        let origin = if format.is_native() || is_whole {
            let (fingerprint, format) =
                (Fingerprint::of(&path), is_whole.then(|| format.name().to_owned()));
            Origin { file: Some(path), format, fingerprint, ..Origin::default() }
        } else {
            dungeon.move_to(path.parent().unwrap_or(&path));
            Origin { import: Some(path), ..Origin::default() }
        };
        // Broken art has a notice of its own, which goes when the art is mended.
        let mut broken = Vec::from_iter(dungeon.catalog().problems().map(|it| it.to_string()));
        // So has a layer whose role may be wrong.
        broken.extend(LayerAdvice::of(&dungeon).map(|it| it.to_string()));
        self.replace(dungeon, origin, services);
        let warnings = warnings.iter().map(|it| it.to_string());
        services.notices.warn(title, warnings.filter(|it| !broken.contains(it)));
    }

    fn replace(&mut self, dungeon: Dungeon, origin: Origin, services: &mut Services) {
        [WARNED, OPEN_FAILED].into_iter().for_each(|ending| services.notices.withdraw(ending));
        self.editor.open(dungeon);
        self.report_broken_art(services);
        self.set_origin(origin);
        self.autosave.discard();
        self.autosaved = None;
    }

    /// Makes another document of `orphan`. The `others` are offered next.
    pub(super) fn recover(&mut self, orphan: Orphan, others: Vec<Orphan>, services: &mut Services) {
        let prompt = Prompt::recovery(others);
        match orphan.snapshot() {
            Ok(mut snapshot) => {
                if let Some(import) = &snapshot.origin.import {
                    restore_tracing(&mut snapshot.dungeon, import);
                }
                let mut document = Self { prompt, ..Self::blank(services) };
                document.replace(snapshot.dungeon, snapshot.origin, services);
                document.editor.mark_unsaved();
                document.autosave.adopt(orphan);
                self.event = Some(FileEvent::Opened(document.into()));
                services.notices.toast("Recovered. Save it to keep it.");
            }
            Err(error) => {
                self.prompt = prompt;
                services.notices.error("The work could not be recovered", error);
            }
        }
    }

    /// Reads the open file again, in place of the document.
    pub(super) fn reload(&mut self, services: &mut Services) {
        let Some(path) = self.origin.file.clone() else { return };
        match read(&path, services) {
            Some(loaded) => {
                self.abandoned_file.clone_from(&self.real_path);
                self.open_loaded(&path, loaded, services);
                services.egui.request_repaint();
            }
            None => self.editor.mark_unsaved(),
        }
    }

    /// Offers a reload if the file holds something new.
    pub(super) fn check_file(&mut self, services: &mut Services) {
        let Some(path) = self.path() else { return };
        match Fingerprint::of(path) {
            now if now == self.origin.fingerprint => {}
            None => {
                let text = format!("{} is gone from disk. Save to put it back.", file_name(path));
                self.editor.mark_unsaved();
                services.notices.toast(text);
            }
            now if now == self.origin.declined => {}
            now => {
                self.origin.declined = now;
                self.prompt = Some(Prompt::Reload);
            }
        }
    }

    fn add_pack(&mut self, path: &Path, services: &mut Services) {
        let name = file_name(path);
        match self.editor.run(Command::AddPack(path.to_owned())) {
            Ok(_) => {
                services.notices.toast(format_args!("The kinds of {name} are in the palette"));
                self.reload_packs(services);
            }
            Err(refusal) => services.notices.error(format_args!("{name} was not added"), refusal),
        }
    }

    pub(super) fn open_picker(&self, services: &Services) -> Picker {
        let readable = Format::ALL.iter().filter(|format| format.is_readable());
        let extensions = readable.flat_map(|format| format.extensions()).copied();
        let extensions = extensions.chain(RECORD_EXTENSIONS).collect();
        let folder = self.nearest_folder(&services.settings);
        Picker::for_reading("Open a dungeon", folder, "Dungeons and games", extensions)
    }

    /// Where a file dialog starts.
    pub fn nearest_folder<'a>(&'a self, settings: &'a Settings) -> &'a Path {
        let latest = settings.recent.first().map(PathBuf::as_path);
        let own = self.origin.path().and_then(Path::parent).or(self.origin.project.as_deref());
        own.or(latest.and_then(Path::parent)).unwrap_or(Path::new("."))
    }
}

fn read(path: &Path, services: &mut Services) -> Option<Loaded> {
    if !path.exists() {
        services.settings.recent.retain(|recent| recent != path);
    }
    let title = format!("{} {OPEN_FAILED}", file_name(path));
    services.notices.withdraw(&title);
    format::read(path).map_err(|error| services.notices.error(title, error)).ok()
}

/// A tracing picture that came inside the file `import` is in no autosave, so it is read again.
fn restore_tracing(dungeon: &mut Dungeon, import: &Path) {
    let Some(tracing) = &mut dungeon.details_mut().tracing else { return };
    let original = format::read(import).ok().and_then(|it| it.dungeon.details().tracing.clone());
    if let Some(original) = original.filter(|it| it.image == tracing.image) {
        *tracing = original.over(tracing.area);
    }
}
