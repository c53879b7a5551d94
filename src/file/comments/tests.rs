use proptest::prelude::*;

use super::*;

#[track_caller]
fn assert_restored(old: &str, fresh: &str, meant: &[&str]) {
    let restored = Comments::of(old).restored_in(fresh.to_owned());
    assert_eq!(Vec::from_iter(restored.lines()), meant);
    assert_eq!(Comments::of(&restored).restored_in(fresh.to_owned()), restored);
}

#[test]
fn slashes_in_texts_are_not_comments() {
    assert!(!has_comments(r##"(a: "x \" // y", b: r#"z " /* "#, c: "\\", d: "//", e: '"')"##));
    assert!(has_comments(r#"(a: "\\" /* y */)"#));
    assert!(has_comments(r#"(a: r"\") // y"#));
}

#[test]
fn comments_stay_above_after_and_inside_their_items() {
    let old = "// Head\r\n\r\nName( // opens\r\n b: 2 /* two /* nested */ */, // after\n\n\
               // About a\n a: Some((x: 1, /* why */ y: 2)),\n // closes\n) // ends\n// Tail\n";
    let meant = [
        "// Head",
        "",
        "( // opens",
        "",
        "    // About a",
        "    a: (",
        "        x: 1,",
        "        /* why */",
        "        y: 3,",
        "    ),",
        "    b: 2, /* two /* nested */ */ // after",
        "    c: [1, 2],",
        "    // closes",
        ") // ends",
        "// Tail",
    ];
    assert_restored(old, "(\n    a: (x: 1, y: 3),\n    b: 2,\n    c: [1, 2],\n)\n", &meant);
}

#[test]
fn a_comment_follows_its_element_through_moves_and_changes() {
    let old =
        "[\n(name: \"a\", n: 1), // A\n(name: \"b\", n: 2), // B\n(name: \"c\", n: 3), // C\n]";
    let fresh = r#"[(name: "new", n: 0), (name: "c", n: 9), (name: "z", n: 1), (name: "b", n: 2)]"#;
    let meant = [
        "[",
        r#"    (name: "new", n: 0),"#,
        r#"    (name: "c", n: 9), // C"#,
        r#"    (name: "z", n: 1), // A"#,
        r#"    (name: "b", n: 2), // B"#,
        "]",
    ];
    assert_restored(old, fresh, &meant);
}

#[test]
fn the_comments_of_what_has_gone_stay_and_say_what_it_was() {
    let old = "[\n// Too hard\n\"one\", // for now\n\"two\",\n]";
    let meant = ["[", "    // Too hard", "    // \"one\"", "    // for now", "    \"two\",", "]"];
    assert_restored(old, "[\"two\"]", &meant);
}

#[test]
fn a_row_keeps_its_comment_when_it_is_painted_or_the_map_grows() {
    let old = "(rows: [\n\"..\", // hall\n\"O.\",\n\"#.\",\n])";
    let rows = |fresh: &str| {
        let text = Comments::of(old).restored_in(fresh.to_owned());
        text.lines().skip(2).position(|line| line.ends_with("// hall"))
    };
    assert_eq!(rows(r##"(rows: ["O.", "..", "#."])"##), Some(0));
    assert_eq!(rows(r##"(rows: ["   ", "   ", " .O", " O.", " #."])"##), Some(2));
}

proptest! {
    #![proptest_config(crate::random::seeded_cases(2000))]

    #[test]
    fn no_text_is_a_panic(old in r##"[(){}\[\],:"'/*\\ré# \n]{0,24}"##, new in r#"[()\[\],:"a]{0,9}"#) {
        let restored = Comments::of(&old).restored_in(new.clone());
        prop_assert!(has_comments(&old) || restored == new);
    }
}
