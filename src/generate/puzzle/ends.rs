//! A level's two ends: the stairs by its start, and the exit, which leads on or wins.

use super::builder::Builder;
use super::config::PUZZLES;
use super::survey::{Floor, is_free};
use crate::dungeon::{Action, Goal, Rule, Trigger};
use crate::generate::theme::KindRef;
use crate::grid::{Cell, Destination, Place, Trait, Zone};

pub(super) const ENTRANCE: &str = "way-up";
pub(super) const EXIT: &str = "way-down";
const PRIZE: &str = "prize";

/// Where a level stands among those of an adventure.
#[derive(Clone, Copy, Default)]
pub(in crate::generate) struct Links<'a> {
    /// How many come before it.
    pub depth: usize,
    /// The files of the levels before and after it.
    pub above: Option<&'a str>,
    pub below: Option<&'a str>,
}

pub(super) struct Exit {
    pub cell: Cell,
    pub id: &'static str,
    /// The last of the level's goals.
    pub goal: Goal,
}

fn find(builder: &Builder, kind: &KindRef) -> Option<Place> {
    let mut stairs = builder.dungeon.grid().find(Trait::Stairs);
    stairs.find(|(_, it)| *it.kind() == kind.kind).map(|(place, _)| place)
}

/// Stands `kind` in the first of `cells` that is free, or else that is bare.
fn stand(builder: &mut Builder, kind: &KindRef, cells: &[Cell]) -> Option<Place> {
    let grid = builder.dungeon.grid();
    let is_bare = |cell| grid.block(cell).stack(Zone::Center).is_empty() && cell != builder.start;
    let free = cells.iter().copied().find(|&cell| is_free(grid, cell));
    let cell = free.or_else(|| cells.iter().copied().find(|&cell| is_bare(cell)))?;
    builder.place_with(cell, kind, |_| {});
    Some(Place { cell, zone: Zone::Center, index: 0 })
}

fn link(builder: &mut Builder, place: Place, id: &str, to: Option<(&str, &str)>) {
    let leads_to = to.map(|(file, marker)| Destination {
        file: Some(file.to_owned()),
        marker: Some(marker.to_owned()),
    });
    builder.dungeon.grid_mut().alter(place, |it| {
        it.with_properties(|all| (all.id, all.leads_to) = (Some(id.to_owned()), leads_to))
    });
}

pub(super) fn make_entrance(builder: &mut Builder, floor: &Floor, links: Links) -> Option<()> {
    let own = find(builder, &PUZZLES.stairs_up);
    let place = match links.above {
        Some(_) => own.or_else(|| stand(builder, &PUZZLES.stairs_up, &floor.cells))?,
        None => own?,
    };
    link(builder, place, ENTRANCE, links.above.zip(Some(EXIT)));
    if links.above.is_none() {
        let refusal = Action::Say(builder.text(&PUZZLES.entrance, &[]));
        let rule = Rule::new(Trigger::Entered(ENTRANCE.to_owned()), vec![refusal]);
        builder.dungeon.rules_mut().push(rule);
    }
    Some(())
}

/// A single level is won by its stairs down, if it has them. Otherwise the last has the `prize`.
pub(super) fn make_exit(
    builder: &mut Builder,
    floor: &Floor,
    links: Links,
    prize: &str,
) -> Option<Exit> {
    let own = find(builder, &PUZZLES.stairs_down).filter(|it| floor.contains(it.cell));
    let mut farthest = Vec::from_iter(floor.cells.iter().rev().copied());
    let (place, id, goal, ending) = match (links.below, own) {
        (Some(_), _) => {
            farthest.retain(|cell| cell.level <= 0);
            let place = own.or_else(|| stand(builder, &PUZZLES.stairs_down, &farthest))?;
            (place, EXIT, &PUZZLES.seek_below, None)
        }
        (None, Some(place)) if links.above.is_none() => {
            (place, EXIT, &PUZZLES.descend, Some(&PUZZLES.descended))
        }
        (None, _) => {
            own.map(|place| builder.dungeon.grid_mut().take(place));
            let cells = own.map_or(farthest, |place| vec![place.cell]);
            (stand(builder, &PUZZLES.prize, &cells)?, PRIZE, &PUZZLES.seek, Some(&PUZZLES.found))
        }
    };
    link(builder, place, id, links.below.zip(Some(ENTRANCE)));
    if let Some(ending) = ending {
        let then = vec![Action::Say(builder.text(ending, &[("prize", prize)])), Action::Win];
        builder.dungeon.rules_mut().push(Rule::new(Trigger::Entered(id.to_owned()), then));
    }
    builder.needed.push(place.cell);
    Some(Exit { cell: place.cell, id, goal: Goal::new(builder.text(goal, &[("prize", prize)])) })
}
