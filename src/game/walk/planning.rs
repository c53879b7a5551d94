//! The pure half of the game: what a command would do. Previews and orders both come from here.

use std::cell::RefCell;

use super::command::Ending;
use super::{Command, Plan, Refusal, Walk};
use crate::grid::{Cell, Direction, Element, Place, Trait, Zone};
use crate::path::{Mover, Moves, Path, Pathfinder, Step, Validator};

/// A cell to stand in, and the way to face there.
type Stance = (Cell, Direction);

impl Walk {
    /// What `command` would do, or why it can't be done. The plan's cells are the preview.
    pub fn validate(&self, command: Command) -> Result<Plan, Refusal> {
        match command {
            Command::GoTo(cell) => self.plan(cell, Ending::Visit).ok_or(Refusal::NoPath),
            Command::Use(place) => self.plan_use(place),
            Command::Step(direction) => Ok(self.plan_step(direction)),
            Command::Choose(_) => Ok(self.plan_here(Ending::Nothing)),
        }
    }

    /// The command that a click on `cell` means, where `picked` is the element under the cursor.
    pub fn click(&self, cell: Cell, picked: Option<Place>) -> Command {
        let is_usable = |place: &Place| !self.stances(*place).is_empty();
        let blocked = !self.mover().admits(cell, self.dungeon.grid().block(cell));
        let standing_there = self.places(cell, Zone::Center).filter(|_| blocked);
        let target = picked.into_iter().chain(standing_there).find(is_usable);
        target.map_or(Command::GoTo(cell), Command::Use)
    }

    fn plan(&self, goal: Cell, ending: Ending) -> Option<Plan> {
        Some(Plan { cells: self.path_to(goal)?.into_cells(), ending })
    }

    fn plan_here(&self, ending: Ending) -> Plan {
        Plan { cells: vec![self.origin()], ending }
    }

    fn plan_use(&self, place: Place) -> Result<Plan, Refusal> {
        let stances = self.stances(place);
        if stances.is_empty() {
            return Err(Refusal::NothingToUse);
        }
        if !self.can_handle(place) {
            return Err(Refusal::NoHands);
        }
        let plan = |(cell, facing)| self.plan(cell, Ending::Use(place, facing));
        stances
            .into_iter()
            .filter_map(plan)
            .min_by_key(|plan| plan.cells.len())
            .ok_or(Refusal::NoPath)
    }

    fn plan_step(&self, direction: Direction) -> Plan {
        let step = Step::new(self.dungeon.grid(), self.origin(), direction);
        let allowed = match self.mover() {
            Mover::Flyer => allows(&Mover::Flyer, step),
            _ => allows(self.walking.borrow().validator(), step),
        };
        if allowed && self.dungeon.grid().contains(step.to) {
            return Plan { cells: vec![step.from, step.to], ending: Ending::Visit };
        }
        let in_the_way = self
            .places(step.from, direction.into())
            .chain(self.places(step.to, direction.opposite().into()))
            .chain(self.places(step.to, Zone::Center))
            .filter(|&place| self.can_handle(place))
            .find(|&place| self.stances(place).contains(&(step.from, direction)));
        self.plan_here(in_the_way.map_or(Ending::Face(direction), |it| Ending::Use(it, direction)))
    }

    /// Where the element at `place` can be used from. It has none if it is of no known use.
    fn stances(&self, place: Place) -> Vec<Stance> {
        let grid = self.dungeon.grid();
        let Some(element) = grid.element(place) else { return Vec::new() };
        let parts = grid.whole(place).into_iter();
        parts.flat_map(|part| self.stances_at(element, part)).collect()
    }

    fn stances_at(&self, element: &Element, part: Place) -> Vec<Stance> {
        let (grid, walking) = (self.dungeon.grid(), self.walking.borrow());
        let rules = walking.validator();
        let towards = |facing: Direction| (part.cell.step(facing.opposite()), facing);
        let is_door = element.has(Trait::Door);
        let is_handled = element.has(Trait::Container) || element.has(Trait::Key);
        match part.zone.side() {
            Some(side) if is_door => {
                let hidden = rules.meets_wall(Step::new(grid, part.cell, side));
                let both = [(part.cell, side), towards(side.opposite())];
                if hidden || element.is_open() { Vec::new() } else { both.into() }
            }
            Some(side) if is_handled || element.has(Trait::Sign) => vec![(part.cell, side)],
            None if is_handled => {
                let within_reach =
                    |&(cell, facing): &Stance| rules.cost(Step::new(grid, cell, facing)).is_some();
                Direction::ALL.map(towards).into_iter().filter(within_reach).collect()
            }
            None if element.has(Trait::Sign) => {
                let hidden = grid.edge(part.cell, element.facing()).stops_sight();
                if hidden { Vec::new() } else { vec![towards(element.facing().opposite())] }
            }
            _ => Vec::new(),
        }
    }

    /// A flyer can read, and that is all.
    fn can_handle(&self, place: Place) -> bool {
        let element = self.dungeon.grid().element(place);
        self.flyer.is_none() || element.is_some_and(|element| element.has(Trait::Sign))
    }

    fn places(&self, cell: Cell, zone: Zone) -> impl Iterator<Item = Place> + use<> {
        let count = self.dungeon.grid().block(cell).stack(zone).len();
        (0..count).map(move |index| Place { cell, zone, index })
    }

    /// Plans begin where the step in hand ends.
    fn origin(&self) -> Cell {
        self.active().position.to
    }

    fn path_to(&self, goal: Cell) -> Option<Path> {
        if self.flyer.is_none() {
            return self.walking.borrow_mut().path(self.origin(), goal, Moves::FourWay);
        }
        let compile = || RefCell::new(Pathfinder::new(self.dungeon.grid(), Mover::Flyer));
        self.flying.get_or_init(compile).borrow_mut().path(self.origin(), goal, Moves::FourWay)
    }
}

fn allows(rules: &impl Validator, step: Step) -> bool {
    rules.admits(step.to, step.enters) && rules.cost(step).is_some()
}
