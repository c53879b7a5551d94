//! Heroes' skills and monsters' abilities: their row on the bar, and their lists in words.

use egui::{Key, Label, Rect, RichText, Sense, TextFormat, Ui, WidgetInfo, WidgetType, vec2};
use egui_phosphor::regular as icon;

use super::aiming::{Aim, Power, powers};
use super::{GREEN, QuestScreen, VIOLET};
use crate::app::play::hud;
use crate::app::theme;
use crate::game::quest::data::{Ability, AbilityEffect, Effect};
use crate::game::quest::{AbilityInfo, Actor, Readiness};
use crate::words::counted;

/// Those of a figure's active skills, in order.
const KEYS: [Key; 6] = [Key::Q, Key::W, Key::R, Key::A, Key::S, Key::G];
/// Passive skills fill the row up to this many.
const ROOMY: usize = 3;
const HEIGHT: f32 = 26.0;

pub fn key_of(user: &Actor, power: Power) -> Option<Key> {
    let skills = powers(user).filter(|it| matches!(it, Power::Ability(_)));
    skills.zip(KEYS).find(|it| it.0 == power).map(|it| it.1)
}

pub fn symbol(ability: &Ability) -> &'static str {
    match (ability, ability.active()) {
        (_, Some(AbilityEffect::Summon(..))) | (Ability::OnDeath(_), _) => icon::USERS_THREE,
        (_, Some(AbilityEffect::Cast(_, effects))) => match effects.first() {
            Some(Effect::Blow(_)) => icon::SWORD,
            Some(Effect::Burn(_) | Effect::Blast(_) | Effect::Might(_)) => icon::FIRE,
            Some(Effect::Heal(_) | Effect::HealAll(_)) => icon::HEART,
            Some(Effect::Shield(_) | Effect::Ward(_)) => icon::SHIELD_CHECK,
            Some(Effect::Push(_) | Effect::Haste(_)) => icon::WIND,
            Some(Effect::Strike(_)) => icon::LIGHTNING,
            _ => icon::SPARKLE,
        },
        (Ability::Shoots { .. }, _) => icon::CROSSHAIR,
        (Ability::Resist(..) | Ability::Guards(_), _) => icon::SHIELD,
        (Ability::Hides(_), _) => icon::EYE_SLASH,
        (Ability::SeesHidden, _) => icon::EYE,
        (Ability::BreaksDoors(_), _) => icon::DOOR,
        _ => icon::STAR,
    }
}

fn readiness_text(readiness: Readiness) -> String {
    match readiness {
        Readiness::Ready => "ready".to_owned(),
        Readiness::In(rounds) => format!("in {}", counted(rounds as usize, "round")),
        Readiness::Spent => "spent".to_owned(),
    }
}

/// A paragraph for each of the abilities of `actor`, and for its next phase.
pub fn list(ui: &mut Ui, actor: &Actor) {
    let mut paragraph = |head: String, remark: String, about: String| {
        let mut job = egui::text::LayoutJob::default();
        for (text, colour) in [(head, VIOLET), (remark, GREEN), (about, theme::TEXT)] {
            job.append(&text, 0.0, TextFormat::simple(egui::FontId::proportional(12.5), colour));
        }
        ui.add(Label::new(job).wrap());
    };
    for AbilityInfo { title, ability, readiness, .. } in actor.ability_list() {
        let again = if matches!(readiness, Some(Readiness::In(_))) { "again " } else { "" };
        let remark =
            readiness.map(|it| format!("({again}{}) ", readiness_text(it))).unwrap_or_default();
        paragraph(format!("{} {title}  ", symbol(ability)), remark, ability.describe());
    }
    let creature = &actor.sheet.creature;
    if let Some(phase) = creature.phases.get(actor.phase) {
        let gains = Vec::from_iter(phase.abilities.iter().map(Ability::describe)).join(" ");
        let remark = format!("(at {} body) ", phase.body(creature.body));
        paragraph(format!("{} {}  ", icon::CROWN, phase.name), remark, gains);
    }
}

impl QuestScreen {
    /// A button for each active skill of `user`, and where there is room a label for the others.
    pub(super) fn skill_row(&mut self, ui: &mut Ui, user: &Actor, width: f32) {
        let mut shown = user.ability_list();
        shown.sort_by_key(|it| it.readiness.is_none());
        shown.truncate(shown.iter().filter(|it| it.readiness.is_some()).count().max(ROOMY));
        let size = vec2(((width + 4.0) / shown.len().max(ROOMY) as f32 - 4.0).max(0.0), HEIGHT);
        ui.horizontal(|ui| {
            ui.set_min_height(HEIGHT);
            ui.spacing_mut().item_spacing.x = 4.0;
            shown.iter().for_each(|skill| self.skill_button(ui, user, skill, size));
        });
    }

    fn skill_button(&mut self, ui: &mut Ui, user: &Actor, skill: &AbilityInfo, size: egui::Vec2) {
        let (power, is_active) = (Power::Ability(skill.index), skill.readiness.is_some());
        let verdict =
            if is_active { self.verdict_on(power) } else { Err("It always holds.".into()) };
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
        let is_held = self.selection.aim == Aim::With(power);
        let (fill, ink) = match (verdict.is_ok() && self.is_ready(), response.hovered()) {
            _ if is_held => (theme::CHOSEN, theme::GOLD),
            _ if !is_active => (theme::PANEL, theme::FAINT),
            (false, _) => (theme::BAR, theme::FAINT),
            (true, true) => (theme::HOVERED, theme::GOLD),
            (true, false) => (theme::RAISED, VIOLET),
        };
        ui.painter().rect_filled(rect, 6, fill);
        let corner = match (skill.readiness, skill.ability) {
            (Some(Readiness::In(left)), &Ability::Every { rounds, .. }) => {
                let width = rect.width() * (1.0 - left as f32 / rounds as f32).max(0.0);
                let gauge =
                    Rect::from_min_size(rect.left_bottom() - vec2(0.0, 3.0), vec2(width, 3.0));
                ui.painter().rect_filled(gauge, 2, VIOLET);
                format!("{}{left}", icon::HOURGLASS)
            }
            (Some(Readiness::Spent), _) => icon::X.to_owned(),
            _ => key_of(user, power).map_or("", Key::name).to_owned(),
        };
        let (end, font) = (rect.right_center() - vec2(6.0, 0.0), egui::FontId::proportional(11.0));
        let corner = ui.painter().text(end, egui::Align2::RIGHT_CENTER, corner, font, theme::FAINT);
        let text = RichText::new(format!("{} {}", symbol(skill.ability), skill.title)).size(13.0);
        let (text, room) = (egui::WidgetText::from(text), corner.left() - rect.left() - 8.0);
        let text =
            text.into_galley(ui, Some(egui::TextWrapMode::Truncate), room, egui::TextStyle::Body);
        ui.painter().galley(rect.left_center() + vec2(6.0, -text.size().y / 2.0), text, ink);
        let remark = skill.readiness.map(|it| format!(", {}", readiness_text(it)));
        let name = format!("{}{}", skill.title, remark.unwrap_or_default());
        response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_held, &name));
        let reason = verdict.err().unwrap_or_default();
        let tip = format!("{}: {} {reason}", skill.title, skill.ability.describe());
        if !(response.on_hover_text(tip).clicked() && is_active) {
            return;
        }
        match is_held {
            true => self.selection.aim = Aim::Nothing,
            false => self.take_up(user, power, false),
        }
    }

    /// Takes up the skill whose key is pressed.
    pub(super) fn skill_keys(&mut self, ui: &Ui, user: &Actor) {
        let is_pressed =
            |&power: &Power| key_of(user, power).is_some_and(|it| hud::pressed(ui, it));
        if let Some(power) = powers(user).find(is_pressed) {
            self.take_up(user, power, true);
        }
    }

    fn take_up(&mut self, user: &Actor, power: Power, by_key: bool) {
        match self.verdict_on(power) {
            _ if !self.is_ready() => self.is_hurried = true,
            Ok(()) => self.aim(user, power, by_key),
            Err(reason) => self.session.notices.toast(reason),
        }
    }
}
