//! The panels round the edge: the quest log, the party, the dice, the controls and the log.

use egui::{Align2, Area, Color32, Id, Key, Label, RichText, Sense, Ui, vec2};
use egui_phosphor::regular as icon;

use super::{GREEN, QuestScreen, dice, sheet};
use crate::app::play::hud;
use crate::app::theme;
use crate::catalog::title;
use crate::game::quest::{Actor, Command, Event, Face, LogEntry, Side, Status, Task, Tone};

const JOURNAL_WIDTH: f32 = 210.0;
const CARD_WIDTH: f32 = 164.0;
/// The room that the bar of actions takes between the party and the log.
const BAR_WIDTH: f32 = 500.0;
const PARCHMENT: Color32 = Color32::from_rgb(0xf0, 0xdc, 0xaa);
const LINES_SHOWN: usize = 120;

impl QuestScreen {
    pub(super) fn status(&mut self, ui: &Ui) {
        hud::panel(ui, Align2::LEFT_TOP, "journal", |ui| self.journal(ui));
        hud::panel(ui, Align2::RIGHT_TOP, "controls", |ui| ui.horizontal(|ui| self.controls(ui)));
        self.party(ui);
        self.tray(ui);
        if self.shows_log {
            self.log(ui);
        }
    }

    fn journal(&self, ui: &mut Ui) {
        let quest = self.session.game();
        ui.set_width(JOURNAL_WIDTH);
        let name =
            Some(self.session.original().name()).filter(|it| !it.is_empty()).unwrap_or("Quest");
        ui.add(Label::new(theme::title(name, 17.0)).truncate());
        let most = ui.ctx().content_rect().height() * 0.2;
        theme::scroll_area(most).show(ui, |ui| tasks(ui, &self.animator.tasks));
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(theme::GOLD, format!("{} {}", icon::COINS, self.animator.gold));
            quest.keys().for_each(|key| _ = ui.label(format!("{} {}", icon::KEY, title(key))));
            ui.weak(format!("Round {}", quest.round()));
        });
    }

    fn controls(&mut self, ui: &mut Ui) {
        hud::view_controls(ui, &mut self.viewport);
        self.shows_log ^= hud::keyed_icon(ui, icon::SCROLL, "Log", Key::L, self.shows_log);
        if self.session.takes_commands() {
            let are_on = self.tutorial.are_on;
            self.tutorial.are_on ^= hud::keyed_icon(ui, icon::LIGHTBULB, "Hints", Key::H, are_on);
            let (name, has_keeper) =
                ("A player runs the monsters", self.session.game().has_keeper());
            if hud::keyed_icon(ui, icon::SKULL, name, Key::K, has_keeper) {
                self.command(Command::Keeper(!has_keeper));
            }
        }
        ui.separator();
        self.session.controls(ui);
    }

    fn party(&mut self, ui: &Ui) {
        let members = self.animator.actor_views.iter().filter(|it| it.side != Side::Monster);
        let members = members.filter(|it| it.status != Status::Bound).take(6);
        let members =
            Vec::from_iter(members.filter_map(|it| self.session.game().actor(it.id)).cloned());
        let acting = self.shown_acting().map(|it| it.id);
        let area = Area::new(Id::new("party")).anchor(Align2::LEFT_BOTTOM, [12.0, -12.0]);
        let cards = area.show(ui.ctx(), |ui| {
            ui.set_width(CARD_WIDTH);
            ui.spacing_mut().item_spacing.y = 3.0;
            let clicked = (1..).zip(&members).filter(|&(number, actor)| {
                let (name, is_acting) =
                    (format!("{number}. {}", actor.title()), acting == Some(actor.id));
                sheet::choosable(ui, &name, is_acting, |ui| self.card(ui, actor, number)).clicked()
            });
            clicked.last().map(|(_, actor)| actor.id)
        });
        if let Some(who) = cards.inner.filter(|_| self.is_ready()) {
            self.choose(who);
        }
    }

    fn card(&mut self, ui: &mut Ui, actor: &Actor, number: u32) {
        let Some(view) = self.animator.actor_view(actor.id) else { return };
        let (whole, is_idle) = (actor.sheet.creature.body, actor.is_done || !view.is_on_board());
        ui.multiply_opacity(if is_idle { 0.55 } else { 1.0 });
        ui.horizontal_top(|ui| {
            let mut art = sheet::Portraits(&mut self.thumbnails, self.animator.dungeon.catalog());
            art.show(ui, &actor.sheet.creature, 46.0);
            ui.vertical(|ui| {
                ui.spacing_mut().interact_size.y = 15.0;
                let key =
                    |ui: &mut Ui| (actor.side == Side::Hero).then(|| ui.small(number.to_string()));
                let sides = egui::Sides::new().shrink_left().truncate();
                sides.show(ui, |ui| ui.strong(actor.title()), key);
                let (bar, _) =
                    ui.allocate_exact_size(vec2(ui.available_width(), 9.0), Sense::hover());
                let colour = if view.body * 3 > whole { GREEN } else { theme::RED };
                sheet::pips(ui.painter(), bar, view.body, whole, colour);
                let (attack, defend) = (actor.sheet.attack_dice(), actor.defend_dice());
                let (sword, shield, heart, body) =
                    (icon::SWORD, icon::SHIELD, icon::HEART, view.body);
                let line = match view.status {
                    Status::Fallen => "Fallen".to_owned(),
                    Status::Left => "Safely out".to_owned(),
                    _ => format!("{heart} {body}   {sword} {attack}   {shield} {defend}"),
                };
                ui.add(Label::new(RichText::new(line).size(12.0).weak()).truncate());
            });
        });
    }

    /// The dice that were thrown last, or word of an objective that is met.
    fn tray(&self, ui: &Ui) {
        let quest = self.session.game();
        let is_shown = |event: &Event| match event {
            Event::TrapSprung { dice, .. } => !dice.is_empty(),
            other => matches!(other, Event::Struck { .. } | Event::TaskDone(_)),
        };
        let Some((event, age, _)) = self.animator.playing().rfind(|it| is_shown(it.0)) else {
            return;
        };
        let area = Area::new(Id::new("tray")).anchor(Align2::CENTER_TOP, [0.0, 64.0]);
        hud::note(ui, area, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            match event {
                Event::Struck { who, target, attack, defence, damage } => {
                    if let Some((attacker, defender)) = quest.actor(*who).zip(quest.actor(*target))
                    {
                        dice::blow(ui, [(attacker, attack), (defender, defence)], *damage, age);
                    }
                }
                Event::TrapSprung { dice, .. } => dice::row(ui, "The trap", dice, Face::Skull, age),
                &Event::TaskDone(index) => {
                    let text =
                        format!("{} {}", icon::CHECK_CIRCLE, self.animator.tasks[index].text);
                    ui.label(RichText::new(text).size(22.0).color(GREEN));
                }
                _ => {}
            }
        });
    }

    fn log(&self, ui: &Ui) {
        let (screen, log) = (ui.ctx().content_rect(), &self.animator.log);
        if log.is_empty() {
            return;
        }
        // In a narrow window it goes under the controls, clear of the bar of actions.
        let room = (screen.width() - BAR_WIDTH) / 2.0 - 48.0;
        let (corner, by) = match room >= 200.0 {
            true => (Align2::RIGHT_BOTTOM, [-12.0, -12.0]),
            false => (Align2::RIGHT_TOP, [-12.0, 66.0]),
        };
        let lines = &log[log.len().saturating_sub(LINES_SHOWN)..];
        let frame = theme::floating().inner_margin(10).fill(theme::PANEL.gamma_multiply(0.9));
        theme::float(ui.ctx(), Area::new(Id::new("log")).anchor(corner, by), frame, |ui| {
            ui.set_width(room.clamp(180.0, 270.0));
            ui.spacing_mut().item_spacing.y = 3.0;
            let height = screen.height() * 0.2;
            let scroll = theme::scroll_area(height).auto_shrink([false, true]);
            scroll.stick_to_bottom(true).show(ui, |ui| {
                for LogEntry { tone, text, .. } in lines {
                    ui.label(RichText::new(text).size(12.5).color(ink(*tone)));
                }
            });
        });
    }
}

/// The objectives, each with its tick.
pub(super) fn tasks(ui: &mut Ui, tasks: &[Task]) {
    for task in tasks {
        let (symbol, colour) =
            if task.is_done { (icon::CHECK_CIRCLE, GREEN) } else { (icon::CIRCLE, theme::TEXT) };
        ui.horizontal_top(|ui| {
            ui.spacing_mut().interact_size.y = 0.0;
            ui.colored_label(colour, symbol);
            ui.add(Label::new(RichText::new(&task.text).color(colour)).wrap());
        });
    }
}

fn ink(tone: Tone) -> Color32 {
    match tone {
        Tone::Plain => theme::FAINT,
        Tone::Good => GREEN,
        Tone::Bad => theme::RED,
        Tone::Story => PARCHMENT,
    }
}
