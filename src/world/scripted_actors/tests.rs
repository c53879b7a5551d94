use super::*;
use crate::dungeon::Dungeon;
use crate::grid::Direction::{East, North, South, West};
use crate::grid::{Element, Fire};
use crate::random::Random;
use crate::sketch::{floor, kind};
use crate::world::TICKS_PER_SECOND;
use crate::world::testing::{at, staircase, up};

const SECOND: u64 = TICKS_PER_SECOND as u64;

/// A 12×8 floor with one actor at (1, 1).
fn stage(moves: &[Move], fire: Option<Fire>) -> (Grid, ScriptedActors) {
    let mut grid = floor(12, 8, "stone");
    let script = Some(Script { moves: moves.to_vec(), fire });
    let actor = Element::new(kind("wizard")).with_properties(|all| all.actor_script = script);
    grid.place(Cell::new(1, 1), Zone::Center, actor);
    let mut level = Level::new(Dungeon::new(grid));
    let actors = ScriptedActors::lift(&mut level);
    (level.grid().clone(), actors)
}

fn actor(actors: &ScriptedActors, tick: u64) -> Figure {
    actors.figures(tick).next().unwrap()
}

fn cells_by_second(actors: &ScriptedActors, seconds: u64) -> Vec<(i32, i32)> {
    let cells = (0..=seconds).map(|second| actor(actors, second * SECOND).position.cell());
    cells.map(|cell| (cell.x, cell.y)).collect()
}

#[test]
fn the_entrance_plays_once_and_the_rest_repeats() {
    let moves = [Move::new(East, 4, 2000), Move::new(South, 2, 1000), Move::new(North, 2, 1000)];
    let (grid, actors) = stage(&moves, None);
    assert_eq!(grid.find(Trait::Figure).count(), 0);
    assert_eq!(
        cells_by_second(&actors, 7),
        [(1, 1), (3, 1), (5, 1), (5, 3), (5, 1), (5, 3), (5, 1), (5, 3)]
    );
    for tick in 2 * SECOND..4 * SECOND {
        assert_eq!(actor(&actors, tick), actor(&actors, tick + 2 * SECOND * 1_000_003));
    }
}

#[test]
fn with_only_an_entrance_it_stays_and_with_no_moves_it_stands() {
    let (_, actors) = stage(&[Move::new(East, 2, 1000)], None);
    assert_eq!(cells_by_second(&actors, 3), [(1, 1), (3, 1), (3, 1), (3, 1)]);
    let at_rest = actor(&actors, 9 * SECOND);
    assert_eq!((at_rest.facing, at_rest.position.is_moving()), (East, false));
    assert_eq!(cells_by_second(&stage(&[], None).1, 1), [(1, 1), (1, 1)]);
}

#[test]
fn past_a_border_it_comes_back_at_the_other() {
    let (_, actors) = stage(&[Move::new(South, 0, 1000), Move::new(West, 5, 1000)], None);
    assert_eq!(cells_by_second(&actors, 4), [(1, 1), (1, 1), (8, 1), (3, 1), (10, 1)]);
}

#[test]
fn no_script_makes_it_jump() {
    for seed in 0..40 {
        let mut random = Random::new(seed);
        let moves = Vec::from_iter((0..random.below(5)).map(|_| {
            let way = *random.pick(&Direction::ALL).unwrap();
            Move::new(way, random.below(9) as u8, 300 + random.below(900))
        }));
        let (grid, actors) = stage(&moves, None);
        for tick in 0..20 * SECOND {
            let [before, after] = [tick, tick + 1].map(|tick| actor(&actors, tick).position);
            let is_next = [before.from, grid.size().wrapped(before.to)].contains(&after.from);
            assert!(is_next, "seed {seed}, tick {tick}: {before:?} to {after:?}");
        }
    }
}

#[test]
fn it_fires_only_once_it_is_in_and_then_at_uneven_intervals() {
    let fire = Fire { milliseconds: 1000, ..Fire::default() };
    let (_, actors) = stage(&[Move::new(East, 2, 5000)], Some(fire));
    let fired = (1..65 * SECOND).filter(|&tick| actors.fire_at(tick, |_| true));
    let fired = Vec::from_iter(fired);
    assert!(fired[0] >= 5 * SECOND && fired.len() == 60, "{fired:?}");
    let mut gaps = Vec::from_iter(fired.windows(2).map(|pair| pair[1] - pair[0]));
    gaps.sort_unstable();
    gaps.dedup();
    assert!(gaps.len() > 10 && gaps.iter().all(|gap| (30..=90).contains(gap)), "{gaps:?}");
}

#[test]
fn a_wall_stops_its_shots() {
    let (mut grid, actors) = stage(&[Move::new(East, 0, 100)], Some(Fire::default()));
    let farthest = |grid: &Grid| {
        let shots = (0..10 * SECOND).flat_map(|tick| actors.shots(grid, tick));
        shots.map(|shot| shot.position.cell().x).max()
    };
    assert_eq!(farthest(&grid), Some(9));
    grid.place(Cell::new(5, 1), Zone::West, kind("brick-wall"));
    assert_eq!(farthest(&grid), Some(4));
}

#[test]
fn the_largest_numbers_are_no_panic() {
    let moves = [Move::new(East, 255, 0), Move::new(North, 255, u32::MAX), Move::new(West, 255, 0)];
    for milliseconds in [0, u32::MAX] {
        let (grid, actors) = stage(&moves, Some(Fire { milliseconds, ..Fire::default() }));
        for tick in [0, 1, 1 << 27, 1 << 40] {
            assert!(grid.contains(actor(&actors, tick).position.from));
            assert!(actors.shots(&grid, tick).count() <= 8);
        }
    }
}

#[test]
fn it_takes_the_stairs_in_its_way_lap_after_lap() {
    let moves = vec![Move::new(East, 1, 1000), Move::new(East, 4, 4000), Move::new(West, 4, 4000)];
    let script = Some(Script { moves, fire: None });
    let mut dungeon = staircase();
    let wizard = Element::new(kind("wizard")).with_properties(|all| all.actor_script = script);
    dungeon.grid_mut().place(at(0), Zone::Center, wizard);
    let actors = ScriptedActors::lift(&mut Level::new(dungeon));
    let lap = [at(1), at(2), at(3), up(4), up(5), up(4), at(3), at(2), at(1)];
    for laps in [0, 1, 1_000_003] {
        for (second, step) in (1 + 8 * laps..).zip(lap.windows(2)) {
            let position = actor(&actors, second * SECOND + 1).position;
            assert_eq!([position.from, position.to], step, "at {second} s");
        }
    }
}
