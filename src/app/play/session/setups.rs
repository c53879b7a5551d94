//! Starting the same map again at another difficulty, or in another variant.

use egui::{Key, Ui};

use super::menu::{MenuPage, heading};
use super::{Session, SessionEvent, SessionGame};
use crate::app::play::hud;
use crate::game::defense::data::Setup;
use crate::random::fresh_seed;

const TITLE: &str = "Difficulty and mode";

impl<G: SessionGame> Session<G> {
    /// The button that opens the page, in a game that has setups.
    pub(super) fn setups_button(&mut self, ui: &mut Ui) {
        if let Some(Setup { difficulty, .. }) = self.game().setup()
            && hud::keyed_button(ui, TITLE, Key::M)
        {
            let scores = self.store.scores.read(&mut self.notices);
            self.setup_picker = self.game().setup_picker(&scores);
            self.page = Some(MenuPage::Setups(difficulty));
        }
    }

    pub(super) fn setups(&mut self, ui: &mut Ui) -> Option<SessionEvent> {
        heading(ui, TITLE);
        let Some(MenuPage::Setups(difficulty)) = &mut self.page else { return None };
        let picker = self.setup_picker.as_ref()?;
        let variant = ui.scope(|ui| picker.show(ui, difficulty)).inner;
        let setup = variant.map(|variant| Setup { difficulty: *difficulty, variant });
        self.back_button(ui);
        self.restart_in(setup?);
        None
    }

    pub(super) fn restart_in(&mut self, setup: Setup) {
        self.start_again(self.game().restart_in(setup, fresh_seed()));
    }
}
