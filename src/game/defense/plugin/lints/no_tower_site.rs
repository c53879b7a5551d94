//! A way of the mobs that the player can do nothing about.

use crate::dungeon::{Dungeon, Findings};
use crate::game::defense::{Defense, Way};
use crate::grid::{Area, Cell};
use crate::sight::can_see;

pub(super) fn check(dungeon: &Dungeon, game: &Defense, findings: &mut Findings) {
    let first_levels = game.config().towers.iter().map(|tower| &tower.levels[0]);
    let armed = first_levels.filter(|level| level.is_armed());
    let cheapest = armed.clone().map(|level| level.cost).min().unwrap_or(0);
    if game.cash() < cheapest && game.towers().len() == 0 {
        let (cash, remedy) = (game.cash(), "Give more cash, or place a tower.");
        let message = format_args!(
            "The cheapest tower costs {cheapest}, and the player starts with {cash}. {remedy}"
        );
        findings.warning(Cell::default(), message);
    }
    let reach = armed.map(|level| level.range / 1000).max().unwrap_or(0) as u16;
    for way in game.ways().iter().filter(|way| !can_be_guarded(game, way, reach)) {
        let name = &dungeon.routes()[way.route].name;
        let message = format_args!(
            "No tower can stand within range of the route {name:?}. Paint tower plots beside it."
        );
        findings.warning(way.cells[0], message);
    }
}

fn can_be_guarded(game: &Defense, way: &Way, reach: u16) -> bool {
    way.cells.iter().any(|&cell| {
        Area::from(cell).grown(reach).through(game.dungeon().grid().levels()).cells().any(|site| {
            let is_free = game.is_buildable(site) && !way.cells.contains(&site);
            (is_free || game.tower(site).is_some()) && can_see(game.dungeon().grid(), site, cell)
        })
    })
}
