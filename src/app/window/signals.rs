//! The signals that ask a program to end: SIGTERM, SIGHUP and SIGINT.

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

/// Calls `on_signal` for each, from a thread of its own. A second Ctrl+C ends the program at once.
pub(super) fn listen(on_signal: impl Fn() + Send + 'static) {
    let wanted = [SIGTERM, SIGINT].into_iter().chain((!ignores_hangups()).then_some(SIGHUP));
    // If this fails they end the program as a crash would, which the autosaves allow for.
    let Ok(mut signals) = Signals::new(wanted) else { return };
    std::thread::spawn(move || {
        let mut was_interrupted = false;
        for signal in signals.forever() {
            if signal == SIGINT && std::mem::replace(&mut was_interrupted, true) {
                _ = signal_hook::low_level::emulate_default_handler(SIGINT);
            }
            on_signal();
        }
    });
}

/// Whether the program was started with `nohup`, as far as the system tells.
fn ignores_hangups() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|digits| u64::from_str_radix(digits.trim(), 16).ok());
    mask.is_some_and(|bits| bits & 1 << (SIGHUP - 1) != 0)
}
