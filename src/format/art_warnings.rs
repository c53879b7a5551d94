//! What an export says of the art that it uses: kinds that are unknown, and pictures from outside
//! the dungeon's folder. A dungeon from a stranger can name any picture on the disk, and the
//! export may be sent on.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::Warning;
use crate::catalog::Entry;
use crate::dungeon::{Dungeon, ObjectShape};
use crate::file;
use crate::grid::{GridBlock, Trait, Zone};
use crate::words::listed;

/// The kinds that a map uses, by name.
pub(super) struct KindsInUse<'a> {
    dungeon: &'a Dungeon,
    /// Whether it is anywhere but under the ground.
    is_shown: FxHashMap<&'a str, bool>,
}

impl<'a> KindsInUse<'a> {
    pub fn of(dungeon: &'a Dungeon) -> Self {
        let mut is_shown = FxHashMap::<&str, bool>::default();
        let (mut seen, mut previous) = (FxHashSet::default(), None::<&GridBlock>);
        for (_, block) in dungeon.grid().blocks() {
            if previous.replace(block) == Some(block) || !seen.insert(block) {
                continue;
            }
            let ground = block.stack(Zone::Bottom).iter().rposition(|it| it.has(Trait::Ground));
            for zone in Zone::ALL {
                for (index, element) in block.stack(zone).iter().enumerate() {
                    let is_buried = zone == Zone::Bottom && Some(index) < ground;
                    // A tile shows round and through those above it.
                    let tile = dungeon
                        .catalog()
                        .get(element.kind().name())
                        .filter(|it| it.tile().is_some());
                    let name = tile.map_or(element.kind().name(), |it| it.kind().name());
                    *is_shown.entry(name).or_default() |= !is_buried || tile.is_some();
                }
            }
        }
        for object in dungeon.objects() {
            if let ObjectShape::Picture(name) = &object.shape {
                is_shown
                    .insert(dungeon.catalog().get(name).map_or(name, |it| it.kind().name()), true);
            }
        }
        Self { dungeon, is_shown }
    }

    pub fn unknown(&self) -> Option<Warning> {
        let names = self.is_shown.keys().filter(|name| {
            !self.dungeon.catalog().knows(name) && self.dungeon.catalog().tile(name).is_none()
        });
        let names = BTreeSet::from_iter(names.map(|name| format!("{name:?}")));
        let rest = format!(
            "that the catalog lacks, with no art and no rules: {}",
            listed(names.iter().cloned(), "and")
        );
        Warning::counted("wrote", names.len(), "kind", &rest)
    }

    /// The entries that the map's kinds are drawn as.
    pub fn drawn(&self) -> impl Iterator<Item = &'a Entry> {
        let catalog = self.dungeon.catalog();
        self.is_shown.keys().filter_map(move |name| Some(catalog.drawn_as(catalog.get(name)?)))
    }

    pub fn has_pictures(&self) -> bool {
        self.drawn().any(|entry| !entry.pictures().is_empty())
            || !self.dungeon.catalog().tilesets().sets.is_empty()
    }

    /// Those of `kinds` whose pictures lie outside the dungeon's folder.
    pub fn outside(&self, kinds: impl Iterator<Item = &'a Entry>) -> OutsidePictures<'a> {
        let folder = file::resolved(self.dungeon.folder());
        let mut real_paths = FxHashMap::<(&Path, &str), PathBuf>::default();
        let mut outside = OutsidePictures::default();
        let catalog = self.dungeon.catalog();
        for entry in kinds {
            let drawn = catalog.drawn_as(entry);
            let sides = drawn.definition().look.sprite().and_then(|sprite| sprite.sides.as_ref());
            let sides =
                sides.and_then(|name| Some(catalog.drawn_as(catalog.named_by(drawn, name)?)));
            let holders = [drawn].into_iter().chain(sides).filter(|it| !it.pictures().is_empty());
            let tile = drawn.tile().and_then(|id| catalog.tilesets().locate(id));
            let tile =
                tile.and_then(|(set, number)| Some((drawn.folder(), &set.frame(number)?.0.path)));
            for (from, image) in holders
                .flat_map(|it| it.definition().look.images().map(|image| (it.folder(), image)))
                .chain(tile)
            {
                let real = (real_paths.entry((from, image)))
                    .or_insert_with(|| file::resolved(&file::referenced(from, image)));
                match self.is_shown.get(entry.kind().name()) {
                    _ if real.starts_with(&folder) => {}
                    Some(true) => _ = outside.shown.insert(real.clone()),
                    _ => _ = outside.unshown_kinds.insert(entry.kind().name()),
                }
            }
        }
        let layers = catalog
            .tilesets()
            .pictures
            .iter()
            .map(|it| file::resolved(&file::referenced(&folder, &it.path)));
        outside.shown.extend(layers.filter(|real| !real.starts_with(&folder) && real.is_file()));
        outside
    }
}

#[derive(Default)]
pub(super) struct OutsidePictures<'a> {
    shown: BTreeSet<PathBuf>,
    /// The kinds that the map doesn't show, whose pictures must stay out of an export.
    pub unshown_kinds: BTreeSet<&'a str>,
}

impl OutsidePictures<'_> {
    /// It names each picture that the map shows.
    pub fn warning(&self) -> Option<Warning> {
        let paths = listed(self.shown.iter().map(|path| path.display().to_string()), "and");
        let rest = format!("from outside the dungeon's folder: {paths}");
        Warning::counted("drew", self.shown.len(), "picture", &rest)
    }
}
