//! A sprite's frames, numbered, with every state and facing resolved to the nearest that exists.

use std::sync::Arc;

use glam::{IVec2, UVec2};
use rustc_hash::FxHashMap;

use super::terrain_choice::TerrainIndex;
use super::{AnimationClip, Bitmap, ClipTime, Facing, Frame, Playback, Shape, Sprite, Strip};

#[derive(Debug, Default)]
pub(crate) struct FrameTable {
    pub frames: Vec<SourceFrame>,
    /// One for each terrain tile, in their order, and then one for each clip.
    pub sequences: Vec<Sequence>,
    /// The first is what a missing state falls back to.
    states: Vec<State>,
    pub(super) terrain: Option<TerrainIndex>,
}

/// One frame, and the picture that it is cut from.
#[derive(Clone, Debug)]
pub(crate) struct SourceFrame {
    pub picture: Arc<Bitmap>,
    rect: Frame,
    pub offset: IVec2,
    is_rotated: bool,
}

/// Frames in the order in which they play.
#[derive(Debug)]
pub(crate) struct Sequence {
    pub steps: Vec<Step>,
    pub loops: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    /// Its place in [`FrameTable::frames`].
    pub frame: u16,
    pub milliseconds: u16,
    /// The milliseconds from the sequence's start to its end.
    end: u32,
}

#[derive(Debug)]
struct State {
    name: String,
    by_facing: [FrameChoice; 8],
}

/// The sequence that stands for a state and a facing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct FrameChoice {
    pub sequence: u16,
    /// Whether it is to be flipped left to right.
    pub mirrored: bool,
    /// The quarter turns anticlockwise that its picture lacks, after that.
    pub turns: u8,
}

impl FrameChoice {
    /// The frames of the terrain tile at this place in its set.
    pub fn of_tile(tile: usize) -> Self {
        Self { sequence: tile as u16, ..Self::default() }
    }
}

impl SourceFrame {
    pub fn new(picture: Arc<Bitmap>, strip: &Strip, nth: u16) -> Self {
        let offset = strip.offset.map(i32::from).into();
        Self { picture, rect: strip.frame(nth), offset, is_rotated: strip.rotated }
    }

    /// As it is drawn.
    pub fn size(&self) -> IVec2 {
        let Frame { width, height, .. } = self.rect;
        let size = if self.is_rotated { [height, width] } else { [width, height] };
        UVec2::from(size).as_ivec2()
    }

    /// The pixel `at` from its top left, which is clear outside it.
    #[inline]
    pub fn pixel(&self, at: IVec2) -> [u8; 4] {
        let Frame { x, y, width, height } = self.rect;
        let at = if self.is_rotated { IVec2::new(width as i32 - 1 - at.y, at.x) } else { at };
        match at.as_uvec2().cmplt(UVec2::new(width, height)).all() {
            true => self.picture.pixel(x + at.x as u32, y + at.y as u32),
            false => [0; 4],
        }
    }

    /// The rectangle round its pixels that are at least this opaque, from its top left.
    pub fn content(&self, least_alpha: u8) -> Option<Frame> {
        let found = self.picture.content(self.rect, least_alpha)?;
        let (x, y) = (found.x - self.rect.x, found.y - self.rect.y);
        let (width, height) = (found.width, found.height);
        Some(match self.is_rotated {
            true => Frame { x: y, y: self.rect.width - x - width, width: height, height: width },
            false => Frame { x, y, width, height },
        })
    }
}

impl Sequence {
    /// The frame that shows at `time`.
    pub fn frame_at(&self, time: ClipTime) -> u16 {
        let length = self.steps[self.steps.len() - 1].end;
        let milliseconds = match time {
            ClipTime::Seconds(seconds) if self.loops => (seconds * 1000.0) as u32 % length,
            ClipTime::Seconds(seconds) => (seconds * 1000.0) as u32,
            ClipTime::Share(share) => (share * length as f32) as u32,
        };
        let step = self.steps.partition_point(|step| step.end <= milliseconds);
        self.steps[step.min(self.steps.len() - 1)].frame
    }
}

impl FrameTable {
    /// Of a valid `sprite`, whose [`Sprite::picture_names`] are `pictures`.
    pub(super) fn of(sprite: &Sprite, pictures: &[Arc<Bitmap>]) -> Self {
        let by_name = FxHashMap::from_iter(sprite.picture_names().into_iter().zip(pictures));
        let mut table = Self::default();
        let mut add = |strips: &[Strip], playback| {
            table.add(strips, playback, |strip| by_name[sprite.image_of(strip)].clone())
        };
        for tile in sprite.terrain.iter().flat_map(|set| &set.tiles) {
            add(&tile.frames, Playback::Loop);
        }
        let clips = sprite.all_clips();
        let mut by_state = Vec::<(&str, Vec<_>)>::new();
        for clip in &clips {
            let drawn = (clip.facing, add(&clip.frames, clip.playback));
            match by_state.iter_mut().find(|(name, _)| name.eq_ignore_ascii_case(&clip.state)) {
                Some((_, all)) => all.push(drawn),
                None => by_state.push((&clip.state, vec![drawn])),
            }
        }
        by_state.sort_by_key(|(name, _)| !name.eq_ignore_ascii_case(AnimationClip::IDLE));
        let states = by_state.into_iter().map(|(name, drawn)| State {
            name: name.to_owned(),
            by_facing: Facing::ALL.map(|wanted| nearest(sprite, &drawn, wanted)),
        });
        let terrain = sprite.terrain.as_ref().map(TerrainIndex::of);
        Self { states: states.collect(), terrain, ..table }
    }

    fn add(
        &mut self,
        strips: &[Strip],
        playback: Playback,
        picture: impl Fn(&Strip) -> Arc<Bitmap>,
    ) -> u16 {
        let mut steps = Vec::new();
        for (strip, nth) in strips.iter().flat_map(|it| (0..it.count).map(move |nth| (it, nth))) {
            let (frame, milliseconds) = (self.frames.len() as u16, strip.milliseconds.max(1));
            steps.push(Step { frame, milliseconds, end: 0 });
            self.frames.push(SourceFrame::new(picture(strip), strip, nth));
        }
        if let (Playback::BackAndForth, [_, between @ .., _]) = (playback, &steps.clone()[..]) {
            steps.extend(between.iter().rev());
        }
        let mut end = 0;
        for step in &mut steps {
            end += u32::from(step.milliseconds);
            step.end = end;
        }
        self.sequences.push(Sequence { steps, loops: playback != Playback::Once });
        self.sequences.len() as u16 - 1
    }

    /// The names of its states, the one at rest first.
    pub fn states(&self) -> impl Iterator<Item = &str> {
        self.states.iter().map(|state| state.name.as_str())
    }

    /// Whether some facing on the map is shown by a frame that was drawn for another.
    pub fn has_turned_frames(&self) -> bool {
        self.states.iter().any(|state| state.by_facing.iter().step_by(2).any(|it| it.turns != 0))
    }

    /// Whether it has the same frames at rest for every facing.
    pub fn has_one_facing(&self) -> bool {
        Facing::ALL
            .iter()
            .all(|&it| self.resting(it).sequence == self.resting(Facing::South).sequence)
    }

    /// The frames of `state`, if it has any.
    pub fn find(&self, state: &str, facing: Facing) -> Option<FrameChoice> {
        let found = self.states.iter().find(|it| it.name.eq_ignore_ascii_case(state))?;
        Some(found.by_facing[facing as usize])
    }

    /// The frames that it shows at rest.
    pub fn resting(&self, facing: Facing) -> FrameChoice {
        self.states.first().map_or_else(FrameChoice::default, |it| it.by_facing[facing as usize])
    }

    pub fn sequence(&self, choice: FrameChoice) -> &Sequence {
        &self.sequences[usize::from(choice.sequence)]
    }

    /// The first frame at rest, facing south.
    pub fn first_frame(&self) -> &SourceFrame {
        &self.frames[usize::from(self.sequence(self.resting(Facing::South)).steps[0].frame)]
    }
}

/// The best for `wanted` among the sequences of one state, each with the facing that it shows.
fn nearest(sprite: &Sprite, drawn: &[(Option<Facing>, u16)], wanted: Facing) -> FrameChoice {
    let is_card = sprite.shape == Shape::Upright;
    // A solid from the side is its mirror image. A thin wall tells which way it runs by its pixels.
    let may_mirror = sprite.mirrors || matches!(sprite.shape, Shape::Box | Shape::WallTile);
    let side = |facing: Facing| facing.angle_to(Facing::NorthEast).cmp(&2);
    let options = drawn.iter().flat_map(|&(facing, sequence)| {
        let shows = facing.unwrap_or(Facing::South);
        let both = [(shows, false), (shows.mirrored(), true)].into_iter();
        both.take(1 + usize::from(may_mirror)).map(move |(shows, mirrored)| {
            let distance = match shows.angle_to(wanted) {
                0 => 0,
                _ if facing.is_none() && !may_mirror => 1,
                // Seen from behind, what isn't a card still covers the same cells.
                4 if !is_card => 2,
                angle => 2 * angle + u8::from(side(shows) != side(wanted)),
            };
            let turns = if is_card { 0 } else { (shows as u8 + 8 - wanted as u8) % 8 / 2 };
            ((distance, facing.is_none(), mirrored), FrameChoice { sequence, mirrored, turns })
        })
    });
    options.min_by_key(|option| option.0).map(|option| option.1).unwrap_or_default()
}
