//! The web player's size, and how soon it shows its first frame. It needs `cargo web-player`,
//! Chromium, and `npm ci` in `tests/browser`.

use std::io::Write;
use std::path::Path;
use std::process::Command;

use flate2::write::GzEncoder;

use crate::figures::Figures;
use crate::frames::percentile;

const STARTS: usize = 5;
/// A game of each kind.
const GAMES: [&str; 3] = ["gannet-light", "winding-road.ron", "the-drowned-bell.campaign.ron"];

pub fn player(figures: &mut Figures) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    for game in GAMES {
        let site = tempfile::tempdir().unwrap();
        let mut publish = Command::new(env!("CARGO_BIN_EXE_undercroft"));
        output_of(
            publish
                .arg("publish")
                .arg(root.join("dungeons").join(game))
                .args(["--web", "-o"])
                .arg(site.path()),
        );
        let files = std::fs::read_dir(site.path()).unwrap();
        let bytes: usize = files.map(|file| gzipped(&file.unwrap().path())).sum();
        figures.at_most(
            &format!("{game}, with the player, in gzip"),
            bytes as f64 / 1e6,
            5.0,
            "MB",
        );

        // Each start is in a new browser, with nothing in its caches.
        let once = || {
            let mut node = Command::new("node");
            node.arg(root.join("tests/browser/player.js")).args([site.path(); 2]);
            let printed = output_of(node.args(["open", "screen title", "firstFrame"]));
            serde_json::from_slice::<[f64; 1]>(&printed).unwrap()[0]
        };
        let times = std::iter::repeat_with(once).take(STARTS).collect();
        figures.at_most(
            &format!("{game}, to its first frame"),
            percentile(times, 50),
            3000.0,
            "ms",
        );
    }
}

fn output_of(command: &mut Command) -> Vec<u8> {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn gzipped(file: &Path) -> usize {
    let mut packer = GzEncoder::new(Vec::new(), flate2::Compression::default());
    packer.write_all(&std::fs::read(file).unwrap()).unwrap();
    packer.finish().unwrap().len()
}
