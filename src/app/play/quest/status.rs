//! The panels round the edge: the objectives, the dice, the controls and the log.

use egui::{Align2, Area, Color32, Id, Key, Label, RichText, Ui};
use egui_phosphor::regular as icon;

use super::{GREEN, QuestScreen, dice};
use crate::app::play::hud;
use crate::app::play::layout::{self, Arrangement};
use crate::app::theme;
use crate::catalog::title;
use crate::game::quest::{Command, Event, Face, LogEntry, QuestTask, Tone};

const JOURNAL_WIDTH: f32 = 210.0;
/// The room that the bar of actions takes between the party and the log.
const BAR_WIDTH: f32 = 500.0;
const PARCHMENT: Color32 = Color32::from_rgb(0xf0, 0xdc, 0xaa);
const LINES_SHOWN: usize = 120;

impl QuestScreen {
    pub(super) fn status(&mut self, ui: &Ui) {
        hud::panel(ui, Align2::LEFT_TOP, "journal", |ui| self.journal(ui));
        hud::controls(ui, |ui| self.controls(ui));
        if !self.yields_to_speech(ui) {
            self.party(ui);
        }
        if self.shows_log(ui) {
            self.log(ui);
        }
    }

    fn shows_log(&self, ui: &Ui) -> bool {
        self.shows_log.unwrap_or(!layout::is_small(ui))
    }

    fn journal(&self, ui: &mut Ui) {
        ui.set_width(JOURNAL_WIDTH);
        let name =
            Some(self.session.original().name()).filter(|it| !it.is_empty()).unwrap_or("Quest");
        let is_compact = layout::is_compact(ui);
        let head = |ui: &mut Ui| {
            ui.add(Label::new(theme::title(name, 17.0)).truncate());
            is_compact.then(|| self.purse(ui));
        };
        if hud::unfolded(ui, "Objectives", JOURNAL_WIDTH, head) {
            let most = ui.ctx().content_rect().height() * 0.2;
            theme::scroll_area(most).show(ui, |ui| tasks(ui, &self.animator.tasks));
        }
        if !is_compact {
            self.purse(ui);
        }
    }

    /// The gold, the keys and the round.
    fn purse(&self, ui: &mut Ui) {
        let quest = self.session.game();
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(theme::GOLD, format!("{} {}", icon::COINS, self.animator.gold));
            quest.keys().for_each(|key| _ = ui.label(format!("{} {}", icon::KEY, title(key))));
            ui.weak(format!("Round {}", quest.round()));
        });
    }

    fn controls(&mut self, ui: &mut Ui) {
        hud::view_controls(ui, &mut self.viewport);
        let shows_log = self.shows_log(ui);
        if hud::keyed_icon(ui, icon::SCROLL, "Log", Key::L, shows_log) {
            self.shows_log = Some(!shows_log);
        }
        if self.session.takes_commands() {
            let are_on = self.tutorial.are_on;
            self.tutorial.are_on ^= hud::keyed_icon(ui, icon::LIGHTBULB, "Hints", Key::H, are_on);
            let (name, has_keeper) =
                ("A player runs the monsters", self.session.game().has_keeper());
            if hud::keyed_icon(ui, icon::SKULL, name, Key::K, has_keeper) {
                self.command(Command::Keeper(!has_keeper));
            }
        }
        hud::separator(ui);
        self.session.controls(ui);
    }

    /// The dice that were thrown last, or word of an objective that is met.
    pub(super) fn tray(&mut self, ui: &Ui) {
        let quest = self.session.game();
        let is_shown = |event: &Event| match event {
            Event::TrapSprung { dice, .. } => !dice.is_empty(),
            other => matches!(other, Event::Struck { .. } | Event::TaskDone(_)),
        };
        let Some((event, age, _)) = self.animator.playing().rfind(|it| is_shown(it.0)) else {
            return;
        };
        let area =
            self.boxes.float(ui, "tray", Align2::CENTER_TOP, ui.ctx().content_rect().center_top());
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
                    ui.set_max_width(layout::width(ui, f32::INFINITY, 44.0));
                    ui.add(Label::new(RichText::new(text).size(22.0).color(GREEN)).wrap());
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
        let (corner, by) = match Arrangement::of(ui) {
            Arrangement::Full if room >= 200.0 => (Align2::RIGHT_BOTTOM, [-12.0, -12.0]),
            Arrangement::Full => (Align2::RIGHT_TOP, [-12.0, 66.0]),
            Arrangement::Wide => (Align2::RIGHT_TOP, [-4.0, 66.0]),
            Arrangement::Narrow => (Align2::RIGHT_TOP, [-70.0, 160.0]),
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
pub(super) fn tasks(ui: &mut Ui, tasks: &[QuestTask]) {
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
