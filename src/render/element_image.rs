//! A picture of one element by itself, and where it lies on its cell, for tilesets.

use glam::{IVec2, Vec2};

use super::camera::Framing;
use super::compose::{Composer, HALF_THICKNESS};
use super::light::MEAN_PATCH;
use super::projection::{Bounds, Projection, heading, middle};
use super::scene::Canvas;
use super::{Cutaway, Picture, Renderer, Stage, Style, View};
use crate::catalog::Catalog;
use crate::dungeon::Dungeon;
use crate::grid::{Cell, Element, Footprint, Grid, Kind, Size, Trait, Zone};

pub(crate) struct ElementImage {
    pub picture: Picture,
    /// The picture's top left corner, in pixels from the middle of the cell.
    pub corner: IVec2,
}

impl Renderer {
    /// All that `element` is a part of, at 1:1 in even light, unless nothing of it shows. With
    /// `is_low`, it is as on a wall that is cut away. From above, a wall lies within its cell.
    pub(crate) fn element_image(
        &mut self,
        catalog: &Catalog,
        (zone, element): (Zone, Element),
        view: View,
        is_low: bool,
    ) -> Option<ElementImage> {
        let reach = i32::from(Footprint::MAX_SIDE);
        let cell = Cell::new(reach - 1, reach - 1);
        let mut grid = Grid::new(Size::new(2 * reach - 1, 2 * reach - 1).ok()?);
        let kind = element.kind().clone();
        grid.place(cell, zone, element.with_kind(unshaded(&kind)));
        let dungeon = Dungeon::new(grid).with_bound_catalog(catalog.clone());
        let cutaway = if is_low { Cutaway::All } else { Cutaway::None };
        let stage = Stage::new(&dungeon).styled(Style::isolated(cutaway, kind.has(Trait::Marker)));

        self.use_catalog(catalog);
        let projection = Projection { lens: view.into(), turns: 0 };
        let mut composer = Composer::new(&stage, projection, &mut self.art);
        dungeon.grid().size().area().cells().for_each(|cell| composer.block(cell));
        let solids = composer.list.solids;
        let bounds = solids.iter().map(|item| item.bounds).reduce(Bounds::union)?.grown(1);
        let (origin, size) = (bounds.min.as_dvec2(), bounds.size().as_uvec2());
        let framing = Framing { projection, origin, zoom: 1.0, size };
        let picture = self.world(&stage, &framing, Canvas::covering(&framing, false)).to_picture();
        let picture = if kind.has(Trait::Outdoors) { picture.dimmed(MEAN_PATCH) } else { picture };

        let outwards = zone.side().filter(|_| view == View::TopDown).map(heading);
        let shift = outwards.map_or(Vec2::ZERO, |way| way.as_vec2() * HALF_THICKNESS);
        let corner = bounds.min - projection.pixel((middle(cell) + shift).extend(0.0));
        Some(ElementImage { picture, corner })
    }
}

/// `kind` without the broad patches of shade of open country, which would show each tile's edges.
/// Their mean is put back afterwards.
fn unshaded(kind: &Kind) -> Kind {
    let traits = kind.traits().iter().filter(|&one| one != Trait::Outdoors).collect();
    Kind::new(kind.name(), traits, kind.height() as u8, kind.footprint(), None)
}
