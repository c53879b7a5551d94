//! The user's folder of saves and replays. Each is a new file, so none is ever written over.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use egui::{Button, Ui};
use egui_phosphor::regular as icon;

use crate::app::phrases;
use crate::app::picker::has_extension;
use crate::app::settings::Folders;
use crate::dungeon::Campaign;
use crate::file::{self, Cause, FileError};
use crate::game::{RecordKind, identify};

const SAVE: &str = "save";
const REPLAY: &str = "replay";
/// Of a game that was left unfinished, and that nobody asked to save.
const PUT_ASIDE: &str = "auto.save";
pub const EXTENSIONS: [&str; 2] = [SAVE, REPLAY];

const UNTITLED: &str = "untitled";
const MOST_PUT_ASIDE: usize = 10;
/// In letters. File systems limit the length of a name.
const LONGEST_NAME: usize = 40;
const MOST_LISTED: usize = 100;

#[derive(Clone)]
pub struct Shelf {
    folder: PathBuf,
}

/// What a file is named after.
pub struct Label {
    pub dungeon: String,
    pub progress: String,
}

/// Whether `path` is meant as a campaign, a save or a replay: it is named like one, or holds one.
pub fn is_record(path: &Path) -> bool {
    has_extension(path, &EXTENSIONS) || Campaign::is_named_by(path) || identify(path).is_ok()
}

impl Shelf {
    pub fn new(folders: &Folders) -> Self {
        Self { folder: folders.data.join("saves") }
    }

    pub fn add(
        &self,
        label: &Label,
        kind: RecordKind,
        write: impl FnOnce(&Path) -> Result<(), FileError>,
    ) -> Result<PathBuf, FileError> {
        self.write(label, if kind == RecordKind::Save { SAVE } else { REPLAY }, write)
    }

    /// Adds a save that nobody asked for, and drops the oldest such. A damaged one is left alone.
    pub fn put_aside(
        &self,
        label: &Label,
        write: impl FnOnce(&Path) -> Result<(), FileError>,
    ) -> Result<PathBuf, FileError> {
        let path = self.write(label, PUT_ASIDE, write)?;
        let others = self.files().into_iter().map(|(other, _)| other).filter(|it| *it != path);
        let old = others.filter(|it| has_extension(it, &[PUT_ASIDE])).skip(MOST_PUT_ASIDE - 1);
        // One that stays only takes up room.
        old.filter(|it| identify(it).is_ok()).for_each(|it| _ = fs::remove_file(it));
        Ok(path)
    }

    fn write(
        &self,
        Label { dungeon, progress }: &Label,
        extension: &str,
        write: impl FnOnce(&Path) -> Result<(), FileError>,
    ) -> Result<PathBuf, FileError> {
        fs::create_dir_all(&self.folder)
            .map_err(|error| FileError::new(&self.folder, Cause::Write(error)))?;
        let stem = [Some(stem_of(dungeon)), file::slug(progress)].into_iter().flatten();
        let path = file::unused_path(&self.folder, &Vec::from_iter(stem).join("-"), extension);
        write(&path).map(|()| path)
    }

    /// The newest first, each with when it was written.
    pub fn files(&self) -> Vec<(PathBuf, SystemTime)> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut files: Vec<_> = entries
            .filter_map(|entry| Some((entry.path(), entry.metadata().ok()?.modified().ok()?)))
            .filter(|(path, _)| has_extension(path, &EXTENSIONS))
            .collect();
        files.sort_by_key(|(path, written)| Reverse((*written, path.clone())));
        files
    }

    /// The newest save, and when it was written. It may be damaged.
    pub fn newest_save(&self) -> Option<(PathBuf, SystemTime)> {
        self.files().into_iter().find(|(path, _)| has_extension(path, &[SAVE]))
    }

    /// The newest save of the campaign called `name`. It may be damaged.
    pub fn newest_campaign(&self, name: &str) -> Option<PathBuf> {
        let name = stem_of(name);
        let starts = ["before-quest", "quest", "finished"].map(|stage| format!("{name}-{stage}"));
        let mut saves =
            self.files().into_iter().map(|(path, _)| path).filter(|it| has_extension(it, &[SAVE]));
        saves.find(|path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            starts.iter().any(|start| name.starts_with(start))
        })
    }

    /// A button for each file. It returns the one that was chosen.
    pub fn list(&self, ui: &mut Ui) -> Option<PathBuf> {
        let (files, mut chosen) = (self.files(), None);
        if files.is_empty() {
            ui.weak("Nothing is saved yet");
        }
        egui::ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            for (path, written) in files.into_iter().take(MOST_LISTED) {
                let symbol = match has_extension(&path, &[REPLAY]) {
                    true => icon::FILM_STRIP,
                    false => icon::FLOPPY_DISK,
                };
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                let button =
                    Button::new(format!("{symbol}  {name}")).shortcut_text(phrases::since(written));
                if ui.add(button).on_hover_text(path.display().to_string()).clicked() {
                    chosen = Some(path);
                }
            }
        });
        chosen
    }
}

/// What the names of the files of the dungeon or the campaign called `name` begin with.
fn stem_of(name: &str) -> String {
    let short = String::from_iter(name.chars().take(LONGEST_NAME));
    file::slug(&short).unwrap_or_else(|| UNTITLED.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_campaign_with_a_long_name_finds_its_save() {
        let (home, name) = (tempfile::tempdir().unwrap(), "The long way round ".repeat(4));
        let shelf = Shelf::new(&Folders::under(home.path()));
        let label = Label { dungeon: name.clone(), progress: "before quest 2".into() };
        let write = |path: &Path| file::write_atomically(path, |out| out.write_all(b"()"));
        let saved = shelf.add(&label, RecordKind::Save, write).unwrap();
        assert_eq!(shelf.newest_campaign(&name), Some(saved));
    }
}
