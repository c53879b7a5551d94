//! A title screen's name and the list under it, over a picture that it darkens.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Color32, FontId, Rect, Response, Sense, Ui, pos2, vec2};

use super::theme;

const LEFT: f32 = 40.0;
const WIDTH: f32 = 290.0;
/// How many lines' height the name takes.
const NAME_LINES: f32 = 2.4;
/// A longer name is made smaller, down to half its size, and then takes a second line.
const WIDEST_NAME: f32 = 620.0;
const TALLEST_LINE: f32 = 50.0;
/// A line that is less tall has its subtitle beside its name, and not under it.
const LEAST_FOR_TWO_ROWS: f32 = 40.0;

pub struct Row<A> {
    symbol: &'static str,
    name: &'static str,
    subtitle: String,
    action: A,
    /// The name and the action of a small button beside it.
    options: Option<(&'static str, A)>,
}

pub struct MainMenu<A> {
    name: String,
    rows: Vec<Row<A>>,
    /// The line that the highlight comes back to after a dialog.
    last_focused: usize,
}

impl<A> Row<A> {
    pub fn new(symbol: &'static str, name: &'static str, subtitle: &str, action: A) -> Self {
        Self { symbol, name, subtitle: subtitle.to_owned(), action, options: None }
    }

    pub fn with_options(self, name: &'static str, action: A) -> Self {
        Self { options: Some((name, action)), ..self }
    }

    /// Returns the action of the button beside the line at `rect`, if that is clicked.
    fn show_options(&self, ui: &Ui, rect: Rect) -> Option<&A> {
        let (name, action) = self.options.as_ref()?;
        let rect = Rect::from_min_size(
            rect.right_top() + vec2(4.0, 0.0),
            vec2(rect.height(), rect.height()),
        );
        let response = ui.interact(rect, ui.id().with(name), Sense::click());
        let idle =
            theme::ButtonColours { fill: theme::RAISED.gamma_multiply(0.8), ink: theme::TEXT };
        let colours = theme::toggle(&response, name, false, idle);
        ui.painter().rect_filled(rect, 8, colours.fill);
        if response.has_focus() {
            ui.painter().rect_stroke(rect, 8, (1.0, theme::GOLD), egui::StrokeKind::Inside);
        }
        let symbol = egui_phosphor::regular::SLIDERS_HORIZONTAL;
        theme::paint_centred(ui.painter(), rect.center(), symbol, 19.0, colours.ink);
        let response = response.on_hover_text(*name);
        response.clicked().then(|| response.surrender_focus()).map(|()| action)
    }

    fn show(&self, ui: &Ui, rect: Rect) -> Response {
        let response = ui.interact(rect, ui.id().with(self.name), Sense::click());
        response
            .widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, self.name));
        let (painter, is_focused) = (ui.painter_at(rect), response.has_focus());
        if is_focused {
            painter.rect_filled(rect, 8, theme::CHOSEN.gamma_multiply(0.75));
            painter.rect_stroke(rect, 8, (1.0, theme::GOLD), egui::StrokeKind::Inside);
        }
        let write = |x: f32, y, text: &str, size, colour| {
            let galley = theme::truncated(&painter, text, size, colour, WIDTH - x - 6.0);
            let size = galley.size();
            painter.galley(rect.left_center() + vec2(x, y - size.y / 2.0), galley, colour);
            x + size.x
        };
        let is_stacked = !self.subtitle.is_empty() && rect.height() >= LEAST_FOR_TWO_ROWS;
        let ink = if is_focused { theme::BRIGHT } else { theme::TEXT };
        write(14.0, 0.0, self.symbol, 22.0, if is_focused { theme::GOLD } else { theme::FAINT });
        let end = write(50.0, if is_stacked { -8.0 } else { 0.0 }, self.name, 18.0, ink);
        let (x, y) = if is_stacked { (50.0, 11.0) } else { (end + 10.0, 2.0) };
        write(x, y, &self.subtitle, 12.5, ink.gamma_multiply(0.8));
        response
    }
}

impl<A: Clone> MainMenu<A> {
    pub fn new(name: &str, rows: Vec<Row<A>>) -> Self {
        Self { name: name.to_owned(), rows, last_focused: 0 }
    }

    /// Draws it at the left of `room`. The mouse and the arrow keys move one highlight.
    pub fn show(&mut self, ui: &Ui, room: Rect, has_keys: bool) -> Option<A> {
        shade(ui);
        let rows = self.rows.len() as f32 + NAME_LINES;
        let height = ((room.height() - 16.0) / rows).min(TALLEST_LINE).floor();
        let mut top = (room.center().y - height * rows / 2.0).round();
        self.show_name(ui, top + height, height * 1.2);
        top += (height * NAME_LINES).round();

        let mut chosen = None;
        for (index, row) in self.rows.iter().enumerate() {
            let response =
                row.show(ui, Rect::from_min_size(pos2(LEFT, top), vec2(WIDTH, height - 2.0)));
            let is_pointed_at = response.hovered() && ui.input(|input| input.pointer.is_moving());
            if !has_keys || response.clicked() {
                response.surrender_focus();
            } else if is_pointed_at
                || (index == self.last_focused && ui.memory(|it| it.focused().is_none()))
            {
                response.request_focus();
            }
            if response.clicked() {
                self.last_focused = index;
            }
            chosen = chosen.or(response.clicked().then(|| row.action.clone()));
            chosen = chosen.or(row.show_options(ui, response.rect).cloned());
            top += height;
        }
        chosen
    }

    fn show_name(&self, ui: &Ui, middle: f32, size: f32) {
        let room = (ui.ctx().content_rect().width() - 2.0 * LEFT - 12.0).clamp(1.0, WIDEST_NAME);
        let lay_out = |size, max_width| {
            let font = FontId::proportional(size);
            let mut job = LayoutJob::simple_singleline(self.name.clone(), font, theme::GOLD);
            job.wrap = TextWrapping { max_width, max_rows: 2, ..TextWrapping::default() };
            ui.painter().layout_job(job)
        };
        let share = (room / lay_out(size, f32::INFINITY).size().x).clamp(0.5, 1.0);
        let name = lay_out(if share < 1.0 { (size * share).floor() - 1.0 } else { size }, room);
        for (x, y, colour) in
            [(2.0, 3.0, theme::WELL), (0.0, 0.0, theme::GOLD), (1.0, 0.0, theme::GOLD)]
        {
            let at = pos2(LEFT + 12.0 + x, middle + y - name.size().y / 2.0);
            ui.painter().galley_with_override_text_color(at, name.clone(), colour);
        }
    }
}

/// Darkens the dungeon behind the words.
fn shade(ui: &Ui) {
    let (window, mut mesh) = (ui.ctx().content_rect(), egui::Mesh::default());
    let dark = |share| theme::WELL.gamma_multiply(share);
    let stops =
        [(0.0, dark(0.94)), (0.9, dark(0.86)), (1.4, dark(0.3)), (1.9, Color32::TRANSPARENT)];
    for (index, (share, colour)) in (0..).zip(stops) {
        for y in [window.top(), window.bottom()] {
            mesh.colored_vertex(pos2((LEFT + WIDTH) * share, y), colour);
        }
        if index > 0 {
            mesh.add_triangle(2 * index - 2, 2 * index - 1, 2 * index);
            mesh.add_triangle(2 * index - 1, 2 * index, 2 * index + 1);
        }
    }
    ui.painter().add(mesh);
}
