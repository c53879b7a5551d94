//! Hints that teach the game, one at a time, as each becomes of use.

use std::collections::BTreeSet;

use derive_more::Display;
use egui::{Area, RichText, Ui};
use egui_phosphor::regular as icon;
use strum::{EnumIter, IntoEnumIterator};

use super::QuestScreen;
use super::input::QuestSelection;
use crate::app::play::{hud, touch};
use crate::app::theme;
use crate::game::Game;
use crate::game::quest::data::{Campaign, Gear};
use crate::game::quest::{Actor, Command, Event, Quest, Turn};

/// From the most pressing to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Display, EnumIter)]
pub enum Hint {
    #[display(
        "Fifth player: click a monster, then a hero to attack or a lit cell to go to. Enter hands the turn back."
    )]
    Keeper,
    #[display(
        "This hero is badly hurt. Open the sheet (I) and drink a potion: it costs no action."
    )]
    Potion,
    #[display("Point at a monster in a red ring to see the odds. Click it to walk up and strike.")]
    Attack,
    #[display("This hero knows spells (C). Each works once in a quest, on anyone in sight.")]
    Spell,
    #[display(
        "Each hero moves to a lit cell and acts once, in either order. E ends a turn, and Enter ends them all."
    )]
    Turns,
    #[display("The work is done. Lead the party to the way out, and click it.")]
    Leave,
    #[display("Click a trap to disarm it. The dwarf needs no tools for that.")]
    Disarm,
    #[display("Click the floor to walk. With no monster about, the whole party follows.")]
    March,
    #[display("Click a door to open it. What is behind it wakes.")]
    Door,
    #[display(
        "With no monster in sight, each hero may search a room for treasure (T). Not all that turns up is welcome."
    )]
    Treasure,
    #[display(
        "Search for traps and secret doors (F) before you trust a corridor, a chest or a dead end."
    )]
    Traps,
    #[display(
        "Click a hero's card, or press 1 to 4, to choose who acts. I opens the character sheet."
    )]
    CharacterSheet,
}

impl Hint {
    fn words(self, ui: &Ui) -> String {
        let words = match self {
            _ if !touch::is_used(ui) => return self.to_string(),
            Self::Keeper => {
                "Fifth player: tap a monster, then twice a hero to attack or a lit cell to go to. End round hands the turn back."
            }
            Self::Potion => {
                "This hero is badly hurt. Open the sheet and drink a potion: it costs no action."
            }
            Self::Attack => {
                "Tap a monster in a red ring to see the odds, and again to walk up and strike."
            }
            Self::Spell => {
                "This hero knows spells. Each works once in a quest, on anyone in sight."
            }
            Self::Turns => {
                "Each hero moves to a lit cell and acts once, in either order. Then end the turn, or the whole round."
            }
            Self::Leave => "The work is done. Lead the party to the way out, and tap it twice.",
            Self::Disarm => "Tap a trap twice to disarm it. The dwarf needs no tools for that.",
            Self::March => {
                "Tap the floor to see the way, and again to walk. With no monster about, the whole party follows."
            }
            Self::Door => "Tap a door twice to open it. What is behind it wakes.",
            Self::Treasure => {
                "With no monster in sight, each hero may search a room for treasure. Not all that turns up is welcome."
            }
            Self::Traps => {
                "Search for traps and secret doors before you trust a corridor, a chest or a dead end."
            }
            Self::CharacterSheet => {
                "Tap a portrait to choose who acts. Sheet shows what that hero carries."
            }
        };
        words.to_owned()
    }
}

/// What the player has been seen to do. Each hint goes once it has been followed.
pub struct QuestTutorial {
    pub are_on: bool,
    learnt: BTreeSet<Hint>,
}

impl QuestTutorial {
    /// They are on in the first quest of the campaign that comes with the program.
    pub fn of(quest: &Quest) -> Self {
        let first = Campaign::shipped().dungeons().ok().and_then(|all| all.into_iter().next());
        let are_on = first.is_some_and(|first| first.name() == quest.origin().0.name());
        let is_resumed = quest.ticks() > 0;
        Self { are_on, learnt: is_resumed.then_some(Hint::March).into_iter().collect() }
    }

    pub fn handle(&mut self, command: Command, was_calm: bool, events: &[Event]) {
        for event in events {
            match event {
                Event::DoorOpened { .. } => self.learn(Hint::Door),
                Event::RoundBegan(_) if !was_calm && command == Command::EndRound => {
                    self.learn(Hint::Keeper)
                }
                Event::MarchBegan => self.learn(Hint::March),
                _ => {}
            }
        }
        self.learn(match command {
            Command::Attack { .. } => Hint::Attack,
            Command::Cast { .. } => Hint::Spell,
            Command::Drink { .. } => Hint::Potion,
            Command::Disarm { .. } => Hint::Disarm,
            Command::SearchTreasure(_) => Hint::Treasure,
            Command::SearchTraps(_) => Hint::Traps,
            Command::EndTurn(_) | Command::EndRound if !was_calm => Hint::Turns,
            _ => return,
        });
    }

    pub fn learn(&mut self, hint: Hint) {
        self.learnt.insert(hint);
    }

    fn next(&self, quest: &Quest, actor: &Actor, selection: &QuestSelection) -> Option<Hint> {
        let (is_calm, is_keeper) = (selection.is_calm, quest.turn() == Turn::Keeper);
        let heals = |gear| matches!(gear, Gear::Potion(crate::game::quest::data::Effect::Heal(_)));
        let applies = |hint| match hint {
            Hint::Keeper => is_keeper,
            _ if is_keeper || !self.are_on => false,
            Hint::Potion => {
                actor.body * 2 <= actor.sheet.creature.body
                    && actor.sheet.items.iter().any(|it| heals(it.item.gear))
            }
            Hint::Attack => selection.options.as_ref().is_some_and(|it| !it.targets.is_empty()),
            Hint::Spell => !is_calm && !actor.spells.is_empty() && !actor.has_acted,
            Hint::Turns => !is_calm,
            _ if !is_calm => false,
            Hint::Leave => quest.may_leave(),
            Hint::Disarm => {
                quest.traps().any(|it| it.is_armed)
                    && quest.heroes().any(|it| it.sheet.can_disarm())
            }
            Hint::March | Hint::Door => true,
            Hint::Treasure | Hint::Traps | Hint::CharacterSheet => quest.kills() > 0,
        };
        Hint::iter().find(|&hint| !self.learnt.contains(&hint) && applies(hint))
    }
}

impl QuestScreen {
    pub(super) fn hint(&self, ui: &Ui, area: Area, width: f32) {
        let Some(actor) = self.acting().filter(|_| self.is_ready()) else { return };
        let Some(hint) = self.tutorial.next(self.session.game(), actor, &self.selection) else {
            return;
        };
        hud::note(ui, area, |ui| {
            ui.set_width(width);
            let text = RichText::new(format!("{} {}", icon::LIGHTBULB, hint.words(ui)));
            ui.label(text.size(15.0).color(theme::GOLD));
        });
    }
}
