//! The time and memory of the real program on vast generated maps.

use std::ffi::OsStr;
use std::process::{Command, Stdio};
use std::time::Duration;

use undercroft::generate::Style;

use crate::figures::{Figures, quickest};

const LARGE: u32 = 1024;
/// A tenth of the cells.
const SMALL: u32 = 324;
const RUNS: usize = 5;
const COMMANDS: [&str; 4] = ["generate", "info", "check", "convert"];

struct Cost {
    milliseconds: f64,
    /// Unknown where there is no `/proc`.
    megabytes: Option<f64>,
}

pub fn commands(figures: &mut Figures) {
    for &style in Style::ALL {
        let (small, large) = (costs(style, SMALL), costs(style, LARGE));
        // The targets are for a million cells, which each storey has.
        let storeys = f64::from(style.storeys());
        for ((command, small), large) in COMMANDS.into_iter().zip(small).zip(large) {
            let what = format!("{command}, {}, {LARGE}×{LARGE}", style.name());
            figures.at_most(&what, large.milliseconds, 1000.0 * storeys, "ms");
            match large.megabytes {
                Some(megabytes) => {
                    figures.at_most("  peak memory", megabytes, 100.0 * storeys, "MB")
                }
                None => println!("    peak memory can't be read on this system"),
            }
            let growth = large.milliseconds / small.milliseconds;
            figures.at_most(&format!("  time against {SMALL}×{SMALL}"), growth, 12.0, "×");
        }
    }
}

/// The cost of each of [`COMMANDS`].
fn costs(style: Style, side: u32) -> [Cost; 4] {
    let folder = tempfile::tempdir().unwrap();
    let (map, copy) = (folder.path().join("map.ron"), folder.path().join("copy.ron"));
    let (size, style) = (format!("--size={side}x{side}"), format!("--style={}", style.name()));
    let arguments: [&[&dyn AsRef<OsStr>]; 4] =
        [&[&"--seed=1", &size, &style, &"-o", &map], &[&map], &[&map], &[&map, &copy]];
    std::array::from_fn(|index| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_undercroft"));
        command.arg(COMMANDS[index]).args(arguments[index]).stdout(Stdio::null());
        let milliseconds = quickest(RUNS, || assert!(command.status().unwrap().success()));
        Cost { milliseconds, megabytes: peak_megabytes(&mut command) }
    })
}

/// The kernel's high-water mark of the program's memory, read each millisecond until it ends.
pub fn peak_megabytes(command: &mut Command) -> Option<f64> {
    let mut child = command.spawn().unwrap();
    let status = format!("/proc/{}/status", child.id());
    let mut peak = None;
    while child.try_wait().unwrap().is_none() {
        let text = std::fs::read_to_string(&status).unwrap_or_default();
        let line = text.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        peak = line.and_then(|line| line.split_whitespace().next()?.parse::<f64>().ok()).or(peak);
        std::thread::sleep(Duration::from_millis(1));
    }
    peak.map(|kibibytes| kibibytes * 1024.0 / 1e6)
}
