//! Grouping frames into things by their names: `door_open_N`, `hero/walk/03`.

use std::collections::{BTreeMap, BTreeSet};

use super::conventions::CONVENTIONS;
use super::subject::{Hints, NamedFrames, Subject};
use crate::catalog::{AnimationClip, Facing, Playback, Strip};

/// The words of `name` in lower case. Capitals and numbers begin new ones.
pub(super) fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (letter, before) in name.chars().zip([' '].into_iter().chain(name.chars())) {
        let begins = letter.is_uppercase() && before.is_lowercase()
            || letter.is_numeric() != before.is_numeric();
        spaced.extend(begins.then_some(' '));
        spaced.extend(letter.to_lowercase());
    }
    let words = spaced.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// Whether one of `words` is `wanted`, or its plural.
pub(super) fn says(words: &[String], wanted: &str) -> bool {
    words.iter().any(|word| word == wanted || word.strip_suffix('s') == Some(wanted))
}

/// What a name says.
#[derive(Clone, Default)]
pub(super) struct ParsedName {
    /// The words that say nothing below.
    pub rest: Vec<String>,
    pub state: Option<&'static str>,
    /// As the name has it, whether it means the map's compass or the screen's.
    pub facing: Option<Facing>,
    pub number: Option<u64>,
    /// Whether the facing is a word such as "left", which may be part of a plain name.
    is_doubtful: bool,
}

impl ParsedName {
    pub fn of(name: &str, takes_doubtful: bool) -> Self {
        let mut parsed = Self { rest: words(name), ..Self::default() };
        for at in (1..parsed.rest.len()).rev() {
            let [first, second] = [&parsed.rest[at - 1], &parsed.rest[at]];
            if ["north", "south"].contains(&&**first) && ["east", "west"].contains(&&**second) {
                let second = parsed.rest.remove(at);
                parsed.rest[at - 1] += &second;
                break;
            }
        }
        parsed.facing = parsed.take_last(compass_word);
        if parsed.facing.is_none() && takes_doubtful {
            parsed.facing = parsed.take_last(screen_word);
            parsed.is_doubtful = parsed.facing.is_some();
        }
        parsed.state = parsed.take_last(|word| {
            let mut states = CONVENTIONS.states.iter();
            states.find(|(_, words)| words.iter().any(|it| it == word)).map(|(state, _)| &**state)
        });
        parsed.number = parsed.rest.last().and_then(|word| word.parse().ok());
        parsed.rest.truncate(parsed.rest.len() - usize::from(parsed.number.is_some()));
        parsed
    }

    fn take_last<T>(&mut self, meaning: impl Fn(&str) -> Option<T>) -> Option<T> {
        let at = self.rest.iter().rposition(|word| meaning(word).is_some())?;
        meaning(&self.rest.remove(at))
    }
}

fn compass_word(word: &str) -> Option<Facing> {
    let short = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];
    let long =
        ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"];
    (0..8).find(|&at| word == short[at] || word == long[at]).map(|at| Facing::ALL[at])
}

fn screen_word(word: &str) -> Option<Facing> {
    match word {
        "up" | "back" => Some(Facing::North),
        "right" | "side" => Some(Facing::East),
        "down" | "front" => Some(Facing::South),
        "left" => Some(Facing::West),
        _ => None,
    }
}

/// A clip as it usually plays.
pub(super) fn usual_clip(state: &str, facing: Option<Facing>, strips: Vec<Strip>) -> AnimationClip {
    AnimationClip {
        facing,
        playback: usual_playback(state),
        ..AnimationClip::new(state, Strip::joined(strips))
    }
}

pub fn usual_playback(state: &str) -> Playback {
    let once = [AnimationClip::STRIKE, AnimationClip::HIT, AnimationClip::DIE, AnimationClip::OPEN];
    if once.contains(&state) { Playback::Once } else { Playback::Loop }
}

/// Names with diagonals go by the screen, where north is up. Those with four go by the map.
pub(super) fn turn_screen_facings(clips: &mut [AnimationClip]) {
    if clips.iter().any(|clip| clip.facing.is_some_and(|it| it as u8 % 2 == 1)) {
        clips.iter_mut().for_each(|clip| clip.facing = clip.facing.map(|it| it.turned(-1)));
    }
}

struct Member {
    parsed: ParsedName,
    frames: NamedFrames,
}

/// The things that `all` are frames of. `are_frames` says whether pictures whose names differ only
/// in a number, and name no state, are one animation.
pub(super) fn grouped(
    all: Vec<NamedFrames>,
    are_frames: impl Fn(&[&NamedFrames]) -> bool,
) -> Vec<Subject> {
    let by_rest = |members: Vec<Member>| {
        let mut groups = BTreeMap::<Vec<String>, Vec<Member>>::new();
        members
            .into_iter()
            .for_each(|it| groups.entry(it.parsed.rest.clone()).or_default().push(it));
        groups.into_values()
    };
    let member = |frames: NamedFrames, doubtful| Member {
        parsed: ParsedName::of(&frames.name, doubtful),
        frames,
    };
    let mut members = Vec::new();
    for group in by_rest(all.into_iter().map(|frames| member(frames, true)).collect()) {
        // `stairs_up` and `stairs_down` are two things, and `walk_left` and `walk_right` one.
        let doubtful = group.iter().filter(|it| it.parsed.is_doubtful);
        let facings = BTreeSet::from_iter(doubtful.clone().map(|it| it.parsed.facing));
        let is_meant = facings.len() > 2 || doubtful.clone().any(|it| it.parsed.state.is_some());
        members.extend(
            group.into_iter().map(|it| if is_meant { it } else { member(it.frames, false) }),
        );
    }
    let mut subjects = Vec::new();
    for mut group in by_rest(members) {
        group.sort_by_key(|it| (it.parsed.number, it.frames.name.clone()));
        let base = group[0].parsed.rest.join("-");
        // Beside a closed door, one with no state is the bare doorway.
        if group.iter().any(|it| it.parsed.state == Some(AnimationClip::IDLE)) {
            let plain = Vec::from_iter(group.extract_if(.., |it| it.parsed.state.is_none()));
            subjects.extend(subjects_of(format!("{base}-frame"), plain, &are_frames));
        }
        subjects.extend(subjects_of(base, group, &are_frames));
    }
    subjects
}

fn subjects_of(
    name: String,
    group: Vec<Member>,
    are_frames: impl Fn(&[&NamedFrames]) -> bool,
) -> Vec<Subject> {
    let Some(first) = group.first() else { return Vec::new() };
    let one_facing = group.iter().filter(|it| it.parsed.facing == first.parsed.facing);
    let one_facing = Vec::from_iter(one_facing.map(|it| &it.frames));
    let has_states = group.iter().any(|it| it.parsed.state.is_some());
    if let [only] = &group[..] {
        return vec![Subject::still(NamedFrames {
            name: words(&only.frames.name).join("-"),
            ..only.frames.clone()
        })];
    } else if has_states || one_facing.len() == 1 || are_frames(&one_facing) {
        return vec![subject(name, &group)];
    }
    let variants = group
        .chunk_by(|a, b| a.parsed.number == b.parsed.number && a.parsed.facing != b.parsed.facing);
    let numbered = |members: &[Member]| {
        members[0].parsed.number.map_or(name.clone(), |it| format!("{name}-{it}"))
    };
    variants.map(|members| subject(numbered(members), members)).collect()
}

fn subject(name: String, members: &[Member]) -> Subject {
    let size =
        [0, 1].map(|axis| members.iter().map(|it| it.frames.hints.size[axis]).fold(0, u32::max));
    let mut by_clip = BTreeMap::<_, Vec<Strip>>::new();
    for Member { parsed, frames } in members {
        let state = parsed.state.unwrap_or(AnimationClip::IDLE);
        let strips =
            frames.strips.iter().map(|strip| aligned(strip.clone(), frames.hints.size, size));
        by_clip
            .entry((state != AnimationClip::IDLE, state, parsed.facing))
            .or_default()
            .extend(strips);
    }
    let clips =
        by_clip.into_iter().map(|((_, state, facing), strips)| usual_clip(state, facing, strips));
    let mut clips = Vec::from_iter(clips);
    turn_screen_facings(&mut clips);
    let first = members[0].frames.hints;
    let anchor = first.anchor.filter(|_| first.size == size);
    Subject { name, clips, terrain: None, hints: Hints { size, anchor, ..first } }
}

/// `strip`, whose frames are of `own` size, with their bottom middle on that of frames of `size`.
pub(super) fn aligned(mut strip: Strip, own: [u32; 2], size: [u32; 2]) -> Strip {
    let spare =
        |axis: usize| i16::try_from(size[axis].saturating_sub(own[axis])).unwrap_or(i16::MAX);
    strip.offset =
        [strip.offset[0].saturating_add(spare(0) / 2), strip.offset[1].saturating_add(spare(1))];
    strip
}
