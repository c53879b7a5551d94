//! The page on which a hero who has gained a level chooses a skill, or changes an earlier choice.

use egui::{Key, Label, RichText, Ui};

use super::CampScreen;
use crate::app::play::quest::sheet::{self, Portraits};
use crate::app::play::quest::{VIOLET, skills};
use crate::app::play::{hud, layout};
use crate::app::theme;
use crate::game::quest::Trade;
use crate::game::quest::data::Skill;

const KEYS: [Key; 4] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4];
const WIDTH: f32 = 520.0;

impl CampScreen {
    /// It opens by itself for each choice that is open, so that nobody sets out without a skill.
    pub(super) fn skill_choice(&mut self, ui: &Ui) {
        if self.new_game.is_some() || self.progress.is_finished() && !self.reviews_skills {
            return;
        }
        let (heroes, config) = (&self.progress.party().heroes, self.progress.shop());
        let mut open = heroes.iter().enumerate();
        let open = open.find_map(|(hero, it)| Some((hero, *it.open_levels(&config).first()?)));
        let (hero, levels) = match open.filter(|_| !self.reviews_skills) {
            Some((hero, level)) => (hero, level..=level),
            None if self.reviews_skills => (self.customer, 1..=heroes[self.customer].level),
            None => return,
        };
        let (sheet, is_review) = (&heroes[hero], self.reviews_skills);
        let art = &mut Portraits(&mut self.thumbnails, self.progress.quests()[0].catalog());
        let height = ui.ctx().content_rect().height() - if is_review { 130.0 } else { 60.0 };
        let mut chosen = None;
        let shown = theme::modal(ui, "growth", 18).show(ui.ctx(), |ui| {
            ui.set_width(layout::width(ui, WIDTH, 18.0));
            layout::pad_buttons(ui);
            theme::scroll_area(height).show(ui, |ui| {
                if !is_review {
                    let text = format!("{} reaches level {}", sheet.creature.title(), levels.end());
                    ui.label(theme::title(text, 24.0));
                }
                sheet::head(ui, art, sheet, sheet.creature.body);
                for level in levels {
                    let offers = sheet.skills_at(&config, level);
                    if offers.is_empty() {
                        continue;
                    }
                    ui.add_space(6.0);
                    let caption =
                        if is_review { &format!("Level {level}") } else { "Choose a skill" };
                    ui.label(theme::caption(caption));
                    ui.columns(offers.len().min(2), |columns| {
                        for (place, &(index, skill)) in offers.iter().enumerate() {
                            let key = KEYS.get(place).copied().filter(|_| !is_review);
                            let is_known = sheet.skills.contains(skill);
                            if card(&mut columns[place % 2], skill, is_known, key) && !is_known {
                                chosen = Some(index);
                            }
                        }
                    });
                }
                ui.add_space(6.0);
                ui.weak("You can choose again at any camp, under Skills in the shop.");
            });
            is_review && hud::keyed_button(ui, "Close", Key::Escape)
        });
        self.reviews_skills &= !(shown.inner || shown.should_close());
        if let Some(skill) = chosen {
            self.before_trades.extend(is_review.then(|| self.progress.clone()));
            self.autosave.mark_changed();
            if let Err(refusal) = self.progress.trade(Trade::Learn { hero, skill }) {
                self.notices.toast(refusal);
            }
        }
    }
}

/// Whether it was chosen.
fn card(ui: &mut Ui, skill: &Skill, is_known: bool, key: Option<Key>) -> bool {
    let shown = sheet::choosable(ui, &format!("Learn {}", skill.title()), is_known, |ui| {
        ui.set_min_height(if key.is_some() { 92.0 } else { 48.0 });
        ui.with_layout(egui::Layout::top_down(egui::Align::LEFT), |ui| {
            let name = format!("{} {}", skills::symbol(&skill.ability), skill.title());
            let name = |ui: &mut Ui| ui.label(RichText::new(name).size(17.0).color(VIOLET));
            let key = |ui: &mut Ui| ui.weak(hud::key_name(ui, key.map_or("", Key::name)));
            egui::Sides::new().shrink_left().truncate().show(ui, name, key);
            let sort =
                if skill.ability.active().is_some() { "Used in a fight" } else { "Always holds" };
            ui.label(RichText::new(sort).small().color(super::super::GREEN));
            ui.add(Label::new(RichText::new(skill.describe()).size(13.0)).wrap());
        });
    });
    shown.clicked() || key.is_some_and(|key| hud::pressed(ui, key))
}
