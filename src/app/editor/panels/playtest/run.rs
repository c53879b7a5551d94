//! One job of the bots', such as a playtest, on a thread of its own.

use std::ops::{ControlFlow, Range};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Arc, Weak};
use std::thread;

use egui::Context;

use super::Report;
use crate::dungeon::{Difficulty, Dungeon};
use crate::edit::Command;
use crate::game::Playtest;
use crate::game::defense::data::Setup;

/// Lets a game's bot play once for each seed, or says why it can't. It gives the [`Reporter`] its
/// results often, and at the end.
pub type Tester = fn(&Dungeon, Setup, Range<u64>, &mut Reporter) -> Result<(), PlaytestError>;

/// Finds the edit that gives a dungeon a difficulty, and gives it to the [`Reporter`].
pub type Scaler = fn(&Dungeon, Difficulty, Range<u64>, &mut Reporter) -> Result<(), PlaytestError>;

/// The game's own reason for not starting on a dungeon.
pub type PlaytestError = Box<dyn std::error::Error + Send + Sync>;

/// What a [`Scaler`] has found.
pub struct Scaling {
    pub edit: Option<Command>,
    /// What the edit does, or why there is none.
    pub text: String,
}

#[derive(Clone, Default, PartialEq)]
pub struct Progress {
    pub text: String,
    /// From 0 to 1.
    pub share: f32,
}

enum Update {
    Progress(Progress),
    Results(Result<Playtest<Report>, PlaytestError>),
    Scaling(Scaling),
}

/// The thread's end of a run.
pub struct Reporter {
    sender: Sender<Update>,
    /// It is dropped to stop the test.
    run: Weak<()>,
    ctx: Context,
    results: Playtest<Report>,
    progress: Progress,
    /// The part of the whole job that the present step is.
    pub step: Range<f32>,
}

impl Reporter {
    /// Passes on `test` if another game has ended, and says whether to go on.
    pub fn update<F>(
        &mut self,
        test: &Playtest<F>,
        report: impl FnOnce(&Playtest<F>) -> Report,
    ) -> ControlFlow<()> {
        if self.results.played() != test.played() {
            let &Playtest { planned, won, lost, stalled, .. } = test;
            self.results = Playtest { planned, won, lost, stalled, findings: report(test) };
            self.amend(|_| ());
        }
        self.count("Playing game", test)
    }

    /// Passes on the last results again, after `change` to their report.
    pub fn amend(&mut self, change: impl FnOnce(&mut Report)) {
        change(&mut self.results.findings);
        self.send(Update::Results(Ok(self.results.clone())));
    }

    /// Shows which game of `test` is being played, after `words`, and says whether to go on.
    pub fn count<F>(&mut self, words: &str, test: &Playtest<F>) -> ControlFlow<()> {
        let (played, planned) = (test.played(), test.planned);
        let text = format!("{words} {} of {planned}", planned.min(played + 1));
        self.show(&text, played as f32 / planned.max(1) as f32)
    }

    /// Shows what is being done and how much of the step is, and says whether to go on.
    pub fn show(&mut self, text: &str, done: f32) -> ControlFlow<()> {
        let share = egui::lerp(self.step.start..=self.step.end, done);
        let progress = Progress { text: text.to_owned(), share };
        if progress != self.progress {
            self.progress = progress.clone();
            self.send(Update::Progress(progress));
        }
        match self.run.strong_count() == 0 {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }

    pub fn scale(&mut self, scaling: Scaling) {
        self.send(Update::Scaling(scaling));
    }

    fn send(&self, update: Update) {
        let _ = self.sender.send(update);
        self.ctx.request_repaint();
    }
}

/// A job that is under way or over. Dropping it stops it.
pub struct Run {
    /// The dungeon as it was tested.
    pub dungeon: Dungeon,
    /// The results so far, or why there can be none.
    pub latest: Result<Playtest<Report>, PlaytestError>,
    pub scaling: Option<Scaling>,
    pub progress: Progress,
    /// It is there for as long as the job goes on.
    updates: Option<(Receiver<Update>, Arc<()>)>,
}

impl Run {
    /// Starts `job` on a copy of `dungeon`. Its progress says `text` at first.
    pub fn start(
        ctx: &Context,
        dungeon: &Dungeon,
        text: String,
        job: impl FnOnce(&Dungeon, &mut Reporter) -> Result<(), PlaytestError> + Send + 'static,
    ) -> Self {
        let ((sender, updates), alive) = (mpsc::channel(), Arc::new(()));
        let (ctx, copy, run) = (ctx.clone(), dungeon.clone(), Arc::downgrade(&alive));
        let (results, progress) = Default::default();
        let mut reporter =
            Reporter { sender, run, ctx: ctx.clone(), results, progress, step: 0.0..1.0 };
        ctx.request_repaint();
        thread::spawn(move || {
            if let Err(cause) = job(&copy, &mut reporter) {
                reporter.send(Update::Results(Err(cause)));
            }
            drop(reporter);
            ctx.request_repaint();
        });
        Self {
            dungeon: dungeon.clone(),
            latest: Ok(Playtest::default()),
            scaling: None,
            progress: Progress { text, share: 0.0 },
            updates: Some((updates, alive)),
        }
    }

    /// Takes in what has arrived.
    pub fn collect(&mut self) {
        while let Some((updates, _)) = &self.updates {
            match updates.try_recv() {
                Ok(Update::Progress(progress)) => self.progress = progress,
                Ok(Update::Results(latest)) => self.latest = latest,
                Ok(Update::Scaling(scaling)) => self.scaling = Some(scaling),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => self.updates = None,
            }
        }
    }

    pub fn is_running(&self) -> bool {
        self.updates.is_some()
    }

    /// Whether it was started on another dungeon than this.
    pub fn is_stale(&self, dungeon: &Dungeon) -> bool {
        self.dungeon != *dungeon || !self.dungeon.catalog().is(dungeon.catalog())
    }

    /// Stops it, and keeps the results of the games that have ended.
    pub fn cancel(&mut self) {
        self.updates = None;
    }
}
