//! Loading and saving a large dungeon, and the memory that `info` takes for it.

use std::fs;
use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};

use undercroft::dungeon::Dungeon;
use undercroft::generate::{Recipe, Style};
use undercroft::grid::{Size, Trait};
use undercroft::path::Route;

use crate::figures::{Figures, quickest};

pub fn native(figures: &mut Figures) {
    let size = Size::new(1024, 1024).expect("a size within the limit");
    let mut dungeon = Recipe::new(Style::Rooms, 1).generate(size).expect("room for rooms");
    let doors: Vec<_> = dungeon.grid().find(Trait::Door).map(|(door, _)| door.cell).collect();
    dungeon.routes_mut().push(Route::new("across", vec![doors[0], doors[doors.len() - 1]]));
    let folder = tempfile::tempdir().expect("a scratch folder");
    let path = folder.path().join("large.ron");

    let save = quickest(5, || dungeon.save(&path).expect("a save"));
    figures.at_most("1024×1024, furnished and walled: save", save, 1000.0, "ms");
    let load = quickest(5, || Dungeon::load(&path).expect("a load"));
    figures.at_most("1024×1024, furnished and walled: load", load, 1000.0, "ms");
    match peak_of_info(dungeon, &path) {
        Some(peak) => figures.at_most("1024×1024: the peak memory of `info`", peak, 100.0, "MB"),
        None => println!("  peak memory is measured on Linux only"),
    }
}

/// The most memory that the real program holds, in megabytes.
fn peak_of_info(mut dungeon: Dungeon, path: &Path) -> Option<f64> {
    // A name too long for the pipe keeps the program alive, its work done, while it is looked at.
    dungeon.set_name("x".repeat(1 << 18));
    dungeon.save(path).expect("a save");
    let mut info = Command::new(env!("CARGO_BIN_EXE_undercroft"));
    let mut info = info.arg("info").arg(path).stdout(Stdio::piped()).spawn().expect("the program");
    let mut out = info.stdout.take().expect("a pipe");
    out.read_exact(&mut [0]).expect("a description");
    let status = fs::read_to_string(format!("/proc/{}/status", info.id()));
    drop(out);
    assert!(info.wait().expect("an exit").success());
    let status = status.ok()?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).expect("a peak");
    let kibibytes: f64 = peak.trim_end_matches("kB").trim().parse().expect("a number");
    Some(kibibytes * 1024.0 / 1e6)
}
