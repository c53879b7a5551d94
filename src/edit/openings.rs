//! Keeps the ways between storeys open after each edit: no floor is laid over stairs, a floor beside
//! their opening gets a rail, and a ladder has a trapdoor.

use super::layering::{self, Scope};
use super::state::element;
use super::{Outcome, Refusal, Warning, storeys, wall_placement};
use crate::dungeon::{Dungeon, Materials};
use crate::grid::{Cell, Changes, Direction, HEADROOM, STOREY_STEPS, Trait, Zone};
use crate::path::{Mover, step_to};

/// Does all that follows from an edit of `before`, which may change `scope`. It may be done again as
/// the edit goes on.
pub(super) fn finish(before: &Dungeon, draft: &mut Dungeon, scope: Scope) -> Outcome {
    let before = storeys::aligned(before, draft)?;
    let outcome = follow(&before, draft);
    let before = storeys::aligned(&before, draft)?;
    layering::reconcile(&before, draft, scope).and(outcome)
}

/// The part of [`finish`] that is about storeys. Both dungeons have the same ones.
pub(super) fn follow(before: &Dungeon, draft: &mut Dungeon) -> Outcome {
    let changes = draft.grid().has_storeys().then(|| draft.grid().changes_since(before.grid()));
    let Some(Changes::Cells(cells)) = changes else { return Ok(None) };
    let is_new_floor = |draft: &Dungeon, cell| {
        draft.grid().block(cell).has_ground() && !before.grid().block(cell).has_ground()
    };
    let is_sealing = |&cell: &Cell| is_new_floor(draft, cell) && seals(before, draft, cell);
    let sealing = Vec::from_iter(cells.iter().copied().filter(is_sealing));
    draft.grid_mut().clear(sealing.iter().copied(), &[Zone::Bottom]);

    let (materials, mut warning) = (Materials::default(), None);
    let rail = element(before.catalog(), &materials.rail)?;
    for &cell in &cells {
        if is_new_floor(draft, cell) {
            let rim = Direction::ALL.into_iter().flat_map(|it| draft.stairwell_rim(cell.step(it)));
            for side in Vec::from_iter(rim.filter(|side| side.cell == cell)) {
                wall_placement::close(draft, side, &rail);
            }
        }
        if draft.is_flight(cell) {
            draft.lower_walls(cell);
        }
        match (ladder(before, cell), ladder(draft, cell)) {
            (None, Some(facing)) => {
                let failure = draft.build_trapdoor(cell, facing, &materials).err();
                warning = failure.map(Warning::NoTrapdoor).or(warning);
            }
            (Some(_), None) => draft.grid_mut().take_all(cell.above(), Zone::Center, |it| {
                it.kind().name() == materials.trapdoor && it.properties().is_empty()
            }),
            _ => {}
        }
    }
    if let Some(cell) = sealing.first().filter(|_| draft == before) {
        return Err(Refusal::OverStairs(cell.below()));
    }
    let beside = cells
        .iter()
        .flat_map(|cell| Direction::ALL.map(|it| cell.step(it)).into_iter().chain([*cell]));
    let blocked = beside.flat_map(|it| [it, it.below()]).find(|&it| is_blocked(before, draft, it));
    Ok(warning.or(blocked.map(Warning::StairsBlocked)))
}

/// Whether the bare floor in `cell` lies over steps, or over ground that is too high to stand on
/// under it, which were there `before`.
fn seals(before: &Dungeon, draft: &Dungeon, cell: Cell) -> bool {
    let (block, below) = (draft.grid().block(cell), draft.grid().block(cell.below()));
    let room = STOREY_STEPS + block.elevation() - below.elevation();
    below.elevation() > 0
        && before.grid().block(cell.below()).elevation() == below.elevation()
        && block.stack(Zone::Center).is_empty()
        && (room.abs() < HEADROOM && !below.is_solid()
            || room < STOREY_STEPS && draft.is_flight(cell.below()))
}

/// The way that the ladder in `cell` faces.
fn ladder(dungeon: &Dungeon, cell: Cell) -> Option<Direction> {
    let mut standing = dungeon.grid().block(cell).stack(Zone::Center).iter();
    standing.find(|it| it.has(Trait::Ladder)).map(|it| it.facing())
}

/// Whether the steps in `cell` could be climbed before, and now can't even with a key.
fn is_blocked(before: &Dungeon, draft: &Dungeon, cell: Cell) -> bool {
    let way = draft.is_flight(cell).then(|| draft.steps_way(cell)).flatten();
    way.is_some_and(|way| {
        let leads_on = |it: &Dungeon| step_to(it.grid(), &Mover::Walker, cell, way).is_some();
        leads_on(before) && !leads_on(draft) && !draft.grid().crossed_edge(cell, way).is_locked()
    })
}
