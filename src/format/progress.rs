//! Watching a long export, and stopping it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use crate::file::Cancelled;

/// How far the writing of a file has come. Clones share it, across threads too.
// All are equal: options that differ only in who watches write the same file.
#[derive(Clone, Debug, Default, derive_more::PartialEq)]
pub struct Progress(#[partial_eq(skip)] Arc<State>);

#[derive(Debug, Default)]
struct State {
    /// The bits of an `f32`.
    share: AtomicU32,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// How much is done, from 0 to 1.
    pub fn share(&self) -> f32 {
        f32::from_bits(self.0.share.load(Relaxed))
    }

    /// Makes the writing fail at its next step, with
    /// [`Cause::Cancelled`](crate::file::Cause::Cancelled). Earlier files stay as they were.
    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, Relaxed);
    }

    /// Records that `done` steps of `total` are over, and says whether to go on.
    pub(super) fn report(&self, done: usize, total: usize) -> Result<(), Cancelled> {
        self.0.share.store((done as f32 / total.max(1) as f32).to_bits(), Relaxed);
        if self.0.is_cancelled.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }
}
