//! A copy of unsaved work, kept up to date by a thread of its own, for recovery after a crash.

mod orphan;
mod slot;

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use egui::Context;

use super::Origin;
use crate::dungeon::Dungeon;
use crate::file::FileError;
use slot::Slot;

pub(super) use orphan::Orphan;

/// The edits of this long go into one write. Further edits don't put it off.
const DELAY: Duration = Duration::from_secs(1);

/// The document at one moment.
#[derive(Clone)]
pub(super) struct Snapshot {
    pub dungeon: Dungeon,
    pub origin: Origin,
}

enum Message {
    Keep(Box<Snapshot>),
    Adopt(Slot),
    Discard,
    Stop,
}

/// One running editor's autosave. Dropping it writes what is waiting, and leaves the file.
pub(super) struct Autosave {
    messages: Sender<Message>,
    errors: Receiver<FileError>,
    thread: Option<JoinHandle<()>>,
}

impl Autosave {
    /// `ctx` is woken if a write fails.
    pub fn new(folder: PathBuf, ctx: Context) -> Self {
        let ((messages, inbox), (outbox, errors)) = (channel(), channel());
        let writer = Writer { folder, slot: None, outbox, ctx, unwritten: None, is_failing: false };
        Self { messages, errors, thread: Some(std::thread::spawn(move || writer.run(&inbox))) }
    }

    pub fn keep(&self, snapshot: Snapshot) {
        self.messages.send(Message::Keep(Box::new(snapshot))).ok();
    }

    /// Goes on in the file of work that was just recovered, so that it is never without one.
    pub fn adopt(&self, orphan: Orphan) {
        self.messages.send(Message::Adopt(orphan.slot)).ok();
    }

    /// Removes the file, since the work was saved or given up.
    pub fn discard(&self) {
        self.messages.send(Message::Discard).ok();
    }

    /// Waits until every message so far is handled, and takes no more.
    pub fn finish(&mut self) {
        self.messages.send(Message::Stop).ok();
        self.thread.take().map(JoinHandle::join);
    }

    /// Why it has stopped working. A run of failures is reported once.
    pub fn take_error(&self) -> Option<FileError> {
        self.errors.try_recv().ok()
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        self.finish();
    }
}

struct Writer {
    folder: PathBuf,
    slot: Option<Slot>,
    outbox: Sender<FileError>,
    ctx: Context,
    /// The newest work that is not on the disk. If its write fails, it is tried again at the end.
    unwritten: Option<Snapshot>,
    is_failing: bool,
}

impl Writer {
    fn run(mut self, messages: &Receiver<Message>) {
        let mut due: Option<Instant> = None;
        loop {
            if due.take_if(|due| *due <= Instant::now()).is_some() {
                self.write();
            }
            let wait = due.map_or(Duration::MAX, |due| due.duration_since(Instant::now()));
            match messages.recv_timeout(wait) {
                Ok(Message::Keep(snapshot)) => {
                    self.unwritten = Some(*snapshot);
                    due.get_or_insert(Instant::now() + DELAY);
                }
                Ok(Message::Adopt(slot)) => self.slot = Some(slot),
                Ok(Message::Discard) => {
                    (due, self.unwritten, self.is_failing) = (None, None, false);
                    self.slot.take().into_iter().for_each(Slot::discard);
                }
                Ok(Message::Stop) | Err(RecvTimeoutError::Disconnected) => return self.write(),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    fn write(&mut self) {
        let Some(snapshot) = self.unwritten.clone() else { return };
        let slot = self.slot.take().map_or_else(|| Slot::fresh(&self.folder), Ok);
        let outcome = slot.and_then(|slot| self.slot.insert(slot).write(snapshot));
        self.unwritten.take_if(|_| outcome.is_ok());
        let was_failing = std::mem::replace(&mut self.is_failing, outcome.is_err());
        if let Some(error) = outcome.err().filter(|_| !was_failing) {
            self.outbox.send(error).ok();
            self.ctx.request_repaint();
        }
    }
}
