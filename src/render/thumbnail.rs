//! A picture of one kind by itself, for palettes.

use super::{BandedRenderer, Cutaway, ImageScale, Picture, Renderer, Style, View};
use crate::catalog::{Catalog, Group};
use crate::dungeon::Dungeon;
use crate::grid::{Area, Cell, Direction, Element, Footprint, Grid, Size};

/// Room round the element for a tall picture or a wide crown, in cells.
const MARGIN: u16 = 2;

impl Renderer {
    /// `element` at 1:1 in even light, cut to its size on a clear background. Something for a side
    /// is shown on a north side, and a fixture with its wall.
    pub fn thumbnail(&mut self, catalog: &Catalog, element: &Element, view: View) -> Picture {
        let group = catalog.group_of(element).unwrap_or(Group::Prop);
        let zone = group.zone().unwrap_or(Direction::North.into());
        let side = 2 * (i32::from(Footprint::MAX_SIDE) + i32::from(MARGIN));
        let mut dungeon = Dungeon::new(Grid::new(Size::new(side, side).expect("a small size")));
        dungeon = dungeon.with_bound_catalog(catalog.clone());
        // A tile is shown as it was drawn.
        let is_flat_tile =
            catalog.tile(element.kind().name()).is_some() && !catalog.tilesets().isometric;
        let view = if is_flat_tile { View::TopDown } else { view };
        let cell = Cell::new(side / 2, side / 2);
        if group == Group::Fixture {
            dungeon.grid_mut().place(cell, zone, catalog.first_of(Group::Wall).clone());
        }
        dungeon.grid_mut().place(cell, zone, element.clone());
        if group == Group::Roof {
            // One cell would not show which way the ridge runs.
            for other in [(1, 0), (0, 1), (1, 1), (-1, 0), (-1, 1)] {
                dungeon.grid_mut().place(cell.offset(other.0, other.1), zone, element.clone());
            }
        }
        let used =
            Area::around(element.parts(cell, zone).map(|(_, cell)| cell)).unwrap_or(cell.into());

        let style = Style::isolated(Cutaway::None, true);
        let image_scale = match view {
            View::Isometric => ImageScale::Isometric { scale: 1.0 },
            View::TopDown => ImageScale::TopDown { cell_pixels: 64 },
        };
        let banded = BandedRenderer::new(&dungeon, style, used.grown(MARGIN), image_scale);
        banded.band(self, 0, u32::MAX).trimmed()
    }
}
