//! The document's job: an edit, a read or a write that may take longer than a frame. While one runs,
//! nothing else may change the document.

use std::mem;

use super::Document;
use crate::app::job::{self, Cancel, Ending, Job, Work};
use crate::app::notice::Notices;
use crate::app::services::Services;
use crate::edit::{Command, Editor, Gesture, Outcome};

/// What a job has left for the UI thread to do.
pub(super) type Finish = Box<dyn FnOnce(&mut Document, &mut Services) + Send>;

impl Document {
    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// Runs `command`, and tells the user of a refusal or a warning.
    pub fn run_command(&mut self, command: Command, services: &mut Services) {
        if self.editor.is_quick(&command) && !self.is_busy() {
            return report(self.editor.run(command), &mut services.notices);
        }
        let then = |outcome, _: &mut _, it: &mut Services| report(outcome, &mut it.notices);
        let mut work = self.work(command.activity());
        if matches!(command, Command::WritePack(_)) {
            work.cancel = Cancel::Never;
        }
        self.edit(work, services, |editor| editor.run(command), then);
    }

    /// A job called `title`, on its map.
    pub fn work(&self, title: impl Into<String>) -> Work {
        Work::new(title, self.editor.dungeon().grid().cell_count())
    }

    /// Starts a job that does `change` to a snapshot of the editor. Unless it is stopped, that
    /// takes the editor's place, and `then` is given its result.
    pub fn edit<T: Send + 'static>(
        &mut self,
        work: Work,
        services: &mut Services,
        change: impl FnOnce(&mut Editor) -> T + Send + 'static,
        then: impl FnOnce(T, &mut Self, &mut Services) + Send + 'static,
    ) {
        self.finish_job(services);
        let mut editor = self.editor.snapshot();
        let run = move || {
            let result = change(&mut editor);
            editor.prepare_frame();
            (editor, result)
        };
        self.start_job(work, services, run, |(editor, result), document, services| {
            document.replace_editor(editor);
            then(result, document, services);
        });
    }

    pub fn replace_editor(&mut self, editor: Editor) {
        job::discard(mem::replace(&mut self.editor, editor));
    }

    /// Starts a job that does `run`. Unless it is stopped, `then` is given its result.
    pub(super) fn start_job<T: Send + 'static>(
        &mut self,
        work: Work,
        services: &mut Services,
        run: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(T, &mut Self, &mut Services) + Send + 'static,
    ) {
        self.finish_job(services);
        self.job = Some(Job::start(&services.egui, work, move || -> Finish {
            let result = run();
            Box::new(move |document, services| then(result, document, services))
        }));
        self.poll_job(services);
    }

    /// Takes in the result of its job, if that has ended, and says how it did.
    pub fn poll_job(&mut self, services: &mut Services) -> Option<Ending<()>> {
        let Ending::Done(finish) = Job::poll(&mut self.job, &mut services.notices)? else {
            // The job may have been a part of a stroke.
            _ = self.editor.run(Command::Pointer(Gesture::Cancel));
            return Some(Ending::Stopped);
        };
        finish(self, services);
        Some(Ending::Done(()))
    }

    /// Blocks until it has no job.
    pub fn finish_job(&mut self, services: &mut Services) {
        while let Some(job) = &mut self.job {
            job.insist();
            self.poll_job(services);
        }
    }

    /// See [`Job::show`].
    pub fn show_job(&mut self, ctx: &egui::Context) {
        self.job.iter_mut().for_each(|job| job.show(ctx));
    }
}

/// Tells the user of a refusal or a warning.
pub fn report(outcome: Outcome, notices: &mut Notices) {
    match outcome {
        Ok(None) => {}
        Ok(Some(warning)) => notices.toast(warning),
        Err(refusal) => notices.toast(refusal),
    }
}
