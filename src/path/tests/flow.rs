use crate::grid::{Cell, Direction, Grid, GridBlock, Size, Zone};
use crate::path::{Mover, Moves, Pathfinder, Step, Validator, shortest_path};
use crate::random::Random;
use crate::sketch::kind;

#[test]
fn a_flow_field_is_as_short_as_the_general_search_however_far_it_is_spread() {
    let one_way =
        |step: Step<'_>| (step.direction != Direction::West || step.from.y != 2).then_some(1);
    for seed in 0..20 {
        let (mut random, size) = (Random::new(seed), Size::new(35, 5).unwrap());
        let mut grid = Grid::filled(size, GridBlock::default().with(Zone::Bottom, kind("stone")));
        let cells: Vec<_> = size.area().cells().collect();
        let mut any = || *random.pick(&cells).unwrap();
        for side in Direction::ALL.repeat(12) {
            grid.place(any(), side, kind("brick-wall"));
        }
        let (goal, near, taken) = (any(), any(), [(); 12].map(|()| any()));
        let is_taken = |cell: Cell| taken.contains(&cell);
        let finder = Pathfinder::new(&grid, Mover::Walker.and(one_way));
        let whole = finder.flow_field(goal.into(), is_taken);
        let part = finder.flow_field_from(&[near], goal.into(), is_taken);
        assert!(part.way_from(near).eq(whole.way_from(near)));
        let rules = Mover::Walker.and(one_way).within(|cell, _| !is_taken(cell));
        for &cell in cells.iter().step_by(3).filter(|&&cell| !is_taken(cell)) {
            let path = shortest_path(&grid, &rules, cell, goal, Moves::FourWay);
            let steps = path.map(|path| path.steps());
            assert_eq!(whole.distance(cell).map(|it| it as usize), steps);
            assert_eq!(whole.way_from(cell).count().checked_sub(1), steps);
        }
    }
}
