//! Kenney's dungeon set at 256×128, with a crowd of Flare's skeletons.

use std::path::Path;
use std::process::Command;

use undercroft::catalog::{AnimationClip, ClipTime, Facing, Group};
use undercroft::dungeon::Dungeon;
use undercroft::edit::{self, Editor};
use undercroft::grid::{Cell, Direction, Element, Grid, Size, Zone};
use undercroft::import::Import;
use undercroft::render::Figure;

use crate::figures::{Figures, quickest, timed};
use crate::frames::{FRAMES, Film, percentile};
use crate::scale::peak_megabytes;

const SIDE: i32 = 48;
const CROWD: usize = 1000;

pub fn kenney(figures: &mut Figures) {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/corpus/isometric");
    let home = tempfile::tempdir().unwrap();
    let mut editor = Editor::new(Dungeon::new(Grid::new(Size::new(SIDE, SIDE).expect("a size"))));
    for art in ["kenney/Dungeon Assets/Isometric", "sprites/skeleton.png"] {
        let (import, time) = timed(|| Import::read(&[corpus.join(art)], editor.dungeon()));
        figures.note(&format!("reading and sorting {art}"), time, "ms");
        let edit = import.expect("needs the corpus").install(&home.path().join("art")).unwrap();
        editor.run(edit::Command::Kinds(edit)).unwrap();
    }
    let (mut dungeon, file) = (furnished(editor.dungeon().clone()), home.path().join("all.ron"));
    dungeon.move_to(home.path());
    dungeon.save(&file).unwrap();

    let opening = quickest(3, || Film::of(&Dungeon::load(&file).unwrap(), SIDE / 2).frame(&[]));
    figures.at_most("opening the whole set, to its first scene", opening, 2000.0, "ms");
    let mut drawing = Command::new(env!("CARGO_BIN_EXE_undercroft"));
    drawing
        .arg("convert")
        .args([file, home.path().join("all.png")])
        .args(["--region", "0,0,24x24"]);
    let peak = peak_megabytes(&mut drawing).expect("needs /proc");
    figures.at_most("the program's memory, drawing every kind at full size", peak, 500.0, "MB");

    for zoom in [1.0, 0.25] {
        let mut film = Film::of(&dungeon, SIDE / 2);
        film.camera.set_zoom(zoom);
        let times = Vec::from_iter((0..FRAMES).map(|nth| {
            let crowd = crowd(&dungeon, &film, nth as f32 / 60.0);
            film.frame(&crowd)
        }));
        let what = format!("a scene with {CROWD} animated figures in view, at zoom {zoom}");
        figures.at_most(&what, percentile(times.clone(), 50), 4.0, "ms");
        figures.note("  99th percentile", percentile(times.clone(), 99), "ms");
        figures.note("  the first, which bakes the art", times[0], "ms");
    }
}

/// `dungeon` with a floor everywhere, and on every other cell one of the rest, in each facing in turn.
fn furnished(mut dungeon: Dungeon) -> Dungeon {
    let catalog = dungeon.catalog().clone();
    let own = catalog.entries().iter().filter(|it| it.kind().name().starts_with("isometric:"));
    let (floors, things): (Vec<_>, Vec<_>) =
        own.partition(|it| it.definition().group == Group::Floor);
    for (nth, cell) in dungeon.grid().size().area().cells().enumerate() {
        dungeon.grid_mut().place(cell, Zone::Bottom, floors[nth % floors.len()].kind().clone());
    }
    let quarter = (0..SIDE / 2).flat_map(|y| (0..SIDE / 2).map(move |x| Cell::new(x, y)));
    for (nth, cell) in quarter.filter(|it| (it.x + it.y) % 2 == 0).enumerate() {
        let (thing, facing) = (things[nth % things.len()], Direction::ALL[nth / things.len() % 4]);
        let zone = thing.definition().group.zone().unwrap_or(facing.into());
        for (east, south) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let element = Element::new(thing.kind().clone()).with_facing(facing);
            dungeon.grid_mut().place(cell.offset(east * SIDE / 2, south * SIDE / 2), zone, element);
        }
    }
    dungeon
}

/// Skeletons all over the view, in every facing and at every moment of two clips.
fn crowd(dungeon: &Dungeon, film: &Film, seconds: f32) -> Vec<Figure> {
    let kind = dungeon.catalog().try_kind("sprites:skeleton").unwrap();
    let skeleton = |nth: usize| {
        let screen = [160.0 + 40.0 * (nth % 40) as f32, 240.0 + 26.0 * (nth / 40) as f32];
        let at = film.camera.to_world(screen, 0.0);
        let mut figure = Figure::new(kind.clone(), at, Direction::South);
        figure.heading = Some(Facing::ALL[nth % 8]);
        let state = [AnimationClip::WALK, AnimationClip::IDLE][nth / 8 % 2];
        figure.playing(state, ClipTime::Seconds(seconds + nth as f32 / 37.0))
    };
    (0..CROWD).map(skeleton).collect()
}
