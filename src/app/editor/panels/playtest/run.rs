//! One playtest, on a thread of its own.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;

use egui::Context;

use super::Report;
use crate::dungeon::Dungeon;
use crate::game::Playtest;

/// Lets a game's bot play once for each seed, or says why it can't. It gives the [`Reporter`] its
/// results often, and at the end.
pub type Tester = fn(&Dungeon, Range<u64>, &mut Reporter) -> Result<(), PlaytestError>;

/// The game's own reason for not starting on a dungeon.
pub type PlaytestError = Box<dyn std::error::Error + Send + Sync>;

type Update = Result<Playtest<Report>, PlaytestError>;

/// The thread's end of a run.
pub struct Reporter {
    sender: Sender<Update>,
    is_cancelled: Arc<AtomicBool>,
    ctx: Context,
    played: u64,
}

impl Reporter {
    /// Passes on `test` if another game has ended, and says whether to go on.
    pub fn update<F>(
        &mut self,
        test: &Playtest<F>,
        report: impl FnOnce(&Playtest<F>) -> Report,
    ) -> ControlFlow<()> {
        if std::mem::replace(&mut self.played, test.played()) != test.played() {
            let &Playtest { planned, won, lost, stalled, .. } = test;
            let findings = report(test);
            let _ = self.sender.send(Ok(Playtest { planned, won, lost, stalled, findings }));
            self.ctx.request_repaint();
        }
        match self.is_cancelled.load(Ordering::Relaxed) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }
}

/// A playtest that is under way or over. Dropping it stops it.
pub(super) struct Run {
    /// The dungeon as it was tested.
    pub dungeon: Dungeon,
    /// The results so far, or why there can be none.
    pub latest: Update,
    /// It is there for as long as the test goes on.
    updates: Option<Receiver<Update>>,
    is_cancelled: Arc<AtomicBool>,
}

impl Run {
    pub fn start(ctx: &Context, tester: Tester, dungeon: &Dungeon, games: u64) -> Self {
        let ((sender, updates), is_cancelled) = (mpsc::channel(), Arc::<AtomicBool>::default());
        let (ctx, copy) = (ctx.clone(), dungeon.clone());
        let mut reporter =
            Reporter { sender, is_cancelled: is_cancelled.clone(), ctx: ctx.clone(), played: 0 };
        thread::spawn(move || {
            if let Err(cause) = tester(&copy, 0..games, &mut reporter) {
                let _ = reporter.sender.send(Err(cause));
            }
            drop(reporter);
            ctx.request_repaint();
        });
        let latest = Ok(Playtest { planned: games, ..Playtest::default() });
        Self { dungeon: dungeon.clone(), latest, updates: Some(updates), is_cancelled }
    }

    /// Takes in what has arrived.
    pub fn collect(&mut self) {
        while let Some(updates) = &self.updates {
            match updates.try_recv() {
                Ok(latest) => self.latest = latest,
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => self.updates = None,
            }
        }
    }

    pub fn is_running(&self) -> bool {
        self.updates.is_some()
    }

    /// Stops it, and keeps the results of the games that have ended.
    pub fn cancel(&mut self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
        self.updates = None;
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.cancel();
    }
}
