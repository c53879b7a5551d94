//! A kind as the catalog, a pack or a dungeon file writes it.

use serde::{Deserialize, Serialize};

use super::{DeclarationError, Field, Group, Look, RoofLook, Sprite, TerrainSet};
use crate::file::{is_default, is_one, one};
use crate::grid::{Footprint, Kind, Light, Trait, Traits};
use crate::words::{capitalised, readable};

pub(crate) const MAX_LIGHT_STRENGTH: f32 = 8.0;

/// Everything about a kind of element.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Definition {
    /// The name that files use.
    pub name: String,
    /// Where the palette lists it, and so which zone it goes in.
    pub group: Group,
    /// What is true of it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub traits: Traits,
    /// What a step onto it or through it costs, from 1 to [`Kind::MAX_WALKING_COST`].
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub walking_cost: u32,
    /// How tall it is, in units of which a cell is 32 wide.
    #[serde(default, skip_serializing_if = "is_default")]
    pub height: u8,
    /// The cells or edges that it covers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub footprint: Footprint,
    /// How far from its place it is drawn, in units: to its side, to its front, and up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub offset: [i8; 3],
    /// The light that it gives.
    #[serde(default, skip_serializing_if = "is_default")]
    pub light: Option<Light>,
    /// Another kind, such as `knight`, that is drawn as this one wherever it appears.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stands_in_for: Option<String>,
    /// The scene that a Godot export puts in its place, such as `res://goblin.tscn`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub godot_scene: Option<String>,
    /// The values that each of its elements has.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<Field>,
    /// Whether it only takes an earlier kind of its name out of the catalog.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) removed: bool,
    /// How it is drawn.
    pub look: Look,
}

impl Definition {
    /// A kind with no traits, no height and no light, that covers one cell.
    pub fn new(name: impl Into<String>, group: Group, look: Look) -> Self {
        Self {
            name: name.into(),
            group,
            traits: Traits::NONE,
            walking_cost: 1,
            height: 0,
            footprint: Footprint::ONE,
            offset: [0; 3],
            light: None,
            stands_in_for: None,
            godot_scene: None,
            fields: Vec::new(),
            removed: false,
            look,
        }
    }

    /// Its name as people read it: `brick-wall` is "Brick wall".
    pub fn title(&self) -> String {
        match &self.look {
            Look::Tile(_, own) if !own.is_empty() => own.clone(),
            _ => title(&self.name),
        }
    }

    pub(super) fn kind(&self) -> Kind {
        Kind::new(&self.name, self.traits, self.height, self.footprint, self.light)
            .with_walking_cost(self.walking_cost)
    }

    /// Checks a kind that isn't built in.
    pub(crate) fn validate(&self) -> Result<(), KindError> {
        let prefixed =
            if self.name.contains(':') { Ok(()) } else { Err(DefinitionError::BareName) };
        let checked = prefixed.and_then(|()| self.validate_content());
        checked.map_err(|cause| KindError { name: self.name.clone(), cause })
    }

    /// Checks all but its name.
    pub(crate) fn validate_content(&self) -> Result<(), DefinitionError> {
        let Footprint { across, along } = self.footprint;
        let sides = 1..=Footprint::MAX_SIDE;
        if !sides.contains(&across) || !sides.contains(&along) {
            return Err(DefinitionError::Footprint);
        }
        if self.group.zone().is_none() && along != 1 {
            return Err(DefinitionError::DeepSide);
        }
        if self.traits.custom().count() > Traits::MAX_CUSTOM {
            return Err(DefinitionError::CustomTraits);
        }
        if !(1..=Kind::MAX_WALKING_COST).contains(&self.walking_cost) {
            return Err(DefinitionError::WalkingCost);
        }
        if self.light.is_some_and(|light| !(0.0..=MAX_LIGHT_STRENGTH).contains(&light.strength)) {
            return Err(DefinitionError::LightStrength);
        }
        Field::validate_all(&self.fields)?;
        let is_roof = self.group == Group::Roof;
        if is_roof != self.traits.has(Trait::Roof) || is_roof && self.footprint != Footprint::ONE {
            return Err(DefinitionError::Roof);
        }
        match &self.look {
            Look::Sprite(sprite) => sprite.validate(),
            Look::Roof(_) if !is_roof => Err(DefinitionError::Roof),
            Look::Roof(roof) if !RoofLook::PITCHES.contains(&roof.pitch) => {
                Err(DefinitionError::Pitch)
            }
            _ => Ok(()),
        }
    }
}

/// A kind whose definition is refused.
#[derive(Debug, thiserror::Error)]
#[error("the kind {name:?} {cause}")]
pub(crate) struct KindError {
    pub name: String,
    pub cause: DefinitionError,
}

/// What is wrong with a definition. It displays as the rest of a sentence about the kind.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DefinitionError {
    #[error(transparent)]
    Fields(#[from] DeclarationError),
    #[error("needs a prefix, as in \"mine:crate\"; bare names are built in")]
    BareName,
    #[error("must cover 1 to {} cells each way", Footprint::MAX_SIDE)]
    Footprint,
    #[error("is on a side, so it can only cover more edges across")]
    DeepSide,
    #[error("has more than the limit of {} custom traits", Traits::MAX_CUSTOM)]
    CustomTraits,
    #[error("needs a walking_cost from 1 to {}", Kind::MAX_WALKING_COST)]
    WalkingCost,
    #[error("needs a light strength from 0 to {MAX_LIGHT_STRENGTH}")]
    LightStrength,
    #[error("needs the group Roof, the trait Roof and a footprint of one cell, to be a roof")]
    Roof,
    #[error("needs a pitch from {} to {}", RoofLook::PITCHES.start(), RoofLook::PITCHES.end())]
    Pitch,
    #[error("has {0} frames, and needs 1, 2 or 4")]
    FrameCount(usize),
    #[error("has a clip or a terrain tile with no frames")]
    EmptyClip,
    #[error(
        "has more than the limit of {} frames or {} clips",
        Sprite::MAX_FRAMES,
        Sprite::MAX_CLIPS
    )]
    TooManyFrames,
    #[error("has a frame that names no image")]
    NoImage,
    #[error("needs tiles, and 1 to {} terrains, in its terrain set", TerrainSet::MAX_TERRAINS)]
    EmptyTerrainSet,
    #[error("has a tile with the mark {0}, and fewer terrains than that")]
    UnknownMark(u8),
    #[error("needs weights from 0 to {}", TerrainSet::MAX_WEIGHT)]
    Weight,
    #[error("looks like a terrain, and no terrain set lists it")]
    NoTerrainSet,
    #[error("needs a thickness from 1 to {}", Sprite::MAX_THICKNESS)]
    Thickness,
    #[error("needs cell_pixels from {} to {}", Sprite::SCALES.start(), Sprite::SCALES.end())]
    CellPixels,
    #[error("needs a cell_height from {} to {}", Sprite::SCALES.start() / 2, Sprite::SCALES.end() / 2)]
    CellHeight,
    #[error("needs frames of 1 to {most} pixels each way, at its scale")]
    FrameSize { most: u32 },
}

pub(crate) fn title(name: &str) -> String {
    capitalised(&readable(name).replace('_', " "))
}
