//! What is kept of the layers that an export generated, which the next export makes anew.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Importer;
use crate::catalog::Usage;
use crate::dungeon::Markup;
use crate::format::tiled::map::{Layer, text};
use crate::format::tiled::markup::Node;
use crate::format::tiled::schema::{
    COLLIDABLE, COPIES, HOLDS, Holds, IN_FRONT, OWNER, ObjectLayer, PART_OF, PINNED, STANCE,
    STOREY, UNDRAWN,
};
use crate::format::tiled::storeys;
use crate::grid::LayerId;

/// Those that an export writes, or that Tiled adds to every layer.
const USUAL_ATTRIBUTES: [&str; 14] = [
    "id",
    "name",
    "visible",
    "locked",
    "opacity",
    "offsetx",
    "offsety",
    "x",
    "y",
    "width",
    "height",
    "startx",
    "starty",
    "draworder",
];

/// For each of these generated layers, with its level, a name that is the same in the next export.
pub fn keys<'a>(layers: impl Iterator<Item = (i32, &'a Layer)>) -> Vec<String> {
    let mut counts = FxHashMap::<String, usize>::default();
    let key = |(level, layer): (i32, &Layer)| {
        if layer.is_storey() {
            return storeys::name(level);
        }
        let [holds, owner] = [HOLDS, OWNER].map(|key| text(&layer.meta.properties, key));
        let stem =
            format!("{} {}", holds.unwrap_or(layer.meta.name.clone()), owner.unwrap_or_default());
        let stem = match text(&layer.meta.properties, PART_OF) {
            Some(whole) => format!("{}/part of {whole}", storeys::name(level)),
            None if level != 0 => format!("{}/{stem}", storeys::name(level)),
            None => stem,
        };
        let count = counts.entry(stem.clone()).or_default();
        *count += 1;
        format!("{stem} {count}")
    };
    layers.map(key).collect()
}

/// Whether a property of a generated layer with this name is one that an export sets.
pub fn is_ours(property: &str) -> bool {
    [HOLDS, OWNER, PINNED, STANCE, STOREY, COPIES, UNDRAWN, IN_FRONT].contains(&property)
        || property.parse::<Usage>().is_ok()
}

/// Whether a generated layer has another name than an export would give it.
pub fn is_renamed(layer: &Layer) -> bool {
    if let Some(level) = text(&layer.meta.properties, STOREY).filter(|_| layer.is_storey()) {
        return layer.meta.name != storeys::name(level);
    }
    let stem =
        layer.meta.name.trim_end_matches(|it: char| it.is_ascii_digit() || "+-".contains(it));
    text(&layer.meta.properties, HOLDS).is_some_and(|holds| stem.rsplit(' ').next() != Some(&holds))
}

impl Importer<'_> {
    /// With their levels. The parts of the dungeon's own layers aren't among them: they follow those.
    fn generated(&self) -> impl Iterator<Item = (i32, &Layer)> {
        let layers = self.levels.iter().copied().zip(&self.map.layers).enumerate();
        layers.filter(|it| self.ids[it.0].or(self.wholes[it.0]).is_none()).map(|it| it.1)
    }

    /// Those whose name, settings or properties were changed in Tiled.
    pub(super) fn adjusted_layers(&self) -> BTreeMap<String, Markup> {
        let is_adjusted = |layer: &Layer| {
            let (node, properties) =
                (Node::of_markup(&layer.markup, layer.tag()), &layer.meta.properties);
            let objects = self.holds_objects(layer);
            let is_usually_locked = self.holds(layer) == Some(Holds::Buildable)
                || properties.contains_key(COPIES)
                || objects.is_some_and(ObjectLayer::is_derived);
            let is_ours = |name: &str| {
                is_ours(name) || name == COLLIDABLE && objects == Some(ObjectLayer::Collision)
            };
            let is_usually_shown =
                ![STANCE, COPIES, UNDRAWN].iter().any(|&it| properties.contains_key(it))
                    && objects.is_none_or(ObjectLayer::is_shown)
                    && !matches!(
                        self.holds(layer),
                        Some(Holds::Under | Holds::Buildable | Holds::Raised | Holds::Surface)
                    );
            let looks_different = layer.opacity != 1.0 || !layer.visible && is_usually_shown;
            is_renamed(layer)
                || looks_different && !properties.contains_key(OWNER)
                || layer.locked && !is_usually_locked
                || !properties.keys().all(|name| is_ours(name))
                || !node.attributes.iter().all(|(key, it)| {
                    USUAL_ATTRIBUTES.contains(&&**key) || key.starts_with("parallax") && it == "1"
                })
        };
        let all = keys(self.generated()).into_iter().zip(self.generated().map(|it| it.1));
        all.filter(|it| is_adjusted(it.1)).map(|(key, it)| (key, it.markup.clone())).collect()
    }

    /// The next free ids of layers and of objects. The last ones are free again if an export took
    /// them, so that saving a map again gives the same ids.
    pub(super) fn next_ids(&self) -> [u32; 2] {
        let next = |stated: u32, ids: Vec<(u32, bool)>| {
            let after_all = ids.iter().map(|it| it.0.saturating_add(1)).fold(stated, u32::max);
            let generated = FxHashSet::from_iter(ids.into_iter().filter(|it| it.1).map(|it| it.0));
            (2..=after_all)
                .rev()
                .find(|id| !generated.contains(&(id - 1)))
                .unwrap_or(after_all.min(1))
        };
        let layers = || self.map.layers.iter();
        let objects = layers().flat_map(|layer| {
            layer.objects().iter().map(move |it| (it.id, self.is_generated(layer, it)))
        });
        [
            next(
                self.map.next_layer_id,
                layers()
                    .zip(&self.ids)
                    .map(|(it, id)| (id.map_or(it.id, LayerId::number), id.is_none()))
                    .collect(),
            ),
            next(self.map.next_object_id, objects.collect()),
        ]
    }
}
