//! The user's own art, from the artists' files to the exports.

mod corpus;
mod exports;
mod terrains;

use std::path::Path;

use image::RgbaImage;
use undercroft::dungeon::Dungeon;
use undercroft::edit::{Command, Editor};
use undercroft::grid::{Grid, Size};
use undercroft::import::Import;

use crate::places::{Scratch, repository};

fn pond() -> Dungeon {
    Dungeon::load(repository("dungeons/pond/pond.ron")).unwrap()
}

/// An empty map of this many cells each way, with the art at `path` as it is guessed to be.
fn with_import(path: &Path, side: i32, scratch: &Scratch) -> Dungeon {
    let mut editor = Editor::new(Dungeon::new(Grid::new(Size::new(side, side).unwrap())));
    let import = Import::read(&[path.to_owned()], editor.dungeon()).unwrap();
    assert_eq!(import.warnings(), [""; 0]);
    editor.run(Command::Kinds(import.install(&scratch.path("art")).unwrap())).unwrap();
    assert_eq!(editor.dungeon().catalog().problems().count(), 0);
    editor.dungeon().clone()
}

fn open(path: impl AsRef<Path>) -> RgbaImage {
    image::open(path).unwrap().into_rgba8()
}

/// Whether every pixel of `part` that shows is somewhere in `whole`, in its place and unchanged.
fn holds(whole: &RgbaImage, part: &RgbaImage) -> bool {
    let shown = Vec::from_iter(part.enumerate_pixels().filter(|it| it.2[3] > 0));
    let (left, top, first) = shown[0];
    whole.enumerate_pixels().filter(|it| it.2 == first).any(|(x, y, _)| {
        shown.iter().all(|&(across, down, pixel)| {
            whole.get_pixel_checked((x + across).wrapping_sub(left), y + down - top) == Some(pixel)
        })
    })
}

#[test]
fn the_example_is_tidy_and_free_of_findings() {
    let text = std::fs::read_to_string(repository("dungeons/pond/pond.ron")).unwrap();
    assert!(pond().to_text().lines().eq(text.lines()));
    assert_eq!(
        (pond().catalog().problems().count(), undercroft::check::check(&pond()).len()),
        (0, 0)
    );
}
