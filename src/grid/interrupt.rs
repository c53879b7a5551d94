//! Following and stopping long work on a map, from another thread.
//!
//! The loops over many cells call [`checkpoint`], so no edit has to pass a token down. Stopped work
//! unwinds from there, and so must own all that it changes: a snapshot, and no file or lock.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

/// A thread reports after this many cells.
const CELLS_PER_REPORT: usize = 4096;

thread_local! {
    static UNREPORTED: Cell<usize> = const { Cell::new(0) };
    static INSTALLED: RefCell<Option<Interrupt>> = const { RefCell::new(None) };
}

/// Counts the cells that one thread goes over, and can end that thread. Clones share it.
#[derive(Clone, Default)]
pub(crate) struct Interrupt(Arc<State>);

#[derive(Default)]
struct State {
    cells: AtomicUsize,
    is_raised: AtomicBool,
}

impl Interrupt {
    /// Makes it the one of the calling thread.
    pub fn install(self) {
        INSTALLED.set(Some(self));
    }

    /// How many cells its thread has gone over.
    pub fn cells(&self) -> usize {
        self.0.cells.load(Relaxed)
    }

    /// Makes its thread unwind soon, with no message.
    pub fn raise(&self) {
        self.0.is_raised.store(true, Relaxed);
    }
}

/// Notes that this thread has gone over so many more `cells`.
#[inline]
pub(crate) fn checkpoint(cells: usize) {
    if cfg!(not(target_family = "wasm")) {
        UNREPORTED.set(UNREPORTED.get() + cells);
        if UNREPORTED.get() >= CELLS_PER_REPORT {
            report();
        }
    }
}

/// The last chance for this thread to be stopped. Call it before writing files.
pub(crate) fn final_checkpoint() {
    report();
    INSTALLED.set(None);
}

#[cold]
fn report() {
    let cells = UNREPORTED.take();
    INSTALLED.with_borrow(|installed| {
        let Some(Interrupt(state)) = installed else { return };
        state.cells.fetch_add(cells, Relaxed);
        if state.is_raised.load(Relaxed) {
            std::panic::resume_unwind(Box::new("interrupted"));
        }
    });
}
