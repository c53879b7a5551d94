//! The map itself: ground, grid, walls, symbols, the rooms' tags and the key's numbers.

use std::collections::BTreeMap;
use std::f64::consts::FRAC_PI_2;

use kurbo::{Affine, BezPath, Circle, Point, Rect, Shape as _, Vec2};
use rustc_hash::FxHashMap;

use super::curves::point;
use super::drawing::{Drawing, GREY, INK, Paint};
use super::icon::{self, Icon, LOW_WALL, WALL};
use super::room_tags::RoomTag;
use super::{CELL, FloorPlan, bounds, corner, middle, routes, symbols};
use crate::grid::{
    Area, Cell, Colour, Direction, Edge, Element, Footprint, Part, Place, Side, Trait, Zone,
};

const ROCK: Colour = Colour::from_hex(0xdedbe2);
/// The band of rock round the floor.
const ROCK_BAND: Paint = Paint::line(ROCK, 17.0);
const GRID: Paint = Paint::line(Colour::from_hex(0xb4afba), 0.5);
const PAINTED_GRID: [Paint; 2] =
    [Paint::line(Colour::from_hex(0xcfc9bd), 0.8), Paint::line(INK, 0.26)];
const LEDGE: Paint = Paint::line(GREY, 1.0);
/// How far round an area its map shows, so that the walls on its border are whole.
pub const BLEED: f64 = 9.0;
const PIN_RADIUS: f64 = 8.0;
/// In points. Whatever the size of the cells, a number can be read and hides little.
const PIN_RADII: [f64; 2] = [4.6, 11.0];

impl FloorPlan<'_> {
    /// Draws `area` with its north-west corner at `origin`, and cells of `side` points.
    pub(super) fn draw_map(
        &self,
        page: &mut Drawing,
        area: Area,
        origin: Point,
        side: f64,
        tags: &[RoomTag],
    ) {
        let (mut map, scale) = (Drawing::default(), side / CELL);
        let shown = area.grown(1).intersection(self.area).unwrap_or(area);
        self.draw_openings(&mut map, shown);
        self.draw_ground(&mut map, shown);
        self.draw_lines(&mut map, shown);
        let icons = self.icons(shown);
        let (figures, things): (Vec<_>, Vec<_>) =
            icons.partition(|it| it.element.has(Trait::Figure));
        things.iter().for_each(|it| it.draw(&mut map));
        self.links.iter().filter(|it| it.is_near(shown)).for_each(|it| it.draw(&mut map, scale));
        for (route, trace) in self.dungeon.routes().iter().zip(&*self.traces) {
            routes::draw(&mut map, route, trace, shown, scale);
        }
        figures.iter().for_each(|it| it.draw(&mut map));
        tags.iter()
            .filter(|it| it.frame.overlaps(bounds(shown)))
            .for_each(|it| it.draw(&mut map, false));

        let to_page = to_page(area, origin, side);
        let bleed = if shown == area { BLEED } else { WALL.width };
        page.group(to_page, Some(bounds(area).inflate(bleed, bleed)), map);
        self.draw_pins(page, area, to_page, scale);
    }

    /// What goes over the painted art of `area`, in place of [`Self::draw_map`].
    pub(super) fn draw_overlay(
        &self,
        page: &mut Drawing,
        area: Area,
        origin: Point,
        side: f64,
        tags: &[RoomTag],
    ) {
        let (mut map, grid, scale) = (Drawing::default(), self.dungeon.grid(), side / CELL);
        let is_open_floor = |cell: Cell, side| {
            let edge = grid.edge(cell, side);
            [cell, cell.step(side)].iter().any(|&it| grid.block(it).has_ground())
                && !edge.is_wall()
                && !edge.is_door()
        };
        // One of the two shows on any art.
        PAINTED_GRID
            .into_iter()
            .for_each(|paint| map.shape(self.grid_lines(area, is_open_floor), paint));
        self.links
            .iter()
            .filter(|it| it.is_near(area))
            .for_each(|it| it.draw_caption(&mut map, scale));
        tags.iter()
            .filter(|it| it.frame.overlaps(bounds(area)))
            .for_each(|it| it.draw(&mut map, true));
        let to_page = to_page(area, origin, side);
        page.group(to_page, Some(bounds(area).inflate(1.0, 1.0)), map);
        self.draw_pins(page, area, to_page, scale);
    }

    /// The colour of `cell`'s ground.
    pub(super) fn tint(&self, cell: Cell) -> Option<(Colour, &Element)> {
        let (block, catalog) = (self.dungeon.grid().block(cell), self.dungeon.catalog());
        let mut lying = block.stack(Zone::Bottom).iter().rev().filter(|_| block.has_ground());
        lying.find_map(|element| {
            let own = self.sprite_tints.get(element.kind()).copied();
            Some((own.or_else(|| symbols::ground(element.kind(), catalog))?, element))
        })
    }

    fn draw_ground(&self, map: &mut Drawing, area: Area) {
        let grid = self.dungeon.grid();
        let is_rim = |cell, side| {
            let [near, far] = [cell, Cell::step(cell, side)].map(|it| grid.block(it).has_ground());
            // Above the ground, void is air.
            near != far && grid.edge(cell, side).stops_sight() && area.min().level <= 0
        };
        map.shape(self.edges(area, is_rim), ROCK_BAND);

        let (mut patches, mut known) = (BTreeMap::<_, BezPath>::new(), FxHashMap::default());
        let mut tint_of = |cell| {
            let own = || self.tint(cell).map(|(colour, _)| colour);
            let tint =
                || if self.solid.contains(cell) { Some(ROCK) } else { own() }.map(Colour::rgb);
            *known.entry(grid.block(cell)).or_insert_with(tint)
        };
        for y in area.min().y..=area.max().y {
            let row = (area.min().x..=area.max().x).map(|x| Cell { x, y, ..area.min() });
            let row = row.map(|cell| (cell, tint_of(cell)));
            for run in row.collect::<Vec<_>>().chunk_by(|a, b| a.1 == b.1) {
                let Some(tint) = run[0].1 else { continue };
                let strip = bounds(Area::spanning(run[0].0, run[run.len() - 1].0));
                patches.entry(tint).or_default().extend(strip.path_elements(0.1));
            }
        }
        if !self.dungeon.contours().is_square(area) {
            for side in area.cells().flat_map(Side::all) {
                if let Some(tint) =
                    tint_of(side.cell).filter(|&it| Some(it) != tint_of(side.beyond()))
                {
                    patches
                        .entry(tint)
                        .or_default()
                        .extend(self.sliver(side).into_iter().flatten());
                }
            }
        }
        for (tint, patch) in patches {
            map.shape(patch, Paint::fill(Colour::from_rgb(tint)));
        }
    }

    fn draw_lines(&self, map: &mut Drawing, area: Area) {
        let grid = self.dungeon.grid();
        let levels = |cell: Cell, side| {
            [cell, cell.step(side)].map(|it| grid.block(it)).map(|block| {
                let is_closed = block.ground_traits().has(Trait::BlocksWalking);
                block.has_ground().then_some((block.elevation(), is_closed))
            })
        };
        map.shape(
            self.grid_lines(area, |cell, side| {
                let is_inside = self.solid.contains(cell) && self.solid.contains(cell.step(side));
                levels(cell, side) != [None, None] && !is_inside
            }),
            GRID,
        );
        let is_ledge = |cell, side| matches!(levels(cell, side), [near, far] if near != far);
        map.shape(self.edges(area, is_ledge), LEDGE);
        // Ticks hang from the top of a drop, as on a survey map.
        let drops = area.cells().flat_map(|cell| Direction::ALL.map(|side| (cell, side)));
        let drops = drops.filter(|&(cell, side)| {
            matches!(levels(cell, side), [Some((low, _)), Some((high, _))] if low < high)
                && grid.full_wall(cell, side).is_none()
        });
        let ticks = drops.flat_map(|(cell, side)| {
            let curve = self.dungeon.contours().edge(Side { cell, direction: side });
            let roots = [0.125, 0.375, 0.625, 0.875].map(|share| curve.point(share));
            roots.map(|root| [root, root - curve.out() / 8.0].map(point))
        });
        map.lines(ticks, LEDGE);
        let is_plain = |edge: Edge| edge.is_wall() && !edge.is_window();
        map.shape(self.edges(area, |cell, side| is_plain(grid.edge(cell, side))), LOW_WALL);
        let is_full =
            |cell, side| grid.full_wall(cell, side).is_some() || self.solid.is_border(cell, side);
        map.shape(self.edges(area, is_full), WALL);
    }

    /// Everything with an icon that reaches into `area`, from the ground up.
    pub(super) fn icons(&self, area: Area) -> impl Iterator<Item = PlacedIcon<'_>> {
        let (grid, catalog) = (self.dungeon.grid(), self.dungeon.catalog());
        let (reach, mut known) = (area.grown(Footprint::MAX_SIDE.into()), FxHashMap::default());
        let layers: [&[Zone]; 3] = [&[Zone::Bottom], &[Zone::Center, Zone::Top], &Zone::ALL[..4]];
        let places = layers.into_iter().flat_map(move |zones| {
            reach.cells().flat_map(move |cell| zones.iter().map(move |&zone| (cell, zone)))
        });
        let elements = places.flat_map(move |(cell, zone)| {
            let stack = grid.block(cell).stack(zone);
            // Only the top of the ground shows.
            let covered = if zone == Zone::Bottom { stack.len().saturating_sub(1) } else { 0 };
            let stack = stack.iter().enumerate().skip(covered);
            stack.map(move |(index, element)| (Place { cell, zone, index }, element))
        });
        elements.filter_map(move |(place, element)| {
            let (Place { cell, zone, .. }, kind) = (place, element.kind());
            // Tiles and shapes are shown by the ground's tint and the walls.
            let is_tiled = || {
                catalog.tile(kind.name()).is_some()
                    || self.solid.is_wall(element)
                    || catalog.get(kind.name()).is_none() && catalog.knows(kind.name())
            };
            let icon = known.entry((kind, zone)).or_insert_with(|| {
                Icon::of(kind, zone, catalog).filter(|_| !is_tiled() && !kind.has(Trait::Roof))
            });
            let icon = icon.as_ref().filter(|_| element.part() == Part::ANCHOR)?.clone();
            let icon = self.handouts.character(element).map_or(icon, Icon::of_named);
            let door = zone.side().filter(|_| element.has(Trait::Door));
            let window =
                zone.side().filter(|_| door.is_none() && element.has(Trait::BlocksWalking));
            let is_inside = element.parts(cell, zone).any(|(_, cell)| {
                area.contains(cell)
                    || door.or(window).is_some_and(|side| area.contains(cell.step(side)))
            });
            let is_walled_up = door.is_some_and(|side| grid.edge(cell, side).is_wall())
                || window.is_some_and(|side| !grid.edge(cell, side).is_window());
            let offset = catalog.get(kind.name()).map_or([0; 3], |it| it.definition().offset);
            (is_inside && !is_walled_up).then(|| PlacedIcon {
                place,
                element,
                icon,
                offset,
                displacement: self.displacement(place, element),
            })
        })
    }

    fn draw_pins(&self, page: &mut Drawing, area: Area, to_page: Affine, scale: f64) {
        for (number, disc) in self.pins(area, scale) {
            icon::pin(page, to_page * disc.center, disc.radius * scale, number);
        }
    }

    /// The key's numbers in `area`, and where they are on a map that will be drawn at `scale`.
    pub(super) fn pins(&self, area: Area, scale: f64) -> impl Iterator<Item = (usize, Circle)> {
        let radius = (PIN_RADIUS * scale).clamp(PIN_RADII[0], PIN_RADII[1]) / scale;
        let mut taken = FxHashMap::default();
        self.key.entries.iter().filter(move |entry| area.contains(entry.cell)).map(move |entry| {
            let block = self.dungeon.grid().block(entry.cell);
            let is_bare = block.stack(Zone::Center).is_empty()
                && block.stack(Zone::Top).iter().all(|it| it.has(Trait::Roof));
            let aside = if is_bare { Vec2::ZERO } else { Vec2::new(12.0, -12.0) };
            let count = taken.entry(entry.cell).and_modify(|it| *it += 1.0).or_insert(0.0);
            (
                entry.number,
                Circle::new(middle(entry.cell) + aside + (0.0, 2.0 * radius * *count), radius),
            )
        })
    }
}

/// From the map's units to a page that has `area` at `origin`, with cells of `side` points.
fn to_page(area: Area, origin: Point, side: f64) -> Affine {
    Affine::translate(origin.to_vec2())
        * Affine::scale(side / CELL)
        * Affine::translate(-corner(area.min()).to_vec2())
}

/// An element with its icon.
pub(super) struct PlacedIcon<'a> {
    pub place: Place,
    pub element: &'a Element,
    pub icon: Icon,
    offset: [i8; 3],
    displacement: Affine,
}

impl PlacedIcon<'_> {
    /// From the units of its icon to those of the map.
    fn transform(&self) -> Affine {
        let (Place { cell, zone, .. }, element) = (self.place, self.element);
        let cells = |it: Footprint| Vec2::new(it.across.into(), it.along.into());
        let covered = cells(element.kind().footprint());
        let mut shift = (covered - Vec2::splat(1.0)) * CELL / 2.0;
        shift += Vec2::new(self.offset[0].into(), self.offset[1].into());
        shift.y -= if zone.side().is_some() { CELL / 2.0 } else { 0.0 };
        let frame = frame(middle(cell), element.facing_in(zone)) * Affine::translate(shift);
        let stretch = match &self.icon {
            Icon::Symbol(symbol) => {
                let own = cells(symbol.cells);
                Affine::scale_non_uniform(covered.x / own.x, covered.y / own.y)
            }
            Icon::Figure { .. } => Affine::IDENTITY,
        };
        self.displacement * frame * stretch
    }

    /// The part of the map that it covers.
    pub fn bounds(&self) -> Rect {
        self.transform().transform_rect_bbox(self.icon.bounds())
    }

    fn draw(&self, map: &mut Drawing) {
        let frame = self.transform();
        self.icon.draw(map, frame);
        if self.element.is_locked() {
            let aside =
                if self.place.zone.side().is_some() { Vec2::ZERO } else { Vec2::new(-9.0, 8.0) };
            map.stamp(symbols::lock(), Affine::translate((frame * Point::ZERO).to_vec2() + aside));
        }
    }
}

/// Puts what was drawn about the origin, facing south, at `at` with this facing.
pub(super) fn frame(at: Point, facing: Direction) -> Affine {
    let quarters = facing as i32 - Direction::South as i32;
    Affine::translate(at.to_vec2()) * Affine::rotate(f64::from(quarters) * FRAC_PI_2)
}

/// Where the map of `area` is largest in `room`, with cells of at most `most` points: its
/// north-west corner, and the side of a cell.
pub fn fit(area: Area, room: Rect, most: f64) -> (Point, f64) {
    let whole = bounds(area).inflate(BLEED, BLEED).size();
    let scale = (room.width() / whole.width).min(room.height() / whole.height).min(most / CELL);
    (room.center() - bounds(area).size().to_vec2() * scale / 2.0, scale * CELL)
}
