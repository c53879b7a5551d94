//! A walk's panels: health, goals and what is carried on the left, and the controls on the right.

use egui::{
    Align2, Color32, Key, Label, Rect, RichText, Sense, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};
use egui_phosphor::regular as icon;

use super::WalkScreen;
use crate::app::play::{hud, layout, touch};
use crate::app::theme;
use crate::game::walk::{Command, GoalStatus, Health};
use crate::path::Mover;
use crate::words::capitalised;

const WIDTH: f32 = 250.0;
/// How many finished goals stay in the list.
const DONE_GOALS: usize = 2;
/// The most of the window's height that goals and things take, before they scroll.
const HEIGHT_SHARE: f32 = 0.45;
const SLOT: Vec2 = vec2(40.0, 32.0);
/// `o` is where the light falls.
const HEART: [&str; 7] =
    [" ## ## ", "#o#####", "#######", "#######", " ##### ", "  ###  ", "   #   "];
const HEART_PIXEL: f32 = 3.0;
const HEART_RED: Color32 = Color32::from_rgb(0xe8, 0x48, 0x50);

impl WalkScreen {
    /// Says whether the player asks to leave.
    pub(super) fn hud(&mut self, ui: &Ui) -> bool {
        hud::panel(ui, Align2::LEFT_TOP, "title", |ui| self.status(ui));
        let walk = self.session.game();
        let (other, text) = match walk.mover() {
            Mover::Walker => (Mover::Flyer, "Send the flyer"),
            Mover::Flyer => (Mover::Walker, "Back to the hero"),
        };
        let is_at_rest = self.takes_orders() && !walk.is_moving();
        if let Some(climb) = hud::climb_buttons(ui, |way| walk.climb(way).filter(|_| is_at_rest)) {
            self.command(climb);
        }
        let is_compact = layout::is_compact(ui);
        hud::controls(ui, |ui| {
            ui.set_min_height(28.0);
            let button = |ui: &mut Ui| match is_compact {
                true => hud::keyed_icon(ui, icon::BIRD, text, Key::F, other == Mover::Walker),
                false => hud::keyed_button(ui, text, Key::F),
            };
            if self.takes_orders() && button(ui) {
                self.command(Command::Choose(other));
            }
            hud::view_controls(ui, &mut self.viewport);
            self.session.controls(ui);
            !is_compact && hud::keyed_button(ui, "Leave", Key::F5)
        })
    }

    /// The level's name, a first hint, and the hearts.
    fn head(&self, ui: &mut Ui) {
        let walk = self.session.game();
        let name = Some(walk.dungeon().name()).filter(|name| !name.is_empty());
        ui.add(Label::new(theme::title(name.unwrap_or("Walking"), 17.0)).truncate());
        match &self.caption {
            _ if !self.session.is_watching() && walk.steps() == 0 => {
                ui.weak(match touch::is_used(ui) {
                    true => "Tap to walk and use.",
                    false => "Click to walk and use. Arrow keys step.",
                });
            }
            Some(caption) if self.session.is_watching() => {
                _ = ui.colored_label(theme::AMBER, caption)
            }
            _ => {}
        }
        walk.health().into_iter().for_each(|health| hearts(ui, health));
    }

    fn status(&mut self, ui: &mut Ui) {
        let walk = self.session.game();
        ui.set_max_width(WIDTH);
        let (goals, carried) = (walk.goals(), walk.keys());
        if goals.is_empty() && carried.is_empty() {
            return self.head(ui);
        }
        if !hud::unfolded(ui, "Goals and things", WIDTH, |ui| self.head(ui)) {
            return;
        }
        theme::scroll_area(ui.ctx().content_rect().height() * HEIGHT_SHARE).show(ui, |ui| {
            if !goals.is_empty() {
                section(ui, "Goals");
                // Finished goals make way for what is carried.
                let done = goals.iter().filter(|it| it.is_done);
                let latest = done.clone().skip(done.count().saturating_sub(DONE_GOALS));
                goals.iter().filter(|it| !it.is_done).chain(latest).for_each(|it| goal(ui, it));
            }
            if !carried.is_empty() {
                section(ui, "Carried");
            }
            for name in carried {
                let item = self.items.get(walk, name);
                ui.horizontal(|ui| {
                    let (rect, _) = ui.allocate_exact_size(SLOT, Sense::hover());
                    ui.painter().rect_filled(rect, 5, theme::WELL);
                    match item.kind.clone() {
                        Some(kind) => {
                            self.thumbnails.paint(ui, rect, walk.dungeon().catalog(), &kind.into())
                        }
                        None => theme::paint_centred(
                            ui.painter(),
                            rect.center(),
                            icon::PACKAGE,
                            20.0,
                            theme::GOLD,
                        ),
                    }
                    ui.add(Label::new(capitalised(&item.name)).truncate());
                });
            }
        });
    }
}

fn section(ui: &mut Ui, name: &str) {
    ui.add_space(3.0);
    ui.label(theme::caption(name));
}

fn goal(ui: &mut Ui, goal: &GoalStatus) {
    let text = RichText::new(&goal.text);
    let (symbol, text) = match goal.is_done {
        true => (RichText::new(icon::CHECK_CIRCLE).weak(), text.weak().strikethrough()),
        false => (RichText::new(icon::CIRCLE).color(theme::GOLD), text),
    };
    ui.horizontal_top(|ui| {
        ui.label(symbol);
        ui.add(Label::new(text).wrap());
    });
}

fn hearts(ui: &mut Ui, Health { left, most }: Health) {
    let pitch = 9.0 * HEART_PIXEL;
    let size = vec2(
        (most as f32 * pitch).min(ui.available_width()),
        HEART.len() as f32 * HEART_PIXEL + 3.0,
    );
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    let words = || format!("{left} of {most} hearts");
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, words()));
    let mut mesh = egui::Mesh::default();
    for heart in 0..most {
        let corner = (rect.min + Vec2::X * size.x * heart as f32 / most as f32).round();
        for (y, row) in HEART.iter().enumerate() {
            for (x, pixel) in row.char_indices() {
                let colour = match pixel {
                    ' ' => continue,
                    _ if heart >= left => theme::HOVERED,
                    'o' => theme::BRIGHT,
                    _ => HEART_RED.lerp_to_gamma(theme::WELL, y as f32 * 0.05),
                };
                let at = corner + vec2(x as f32, y as f32) * HEART_PIXEL;
                mesh.add_colored_rect(Rect::from_min_size(at, Vec2::splat(HEART_PIXEL)), colour);
            }
        }
    }
    ui.painter().add(mesh);
}
