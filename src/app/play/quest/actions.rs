//! The bar of what the acting figure can do, and above it the spells, the story and the hints.

use egui::{Align2, Area, Button, Key, Modifiers, RichText, Sense, Ui, vec2};
use egui_phosphor::regular as icon;

use super::aiming::{Aim, Power, powers};
use super::hints::Hint;
use super::{QuestDialog, QuestScreen, dice, floor};
use crate::app::play::layout::{self, Arrangement};
use crate::app::play::{hud, touch};
use crate::app::theme;
use crate::game::quest::{Actor, Command, Refusal, Team};
use crate::words::counted;

const WIDTH: f32 = 456.0;
/// The buttons of the bar, with the place that is kept for taking a move back.
const SLOTS: f32 = 7.0;
const LIST_KEY: Key = Key::C;
const WIDE_STORY: f32 = 640.0;
/// Between the bar and the words over it.
const GAP: f32 = 10.0;

impl QuestScreen {
    pub(super) fn actions(&mut self, ui: &Ui) {
        if self.page.is_some() {
            return;
        }
        let acting = self.shown_acting().cloned();
        let anchor = match Arrangement::of(ui) {
            Arrangement::Wide => Align2::RIGHT_BOTTOM,
            _ => Align2::CENTER_BOTTOM,
        };
        let has_order = self.explain_tap(ui, anchor, layout::width(ui, WIDTH, 6.0));
        if self.session.takes_commands() && !has_order && !self.yields_to_speech(ui) {
            hud::panel(ui, anchor, "actions", |ui| match &acting {
                Some(actor) => self.bar(ui, actor),
                None => {
                    let text = format!("{} The monsters' turn", icon::SKULL);
                    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                    ui.label(RichText::new(text).size(17.0).color(theme::RED));
                    ui.weak(touch::worded(ui, "Click to hurry them."));
                }
            });
        }
        let width = layout::width(ui, WIDTH, 12.0);
        let frame = theme::floating().inner_margin(12);
        match (self.selection.aim, acting) {
            (Aim::Browsing, Some(actor)) => {
                let area = self.over_bar(ui, "spells");
                theme::float(ui.ctx(), area, frame, |ui| self.power_list(ui, &actor, width));
            }
            (Aim::With(power), Some(actor)) => self.aiming_note(ui, &actor, power, width),
            _ => {
                let (hint, is_told) = (self.due_hint(), !self.animator.told.is_empty());
                // A phone has room for only one of them, and a fight's rules can't wait.
                let is_crowded = layout::is_small(ui) && is_told;
                let hint = hint.filter(|&it| !is_crowded || it == Hint::Combat);
                hint.into_iter().for_each(|hint| self.hint(ui, hint, width));
                if is_told && !(is_crowded && hint.is_some()) {
                    let area = self.over_bar(ui, "told");
                    theme::float(ui.ctx(), area, frame, |ui| self.story(ui, width));
                }
            }
        }
    }

    /// The area of a box that is over the bar, unless someone is there.
    pub(super) fn over_bar(&mut self, ui: &Ui, name: &str) -> Area {
        let above = floor(ui) + GAP + self.dialogue.height();
        let at = ui.ctx().content_rect().center_bottom() - vec2(0.0, above);
        self.boxes.float(ui, name, Align2::CENTER_BOTTOM, at)
    }

    fn story(&mut self, ui: &mut Ui, width: f32) {
        // In a short window it is wide and low, to leave the party in view.
        let is_short = layout::is_short(ui) && !layout::is_narrow(ui);
        let (width, height) = if is_short { (WIDE_STORY, 96.0) } else { (width, 150.0) };
        let text = RichText::new(self.animator.told.join("\n\n")).size(15.5).color(theme::BRIGHT);
        let contents = |ui: &mut Ui| {
            ui.vertical(|ui| {
                ui.set_width(width);
                theme::scroll_area(height).show(ui, |ui| ui.label(text));
            });
            layout::pad_buttons(ui);
            let button = Button::new("Go on").shortcut_text(hud::key_name(ui, "Esc"));
            ui.add(button.sense(Sense::CLICK)).clicked()
        };
        let goes_on = if is_short { ui.horizontal_top(contents).inner } else { contents(ui) };
        if goes_on {
            self.animator.told.clear();
        }
    }

    fn bar(&mut self, ui: &mut Ui, actor: &Actor) {
        let (who, is_hero) = (actor.id, actor.team == Team::Hero);
        let is_calm = self.selection.is_calm;
        ui.set_width(layout::width(ui, WIDTH, 6.0));
        ui.horizontal(|ui| headline(ui, actor, is_calm));
        // The row is there for all of a side or for none, so that the bar keeps its height.
        let is_skilled = |it: &Actor| it.team == actor.team && it.abilities().next().is_some();
        if !layout::is_compact(ui) && self.session.game().actors().any(is_skilled) {
            self.skill_row(ui, actor, layout::width(ui, WIDTH, 6.0));
        }
        self.skill_keys(ui, actor);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let treasure = self.for_anyone(Command::SearchTreasure);
            let about = "Search this room for treasure. Each hero may, once.";
            self.order(ui, (icon::TREASURE_CHEST, "Treasure", Key::T), about, treasure);
            let traps = self.for_anyone(Command::SearchTraps);
            let about = "Search for traps and secret doors.";
            self.order(ui, (icon::MAGNIFYING_GLASS, "Traps", Key::F), about, traps);
            self.list_button(ui, actor);
            let opens = is_hero.then_some("The character sheet, with potions and gear.");
            let opens = opens.ok_or_else(|| "Only a hero has a sheet.".to_owned());
            if self.button(ui, (icon::BACKPACK, "Sheet", Key::I), opens) {
                self.page = Some(QuestDialog::Inventory(who));
                self.tutorial.learn(Hint::CharacterSheet);
            }
            self.take_back_button(ui);
            let (about, ends) = ("On to the next figure.", Some(Command::EndTurn(who)));
            self.order(ui, (icon::SKIP_FORWARD, "End turn", Key::E), about, ends);
            let (about, ends) = ("End the turns of this whole side.", Some(Command::EndRound));
            self.order(ui, (icon::HOURGLASS, "End round", Key::Enter), about, ends);
        });
    }

    /// Opens the list of spells, which in a lean panel has the skills too.
    fn list_button(&mut self, ui: &mut Ui, actor: &Actor) {
        let has_skills =
            layout::is_compact(ui) && powers(actor).any(|it| matches!(it, Power::Ability(_)));
        let verdict = match () {
            () if has_skills => Ok("Skills come back after some rounds, and spells don't."),
            () if actor.spells.is_empty() => {
                Err(format!("{} has no spell to cast.", actor.title()))
            }
            () if actor.has_acted => Err(Refusal::HasActed.to_string()),
            () => Ok("Each spell can be cast once in a quest."),
        };
        let look = match has_skills && actor.spells.is_empty() {
            true => (icon::LIGHTNING, "Skills", LIST_KEY),
            false => (icon::MAGIC_WAND, "Spells", LIST_KEY),
        };
        if self.button(ui, look, verdict) {
            self.selection.aim = if self.is_list_lit(ui) { Aim::Nothing } else { Aim::Browsing };
        }
    }

    /// Whether the list is open, or something from it is in hand.
    fn is_list_lit(&self, ui: &Ui) -> bool {
        match self.selection.aim {
            Aim::Nothing => false,
            Aim::With(Power::Ability(_)) => layout::is_compact(ui),
            _ => true,
        }
    }

    /// It is there only while a move can be taken back.
    fn take_back_button(&mut self, ui: &mut Ui) {
        if self.session.game().validate(Command::TakeBack).is_err() {
            ui.allocate_space(vec2(slot_width(ui), 1.0));
        } else if self.button(
            ui,
            (icon::ARROW_U_UP_LEFT, "Take back", Key::Z),
            Ok("Takes back the last move."),
        ) {
            self.command(Command::TakeBack);
        }
        let is_asked =
            hud::has_keys(ui) && ui.input_mut(|it| it.consume_key(Modifiers::COMMAND, Key::Z));
        match self.is_ready() {
            true if is_asked => self.command(Command::TakeBack),
            _ => self.is_hurried |= is_asked,
        }
    }

    fn order(&mut self, ui: &mut Ui, look: ButtonLook, about: &str, command: Option<Command>) {
        let Some(command) = command else { return };
        let verdict =
            self.session.game().validate(command).map(|_| about).map_err(|it| it.to_string());
        if self.button(ui, look, verdict) {
            self.command(command);
        }
    }

    /// A button with its use or why it has none, and whether it is to be acted on.
    fn button(&mut self, ui: &mut Ui, look: ButtonLook, verdict: Result<&str, String>) -> bool {
        let (symbol, name, key) = look;
        let width = slot_width(ui);
        let (rect, response) = ui.allocate_exact_size(vec2(width, 52.0), Sense::CLICK);
        let is_live = verdict.is_ok() && self.is_ready();
        let (fill, ink) = match (is_live, response.hovered()) {
            (true, _) if key == LIST_KEY && self.is_list_lit(ui) => (theme::CHOSEN, theme::GOLD),
            (false, _) => (theme::BAR, theme::FAINT.gamma_multiply(0.55)),
            (true, true) => (theme::HOVERED, theme::GOLD),
            (true, false) => (theme::RAISED, theme::BRIGHT),
        };
        let painter = ui.painter();
        painter.rect_filled(rect, 6, fill);
        let write = |by, text: &str, size, ink| {
            theme::paint_centred(painter, rect.center() + by, text, size, ink)
        };
        write(vec2(0.0, -8.0), symbol, 23.0, ink);
        write(vec2(0.0, 15.0), name, 12.0, ink);
        let letter = if key == Key::Enter { icon::ARROW_ELBOW_DOWN_LEFT } else { key.name() };
        write(vec2(width / 2.0 - 9.0, -17.0), hud::key_name(ui, letter), 10.0, theme::FAINT);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, name));
        let words = verdict.clone().map_or_else(|reason| reason, str::to_owned);
        if !response.on_hover_text(words).clicked() && !hud::pressed(ui, key) {
            return false;
        }
        match verdict {
            _ if !self.is_ready() => self.is_hurried = true,
            Err(reason) => self.session.notices.toast(reason),
            Ok(_) => {}
        }
        is_live
    }
}

fn slot_width(ui: &Ui) -> f32 {
    ((layout::width(ui, WIDTH, 6.0) + 4.0) / SLOTS - 4.0).max(0.0)
}

/// A button's symbol, name and key.
type ButtonLook = (&'static str, &'static str, Key);

/// Who acts, and what is left of the turn.
fn headline(ui: &mut Ui, actor: &Actor, is_calm: bool) {
    let colour = if actor.team == Team::Monster { theme::RED } else { theme::GOLD };
    ui.label(RichText::new(actor.title()).size(17.0).color(colour));
    if is_calm {
        ui.weak(match layout::is_compact(ui) {
            true => "leads. All is calm: the party moves as one.",
            false => "leads. All is calm: one click moves the whole party.",
        });
        return;
    }
    actor.roll.iter().for_each(|&number| dice::movement(ui, number));
    let action = if actor.has_acted || actor.team == Team::Captive { "" } else { " and an action" };
    ui.label(format!("{}{action} left", counted(actor.steps as usize, "step")));
}
