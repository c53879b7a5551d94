//! Searches across storeys: drawn cases, and random buildings held to a plain search that is written
//! from the manual's rules alone.

use pathfinding::directed::dijkstra::{dijkstra, dijkstra_all};

use super::random::{Dice, one_way, tolls};
use crate::grid::{Area, Cell, Direction, Edge, Grid, GridBlock, Size, Trait, Zone};
use crate::path::Moves::{EightWay, FourWay};
use crate::path::{Mover, Moves, Pathfinder, Route, Step, Tracer, Validator, shortest_path};
use crate::random::Random;
use crate::sketch::{at, building, kind};

fn stairs() -> Grid {
    building(&[
        (0, &["           ", " . 1 2 3 . ", "           ", " . . . . . ", "           "]),
        (1, &["           ", "         . ", "           ", " . . . . . ", "           "]),
    ])
}

fn steps(grid: &Grid, rules: impl Validator, start: Cell, goal: Cell) -> Option<usize> {
    let general = shortest_path(grid, &rules, start, goal, FourWay);
    assert_eq!(Pathfinder::new(grid, rules).path(start, goal, FourWay), general);
    general.map(|path| path.steps())
}

#[test]
fn stairs_are_raised_ground_with_an_opening_above() {
    let (mut grid, down, up) = (stairs(), at(0, 1), at(0, 1).above());
    assert_eq!(steps(&grid, Mover::Walker, down, up), Some(8));
    assert_eq!(steps(&grid, Mover::Walker, up, down), Some(8));
    grid.place(at(2, 0).above(), Zone::Bottom, kind("wood"));
    assert_eq!(steps(&grid, Mover::Walker, down, up), None, "two steps of headroom are too few");
}

#[test]
fn stairs_whose_landing_is_missing_or_taken_lead_nowhere() {
    let mut grid = stairs();
    grid.set(at(3, 1).above(), GridBlock::default());
    let (top, landing) = (at(3, 0), at(4, 0).above());
    assert_eq!(steps(&grid, Mover::Walker, top, landing), Some(1));
    for block in
        [GridBlock::default(), grid.block(landing).clone().with(Zone::Center, kind("barrel"))]
    {
        grid.set(landing, block);
        let reach = Pathfinder::new(&grid, Mover::Walker).reach(top);
        assert!(reach.cells().all(|cell| cell.level == 0));
        assert_eq!(steps(&grid, Mover::Walker, top, landing.flat()), Some(7));
    }
}

#[test]
fn a_rail_over_the_stairs_stops_a_walker_and_a_wall_under_the_landing_does_not() {
    let (top, landing) = (at(3, 0), at(4, 0).above());
    let sides = [(top, Zone::East), (top.above(), Zone::East), (landing, Zone::West)];
    for (cell, zone) in sides.into_iter().chain([(landing.flat(), Zone::West)]) {
        let mut grid = stairs();
        grid.place(cell, zone, kind("low-wall"));
        let expected = if sides.contains(&(cell, zone)) { 3 } else { 1 };
        assert_eq!(steps(&grid, Mover::Walker, top, landing), Some(expected), "{cell} {zone:?}");
        assert_eq!(steps(&grid, Mover::Walker, landing, top), Some(expected), "{cell} {zone:?}");
    }
}

#[test]
fn rules_that_know_one_storey_climb_stairs() {
    let never_down = |step: Step| {
        let rise = step.enters.elevation() - step.leaves.elevation();
        (step.enters.has_ground() && (0..=1).contains(&rise)).then_some(1)
    };
    assert_eq!(steps(&stairs(), never_down, at(0, 1), at(0, 1).above()), Some(8));
    assert_eq!(steps(&stairs(), never_down, at(0, 1).above(), at(0, 1)), None);
}

#[test]
fn a_ladder_is_one_step_either_way_and_a_flyer_needs_an_opening() {
    let mut grid =
        building(&[(-1, &["     ", " H . ", "     "]), (0, &["     ", " . . ", "     "])]);
    let (foot, top) = (at(0, 0).below(), at(0, 0));
    assert_eq!(steps(&grid, Mover::Walker, foot, top), Some(1));
    assert_eq!(steps(&grid, Mover::Walker, top, foot), Some(1));
    assert_eq!(steps(&grid, Mover::Flyer, foot, top), None);
    grid.set(at(1, 0), GridBlock::default());
    assert_eq!(steps(&grid, Mover::Flyer, foot, top), Some(3));
    assert_eq!(steps(&grid, Mover::Flyer, top, foot), Some(3));
    grid.place(at(1, 0).below(), Zone::Top, kind("gabled-roof"));
    assert_eq!(steps(&grid, Mover::Flyer, foot, top), None);
}

#[test]
fn a_route_has_waypoints_on_several_storeys() {
    let route = Route::new("Rounds", vec![at(0, 1), at(0, 1).above(), at(4, 1)]);
    let mut tracer = Tracer::new();
    assert_eq!(tracer.trace(&stairs(), &route).length(), Some(8 + 10));
    assert!(tracer.trace(&stairs().storey(0), &route).is_broken());
}

pub fn upper_block(dice: &mut Dice) -> GridBlock {
    let mut block = if dice.below(5) < 2 { GridBlock::default() } else { dice.block(14) };
    match dice.below(24) {
        0 => block.push(Zone::Center, kind("ladder")),
        1 => block.push(Zone::Top, kind("flat-roof")),
        2 => block.push(dice.one_of(&Direction::ALL).into(), kind("low-wall")),
        3 => (0..dice.below(9)).for_each(|_| block.insert(Zone::Bottom, 0, kind("riser"))),
        _ => {}
    }
    block
}

pub fn any_cell(dice: &mut Dice, grid: &Grid) -> Cell {
    dice.cell(grid.size()).on(dice.0.range(grid.levels()))
}

pub fn random_building(dice: &mut Dice) -> Grid {
    let mut grid = Grid::new(Size::new(3 + dice.below(8), 3 + dice.below(8)).unwrap());
    grid.set_levels(-dice.below(2)..=1 + dice.below(2)).unwrap();
    for cell in grid.area().cells() {
        let is_open = dice.below(3) == 0;
        grid.set(cell, if is_open { upper_block(dice) } else { dice.block(30) });
    }
    for _ in 0..6 {
        let (foot, way) = (any_cell(dice, &grid), dice.one_of(&Direction::ALL));
        for step in 1..=3 {
            let cell = foot.steps(way, step);
            grid.set(cell, (0..step).map(|_| (Zone::Bottom, kind("riser").into())).collect());
            grid.set(cell.above(), GridBlock::default());
        }
    }
    grid
}

/// The rules of the manual, with no search's code.
struct Plain<'a, V>(&'a Grid, V);

impl<V: Validator> Plain<'_, V> {
    fn height(&self, cell: Cell) -> i32 {
        4 * cell.level + self.0.block(cell).elevation()
    }

    fn column(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.0.levels().map(move |it| cell.on(it)).filter(|&it| self.0.block(it).has_ground())
    }

    fn has_headroom(&self, cell: Cell) -> bool {
        self.column(cell).all(|other| match self.height(other) - self.height(cell) {
            0 => other.level <= cell.level,
            gap => !(1..3).contains(&gap),
        })
    }

    fn admits(&self, cell: Cell) -> bool {
        let fits = self.1.flies() || self.has_headroom(cell);
        self.0.contains(cell) && fits && self.1.admits(cell, self.0.block(cell))
    }

    fn sideways(&self, from: Cell, way: Direction) -> Option<(Cell, u32)> {
        let is_near =
            |&it: &Cell| (self.height(it) - self.height(from)).abs() <= 1 && self.has_headroom(it);
        let floor = self.column(from.step(way)).find(is_near).filter(|_| !self.1.flies());
        let to = Some(floor.unwrap_or(from.step(way))).filter(|&to| self.admits(to))?;
        // Stairs are put on one storey, with real risers.
        let lowered = |cell: Cell, side: Direction| {
            let (mut block, over) =
                (self.0.block(cell).clone(), self.0.block(cell.on(from.level.max(to.level))));
            let risers = 4 * (cell.level - from.level.min(to.level));
            (0..risers).for_each(|_| block.insert(Zone::Bottom, 0, kind("riser")));
            let rails = over
                .stack(side.into())
                .iter()
                .filter(|it| !over.has_ground() && it.has(Trait::BlocksWalking));
            rails.for_each(|rail| block.push(side.into(), rail.clone()));
            block
        };
        let (leaves, enters) = (lowered(from, way), lowered(to, way.opposite()));
        Some((to, self.1.cost(Step::of_blocks(from, &leaves, way, &enters))?))
    }

    fn vertical(&self, from: Cell, to: Cell) -> Option<(Cell, u32)> {
        let (lower, upper) = (self.0.block(from.min(to)), self.0.block(from.max(to)));
        let is_joined = match self.1.flies() {
            true => !upper.has_ground() && !lower.holds(Trait::Roof),
            false => lower.holds(Trait::Ladder),
        };
        let step = Step::vertical(self.0, from, to);
        assert_eq!(step.edge(), Edge::default());
        Some((to, self.1.cost(step).filter(|_| is_joined && self.admits(to))?))
    }

    fn moves(&self, from: Cell, moves: Moves) -> Vec<(Cell, u64)> {
        let straight = Direction::ALL.map(|way| self.sideways(from, way)).into_iter();
        let straight =
            straight.chain([from.above(), from.below()].map(|to| self.vertical(from, to)));
        let level = |from, way| self.sideways(from, way).filter(|it| it.0.level == from.level);
        let diagonals =
            Direction::ALL.into_iter().filter(|_| moves == EightWay).filter_map(|way| {
                let (to, cost) = level(level(from, way)?.0, way.turned(1))?;
                Some((to, u64::from(cost.max(level(level(from, way.turned(1))?.0, way)?.1)) * 577))
            });
        straight.flatten().map(|(to, cost)| (to, u64::from(cost) * 408)).chain(diagonals).collect()
    }

    /// Its cost, in thousands, and its turns.
    fn score(&self, cells: &[Cell], moves: Moves) -> u64 {
        let cost =
            |it: &[Cell]| self.moves(it[0], moves).iter().find(|to| to.0 == it[1]).unwrap().1;
        let turns = cells.windows(3).filter(|it| way(it[0], it[1]) != way(it[1], it[2])).count();
        cells.windows(2).map(cost).sum::<u64>() * 1000 + turns as u64
    }

    fn best(&self, start: Cell, goal: Cell, moves: Moves) -> Option<u64> {
        let successors = |&(cell, last): &(Cell, Option<Cell>)| {
            self.moves(cell, moves).into_iter().map(move |(to, cost)| {
                let way = way(cell, to);
                ((to, Some(way)), cost * 1000 + u64::from(last.is_some_and(|it| it != way)))
            })
        };
        Some(dijkstra(&(start, None), successors, |state| state.0 == goal)?.1)
    }
}

fn way(from: Cell, to: Cell) -> Cell {
    at(to.x - from.x, to.y - from.y).on(if from.flat() == to.flat() {
        to.level - from.level
    } else {
        0
    })
}

fn hold_to_plain(rules: impl Validator + Copy, seeds: std::ops::Range<u64>, is_uniform: bool) {
    let (mut crossing, mut refused) = (0, 0);
    for seed in seeds {
        let mut dice = Dice(Random::new(seed));
        let mut grid = random_building(&mut dice);
        let mut finder = Pathfinder::new(&grid, rules);
        for round in 0..6 {
            let (plain, start) = (Plain(&grid, rules), any_cell(&mut dice, &grid));
            let costs = dijkstra_all(&start, |&cell| plain.moves(cell, FourWay));
            let reached = |cell: &Cell| *cell == start || costs.contains_key(cell);
            let all = Vec::from_iter(grid.area().cells().filter(reached));
            assert_eq!(
                Vec::from_iter(finder.reach(start).cells()),
                all,
                "seed {seed}, round {round}"
            );
            for goal in [any_cell(&mut dice, &grid), dice.one_of(&all)] {
                let moves = dice.one_of(&[FourWay, EightWay]);
                let case = format!("seed {seed}, round {round}: {start} to {goal}, {moves:?}");
                let general = shortest_path(&grid, &rules, start, goal, moves);
                let score = general.as_ref().map(|path| plain.score(path.cells(), moves));
                assert_eq!(score, plain.best(start, goal, moves), "{case}");
                assert_eq!(finder.path(start, goal, moves), general, "{case}");
                let any = finder.any_path(start, goal, moves);
                let cost = any.map(|path| plain.score(path.cells(), moves) / 1000);
                assert_eq!(cost, score.map(|it| it / 1000), "{case}");
                crossing += usize::from(general.is_some() && start.level != goal.level);
                refused += usize::from(general.is_none());
                if is_uniform && plain.admits(start) && start != goal {
                    let steps = costs.get(&goal).map(|(_, cost)| (cost / 408) as usize);
                    let way =
                        Vec::from_iter(finder.flow_field(goal.into(), |_| false).way_from(start));
                    assert_eq!(way.len().checked_sub(1), steps, "{case}");
                    assert_eq!(plain.score(&way, FourWay) / 408_000, steps.unwrap_or(0) as u64);
                    let leg = finder.between_areas(start.into(), Area::from(goal));
                    assert_eq!(leg.map(|path| path.steps()), steps, "{case}");
                }
            }
            for _ in 0..dice.one_of(&[1, 3, 30]) {
                grid.set(any_cell(&mut dice, &grid), upper_block(&mut dice));
            }
            if dice.below(8) == 0 {
                grid.set_levels(-dice.below(2)..=dice.below(3).max(1)).unwrap();
            }
            finder.update(&grid);
            finder.prepare(FourWay);
        }
    }
    assert!(
        crossing > 30 && (refused > 10 || rules.flies()),
        "{crossing} and {refused} prove little"
    );
}

#[test]
fn every_search_agrees_with_a_plain_one_on_random_buildings_before_and_after_edits() {
    hold_to_plain(Mover::Walker, 0..40, true);
    hold_to_plain(Mover::Flyer, 100..115, true);
    hold_to_plain(Mover::Walker.and(one_way), 200..230, true);
    hold_to_plain(Mover::Walker.and(tolls), 300..330, false);
}
