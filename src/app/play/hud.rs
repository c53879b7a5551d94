//! The look and the keys that the games' screens share.

use egui::{Align2, Area, Color32, Context, Event, FontId, Id, Key, LayerId, Margin, Order};
use egui::{Painter, Pos2, Ui, Vec2, vec2};
use egui_phosphor::regular as icon;

use super::layout::{self, Arrangement, FINGER};
use super::touch;
use crate::app::viewport::Viewport;
use crate::app::{labels, theme};
use crate::grid::{Cell, Colour, Direction, Grid};
use crate::render::{Mark, Stage, View};
use crate::world::Climb;

/// The arrow keys, and which way each goes on the screen's unturned map.
pub const ARROWS: [(Key, Direction); 4] = [
    (Key::ArrowUp, Direction::North),
    (Key::ArrowRight, Direction::East),
    (Key::ArrowDown, Direction::South),
    (Key::ArrowLeft, Direction::West),
];

/// The keys that choose from a list, in order.
pub const NUMBER_KEYS: [Key; 9] = {
    use Key::*;
    [Num1, Num2, Num3, Num4, Num5, Num6, Num7, Num8, Num9]
};

/// The keys that change storey.
pub const CLIMBS: [(Key, Climb); 2] = [(Key::PageUp, Climb::Up), (Key::PageDown, Climb::Down)];

/// A dark panel over the world, at a corner or the middle of a side.
pub fn panel<R>(ui: &Ui, anchor: Align2, name: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    panel_past(ui, anchor, 0.0, name, contents)
}

/// A [`panel`] that leaves `clearance` free at the top or the bottom.
pub fn panel_past<R>(
    ui: &Ui,
    anchor: Align2,
    clearance: f32,
    name: &str,
    contents: impl FnOnce(&mut Ui) -> R,
) -> R {
    let (x, y) = if layout::is_compact(ui) { (6, 4) } else { (12, 8) };
    let frame = theme::floating().inner_margin(Margin::symmetric(x, y));
    let inwards = -anchor.to_sign() * (Vec2::splat(layout::margin(ui)) + Vec2::Y * clearance);
    let area = Area::new(panel_id(ui, name)).anchor(anchor, inwards);
    theme::float(ui.ctx(), area, frame, |ui| {
        layout::pad_buttons(ui);
        contents(ui)
    })
}

fn panel_id(ctx: &Context, name: &str) -> Id {
    Id::new(("hud", name, Arrangement::of(ctx)))
}

/// Where the panel called `name` is, if it is shown.
pub fn panel_rect(ctx: &Context, name: &str) -> Option<egui::Rect> {
    let layer = LayerId::new(Order::Middle, panel_id(ctx, name));
    ctx.memory(|it| it.area_rect(layer.id).filter(|_| it.areas().is_visible(&layer)))
}

/// How much of the bottom of the screen is taken, by those of these panels that are shown.
pub fn floor(ctx: &Context, panels: &[&str]) -> f32 {
    let bottom = ctx.content_rect().bottom();
    let rects = panels.iter().filter_map(|name| panel_rect(ctx, name));
    rects.map(|rect| bottom - rect.top()).fold(0.0, f32::max)
}

/// The panel of buttons at the top right: a row, or on an upright phone a column.
pub fn controls<R>(ui: &Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    panel(ui, Align2::RIGHT_TOP, "controls", |ui| {
        if layout::is_compact(ui) {
            ui.spacing_mut().item_spacing = Vec2::ZERO;
        }
        if layout::is_narrow(ui) { contents(ui) } else { ui.horizontal(contents).inner }
    })
}

/// A line between two groups of [`controls`], where there is room for one.
pub fn separator(ui: &mut Ui) {
    if !layout::is_compact(ui) {
        ui.separator();
    }
}

/// The middle of the side that [`controls`] leaves free.
pub fn free_side(ctx: &Context) -> Align2 {
    if layout::is_narrow(ctx) { Align2::LEFT_CENTER } else { Align2::RIGHT_CENTER }
}

/// Adds `head`, and says whether the details called `name` are to follow it. In a lean panel a
/// button beside it folds them away, and on a phone they start so.
pub fn unfolded(ui: &mut Ui, name: &str, width: f32, head: impl FnOnce(&mut Ui)) -> bool {
    if !layout::is_compact(ui) {
        head(ui);
        return true;
    }
    let id = Id::new(("unfolded", name));
    let is_open = ui.data(|it| it.get_temp(id)).unwrap_or(!layout::is_small(ui));
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(width - FINGER - 6.0);
            head(ui);
        });
        let symbol = if is_open { icon::CARET_UP } else { icon::CARET_DOWN };
        if icon_button(ui, symbol, name, false).on_hover_text(name).clicked() {
            ui.data_mut(|it| it.insert_temp(id, !is_open));
        }
    });
    is_open
}

/// Whether the key with this name is the browser's, which reloads the page on it.
pub fn is_reserved(name: &str) -> bool {
    cfg!(target_family = "wasm") && name == "F5"
}

/// The name of a key, to be shown on its button if the player can press it.
pub fn key_name<'a>(ctx: &Context, name: &'a str) -> &'a str {
    if touch::is_used(ctx) || is_reserved(name) { "" } else { name }
}

/// Whether `key` went down in this frame, with no menu over `ui`. Holding it doesn't count again.
pub fn pressed(ui: &Ui, key: Key) -> bool {
    let is_press = |event: &Event| match *event {
        Event::Key { key: down, pressed: true, repeat: false, modifiers, .. } => {
            down == key && !modifiers.command
        }
        _ => false,
    };
    has_keys(ui) && ui.input(|input| input.events.iter().any(is_press))
}

/// [`pressed`], after which nothing else sees the key.
pub fn consumed(ui: &Ui, key: Key) -> bool {
    pressed(ui, key) && ui.input_mut(|input| input.consume_key(input.modifiers, key))
}

/// Whether no menu is open over `ui`.
pub fn has_keys(ui: &Ui) -> bool {
    ui.memory(|memory| memory.is_above_modal_layer(ui.layer_id()))
}

/// Adds `button`, and says whether it was clicked or `key` was pressed.
pub fn activated(ui: &mut Ui, button: egui::Button, key: Key) -> bool {
    // It takes no focus, or Space and the arrow keys would go to it.
    ui.add(button.sense(egui::Sense::CLICK)).clicked() || pressed(ui, key)
}

/// A button that shows its key, and that the key also presses.
pub fn keyed_button(ui: &mut Ui, text: &str, key: Key) -> bool {
    activated(ui, egui::Button::new(text).shortcut_text(key_name(ui, key.symbol_or_name())), key)
}

/// A button for each way that `climb` has a command for, and the command that is chosen.
pub fn climb_buttons<C>(ui: &Ui, climb: impl Fn(Climb) -> Option<C>) -> Option<C> {
    let ways = CLIMBS.into_iter().filter_map(|(key, way)| Some((key, way, climb(way)?)));
    let ways = Some(Vec::from_iter(ways)).filter(|ways| !ways.is_empty())?;
    panel(ui, free_side(ui), "climb", |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        let chosen = ways.into_iter().filter(|&(key, way, _)| {
            keyed_button(ui, if way == Climb::Up { "Go up" } else { "Go down" }, key)
        });
        // Every button must be added, even after one is chosen.
        chosen.fold(None, |first, (.., command)| first.or(Some(command)))
    })
}

/// The button that does what the save key does.
pub fn save_button(ui: &Ui, text: &'static str) -> egui::Button<'static> {
    let keys = labels::local_keys(ui.ctx(), key_name(ui, "Ctrl+S"));
    egui::Button::new(text).shortcut_text(keys).sense(egui::Sense::CLICK)
}

/// A square button that shows `symbol`, and takes no focus.
pub fn icon_button(ui: &mut Ui, symbol: &str, name: &str, on: bool) -> egui::Response {
    let response = theme::icon_button(ui, symbol, name, on, layout::target(ui, 28.0));
    response.surrender_focus();
    response
}

/// A square button that shows `symbol`, and that `key` also presses.
pub fn keyed_icon(ui: &mut Ui, symbol: &str, name: &str, key: Key, on: bool) -> bool {
    let tip = match key_name(ui, key.symbol_or_name()) {
        "" => name.to_owned(),
        key => format!("{name} ({key})"),
    };
    icon_button(ui, symbol, name, on).on_hover_text(tip).clicked() || pressed(ui, key)
}

/// The gold button that a panel or a page leads to, with the name of its key.
pub fn primary_button(ctx: &Context, text: &str, key: &str) -> egui::Button<'static> {
    let key = egui::RichText::new(key_name(ctx, key)).color(theme::CHOSEN);
    theme::primary_button(text).right_text(key).sense(egui::Sense::CLICK)
}

/// Buttons and keys that turn and zoom the view. The keys are the editor's.
pub fn view_controls(ui: &mut Ui, viewport: &mut Viewport) {
    for (symbol, name, key, quarters) in [
        (icon::ARROW_COUNTER_CLOCKWISE, "Turn left", Key::Comma, -1),
        (icon::ARROW_CLOCKWISE, "Turn right", Key::Period, 1),
    ] {
        if keyed_icon(ui, symbol, name, key, false) {
            viewport.camera.turn(quarters);
        }
    }
    let is_isometric = viewport.camera.view() == View::Isometric;
    let changes_view = match layout::is_compact(ui) {
        true => keyed_icon(ui, icon::GRID_FOUR, "Look from above", Key::D, !is_isometric),
        false => pressed(ui, Key::D),
    };
    if changes_view {
        viewport.camera.set_view(if is_isometric { View::TopDown } else { View::Isometric });
    }
    // Repeats count. If Shift is let go first, + comes up as =, and every later + seems one.
    let is_down = |key| has_keys(ui) && ui.input(|it| it.key_pressed(key) && !it.modifiers.command);
    let count = |keys: &[Key]| keys.iter().filter(|&&key| is_down(key)).count() as i32;
    viewport.zoom_steps(count(&[Key::Plus, Key::Equals]) - count(&[Key::Minus]));
}

/// Words with a dark rim, to be read over the world.
pub fn outlined(painter: &Painter, at: Pos2, text: &str, size: f32, colour: Color32, opacity: f32) {
    let font = FontId::proportional(size);
    let galley = painter.layout_no_wrap(text.to_owned(), font, Color32::PLACEHOLDER);
    let (corner, opacity) = (at - galley.size() / 2.0, opacity.min(1.0));
    let rim = theme::WELL.gamma_multiply(opacity * opacity);
    for (x, y) in [(-1.0, -1.0), (2.0, -1.0), (-1.0, 1.0), (2.0, 1.0), (0.0, 2.0), (1.0, 2.0)] {
        painter.galley(corner + vec2(x, y), galley.clone(), rim);
    }
    // Twice, since the font has no bold.
    for x in [0.0, 1.0] {
        painter.galley(corner + vec2(x, 0.0), galley.clone(), colour.gamma_multiply(opacity));
    }
}

/// Words over the map that clicks go through.
pub fn note(ui: &Ui, area: Area, contents: impl FnOnce(&mut Ui)) {
    let frame = theme::floating().inner_margin(Margin::symmetric(12, 7));
    let area = area.order(Order::Middle).interactable(false).fade_in(false);
    theme::float(ui.ctx(), area, frame.fill(theme::PANEL.gamma_multiply(0.92)), contents);
}

/// A note of one line, or of more if the window is too narrow for that.
pub fn line(ui: &Ui, area: Area, text: egui::RichText) {
    note(ui, area, |ui| {
        ui.set_max_width(layout::width(ui, f32::INFINITY, 12.0));
        ui.add(egui::Label::new(text).wrap());
    });
}

/// The cell that someone in `cell` looks into through an open door, so that its roof is lifted.
pub fn behind_open_door(grid: &Grid, cell: Cell, facing: Direction) -> Option<Cell> {
    let edge = grid.edge(cell, facing);
    (edge.is_door() && !edge.is_closed()).then(|| cell.step(facing))
}

/// Outlines `cells`, which are in order, on the ground.
pub fn region(stage: &mut Stage, cells: &[Cell], colour: Colour, is_filled: bool) {
    for &cell in cells {
        if is_filled {
            stage.add_mark(Mark::Fill(cell), colour);
        }
        for side in Direction::ALL {
            if cells.binary_search(&cell.step(side)).is_err() {
                stage.add_mark(Mark::Rim(cell, side), colour);
            }
        }
    }
}
