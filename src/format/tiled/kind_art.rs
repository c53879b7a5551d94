//! Whether two levels mean the same thing by a kind's name, so that they can share its tiles.

use std::path::PathBuf;

use rustc_hash::FxHashMap;

use crate::catalog::{Catalog, Definition, Entry, Tilesets};
use crate::file;

/// Which of the meanings of a kind's name a tile shows. They count from 0.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edition(usize);

/// The different kinds that the levels of an export have under each name.
#[derive(Default)]
pub struct Editions(FxHashMap<String, Vec<KindArt>>);

impl Editions {
    /// That of the kind which `catalog` calls `name`.
    pub fn of(&mut self, name: &str, catalog: &Catalog) -> Edition {
        let (art, known) = (KindArt::of(name, catalog), self.0.entry(name.to_owned()).or_default());
        Edition(known.iter().position(|it| *it == art).unwrap_or_else(|| {
            known.push(art);
            known.len() - 1
        }))
    }
}

/// All that a kind's tiles follow from.
#[derive(PartialEq)]
struct KindArt {
    /// Its own, and those that it is drawn from. Their pictures have their paths from the root.
    definitions: Vec<Definition>,
    /// Those that it is a tile of, and the folder that their paths start from.
    tilesets: Option<(Tilesets, PathBuf)>,
}

impl KindArt {
    fn of(name: &str, catalog: &Catalog) -> Self {
        let entry = catalog.get(name);
        let drawn = entry.map(|it| catalog.drawn_as(it));
        let sides = drawn.and_then(|drawn| {
            let name = drawn.definition().look.sprite()?.sides.as_ref()?;
            Some(catalog.drawn_as(catalog.named_by(drawn, name)?))
        });
        let definitions = [entry, drawn, sides].into_iter().flatten().map(with_whole_paths);
        let tilesets = drawn.and_then(Entry::tile).and_then(|id| {
            let sets = vec![catalog.tilesets().locate(id)?.0.clone()];
            let cell = catalog.tilesets().cell;
            Some((Tilesets { sets, cell, ..Tilesets::default() }, catalog.sources().folder.clone()))
        });
        Self { definitions: definitions.collect(), tilesets }
    }
}

fn with_whole_paths(entry: &Entry) -> Definition {
    let mut definition = entry.definition().clone();
    for image in definition.look.images_mut() {
        *image = file::joined(entry.folder(), image).to_string_lossy().into_owned();
    }
    // What its fields hold by default doesn't show.
    definition.fields.clear();
    definition
}
