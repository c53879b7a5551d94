//! The real program beside Tiled and its rasterizer, on the same files.

use std::path::Path;
use std::process::{Command, Stdio};

use crate::figures::{Figures, processor_time, quickest};
use crate::scale::peak_megabytes;

const UNDERCROFT: &str = env!("CARGO_BIN_EXE_undercroft");
const RUNS: usize = 3;

/// `program` with `arguments`, split at their spaces, in `folder`.
fn command(folder: &Path, program: &str, arguments: &str) -> Command {
    let mut command = Command::new(program);
    command.args(arguments.split(' ')).current_dir(folder).env("HOME", folder);
    command.env("QT_QPA_PLATFORM", "offscreen").stdout(Stdio::null()).stderr(Stdio::null());
    command
}

fn run(command: &mut Command) {
    let status = command.status().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(status.success(), "{command:?}");
}

/// Times our command and theirs, and holds ours to three times their speed.
fn race(figures: &mut Figures, what: &str, commands: &mut [Command; 2]) {
    let [ours, theirs] = commands.each_mut().map(|command| quickest(RUNS, || run(command)));
    figures.note(what, ours, "ms");
    figures.note(&format!("  {}", commands[1].get_program().display()), theirs, "ms");
    figures.at_least("  speed against it", theirs / ours, 3.0, "×");
}

/// A map as a person makes one in Tiled: ground of 16 tiles, and three sparser layers above it.
fn layered_map(side: u32) -> String {
    let noise = |cell: u32, salt: u32| {
        (cell ^ salt << 24).wrapping_mul(0x9e37_79b9).rotate_left(15).wrapping_mul(0x85eb_ca6b) >> 8
    };
    let size = format!(r#"width="{side}" height="{side}""#);
    let layers =
        [("Ground", 100, 1), ("Details", 20, 17), ("Trees", 10, 33), ("Collision", 15, 49)].map(
            |(name, share, first)| {
                let ids = (0..side * side).map(|cell| {
                    if noise(cell, first) % 100 < share {
                        first + noise(cell, first + 1) % 16
                    } else {
                        0
                    }
                    .to_string()
                });
                format!(
                    r#"<layer name="{name}" {size}><data encoding="csv">{}</data></layer>"#,
                    Vec::from_iter(ids).join(",")
                )
            },
        );
    let tileset = r#"<tileset firstgid="1" name="t" tilewidth="64" tileheight="32"/>"#;
    format!(
        r#"<map orientation="isometric" {size} tilewidth="64" tileheight="32">{tileset}{}</map>"#,
        layers.concat()
    )
}

pub fn converting(figures: &mut Figures) {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let command = |program, arguments: &str| command(folder.path(), program, arguments);
    for style in ["rooms", "country", "layers"] {
        let generate = format!("generate --seed 1 --size 1024x1024 --style {style} -o map.tmx");
        match style {
            "layers" => std::fs::write(folder.path().join("map.tmx"), layered_map(1024))
                .expect("a scratch file"),
            _ => run(&mut command(UNDERCROFT, &generate)),
        }
        let mut commands = [
            command(UNDERCROFT, "convert map.tmx ours.tmj"),
            command("tiled", "--export-map json map.tmx theirs.tmj"),
        ];
        race(figures, &format!("TMX to TMJ, {style}, 1024×1024"), &mut commands);
    }
}

pub fn drawing(figures: &mut Figures) {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let command = |program, arguments: &str| command(folder.path(), program, arguments);
    let size = |name| image::image_dimensions(folder.path().join(name)).expect("a picture");
    run(&mut command(UNDERCROFT, "generate --seed 1 --size 256x256 --style rooms -o map.ron"));
    for (view, zoom) in [("iso", "--scale 0.5"), ("top", "--cell-pixels 16")] {
        run(&mut command(UNDERCROFT, &format!("convert map.ron map.tmx --view {view}")));
        let mut commands = [
            command(UNDERCROFT, &format!("convert map.tmx ours.png --view {view} {zoom}")),
            command("tmxrasterizer", "--scale 0.5 map.tmx theirs.png"),
        ];
        race(figures, &format!("TMX to PNG, {view}, 256×256"), &mut commands);
        let [ours, theirs] = commands.each_mut().map(|command| {
            (0..RUNS).map(|_| processor_time(command, 0)).fold(f64::INFINITY, f64::min)
        });
        figures.note("  processor time", ours, "ms");
        figures.at_least("  speed against it, by processor time", theirs / ours, 3.0, "×");
        println!("    pixels: ours {:?}, theirs {:?}", size("ours.png"), size("theirs.png"));
        if let [Some(ours), Some(theirs)] = commands.each_mut().map(peak_megabytes) {
            figures.note("  peak memory", ours, "MB");
            figures.at_most("  peak memory against it", ours / theirs, 0.5, "×");
        }
    }
}
