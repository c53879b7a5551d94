//! The real program writing Universal VTT files at their default size.

use std::process::{Command, Stdio};

use undercroft::generate::{Recipe, Style};
use undercroft::grid::Size;

use crate::figures::{Figures, processor_time};

const RUNS: usize = 3;

pub fn universal_vtt(figures: &mut Figures) {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let (map, out) = (folder.path().join("map.ron"), folder.path().join("map.dd2vtt"));
    let size = Size::new(64, 64).expect("a size within the limit");
    for style in [Style::Rooms, Style::Caves, Style::Country] {
        Recipe::new(style, 1).generate(size).expect("room").save(&map).expect("a save");
        let mut command = Command::new(env!("CARGO_BIN_EXE_undercroft"));
        command.arg("convert").args([&map, &out]).stdout(Stdio::null()).stderr(Stdio::null());
        let least = (0..RUNS).map(|_| processor_time(&mut command, 0)).fold(f64::MAX, f64::min);
        let what = format!("Universal VTT, {}, 64×64: processor time", style.name());
        figures.at_most(&what, least, 1500.0, "ms");
        figures.note("  the file", out.metadata().expect("a file").len() as f64 / 1e6, "MB");
    }
}
