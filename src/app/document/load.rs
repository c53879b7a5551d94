//! Making a document of a new dungeon, a file or recovered work; reloading it, and closing it.

use std::path::{Path, PathBuf};

use super::autosave::{Orphan, Snapshot};
use super::origin::Origin;
use super::{Document, FileEvent, Opened, Prompt};
use crate::app::file_names::{file_name, has_extension};
use crate::app::job::{Cancel, Work};
use crate::app::picker::Picker;
use crate::app::saves::{RECORD_EXTENSIONS, is_record};
use crate::app::services::Services;
use crate::app::settings::Settings;
use crate::dungeon::Dungeon;
use crate::edit::{Command, Editor};
use crate::file::{FileError, Fingerprint};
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
    /// The document of what `read` found at `path`. If there is none, a notice says why.
    pub fn of_file(
        path: &Path,
        read: Result<Opened, FileError>,
        services: &mut Services,
    ) -> Option<Self> {
        Some(Self::of(reported(path, read, services)?, services))
    }

    fn of(opened: Opened, services: &mut Services) -> Self {
        let mut document = Self::blank(services);
        document.replace(opened, services);
        document
    }

    pub(super) fn open_path(&mut self, path: &Path, services: &mut Services) {
        if has_extension(path, &["pack.ron"]) {
            self.add_pack(path, services);
        } else if path.is_dir() {
            self.event = Some(FileEvent::Folder(path.to_owned()));
        } else if is_record(path) {
            self.event = Some(FileEvent::Record(path.to_owned()));
        } else {
            self.read(path.to_owned(), services, |opened, document, services| {
                document.event = opened.map(|it| FileEvent::Opened(Self::of(it, services).into()));
            });
        }
    }

    /// Starts a job that reads `path`. If `then` is given nothing, a notice has said why.
    fn read(
        &mut self,
        path: PathBuf,
        services: &mut Services,
        then: fn(Option<Opened>, &mut Self, &mut Services),
    ) {
        let (work, run) = (opening(&path), move || (Opened::read(&path), path));
        self.start_job(work, services, run, move |(read, path), document, services| {
            then(reported(&path, read, services), document, services)
        });
    }

    /// Makes another document, of a dungeon that has no file.
    pub(super) fn create(&mut self, dungeon: Dungeon, services: &mut Services) {
        let work = Work::new("Making the dungeon", dungeon.grid().cell_count());
        let run = || Opened::new(dungeon, Origin::default());
        self.start_job(work, services, run, |opened, document, services| {
            document.event = Some(FileEvent::Opened(Self::of(opened, services).into()));
        });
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
        self.replace(Opened::of_file(path, loaded), services);
    }

    fn replace(
        &mut self,
        Opened { mut editor, origin, warnings }: Opened,
        services: &mut Services,
    ) {
        [WARNED, OPEN_FAILED].into_iter().for_each(|ending| services.notices.withdraw(ending));
        editor.continue_from(&self.editor);
        self.replace_editor(editor);
        self.report_broken_art(services);
        if let Some((path, warnings)) = origin.path().zip(warnings) {
            services.settings.note_recent(path);
            services.notices.warn(format_args!("{} {WARNED}", file_name(path)), warnings);
        }
        self.set_origin(origin);
        self.autosave.discard();
        self.autosaved = None;
    }

    /// Makes another document of `orphan`. The `others` are offered next.
    pub(super) fn recover(&mut self, orphan: Orphan, others: Vec<Orphan>, services: &mut Services) {
        let work = Work::reading(format!("Recovering {}", orphan.name()));
        let run = move || {
            let read = orphan.snapshot().map(|Snapshot { mut dungeon, origin }| {
                origin.import.iter().for_each(|import| restore_tracing(&mut dungeon, import));
                Opened::new(dungeon, origin)
            });
            (read, orphan)
        };
        self.start_job(work, services, run, |(read, orphan), old, services| match read {
            Ok(opened) => {
                let mut document = Self::of(opened, services);
                document.prompt = Prompt::recovery(others);
                document.editor.mark_unsaved();
                document.autosave.adopt(orphan);
                old.event = Some(FileEvent::Opened(document.into()));
                services.notices.toast("Recovered. Save it to keep it.");
            }
            Err(error) => {
                old.prompt = Prompt::recovery(others);
                services.notices.error("The work could not be recovered", error);
            }
        });
    }

    /// Reads the open file again, in place of the document.
    pub(super) fn reload(&mut self, services: &mut Services) {
        let Some(path) = self.origin.file.clone() else { return };
        // It differs from its file, which stays so if that is not read.
        self.editor.mark_unsaved();
        self.read(path, services, |opened, document, services| {
            let Some(opened) = opened else { return };
            document.abandoned_file.clone_from(&document.real_path);
            document.replace(opened, services);
            services.egui.request_repaint();
        });
    }

    /// Offers a reload if the file holds something new.
    pub(super) fn check_file(&mut self, services: &mut Services) {
        let Some(path) = self.origin.file.clone() else { return };
        let work = Work { cancel: Cancel::Never, ..self.work("Checking the file") };
        let run = move || (Fingerprint::of(&path), path);
        self.start_job(work, services, run, |(now, path), document, services| {
            document.note_file_content(&path, now, services)
        });
    }

    fn note_file_content(
        &mut self,
        path: &Path,
        now: Option<Fingerprint>,
        services: &mut Services,
    ) {
        match now {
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
        let (name, command) = (file_name(path), Command::AddPack(path.to_owned()));
        let add = |editor: &mut Editor| editor.run(command).map(|_| editor.reload_packs());
        let work = self.work(format!("Adding {name}"));
        self.edit(work, services, add, move |added, document, services| match added {
            Ok(()) => {
                services.notices.toast(format_args!("The kinds of {name} are in the palette"));
                document.report_broken_art(services);
            }
            Err(refusal) => services.notices.error(format_args!("{name} was not added"), refusal),
        });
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

/// The job of reading the dungeon at `path`.
pub fn opening(path: &Path) -> Work {
    Work::reading(format!("Opening {}", file_name(path)))
}

/// What `read` found at `path`. If that is nothing, a notice says why.
fn reported(
    path: &Path,
    read: Result<Opened, FileError>,
    services: &mut Services,
) -> Option<Opened> {
    if !path.exists() {
        services.settings.recent.retain(|recent| recent != path);
    }
    let title = format!("{} {OPEN_FAILED}", file_name(path));
    services.notices.withdraw(&title);
    read.map_err(|error| services.notices.error(title, error)).ok()
}

/// A tracing picture that came inside the file `import` is in no autosave, so it is read again.
fn restore_tracing(dungeon: &mut Dungeon, import: &Path) {
    let Some(tracing) = &mut dungeon.details_mut().tracing else { return };
    let original = format::read(import).ok().and_then(|it| it.dungeon.details().tracing.clone());
    if let Some(original) = original.filter(|it| it.image == tracing.image) {
        *tracing = original.over(tracing.area);
    }
}
