//! What a selection must fit in with: the walls on its border, the ways into it, their heights,
//! and the waypoints and roads of the routes that cross it.

use std::collections::BTreeSet;

use super::canvas::Canvas;
use super::layout::{Claim, Layout};
use super::setting::LORE;
use crate::dungeon::{Dungeon, walls};
use crate::grid::{
    Area, Cell, Direction, Element, Flood, Grid, GridBlock, MAX_STACK, Place, Side, Trait, Zone,
};
use crate::path::{Footing, Mover, Tracer, Validator, step_cost};

/// Where open ground runs along a selection, there is a way in about this often.
const EDGES_PER_GATE: usize = 24;
/// This leaves room in the stack for a dais or a hill, the ground and a rug.
const HIGHEST_LEVEL: i32 = MAX_STACK as i32 - 3;

/// An edge on the site's border, as the cell inside and its side.
type Border = (Cell, Direction);

#[derive(Default)]
pub(super) struct Surroundings {
    /// Walls and doors that belong to cells of the site, but enclose its neighbours.
    kept: Vec<(Border, Element)>,
    /// Cells of the site that must be floor.
    anchors: Vec<Cell>,
    /// The ground that road-only routes take across the site.
    road: Vec<(Cell, Element)>,
}

impl Surroundings {
    /// Empties the site of `layout`, and notes in the layout how its border stands.
    pub fn clear_site(dungeon: &mut Dungeon, layout: &mut Layout) -> Self {
        let waypoints = dungeon.routes().iter().flat_map(|route| &route.waypoints);
        let mut anchors: Vec<_> = waypoints.copied().filter(|&cell| layout.in_site(cell)).collect();
        let road_steps = road_steps(dungeon, layout);
        let grid = dungeon.grid_mut();
        remove_overhanging(grid, layout);
        let border: Vec<Border> = (layout.site())
            .flat_map(|cell| Direction::ALL.map(|side| (cell, side)))
            .filter(|&(cell, side)| !layout.in_site(cell.step(side)))
            .filter(|&(cell, side)| grid.block(cell.step(side)).has_ground())
            .collect();
        let mut gates = gates(grid, layout, &border);
        gates.extend(road_steps.iter().filter(|&&(cell, side)| !layout.in_site(cell.step(side))));
        let road = (road_steps.chunk_by(|a, b| a.0 == b.0).map(|steps| steps[0].0))
            .filter_map(|cell| Some((cell, grid.block(cell).ground()?.clone())))
            .collect();

        let mut kept = Vec::new();
        for &(cell, side) in &border {
            if grid.edge(cell, side).is_wall() || grid.edge(cell, side).is_door() {
                layout.keep_edge(cell, side);
                let stack = grid.block(cell).stack(side.into()).iter();
                let barriers = stack.filter(|element| element.has(Trait::BlocksWalking));
                kept.extend(barriers.map(|element| ((cell, side), element.clone())));
            }
        }
        for &(cell, side) in border.iter().filter(|&&edge| is_read_across(grid, edge)) {
            layout.keep_edge(cell, side);
            anchors.push(cell);
        }
        ramp_to(&gates, grid, layout);
        for &(cell, side) in gates.iter().chain(&road_steps) {
            layout.open(cell, side);
            anchors.push(cell);
        }
        layout.entry = gates.first().map(|&(cell, _)| cell);
        layout.site().for_each(|cell| grid.set(cell, GridBlock::default()));
        Self { kept, anchors, road }
    }

    /// Gives floor to each cell that must have it, once the style has laid out the rest.
    pub fn anchor(&self, layout: &mut Layout) {
        for &cell in &self.anchors {
            layout.reserve(cell, Claim::Anchor);
            if !layout.is_floor(cell) {
                layout.assign(cell, layout.ground);
            }
        }
    }

    /// Puts back the walls of the border and the road, once the floors are laid.
    pub fn restore(&self, canvas: &mut Canvas) {
        for (cell, ground) in &self.road {
            canvas.cover(*cell, ground.clone());
        }
        for ((cell, side), element) in &self.kept {
            canvas.push(*cell, *side, element.clone());
        }
    }
}

/// The steps of road-only routes, both ways, out of each cell of the site, in the cells' order.
fn road_steps(dungeon: &Dungeon, layout: &Layout) -> Vec<(Cell, Direction)> {
    let (mut tracer, mut steps) = (Tracer::new(), BTreeSet::new());
    for route in dungeon.routes().iter().filter(|route| route.footing == Footing::Road) {
        let trace = tracer.trace(dungeon.grid(), route);
        for pair in trace.legs().iter().flat_map(|leg| leg.steps_on_foot()) {
            for (from, to) in [(pair[0], pair[1]), (pair[1], pair[0])] {
                let side = from.direction_to(to).filter(|_| layout.in_site(from));
                steps.extend(side.map(|side| (from, side)));
            }
        }
    }
    steps.into_iter().collect()
}

/// Whether a signpost beyond this edge faces the site, and so needs floor there and no wall.
fn is_read_across(grid: &Grid, (cell, side): Border) -> bool {
    let beyond = grid.block(cell.step(side)).stack(Zone::Center);
    beyond.iter().any(|it| it.has(Trait::Sign) && it.facing() == side.opposite())
}

/// Takes out whole whatever lies partly in the site.
fn remove_overhanging(grid: &mut Grid, layout: &Layout) {
    let overhangs = |_: &Grid, at: Place, element: &Element| {
        element.parts(at.cell, at.zone).any(|(_, cell)| !layout.in_site(cell))
    };
    layout.site().for_each(|cell| grid.take_where(cell, overhangs));
}

/// The ways in: every door, and some edges of each stretch of open floor. Where there are none,
/// a door is put through a wall.
fn gates(grid: &mut Grid, layout: &Layout, border: &[Border]) -> Vec<Border> {
    let (walled, open): (Vec<Border>, Vec<Border>) = (border.iter())
        .filter(|&&(cell, side)| Mover::Walker.admits(cell.step(side), grid.block(cell.step(side))))
        .partition(|&&(cell, side)| grid.edge(cell, side).is_wall());
    if let Some(&(cell, side)) = walled.get(walled.len() / 2).filter(|_| open.is_empty()) {
        walls::open(grid, Side { cell, direction: side });
        grid.place(cell, side, LORE.door.element());
        return vec![(cell, side)];
    }
    let (mut gates, mut bare): (Vec<Border>, Vec<Border>) =
        open.into_iter().partition(|&(cell, side)| grid.edge(cell, side).is_door());
    let stretches = number_stretches(grid, layout, &bare);
    let stretch = |&(cell, side): &Border| stretches.get(cell.step(side));
    bare.sort_by_key(stretch);
    for edges in bare.chunk_by(|a, b| stretch(a) == stretch(b)) {
        gates.extend(edges.chunks(EDGES_PER_GATE).map(|some| some[some.len() / 2]));
    }
    gates
}

/// Numbers the floors beyond `edges`, counting only what is joined right beside the site.
fn number_stretches(grid: &Grid, layout: &Layout, edges: &[Border]) -> Flood<u32> {
    let mut numbers = Flood::new(layout.bounds().grown(1));
    let is_beside = |cell: Cell| {
        !layout.in_site(cell) && Area::from(cell).grown(1).cells().any(|near| layout.in_site(near))
    };
    for (number, &(cell, side)) in (1..).zip(edges) {
        numbers.seed(cell.step(side), number);
        let step = |cell: Cell, side, number| {
            step_cost(grid, &Mover::Walker, cell, side)?;
            is_beside(cell.step(side)).then_some(number)
        };
        numbers.spread(step).for_each(drop);
    }
    numbers
}

/// Sets the floor at the level of the lowest gate, and slopes it up to the others.
fn ramp_to(gates: &[Border], grid: &Grid, layout: &mut Layout) {
    let levels = gates.iter().map(|&(cell, side)| {
        (cell, grid.block(cell.step(side)).elevation().clamp(0, HIGHEST_LEVEL) as u8)
    });
    layout.base_elevation = levels.clone().map(|(_, level)| level).min().unwrap_or(0);
    for (gate, level) in levels {
        let mut ramp = Flood::new(Area::from(gate).grown(level.into()));
        ramp.seed(gate, level);
        while let Some((cell, level)) = ramp.advance(&mut |cell, side, level| {
            let next = cell.step(side);
            level.checked_sub(1).filter(|&it| layout.in_site(next) && layout.elevation(next) < it)
        }) {
            layout.raise_to(cell, level);
        }
    }
}
