//! The legend: a sample and a name for each ground, symbol, figure and route that a plan shows.

use std::collections::BTreeMap;

use kurbo::{Affine, Point, Rect};
use rustc_hash::FxHashSet;

use super::drawing::{Drawing, GREY, Paint};
use super::icon::{Icon, LOW_WALL};
use super::{CELL, FloorPlan, openings, routes, symbols};
use crate::grid::{Direction, Trait, Zone};

/// A name, and a drawing of about a cell's size round the origin.
pub type LegendEntry = (String, Drawing);

/// The order of the legend.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Section {
    Passage,
    Figure,
    Furniture,
    Ground,
}

impl FloorPlan<'_> {
    pub(super) fn legend(&self) -> Vec<LegendEntry> {
        let (grid, catalog) = (self.dungeon.grid(), self.dungeon.catalog());
        let mut samples = BTreeMap::new();
        let mut add = |section, title: String, draw: &dyn Fn(&mut Drawing)| {
            let mut drawing = Drawing::default();
            draw(&mut drawing);
            samples.insert((section, title), drawing);
        };
        let mut seen = FxHashSet::default();
        for placed in self.icons(self.area).filter(|it| it.place.zone != Zone::Bottom) {
            let (element, icon) = (placed.element, &placed.icon);
            let name = self.handouts.character(element).map(|it| it.title);
            if !seen.insert((element.kind(), element.is_locked(), name)) {
                continue;
            }
            let is_passage =
                [Trait::Door, Trait::Stairs, Trait::Ladder].into_iter().any(|it| element.has(it));
            let (section, title, cells) = match icon {
                Icon::Symbol(symbol) => {
                    let section = if is_passage { Section::Passage } else { Section::Furniture };
                    (section, symbol.title.clone(), symbol.cells.across.max(symbol.cells.along))
                }
                Icon::Figure { .. } => (Section::Figure, self.handouts.title(element), 1),
            };
            add(section, title, &|it| icon.draw(it, Affine::scale(1.0 / f64::from(cells))));
            if element.is_locked() {
                let lock = symbols::lock();
                add(Section::Passage, lock.title.clone(), &|it| it.stamp(lock, Affine::scale(2.0)));
            }
        }
        for link in &self.links {
            add(Section::Passage, link.title(), &|it| link.draw_sample(it));
        }
        if self.openings.has_indoors() {
            add(Section::Ground, "Open to below".into(), &openings::draw_sample);
        }
        let mut seen = FxHashSet::default();
        for cell in self.area.cells().filter(|&cell| seen.insert(grid.block(cell))) {
            // A Tiled map's tiles have numbers for names, which explain nothing.
            if let Some((colour, ground)) = self.tint(cell)
                && let title = catalog.title_of(ground.kind())
                && catalog.tile(ground.kind().name()).is_none()
            {
                let swatch = Rect::from_center_size(Point::ZERO, (0.85 * CELL, 0.85 * CELL));
                add(Section::Ground, title, &|it| {
                    it.shape(swatch, Paint::line(GREY, 1.0).filled(colour));
                    if let Some(pattern) = symbols::of(ground.kind(), catalog) {
                        it.stamp(pattern, Affine::IDENTITY);
                    }
                });
            }
            let is_low = |side| {
                let edge = grid.edge(cell, side);
                edge.is_wall() && !edge.is_window() && grid.full_wall(cell, side).is_none()
            };
            if Direction::ALL.into_iter().any(is_low) {
                add(Section::Passage, "Low wall".into(), &|it| it.lines([ACROSS], LOW_WALL));
            }
        }
        let routes = self.dungeon.routes().iter().zip(&*self.traces).filter(|(_, trace)| {
            let mut cells =
                trace.legs().iter().flat_map(|leg| leg.cells().iter().copied().chain([leg.from()]));
            cells.any(|cell| self.area.contains(cell))
        });
        let routes = routes.map(|(route, _)| {
            let mut drawing = Drawing::default();
            routes::line(&mut drawing, [ACROSS].into_iter(), route.colour, 4.0);
            routes::arrow(&mut drawing, ACROSS, route.colour, 4.0);
            (format!("Route: {}", route.name), drawing)
        });
        samples.into_iter().map(|((_, title), drawing)| (title, drawing)).chain(routes).collect()
    }
}

const ACROSS: [Point; 2] = [Point::new(-13.0, 0.0), Point::new(13.0, 0.0)];
