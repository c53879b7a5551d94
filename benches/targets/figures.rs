//! Timing work, and printing figures beside their targets.

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use cpu_time::ThreadTime;

/// Prints figures, and remembers whether all met their targets.
#[derive(Default)]
pub struct Figures {
    any_missed: bool,
}

impl Figures {
    /// A figure that has no target.
    pub fn note(&self, what: &str, value: f64, unit: &str) {
        println!("  {what:<64} {value:>9.2} {unit}");
    }

    pub fn at_least(&mut self, what: &str, value: f64, target: f64, unit: &str) {
        self.judge(what, value, unit, &format!("at least {target}"), value >= target);
    }

    pub fn at_most(&mut self, what: &str, value: f64, target: f64, unit: &str) {
        self.judge(what, value, unit, &format!("at most {target}"), value <= target);
    }

    pub fn any_missed(&self) -> bool {
        self.any_missed
    }

    fn judge(&mut self, what: &str, value: f64, unit: &str, target: &str, met: bool) {
        let verdict = if met { "met" } else { "MISSED" };
        self.note(what, value, &format!("{unit:<3} {target}: {verdict}"));
        self.any_missed |= !met;
    }
}

/// What `work` returns, and the milliseconds that it took.
pub fn timed<R>(work: impl FnOnce() -> R) -> (R, f64) {
    let start = Instant::now();
    let result = black_box(work());
    (result, start.elapsed().as_secs_f64() * 1000.0)
}

/// The same by this thread's own clock, which stops while other programs have the core.
pub fn on_this_thread<R>(work: impl FnOnce() -> R) -> (R, f64) {
    let start = ThreadTime::now();
    let result = black_box(work());
    (result, start.elapsed().as_secs_f64() * 1000.0)
}

/// The milliseconds of the quickest of several runs, which other programs disturbed least.
pub fn quickest<R>(runs: usize, mut work: impl FnMut() -> R) -> f64 {
    (0..runs).map(|_| timed(&mut work).1).fold(f64::INFINITY, f64::min)
}

/// The milliseconds of processor time that a program takes on all cores, which Linux counts in
/// hundredths of a second. It must exit with `code`.
pub fn processor_time(command: &mut Command, code: i32) -> f64 {
    let (status, milliseconds) = with_processor_time(|| command.status().expect("a program"));
    assert_eq!(status.code(), Some(code), "{command:?}");
    milliseconds
}

/// What `run` returns, and the [`processor_time`] of the programs that it waits for.
pub fn with_processor_time<R>(run: impl FnOnce() -> R) -> (R, f64) {
    let of_children = || -> f64 {
        let stat = std::fs::read_to_string("/proc/self/stat").expect("needs Linux");
        let (_, after_name) = stat.rsplit_once(')').expect("a program's name");
        let user_and_system = after_name.split_whitespace().skip(13).take(2);
        user_and_system.map(|ticks| ticks.parse::<f64>().expect("a number") * 10.0).sum()
    };
    let before = of_children();
    (run(), of_children() - before)
}
