//! Converts the tiles of each layer to elements.

use rustc_hash::FxHashMap;

use super::stacks::Stacks;
use super::{ImportError, Importer};
use crate::catalog::{Group, Stance, TileId, TileKind, TileType, Usage};
use crate::format::Warning;
use crate::format::tiled::fields::{self, Fields};
use crate::format::tiled::map::{Layer, is_set, text};
use crate::format::tiled::schema::{COPIES, Holds, OWNER, PINNED, RISER, STANCE, TileDef};
use crate::grid::{Area, Cell, LayerId, Zone};
use crate::words::counted;

/// The most different tiles in one layer.
const MAX_KINDS: usize = 1 << 16;

/// A tile layer, with what it holds if an export generated it, and the layer of its elements.
#[derive(Clone, Copy)]
struct TileLayer<'a> {
    layer: &'a Layer,
    ids: &'a [u32],
    holds: Option<Holds>,
    owner: Option<LayerId>,
    level: i32,
}

impl Importer<'_> {
    /// Those of `area`, which is all of the map's storeys.
    pub(super) fn stacks(&mut self, area: Area) -> Result<Stacks, ImportError> {
        let mut stacks = Stacks::new(area);
        area.levels().try_for_each(|level| self.add_storey(level, &mut stacks))?;
        Ok(stacks)
    }

    fn add_storey(&mut self, level: i32, stacks: &mut Stacks) -> Result<(), ImportError> {
        let map = self.map;
        let kept = map.layers.iter().zip(&self.ids).filter(|it| it.0.tiles().is_some());
        let by_number = FxHashMap::from_iter(
            kept.filter_map(|(_, id)| Some((id.as_ref()?.to_string(), (*id)?))),
        );
        let layers = map.layers.iter().enumerate().filter(|it| self.levels[it.0] == level);
        let layers = layers.filter_map(|(index, layer)| {
            let named = || by_number.get(&text(&layer.meta.properties, OWNER)?).copied();
            Some(TileLayer {
                layer,
                ids: layer.tiles()?,
                holds: self.holds(layer),
                owner: self.ids[index].or(self.wholes[index]).or_else(named),
                level,
            })
        });
        let is_copy =
            |it: &TileLayer| it.holds.is_some() && is_set(&it.layer.meta.properties, COPIES);
        let layers = layers.filter(|it| it.holds != Some(Holds::Buildable) && !is_copy(it));
        let mut layers = Vec::from_iter(layers);
        layers.sort_by_key(|it| match it.holds {
            Some(Holds::Raised) => 0,
            Some(Holds::Under) => 1,
            Some(Holds::Ground) => 2,
            _ => 3,
        });
        let holding = |wanted| layers.iter().filter(move |it| it.holds == Some(wanted));
        let any_of = |layers: &mut dyn Iterator<Item = &TileLayer>| {
            let mut any = Vec::new();
            for layer in layers {
                any.resize(layer.ids.len(), false);
                any.iter_mut().zip(layer.ids).for_each(|(has, &id)| *has |= id != 0);
            }
            any
        };
        if let Some(ground) = holding(Holds::Ground).next() {
            let has_surface = any_of(&mut holding(Holds::Surface));
            let steps =
                holding(Holds::Raised).flat_map(|it| it.ids.iter().zip(ground.ids).enumerate());
            let shown = steps
                .filter(|&(cell, (&step, _))| step != 0 && has_surface.get(cell) != Some(&true));
            let count = shown.filter(|(_, (step, ground))| step != ground).count();
            self.losses.add(count, "look", "of raised ground, which the ground layer decides");
        }
        // `ground` has each cell's ground for games to read, even where that is on a layer.
        let is_sorted = any_of(&mut holding(Holds::Ground).filter(|it| it.owner.is_some()));
        for layer in layers.iter().filter(|it| it.holds != Some(Holds::Surface)) {
            let skipped = if (layer.holds, layer.owner) == (Some(Holds::Ground), None) {
                &is_sorted[..]
            } else {
                &[]
            };
            (self.add_layer(*layer, skipped, stacks)).map_err(|cause| {
                ImportError::InLayer(layer.layer.meta.name.clone(), cause.into())
            })?;
        }
        Ok(())
    }

    fn add_layer(
        &mut self,
        source: TileLayer,
        skipped: &[bool],
        stacks: &mut Stacks,
    ) -> Result<(), ImportError> {
        let TileLayer { layer, ids, holds, owner, level } = source;
        let first_cell = stacks.first_cell(level);
        let pinned = holds.filter(|_| is_set(&layer.meta.properties, PINNED)).map(Holds::zone);
        let mut known = FxHashMap::<u32, Option<u32>>::default();
        let mut missing = Vec::new();
        for (cell, &id) in ids.iter().enumerate().filter(|&(_, id)| id & TileId::MASK != 0) {
            let piece = match known.get(&id) {
                _ if skipped.get(cell) == Some(&true) => continue,
                Some(&piece) => piece,
                None if known.len() == MAX_KINDS => {
                    return Err(ImportError::TooMany(MAX_KINDS, "different tiles"));
                }
                None => {
                    let tile = match holds {
                        Some(Holds::Raised) => Some(TileDef::new(RISER, Zone::Bottom)),
                        _ => self.tile(TileId(id), holds.map(|holds| (holds, layer)))?,
                    };
                    missing.extend(
                        self.is_past_tileset(TileId(id)).then_some((id & TileId::MASK, cell)),
                    );
                    *known.entry(id).or_insert(tile.map(|tile| {
                        let zone = pinned.unwrap_or(tile.zone);
                        stacks.register(zone, tile.element(zone, &self.catalog).with_layer(owner))
                    }))
                }
            };
            match piece {
                Some(piece) => stacks.push(first_cell + cell, piece)?,
                None => self.losses.add(1, "tile", "that our tileset lacks"),
            }
        }
        if let Some(&(id, index)) = missing.first() {
            let (index, width) = (index as i32, self.map.size.width());
            let (cell, name) =
                (Cell::new(index % width, index / width).on(level), &layer.meta.name);
            let others = if missing.len() > 1 {
                format!(", nor {}", counted(missing.len() - 1, "other"))
            } else {
                String::new()
            };
            self.warnings.push(Warning::new(format_args!(
                "in the layer {name:?}, no tileset has the tile {id} at {cell}{others}"
            )));
        }
        Ok(())
    }

    /// A tileset that couldn't be read has a warning of its own.
    fn is_past_tileset(&self, id: TileId) -> bool {
        self.map.tilesets.locate(id).is_none_or(|(set, number)| {
            let is_read = set.count > 0 || set.tiles.values().any(|tile| tile.image.is_some());
            set.frame(number).is_none() && is_read
        })
    }

    /// What the tile `id` stands for, unless it is a gap in a tileset of ours. `generated` is its
    /// layer, if an export made that.
    pub(super) fn tile(
        &mut self,
        id: TileId,
        generated: Option<(Holds, &Layer)>,
    ) -> Result<Option<TileDef>, ImportError> {
        let Some((set, number)) =
            self.map.tilesets.locate(id).filter(|it| self.origin.has_generated(it.0))
        else {
            let tile_type = generated
                .map_or(TileType::PLAIN, |(holds, layer)| self.tile_type(id, holds, layer));
            let kind = self.catalog.tile_kind(TileKind { id, tile_type });
            return Ok(Some(TileDef::new(kind.name(), tile_type.stance.zone())));
        };
        if let Some(tile_list) = self.fallback_tiles.as_ref().filter(|_| self.origin.has_lost(set))
        {
            return Ok(tile_list.tiles().get(number as usize).cloned());
        }
        let Some(tile) = set.tiles.get(&number) else { return Ok(None) };
        self.losses.add(id.flips().contains(&true).into(), "flip", "of our own tiles");
        let tile = fields::take(&mut tile.properties.clone(), Fields::new());
        tile.map(Some).map_err(|it| ImportError::InTile(number, set.name.clone(), it))
    }

    /// That of another tileset's tile on a layer that an export generated.
    fn tile_type(&self, id: TileId, holds: Holds, layer: &Layer) -> TileType {
        let (own, properties) =
            (self.catalog.tile_usage(id).unwrap_or_default(), &layer.meta.properties);
        if holds == Holds::Ground {
            return TileType { stance: Stance::Ground, usage: own };
        }
        let usage = own.max(Usage::of("", properties).unwrap_or_default());
        let is_tall =
            self.catalog.tile_entry(id).is_some_and(|it| it.definition().group == Group::Prop);
        let stance = match text(properties, STANCE).and_then(|name| name.parse().ok()) {
            Some(stance) => stance,
            None if !layer.visible => Stance::Hidden,
            None if usage == Usage::Solid || is_tall && usage == Usage::Plain => Stance::Standing,
            None => Stance::Flat,
        };
        TileType { stance, usage }
    }
}
