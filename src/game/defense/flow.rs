//! Where a mob goes next on one leg of its course, on a map that rules may change.

use std::sync::Arc;

use super::data::MobDefinition;
use crate::grid::{Area, Cell, Grid, GridBlock};
use crate::path::{Both, FlowField, Footing, Landings, Mover, Pathfinder, Step, Validator};

pub(super) type Movement = Both<Gait, Footing>;

/// How a mob gets about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gait {
    Walks,
    /// It walks, and no lock stops it.
    BreaksDoors,
    Flies,
}

impl Gait {
    pub fn of(mob: &MobDefinition) -> Self {
        match mob.door_time() {
            Some(_) => Self::BreaksDoors,
            None if mob.flies => Self::Flies,
            None => Self::Walks,
        }
    }

    #[inline]
    pub fn mover(self) -> Mover {
        if self == Self::Flies { Mover::Flyer } else { Mover::Walker }
    }
}

impl Validator for Gait {
    #[inline]
    fn cost(&self, step: Step<'_>) -> Option<u32> {
        match self {
            Self::BreaksDoors => (!step.edge().is_wall() && step.is_climbable()).then_some(1),
            _ => self.mover().cost(step),
        }
    }

    #[inline]
    fn admits(&self, cell: Cell, block: &GridBlock) -> bool {
        self.mover().admits(cell, block)
    }

    fn least_cost(&self) -> u32 {
        1
    }

    #[inline]
    fn flies(&self) -> bool {
        *self == Self::Flies
    }
}

/// One state of the map, compiled for one sort of mover.
#[derive(Clone, Debug)]
pub(super) struct Terrain {
    pub finder: Pathfinder<Movement>,
    pub landings: Landings,
}

/// The map as it is now and, if rules change it, with every way open that they can open.
#[derive(Clone, Debug)]
pub(super) struct Terrains {
    pub present: Arc<Terrain>,
    pub open: Option<Arc<Terrain>>,
}

/// A flow field to one stop for each of the [`Terrains`].
#[derive(Clone, Debug)]
pub(super) struct Flow {
    present: FlowField,
    open: Option<FlowField>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Move {
    Step(Cell),
    /// By the teleporter that it stands on.
    Jump(Cell),
    Wait,
}

impl Terrain {
    pub fn new(grid: &Grid, movement: Movement) -> Self {
        let mut finder = Pathfinder::new(grid, movement);
        Self { landings: finder.landings(), finder }
    }

    pub fn updated(&self, grid: &Grid) -> Self {
        let mut finder = self.finder.clone();
        finder.update(grid);
        Self { landings: finder.landings(), finder }
    }

    pub fn allows(&self, from: Cell, next: Move) -> bool {
        match next {
            Move::Step(to) => self.finder.has_step(from, to),
            Move::Jump(to) => self.landings.get(&from) == Some(&to),
            Move::Wait => true,
        }
    }
}

impl Terrains {
    /// The flow to `goal` that covers at least the `needed` cells, and keeps to the `drawn` steps
    /// for as long as no way is shorter.
    pub fn flow(
        &self,
        needed: &[Cell],
        goal: Area,
        drawn: &[[Cell; 2]],
        is_taken: impl Fn(Cell) -> bool,
    ) -> Flow {
        // A rule or a teleporter can put a mob anywhere.
        let is_plain = self.open.is_none() && self.present.landings.is_empty();
        let field = |Terrain { finder, landings }: &Terrain| {
            let mut field =
                finder.flow_field_by(landings, is_plain.then_some(needed), goal, &is_taken);
            field.favour(finder, drawn.iter().copied());
            field
        };
        Flow { present: field(&self.present), open: self.open.as_deref().map(field) }
    }
}

impl Flow {
    /// The steps from `cell` to the goal: now, or else once rules have opened the way.
    #[inline]
    pub fn distance(&self, cell: Cell) -> Option<u32> {
        self.present.distance(cell).or_else(|| self.open.as_ref()?.distance(cell))
    }

    /// Whether there is a way from `cell` now.
    pub fn is_open_from(&self, cell: Cell) -> bool {
        self.present.distance(cell).is_some()
    }

    /// Whether `cell` has a way in this flow, now or later, that it lacks in the `new` one.
    pub fn is_cut_off_in(&self, new: &Self, cell: Cell) -> bool {
        let is_lost = |old: &FlowField, new: &FlowField| {
            old.distance(cell).is_some() && new.distance(cell).is_none()
        };
        is_lost(&self.present, &new.present)
            || self.open.as_ref().zip(new.open.as_ref()).is_some_and(|(old, new)| is_lost(old, new))
    }

    /// The next move from `cell`, or `None` at the goal. With no way now, it is that of the way
    /// which rules may open.
    #[inline]
    pub fn next(&self, cell: Cell) -> Option<Move> {
        let fields = [Some(&self.present), self.open.as_ref()].into_iter().flatten();
        let Some(field) = fields.into_iter().find(|it| it.distance(cell).is_some()) else {
            return Some(Move::Wait);
        };
        let to = field.next(cell)?;
        Some(if field.jumps_from(cell) { Move::Jump(to) } else { Move::Step(to) })
    }
}
