//! The tuned searches against the `pathfinding` crate at its best, on one thread.

use std::path::Path;

use rand_core::Rng;
use rand_pcg::Pcg32;
use undercroft::catalog::Catalog;
use undercroft::format;
use undercroft::grid::{Cell, Grid, GridBlock, Size, Zone};
use undercroft::path::{Mover, Moves, Pathfinder};

use crate::baseline::Baseline;
use crate::figures::{Figures, on_this_thread};

const MAPS: [&str; 6] =
    ["den520d", "brc202d", "8room_000", "Aftershock", "maze512-8-0", "random512-10-0"];
const QUERIES_PER_MAP: usize = 1000;
const PASSES: usize = 2;
const ROOM: i32 = 8;

pub fn corpus(figures: &mut Figures) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/corpus/movingai");
    let races = MAPS.map(|name| {
        let map = format::read(folder.join(format!("{name}.map"))).expect("needs the corpus");
        let grid = map.dungeon.grid();
        let all = format::read_scenario(folder.join(format!("{name}.map.scen")), grid.size());
        let all = all.expect("needs the corpus");
        let sample = all.iter().step_by(all.len().div_ceil(QUERIES_PER_MAP));
        let ends: Vec<_> = sample.map(|query| (query.start, query.goal)).collect();
        Race::run(grid, &ends, Moves::EightWay).reported(name, figures)
    });
    let mean = |time: fn(&Race) -> f64| {
        let product: f64 = races.iter().map(|race| race.baseline / time(race)).product();
        product.powf(1.0 / races.len() as f64)
    };
    let worst = races.iter().map(|race| race.baseline / race.prepared).fold(f64::MAX, f64::min);
    figures.at_least("with no tables, geometric mean", mean(|race| race.unprepared), 4.0, "×");
    figures.at_least("with tables, geometric mean", mean(|race| race.prepared), 150.0, "×");
    figures.at_least("with tables, the worst map", worst, 4.0, "×");
}

pub fn thin_walls(figures: &mut Figures) {
    let mut random = Pcg32::new(1, 1);
    let grid = scattered_doors(512, &mut random);
    let mut cell = || Cell::new((random.next_u32() % 512) as i32, (random.next_u32() % 512) as i32);
    let ends: Vec<_> = (0..QUERIES_PER_MAP).map(|_| (cell(), cell())).collect();
    for (name, moves, target) in
        [("8-way", Moves::EightWay, 100.0), ("4-way", Moves::FourWay, 30.0)]
    {
        let race = Race::run(&grid, &ends, moves).reported(name, figures);
        let what = format!("512×512 rooms with thin walls, {name}");
        figures.at_least(&what, race.baseline / race.prepared, target, "×");
    }
}

pub fn flow_field(figures: &mut Figures) {
    let (grid, goal) = (scattered_doors(1024, &mut Pcg32::new(1, 1)), Cell::new(512, 512));
    let (baseline, finder) = (Baseline::new(&grid), Pathfinder::new(&grid, Mover::Walker));
    let (mut slow, mut fast) = (f64::MAX, f64::MAX);
    for _ in 0..5 {
        let (others, time) = on_this_thread(|| baseline.flood(goal));
        slow = slow.min(time);
        let (field, time) = on_this_thread(|| finder.flow_field(goal.into(), |_| false));
        fast = fast.min(time);
        let covered = grid.size().area().cells().filter(|&cell| field.distance(cell).is_some());
        assert_eq!(covered.count(), others + 1);
    }
    figures.note("a flow field at 1024×1024", fast, "ms");
    figures.at_least("against dijkstra_all", slow / fast, 15.0, "×");
}

/// The milliseconds of an average query for each search, and of making the tables.
struct Race {
    baseline: f64,
    unprepared: f64,
    prepared: f64,
    preparation: f64,
    bytes_a_cell: f64,
}

impl Race {
    /// The searches take turns, so that none finds its tables in the cache, and keep their best pass.
    fn run(grid: &Grid, ends: &[(Cell, Cell)], moves: Moves) -> Self {
        let (baseline, fresh) = (Baseline::new(grid), Pathfinder::new(grid, Mover::Walker));
        let length = |finder: &mut Pathfinder<Mover>, (start, goal)| {
            finder.any_path(start, goal, moves).map(|path| path.length())
        };
        let (mut best, mut bytes) = ([f64::MAX; 4], 0);
        for _ in 0..PASSES {
            let (mut finder, mut sparing) = (fresh.clone(), fresh.clone().without_tables());
            let ((), preparation) = on_this_thread(|| finder.prepare(moves));
            let runs = [
                answer(ends, |(start, goal)| baseline.length(start, goal, moves)),
                answer(ends, |ends| length(&mut sparing, ends)),
                answer(ends, |ends| length(&mut finder, ends)),
            ];
            for (lengths, _) in &runs[1..] {
                let agree = |(a, b): (&f64, &f64)| (a - b).abs() < 0.001;
                assert!(lengths.iter().zip(&runs[0].0).all(agree), "the searches differ");
            }
            let times = [runs[0].1, runs[1].1, runs[2].1, preparation];
            best = std::array::from_fn(|nth| best[nth].min(times[nth]));
            bytes = finder.table_bytes();
        }
        let [baseline, unprepared, prepared, preparation] = best;
        let bytes_a_cell = bytes as f64 / grid.size().cell_count() as f64;
        Self { baseline, unprepared, prepared, preparation, bytes_a_cell }
    }

    fn reported(self, name: &str, figures: &mut Figures) -> Self {
        figures.note(&format!("{name}: a baseline query"), self.baseline, "ms");
        figures.note(&format!("{name}: with no tables"), self.baseline / self.unprepared, "×");
        figures.note(&format!("{name}: with tables"), self.baseline / self.prepared, "×");
        let cost = self.preparation / self.baseline;
        figures.at_most(&format!("{name}: making them, in baseline queries"), cost, 30.0, "");
        figures.at_most(&format!("{name}: their size for a cell"), self.bytes_a_cell, 64.0, "B");
        self
    }
}

/// The length of each path, or -1, and the milliseconds that one took on average.
fn answer(
    ends: &[(Cell, Cell)],
    mut search: impl FnMut((Cell, Cell)) -> Option<f64>,
) -> (Vec<f64>, f64) {
    let (lengths, time) =
        on_this_thread(|| ends.iter().map(|&it| search(it).unwrap_or(-1.0)).collect());
    (lengths, time / ends.len() as f64)
}

/// Rooms of which three walls in four have a door, anywhere along them.
fn scattered_doors(side: i32, random: &mut Pcg32) -> Grid {
    rooms(side, || {
        let draw = random.next_u32();
        (!draw.is_multiple_of(4)).then_some((draw / 4 % ROOM as u32) as i32)
    })
}

/// Rooms of 8×8 cells with thin walls. `door` says how far along each wall its door is, if any.
pub fn rooms(side: i32, mut door: impl FnMut() -> Option<i32>) -> Grid {
    let kind = |name| Catalog::built_in().kind(name);
    let floor = GridBlock::default().with(Zone::Bottom, kind("stone"));
    let mut grid = Grid::filled(Size::new(side, side).expect("a size"), floor);
    for (zone, east, south) in [(Zone::North, 1, 0), (Zone::West, 0, 1)] {
        let (mut walls, mut doors) = (Vec::new(), Vec::new());
        for corner in grid.size().area().cells().filter(|it| it.x % ROOM == 0 && it.y % ROOM == 0) {
            let door = door();
            for along in 0..ROOM {
                let cells = if door == Some(along) { &mut doors } else { &mut walls };
                cells.push(corner.offset(along * east, along * south));
            }
        }
        for (name, cells) in [("brick-wall", walls), ("door", doors)] {
            grid.replace(cells, |block| block.clone().with(zone, kind(name)));
        }
    }
    grid
}
