//! What holds for the players' copy of any generated dungeon.

use std::collections::BTreeSet;

use pathfinding::directed::bfs::bfs_reach;

use super::*;
use crate::generate::{Difficulty, Recipe, Style};
use crate::grid::Size;
use crate::random::Random;

/// Dungeons with a secret door, each with its seed.
fn dungeons() -> impl Iterator<Item = (u64, Dungeon)> {
    let generated = (0..).map(|seed: u64| {
        let recipe = Recipe::new(Style::Rooms, seed);
        let recipe = if seed % 4 == 1 { recipe.for_quest(Difficulty::Normal) } else { recipe };
        let size = Size::new(20 + seed as i32 * 7 % 23, 20 + seed as i32 * 5 % 19).unwrap();
        (seed, recipe.generate(size).unwrap())
    });
    generated.filter(|(_, it)| it.grid().find(Trait::Secret).next().is_some()).take(30)
}

/// The neighbours that no wall parts from `cell`, with those through secret doors or without.
fn exits(grid: &Grid, cell: Cell, knows_secrets: bool) -> Vec<Cell> {
    let is_open = |&side: &Direction| {
        let edge = grid.edge(cell, side);
        !edge.is_wall() && (knows_secrets || !edge.is_secret())
    };
    Direction::ALL.into_iter().filter(is_open).map(|side| cell.step(side)).collect()
}

fn reached(grid: &Grid, start: Cell) -> BTreeSet<Cell> {
    let onward = |&cell: &Cell| {
        exits(grid, cell, false).into_iter().filter(|&next| grid.block(next).has_ground())
    };
    bfs_reach(start, onward).collect()
}

fn start(grid: &Grid) -> Cell {
    grid.find(Trait::Start).next().unwrap().0.cell
}

fn floor(grid: &Grid) -> BTreeSet<Cell> {
    grid.blocks().filter(|(_, block)| !block.is_empty()).map(|(cell, _)| cell).collect()
}

#[test]
fn it_is_closed_and_connected_with_no_new_dead_end_and_no_odd_wall() {
    for (seed, dungeon) in dungeons() {
        let (real, copy) = (dungeon.grid(), &shown(dungeon.grid().clone()));
        let (known, left) = (reached(real, start(real)), floor(copy));
        assert!(left.is_subset(&known) && left == reached(copy, start(real)), "seed {seed}");
        for &cell in known.difference(&left) {
            assert!(exits(real, cell, true).len() <= 2, "seed {seed}: {cell} is in a room");
        }
        for &cell in &left {
            let (ways, place) = (exits(copy, cell, false), format!("seed {seed}: {cell}"));
            assert!(ways.iter().all(|next| left.contains(next)), "{place} is open to void");
            assert!(ways.len() > 1 || exits(real, cell, true).len() == 1, "{place} is a dead end");
            for side in Direction::ALL {
                if copy.edge(cell, side).is_wall() && !real.edge(cell, side).is_wall() {
                    let stack = |cell| names(copy.block(cell), side.into());
                    let beside = [-1, 1].map(|turns| stack(cell.step(side.turned(turns))));
                    let is_alike = |it: &Vec<_>| stack(cell) == it[..it.len().min(1)];
                    assert!(beside.iter().any(is_alike), "{place} has an odd wall");
                }
            }
        }
    }
}

#[test]
fn nothing_behind_a_secret_door_changes_it() {
    const THINGS: [&str; 6] = ["brazier", "stairs-down", "stairs-up", "pillar", "relic", "mummy"];
    let options = Options { player: true, ..Options::default() };
    for (seed, dungeon) in dungeons() {
        let (real, mut random) = (dungeon.grid(), Random::with_stream(seed, 0));
        let mut changed = dungeon.clone();
        for &cell in floor(real).difference(&reached(real, start(real))) {
            let sides = real.block(cell).elements().filter(|(zone, _)| zone.side().is_some());
            let sides = sides.map(|(zone, it)| match doors::is_wall(it.kind()) {
                true => (zone, kind("hedge").into()),
                false => (zone, it.clone()),
            });
            let ground = kind(random.pick(&["marble", "lava", "grass"]).unwrap());
            let mut block = GridBlock::from_iter(sides).with(Zone::Bottom, ground);
            let is_doorway = Direction::ALL.iter().any(|&side| has_secret_door(real, cell, side));
            if random.chance(20) && !is_doorway {
                block.push(Zone::Center, kind(random.pick(&THINGS).unwrap()));
            }
            changed.grid_mut().set(cell, block);
        }
        changed.set_story("The butler did it.");
        let [ours, theirs] = [&dungeon, &changed].map(|it| visible(it, &options).unwrap());
        assert!(changed.grid() != real && ours.0 == theirs.0, "seed {seed}");
        assert_eq!((ours.1, theirs.1), (vec![], vec![]), "seed {seed}");
    }
}
