//! What routes and walks cost on large maps.

use undercroft::catalog::Catalog;
use undercroft::dungeon::Dungeon;
use undercroft::game::Game;
use undercroft::game::walk::{Command, Walk};
use undercroft::grid::{Cell, Direction, Zone};
use undercroft::path::{Mover, Moves, Pathfinder, Route, Tracer};

use crate::figures::{Figures, quickest};
use crate::paths::rooms;

pub fn scale(figures: &mut Figures) {
    for side in [1024, 2048] {
        let (mut grid, corner) = (rooms(side, || Some(4)), Cell::new(side - 1, side - 1));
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
