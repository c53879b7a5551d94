//! What keys and clicks mean at ladders and staircases, whose far end may be out of view.

use super::{Actor, ActorId, Command, Quest};
use crate::grid::{Cell, Place};
use crate::world::Climb;

impl Quest {
    /// The command that takes `who` to the next storey, from a ladder or the last step of a
    /// staircase. With a foe there, it is to attack. It may still be refused.
    pub fn climb(&self, who: ActorId, way: Climb) -> Option<Command> {
        let actor = self.actor(who)?;
        let end =
            way.on_foot(self.level.grid(), actor.cell).find(|&it| self.leads_to(actor.cell, it))?;
        Some(self.click(who, self.past_friends(actor, end), None))
    }

    /// The cell that a click on `cell` means for `who`, where `picked` is the element under the
    /// cursor: for a ladder, a trapdoor or the top step of a staircase, the one beyond.
    pub fn clicked_cell(&self, who: ActorId, cell: Cell, picked: Option<Place>) -> Cell {
        let (grid, Some(actor)) = (self.level.grid(), self.actor(who)) else { return cell };
        // In a fight, the top step is a place to stand.
        let takes_stairs = || cell == actor.cell || self.is_calm();
        let mut ends = Climb::past_click(grid, cell, picked, actor.cell, takes_stairs);
        let end = ends.find(|&it| self.leads_to(cell, it));
        let is_plain = || !self.is_usable(cell) && self.armed_trap(cell).is_none();
        end.filter(|_| is_plain()).map_or(cell, |end| self.past_friends(actor, end))
    }

    fn leads_to(&self, from: Cell, to: Cell) -> bool {
        self.has_seen(to) && self.board.open_neighbours(from).any(|it| it == to)
    }

    /// `end` or, if a friend stands there, the nearest free cell of that storey.
    fn past_friends(&self, actor: &Actor, end: Cell) -> Cell {
        let is_friend = |it: &Actor| it.is_standing() && it.is_monster() == actor.is_monster();
        let is_free = |cell: Cell| cell.level == end.level && self.actor_at(cell).is_none();
        let way = self.actor_at(end).filter(|it| is_friend(it));
        let way = way.and_then(|_| self.way(actor, u32::MAX, true, is_free));
        way.and_then(|it| it.last().copied()).unwrap_or(end)
    }
}
