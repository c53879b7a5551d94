//! The camp's left side: the story, the quests in order, and the way on.

use egui::{Align, Button, Key, Layout, RichText, ScrollArea, Ui};
use egui_phosphor::regular as icon;

use super::{CampCommand, CampScreen};
use crate::app::play::quest::{GREEN, sheet};
use crate::app::play::{hud, layout};
use crate::app::theme;

impl CampScreen {
    pub(super) fn quest_list(&mut self, ui: &mut Ui) -> Option<CampCommand> {
        let upwards = Layout::bottom_up(Align::LEFT).with_cross_justify(true);
        let shown = ui.with_layout(upwards, |ui| {
            let command = self.buttons(ui);
            ui.add_space(6.0);
            ui.with_layout(Layout::top_down(Align::LEFT), |ui| {
                if layout::is_narrow(ui) && self.tabs(ui) {
                    return self.party(ui);
                }
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.story(ui));
            });
            command
        });
        shown.inner
    }

    /// Where only one side fits, the buttons that choose it. It says whether that is the party's.
    fn tabs(&mut self, ui: &mut Ui) -> bool {
        layout::pad_buttons(ui);
        let party = if self.new_game.is_some() { "Heroes" } else { "Shop" };
        ui.columns_const(|[left, right]| {
            for (ui, name, is_party) in [(left, "Story", false), (right, party, true)] {
                let tab = Button::new(name).selected(self.shows_party == is_party);
                if ui.add(tab.sense(egui::Sense::CLICK)).clicked() {
                    self.shows_party = is_party;
                }
            }
        });
        ui.add_space(6.0);
        self.shows_party
    }

    fn story(&self, ui: &mut Ui) {
        let (campaign, won) = (self.progress.campaign(), self.progress.won());
        ui.label(theme::title(&campaign.name, 26.0));
        ui.add_space(6.0);
        let text = match won {
            _ if self.progress.is_finished() => &campaign.ending,
            0 => &campaign.story,
            _ => &self.progress.quests()[won - 1].quest().closing,
        };
        ui.label(sheet::prose(text));
        ui.add_space(12.0);
        let title = if self.progress.is_finished() { "The campaign is won" } else { "The road" };
        ui.label(theme::caption(title));
        // How far a save has come is not known until it is opened.
        let may_resume = self.new_game.as_ref().is_some_and(|it| it.to_resume.is_some());
        for (index, quest) in self.progress.quests().iter().enumerate() {
            let (symbol, colour) = match index.cmp(&won) {
                std::cmp::Ordering::Less => (icon::CHECK_CIRCLE, GREEN),
                std::cmp::Ordering::Equal if !may_resume => (icon::FLAG_PENNANT, theme::GOLD),
                _ => (icon::CIRCLE, theme::FAINT),
            };
            ui.label(RichText::new(format!("{symbol}  {}", quest.name())).size(15.0).color(colour));
        }
    }

    /// From the bottom up.
    fn buttons(&self, ui: &mut Ui) -> Option<CampCommand> {
        ui.spacing_mut().button_padding = egui::vec2(12.0, 7.0);
        layout::pad_buttons(ui);
        let mut command =
            hud::keyed_button(ui, "Leave the game", Key::F5).then_some(CampCommand::Leave);
        let mut offer = |ui: &mut Ui, button: Button, key: Option<Key>, asked| {
            if ui.add(button).clicked() || key.is_some_and(|key| hud::pressed(ui, key)) {
                command = Some(asked);
            }
        };
        let (enter, ctx) = (Some(Key::Enter), ui.ctx().clone());
        let leading = |text: &str| hud::primary_button(&ctx, text, "Enter");
        match self.new_game.as_ref().map(|it| it.to_resume.as_ref()) {
            Some(Some(path)) => {
                let anew = Button::new("Begin anew with these heroes").right_text("");
                offer(ui, anew, None, CampCommand::Begin);
                offer(ui, leading("Go on where you left off"), enter, CampCommand::Resume);
                ui.weak(path.file_name().unwrap_or_default().to_string_lossy());
            }
            Some(None) => offer(ui, leading("Begin with these heroes"), enter, CampCommand::Begin),
            None => {
                offer(ui, hud::save_button(ui, "Save"), None, CampCommand::Save);
                if !self.progress.is_finished() {
                    let text = format!("Set out: {}", self.progress.next_quest().name());
                    offer(ui, leading(&text).truncate(), enter, CampCommand::SetOut);
                }
            }
        }
        command
    }
}
