//! Where a dungeon's cells go in the map that is written.

use crate::catalog::Shape;
use crate::dungeon::{Dungeon, TiledGrid, TiledOrientation};
use crate::format::art_warnings::KindsInUse;
use crate::format::tiled::markup::Node;
use crate::grid::{Area, Cell, Size};
use crate::render::{Lens, View};

#[derive(Clone, Copy)]
pub struct Placement {
    pub grid: TiledGrid,
    /// The width and height that Tiled is told.
    pub stated: [i32; 2],
    pub is_infinite: bool,
    /// Whether the dungeon's tilesets were drawn for the other view, and so can't be used.
    pub is_redrawn: bool,
}

impl Placement {
    /// A map from Tiled keeps its orientation and its size of cell, unless `view` is the other one.
    pub fn of(dungeon: &Dungeon, view: Option<View>) -> Self {
        let (size, tilesets, source) =
            (dungeon.grid().size(), dungeon.catalog().tilesets(), dungeon.details().tiled.as_ref());
        let plain = |view, cell| {
            let orientation = if view == View::Isometric {
                TiledOrientation::Isometric
            } else {
                TiledOrientation::Orthogonal
            };
            TiledGrid { orientation, cell, origin: Cell::default() }
        };
        let has_tilesets = !tilesets.sets.is_empty() && !tilesets.cell.contains(&0);
        let drawn_for = has_tilesets.then(|| {
            plain(if tilesets.isometric { View::Isometric } else { View::TopDown }, tilesets.cell)
        });
        let own = source
            .filter(|it| !it.is_export || has_tilesets || it.grid.is_staggered())
            .map(|it| it.grid)
            .or(drawn_for);
        let root = Node::of_markup(source.map_or("", |it| &it.markup), "map");
        let is_infinite = root.flag("infinite") == Some(true);
        let whole = Self {
            grid: TiledGrid::PLAN,
            stated: [size.width(), size.height()],
            is_infinite,
            is_redrawn: false,
        };
        let Some(grid) = own.filter(|own| view.is_none_or(|view| view == own.view())) else {
            let view = view.unwrap_or_default();
            let is_redrawn = own.is_some() || !tilesets.sets.is_empty();
            return Self { grid: plain(view, cell_for(dungeon, view)), is_redrawn, ..whole };
        };
        let [width, height] =
            ["width", "height"].map(|key| root.integer::<i32>(key).ok().flatten().unwrap_or(1));
        match grid.orientation {
            _ if is_infinite => Self { grid, stated: [width, height], ..whole },
            TiledOrientation::Staggered { .. } => {
                // The map grows to hold what was added outside it, by two rows or columns at a time.
                let used = dungeon
                    .grid()
                    .blocks()
                    .filter(|it| !it.1.is_empty())
                    .map(|it| grid.tiled_cell(it.0));
                let stated = Size::new(width, height).map_or(Cell::default().into(), Size::area);
                let area = used.map(Area::from).fold(stated, Area::union);
                let corner = Cell::new(area.min().x & !1, area.min().y & !1);
                let from_origin = TiledGrid { origin: Cell::default(), ..grid };
                let (first, moved) =
                    (from_origin.own_cell(Cell::default()), from_origin.own_cell(corner));
                let origin = grid
                    .origin
                    .offset(first.x.saturating_sub(moved.x), first.y.saturating_sub(moved.y));
                let area = Area::spanning(corner, area.max());
                Self {
                    grid: TiledGrid { origin, ..grid },
                    stated: [area.width(), area.height()],
                    ..whole
                }
            }
            _ if let Some(stated) = source.and_then(|it| it.stated) => {
                Self { grid, stated, ..whole }
            }
            _ => Self { grid: TiledGrid { origin: Cell::default(), ..grid }, ..whole },
        }
    }
}

/// The dungeon's size of cell or, if a picture on the map would lose pixels at that, a larger one.
fn cell_for(dungeon: &Dungeon, view: View) -> [u32; 2] {
    let mut width = dungeon.cell_size().width();
    if dungeon.catalog().detail().widths.last() > Some(&width) {
        let in_use = KindsInUse::of(dungeon);
        let is_as_drawn = |shape| (shape == Shape::Texture) == (view == View::TopDown);
        let drawn = in_use.drawn().filter(|entry| !entry.pictures().is_empty());
        let drawn = drawn
            .filter(|it| it.definition().look.sprite().is_some_and(|it| is_as_drawn(it.shape)));
        width = drawn.filter_map(|entry| entry.native_cell_width()).fold(width, u32::max);
    }
    Lens::of(view, dungeon.cell_size().with_width(width)).cell().ceil().as_uvec2().into()
}
