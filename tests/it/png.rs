//! `convert` to PNG.

use std::path::PathBuf;

use image::RgbImage;
use tempfile::TempDir;

use crate::program::{Run, run};

/// Converts three cells of grass, road and void to a picture.
fn convert(options: &str) -> (Run, PathBuf, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let (map, picture) = (folder.path().join("strip.json"), folder.path().join("strip.PNG"));
    std::fs::write(&map, r#"{"data": [[0, 1, 2]]}"#).unwrap();
    (run("convert", &[&map, &picture], options), picture, folder)
}

fn picture(options: &str) -> RgbImage {
    let (run, picture, _folder) = convert(options);
    assert_eq!((run.code, run.err.as_str()), (0, ""));
    image::open(picture).unwrap().into_rgb8()
}

#[test]
fn from_above_each_cell_is_a_square_of_its_ground() {
    for side in [10, 100] {
        let picture = picture(&format!("--view top --cell-pixels {side}"));
        assert_eq!(picture.dimensions(), (3 * side, side));
        let [grass, road, void] =
            [0, 1, 2].map(|cell| picture.get_pixel(cell * side + side / 2, side / 2).0);
        assert!(grass[1] > grass[0] + 20 && road[0] > road[1] + 15, "{grass:?} {road:?}");
        assert!(void.iter().all(|&part| part < 32), "{void:?}");
    }
}

#[test]
fn a_region_is_that_part_of_the_whole_picture() {
    let (whole, part) = (picture("--view top"), picture("--view top --region 1,0,1x1"));
    assert_eq!(part.dimensions(), (64, 64));
    assert_eq!(part.get_pixel(40, 30), whole.get_pixel(104, 30));
}

#[test]
fn a_whole_scale_makes_square_pixels_of_the_same_picture() {
    let (small, large) = (picture(""), picture("--scale 3"));
    assert_eq!(large.dimensions(), (small.width() * 3, small.height() * 3));
    assert!(large.enumerate_pixels().all(|(x, y, pixel)| pixel == small.get_pixel(x / 3, y / 3)));
}

#[test]
fn options_that_make_no_sense_are_refused_and_nothing_is_written() {
    for (options, words) in [
        ("--view top --scale 2", "--scale goes with --view iso"),
        ("--cell-pixels 20", "--cell-pixels goes with --view top"),
        ("--scale 100", "--scale must be from"),
        ("--region 2,0,2x1", "is not all on the 3×1 map"),
    ] {
        let (run, picture, _folder) = convert(options);
        run.assert_refused(words);
        assert!(!picture.exists());
    }
}

#[test]
fn a_picture_past_the_limit_is_scaled_down_with_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let (map, picture) = (folder.path().join("long.map"), folder.path().join("long.png"));
    std::fs::write(&map, format!("type octile\nheight 1\nwidth 1000\nmap\n{}\n", ".".repeat(1000)))
        .unwrap();
    let run = run("convert", &[&map, &picture], "--view top");
    assert!(run.code == 0 && run.err.contains("scaled down to 16000×16"), "{run:?}");
    assert_eq!(image::image_dimensions(picture).unwrap(), (16_000, 16));
}
