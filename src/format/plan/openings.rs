//! What a storey looks down on, over its rails and open edges: stairwells, halls and the ground outside.

use std::collections::BTreeMap;

use kurbo::{BezPath, Point, Rect, Shape as _};

use super::canvas::Canvas;
use super::drawing::{GREY, Paint};
use super::{CELL, FloorPlan, bounds, corner};
use crate::grid::{Area, Cell, CellMap, Colour, Direction, Flood, Grid, Trait};

const SHADE: Colour = Colour::from_hex(0xeceaf0);
const HATCH: Paint = Paint::line(Colour::from_hex(0xb9b4c4), 0.6);
const TREAD: Paint = Paint::line(GREY, 0.9);

#[derive(Default)]
pub(super) struct Openings {
    /// For each, whether it is a part of the open air, which is over outdoor ground somewhere.
    is_outside: Option<CellMap<Option<bool>>>,
    has_indoors: bool,
}

impl Openings {
    /// The void cells of `area` that have a floor in sight below, and that its own floors border on.
    pub fn of(grid: &Grid, area: Area) -> Self {
        if area.min().level <= *grid.levels().start() {
            return Self::default();
        }
        let leads = |cell: Cell, side, ()| {
            let is_walled =
                grid.full_wall(cell, side).is_some() || grid.edge(cell, side).is_window();
            floor_in_sight(grid, cell.step(side)).filter(|_| !is_walled).map(drop)
        };
        let [mut all, mut outside] = [(); 2].map(|()| Flood::new(area));
        let is_void = |cell: &Cell| !grid.block(*cell).has_ground();
        let is_rim = |cell: &Cell| Direction::ALL.iter().any(|&it| is_void(&cell.step(it)));
        area.cells().filter(|it| !is_void(it) && is_rim(it)).for_each(|it| _ = all.seed(it, ()));
        all.spread(leads).for_each(drop);
        let cells = area.cells().filter(|it| all.contains(*it) && is_void(it));
        for cell in cells.clone() {
            let is_outdoors = |floor| grid.block(floor).ground_traits().has(Trait::Outdoors);
            if floor_in_sight(grid, cell).is_some_and(is_outdoors) {
                outside.seed(cell, ());
                outside.spread(leads).for_each(drop);
            }
        }
        let (mut is_outside, mut has_indoors) = (CellMap::new(area, None), false);
        for cell in cells {
            is_outside.set(cell, Some(outside.contains(cell)));
            has_indoors |= !outside.contains(cell);
        }
        Self { is_outside: Some(is_outside), has_indoors }
    }

    pub fn has_indoors(&self) -> bool {
        self.has_indoors
    }
}

/// The floor that is seen through `cell`, if that is void.
fn floor_in_sight(grid: &Grid, cell: Cell) -> Option<Cell> {
    let mut column = (*grid.levels().start()..cell.level).rev().map(|level| cell.on(level));
    let floor = column.find(|&it| grid.block(it).has_ground() || !grid.is_open_above(it));
    floor.filter(|&it| !grid.block(cell).has_ground() && !grid.block(it).holds(Trait::Roof))
}

impl FloorPlan<'_> {
    /// Indoors they are hatched, or show the treads of stairs. Outdoors they have a paler tint.
    pub(super) fn draw_openings(&self, map: &mut dyn Canvas, area: Area) {
        let (grid, Some(openings)) = (self.dungeon.grid(), &self.openings.is_outside) else {
            return;
        };
        let (mut patches, mut hatches, mut treads) =
            (BTreeMap::<_, BezPath>::new(), Vec::new(), Vec::new());
        for (cell, is_outside) in area.cells().filter_map(|cell| Some((cell, openings[cell]?))) {
            let Some(floor) = floor_in_sight(grid, cell) else { continue };
            let tint = self.tint(floor).filter(|_| is_outside);
            let tint =
                tint.map_or(SHADE.rgb(), |(colour, _)| colour.rgb().map(|it| it.midpoint(u8::MAX)));
            patches.entry(tint).or_default().extend(bounds(cell.into()).path_elements(0.1));
            let rises = |&side: &Direction| {
                grid.floor_steps(grid.beyond(floor, side)) == grid.floor_steps(floor) + 1
            };
            match Direction::ALL
                .into_iter()
                .find(rises)
                .filter(|_| grid.block(floor).elevation() > 0)
            {
                Some(side) => {
                    let frame = super::map::frame(super::middle(cell), side);
                    treads.extend(
                        [-16.0, -8.0, 0.0, 8.0]
                            .map(|y| [-14.0, 14.0].map(|x| frame * Point::new(x, y))),
                    );
                }
                None if !is_outside => hatches.extend(hatching(corner(cell), CELL)),
                None => {}
            }
        }
        for (tint, patch) in patches {
            map.shape(patch, Paint::fill(Colour::from_rgb(tint)));
        }
        map.lines(hatches, HATCH);
        map.lines(treads, TREAD);
    }
}

/// Slanted lines across a square, which join those of its neighbours.
fn hatching(corner: Point, side: f64) -> impl Iterator<Item = [Point; 2]> {
    (1..8).map(move |nth| {
        let along = f64::from(nth) * side / 4.0;
        let (near, far) = ((along - side).max(0.0), along.min(side));
        [corner + (near, far), corner + (far, near)]
    })
}

/// For the legend.
pub(super) fn draw_sample(canvas: &mut dyn Canvas, swatch: Rect) {
    canvas.shape(swatch, Paint::line(GREY, 1.0).filled(SHADE));
    canvas.lines(hatching(swatch.origin(), swatch.width()), HATCH);
}
