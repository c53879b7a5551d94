use proptest::prelude::*;

use super::system::SystemFonts;
use super::*;

fn wrapped(text: &str, ems: f64) -> Vec<String> {
    wrap(text, ems).iter().map(|line| line.text().to_owned()).collect()
}

/// The clusters of `line` from left to right.
fn as_seen(line: &TextLine) -> String {
    line.clusters().into_iter().map(|cluster| &line.text()[cluster.bytes]).collect()
}

fn glyphs(text: &str) -> Vec<u16> {
    let clusters = TextLine::new(text).clusters();
    clusters.iter().flat_map(|cluster| &cluster.glyphs).map(|glyph| glyph.id).collect()
}

fn fonts(text: &str) -> Vec<&'static str> {
    let mut names = Vec::from_iter(TextLine::new(text).clusters().iter().map(|it| &*it.font.name));
    names.dedup();
    names
}

#[test]
fn lines_break_between_words_where_they_can() {
    let ems = TextLine::new("one two").width() + 0.1;
    assert_eq!(wrapped(" one two  three\r\n\nfour ", ems), ["one two", "three", "", "four"]);
    assert_eq!(wrapped("a oooooooo", TextLine::new("ooo").width()), ["a", "ooo", "ooo", "oo"]);
    assert_eq!(wrapped("龍龍龍龍龍", 2.0), ["龍龍", "龍龍", "龍"]);
}

#[test]
fn chinese_fills_its_lines_and_begins_none_with_a_full_stop() {
    assert_eq!(wrapped("a 龍龍龍龍。龍", 3.0), ["a 龍龍", "龍龍。", "龍"]);
    assert_eq!(wrapped("龍龍龍。龍", 3.0), ["龍龍", "龍。龍"]);
}

#[test]
fn hebrew_runs_from_the_right_and_its_numbers_from_the_left() {
    assert_eq!(as_seen(&TextLine::new("אב 12 גד.")), ".דג 12 בא");
    assert_eq!(as_seen(&TextLine::new("Sign: אב גד.")), "Sign: דג בא.");
}

#[test]
fn every_line_of_a_paragraph_has_the_direction_of_the_first() {
    let lines = wrap("אבג abcdef.", TextLine::new("abcdef.").width() + 0.2);
    assert_eq!(Vec::from_iter(lines.iter().map(as_seen)), ["גבא", ".abcdef"]);
}

#[test]
fn a_locale_or_the_other_letters_choose_the_forms_of_chinese_characters() {
    assert_eq!(Region::of_text("竜の巣"), Some(Region::Japanese));
    assert_eq!(Region::of_text("龍穴"), None);
    assert_eq!(Region::of_locale("ja-JP"), Region::Japanese);
    assert_eq!(Region::of_locale("zh-TW"), Region::TraditionalChinese);
    assert_eq!(Region::of_locale("zh-Hans-HK"), Region::SimplifiedChinese);
}

#[test]
fn damaged_font_files_are_passed_over() {
    let (folder, file) = (tempfile::tempdir().unwrap(), Font::text().file);
    for (name, length) in [("a.ttf", 0), ("b.ttf", 300), ("c.ttf", file.len() / 8)] {
        std::fs::write(folder.path().join(name), &file[..length]).unwrap();
    }
    std::fs::write(folder.path().join("d.ttf"), Font::emoji().file).unwrap();
    let mut database = fontdb::Database::new();
    database.load_fonts_dir(folder.path());
    let mut installed = SystemFonts::new(database, Region::Japanese);
    assert!(installed.fallback_for('Ж', None).is_none());
    assert!(installed.fallback_for('🐉', None).is_some_and(|font| font.has('🐉')));
}

#[test]
#[ignore = "needs Noto fonts"]
fn each_script_is_set_in_one_installed_font() {
    for text in
        ["龙之巢穴", "竜の巣", "용의 둥지", "מאורת הדרקון", "عرين التنين", "Hang rồng ở đây"]
    {
        assert!(!glyphs(text).contains(&0), "{text}");
    }
    assert_eq!(fonts("Hang rồng ở đây"), ["NotoSans-Regular"]);
    assert_eq!(fonts("Lair 竜の巣"), ["Ubuntu-Light", "NotoSansCJKjp-Regular"]);
    assert_eq!(fonts("용의 둥지"), ["NotoSansCJKkr-Regular"]);
}

#[test]
#[ignore = "needs Noto fonts"]
fn arabic_letters_join() {
    let (joined, alone) = (glyphs("ععع"), glyphs("ع"));
    assert!(joined.len() == 3 && !joined.contains(&alone[0]), "{joined:?}");
    assert!(joined[0] != joined[1] && joined[1] != joined[2], "{joined:?}");
}

proptest! {
    #![proptest_config(crate::random::seeded_cases(64))]

    #[test]
    fn no_letter_is_lost_in_wrapping_or_shaping(
        text in "([a-f (.1\n]|[א-דلاَّ١龍。ồ\u{301}\u{200d}\u{202e}\u{2067}]|\\PC){0,30}",
        ems in 0.0..9.0,
    ) {
        let mut kept = String::new();
        for line in wrap(&text, ems) {
            let mut clusters = line.clusters();
            clusters.sort_by_key(|cluster| cluster.bytes.start);
            kept.extend(clusters.into_iter().map(|cluster| &line.text()[cluster.bytes]));
        }
        let letters = |text: &str| text.replace(char::is_whitespace, "");
        prop_assert_eq!(letters(&kept), letters(&printable(&text)));
    }
}
