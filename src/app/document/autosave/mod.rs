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
    /// The context is woken if the write fails.
    Keep(Box<Snapshot>, Context),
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
    pub fn new(folder: PathBuf) -> Self {
        let ((messages, inbox), (outbox, errors)) = (channel(), channel());
        let writer = Writer { folder, slot: None, errors: outbox, unwritten: None };
        Self { messages, errors, thread: Some(std::thread::spawn(move || writer.run(&inbox))) }
    }

    pub fn keep(&self, snapshot: Snapshot, ctx: &Context) {
        self.messages.send(Message::Keep(Box::new(snapshot), ctx.clone())).ok();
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
    errors: Sender<FileError>,
    /// What the last write failed to keep. It is tried once more at the end.
    unwritten: Option<(Box<Snapshot>, Context)>,
}

impl Writer {
    fn run(mut self, messages: &Receiver<Message>) {
        let mut waiting: Option<(Box<Snapshot>, Context, Instant)> = None;
        loop {
            let message = match &waiting {
                Some((.., due)) if *due <= Instant::now() => Err(RecvTimeoutError::Timeout),
                Some((.., due)) => messages.recv_timeout(due.duration_since(Instant::now())),
                None => messages.recv().map_err(RecvTimeoutError::from),
            };
            match message {
                Ok(Message::Keep(snapshot, ctx)) => {
                    let due = waiting.map_or(Instant::now() + DELAY, |(.., due)| due);
                    waiting = Some((snapshot, ctx, due));
                }
                Ok(Message::Adopt(slot)) => self.slot = Some(slot),
                Ok(Message::Discard) => {
                    (waiting, self.unwritten) = (None, None);
                    self.slot.take().into_iter().for_each(Slot::discard);
                }
                Ok(Message::Stop) | Err(_) => {
                    let newest = waiting.take().map(|(snapshot, ctx, _)| (snapshot, ctx));
                    if let Some((snapshot, ctx)) = newest.or_else(|| self.unwritten.take()) {
                        self.write(snapshot, &ctx);
                    }
                    if !matches!(message, Err(RecvTimeoutError::Timeout)) {
                        return;
                    }
                }
            }
        }
    }

    fn write(&mut self, snapshot: Box<Snapshot>, ctx: &Context) {
        let slot = self.slot.take().map_or_else(|| Slot::fresh(&self.folder), Ok);
        let outcome = slot.and_then(|slot| self.slot.insert(slot).write((*snapshot).clone()));
        let unwritten = outcome.is_err().then(|| (snapshot, ctx.clone()));
        let was_failing = std::mem::replace(&mut self.unwritten, unwritten).is_some();
        if let Some(error) = outcome.err().filter(|_| !was_failing) {
            self.errors.send(error).ok();
            ctx.request_repaint();
        }
    }
}
