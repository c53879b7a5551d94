//! The panel of lives, cash and waves, with what comes next and the button that calls it.

use egui::{Align2, Color32, Key, RichText, Sense, Ui, WidgetInfo, WidgetType, vec2};
use egui_phosphor::regular as icon;

use super::{DefenseScreen, hud};
use crate::app::play::layout;
use crate::app::theme;
use crate::app::thumbnails::Thumbnails;
use crate::game::Game;
use crate::game::defense::data::{MobDefinition, WaveGroup};
use crate::game::defense::{Command, Defense, NextWave};
use crate::world::TICKS_PER_SECOND;

const WIDTH: f32 = 236.0;
const MOST_KINDS_SHOWN: usize = 5;

impl DefenseScreen {
    pub(super) fn status(&mut self, ui: &Ui) {
        let (game, may_call) = (self.session.game(), self.session.takes_commands());
        let calls = hud::panel(ui, Align2::LEFT_TOP, "status", |ui| {
            ui.set_width(WIDTH);
            ui.horizontal(|ui| {
                let waves = format!("{}/{}", game.waves_started(), game.config().waves.len());
                counter(ui, "Lives", "♥", game.lives().to_string(), theme::RED);
                counter(ui, "Cash", icon::COINS, game.cash().to_string(), theme::GOLD);
                counter(ui, "Wave", icon::SKULL, waves, theme::AMBER);
            });
            if game.outcome().is_some() {
                return false;
            }
            hud::separator(ui);
            let Some(next) = game.next_wave() else {
                ui.weak(format!("The last wave: {} on the map", game.mobs().len()));
                return false;
            };
            ui.label(theme::caption(&when(&next)));
            if !layout::is_compact(ui) {
                preview(ui, game, &next, &mut self.thumbnails);
                ui.add_space(if may_call { 2.0 } else { 0.0 });
                return may_call && call_button(ui, &next);
            }
            let mut calls = false;
            let head = |ui: &mut Ui| calls = may_call && call_button(ui, &next);
            if hud::unfolded(ui, "What comes next", WIDTH, head) {
                let scroll = theme::scroll_area(ui.ctx().content_rect().height() * 0.35);
                scroll.show(ui, |ui| preview(ui, game, &next, &mut self.thumbnails));
            }
            calls
        });
        if calls {
            self.command(Command::CallWave);
        }
    }
}

fn counter(ui: &mut Ui, name: &str, symbol: &str, value: String, colour: Color32) {
    ui.label(RichText::new(symbol).size(19.0).color(colour));
    let response = ui.label(RichText::new(&value).size(19.0).color(theme::BRIGHT));
    response
        .widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, format!("{name}: {value}")));
    response.on_hover_text(name);
    ui.add_space(8.0);
}

fn when(next: &NextWave) -> String {
    match next.countdown {
        Some(..=TICKS_PER_SECOND) => format!("Wave {} in a second", next.wave + 1),
        Some(ticks) => {
            format!("Wave {} in {} seconds", next.wave + 1, ticks.div_ceil(TICKS_PER_SECOND))
        }
        None => format!("Next: wave {}", next.wave + 1),
    }
}

fn preview(ui: &mut Ui, game: &Defense, next: &NextWave, thumbnails: &mut Thumbnails) {
    let (kinds, catalog) = (tally(game, next.groups), game.dungeon().catalog());
    for &Tally { mob_type, count, health } in kinds.iter().take(MOST_KINDS_SHOWN) {
        ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(vec2(40.0, 40.0), Sense::hover());
            thumbnails.paint(ui, rect, catalog, &catalog.kind(&mob_type.look).into());
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                egui::Sides::new().height(16.0).shrink_left().truncate().show(
                    ui,
                    |ui| ui.strong(format!("{count} × {}", mob_type.title())),
                    |ui| ui.label(RichText::new(format!("{health} health")).small().weak()),
                );
                ui.add(egui::Label::new(RichText::new(&mob_type.about).size(11.5).weak()).wrap());
            });
        });
    }
    if kinds.len() > MOST_KINDS_SHOWN {
        ui.weak(format!("and {} more kinds", kinds.len() - MOST_KINDS_SHOWN));
    }
}

/// The mobs of one kind in a wave, and the health of the toughest.
struct Tally<'a> {
    mob_type: &'a MobDefinition,
    count: u32,
    health: u32,
}

fn tally<'a>(game: &'a Defense, groups: &[WaveGroup]) -> Vec<Tally<'a>> {
    let of_type = |mob_type: &'a MobDefinition| {
        let own = groups.iter().filter(|group| group.kind.eq_ignore_ascii_case(&mob_type.name));
        let health = own
            .clone()
            .map(|group| group.health(mob_type.health, game.config().toughness))
            .max()?;
        Some(Tally { mob_type, count: own.map(|group| group.count).sum(), health })
    };
    game.config().mobs.iter().filter_map(of_type).collect()
}

fn call_button(ui: &mut Ui, next: &NextWave) -> bool {
    let button = match (next.wave, next.bonus) {
        (0, _) => hud::primary_button(ui, "Start the first wave", "N"),
        (_, 0) => egui::Button::new("Call it now").shortcut_text(hud::key_name(ui, "N")),
        (_, bonus) => egui::Button::new(format!("Call it now, for +{bonus}"))
            .shortcut_text(hud::key_name(ui, "N")),
    };
    let size = vec2(ui.available_width().min(WIDTH), layout::target(ui, 28.0));
    hud::activated(ui, button.min_size(size), Key::N)
}
