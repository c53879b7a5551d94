//! A text field whose cursor keeps its place in right-to-left text.

use std::sync::Arc;

use egui::text::{CCursor, CCursorRange, LayoutJob};
use egui::{FontSelection, Galley, Pos2, Response, TextBuffer, TextEdit, Ui};

use super::{Scripts, order};

/// Which kind of [`TextEdit`] a field is, since that won't tell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lines {
    One,
    Many,
}

/// Adds `field`, in place of `ui.add`.
pub fn edit(ui: &mut Ui, field: TextEdit, lines: Lines) -> Response {
    // A layouter must outlive the field's text. These capture nothing, so no memory is leaked.
    let one = |ui: &Ui, text: &dyn TextBuffer, width| layout(ui, text.as_str(), Lines::One, width);
    let many =
        |ui: &Ui, text: &dyn TextBuffer, width| layout(ui, text.as_str(), Lines::Many, width);
    let mut output = match lines {
        Lines::One => field.layouter(Box::leak(Box::new(one))).show(ui),
        Lines::Many => field.layouter(Box::leak(Box::new(many))).show(ui),
    };
    let response = output.response.response;
    // egui looks for a click as if every row ran from left to right.
    if order::is_needed(output.galley.text())
        && response.is_pointer_button_down_on()
        && let Some(now) = response.interact_pointer_pos()
        && let Some(pressed) = ui.input(|input| input.pointer.press_origin())
    {
        let [from, to] = [pressed, now]
            .map(|at| nearest_cursor(&output.galley, at - output.galley_pos.to_vec2()));
        output.state.cursor.set_char_range(Some(CCursorRange::two(from, to)));
        output.state.store(ui.ctx(), response.id);
    }
    response
}

fn layout(ui: &Ui, text: &str, lines: Lines, width: f32) -> Arc<Galley> {
    let font = FontSelection::Default.resolve(ui.style());
    let colour = ui.visuals().widgets.inactive.text_color();
    let mut job = match lines {
        Lines::One => LayoutJob::simple_singleline(text.to_owned(), font, colour),
        Lines::Many => LayoutJob::simple(text.to_owned(), font, colour, width),
    };
    job.keep_trailing_whitespace = true;
    let mut galley = ui.fonts_mut(|fonts| fonts.layout_job(job));
    if order::is_needed(text) {
        order::apply(Arc::make_mut(&mut galley));
        ui.ctx().with_plugin(|scripts: &mut Scripts| scripts.ordered.push(galley.job.clone()));
    }
    galley
}

fn nearest_cursor(galley: &Galley, at: Pos2) -> CCursor {
    let mut first = 0;
    for (index, row) in galley.rows.iter().enumerate() {
        if at.y <= row.max_y() || index + 1 == galley.rows.len() {
            let stops = row.glyphs.iter().map(|glyph| glyph.pos.x).chain([row.size.x]);
            let distances = stops.map(|x| (row.pos.x + x - at.x).abs()).enumerate();
            // The last of equals, which is after a letter's marks.
            let nearest = distances.reduce(|best, next| if next.1 <= best.1 { next } else { best });
            let column = nearest.map_or(0, |(column, _)| column);
            return CCursor { prefer_next_row: column == 0, ..CCursor::new(first + column) };
        }
        first += row.char_count_including_newline().0;
    }
    galley.begin()
}
