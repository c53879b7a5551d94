//! Joins a plan's separate floors by the shortest passages that the site allows.

use std::collections::VecDeque;

use super::layer::Layer;
use super::plan::{Enclosure, Plan, SpaceId};
use crate::grid::{Cell, Direction};

/// Which of some numbered things have been joined, directly or through others.
pub(super) struct Groups(Vec<usize>);

impl Groups {
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    /// Joins two, and says whether they were apart.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.leader(a), self.leader(b));
        self.0[a.max(b)] = a.min(b);
        a != b
    }

    fn leader(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }
}

/// Spreads out from every floor at once, and digs wherever two that are still apart meet.
pub(super) fn join_all(plan: &mut Plan) {
    let (mut nearest, floors) = number_floors(plan);
    if floors == 0 {
        let first = plan.site().next();
        first.into_iter().for_each(|cell| plan.assign(cell, plan.ground));
    }
    if floors <= 1 {
        return;
    }
    let crossing = plan.setting.crossing.map(|theme| plan.add_space(theme.0, Enclosure::Open));
    let mut groups = Groups::new(floors as usize + 1);
    let mut way_back = Layer::new(plan.bounds(), None);
    let on_rim = |cell: Cell| {
        let differs = |side| nearest[cell.step(side)] != nearest[cell];
        nearest[cell] != 0 && Direction::ALL.into_iter().any(differs)
    };
    let mut queue: VecDeque<_> = plan.site().filter(|&cell| on_rim(cell)).collect();
    while let Some(cell) = queue.pop_front() {
        for side in Direction::ALL {
            let next = cell.step(side);
            if !plan.in_site(next) || nearest[next] == nearest[cell] {
                continue;
            }
            if nearest[next] == 0 {
                nearest.set(next, nearest[cell]);
                way_back.set(next, Some(side.opposite()));
                queue.push_back(next);
            } else if groups.join(nearest[cell] as usize, nearest[next] as usize) {
                plan.open(cell, side);
                dig(plan, cell, &way_back, crossing);
                dig(plan, next, &way_back, crossing);
            }
        }
    }
}

/// Numbers each connected floor from 1, and counts them.
fn number_floors(plan: &Plan) -> (Layer<u32>, u32) {
    let mut numbers = Layer::new(plan.bounds(), 0);
    let (mut count, mut queue) = (0, VecDeque::new());
    for first in plan.site() {
        if numbers[first] != 0 || !plan.is_floor(first) {
            continue;
        }
        count += 1;
        numbers.set(first, count);
        queue.push_back(first);
        while let Some(cell) = queue.pop_front() {
            for side in Direction::ALL {
                if numbers[cell.step(side)] == 0 && plan.leads(cell, side) {
                    numbers.set(cell.step(side), count);
                    queue.push_back(cell.step(side));
                }
            }
        }
    }
    (numbers, count)
}

fn dig(
    plan: &mut Plan,
    mut cell: Cell,
    way_back: &Layer<Option<Direction>>,
    crossing: Option<SpaceId>,
) {
    while let Some(side) = way_back[cell].filter(|_| !plan.is_floor(cell)) {
        let over_water = crossing.filter(|_| plan.space(cell).is_some());
        plan.assign(cell, over_water.unwrap_or(plan.ground));
        plan.open(cell, side);
        cell = cell.step(side);
    }
}
