//! Which of a map's layers become the dungeon's, and with what settings.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Importer, Origin};
use crate::catalog::TileId;
use crate::dungeon::{self, LayerContent, Role, rounded};
use crate::format::Warning;
use crate::format::tiled::map::{Content, Layer, Object, Shape, is_set, text};
use crate::format::tiled::schema::{
    ELEMENT, HOLDS, Holds, MARKS_COLLISION, NOTE, ObjectLayer, PART_OF, ROLE, ROUTE, ROUTE_AREA,
    actor,
};
use crate::grid::LayerId;

impl Importer<'_> {
    /// What a tile layer holds, if an export generated it.
    pub(super) fn holds(&self, layer: &Layer) -> Option<Holds> {
        layer.holds_tiles().filter(|_| self.origin != Origin::Foreign)
    }

    /// The same for an object layer. Those of version 1 don't say.
    pub(super) fn holds_objects(&self, layer: &Layer) -> Option<ObjectLayer> {
        layer.holds_objects().filter(|_| self.may_be_generated(layer))
    }

    /// Whether `object` is one of those that an export writes for what is no object in the dungeon.
    pub(super) fn is_generated(&self, layer: &Layer, object: &Object) -> bool {
        let is_line = matches!(object.shape, Shape::Polyline(_))
            && layer.meta.name.parse() == Ok(ObjectLayer::Routes);
        let is_ours = [ROUTE, ROUTE_AREA, NOTE, ELEMENT]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(&object.meta.class));
        self.may_be_generated(layer) && (is_ours || is_line)
            || self.is_derived(layer, object)
            || self.is_element(layer, object)
    }

    /// Whether `object` is a light or a collision shape, which follow from the rest.
    pub(super) fn is_derived(&self, layer: &Layer, object: &Object) -> bool {
        self.holds_objects(layer).is_some_and(|it| it.derives(&object.meta.class))
    }

    /// Whether `object` is an element's point, a tile of ours among the actors, or an actor that was
    /// moved to another layer.
    pub(super) fn is_element(&self, layer: &Layer, object: &Object) -> bool {
        let is_among_actors = self.holds_objects(layer).is_some_and(ObjectLayer::has_actors);
        let has = |name| object.meta.properties.contains_key(name);
        match object.shape {
            Shape::Tile(_) if has(actor::X) => self.origin != Origin::Foreign,
            Shape::Tile(id) if is_among_actors => {
                let set = self.map.tilesets.locate(TileId(id));
                set.is_some_and(|it| self.origin.has_generated(it.0))
            }
            Shape::Point => is_among_actors && has("zone") && (has("kind") || has("kind:ron")),
            _ => false,
        }
    }

    fn may_be_generated(&self, layer: &Layer) -> bool {
        match self.origin {
            Origin::Foreign => false,
            Origin::Extended => layer.meta.properties.contains_key(HOLDS),
            Origin::Export => {
                ![ROLE, PART_OF].iter().any(|&it| layer.meta.properties.contains_key(it))
            }
        }
    }

    fn is_dissolved(&self, layer: &Layer) -> bool {
        let Content::Objects { objects, .. } = &layer.content else {
            return self.holds(layer).is_some() || layer.is_storey();
        };
        let is_named = ["routes", "notes", "elements"].contains(&&*layer.meta.name)
            || layer.holds_objects().is_some();
        let is_ours = self.may_be_generated(layer) && (is_named || !objects.is_empty());
        is_ours && objects.iter().all(|it| self.is_generated(layer, it))
    }

    pub(super) fn number_layers(&mut self) {
        let map = self.map;
        let mut taken = FxHashSet::default();
        let stated = Vec::from_iter(
            map.layers.iter().map(|it| LayerId::new(it.id).filter(|&id| taken.insert(id))),
        );
        let mut free = (1..).map_while(LayerId::new).filter(|id| !taken.contains(id));
        let ids =
            map.layers.iter().zip(stated).map(|(layer, id)| {
                id.or_else(|| free.next()).filter(|_| !self.is_dissolved(layer))
            });
        self.ids = ids.collect();

        // A part whose layer was removed in Tiled takes its place.
        let kept = map
            .layers
            .iter()
            .zip(&self.ids)
            .filter(|it| !it.0.meta.properties.contains_key(PART_OF));
        let kept = FxHashMap::from_iter(
            kept.filter_map(|(layer, &id)| Some(((id?.to_string(), layer.tag()), id?))),
        );
        let whole = |layer: &Layer| {
            let whole = kept.get(&(text(&layer.meta.properties, PART_OF)?, layer.tag())).copied();
            whole.filter(|_| matches!(layer.content, Content::Tiles(_) | Content::Objects { .. }))
        };
        self.wholes = map.layers.iter().map(whole).collect();
        self.ids
            .iter_mut()
            .zip(&self.wholes)
            .for_each(|(id, whole)| *id = id.filter(|_| whole.is_none()));
    }

    /// The dungeon's layers that lie above a generated one on some storey.
    fn above_generated(&self) -> FxHashSet<LayerId> {
        let (mut above, mut covered) = (FxHashSet::default(), FxHashSet::default());
        for ((index, layer), level) in self.map.layers.iter().enumerate().zip(&self.levels) {
            above
                .extend(self.ids[index].or(self.wholes[index]).filter(|_| covered.contains(level)));
            let has_actors = self.holds_objects(layer).is_some_and(ObjectLayer::has_actors);
            covered.extend((has_actors || self.holds(layer).is_some()).then_some(*level));
        }
        above
    }

    pub(super) fn layers(&mut self) -> Vec<dungeon::Layer> {
        self.number_layers();
        let map = self.map;
        for layer in &map.layers {
            if let Some(role) =
                text(&layer.meta.properties, ROLE).filter(|it| it.parse::<Role>().is_err())
            {
                let name = &layer.meta.name;
                self.warnings.push(Warning::new(format_args!(
                    "the layer {name:?} has the unknown role {role:?}, so one was guessed"
                )));
            }
        }
        let above = self.above_generated();
        let (guesses, corner) = (self.guesses(), rounded(map.screen_origin()));
        let kept = map.layers.iter().enumerate().filter_map(|(index, layer)| {
            let holds = match layer.content {
                Content::Tiles(_) => LayerContent::Elements,
                Content::Objects { in_order, .. } => LayerContent::Objects { in_order },
                Content::Image { picture, repeats } => {
                    LayerContent::Image { picture, corner, repeats }
                }
                Content::Group => LayerContent::Group,
            };
            let mut properties = layer.meta.properties.clone();
            let chosen = text(&properties, ROLE).and_then(|name| name.parse().ok());
            let marks_collision = chosen
                .map_or(guesses[index].marks_collision, |_| is_set(&properties, MARKS_COLLISION));
            properties
                .retain(|name, _| chosen.is_none() || name != ROLE && name != MARKS_COLLISION);
            properties.remove(PART_OF);
            // It is the user's from here on, and the next export has another for its own objects.
            self.holds_objects(layer).inspect(|_| _ = properties.remove(HOLDS));
            let mut groups = std::iter::successors(layer.group, |&group| map.layers[group].group);
            Some(dungeon::Layer {
                group: groups.find_map(|group| self.ids[group]),
                role: chosen.unwrap_or(guesses[index].role),
                guessed: chosen.is_none()
                    && (layer.tiles().is_some() || matches!(holds, LayerContent::Objects { .. })),
                marks_collision,
                hidden: !layer.visible,
                locked: layer.locked,
                opacity: layer.opacity,
                tint: layer.tint,
                offset: layer.offset.into(),
                properties,
                beneath: !above.contains(&self.ids[index]?),
                tiled: layer.markup.clone(),
                ..dungeon::Layer::new(self.ids[index]?, &layer.meta.name, holds)
            })
        });
        kept.collect()
    }
}
