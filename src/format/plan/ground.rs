//! The plan's ground: a patch for each tint, traced round the cells that have it.

use std::collections::BTreeMap;

use glam::DVec2;
use kurbo::BezPath;
use rustc_hash::FxHashMap;

use super::canvas::Canvas;
use super::drawing::Paint;
use super::local_contours::LocalContours;
use super::{FloorPlan, point, symbols};
use crate::grid::{Area, Cell, CellMap, Colour, Direction, Element, Side, Zone};

pub(super) const ROCK: Colour = Colour::from_hex(0xdedbe2);

impl FloorPlan<'_> {
    /// The colour of `cell`'s ground.
    pub(super) fn tint(&self, cell: Cell) -> Option<(Colour, &Element)> {
        let (block, catalog) = (self.dungeon.grid().block(cell), self.dungeon.catalog());
        let mut lying = block.stack(Zone::Bottom).iter().rev().filter(|_| block.has_ground());
        lying.find_map(|element| {
            let own = self.sprite_tints.get(element.kind()).copied();
            Some((own.or_else(|| symbols::ground(element.kind(), catalog))?, element))
        })
    }
}

pub(super) fn draw(map: &mut dyn Canvas, plan: &FloorPlan, contours: &LocalContours, area: Area) {
    let (mut tints, mut known) = (CellMap::new(area.grown(1), None), FxHashMap::default());
    for cell in area.grown(1).cells() {
        let own = || plan.tint(cell).map(|(colour, _)| colour);
        let tint = || if plan.solid.contains(cell) { Some(ROCK) } else { own() }.map(Colour::rgb);
        tints.set(cell, *known.entry(plan.dungeon.grid().block(cell)).or_insert_with(tint));
    }
    let mut outlines = Outlines { contours, area, tints, traced: CellMap::new(area, false) };
    let mut patches = BTreeMap::<_, BezPath>::new();
    for cell in area.cells() {
        // Every outline has a north side.
        let side = Side { cell, direction: Direction::North };
        if let Some(tint) = outlines.tints[cell]
            && !outlines.traced[cell]
            && outlines.is_border(side)
        {
            let (path, points) = (patches.entry(tint).or_default(), outlines.trace(side));
            path.move_to(point(points[0]));
            points[1..].iter().for_each(|&it| path.line_to(point(it)));
            path.close_path();
        }
    }
    for (tint, patch) in patches {
        map.path(&patch, Paint::fill(Colour::from_rgb(tint)));
    }
}

struct Outlines<'a> {
    contours: &'a LocalContours<'a>,
    area: Area,
    tints: CellMap<Option<[u8; 3]>>,
    /// The cells whose north sides are on an outline so far.
    traced: CellMap<bool>,
}

impl Outlines<'_> {
    fn changes_tint(&self, side: Side) -> bool {
        self.tints[side.cell] != self.tints[side.beyond()]
    }

    fn is_border(&self, side: Side) -> bool {
        self.changes_tint(side) || !self.area.contains(side.beyond())
    }

    /// The outline that `first` is on. It runs clockwise round a patch, and the other way round a hole.
    fn trace(&mut self, first: Side) -> Vec<DVec2> {
        let (mut points, mut side) = (Vec::new(), first);
        loop {
            if side.direction == Direction::North {
                self.traced.set(side.cell, true);
            }
            // Where only the area ends, the patch is cut off on the grid.
            let is_drawn = self.changes_tint(side);
            let place = |it: Cell| if is_drawn { self.contours.corner(it) } else { it.corner() };
            let [from, to] = side.corners();
            extend(&mut points, place(from));
            if is_drawn && let Some(curve) = self.contours.curve(side) {
                curve.points().for_each(|it| extend(&mut points, it));
            }
            extend(&mut points, place(to));
            side = self.after(side);
            if side == first {
                return points;
            }
        }
    }

    /// The border that starts where `side` ends.
    fn after(&self, side: Side) -> Side {
        let heading = side.direction.turned(1);
        let (right, ahead) =
            (Side { direction: heading, ..side }, Side { cell: side.cell.step(heading), ..side });
        let left = Side { cell: ahead.beyond(), direction: heading.opposite() };
        [right, ahead].into_iter().find(|&it| self.is_border(it)).unwrap_or(left)
    }
}

/// Adds `next` to a line, with no needless point along a grid line.
fn extend(points: &mut Vec<DVec2>, next: DVec2) {
    match &mut points[..] {
        [.., last] if *last == next => {}
        [.., before, last] if (before.cmpeq(*last) & last.cmpeq(next)).any() => *last = next,
        _ => points.push(next),
    }
}
