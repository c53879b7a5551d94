//! How open to the sky the ground is: darker at the foot of a wall or a rise, under a bridge, and, out of
//! doors, in broad patches that keep a field from repeating.

use glam::Vec2;

use crate::dungeon::Border;
use crate::grid::{Cell, Direction, Grid, Side, Trait};
use crate::render::Stage;
use crate::render::art::smooth_noise;
use crate::render::chunks::{CHUNK_SIDE, ChunkId};
use crate::render::compose::HALF_THICKNESS;
use crate::render::projection::{CELL, distance_to, heading, middle};

/// How far from its foot something shades the ground, and how much at the foot.
const SPREAD: f32 = 13.0;
const DARKEST: f32 = 0.5;
/// How much of the light open country keeps under a floor.
const UNDER_DECK: f32 = 0.68;
/// How broad a patch of open country is, in units.
const PATCH: f32 = 90.0;
/// How much of the light the darkest patch of open country loses.
const DARKEST_PATCH: f32 = 0.24;
/// How much of the light open country keeps, on average.
pub const MEAN_PATCH: f32 = 1.0 - DARKEST_PATCH / 2.0;

/// From 0 to 1 for each texel of `chunk`, row by row.
pub fn openness(stage: &Stage, chunk: ChunkId, density: i32) -> Vec<f32> {
    let grid = stage.dungeon.grid();
    let side = CHUNK_SIDE * density;
    let mut open = vec![1.0; (side * side) as usize];
    let (contours, is_square) = (stage.contours(), stage.contours().is_square(chunk.area()));
    for cell in chunk.area().cells() {
        let pieces =
            (!is_square && !contours.is_square(cell.into())).then(|| contours.pieces(cell));
        let borders = pieces.flatten().map_or_else(Vec::new, |pieces| pieces.borders);
        if borders.is_empty() && !grid.block(cell).has_ground() {
            continue;
        }
        let is_curved = |direction| borders.iter().any(|it| it.side == Side { cell, direction });
        let gaps = Direction::ALL.map(|side| gap(grid, cell, side).filter(|_| !is_curved(side)));
        let curves = curved_walls(grid, cell, &borders);
        let outdoors = grid.block(cell).ground_traits().has(Trait::Outdoors);
        let is_under_deck = |cell: Cell| grid.block(cell.above()).has_ground();
        let ground = grid.block(cell).ground_traits();
        let in_the_open = outdoors || ground.has(Trait::Road) || ground.has(Trait::BlocksWalking);
        let sky = if in_the_open && is_under_deck(cell) { UNDER_DECK } else { 1.0 };
        if !outdoors && sky == 1.0 && gaps == [None; 4] && curves.is_empty() {
            continue;
        }
        let first = (cell.y - chunk.area().min().y) * density * side
            + (cell.x - chunk.area().min().x) * density;
        for (x, y) in (0..density).flat_map(|y| (0..density).map(move |x| (x, y))) {
            let at = ((Vec2::new(x as f32, y as f32) + 0.5) / density as f32 - 0.5) * CELL as f32;
            let sides = Direction::ALL.into_iter().zip(gaps);
            let straight =
                sides.filter_map(|(side, gap)| Some(gap? - at.dot(heading(side).as_vec2())));
            let curved = curves.iter().map(|&ends| distance_to(ends, at) - HALF_THICKNESS);
            let shaded = straight.chain(curved.reduce(f32::min)).map(|away| {
                let near = (1.0 - away / SPREAD).clamp(0.0, 1.0);
                1.0 - DARKEST * near * near
            });
            let patch = if outdoors { patch(cell, at, stage.style.period) } else { 1.0 };
            open[(first + y * side + x) as usize] =
                sky * shaded.product::<f32>() * (1.0 - DARKEST_PATCH * (1.0 - patch));
        }
    }
    open
}

/// From 0 to 1, `at` this far from the middle of `cell`. It repeats after `period` cells, if given.
fn patch(cell: Cell, at: Vec2, period: Option<i32>) -> f32 {
    let Some(cells) = period else { return smooth_noise((middle(cell) + at) / PATCH, 1 << 20, 70) };
    let (length, cell) = ((cells * CELL) as f32, Cell::new(cell.x.rem_euclid(cells), cell.y));
    let patches = (length / PATCH).ceil();
    smooth_noise((middle(cell) + at) * patches / length, patches as i32, 70)
}

/// The straight pieces of those of `borders` that have a wall, from the middle of `cell`.
fn curved_walls(grid: &Grid, cell: Cell, borders: &[Border]) -> Vec<[Vec2; 2]> {
    let walls = borders.iter().filter(|border| {
        let edge = grid.edge(border.side.cell, border.side.direction);
        edge.is_wall() || edge.is_closed()
    });
    let pieces = walls.flat_map(|border| border.curve.segments());
    pieces.map(|ends| ends.map(|end| end.as_vec2() * CELL as f32 - middle(cell))).collect()
}

/// From the middle of `cell` to what rises on its `side`, if anything does.
fn gap(grid: &Grid, cell: Cell, side: Direction) -> Option<f32> {
    let (edge, half) = (grid.edge(cell, side), CELL as f32 / 2.0);
    if edge.is_wall() || edge.is_closed() {
        return Some(half - HALF_THICKNESS);
    }
    (grid.block(cell.step(side)).floor_height() > grid.block(cell).floor_height()).then_some(half)
}
