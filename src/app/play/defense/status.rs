//! The panel of lives, cash and waves, with what comes next and the button that calls it.

use egui::{Align2, Color32, Key, RichText, Sense, Ui, WidgetInfo, WidgetType, vec2};
use egui_phosphor::regular as icon;

use super::{DefenseScreen, boss_bar, hud, newcomers, ways};
use crate::app::play::layout;
use crate::app::theme;
use crate::app::thumbnails::Thumbnails;
use crate::game::Game;
use crate::game::defense::data::Variant;
use crate::game::defense::{Command, Defense, NextWave};
use crate::words::{capitalised, counted};
use crate::world::TICKS_PER_SECOND;

const WIDTH: f32 = 236.0;
const MOST_KINDS_SHOWN: usize = 5;

impl DefenseScreen {
    pub(super) fn status(&mut self, ui: &Ui) {
        let (game, may_call) = (self.session.game(), self.session.takes_commands());
        let mut listed = None;
        let calls = hud::panel(ui, Align2::LEFT_TOP, "status", |ui| {
            ui.set_width(WIDTH);
            ui.horizontal(|ui| {
                let waves = game.wave_count().map(|count| format!("/{count}")).unwrap_or_default();
                let waves = format!("{}{waves}", game.waves_started());
                counter(ui, "Lives", "♥", game.lives().to_string(), theme::RED);
                counter(ui, "Cash", icon::COINS, game.cash().to_string(), theme::GOLD);
                counter(ui, "Wave", icon::SKULL, waves, theme::AMBER);
            });
            setup(ui, game);
            if game.outcome().is_some() {
                return false;
            }
            if let Some(boss) = self.labels.boss.as_ref().filter(|_| layout::is_compact(ui)) {
                boss_bar::show(ui, game, boss);
            }
            hud::separator(ui);
            let Some(next) = game.next_wave() else {
                ui.weak(format!("The last wave: {} on the map", game.mobs().len()));
                return false;
            };
            ui.label(theme::caption(&when(&next)));
            if !layout::is_compact(ui) {
                listed = preview(ui, game, &next, &mut self.thumbnails);
                ui.add_space(if may_call { 2.0 } else { 0.0 });
                return may_call && call_button(ui, &next);
            }
            let mut calls = false;
            let head = |ui: &mut Ui| calls = may_call && call_button(ui, &next);
            if hud::unfolded(ui, "What comes next", WIDTH, head) {
                let scroll = theme::scroll_area(ui.ctx().content_rect().height() * 0.35);
                listed = scroll.show(ui, |ui| preview(ui, game, &next, &mut self.thumbnails)).inner;
            }
            calls
        });
        self.selection.listed = listed;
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

/// The difficulty and the variant, and the score of an endless game.
fn setup(ui: &mut Ui, game: &Defense) {
    let config = game.config();
    let (difficulty, challenge) = (capitalised(config.setup.difficulty.name()), &config.challenge);
    let text = match config.setup.variant {
        Variant::Standard => difficulty,
        Variant::Endless => format!("{difficulty} · Endless · Score {}", game.waves_cleared()),
        Variant::Challenge => format!("{difficulty} · Challenge: {}", challenge.name),
    };
    let label = ui.add(egui::Label::new(RichText::new(text).size(12.0).weak()).truncate());
    if config.setup.variant == Variant::Challenge {
        label.on_hover_text(&challenge.about);
    }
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

/// Lists the kinds of `next`, and returns the one under the pointer.
fn preview(
    ui: &mut Ui,
    game: &Defense,
    next: &NextWave,
    thumbnails: &mut Thumbnails,
) -> Option<usize> {
    let (kinds, catalog, mut pointed) = (tally(game, next), game.dungeon().catalog(), None);
    for &Tally { mob_type, count, health } in kinds.iter().take(MOST_KINDS_SHOWN) {
        let mob = &game.config().mobs[mob_type];
        let row = ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(vec2(40.0, 40.0), Sense::hover());
            thumbnails.paint(ui, rect, catalog, &catalog.kind(&mob.look).into());
            ui.painter().vline(
                rect.left() - 2.0,
                rect.shrink(4.0).y_range(),
                (2.0, ways::ink_of(mob)),
            );
            if newcomers::is_new(game, next.wave, mob) {
                let at = rect.center_bottom() - vec2(0.0, 5.0);
                hud::outlined(ui.painter(), at, "NEW", 10.0, theme::GOLD, 1.0);
            }
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                egui::Sides::new().height(16.0).shrink_left().truncate().show(
                    ui,
                    |ui| ui.strong(format!("{count} × {}", mob.title())),
                    |ui| ui.label(RichText::new(format!("{health} health")).small().weak()),
                );
                let summary = RichText::new(newcomers::summary_of(mob)).size(11.5).weak();
                ui.add(egui::Label::new(summary).wrap());
            });
        });
        pointed = ui.rect_contains_pointer(row.response.rect).then_some(mob_type).or(pointed);
    }
    if kinds.len() > MOST_KINDS_SHOWN {
        ui.weak(format!("and {}", counted(kinds.len() - MOST_KINDS_SHOWN, "more kind")));
    }
    pointed
}

/// The mobs of one kind in a wave, and the health of the toughest.
struct Tally {
    mob_type: usize,
    count: u32,
    health: u32,
}

/// The toughest come first, so that a boss is never left off the list.
fn tally(game: &Defense, next: &NextWave) -> Vec<Tally> {
    let of_type = |mob_type: usize| {
        let mob = &game.config().mobs[mob_type];
        let own =
            next.groups.iter().filter(|it| it.count > 0 && it.kind.eq_ignore_ascii_case(&mob.name));
        let health = own.clone().map(|it| game.health_in(next.wave, it, mob.health)).max()?;
        Some(Tally { mob_type, count: own.map(|group| group.count).sum(), health })
    };
    let mut kinds = Vec::from_iter((0..game.config().mobs.len()).filter_map(of_type));
    kinds.sort_by_key(|it| std::cmp::Reverse(it.health));
    kinds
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
