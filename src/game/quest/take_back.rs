//! Taking back a move in which nothing happened. No die is ever rolled again for it: in a fight the
//! move rolled none, and after a march the new round stands.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::state::State;
use super::{Actor, ActorId, Event, Quest};
use crate::grid::{Cell, Direction};
use crate::world::RuleState;

/// How many moves in a row can be taken back.
const MOST_MOVES: usize = 16;

/// What a move changed, as it was before.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PastMove {
    active: Option<ActorId>,
    stances: Vec<Stance>,
}

/// Where a figure stands, and what is left of its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stance {
    who: ActorId,
    cell: Cell,
    facing: Direction,
    steps: u32,
    has_moved: bool,
    has_acted: bool,
    is_done: bool,
}

/// What is noted before a move, to tell afterwards whether anything came of it.
pub(super) struct MoveStart {
    past: PastMove,
    rules: RuleState,
    rolls: u64,
    is_calm: bool,
    /// How many events were waiting already.
    events: usize,
}

impl Stance {
    fn of(actor: &Actor) -> Self {
        let &Actor { id: who, cell, facing, steps, has_moved, has_acted, is_done, .. } = actor;
        Self { who, cell, facing, steps, has_moved, has_acted, is_done }
    }
}

impl State {
    /// Whether taking back each move in turn leaves every figure in a cell of its own that is `seen`.
    pub(super) fn past_moves_fit(&self, seen: &BTreeSet<Cell>, most_steps: u32) -> bool {
        let mut cells =
            Vec::from_iter(self.actors.iter().map(|it| it.is_on_board().then_some(it.cell)));
        self.past_moves.len() <= MOST_MOVES
            && self.past_moves.iter().rev().all(|past| {
                let stances_fit = past.stances.iter().all(|it| {
                    let cell = cells.get_mut(it.who.0).and_then(Option::as_mut);
                    cell.map(|cell| *cell = it.cell).is_some() && it.steps < most_steps
                });
                let mut taken = BTreeSet::new();
                stances_fit
                    && past.active.is_none_or(|id| id.0 < cells.len())
                    && cells.iter().flatten().all(|it| seen.contains(it) && taken.insert(it))
            })
    }
}

impl Quest {
    pub(super) fn start_move(&self) -> MoveStart {
        let stances = self.actors().filter(|it| it.is_standing()).map(Stance::of).collect();
        MoveStart {
            past: PastMove { active: self.state.active, stances },
            rules: self.state.rules.clone(),
            rolls: self.state.rolls,
            is_calm: self.is_calm(),
            events: self.events.len(),
        }
    }

    /// Notes a move that can be taken back, or else forgets those before it. Any other command has
    /// no `start`.
    pub(super) fn end_move(&mut self, start: Option<MoveStart>, events: &[Event]) {
        use Event::*;
        let is_idle =
            |it: &Event| matches!(it, Stepped { .. } | MarchBegan | MarchEnded | RoundBegan(_));
        let start = start.filter(|start| {
            events[start.events..].iter().all(is_idle)
                && start.rules == self.state.rules
                && (start.rolls == self.state.rolls || start.is_calm && self.is_calm())
        });
        let Some(MoveStart { mut past, rolls, .. }) = start else {
            return self.state.past_moves.clear();
        };
        if rolls != self.state.rolls {
            // A new round has begun, so only the places go back.
            past.active = None;
            for earlier in self.state.past_moves.iter_mut().chain([&mut past]) {
                for it in &mut earlier.stances {
                    let now = Stance::of(&self.state.actors[it.who.0]);
                    *it = Stance { cell: it.cell, facing: it.facing, ..now };
                }
            }
        }
        past.stances.retain(|it| *it != Stance::of(self.at(it.who)));
        if self.state.past_moves.len() == MOST_MOVES {
            self.state.past_moves.remove(0);
        }
        self.state.past_moves.push(past);
    }

    pub(super) fn take_back(&mut self) {
        let Some(past) = self.state.past_moves.pop() else { return };
        self.state.active = past.active;
        for Stance { who, cell, facing, steps, has_moved, has_acted, is_done } in past.stances {
            let actor = self.at_mut(who);
            let from = std::mem::replace(&mut actor.cell, cell);
            (actor.facing, actor.steps) = (facing, steps);
            (actor.has_moved, actor.has_acted, actor.is_done) = (has_moved, has_acted, is_done);
            self.events.extend((from != cell).then_some(Event::TakenBack { who, from, to: cell }));
        }
    }
}
