//! The legend: a sample and a name for each ground, symbol, figure and route that a plan shows.

use std::collections::BTreeMap;

use kurbo::{Affine, Point, Rect};
use rustc_hash::FxHashSet;

use super::canvas::Canvas;
use super::drawing::{GREY, Paint};
use super::icon::{Icon, LOW_WALL};
use super::placed_icons::IconFinder;
use super::storey_links::StoreyLink;
use super::symbols::{self, Symbol};
use super::{CELL, FloorPlan, openings, routes};
use crate::grid::{Colour, Direction, Trait};

const ACROSS: [Point; 2] = [Point::new(-13.0, 0.0), Point::new(13.0, 0.0)];

pub type LegendEntry = (String, Sample);

/// It is drawn at about a cell's size round the origin.
#[derive(Clone)]
pub enum Sample {
    Icon { icon: Icon, scale: f64 },
    Link(StoreyLink),
    Opening,
    Ground { colour: Colour, pattern: Option<&'static Symbol> },
    LowWall,
    Route(Colour),
}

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
        let mut add = |section, title: String, sample| _ = samples.insert((section, title), sample);
        let mut seen = FxHashSet::default();
        IconFinder::new(self, self.area).visit_standing(|placed| {
            let (element, icon) = (placed.element, placed.icon);
            let name = self.handouts.character(element).map(|it| it.title);
            if !seen.insert((element.kind(), element.is_locked(), name)) {
                return;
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
            add(section, title, Sample::Icon { icon, scale: 1.0 / f64::from(cells) });
            if element.is_locked() {
                let lock = symbols::lock();
                let sample = Sample::Icon { icon: Icon::Symbol(lock), scale: 2.0 };
                add(Section::Passage, lock.title.clone(), sample);
            }
        });
        for link in &self.links {
            add(Section::Passage, link.title(), Sample::Link(*link));
        }
        if self.openings.has_indoors() {
            add(Section::Ground, "Open to below".into(), Sample::Opening);
        }
        let mut seen = FxHashSet::default();
        for cell in self.area.cells().filter(|&cell| seen.insert(grid.block(cell))) {
            // A Tiled map's tiles have numbers for names, which explain nothing.
            if let Some((colour, ground)) = self.tint(cell)
                && let title = catalog.title_of(ground.kind())
                && catalog.tile(ground.kind().name()).is_none()
            {
                let pattern = symbols::of(ground.kind(), catalog);
                add(Section::Ground, title, Sample::Ground { colour, pattern });
            }
            let is_low = |side| {
                let edge = grid.edge(cell, side);
                edge.is_wall() && !edge.is_window() && grid.full_wall(cell, side).is_none()
            };
            if Direction::ALL.into_iter().any(is_low) {
                add(Section::Passage, "Low wall".into(), Sample::LowWall);
            }
        }
        let routes = self.dungeon.routes().iter().zip(&*self.traces).filter(|(_, trace)| {
            let mut cells =
                trace.legs().iter().flat_map(|leg| leg.cells().iter().copied().chain([leg.from()]));
            cells.any(|cell| self.area.contains(cell))
        });
        let routes =
            routes.map(|(it, _)| (format!("Route: {}", it.name), Sample::Route(it.colour)));
        samples.into_iter().map(|((_, title), sample)| (title, sample)).chain(routes).collect()
    }
}

impl Sample {
    pub fn draw(&self, canvas: &mut dyn Canvas) {
        let swatch = Rect::from_center_size(Point::ZERO, (0.85 * CELL, 0.85 * CELL));
        match *self {
            Self::Icon { ref icon, scale } => icon.draw(canvas, Affine::scale(scale)),
            Self::Link(link) => link.draw_sample(canvas),
            Self::Opening => openings::draw_sample(canvas, swatch),
            Self::Ground { colour, pattern } => {
                canvas.shape(swatch, Paint::line(GREY, 1.0).filled(colour));
                pattern.into_iter().for_each(|it| canvas.stamp(it, Affine::IDENTITY));
            }
            Self::LowWall => canvas.lines([ACROSS], LOW_WALL),
            Self::Route(colour) => {
                routes::line(canvas, [ACROSS].into_iter(), colour, 4.0);
                routes::arrow(canvas, ACROSS, colour, 4.0);
            }
        }
    }
}
