//! A sprite's frames by state, facing and time.

use serde::{Deserialize, Serialize};

use super::Frame;
use crate::file::{is_default, is_one, one};
use crate::grid::Direction;

/// The frames of one state, for one facing or for all.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct AnimationClip {
    /// One of the constants here, or any name of your own, in any letter case.
    pub state: String,
    /// The way that it faces while the camera isn't turned. Without one, it is for every facing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub facing: Option<Facing>,
    /// What follows its last frame.
    #[serde(default, skip_serializing_if = "is_default")]
    pub playback: Playback,
    /// Its frames, in order.
    pub frames: Vec<Strip>,
}

impl AnimationClip {
    /// At rest: a closed door, a burning torch, a figure that stands.
    pub const IDLE: &str = "idle";
    /// A figure on the move.
    pub const WALK: &str = "walk";
    /// A figure that strikes or shoots.
    pub const STRIKE: &str = "strike";
    /// A figure that is hit.
    pub const HIT: &str = "hit";
    /// A figure that falls. Its last frame is how it lies.
    pub const DIE: &str = "die";
    /// An open door or chest, or a sprung trap.
    pub const OPEN: &str = "open";
    /// A wall that is cut away.
    pub const CUT: &str = "cut";

    /// A loop of `frames` for every facing.
    pub fn new(state: impl Into<String>, frames: Vec<Strip>) -> Self {
        Self { state: state.into(), facing: None, playback: Playback::Loop, frames }
    }
}

/// What follows a clip's last frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Playback {
    /// The first.
    #[default]
    Loop,
    /// Nothing: the last frame stays.
    Once,
    /// The same frames backwards, and then forwards again.
    BackAndForth,
}

/// One frame, or several of one size that lie side by side from left to right.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Strip {
    /// Its picture, if that isn't the sprite's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub image: Option<String>,
    /// The first frame's left side.
    #[serde(default, skip_serializing_if = "is_default")]
    pub x: u32,
    /// Its top.
    #[serde(default, skip_serializing_if = "is_default")]
    pub y: u32,
    /// The width of one frame.
    pub width: u32,
    /// Its height.
    pub height: u32,
    /// How many frames there are.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub count: u16,
    /// How long each is shown.
    #[serde(default = "usual_time", skip_serializing_if = "is_usual_time")]
    pub milliseconds: u16,
    /// How far right and down it is drawn, in its pixels, as when its margins were trimmed off.
    #[serde(default, skip_serializing_if = "is_default")]
    pub offset: [i16; 2],
    /// Whether it was turned a quarter clockwise to be packed. `width` and `height` are as it lies.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rotated: bool,
}

fn usual_time() -> u16 {
    100
}

fn is_usual_time(milliseconds: &u16) -> bool {
    *milliseconds == usual_time()
}

/// The frame alone, for a tenth of a second.
impl From<Frame> for Strip {
    fn from(Frame { x, y, width, height }: Frame) -> Self {
        let (milliseconds, offset) = (usual_time(), [0; 2]);
        Self { image: None, x, y, width, height, count: 1, milliseconds, offset, rotated: false }
    }
}

impl Strip {
    /// Its frame at this place, counted from 0.
    pub(crate) fn frame(&self, nth: u16) -> Frame {
        let x = self.x.saturating_add(self.width.saturating_mul(nth.into()));
        Frame { x, y: self.y, width: self.width, height: self.height }
    }

    /// The width and height of a frame as it is drawn.
    pub(crate) fn drawn_size(&self) -> [u32; 2] {
        if self.rotated { [self.height, self.width] } else { [self.width, self.height] }
    }

    /// The same frames in as few strips as they go into.
    pub(crate) fn joined(strips: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for strip in strips {
            let follows = |last: &&mut Self| {
                strip
                    == Self { x: last.frame(last.count).x, count: strip.count, ..Self::clone(last) }
            };
            match all.last_mut().filter(follows) {
                Some(last) => last.count = last.count.saturating_add(strip.count),
                None => all.push(strip),
            }
        }
        all
    }
}

/// One of eight ways to face on the map. In the isometric view, south is down and to the left,
/// and south-east is straight down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each is its name")]
pub enum Facing {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Facing {
    /// All eight, clockwise from north.
    pub const ALL: [Self; 8] = [
        Self::North,
        Self::NorthEast,
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
    ];

    /// The one that is nearest to a way that goes this far east and this far south.
    pub fn towards(east: f32, south: f32) -> Self {
        Self::North.turned((east.atan2(-south) / std::f32::consts::FRAC_PI_4).round() as i32)
    }

    /// This facing after `eighths` of a turn clockwise.
    #[must_use]
    pub const fn turned(self, eighths: i32) -> Self {
        Self::ALL[((self as i32).wrapping_add(eighths) & 7) as usize]
    }

    /// What a picture of it shows once it is flipped left to right.
    pub(crate) const fn mirrored(self) -> Self {
        Self::West.turned(-(self as i32))
    }

    /// How many eighths of a turn it is from `other`, the shorter way round.
    pub(crate) fn angle_to(self, other: Self) -> u8 {
        let apart = (self as u8).abs_diff(other as u8);
        apart.min(8 - apart)
    }
}

impl From<Direction> for Facing {
    fn from(direction: Direction) -> Self {
        Self::North.turned(2 * direction as i32)
    }
}

/// A moment of a clip.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ClipTime {
    /// This long after it began, by its frames' own durations.
    Seconds(f32),
    /// This share of the way through it, from 0 to 1.
    Share(f32),
}
