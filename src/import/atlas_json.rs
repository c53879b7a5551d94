//! The JSON that Aseprite and TexturePacker write beside a sheet, as a list or by name.

use std::fmt;
use std::path::Path;

use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::files::ArtFiles;
use super::names::{ParsedName, aligned, turn_screen_facings, usual_clip};
use super::subject::{Hints, MAX_PICTURES, NamedFrames, Subject};
use crate::catalog::{AnimationClip, Frame, Playback, Sprite, Strip};
use crate::file::{self, FileError};
use crate::format::json;

/// The most frames in one file.
const MAX_FRAMES: usize = 1 << 16;

#[derive(Deserialize)]
struct Atlas {
    #[serde(default)]
    frames: FrameList,
    #[serde(default)]
    meta: Meta,
    /// In place of `frames`, where there are several sheets.
    #[serde(default)]
    textures: Vec<Page>,
}

#[derive(Deserialize)]
struct Page {
    image: String,
    frames: FrameList,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    image: Option<String>,
    frame_tags: Vec<Tag>,
}

#[derive(Deserialize)]
struct Tag {
    name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct AtlasFrame {
    #[serde(default)]
    filename: String,
    /// Its size is that from before it was rotated.
    frame: Rectangle,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Rectangle>,
    source_size: Option<Size>,
    duration: Option<u32>,
    pivot: Option<Pivot>,
}

#[derive(Clone, Copy, Deserialize)]
struct Rectangle {
    x: u32,
    y: u32,
    w: u32,
    h: u32,
}

#[derive(Clone, Copy, Deserialize)]
struct Size {
    w: u32,
    h: u32,
}

/// In shares of the frame's size before it was trimmed.
#[derive(Clone, Copy, PartialEq, Deserialize)]
struct Pivot {
    x: f32,
    y: f32,
}

/// In the file's order, which tags count by.
#[derive(Default)]
struct FrameList(Vec<AtlasFrame>);

impl<'de> Deserialize<'de> for FrameList {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_any(Self::default())
    }
}

impl FrameList {
    fn push<E: serde::de::Error>(&mut self, frame: AtlasFrame) -> Result<(), E> {
        if self.0.len() == MAX_FRAMES {
            return Err(E::custom(format_args!(
                "there are more than the limit of {MAX_FRAMES} frames"
            )));
        }
        self.0.push(frame);
        Ok(())
    }
}

impl<'de> Visitor<'de> for FrameList {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("frames, in a list or by name")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(frame) = list.next_element()? {
            self.push(frame)?;
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((filename, frame)) = map.next_entry::<String, AtlasFrame>()? {
            self.push(AtlasFrame { filename, ..frame })?;
        }
        Ok(self)
    }
}

/// Whether `text` is such a file, and has a frame.
pub(super) fn lists_frames(text: &str) -> bool {
    let atlas = json::parse::<Atlas>(Path::new(""), text);
    atlas.is_ok_and(|it| !it.frames.0.is_empty() || !it.textures.is_empty())
}

impl AtlasFrame {
    fn named(&self, image: &str) -> NamedFrames {
        let Rectangle { x, y, w, h } = self.frame;
        let (width, height) = if self.rotated { (h, w) } else { (w, h) };
        let mut strip = Strip {
            image: Some(image.to_owned()),
            rotated: self.rotated,
            ..Frame { x, y, width, height }.into()
        };
        let short = |pixels: u32| i16::try_from(pixels).unwrap_or(i16::MAX);
        strip.offset = self.sprite_source_size.map_or([0; 2], |it| [it.x, it.y].map(short));
        strip.milliseconds =
            self.duration.map_or(strip.milliseconds, |it| it.try_into().unwrap_or(u16::MAX));
        let size =
            self.source_size.map_or([w, h], |it| [it.w, it.h]).map(|side| short(side) as u32);
        // TexturePacker gives the middle unless the artist has chosen.
        let pivot = self.pivot.filter(|&it| it != Pivot { x: 0.5, y: 0.5 });
        let anchor = pivot
            .map(|it| [it.x * size[0] as f32, it.y * size[1] as f32].map(|it| it.round() as i16));
        let name =
            self.filename.rsplit_once('.').filter(|it| it.1.chars().all(char::is_alphabetic));
        let name = name.map_or(&*self.filename, |it| it.0).to_owned();
        NamedFrames { name, strips: vec![strip], hints: Hints { size, anchor, ..Hints::default() } }
    }
}

impl ArtFiles {
    /// Adds what the file called `name` in the import's folder describes.
    pub(super) fn add_atlas(&mut self, name: &str) -> Result<(), FileError> {
        let path = &self.folder.join(name);
        let atlas: Atlas = json::parse(path, &file::read_text(path)?)?;
        let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let own =
            Page { image: atlas.meta.image.unwrap_or(format!("{stem}.png")), frames: atlas.frames };
        let (mut frames, mut is_timed) = (Vec::new(), false);
        for page in [own]
            .into_iter()
            .chain(atlas.textures)
            .filter(|it| !it.frames.0.is_empty())
            .take(MAX_PICTURES)
        {
            let image = self.picture_named_by(name, &page.image)?;
            for frame in &page.frames.0 {
                let named = frame.named(&image);
                if self.pictures.frame(&named.strips[0]).is_none() {
                    let cause = format!(
                        "the frame {:?} is empty, or is not within {image}",
                        frame.filename
                    );
                    return Err(FileError::content(path, cause));
                }
                is_timed |= frame.duration.is_some();
                frames.push(named);
            }
        }
        if frames.is_empty() {
            return Err(FileError::content(
                path,
                "it lists no frames, as Aseprite's and TexturePacker's files do",
            ));
        } else if !is_timed {
            self.loose.extend(frames);
            return Ok(());
        }
        let whole = [Tag {
            name: AnimationClip::IDLE.into(),
            from: 0,
            to: frames.len() - 1,
            direction: String::new(),
        }];
        let tags =
            if atlas.meta.frame_tags.is_empty() { &whole[..] } else { &atlas.meta.frame_tags };
        if tags.iter().map(|tag| tag.to.saturating_sub(tag.from).min(MAX_FRAMES) + 1).sum::<usize>()
            > Sprite::MAX_FRAMES
        {
            return Err(FileError::content(
                path,
                format!("its tags have more than the limit of {} frames", Sprite::MAX_FRAMES),
            ));
        }
        let size = [0, 1].map(|axis| frames.iter().map(|it| it.hints.size[axis]).fold(0, u32::max));
        let clips = tags.iter().map(|tag| {
            let missing = || format!("the tag {:?} is past its {} frames", tag.name, frames.len());
            let tagged = frames.get(tag.from..=tag.to.min(MAX_FRAMES)).filter(|it| !it.is_empty());
            Ok(clip_of(tag, tagged.ok_or_else(|| FileError::content(path, missing()))?, size))
        });
        let mut clips = clips.collect::<Result<Vec<_>, FileError>>()?;
        turn_screen_facings(&mut clips);
        self.subjects.push(Subject {
            name: stem,
            clips,
            terrain: None,
            hints: Hints { size, ..frames[0].hints },
        });
        Ok(())
    }
}

fn clip_of(tag: &Tag, frames: &[NamedFrames], size: [u32; 2]) -> AnimationClip {
    let mut strips =
        Vec::from_iter(frames.iter().map(|it| aligned(it.strips[0].clone(), it.hints.size, size)));
    if tag.direction.contains("reverse") {
        strips.reverse();
    }
    // `Attack 2` keeps a name of its own, beside `Attack`.
    let parsed = ParsedName::of(&tag.name, true);
    let own = parsed
        .state
        .into_iter()
        .map(str::to_owned)
        .chain(parsed.rest)
        .chain(parsed.number.filter(|&it| it > 1).map(|it| it.to_string()));
    let state = Some(Vec::from_iter(own).join("-")).filter(|it| !it.is_empty());
    let mut clip =
        usual_clip(state.as_deref().unwrap_or(AnimationClip::WALK), parsed.facing, strips);
    if tag.direction.starts_with("pingpong") {
        clip.playback = Playback::BackAndForth;
    }
    clip
}
