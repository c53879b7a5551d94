//! The definition of a box model, as in `assets/models/`. `docs/assets.md` describes it.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Ramp;

/// A way that a model can stand. One that a model lacks is drawn as [`Pose::Rest`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[non_exhaustive]
pub enum Pose {
    /// As it was modelled.
    #[default]
    Rest,
    /// Left foot forward, or wings up.
    StepLeft,
    /// Right foot forward, or wings down.
    StepRight,
    /// A figure at the end of a blow.
    Strike,
    /// A door or a chest, open; or a trap, sprung.
    Open,
    /// A wall cut away, or a fixture with no full wall to hang on.
    Cut,
    /// A weapon that has just fired.
    Recoil,
    /// Lying on the ground. Any figure that can step has it: its own, or else it is tipped over.
    Fallen,
}

/// A model made of boxes, in named parts that its poses move.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Model {
    pub class: Class,
    /// The radius of a round shadow under it.
    pub shadow: u8,
    /// How far from the middle of its cell it may stand, so that a wood isn't a lattice.
    pub jitter: u8,
    /// How high a figure in its cell stands.
    pub tread: u8,
    /// Whether, as a wall, it goes on down to lower ground beside it.
    pub footing: bool,
    /// The wall whose posts it shares, if it is a window in that one.
    pub posts_of: Option<String>,
    /// From above, how far it is tipped away from its own front to show it, as a slope.
    pub lean: Option<f32>,
    pub parts: Vec<(String, Vec<Primitive>)>,
    /// Parts that only a pose shows.
    pub hidden: Vec<String>,
    pub poses: BTreeMap<Pose, Vec<PoseChange>>,
}

/// From and to, along one axis.
type Span = (i32, i32);

#[derive(Debug, Deserialize)]
pub enum Primitive {
    Box(Ramp, f32, Span, Span, Span, Vec<Flag>),
    /// Recolours what earlier boxes have filled.
    Paint(Ramp, f32, Span, Span, Span, Vec<Flag>),
    /// Empties what earlier boxes have filled.
    Carve(Span, Span, Span, Vec<Flag>),
    /// A flame of this height, standing on this point.
    Flame(Ramp, u8, (i32, i32, i32)),
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Flag {
    /// Also mirrored in x.
    MirrorX,
    /// Also mirrored in y.
    MirrorY,
    /// Also with x and y swapped, after any mirroring.
    Crossed,
    Glow,
    Like(Pattern),
}

#[derive(Debug, Deserialize)]
pub enum PoseChange {
    Show(String),
    Hide(String),
    Move(String, (i32, i32, i32)),
    /// Clockwise quarter turns about an upright axis through this x and y.
    Turn(String, i32, (i32, i32)),
    /// A quarter turn forwards, about a level axis through this y and z.
    Tip(String, (i32, i32)),
}

/// What a pixel shows, which decides its outline and how it takes light.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
pub enum Class {
    #[serde(skip)]
    Empty,
    Ground,
    Wall,
    /// Outlined like a wall, and left as dark as the night around it.
    Scenery,
    #[default]
    Prop,
    Figure,
    /// Ground that gleams even in shadow.
    Water,
}

/// The texture of a box's faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Pattern {
    Plain,
    /// Lying boards.
    Planks,
    /// Upright boards, or a column's flutes.
    Boards,
    /// Small cut stones.
    Blocks,
    /// Large cut stones.
    Ashlar,
    Bricks,
    /// Long stones on top of a wall.
    Coping,
    Rock,
    Speckle,
    Leaves,
    /// Old stone, with patches of moss.
    Mossy,
    /// Upright furrows.
    Bark,
    /// A hanging chain.
    Links,
    /// The spines of books, in many colours.
    Books,
}
