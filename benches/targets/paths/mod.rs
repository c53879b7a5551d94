//! The tuned searches against the `pathfinding` crate at its best, on one thread.

mod baseline;
mod corpus;
mod maps;
mod race;

use rand_core::Rng;
use rand_pcg::Pcg32;
use undercroft::grid::{Cell, Grid};
use undercroft::path::{Mover, Moves, Pathfinder, Step, Validator};

use crate::figures::{Figures, on_this_thread};
use baseline::Baseline;
pub use maps::rooms;
use maps::{patchy_cost, scattered_doors};
use race::Race;

const EVEN_QUERIES: usize = 1000;
const OTHER_QUERIES: usize = 200;

pub fn even(figures: &mut Figures) {
    let races = corpus::MAPS.map(|name| {
        let (grid, ends) = &corpus::read(name, EVEN_QUERIES);
        let baseline = &Baseline::new(grid, &[]);
        let race = Race { grid, rules: Mover::Walker, baseline, ends, moves: Moves::EightWay };
        (race.run(name, figures), race.run_when_earned(figures))
    });
    let mean = geometric_mean(races.iter().map(|it| it.0.unprepared));
    figures.at_least("with no tables, geometric mean", mean, 4.0, "×");
    let mean = geometric_mean(races.iter().map(|it| it.0.prepared));
    figures.at_least("with the first tables, geometric mean", mean, 150.0, "×");
    let earned = races.iter().map(|it| it.1);
    figures.at_least("after use, geometric mean", geometric_mean(earned.clone()), 300.0, "×");
    figures.at_least("after use, the worst map", earned.fold(f64::MAX, f64::min), 20.0, "×");
}

pub fn uneven(figures: &mut Figures) {
    for (ways, moves) in [("4-way", Moves::FourWay), ("8-way", Moves::EightWay)] {
        let races = corpus::MAPS.map(|name| {
            let (grid, ends) = &corpus::read(name, OTHER_QUERIES);
            let baseline = &Baseline::new(grid, &[]).with_costs(grid, patchy_cost);
            let race = Race { grid, rules: over_patches(), baseline, ends, moves };
            race.run(&format!("{name}, {ways}"), figures)
        });
        let mean = geometric_mean(races.iter().map(|it| it.unprepared));
        let what = format!("{ways}, with no tables, geometric mean");
        match moves {
            Moves::FourWay => figures.at_least(&what, mean, 5.0, "×"),
            _ => figures.note(&what, mean, "×"),
        }
        let mean = geometric_mean(races.iter().map(|it| it.prepared));
        figures.at_least(&format!("{ways}, with tables, geometric mean"), mean, 30.0, "×");
    }
}

pub fn thin_walls(figures: &mut Figures) {
    let mut random = Pcg32::new(1, 1);
    let grid = &scattered_doors(512, &mut random);
    let (baseline, ends) =
        (&Baseline::new(grid, &[]), &random_ends(grid, EVEN_QUERIES, &mut random));
    for (name, moves, target) in
        [("8-way", Moves::EightWay, 100.0), ("4-way", Moves::FourWay, 30.0)]
    {
        let race = Race { grid, rules: Mover::Walker, baseline, ends, moves }.run(name, figures);
        figures.at_least(
            &format!("512×512 rooms with thin walls, {name}"),
            race.prepared,
            target,
            "×",
        );
    }
}

pub fn storeys(figures: &mut Figures) {
    for staircases in [4, 16] {
        let mut random = Pcg32::new(1, 1);
        let (grid, jumps) = &maps::storeys(staircases, &mut random);
        let (baseline, ends) =
            (&Baseline::new(grid, jumps), &random_ends(grid, OTHER_QUERIES, &mut random));
        let race = Race { grid, rules: Mover::Walker, baseline, ends, moves: Moves::FourWay };
        let name = format!("{} staircases, {} teleporters", 3 * staircases, jumps.len());
        let speed = race.run(&name, figures).prepared;
        figures.at_least("four storeys of 256×256 rooms, with tables", speed, 50.0, "×");
    }
}

pub fn flow_fields(figures: &mut Figures) {
    let grid = scattered_doors(1024, &mut Pcg32::new(1, 1));
    let baseline = Baseline::new(&grid, &[]);
    flow_field(figures, "even", &grid, Mover::Walker, &baseline, 15.0);
    flow_field(
        figures,
        "uneven",
        &grid,
        over_patches(),
        &baseline.with_costs(&grid, patchy_cost),
        10.0,
    );
}

fn flow_field(
    figures: &mut Figures,
    ground: &str,
    grid: &Grid,
    rules: impl Validator,
    baseline: &Baseline,
    target: f64,
) {
    let (finder, goal) = (Pathfinder::new(grid, rules), Cell::new(512, 512));
    let (mut slow, mut fast) = (f64::MAX, f64::MAX);
    for _ in 0..5 {
        let (others, time) = on_this_thread(|| baseline.flood(goal));
        slow = slow.min(time);
        let (field, time) = on_this_thread(|| finder.flow_field(goal.into(), |_| false));
        fast = fast.min(time);
        let covered = grid.area().cells().filter(|&cell| field.distance(cell).is_some());
        assert_eq!(covered.count(), others + 1);
    }
    figures.note(&format!("a flow field over {ground} ground, 1024×1024"), fast, "ms");
    figures.at_least("  against dijkstra_all", slow / fast, target, "×");
}

fn over_patches() -> impl Validator + Clone {
    Mover::Walker.and(|step: Step| Some(patchy_cost(step.to).into()))
}

/// Pairs of cells that have ground.
fn random_ends(grid: &Grid, count: usize, random: &mut Pcg32) -> Vec<(Cell, Cell)> {
    let floor = Vec::from_iter(grid.area().cells().filter(|&cell| grid.block(cell).has_ground()));
    let mut cell = || floor[random.next_u32() as usize % floor.len()];
    (0..count).map(|_| (cell(), cell())).collect()
}

fn geometric_mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.product::<f64>().powf(1.0 / count)
}
