//! Saving, with a prompt before a changed file is overwritten.

use std::path::{Path, PathBuf};

use super::origin::Origin;
use super::{Document, Intent, Prompt};
use crate::app::file_names::{file_name, has_extension};
use crate::app::job::{Cancel, Work};
use crate::app::picker::Picker;
use crate::app::services::Services;
use crate::edit::Editor;
use crate::file::{Cause, FileError, Fingerprint, Guard};
use crate::format::{self, Options, Progress};

const NOT_SAVED: &str = "Not saved. Your work is still open";

/// A file that has been saved.
struct Written {
    path: PathBuf,
    /// The name of its format, unless that is native.
    format: Option<String>,
    fingerprint: Option<Fingerprint>,
    has_copied_art: bool,
    warnings: Vec<String>,
}

impl Written {
    fn new(
        editor: &mut Editor,
        path: PathBuf,
        options: Options,
        drafts: &Path,
    ) -> Result<Self, FileError> {
        let (has_copied_art, warnings) = if options.format.is_some() {
            let warnings = format::write(editor.dungeon(), &path, &options)?;
            (false, warnings.iter().map(ToString::to_string).collect())
        } else {
            let saved = editor.save(&path, options.guard, drafts)?;
            (saved.has_copied_art, saved.write_warnings.iter().map(ToString::to_string).collect())
        };
        let fingerprint = Fingerprint::of(&path);
        Ok(Self { path, format: options.format, fingerprint, has_copied_art, warnings })
    }
}

impl Document {
    pub(super) fn save(&mut self, intent: Intent, services: &mut Services) {
        let Some(path) = self.origin.file.clone() else { return self.save_as(intent, services) };
        // The watcher may be late, or miss a network drive, so the file itself is checked.
        self.write(path, Guard::default().expecting(self.origin.fingerprint), intent, services);
    }

    pub(super) fn save_as(&mut self, intent: Intent, services: &Services) {
        let stem = self.origin.stem(self.editor.dungeon());
        let folder = self.nearest_folder(&services.settings);
        let extensions: &[_] = match self.origin.format.as_deref() {
            Some("tmx") => &["tmx", "tmj", "ron"],
            Some(_) => &["tmj", "tmx", "ron"],
            None if self.editor.dungeon().details().tiled.is_some() => &["ron", "tmx", "tmj"],
            None => &["ron"],
        };
        let picker = Picker::for_writing("Save as", folder, &stem, extensions);
        self.prompt = Some(Prompt::SaveAs(picker, intent));
    }

    /// Saves to `path`, and only if that works, goes on to `intent`.
    pub(super) fn write(
        &mut self,
        path: PathBuf,
        guard: Guard,
        intent: Intent,
        services: &mut Services,
    ) {
        services.notices.withdraw(NOT_SAVED);
        let guard = guard.protecting(self.origin.import.clone());
        let format = match self.origin.file.as_ref() == Some(&path) {
            true => self.origin.format.clone(),
            false => {
                ["tmx", "tmj"].into_iter().find(|it| has_extension(&path, &[it])).map(String::from)
            }
        };
        let guard =
            guard.protecting(self.origin.file.clone().filter(|_| self.origin.format != format));
        let (progress, drafts) = (Progress::default(), services.folders.drafts());
        let cancel = format.as_ref().map_or(Cancel::Never, |_| Cancel::Through(progress.clone()));
        let work = Work { cancel, ..self.work(format!("Saving {}", file_name(&path))) };
        let options = Options { format, guard, progress, keeps_links: true, ..Options::default() };
        let write = move |editor: &mut Editor| Written::new(editor, path, options, &drafts);
        self.edit(work, services, write, |written, document, services| match written {
            Ok(written) => document.note_saved(written, intent, services),
            Err(error) => match error.cause() {
                Cause::Changed => document.prompt = Some(Prompt::Overwrite(intent)),
                Cause::Cancelled => services.notices.toast(NOT_SAVED),
                _ => services.notices.error(NOT_SAVED, error),
            },
        });
    }

    fn note_saved(&mut self, written: Written, intent: Intent, services: &mut Services) {
        let Written { path, format, fingerprint, has_copied_art, warnings } = written;
        if has_copied_art {
            services.notices.toast("Its art was copied beside it. Keep the two together.");
        }
        let name = file_name(&path);
        services.settings.note_recent(&path);
        services.notices.toast(format_args!("Saved {name}"));
        services.notices.warn(format_args!("Saved {name}, with warnings"), &warnings);
        self.editor.mark_saved(self.editor.history().revision());
        if self.origin.file.as_ref().is_some_and(|old| *old != path) {
            self.exports.forget_last();
        }
        let old = self.real_path.clone();
        self.set_origin(Origin { file: Some(path), format, fingerprint, ..Origin::default() });
        self.abandoned_file = old.filter(|old| Some(old) != self.real_path.as_ref());
        self.proceed(intent, services);
    }
}
