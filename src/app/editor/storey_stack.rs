//! The stack of storeys, floating at the map's upper right.

use egui::{Align2, Area, Color32, Id, Popup, Sense, Shape, Stroke, Ui, vec2};
use egui_phosphor::regular as icon;

use super::{EditorContext, actions};
use crate::app::theme::{self, ButtonColours};
use crate::edit::Command;

const WIDTH: f32 = 34.0;
const ROW: f32 = 23.0;
/// Half the width and half the height of a storey's slab, and its thickness.
const SLAB: [f32; 3] = [16.0, 9.0, 3.0];
/// What the buttons, the margins and the minimap take of the view's height.
const RESERVED_HEIGHT: f32 = 290.0;

pub fn show(cx: &mut EditorContext) {
    let view = cx.screen.viewport.rect();
    let area = Area::new(Id::new("storeys")).pivot(Align2::RIGHT_TOP).fade_in(false);
    let area = area.fixed_pos(view.right_top() + vec2(-10.0, 10.0));
    theme::float(&cx.egui.clone(), area, theme::floating(), |ui| {
        ui.set_width(WIDTH);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.vertical_centered(|ui| stack(ui, cx, (view.height() - RESERVED_HEIGHT).max(ROW)));
    });
}

fn stack(ui: &mut Ui, cx: &mut EditorContext, height: f32) {
    let (in_hand, grid) = (cx.editor().level(), cx.editor().dungeon().grid());
    let (levels, has_storeys) = (grid.levels(), grid.has_storeys());
    let rows = (in_hand.min(*levels.start())..=in_hand.max(*levels.end())).rev();
    // Of a tall stack, those round the one in hand are shown.
    let (count, most) = (rows.clone().count(), (height / ROW) as usize);
    let above = rows.clone().take_while(|&level| level != in_hand).count();
    let skipped = above.saturating_sub(most / 2).min(count.saturating_sub(most));
    actions::STOREY_UP.button(ui, cx, ROW);
    for level in rows.skip(skipped).take(most) {
        slab(ui, cx, level, levels.contains(&level));
    }
    actions::STOREY_DOWN.button(ui, cx, ROW);
    actions::WHOLE_BUILDING.button(ui, cx, ROW + 4.0);
    if has_storeys {
        let name = "Add, copy or remove a storey";
        let button = theme::icon_button(ui, icon::DOTS_THREE, name, false, ROW).on_hover_text(name);
        Popup::menu(&button)
            .show(|ui| actions::STOREY_EDITS.iter().for_each(|it| it.menu_item(ui, cx)));
    }
}

/// One storey: gold in hand, dim while it is cut away, and an outline until the map has it.
fn slab(ui: &mut Ui, cx: &mut EditorContext, level: i32, is_on_map: bool) {
    let (rect, response) = ui.allocate_exact_size(vec2(WIDTH, ROW), Sense::click());
    let idle = match cx.top_level().is_none_or(|top| level <= top) {
        true => ButtonColours { fill: theme::HOVERED, ink: theme::TEXT },
        false => ButtonColours { fill: theme::WELL, ink: theme::FAINT },
    };
    let (name, is_in_hand) = (format!("Storey {level}"), level == cx.editor().level());
    let ButtonColours { fill, ink } = theme::toggle(&response, &name, is_in_hand, idle);
    let ([across, down, thickness], painter) = (SLAB, ui.painter());
    let middle = rect.center() - vec2(0.0, thickness / 2.0);
    let diamond = |sunk: f32| {
        let corners = [[0.0, -down], [across, 0.0], [0.0, down], [-across, 0.0]];
        corners.map(|[x, y]| middle + vec2(x, y + sunk)).to_vec()
    };
    let edge = Stroke::new(1.0, if is_in_hand { ink } else { theme::FAINT.gamma_multiply(0.5) });
    if is_on_map {
        painter.add(Shape::convex_polygon(
            diamond(thickness),
            edge.color.gamma_multiply(0.6),
            Stroke::NONE,
        ));
    }
    painter.add(Shape::convex_polygon(
        diamond(0.0),
        if is_on_map { fill } else { Color32::TRANSPARENT },
        edge,
    ));
    theme::paint_centred(painter, middle, level, 11.0, ink);
    let remark = match level {
        _ if !is_on_map => ", which is added when you draw on it",
        0 => ", the ground",
        _ => "",
    };
    if response.on_hover_text(format!("{name}{remark}")).clicked() {
        cx.run(Command::GoToStorey(level));
    }
}
