//! A bar on a terminal's standard error, for work that takes long enough to need one.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::format::Progress;

/// How often it is drawn, and so how long work must take for it to show.
const PERIOD: Duration = Duration::from_millis(250);
const WIDTH: usize = 30;

/// Shows `progress` while `work` runs, and leaves the line empty.
pub(super) fn showing<T>(progress: &Progress, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    thread::scope(|scope| {
        let (_working, done) = mpsc::channel::<()>();
        scope.spawn(move || {
            let mut shown = 0;
            while done.recv_timeout(PERIOD) == Err(RecvTimeoutError::Timeout) {
                let share = progress.share();
                let bar = "#".repeat((share * WIDTH as f32) as usize);
                let line = format!("writing [{bar:WIDTH$}] {:3.0}%", share * 100.0);
                shown = line.len();
                _ = write!(io::stderr(), "\r{line}");
            }
            if shown > 0 {
                _ = write!(io::stderr(), "\r{:shown$}\r", "");
            }
        });
        work()
    })
}
