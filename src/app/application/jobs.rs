//! What the app does while a job runs: nothing else, until it has ended. Then what was asked for
//! meanwhile is done in its order, or dropped if the job was stopped.

use egui::Context;

use super::{App, Screen};
use crate::app::command::AppCommand;
use crate::app::job::{Ending, HeldInput, Job, Work};

/// Something for the app to do later.
pub(super) type Deferred = Box<dyn FnOnce(&mut App) + Send>;

impl App {
    pub(super) fn is_busy(&self) -> bool {
        self.job.is_some() || self.documents.all().iter().any(|open| open.document.is_busy())
    }

    /// Whether no job runs, and nothing is left that waited for one.
    pub fn is_idle(&self) -> bool {
        let screen = self.documents.active().screen.as_ref();
        !self.is_busy()
            && self.waiting.is_empty()
            && !(matches!(self.screen, Screen::Editor) && screen.is_some_and(|it| it.has_waiting()))
            && HeldInput::of(&self.services.egui, |input| input.is_empty())
    }

    /// For the window's close button, which comes after all that the user has done so far.
    pub fn ask_to_quit(&mut self) {
        self.wants_to_quit = !self.is_idle();
        if !self.wants_to_quit {
            self.handle(AppCommand::Quit);
        }
    }

    /// Starts a job that does `run`. Unless it is stopped, `then` is given its result.
    pub(super) fn start_job<T: Send + 'static>(
        &mut self,
        work: Work,
        run: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(T, &mut Self) + Send + 'static,
    ) {
        self.finish_job();
        self.job = Some(Job::start(&self.services.egui, work, move || -> Deferred {
            let result = run();
            Box::new(move |app| then(result, app))
        }));
        self.poll_job();
    }

    /// Blocks until it has no job of its own.
    pub(super) fn finish_job(&mut self) {
        while let Some(job) = &mut self.job {
            job.insist();
            self.poll_job();
        }
    }

    fn poll_job(&mut self) {
        match Job::poll(&mut self.job, &mut self.services.notices) {
            Some(Ending::Done(finish)) => finish(self),
            Some(Ending::Stopped) => self.forget_waiting(),
            None => {}
        }
    }

    /// Takes in the results of the jobs that have ended. Call it first in a frame.
    pub(super) fn poll_jobs(&mut self) {
        self.poll_job();
        let all = self.documents.all_mut().iter_mut();
        let endings = all.filter_map(|open| open.document.poll_job(&mut self.services));
        if endings.filter(|ending| matches!(ending, Ending::Stopped)).count() > 0 {
            self.forget_waiting();
        }
    }

    fn forget_waiting(&mut self) {
        self.waiting.clear();
        self.documents.active_mut().screen.iter_mut().for_each(|screen| screen.forget_waiting());
        HeldInput::of(&self.services.egui, HeldInput::forget_presses);
    }

    /// Does what has waited for a job, until something starts another.
    pub(super) fn run_waiting(&mut self) {
        while !self.is_busy()
            && let Some(next) = self.waiting.pop_front()
        {
            next(self);
        }
        if self.wants_to_quit {
            self.ask_to_quit();
        }
    }

    /// Shows the job that runs, or else lets the input go on. Call it last in a frame.
    pub(super) fn show_job(&mut self, ctx: &Context) {
        let busy = self.documents.all_mut().iter_mut().find(|open| open.document.is_busy());
        match (&mut self.job, busy) {
            (Some(job), _) => job.show(ctx),
            (None, Some(open)) => open.document.show_job(ctx),
            (None, None) => {
                HeldInput::of(ctx, HeldInput::release);
                if !self.is_idle() || self.wants_to_quit {
                    ctx.request_repaint();
                }
            }
        }
    }
}
