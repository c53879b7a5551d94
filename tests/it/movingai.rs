//! The searches against the published answers of the Moving AI benchmarks.

use std::fs;

use rayon::prelude::*;
use undercroft::format;
use undercroft::path::{Mover, Moves, Pathfinder, shortest_path};

use crate::places::corpus;

#[test]
#[ignore = "needs the corpus in ../shared"]
fn every_query_has_its_published_length() {
    let files = fs::read_dir(corpus("movingai")).unwrap().map(|entry| entry.unwrap().path());
    let scenarios: Vec<_> =
        files.filter(|path| path.extension() == Some("scen".as_ref())).collect();
    assert!(!scenarios.is_empty());
    for scenario in scenarios {
        let dungeon = format::read(scenario.with_extension("")).unwrap().dungeon;
        let grid = dungeon.grid();
        let queries = format::read_scenario(&scenario, grid.size()).unwrap();
        assert!(!queries.is_empty());
        let finder = Pathfinder::new(grid, Mover::Walker);
        queries.par_iter().enumerate().for_each_with(finder, |finder, (nth, query)| {
            let (start, goal, moves) = (query.start, query.goal, Moves::EightWay);
            let case = format!("{}: {start} to {goal}", scenario.display());
            let length = finder.any_path(start, goal, moves).map(|path| path.length());
            assert!(query.is_answered_by(length), "{case}: {length:?}, not {}", query.length);
            // The general search is too slow for them all.
            if nth % 400 == 100 {
                let general = shortest_path(grid, &Mover::Walker, start, goal, moves);
                assert!(query.is_answered_by(general.as_ref().map(|path| path.length())), "{case}");
                assert_eq!(finder.path(start, goal, moves), general, "{case}");
            }
        });
    }
}
