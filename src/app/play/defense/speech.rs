//! What rules say in tower defense, and what a click on a lever or a person would do.

use egui::{RichText, Ui};

use super::selection::Ghost;
use super::{DefenseScreen, floor};
use crate::app::play::dialogue::{DialogueView, Reply};
use crate::app::play::hud::note;
use crate::app::theme;
use crate::game::Game;
use crate::game::defense::Command;
use crate::grid::Trait;
use crate::world::Event;
use crate::world::RULES_STOPPED;

impl DefenseScreen {
    pub(super) fn tell(&mut self, event: &Event) {
        match event {
            Event::RulesStopped => self.dialogue.say("", None, RULES_STOPPED),
            Event::KeyTaken { key } => self.session.notices.toast(format!("You now have “{key}”.")),
            Event::KeyLost { key } => self.session.notices.toast(format!("You part with “{key}”.")),
            _ => self.dialogue.tell(event, self.session.game().dungeon().catalog()),
        }
        // The battle goes on, so texts go by themselves.
        self.dialogue.move_on();
    }

    /// Whether a line of dialogue waits for the player, which holds the clock.
    pub(super) fn is_talking(&self) -> bool {
        self.session.takes_commands() && self.session.game().speech().is_some()
    }

    /// Draws the dialogue box. The last words are the end screen's.
    pub(super) fn show_words(&mut self, ui: &Ui) {
        let game = self.session.game();
        let (catalog, speech) = (game.dungeon().catalog(), game.speech());
        if game.outcome().is_some() {
            let texts = self.dialogue.texts().map(str::to_owned);
            return self.session.last_words = texts.chain(speech.map(|it| it.text)).collect();
        }
        let takes_replies = self.session.takes_commands();
        let view = DialogueView { catalog, speech, takes_replies, clearance: floor(ui) };
        if let Some(Reply(choice)) = self.dialogue.ui(ui, view) {
            self.command(Command::Answer(choice));
        }
    }

    /// Says under the lever or the person at the cursor what a click does.
    pub(super) fn explain_control(&mut self, ui: &Ui) {
        let ghost = self.selection.ghost.as_ref();
        let ghost = ghost.filter(|_| self.session.takes_commands() && !self.is_talking());
        let Some(Ghost { command: Command::Use(id), plan: Ok(plan), .. }) = ghost else { return };
        let game = self.session.game();
        let holds = |one| game.dungeon().grid().block(id.cell).traits(id.zone).has(one);
        let text = match () {
            () if holds(Trait::Switch) && !plan.walk.is_empty() => "Send the hero to pull it",
            () if holds(Trait::Switch) => "Pull the lever",
            () if holds(Trait::Figure) => "Speak",
            () => "Use",
        };
        let area = self.area_under(id.cell, "control");
        let text = RichText::new(text).size(15.0).color(theme::GOLD);
        note(ui, area, |ui| _ = ui.add(egui::Label::new(text).extend()));
    }
}
