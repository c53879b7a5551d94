//! File › Publish…: a form, the work on a thread, and a report from which the game can be tried.

mod form;
mod report;
mod system;

use std::path::PathBuf;
use std::thread::{self, JoinHandle};

use egui::Context;

use super::document::Document;
use super::question::Question;
use crate::edit::project::Unsaved;
use crate::file::FileError;
use crate::publish::{Options, Published, Runtime, publish};
use form::{Form, Platform};
use report::{Report, Servers};
#[cfg(test)]
pub(super) use system::fake;

const POLL_SECONDS: f32 = 0.1;

/// The dialog. It keeps its choices, and its games go on being served, while it is closed.
#[derive(Default)]
pub struct PublishDialog {
    form: Option<Form>,
    page: Page,
    job: Option<Job>,
    servers: Servers,
}

#[derive(Default)]
enum Page {
    #[default]
    Closed,
    Form,
    Working,
    Report(Report),
}

struct Job {
    folder: PathBuf,
    platform: Platform,
    thread: JoinHandle<Result<Published, FileError>>,
}

impl PublishDialog {
    /// Asks how to publish `document`, or what it is part of. Other tabs' work is `unsaved`.
    pub fn open(&mut self, document: &Document, unsaved: Vec<Unsaved>) {
        if self.job.is_some() {
            self.page = Page::Working;
            return;
        }
        self.form = Some(Form::new(document, unsaved, self.form.take()));
        self.page = Page::Form;
    }

    /// It takes the same as [`Self::open`], since work may go on while a game is being written.
    pub fn show(&mut self, ctx: &Context, document: &Document, unsaved: impl Fn() -> Vec<Unsaved>) {
        if let Some(Job { folder, platform, thread }) =
            self.job.take_if(|it| it.thread.is_finished())
        {
            let outcome = thread.join().map_err(|_| "it stopped half way".to_owned());
            match outcome.and_then(|it| it.map_err(|error| error.to_string())) {
                Ok(published) => self.page = Page::Report(Report::new(published, folder, platform)),
                Err(error) => {
                    self.open(document, unsaved());
                    self.form.iter_mut().for_each(|form| form.error = Some(error.clone()));
                }
            }
        }
        let stays = match (&mut self.page, &mut self.form) {
            (Page::Form, Some(form)) => match form.show(ctx) {
                Some(true) => return self.start(),
                answer => answer.is_none(),
            },
            (Page::Working, _) => {
                let question = Question::new("Publishing…", [("Keep editing", ())]);
                question.without_default().show(ctx, |ui| _ = ui.spinner()).is_none()
            }
            (Page::Report(report), _) => report.show(ctx, &mut self.servers),
            _ => false,
        };
        if !stays {
            self.page = Page::Closed;
        }
        if self.job.is_some() {
            ctx.request_repaint_after_secs(POLL_SECONDS);
        }
    }

    fn start(&mut self) {
        let Some(form) = &mut self.form else { return };
        let Some((folder, player)) = form.folder().zip(form.player()) else { return };
        let (source, target) = (form.source().to_owned(), folder.clone());
        let (title, unsaved) = (Some(form.title.clone()), form.unsaved.clone());
        let options = Options { title, unsaved, ..Options::default() };
        let platform = if let Runtime::Web(_) = player { Platform::Web } else { Platform::Desktop };
        let thread = thread::spawn(move || publish(&source, &target, &player, options));
        (self.job, self.page) = (Some(Job { folder, platform, thread }), Page::Working);
    }
}

/// Quitting waits for the game to be written.
impl Drop for PublishDialog {
    fn drop(&mut self) {
        _ = self.job.take().map(|job| job.thread.join());
    }
}
