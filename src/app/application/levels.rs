//! The project's commands: opening a folder, going to a level, and making a new one.

use std::path::Path;

use super::App;
use crate::app::command::ProjectCommand;
use crate::app::document::{Document, FileAction, OPEN_FAILED, Opened, opening, usual_size};
use crate::app::file_names::file_name;
use crate::dungeon::{Dungeon, Shipped};
use crate::edit::Command;
use crate::edit::project::{ProjectChange, Target};
use crate::file::{self, FileError, Guard};
use crate::grid::{Destination, Place};

const NOT_MADE: &str = "The level was not made";

impl App {
    /// Keeps the scan, and what the active editor sees of other levels, up with the tabs.
    pub(super) fn update_project(&mut self) {
        let unsaved = self.documents.unsaved();
        self.project.follow(&mut self.documents.active_mut().document, unsaved);
    }

    /// Shows the levels of `folder`, over a blank page that belongs to it.
    pub(super) fn open_folder(&mut self, folder: &Path) {
        if let Err(error) = folder.read_dir() {
            let title = format!("{} {OPEN_FAILED}", file_name(folder));
            return self.services.notices.error(title, error);
        }
        let folder = file::resolved(folder);
        let is_in_it = |it: &super::OpenDocument| it.document.project_folder() == Some(&folder);
        match self.documents.all().iter().position(is_in_it) {
            Some(tab) => self.show_tab(tab),
            None => {
                let mut page = Document::blank(&self.services);
                page.set_project_folder(Some(folder));
                self.add_tab(page);
            }
        }
        self.handle_project(ProjectCommand::ShowLevels);
    }

    pub(super) fn handle_project(&mut self, command: ProjectCommand) {
        let document = &self.documents.active().document;
        let needs_file = match command {
            ProjectCommand::NewLevelFrom(_) => document.path().is_none(),
            ProjectCommand::NewLevel(_) => document.project_folder().is_none(),
            _ => false,
        };
        if needs_file {
            self.services.notices.toast("Save this level first. The new one goes beside it.");
            self.after_save = Some(command);
            return self.run(FileAction::SaveAs);
        }
        match command {
            ProjectCommand::ShowLevels => {
                self.project.want_folder(&self.documents.active().document);
                self.project_dialog.open_levels();
            }
            ProjectCommand::ShowSearch => {
                self.project.want_folder(&self.documents.active().document);
                self.project_dialog.open_search();
            }
            ProjectCommand::GoTo(path, target) => self.go_to(path.as_deref(), target),
            ProjectCommand::Follow(to) => self.follow_stairs(to),
            ProjectCommand::NewLevel(name) => self.add_level(&name),
            ProjectCommand::NewLevelFrom(place) => self.add_linked_level(place),
            ProjectCommand::BeginIn(path) => self.begin_in(&path),
            ProjectCommand::Change(change) => self.change_project(&change),
            ProjectCommand::Undo => {
                self.documents.active_mut().document.run_command(Command::Undo, &mut self.services)
            }
        }
        self.services.egui.request_repaint();
    }

    /// Goes on with what needed a file, unless the save was cancelled.
    pub(super) fn resume_after_save(&mut self) {
        let has_file = self.documents.active().document.path().is_some();
        if let Some(command) = self.after_save.take().filter(|_| has_file) {
            self.handle_project(command);
        }
    }

    fn go_to(&mut self, path: Option<&Path>, target: Option<Target>) {
        let Some(path) = path.map(Path::to_owned) else {
            return self.documents.active_mut().editor(&mut self.services).go_to(target);
        };
        if let Some(tab) = self.documents.find(&path) {
            return self.go_to_tab(tab, target);
        }
        self.start_job(
            opening(&path),
            move || (Opened::read(&path), path),
            |(read, path), app| {
                if let Some(tab) = app.add_level_tab(&path, read) {
                    app.go_to_tab(tab, target);
                }
            },
        );
    }

    fn go_to_tab(&mut self, tab: usize, target: Option<Target>) {
        let from = self.documents.active_tab();
        self.show_tab(tab);
        if self.documents.all()[from].document.is_vacant() {
            self.documents.remove(from, &mut self.services);
        }
        self.go_to(None, target);
    }

    fn follow_stairs(&mut self, Destination { file, marker }: Destination) {
        let dungeon = self.documents.active().document.editor.dungeon();
        let target = Some(Target::Marker(marker));
        let Some(name) = file else { return self.go_to(None, target) };
        match (dungeon.real_path(&name), Shipped::named(&name)) {
            (Some(path), _) => self.go_to(Some(&path), target),
            // An example has no folder, and its other levels come with the program too.
            (None, Some(example)) => {
                self.show_example(example.dungeon());
                self.go_to(None, target);
            }
            (None, None) => match dungeon.locate(&name) {
                Err(error) => self.services.notices.error(format!("{name} {OPEN_FAILED}"), error),
                Ok(_) => self.services.notices.toast("Save this level first, beside that one."),
            },
        }
    }

    fn show_example(&mut self, example: Dungeon) {
        let is_it = |it: &Document| {
            it.real_path().is_none() && it.editor.dungeon().name() == example.name()
        };
        let open = self.documents.all().iter().position(|open| is_it(&open.document));
        let tab = open.unwrap_or_else(|| {
            let mut document = Document::blank(&self.services);
            document.start_with(example);
            self.documents.push(document)
        });
        self.show_tab(tab);
    }

    fn add_level(&mut self, name: &str) {
        let document = &self.documents.active().document;
        let Some(folder) = document.project_folder() else { return };
        let project = self.project.latest().unwrap_or_default();
        // A blank page over a folder has no adventure of its own.
        let first = project.levels.iter().map(|it| &*it.path).find(|it| project.begins_in(it));
        let mut level = document.editor.new_level(usual_size(), folder, document.path().or(first));
        level.set_name(name.trim());
        let path = file::unused_path(folder, &file::slug(name).unwrap_or("level".into()), "ron");
        match self.write_level(&level, &path) {
            Ok(()) => self.go_to(Some(&path), None),
            Err(error) => self.services.notices.error(NOT_MADE, error),
        }
    }

    fn add_linked_level(&mut self, stairs: Place) {
        let document = &self.documents.active().document;
        let Some(own) = document.real_path() else { return };
        let level = match document.editor.linked_level(stairs, usual_size(), own) {
            Ok(level) => level,
            Err(refusal) => return self.services.notices.toast(refusal),
        };
        // The stairs come first, since a locked layer may refuse, and a step can be taken back.
        let editor = &mut self.documents.active_mut().document.editor;
        _ = editor.run(Command::EndTyping);
        if let Err(refusal) = editor.run(level.command) {
            return self.services.notices.toast(refusal);
        }
        match self.write_level(&level.dungeon, &level.path) {
            Ok(()) => self.go_to(Some(&level.path), Some(Target::Marker(Some(level.marker)))),
            Err(error) => {
                _ = self.documents.active_mut().document.editor.run(Command::Undo);
                self.services.notices.error(NOT_MADE, error);
            }
        }
    }

    fn write_level(&mut self, level: &Dungeon, path: &Path) -> Result<(), FileError> {
        level.save_guarded(path, Guard::default().expecting(None), None)?;
        self.project.note_disk_change();
        self.services.notices.toast(format_args!("Made {}", file_name(path)));
        Ok(())
    }

    fn begin_in(&mut self, path: &Path) {
        self.update_project();
        self.project.wait();
        let project = self.project.latest().unwrap_or_default();
        match ProjectChange::beginning_in(path, &project) {
            Some(change) => self.change_project(&change),
            None if project.begins_in(path) => {}
            None => self.services.notices.toast("No other level is linked with it yet."),
        }
    }
}
