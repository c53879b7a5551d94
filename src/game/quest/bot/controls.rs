//! What the bot does about rules: it answers, and tries levers, people, plates and teleporters.

use super::{Bot, allowed};
use crate::game::Game;
use crate::game::quest::{Actor, Command, Quest};
use crate::grid::{Cell, Direction};
use crate::random::Random;

/// How often it tries one thing, or makes for one cell, before it takes that to be of no use.
pub(super) const MOST_TRIES: u32 = 8;
/// How many rounds it waits for a timer, when nothing else is left.
const MOST_WAITS: u32 = 120;

/// Any answer to the line that is waiting, but none in the tick in which that came up.
pub(super) fn answer(quest: &Quest) -> Option<Command> {
    let speech =
        quest.speech().filter(|_| quest.state.talk.is_none_or(|it| it.since < quest.ticks()))?;
    Some(Command::Answer(
        Random::with_stream(quest.ticks(), 0).pick(&speech.choices).map(|it| it.answer),
    ))
}

impl Bot {
    /// One of the things in reach that it has tried least, and fewer than `most` times.
    pub(super) fn try_control(
        &mut self,
        quest: &Quest,
        party: &[&Actor],
        most: u32,
    ) -> Option<Command> {
        let book = &quest.layout.book;
        let wired =
            book.elements().map(|(id, _)| id).chain(quest.layout.teleporters.keys().copied());
        let mut cells =
            Vec::from_iter(wired.map(|id| id.cell).filter(|&cell| quest.has_seen(cell)));
        cells.retain(|cell| self.controls_tried.get(cell).is_none_or(|&tries| tries < most));
        Random::with_stream(quest.ticks(), 0).shuffle(&mut cells);
        // A fixed order would undo one lever with the next for ever.
        cells.sort_by_key(|cell| self.controls_tried.contains_key(cell));
        let (cell, command) =
            cells.into_iter().find_map(|cell| Some((cell, tries(quest, party, cell)?)))?;
        *self.controls_tried.entry(cell).or_default() += 1;
        self.marches.clear();
        Some(command)
    }

    pub(super) fn wait(&mut self, quest: &Quest) -> Option<Command> {
        self.waits += 1;
        (!quest.layout.book.is_empty() && self.waits <= MOST_WAITS).then_some(Command::EndRound)
    }
}

/// The command that uses what is in `cell`, tries a door there, or steps onto it.
fn tries(quest: &Quest, party: &[&Actor], cell: Cell) -> Option<Command> {
    let is_control = quest.has_teleporter(cell) || !quest.controls_at(cell).is_empty();
    let is_watched = !quest.layout.book.zones_at(cell).is_empty();
    party.iter().map(|it| it.id).find_map(|who| {
        let doors =
            Direction::ALL.into_iter().filter(|&side| quest.is_wired_door((cell, side).into()));
        let mut commands = (is_control.then_some(Command::Use { who, cell }).into_iter())
            .chain(doors.map(|side| Command::Open { who, cell, side }))
            .chain(is_watched.then_some(Command::March { who, to: cell }));
        commands.find_map(|command| allowed(quest, command))
    })
}
