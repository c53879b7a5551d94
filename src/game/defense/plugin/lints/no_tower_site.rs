//! A way of the mobs that the player can do nothing about.

use rustc_hash::FxHashSet;

use crate::dungeon::{Dungeon, Findings};
use crate::game::defense::construction::has_room_for_tower;
use crate::game::defense::layout::Layout;
use crate::game::defense::terrain::{Gait, Terrain};
use crate::game::defense::{FixedPoint, is_tower_site};
use crate::grid::{Area, Cell};
use crate::sight::can_see;

pub(super) fn check(dungeon: &Dungeon, layout: &mut Layout, findings: &mut Findings) {
    let first_levels = layout.config.towers.iter().map(|tower| &tower.levels[0]);
    let armed = first_levels.filter(|level| level.is_armed());
    let cheapest = armed.clone().map(|level| level.cost).min().unwrap_or(0);
    if layout.config.cash < cheapest && layout.towers.is_empty() {
        let (cash, remedy) = (layout.config.cash, "Give more cash, or place a tower.");
        let message = format_args!(
            "The cheapest tower costs {cheapest}, and the player starts with {cash}. {remedy}"
        );
        findings.warning(Cell::default(), message);
    }
    let reach = armed.map(|level| level.range / FixedPoint::CELL as u32).max().unwrap_or(0) as u16;
    for course in 0..layout.builder.plans.len() {
        if can_be_guarded(layout, course, reach) {
            continue;
        }
        let plan = &layout.builder.plans[course];
        let way = match dungeon.routes().get(plan.route) {
            Some(route) => format!("the route {:?}", route.name),
            None => "this spawner's way".to_owned(),
        };
        let message =
            format_args!("No tower can stand within range of {way}. Paint tower plots beside it.");
        findings.warning(plan.stops().next().unwrap_or_default(), message);
    }
}

/// Most maps have a site beside some waypoint, which spares finding the way between them.
fn can_be_guarded(layout: &mut Layout, course: usize, reach: u16) -> bool {
    let (plan, terrain) = (&layout.builder.plans[course], layout.builder.terrain(course));
    let is_stop =
        |site| plan.legs.iter().any(|it| it.goal.contains(site) || it.starts.contains(&site));
    let blocks_nobody = |site| {
        !terrain.finder.can_stand(site)
            || !is_stop(site) && (plan.gait == Gait::Flies || has_way_round(terrain, site))
    };
    if plan.stops().any(|cell| is_in_range_of_site(layout, cell, reach, blocks_nobody)) {
        return true;
    }
    if layout.towers.is_empty() && !layout.level.grid().blocks().any(|it| is_tower_site(it.1)) {
        return false;
    }
    let way = layout.builder.build(course, layout.level.grid()).way.cells;
    let walked = FxHashSet::from_iter(&way);
    way.iter().any(|&cell| is_in_range_of_site(layout, cell, reach, |it| !walked.contains(&it)))
}

/// Whether `cell` is seen from within `reach` by a tower, or by a free site that `will_do`.
fn is_in_range_of_site(
    layout: &Layout,
    cell: Cell,
    reach: u16,
    will_do: impl Fn(Cell) -> bool,
) -> bool {
    let grid = layout.level.grid();
    Area::from(cell).grown(reach).through(grid.levels()).cells().any(|site| {
        let is_free = || has_room_for_tower(grid, site) && will_do(site);
        (layout.builder.taken.contains(&site) || is_free()) && can_see(grid, site, cell)
    })
}

/// Whether mobs can walk right round `cell`.
fn has_way_round(terrain: &Terrain, cell: Cell) -> bool {
    const RING: [(i32, i32); 9] =
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1)];
    let ring = RING.map(|(east, south)| cell.offset(east, south));
    ring.array_windows().all(|&[from, to]| terrain.finder.has_step(from, to))
}
