//! The tuned search against `pathfinding::astar` at its best, and its cost on large maps.

use std::path::Path;

use pathfinding::directed::astar::astar;
use undercroft::catalog::Catalog;
use undercroft::dungeon::Dungeon;
use undercroft::format::{self, Query};
use undercroft::game::walk::{Command, Walk};
use undercroft::grid::{Cell, Direction, Grid, GridBlock, Size, Zone};
use undercroft::path::{Mover, Moves, Pathfinder, Route, Step, Tracer, Validator};

use crate::figures::{Figures, quickest, timed};

const MAPS: [&str; 6] =
    ["den520d", "brc202d", "8room_000", "Aftershock", "maze512-8-0", "random512-10-0"];
const QUERIES_PER_MAP: usize = 60;
const PASSES: usize = 3;

pub fn search(figures: &mut Figures) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/corpus/movingai");
    let mut logarithms = [0.0; 2];
    for name in MAPS {
        let map = format::read(folder.join(format!("{name}.map"))).expect("needs the corpus");
        let grid = map.dungeon.grid();
        let all = format::read_scenario(folder.join(format!("{name}.map.scen")), grid.size());
        let all = all.expect("needs the corpus");
        let sample: Vec<_> = all.iter().step_by(all.len().div_ceil(QUERIES_PER_MAP)).collect();
        let [baseline, any, straightest] = race(grid, &sample);
        figures.note(&format!("{name}: a baseline query"), baseline / sample.len() as f64, "ms");
        figures.note(&format!("{name}: any_path"), baseline / any, "×");
        figures.note(&format!("{name}: path"), baseline / straightest, "×");
        logarithms[0] += (baseline / any).ln();
        logarithms[1] += (baseline / straightest).ln();
    }
    let [any, straightest] = logarithms.map(|sum| (sum / MAPS.len() as f64).exp());
    figures.at_least("any_path against the baseline, geometric mean", any, 4.0, "×");
    figures.at_least("path, which also has the fewest turns", straightest, 4.0, "×");
}

/// The milliseconds that the baseline, `any_path` and `path` take for `queries`. They take turns
/// on each query and keep their best pass, so that a busy machine slows all three alike.
fn race(grid: &Grid, queries: &[&Query]) -> [f64; 3] {
    let (baseline, mut finder) = (Baseline::new(grid), Pathfinder::new(grid, Mover::Walker));
    let mut best = vec![[f64::INFINITY; 3]; queries.len()];
    for _ in 0..PASSES {
        for (query, best) in queries.iter().zip(&mut best) {
            let (start, goal) = (query.start, query.goal);
            let runs = [
                timed(|| finder.any_path(start, goal, Moves::EightWay).map(|path| path.length())),
                timed(|| baseline.length(start, goal)),
                timed(|| finder.path(start, goal, Moves::EightWay).map(|path| path.length())),
            ];
            for ((length, time), slot) in runs.into_iter().zip([1, 0, 2]) {
                assert!(query.is_answered_by(length), "{start} to {goal}: {length:?}");
                best[slot] = best[slot].min(time);
            }
        }
    }
    [0, 1, 2].map(|slot| best.iter().map(|times| times[slot]).sum())
}

/// `pathfinding::astar` on precomputed move masks, with the octile heuristic, one-word nodes and
/// no allocation for successors.
struct Baseline {
    width: u32,
    masks: Vec<u8>,
}

const OFFSETS: [(i32, i32); 8] =
    [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];
const STRAIGHT: u32 = 2378;
const DIAGONAL: u32 = 3363;

impl Baseline {
    fn new(grid: &Grid) -> Self {
        let open = |cell: Cell, way| {
            let step = Step::new(grid, cell, way);
            Mover::Walker.admits(step.to, step.enters) && Mover::Walker.cost(step).is_some()
        };
        let round = |cell: Cell, first, second| open(cell, first) && open(cell.step(first), second);
        let mask = |cell| {
            (0..).zip(Direction::ALL).fold(0, |mask, (bit, way)| {
                let diagonal = round(cell, way, way.turned(1)) && round(cell, way.turned(1), way);
                mask | u8::from(open(cell, way)) << bit | u8::from(diagonal) << (4 + bit)
            })
        };
        Self {
            width: grid.size().width() as u32,
            masks: grid.size().area().cells().map(mask).collect(),
        }
    }

    fn length(&self, start: Cell, goal: Cell) -> Option<f64> {
        let pack = |x: i32, y: i32| (y << 16) + x;
        let successors = |&node: &i32| {
            let mut mask =
                self.masks[((node as u32 >> 16) * self.width + (node as u32 & 0xffff)) as usize];
            std::iter::from_fn(move || {
                let bit = mask.trailing_zeros() as usize;
                let &(east, south) = OFFSETS.get(bit)?;
                mask &= mask - 1;
                Some((node + pack(east, south), if bit < 4 { STRAIGHT } else { DIAGONAL }))
            })
        };
        let octile = |&node: &i32| {
            let (across, along) = (goal.x.abs_diff(node & 0xffff), goal.y.abs_diff(node >> 16));
            across.max(along) * STRAIGHT + across.min(along) * (DIAGONAL - STRAIGHT)
        };
        let end = pack(goal.x, goal.y);
        let (_, cost) = astar(&pack(start.x, start.y), successors, octile, |&node| node == end)?;
        Some(f64::from(cost) / f64::from(STRAIGHT))
    }
}

pub fn scale(figures: &mut Figures) {
    for side in [1024, 2048] {
        let (mut grid, corner) = (rooms(side), Cell::new(side - 1, side - 1));
        let note = |what: &str, time| figures.note(&format!("{side}×{side}: {what}"), time, "ms");
        let across = Route::new("across", vec![Cell::new(0, 0), corner]);
        let trace = || Tracer::new().trace(&grid, &across).length().expect("a whole route");
        note("a first trace, corner to corner", quickest(5, trace));

        let mut tracer = Tracer::new();
        let near = Route::new("near", vec![Cell::new(0, 0), Cell::new(100, 100)]);
        for (what, route) in [("200 steps", &near), ("corner to corner", &across)] {
            let mut pillars = (1..).map(|nth| Cell::new(nth * 8 + 1, route.waypoints[1].x / 2 + 2));
            let retrace = || {
                grid.place(
                    pillars.next().unwrap(),
                    Zone::Center,
                    Catalog::built_in().kind("pillar"),
                );
                tracer.trace(&grid, route).length().expect("a whole route")
            };
            note(&format!("a trace after an edit, {what}"), quickest(6, retrace));
        }

        let dungeon = Dungeon::new(grid.clone());
        note("starting a walk", quickest(3, || Walk::new(&dungeon).expect("floor")));
        let mut walk = Walk::new(&dungeon).expect("floor");
        walk.apply(Command::GoTo(Cell::new(0, 0))).expect("a way");
        let ticks = quickest(3, || (0..600).map(|_| walk.tick().len()).sum::<usize>());
        note("600 ticks of walking through doors", ticks);

        for way in Direction::ALL {
            grid.place(corner, way, Catalog::built_in().kind("brick-wall"));
        }
        let mut finder = Pathfinder::new(&grid, Mover::Walker);
        let refuse = || assert!(finder.path(Cell::new(0, 0), corner, Moves::EightWay).is_none());
        let what = format!("{side}×{side}: no path to a walled-in goal");
        figures.at_most(&what, quickest(5, refuse) * 1000.0, 100.0, "µs");
    }
}

/// Rooms of 8×8 cells, with thin walls and a door in the middle of each.
fn rooms(side: i32) -> Grid {
    let kind = |name| Catalog::built_in().kind(name);
    let floor = GridBlock::default().with(Zone::Bottom, kind("stone"));
    let mut grid = Grid::filled(Size::new(side, side).expect("a size"), floor);
    for (zone, flip) in [(Zone::North, false), (Zone::West, true)] {
        for (name, is_door) in [("brick-wall", false), ("door", true)] {
            let cells = grid.size().area().cells().filter(|cell| {
                let (along, across) = if flip { (cell.y, cell.x) } else { (cell.x, cell.y) };
                across % 8 == 0 && (along % 8 == 4) == is_door
            });
            grid.replace(cells, |block| block.clone().with(zone, kind(name)));
        }
    }
    grid
}
