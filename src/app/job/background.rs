//! A value that takes a search of the map to work out, and that a panel can do without for a while.

use std::sync::mpsc::RecvTimeoutError;

use egui::Context;

use super::{Job, REPAINT_SECONDS, Work, discard};

/// Is worked out again by a job whenever its key changes. It holds back no input.
pub struct Background<K, V> {
    key: Option<K>,
    job: Option<Job<V>>,
    value: Option<V>,
}

impl<K, V> Default for Background<K, V> {
    fn default() -> Self {
        Self { key: None, job: None, value: None }
    }
}

impl<K: PartialEq, V: Send + 'static> Background<K, V> {
    /// Starts `work` if `key` is new, and takes in a result. Call it in each frame that needs one.
    pub fn follow(&mut self, ctx: &Context, key: K, work: impl FnOnce() -> V + Send + 'static) {
        if self.key.replace(key) != self.key {
            self.job = Some(Job::start(ctx, Work::new("A search", 0), work));
        }
        match self.job.as_mut().map(Job::receive) {
            None => {}
            Some(Err(RecvTimeoutError::Timeout)) => ctx.request_repaint_after_secs(REPAINT_SECONDS),
            Some(result) => {
                discard(std::mem::replace(&mut self.value, result.ok()));
                self.job = None;
            }
        }
    }

    /// The newest value, which may be that of an earlier key.
    pub fn latest(&self) -> Option<&V> {
        self.value.as_ref()
    }

    /// That of the last key, once it is there.
    pub fn current(&self) -> Option<&V> {
        self.latest().filter(|_| !self.is_running())
    }

    /// Takes the newest value away. Its key is not worked on again.
    pub fn take(&mut self) -> Option<V> {
        self.value.take()
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }
}
