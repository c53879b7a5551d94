//! What each tile of each layer stands for.

use rustc_hash::FxHashMap;

use super::stacks::{Piece, Stacks};
use super::{ImportError, Importer};
use crate::format::tiled::EXPORT;
use crate::format::tiled::fields::{self, Fields};
use crate::format::tiled::foreign::{Meaning, STANCE, Sense, Stance};
use crate::format::tiled::map::{FLIPS, ID_MASK, Layer, is_set, text};
use crate::format::tiled::schema::{HOLDS, Motif, PINNED, RISER, Role};
use crate::grid::Zone;

/// The most kinds that a map's tiles make, and the most different tiles in one layer.
const MAX_KINDS: usize = 1 << 16;
const TOO_MANY_KINDS: ImportError = ImportError::TooMany(MAX_KINDS, "different tiles");

/// What a layer or an object says of its tiles.
#[derive(Clone, Copy)]
pub struct Setting {
    pub stance: Option<Stance>,
    pub sense: Sense,
    pub is_visible: bool,
}

impl Setting {
    pub fn of(layer: &Layer) -> Self {
        let groups = layer.groups.iter().map(|group| Sense::of_label(group));
        Self {
            stance: text(&layer.label.properties, STANCE).and_then(|name| Stance::named(&name)),
            sense: groups.fold(Sense::of_label(&layer.label), Sense::max),
            is_visible: layer.visible,
        }
    }
}

/// Why a tile stands for nothing.
pub type Omission = &'static str;

impl Importer<'_> {
    pub(super) fn stacks(&mut self) -> Result<Stacks, ImportError> {
        let map = self.map;
        let role = |layer: &Layer| {
            Role::named(&text(&layer.label.properties, HOLDS)?).filter(|_| self.is_ours)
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
        let shifted = layers
            .iter()
            .filter(|(_, layer, _)| !self.is_ours && layer.offset != glam::DVec2::ZERO);
        self.losses.add(shifted.count(), "offset", "of tile layers");

        let with_role = |wanted| layers.iter().filter(move |it| it.0 == Some(wanted));
        if let Some((.., ground)) = with_role(Role::Ground).next() {
            let steps = with_role(Role::Raised).flat_map(|(.., ids)| ids.iter().zip(*ground));
            let count = steps.filter(|&(&step, &ground)| step != 0 && step != ground).count();
            self.losses.add(count, "look", "of raised ground, which the ground layer decides");
        }

        let mut stacks = Stacks::new(map.size);
        for (role, layer, ids) in layers {
            (self.add_layer(role, layer, ids, &mut stacks))
                .map_err(|cause| ImportError::InLayer(layer.label.name.clone(), cause.into()))?;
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
        let setting = match role {
            Some(Role::Ground) => {
                Setting { stance: Some(Stance::Ground), sense: Sense::Plain, is_visible: true }
            }
            _ => Setting::of(layer),
        };
        let pinned = role.filter(|_| is_set(&layer.label.properties, PINNED)).map(Role::zone);
        let mut known = FxHashMap::<u32, Result<u32, Omission>>::default();
        for (cell, &id) in ids.iter().enumerate().filter(|&(_, id)| id & ID_MASK != 0) {
            let piece = match known.get(&id) {
                Some(&piece) => piece,
                None if known.len() == MAX_KINDS => return Err(TOO_MANY_KINDS),
                None => {
                    let motif = match role {
                        Some(Role::Raised) => Ok(Motif::new(RISER, Zone::Bottom)),
                        _ => self.motif(id, setting)?,
                    };
                    let piece =
                        motif.map(|motif| Piece { zone: pinned.unwrap_or(motif.zone), motif });
                    *known.entry(id).or_insert(piece.map(|piece| stacks.enrol(piece)))
                }
            };
            match piece {
                Ok(piece) => stacks.push(cell, piece)?,
                Err(reason) => self.losses.add(1, "tile", reason),
            }
        }
        Ok(())
    }

    pub(super) fn motif(
        &mut self,
        id: u32,
        setting: Setting,
    ) -> Result<Result<Motif, Omission>, ImportError> {
        const UNKNOWN: Omission = "that no tileset has";
        let Some((index, number)) = self.map.tile(id) else { return Ok(Err(UNKNOWN)) };
        let set = &self.map.tilesets[index];
        if let Some(sheet) = &self.spare_sheet {
            return Ok(sheet.tiles().get(number as usize).cloned().flatten().ok_or(UNKNOWN));
        }
        if set.properties.contains_key(EXPORT) {
            let Some(tile) = set.tiles.get(&number) else { return Ok(Err(UNKNOWN)) };
            let is_flipped = FLIPS.iter().any(|bit| id & bit != 0);
            self.losses.add(is_flipped.into(), "flip", "of our own tiles");
            let motif = fields::take(&mut tile.properties.clone(), Fields::new());
            return motif.map(Ok).map_err(|it| ImportError::InTile(number, set.name.clone(), it));
        }

        let sense = setting.sense.max(self.foreign.sense(id));
        let (plane, frame) = (self.map.plane, self.foreign.frame(id));
        let rise = |height: u32| i64::from(height) - i64::from(set.offset[1]);
        let is_tall = plane.is_isometric()
            && frame.is_some_and(|(_, it)| rise(it.height) > plane.cell[1].into());
        let stance = match setting.stance {
            _ if !setting.is_visible && setting.stance.is_none() && !sense.blocks() => {
                return Ok(Err("in hidden layers"));
            }
            Some(stance) => stance,
            None if !setting.is_visible => Stance::Hidden,
            None if sense == Sense::Solid || is_tall && sense == Sense::Plain => Stance::Standing,
            None => Stance::Flat,
        };
        let definition = self.foreign.definition(id, Meaning { stance, sense });
        let motif = Motif::new(&definition.name, stance.zone());
        self.kinds.insert(definition.name.clone(), definition);
        if self.kinds.len() > MAX_KINDS { Err(TOO_MANY_KINDS) } else { Ok(Ok(motif)) }
    }
}
