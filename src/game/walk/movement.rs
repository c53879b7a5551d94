//! Moves the hero and the flyer along their paths.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::command::OnArrival;
use super::{Event, MovePreview, Walk};
use crate::grid::{Cell, Direction, Grid, Kind, Side, Trait};
use crate::path::{Mover, steps_from};
use crate::world::{ElementId, Figure, Position, facing_between, is_step, side_between};

/// A figure that the player commands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Explorer {
    pub position: Position,
    pub facing: Direction,
    /// The cells that come after the current step.
    pub ahead: VecDeque<Cell>,
    on_arrival: OnArrival,
}

impl Explorer {
    pub fn at(position: Position, facing: Direction) -> Self {
        Self { position, facing, ahead: VecDeque::new(), on_arrival: OnArrival::Nothing }
    }

    pub fn figure(&self, kind: Kind, flies: bool) -> Figure {
        Figure { flies, ..Figure::player(kind, self.position, self.facing) }
    }

    /// Whether it is on `grid`, and its path is made of steps.
    pub fn fits(&self, grid: &Grid, flies: bool) -> bool {
        let Position { from, to, progress } = self.position;
        let path = Vec::from_iter([to].into_iter().chain(self.ahead.clone()));
        // A flyer that is sent out in mid-step finishes the hero's step.
        let is_under_way = is_step(grid, from, to, flies) || is_step(grid, from, to, false);
        progress < if from == to { 1 } else { Position::STEP }
            && (is_under_way || from == to && grid.contains(from))
            && path.windows(2).all(|step| {
                is_step(grid, step[0], step[1], flies)
                    || is_teleporter(grid, step[0]) && grid.contains(step[1])
            })
    }

    /// Lets it finish the step that it is in, and no more.
    pub fn stop(&mut self) {
        (self.ahead, self.on_arrival) = Default::default();
    }

    fn follow(&mut self, preview: MovePreview) {
        (self.ahead, self.on_arrival) = (preview.cells.into(), preview.on_arrival);
        self.ahead.pop_front();
        let Position { from, to, progress } = self.position;
        // A path that leads straight back turns round on the spot.
        if self.ahead.pop_front_if(|next| *next == from).is_some() {
            self.position = Position { from: to, to: from, progress: Position::STEP - progress };
            self.facing = to.direction_to(from).unwrap_or(self.facing);
        }
    }
}

impl Walk {
    pub(super) fn follow(&mut self, preview: MovePreview) {
        self.state.flyer.as_mut().unwrap_or(&mut self.state.hero).follow(preview);
        self.advance(self.mover(), 0);
    }

    pub(super) fn choose(&mut self, mover: Mover) {
        if mover != self.mover() {
            self.state.hero = Explorer::at(self.state.hero.position, self.state.hero.facing);
            self.state.flyer = (mover == Mover::Flyer).then(|| self.state.hero.clone());
            self.view_is_stale = true;
        }
    }

    /// Moves `who` by `distance`, carrying what is left of it from one step into the next.
    pub(super) fn advance(&mut self, who: Mover, mut distance: u32) {
        while !self.is_held() {
            let Some(explorer) = self.state.explorer_mut(who) else { return };
            let Position { from, to, progress } = explorer.position;
            if from != to {
                if progress + distance < Position::STEP {
                    explorer.position.progress += distance;
                    return;
                }
                distance -= Position::STEP - progress;
                explorer.position = Position::at(to);
                let is_goal = explorer.ahead.is_empty() && explorer.on_arrival == OnArrival::Visit;
                self.state.steps += u64::from(who == Mover::Walker);
                self.reach(who, to, is_goal);
                self.settle();
            } else if let Some(next) = explorer.ahead.pop_front() {
                self.begin_step(who, from, next);
            } else {
                let on_arrival = std::mem::take(&mut explorer.on_arrival);
                if let OnArrival::Face(facing) | OnArrival::Use(_, facing) = on_arrival {
                    explorer.facing = facing;
                }
                match on_arrival {
                    OnArrival::Visit if who == Mover::Walker => self.take_stairs(from),
                    OnArrival::Use(id, side) => {
                        self.use_element(id, Side { cell: from, direction: side })
                    }
                    _ => {}
                }
                self.settle();
                return;
            }
        }
    }

    /// Sets `who` off for the next cell of its path, through any door. Rules may have closed the way
    /// since the path was chosen, or may do so as the door opens.
    fn begin_step(&mut self, who: Mover, from: Cell, next: Cell) {
        if who == Mover::Walker && !self.can_walk(from, next) && is_teleporter(self.grid(), from) {
            return self.jump(from, next);
        }
        let (grid, trips) = (self.grid(), self.state.trips);
        let (facing, side) = (facing_between(grid, from, next), side_between(grid, from, next));
        let mut is_open = match who {
            Mover::Walker => self.can_walk(from, next),
            _ => steps_from(grid, &who, from).any(|it| it.0 == next),
        };
        if let Some(side) = side.filter(|_| who == Mover::Walker && is_open) {
            self.interact(|it| it.try_doors(side));
            self.settle();
            if (self.state.hero.position.from, self.state.trips) != (from, trips) {
                return;
            }
            let is_closed = self.grid().crossed_edge(from, side.direction).is_closed();
            is_open = !is_closed && !self.is_held() && self.can_walk(from, next);
        }
        let Some(explorer) = self.state.explorer_mut(who) else { return };
        explorer.facing = facing.unwrap_or(explorer.facing);
        if is_open { explorer.position.to = next } else { explorer.stop() }
    }

    /// Takes the teleporter in `from`, and goes on along the path if it has led to `next`.
    fn jump(&mut self, from: Cell, next: Cell) {
        let Explorer { ahead, on_arrival, .. } = self.state.hero.clone();
        self.state.hero.stop();
        self.take_stairs(from);
        self.settle();
        // To end a walk on the other teleporter is not to take that too.
        if self.state.hero.position.from == next
            && !self.is_held()
            && (!ahead.is_empty() || on_arrival != OnArrival::Visit)
        {
            (self.state.hero.ahead, self.state.hero.on_arrival) = (ahead, on_arrival);
        }
    }

    /// What happens on coming to `cell`, on the way or at the goal.
    pub(super) fn reach(&mut self, who: Mover, cell: Cell, is_goal: bool) {
        self.view_is_stale = true;
        let notes = self.loaded.level.dungeon().notes().iter();
        let mut notes = notes.filter(|note| note.cell == cell).peekable();
        if notes.peek().is_some() && (self.state.current_mut().notes_shown.insert(cell) || is_goal)
        {
            self.events
                .extend(notes.map(|note| Event::NoteReached { cell, text: note.text.clone() }));
        }
        if who == Mover::Walker {
            self.arrive(cell);
        }
    }

    /// A flyer can read, and that is all.
    fn use_element(&mut self, id: ElementId, stance: Side) {
        if !self.stances(id).contains(&stance) && !self.loaded.book.is_empty() {
            return;
        }
        self.interact(|it| it.read(id));
        if self.mover() == Mover::Walker {
            self.interact(|it| it.handle(id, stance));
        }
    }
}

pub(super) fn is_teleporter(grid: &Grid, cell: Cell) -> bool {
    grid.block(cell).holds(Trait::Teleporter)
}
