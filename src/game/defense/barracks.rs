//! Towers that send soldiers out, and the spots that those hold.

use rustc_hash::FxHashSet;

use super::state::{Owner, TowerState};
use super::{Defense, FixedPoint, Refusal};
use crate::game::rules::require;
use crate::grid::{Area, Cell};

/// How many cells beyond the longest range a soldier may stray on the way.
const LEEWAY: u32 = 2;

impl Defense {
    /// A soldier's way from `from` to `to`, which keeps near its tower.
    pub(super) fn soldiers_walk(&self, tower: Cell, from: Cell, to: Cell) -> Option<Vec<Cell>> {
        let range = self.level_at(tower).map_or(0, |it| it.range) / FixedPoint::CELL as u32;
        self.walk_near(tower, range, from, to)
    }

    fn walk_near(&self, tower: Cell, range: u32, from: Cell, to: Cell) -> Option<Vec<Cell>> {
        let away = |cell: Cell| cell.x.abs_diff(tower.x).max(cell.y.abs_diff(tower.y));
        let farthest = range.max(away(from)).max(away(to)) + LEEWAY;
        self.walk(from, to, |cell| away(cell) <= farthest)
    }

    pub(super) fn check_rally(&self, tower: &TowerState, to: Cell) -> Result<(), Refusal> {
        require(self.definition_of(Owner::Tower(tower.cell)).is_some(), Refusal::NoSoldiers)?;
        require(tower.cover.contains(&to), Refusal::OutOfRange)?;
        require(self.can_hold(to), Refusal::NoFooting)?;
        require(self.soldiers_walk(tower.cell, tower.cell, to).is_some(), Refusal::NoWay)
    }

    /// The spot that soldiers from `tower` hold unless they are told otherwise: the nearest of
    /// `cover` that mobs walk through, or else the nearest of all.
    pub(super) fn usual_post(
        &self,
        tower: Cell,
        cover: &[Cell],
        is_walked: impl Fn(Cell) -> bool,
    ) -> Option<Cell> {
        const TRIES: usize = 8;
        let distance = |cell: Cell| FixedPoint::from(tower).distance_squared(cell.into());
        let mut cells =
            Vec::from_iter(cover.iter().filter(|&&it| it != tower && self.can_hold(it)));
        cells.sort_by_key(|&&cell| (!is_walked(cell), distance(cell)));
        let (walked, others) = cells.split_at(cells.partition_point(|&&cell| is_walked(cell)));
        let tried = walked.iter().take(TRIES).chain(others.iter().take(TRIES));
        tried.map(|&&cell| cell).find(|&cell| self.walk_near(tower, 0, tower, cell).is_some())
    }

    /// Gives the tower in `cell` the soldiers of its level, in full health, and no others.
    pub(super) fn refill_soldiers(&mut self, cell: Cell) {
        let owner = Owner::Tower(cell);
        let count =
            self.level_at(cell).and_then(|it| it.soldiers.as_ref()).map_or(0, |it| it.count);
        self.state.fighters.retain(|it| it.owner != owner || it.slot < count);
        let (health, mut present) = (self.full_health_of(owner), 0);
        for soldier in self.state.fighters.iter_mut().filter(|it| it.owner == owner) {
            (soldier.health, present) = (if soldier.health > 0 { health } else { 0 }, present + 1);
        }
        (present..count).for_each(|slot| _ = self.add_fighter(owner, slot, cell));
    }

    /// Sends all soldiers who aren't there yet to their towers' spots, which follow the mobs' ways
    /// where the player has chosen none.
    pub(super) fn post_soldiers(&mut self) {
        let soldiers = self.state.fighters.iter().filter_map(|it| match it.owner {
            Owner::Tower(cell) => Some((&self.state.towers[self.tower_index(cell).ok()?], it.post)),
            _ => None,
        });
        let spots = soldiers.flat_map(|(tower, post)| tower.cover.iter().copied().chain([post]));
        let Some(near) = Area::around(spots) else { return };
        let ways = self.courses.all.iter().filter(|it| !it.flies()).flat_map(|it| &it.way.cells);
        let walked = FxHashSet::from_iter(ways.copied().filter(|&cell| near.contains(cell)));
        for index in 0..self.state.fighters.len() {
            let fighter = &self.state.fighters[index];
            let Owner::Tower(cell) = fighter.owner else { continue };
            let Ok(tower) = self.tower_index(cell).map(|it| &self.state.towers[it]) else {
                continue;
            };
            let post = (tower.rally.filter(|&it| self.can_hold(it)))
                .or(Some(fighter.post).filter(|it| tower.rally.is_none() && walked.contains(it)))
                .or_else(|| self.usual_post(cell, &tower.cover, |it| walked.contains(&it)));
            match post.filter(|&it| it != fighter.post) {
                Some(post) if fighter.health > 0 => self.send_fighter(index, post),
                Some(post) => self.state.fighters[index].post = post,
                None => {}
            }
        }
    }
}
