//! How the computer runs the monsters. They go for whoever is nearest to falling, gang up, and
//! wait at their own doorway for heroes who are still out of reach.

use std::cmp::Reverse;

use super::board::is_in_reach;
use super::distance_map::DistanceMap;
use super::movement::Gait;
use super::{Actor, ActorId, Odds, Quest};
use crate::grid::Cell;

/// What each of these adds to the worth of a blow, which is in thousandths of the victim's body.
const FOR_EACH_ALLY: i32 = 40;
const FOR_A_DOORWAY: i32 = 25;
const FOR_EACH_OTHER_FOE: i32 = -15;

impl Quest {
    /// Lets the nearest monster that still has a turn take it, or else begins the next round.
    pub(super) fn run_next_monster(&mut self) {
        let distances = self.party_distances();
        let waiting =
            self.foes().filter(|foe| !foe.is_done && self.can_reach_party(foe, &distances));
        let Some(monster) = waiting.min_by_key(|foe| distances.steps_to(foe.cell)) else {
            return self.begin_round();
        };
        let (who, flood) = (monster.id, self.distances_for(monster, monster.steps, false));
        let cells = self.free_cells(monster, &flood);
        let blow = self.best_blow(monster, &cells).filter(|_| !monster.has_acted);
        let post = blow.is_none().then(|| self.guard_post(monster, &cells, &distances)).flatten();
        let nearest =
            || cells.iter().copied().min_by_key(|&it| distances.steps_to(it).unwrap_or(u32::MAX));
        let goal = blow.map(|(cell, _)| cell).or(post).or_else(nearest).unwrap_or(monster.cell);
        self.at_mut(who).waited += u32::from(post.is_some());
        self.walk(who, &flood.path_to(goal), Gait::Alone);
        if let Some((_, target)) = blow {
            self.attack(who, target);
        }
        self.end_turn(who);
        self.conclude();
    }

    /// Where to stand and whom to strike.
    fn best_blow(&self, monster: &Actor, cells: &[Cell]) -> Option<(Cell, ActorId)> {
        let grid = self.level.grid();
        let beside = |cell, other: &&Actor| is_in_reach(grid, cell, other.cell);
        let blows = self.party_members().filter(|it| monster.may_attack(it)).flat_map(|victim| {
            let allies = self.foes().filter(|it| it.id != monster.id && beside(victim.cell, it));
            let ganging = FOR_EACH_ALLY * allies.count() as i32;
            cells.iter().filter_map(move |&cell| {
                let dice = self.dice_from(monster, cell, victim.cell)?;
                let foes = self.party_members().filter(|it| beside(cell, it)).count() as i32;
                let worth = Odds::against(dice, victim).worth()
                    + ganging
                    + FOR_A_DOORWAY * i32::from(self.is_doorway(cell))
                    + FOR_EACH_OTHER_FOE * (foes - 1);
                Some((worth, cell, victim.id))
            })
        });
        blows.min_by_key(|&(worth, ..)| Reverse(worth)).map(|(_, cell, victim)| (cell, victim))
    }

    fn is_doorway(&self, cell: Cell) -> bool {
        let leads_out = |next| !self.board.share_room(cell, next);
        self.board.room(cell).is_some() && self.board.open_neighbours(cell).any(leads_out)
    }

    /// The cell of its own room nearest to the heroes outside, while it has the patience.
    fn guard_post(&self, monster: &Actor, cells: &[Cell], distances: &DistanceMap) -> Option<Cell> {
        let is_inside = |cell| self.board.share_room(monster.cell, cell);
        if monster.waited >= self.rules().patience
            || self.party_members().any(|it| is_inside(it.cell))
        {
            return None;
        }
        let inside = cells.iter().copied().filter(|&cell| is_inside(cell));
        inside.min_by_key(|&cell| distances.steps_to(cell).unwrap_or(u32::MAX))
    }
}
