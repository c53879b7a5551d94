//! A bar chart with a numbered bar for each wave or the like.

use egui::{Align2, Color32, FontId, Rect, Sense, Ui, WidgetInfo, WidgetType, vec2};

use crate::app::theme;

const HEIGHT: f32 = 84.0;
const NUMBERS: f32 = 15.0;
const MARGIN: f32 = 5.0;
/// The room that a bar's number needs.
const NUMBER_WIDTH: f32 = 17.0;

pub struct Bar {
    pub value: f32,
    pub colour: Color32,
    /// What it says under the mouse, and to a screen reader.
    pub text: String,
}

/// Draws `bars` to the scale of the highest, and returns the one that is clicked.
pub fn show(ui: &mut Ui, bars: &[Bar], chosen: Option<usize>) -> Option<usize> {
    let (frame, chart) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    ui.painter().rect_filled(frame, 6, theme::WELL);
    let plot = frame.shrink(MARGIN).with_max_y(frame.bottom() - NUMBERS);
    let width = plot.width() / bars.len().max(1) as f32;
    let highest = bars.iter().map(|bar| bar.value).fold(f32::MIN_POSITIVE, f32::max);
    let numbered = (NUMBER_WIDTH / width).ceil() as usize;
    let mut clicked = None;
    for (index, bar) in bars.iter().enumerate() {
        let left = plot.left() + width * index as f32;
        let column = Rect::from_x_y_ranges(left..=left + width, frame.y_range());
        let response = ui.interact(column, chart.id.with(index), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &bar.text));
        let is_lit = chosen == Some(index) || response.hovered();
        let top = plot.bottom() - (plot.height() * bar.value / highest).max(2.0);
        let body = column.with_min_y(top).with_max_y(plot.bottom()).shrink2(vec2(width / 9.0, 0.0));
        let is_dimmed = chosen.is_some() && !is_lit;
        let colour = bar.colour.gamma_multiply(if is_dimmed { 0.5 } else { 1.0 });
        ui.painter().rect_filled(body, 2, colour);
        if (index + 1).is_multiple_of(numbered) {
            let (at, font) = (body.center_bottom() + vec2(0.0, 1.0), FontId::proportional(10.0));
            let ink = if is_lit { theme::BRIGHT } else { theme::FAINT };
            ui.painter().text(at, Align2::CENTER_TOP, index + 1, font, ink);
        }
        clicked = response.on_hover_text(&bar.text).clicked().then_some(index).or(clicked);
    }
    clicked
}
