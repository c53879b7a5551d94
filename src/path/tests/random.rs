//! On seeded random maps, the tuned search is held to the general one, and that to a plain
//! Dijkstra search that shares no code with either.

use std::ops::Range;

use pathfinding::directed::dijkstra::dijkstra;

use crate::grid::{Area, Cell, Direction, Element, Grid, GridBlock, Size, Trait, Zone};
use crate::path::Moves::{EightWay, FourWay};
use crate::path::jump_table::JumpTable;
use crate::path::jumps::Jump;
use crate::path::table_cache::Tables;
use crate::path::{Mover, Moves, Path, Pathfinder, Step, Validator, shortest_path};
use crate::random::Random;
use crate::sketch::{floor, kind};

pub struct Dice(pub Random);

impl Dice {
    pub fn below(&mut self, limit: i32) -> i32 {
        self.0.range(0..=limit - 1)
    }

    pub fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        *self.0.pick(choices).unwrap()
    }

    pub fn cell(&mut self, size: Size) -> Cell {
        Cell::new(self.below(size.width()), self.below(size.height()))
    }

    /// A block in which each oddity has one chance in `rarity`.
    pub fn block(&mut self, rarity: i32) -> GridBlock {
        let mut block = GridBlock::default();
        if self.below(rarity) == 0 {
            (0..=self.below(2)).for_each(|_| block.push(Zone::Bottom, kind("riser")));
        }
        if self.below(rarity * 2) != 0 {
            block.push(Zone::Bottom, kind(self.one_of(&["stone", "road"])));
        }
        if self.below(rarity) == 0 {
            let oddities = [(Zone::Center, "pillar"), (Zone::Top, "cage"), (Zone::Bottom, "water")];
            let (zone, name) = self.one_of(&oddities);
            block.push(zone, kind(name));
        }
        for side in Direction::ALL {
            if self.below(rarity) == 0 {
                let name = self.one_of(&["brick-wall", "low-wall", "door", "banner"]);
                let lock = (self.below(3) == 0).then(|| "iron".to_owned());
                let element = Element::new(kind(name)).with_properties(|all| all.lock = lock);
                block.push(side.into(), element);
            }
        }
        block
    }

    pub fn map(&mut self, longest_side: i32) -> Grid {
        let size = Size::new(1 + self.below(longest_side), 1 + self.below(longest_side)).unwrap();
        let (mut grid, rarity) = (Grid::new(size), self.one_of(&[5, 10, 20, 80]));
        size.area().cells().for_each(|cell| grid.set(cell, self.block(rarity)));
        grid
    }
}

/// Nothing leaves a block past its own banner, though anything may come in.
pub fn one_way(step: Step) -> Option<u32> {
    let side = step.leaves.stack(step.direction.into());
    side.iter().all(|element| element.kind().name() != "banner").then_some(1)
}

pub fn tolls(step: Step) -> Option<u32> {
    let road = step.enters.ground_traits().has(Trait::Road);
    Some(if road { step.direction as u32 } else { 4 })
}

fn hold_tuned_to_general(rules: impl Validator + Copy, seeds: Range<u64>) {
    let (mut found, mut refused) = (0, 0);
    for seed in seeds {
        let mut dice = Dice(Random::new(seed));
        let mut grid = dice.map(40);
        let mut finder = Pathfinder::new(&grid, rules);
        for round in 0..24 {
            let (start, goal) = (dice.cell(grid.size()), dice.cell(grid.size()));
            let moves = dice.one_of(&[FourWay, EightWay]);
            let case = format!("seed {seed}, round {round}: {start} to {goal}, {moves:?}");
            let general = shortest_path(&grid, &rules, start, goal, moves);
            assert_eq!(finder.path(start, goal, moves), general, "{case}");
            let score = |cells: &[Cell]| cost_and_turns(&grid, &rules, cells).0;
            let any = finder.any_path(start, goal, moves).map(|path| score(path.cells()));
            assert_eq!(any, general.as_ref().map(|path| score(path.cells())), "{case}");
            assert_eq!(finder.reach(start).contains(goal), general.is_some(), "{case}");
            *if general.is_some() { &mut found } else { &mut refused } += 1;

            for _ in 0..dice.one_of(&[0, 1, 3, 40]) {
                grid.set(dice.cell(grid.size()), dice.block(8));
            }
            finder.update(&grid);
        }
    }
    assert!(found > 100 && refused > 20, "{found} paths and {refused} refusals prove little");
}

#[test]
fn tuned_search_gives_the_general_ones_cells() {
    hold_tuned_to_general(Mover::Walker, 0..60);
    hold_tuned_to_general(Mover::Flyer, 100..140);
    hold_tuned_to_general(Mover::Walker.and(one_way), 200..260);
    hold_tuned_to_general(Mover::Walker.and(one_way).and(tolls), 300..315);
}

fn jumps_of(table: &JumpTable) -> Vec<[Jump; 8]> {
    table.cells.iter().map(|cell| cell.jumps).collect()
}

fn jumps(finder: &mut Pathfinder<impl Validator>, moves: Moves) -> Option<Vec<[Jump; 8]>> {
    if let Tables::Plain(table) = finder.tables(moves).get() { Some(jumps_of(table)) } else { None }
}

/// Asks a pathfinder with tables, as edits add and remove obstacles under it. Returns how many
/// questions had a path, and how many had none.
fn hold_jumps_to_general(
    rules: impl Validator + Copy,
    seeds: Range<u64>,
    questions: usize,
) -> [usize; 2] {
    let mut counts = [0; 2];
    for seed in seeds {
        let mut dice = Dice(Random::new(seed));
        let (mut grid, moves) = (dice.map(36), dice.one_of(&[FourWay, EightWay]));
        let mut finder = Pathfinder::new(&grid, rules);
        finder.prepare(moves);
        assert_eq!(jumps(&mut finder, moves).is_some(), finder.graph.costs.most() > 0);
        for round in 0..10 {
            for _ in 0..questions {
                let (start, goal) = (dice.cell(grid.size()), dice.cell(grid.size()));
                let case = || format!("seed {seed}, round {round}: {start} to {goal}");
                let general = shortest_path(&grid, &rules, start, goal, moves);
                let score = |path: &Path| {
                    assert_eq!([path.cells()[0], path.cells()[path.steps()]], [start, goal]);
                    (cost_and_turns(&grid, &rules, path.cells()).0, path.length())
                };
                let any = finder.any_path(start, goal, moves);
                assert_eq!(any.as_ref().map(score), general.as_ref().map(score), "{}", case());
                assert_eq!(finder.path(start, goal, moves), general, "{}", case());
                counts[usize::from(general.is_none())] += 1;
            }
            let had_table = jumps(&mut finder, moves).is_some();
            for _ in 0..dice.one_of(&[1, 1, 2, 6]) {
                let rarity = dice.one_of(&[3, 100]);
                grid.set(dice.cell(grid.size()), dice.block(rarity));
            }
            finder.update(&grid);
            let fresh = had_table.then(|| jumps_of(&JumpTable::new(&finder.graph, moves)));
            assert_eq!(jumps(&mut finder, moves), fresh, "seed {seed}");
            if dice.below(2) == 0 {
                finder.prepare(moves);
            }
        }
    }
    counts
}

#[test]
fn jump_search_is_as_short_as_the_general_one_after_edits() {
    let counts = [
        hold_jumps_to_general(Mover::Walker, 0..60, 6),
        hold_jumps_to_general(Mover::Flyer, 100..130, 6),
        hold_jumps_to_general(Mover::Walker.and(one_way), 200..260, 6),
    ];
    assert!(counts.iter().all(|&[found, refused]| found > 500 && refused > 50), "{counts:?}");
}

#[test]
fn a_batch_answers_in_order_and_makes_tables_only_if_it_is_long() {
    let mut dice = Dice(Random::new(3));
    let size = Size::new(48, 48).unwrap();
    let mut grid = Grid::new(size);
    size.area().cells().for_each(|cell| grid.set(cell, dice.block(12)));
    for (count, has_tables) in [(0, false), (1, false), (3, false), (601, true)] {
        let ends: Vec<_> = (0..count).map(|_| (dice.cell(size), dice.cell(size))).collect();
        let mut finder = Pathfinder::new(&grid, Mover::Walker);
        let general = |&(start, goal)| shortest_path(&grid, &Mover::Walker, start, goal, EightWay);
        let lengths: Vec<_> = ends.iter().map(|ends| Some(general(ends)?.length())).collect();
        assert_eq!(finder.any_paths(&ends, EightWay, |path| path.length()), lengths);
        assert_eq!(finder.table_bytes() > 0, has_tables, "{count} questions");
    }
}

fn move_cost(grid: &Grid, rules: &impl Validator, from: Cell, to: Cell) -> Option<u64> {
    let straight = |from: Cell, to: Cell| {
        let step = Step::new(grid, from, from.direction_to(to)?);
        (grid.contains(to) && rules.admits(to, step.enters)).then(|| rules.cost(step))?
    };
    if from.x == to.x || from.y == to.y {
        return Some(u64::from(straight(from, to)?) * 408);
    }
    let by = |corner| straight(from, corner).and(straight(corner, to));
    Some(u64::from(by(Cell::new(from.x, to.y))?.max(by(Cell::new(to.x, from.y))?)) * 577)
}

fn cost_and_turns(grid: &Grid, rules: &impl Validator, cells: &[Cell]) -> (u64, u64) {
    let cost = cells.windows(2).map(|pair| move_cost(grid, rules, pair[0], pair[1]).unwrap());
    let bends = |c: &&[Cell]| (c[0].x + c[2].x, c[0].y + c[2].y) != (2 * c[1].x, 2 * c[1].y);
    (cost.sum(), cells.windows(3).filter(bends).count() as u64)
}

/// The least cost and then the fewest turns, over states of a cell and the move into it.
fn best(grid: &Grid, rules: &impl Validator, ends: [Cell; 2], moves: Moves) -> Option<(u64, u64)> {
    const TURNS: u64 = 1000;
    let successors = |&(cell, last): &(Cell, Option<(i32, i32)>)| {
        let around = Area::from(cell).grown(1).cells().filter(move |&next| {
            next != cell && (moves == EightWay || cell.direction_to(next).is_some())
        });
        around.filter_map(move |next| {
            let way = Some((next.x - cell.x, next.y - cell.y));
            let turn = u64::from(last.is_some() && last != way);
            Some(((next, way), move_cost(grid, rules, cell, next)? * TURNS + turn))
        })
    };
    let (_, score) = dijkstra(&(ends[0], None), successors, |state| state.0 == ends[1])?;
    Some((score / TURNS, score % TURNS))
}

fn hold_general_to_dijkstra(rules: impl Validator) {
    for seed in 0..300 {
        let mut dice = Dice(Random::new(seed));
        let grid = dice.map(12);
        let (start, goal) = (dice.cell(grid.size()), dice.cell(grid.size()));
        for moves in [FourWay, EightWay] {
            let path = shortest_path(&grid, &rules, start, goal, moves);
            let score = path.map(|path| cost_and_turns(&grid, &rules, path.cells()));
            assert_eq!(score, best(&grid, &rules, [start, goal], moves), "seed {seed}, {moves:?}");
        }
    }
}

#[test]
fn general_search_is_cheapest_and_then_straightest() {
    hold_general_to_dijkstra(Mover::Walker.and(one_way));
    hold_general_to_dijkstra(Mover::Walker.and(tolls));
    hold_general_to_dijkstra(tolls.and(|step: Step| one_way(step).map(|_| 0)));
}

#[test]
fn way_between_areas_is_the_shortest_between_any_of_their_cells() {
    for seed in 0..200 {
        let mut dice = Dice(Random::new(seed));
        let grid = dice.map(16);
        let [start, goal] = [(); 2].map(|()| Area::from(dice.cell(grid.size())).grown(1));
        let mut finder = Pathfinder::new(&grid, Mover::Walker.and(one_way));
        let free: Vec<_> = start.cells().filter(|&cell| finder.can_stand(cell)).collect();
        let pairs = free.iter().flat_map(|&from| goal.cells().map(move |to| (from, to)));
        let least = pairs.filter_map(|(a, b)| Some(finder.path(a, b, FourWay)?.steps())).min();
        assert_eq!(finder.between_areas(start, goal).map(|path| path.steps()), least, "{seed}");
    }
}

#[test]
fn a_flow_field_is_as_short_as_the_general_search_however_far_it_is_spread() {
    let one_way =
        |step: Step<'_>| (step.direction != Direction::West || step.from.y != 2).then_some(1);
    for seed in 0..20 {
        let (mut random, mut grid) = (Random::new(seed), floor(35, 5, "stone"));
        let cells: Vec<_> = grid.size().area().cells().collect();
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
            let path = shortest_path(&grid, &rules, cell, goal, FourWay);
            let steps = path.map(|path| path.steps());
            assert_eq!(whole.distance(cell).map(|it| it as usize), steps);
            assert_eq!(whole.way_from(cell).count().checked_sub(1), steps);
        }
    }
}
