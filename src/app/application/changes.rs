//! Carrying out a change to the whole project: in its files, all or none, and then in the tabs.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::App;
use crate::app::document::Rewritten;
use crate::app::file_names::file_name;
use crate::app::job::{Cancel, Work};
use crate::app::project::scan_disk;
use crate::dungeon::Dungeon;
use crate::edit::project::{PendingChange, Project, ProjectChange, ProjectError};
use crate::edit::{Command, Editor};
use crate::file::{Fingerprint, Transaction};
use crate::game::quest::data::Campaign;
use crate::words::counted;

const UNCHANGED: &str = "The project was left as it was";

/// A snapshot of one tab, for a job to change.
struct Level {
    editor: Editor,
    path: Option<PathBuf>,
    /// Whether undo or redo has made the change here already.
    has_change: bool,
    /// Whether the change becomes a step of its history.
    records: bool,
    /// What became of its file, if that was rewritten.
    rewritten: Option<Rewritten>,
}

/// A change that is in the files, and in the snapshots of the tabs.
struct Made {
    levels: Vec<Level>,
    /// The levels that aren't native files, by their new paths, and what they are to become.
    foreign: Vec<(PathBuf, Dungeon)>,
    rewritten_count: usize,
}

impl App {
    pub(super) fn change_project(&mut self, change: &ProjectChange) {
        self.finish_following_ids();
        self.start_change(change.clone(), None, VecDeque::new());
    }

    /// Makes the changes that undo and redo have passed.
    pub(super) fn make_pending_changes(&mut self) {
        let pending = self.documents.active_mut().document.editor.take_pending_changes();
        self.make_in_turn(pending.into());
    }

    fn make_in_turn(&mut self, mut pending: VecDeque<PendingChange>) {
        if let Some(PendingChange { change, retreat }) = pending.pop_front() {
            self.start_change(change, Some(retreat), pending);
        }
    }

    /// Starts the job that makes `change`, and then those that are `next`. One that undo or redo
    /// has passed has a `retreat`: the position that history goes back to if it fails.
    fn start_change(
        &mut self,
        change: ProjectChange,
        retreat: Option<usize>,
        next: VecDeque<PendingChange>,
    ) {
        self.services.notices.withdraw(UNCHANGED);
        let (active, document) = (self.documents.active_tab(), &self.documents.active().document);
        let folder = document.project_folder().map(Path::to_owned);
        let work = Work { cancel: Cancel::Never, ..document.work("Changing the project") };
        let all = self.documents.all_mut().iter_mut().enumerate();
        let levels = Vec::from_iter(all.map(|(tab, open)| Level {
            editor: open.document.editor.snapshot(),
            path: open.document.real_path().map(Path::to_owned),
            has_change: tab == active && retreat.is_some(),
            records: tab == active && retreat.is_none(),
            rewritten: None,
        }));
        let mut roots = Vec::from_iter(levels.iter().filter_map(|level| level.path.clone()));
        let shown = self.project.latest();
        roots.extend(shown.iter().flat_map(|it| &it.levels).map(|level| level.path.clone()));
        let run = move || (make(&change, &scan_disk(folder, roots), levels), change);
        self.start_job(work, run, move |(made, change), app| match made {
            Ok(made) => {
                app.follow_change(&change, made);
                app.make_in_turn(next);
            }
            Err(error) => {
                let editor = &mut app.documents.active_mut().document.editor;
                retreat.inspect(|&position| _ = editor.run(Command::JumpTo(position)));
                editor.take_pending_changes();
                app.services.notices.error(UNCHANGED, error);
            }
        });
    }

    fn follow_change(&mut self, change: &ProjectChange, made: Made) {
        for (open, level) in self.documents.all_mut().iter_mut().zip(made.levels) {
            let document = &mut open.document;
            document.replace_editor(level.editor);
            if !document.editor.dungeon().catalog().sources().packs.is_empty() {
                document.report_broken_art(&mut self.services);
            }
            if let Some(old) = level.path.filter(|old| change.moved(old) != old) {
                document.follow_renamed_file(change.moved(&old));
            }
            level.rewritten.into_iter().for_each(|it| document.follow_rewritten_file(it));
        }
        for (path, after) in made.foreign {
            if self.documents.find(&path).is_none()
                && let Some(tab) = self.open_in_background(&path)
            {
                self.documents.all_mut()[tab].document.editor.replace(change.name(), after);
            }
        }
        for recent in &mut self.services.settings.recent {
            *recent = change.moved(recent).to_owned();
        }
        self.project.note_disk_change();
        self.services.notices.toast(report(change, made.rewritten_count));
    }
}

fn make(
    change: &ProjectChange,
    project: &Project,
    mut levels: Vec<Level>,
) -> Result<Made, ProjectError> {
    let (mut files, mut foreign) = change.plan(project)?;
    rewrite_campaigns(change, project, &mut files)?;
    let after = |level: &Level| match level.has_change {
        true => Ok(None),
        false => change.applied_to(level.editor.dungeon(), level.path.as_deref()),
    };
    let afters = levels.iter().map(after).collect::<Result<Vec<_>, _>>()?;
    files.commit()?;

    for (level, after) in levels.iter_mut().zip(afters) {
        match after {
            after if level.records => level.editor.record_change(change, after),
            Some(after) => level.editor.replace(change.name(), after),
            None => {}
        }
        if !level.editor.dungeon().catalog().sources().packs.is_empty() {
            level.editor.reload_packs();
        }
        let own = files.rewritten().find(|(path, _)| Some(*path) == level.path.as_deref());
        let dungeon = level.editor.dungeon();
        level.rewritten = own.map(|(old, seen)| Rewritten::new(change.moved(old), seen, dungeon));
    }
    foreign.iter_mut().for_each(|(path, _)| *path = change.moved(path).to_owned());
    Ok(Made { levels, foreign, rewritten_count: files.rewritten().count() })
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
