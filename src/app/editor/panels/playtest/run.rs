//! One playtest, on a thread of its own.

use std::ops::{ControlFlow, Range};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Arc, Weak};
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
    /// It is dropped to stop the test.
    run: Weak<()>,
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
        match self.run.strong_count() == 0 {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }
}

/// A playtest that is under way or over. Dropping it stops it.
pub struct Run {
    /// The dungeon as it was tested.
    pub dungeon: Dungeon,
    /// The results so far, or why there can be none.
    pub latest: Update,
    /// It is there for as long as the test goes on.
    updates: Option<(Receiver<Update>, Arc<()>)>,
}

impl Run {
    pub fn start(ctx: &Context, tester: Tester, dungeon: &Dungeon, games: u64) -> Self {
        let ((sender, updates), alive) = (mpsc::channel(), Arc::new(()));
        let (ctx, copy) = (ctx.clone(), dungeon.clone());
        let mut reporter =
            Reporter { sender, run: Arc::downgrade(&alive), ctx: ctx.clone(), played: 0 };
        thread::spawn(move || {
            if let Err(cause) = tester(&copy, 0..games, &mut reporter) {
                let _ = reporter.sender.send(Err(cause));
            }
            drop(reporter);
            ctx.request_repaint();
        });
        let latest = Ok(Playtest { planned: games, ..Playtest::default() });
        Self { dungeon: dungeon.clone(), latest, updates: Some((updates, alive)) }
    }

    /// Takes in what has arrived.
    pub fn collect(&mut self) {
        while let Some((updates, _)) = &self.updates {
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
        self.updates = None;
    }
}
