//! Hints that teach the game, one at a time, as each becomes of use.

use egui::{Area, RichText, Ui};
use egui_phosphor::regular as icon;

use super::QuestScreen;
use super::orders::Hand;
use crate::app::play::hud;
use crate::app::theme;
use crate::game::Game;
use crate::game::quest::data::{Campaign, Gear};
use crate::game::quest::{Actor, Command, Event, Quest, Turn};

/// From the most pressing to the least.
#[derive(Clone, Copy, PartialEq)]
enum Lesson {
    Keeper,
    Potion,
    Attack,
    Spell,
    Turns,
    Leave,
    Disarm,
    March,
    Door,
    Treasure,
    Traps,
    Sheet,
}

const LESSONS: [(Lesson, &str); 12] = [
    (
        Lesson::Keeper,
        "Fifth player: click a monster, then a hero to attack or a lit cell to go to. Enter hands the turn back.",
    ),
    (
        Lesson::Potion,
        "This hero is badly hurt. Open the sheet (I) and drink a potion: it costs no action.",
    ),
    (
        Lesson::Attack,
        "Point at a monster in a red ring to see the odds. Click it to walk up and strike.",
    ),
    (Lesson::Spell, "This hero knows spells (C). Each works once in a quest, on anyone in sight."),
    (
        Lesson::Turns,
        "Each hero moves to a lit cell and acts once, in either order. E ends a turn, and Enter ends them all.",
    ),
    (Lesson::Leave, "The work is done. Lead the party to the way out, and click it."),
    (Lesson::Disarm, "Click a trap to disarm it. The dwarf needs no tools for that."),
    (Lesson::March, "Click the floor to walk. With no monster about, the whole party follows."),
    (Lesson::Door, "Click a door to open it. What is behind it wakes."),
    (
        Lesson::Treasure,
        "With no monster in sight, each hero may search a room for treasure (T). Not all that turns up is welcome.",
    ),
    (
        Lesson::Traps,
        "Search for traps and secret doors (F) before you trust a corridor, a chest or a dead end.",
    ),
    (
        Lesson::Sheet,
        "Click a hero's card, or press 1 to 4, to choose who acts. I opens the character sheet.",
    ),
];

/// What the player has been seen to do. Each hint goes once it has been followed.
pub struct Lessons {
    pub are_on: bool,
    learnt: Vec<Lesson>,
}

impl Lessons {
    /// They are on in the first quest of the campaign that comes with the program.
    pub fn of(quest: &Quest) -> Self {
        let first = Campaign::shipped().dungeons().ok().and_then(|all| all.into_iter().next());
        let are_on = first.is_some_and(|first| first.name() == quest.origin().0.name());
        let is_resumed = quest.ticks() > 0;
        Self { are_on, learnt: if is_resumed { vec![Lesson::March] } else { Vec::new() } }
    }

    pub fn note_the_sheet(&mut self) {
        self.learn(Lesson::Sheet);
    }

    pub fn hear(&mut self, command: Command, was_calm: bool, events: &[Event]) {
        for event in events {
            match event {
                Event::DoorOpened { .. } => self.learn(Lesson::Door),
                Event::RoundBegan(_) if !was_calm && command == Command::EndRound => {
                    self.learn(Lesson::Keeper)
                }
                Event::MarchBegan => self.learn(Lesson::March),
                _ => {}
            }
        }
        self.learn(match command {
            Command::Attack { .. } => Lesson::Attack,
            Command::Cast { .. } => Lesson::Spell,
            Command::Drink { .. } => Lesson::Potion,
            Command::Disarm { .. } => Lesson::Disarm,
            Command::SearchTreasure(_) => Lesson::Treasure,
            Command::SearchTraps(_) => Lesson::Traps,
            Command::EndTurn(_) | Command::EndRound if !was_calm => Lesson::Turns,
            _ => return,
        });
    }

    fn learn(&mut self, lesson: Lesson) {
        if !self.learnt.contains(&lesson) {
            self.learnt.push(lesson);
        }
    }

    fn next(&self, quest: &Quest, actor: &Actor, hand: &Hand) -> Option<&'static str> {
        let (is_calm, is_keeper) = (hand.is_calm, quest.turn() == Turn::Keeper);
        let heals = |gear| matches!(gear, Gear::Potion(crate::game::quest::data::Effect::Heal(_)));
        let applies = |lesson| match lesson {
            Lesson::Keeper => is_keeper,
            _ if is_keeper || !self.are_on => false,
            Lesson::Potion => {
                actor.body * 2 <= actor.sheet.creature.body
                    && actor.sheet.items.iter().any(|it| heals(it.item.gear))
            }
            Lesson::Attack => hand.options.as_ref().is_some_and(|it| !it.targets.is_empty()),
            Lesson::Spell => !is_calm && !actor.spells.is_empty() && !actor.has_acted,
            Lesson::Turns => !is_calm,
            _ if !is_calm => false,
            Lesson::Leave => quest.may_leave(),
            Lesson::Disarm => {
                quest.traps().any(|it| it.is_armed)
                    && quest.heroes().any(|it| it.sheet.can_disarm())
            }
            Lesson::March | Lesson::Door => true,
            Lesson::Treasure | Lesson::Traps | Lesson::Sheet => quest.kills() > 0,
        };
        let mut open = LESSONS.into_iter().filter(|(lesson, _)| !self.learnt.contains(lesson));
        open.find(|&(lesson, _)| applies(lesson)).map(|(_, text)| text)
    }
}

impl QuestScreen {
    pub(super) fn hint(&self, ui: &Ui, area: Area, width: f32) {
        let Some(actor) = self.acting().filter(|_| self.is_ready()) else { return };
        let Some(hint) = self.lessons.next(self.session.game(), actor, &self.hand) else { return };
        hud::note(ui, area, |ui| {
            ui.set_width(width);
            let text = RichText::new(format!("{} {hint}", icon::LIGHTBULB));
            ui.label(text.size(15.0).color(theme::GOLD));
        });
    }
}
