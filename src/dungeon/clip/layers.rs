//! A clip's layers and objects, and the layers that they go on where it is pasted.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Clip;
use crate::dungeon::{Dungeon, Layer, Markup, TiledMap};
use crate::grid::{Element, Region};

impl Clip {
    /// Takes the objects that lie in `region`, and the layers that those and its elements are on.
    /// What only stands for an object is left out, as it is made afresh where the object goes.
    pub(super) fn copy_layers(&mut self, dungeon: &Dungeon, region: &Region) {
        let (own, layers) = (&mut self.0, &dungeon.details.layers);
        if layers.is_empty() {
            return;
        }
        let routes = FxHashSet::from_iter(dungeon.object_routes().into_iter().map(|it| it.name));
        let notes = FxHashSet::from_iter(dungeon.object_notes());
        own.routes_mut().retain(|route| !routes.contains(&route.name));
        own.notes_mut().retain(|note| !notes.contains(note));
        let mut used = FxHashSet::default();
        own.grid.replace(own.grid.area().cells(), |block| {
            let block = block.filtered(|it| !layers.is_derived(it));
            used.extend(block.elements().filter_map(|(_, it)| it.layer()));
            block
        });
        let within =
            dungeon.placed_objects().filter(|it| it.lies_within(|cell| region.contains(cell)));
        own.objects_mut().extend(within.map(|it| it.object.clone().into()));
        used.extend(own.objects().map(|object| object.layer));
        let alone = |layer: &Layer| Layer {
            group: None,
            locked: false,
            tiled: Markup::default(),
            ..layer.clone()
        };
        own.details.layers =
            Vec::from_iter(layers.iter().filter(|it| used.contains(&it.id)).map(alone)).into();
        own.details.tiled = dungeon.details.tiled.as_ref().map(TiledMap::bare);
    }

    /// Puts what it holds on the layers of `dungeon` that have the same names, and adds any that
    /// the dungeon lacks.
    pub(super) fn adopt_layers(&mut self, dungeon: &mut Dungeon) {
        let mut ids = FxHashMap::default();
        for layer in self.0.layers().iter().filter(|it| it.holds_elements() || it.holds_objects()) {
            let like = dungeon.layers().iter().filter(|it| {
                it.name == layer.name
                    && it.holds_objects() == layer.holds_objects()
                    && !it.roles().is_empty()
            });
            let found = like.min_by_key(|it| it.id != layer.id).map(|it| it.id);
            let id = found.or_else(|| {
                let id = dungeon.add_layer(&layer.name, layer.holds)?;
                dungeon.details.layers.edit(|list| {
                    list.last_mut().into_iter().for_each(|it| {
                        (it.role, it.hidden, it.marks_collision) =
                            (layer.role, layer.hidden, layer.marks_collision)
                    });
                });
                Some(id)
            });
            ids.extend(id.map(|id| (layer.id, id)));
        }
        let layers = self.0.details.layers.clone();
        let moved =
            |it: &Element| it.clone().with_layer(it.layer().and_then(|id| ids.get(&id).copied()));
        if !layers.is_empty() {
            self.0.grid.replace(self.0.grid.area().cells(), |block| {
                block.filtered(|it| !layers.is_derived(it)).mapped(moved)
            });
        }
        self.0.objects_mut().retain(|object| ids.contains_key(&object.layer));
        for object in self.0.objects_mut().iter_mut().map(std::sync::Arc::make_mut) {
            object.layer = ids[&object.layer];
        }
    }
}
