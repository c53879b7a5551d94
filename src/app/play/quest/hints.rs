//! Hints that teach the game, one at a time, each before what it tells of is needed.

use std::collections::{BTreeMap, BTreeSet};

use egui::{RichText, Ui};
use egui_phosphor::regular as icon;
use strum::{EnumIter, IntoEnumIterator};

use super::aiming::Power;
use super::guides::has_tricks;
use super::input::QuestSelection;
use super::{QuestScreen, dice};
use crate::app::play::{hud, layout, touch};
use crate::app::theme;
use crate::game::Game;
use crate::game::quest::data::{Campaign, Effect, Gear};
use crate::game::quest::{Actor, Command, Event, Quest, Turn};

/// A hint that has been passed over by this many commands gives way to the others.
const PATIENCE: u32 = 2;

/// From the most pressing to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumIter)]
pub enum Hint {
    Keeper,
    Combat,
    Tricks,
    Potion,
    Spell,
    Turns,
    Skill,
    Leave,
    Disarm,
    March,
    Door,
    Traps,
    Treasure,
    CharacterSheet,
    TakeBack,
}

impl Hint {
    /// What is in square brackets is left out for fingers, and what is in braces for a mouse.
    fn text(self) -> &'static str {
        match self {
            Self::Keeper => {
                "Fifth player: click a monster, then{ twice} a hero to attack or a lit cell to go to. End round[ (Enter)] hands the turn back."
            }
            Self::Combat => {
                "Each hero moves to a lit cell and acts once, in either order. [Point at]{Tap} a monster in a red ring to see the odds, and click {again }to walk up and strike."
            }
            Self::Tricks => {
                "A monster here has tricks. [Point at]{Tap} each to see what it can do."
            }
            Self::Skill => {
                "This hero has a skill, [over the buttons (Q)]{under Skills or Spells}. Unlike a spell, it comes back after a few rounds."
            }
            Self::TakeBack => {
                "Take back[ (Z)] undoes a move that revealed nothing and rolled no die."
            }
            Self::Potion => {
                "This hero is badly hurt. Open the sheet[ (I)] and drink a potion: it costs no action."
            }
            Self::Spell => {
                "This hero knows spells[ (C)]. Each works once in a quest, on anyone in sight."
            }
            Self::Turns => {
                "Click a hero to choose who acts next. When all are done, or at End round[ (Enter)], the monsters go for the weakest: keep the wizard back."
            }
            Self::Leave => "The work is done. Lead the party to the way out, and click it{ twice}.",
            Self::Disarm => "Click a trap{ twice} to disarm it. The dwarf needs no tools for that.",
            Self::March => {
                "Click the floor {to see the way, and again }to walk. With no monster about, the whole party follows."
            }
            Self::Door => {
                "Click a door{ twice} to open it. What is behind it wakes, but the heroes act first."
            }
            Self::Traps => {
                "Search for traps and secret doors[ (F)] before you trust a corridor, a chest or a dead end."
            }
            Self::Treasure => {
                "With no monster in sight, each hero may search a room for treasure[ (T)]. Not all that turns up is welcome."
            }
            Self::CharacterSheet => {
                "Click a hero[, or press 1 to 4,] to choose who leads. Sheet[ (I)] shows what that hero carries."
            }
        }
    }

    fn words(self, ui: &Ui) -> String {
        let other = if touch::is_used(ui) { ['[', ']'] } else { ['{', '}'] };
        let kept = String::from_iter(self.text().split(other).step_by(2));
        touch::worded(ui, &kept.replace(['[', ']', '{', '}'], ""))
    }
}

/// What the player has been seen to do. Each hint goes once it has been followed.
pub struct QuestTutorial {
    pub are_on: bool,
    learnt: BTreeSet<Hint>,
    /// The hint on the screen, and how many commands have passed each over.
    shown: Option<Hint>,
    passed: BTreeMap<Hint, u32>,
}

impl QuestTutorial {
    /// They are on in the first quest of the campaign that comes with the program.
    pub fn of(quest: &Quest) -> Self {
        let first = Campaign::shipped().first_quest().ok().flatten();
        let are_on = first.is_some_and(|first| first.name() == quest.origin().0.name());
        let known = [(Hint::March, quest.ticks() > 0), (Hint::Combat, quest.kills() > 0)];
        let learnt = known.into_iter().filter(|it| it.1).map(|it| it.0).collect();
        Self { are_on, learnt, shown: None, passed: BTreeMap::new() }
    }

    pub fn handle(&mut self, command: Command, was_calm: bool, events: &[Event]) {
        let shown = self.shown.take();
        if let Some(hint) = shown.filter(|&it| it > Hint::Combat) {
            *self.passed.entry(hint).or_default() += 1;
        }
        for event in events {
            match event {
                Event::DoorOpened { .. } => self.learn(Hint::Door),
                Event::RoundBegan(_) if shown == Some(Hint::Keeper) => self.learn(Hint::Keeper),
                Event::TurnPassed(_) if shown == Some(Hint::Turns) => self.learn(Hint::Turns),
                Event::MarchBegan => self.learn(Hint::March),
                // A monster may be struck as it is come upon, before its lesson has been seen.
                Event::Struck { .. } if shown == Some(Hint::Combat) && !was_calm => {
                    self.learn(Hint::Combat)
                }
                _ => {}
            }
        }
        self.learn(match command {
            Command::Cast { .. } => Hint::Spell,
            Command::UseAbility { .. } => Hint::Skill,
            Command::TakeBack => Hint::TakeBack,
            Command::Drink { .. } => Hint::Potion,
            Command::Disarm { .. } => Hint::Disarm,
            Command::SearchTreasure(_) => Hint::Treasure,
            Command::SearchTraps(_) => Hint::Traps,
            _ => return,
        });
    }

    pub fn learn(&mut self, hint: Hint) {
        self.learnt.insert(hint);
    }

    fn next(&self, quest: &Quest, actor: &Actor, selection: &QuestSelection) -> Option<Hint> {
        let (is_calm, is_keeper) = (selection.is_calm, quest.turn() == Turn::Keeper);
        let heals = |gear| matches!(gear, Gear::Potion(Effect::Heal(_)));
        let has_targets = selection.options.as_ref().is_some_and(|it| !it.targets.is_empty());
        let applies = |hint| match hint {
            Hint::Keeper => is_keeper,
            _ if is_keeper || !self.are_on => false,
            Hint::Combat => !is_calm || has_targets,
            Hint::Potion => {
                actor.body * 2 <= actor.sheet.creature.body
                    && actor.sheet.items.iter().any(|it| heals(it.item.gear))
            }
            Hint::Spell => !is_calm && !actor.spells.is_empty() && !actor.has_acted,
            Hint::Turns => !is_calm,
            Hint::Tricks => quest.actors().any(|it| it.is_on_board() && has_tricks(it)),
            Hint::Skill => {
                !is_calm
                    && selection.powers.iter().any(|it| matches!(it, (Power::Ability(_), Ok(()))))
            }
            Hint::TakeBack => quest.validate(Command::TakeBack).is_ok(),
            _ if !is_calm => false,
            Hint::Leave => quest.may_leave(),
            Hint::Disarm => {
                quest.traps().any(|it| it.is_armed)
                    && quest.heroes().any(|it| it.sheet.can_disarm())
            }
            Hint::March | Hint::Door => true,
            Hint::Traps | Hint::Treasure | Hint::CharacterSheet => {
                self.learnt.contains(&Hint::Door)
            }
        };
        let due = Hint::iter().filter(|&hint| !self.learnt.contains(&hint) && applies(hint));
        due.min_by_key(|hint| self.passed.get(hint).map_or(0, |it| it / PATIENCE))
    }
}

impl QuestScreen {
    /// The hint that is due, if the player can follow it now.
    pub(super) fn due_hint(&self) -> Option<Hint> {
        let actor = self.acting().filter(|_| self.is_ready())?;
        self.tutorial.next(self.session.game(), actor, &self.selection)
    }

    pub(super) fn hint(&mut self, ui: &Ui, hint: Hint, width: f32) {
        self.tutorial.shown = Some(hint);
        hud::note(ui, self.over_bar(ui, "hint"), |ui| {
            ui.set_width(width);
            let text = RichText::new(format!("{} {}", icon::LIGHTBULB, hint.words(ui)));
            ui.label(text.size(if layout::is_small(ui) { 14.0 } else { 15.0 }).color(theme::GOLD));
            if hint == Hint::Combat {
                dice::legend(ui);
            }
        });
    }
}
