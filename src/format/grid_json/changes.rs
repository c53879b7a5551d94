//! What was changed in an export's `data` and `mobpath` wins over the dungeon that it carries.

use std::collections::BTreeMap;

use super::read::TableError;
use super::tables::{Baseline, CellCode};
use crate::dungeon::{Dungeon, Losses, Margins};
use crate::format::Warning;
use crate::grid::{Cell, Grid, Size, Trait, Zone};
use crate::path::{Footing, Route};

/// Makes the map as large as the tables are now, and says what that cut off.
pub(super) fn resize(dungeon: &mut Dungeon, size: Size) -> Result<Option<Warning>, TableError> {
    if dungeon.grid().size() == size {
        return Ok(None);
    }
    let margins = Margins::cropping(dungeon.grid().size(), size.area());
    let losses = Losses::of(dungeon, margins)?;
    dungeon.resize(margins)?;
    let warning = format!("dropped {losses}, as \"data\" is now {size}");
    Ok((!losses.is_empty()).then(|| Warning::new(warning)))
}

/// `codes` are by level. A storey that has none stays as it is.
pub(super) fn apply(
    dungeon: &mut Dungeon,
    baseline: &Baseline,
    codes: &BTreeMap<i32, Vec<CellCode>>,
    waypoints: Vec<Cell>,
) {
    let catalog = dungeon.catalog().clone();
    let area = dungeon.grid().area();
    for (cell, &code) in codes.iter().flat_map(|(&level, codes)| area.on(level).cells().zip(codes))
    {
        if baseline.code(cell) != Some(code) {
            let grid = dungeon.grid_mut();
            clear(grid, cell, code);
            // The old ground goes, but not the height that it lay at.
            let keeps_height = code != CellCode::Void;
            grid.update(cell, |block| {
                block.edit(Zone::Bottom, |stack| {
                    stack.retain(|element| keeps_height && element.has(Trait::Stacks));
                    stack.extend(code.ground(&catalog));
                });
            });
        }
    }
    if !waypoints.iter().eq(baseline.mobpath.iter().filter(|it| codes.contains_key(&it.level))) {
        reroute(dungeon, waypoints);
    }
}

/// Takes out of `cell` what would keep it from being `code`. Its walls stay.
fn clear(grid: &mut Grid, cell: Cell, code: CellCode) {
    let in_the_way: &[Trait] = match code {
        CellCode::Buildable => {
            &[Trait::BlocksWalking, Trait::Stairs, Trait::Figure, Trait::ForbidsTowers]
        }
        _ => &[Trait::BlocksWalking],
    };
    grid.take_where(cell, |_, place, element| {
        matches!(place.zone, Zone::Center | Zone::Top)
            && (code == CellCode::Void || in_the_way.iter().any(|&one| element.has(one)))
    });
}

/// Makes `waypoints` the first route. With none, that route goes.
pub(super) fn reroute(dungeon: &mut Dungeon, waypoints: Vec<Cell>) {
    let routes = dungeon.routes_mut();
    match routes.first_mut() {
        None if waypoints.is_empty() => {}
        None => routes.push(Route { footing: Footing::Road, ..Route::new("main", waypoints) }),
        Some(_) if waypoints.is_empty() => _ = routes.remove(0),
        Some(first) => (first.start, first.waypoints, first.end) = (None, waypoints, None),
    }
}
