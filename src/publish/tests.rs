//! What needs the crate's own parts. The rest is in `tests/it/publish`.

use std::io::Write;
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use proptest::prelude::*;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::pen::SvgPen;
use skrifa::{FontRef, MetadataProvider};

use super::bundle::{Files, Manifest};
use super::names::Names;
use super::*;
use crate::dungeon::{Dungeon, Note};
use crate::edit::project::Unsaved;
use crate::font::{self, Region};
use crate::sketch::{at, floor};

fn read(bytes: &[u8]) -> Result<Bundle, String> {
    Bundle::from_bytes(Path::new("a.bundle"), bytes).map_err(|error| error.to_string())
}

fn bundle_of(files: Files) -> Bundle {
    let games = files.keys().map(Into::into).collect();
    let manifest = Manifest { title: "A".into(), id: "a".into(), games, ..Manifest::default() };
    Bundle::new(manifest, files).unwrap()
}

/// An archive of files that each state a size, and have a content that may be shorter.
fn archive(files: &[(&str, u64, &str)]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for &(name, size, content) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(size.max(content.len() as u64));
        archive.append_data(&mut header, name, content.as_bytes()).unwrap();
    }
    let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
    packed.write_all(&archive.into_inner().unwrap()).unwrap();
    packed.finish().unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn files_of_any_name_come_back_as_they_went_in(
        files in prop::collection::vec((r"[aA./\\:é龍 ]{0,4}|con|\PC{0,150}", any::<Vec<u8>>()), 1..6),
    ) {
        let mut names = Names::default();
        let named = |(stem, bytes): &(String, Vec<u8>)| (names.claim(stem, ".ron"), bytes[..].into());
        let named = Files::from_iter(files.iter().map(named));
        prop_assert_eq!(named.len(), files.len());
        let again = read(&bundle_of(named.clone()).to_bytes(Path::new("a")).unwrap()).unwrap();
        for (name, content) in &named {
            prop_assert_eq!(&again.assets().read(name).unwrap(), content);
        }
    }
}

#[test]
fn a_bundle_that_is_cut_short_or_changed_anywhere_is_refused_or_the_same() {
    let files = Files::from([("a.ron".to_owned(), b"the level"[..].into())]);
    let whole = bundle_of(files).to_bytes(Path::new("a")).unwrap();
    for place in 0..whole.len() {
        assert!(read(&whole[..place]).unwrap_err().starts_with("a.bundle: "));
        let mut changed = whole.clone();
        changed[place] ^= 4;
        if let Ok(bundle) = read(&changed) {
            assert_eq!(bundle.to_bytes(Path::new("a")).unwrap(), whole, "{place}");
        }
    }
}

#[test]
fn a_bundle_that_is_not_sound_is_refused_with_the_reason() {
    let with = |manifest: &str| archive(&[("bundle.manifest", 0, manifest), ("a.ron", 0, "a")]);
    let sound = r#"(version: 1, title: "A", id: "a", games: ["a.ron"])"#;
    assert_eq!(read(&with(sound)).unwrap().title(), "A");
    for (bytes, reason) in [
        (b"<html>".to_vec(), "not a published game"),
        (archive(&[("a.ron", 0, "a")]), "not a published game"),
        (archive(&[("a.ron", 1 << 40, "")]), "256 MiB unpacked"),
        (with("(version: 2, novelty: 1)"), "needs a newer undercroft"),
        (with(&sound.replace("a.ron", "b.ron")), "lacks its file b.ron"),
        (with(&sound.replace(r#""a.ron""#, "")), "no game"),
        (with(&sound.replace(r#""a""#, r#""../a""#)), "name of a folder"),
        (with(&sound.replace(r#""a""#, r#""..""#)), "name of a folder"),
    ] {
        let refusal = read(&bytes).unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

/// The bundle of a walk with a note that says `text`, and its warnings.
fn saying(text: &str, has_fonts: bool) -> (Bundle, String) {
    let mut dungeon = Dungeon::new(floor(3, 3, "stone"));
    dungeon.notes_mut().push(Note::new(at(1, 1), text));
    let unsaved = vec![Unsaved { path: "a.ron".into(), dungeon }];
    let (bundle, warnings) =
        Bundle::of("a.ron", &Options { has_fonts, unsaved, ..Options::default() }).unwrap();
    (bundle, warnings.iter().map(|it| format!("{it}\n")).collect())
}

#[test]
fn text_that_the_built_in_fonts_have_needs_no_other() {
    let (bundle, warnings) = saying("Ærø, Ωmega, Жук — “ok” 🔥\u{200d}", true);
    assert_eq!((bundle.fonts().count(), &*warnings), (0, ""));
    assert_eq!(saying("地下室", false).0.fonts().count(), 0);
    assert!(saying("\u{10fffd}", true).1.contains("U+10FFFD"));
}

#[test]
#[ignore = "needs fonts for Japanese and Arabic"]
fn a_web_game_has_the_fonts_of_its_text_with_little_else() {
    const JAPANESE: &str = "地下室へようこそ";
    // The last is a mark, which the native file escapes.
    const ARABIC: &str = "مرحبا\u{64b}";
    let (bundle, warnings) = saying(&format!("{JAPANESE} {ARABIC}"), true);
    let files = Vec::from_iter(bundle.fonts());
    let outline = |font: &FontRef, letter: char| {
        let (glyph, mut pen) = (font.charmap().map(letter)?, SvgPen::new());
        font.outline_glyphs().get(glyph)?.draw(Size::unscaled(), &mut pen).unwrap();
        let advance = font.glyph_metrics(Size::unscaled(), LocationRef::default());
        Some((pen.to_string(), advance.advance_width(glyph)))
    };
    for letter in JAPANESE.chars().chain(ARABIC.chars()) {
        let installed = font::installed_with(letter, Some(Region::Japanese)).unwrap();
        let drawn = outline(&FontRef::from_index(installed.file, installed.index).unwrap(), letter);
        let mut own = files.iter().map(|file| outline(&FontRef::new(file).unwrap(), letter));
        assert!(drawn.is_some() && own.any(|it| it == drawn), "{letter}");
        assert!(warnings.contains(&installed.name), "{warnings}");
    }
    let [arabic, japanese] = &files[..] else { panic!("{warnings}") };
    assert!(FontRef::new(arabic).unwrap().table_data(skrifa::Tag::new(b"GSUB")).is_some());
    assert!(japanese.len() < 20_000, "{warnings}");
}
