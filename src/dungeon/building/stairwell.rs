//! Finds the steps, openings and rails of staircases, which are only heights and elements.

use crate::catalog::{Group, Look};
use crate::dungeon::{Dungeon, walls};
use crate::grid::{Cell, Direction, Element, Region, STOREY_STEPS, Side, Trait, Zone};

impl Dungeon {
    /// Whether `element` is steps, which lift whoever stands on them.
    pub(super) fn is_steps(&self, element: &Element) -> bool {
        let look = self.catalog.get(element.kind().name()).map(|it| &it.definition().look);
        let Some(Look::Model(name)) = look else { return false };
        let art = self.catalog.art();
        !element.has(Trait::Stairs) && art.model(name).is_some_and(|id| art[id].tread > 0)
    }

    /// The way that the steps in `cell` climb, if it has any.
    pub(crate) fn steps_way(&self, cell: Cell) -> Option<Direction> {
        let steps = self.grid.block(cell).stack(Zone::Center).iter().find(|it| self.is_steps(it));
        steps.map(|it| it.facing().opposite())
    }

    /// Whether `cell` has raised steps on a map with storeys, and so needs an opening above.
    pub(crate) fn is_flight(&self, cell: Cell) -> bool {
        self.grid.has_storeys()
            && (1..STOREY_STEPS).contains(&self.grid.block(cell).elevation())
            && self.steps_way(cell).is_some()
    }

    /// Whether `cell` is the opening over a flight.
    pub(crate) fn is_stairwell(&self, cell: Cell) -> bool {
        !self.grid.block(cell).has_ground() && self.is_flight(cell.below())
    }

    /// Whether the edge has a low wall, and is beside a flight or its opening.
    pub(crate) fn is_stair_rail(&self, side: Side) -> bool {
        let edge = self.grid.edge(side.cell, side.direction);
        let is_stairs = |cell| self.is_flight(cell) || self.is_stairwell(cell);
        edge.is_wall()
            && !edge.stops_flyer()
            && [side.cell, side.beyond()].into_iter().any(is_stairs)
    }

    /// If `cell` is an opening, the sides of the floors round it, but for the landing's.
    pub(crate) fn stairwell_rim(&self, cell: Cell) -> impl Iterator<Item = Side> {
        let is_top = self.grid.block(cell.below()).elevation() == STOREY_STEPS - 1;
        let head = is_top.then(|| self.steps_way(cell.below())).flatten();
        let sides = self.is_stairwell(cell).then(|| Side::all(cell)).into_iter().flatten();
        (sides.filter(move |side| Some(side.direction) != head).map(Side::flipped))
            .filter(|side| self.grid.block(side.cell).has_ground())
    }

    /// Hands the walls beside the steps in `cell` to lower neighbours. A wall stands on the floor of
    /// its own cell, and would else reach into the storey above.
    pub(crate) fn lower_walls(&mut self, cell: Cell) {
        let elevation = self.grid.block(cell).elevation();
        for side in Side::all(cell) {
            let wall = walls::find(self, side, Group::Wall).and_then(|it| self.grid.element(it));
            if wall.is_some_and(|it| it.has(Trait::BlocksFlying))
                && self.grid.contains(side.beyond())
                && self.grid.block(side.beyond()).elevation() < elevation
            {
                self.take_shared_wall(side.flipped(), &Region::from_iter([side.beyond()]));
                if walls::find(self, side.flipped(), Group::Wall).is_some() {
                    self.grid.take_all(cell, side.zone(), |it| it.properties().is_empty());
                }
            }
        }
    }
}
