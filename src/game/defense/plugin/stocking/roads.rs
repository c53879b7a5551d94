//! Lays new roads across open country, and takes stretches of the old one away.

use super::config::{STOCKING, Shape};
use super::routes::{BranchPath, Network};
use crate::dungeon::Dungeon;
use crate::grid::{Area, Cell, Direction, Element, Grid, Trait, Zone};
use crate::path::Footing;
use crate::random::Random;

/// Lays the first of some random roads that fits.
pub(super) fn lay_branch(
    dungeon: &mut Dungeon,
    network: &Network,
    shape: Shape,
    random: &mut Random,
) -> Option<BranchPath> {
    let (grid, main) = (dungeon.grid(), &network.main);
    let attempt = |_| {
        let cells = match shape {
            Shape::Fork => fork(main, random),
            Shape::Exit => way_out(grid, main.clone(), random),
            Shape::Entrance | Shape::Flight => {
                let mut cells = way_out(grid, main.iter().rev().copied().collect(), random);
                cells.reverse();
                cells
            }
        };
        (network.accepts(&cells) && fits(grid, &cells)).then_some(cells)
    };
    let cells = (0..STOCKING.routes.tries).find_map(attempt)?;
    let road = grid.block(main[0]).ground()?.clone();
    let lamp = Element::from(dungeon.catalog().kind(&STOCKING.routes.lamp));
    let new = Vec::from_iter(cells.iter().copied().filter(|&it| !is_road(grid, it)));
    let grid = dungeon.grid_mut();
    new.iter().for_each(|&cell| resurface(grid, cell, Some(&road)));
    for bend in new.windows(3).filter(|it| is_bend(it)).step_by(2) {
        // It stands outside the bend, and leaves the inside to a tower.
        let cell = bend[1].offset(bend[1].x - bend[0].x, bend[1].y - bend[0].y);
        if is_meadow(grid, cell) {
            resurface(grid, cell, None);
            grid.place(cell, Zone::Center, lamp.clone());
        }
    }
    Some(BranchPath { waypoints: follow(grid, &cells).0, cells })
}

/// Follows `cells` past their first third, and then winds off to the map's edge. On a vast map it
/// ends sooner.
fn way_out(grid: &Grid, mut cells: Vec<Cell>, random: &mut Random) -> Vec<Cell> {
    let (length, last) = (cells.len() as u32, cells[cells.len() - 1]);
    cells.truncate((length / 3 + 1 + random.below(length / 2 + 1)) as usize);
    let mut cell = cells[cells.len() - 1];
    let onwards = if last.x < cell.x { Direction::West } else { Direction::East };
    let outwards = onwards.turned(if random.chance(50) { 1 } else { -1 });
    let farthest = cell.steps(outwards, STOCKING.routes.reach.into());
    'legs: for direction in [outwards, onwards].into_iter().cycle() {
        for _ in 0..STOCKING.routes.straight.pick(random) {
            if !grid.contains(cell.step(direction)) || cell.y == farthest.y {
                break 'legs;
            }
            cell = cell.step(direction);
            cells.push(cell);
        }
        // It doesn't turn to run along the edge.
        if !grid.contains(cell.step(direction)) {
            break;
        }
    }
    cells
}

/// `main`, with a part of it replaced by three sides of a rectangle.
fn fork(main: &[Cell], random: &mut Random) -> Vec<Cell> {
    let length = main.len() as u32;
    let leaves = random.below(length / 2 + 1).min(length - 1);
    let rejoins = (leaves + length / 4 + random.below(length / 3 + 1)).min(length - 1);
    let (from, to) = (main[leaves as usize], main[rejoins as usize]);
    let aside = STOCKING.routes.straight.pick(random) as i32 + 1;
    let y = if random.chance(50) { from.y.min(to.y) - aside } else { from.y.max(to.y) + aside };
    let (mut cells, mut cell) = (main[..=leaves as usize].to_vec(), from);
    for corner in [Cell { y, ..from }, Cell { y, ..to }, to] {
        while cell != corner {
            cell = cell.offset((corner.x - cell.x).signum(), (corner.y - cell.y).signum());
            cells.push(cell);
        }
    }
    cells.extend(&main[rejoins as usize + 1..]);
    cells
}

/// Whether each new cell is meadow, can be walked to, and touches no road but its own.
fn fits(grid: &Grid, cells: &[Cell]) -> bool {
    let is_free = |(index, &cell): (usize, &Cell)| {
        let own = &cells[index.saturating_sub(1)..cells.len().min(index + 2)];
        let suits = |side: Direction| {
            let next = cell.step(side);
            let rise = grid.block(next).elevation() - grid.block(cell).elevation();
            match own.contains(&next) {
                true => rise.abs() <= 1 && !grid.edge(cell, side).stops_walker(),
                false => !is_road(grid, next),
            }
        };
        is_road(grid, cell) || is_meadow(grid, cell) && Direction::ALL.into_iter().all(suits)
    };
    cells.iter().enumerate().all(is_free)
}

/// Puts meadow in place of a stretch in the middle of `main`, and clears the ground beside it.
pub(super) fn open_stretch(grid: &mut Grid, main: &[Cell], random: &mut Random) {
    let length = STOCKING.routes.open_length.min(main.len() / 3);
    let first = main.len() / 3 + random.below(main.len() as u32 / 4 + 1) as usize;
    let stretch = &main[first..first + length];
    let Some(area) = Area::around(stretch.iter().copied()) else { return };
    let around = area.grown(STOCKING.routes.open_width).cells();
    let meadow = Vec::from_iter(around.filter(|&cell| is_meadow(grid, cell)));
    let Some(ground) = meadow.get(meadow.len() / 2).and_then(|&it| grid.block(it).ground()) else {
        return;
    };
    let ground = ground.clone();
    stretch.iter().for_each(|&cell| resurface(grid, cell, Some(&ground)));
    for cell in meadow {
        let block = grid.block(cell);
        if block.traits(Zone::Center).has(Trait::BlocksWalking) && !block.gives_light() {
            resurface(grid, cell, None);
        }
    }
}

/// The waypoints and the footing that keep mobs to `cells` where those are road, and nowhere else.
pub(super) fn follow(grid: &Grid, cells: &[Cell]) -> (Vec<Cell>, Footing) {
    let is_paved = |cells: &[Cell]| cells.iter().all(|&cell| is_road(grid, cell));
    let is_needed = |it: &&[Cell]| is_road(grid, it[1]) && (is_bend(it) || !is_paved(it));
    let between = cells.windows(3).filter(is_needed).map(|it| &it[1]);
    let waypoints = cells.first().into_iter().chain(between).chain(cells.last()).copied();
    (waypoints.collect(), if is_paved(cells) { Footing::Road } else { Footing::AnyGround })
}

fn is_bend(cells: &[Cell]) -> bool {
    cells[0].x != cells[2].x && cells[0].y != cells[2].y
}

fn is_road(grid: &Grid, cell: Cell) -> bool {
    grid.block(cell).ground_traits().has(Trait::Road)
}

/// Whether `cell` is open ground, with nothing on it that can't be cleared away.
fn is_meadow(grid: &Grid, cell: Cell) -> bool {
    let block = grid.block(cell);
    let is_small = |it: &Element| it.parts(cell, Zone::Center).count() == 1;
    [Trait::Outdoors, Trait::Buildable].into_iter().all(|it| block.ground_traits().has(it))
        && !block.has_properties()
        && block.stack(Zone::Center).iter().all(is_small)
}

/// Clears `cell` and, given `ground`, lays that in place of its own.
fn resurface(grid: &mut Grid, cell: Cell, ground: Option<&Element>) {
    let mut block = grid.block(cell).clone();
    block.edit(Zone::Center, Vec::clear);
    if let Some(ground) = ground {
        block.edit(Zone::Bottom, |stack| {
            stack.pop();
            stack.push(ground.clone());
        });
    }
    grid.set(cell, block);
}
