//! Work that may take longer than a frame: a large edit, opening, saving, starting a game.
//!
//! A job runs on a snapshot, on a thread of its own. The frame that starts it waits a moment, so a
//! short one is over in that frame. During a longer one the window draws what it had, holds back the
//! user's input until the result is in, and shows the progress. Uses `grid`, `format` and egui.

mod background;
mod held_input;

use std::sync::LazyLock;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::Duration;

use egui::{Align2, Area, Context, CursorIcon, Id, Order, ProgressBar, Ui};

use super::notice::Notices;
use super::theme;
use crate::format::Progress;
use crate::grid::Interrupt;

pub use background::Background;
pub use held_input::HeldInput;

/// A map or a change of up to this many cells is drawn with no job to prepare for that.
pub const MOST_CELLS_AT_ONCE: usize = 256 * 256;
/// How long the frame that starts a job waits for it. Tests wait to the end, unless they say not to.
const PATIENCE: Duration = if cfg!(test) { Duration::MAX } else { Duration::from_millis(25) };
/// A job that is over sooner than this shows no progress.
const QUIET_SECONDS: f64 = 0.25;
const REPAINT_SECONDS: f32 = 0.05;
/// No edit knows how much is left. The bar is half full after this many passes over the map.
const USUAL_PASSES: usize = 4;

/// What a job is, for the user.
pub struct Work {
    /// Such as "Rotating".
    pub title: String,
    /// About how many cells its map has.
    pub cells: usize,
    pub cancel: Cancel,
}

/// How a job can be cancelled.
pub enum Cancel {
    /// It changes nothing but its snapshot, which is dropped.
    AtOnce,
    /// It writes files, and ends with an error of its own if this asks it to in time.
    Through(Progress),
    Never,
}

impl Work {
    /// One that changes nothing but its snapshot.
    pub fn new(title: impl Into<String>, cells: usize) -> Self {
        Self { title: title.into(), cells, cancel: Cancel::AtOnce }
    }

    /// One that reads a file, whose map may have any size.
    pub fn reading(title: String) -> Self {
        Self::new(title, 1 << 20)
    }
}

pub struct Job<T> {
    work: Work,
    result: Receiver<T>,
    interrupt: Interrupt,
    /// How long it is next waited for.
    patience: Duration,
    /// The time of the first frame that ended without it.
    began: Option<f64>,
    is_cancelled: bool,
}

/// How a job has ended.
pub enum Ending<T> {
    Done(T),
    /// It was cancelled, or has panicked. A notice says which.
    Stopped,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(ctx: &Context, work: Work, run: impl FnOnce() -> T + Send + 'static) -> Self {
        let ((sender, result), interrupt) = (channel(), Interrupt::default());
        let (waker, installed) = (ctx.clone(), interrupt.clone());
        let patience = ctx.data(|data| data.get_temp(Id::new("patience"))).unwrap_or(PATIENCE);
        thread::spawn(move || {
            let began = std::time::Instant::now();
            installed.install();
            if sender.send(run()).is_ok() && began.elapsed() >= patience {
                waker.request_repaint();
            }
        });
        Self { work, result, interrupt, patience, began: None, is_cancelled: false }
    }

    /// Takes the job out of `slot` if it has ended. The first call waits a moment for that.
    pub fn poll(slot: &mut Option<Self>, notices: &mut Notices) -> Option<Ending<T>> {
        let job = slot.as_mut()?;
        let ending = match (job.is_cancelled, job.receive()) {
            (false, Err(RecvTimeoutError::Timeout)) => return None,
            (false, Ok(result)) => Ending::Done(result),
            (false, Err(RecvTimeoutError::Disconnected)) => {
                let title = format_args!("{} stopped half way", job.work.title);
                notices.error(title, "This is a fault in the program. The dungeon is as it was.");
                Ending::Stopped
            }
            (true, result) => {
                discard(result);
                notices.toast("Cancelled");
                Ending::Stopped
            }
        };
        *slot = None;
        Some(ending)
    }

    /// Makes the next [`poll`](Self::poll) wait to its end, unless it is cancelled.
    pub fn insist(&mut self) {
        self.patience = if self.is_cancelled { Duration::ZERO } else { Duration::MAX / 2 };
    }

    fn receive(&mut self) -> Result<T, RecvTimeoutError> {
        let patience = std::mem::take(&mut self.patience);
        let result = self.result.recv_timeout(patience);
        // A test that expects no panic must not pass over one.
        assert!(result.is_ok() || patience != Duration::MAX, "{} has panicked", self.work.title);
        result
    }

    /// Holds back the user's input and, once it has lasted, shows how far it is, with Cancel.
    pub fn show(&mut self, ctx: &Context) {
        let now = ctx.input(|input| input.time);
        ctx.request_repaint_after_secs(REPAINT_SECONDS);
        if now - *self.began.get_or_insert(now) < QUIET_SECONDS {
            return HeldInput::of(ctx, |input| input.hold(None));
        }
        ctx.set_cursor_icon(CursorIcon::Progress);
        let area = Area::new(Id::new("job")).anchor(Align2::CENTER_TOP, [0.0, 150.0]);
        let frame = theme::floating().stroke((1.0, theme::GOLD)).inner_margin(12);
        let can_cancel = !matches!(self.work.cancel, Cancel::Never);
        let shown = area.order(Order::Tooltip).show(ctx, |ui| {
            let title = format!("{}…", self.work.title);
            frame.show(ui, |ui| progress_row(ui, &title, self.share(), can_cancel)).inner
        });
        let is_escaped = HeldInput::of(ctx, |input| {
            input.hold(Some(shown.response.rect));
            input.take_escape()
        });
        if shown.inner || is_escaped {
            self.cancel();
            ctx.request_repaint();
        }
    }

    fn share(&self) -> f32 {
        let done = self.interrupt.cells() as f32;
        match &self.work.cancel {
            Cancel::Through(progress) => progress.share(),
            _ => done / (done + (USUAL_PASSES * self.work.cells).max(1) as f32),
        }
    }

    fn cancel(&mut self) {
        match &self.work.cancel {
            Cancel::AtOnce => self.is_cancelled = true,
            Cancel::Through(progress) => progress.cancel(),
            Cancel::Never => {}
        }
    }
}

/// Nobody wants its result, so it stops, unless it writes files.
impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        if matches!(self.work.cancel, Cancel::AtOnce) {
            self.interrupt.raise();
        }
    }
}

/// A title, a bar and a Cancel button, and whether that was clicked.
pub fn progress_row(ui: &mut Ui, title: &str, share: f32, can_cancel: bool) -> bool {
    let row = ui.horizontal(|ui| {
        ui.add(egui::Label::new(title).extend().selectable(false));
        ui.add(ProgressBar::new(share).fill(theme::GOLD).desired_width(160.0).desired_height(8.0));
        can_cancel && ui.button("Cancel").clicked()
    });
    row.inner
}

/// Drops `value` on another thread. Freeing a large map takes longer than a frame.
pub fn discard(value: impl Send + 'static) {
    static DISCARDED: LazyLock<Sender<Box<dyn Send>>> = LazyLock::new(|| {
        let (sender, values) = channel();
        thread::spawn(move || values.into_iter().for_each(drop));
        sender
    });
    _ = DISCARDED.send(Box::new(value));
}

/// From now on, no frame waits for a job.
#[cfg(test)]
pub fn never_wait(ctx: &Context) {
    ctx.data_mut(|data| data.insert_temp(Id::new("patience"), Duration::ZERO));
}
