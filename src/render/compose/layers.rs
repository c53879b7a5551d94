//! What layers add: Tiled tiles in their order, objects that are pictures, image layers, and the
//! offset and opacity of all else that is on one.

use glam::{DVec2, IVec2, Mat2, Vec2, Vec3, Vec4};

use super::{Composer, DrawItem, ELEMENT, MAX_FOOT, Motion, SpriteOwner};
use crate::catalog::{Stance, TileKind};
use crate::dungeon::{LayerContent, LayerState, Layers, ObjectShape, PlacedObject, nearest_cell};
use crate::grid::{Cell, Element, MAX_STACK, Place, Trait, Zone};
use crate::render::art::{Form, Mount, SpriteKey, TileDepth, TileSprite};
use crate::render::camera::area_bounds;
use crate::render::projection::{Bounds, CELL};
use crate::render::scene::Quad;
use crate::render::tile_view::{PlacedTile, TileView};

/// Objects and image layers may be any size, and are baked in squares of this many pixels.
const SQUARE: i32 = 512;
/// How much a picture that isn't a tile can be enlarged.
const MAX_SCALE: f32 = 16.0;

/// When a tile is drawn, within its storey. A later one covers an earlier one, whatever their heights.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::render) struct TileOrder {
    pub layer: usize,
    row: i32,
    column: i32,
}

impl<'a> Composer<'a> {
    fn layers(&self) -> &'a Layers {
        &self.stage.dungeon.details().layers
    }

    fn state_of(&self, element: &Element) -> Option<&'a LayerState> {
        self.layers().state(element.layer()?)
    }

    pub(super) fn is_hidden(&self, element: &Element) -> bool {
        self.state_of(element).is_some_and(|state| state.is_hidden)
    }

    /// Whether `element` is drawn by its zone's rules, and not as a tile or not at all.
    pub(super) fn is_drawn_in_zone(&mut self, element: &Element) -> bool {
        let may_be_tile = element.layer().is_some() || self.has_tiles;
        !may_be_tile
            || !self.is_hidden(element)
                && !matches!(
                    self.art.appearance(element.kind()).form,
                    Form::Tile(_) | Form::Nothing
                )
    }

    /// Adds the tiles in `cell`.
    pub(super) fn tiles(&mut self, cell: Cell) {
        let (block, view) =
            (self.grid.block(cell), TileView::of(self.stage.dungeon, self.projection));
        let cover = block.stack(Zone::Bottom).iter().rposition(|it| {
            it.has(Trait::Ground) && !it.has(Trait::Stacks) && self.is_drawn_in_zone(it)
        });
        for (place, element) in self.grid.elements_at(cell) {
            let Form::Tile(tile) = self.art.appearance(element.kind()).form else { continue };
            let (state, stance) = (self.state_of(element), tile.tile_type.stance);
            let is_unseen = stance == Stance::Hidden
                && !self.style.markers
                && !(self.style.collision && state.is_some());
            let is_covered = place.zone == Zone::Bottom && Some(place.index) < cover;
            if is_unseen || is_covered || self.is_hidden(element) || !self.style.shows(place.zone) {
                continue;
            }
            let Some((sprite, shift)) = self.cell_sprite(view, tile) else { continue };
            let (z, offset) = (
                block.floor_height() as f32,
                state.map_or(Vec2::ZERO, |it| view.offset(it.offset)),
            );
            let placed = PlacedTile { sprite, at: view.origin(cell, z, shift + offset) };
            let layer = state
                .map_or(Layers::MAX + stance as usize * MAX_STACK + place.index, |it| it.index);
            self.add_tile(
                placed,
                z + self.lift(sprite, offset),
                state,
                self.order(layer, cell),
                Some(place),
            );
        }
    }

    fn cell_sprite(&mut self, view: TileView, tile: TileKind) -> Option<(TileSprite, Vec2)> {
        *self
            .art
            .tile_places
            .entry((self.projection, tile))
            .or_insert_with(|| view.cell_sprite(tile))
    }

    /// How high a layer's offset raises what stands on it.
    fn lift(&self, sprite: TileSprite, offset: Vec2) -> f32 {
        let is_raised = !self.projection.lens.is_top_down()
            && matches!(sprite.depth, TileDepth::Card | TileDepth::Box);
        if is_raised { (-offset.y / self.projection.lens.stretch().y).max(0.0) } else { 0.0 }
    }

    fn order(&self, layer: usize, cell: Cell) -> TileOrder {
        let at = self.projection.view_cell(cell);
        if !self.projection.lens.is_top_down() {
            return TileOrder { layer, row: at.x + at.y, column: at.x };
        }
        let reversed =
            self.stage.dungeon.details().tiled.as_ref().map_or([false; 2], |it| it.reversed);
        let at = IVec2::select(reversed.into(), -at, at);
        TileOrder { layer, row: at.y, column: at.x }
    }

    fn add_tile(
        &mut self,
        placed: PlacedTile,
        z: f32,
        state: Option<&LayerState>,
        order: TileOrder,
        place: Option<Place>,
    ) {
        let colour = (state.map_or(Vec4::ONE, |it| it.colour) * 255.0).round().as_u8vec4().into();
        let (sprite, animation, bounds) =
            self.art.tile(self.projection.lens, TileSprite { colour, ..placed.sprite });
        let quad = Quad {
            sprite,
            at: placed.at,
            height: self.steps_at(z.min(MAX_FOOT)),
            tag: 0,
            tint: [0; 4],
        };
        let item = DrawItem {
            quad,
            bounds: bounds.shifted(placed.at),
            motion: animation.map_or(Motion::Still, Motion::Loop),
            place,
            level: self.storey as i8,
        };
        self.list.levels.insert(self.storey);
        self.list.include(item.bounds);
        self.list.tiles.push((order, item));
    }

    /// Moves and fades the solids from `first` on as their layers say.
    pub(super) fn apply_layers(&mut self, first: usize) {
        for index in first..self.list.solids.len() {
            let element = self.list.solids[index].place.and_then(|place| self.grid.element(place));
            if let Some(state) =
                element.filter(|it| !self.layers().is_derived(it)).and_then(|it| self.state_of(it))
            {
                self.transform(index, Mat2::IDENTITY, state);
            }
        }
    }

    fn transform(&mut self, index: usize, matrix: Mat2, state: &LayerState) {
        let shift = TileView::of(self.stage.dungeon, self.projection)
            .offset(state.offset)
            .round()
            .as_ivec2();
        let (mut item, alpha) = (self.list.solids[index], (state.colour.w * 255.0).round() as u8);
        if matrix != Mat2::IDENTITY || alpha < u8::MAX {
            (item.quad.sprite, item.motion) =
                (self.art.transformed(item.quad.sprite, matrix, alpha), Motion::Still);
            item.bounds = self.art[item.quad.sprite].bounds.shifted(item.quad.at);
        }
        (item.quad.at, item.bounds) = (item.quad.at + shift, item.bounds.shifted(shift));
        self.list.include(item.bounds);
        self.list.solids[index] = item;
    }

    /// Adds the image layers, and the objects that are pictures, where they meet `view`.
    pub fn pictures(&mut self, view: Bounds) {
        self.image_layers(view);
        let objects = self.stage.dungeon.placed_objects().enumerate();
        objects.for_each(|(index, object)| self.object(index, object, view));
    }

    pub fn image_layers(&mut self, view: Bounds) {
        let (dungeon, layers) = (self.stage.dungeon, self.layers());
        let (tile_view, map) = (TileView::of(dungeon, self.projection), self.grid.size().area());
        for (layer, state) in layers.iter().filter_map(|it| Some((it, layers.state(it.id)?))) {
            let image = tile_view.image(layer, state, area_bounds(self.projection, map, 0.0));
            if let Some(image) = image.filter(|_| !state.is_hidden && self.shown.cut.top >= 0) {
                self.storey = 0;
                self.add_squares(
                    image,
                    view,
                    state,
                    TileOrder { layer: state.index, row: 0, column: 0 },
                );
            }
        }
    }

    /// Adds the object at `index` in the dungeon's list, if it is a picture.
    pub fn object(&mut self, index: usize, object: PlacedObject, view: Bounds) {
        let (dungeon, layers) = (self.stage.dungeon, self.layers());
        let tile_view = TileView::of(dungeon, self.projection);
        let (ObjectShape::Picture(kind), Some(state)) =
            (&object.shape, layers.state(object.object.layer))
        else {
            return;
        };
        let cell = nearest_cell(object.middle(), self.grid.size()).on(object.object.level);
        if !object.is_shown() || !self.enter(cell) || !self.is_known(cell) {
            return;
        }
        let Some(id) = object.tile() else {
            self.kind_object(object, kind, state, view, index);
            return;
        };
        let is_in_order = layers[state.index].holds == LayerContent::Objects { in_order: true };
        let down = dungeon.object_grid().to_position().transform_point2(object.at.into()).y;
        let row = match self.projection.turns {
            _ if is_in_order => 0,
            0 => (down * 16.0) as i32,
            _ => self.projection.pixel((object.middle().as_vec2() * CELL as f32).extend(0.0)).y,
        };
        if let Some(placed) = tile_view.object(object, id, state) {
            self.add_squares(
                placed,
                view,
                state,
                TileOrder { layer: state.index, row, column: index as i32 },
            );
        }
    }

    fn add_squares(
        &mut self,
        whole: PlacedTile,
        view: Bounds,
        state: &LayerState,
        order: TileOrder,
    ) {
        let (clip, view) = (whole.sprite.clip, view.shifted(-whole.at));
        let Some(shown) = clip.intersection(view) else { return };
        for step in shown.shifted(-clip.min).squares(IVec2::splat(SQUARE)).pixels() {
            let min = clip.min + step * SQUARE;
            let sprite = TileSprite {
                clip: Bounds { min, max: clip.max.min(min + SQUARE) },
                ..whole.sprite
            };
            self.add_tile(PlacedTile { sprite, ..whole }, 0.0, Some(state), order, None);
        }
    }

    /// An object that shows any other kind than a tile, which stands on the floor at its place.
    fn kind_object(
        &mut self,
        object: PlacedObject,
        kind: &str,
        state: &LayerState,
        view: Bounds,
        number: usize,
    ) {
        let (place, lens) = (DVec2::from(object.at).as_vec2(), self.projection.lens);
        let cell = nearest_cell(object.at.into(), self.grid.size()).on(self.storey);
        let at = (place * CELL as f32).extend(self.grid.block(cell).floor_height() as f32);
        let scale = DVec2::from(object.size)
            .as_vec2()
            .clamp(Vec2::splat(-MAX_SCALE), Vec2::splat(MAX_SCALE));
        let reach = (lens.cell().x * 4.0 * scale.abs().max_element().max(1.0)) as i32;
        let pixel = self
            .projection
            .pixel(at + Vec3::Z * self.base())
            .clamp(IVec2::splat(-1 << 28), IVec2::splat(1 << 28));
        if !view.grown(reach).meets(Bounds { min: pixel, max: pixel + 1 })
            || scale.element_product().abs() < 1e-4
        {
            return;
        }
        let (first, element) =
            (self.list.solids.len(), Element::new(self.stage.dungeon.catalog().kind(kind)));
        let owner = SpriteOwner { place: None, tag: (number as u16) << 2 | ELEMENT, tint: [0; 4] };
        match self.art.appearance(element.kind()).form {
            Form::Surface(id) => self.solid(
                SpriteKey::Ground(self.plain_tile(id, Cell::default())),
                at + Vec3::Z,
                owner,
            ),
            _ => self.element(&element, Zone::Center, at, Mount::Free, owner),
        }
        let matrix = Mat2::from_scale_angle(scale, object.rotation.to_radians() as f32);
        (first..self.list.solids.len()).for_each(|index| self.transform(index, matrix, state));
    }
}
