//! Where a Tiled tile falls on the canvas. In its map's own view that is where Tiled draws it. In the
//! other, or turned, what is flat lies on the ground and what stands faces the viewer.

use glam::{Affine2, BVec2, DVec2, IVec2, Mat2, UVec2, Vec2, Vec3};
use rustc_hash::FxHashMap;

use super::art::{TileDepth, TileSource, TileSprite};
use super::camera::area_bounds;
use super::projection::{Bounds, CELL, Projection, middle};
use crate::catalog::{Catalog, Group, Stance, TileId, TileKind, TileType, Usage};
use crate::dungeon::{
    Dungeon, Layer, LayerContent, LayerState, ObjectShape, PlacedObject, Role, nearest_cell,
};
use crate::grid::{Area, Cell};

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

    /// The pixel for the origin of a sprite that is `shift` from the middle of `cell`, at height `z`.
    pub fn origin(self, cell: Cell, z: f32, shift: Vec2) -> IVec2 {
        (self.projection.project(middle(cell).extend(z)) + shift + Vec2::new(0.5, 0.49))
            .floor()
            .as_ivec2()
    }

    /// The pixels that the tiles, the layers and the pictures in `region` of `dungeon` could cover.
    pub fn bounds(self, dungeon: &Dungeon, region: Area) -> Option<Bounds> {
        let (layers, mut known) = (&dungeon.details().layers, FxHashMap::default());
        if layers.is_empty() && self.catalog.tilesets().sets.is_empty() {
            return None;
        }
        let elements = region
            .cells()
            .flat_map(|cell| dungeon.grid().block(cell).elements().map(move |it| (cell, it.1)));
        let elements = elements.filter_map(|(cell, element)| {
            let state = element.layer().and_then(|id| layers.state(id));
            let offset = state
                .map_or(Some(Vec2::ZERO), |it| (!it.is_hidden).then(|| self.offset(it.offset)))?;
            let find = || self.cell_sprite(self.catalog.tile(element.kind().name())?);
            let Some((sprite, shift)) = *known.entry(element.kind()).or_insert_with(find) else {
                let own = area_bounds(self.projection, cell.into(), 96.0);
                return (offset != Vec2::ZERO).then(|| own.shifted(offset.as_ivec2()));
            };
            Some(sprite.clip.shifted(self.origin(
                cell,
                dungeon.grid().block(cell).floor_height() as f32,
                shift + offset,
            )))
        });
        let shown = dungeon.placed_objects().filter(|it| {
            it.is_shown() && region.contains(nearest_cell(it.middle(), dungeon.grid().size()))
        });
        let objects = shown.filter_map(|it| match it.tile() {
            Some(id) => Some(self.object(it, id, layers.state(it.object.layer)?)?.bounds()),
            None => {
                let reach = (self.projection.lens.cell().x
                    * 2.0
                    * DVec2::from(it.size).abs().max_element().min(16.0) as f32)
                    as i32;
                let at = self.point(it.at.into()).as_ivec2();
                matches!(it.shape, ObjectShape::Picture(_))
                    .then(|| Bounds { min: at, max: at + 1 }.grown(reach))
            }
        });
        let map = area_bounds(self.projection, dungeon.grid().size().area(), 0.0);
        let images =
            layers.iter().filter(|_| region == dungeon.grid().size().area()).filter_map(|layer| {
                Some(
                    self.image(layer, layers.state(layer.id).filter(|it| !it.is_hidden)?, map)?
                        .bounds(),
                )
            });
        elements.chain(objects).chain(images).reduce(Bounds::union)
    }

    /// The pixels of `map`, with those that its layers are moved to and its image layers cover.
    pub fn with_layers(self, dungeon: &Dungeon, map: Bounds) -> Bounds {
        let layers = &dungeon.details().layers;
        let shown = layers
            .iter()
            .filter_map(|it| Some((it, layers.state(it.id).filter(|it| !it.is_hidden)?)));
        let covered = shown.filter_map(|(layer, state)| match layer.holds {
            LayerContent::Image { .. } => Some(self.image(layer, state, map)?.bounds()),
            _ => Some(map.shifted(self.offset(state.offset).round().as_ivec2())),
        });
        covered.fold(map, Bounds::union)
    }

    /// A place on the grid, in cells, on the canvas.
    fn point(self, at: DVec2) -> Vec2 {
        self.projection
            .project((at.as_vec2() * CELL as f32).extend(0.0))
            .clamp(Vec2::splat(-1e7), Vec2::splat(1e7))
    }

    /// An object that is the tile `id`.
    pub fn object(
        self,
        object: PlacedObject,
        id: TileId,
        state: &LayerState,
    ) -> Option<PlacedTile> {
        let ((own, anchor), scale) = (object.picture_frame(), DVec2::from(object.size));
        let size = (own * scale).as_vec2();
        let corner = (Vec2::Y - anchor.as_vec2()) * size;
        let turn = Affine2::from_angle(object.rotation.to_radians() as f32);
        let in_tiled = turn * Affine2::from_translation(corner) * self.in_box(id, Some(size))?;
        let is_tall = size.y > 1.25 * self.cell.y || self.is_isometric;
        let lies_flat = !self.is_isometric && (self.is_own() || !is_tall);
        let transform =
            Affine2::from_mat2(if lies_flat { self.flat() } else { self.upright() }) * in_tiled;
        let place = self.point(object.at.into()) + self.offset(state.offset);
        let smooth = scale != DVec2::ONE || object.rotation % 90.0 != 0.0;
        // One that is at its own size lies on whole pixels.
        let wanted = place + transform.translation;
        let at = (wanted + 0.5).floor();
        let transform =
            Affine2 { translation: if smooth { wanted - at } else { Vec2::ZERO }, ..transform };
        let depth = match object.layer()?.role {
            Role::Overhead => TileDepth::Overhead,
            _ if is_tall => TileDepth::Card,
            _ => TileDepth::Cover,
        };
        let foot = ((self.point(object.middle()) - at) * 4.0).round() / 4.0;
        let sprite = TileSprite::new(
            TileSource::Tile(id.unflipped()),
            transform,
            foot,
            depth,
            self.projection.lens,
        );
        let is_sound = transform.is_finite()
            && foot.is_finite()
            && transform.matrix2.determinant().abs() > 1e-3;
        is_sound.then_some(PlacedTile {
            sprite: TileSprite { smooth, ..sprite },
            at: at.clamp(Vec2::splat(-1e8), Vec2::splat(1e8)).as_ivec2(),
        })
    }

    /// An image layer. One that repeats covers `map`, which is in canvas pixels.
    pub fn image(self, layer: &Layer, state: &LayerState, map: Bounds) -> Option<PlacedTile> {
        let LayerContent::Image { picture: Some(index), corner, repeats } = layer.holds else {
            return None;
        };
        let frame = self.catalog.layer_picture(index)?.frame;
        let transform = Affine2::from_mat2(
            self.flat() * Mat2::from_diagonal(UVec2::new(frame.width, frame.height).as_vec2()),
        );
        let place = self.point(corner.into())
            + (self.flat() * state.offset.as_vec2()).clamp(Vec2::splat(-1e7), Vec2::splat(1e7));
        let at = (place + 0.5).floor().as_ivec2();
        let sprite = TileSprite::new(
            TileSource::Image(index),
            transform,
            Vec2::ZERO,
            TileDepth::Ground,
            self.projection.lens,
        );
        let (wide, map) = (BVec2::from(repeats), map.shifted(-at));
        let clip = Bounds {
            min: IVec2::select(wide, map.min, sprite.clip.min),
            max: IVec2::select(wide, map.max, sprite.clip.max),
        };
        Some(PlacedTile { sprite: TileSprite { clip, repeats, ..sprite }, at })
    }
}
