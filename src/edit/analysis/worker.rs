//! A background thread that runs the newest job it was given.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

/// Does jobs on a thread of its own, which sleeps when there is none and ends with the worker.
/// A job is dropped if a newer one arrives before it starts.
pub struct Worker<Job, Answer> {
    jobs: Sender<(u64, Job)>,
    answers: Receiver<(u64, Arc<Answer>)>,
    asked: u64,
    latest: Option<(u64, Arc<Answer>)>,
    /// The last job that [`follow`](Self::follow) was given.
    followed: Option<Job>,
}

impl<Job: Send + 'static, Answer: PartialEq + Send + Sync + 'static> Worker<Job, Answer> {
    /// `wake` is called, on the worker's thread, for each answer that differs from the last.
    pub fn new(
        mut work: impl FnMut(Job) -> Answer + Send + 'static,
        wake: impl Fn() + Send + 'static,
    ) -> Self {
        let ((jobs, inbox), (outbox, answers)) = (mpsc::channel(), mpsc::channel());
        thread::spawn(move || {
            let mut last = None;
            while let Ok(first) = inbox.recv() {
                let (number, job) = inbox.try_iter().last().unwrap_or(first);
                let answer = Arc::new(work(job));
                let has_changed =
                    last.replace(Arc::clone(&answer)).is_none_or(|last| last != answer);
                if outbox.send((number, answer)).is_ok() && has_changed {
                    wake();
                }
            }
        });
        Self { jobs, answers, asked: 0, latest: None, followed: None }
    }

    pub fn ask(&mut self, job: Job) {
        self.asked += u64::from(self.jobs.send((self.asked + 1, job)).is_ok());
    }

    /// Collects the answers, and asks for `job` unless it equals the last.
    pub(super) fn follow(&mut self, job: Job)
    where
        Job: Clone + PartialEq,
    {
        self.collect();
        if self.followed.as_ref() != Some(&job) {
            self.ask(job.clone());
        }
        // Even an equal snapshot is kept: it shares chunks with the next, which so compares quickly.
        self.followed = Some(job);
    }

    /// Takes in the answers that have arrived.
    pub fn collect(&mut self) {
        self.latest = self.answers.try_iter().last().or(self.latest.take());
    }

    /// Blocks until the last job is answered.
    pub fn wait(&mut self) {
        while self.latest.as_ref().map_or(0, |(number, _)| *number) < self.asked
            && let Ok(answer) = self.answers.recv()
        {
            self.latest = Some(answer);
        }
    }

    /// The newest answer that was taken in. It may be to an earlier job than the last.
    pub fn answer(&self) -> Option<&Arc<Answer>> {
        self.latest.as_ref().map(|(_, answer)| answer)
    }
}
