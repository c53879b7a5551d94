//! What the frames of a sheet are: things of their own, one thing's animation, or a terrain's tiles.

use serde::Deserialize;

use super::Sheet;
use crate::catalog::{AnimationClip, Facing, Frame, Group, Playback, Strip, TerrainSet};
use crate::import::conventions::{CONVENTIONS, KnownLayout, TerrainTemplate};
use crate::import::guess::{FLOOR_TALLNESS, like};
use crate::import::names::{ParsedName, aligned, says, usual_clip, usual_playback, words};
use crate::import::subject::{Hints, Subject};

#[derive(Clone, Debug, PartialEq)]
pub enum Layout {
    /// Each run of this many frames is a kind: one, two (south and east) or four (south, east, north
    /// and west).
    Kinds {
        facings: usize,
    },
    /// Each row is a facing, unless it is left out, and has every clip.
    RowsAreFacings {
        rows: Vec<Option<Facing>>,
        clips: Vec<ClipSpan>,
    },
    RowsAreClips(Vec<ClipRow>),
    Terrain(TerrainSet),
}

/// The columns of a clip, counted from 0.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClipSpan {
    pub state: String,
    pub first: usize,
    pub last: usize,
    pub playback: Playback,
    pub milliseconds: u16,
}

/// A row that is one clip. With no state, it is left out.
#[derive(Clone, Debug, PartialEq)]
pub struct ClipRow {
    pub state: String,
    pub facing: Option<Facing>,
    pub milliseconds: u16,
}

impl ClipSpan {
    pub fn new(state: &str, first: usize, last: usize) -> Self {
        Self {
            state: state.to_owned(),
            first,
            last,
            playback: usual_playback(state),
            milliseconds: 100,
        }
    }
}

impl From<&KnownLayout> for Layout {
    fn from(known: &KnownLayout) -> Self {
        Self::RowsAreFacings {
            rows: known.rows.iter().copied().map(Some).collect(),
            clips: known.clips.clone(),
        }
    }
}

impl Layout {
    pub(super) fn guess(sheet: &Sheet, cuts: &[Vec<Frame>]) -> Self {
        let first = cuts.first().map_or(&[][..], Vec::as_slice);
        let frames = Vec::from_iter(first.iter().take(4).map(|&frame| sheet.frame(frame)));
        let is_flat =
            frames.iter().any(|it| it.is_filled() || it.diamond(FLOOR_TALLNESS).is_some());
        let is_alike = frames.len() > 2 && frames.windows(2).all(|pair| pair[0].is_like(&pair[1]));
        let is_named = CONVENTIONS.moving.iter().any(|word| says(&words(&sheet.name), word))
            || ParsedName::of(&sheet.name, false).state.is_some();
        let is_figure = like(&words(&sheet.name)).any(|kind| kind.group == Group::Figure);
        let has_facings =
            !is_flat && ([4, 8].contains(&cuts.len()) || (is_figure || is_named) && cuts.len() < 8);
        match is_alike && (has_facings || is_named && cuts.len() == 1) {
            true => Self::rows_as_facings(sheet, cuts),
            false => Self::Kinds { facings: 1 },
        }
    }

    /// The same sort of layout, for a sheet that is cut another way.
    pub(in crate::import) fn recut(&self, sheet: &Sheet, cuts: &[Vec<Frame>]) -> Self {
        match self {
            Self::Kinds { facings: 1 } => Self::guess(sheet, cuts),
            Self::Kinds { .. } => self.clone(),
            Self::RowsAreFacings { .. } => Self::rows_as_facings(sheet, cuts),
            Self::RowsAreClips(_) => Self::rows_as_clips(cuts.len()),
            Self::Terrain(_) => Self::terrain(sheet, cuts),
        }
    }

    /// The likeliest facings and clips for a sheet of this size.
    pub fn rows_as_facings(sheet: &Sheet, cuts: &[Vec<Frame>]) -> Self {
        let columns = cuts.iter().map(Vec::len).fold(1, usize::max);
        if let Some(known) = known_layout(cuts) {
            return known.into();
        }
        let order = KnownLayout::all().iter().find(|known| known.rows.len() == cuts.len());
        let turning = |row| (row < 4).then(|| Facing::South.turned(-2 * row as i32));
        let rows =
            (0..cuts.len()).map(|row| order.map_or(turning(row), |known| Some(known.rows[row])));
        let usual = if cuts.len() > 1 { AnimationClip::WALK } else { AnimationClip::IDLE };
        let state = ParsedName::of(&sheet.name, false).state.unwrap_or(usual);
        let standing =
            (state != AnimationClip::IDLE).then(|| ClipSpan::new(AnimationClip::IDLE, 0, 0));
        let clips = standing.into_iter().chain([ClipSpan::new(state, 0, columns - 1)]).collect();
        Self::RowsAreFacings { rows: rows.collect(), clips }
    }

    /// Two terrains, marked by the template of the sheet's size if there is one. Failing that, a
    /// sheet that is named as a wall has one terrain.
    pub fn terrain(sheet: &Sheet, cuts: &[Vec<Frame>]) -> Self {
        let is_floor =
            |word: &String| like(std::slice::from_ref(word)).any(|it| it.group == Group::Floor);
        let named = Vec::from_iter(words(&sheet.name).into_iter().filter(is_floor));
        let terrains = match &named[..] {
            [under, painted, ..] => vec![under.clone(), painted.clone()],
            [painted] if painted != "ground" => vec!["ground".into(), painted.clone()],
            _ => vec!["ground".into(), "terrain".into()],
        };
        let mut set = TerrainSet { terrains, tiles: Vec::new() };
        let size = [cuts.first().map_or(0, Vec::len), cuts.len()];
        let wall = ["wall", "fence"].into_iter().find(|word| says(&words(&sheet.name), word));
        match (TerrainTemplate::all().iter().find(|it| it.size() == size), wall) {
            (Some(template), _) => template.lay(&mut set, cuts, [0, 0], 2),
            (None, Some(word)) => set.terrains = vec![word.into()],
            (None, None) => {}
        }
        Self::Terrain(set)
    }

    /// The usual clips in their usual order.
    pub fn rows_as_clips(rows: usize) -> Self {
        let usual = [
            AnimationClip::IDLE,
            AnimationClip::WALK,
            AnimationClip::STRIKE,
            AnimationClip::HIT,
            AnimationClip::DIE,
        ];
        let states = usual.into_iter().chain(std::iter::repeat("")).take(rows);
        Self::RowsAreClips(
            states
                .map(|state| ClipRow { state: state.to_owned(), facing: None, milliseconds: 100 })
                .collect(),
        )
    }

    /// What it makes of those of `cuts` that are used.
    pub(super) fn subjects(
        &self,
        sheet: &Sheet,
        cuts: &[Vec<Frame>],
        is_used: impl Fn(Frame) -> bool,
    ) -> Vec<Subject> {
        let subject = |clips: Vec<AnimationClip>, terrain| {
            let strips = || clips.iter().flat_map(|clip| &clip.frames);
            let size =
                [0, 1].map(|axis| strips().map(|it| it.drawn_size()[axis]).fold(0, u32::max));
            let align = |clip: &AnimationClip| {
                let strips =
                    clip.frames.iter().map(|it| aligned(it.clone(), it.drawn_size(), size));
                AnimationClip { frames: strips.collect(), ..clip.clone() }
            };
            let hints = Hints { size, ..Hints::default() };
            Subject {
                name: String::new(),
                clips: clips.iter().map(align).collect(),
                terrain,
                hints,
            }
        };
        let clip = |state: &str, facing, frames: &[Frame], milliseconds| {
            let strips = frames
                .iter()
                .filter(|&&it| is_used(it))
                .map(|&it| Strip { milliseconds, ..sheet.strip(it) });
            let clip = usual_clip(&state.trim().to_lowercase(), facing, strips.collect());
            Some(clip).filter(|clip| !clip.state.is_empty() && !clip.frames.is_empty())
        };
        let subjects = match self {
            Self::Kinds { facings } => {
                let frames =
                    Vec::from_iter(cuts.iter().flatten().copied().filter(|&it| is_used(it)));
                let turned = |(&frame, nth)| {
                    let facing = (*facings > 1).then(|| Facing::South.turned(-2 * nth));
                    usual_clip(AnimationClip::IDLE, facing, vec![sheet.strip(frame)])
                };
                let kinds = frames.chunks((*facings).max(1));
                kinds
                    .map(|frames| subject(frames.iter().zip(0..).map(turned).collect(), None))
                    .collect()
            }
            Self::RowsAreFacings { rows, clips } => {
                let faced = || rows.iter().zip(cuts).filter(|(facing, _)| facing.is_some());
                let all = clips.iter().flat_map(|span| {
                    faced().filter_map(|(&facing, row)| {
                        let frames =
                            row.get(span.first..row.len().min(span.last.saturating_add(1)))?;
                        let clip = clip(
                            &span.state,
                            facing.filter(|_| cuts.len() > 1),
                            frames,
                            span.milliseconds,
                        )?;
                        Some(AnimationClip { playback: span.playback, ..clip })
                    })
                });
                let mut figure = subject(all.collect(), None);
                let size = figure.hints.size;
                let foot = known_layout(cuts).and_then(|known| known.foot);
                figure.hints.anchor =
                    foot.map(|foot| [0, 1].map(|axis| (foot[axis] * size[axis] as f32) as i16));
                vec![figure]
            }
            Self::RowsAreClips(rows) => {
                let all = rows
                    .iter()
                    .zip(cuts)
                    .filter_map(|(it, row)| clip(&it.state, it.facing, row, it.milliseconds));
                vec![subject(all.collect(), None)]
            }
            Self::Terrain(set) => {
                let mut set = set.clone();
                set.tiles.retain(|tile| tile.frames.iter().all(|it| is_used(it.frame(0))));
                let strips = set.tiles.iter_mut().flat_map(|tile| &mut tile.frames);
                strips.for_each(|strip| strip.image = Some(sheet.name.clone()));
                let size =
                    set.tiles.first().and_then(|tile| tile.frames.first()).map(Strip::drawn_size);
                let hints = size.map(|size| Hints { size, ..Hints::default() });
                Vec::from_iter(
                    hints.map(|hints| Subject { hints, ..subject(Vec::new(), Some(set)) }),
                )
            }
        };
        subjects
            .into_iter()
            .filter(|it: &Subject| !it.clips.is_empty() || it.terrain.is_some())
            .collect()
    }
}

fn known_layout(cuts: &[Vec<Frame>]) -> Option<&'static KnownLayout> {
    let fits = |known: &&KnownLayout| {
        known.rows.len() == cuts.len() && cuts.iter().all(|row| row.len() == known.columns)
    };
    KnownLayout::all().iter().find(fits)
}
