//! Converts the tiles of each layer to elements.

use rustc_hash::FxHashMap;

use super::stacks::Stacks;
use super::{ImportError, Importer};
use crate::format::tiled::EXPORT;
use crate::format::tiled::fields::{self, Fields};
use crate::format::tiled::foreign::{STANCE, Stance, TileType, Usage};
use crate::format::tiled::map::{FLIPS, ID_MASK, Layer, is_true, text};
use crate::format::tiled::schema::{HOLDS, PINNED, RISER, Role, TileDef};
use crate::grid::Zone;

/// The most kinds that a map's tiles make, and the most different tiles in one layer.
const MAX_KINDS: usize = 1 << 16;
const TOO_MANY_KINDS: ImportError = ImportError::TooMany(MAX_KINDS, "different tiles");

/// What a layer or an object implies for its tiles.
#[derive(Clone, Copy)]
pub struct TileHints {
    pub stance: Option<Stance>,
    pub usage: Usage,
    pub is_visible: bool,
}

impl TileHints {
    pub fn of(layer: &Layer) -> Self {
        let groups = layer.groups.iter().map(|group| Usage::of_metadata(group));
        Self {
            stance: text(&layer.meta.properties, STANCE).and_then(|name| name.parse().ok()),
            usage: groups.fold(Usage::of_metadata(&layer.meta), Usage::max),
            is_visible: layer.visible,
        }
    }
}

/// Why a tile is not imported.
pub type SkipReason = &'static str;

impl Importer<'_> {
    pub(super) fn stacks(&mut self) -> Result<Stacks, ImportError> {
        let map = self.map;
        let role = |layer: &Layer| {
            text(&layer.meta.properties, HOLDS)?.parse().ok().filter(|_| self.is_ours)
        };
        let mut layers: Vec<_> =
            map.tile_layers().map(|(layer, ids)| (role(layer), layer, ids)).collect();
        if let Some((first @ None, ..)) = layers.first_mut().filter(|_| !self.is_ours) {
            *first = Some(Role::Ground);
        }
        layers.retain(|(role, ..)| *role != Some(Role::Buildable));
        layers.sort_by_key(|(role, ..)| match role {
            Some(Role::Raised) => 0,
            Some(Role::Under) => 1,
            Some(Role::Ground) => 2,
            _ => 3,
        });
        let shifted = layers.iter().filter(|it| !self.is_ours && it.1.offset != glam::DVec2::ZERO);
        self.losses.add(shifted.count(), "offset", "of tile layers");

        let with_role = |wanted| layers.iter().filter(move |it| it.0 == Some(wanted));
        if let Some((.., ground)) = with_role(Role::Ground).next() {
            let mut has_surface = vec![false; ground.len()];
            for (.., ids) in with_role(Role::Surface) {
                has_surface.iter_mut().zip(*ids).for_each(|(has, &id)| *has |= id != 0);
            }
            let cells = || ground.iter().zip(&has_surface);
            let steps = with_role(Role::Raised).flat_map(|(.., ids)| ids.iter().zip(cells()));
            let shown = steps.filter(|&(&step, (_, &has_surface))| step != 0 && !has_surface);
            let count = shown.filter(|(step, (ground, _))| step != ground).count();
            self.losses.add(count, "look", "of raised ground, which the ground layer decides");
        }
        layers.retain(|(role, ..)| *role != Some(Role::Surface));

        let mut stacks = Stacks::new(map.size);
        for (role, layer, ids) in layers {
            (self.add_layer(role, layer, ids, &mut stacks))
                .map_err(|cause| ImportError::InLayer(layer.meta.name.clone(), cause.into()))?;
        }
        Ok(stacks)
    }

    fn add_layer(
        &mut self,
        role: Option<Role>,
        layer: &Layer,
        ids: &[u32],
        stacks: &mut Stacks,
    ) -> Result<(), ImportError> {
        let hints = match role {
            Some(Role::Ground) => {
                TileHints { stance: Some(Stance::Ground), usage: Usage::Plain, is_visible: true }
            }
            _ => TileHints::of(layer),
        };
        let is_pinned = layer.meta.properties.get(PINNED).is_some_and(is_true);
        let pinned = role.filter(|_| is_pinned).map(Role::zone);
        let mut known = FxHashMap::<u32, Result<u32, SkipReason>>::default();
        for (cell, &id) in ids.iter().enumerate().filter(|&(_, id)| id & ID_MASK != 0) {
            let piece = match known.get(&id) {
                Some(&piece) => piece,
                None if known.len() == MAX_KINDS => return Err(TOO_MANY_KINDS),
                None => {
                    let tile = match role {
                        Some(Role::Raised) => Ok(TileDef::new(RISER, Zone::Bottom)),
                        _ => self.tile(id, hints)?,
                    };
                    let piece = tile.map(|tile| stacks.register(pinned.unwrap_or(tile.zone), tile));
                    *known.entry(id).or_insert(piece)
                }
            };
            match piece {
                Ok(piece) => stacks.push(cell, piece)?,
                Err(reason) => self.losses.add(1, "tile", reason),
            }
        }
        Ok(())
    }

    pub(super) fn tile(
        &mut self,
        id: u32,
        hints: TileHints,
    ) -> Result<Result<TileDef, SkipReason>, ImportError> {
        const UNKNOWN: SkipReason = "that no tileset has";
        let Some((set, number)) = self.map.tile(id) else { return Ok(Err(UNKNOWN)) };
        if let Some(tile_list) = &self.fallback_tiles {
            return Ok(tile_list.tiles().get(number as usize).cloned().flatten().ok_or(UNKNOWN));
        }
        if set.properties.contains_key(EXPORT) {
            let Some(tile) = set.tiles.get(&number) else { return Ok(Err(UNKNOWN)) };
            let is_flipped = FLIPS.iter().any(|bit| id & bit != 0);
            self.losses.add(is_flipped.into(), "flip", "of our own tiles");
            let tile = fields::take(&mut tile.properties.clone(), Fields::new());
            return tile.map(Ok).map_err(|it| ImportError::InTile(number, set.name.clone(), it));
        }

        let usage = hints.usage.max(self.foreign.usage(id));
        let (projection, frame) = (self.map.projection, self.foreign.frame(id));
        let rise = |height: u32| i64::from(height) - i64::from(set.offset[1]);
        let is_tall = projection.is_isometric()
            && frame.is_some_and(|(_, it)| rise(it.height) > projection.cell[1].into());
        let stance = match hints.stance {
            _ if !hints.is_visible && hints.stance.is_none() && !usage.blocks() => {
                return Ok(Err("in hidden layers"));
            }
            Some(stance) => stance,
            None if !hints.is_visible => Stance::Hidden,
            None if usage == Usage::Solid || is_tall && usage == Usage::Plain => Stance::Standing,
            None => Stance::Flat,
        };
        let definition = self.foreign.definition(id, TileType { stance, usage });
        let tile = TileDef::new(&definition.name, stance.zone());
        self.kinds.insert(definition.name.clone(), definition);
        if self.kinds.len() > MAX_KINDS { Err(TOO_MANY_KINDS) } else { Ok(Ok(tile)) }
    }
}
