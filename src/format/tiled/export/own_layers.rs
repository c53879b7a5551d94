//! The dungeon's own layers, and where the generated ones go among them.

use std::collections::BTreeSet;

use glam::DVec2;

use super::palette::Palette;
use super::{ExportError, Exporter};
use crate::dungeon::{self, Details, LayerContent, Layers, Markup};
use crate::format::tiled::decode::layer_settings;
use crate::format::tiled::fields;
use crate::format::tiled::import::{self, generated};
use crate::format::tiled::map::{Content, Layer, MAX_TILES, Map, Metadata};
use crate::format::tiled::markup::Node;
use crate::format::tiled::objects::ObjectMeasure;
use crate::format::tiled::schema::{
    Holds, IN_FRONT, MARKS_COLLISION, OWNER, ObjectLayer, PART_OF, ROLE, SHOWN, TURNED, TurnedShape,
};
use crate::format::tiled::storeys;
use crate::format::tiled::types::PropertyTypes;
use crate::grid::{Element, LayerId, Value, Zone};

/// Those of one storey.
pub struct GeneratedLayers {
    pub level: i32,
    pub tiles: Vec<Layer>,
    pub objects: Vec<Layer>,
}

/// For each entry of a palette, its tiles, each with the place of its layer among the dungeon's.
type OwnTiles = Vec<Vec<(usize, u32)>>;

impl Exporter<'_> {
    /// Gives `map` all of its layers. On each storey, actors go between the tiles of `center` and those
    /// of the near walls, and other generated objects above the rest.
    pub(super) fn add_layers(
        &self,
        map: &mut Map,
        palette: &Palette,
        storeys: Vec<GeneratedLayers>,
    ) -> Result<(), ExportError> {
        let (own, tiles) = (&self.dungeon.details().layers, self.own_tiles(palette));
        let shown =
            Vec::from_iter(storeys.iter().map(|it| self.own_layers_on(it.level, palette, &tiles)));
        let tile_layers = storeys.iter().map(|it| it.tiles.len()).sum::<usize>()
            + shown.iter().flatten().filter(|&&index| own[index].holds_elements()).count();
        let stated =
            if map.is_infinite { 0 } else { map.stated[0] as usize * map.stated[1] as usize };
        if tile_layers.saturating_mul(stated.max(map.size.cell_count())) > MAX_TILES {
            return Err(ExportError::TooManyTiles("layers", MAX_TILES));
        }
        let first_above =
            own.iter().position(|it| !it.beneath && it.group.is_none()).unwrap_or(own.len());
        let (mut all, has_storeys) = (Vec::new(), self.dungeon.grid().has_storeys());
        for (mut storey, shown) in storeys.into_iter().zip(shown) {
            let has_actors =
                |it: &mut Layer| it.holds_objects().is_some_and(ObjectLayer::has_actors);
            let actors = Vec::from_iter(storey.objects.extract_if(.., has_actors));
            let near = storey.tiles.partition_point(|it| {
                it.holds_tiles() < Some(Holds::East) && !it.meta.properties.contains_key(IN_FRONT)
            });
            storey.tiles.splice(near..near, actors);
            let level = storey.level;
            let group = has_storeys.then_some(all.len());
            all.extend(group.map(|_| (level, storeys::group(level, map.grid))));
            let (first, between) = (all.len(), storey.tiles.len());
            let place =
                |index: usize| first + index + if index < first_above { 0 } else { between };
            let mut layers = Vec::from_iter(shown.iter().map(|&index| match level {
                0 => Layer {
                    group: own[index].group.and_then(|id| own.state(id)).map(|it| place(it.index)),
                    ..own_layer(&own[index], map)
                },
                _ => part_of(&own[index], own, map),
            }));
            self.fill(&mut layers, &shown, map, (level, palette.numbers_on(level)), &tiles);
            let above = shown.partition_point(|&index| index < first_above);
            layers.splice(above..above, storey.tiles);
            let layers = layers.into_iter().chain(storey.objects);
            all.extend(layers.map(|it| (level, Layer { group: it.group.or(group), ..it })));
        }
        if has_storeys && all.len() > Layers::MAX {
            return Err(ExportError::TooManyLayers(Layers::MAX));
        }
        self.number_generated(&mut all, &mut map.next_layer_id);
        map.layers = all.into_iter().map(|(_, layer)| layer).collect();
        Ok(())
    }

    /// Gives ids to those of `layers`, each with its level, that aren't the dungeon's own, and what
    /// the user had changed of them in Tiled.
    fn number_generated(&self, layers: &mut [(i32, Layer)], next_id: &mut u32) {
        let Details { layers: own, tiled: source, .. } = self.dungeon.details();
        *next_id = own.iter().map(|it| it.id.number() + 1).max().unwrap_or(1).max(*next_id);
        let keys = generated::keys(layers.iter().filter(|it| it.1.id == 0).map(|it| (it.0, &it.1)));
        for ((_, layer), key) in layers.iter_mut().filter(|it| it.1.id == 0).zip(keys) {
            (layer.id, *next_id) = (*next_id, next_id.saturating_add(1));
            source
                .as_ref()
                .and_then(|it| it.adjusted.get(&key))
                .inspect(|markup| adjust(layer, markup));
        }
    }

    fn own_tiles(&self, palette: &Palette) -> OwnTiles {
        let own = &self.dungeon.details().layers;
        let placed = |(_, it): (_, &Element)| {
            Some((own.state(it.layer()?)?.index, self.layered_tile(it)?.id.0))
        };
        palette.entries.iter().map(|it| it.block.elements().filter_map(placed).collect()).collect()
    }

    /// The places of the dungeon's layers that a storey has: all on level 0, and else those in use.
    fn own_layers_on(&self, level: i32, palette: &Palette, tiles: &OwnTiles) -> Vec<usize> {
        let own = &self.dungeon.details().layers;
        if level == 0 {
            return (0..own.len()).collect();
        }
        let objects = self.dungeon.objects().filter(|it| it.level == level);
        let of_objects = objects.filter_map(|it| Some(own.state(it.layer)?.index));
        let of_tiles = palette.used_on(level, tiles).flatten().map(|it| it.0);
        BTreeSet::from_iter(of_tiles.chain(of_objects)).into_iter().collect()
    }

    /// States the roles of those layers for which opening `map` would guess other ones than they have.
    pub(super) fn state_changed_guesses(&self, map: &mut Map) {
        let own = &self.dungeon.details().layers;
        let mut is_unsettled = own.iter().any(|layer| layer.guessed);
        while std::mem::take(&mut is_unsettled) {
            let guesses = import::guesses(map, self.dungeon.catalog());
            for (written, guess) in map.layers.iter_mut().zip(guesses) {
                let layer = LayerId::new(written.id).and_then(|id| own.get(id));
                let differs = |it: &&dungeon::Layer| {
                    (it.role, it.marks_collision) != (guess.role, guess.marks_collision)
                };
                if let Some(layer) = layer
                    .filter(differs)
                    .filter(|it| it.guessed && !written.meta.properties.contains_key(ROLE))
                {
                    state_role(layer, &mut written.meta);
                    is_unsettled = true;
                }
            }
        }
    }

    /// Puts the tiles and the objects of a storey, given by its level and its cells' numbers, on
    /// `layers`, which are the dungeon's at the places in `shown`.
    fn fill(
        &self,
        layers: &mut [Layer],
        shown: &[usize],
        map: &Map,
        (level, numbers): (i32, &[u32]),
        tiles: &OwnTiles,
    ) {
        let own = &self.dungeon.details().layers;
        if shown.is_empty() {
            return;
        }
        let places =
            Vec::from_iter((0..own.len()).map(|index| shown.partition_point(|&it| it < index)));
        for (cell, &number) in numbers.iter().enumerate() {
            for &(index, id) in &tiles[number as usize] {
                if let Content::Tiles(ids) = &mut layers[places[index]].content {
                    ids[cell] = id;
                }
            }
        }
        let measure = ObjectMeasure { grid: map.grid, tilesets: &map.tilesets };
        let tile = |name: &str| {
            let kind = self.dungeon.catalog().kind(name);
            let generated =
                || (self.choose(Zone::Center, &kind.clone().into(), false, None).id, true);
            self.own_tile(&kind).map_or_else(generated, |tile| (tile.id.0, false))
        };
        let is_other_view = self.dungeon.object_grid().is_isometric() != map.grid.is_isometric();
        let in_file = |it: &dungeon::Object| (it.level, own.state(it.layer).map(|it| it.index));
        let is_reordered =
            self.dungeon.grid().has_storeys() && !self.dungeon.objects().is_sorted_by_key(in_file);
        for (nth, object) in self.dungeon.objects().enumerate().filter(|it| it.1.level == level) {
            if let Some(Content::Objects { objects, .. }) =
                own.state(object.layer).map(|it| &mut layers[places[it.index]].content)
            {
                let outline =
                    is_other_view.then(|| self.dungeon.placed(object).unturned()).flatten();
                let turned = outline.as_ref().map(|_| TurnedShape {
                    shape: object.shape.clone(),
                    size: object.size,
                    rotation: object.rotation,
                });
                let types = self.stating(PropertyTypes::of_object(self.dungeon, object));
                let is_unseen = !self.is_foreign() && self.dungeon.placed(object).is_unseen();
                let mut object = measure.tiled(outline.as_ref().unwrap_or(object), tile);
                if is_unseen && !std::mem::replace(&mut object.hidden, true) {
                    object.meta.properties.insert(SHOWN.to_owned(), Value::Bool(true));
                }
                object.meta.types = types.into();
                object
                    .meta
                    .properties
                    .extend(turned.map(|it| (TURNED.to_owned(), fields::exact(&it))));
                object.meta.properties.extend(storeys::order_property(nth, is_reordered));
                objects.push(object);
            }
        }
    }
}

/// Gives a generated `layer` what the user changed in Tiled of the one that `markup` was read from.
fn adjust(layer: &mut Layer, markup: &Markup) {
    let node = Node::of_markup(markup, layer.tag()).with("id", layer.id);
    let Ok(mut old) = layer_settings(&node) else { return };
    if generated::is_renamed(&old) {
        layer.meta.name = old.meta.name;
    }
    if !layer.meta.properties.contains_key(OWNER) {
        (layer.opacity, layer.visible) = (old.opacity, old.visible);
    }
    old.meta.properties.retain(|name, _| !generated::is_ours(name));
    layer.meta.properties.append(&mut old.meta.properties);
    (layer.tint, layer.locked, layer.markup) =
        (old.tint, old.locked, Markup(node.to_markup().into()));
}

fn state_role(layer: &dungeon::Layer, meta: &mut Metadata) {
    meta.properties.insert(ROLE.to_owned(), Value::Text(layer.role.name().to_owned()));
    meta.properties
        .extend(layer.marks_collision.then(|| (MARKS_COLLISION.to_owned(), Value::Bool(true))));
}

/// An empty layer for what `layer` has on another storey than 0. It is in none of that one's groups,
/// and is shown as they would show it.
fn part_of(layer: &dungeon::Layer, all: &Layers, map: &Map) -> Layer {
    let properties = [(PART_OF.to_owned(), Value::Int(layer.id.number().into()))].into();
    let meta = Metadata { properties, ..Metadata::new(&layer.name, "") };
    let mut part = Layer { tint: layer.tint, ..Layer::new(meta, own_layer(layer, map).content) };
    if let Some(state) = all.state(layer.id) {
        (part.visible, part.locked, part.offset) =
            (!state.is_hidden, state.is_locked, state.offset);
        part.opacity = (f64::from(state.colour.w) * 1000.0).round() / 1000.0;
    }
    part
}

/// `layer` with nothing on it.
fn own_layer(layer: &dungeon::Layer, map: &Map) -> Layer {
    let mut offset = DVec2::from(layer.offset);
    let content = match layer.holds {
        LayerContent::Elements => Content::Tiles(vec![0; map.size.cell_count()]),
        LayerContent::Objects { in_order } => Content::Objects { objects: Vec::new(), in_order },
        LayerContent::Image { picture, corner, repeats } => {
            offset += map.grid.axes() * (DVec2::from(corner) - map.screen_origin());
            Content::Image { picture, repeats }
        }
        LayerContent::Group => Content::Group,
    };
    let mut meta =
        Metadata { properties: layer.properties.clone(), ..Metadata::new(&layer.name, "") };
    if !layer.guessed && !layer.roles().is_empty() {
        state_role(layer, &mut meta);
    }
    Layer {
        id: layer.id.number(),
        visible: !layer.hidden,
        locked: layer.locked,
        opacity: layer.opacity,
        tint: layer.tint,
        offset,
        markup: layer.tiled.clone(),
        ..Layer::new(meta, content)
    }
}
