//! On seeded random maps, the tuned search is held to the general one, and that to a plain
//! Dijkstra search that shares no code with either.

use pathfinding::directed::dijkstra::dijkstra;

use crate::grid::{Area, Cell, Direction, Element, Grid, GridBlock, Size, Trait, Zone};
use crate::path::Moves::{EightWay, FourWay};
use crate::path::{Mover, Moves, Pathfinder, Step, Validator, shortest_path};
use crate::random::Random;
use crate::sketch::kind;

struct Dice(Random);

impl Dice {
    fn below(&mut self, limit: i32) -> i32 {
        self.0.range(0..=limit - 1)
    }

    fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        *self.0.pick(choices).unwrap()
    }

    fn cell(&mut self, size: Size) -> Cell {
        Cell::new(self.below(size.width()), self.below(size.height()))
    }

    /// A block in which each oddity has one chance in `rarity`.
    fn block(&mut self, rarity: i32) -> GridBlock {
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

    fn map(&mut self, longest_side: i32) -> Grid {
        let size = Size::new(1 + self.below(longest_side), 1 + self.below(longest_side)).unwrap();
        let (mut grid, rarity) = (Grid::new(size), self.one_of(&[5, 10, 20, 80]));
        size.area().cells().for_each(|cell| grid.set(cell, self.block(rarity)));
        grid
    }
}

/// Nothing leaves a block past its own banner, though anything may come in.
fn one_way(step: Step) -> Option<u32> {
    let side = step.leaves.stack(step.direction.into());
    side.iter().all(|element| element.kind().name() != "banner").then_some(1)
}

fn tolls(step: Step) -> Option<u32> {
    let road = step.enters.ground_traits().has(Trait::Road);
    Some(if road { step.direction as u32 } else { 4 })
}

fn hold_tuned_to_general(rules: impl Validator + Copy, seeds: std::ops::Range<u64>) {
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
