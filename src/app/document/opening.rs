//! Leaving the open document: for a new one, a file, recovered work, or to quit.

use std::path::{Path, PathBuf};

use super::autosave::Orphan;
use super::origin::{Origin, file_name};
use super::{Desk, FileEvent, Files, Prompt};
use crate::app::picker::{Picker, has_extension};
use crate::app::play::{RECORD_EXTENSIONS, is_record};
use crate::app::settings::Settings;
use crate::dungeon::{Dungeon, Shipped};
use crate::edit::Command;
use crate::file::Fingerprint;
use crate::format::{self, Format, Loaded};
use crate::grid::{Grid, Size};

/// The ends of the titles of notices that go when another document is opened.
const WARNED: &str = "opened, with warnings";
const REFUSED: &str = "could not be opened";

/// The side of a new map, until the user types another.
pub(super) const USUAL_SIDE: i32 = 48;

/// What happens once the open work is saved or given up.
pub(super) enum Next {
    Stay,
    Create(Size),
    Open(PathBuf),
    Shipped(Shipped),
    Recover(Box<Orphan>),
    Quit,
}

/// An empty map of the usual size.
pub fn blank_dungeon() -> Dungeon {
    Dungeon::new(Grid::new(Size::new(USUAL_SIDE, USUAL_SIDE).expect("a small size")))
}

impl Files {
    /// Goes on to `next`, with a prompt first if that would lose work.
    pub(super) fn leave_for(&mut self, next: Next, desk: &mut Desk) {
        match &next {
            Next::Open(path) if has_extension(path, &["pack.ron"]) => add_pack(path, desk),
            Next::Open(path) if is_record(path) => {
                self.event = Some(FileEvent::Record(path.clone()))
            }
            _ if !desk.editor.history().is_unsaved() => self.go_on(next, desk),
            // Nobody should give up their work for a file that turns out not to open.
            Next::Open(path) if read(path, desk).is_none() => {}
            _ => self.prompt = Some(Prompt::Unsaved(next)),
        }
    }

    pub(super) fn go_on(&mut self, next: Next, desk: &mut Desk) {
        match next {
            Next::Stay => {}
            Next::Create(size) => self.edit(Dungeon::new(Grid::new(size)), Origin::default(), desk),
            Next::Open(path) => {
                if let Some(loaded) = read(&path, desk) {
                    self.take(&path, loaded, desk);
                }
            }
            Next::Shipped(shipped) => self.edit(shipped.dungeon(), Origin::default(), desk),
            Next::Recover(orphan) => self.recover(*orphan, desk),
            Next::Quit => {
                self.autosave.discard();
                self.autosave.finish();
                self.exports.finish();
                self.event = Some(FileEvent::Quit);
            }
        }
    }

    /// Edits `loaded`, which was just read from `path`, in place of the open document.
    pub fn take(&mut self, path: &Path, loaded: Loaded, desk: &mut Desk) {
        let Loaded { mut dungeon, format, warnings, .. } = loaded;
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        desk.settings.note_recent(&path);
        let title = format!("{} {WARNED}", file_name(&path));
        let origin = if format.is_native() {
            let fingerprint = Fingerprint::of(&path);
            Origin { file: Some(path), fingerprint, ..Origin::default() }
        } else {
            dungeon.move_to(path.parent().unwrap_or(&path));
            Origin { import: Some(path), ..Origin::default() }
        };
        self.edit(dungeon, origin, desk);
        desk.notices.warn(title, warnings);
    }

    fn edit(&mut self, dungeon: Dungeon, origin: Origin, desk: &mut Desk) {
        [WARNED, REFUSED].into_iter().for_each(|ending| desk.notices.withdraw(ending));
        desk.editor.open(dungeon);
        if origin.path().is_none() || origin.path() != self.origin.path() {
            self.exports.forget_last();
        }
        self.origin = origin;
        self.autosave.discard();
        self.autosaved = None;
        self.event = Some(FileEvent::Opened);
    }

    fn recover(&mut self, orphan: Orphan, desk: &mut Desk) {
        match orphan.snapshot() {
            Ok(mut snapshot) => {
                if let Some(import) = &snapshot.origin.import {
                    restore_tracing(&mut snapshot.dungeon, import);
                }
                let problems = snapshot.dungeon.catalog().problems();
                desk.notices.warn("The work was recovered, with warnings", problems);
                self.edit(snapshot.dungeon, snapshot.origin, desk);
                desk.editor.mark_unsaved();
                self.autosave.adopt(orphan);
                desk.notices.toast("Recovered. Save it to keep it.");
            }
            Err(error) => desk.notices.error("The work could not be recovered", error),
        }
    }

    /// Reads the open file again, in place of the document.
    pub(super) fn reload(&mut self, desk: &mut Desk) {
        let Some(path) = self.origin.file.clone() else { return };
        match read(&path, desk) {
            Some(loaded) => {
                self.take(&path, loaded, desk);
                self.event = Some(FileEvent::Reloaded);
            }
            None => desk.editor.mark_unsaved(),
        }
    }

    /// Offers a reload if the file holds something new.
    pub(super) fn look_at_file(&mut self, desk: &mut Desk) {
        let Some(path) = self.path() else { return };
        match Fingerprint::of(path) {
            now if now == self.origin.fingerprint => {}
            None => {
                desk.editor.mark_unsaved();
                let name = file_name(path);
                desk.notices.toast(format_args!("{name} is gone from disk. Save to put it back."));
            }
            now if now == self.origin.declined => {}
            now => {
                self.origin.declined = now;
                self.prompt = Some(Prompt::Reload);
            }
        }
    }

    pub(super) fn picker_for_opening(&self, desk: &Desk) -> Picker {
        let readable = Format::ALL.iter().filter(|format| format.is_readable());
        let extensions = readable
            .flat_map(|format| format.extensions())
            .copied()
            .chain(RECORD_EXTENSIONS)
            .collect();
        Picker::for_reading(
            "Open a dungeon",
            self.nearest_folder(desk.settings),
            "Dungeons and games",
            extensions,
        )
    }

    /// Where a file dialog starts.
    pub fn nearest_folder<'a>(&'a self, settings: &'a Settings) -> &'a Path {
        let latest = settings.recent.first().map(PathBuf::as_path);
        self.origin.path().or(latest).and_then(Path::parent).unwrap_or(Path::new("."))
    }
}

fn read(path: &Path, desk: &mut Desk) -> Option<Loaded> {
    if !path.exists() {
        desk.settings.recent.retain(|recent| recent != path);
    }
    let title = format!("{} {REFUSED}", file_name(path));
    desk.notices.withdraw(&title);
    format::read(path).map_err(|error| desk.notices.error(title, error)).ok()
}

/// A tracing picture that came inside the file `import` is in no autosave, so it is read again.
fn restore_tracing(dungeon: &mut Dungeon, import: &Path) {
    let Some(tracing) = &mut dungeon.details_mut().tracing else { return };
    let original = format::read(import).ok().and_then(|it| it.dungeon.details().tracing.clone());
    if let Some(original) = original.filter(|it| it.image == tracing.image) {
        *tracing = original.over(tracing.area);
    }
}

fn add_pack(path: &Path, desk: &mut Desk) {
    let name = file_name(path);
    match desk.editor.run(Command::AddPack(path.to_owned())) {
        Ok(_) => {
            desk.notices.toast(format_args!("The kinds of {name} are in the palette"));
            super::reload_packs(desk);
        }
        Err(refusal) => desk.notices.error(format_args!("{name} was not added"), refusal),
    }
}
