use egui::{Event, Galley, Key, Label, TextEdit, Ui, vec2};
use egui_kittest::Harness;
use proptest::prelude::*;

use super::*;
use crate::app::test_window::stroke;

const WIDTH: f32 = 120.0;

/// A window with `widget` for `text`, once it has its fonts, and whether it looked for any.
fn window(text: &str, widget: fn(&mut Ui, &mut String)) -> (Harness<'static, String>, bool) {
    let mut harness =
        Harness::builder().with_size(vec2(WIDTH, 400.0)).build_ui_state(widget, String::new());
    install(&harness.ctx);
    harness.step();
    *harness.state_mut() = text.to_owned();
    harness.step();
    let lookup = harness.ctx.with_plugin(|it: &mut Scripts| it.fallback.take_lookup()).unwrap();
    let looked = lookup.map(|thread| thread.join().unwrap()).is_some();
    harness.run_steps(2);
    (harness, looked)
}

#[expect(clippy::ptr_arg, reason = "a field takes its place")]
fn label(ui: &mut Ui, text: &mut String) {
    ui.add(Label::new(text.as_str()).wrap());
}

fn field(ui: &mut Ui, text: &mut String) {
    edit(ui, TextEdit::multiline(text), Lines::Many);
}

fn drawn(harness: &Harness<String>) -> TextShape {
    let mut texts = harness.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
        Shape::Text(text) => Some(text.clone()),
        _ => None,
    });
    texts.next_back().unwrap()
}

/// Each row's letters from left to right, by where their pictures are drawn.
fn as_seen(galley: &Galley) -> Vec<String> {
    let rows = galley.rows.iter().map(|row| {
        let mut glyphs: Vec<_> = row.glyphs.iter().filter(|it| it.chr != ' ').collect();
        let left = |first: u32| row.visuals.mesh.vertices[first as usize].pos.x;
        glyphs.sort_by(|a, b| left(a.first_vertex).total_cmp(&left(b.first_vertex)));
        glyphs.iter().map(|glyph| glyph.chr).collect()
    });
    rows.collect()
}

#[test]
fn no_font_is_looked_for_until_a_letter_needs_one() {
    let text = format!("Été × Ωж … “›” 🐉 {}", egui_phosphor::regular::PATH);
    assert!(!window(&text, label).1);
    assert!(window("龍", label).1);
}

#[test]
#[ignore = "needs Noto fonts"]
fn every_script_has_letters_in_place_of_boxes() {
    for text in ["龙巢", "竜の", "용의", "אב", "عر", "ồở"] {
        let (harness, _) = window(&format!("◻ {text}"), label);
        let galley = drawn(&harness).galley;
        let [a_box, _, letters @ ..] = &galley.rows[0].glyphs[..] else { panic!("{text}") };
        assert_eq!(letters.len(), 2, "{text}");
        assert!(letters.iter().all(|it| it.font_face_height != a_box.font_face_height), "{text}");
        assert!(letters.iter().all(|it| !it.uv_rect.is_nothing()), "{text}");
    }
}

#[test]
#[ignore = "needs Noto fonts"]
fn hebrew_and_arabic_words_run_from_the_right_and_their_numbers_from_the_left() {
    for widget in [label, field] {
        for (text, seen) in
            [("אב 12 גד.", ".דג12בא"), ("To אב גד.", "Toדגבא."), ("عر ١٢ سم", "مس١٢رع")]
        {
            assert_eq!(as_seen(&drawn(&window(text, widget).0).galley), [seen]);
        }
    }
}

#[test]
#[ignore = "needs Noto fonts"]
fn a_wrapped_hebrew_text_begins_at_the_top_right() {
    let galley = drawn(&window("אאאאא בבבבב גגגגגגגג ד", label).0).galley;
    assert_eq!(as_seen(&galley), ["בבבבבאאאאא", "דגגגגגגגג"]);
    let starts = Vec::from_iter(galley.rows.iter().map(|row| row.pos.x + row.glyphs[0].pos.x));
    assert!((starts[0] - starts[1]).abs() <= 2.0, "{starts:?}");
}

#[test]
#[ignore = "needs Noto fonts"]
fn typing_in_hebrew_goes_where_the_click_was() {
    let (mut harness, _) = window("אבג דהו", field);
    let TextShape { pos, galley, .. } = drawn(&harness);
    let pos = pos + vec2(galley.rows[0].glyphs[2].pos.x, 6.0);
    stroke(&[pos]).into_iter().for_each(|event| harness.event(event));
    harness.step();
    harness.event(Event::Text("ז".into()));
    harness.key_press(Key::End);
    harness.key_press(Key::Backspace);
    harness.run_steps(2);
    assert_eq!(harness.state(), "אבזג דה");
}

proptest! {
    #![proptest_config(crate::random::seeded_cases(32))]

    #[test]
    fn a_field_has_one_place_for_the_cursor_after_each_character(
        text in "א[a-f (.1\nא-דلاهَّ١،\u{200c}\u{202e}]{0,60}",
    ) {
        let galley = drawn(&window(&text, field).0).galley;
        prop_assert_eq!(galley.end().index.0, text.chars().count());
    }
}
