//! How the computer runs the monsters. They go for whoever is nearest to falling, gang up, and
//! wait at their own doorway for heroes who are still out of reach. Archers keep their
//! distance, and an ability is used as soon as it does any good.

use std::cmp::Reverse;

use super::board::is_in_reach;
use super::distance_map::DistanceMap;
use super::movement::Gait;
use super::{Actor, ActorId, Quest};
use crate::game::quest::data::{AbilityEffect, Shape};
use crate::grid::Cell;

/// What each of these adds to the worth of a blow, which is in thousandths of the victim's body.
const FOR_EACH_ALLY: i32 = 40;
const FOR_A_DOORWAY: i32 = 25;
const FOR_EACH_OTHER_FOE: i32 = -15;
const FOR_A_THREATENED_CELL: i32 = -300;
/// For each step between an archer and the party, up to [`ARCHERS_DISTANCE`].
const FOR_EACH_STEP_AWAY: i32 = 120;
const ARCHERS_DISTANCE: u32 = 4;

impl Quest {
    /// Lets the nearest monster that still has a turn take it, or else begins the next round.
    pub(super) fn run_next_monster(&mut self) {
        let distances = self.party_distances();
        let waiting =
            self.foes().filter(|foe| !foe.is_done && self.can_reach_party(foe, &distances));
        let Some(monster) = waiting.min_by_key(|foe| distances.steps_to(foe.cell)) else {
            return self.begin_round();
        };
        let who = monster.id;
        let distances =
            if monster.hearing().is_some() { self.party_distances_for(true) } else { distances };
        self.use_free_abilities(who, |it| matches!(it, AbilityEffect::Cast(Shape::Own, _)));
        self.move_and_act(who, &distances);
        self.use_free_abilities(who, |_| true);
        self.end_turn(who);
        self.conclude();
    }

    fn move_and_act(&mut self, who: ActorId, distances: &DistanceMap) {
        let monster = self.at(who);
        let flood = self.distances_for(monster, monster.steps, false);
        let cells = self.free_cells(monster, &flood);
        let place = |cell| self.place_worth(monster, cell, distances);
        let blow = self.best_blow(monster, &cells, place).filter(|_| !monster.has_acted);
        // A boss needs no action for its abilities, so it strikes if it can.
        let is_wanted = |_, it: &AbilityEffect| !monster.is_free(it);
        let ability = self.best_ability(monster, &cells, is_wanted, place);
        let stance = ability.map(|it| it.from).or(blow.map(|(cell, _)| cell));
        let post = stance.is_none().then(|| self.guard_post(monster, &cells, distances)).flatten();
        let nearest = || {
            let steps = |cell| distances.steps_to(cell).unwrap_or(u32::MAX);
            cells.iter().copied().min_by_key(|&it| (self.is_threatened(it), steps(it)))
        };
        let goal = stance.or(post).or_else(nearest).unwrap_or(monster.cell);
        self.at_mut(who).waited += u32::from(post.is_some());
        self.walk(who, &flood.path_to(goal), Gait::Alone);
        match (ability, blow) {
            (Some(it), _) => self.use_ability(who, it.ability, it.target),
            (None, Some((_, target))) => self.attack(who, target),
            (None, None) => {}
        }
    }

    /// Uses each ability that costs no action and `is_wanted`, from where the monster stands.
    fn use_free_abilities(&mut self, who: ActorId, is_wanted: fn(&AbilityEffect) -> bool) {
        while let Some(monster) = Some(self.at(who)).filter(|it| it.is_standing()) {
            let is_wanted = |_, it: &AbilityEffect| monster.is_free(it) && is_wanted(it);
            let Some(best) = self.best_ability(monster, &[monster.cell], is_wanted, |_| 0) else {
                return;
            };
            self.use_ability(who, best.ability, best.target);
        }
    }

    /// What standing in `cell` is worth to `monster`, whatever it does there.
    fn place_worth(&self, monster: &Actor, cell: Cell, distances: &DistanceMap) -> i32 {
        let steps = distances.steps_to(cell).unwrap_or(u32::MAX).min(ARCHERS_DISTANCE) as i32;
        FOR_EACH_STEP_AWAY * steps * i32::from(monster.shots().next().is_some())
            + FOR_A_THREATENED_CELL * i32::from(self.is_threatened(cell))
    }

    /// Where to stand and whom to strike.
    fn best_blow(
        &self,
        monster: &Actor,
        cells: &[Cell],
        place: impl Fn(Cell) -> i32 + Copy,
    ) -> Option<(Cell, ActorId)> {
        let grid = self.level.grid();
        let beside = |cell, other: &&Actor| is_in_reach(grid, cell, other.cell);
        let blows = self.party_members().filter(|it| monster.may_attack(it)).flat_map(|victim| {
            let allies = self.foes().filter(|it| it.id != monster.id && beside(victim.cell, it));
            let ganging = FOR_EACH_ALLY * allies.count() as i32;
            cells.iter().filter_map(move |&cell| {
                let blow = self.blow_from(monster, cell, victim)?;
                let foes = self.party_members().filter(|it| beside(cell, it)).count() as i32;
                let worth = self.odds(blow, victim).worth()
                    + place(cell)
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
            || monster.hearing().is_some()
            || self.party_members().any(|it| is_inside(it.cell))
        {
            return None;
        }
        let inside = cells.iter().copied().filter(|&cell| is_inside(cell));
        inside.min_by_key(|&cell| distances.steps_to(cell).unwrap_or(u32::MAX))
    }
}
