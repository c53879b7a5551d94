//! The exports that are being written, each with its progress, and the last one that was asked for.

use std::path::PathBuf;
use std::thread::{self, JoinHandle};

use egui::{Align2, Area, Context, Id};

use super::project::ProjectExport;
use crate::app::file_names::file_name;
use crate::app::job::progress_row;
use crate::app::notice::Notices;
use crate::app::theme;
use crate::dungeon::Dungeon;
use crate::edit::project::Unsaved;
use crate::file::{Cause, FileError, Fingerprint};
use crate::format::{self, Options, Progress, Warning};

const POLL_SECONDS: f32 = 0.1;

#[derive(Clone)]
pub(in crate::app::document) struct ExportRequest {
    /// The file to write, or the folder for a project.
    pub path: PathBuf,
    pub project: Option<ProjectExport>,
    pub options: Options,
    /// The warnings that the user has seen already.
    pub known: Vec<Warning>,
    /// What the file held when the user named it, or when it was last written.
    pub seen: Option<Fingerprint>,
}

impl ExportRequest {
    fn name(&self) -> String {
        let name = file_name(&self.path);
        if self.project.is_some() { format!("the project to {name}") } else { name }
    }

    fn failure(&self) -> String {
        let name = if self.project.is_some() { "The project".into() } else { self.name() };
        format!("{name} was not exported")
    }
}

#[derive(Default)]
pub(in crate::app::document) struct Exports {
    jobs: Vec<Job>,
    pub last: Option<ExportRequest>,
    /// Those whose files another program had changed, and that the user is to be asked about.
    pub refused: Vec<ExportRequest>,
}

struct Job {
    request: ExportRequest,
    thread: JoinHandle<Result<Written, FileError>>,
}

struct Written {
    warnings: Vec<Warning>,
    fingerprint: Option<Fingerprint>,
    project: Option<ProjectExport>,
}

impl Exports {
    /// Another document must not be written over this one's export.
    pub fn forget_last(&mut self) {
        self.last = None;
        self.refused.clear();
    }

    pub fn start(&mut self, mut request: ExportRequest, dungeon: &Dungeon, unsaved: Vec<Unsaved>) {
        request.options.progress = Progress::default();
        let superseded = self.jobs.extract_if(.., |job| job.request.path == request.path).next();
        superseded.iter().for_each(|job| job.request.options.progress.cancel());
        let (dungeon, ExportRequest { path, project, mut options, seen, .. }) =
            (dungeon.clone(), request.clone());
        let thread = thread::spawn(move || {
            // The older picture must not be the one that lands last.
            let written = superseded.and_then(|job| job.thread.join().ok()?.ok());
            if let Some(project) = project {
                let mut project = written.and_then(|it| it.project).unwrap_or(project);
                let warnings = project.write(unsaved, &path, options)?;
                return Ok(Written { warnings, fingerprint: None, project: Some(project) });
            }
            options.guard = options.guard.expecting(written.map_or(seen, |it| it.fingerprint));
            let warnings = format::write(&dungeon, &path, &options)?;
            Ok(Written { warnings, fingerprint: Fingerprint::of(&path), project: None })
        });
        let mut last = request.clone();
        // Leave to replace any file holds for this once.
        last.project.iter_mut().for_each(|it| _ = it.seen.get_or_insert_default());
        self.last = Some(last);
        self.jobs.push(Job { request, thread });
    }

    /// Shows how far they are, and says how those that have ended went.
    pub fn show(&mut self, ctx: &Context, notices: &mut Notices) {
        let ended: Vec<_> = self.jobs.extract_if(.., |job| job.thread.is_finished()).collect();
        ended.into_iter().for_each(|job| _ = self.report(job, notices));
        if self.jobs.is_empty() {
            return;
        }
        ctx.request_repaint_after_secs(POLL_SECONDS);
        let area = Area::new(Id::new("exports")).anchor(Align2::CENTER_TOP, [0.0, 96.0]);
        theme::float(ctx, area, theme::floating().inner_margin(10), |ui| {
            for Job { request, .. } in &self.jobs {
                let (title, progress) =
                    (format!("Exporting {}", request.name()), &request.options.progress);
                if progress_row(ui, &title, progress.share(), true) {
                    progress.cancel();
                }
            }
        });
    }

    /// Waits for `job`, and says how it went. Returns whether it wrote its file or was cancelled.
    fn report(&mut self, Job { request, thread }: Job, notices: &mut Notices) -> bool {
        let name = request.name();
        let failed = request.failure();
        let warned = format!("Exported {name}, with warnings");
        [&failed, &warned].into_iter().for_each(|title| notices.withdraw(title));
        match thread.join() {
            Ok(Ok(Written { warnings, fingerprint, project })) => {
                match warnings.iter().all(|warning| request.known.contains(warning)) {
                    true => notices.toast(format_args!("Exported {name}")),
                    false => notices.warn(warned, &warnings),
                }
                if let Some(last) = self.last.as_mut().filter(|last| last.path == request.path) {
                    (last.known, last.seen, last.project) = (warnings, fingerprint, project);
                }
                return true;
            }
            Ok(Err(error)) if matches!(error.cause(), Cause::Cancelled) => {
                notices.toast(format_args!("The export of {name} was cancelled"));
                return true;
            }
            Ok(Err(error)) if self.is_last_changed(&error) => self.refused.push(request),
            Ok(Err(error)) => notices.error(failed, error),
            Err(_) => notices.error(failed, "it stopped half way"),
        }
        false
    }

    fn is_last_changed(&self, error: &FileError) -> bool {
        let is_written = |last: &ExportRequest| match last.project {
            Some(_) => error.path().parent() == Some(&last.path),
            None => last.path == error.path(),
        };
        matches!(error.cause(), Cause::Changed) && self.last.as_ref().is_some_and(is_written)
    }

    /// Waits for them all, and says whether none has failed.
    pub fn finish(&mut self, notices: &mut Notices) -> bool {
        let mut are_written = true;
        for job in std::mem::take(&mut self.jobs) {
            are_written &= self.report(job, notices);
        }
        are_written
    }
}
