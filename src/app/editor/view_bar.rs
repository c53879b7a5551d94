//! The view's controls, floating at the map's lower left.

use egui::containers::menu::MenuConfig;
use egui::{Align2, Area, Id, Popup, PopupCloseBehavior, Ui, vec2};
use egui_phosphor::regular as icon;

use super::{EditorContext, actions};
use crate::app::theme;
use crate::render::Cutaway;

const BUTTON: f32 = 27.0;

pub fn show(cx: &mut EditorContext) {
    let corner = cx.screen.viewport.rect().left_bottom() + vec2(10.0, -10.0);
    let area = Area::new(Id::new("view bar")).pivot(Align2::LEFT_BOTTOM).fixed_pos(corner);
    area.fade_in(false).show(&cx.egui.clone(), |ui| {
        theme::floating().show(ui, |ui| ui.horizontal(|ui| buttons(ui, cx)));
    });
}

fn buttons(ui: &mut Ui, cx: &mut EditorContext) {
    ui.spacing_mut().item_spacing.x = 1.0;
    let families: [&[_]; 3] = [
        &[actions::TOP_DOWN, actions::TURN_LEFT, actions::TURN_RIGHT],
        &[actions::ZOOM_OUT, actions::ZOOM_IN, actions::FIT],
        &[actions::GRID, actions::LIGHTING],
    ];
    for (index, family) in families.into_iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        family.iter().for_each(|action| action.button(ui, cx, BUTTON));
    }
    // It is lit while something is hidden, so that nobody thinks it lost.
    let hides = cx.layout().style.cutaway == Cutaway::All
        || !actions::ZONES.iter().all(|zone| zone.is_checked(cx));
    let name = "Walls and zones";
    let button = theme::icon_button(ui, icon::STACK, name, hides, BUTTON).on_hover_text(name);
    let stays_open = PopupCloseBehavior::CloseOnClickOutside;
    let config = MenuConfig::new().close_behavior(stays_open);
    let info = egui::UiStackInfo::new(egui::UiKind::Menu)
        .with_tag_value(MenuConfig::MENU_CONFIG_TAG, config);
    Popup::menu(&button).close_behavior(stays_open).info(info).gap(8.0).show(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        actions::WALLS.iter().for_each(|action| action.menu_item(ui, cx));
        ui.separator();
        actions::ZONES.iter().for_each(|action| action.menu_item(ui, cx));
    });
}
