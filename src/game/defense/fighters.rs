//! The hero and the soldiers: where they come from, and how they walk to their posts.

use super::data::{FighterDefinition, past_armour, percent_of};
use super::state::{FighterState, Owner};
use super::{Defense, Event, FighterId};
use crate::grid::{Cell, Direction};
use crate::path::{Mover, Moves, Step, Validator, can_stand, landing, shortest_path};
use crate::world::{Position, facing_between, ticks_of};

impl Defense {
    /// The numbers of those who fight for `owner`, if any do.
    pub(super) fn definition_of(&self, owner: Owner) -> Option<&FighterDefinition> {
        let soldiers = match owner {
            Owner::Hero => return self.config.hero().map(|hero| &hero.fighter),
            Owner::Tower(cell) => &self.level_at(cell)?.soldiers,
            Owner::Spell(spell) => &self.config.spells.get(spell)?.soldiers,
        };
        soldiers.as_ref().map(|it| &it.fighter)
    }

    /// Its health and its damage, as a percentage of its definition's.
    pub(super) fn power_of(&self, owner: Owner) -> u32 {
        let gain = match owner {
            Owner::Hero => (self.config.hero())
                .map_or(0, |hero| hero.growth * hero.level_at(self.state.experience) as u32),
            Owner::Tower(_) => 0,
            Owner::Spell(spell) => {
                self.config.spells[spell].growth * self.state.waves_started.saturating_sub(1) as u32
            }
        };
        100 + gain
    }

    pub(super) fn full_health_of(&self, owner: Owner) -> u32 {
        self.definition_of(owner).map_or(0, |it| percent_of(it.health, self.power_of(owner)))
    }

    pub(super) fn add_fighter(&mut self, owner: Owner, slot: u32, cell: Cell) -> &mut FighterState {
        let (id, health) = (self.state.recruited, self.full_health_of(owner));
        self.state.recruited = id.saturating_add(1);
        let fighter =
            FighterState { id, owner, slot, health, from: cell, post: cell, ..Default::default() };
        self.state.fighters.push(fighter);
        self.state.fighters.last_mut().expect("one was just added")
    }

    /// Whether a fighter can be sent to stand in `cell`, if there is a way.
    pub fn can_hold(&self, cell: Cell) -> bool {
        can_stand(self.level.grid(), &Mover::Walker, cell) && !self.courses.is_taken(cell)
    }

    /// The cells after `from` on the way to `to`, among those that `is_near`. It goes round towers
    /// if it can, and else squeezes past them.
    pub(super) fn walk(
        &self,
        from: Cell,
        to: Cell,
        is_near: impl Fn(Cell) -> bool,
    ) -> Option<Vec<Cell>> {
        const PAST_TOWER: u32 = 12;
        let effort = |step: Step| Some(if self.courses.is_taken(step.to) { PAST_TOWER } else { 1 });
        let walker = Mover::Walker.within(|cell, _| is_near(cell)).and(effort);
        let path = shortest_path(self.level.grid(), &walker, from, to, Moves::FourWay)?;
        Some(path.cells()[1..].to_vec())
    }

    /// Sends a fighter to `post`. With no way there, it stays where its present step ends.
    pub(super) fn send_fighter(&mut self, index: usize, post: Cell) {
        let fighter = &self.state.fighters[index];
        let walk = match fighter.owner {
            Owner::Tower(tower) => self.soldiers_walk(tower, fighter.end_of_step(), post),
            _ => self.walk(fighter.end_of_step(), post, |_| true),
        };
        self.state.fighters[index].set_out(post, walk.unwrap_or_default());
    }

    /// Those who were to stand where a tower now does step aside.
    pub(super) fn make_room(&mut self, cell: Cell) {
        let free = Mover::Walker.within(|cell, _| !self.courses.is_taken(cell));
        let Some(beside) = landing(self.level.grid(), &free, cell, Direction::South) else {
            return;
        };
        for index in 0..self.state.fighters.len() {
            if self.state.fighters[index].post == cell {
                self.send_fighter(index, beside);
            }
        }
    }

    pub(super) fn update_fighters(&mut self) {
        for index in 0..self.state.fighters.len() {
            match self.state.fighters[index].health {
                0 => self.wait_to_return(index),
                _ => self.move_fighter(index),
            }
        }
        self.fight();
        let now = self.state.ticks;
        let is_over = |it: &mut FighterState| it.leaves_at.is_some_and(|tick| tick <= now);
        let left = self.state.fighters.extract_if(.., is_over).filter(|it| it.health > 0);
        self.events.extend(left.map(|it| Event::FighterLeft(it.point())));
        self.finish_errand();
    }

    fn wait_to_return(&mut self, index: usize) {
        let FighterState { id, owner, post, returns_at, .. } = self.state.fighters[index];
        if returns_at.is_none_or(|tick| tick > self.state.ticks) {
            return;
        }
        let health = self.full_health_of(owner);
        let fighter = &mut self.state.fighters[index];
        (fighter.health, fighter.returns_at) = (health, None);
        if let Owner::Tower(cell) = owner {
            fighter.from = cell;
        }
        self.send_fighter(index, post);
        self.events.push(Event::FighterReturned(FighterId(id)));
    }

    fn move_fighter(&mut self, index: usize) {
        let fighter = &self.state.fighters[index];
        let (from, post) = (fighter.from, fighter.post);
        let Some(next) = fighter.next() else { return };
        if fighter.progress == 0 {
            let grid = self.level.grid();
            let step = Step::between(grid, from, next);
            if step.and_then(|it| it.cost(grid, &Mover::Walker)).is_none() {
                // Rules have shut the way since it set out.
                return self.send_fighter(index, post);
            }
            if let Some(facing) = facing_between(grid, from, next) {
                self.state.fighters[index].facing = facing;
            }
            self.open_door(None, from, next);
        }
        let owner = self.state.fighters[index].owner;
        let speed = self.definition_of(owner).map_or(0, |it| it.speed);
        let fighter = &mut self.state.fighters[index];
        fighter.progress += speed;
        if fighter.progress >= Position::STEP {
            (fighter.from, fighter.progress) = (next, 0);
            fighter.path.pop_front();
        }
    }

    /// A blow of `damage`, less its armour, on the living fighter at `index`.
    pub(super) fn hurt_fighter(&mut self, index: usize, damage: u32) {
        let Some(definition) = self.definition_of(self.state.fighters[index].owner) else { return };
        let (damage, returns) = (past_armour(damage, definition.armour), definition.returns);
        let fighter = &mut self.state.fighters[index];
        let (id, damage) = (FighterId(fighter.id), damage.min(fighter.health));
        fighter.health -= damage;
        self.events.push(Event::FighterHurt { fighter: id, at: fighter.point(), damage });
        if fighter.health == 0 {
            (fighter.from, fighter.progress) = (fighter.position().cell(), 0);
            (fighter.path, fighter.holding, fighter.foe) = Default::default();
            fighter.returns_at =
                (returns > 0).then(|| self.state.ticks + u64::from(ticks_of(returns)));
            self.events.push(Event::FighterFell(id));
        }
    }
}
