//! Words for the player: the next thing to try, and why the ghost is red.

use egui::{Align2, Area, Id, RichText, Ui, vec2};

use super::selection::Held;
use super::{DefenseScreen, floor};
use crate::app::play::messages::sentence;
use crate::app::play::{hud, touch};
use crate::app::theme;
use crate::game::defense::{Command, Defense, Event};
use crate::grid::Trait;
use crate::world;

/// Whoever has come this far needs no more hints.
const LAST_WAVE_TAUGHT: usize = 3;

/// What the player has been seen to do. Each hint goes once it has been followed.
pub struct DefenseTutorial {
    has_built: bool,
    pub has_chosen: bool,
    has_pulled: bool,
}

impl DefenseTutorial {
    pub fn of(game: &Defense) -> Self {
        let is_resumed = game.waves_started() > 0;
        Self { has_built: is_resumed, has_chosen: is_resumed, has_pulled: is_resumed }
    }

    pub fn handle(&mut self, event: &Event) {
        self.has_built |= matches!(event, Event::Built(_));
        self.has_pulled |= matches!(event, Event::Rule(world::Event::Switched { .. }));
    }

    fn next(&self, game: &Defense, held: Held, is_touched: bool) -> Option<&'static str> {
        let is_building = matches!(held, Held::TowerType(_));
        let can_upgrade =
            || game.towers().any(|it| game.validate(Command::Upgrade(it.cell)).is_ok());
        let is_lever =
            |id: world::ElementId| game.dungeon().grid().block(id.cell).holds(Trait::Switch);
        let mut prices = game.config().towers.iter().map(|tower| tower.levels[0].cost);
        Some(match game.waves_started() {
            started if started > LAST_WAVE_TAUGHT => return None,
            _ if !self.has_built && is_building && is_touched => {
                "Tap free ground near the dotted way, and again to build."
            }
            _ if !self.has_built && is_building => {
                "Click free ground near the dotted way to build."
            }
            _ if !self.has_built => {
                "Mobs go from the skull to the heart. Pick a tower to stop them."
            }
            0 if prices.all(|price| price > game.cash()) => {
                "Start the first wave. Each kill pays for more."
            }
            0 => "Build more, and start the first wave when you are ready.",
            _ if !self.has_pulled && game.controls().any(is_lever) => "Click a lever to pull it.",
            _ if !self.has_chosen && can_upgrade() => {
                "Click a tower to upgrade it, aim it or sell it."
            }
            _ => return None,
        })
    }
}

impl DefenseScreen {
    pub(super) fn hints(&mut self, ui: &Ui) {
        let refusal =
            self.selection.ghost.as_ref().and_then(|it| Some((it.cell, *it.plan.as_ref().err()?)));
        // A click on a red ghost is answered by the ghost.
        if let Some(refused) = self.selection.refused.take().filter(|_| refusal.is_none()) {
            self.session.notices.toast(sentence(refused));
        }
        let game = self.session.game();
        if let Some((cell, refusal)) = refusal {
            let foot = self.viewport.renderer.standing_point(game.dungeon(), cell);
            let at = self.viewport.to_screen(foot) + vec2(0.0, 20.0 * self.viewport.scale() + 4.0);
            let area = Area::new(Id::new("refusal")).pivot(Align2::CENTER_TOP).fixed_pos(at);
            let text = RichText::new(sentence(refusal)).color(theme::RED);
            hud::line(ui, area, text);
        }
        let hint = self.tutorial.next(game, self.selection.held, touch::is_used(ui));
        let hint = hint.filter(|_| self.session.takes_commands());
        let Some(hint) = hint.filter(|_| self.dialogue.height() == 0.0) else { return };
        let area = Area::new(Id::new(("hint", hint)));
        let area = area.anchor(Align2::CENTER_BOTTOM, [0.0, -floor(ui) - 6.0]);
        hud::line(ui, area, theme::title(touch::worded(ui, hint), 15.0));
    }
}
