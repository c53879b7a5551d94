//! The card of one tower: its stats and, once it stands, its upgrade, its target rule and its sale.

use egui::{Align2, Button, Key, RichText, Sense, Ui, vec2};
use egui_phosphor::regular::ARROW_RIGHT;

use super::selection::Held;
use super::{DefenseScreen, hud};
use crate::app::play::layout;
use crate::app::theme;
use crate::dungeon::Dungeon;
use crate::game::defense::data::{Level, Targeting, TowerDefinition};
use crate::game::defense::{Command, Defense, Tower};

const WIDTH: f32 = 244.0;
/// In a narrower window than this, the corner is the shop's.
const WIDE_WINDOW: f32 = 1020.0;
pub const BETTER: egui::Color32 = egui::Color32::from_rgb(0x8c, 0xe0, 0x78);

impl DefenseScreen {
    /// Shows the tower type that is `browsed` in the shop, or what is selected, or the map's story.
    pub(super) fn card(&mut self, ui: &Ui, browsed: Option<usize>) {
        let (game, may_command) = (self.session.game(), self.session.takes_commands());
        let is_wide = ui.ctx().content_rect().width() >= WIDE_WINDOW;
        let is_wide = is_wide || layout::is_compact(ui);
        let anchor = if is_wide { Align2::RIGHT_BOTTOM } else { Align2::RIGHT_CENTER };
        let (tower_type, tower) = match browsed.map_or(self.selection.held, Held::TowerType) {
            Held::Nothing if may_command && game.waves_started() == 0 && !layout::is_small(ui) => {
                return story(ui, anchor, game.dungeon());
            }
            Held::Nothing => return,
            Held::TowerType(tower_type) => (tower_type, None),
            Held::Tower(cell) => match game.tower(cell) {
                Some(tower) => (tower.tower_type, Some(tower)),
                None => return,
            },
        };
        if layout::is_compact(ui) {
            return self.compact_card(ui, tower_type, tower.map(|it| it.cell));
        }
        let name = if tower.is_some() { "tower" } else { "tower type" };
        let command = hud::panel(ui, anchor, name, |ui| {
            ui.set_width(WIDTH);
            describe(ui, &game.config().towers[tower_type], tower.as_ref().map(|it| it.level));
            orders(ui, game, &tower.filter(|_| may_command)?)
        });
        command.into_iter().for_each(|command| self.command(command));
    }
}

fn story(ui: &Ui, anchor: Align2, dungeon: &Dungeon) {
    if dungeon.story().is_empty() {
        return;
    }
    hud::panel(ui, anchor, "story", |ui| {
        ui.set_width(WIDTH);
        ui.add(egui::Label::new(theme::title(dungeon.name(), 17.0)).truncate());
        egui::ScrollArea::vertical().max_height(170.0).show(ui, |ui| ui.label(dungeon.story()));
    });
}

/// A tower that stands at `level` shows what the next one would change.
fn describe(ui: &mut Ui, definition: &TowerDefinition, level: Option<usize>) {
    let rank = level.map(|level| format!("Level {} of {}", level + 1, definition.levels.len()));
    let title = |ui: &mut Ui| ui.label(theme::title(definition.title(), 17.0));
    let sides = egui::Sides::new().shrink_left().truncate();
    sides.show(ui, title, |ui| ui.weak(rank.unwrap_or_default()));
    ui.add(egui::Label::new(RichText::new(&definition.about).size(12.5).weak()).wrap());
    let now = stats(&definition.levels[level.unwrap_or(0)]);
    let next = level.and_then(|level| definition.levels.get(level + 1)).map(stats);
    for (row, (name, figure)) in now.into_iter().enumerate() {
        let later = next.as_ref().and_then(|next| next[row].1.clone());
        if figure.is_none() && later.is_none() {
            continue;
        }
        let values = |ui: &mut Ui| {
            if let Some(later) = later.filter(|later| Some(later) != figure.as_ref()) {
                ui.colored_label(BETTER, format!("{ARROW_RIGHT} {later}"));
            }
            ui.strong(figure.unwrap_or_else(|| "none".to_owned()));
        };
        egui::Sides::new().height(14.0).show(ui, |ui| ui.label(name), values);
    }
}

pub fn stats(level: &Level) -> [(&'static str, Option<String>); 7] {
    let tenths = |thousandths: u32| format!("{:.1}", thousandths as f32 / 1000.0);
    let some = |value: u32, text: String| (value > 0).then_some(text);
    let rate = || format!("{:.2}", 1000.0 / level.reload as f32);
    [
        ("Damage", some(level.damage, level.damage.to_string())),
        ("Shots a second", level.is_armed().then(rate)),
        ("Range", level.is_armed().then(|| tenths(level.range))),
        ("Splash", some(level.splash, tenths(level.splash))),
        ("Slows by", some(level.slow, format!("{}%", level.slow))),
        ("Mobs a shot", some(level.pierce, (level.pierce + 1).to_string())),
        ("Bounces", some(level.bounces, level.bounces.to_string())),
    ]
}

fn orders(ui: &mut Ui, game: &Defense, tower: &Tower) -> Option<Command> {
    let (cell, mut command) = (tower.cell, None);
    ui.separator();
    let caption = theme::caption("Shoots at");
    egui::Sides::new().height(14.0).show(ui, |ui| ui.label(caption), |ui| ui.weak("T"));
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for &rule in Targeting::ALL {
            let (name, meaning) = words_for(rule);
            let button =
                Button::selectable(tower.targeting == Some(rule), name).sense(Sense::CLICK);
            if ui.add(button).on_hover_text(meaning).clicked() {
                command = Some(Command::Target(cell, rule));
            }
        }
    });
    if hud::pressed(ui, Key::T) {
        command = next_rule(tower);
    }
    trades(ui, game, tower, vec2(WIDTH, 28.0)).or(command)
}

pub fn next_rule(tower: &Tower) -> Option<Command> {
    let present = tower.targeting?;
    let mut rules = Targeting::ALL.iter().cycle().skip_while(|&&it| it != present);
    rules.nth(1).map(|&rule| Command::Target(tower.cell, rule))
}

/// The buttons that upgrade and sell `tower`, each of at least `size`.
pub fn trades(ui: &mut Ui, game: &Defense, tower: &Tower, size: egui::Vec2) -> Option<Command> {
    let (cell, mut command) = (tower.cell, None);
    if let Some(next) = game.config().level(tower.tower_type, tower.level + 1) {
        let text = format!("Upgrade for {}", next.cost);
        let button = match game.validate(Command::Upgrade(cell)) {
            Ok(_) => hud::primary_button(ui, &text, "U"),
            Err(_) => Button::new(RichText::new(text).color(theme::RED))
                .shortcut_text(hud::key_name(ui, "U")),
        };
        if hud::activated(ui, button.min_size(size), Key::U) {
            command = Some(Command::Upgrade(cell));
        }
    }
    let sell =
        Button::new(format!("Sell for {}", tower.refund)).shortcut_text(hud::key_name(ui, "X"));
    let sells = hud::activated(ui, sell.min_size(size), Key::X) || hud::pressed(ui, Key::Delete);
    sells.then_some(Command::Sell(cell)).or(command)
}

pub fn words_for(rule: Targeting) -> (&'static str, &'static str) {
    match rule {
        Targeting::First => ("First", "The mob with the least way left to go"),
        Targeting::Last => ("Last", "The mob with the most way left to go"),
        Targeting::Strongest => ("Strongest", "The mob with the most health"),
        Targeting::Nearest => ("Nearest", "The mob closest to the tower"),
    }
}
