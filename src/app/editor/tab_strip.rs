//! The tabs of the open levels, under the menus. One level alone has none.

use std::path::PathBuf;

use egui::{Align, Align2, FontId, Frame, Margin, Panel, Rect, ScrollArea, Sense, Ui, pos2, vec2};
use egui_phosphor::regular as icon;

use super::{EditorContext, actions};
use crate::app::command::AppCommand;
use crate::app::theme;

const HEIGHT: f32 = 28.0;
const CLOSE_SIDE: f32 = 18.0;
const PADDING: f32 = 12.0;

/// The open documents, as the app lists them for a frame.
#[derive(Default)]
pub struct Tabs {
    pub labels: Vec<TabLabel>,
    pub active: usize,
}

pub struct TabLabel {
    pub name: String,
    pub path: Option<PathBuf>,
    pub is_unsaved: bool,
}

impl TabLabel {
    pub fn text(&self) -> String {
        format!("{}{}", self.name, if self.is_unsaved { "*" } else { "" })
    }
}

pub fn show(ui: &mut Ui, cx: &mut EditorContext) {
    if cx.screen.tabs.labels.len() < 2 {
        // The panels after it keep their ids, and so a field its focus, when the strip comes.
        return ui.skip_ahead_auto_ids(1);
    }
    let frame = Frame::new().fill(theme::WELL).inner_margin(Margin::symmetric(6, 0));
    Panel::top("tabs").frame(frame).exact_size(HEIGHT).show(ui, |ui| {
        ui.horizontal(|ui| {
            actions::LEVELS.button(ui, cx, HEIGHT - 2.0);
            let area = ScrollArea::horizontal().auto_shrink(false);
            let area =
                area.scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden);
            ui.style_mut().always_scroll_the_only_direction = true;
            let command = area.show(ui, |ui| all_tabs(ui, &cx.screen.tabs)).inner;
            command.into_iter().for_each(|command| cx.send(command));
        });
    });
}

fn all_tabs(ui: &mut Ui, tabs: &Tabs) -> Option<AppCommand> {
    ui.spacing_mut().item_spacing.x = 1.0;
    let id = ui.id().with("active");
    let is_another = ui.data_mut(|data| {
        std::mem::replace(data.get_temp_mut_or_default(id), tabs.active) != tabs.active
    });
    let mut command = None;
    for (index, label) in tabs.labels.iter().enumerate() {
        let is_active = index == tabs.active;
        let (rect, asked) = tab(ui, index, label, is_active);
        if is_active && is_another {
            ui.scroll_to_rect(rect, None::<Align>);
        }
        command = asked.or(command);
    }
    command
}

fn tab(ui: &mut Ui, index: usize, label: &TabLabel, is_active: bool) -> (Rect, Option<AppCommand>) {
    let (text, font) = (label.text(), FontId::proportional(13.0));
    let width = ui.painter().layout_no_wrap(text.clone(), font.clone(), theme::TEXT).size().x;
    let size = vec2(width + CLOSE_SIDE + 2.0 * PADDING, HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    let idle = theme::ButtonColours { fill: theme::BAR, ink: theme::FAINT };
    let colours = theme::toggle(&response, &text, is_active, idle);
    let (fill, ink) =
        if is_active { (theme::RAISED, theme::BRIGHT) } else { (colours.fill, colours.ink) };
    let painter = ui.painter();
    painter.rect_filled(rect, 0, fill);
    if is_active {
        painter.hline(rect.x_range(), rect.top() + 1.0, (2.0, theme::GOLD));
    }
    painter.text(rect.left_center() + vec2(PADDING, 0.0), Align2::LEFT_CENTER, text, font, ink);

    let middle = pos2(rect.right() - (CLOSE_SIDE + PADDING) / 2.0, rect.center().y);
    let corner = Rect::from_center_size(middle, egui::Vec2::splat(CLOSE_SIDE));
    let mut over = ui.new_child(egui::UiBuilder::new().id_salt(index).max_rect(corner));
    let name = format!("Close {}", label.name);
    let closes = theme::icon_button(&mut over, icon::X, &name, false, CLOSE_SIDE).clicked();
    let command = match closes || response.middle_clicked() {
        true => Some(AppCommand::CloseTab(index)),
        false => response.clicked().then_some(AppCommand::ShowTab(index)),
    };
    if let Some(path) = &label.path {
        response.on_hover_text(path.display().to_string());
    }
    (rect, command)
}
