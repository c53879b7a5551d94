//! Which elements have an icon on the plan, and where each is drawn.

use glam::DVec2;
use kurbo::{Affine, Point, Rect, Vec2};
use rustc_hash::FxHashMap;

use super::canvas::Canvas;
use super::icon::Icon;
use super::map::frame;
use super::{CELL, FloorPlan, middle, point, symbols};
use crate::dungeon::Contours;
use crate::grid::{Area, Cell, Curve, Element, Footprint, Kind, Part, Place, Side, Trait, Zone};

/// The zones whose icons are drawn together, from the ground up.
pub(super) const LAYERS: [&[Zone]; 3] =
    [&[Zone::Bottom], &[Zone::Center, Zone::Top], Zone::ALL.split_at(4).0];

/// Finds the icons that reach into an area.
pub(super) struct IconFinder<'a> {
    plan: &'a FloorPlan<'a>,
    area: Area,
    /// The icon of each kind met so far, with the kind's offset.
    known: FxHashMap<(&'a Kind, Zone), Option<(Icon, Vec2)>>,
}

impl<'a> IconFinder<'a> {
    pub fn new(plan: &'a FloorPlan<'a>, area: Area) -> Self {
        Self { plan, area, known: FxHashMap::default() }
    }

    /// The cells that such an icon's element may be anchored in.
    pub fn reach(&self) -> Area {
        self.area.grown(Footprint::MAX_SIDE.into())
    }

    /// Visits all but those of the ground.
    pub fn visit_standing(mut self, mut visit: impl FnMut(PlacedIcon<'a>)) {
        for zones in &LAYERS[1..] {
            self.reach().cells().for_each(|cell| self.visit(cell, zones, &mut visit));
        }
    }

    #[inline]
    pub fn visit(&mut self, cell: Cell, zones: &[Zone], mut visit: impl FnMut(PlacedIcon<'a>)) {
        let block = self.plan.dungeon.grid().block(cell);
        for &zone in zones {
            let stack = block.stack(zone);
            // Only the top of the ground shows.
            let covered = if zone == Zone::Bottom { stack.len().saturating_sub(1) } else { 0 };
            for (index, element) in stack.iter().enumerate().skip(covered) {
                if let Some(icon) = self.find(Place { cell, zone, index }, element) {
                    visit(icon);
                }
            }
        }
    }

    fn find(&mut self, place: Place, element: &'a Element) -> Option<PlacedIcon<'a>> {
        let (Place { cell, zone, .. }, kind, plan) = (place, element.kind(), self.plan);
        let (grid, catalog) = (plan.dungeon.grid(), plan.dungeon.catalog());
        let known = self.known.entry((kind, zone)).or_insert_with(|| {
            // Tiles and shapes are shown by the ground's tint and the walls.
            let entry = catalog.get(kind.name());
            let is_tiled = catalog.tile(kind.name()).is_some()
                || plan.solid.is_wall(element)
                || entry.is_none() && catalog.knows(kind.name());
            let icon =
                Icon::of(kind, zone, catalog).filter(|_| !is_tiled && !kind.has(Trait::Roof));
            let [x, y, _] = entry.map_or([0; 3], |it| it.definition().offset);
            Some((icon?, Vec2::new(x.into(), y.into())))
        });
        let (icon, offset) = known.as_ref().filter(|_| element.part() == Part::ANCHOR)?;
        let door = zone.side().filter(|_| element.has(Trait::Door));
        let window = zone.side().filter(|_| door.is_none() && element.has(Trait::BlocksWalking));
        let is_inside = element.parts(cell, zone).any(|(_, cell)| {
            self.area.contains(cell)
                || door.or(window).is_some_and(|side| self.area.contains(cell.step(side)))
        });
        let is_walled_up = door.is_some_and(|side| grid.edge(cell, side).is_wall())
            || window.is_some_and(|side| !grid.edge(cell, side).is_window());
        (is_inside && !is_walled_up).then(|| PlacedIcon {
            place,
            element,
            icon: plan.handouts.character(element).map_or_else(|| icon.clone(), Icon::of_named),
            offset: *offset,
            contours: plan.dungeon.contours(),
        })
    }
}

/// An element with its icon.
pub(super) struct PlacedIcon<'a> {
    place: Place,
    pub element: &'a Element,
    pub icon: Icon,
    offset: Vec2,
    contours: Contours<'a>,
}

impl PlacedIcon<'_> {
    /// The part of the map that it covers.
    pub fn bounds(&self) -> Rect {
        self.transform().transform_rect_bbox(self.icon.bounds())
    }

    pub fn draw(&self, map: &mut dyn Canvas) {
        let frame = self.transform();
        self.icon.draw(map, frame);
        if self.element.is_locked() {
            let aside =
                if self.place.zone.side().is_some() { Vec2::ZERO } else { Vec2::new(-9.0, 8.0) };
            map.stamp(symbols::lock(), Affine::translate((frame * Point::ZERO).to_vec2() + aside));
        }
    }

    /// From the units of its icon to those of the map.
    fn transform(&self) -> Affine {
        let (Place { cell, zone, .. }, element) = (self.place, self.element);
        let cells = |it: Footprint| Vec2::new(it.across.into(), it.along.into());
        let covered = cells(element.kind().footprint());
        let mut shift = (covered - Vec2::splat(1.0)) * CELL / 2.0 + self.offset;
        shift.y -= if zone.side().is_some() { CELL / 2.0 } else { 0.0 };
        let frame = frame(middle(cell), element.facing_in(zone)) * Affine::translate(shift);
        let stretch = match &self.icon {
            Icon::Symbol(symbol) => {
                let own = cells(symbol.cells);
                Affine::scale_non_uniform(covered.x / own.x, covered.y / own.y)
            }
            Icon::Figure { .. } => Affine::IDENTITY,
        };
        self.displacement() * frame * stretch
    }

    /// From where the grid has the element to where it is drawn.
    fn displacement(&self) -> Affine {
        let &Self { place, element, contours, .. } = self;
        let Some(side) = Side::of(place) else {
            let is_moved = place.zone == Zone::Center && !element.is_large();
            let shift = if is_moved { contours.clearance(place.cell) } else { DVec2::ZERO };
            return Affine::translate(point(shift).to_vec2());
        };
        let cells = element.kind().footprint().across;
        let square = Curve::of(side);
        let square =
            Curve::straight([square.ends[0], square.ends[0] + square.chord() * f64::from(cells)]);
        // A door is squeezed to fit, and a fixture only turned.
        let (drawn, squeezes) = (contours.doorway(side, cells), element.takes_bend());
        let frame = |line: Curve| {
            let along = if squeezes { line.chord() } else { line.out().perp() };
            let (out, at) = (line.out(), point(line.point(0.5)));
            Affine::new([along.x, along.y, out.x, out.y, at.x, at.y])
        };
        if drawn == square { Affine::IDENTITY } else { frame(drawn) * frame(square).inverse() }
    }
}
