//! One thing in a zone's stack.

use std::num::NonZeroU16;
use std::sync::Arc;

use derive_more::{Display, From, Into};
use serde::{Deserialize, Serialize};

use super::{Bend, Direction, Footprint, Kind, Light, Properties, Trait};

/// A kind, a facing, and optional properties.
///
/// An element in a side zone always faces into its block, whatever its own facing says.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Element {
    kind: Kind,
    facing: Direction,
    part: Part,
    open: bool,
    layer: Option<LayerId>,
    extras: Option<Arc<Extras>>,
}

/// What few elements have, kept apart so that the others stay small.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Extras {
    properties: Properties,
    bend: Bend,
}

/// The number by which elements and objects name their layer. It is never 0.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct LayerId(NonZeroU16);

impl LayerId {
    /// The id with this number, if it is from 1 to 65,535.
    pub fn new(number: u32) -> Option<Self> {
        NonZeroU16::new(number.try_into().ok()?).map(Self)
    }

    /// Its number.
    pub fn number(self) -> u32 {
        self.0.get().into()
    }
}

/// Which of its kind's cells an element is. Something that covers several cells has an element
/// in each, so that a block alone says what blocks it; the one at [`Part::ANCHOR`] is drawn, and
/// holds the text, the key and the id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, From, Into, Serialize, Deserialize)]
#[serde(from = "(u8, u8)", into = "(u8, u8)")]
pub struct Part {
    /// Cells to the side of the anchor: east of it when facing south.
    pub across: u8,
    /// Cells in front of the anchor.
    pub along: u8,
}

impl Part {
    /// The part that the others are counted from.
    pub const ANCHOR: Self = Self { across: 0, along: 0 };
}

impl Element {
    /// An element of `kind`: closed, facing south, and with no properties.
    pub fn new(kind: Kind) -> Self {
        let (facing, part) = (Direction::South, Part::ANCHOR);
        Self { kind, facing, part, open: false, layer: None, extras: None }
    }

    /// What it is.
    pub fn kind(&self) -> &Kind {
        &self.kind
    }

    /// Whether its kind has `one`.
    pub fn has(&self, one: Trait) -> bool {
        self.kind.has(one)
    }

    /// The way it faces.
    pub fn facing(&self) -> Direction {
        self.facing
    }

    /// Which of its kind's cells this is.
    pub fn part(&self) -> Part {
        self.part
    }

    /// Whether it covers several cells or edges.
    pub(crate) fn is_large(&self) -> bool {
        self.kind.footprint() != Footprint::ONE
    }

    /// Whether this door or chest stands open.
    pub fn is_open(&self) -> bool {
        self.open
    }

    /// Whether it is closed and needs a key.
    pub fn is_locked(&self) -> bool {
        !self.open && self.properties().lock.is_some()
    }

    /// Whether it is a trap on the floor that players see, and that a walk springs every time.
    pub(crate) fn is_exposed_trap(&self) -> bool {
        self.has(Trait::Trap)
            && !self.has(Trait::Container)
            && self.kind.traits().has_custom("exposed")
    }

    /// The key that it needs before it opens.
    pub(crate) fn needed_key(&self) -> Option<&String> {
        self.properties().lock.as_ref().filter(|_| self.is_locked())
    }

    /// The key that it is or holds. A key with no name goes by its kind's, so a lock can name it.
    pub(crate) fn key_name(&self) -> Option<&str> {
        self.properties().key.as_deref().or(self.has(Trait::Key).then(|| self.kind().name()))
    }

    /// The light that it gives, unless it is doused.
    pub fn light(&self) -> Option<&Light> {
        self.kind.light().filter(|_| !self.properties().doused)
    }

    /// The layer that it has been sorted into, if any.
    pub fn layer(&self) -> Option<LayerId> {
        self.layer
    }

    /// This element on another layer, or on none.
    #[must_use]
    pub fn with_layer(self, layer: Option<LayerId>) -> Self {
        Self { layer, ..self }
    }

    /// Its own properties.
    pub fn properties(&self) -> &Properties {
        self.extras.as_deref().map_or(Properties::NONE, |extras| &extras.properties)
    }

    /// How far it is drawn from its edge, if it is a wall or a door on a side.
    pub fn bend(&self) -> Bend {
        self.extras.as_deref().map_or_else(Bend::default, |extras| extras.bend)
    }

    /// This element, bent so.
    #[must_use]
    pub fn with_bend(self, bend: Bend) -> Self {
        if bend == self.bend() {
            return self;
        }
        let properties = self.properties().clone();
        self.with_extras(Extras { properties, bend })
    }

    fn with_extras(self, extras: Extras) -> Self {
        let is_plain = extras.properties.is_empty() && extras.bend.is_straight();
        Self { extras: (!is_plain).then(|| Arc::new(extras)), ..self }
    }

    /// This element as another kind.
    #[must_use]
    pub(crate) fn with_kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    /// This element, facing another way.
    #[must_use]
    pub fn with_facing(self, facing: Direction) -> Self {
        Self { facing, ..self }
    }

    /// This element as another of its kind's cells.
    #[must_use]
    #[doc(hidden)]
    pub fn with_part(self, part: Part) -> Self {
        Self { part, ..self }
    }

    /// This element, open or closed.
    #[must_use]
    pub fn with_open(self, open: bool) -> Self {
        Self { open, ..self }
    }

    /// This element after `change` to its properties.
    #[must_use]
    pub fn with_properties(self, change: impl FnOnce(&mut Properties)) -> Self {
        let mut properties = self.properties().clone();
        change(&mut properties);
        let bend = self.bend();
        self.with_extras(Extras { properties, bend })
    }
}

impl From<Kind> for Element {
    fn from(kind: Kind) -> Self {
        Self::new(kind)
    }
}
