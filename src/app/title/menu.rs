//! The title screen's name and menu.

use std::path::Path;

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, FontId, Key, Modifiers, Rect, Response, Sense, Ui, pos2, vec2};
use egui_phosphor::regular as icon;

use crate::app::command::{AppCommand, Source};
use crate::app::services::Services;
use crate::app::theme;
use crate::catalog;
use crate::dungeon::Shipped;
use AppCommand::*;
use MenuAction::{ChooseMap, Run};

const LEFT: f32 = 40.0;
const WIDTH: f32 = 290.0;
/// How many lines' height the name takes.
const NAME_LINES: f32 = 2.4;
const TALLEST_LINE: f32 = 50.0;
/// A line that is less tall has its subtitle beside its name, and not under it.
const LEAST_FOR_TWO_ROWS: f32 = 40.0;

#[derive(Clone)]
pub enum MenuAction {
    Run(AppCommand),
    /// Offers the tower defense maps.
    ChooseMap,
}

struct Row {
    symbol: &'static str,
    name: &'static str,
    subtitle: String,
    action: MenuAction,
}

pub struct Menu {
    rows: Vec<Row>,
    /// The line that the highlight comes back to after a dialog.
    last_focused: usize,
}

impl Row {
    fn new(symbol: &'static str, name: &'static str, subtitle: &str, action: MenuAction) -> Self {
        Self { symbol, name, subtitle: subtitle.to_owned(), action }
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
            let mut job =
                LayoutJob::simple_singleline(text.into(), FontId::proportional(size), colour);
            job.wrap = TextWrapping::truncate_at_width(WIDTH - x - 6.0);
            let galley = painter.layout_job(job);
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

impl Menu {
    pub fn new(services: &Services, document: Option<&str>) -> Self {
        let designing = document.map(|name| format!("Back to {name}"));
        let designing = designing.as_deref().unwrap_or("A dungeon of your own");
        let adventure = Run(Play(Source::Shipped(Shipped::adventure())));
        let mut rows = Vec::from_iter(Self::latest(services, document));
        rows.extend([
            Row::new(icon::PAINT_BRUSH, "Design", designing, Run(ShowEditor)),
            Row::new(icon::LIGHTHOUSE, "Adventure", "Light the lighthouse", adventure),
            Row::new(icon::CASTLE_TURRET, "Tower defense", "Hold the road", ChooseMap),
            Row::new(icon::SWORD, "Campaign", "Lead a party", Run(PlayShippedCampaign)),
            Row::new(icon::DICE_FIVE, "Walk a random dungeon", "", Run(PlayRandomDungeon)),
            Row::new(icon::FOLDER_OPEN, "Open a file", "", Run(ChooseFile)),
            Row::new(icon::GEAR, "Settings", "", Run(ShowSettings)),
            Row::new(icon::SIGN_OUT, "Quit", "", Run(Quit)),
        ]);
        Self { rows, last_focused: 0 }
    }

    /// The game or the dungeon that was last saved. What the editor has open is under Design.
    fn latest(services: &Services, document: Option<&str>) -> Option<Row> {
        let written = |path: &Path| Some((path.to_owned(), path.metadata().ok()?.modified().ok()?));
        let dungeon = services.settings.recent.iter().find_map(|path| written(path));
        let game = services.saves.newest_save().map(|it| (it.path, it.written));
        let both = [dungeon.filter(|_| document.is_none()), game];
        let (path, _) = both.into_iter().flatten().max_by_key(|&(_, when)| when)?;
        let subtitle = catalog::title(&path.file_prefix()?.to_string_lossy());
        Some(Row::new(icon::PLAY, "Continue", &subtitle, Run(Open(Source::File(path)))))
    }

    /// Draws it at the left of `room`. The mouse and the arrow keys move one highlight.
    pub fn show(&mut self, ui: &Ui, room: Rect, has_keys: bool) -> Option<MenuAction> {
        shade(ui);
        let rows = self.rows.len() as f32 + NAME_LINES;
        let height = ((room.height() - 16.0) / rows).min(TALLEST_LINE).floor();
        let mut top = (room.center().y - height * rows / 2.0).round();
        let font = FontId::proportional(height * 1.2);
        for (x, y, colour) in
            [(2.0, 3.0, theme::WELL), (0.0, 0.0, theme::GOLD), (1.0, 0.0, theme::GOLD)]
        {
            let at = pos2(LEFT + 12.0 + x, top + height + y);
            ui.painter().text(at, Align2::LEFT_CENTER, "undercroft", font.clone(), colour);
        }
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
            top += height;
        }
        let keys = [(Key::O, ChooseFile), (Key::N, NewDocument), (Key::Q, Quit)];
        let is_pressed =
            |key| has_keys && ui.input_mut(|it| it.consume_key(Modifiers::COMMAND, key));
        let pressed = keys.into_iter().find(|(key, _)| is_pressed(*key));
        chosen.or(pressed.map(|(_, command)| Run(command)))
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
