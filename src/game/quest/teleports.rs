//! Teleporters, and putting figures where there is room.

use std::collections::{BTreeMap, BTreeSet};

use super::board::is_floor;
use super::{Actor, ActorId, Event, Quest, Status, placement};
use crate::grid::{Cell, Direction, Element, Grid, Trait};
use crate::path::{Mover, landing};
use crate::world::ElementId;

/// The id of the element that `element` leads to, if it is a teleporter within its own map.
pub(super) fn other_end(element: &Element) -> Option<&str> {
    let leads_to = element.properties().leads_to.as_ref()?;
    leads_to.marker.as_deref().filter(|_| element.has(Trait::Teleporter) && leads_to.file.is_none())
}

/// Each teleporter of `grid`, with its other end and the way that faces.
pub(super) fn find(grid: &Grid) -> BTreeMap<ElementId, (ElementId, Direction)> {
    if !grid.has_held_teleporter() {
        return BTreeMap::new();
    }
    let ids = grid.ids();
    let ends = grid.find(Trait::Teleporter).filter_map(|(place, teleporter)| {
        let end = *ids.get(other_end(teleporter)?)?;
        let front = grid.element(end)?.facing_in(end.zone);
        Some((ElementId::designed_at(place), (ElementId::designed_at(end), front)))
    });
    ends.collect()
}

impl Quest {
    /// Whether there is a teleporter in `cell` that leads somewhere.
    pub fn has_teleporter(&self, cell: Cell) -> bool {
        self.teleporter_end(cell).is_some()
    }

    /// Where the teleporter in `cell` leads, and which neighbour to try first if that is filled.
    pub(super) fn teleporter_end(&self, cell: Cell) -> Option<(Cell, Direction)> {
        let grid = self.level.grid();
        if !grid.block(cell).holds(Trait::Teleporter) {
            return None;
        }
        let mut anchors =
            grid.elements_at(cell).filter_map(|(place, _)| self.level.anchor_at(place));
        let &(end, front) = anchors.find_map(|id| self.layout.teleporters.get(&id))?;
        (!self.is_absent(end)).then_some((end.cell, front))
    }

    /// `who` takes the teleporter in `cell`, if there is one, which ends its move.
    pub(super) fn take_teleporter(&mut self, who: ActorId, cell: Cell) {
        if let Some(end) = self.teleporter_end(cell).filter(|_| !self.at(who).is_monster()) {
            (self.at_mut(who).steps, self.at_mut(who).has_moved) = (0, true);
            self.teleport(&[who], end);
        }
    }

    /// Moves `travellers` to a cell, or as near to it as there is room. While all is calm, those who
    /// are with the first go too. Only that one sets rules off.
    pub(super) fn teleport(&mut self, travellers: &[ActorId], (cell, front): (Cell, Direction)) {
        let Some((&leader, others)) = travellers.split_first() else { return };
        let Some(near) = landing(self.level.grid(), &Mover::Walker, cell, front) else { return };
        let others = if others.is_empty() && self.is_calm() {
            self.companions(leader)
        } else {
            others.to_vec()
        };
        let from = self.at(leader).cell;
        self.put_near(leader, near);
        others.into_iter().for_each(|who| self.put_near(who, near));
        self.member_moved(leader, Some(from), Some(self.at(leader).cell));
    }

    /// The others of the party whom `leader` could walk to.
    pub(super) fn companions(&self, leader: ActorId) -> Vec<ActorId> {
        let reach = self.distances_for(self.at(leader), u32::MAX, false);
        let near =
            self.party_members().filter(|it| it.id != leader && reach.steps_to(it.cell).is_some());
        near.map(|it| it.id).collect()
    }

    /// Puts one of the party in the free cell that is nearest to `near`, if there is one.
    pub(super) fn put_near(&mut self, who: ActorId, near: Cell) {
        let Some(to) = self.free_cell_near(near, who) else { return };
        let from = std::mem::replace(&mut self.at_mut(who).cell, to);
        self.events.push(Event::Teleported { who, from, to });
        self.arrive(who);
    }

    /// The nearest floor to `near` on which no one but `who` stands, seen or not.
    pub(super) fn free_cell_near(&self, near: Cell, who: ActorId) -> Option<Cell> {
        let lurks = |it: &Actor| it.status == Status::Hidden && !self.has_seen(it.cell);
        let others =
            self.state.actors.iter().filter(|it| it.id != who && (it.is_on_board() || lurks(it)));
        let (grid, taken) = (self.level.grid(), others.map(|it| it.cell).collect::<BTreeSet<_>>());
        if is_floor(grid, near) && !taken.contains(&near) {
            return Some(near);
        }
        placement::free_cell(grid, &self.board, near, &taken)
    }
}
