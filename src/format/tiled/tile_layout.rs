//! The size of a generated tileset's tiles, and how they lie on their cells.

use glam::{IVec2, UVec2, Vec2};

use crate::catalog::Catalog;
use crate::dungeon::TiledGrid;
use crate::grid::Kind;
use crate::render::{Lens, picture_reach};

/// The columns of a tileset of small tiles. At the usual cell size, 1,632 tiles then fit in 4096×4096
/// pixels, which is the largest texture of some phones.
pub const COLUMNS: u32 = 48;

/// How much larger or smaller than usual tiles are drawn, at most, to fit the cells of a map.
const MAX_SCALE: f32 = 16.0;
const MIN_SCALE: f32 = 1.0 / 8.0;

/// In pixels.
#[derive(Clone, Copy, PartialEq)]
pub struct TileLayout {
    pub lens: Lens,
    /// The room to the left of the cell's box and above it, and to its right and below it.
    before: IVec2,
    after: IVec2,
}

impl TileLayout {
    /// For the built-in kinds.
    pub fn new(grid: TiledGrid) -> Self {
        let wanted = Lens::new(grid.view(), UVec2::from(grid.cell).as_vec2());
        let stretch = wanted.stretch().clamp(Vec2::splat(MIN_SCALE), Vec2::splat(MAX_SCALE));
        let lens = Lens::new(grid.view(), (wanted.cell() / wanted.stretch() * stretch).round());
        // Room for wide crowns, for tall trees, and for the cliff beneath the ground.
        let (beside, above, below) =
            if grid.is_isometric() { (8.0, 72.0, 16.0) } else { (0.0, 0.0, 0.0) };
        let pixels = |room: Vec2| (room * stretch).round().as_ivec2();
        Self {
            lens,
            before: pixels(Vec2::new(beside, above)),
            after: pixels(Vec2::new(beside, below)),
        }
    }

    /// The layout that holds the whole of each of `kinds`: this one, if that does. From above, a
    /// picture is made to fit its cells.
    pub fn holding<'a>(self, kinds: impl Iterator<Item = (&'a Kind, &'a Catalog)>) -> Self {
        let half = self.middle() - self.before;
        let needs = kinds.filter(|_| !self.lens.is_top_down()).map(|(kind, catalog)| {
            let reach = picture_reach(catalog, kind, self.lens);
            reach.map_or([self.before, self.after], |it| {
                [-it.min - half, it.max - self.cell() + half]
            })
        });
        let [before, after] = needs.fold([IVec2::ZERO; 2], |[a, b], [c, d]| [a.max(c), b.max(d)]);
        let fits = before.cmple(self.before).all() && after.cmple(self.after).all();
        if fits { self } else { Self { before, after, ..self } }
    }

    /// The layout that holds what this one and `other` do.
    pub fn union(self, other: Self) -> Self {
        Self { before: self.before.max(other.before), after: self.after.max(other.after), ..self }
    }

    /// This one, with room added above if `other` is taller.
    pub fn as_tall_as(self, other: Self) -> Self {
        let lacking = other.size().y.saturating_sub(self.size().y);
        Self { before: self.before + IVec2::Y * lacking as i32, ..self }
    }

    pub fn cell(self) -> IVec2 {
        self.lens.cell().as_ivec2()
    }

    pub fn size(self) -> UVec2 {
        (self.before + self.cell() + self.after).as_uvec2()
    }

    /// The pixel of a tile that is on the middle of its cell.
    pub fn middle(self) -> IVec2 {
        self.before + (self.cell() + 1) / 2
    }

    /// How far right and down Tiled is to draw a tile.
    pub fn offset(self) -> IVec2 {
        IVec2::new(-self.before.x, self.after.y)
    }

    pub fn pixels(self) -> usize {
        self.size().as_u64vec2().element_product() as usize
    }
}
