//! How a kind of roof looks. Its shape follows from the cells that it covers.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::file::is_default;
use crate::grid::Colour;

/// The style and material of a roof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RoofLook {
    /// How it ends.
    pub style: RoofStyle,
    /// What it is covered with.
    pub covering: RoofCovering,
    /// The colour of that.
    pub colour: Colour,
    /// How many units it rises over one cell, unless the building is too wide for that.
    #[serde(default = "usual_pitch")]
    pub pitch: u8,
    /// Whether a roof of some size gets a chimney.
    #[serde(default, skip_serializing_if = "is_default")]
    pub chimney: bool,
}

impl RoofLook {
    /// The pitches that a roof can have.
    pub const PITCHES: RangeInclusive<u8> = 8..=48;

    /// A roof of the usual pitch, with no chimney.
    pub fn new(style: RoofStyle, covering: RoofCovering, colour: Colour) -> Self {
        Self { style, covering, colour, pitch: usual_pitch(), chimney: false }
    }
}

fn usual_pitch() -> u8 {
    24
}

/// The shape of a roof. Over a round room, one that slopes is a cone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum RoofStyle {
    /// Each wing ends in a wall that goes up to the ridge.
    Gabled,
    /// It slopes down to every wall.
    Hipped,
    /// It is level, and has battlements.
    Flat,
}

/// The texture of a roof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum RoofCovering {
    /// Small, with rounded ends.
    Tiles,
    /// Broad and square.
    Slates,
    /// Straw, in thick layers.
    Thatch,
}

#[cfg(test)]
mod tests {
    use crate::catalog::definition::{Definition, DefinitionError};

    fn checked(fields: &str, pitch: u8) -> Result<(), DefinitionError> {
        let look =
            format!(r##"(style: Hipped, covering: Slates, colour: "#4f9c86", pitch: {pitch})"##);
        let text = format!(r#"(name: "mine:copper-roof", {fields}, look: Roof({look}))"#);
        ron::from_str::<Definition>(&text).unwrap().validate_content()
    }

    #[test]
    fn a_pack_s_roof_needs_the_group_the_trait_one_cell_and_a_sane_pitch() {
        let roof = "group: Roof, traits: [Roof]";
        assert_eq!(checked(roof, 32), Ok(()));
        assert_eq!(
            [0, 200].map(|pitch| checked(roof, pitch)),
            [const { Err(DefinitionError::Pitch) }; 2]
        );
        let large = format!("{roof}, footprint: (across: 2, along: 1)");
        for fields in ["group: Roof", "group: Prop", "group: Prop, traits: [Roof]", &large] {
            assert_eq!(checked(fields, 32), Err(DefinitionError::Roof), "{fields}");
        }
    }
}
