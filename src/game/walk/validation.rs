//! The pure half of the game: what a command would do. Previews and orders both come from here.

use std::cell::RefCell;

use super::command::OnArrival;
use super::loaded_level::LoadedLevel;
use super::{Command, MovePreview, Refusal, Walk};
use crate::game::rules::require;
use crate::grid::{Cell, Direction, Grid, Place, Side, Trait, Zone};
use crate::path::{Mover, Moves, Path, Pathfinder, Step, Validator, step_to, steps_from};
use crate::world::{Climb, ElementId};

impl Walk {
    pub fn validate(&self, command: Command) -> Result<MovePreview, Refusal> {
        let rules = self.rules();
        require(self.state.adventure.outcome.is_none(), Refusal::GameOver)?;
        match command {
            Command::Answer(choice) => {
                require(rules.can_answer(choice), Refusal::NoSuchAnswer)?;
                Ok(self.plan_here(OnArrival::Nothing))
            }
            _ if self.state.adventure.rules.is_talking() => Err(Refusal::Talking),
            // One step is made on foot, though a teleporter be a cheaper way onto spikes.
            Command::Pass(cell)
                if self.mover() == Mover::Walker && self.can_walk(self.path_start(), cell) =>
            {
                let cells = vec![self.path_start(), cell];
                Ok(MovePreview { cells, on_arrival: OnArrival::Nothing })
            }
            Command::Pass(cell) => self.plan(cell, OnArrival::Nothing).ok_or(Refusal::NoPath),
            Command::GoTo(cell) => self.plan(cell, OnArrival::Visit).ok_or(Refusal::NoPath),
            Command::Use(id) => self.plan_use(id),
            Command::Step(direction) => Ok(self.plan_step(direction)),
            Command::Choose(_) => Ok(self.plan_here(OnArrival::Nothing)),
        }
    }

    /// The command that a click on `cell` means, where `picked` is the element under the cursor.
    pub fn click(&self, cell: Cell, picked: Option<Place>) -> Command {
        let block = self.grid().block(cell);
        let blocked = !self.mover().admits(cell, block) || block.holds(Trait::Figure);
        let standing_there = self.ids(cell, Zone::Center).filter(|_| blocked);
        let onward = Climb::past_click(self.grid(), cell, picked, self.path_start(), || true)
            .find(|&to| self.mover() == Mover::Walker && self.can_walk(cell, to))
            .unwrap_or(cell);
        let picked = picked.and_then(|place| self.loaded.level.id(place));
        let target =
            picked.into_iter().chain(standing_there).find(|&id| !self.stances(id).is_empty());
        target.map_or(Command::GoTo(onward), Command::Use)
    }

    /// The command that takes the active figure one step to the next storey, if it can go: by a
    /// ladder or the last step of a staircase, or in flight.
    pub fn climb(&self, way: Climb) -> Option<Command> {
        let (grid, from) = (self.grid(), self.path_start());
        let to = match self.mover() {
            Mover::Flyer => steps_from(grid, &Mover::Flyer, from)
                .map(|it| it.0)
                .find(|&to| to == way.next(from)),
            Mover::Walker => way.on_foot(grid, from).find(|&to| self.can_walk(from, to)),
        };
        to.map(Command::GoTo)
    }

    pub(super) fn can_walk(&self, from: Cell, to: Cell) -> bool {
        steps_from(self.grid(), self.loaded.walking.borrow().validator(), from).any(|it| it.0 == to)
    }

    fn plan(&self, goal: Cell, on_arrival: OnArrival) -> Option<MovePreview> {
        Some(MovePreview { cells: self.path_to(goal)?.into_cells(), on_arrival })
    }

    fn plan_here(&self, on_arrival: OnArrival) -> MovePreview {
        MovePreview { cells: vec![self.path_start()], on_arrival }
    }

    fn plan_use(&self, id: ElementId) -> Result<MovePreview, Refusal> {
        let stances = self.stances(id);
        if stances.is_empty() {
            return Err(Refusal::NothingToUse);
        }
        if !self.can_handle(id) {
            return Err(Refusal::NoHands);
        }
        let plans = stances
            .into_iter()
            .filter_map(|at| self.plan(at.cell, OnArrival::Use(id, at.direction)));
        plans.min_by_key(|plan| plan.cells.len()).ok_or(Refusal::NoPath)
    }

    fn plan_step(&self, side: Direction) -> MovePreview {
        let (grid, cell) = (self.grid(), self.path_start());
        let step = match self.mover() {
            Mover::Flyer => step_to(grid, &Mover::Flyer, cell, side),
            _ => step_to(grid, self.loaded.walking.borrow().validator(), cell, side),
        };
        let visit = |to| MovePreview { cells: vec![cell, to], on_arrival: OnArrival::Visit };
        if let Some((to, _)) = step {
            return visit(to);
        }
        let in_the_way = (grid.crossed_sides(cell, side))
            .flat_map(|side| self.ids(side.cell, side.zone()))
            .chain(self.ids(grid.beyond(cell, side), Zone::Center))
            .find(|&id| {
                self.can_handle(id) && self.stances(id).contains(&Side { cell, direction: side })
            });
        // Walking on against a ladder climbs it.
        let faces_ladder =
            Step::between(grid, cell, cell.above()).is_some_and(|it| it.direction == side);
        match in_the_way {
            Some(id) => self.plan_here(OnArrival::Use(id, side)),
            None if faces_ladder
                && self.mover() == Mover::Walker
                && self.can_walk(cell, cell.above()) =>
            {
                visit(cell.above())
            }
            None => self.plan_here(OnArrival::Face(side)),
        }
    }

    pub(super) fn stances(&self, id: ElementId) -> Vec<Side> {
        let LoadedLevel { level, book, walking, .. } = &self.loaded;
        let Some(place) = level.place(id) else { return Vec::new() };
        let is_wired = level.anchor(id).is_some_and(|it| book.is_used(it));
        walking.borrow().validator().stances(self.grid(), place, is_wired)
    }

    /// A flyer can read, and that is all.
    fn can_handle(&self, id: ElementId) -> bool {
        let is_sign = self.loaded.level.element(id).is_some_and(|it| it.has(Trait::Sign));
        self.mover() == Mover::Walker || is_sign
    }

    fn ids(&self, cell: Cell, zone: Zone) -> impl Iterator<Item = ElementId> {
        (0..).map_while(move |index| self.loaded.level.id(Place { cell, zone, index }))
    }

    pub(super) fn grid(&self) -> &Grid {
        self.loaded.level.grid()
    }

    /// Paths begin where the current step ends.
    fn path_start(&self) -> Cell {
        self.explorer().position.to
    }

    fn path_to(&self, goal: Cell) -> Option<Path> {
        let (level, start) = (&self.loaded, self.path_start());
        if self.mover() == Mover::Walker {
            return level.walking.borrow_mut().path_with_teleporters(start, goal, Moves::FourWay);
        }
        let compile = || RefCell::new(Pathfinder::new(self.grid(), Mover::Flyer));
        level.flying.get_or_init(compile).borrow_mut().path(start, goal, Moves::FourWay)
    }
}
