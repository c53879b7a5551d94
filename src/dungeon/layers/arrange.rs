//! Gives each tile the zone and the traits that its layer's role calls for, and puts a block's
//! elements in the order of their layers.

use rustc_hash::FxHashMap;

use super::{Layer, Layers, Role};
use crate::catalog::{Catalog, Group, Stance, TileId, TileKind, TileType, Usage};
use crate::dungeon::{Dungeon, DungeonError};
use crate::grid::{Element, GridBlock, Kind, LayerId, Trait, Zone};
use crate::words::listed;

/// Why a layer's role was not set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LayerError {
    /// No layer has the name.
    #[error("it has no layer {name:?}{}{known}", if known.is_empty() { "" } else { ", only " })]
    Unknown {
        /// The name that was asked for.
        name: String,
        /// Those that there are, as a list in words.
        known: String,
    },
    /// The dungeon would pass the limit that this describes.
    #[error("with that role, {0}")]
    PastLimit(String),
}

pub(crate) struct Arranger<'a> {
    catalog: &'a Catalog,
    layers: &'a Layers,
    tiles: FxHashMap<Kind, Option<TileId>>,
    /// By the tile, its layer, and whether it lies over void.
    kinds: FxHashMap<(TileId, LayerId, bool), (Zone, Kind)>,
}

impl<'a> Arranger<'a> {
    pub fn new(catalog: &'a Catalog, layers: &'a Layers) -> Self {
        Self { catalog, layers, tiles: FxHashMap::default(), kinds: FxHashMap::default() }
    }

    /// The tile that `element` is, if it is one on a layer.
    pub fn tile(&mut self, element: &Element) -> Option<TileId> {
        self.layers.of(element).filter(|layer| layer.holds_elements())?;
        let find = || self.catalog.tile(element.kind().name()).map(|tile| tile.id);
        *self.tiles.entry(element.kind().clone()).or_insert_with(find)
    }

    /// A layer has one tile in a cell: of several, the last in `elements` stays.
    pub fn block(&mut self, elements: impl IntoIterator<Item = (Zone, Element)>) -> GridBlock {
        let layers = self.layers;
        let index = |it: &Element| it.layer().and_then(|id| layers.state(id)).map(|it| it.index);
        let (mut tiles, mut all) = (Vec::new(), Vec::new());
        for (zone, element) in elements {
            match self.tile(&element).zip(index(&element)) {
                Some((id, index)) => tiles.push((index, id, element)),
                None => all.push((zone, element)),
            }
        }
        tiles.reverse();
        tiles.sort_by_key(|tile| tile.0);
        tiles.dedup_by_key(|tile| tile.0);
        let has_own_ground = all.iter().any(|it| it.0 == Zone::Bottom && it.1.has(Trait::Ground));
        let is_ground =
            |index: usize| matches!(layers[index].role, Role::Ground | Role::Road | Role::Water);
        let mut is_void = !has_own_ground && !tiles.iter().any(|tile| is_ground(tile.0));
        let (mut lower, mut upper) = (Vec::new(), Vec::new());
        for (index, id, element) in tiles {
            let (zone, kind) = self.kind(id, &layers[index], is_void);
            is_void &= !kind.has(Trait::Ground);
            let side = if layers[index].beneath { &mut lower } else { &mut upper };
            side.push((zone, element.with_kind(kind)));
        }
        // What others stand on stays where it is in its stack, and so does what is on a side.
        let has_supports = |zone: Zone| {
            zone != Zone::Bottom && all.iter().any(|it| it.0 == zone && it.1.has(Trait::Stacks))
        };
        let keeps_order = Zone::ALL.map(|zone| zone.side().is_some() || has_supports(zone));
        all.sort_by_key(|(zone, it)| {
            (layers.is_derived(it), index(it).filter(|_| !keeps_order[*zone as usize]))
        });
        let risers = all
            .iter()
            .filter(|it| it.0 == Zone::Bottom)
            .take_while(|it| it.1.has(Trait::Stacks))
            .count();
        let mut nth = 0..;
        let risers = Vec::from_iter(
            all.extract_if(.., |it| it.0 == Zone::Bottom && nth.next() < Some(risers)),
        );
        [risers, lower, all, upper].into_iter().flatten().collect()
    }

    pub fn arranged(&mut self, block: &GridBlock) -> GridBlock {
        if block.elements().all(|(_, element)| element.layer().is_none()) {
            return block.clone();
        }
        self.block(block.elements().map(|(zone, element)| (zone, element.clone())))
    }

    fn kind(&mut self, id: TileId, layer: &Layer, is_over_void: bool) -> (Zone, Kind) {
        let catalog = self.catalog;
        let make = || {
            let tile_type = tile_type(catalog, id, layer, is_over_void);
            (tile_type.stance.zone(), catalog.tile_kind(TileKind { id, tile_type }))
        };
        self.kinds.entry((id, layer.id, is_over_void)).or_insert_with(make).clone()
    }
}

fn tile_type(catalog: &Catalog, id: TileId, layer: &Layer, is_over_void: bool) -> TileType {
    let usage = match (layer.role, catalog.tile_usage(id)) {
        (Role::Solid | Role::Water, Some(Usage::Plain)) => Usage::Plain,
        (role, own) => role.usage().max(own.unwrap_or_default()),
    };
    let is_tall = || catalog.tile_entry(id).is_some_and(|it| it.definition().group == Group::Prop);
    let stance = match layer.role {
        Role::Solid if layer.marks_collision => Stance::Hidden,
        Role::Ground | Role::Road | Role::Water => Stance::Ground,
        Role::Detail if is_over_void => Stance::Ground,
        Role::Solid if is_over_void && !usage.blocks() => Stance::Ground,
        _ if usage == Usage::Solid => Stance::Standing,
        Role::Overhead => Stance::Overhead,
        _ if usage == Usage::Plain && is_tall() => Stance::Standing,
        _ => Stance::Flat,
    };
    TileType { stance, usage }
}

impl Dungeon {
    /// Its layers, from the lowest up. A group comes before the layers in it.
    pub fn layers(&self) -> &[Layer] {
        &self.details.layers
    }

    /// Gives the layers called `name`, in any letter case, another role, or if that is a group,
    /// the layers in it. Their tiles and shapes then block or not as the role says.
    pub fn set_layer_role(&mut self, name: &str, role: Role) -> Result<(), LayerError> {
        let named = self.layers().iter().filter(|it| it.name.to_lowercase() == name.to_lowercase());
        let ids = Vec::from_iter(named.map(|layer| layer.id));
        if ids.is_empty() {
            let names = self.layers().iter().map(|layer| format!("{:?}", layer.name));
            return Err(LayerError::Unknown { name: name.to_owned(), known: listed(names, "and") });
        }
        ids.into_iter()
            .try_for_each(|id| self.set_role(id, role))
            .map_err(|it| LayerError::PastLimit(it.to_string()))
    }

    pub(crate) fn set_role(&mut self, id: LayerId, role: Role) -> Result<(), DungeonError> {
        let span =
            self.details.layers.state(id).map_or(0..0, |it| self.details.layers.span(it.index));
        self.edit_layers(|list| {
            for layer in list[span].iter_mut().filter(|layer| !layer.roles().is_empty()) {
                (layer.role, layer.guessed) = (role, false);
                layer.marks_collision &= role == Role::Solid;
            }
        })
    }

    /// Changes the list of layers, and all that follows from it. What was on a layer that goes,
    /// goes too. After an error it is as it was.
    pub(crate) fn edit_layers(
        &mut self,
        change: impl FnOnce(&mut Vec<Layer>),
    ) -> Result<(), DungeonError> {
        let mut new = self.clone();
        new.details.layers.edit(change);
        let (layers, catalog) = (new.details.layers.clone(), self.catalog.clone());
        let rules = |all: &Layers| {
            Vec::from_iter(all.iter().map(|it| (it.id, it.role, it.marks_collision)))
        };
        if rules(&layers) != rules(&self.details.layers) {
            let (mut arranger, mut fits) = (Arranger::new(&catalog, &layers), true);
            let remains = |it: &Element| it.layer().is_none() || layers.of(it).is_some();
            new.grid.replace(self.grid.area().cells(), |block| {
                let block = arranger.arranged(&block.filtered(remains));
                fits &= !block.is_overfull();
                block
            });
            if !fits {
                new.check_stacks()?;
            }
            new.objects_mut().retain(|object| layers.get(object.layer).is_some());
        }
        new.follow_objects(self)?;
        *self = new;
        Ok(())
    }

    /// Adds a layer above the others, unless there are as many as there can be.
    pub fn add_layer(&mut self, name: &str, holds: super::LayerContent) -> Option<LayerId> {
        let layers = &self.details.layers;
        let after_own = layers.iter().map(|layer| layer.id.number() + 1).max().unwrap_or(1);
        let next = after_own.max(self.details.tiled.as_ref().map_or(0, |it| it.next_layer_id));
        let lowest_free = || (1..).map_while(LayerId::new).find(|&id| layers.get(id).is_none());
        let id = LayerId::new(next).or_else(lowest_free).filter(|_| layers.len() < Layers::MAX)?;
        let name = crate::dungeon::free_name(name, |name| layers.iter().any(|it| it.name == name));
        let beneath = layers.last().is_some_and(|top| top.beneath);
        self.details
            .layers
            .edit(|list| list.push(Layer { beneath, ..Layer::new(id, name, holds) }));
        Some(id)
    }
}
