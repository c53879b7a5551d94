//! The processor time and memory of the real program as it prints the largest maps.

use std::process::{Command, Stdio};

use crate::figures::{Figures, with_processor_time};
use crate::scale::peak_megabytes;

/// Rooms have the longest key, and caves the most lines.
const STYLES: [&str; 2] = ["rooms", "caves"];

pub fn plans(figures: &mut Figures) {
    let folder = tempfile::tempdir().unwrap();
    let program = |arguments: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_undercroft"));
        command.current_dir(&folder).args(arguments).stdout(Stdio::null()).stderr(Stdio::null());
        command
    };
    for style in STYLES {
        let generate =
            ["generate", "--seed=1", "--size=2048x2048", "--style", style, "-o", "map.ron"];
        assert!(program(&generate).status().unwrap().success());
        for format in ["SVG", "PDF"] {
            let name = format!("{style}.{}", format.to_lowercase());
            let (megabytes, milliseconds) = with_processor_time(|| {
                peak_megabytes(&mut program(&["convert", "map.ron", &name]))
            });
            let file = folder.path().join(name);
            let size = file.metadata().expect("the plan is written").len() as f64 / 1e6;
            std::fs::remove_file(file).unwrap();
            figures.at_most(
                &format!("{format}, {style}, 2048×2048"),
                milliseconds / 1000.0,
                8.0,
                "s",
            );
            figures.at_most("  peak memory", megabytes.expect("needs Linux"), 300.0, "MB");
            figures.note("  the file", size, "MB");
        }
    }
}
