//! The fonts installed on this computer. They are listed when a letter first needs one, and only
//! a file that is used is kept in memory.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, PoisonError};

use fontdb::{Database, FaceInfo, ID, Source, Stretch, Style};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use skrifa::raw::TableProvider;
use skrifa::{FontRef, MetadataProvider, Tag};

use super::{Font, Region, WEIGHT, face, supplied};
use crate::file;

/// The flag of a font whose licence forbids putting it into a document.
const RESTRICTED_LICENCE: u16 = 2;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Families {
    general: Vec<String>,
    regional: BTreeMap<Region, Vec<String>>,
}

static FAMILIES: LazyLock<Families> = LazyLock::new(|| file::asset!("fonts.ron"));

static SYSTEM_FONTS: LazyLock<Mutex<SystemFonts>> = LazyLock::new(|| {
    let mut database = Database::new();
    database.load_system_fonts();
    let region = Region::of_locale(&sys_locale::get_locale().unwrap_or_default());
    Mutex::new(SystemFonts::new(database, region))
});

/// The best supplied or installed font that has `letter`. Without a `region`, the user's language
/// decides. The first call lists every font, which can take a second.
pub fn installed_with(letter: char, region: Option<Region>) -> Option<&'static Font> {
    supplied::with(letter).or_else(|| {
        SYSTEM_FONTS.lock().unwrap_or_else(PoisonError::into_inner).fallback_for(letter, region)
    })
}

#[derive(Default)]
pub(super) struct SystemFonts {
    database: Database,
    users_region: Region,
    /// Every font, the best first.
    rankings: FxHashMap<Region, Vec<ID>>,
    coverage: FxHashMap<ID, Coverage>,
    fallbacks: FxHashMap<(char, Region), Option<&'static Font>>,
    fonts: FxHashMap<ID, &'static Font>,
    files: FxHashMap<PathBuf, &'static [u8]>,
}

impl SystemFonts {
    pub fn new(database: Database, users_region: Region) -> Self {
        Self { database, users_region, ..Self::default() }
    }

    pub fn fallback_for(&mut self, letter: char, region: Option<Region>) -> Option<&'static Font> {
        let region = region.unwrap_or(self.users_region);
        if let Some(&fallback) = self.fallbacks.get(&(letter, region)) {
            return fallback;
        }
        let ranking = self.rankings.entry(region).or_insert_with(|| ranked(&self.database, region));
        let fallback = (ranking.clone().into_iter())
            .find_map(|id| if self.has_outline(id, letter) { self.load(id) } else { None });
        self.fallbacks.insert((letter, region), fallback);
        fallback
    }

    fn has_outline(&mut self, id: ID, letter: char) -> bool {
        let coverage = (self.coverage.entry(id))
            .or_insert_with(|| inspect(&self.database, id, Coverage::of).unwrap_or_default());
        coverage.contains(letter)
            && inspect(&self.database, id, |font| face::has_outline(font, letter)) == Some(true)
    }

    fn load(&mut self, id: ID) -> Option<&'static Font> {
        if let Some(&font) = self.fonts.get(&id) {
            return Some(font);
        }
        let info = self.database.face(id)?;
        let Source::File(path) = &info.source else { return None };
        let file = match self.files.get(path) {
            Some(&file) => file,
            None => self.database.with_face_data(id, |file, _| &*file.to_vec().leak())?,
        };
        self.files.insert(path.clone(), file);
        let font = Box::leak(Box::new(Font::new(&info.post_script_name, file, info.index)?));
        Some(self.fonts.entry(id).or_insert(font))
    }
}

/// Looks at a font without keeping its file.
fn inspect<T>(database: &Database, id: ID, look: impl FnOnce(&FontRef) -> T) -> Option<T> {
    database
        .with_face_data(id, |file, index| Some(look(&FontRef::from_index(file, index).ok()?)))?
}

fn ranked(database: &Database, region: Region) -> Vec<ID> {
    let Families { general, regional } = &*FAMILIES;
    let own = regional.get(&region).into_iter();
    let names: Vec<_> = general.iter().chain(own.chain(regional.values()).flatten()).collect();
    // macOS starts the names of its private fonts with a dot. One of them has a box for everything.
    let is_public = |face: &&FaceInfo| {
        !face.post_script_name.contains("LastResort")
            && !face.families.iter().any(|(name, _)| name.starts_with('.'))
    };
    let mut faces: Vec<_> = database.faces().filter(is_public).collect();
    faces.sort_by_cached_key(|face| {
        let listed = names.iter().position(|&name| face.families.iter().any(|it| it.0 == *name));
        (
            face.style != Style::Normal,
            listed.unwrap_or(names.len()),
            face.stretch != Stretch::Normal,
            face.weight.0.abs_diff(WEIGHT),
            face.weight.0 < WEIGHT,
            !face.post_script_name.contains("Sans"),
            face.monospaced,
            face.post_script_name.clone(),
        )
    });
    faces.into_iter().map(|face| face.id).collect()
}

/// The letters of a font, as ranges in order. One that can't be used has none.
#[derive(Default)]
struct Coverage(Vec<RangeInclusive<u32>>);

impl Coverage {
    fn of(font: &FontRef) -> Self {
        let is_pictures =
            [b"sbix", b"CBDT"].iter().any(|it| font.table_data(Tag::new(it)).is_some());
        let is_restricted = font.os2().is_ok_and(|os2| os2.fs_type() & 0xf == RESTRICTED_LICENCE);
        let mut ranges: Vec<RangeInclusive<u32>> = Vec::new();
        if !is_pictures && !is_restricted {
            for (code, _) in font.charmap().mappings() {
                match ranges.last_mut() {
                    Some(last) if last.end().checked_add(1) == Some(code) => {
                        *last = *last.start()..=code;
                    }
                    _ => ranges.push(code..=code),
                }
            }
        }
        Self(ranges)
    }

    fn contains(&self, letter: char) -> bool {
        let code = u32::from(letter);
        let after = self.0.partition_point(|range| *range.end() < code);
        self.0.get(after).is_some_and(|range| range.contains(&code))
    }
}
