//! Times one set of queries with the baseline, and with a pathfinder at each tier of its tables.

use undercroft::grid::{Cell, Grid};
use undercroft::path::{Moves, Pathfinder, Validator};

use super::baseline::Baseline;
use crate::figures::{Figures, on_this_thread};

const PASSES: usize = 3;
/// A pathfinder that has earned no second tier after so many rounds of the queries is timed without one.
const MAX_ROUNDS: usize = 100;

pub struct Race<'a, V> {
    pub grid: &'a Grid,
    pub rules: V,
    pub baseline: &'a Baseline,
    pub ends: &'a [(Cell, Cell)],
    pub moves: Moves,
}

/// How many times as fast as the baseline a pathfinder is.
pub struct SpeedUps {
    pub unprepared: f64,
    pub prepared: f64,
}

impl<V: Validator + Clone> Race<'_, V> {
    /// The searches take turns, so that none finds its tables in the cache, and keep their best pass.
    pub fn run(&self, name: &str, figures: &mut Figures) -> SpeedUps {
        let fresh = Pathfinder::new(self.grid, self.rules.clone());
        let (mut best, mut bytes) = ([f64::MAX; 5], 0.0);
        for _ in 0..PASSES {
            let (mut finder, mut sparing) = (fresh.clone(), fresh.clone().without_tables());
            let ((), preparation) = on_this_thread(|| finder.prepare_with_teleporters(self.moves));
            let (costs, baseline) = self.with_baseline();
            let straightest = self.answer(|start, goal| {
                finder.path_with_teleporters(start, goal, self.moves).map(|path| path.cost())
            });
            let [unprepared, prepared] =
                [&mut sparing, &mut finder].map(|it| self.with(it, &costs));
            let times = [baseline, unprepared, prepared, straightest.1, preparation];
            best = std::array::from_fn(|nth| best[nth].min(times[nth]));
            bytes = self.bytes_a_cell(&finder);
        }
        let [baseline, unprepared, prepared, straightest, preparation] = best;
        figures.note(&format!("{name}: a baseline query"), baseline, "ms");
        figures.note("  with no tables", baseline / unprepared, "×");
        figures.note("  with tables", baseline / prepared, "×");
        figures.note("  with tables, and the fewest turns", baseline / straightest, "×");
        figures.at_most("  making them, in baseline queries", preparation / baseline, 30.0, "");
        figures.at_most("  their size for a cell", bytes, 64.0, "B");
        SpeedUps { unprepared: baseline / unprepared, prepared: baseline / prepared }
    }

    /// The speed-up once the pathfinder has answered queries until it has earned its second tier, if it does.
    pub fn run_when_earned(&self, figures: &mut Figures) -> f64 {
        let mut finder = Pathfinder::new(self.grid, self.rules.clone());
        let (mut asked, mut wait) = (0, 0.0);
        for &(start, goal) in self.ends.iter().cycle().take(MAX_ROUNDS * self.ends.len()) {
            if self.bytes_a_cell(&finder) > 64.0 {
                break;
            }
            (asked, wait) =
                (asked + 1, on_this_thread(|| finder.any_path(start, goal, self.moves)).1);
        }
        let (mut baseline, mut earned) = (f64::MAX, f64::MAX);
        for _ in 0..PASSES {
            let (costs, time) = self.with_baseline();
            (baseline, earned) = (baseline.min(time), earned.min(self.with(&mut finder, &costs)));
        }
        figures.note(&format!("  after {asked} queries"), baseline / earned, "×");
        if self.bytes_a_cell(&finder) > 64.0 {
            figures.note("  making the second tier", wait, "ms");
            figures.note("  the size of both for a cell", self.bytes_a_cell(&finder), "B");
        }
        baseline / earned
    }

    fn bytes_a_cell(&self, finder: &Pathfinder<V>) -> f64 {
        finder.table_bytes() as f64
            / (self.grid.size().cell_count() * self.grid.levels().count()) as f64
    }

    fn with_baseline(&self) -> (Vec<f64>, f64) {
        self.answer(|start, goal| self.baseline.cost(start, goal, self.moves))
    }

    /// The milliseconds of an average query, whose answers must have these `costs`.
    fn with(&self, finder: &mut Pathfinder<V>, costs: &[f64]) -> f64 {
        let (found, time) = self.answer(|start, goal| {
            finder.any_path_with_teleporters(start, goal, self.moves).map(|path| path.cost())
        });
        let agree = |(a, b): (&f64, &f64)| (a - b).abs() < 0.003;
        assert!(found.iter().zip(costs).all(agree), "the searches differ");
        time
    }

    /// The cost of each path, or -1, and the milliseconds that one took on average.
    fn answer(&self, mut search: impl FnMut(Cell, Cell) -> Option<f64>) -> (Vec<f64>, f64) {
        let each = |&(start, goal): &(Cell, Cell)| search(start, goal).unwrap_or(-1.0);
        let (costs, time) = on_this_thread(|| self.ends.iter().map(each).collect());
        (costs, time / self.ends.len() as f64)
    }
}
