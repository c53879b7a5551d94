//! The page before a quest begins: its opening and its objectives, and outside a campaign the
//! choice of heroes.

use egui::{Key, Ui};

use super::{QuestScreen, sheet, status};
use crate::app::play::messages::sentence;
use crate::app::play::session::Session;
use crate::app::play::{hud, layout};
use crate::app::theme;
use crate::game::Game;
use crate::game::quest::{Command, Party, Quest};

pub struct Briefing {
    /// The party, as places among the quest's heroes.
    chosen: Vec<usize>,
    has_keeper: bool,
}

impl Briefing {
    pub fn of(quest: &Quest) -> Self {
        let all = quest.config().heroes.iter().enumerate();
        let present =
            all.filter(|(_, it)| quest.heroes().any(|hero| hero.sheet.creature.name == it.name));
        Self { chosen: present.map(|(index, _)| index).collect(), has_keeper: quest.has_keeper() }
    }
}

impl QuestScreen {
    /// Gives `briefing` back for as long as it stays open.
    pub(super) fn briefing(&mut self, ui: &Ui, mut briefing: Briefing) -> Option<Briefing> {
        let height = ui.ctx().content_rect().height() - 150.0;
        let column = |ui: &mut Ui, name: &str, width, contents: &mut dyn FnMut(&mut Ui)| {
            ui.vertical(|ui| {
                ui.set_width(width);
                theme::scroll_area(height).id_salt(name).show(ui, contents);
            });
        };
        let shown = theme::modal(ui, "briefing", 22).show(ui.ctx(), |ui| {
            let (quest, is_alone) = (self.session.game(), self.campaign_run.is_none());
            let mut party = |ui: &mut Ui| {
                ui.label(theme::caption("Who goes"));
                let art = &mut sheet::Portraits(&mut self.thumbnails, quest.dungeon().catalog());
                sheet::choose_party(ui, art, &quest.config().heroes, &mut briefing.chosen);
            };
            let page = ui.horizontal_top(|ui| {
                if layout::is_narrow(ui) {
                    return column(ui, "whole", layout::width(ui, 480.0, 26.0), &mut |ui| {
                        opening(ui, quest);
                        ui.add_space(10.0);
                        is_alone.then(|| party(ui));
                    });
                }
                let width = if is_alone { 380.0 } else { 480.0 };
                column(ui, "opening", width, &mut |ui| opening(ui, quest));
                if is_alone {
                    ui.add_space(14.0);
                    column(ui, "party", 290.0, &mut party);
                }
            });
            ui.set_width(page.response.rect.width());
            ui.add_space(12.0);
            let height = layout::target(ui, 32.0);
            let keeper = |ui: &mut Ui| {
                ui.spacing_mut().interact_size.y = layout::target(ui, ui.spacing().interact_size.y);
                ui.checkbox(&mut briefing.has_keeper, "Another player runs the monsters")
            };
            let size = egui::vec2(if layout::is_narrow(ui) { 120.0 } else { 150.0 }, height);
            let begin = hud::primary_button(ui, "Begin", "Enter").min_size(size);
            let begin = |ui: &mut Ui| hud::activated(ui, begin, Key::Enter);
            egui::Sides::new().height(height).show(ui, keeper, begin).1
        });
        let is_skipped = shown.is_top_modal
            && ui.input_mut(|it| it.consume_key(egui::Modifiers::NONE, Key::Escape));
        if (shown.inner || is_skipped) && self.begin(&briefing) { None } else { Some(briefing) }
    }

    /// Says whether the quest could begin as `briefing` has it.
    fn begin(&mut self, briefing: &Briefing) -> bool {
        let quest = self.session.game();
        if briefing.chosen != Briefing::of(quest).chosen {
            let (dungeon, _, seed) = quest.origin();
            let heroes = briefing.chosen.iter().map(|&index| quest.config().heroes[index].clone());
            match Quest::with_party(dungeon, Party::kitted(dungeon, heroes), seed) {
                Ok(quest) => self.session = Session::new(quest, self.session.store.clone()),
                Err(cause) => {
                    self.session.notices.toast(sentence(cause));
                    return false;
                }
            }
            self.catch_up();
        }
        if briefing.has_keeper != self.session.game().has_keeper() {
            self.command(Command::Keeper(briefing.has_keeper));
        }
        self.owes_tick = true;
        true
    }
}

fn opening(ui: &mut Ui, quest: &Quest) {
    let name = Some(quest.origin().0.name()).filter(|it| !it.is_empty()).unwrap_or("A quest");
    ui.label(theme::title(name, 26.0));
    ui.add_space(6.0);
    if !quest.opening().is_empty() {
        ui.label(sheet::prose(quest.opening()));
        ui.add_space(10.0);
    }
    ui.label(theme::caption("Objectives"));
    status::tasks(ui, &quest.tasks());
    let reward = quest.reward();
    let gold = (reward.gold > 0).then(|| format!("{} gold", reward.gold));
    let items = reward.items.iter().map(|item| crate::catalog::title(item));
    let pay = Vec::from_iter(gold.into_iter().chain(items));
    if !pay.is_empty() {
        ui.add_space(6.0);
        ui.label(theme::caption("Reward"));
        ui.colored_label(theme::GOLD, pay.join(", "));
    }
}
