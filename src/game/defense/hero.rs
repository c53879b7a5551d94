//! The hero: where he begins, his errands to levers and people, and his levels.

use super::state::{FighterState, MobState, Owner};
use super::{Defense, Event, Refusal};
use crate::game::rules::require;
use crate::grid::{Cell, Direction, Trait};
use crate::path::Step;
use crate::world::ElementId;

/// How many cells before the end of the first route he begins, on a map with no start marker.
const FROM_THE_END: usize = 3;
/// How near to him a mob must die for him to learn from it.
const LEARNING_RANGE: u64 = 3500;

impl Defense {
    pub(super) fn place_hero(&mut self) {
        if self.config.hero().is_none() {
            return;
        }
        let marker = self.level.grid().find(Trait::Start).map(|(place, _)| place.cell).next();
        let ways = self.courses.all.iter().map(|course| &course.way);
        let way = ways.min_by_key(|way| way.flies).map_or(&[][..], |way| &way.cells);
        let on_way = way.iter().rev().skip(FROM_THE_END).chain(way).copied();
        if let Some(cell) = marker.into_iter().chain(on_way).find(|&it| self.can_hold(it)) {
            self.add_fighter(Owner::Hero, 0, cell);
        }
    }

    /// He is the first of the fighters.
    pub(super) fn hero_state(&self) -> Option<&FighterState> {
        self.state.fighters.first().filter(|it| it.owner == Owner::Hero)
    }

    /// The cells that the hero would walk through to stand in `cell`.
    pub(super) fn hero_walk(&self, cell: Cell) -> Result<Vec<Cell>, Refusal> {
        let hero = self.hero_state().ok_or(Refusal::NoHero)?;
        require(hero.health > 0, Refusal::HeroIsDown)?;
        require(self.can_hold(cell), Refusal::NoFooting)?;
        self.walk(hero.end_of_step(), cell, |_| true).ok_or(Refusal::NoWay)
    }

    /// Sends him to `cell` by `walk`, which is the [`hero_walk`](Self::hero_walk) there.
    pub(super) fn move_hero(&mut self, cell: Cell, walk: Vec<Cell>) {
        self.state.errand = None;
        self.state.fighters[0].set_out(cell, walk);
    }

    /// The hero's way to where he can use `id`. With none, it is used at once: he is there, or he
    /// can't get there, or there is no hero.
    pub(super) fn errand_walk(&self, id: ElementId) -> Result<Vec<Cell>, Refusal> {
        let Some(hero) = self.hero_state() else { return Ok(Vec::new()) };
        let grid = self.level.grid();
        let beside = Direction::ALL.into_iter().map(|side| Step::new(grid, id.cell, side));
        let beside = beside.filter(|it| !it.edge().stops_walker() && it.is_climbable());
        let spots = beside.map(|step| step.to).chain([id.cell]).filter(|&it| self.can_hold(it));
        let walks = spots.filter_map(|spot| self.walk(hero.from, spot, |_| true));
        let walk = walks.min_by_key(Vec::len);
        require(walk.is_none() || hero.health > 0, Refusal::HeroIsDown)?;
        Ok(walk.unwrap_or_default())
    }

    /// Uses `id`, once the hero has come to the end of `walk`.
    pub(super) fn begin_errand(&mut self, id: ElementId, walk: Vec<Cell>) {
        let Some(&spot) = walk.last() else { return self.run_rules(None, |it| it.use_element(id)) };
        self.state.errand = Some(id);
        match self.state.fighters[0].progress {
            0 => self.state.fighters[0].set_out(spot, walk),
            // The walk is from the cell that he is leaving.
            _ => self.send_fighter(0, spot),
        }
    }

    pub(super) fn finish_errand(&mut self) {
        let Some(hero) = self.hero_state().filter(|it| it.path.is_empty()) else { return };
        let has_arrived = hero.health > 0 && hero.from == hero.post;
        let Some(id) = self.state.errand.take() else { return };
        let check = require(has_arrived, Refusal::NoWay)
            .and_then(|()| self.check_use(id))
            .and_then(|()| self.check_detours_of_use(id));
        match check {
            Ok(()) => self.run_rules(None, |it| it.use_element(id)),
            Err(refusal) => self.events.push(Event::ErrandFailed(refusal)),
        }
    }

    /// `mob` has died, and is worth `experience`. A new level heals him.
    pub(super) fn learn_from(&mut self, mob: &MobState, experience: u32) {
        let is_near = |it: &&FighterState| {
            it.health > 0 && it.point().distance_squared(mob.point()) <= LEARNING_RANGE.pow(2)
        };
        let Some(hero) = self.hero_state().filter(is_near).and(self.config.hero()) else { return };
        let before = hero.level_at(self.state.experience);
        self.state.experience = self.state.experience.saturating_add(experience);
        let level = hero.level_at(self.state.experience);
        if level > before {
            self.state.fighters[0].health = self.full_health_of(Owner::Hero);
            self.events.push(Event::HeroLevelled(level));
        }
    }
}
