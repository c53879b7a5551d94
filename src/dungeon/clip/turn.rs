//! Turning and mirroring a clip, with everything in it.

use rustc_hash::FxHashMap;

use super::Clip;
use crate::catalog::{Look, TileId, TileKind};
use crate::dungeon::Dungeon;
use crate::grid::{Cell, Direction, Element, Grid, GridBlock, Part, Place, Size, Trait, Zone};

/// One of the eight orientations of a clip: mirrored from east to west or not, then turned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Orientation {
    mirrored: bool,
    quarters: i32,
}

impl Orientation {
    /// A quarter turn to the right.
    pub const CLOCKWISE: Self = Self { mirrored: false, quarters: 1 };
    /// A quarter turn to the left.
    pub const ANTICLOCKWISE: Self = Self { mirrored: false, quarters: 3 };
    /// East and west change places.
    pub const MIRROR_EAST_WEST: Self = Self { mirrored: true, quarters: 0 };
    /// North and south change places.
    pub const MIRROR_NORTH_SOUTH: Self = Self { mirrored: true, quarters: 2 };

    /// This, and then `next`.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        let so_far = if next.mirrored { -self.quarters } else { self.quarters };
        Self { mirrored: self.mirrored != next.mirrored, quarters: (so_far + next.quarters) & 3 }
    }

    pub(crate) fn is_mirrored(self) -> bool {
        self.mirrored
    }

    pub(crate) fn direction(self, direction: Direction) -> Direction {
        let flips = self.mirrored && matches!(direction, Direction::East | Direction::West);
        direction.turned(self.quarters + if flips { 2 } else { 0 })
    }

    pub(crate) fn size(self, size: Size) -> Size {
        let turned = Size::new(size.height(), size.width()).ok();
        turned.filter(|_| self.quarters % 2 == 1).unwrap_or(size)
    }

    /// Where `cell` of something of `size` ends up.
    pub(crate) fn cell(self, cell: Cell, size: Size) -> Cell {
        let last = size.area().max();
        let (x, y) = (if self.mirrored { last.x - cell.x } else { cell.x }, cell.y);
        let turned = match self.quarters {
            0 => Cell::new(x, y),
            1 => Cell::new(last.y - y, x),
            2 => Cell::new(last.x - x, last.y - y),
            _ => Cell::new(y, last.x - x),
        };
        turned.on(cell.level)
    }

    pub(crate) fn tile(self, id: TileId) -> TileId {
        let [across, down, diagonal] = id.flips();
        let turn = |[across, down, diagonal]: [bool; 3], _| [!down, across, !diagonal];
        id.with_flips((0..self.quarters).fold([across != self.mirrored, down, diagonal], turn))
    }

    /// `element` with the moves of its script turned.
    fn script(self, element: Element) -> Element {
        element.with_properties(|all| {
            let moves = all.actor_script.iter_mut().flat_map(|script| &mut script.moves);
            moves.for_each(|one| one.way = self.direction(one.way));
        })
    }

    fn facing(self, element: &Element) -> Direction {
        let facing = self.direction(element.facing());
        // A corner lies an eighth of a turn from its facing, and a mirror reverses that offset.
        let is_mirrored_corner = self.mirrored && element.has(Trait::Corner) && !element.is_large();
        facing.turned(is_mirrored_corner.into())
    }
}

impl Clip {
    /// This clip, turned or mirrored.
    #[must_use]
    pub fn oriented(&self, orientation: Orientation) -> Self {
        if orientation == Orientation::default() {
            return self.clone();
        }
        let (source, size) = (self.0.grid(), self.size());
        let mut grid = Grid::new(orientation.size(size));
        // It has as many cells as before, so it is within the limits.
        _ = grid.set_levels(source.levels());
        let mut cache = FxHashMap::<&GridBlock, GridBlock>::default();
        for (cell, block) in source.blocks() {
            let elements = || source.elements_at(cell);
            let turn = || elements().map(|(at, one)| self.turned(at, one, orientation)).collect();
            let has_large = block.elements().any(|(_, element)| element.is_large());
            let block =
                if has_large { turn() } else { cache.entry(block).or_insert_with(turn).clone() };
            grid.set(orientation.cell(cell, size), block);
        }
        let mut turned = self.clone();
        *turned.0.grid_mut() = grid;
        turned.turn_field_cells(size, |cell| orientation.cell(cell, size));
        turned.0.move_annotations(|_| true, |cell| orientation.cell(cell, size));
        turned
    }

    fn turned(&self, place: Place, element: &Element, orientation: Orientation) -> (Zone, Element) {
        let bend = if orientation.mirrored { element.bend().mirrored() } else { element.bend() };
        let (grid, mut element) = (self.0.grid(), element);
        if orientation.mirrored && element.is_large() {
            // Parts are counted from one side, so a mirror swaps each with its opposite.
            let Part { across, along } = element.part();
            let across = element.kind().footprint().across.saturating_sub(across.saturating_add(1));
            let mut parts = grid.whole(place).into_iter().filter_map(|part| grid.element(part));
            element = parts.find(|other| other.part() == Part { across, along }).unwrap_or(element);
        }
        let turned = orientation.script(element.clone()).with_bend(bend);
        if let Some(tile) =
            self.0.catalog.tile(element.kind().name()).filter(|_| element.layer().is_some())
        {
            // An isometric picture can't be turned.
            let id = if self.0.catalog.tilesets().isometric {
                tile.id
            } else {
                orientation.tile(tile.id)
            };
            return (
                place.zone,
                turned.with_kind(self.0.catalog.tile_kind(TileKind { id, ..tile })),
            );
        }
        match place.zone.side() {
            Some(side) => (orientation.direction(side).into(), turned),
            None if self.0.has_facing(element, place.zone) => {
                (place.zone, turned.with_facing(orientation.facing(element)))
            }
            None => (place.zone, turned),
        }
    }
}

impl Dungeon {
    /// Whether turning `element` shows. A plain floor keeps one facing, so that its blocks are alike.
    pub(crate) fn has_facing(&self, element: &Element, zone: Zone) -> bool {
        let look = self.catalog.get(element.kind().name()).map(|entry| &entry.definition().look);
        let is_terrain =
            self.catalog.get(element.kind().name()).is_some_and(|it| it.terrain_mark() > 0);
        zone.side().is_none()
            && (element.is_large()
                || !matches!(look, Some(Look::Surface(_) | Look::Roof(_) | Look::Tile(..)))
                    && !is_terrain)
    }
}
