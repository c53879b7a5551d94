//! Where a Tiled tile falls on the canvas. In its map's own view that is where Tiled draws it. In the
//! other, or turned, what is flat lies on the ground and what stands faces the viewer.

mod bounds;
mod objects;

use glam::{Affine2, BVec2, DVec2, IVec2, Mat2, UVec2, Vec2, Vec3};

use super::art::{TileDepth, TileSource, TileSprite};
use super::projection::{Bounds, CELL, Projection, middle};
use crate::catalog::{Catalog, Group, Stance, TileId, TileKind, TileType, Usage};
use crate::dungeon::Dungeon;
use crate::grid::{Cell, STOREY_HEIGHT};

/// No tile is drawn more cells than this from its own.
const MAX_REACH: f32 = 64.0;

#[derive(Clone, Copy)]
pub(super) struct TileView<'a> {
    catalog: &'a Catalog,
    projection: Projection,
    /// A cell's size in the pixels of the tiles and of layers' offsets.
    cell: Vec2,
    is_isometric: bool,
}

/// A sprite, and the canvas pixel of its origin.
#[derive(Clone, Copy)]
pub(super) struct PlacedTile {
    pub sprite: TileSprite,
    pub at: IVec2,
}

impl PlacedTile {
    pub fn bounds(self) -> Bounds {
        self.sprite.clip.shifted(self.at)
    }
}

impl<'a> TileView<'a> {
    pub fn of(dungeon: &'a Dungeon, projection: Projection) -> Self {
        let (view, size) = (Self::new(dungeon.catalog(), projection), dungeon.cell_size());
        match dungeon.catalog().tilesets().cell.contains(&0) {
            true => Self {
                cell: UVec2::new(size.width(), size.height()).as_vec2(),
                is_isometric: true,
                ..view
            },
            false => view,
        }
    }

    pub fn new(catalog: &'a Catalog, projection: Projection) -> Self {
        let tilesets = catalog.tilesets();
        let cell = UVec2::from(tilesets.cell).max(UVec2::ONE).as_vec2();
        Self { catalog, projection, cell, is_isometric: tilesets.isometric }
    }

    /// Whether the camera sees the map from the side that its tiles were drawn for.
    fn is_own(self) -> bool {
        self.is_isometric != self.projection.lens.is_top_down()
    }

    /// From Tiled's pixels to the canvas's, for what lies on the ground.
    fn flat(self) -> Mat2 {
        if self.is_own() && self.projection.turns == 0 {
            return self.upright();
        }
        let half = self.cell / 2.0;
        let axes = if self.is_isometric {
            Mat2::from_cols(half, half.with_x(-half.x))
        } else {
            Mat2::from_diagonal(self.cell)
        };
        let [east, south] =
            [Vec3::X, Vec3::Y].map(|way| self.projection.project(way * CELL as f32));
        Mat2::from_cols(east, south) * axes.inverse()
    }

    /// The same for what faces the viewer.
    fn upright(self) -> Mat2 {
        let cell = self.projection.lens.cell();
        Mat2::from_diagonal(match (self.is_own(), self.is_isometric) {
            (true, _) => cell / self.cell,
            (false, true) => Vec2::splat(cell.x / self.cell.x),
            (false, false) => Vec2::splat(0.75 * cell.x / self.cell.x),
        })
    }

    /// How far a layer's offset moves it on the canvas. In isometric, that mostly means height.
    pub fn offset(self, offset: DVec2) -> Vec2 {
        let moved = match (self.is_isometric, self.is_own()) {
            (true, true) => self.upright() * offset.as_vec2(),
            (true, false) => Vec2::ZERO,
            (false, _) => self.flat() * offset.as_vec2(),
        };
        moved.clamp(Vec2::splat(-1e6), Vec2::splat(1e6))
    }

    /// How many canvas pixels from its cell anything of `dungeon` that is a tile or is on a layer can be.
    pub fn reach(self, dungeon: &Dungeon) -> i32 {
        let layers = &dungeon.details().layers;
        let states =
            layers.iter().filter(|it| it.holds_elements()).filter_map(|it| layers.state(it.id));
        let offset =
            states.map(|it| self.offset(it.offset).abs().max_element()).fold(0.0, f32::max);
        let scale = self.flat().abs() * Vec2::splat(self.catalog.tile_reach() as f32);
        (offset + scale.max_element().min(MAX_REACH * self.projection.lens.cell().x)).ceil() as i32
    }

    fn depth(self, id: TileId, TileType { stance, usage }: TileType) -> TileDepth {
        let is_tall =
            || self.catalog.tile_entry(id).is_some_and(|it| it.definition().group == Group::Prop);
        match stance {
            Stance::Hidden | Stance::Flat => TileDepth::Cover,
            Stance::Overhead => TileDepth::Overhead,
            Stance::Standing | Stance::Ground
                if usage == Usage::Solid && !self.is_isometric && !self.is_own() && !is_tall() =>
            {
                TileDepth::Extruded
            }
            Stance::Standing if usage == Usage::Solid => TileDepth::Box,
            Stance::Standing => TileDepth::Card,
            Stance::Ground if usage == Usage::Solid && is_tall() => TileDepth::Box,
            Stance::Ground => TileDepth::Ground,
        }
    }

    /// From shares of the tile's picture to Tiled's pixels, counted from the bottom left corner of a
    /// box of `size`, or of its own size.
    fn in_box(self, id: TileId, size: Option<Vec2>) -> Option<Affine2> {
        let ((set, _), picture) =
            (self.catalog.tilesets().locate(id)?, self.catalog.tile_picture(id)?);
        let own = UVec2::new(picture.frame.width, picture.frame.height).as_vec2();
        let size = size.unwrap_or(if set.fits_grid { self.cell } else { own });
        let scale =
            if set.keeps_aspect { Vec2::splat((size / own).min_element()) } else { size / own };
        let [across, down, diagonal] = id.flips();
        let drawn = own * scale;
        let (axes, size) = match diagonal {
            true => {
                (Mat2::from_cols(Vec2::Y * drawn.x, Vec2::X * drawn.y), Vec2::new(size.y, size.x))
            }
            false => (Mat2::from_diagonal(drawn), size),
        };
        let axes =
            Mat2::from_diagonal(Vec2::select(BVec2::new(across, down), Vec2::NEG_ONE, Vec2::ONE))
                * axes;
        let middle = size * Vec2::new(0.5, -0.5) + IVec2::from(set.offset).as_vec2() * scale;
        Some(Affine2::from_mat2_translation(axes, middle - axes * Vec2::splat(0.5)))
    }

    /// The sprite of `tile` in any cell, and how far its origin is from the middle of the cell.
    pub fn cell_sprite(self, tile: TileKind) -> Option<(TileSprite, Vec2)> {
        let (id, lens, depth) =
            (tile.id.unflipped(), self.projection.lens, self.depth(tile.id, tile.tile_type));
        let (in_box, corner) = (self.in_box(tile.id, None)?, self.cell * Vec2::new(-0.5, 0.5));
        let from_middle = Affine2::from_translation(corner) * in_box;
        let sprite =
            |transform, foot| TileSprite::new(TileSource::Tile(id), transform, foot, depth, lens);
        let stands = matches!(depth, TileDepth::Card | TileDepth::Box);
        if self.is_own()
            && (self.projection.turns == 0
                || self.is_isometric && (stands || !self.is_diamond(id, from_middle)))
        {
            let corner = self.upright() * corner;
            return Some((sprite(Affine2::from_mat2(self.upright()) * in_box, -corner), corner));
        }
        let sprite = match (self.is_isometric, self.is_own(), stands) {
            (false, false, true) => sprite(
                Affine2::from_mat2(self.upright())
                    * Affine2::from_translation(Vec2::X * corner.x)
                    * in_box,
                Vec2::ZERO,
            ),
            (true, false, true) => sprite(self.fitted(id, from_middle)?, Vec2::ZERO),
            (true, false, false) => {
                let half = (lens.cell() / 2.0).ceil().as_ivec2();
                let lowered =
                    Affine2::from_translation(Vec2::Y * self.slab_height(id, from_middle))
                        * from_middle;
                // A little larger than its cell, as diamonds are stepped in several ways.
                let transform = Affine2::from_mat2(
                    self.flat() * if depth == TileDepth::Ground { 1.06 } else { 1.0 },
                ) * lowered;
                TileSprite {
                    clip: Bounds { min: -half, max: half },
                    ..sprite(transform, Vec2::ZERO)
                }
            }
            _ => sprite(Affine2::from_mat2(self.flat()) * from_middle, Vec2::ZERO),
        };
        Some((sprite, Vec2::ZERO))
    }

    /// The least and greatest corners of what the tile shows in these columns of it, once `transform` has placed it.
    fn content(
        self,
        id: TileId,
        transform: Affine2,
        columns: impl Fn(u32) -> [u32; 2],
    ) -> Option<[Vec2; 2]> {
        let picture = self.catalog.tile_picture(id)?;
        let (frame, [left, width]) = (picture.frame, columns(picture.frame.width));
        let shown = picture
            .bitmap
            .content(crate::catalog::Frame { x: frame.x + left, width, ..frame }, 128)?;
        let share = |x: u32, y: u32| {
            UVec2::new(x - frame.x, y - frame.y).as_vec2()
                / UVec2::new(frame.width, frame.height).as_vec2()
        };
        let [a, b] = [share(shown.x, shown.y), share(shown.right(), shown.bottom())]
            .map(|at| transform.transform_point2(at));
        Some([a.min(b), a.max(b)])
    }

    /// Whether it has nothing above or below its cell's diamond, and so can be turned with the view.
    fn is_diamond(self, id: TileId, from_middle: Affine2) -> bool {
        let content = self.content(id, from_middle, |width| [0, width]);
        content.is_some_and(|[min, max]| (-min).max(max).cmple(self.cell / 2.0 + 1.5).all())
    }

    /// How far above its cell a slab's top is, going by where its outer tips begin.
    fn slab_height(self, id: TileId, from_middle: Affine2) -> f32 {
        let left = self.content(id, from_middle, |width| [0, width.min(2)]);
        let right = self.content(id, from_middle, |width| [width - width.min(2), width.min(2)]);
        let at_tips =
            left.zip(right).map_or(0.0, |([left, _], [right, _])| -left.y.max(right.y) - 1.0);
        let whole = self.content(id, from_middle, |width| [0, width]);
        whole.map_or(0.0, |[top, _]| at_tips.min((-top.y - self.cell.y / 2.0).max(0.0)))
    }

    /// From above, an isometric picture itself, made to fit its cell.
    fn fitted(self, id: TileId, from_middle: Affine2) -> Option<Affine2> {
        let [min, max] = self.content(id, from_middle, |width| [0, width])?;
        let scale =
            self.projection.lens.cell().x / (max - min).max_element().max(self.cell.x / 2.0);
        Some(
            Affine2::from_scale(Vec2::splat(scale))
                * Affine2::from_translation(-min.midpoint(max))
                * from_middle,
        )
    }

    /// The pixel for the origin of a sprite that is `shift` from the middle of `cell`, at `z` above its storey.
    pub fn origin(self, cell: Cell, z: f32, shift: Vec2) -> IVec2 {
        let z = z + (cell.level * STOREY_HEIGHT) as f32;
        (self.projection.project(middle(cell).extend(z)) + shift + Vec2::new(0.5, 0.49))
            .floor()
            .as_ivec2()
    }
}
