//! Mazing: lines of towers that send mobs the long way round.

use rustc_hash::FxHashSet;

use super::Bot;
use super::forecast::Traffic;
use super::purchases::{Planner, cost, standing_effect};
use crate::game::defense::{Command, Defense};
use crate::grid::{Cell, Direction};
use crate::path::{Mover, step_to};

const LONGEST_ARM: i32 = 12;
/// A wall is only begun if the cash for all but this many of its towers is there.
const TOWERS_ON_CREDIT: u32 = 3;

impl Bot {
    /// Tries a line of towers across a way, from some obstacle if there is one in reach.
    pub(super) fn consider_wall(&mut self, planner: &mut Planner) {
        let (game, middle) = (planner.game, self.somewhere_on(&planner.traffic));
        let Some(tower_type) = self.wall_tower(game) else { return };
        if !game.is_buildable(middle) || !planner.traffic.is_walked(middle) {
            return;
        }
        let side = Direction::ALL[self.random.below(4) as usize];
        let most = (game.cash() / cost(game, tower_type)).saturating_add(TOWERS_ON_CREDIT) as usize;
        let free_arm = arm(game, middle, side.opposite(), self.random.range(0..=LONGEST_ARM));
        let line = std::iter::once(middle).chain(arm(game, middle, side, LONGEST_ARM));
        let mut cells: Vec<_> = line.chain(free_arm).take(most).collect();
        // A wall that closes the way altogether is tried again with a gap at its end.
        let detours = game.courses.detours(&cells, &[]).or_else(|_| {
            cells.pop();
            game.courses.detours(&cells, &[])
        });
        let Some(detours) = detours.ok().filter(|it| !it.is_empty()) else { return };
        let ways = planner.traffic.ways.iter();
        let ways = ways.map(|&way| detours.iter().find(|it| it.is_same_course(way)).unwrap_or(way));
        let mut in_range = FxHashSet::<Cell>::from_iter(
            game.state.towers.iter().flat_map(|it| &it.cover).copied(),
        );
        cells.iter().for_each(|&cell| in_range.extend(self.range(game, (cell, tower_type, 0))));
        let traffic = Traffic::within(ways.collect(), |cell| in_range.contains(&cell));
        let mut effect = standing_effect(game, &planner.forecast, &traffic);
        for site in cells.iter().map(|&cell| (cell, tower_type, 0)) {
            planner.forecast.add(&mut effect, &traffic, site, self.range(game, site));
        }
        // A longer way also helps the towers that are yet to come.
        let (old, new) = (planner.traffic.length(), traffic.length());
        let discounted = |danger| danger / (new + old) * (2 * old);
        let danger = discounted(discounted(planner.forecast.danger(&effect, &traffic)));
        planner.offer(danger, cost(game, tower_type) * cells.len() as u32, || {
            Some(cells.iter().map(|&cell| Command::Build { cell, tower_type }).collect())
        });
    }

    /// What to build a wall of: the cheapest tower, or as often the cheapest that shoots.
    fn wall_tower(&mut self, game: &Defense) -> Option<usize> {
        let may_be_unarmed = self.random.chance(50);
        let will_do = |&it: &usize| may_be_unarmed || game.config.towers[it].levels[0].is_armed();
        self.tower_types(game).filter(will_do).min_by_key(|&it| cost(game, it))
    }
}

/// Up to `length` free cells beyond `from`, as far as the first thing that stops a walker.
fn arm(game: &Defense, from: Cell, side: Direction, length: i32) -> impl Iterator<Item = Cell> {
    let goes_on = move |&cell: &Cell| {
        step_to(game.level.grid(), &Mover::Walker, cell, side)
            .is_some_and(|it| it.0 == cell.step(side))
            && game.is_buildable(cell.step(side))
    };
    let cells = (0..length).map(move |steps| from.steps(side, steps));
    cells.take_while(goes_on).map(move |cell| cell.step(side))
}
