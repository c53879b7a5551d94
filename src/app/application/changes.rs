//! Carrying out a change to the whole project: in its files, all or none, and then in the tabs.

use std::path::{Path, PathBuf};

use super::App;
use crate::app::file_names::file_name;
use crate::app::project::scan_disk;
use crate::edit::Command;
use crate::edit::project::{Project, ProjectChange, ProjectError};
use crate::file::{Fingerprint, Transaction};
use crate::game::quest::data::Campaign;
use crate::words::counted;

const UNCHANGED: &str = "The project was left as it was";

/// How a change relates to the active document's history.
#[derive(Clone, Copy, PartialEq)]
enum Cause {
    /// It becomes a step there.
    Command,
    /// Undo or redo has made it there already.
    History,
}

impl App {
    pub(super) fn change_project(&mut self, change: &ProjectChange) {
        self.finish_following_ids();
        if let Err(error) = self.make_change(change, Cause::Command) {
            self.services.notices.error(UNCHANGED, error);
        }
    }

    /// Makes the changes that undo and redo have passed. History goes back to one that fails.
    pub(super) fn make_pending_changes(&mut self) {
        for pending in self.documents.active_mut().document.editor.take_pending_changes() {
            if let Err(error) = self.make_change(&pending.change, Cause::History) {
                let editor = &mut self.documents.active_mut().document.editor;
                _ = editor.run(Command::JumpTo(pending.retreat));
                editor.take_pending_changes();
                return self.services.notices.error(UNCHANGED, error);
            }
        }
    }

    fn make_change(&mut self, change: &ProjectChange, cause: Cause) -> Result<(), ProjectError> {
        self.services.notices.withdraw(UNCHANGED);
        let (active, all) = (self.documents.active_tab(), self.documents.all());
        let folder = all[active].document.project_folder().map(Path::to_owned);
        let mut roots = Vec::from_iter(all.iter().filter_map(|it| it.document.real_path()));
        let shown = self.project.latest();
        roots.extend(shown.iter().flat_map(|it| &it.levels).map(|level| &*level.path));
        let project = scan_disk(folder, roots.into_iter().map(PathBuf::from).collect());
        let (mut files, foreign) = change.plan(&project)?;
        rewrite_campaigns(change, &project, &mut files)?;
        let mut afters = Vec::new();
        for (tab, open) in all.iter().enumerate() {
            let (dungeon, path) = (open.document.editor.dungeon(), open.document.real_path());
            let is_done = tab == active && cause == Cause::History;
            afters.push(if is_done { None } else { change.applied_to(dungeon, path)? });
        }
        files.commit()?;

        for (tab, (open, after)) in self.documents.all_mut().iter_mut().zip(afters).enumerate() {
            let document = &mut open.document;
            match after {
                after if tab == active && cause == Cause::Command => {
                    document.editor.record_change(change, after)
                }
                Some(after) => document.editor.replace(change.name(), after),
                None => {}
            }
            if !document.editor.dungeon().catalog().sources().packs.is_empty() {
                document.reload_packs(&mut self.services);
            }
            let Some(old) = document.real_path().map(Path::to_owned) else { continue };
            if change.moved(&old) != old {
                document.follow_renamed_file(change.moved(&old));
            }
            if let Some((_, seen)) = files.rewritten().find(|(path, _)| *path == old) {
                document.follow_rewritten_file(seen);
            }
        }
        for (path, after) in foreign {
            let path = change.moved(&path);
            if self.documents.find(path).is_none()
                && let Some(tab) = self.open_in_background(path)
            {
                self.documents.all_mut()[tab].document.editor.replace(change.name(), after);
            }
        }
        for recent in &mut self.services.settings.recent {
            *recent = change.moved(recent).to_owned();
        }
        self.project.note_disk_change();
        self.services.notices.toast(report(change, files.rewritten().count()));
        Ok(())
    }
}

fn rewrite_campaigns(
    change: &ProjectChange,
    project: &Project,
    files: &mut Transaction,
) -> Result<(), ProjectError> {
    let ProjectChange::RenameFile { old, new } = change else { return Ok(()) };
    for path in project.other_files.iter().filter(|it| Campaign::is_named_by(it)) {
        let seen = Fingerprint::of(path);
        match Campaign::load(path).map(|it| it.text_after_renaming(old, new)) {
            Ok(text) => text.into_iter().for_each(|text| files.rewrite(path, seen, text)),
            Err(error) => change.pass_over(path, &error)?,
        }
    }
    Ok(())
}

fn report(change: &ProjectChange, rewritten: usize) -> String {
    let files = counted(rewritten, "file");
    match change {
        ProjectChange::RenameFile { new, .. } if rewritten == 0 => {
            format!("Renamed to {}", file_name(new))
        }
        ProjectChange::RenameFile { new, .. } => {
            format!("Renamed to {}, and updated {files}", file_name(new))
        }
        ProjectChange::RenameKind(_) => format!("Renamed the kind in {files}"),
        ProjectChange::FirstLevel(_) => format!("Changed the first level in {files}"),
    }
}
