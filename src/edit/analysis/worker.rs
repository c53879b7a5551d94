//! A background thread that runs the newest job it was given.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

/// Does jobs on a thread of its own, which sleeps when there is none and ends with the worker.
/// A job that a newer one overtakes before it is begun is dropped.
pub struct Worker<Job, Answer> {
    jobs: Sender<(u64, Job)>,
    answers: Receiver<(u64, Arc<Answer>)>,
    asked: u64,
    latest: Option<(u64, Arc<Answer>)>,
}

impl<Job: Send + 'static, Answer: PartialEq + Send + Sync + 'static> Worker<Job, Answer> {
    /// `wake` is called, on the worker's thread, for each answer that differs from the last.
    pub fn new(
        mut state: impl FnMut(Job) -> Answer + Send + 'static,
        wake: impl Fn() + Send + 'static,
    ) -> Self {
        let ((jobs, inbox), (outbox, answers)) = (mpsc::channel(), mpsc::channel());
        thread::spawn(move || {
            let mut last = None;
            while let Ok(first) = inbox.recv() {
                let (number, job) = inbox.try_iter().last().unwrap_or(first);
                let answer = Arc::new(state(job));
                let is_news = last.replace(Arc::clone(&answer)).is_none_or(|last| last != answer);
                if outbox.send((number, answer)).is_ok() && is_news {
                    wake();
                }
            }
        });
        Self { jobs, answers, asked: 0, latest: None }
    }

    pub fn ask(&mut self, job: Job) {
        self.asked += u64::from(self.jobs.send((self.asked + 1, job)).is_ok());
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
