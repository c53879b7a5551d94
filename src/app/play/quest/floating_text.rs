//! What is written over the figures: their body, what ails them, and the names of what happens.

use egui::{Painter, Rect, vec2};
use egui_phosphor::regular as icon;

use super::effects::is_shot;
use super::poses::ActorPoses;
use super::timing::IMPACT_SECONDS;
use super::{GREEN, QuestScreen, VIOLET, sheet};
use crate::app::play::hud::outlined;
use crate::app::theme;
use crate::catalog::title;
use crate::game::quest::data::Effect;
use crate::game::quest::{Event, Face, Protection, Team};

pub fn write(painter: &Painter, screen: &QuestScreen, poses: &ActorPoses) {
    let (viewport, animator, quest) = (&screen.viewport, &screen.animator, screen.session.game());
    let above = |id| poses.on(id, 1.0).map(|at| viewport.to_screen(at) - vec2(0.0, 14.0));
    for view in animator.on_board() {
        let Some((actor, at)) = quest.actor(view.id).zip(above(view.id)) else {
            continue;
        };
        let whole = actor.sheet.creature.body;
        if view.body < whole || (view.team == Team::Monster && whole > 1) {
            let colour = if view.team == Team::Monster { theme::RED } else { GREEN };
            let size = vec2((whole as f32 * 9.0).min(48.0), 7.0);
            sheet::pips(painter, Rect::from_center_size(at, size), view.body, whole, colour);
        }
        let signs = sheet::conditions(view.conditions).map(|(symbol, _)| symbol);
        let signs = String::from_iter(signs.chain(view.is_hiding.then_some(icon::EYE_SLASH)));
        outlined(painter, at - vec2(0.0, 14.0), &signs, 17.0, VIOLET, 1.0);
        if animator.threats.iter().any(|it| it.hits(view.cell)) {
            let lift = if signs.is_empty() { 16.0 } else { 34.0 };
            outlined(painter, at - vec2(0.0, lift), icon::WARNING, 22.0, theme::RED, 1.0);
        }
    }
    for (event, age, share) in animator.playing() {
        if let Event::Struck { who, .. } = *event
            && let Some(at) = above(who).filter(|_| age < 0.9 && is_shot(animator, event))
        {
            outlined(
                painter,
                at - vec2(0.0, 12.0 + 14.0 * age),
                "Shoots",
                16.0,
                theme::BRIGHT,
                1.0,
            );
        }
        let at_cell = |cell| Some(viewport.to_screen(animator.above(cell, 30.0)));
        let (at, text, colour) = match *event {
            Event::Wounded { cell, wounds, .. } => {
                (at_cell(cell), format!("−{wounds}"), theme::RED)
            }
            Event::Healed { who, gained, .. } => (above(who), format!("+{gained}"), GREEN),
            Event::Struck { target, damage: 0, ref attack, .. } => {
                let Some(at) = above(target).filter(|_| (IMPACT_SECONDS..1.4).contains(&age))
                else {
                    continue;
                };
                let text = if attack.contains(&Face::Skull) { "Blocked" } else { "Miss" };
                outlined(painter, at - vec2(0.0, 20.0 * age), text, 18.0, theme::BRIGHT, 1.0);
                continue;
            }
            Event::AbilityUsed { who, ref title, .. } => (above(who), title.clone(), VIOLET),
            Event::Announced { who, ref title, .. } => {
                (above(who), format!("Prepares {title}"), theme::AMBER)
            }
            Event::Interrupted { who, ref title } => {
                (above(who), format!("{title} is broken"), GREEN)
            }
            Event::PhaseBegan { who, ref name } => {
                (above(who), format!("{} {name}", icon::CROWN), theme::AMBER)
            }
            Event::Affected { who, effect } => {
                (above(who), condition_name(effect).to_owned(), VIOLET)
            }
            Event::Absorbed { who, by, .. } => {
                let text = match by {
                    Protection::Resistance(damage) => format!("Resists {damage}"),
                    Protection::Shield => "The shield holds".to_owned(),
                    Protection::Phase => "Can't be hurt this round".to_owned(),
                };
                (above(who), text, theme::BRIGHT)
            }
            Event::Appeared { who, .. } => (above(who), "!".to_owned(), theme::AMBER),
            Event::Cast { who, ref spell, .. } => (above(who), title(spell), VIOLET),
            Event::Drank { who, ref item } => (above(who), title(item), GREEN),
            Event::GoldFound { who, gold, .. } => {
                (above(who), format!("{} {gold}", icon::COINS), theme::GOLD)
            }
            Event::ItemFound { who, ref item, .. } => (above(who), title(item), theme::GOLD),
            Event::KeyFound { who, ref key, .. } => {
                (above(who), format!("{} {}", icon::KEY, title(key)), theme::GOLD)
            }
            Event::TrapFound(cell) => (at_cell(cell), "A trap!".to_owned(), theme::AMBER),
            Event::TrapDisarmed { cell, .. } => (at_cell(cell), "Disarmed".to_owned(), GREEN),
            Event::SecretFound { cell, .. } => {
                (at_cell(cell), "A secret door!".to_owned(), theme::GOLD)
            }
            Event::Freed(who) => (above(who), "Free!".to_owned(), GREEN),
            _ => continue,
        };
        let size = if text.chars().count() <= 3 { 28.0 } else { 18.0 };
        let Some(at) = at.map(|at| at - vec2(0.0, 10.0 + 34.0 * share.sqrt())) else { continue };
        outlined(painter, at, &text, size, colour, 4.0 - 4.0 * share);
    }
}

/// A word for having come under `effect`.
fn condition_name(effect: Effect) -> &'static str {
    match effect {
        Effect::Sleep(_) => "Asleep",
        Effect::Daze(_) => "Dazed",
        Effect::Curse(_) => "Cursed",
        Effect::Silence(_) => "Silenced",
        Effect::Snare(_) => "Snared",
        Effect::Shield(_) => "Shielded",
        Effect::Might(_) => "Mighty",
        Effect::Ward(_) => "Warded",
        Effect::Veil(_) => "Unseen",
        Effect::Haste(_) => "Swift",
        _ => "",
    }
}
