//! No command destroys a user's file, or copies a private one.

mod art;
mod companions;
mod hand_edits;
mod random_commands;
mod sources;
mod strangers;

use std::collections::BTreeMap;
use std::fs;
use std::io::Cursor;
use std::path::Path;

use image::{ImageFormat, RgbaImage};
use undercroft::dungeon::Dungeon;

use crate::places::Scratch;
use crate::program::{Run, run};

const TRACING: &str = r#"tracing: (image: "map.png", area: ((0, 0), (1, 0))),"#;

/// A native file of two cells with these further `fields`, and `props` standing in each cell.
fn map(fields: &str, props: &str) -> String {
    let legend = format!(r#"{{".": (bottom: ["stone"], center: [{props}])}}"#);
    format!(r#"(version: 1, {fields} legend: {legend}, rows: [".."])"#)
}

/// The definition of a kind that shows all of a [`png`].
fn sprite(name: &str, image: &str) -> String {
    let frames = "[(x: 0, y: 0, width: 16, height: 16)]";
    let look =
        format!("Sprite((image: {image:?}, shape: Upright, anchor: (8, 16), frames: {frames}))");
    format!("(name: {name:?}, group: Prop, look: {look})")
}

/// A pack with one kind, `y:urn`.
fn pack(image: &str) -> String {
    format!("// My pack.\n(version: 1, name: \"y\", kinds: [{}])", sprite("urn", image))
}

const PINK: [u8; 4] = [255, 0, 254, 255];
const CYAN: [u8; 4] = [0, 255, 254, 255];

fn png(colour: [u8; 4]) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbaImage::from_pixel(16, 16, colour.into()).write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// Whether the picture at `path` has a pixel like [`PINK`], in any light.
fn has_pink(path: &Path) -> bool {
    let picture = image::open(path).unwrap().into_rgba8();
    picture.pixels().any(|it| it[1] < 8 && it[0] > 120 && it[0].abs_diff(it[2]) < 30)
}

/// Every file in and below `folder`, by its path from there.
fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut all = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().flatten() {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            let below = contents(&entry.path()).into_iter();
            all.extend(below.map(|(path, bytes)| (format!("{name}/{path}"), bytes)));
        } else {
            all.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    all
}

fn names(folder: &Path) -> Vec<String> {
    contents(folder).into_keys().collect()
}

fn text(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

impl Scratch {
    /// Converts one of its files to another, which must work.
    #[track_caller]
    fn convert(&self, from: &str, to: &str) -> Run {
        fs::create_dir_all(self.path(to).parent().unwrap()).unwrap();
        let run = run("convert", &[&self.path(from), &self.path(to)], "");
        assert_eq!(run.code, 0, "{run:?}");
        run
    }

    #[cfg(unix)]
    fn link(&self, name: &str, target: &str) -> std::path::PathBuf {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(target, self.path(name)).unwrap();
        self.path(name)
    }
}

/// Holds that the dungeon at `path` finds all of its art.
#[track_caller]
fn assert_whole(path: &Path) -> Dungeon {
    let loaded = undercroft::format::read(path).unwrap();
    assert_eq!(loaded.warnings, []);
    loaded.dungeon
}
