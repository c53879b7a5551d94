//! Every fast search is held to the general one, on random maps with uneven, free, one-way and vast
//! costs, storeys and teleporters, with and without tables, and after random edits.

use std::f64::consts::SQRT_2;
use std::ops::Range;

use pathfinding::directed::dijkstra::dijkstra_all;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::random::{Dice, one_way, tolls};
use super::storeys::{any_cell, random_building, upper_block};
use crate::grid::{Cell, Grid, GridBlock, Trait, Zone};
use crate::path::Moves::{EightWay, FourWay};
use crate::path::moves::Way;
use crate::path::step::take_way;
use crate::path::{Landings, Mover, Moves, Path, Pathfinder, Step, Validator, shortest_path};
use crate::random::Random;
use crate::sketch::{floor, kind, link};

const ROUNDS: usize = 8;

#[derive(Clone, Copy, Debug)]
enum Rules {
    Even,
    /// Every step costs 7.
    EvenAndDear,
    /// Even until an edit raises some ground.
    Climbing,
    /// A cost for each cell.
    Patchy,
    /// Some steps are free, and some lead one way.
    Tolls,
    /// From 0 up to `u32::MAX`.
    Vast,
    /// So dear that a path's distance outgrows 32 bits, though no step's does.
    Dear,
    Flying,
}

const ALL_RULES: [Rules; 8] = {
    use Rules::*;
    [Even, EvenAndDear, Climbing, Patchy, Tolls, Vast, Dear, Flying]
};

impl Validator for Rules {
    fn cost(&self, step: Step<'_>) -> Option<u32> {
        let is_road = step.enters.ground_traits().has(Trait::Road);
        let noise = (step.to.x * 7 + step.to.y * 13 + step.to.level * 5).unsigned_abs() as usize;
        self.mover().cost(step)?;
        match self {
            Self::Even => Some(1),
            Self::EvenAndDear => Some(7),
            Self::Climbing => Some(if step.enters.elevation() > 1 { 9 } else { 3 }),
            Self::Patchy | Self::Flying => Some(if is_road { 1 } else { [2, 3, 5][noise % 3] }),
            Self::Tolls => one_way(step).and(tolls(step)),
            Self::Dear => Some([600_000, 1_000_000, 1_200_000][noise % 3]),
            Self::Vast if is_road => Some(step.direction as u32 * 1000),
            Self::Vast => Some([1, 70_000, 3, u32::MAX, 1 << 29][noise % 5]),
        }
    }

    fn admits(&self, cell: Cell, block: &GridBlock) -> bool {
        self.mover().admits(cell, block)
    }

    fn flies(&self) -> bool {
        self.mover().flies()
    }
}

impl Rules {
    fn mover(self) -> Mover {
        if let Self::Flying = self { Mover::Flyer } else { Mover::Walker }
    }
}

/// Asks the validator at each step, and knows nothing of what is compiled.
struct Reference<'a> {
    grid: &'a Grid,
    rules: Rules,
    landings: Landings,
    moves: Moves,
}

impl Reference<'_> {
    /// Each move on foot, with its weight.
    fn steps(&self, from: Cell) -> impl Iterator<Item = (Cell, u64)> {
        Way::in_mask(Way::mask(self.moves)).filter_map(move |way| {
            let (to, cost) = take_way(self.grid, &self.rules, from, way)?;
            Some((to, u64::from(cost) * u64::from(way.length(self.moves))))
        })
    }

    /// The least weight of a way to each cell, by teleporter too, and then its fewest jumps.
    fn best_from(&self, start: Cell) -> FxHashMap<Cell, (u64, usize)> {
        let jump = u128::from(self.moves.straight()) << 32 | 1;
        let successors = |&cell: &Cell| {
            let steps = self.steps(cell).map(|(to, weight)| (to, u128::from(weight) << 32));
            steps.chain(self.landings.get(&cell).map(|&to| (to, jump)))
        };
        let all = dijkstra_all(&start, successors).into_iter().map(|(cell, it)| (cell, it.1));
        let parts = |score: u128| ((score >> 32) as u64, score as u32 as usize);
        all.chain([(start, 0)]).map(|(cell, score)| (cell, parts(score))).collect()
    }

    /// The weight of a path between `ends`, all of whose moves and whose own cost must be right.
    fn weigh(&self, path: &Path, ends: [Cell; 2]) -> u64 {
        assert_eq!([path.cells()[0], path.cells()[path.steps()]], ends);
        assert!(path.jumps().all(|[from, to]| self.landings.get(&from) == Some(&to)));
        let (jumps, straight) = (path.jumps().count() as u64, u64::from(self.moves.straight()));
        let (mut weight, mut cost) = (jumps * straight, jumps as f64);
        for &[from, to] in path.walks().flat_map(|walk| walk.array_windows()) {
            let own = self.steps(from).find(|step| step.0 == to).unwrap().1;
            let is_diagonal = from.x != to.x && from.y != to.y;
            cost += if is_diagonal { (own / 577) as f64 * SQRT_2 } else { (own / straight) as f64 };
            weight += own;
        }
        assert!((path.cost() - cost).abs() <= cost * 1e-12, "{} is not {cost}", path.cost());
        weight
    }
}

#[derive(Clone, Copy, Debug, Default, derive_more::Add)]
struct Counts {
    queries: usize,
    refused: usize,
    jumped: usize,
    with_tables: usize,
}

fn hold_to_general(rules: Rules, seeds: Range<u64>, queries: usize) -> Counts {
    let mut counts = Counts::default();
    for seed in seeds {
        let dice = &mut Dice(Random::new(seed));
        let mut grid = if seed % 2 == 0 { dice.map(24) } else { random_building(dice) };
        let moves = dice.one_of(&[FourWay, EightWay]);
        let mut finder = Pathfinder::new(&grid, rules);
        for round in 0..ROUNDS {
            if dice.below(3) == 0 {
                let ends = [(); 2].map(|()| any_cell(dice, &grid));
                link(&mut grid, ends[0], ends[1]);
            }
            for _ in 0..dice.one_of(&[0, 1, 1, 2, 6, 100]) {
                grid.set(any_cell(dice, &grid), upper_block(dice));
            }
            finder.update(&grid);
            if dice.below(3) == 0 {
                finder.prepare(moves);
                finder.prepare_with_teleporters(moves);
            } else if dice.below(4) == 0 {
                // That earns the next tier.
                finder.tables(moves).count_work(100 * grid.cell_count() + 1000);
            }
            let reference = Reference { grid: &grid, rules, landings: finder.landings(), moves };
            let start = any_cell(dice, &grid);
            let best = reference.best_from(start);
            let reached = Vec::from_iter(grid.area().cells().filter(|it| best.contains_key(it)));
            for nth in 0..queries {
                let goal = if nth % 3 == 0 { any_cell(dice, &grid) } else { dice.one_of(&reached) };
                let case = || format!("{rules:?}, seed {seed}, round {round}: {start} to {goal}");
                let weigh = |path: &Path| reference.weigh(path, [start, goal]);

                let general = shortest_path(&grid, &rules, start, goal, moves);
                assert_eq!(finder.path(start, goal, moves), general, "{}", case());
                let any = finder.any_path(start, goal, moves);
                assert_eq!(any.as_ref().map(weigh), general.as_ref().map(weigh), "{}", case());

                let best = best.get(&goal).copied();
                let path = finder.path_with_teleporters(start, goal, moves);
                let score = path.as_ref().map(|it| (weigh(it), it.jumps().count()));
                assert_eq!(score, best, "{}", case());
                let any = finder.any_path_with_teleporters(start, goal, moves);
                assert_eq!(any.as_ref().map(weigh), best.map(|it| it.0), "{}", case());
                if nth == 1 {
                    let fresh =
                        Pathfinder::new(&grid, rules).path_with_teleporters(start, goal, moves);
                    assert_eq!(path, fresh, "{}", case());
                    hold_flow_field(&finder, &reference, [start, goal]);
                }
                counts.queries += 1;
                counts.refused += usize::from(general.is_none());
                counts.jumped += usize::from(best.is_some_and(|it| it.1 > 0));
                counts.with_tables += usize::from(finder.table_bytes() > 0);
            }
        }
    }
    counts
}

fn hold_flow_field(finder: &Pathfinder<Rules>, reference: &Reference, [start, goal]: [Cell; 2]) {
    if !finder.can_stand(start) || !finder.can_stand(goal) {
        return;
    }
    let reference =
        Reference { moves: FourWay, landings: reference.landings.clone(), ..*reference };
    let best = reference.best_from(start).get(&goal).map(|it| it.0);
    let [whole, part] = [None, Some(&[start][..])]
        .map(|starts| finder.flow_field_by(&reference.landings, starts, goal.into(), |_| false));
    assert_eq!(whole.distance(start), best.map(|it| it.min(u32::MAX.into()) as u32));
    let way = Vec::from_iter(whole.way_from(start).take(reference.grid.cell_count() + 1));
    assert_eq!(way.last(), best.and(Some(&goal)));
    let cost = |&[from, to]: &[Cell; 2]| match whole.jumps_from(from) {
        true => (reference.landings.get(&from) == Some(&to)).then_some(1),
        false => reference.steps(from).find(|step| step.0 == to).map(|step| step.1),
    };
    assert_eq!(way.array_windows().map(cost).sum::<Option<u64>>(), Some(best.unwrap_or(0)));
    assert!(part.way_from(start).eq(way));
    let mut covered = reference.grid.area().cells().filter(|&it| part.distance(it).is_some());
    assert!(
        covered
            .all(|it| (part.distance(it), part.next(it)) == (whole.distance(it), whole.next(it)))
    );
}

#[test]
fn fast_searches_match_the_general_one_for_any_validator_after_edits() {
    for (rules, first) in ALL_RULES.into_iter().zip((0..).step_by(100)) {
        let counts = hold_to_general(rules, first..first + 30, 4);
        let is_telling = counts.refused > 10 && counts.with_tables > 200;
        assert!(is_telling && (counts.jumped > 10 || rules.flies()), "{rules:?}: {counts:?}");
    }
}

#[test]
fn use_earns_the_second_tier_unless_the_pathfinder_was_prepared_and_answers_stay_the_same() {
    let (dice, mut grid) = (&mut Dice(Random::new(5)), floor(96, 96, "stone"));
    for _ in 0..96 * 96 / 5 {
        grid.place(dice.cell(grid.size()), Zone::Center, kind("pillar"));
    }
    let open = Pathfinder::new(&grid, Mover::Walker).center_of_largest_region().unwrap();
    for rules in [Rules::Even, Rules::Patchy] {
        let mut used = Pathfinder::new(&grid, rules);
        let (mut prepared, mut sparing) = (used.clone(), used.clone().without_tables());
        prepared.prepare(EightWay);
        let first_tier = prepared.table_bytes();
        for finder in [&mut used, &mut prepared] {
            // As if long searches had visited every cell a hundred times, twice over.
            for _ in 0..2 {
                finder.tables(EightWay).count_work(100 * 96 * 96);
                finder.any_path(open, open, EightWay);
            }
        }
        assert_eq!((first_tier, prepared.table_bytes()), (64 * 96 * 96, first_tier));
        assert!(used.table_bytes() > first_tier, "{rules:?}");
        for _ in 0..100 {
            let [start, goal] = [(); 2].map(|()| dice.cell(grid.size()));
            let expected = sparing.path(start, goal, EightWay);
            let cost = |path: Option<&Path>| path.map(|it| (it.cost() * 1e6).round());
            assert_eq!(
                cost(used.any_path(start, goal, EightWay).as_ref()),
                cost(expected.as_ref())
            );
            assert_eq!(used.path(start, goal, EightWay), expected);
        }
    }
}

#[test]
#[ignore = "takes a few minutes"]
fn a_million_queries_match_the_general_search_for_any_validator() {
    const QUERIES: usize = 25;
    let seeds = (0..(1_000_000 / ROUNDS / QUERIES) as u64).into_par_iter().map(|it| it + 10_000);
    let counts = seeds.map(|it| hold_to_general(ALL_RULES[it as usize % 8], it..it + 1, QUERIES));
    let counts = counts.reduce(Counts::default, |one, other| one + other);
    assert!(counts.queries == 1_000_000 && counts.jumped > 20_000, "{counts:?}");
}
