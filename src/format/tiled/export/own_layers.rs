//! The dungeon's own layers, and where the generated ones go among them.

use glam::DVec2;

use super::palette::Palette;
use super::{ExportError, Exporter};
use crate::dungeon::{self, LayerContent, Markup};
use crate::format::tiled::decode::layer_settings;
use crate::format::tiled::fields;
use crate::format::tiled::import::{self, generated};
use crate::format::tiled::map::{Content, Layer, MAX_TILES, Map, Metadata};
use crate::format::tiled::markup::Node;
use crate::format::tiled::objects::ObjectMeasure;
use crate::format::tiled::schema::{MARKS_COLLISION, OWNER, ROLE, TURNED, TurnedShape};
use crate::grid::{Element, LayerId, Value, Zone};

impl Exporter<'_> {
    /// Gives `map` all of its layers. `annotations` go above the others.
    pub(super) fn add_layers(
        &self,
        map: &mut Map,
        palette: &Palette,
        mut generated: Vec<Layer>,
        mut annotations: Vec<Layer>,
    ) -> Result<(), ExportError> {
        let own = &self.dungeon.details().layers;
        let tile_layers = generated.len() + own.iter().filter(|it| it.holds_elements()).count();
        let stated =
            if map.is_infinite { 0 } else { map.stated[0] as usize * map.stated[1] as usize };
        if tile_layers.saturating_mul(stated.max(map.size.cell_count())) > MAX_TILES {
            return Err(ExportError::TooManyTiles("layers", MAX_TILES));
        }
        let first_above =
            own.iter().position(|it| !it.beneath && it.group.is_none()).unwrap_or(own.len());
        let place =
            |index: usize| if index < first_above { index } else { index + generated.len() };
        let mut layers = Vec::from_iter(own.iter().map(|layer| Layer {
            group: layer.group.and_then(|id| own.state(id)).map(|group| place(group.index)),
            ..own_layer(layer, map)
        }));
        self.fill(&mut layers, map, palette);
        let after_own = own.iter().map(|it| it.id.number() + 1).max().unwrap_or(1);
        map.next_layer_id = map.next_layer_id.max(after_own);
        let keys = generated::keys(generated.iter().chain(&annotations));
        for (layer, key) in generated.iter_mut().chain(&mut annotations).zip(keys) {
            layer.id = map.next_layer_id;
            map.next_layer_id = layer.id.saturating_add(1);
            let source = self.dungeon.details().tiled.as_ref();
            source.and_then(|it| it.adjusted.get(&key)).inspect(|markup| adjust(layer, markup));
        }
        layers.splice(first_above..first_above, generated);
        layers.append(&mut annotations);
        map.layers = layers;
        Ok(())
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

    /// Puts the tiles and the objects on `layers`, which are the dungeon's.
    fn fill(&self, layers: &mut [Layer], map: &Map, palette: &Palette) {
        let own = &self.dungeon.details().layers;
        if own.is_empty() {
            return;
        }
        let tiles = Vec::from_iter(palette.entries.iter().map(|entry| {
            let placed = |(_, it): (_, &Element)| {
                Some((own.state(it.layer()?)?.index, self.layered_tile(it)?.id.0))
            };
            Vec::from_iter(entry.block.elements().filter_map(placed))
        }));
        for (cell, &number) in palette.numbers.iter().enumerate() {
            for &(index, id) in &tiles[number as usize] {
                if let Content::Tiles(ids) = &mut layers[index].content {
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
        for object in self.dungeon.objects() {
            if let Some(Content::Objects { objects, .. }) =
                own.state(object.layer).map(|it| &mut layers[it.index].content)
            {
                let outline =
                    is_other_view.then(|| self.dungeon.placed(object).unturned()).flatten();
                let turned = outline.as_ref().map(|_| TurnedShape {
                    shape: object.shape.clone(),
                    size: object.size,
                    rotation: object.rotation,
                });
                let mut object = measure.tiled(outline.as_ref().unwrap_or(object), tile);
                object
                    .meta
                    .properties
                    .extend(turned.map(|it| (TURNED.to_owned(), fields::exact(&it))));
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
