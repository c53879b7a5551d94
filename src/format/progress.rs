//! Watching a long export, and stopping it.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use crate::file::Cancelled;

/// How far the writing of a file has come. Clones share it, across threads too.
// All are equal: options that differ only in who watches write the same file.
#[derive(Clone, Debug, Default, derive_more::PartialEq)]
pub struct Progress {
    #[partial_eq(skip)]
    state: Arc<State>,
    /// The shares of the whole that come before and after the work that this one reports.
    #[partial_eq(skip)]
    others: [f32; 2],
}

#[derive(Debug, Default)]
struct State {
    /// The bits of an `f32`.
    share: AtomicU32,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// How much is done, from 0 to 1.
    pub fn share(&self) -> f32 {
        f32::from_bits(self.state.share.load(Relaxed))
    }

    /// Makes the writing fail at its next step, with
    /// [`Cause::Cancelled`](crate::file::Cause::Cancelled). Earlier files stay as they were.
    pub fn cancel(&self) {
        self.state.is_cancelled.store(true, Relaxed);
    }

    /// For the `nth` of `count` equal parts of the work.
    pub(super) fn part(&self, nth: usize, count: usize) -> Self {
        self.portion(nth..nth + 1, count)
    }

    /// For several of `count` equal parts.
    pub(super) fn portion(&self, parts: Range<usize>, count: usize) -> Self {
        let [before, after] = self.others;
        let share = |parts: usize| (1.0 - before - after) * parts as f32 / count as f32;
        let others = [before + share(parts.start), after + share(count - parts.end)];
        Self { state: self.state.clone(), others }
    }

    /// Records that `done` steps of `total` are over, and says whether to go on.
    pub(super) fn report(&self, done: usize, total: usize) -> Result<(), Cancelled> {
        let [before, after] = self.others;
        let share = before + (1.0 - before - after) * done as f32 / total.max(1) as f32;
        self.state.share.store(share.to_bits(), Relaxed);
        if self.state.is_cancelled.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }
}
