//! The top bar: the menus, undo and redo, the command finder and the Play button.

use egui::{Align, Layout, RichText, Ui, vec2};
use egui_phosphor::regular as icon;

use super::EditorContext;
use super::actions::{self, MENUS, Menu};
use crate::app::theme;

const HEIGHT: f32 = 28.0;
const MENU_WIDTH: f32 = 250.0;

pub fn show(ui: &mut Ui, cx: &mut EditorContext) {
    ui.spacing_mut().interact_size.y = HEIGHT;
    egui::MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 8.0;
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.label(theme::title(icon::CASTLE_TURRET, 22.0));
        ui.add_space(10.0);
        for menu in MENUS.iter() {
            ui.menu_button(menu.title, |ui| entries(ui, menu, cx));
        }
        ui.separator();
        for action in [actions::UNDO, actions::REDO] {
            action.button(ui, cx, HEIGHT);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 8.0;
            play_button(ui, cx);
            finder_button(ui, cx);
        });
    });
}

fn entries(ui: &mut Ui, menu: &Menu, cx: &mut EditorContext) {
    ui.set_min_width(MENU_WIDTH);
    ui.spacing_mut().item_spacing.y = 2.0;
    for (index, section) in menu.sections.iter().enumerate() {
        let mut items = |ui: &mut Ui| match section.list {
            Some((_, list)) => list(ui, cx),
            None => section.actions.iter().for_each(|action| action.menu_item(ui, cx)),
        };
        match section.title {
            Some(title) => {
                let icon = section.list.map_or_else(|| section.actions[0].icon, |(icon, _)| icon);
                let icon = RichText::new(icon).size(16.0).color(theme::FAINT);
                let button =
                    egui::Button::new((icon, title)).right_text(icon::CARET_RIGHT).gap(8.0);
                egui::containers::menu::SubMenuButton::from_button(button).ui(ui, items);
            }
            None => {
                if index > 0 {
                    ui.separator();
                }
                items(ui);
            }
        }
    }
}

fn play_button(ui: &mut Ui, cx: &mut EditorContext) {
    let play = actions::PLAY;
    let text = format!("{}  {}   {}", play.icon, play.name, play.key_text(ui.ctx()));
    let response = ui.add(theme::primary_button(text).min_size(vec2(0.0, HEIGHT)));
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, play.name));
    if response.on_hover_text("Try the dungeon. The same key comes back here.").clicked() {
        play.run(cx);
    }
}

fn finder_button(ui: &mut Ui, cx: &mut EditorContext) {
    let find = actions::FIND_COMMAND;
    let text = format!("{}  {}      {}", find.icon, find.name, find.key_text(ui.ctx()));
    let button = egui::Button::new(RichText::new(text).color(theme::FAINT));
    if ui.add(button.fill(theme::WELL).stroke((1.0, theme::LINE))).clicked() {
        find.run(cx);
    }
}
