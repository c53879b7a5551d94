//! The pixels that a Tiled map's tiles, pictures and layers cover, which may be far from its cells.

use glam::{DVec2, Vec2};
use rustc_hash::FxHashMap;

use super::TileView;
use crate::dungeon::{Dungeon, LayerContent, ObjectShape, nearest_cell};
use crate::grid::Area;
use crate::render::camera::area_bounds;
use crate::render::projection::Bounds;

impl TileView<'_> {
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
            it.is_shown()
                && region
                    .contains(nearest_cell(it.middle(), dungeon.grid().size()).on(it.object.level))
        });
        let objects = shown.filter_map(|it| match it.tile() {
            Some(id) => Some(self.object(it, id, layers.state(it.object.layer)?)?.bounds()),
            None => {
                let reach = (self.projection.lens.cell().x
                    * 2.0
                    * DVec2::from(it.size).abs().max_element().min(16.0) as f32)
                    as i32;
                let at = (self.point(it.at.into()) + self.rise(it.object.level)).as_ivec2();
                matches!(it.shape, ObjectShape::Picture(_))
                    .then(|| Bounds { min: at, max: at + 1 }.grown(reach))
            }
        });
        let map = area_bounds(self.projection, dungeon.grid().size().area(), 0.0);
        let images = layers
            .iter()
            .filter(|_| region.on(0) == dungeon.grid().size().area())
            .filter_map(|layer| {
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
}
