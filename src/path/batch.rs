//! Many path queries at once, on all cores.

use rayon::prelude::*;

use super::{Moves, Path, Pathfinder, Validator};
use crate::grid::Cell;

/// This many queries of a batch are run first, to estimate what the rest will cost.
const SAMPLE: usize = 8;

impl<V: Validator + Clone + Send + Sync> Pathfinder<V> {
    /// What `keep` makes of [`any_path`](Self::any_path) for each start and goal, in order.
    /// The tables are made first if the batch will repay them.
    pub fn any_paths<R: Send>(
        &mut self,
        ends: &[(Cell, Cell)],
        moves: Moves,
        keep: impl Fn(Path) -> R + Sync,
    ) -> Vec<Option<R>> {
        let between_samples = ends.len() / SAMPLE;
        if between_samples > SAMPLE {
            let before = self.tables(moves).work();
            for &(start, goal) in ends.iter().skip(between_samples / 2).step_by(between_samples) {
                self.any_path(start, goal, moves);
            }
            let tables = self.tables(moves);
            tables.count_work((tables.work() - before).saturating_mul(between_samples));
            // This one makes the tables, for all threads to share.
            self.any_path(ends[0].0, ends[0].1, moves);
        }
        // Each thread takes every nth query, as a batch is often in order of difficulty.
        let threads = rayon::current_num_threads().min(ends.len());
        let share = |first| {
            let mut finder = self.clone();
            let own = ends[first..].iter().step_by(threads);
            let answers = own.map(|&(start, goal)| finder.any_path(start, goal, moves).map(&keep));
            answers.collect::<Vec<_>>().into_iter()
        };
        let mut shares: Vec<_> = (0..threads).into_par_iter().map(share).collect();
        (0..ends.len()).map(|nth| shares[nth % threads].next().flatten()).collect()
    }
}
