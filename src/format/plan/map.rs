//! The map itself, from the bottom up: terrain, icons, stairs, routes, figures, the rooms' tags and
//! the key's numbers.

use std::f64::consts::FRAC_PI_2;
use std::io;

use kurbo::{Affine, Circle, Point, Rect, Vec2};
use rustc_hash::FxHashMap;

use super::canvas::Canvas;
use super::drawing::{Paint, WHITE};
use super::icon::{self, WALL};
use super::placed_icons::{IconFinder, LAYERS};
use super::room_tags::RoomTag;
use super::terrain::Terrain;
use super::{CELL, FloorPlan, bounds, corner, middle, routes};
use crate::dungeon::Memo;
use crate::format::Progress;
use crate::grid::{Area, Direction, Trait, Zone};

/// How far round an area its map shows, so that the walls on its border are whole.
pub const BLEED: f64 = 9.0;
/// The terrain of a larger map is drawn in tiles of this many cells each way.
const TILE_SIDE: i32 = 128;
const PIN_RADIUS: f64 = 8.0;
/// In points. Whatever the size of the cells, a number can be read and hides little.
const PIN_RADII: [f64; 2] = [4.6, 11.0];

/// Where an area of the map is on a page.
#[derive(Clone, Copy)]
pub(super) struct Viewport {
    pub area: Area,
    /// The north-west corner.
    pub origin: Point,
    /// The side of a cell, in points.
    pub side: f64,
}

impl Viewport {
    /// Where `area` is largest in `room`, with cells of at most `most` points.
    pub fn fitting(area: Area, room: Rect, most: f64) -> Self {
        let whole = bounds(area).inflate(BLEED, BLEED).size();
        let scale = (room.width() / whole.width).min(room.height() / whole.height).min(most / CELL);
        let origin = room.center() - bounds(area).size().to_vec2() * scale / 2.0;
        Self { area, origin, side: scale * CELL }
    }

    /// Where `area` is on the page.
    pub fn frame(self, area: Area) -> Rect {
        self.to_page().transform_rect_bbox(bounds(area))
    }

    /// The points to a unit of the map.
    fn scale(self) -> f64 {
        self.side / CELL
    }

    fn to_page(self) -> Affine {
        Affine::translate(self.origin.to_vec2())
            * Affine::scale(self.scale())
            * Affine::translate(-corner(self.area.min()).to_vec2())
    }
}

impl FloorPlan<'_> {
    pub(super) fn draw_map(
        &self,
        page: &mut dyn Canvas,
        view: Viewport,
        tags: &[RoomTag],
        progress: &Progress,
    ) -> io::Result<()> {
        let (area, scale) = (view.area, view.scale());
        let shown = area.grown(1).intersection(self.area).unwrap_or(area);
        let bleed = if shown == area { BLEED } else { WALL.width };
        let steps = |range| progress.portion(range, 20);
        page.group(view.to_page(), Some(bounds(area).inflate(bleed, bleed)), |map| {
            self.draw_terrain(map, shown, &steps(0..12))?;
            self.draw_icons(map, shown, false, &steps(12..15))?;
            map.each(&self.links, &steps(15..15), |map, link| {
                if link.is_near(shown) {
                    link.draw(map, scale);
                }
            })?;
            let routes = self.dungeon.routes().iter().zip(&*self.traces);
            map.each(routes, &steps(15..16), |map, (route, trace)| {
                routes::draw(map, route, trace, shown, scale);
            })?;
            self.draw_icons(map, shown, true, &steps(16..17))?;
            map.each(tags, &steps(17..19), |map, tag| {
                if tag.frame.overlaps(bounds(shown)) {
                    tag.draw(map, false);
                }
            })
        })?;
        self.draw_pins(page, view, &steps(19..20))
    }

    /// What goes over painted art, in place of [`Self::draw_map`].
    pub(super) fn draw_overlay(
        &self,
        page: &mut dyn Canvas,
        view: Viewport,
        tags: &[RoomTag],
        progress: &Progress,
    ) -> io::Result<()> {
        let area = view.area;
        page.group(view.to_page(), Some(bounds(area).inflate(1.0, 1.0)), |map| {
            Terrain::new(self, area, &Memo::default()).draw_grid_over_art(map);
            for link in self.links.iter().filter(|it| it.is_near(area)) {
                link.draw_caption(map, view.scale());
            }
            for tag in tags.iter().filter(|it| it.frame.overlaps(bounds(area))) {
                tag.draw(map, true);
            }
        });
        self.draw_pins(page, view, progress)
    }

    /// Tiles overlap, and each hides what is under it, so that no seam shows at any zoom.
    pub(super) fn draw_terrain(
        &self,
        map: &mut dyn Canvas,
        area: Area,
        progress: &Progress,
    ) -> io::Result<()> {
        let corners = |from: i32, to: i32| (from..=to).step_by(TILE_SIDE as usize);
        let (min, max) = (area.min(), area.max());
        let corners = corners(0, max.y - min.y)
            .flat_map(|y| corners(0, max.x - min.x).map(move |x| min.offset(x, y)));
        let tiles = Vec::from_iter(corners.map(|it| Area::sized(it, TILE_SIDE, TILE_SIDE)));
        let is_tiled = tiles.len() > 1;
        map.each(tiles, progress, |map, tile| {
            let memo = Memo::default();
            let terrain =
                Terrain::new(self, tile.grown(2).intersection(area).unwrap_or(tile), &memo);
            if !is_tiled {
                return terrain.draw(map);
            }
            let clip = bounds(tile.grown(1)).intersect(bounds(area.grown(1)));
            map.group(Affine::IDENTITY, Some(clip), |map| {
                map.shape(clip, Paint::fill(WHITE));
                terrain.draw(map);
            });
        })
    }

    /// Those of figures, or those of all else.
    fn draw_icons(
        &self,
        map: &mut dyn Canvas,
        area: Area,
        of_figures: bool,
        progress: &Progress,
    ) -> io::Result<()> {
        let (mut finder, grid) = (IconFinder::new(self, area), self.dungeon.grid());
        let reach = finder.reach();
        for (nth, zones) in LAYERS.into_iter().enumerate() {
            map.each(
                Vec::from_iter(reach.rows()),
                &progress.part(nth, LAYERS.len()),
                |map, first| {
                    let cells = Area::sized(first, reach.width(), 1).cells();
                    for cell in
                        cells.filter(|&it| !of_figures || grid.block(it).holds(Trait::Figure))
                    {
                        finder.visit(cell, zones, |icon| {
                            if icon.element.has(Trait::Figure) == of_figures {
                                icon.draw(map);
                            }
                        });
                    }
                },
            )?;
        }
        Ok(())
    }

    fn draw_pins(
        &self,
        page: &mut dyn Canvas,
        view: Viewport,
        progress: &Progress,
    ) -> io::Result<()> {
        let (to_page, scale) = (view.to_page(), view.scale());
        page.each(self.pins(view.area, scale), progress, |page, (number, disc)| {
            icon::pin(page, to_page * disc.center, disc.radius * scale, number);
        })
    }

    /// The key's numbers in `area`, and where they are on a map that will be drawn at `scale`.
    pub(super) fn pins(&self, area: Area, scale: f64) -> Vec<(usize, Circle)> {
        let radius = (PIN_RADIUS * scale).clamp(PIN_RADII[0], PIN_RADII[1]) / scale;
        let mut taken = FxHashMap::default();
        let pins = self.key.entries.iter().filter(|entry| area.contains(entry.cell)).map(|entry| {
            let block = self.dungeon.grid().block(entry.cell);
            let is_bare = block.stack(Zone::Center).is_empty()
                && block.stack(Zone::Top).iter().all(|it| it.has(Trait::Roof));
            let aside = if is_bare { Vec2::ZERO } else { Vec2::new(12.0, -12.0) };
            let count = taken.entry(entry.cell).and_modify(|it| *it += 1.0).or_insert(0.0);
            let center = middle(entry.cell) + aside + (0.0, 2.0 * radius * *count);
            (entry.number, Circle::new(center, radius))
        });
        pins.collect()
    }
}

/// Puts what was drawn about the origin, facing south, at `at` with this facing.
pub(super) fn frame(at: Point, facing: Direction) -> Affine {
    let quarters = facing as i32 - Direction::South as i32;
    Affine::translate(at.to_vec2()) * Affine::rotate(f64::from(quarters) * FRAC_PI_2)
}
