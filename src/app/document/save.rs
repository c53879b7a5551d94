//! Saving, with a prompt before a changed file is overwritten.

use std::path::PathBuf;

use super::origin::Origin;
use super::{Document, Intent, Prompt};
use crate::app::file_names::{file_name, has_extension};
use crate::app::picker::Picker;
use crate::app::services::Services;
use crate::file::{Cause, Fingerprint, Guard};
use crate::format::{self, Options};

const NOT_SAVED: &str = "Not saved. Your work is still open";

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
        let saved = match &format {
            Some(format) => {
                let options = Options {
                    format: Some(format.clone()),
                    guard,
                    keeps_links: true,
                    ..Options::default()
                };
                format::write(self.editor.dungeon(), &path, &options)
                    .map(|it| it.iter().map(ToString::to_string).collect())
            }
            None => self.editor.save(&path, guard, &services.folders.drafts()).map(|saved| {
                if saved.has_copied_art {
                    services.notices.toast("Its art was copied beside it. Keep the two together.");
                }
                saved.write_warnings.iter().map(ToString::to_string).collect()
            }),
        };
        let warnings: Vec<String> = match saved {
            Ok(warnings) => warnings,
            Err(error) if matches!(error.cause(), Cause::Changed) => {
                return self.prompt = Some(Prompt::Overwrite(intent));
            }
            Err(error) => return services.notices.error(NOT_SAVED, error),
        };
        let name = file_name(&path);
        services.settings.note_recent(&path);
        services.notices.toast(format_args!("Saved {name}"));
        services.notices.warn(format_args!("Saved {name}, with warnings"), &warnings);
        self.editor.mark_saved(self.editor.history().revision());
        if self.origin.file.as_ref().is_some_and(|old| *old != path) {
            self.exports.forget_last();
        }
        let fingerprint = Fingerprint::of(&path);
        let old = self.real_path.clone();
        self.set_origin(Origin { file: Some(path), format, fingerprint, ..Origin::default() });
        self.abandoned_file = old.filter(|old| Some(old) != self.real_path.as_ref());
        self.proceed(intent, services);
    }
}
