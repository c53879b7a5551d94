//! What follows once all of a catalog's kinds are known: which are drawn from another's look.

use std::time::Duration;

use super::{Catalog, Contents, Entry, Facing, Look, Shape, Tilesets};

/// Whose look a kind is drawn from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Link {
    /// The place of its own entry, of one that stands in for it, or of its terrain set's holder.
    pub drawn_as: usize,
    /// Its number in that set, or 0.
    pub mark: u8,
}

/// How much detail a catalog's pictures have.
#[derive(Clone, Debug, Default)]
pub(crate) struct PictureDetail {
    /// The widths of a cell at which some picture is 1:1, the least first.
    pub widths: Vec<u32>,
    pub has_smooth: bool,
}

impl PictureDetail {
    pub(super) fn add_tilesets(&mut self, tilesets: &Tilesets) {
        let width = tilesets.cell[0].saturating_mul(if tilesets.isometric { 1 } else { 2 });
        if let (Err(place), 1..) = (self.widths.binary_search(&width), width) {
            self.widths.insert(place, width);
        }
    }
}

/// `name`, which the kind called `owner` has written, with the prefix of that kind's pack.
pub(crate) fn sibling_name(owner: &str, name: &str) -> String {
    match owner.rsplit_once(':') {
        Some((pack, _)) if !name.contains(':') => format!("{pack}:{name}"),
        _ => name.to_owned(),
    }
}

impl Contents {
    pub(super) fn link(&mut self) {
        if self.entries.iter().any(|entry| entry.definition.removed) {
            self.entries.retain(|entry| !entry.definition.removed);
            let names = self.entries.iter().map(|entry| entry.kind.name().to_lowercase());
            self.by_name = names.zip(0..).collect();
        }
        let mut links =
            Vec::from_iter((0..self.entries.len()).map(|at| Link { drawn_as: at, mark: 0 }));
        for (at, holder) in self.entries.iter().enumerate() {
            let names = holder.terrain_set().into_iter().flat_map(|set| &set.terrains);
            for (name, mark) in names.zip(1..) {
                let member = self.named_by(holder, name);
                let shares =
                    |&it: &usize| it == at || self.entries[it].definition.look == Look::Terrain;
                if let Some(member) = member.filter(shares) {
                    links[member] = Link { drawn_as: at, mark };
                }
            }
        }
        let own = links.clone();
        for (entry, link) in self.entries.iter().zip(own) {
            let other = entry.definition.stands_in_for.as_ref().and_then(|it| self.position(it));
            let drawn = &self.entries[link.drawn_as];
            let is_broken = drawn.definition.look.sprite().is_some() && drawn.pictures.is_empty();
            if let Some(other) = other.filter(|_| !is_broken) {
                links[other] = link;
            }
        }
        self.entries.iter_mut().zip(links).for_each(|(entry, link)| entry.link = link);

        let pictured = || self.entries.iter().filter(|entry| !entry.pictures.is_empty());
        let mut widths = Vec::from_iter(pictured().filter_map(Entry::native_cell_width));
        widths.sort_unstable();
        widths.dedup();
        let has_smooth =
            pictured().any(|it| it.definition.look.sprite().is_some_and(|it| it.smooth));
        self.detail = PictureDetail { widths, has_smooth };
    }

    /// The kind that `owner` means by `name`: one of its own pack, or else any.
    fn named_by(&self, owner: &Entry, name: &str) -> Option<usize> {
        self.position(&sibling_name(owner.kind.name(), name)).or_else(|| self.position(name))
    }
}

impl Entry {
    /// The place among the catalog's entries of [the one that it is drawn as](Catalog::drawn_as).
    pub(crate) fn drawn_as_position(&self) -> usize {
        self.link.drawn_as
    }

    /// Its number in its terrain set, or 0.
    pub(crate) fn terrain_mark(&self) -> u8 {
        self.link.mark
    }

    /// The width of an isometric cell at which its picture is 1:1. A texture is 1:1 from above,
    /// where a cell is half as wide.
    pub(crate) fn native_cell_width(&self) -> Option<u32> {
        let sprite = self.definition.look.sprite()?;
        if sprite.shape != Shape::Texture {
            return Some(sprite.cell_pixels.into());
        }
        let [width, _] = sprite.strips().next()?.drawn_size();
        Some(2 * width / u32::from(self.definition.footprint.across))
    }
}

impl Catalog {
    /// The Godot scene that the kind called `name` names, or else the one that stands in for it.
    pub(crate) fn godot_scene(&self, name: &str) -> Option<&str> {
        let entry = self.get(name)?;
        let scenes = [entry, self.drawn_as(entry)].map(|it| it.definition.godot_scene.as_deref());
        scenes.into_iter().flatten().find(|path| !path.trim().is_empty())
    }

    /// The entry whose look `entry` is drawn from, which is mostly itself.
    pub(crate) fn drawn_as(&self, entry: &Entry) -> &Entry {
        &self.0.entries[entry.link.drawn_as]
    }

    /// How long the clip for `state` of the kind called `name` takes to play once, if it has one.
    pub fn clip_duration(&self, name: &str, state: &str) -> Option<Duration> {
        let frames = self.drawn_as(self.get(name)?).frames()?;
        let steps = &frames.sequence(frames.find(state, Facing::South)?).steps;
        Some(Duration::from_millis(steps.iter().map(|step| u64::from(step.milliseconds)).sum()))
    }

    /// The kind that `owner` means by `name`: one of its own pack, or else any.
    pub(crate) fn named_by(&self, owner: &Entry, name: &str) -> Option<&Entry> {
        self.0.named_by(owner, name).map(|at| &self.0.entries[at])
    }

    pub(crate) fn detail(&self) -> &PictureDetail {
        &self.0.detail
    }
}
