//! How open to the sky the ground is: darker at the foot of a wall or a rise, under a bridge, and, out of
//! doors, in broad patches that keep a field from repeating.

use glam::{DVec2, Vec2};

use crate::dungeon::{Border, Memo, Pieces, crossing};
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
    let memo = Memo::default();
    let contours = stage.contours().remembering(&memo);
    let is_square = contours.is_square(chunk.area());
    for cell in chunk.area().cells() {
        let is_near = !is_square && !contours.is_square(cell.into());
        let curves =
            is_near.then(|| Some(CellCurves::of(grid, cell, contours.pieces(cell)?))).flatten();
        if curves.is_none() && !grid.block(cell).has_ground() {
            continue;
        }
        let is_curved = |side| curves.as_ref().is_some_and(|it| it.replaces(side));
        let gaps = Direction::ALL.map(|side| gap(grid, cell, side).filter(|_| !is_curved(side)));
        let own = exposure(grid, cell);
        if own == (false, 1.0) && gaps == [None; 4] && curves.is_none() {
            continue;
        }
        let first = (cell.y - chunk.area().min().y) * density * side
            + (cell.x - chunk.area().min().x) * density;
        for (x, y) in (0..density).flat_map(|y| (0..density).map(move |x| (x, y))) {
            let at = ((Vec2::new(x as f32, y as f32) + 0.5) / density as f32 - 0.5) * CELL as f32;
            let sides = Direction::ALL.into_iter().zip(gaps);
            let straight =
                sides.filter_map(|(side, gap)| Some(gap? - at.dot(heading(side).as_vec2())));
            let ground = curves.as_ref().map_or(cell, |curves| curves.ground_at(at));
            let (outdoors, sky) = if ground == cell { own } else { exposure(grid, ground) };
            let curved =
                curves.as_ref().and_then(|it| it.gap(at, grid.block(ground).floor_height()));
            let shaded = straight.chain(curved).map(|away| {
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

/// Whether the ground of `cell` is open country, and how much of the light a floor above leaves it.
fn exposure(grid: &Grid, cell: Cell) -> (bool, f32) {
    let ground = grid.block(cell).ground_traits();
    let outdoors = ground.has(Trait::Outdoors);
    let in_the_open = outdoors || ground.has(Trait::Road) || ground.has(Trait::BlocksWalking);
    (outdoors, if in_the_open && grid.block(cell.above()).has_ground() { UNDER_DECK } else { 1.0 })
}

/// The curves at one cell, as straight pieces in units from its middle.
struct CellCurves {
    cell: Cell,
    anchor: Vec2,
    pieces: Vec<CurveSegment>,
}

struct CurveSegment {
    ends: [Vec2; 2],
    border: Border,
    has_wall: bool,
    /// The height of the higher ground beside it.
    top: i32,
}

impl CellCurves {
    fn of(grid: &Grid, cell: Cell, pieces: Pieces) -> Self {
        let place = |at: DVec2| at.as_vec2() * CELL as f32 - middle(cell);
        let all = pieces.borders.iter().flat_map(|&border| {
            let edge = grid.edge(border.side.cell, border.side.direction);
            let [near, far] = border.grounds.map(|it| grid.block(it).floor_height());
            let (has_wall, top) = (edge.is_wall() || edge.is_closed(), near.max(far));
            border.curve.segments().map(move |it| CurveSegment {
                ends: it.map(place),
                border,
                has_wall,
                top,
            })
        });
        Self { cell, anchor: place(pieces.anchor), pieces: all.collect() }
    }

    fn replaces(&self, direction: Direction) -> bool {
        self.pieces.iter().any(|it| it.border.side == Side { cell: self.cell, direction })
    }

    /// The cell whose ground is drawn `at` this point.
    fn ground_at(&self, at: Vec2) -> Cell {
        let crossings = self.pieces.iter().filter_map(|piece| {
            let (share, is_outside) = crossing(self.anchor, at, piece.ends)?;
            Some((share, piece.border.grounds[usize::from(is_outside)]))
        });
        crossings.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(self.cell, |last| last.1)
    }

    /// From `at`, where the ground has this `height`, to the nearest that rises.
    fn gap(&self, at: Vec2, height: i32) -> Option<f32> {
        let rising = self.pieces.iter().filter(|it| it.has_wall || it.top > height);
        let gap =
            |it: &CurveSegment| distance_to(it.ends, at) - f32::from(it.has_wall) * HALF_THICKNESS;
        rising.map(gap).reduce(f32::min)
    }
}

/// From the middle of `cell` to what rises on its `side`, if anything does.
fn gap(grid: &Grid, cell: Cell, side: Direction) -> Option<f32> {
    let (edge, half) = (grid.edge(cell, side), CELL as f32 / 2.0);
    if edge.is_wall() || edge.is_closed() {
        return Some(half - HALF_THICKNESS);
    }
    (grid.block(cell.step(side)).floor_height() > grid.block(cell).floor_height()).then_some(half)
}
