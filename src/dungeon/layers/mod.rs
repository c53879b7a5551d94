//! Layers: how a person or another tool has sorted a dungeon's elements and objects. Zones say what
//! a thing is; a layer has an order, can be hidden, locked and faded, and has a role for its tiles.

mod arrange;
mod role;
mod table;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Markup;
use crate::file::{is_default, is_one, one};
use crate::grid::{LayerId, Value};
pub(crate) use arrange::Arranger;
pub use arrange::LayerError;
pub use role::Role;
pub(crate) use table::{LayerState, Layers};

/// A named part of a dungeon.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Layer {
    /// What its elements and objects name it by.
    pub id: LayerId,
    /// What people call it.
    pub name: String,
    /// What it holds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub holds: LayerContent,
    /// The group that it is in, which comes before it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub group: Option<LayerId>,
    /// What its Tiled tiles and its shapes do in play. Set it with
    /// [`Dungeon::set_layer_role`](super::Dungeon::set_layer_role).
    #[serde(default, skip_serializing_if = "is_default")]
    pub role: Role,
    /// Whether `role` is only a guess from its name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) guessed: bool,
    /// Whether it is solid and only marks collision, so that play doesn't show it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) marks_collision: bool,
    /// Whether it is left undrawn. It blocks all the same.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// Whether the editor leaves it as it is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub locked: bool,
    /// From 0 for clear to 1 for solid.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub opacity: f64,
    /// The red, green, blue and alpha that its tiles are multiplied by.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tint: Option<[u8; 4]>,
    /// How far right and down it is drawn, in pixels at 1:1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub offset: [f64; 2],
    /// The user's own keys and values.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: BTreeMap<String, Value>,
    /// Whether it lies beneath the elements that are on no layer, as an imported map's layers do.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) beneath: bool,
    #[serde(default, skip_serializing_if = "Markup::is_empty")]
    pub(crate) tiled: Markup,
}

// Its numbers are finite, or the dungeon is refused.
impl Eq for Layer {}

/// What a [`Layer`] holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum LayerContent {
    /// Elements of the grid.
    #[default]
    Elements,
    /// [`Object`](super::Object)s.
    Objects {
        /// Whether they are drawn in the order of the list, and not from the top of the screen down.
        #[serde(default, skip_serializing_if = "is_default")]
        in_order: bool,
    },
    /// One picture of a Tiled map.
    Image {
        /// Its place among the tilesets' pictures.
        picture: Option<usize>,
        /// Where its top left corner is before the layer's offset, in cells.
        corner: [f64; 2],
        /// Whether it repeats across, and down.
        repeats: [bool; 2],
    },
    /// Other layers.
    Group,
}

impl Layer {
    /// An empty layer, which is shown as it is.
    pub fn new(id: LayerId, name: impl Into<String>, holds: LayerContent) -> Self {
        Self {
            id,
            name: name.into(),
            holds,
            group: None,
            role: Role::default(),
            guessed: false,
            marks_collision: false,
            hidden: false,
            locked: false,
            opacity: 1.0,
            tint: None,
            offset: [0.0; 2],
            properties: BTreeMap::new(),
            beneath: false,
            tiled: Markup::default(),
        }
    }

    pub(crate) fn holds_elements(&self) -> bool {
        self.holds == LayerContent::Elements
    }

    pub(crate) fn holds_objects(&self) -> bool {
        matches!(self.holds, LayerContent::Objects { .. })
    }

    /// The roles that mean something for what it holds.
    pub(crate) fn roles(&self) -> &'static [Role] {
        match self.holds {
            LayerContent::Elements => Role::ALL,
            LayerContent::Objects { .. } => {
                &[Role::Road, Role::Water, Role::Solid, Role::Decoration, Role::Overhead]
            }
            _ => &[],
        }
    }
}
