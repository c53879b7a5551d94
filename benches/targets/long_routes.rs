//! The real program on large defense maps whose route has many waypoints.

use std::path::Path;
use std::process::{Command, Stdio};

use rand_core::Rng;
use rand_pcg::Pcg32;
use undercroft::catalog::Catalog;
use undercroft::dungeon::{Dungeon, Mode};
use undercroft::grid::{Cell, Direction, Grid, GridBlock, Size, Zone};
use undercroft::path::Route;

use crate::figures::{Figures, processor_time};
use crate::scale::peak_megabytes;

const ROOM: i32 = 8;

#[derive(Clone, Copy)]
enum Ground {
    Open,
    /// Rooms with thin walls, and a gap somewhere in each wall.
    Rooms,
}

#[derive(Clone, Copy)]
enum Waypoints {
    Scattered,
    /// Near two opposite corners by turns, so that every leg crosses the map.
    Crossing,
}

const CASES: [(&str, Ground, Waypoints); 3] = [
    ("scattered on open ground", Ground::Open, Waypoints::Scattered),
    ("crossing open ground", Ground::Open, Waypoints::Crossing),
    ("scattered in rooms", Ground::Rooms, Waypoints::Scattered),
];

pub fn commands(figures: &mut Figures) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("map.ron");
    for (name, ground, waypoints) in CASES {
        map(2048, ground, 250, waypoints).save(&file).unwrap();
        let time = processor_time(&mut program("check", &file), 0);
        figures.at_most(&format!("check, 2048×2048, 250 waypoints {name}"), time, 5000.0, "ms");
        if let Some(megabytes) = peak_megabytes(&mut program("check", &file)) {
            figures.at_most("  peak memory", megabytes, 500.0, "MB");
        }
        map(256, ground, 30, waypoints).save(&file).unwrap();
        let time = processor_time(&mut program("simulate", &file), 0);
        figures.at_most(&format!("the bot, 256×256, 30 waypoints {name}"), time, 3000.0, "ms");
    }
}

fn program(subcommand: &str, file: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_undercroft"));
    command.arg(subcommand).arg(file).stdout(Stdio::null());
    command
}

fn map(side: i32, ground: Ground, count: usize, waypoints: Waypoints) -> Dungeon {
    let (kinds, mut random) = (Catalog::built_in(), Pcg32::new(1, 1));
    let mut below = |bound: i32| (random.next_u32() % bound as u32) as i32;
    let grass = GridBlock::default().with(Zone::Bottom, kinds.kind("grass"));
    let mut grid = Grid::filled(Size::new(side, side).unwrap(), grass);
    if let Ground::Rooms = ground {
        let wall = kinds.kind("stone-wall");
        for corner in grid.area().cells().filter(|it| it.x % ROOM == 0 && it.y % ROOM == 0) {
            for (side, along) in [(Zone::North, Direction::East), (Zone::West, Direction::South)] {
                let gap = below(ROOM);
                for nth in (0..ROOM).filter(|&nth| nth != gap) {
                    grid.place(corner.steps(along, nth), side, wall.clone());
                }
            }
        }
    }
    let waypoint = |nth: usize| {
        let (first, count) = match waypoints {
            Waypoints::Scattered => (0, side),
            Waypoints::Crossing if nth.is_multiple_of(2) => (0, side / 8),
            Waypoints::Crossing => (side - side / 8, side / 8),
        };
        Cell::new(first + below(count), first + below(count))
    };
    let mut dungeon = Dungeon::new(grid);
    dungeon.routes_mut().push(Route::new("main", (0..count).map(waypoint).collect()));
    dungeon.set_mode(Mode::Defense);
    dungeon
}
