//! The pure half of the game: what a command would do. Previews and orders both come from here.

use std::cell::RefCell;

use super::command::OnArrival;
use super::{Command, MovePreview, Refusal, Walk};
use crate::grid::{Cell, Direction, Grid, Place, Side, Trait, Zone};
use crate::path::{Mover, Moves, Path, Pathfinder, Validator, step_cost};
use crate::world::ElementId;

impl Walk {
    pub fn validate(&self, command: Command) -> Result<MovePreview, Refusal> {
        match command {
            Command::GoTo(cell) => self.plan(cell, OnArrival::Visit).ok_or(Refusal::NoPath),
            Command::Use(id) => self.plan_use(id),
            Command::Step(direction) => Ok(self.plan_step(direction)),
            Command::Choose(_) => Ok(self.plan_here(OnArrival::Nothing)),
        }
    }

    /// The command that a click on `cell` means, where `picked` is the element under the cursor.
    pub fn click(&self, cell: Cell, picked: Option<Place>) -> Command {
        let blocked = !self.mover().admits(cell, self.grid().block(cell));
        let standing_there = self.ids(cell, Zone::Center).filter(|_| blocked);
        let picked = picked.and_then(|place| self.loaded.level.id(place));
        let target =
            picked.into_iter().chain(standing_there).find(|&id| !self.stances(id).is_empty());
        target.map_or(Command::GoTo(cell), Command::Use)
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
        let (cell, to) = (self.path_start(), self.path_start().step(side));
        let cost = match self.mover() {
            Mover::Flyer => step_cost(self.grid(), &Mover::Flyer, cell, side),
            _ => step_cost(self.grid(), self.loaded.walking.borrow().validator(), cell, side),
        };
        if cost.is_some() {
            return MovePreview { cells: vec![cell, to], on_arrival: OnArrival::Visit };
        }
        let in_the_way = (self.ids(cell, side.into()))
            .chain(self.ids(to, side.opposite().into()))
            .chain(self.ids(to, Zone::Center))
            .find(|&id| {
                self.can_handle(id) && self.stances(id).contains(&Side { cell, direction: side })
            });
        self.plan_here(in_the_way.map_or(OnArrival::Face(side), |id| OnArrival::Use(id, side)))
    }

    fn stances(&self, id: ElementId) -> Vec<Side> {
        let Some(place) = self.loaded.level.place(id) else { return Vec::new() };
        self.loaded.walking.borrow().validator().stances(self.grid(), place)
    }

    /// A flyer can read, and that is all.
    fn can_handle(&self, id: ElementId) -> bool {
        let is_sign = self.loaded.level.element(id).is_some_and(|it| it.has(Trait::Sign));
        self.mover() == Mover::Walker || is_sign
    }

    fn ids(&self, cell: Cell, zone: Zone) -> impl Iterator<Item = ElementId> {
        (0..).map_while(move |index| self.loaded.level.id(Place { cell, zone, index }))
    }

    fn grid(&self) -> &Grid {
        self.loaded.level.grid()
    }

    /// Paths begin where the current step ends.
    fn path_start(&self) -> Cell {
        self.explorer().position.to
    }

    fn path_to(&self, goal: Cell) -> Option<Path> {
        let (level, start) = (&self.loaded, self.path_start());
        if self.mover() == Mover::Walker {
            return level.walking.borrow_mut().path(start, goal, Moves::FourWay);
        }
        let compile = || RefCell::new(Pathfinder::new(self.grid(), Mover::Flyer));
        level.flying.get_or_init(compile).borrow_mut().path(start, goal, Moves::FourWay)
    }
}
