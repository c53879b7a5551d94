//! The list of a project's levels and packs, and what can be done with each.

use std::path::Path;
use std::sync::Arc;

use egui::{Align2, Color32, Label, Popup, Rect, Response, ScrollArea, Sense, Ui, Vec2};
use egui::{UiBuilder, vec2};
use egui_phosphor::regular as icon;

use super::levels::LevelsContext;
use super::pictures;
use crate::app::command::ProjectCommand;
use crate::app::editor::form;
use crate::app::theme;
use crate::edit::project::Level;
use crate::file;

const ROW: f32 = 52.0;
const BUTTON: f32 = 24.0;

pub(super) fn show(ui: &mut Ui, cx: &mut LevelsContext, size: Vec2) {
    ui.vertical(|ui| {
        ui.set_width(size.x);
        let area = ScrollArea::vertical().id_salt("list").auto_shrink(false);
        area.max_height(size.y).min_scrolled_height(size.y).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let project = cx.project;
            if project.levels.is_empty() {
                ui.weak("No levels yet.");
            }
            // In the order of the map, so that a first level comes first.
            let mut levels = Vec::from_iter(project.layout(1).into_iter().zip(&project.levels));
            levels.sort_by_key(|(slot, _)| *slot);
            levels.into_iter().for_each(|(_, level)| row(ui, cx, level));
            if !project.packs.is_empty() {
                form::section(ui, "Packs", |_| ());
            }
            project.packs.iter().for_each(|pack| pack_row(ui, cx, pack));
        });
    });
}

impl LevelsContext<'_> {
    /// The path of a file from the project's folder.
    pub fn name(&self, path: &Path) -> String {
        file::relative(path, self.folder)
    }

    /// Makes `response` open `level`, and offer its menu to the other button.
    pub fn respond(&mut self, response: Response, level: &Level) {
        response.context_menu(|ui| self.menu(ui, level));
        let about = match &level.dungeon {
            Ok(dungeon) => format!("{}, {}", self.name(&level.path), dungeon.grid().size()),
            Err(error) => error.to_string(),
        };
        if response.on_hover_text(about).clicked() {
            self.command = Some(ProjectCommand::GoTo(Some(level.path.clone()), None));
        }
    }

    fn menu(&mut self, ui: &mut Ui, level: &Level) {
        if ui.button("Rename the file…").clicked() {
            self.renamed = Some(level.path.clone());
        }
        let begins = ui.button("The adventure begins here");
        if begins
            .on_hover_text("Checks of the levels linked with it start from this one.")
            .clicked()
        {
            self.command = Some(ProjectCommand::BeginIn(level.path.clone()));
        }
    }
}

/// Its own name, or else its file's.
pub(super) fn title(level: &Level) -> String {
    let name = level.dungeon.as_ref().ok().map(|it| it.name()).filter(|it| !it.is_empty());
    let stem = || level.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    name.map_or_else(stem, |name| name.replace(char::is_control, " "))
}

/// Paints one line of `text` in `rect`, cut short if need be.
pub(super) fn paint_line(
    ui: &Ui,
    rect: Rect,
    align: Align2,
    text: String,
    size: f32,
    ink: Color32,
) {
    let galley = theme::truncated(ui.painter(), &text, size, ink, rect.width());
    ui.painter().galley(align.align_size_within_rect(galley.size(), rect).min, galley, ink);
}

fn row(ui: &mut Ui, cx: &mut LevelsContext, level: &Arc<Level>) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
    if !ui.is_rect_visible(rect) {
        return;
    }
    let (name, is_current) = (cx.name(&level.path), cx.current == Some(&level.path));
    let colours = theme::toggle(&response, &format!("Open {name}"), is_current, theme::FLAT);
    ui.painter().rect_filled(rect, 6, colours.fill);
    let inner = rect.shrink(4.0);
    let picture =
        Rect::from_min_size(inner.min, pictures::SIZE * inner.height() / pictures::SIZE.y);
    cx.pictures.paint(ui, picture, level);
    let words = inner.with_min_x(picture.right() + 8.0).with_max_x(inner.right() - BUTTON);
    let (upper, lower) = words.split_top_bottom_at_fraction(0.52);
    paint_line(ui, upper, Align2::LEFT_BOTTOM, title(level), 13.5, colours.ink);
    let flag = if cx.project.begins_in(&level.path) { icon::FLAG } else { "" };
    paint_line(ui, lower, Align2::LEFT_TOP, format!("{name}  {flag}"), 11.0, theme::FAINT);
    cx.respond(response, level);

    let corner = Align2::RIGHT_CENTER.align_size_within_rect(Vec2::splat(BUTTON), inner);
    let mut over = ui.new_child(UiBuilder::new().id_salt(&level.path).max_rect(corner));
    let called = format!("More for {name}");
    let more = theme::icon_button(&mut over, icon::DOTS_THREE_VERTICAL, &called, false, BUTTON);
    Popup::menu(&more).show(|ui| cx.menu(ui, level));
}

fn pack_row(ui: &mut Ui, cx: &mut LevelsContext, pack: &Path) {
    let name = cx.name(pack);
    let label = |ui: &mut Ui| ui.add(Label::new(format!("{} {name}", icon::PACKAGE)).truncate());
    let rename =
        |ui: &mut Ui| form::small_button(ui, icon::PENCIL_SIMPLE, &format!("Rename {name}"));
    if form::split_row(ui, label, rename).1.clicked() {
        cx.renamed = Some(pack.to_owned());
    }
}
