//! Holds the CPU back end to the reference pictures in `tests/pictures`. Another test holds the
//! GPU to the CPU, so these see a fault that both share.
//!
//! After a change that is meant to show, renew them and look at each before you commit it:
//! `RENEW_PICTURES=1 cargo test --no-default-features --test it pictures`

use std::path::Path;

use image::{Rgba, RgbaImage};
use undercroft::catalog::{self, Catalog, Definition, Frame, Group, Look, Shape, Sources};
use undercroft::dungeon::{Dungeon, Shipped};
use undercroft::grid::{Cell, Colour, Direction, Zone};
use undercroft::render::{
    Camera, Figure, Mark, Picture, Point, Pose, Renderer, Stage, Style, View,
};
use undercroft::sight::{Discovery, field_of_view};

use crate::places::{Scratch, repository};

/// Machines differ in the last bit of a sine or a sum. That can round a channel the other way, in
/// at most this many of a picture's 64,000 pixels,
const MAX_ROUNDED: usize = 128;
/// and can put at most this many over the edge of a band of light or of a pattern.
const MAX_CHANGED: usize = 8;

/// The hall of the crypt.
const HALL: Cell = Cell::new(9, 8);

fn dungeon(file_name: &str) -> Dungeon {
    Shipped::named(file_name).unwrap().dungeon()
}

fn crypt() -> Dungeon {
    dungeon("crypt-in-the-pines.ron")
}

fn camera(view: View, turns: i32, cell: Cell) -> Camera {
    let mut camera = Camera::new(320, 200);
    camera.set_view(view);
    camera.turn(turns);
    camera.look_at(Point::above(cell, 0.0));
    camera
}

fn draw(stage: &Stage, camera: &Camera) -> Picture {
    Renderer::new().scene(stage, camera).to_picture()
}

/// How `picture` differs from the reference called `name`, if by more than machines do.
fn difference(name: &str, picture: &Picture) -> Option<String> {
    let reference = image::open(repository(&format!("tests/pictures/{name}.png"))).unwrap();
    let reference = reference.into_rgba8();
    assert_eq!(reference.dimensions(), (picture.width(), picture.height()), "{name}");
    let errors = (reference.chunks(4).zip(picture.rgba().chunks(4)))
        .filter_map(|(meant, drawn)| meant.iter().zip(drawn).map(|(a, b)| a.abs_diff(*b)).max());
    let rounded = errors.clone().filter(|&error| error == 1).count();
    let changed = errors.filter(|&error| error > 1).count();
    (rounded > MAX_ROUNDED || changed > MAX_CHANGED)
        .then(|| format!("{rounded} pixels are off by 1, and {changed} by more"))
}

#[track_caller]
fn assert_reference(name: &str, picture: &Picture) {
    if std::env::var_os("RENEW_PICTURES").is_some() {
        picture.save_png(repository(&format!("tests/pictures/{name}.png"))).unwrap();
    }
    if let Some(difference) = difference(name, picture) {
        let drawn = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
        picture.save_png(&drawn).unwrap();
        panic!("{name}: {difference}; see {}", drawn.display());
    }
}

#[test]
fn a_torchlit_hall_in_both_views() {
    for (name, view) in [("lit-isometric", View::Isometric), ("lit-top-down", View::TopDown)] {
        assert_reference(name, &draw(&Stage::new(&crypt()), &camera(view, 0, HALL)));
    }
}

#[test]
fn an_unlit_map_with_its_grid_and_markers_in_both_views() {
    let (keep, mut style) = (dungeon("heron-keep.ron"), Style::default());
    (style.lighting, style.grid, style.markers) = (false, true, true);
    for (name, view) in [("unlit-isometric", View::Isometric), ("unlit-top-down", View::TopDown)] {
        let mut camera = camera(view, 1, Cell::new(12, 12));
        camera.set_zoom(0.6);
        assert_reference(name, &draw(&Stage::new(&keep).styled(style), &camera));
    }
}

#[test]
fn fog_over_what_is_remembered_and_what_is_unseen() {
    let crypt = crypt();
    let mut discovery = Discovery::new(crypt.grid().size());
    discovery.look(field_of_view(crypt.grid(), HALL.offset(-2, 0), 3));
    discovery.look(field_of_view(crypt.grid(), HALL.offset(1, 0), 2));
    let stage = Stage::new(&crypt).discovered(&discovery);
    assert_reference("fog", &draw(&stage, &camera(View::Isometric, 0, HALL)));
}

/// Figures in several poses, with marks and a lamp. The goblin is drawn `lift` above the floor.
fn figures(lift: f32) -> Picture {
    let (crypt, gold) = (crypt(), Colour::from_hex(0xffd75a));
    let mut stage = Stage::new(&crypt).at_time(1.0);
    let figure = |name, x, y, facing, pose| {
        let mut figure = Figure::new(crypt.catalog().kind(name), Point { x, y, z: 0.0 }, facing);
        figure.pose = pose;
        figure
    };
    let mut knight = figure("knight", 9.3, 8.5, Direction::East, Pose::Strike);
    let mut goblin = figure("goblin", 10.4, 8.5, Direction::West, Pose::StepLeft);
    let mut wizard = figure("wizard", 7.4, 8.2, Direction::South, Pose::Rest);
    let fallen = figure("skeleton", 10.5, 9.5, Direction::North, Pose::Fallen);
    (knight.tint, goblin.lift, wizard.shows_through) = (Some((gold, 0.3)), lift, true);
    stage.add_light(knight.at, *crypt.catalog().kind("torch").light().unwrap());
    [knight, goblin, wizard, fallen].into_iter().for_each(|figure| stage.add_figure(figure));
    for mark in [Mark::Pin(HALL.offset(0, -2), 12), Mark::Step(HALL, HALL.offset(0, 1))] {
        stage.add_mark(mark, gold);
    }
    draw(&stage, &camera(View::Isometric, 0, HALL))
}

#[test]
fn figures_and_marks_and_no_picture_with_one_of_them_a_pixel_off() {
    assert_reference("figures", &figures(0.0));
    assert!(difference("figures", &figures(1.0)).is_some());
}

#[test]
fn a_user_s_sprites_in_both_views() {
    // A disc that is red to the right and green below, so that a flip or a turn shows.
    let disc = RgbaImage::from_fn(32, 32, |x, y| {
        let is_solid = x.abs_diff(16).pow(2) + y.abs_diff(16).pow(2) < 240;
        Rgba([x as u8 * 8, y as u8 * 8, (x / 4 + y / 4) as u8 % 2 * 200, is_solid as u8 * 255])
    });
    let (scratch, mut sources, mut crypt) = (Scratch::new(), Sources::default(), crypt());
    disc.save(scratch.path("disc.png")).unwrap();
    sources.folder = scratch.path("");
    let kinds = [
        ("my:ball", Group::Prop, Shape::Upright, Zone::Center, HALL),
        ("my:crate", Group::Prop, Shape::Texture, Zone::Center, HALL.offset(1, 0)),
        ("my:mat", Group::Floor, Shape::Texture, Zone::Bottom, HALL.offset(0, 1)),
        ("my:screen", Group::Fixture, Shape::Wall, Zone::North, HALL.offset(0, -1)),
    ];
    sources.kinds.extend(kinds.map(|(name, group, shape, ..)| {
        let frames = vec![Frame { x: 0, y: 0, width: 32, height: 32 }];
        let sprite = catalog::Sprite::new("disc.png", shape, frames, [16, 30]);
        Definition::new(name, group, Look::Sprite(sprite))
    }));
    crypt.set_catalog(Catalog::load(sources));
    for (name, _, _, zone, cell) in kinds {
        let kind = crypt.catalog().kind(name);
        crypt.grid_mut().place(cell, zone, kind);
    }
    for (name, view) in [("sprite-isometric", View::Isometric), ("sprite-top-down", View::TopDown)]
    {
        let mut camera = camera(view, 0, HALL);
        camera.set_zoom(2.0);
        assert_reference(name, &draw(&Stage::new(&crypt), &camera));
    }
}
