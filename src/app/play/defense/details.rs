//! The cards that only tell: of a mob, of the hero, and of a spell.

use egui::Ui;

use super::card::{self, CardAction, WIDTH};
use super::labels::ink;
use super::selection::Held;
use super::stats::{self, Stats};
use super::{DefenseScreen, abilities, compact_card};
use crate::app::play::layout;
use crate::app::theme;
use crate::game::defense::MobId;

impl DefenseScreen {
    pub(super) fn mob_card(&self, ui: &Ui, id: MobId) -> Option<CardAction> {
        let game = self.session.game();
        let mob = game.mob(id)?;
        let definition = &game.config().mobs[mob.mob_type];
        let mut stats = Stats::default();
        stats
            .add("Health", true, format!("{} of {}", mob.health, mob.full_health))
            .count("Shield", mob.shield)
            .add("Armour", true, definition.armour.to_string())
            .distance("Speed", definition.speed)
            .count("Lives it takes", definition.lives)
            .add("Flies", mob.flies, String::new())
            .add("Slowed", mob.slowed, String::new())
            .add("Held up", mob.held, String::new());
        let words = |ui: &mut Ui| {
            let phase = definition.phase(mob.phase).map_or("", |it| &it.name);
            card::heading(ui, &definition.title(), phase, &definition.about);
            match layout::is_compact(ui) {
                true => stats::flow(ui, &stats.rows(None), 12.5),
                false => stats::table(ui, &stats.rows(None)),
            }
            for ability in definition.abilities_in(mob.phase) {
                card::small(ui, &ability.to_string(), theme::AMBER);
            }
            if let Some(next) = definition.phases.get(mob.phase) {
                card::small(ui, &format!("At {}% health: {}", next.below, next.name), theme::TEXT);
            }
            for it in abilities::conditions(&mob) {
                card::small(ui, &format!("{} {}", it.symbol, it.name), ink(it.colour));
            }
        };
        card::panel(ui, "details", WIDTH, |ui| {
            if layout::is_compact(ui) && self.selection.held == Held::Mob(id) {
                return compact_card::head(ui, 0.0, words, |_| None);
            }
            words(ui);
            None
        })
    }

    pub(super) fn hero_card(&self, ui: &Ui) {
        let Some(hero) = self.session.game().hero() else { return };
        let (definition, fighter, mut stats) = (hero.definition, &hero.fighter, Stats::default());
        let needed = definition.levels.get(hero.level);
        let experience = format!("{} of {}", hero.experience, needed.unwrap_or(&0));
        stats
            .add("Health", true, format!("{} of {}", fighter.health, fighter.full_health))
            .add("Experience", needed.is_some(), experience)
            .fighter(fighter.definition, fighter.power);
        let rank = format!("Level {} of {}", hero.level + 1, definition.levels.len() + 1);
        show(ui, &definition.title(), &rank, &definition.about, &stats);
    }

    pub(super) fn spell_card(&self, ui: &Ui, spell: usize) {
        let game = self.session.game();
        let (definition, power) = (&game.config().spells[spell], game.spell_power(spell));
        let mut stats = Stats::default();
        if let Some(attack) = definition.attack {
            stats.attack(attack.scaled(power)).distance("Radius", definition.radius);
        }
        if let Some(soldiers) = &definition.soldiers {
            stats.count("Soldiers", soldiers.count).fighter(&soldiers.fighter, power);
            stats.add("They stay for", true, stats::seconds(definition.time));
        }
        stats.add("Cooldown", true, stats::seconds(definition.cooldown));
        show(ui, &definition.title(), "Spell", &definition.about, &stats);
    }
}

fn show(ui: &Ui, title: &str, rank: &str, about: &str, stats: &Stats) {
    card::panel(ui, "details", WIDTH, |ui| {
        card::heading(ui, title, rank, about);
        stats::table(ui, &stats.rows(None));
    });
}
