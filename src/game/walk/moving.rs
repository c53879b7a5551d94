//! Carries the hero and the flyer along their plans.

use std::collections::VecDeque;

use super::command::Ending;
use super::{Event, Plan, Walk};
use crate::game::{Figure, Position};
use crate::grid::Cell;
use crate::path::Mover;

/// A figure that the player commands.
#[derive(Clone, Debug)]
pub(super) struct Explorer {
    pub figure: Figure,
    /// The cells that come after the step in hand.
    pub ahead: VecDeque<Cell>,
    ending: Ending,
}

impl Explorer {
    pub fn new(figure: Figure) -> Self {
        Self { figure, ahead: VecDeque::new(), ending: Ending::Nothing }
    }

    fn follow(&mut self, plan: Plan) {
        (self.ahead, self.ending) = (plan.cells.into(), plan.ending);
        self.ahead.pop_front();
        let Position { from, to, progress } = self.figure.position;
        // A plan that leads straight back turns round on the spot.
        if self.ahead.pop_front_if(|next| *next == from).is_some() {
            self.figure.position =
                Position { from: to, to: from, progress: Position::STEP - progress };
            self.figure.facing = self.figure.facing.opposite();
        }
    }
}

impl Walk {
    pub(super) fn follow(&mut self, plan: Plan) {
        self.flyer.as_mut().unwrap_or(&mut self.hero).follow(plan);
        self.advance(self.mover(), 0);
    }

    pub(super) fn choose(&mut self, mover: Mover) {
        if mover == self.mover() {
            return;
        }
        self.hero = Explorer::new(self.hero.figure.clone());
        self.flyer = (mover == Mover::Flyer).then(|| {
            let kind = self.dungeon.catalog().kind(&self.tuning.flyer.kind);
            Explorer::new(Figure { kind, flies: true, ..self.hero.figure.clone() })
        });
        self.view_is_stale = true;
    }

    /// Moves `who` by `distance`, carrying what is left of it from one step into the next.
    pub(super) fn advance(&mut self, who: Mover, mut distance: u32) {
        loop {
            let Some(explorer) = self.explorer_mut(who) else { return };
            let Position { from, to, progress } = explorer.figure.position;
            if from != to {
                if progress + distance < Position::STEP {
                    explorer.figure.position.progress += distance;
                    return;
                }
                distance -= Position::STEP - progress;
                explorer.figure.position = Position::at(to);
                let is_goal = explorer.ahead.is_empty() && explorer.ending == Ending::Visit;
                self.reach(who, to, is_goal);
            } else if let Some(next) = explorer.ahead.pop_front() {
                let facing = from.direction_to(next).unwrap_or(explorer.figure.facing);
                (explorer.figure.position.to, explorer.figure.facing) = (next, facing);
                if who == Mover::Walker {
                    self.open_doors(from, facing);
                }
            } else {
                let ending = std::mem::take(&mut explorer.ending);
                if let Ending::Face(facing) | Ending::Use(_, facing) = ending {
                    explorer.figure.facing = facing;
                }
                match ending {
                    Ending::Visit if who == Mover::Walker => self.take_stairs(from),
                    Ending::Use(place, facing) => self.use_element(place, from, facing),
                    _ => {}
                }
                return;
            }
        }
    }

    /// What happens on coming to `cell`, on the way or at the goal.
    pub(super) fn reach(&mut self, who: Mover, cell: Cell, is_goal: bool) {
        self.view_is_stale = true;
        let mut notes = self.dungeon.notes().iter().filter(|note| note.cell == cell).peekable();
        if notes.peek().is_some() && (self.notes_shown.insert(cell) || is_goal) {
            self.events
                .extend(notes.map(|note| Event::NoteReached { cell, text: note.text.clone() }));
        }
        if who == Mover::Walker {
            self.pick_up_keys(cell);
            self.find_secret_doors(cell);
        }
    }

    fn explorer_mut(&mut self, who: Mover) -> Option<&mut Explorer> {
        if who == Mover::Flyer { self.flyer.as_mut() } else { Some(&mut self.hero) }
    }
}
