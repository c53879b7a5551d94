//! A dungeon as its players may see it. Every format is given this in place of the real one, so
//! that none can leak a secret.

mod backfill;
mod dead_ends;
mod doors;
mod hidden_cells;
mod layers;
mod rules;
mod search;
mod stairs;
mod storeys;

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::{Options, Warning};
use crate::catalog::Catalog;
use crate::dungeon::Dungeon;
use crate::grid::{Cell, Element, Grid, Properties, Trait};
pub(super) use doors::{has_secret_door, with_secret_doors_walled};
pub(super) use rules::{at_start, is_spawner};

/// What players have to find or meet, or never see.
const UNSEEN: [Trait; 6] =
    [Trait::Figure, Trait::Marker, Trait::Secret, Trait::Trap, Trait::Key, Trait::Treasure];

/// Why no players' copy can be made that is sure to keep the secrets.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum SecretsError {
    #[error(
        "the map has no start and no stairs up, so it is not known which side of the secret door \
         at {0} the players may see; add a start marker where they come in"
    )]
    NoEntrance(Cell),
    #[error(
        "the map has no start, and the players could come in at {0} or at {1}, with a secret \
         between the two; add a start marker where they come in"
    )]
    TwoEntrances(Cell, Cell),
    #[error(
        "the map has no start and no stairs up, so it is not known whether the players may see \
         {0} before a rule takes them there; add a start marker where they come in"
    )]
    NoEntranceBeforeRule(Cell),
    #[error(
        "the kind {0:?} at {1} is unknown, so it may be a secret that players mustn't see; \
         restore its pack, or erase it"
    )]
    UnknownKind(String, Cell),
}

/// What a file written with `options` may show of `dungeon`.
pub(super) fn visible<'a>(
    dungeon: &'a Dungeon,
    options: &Options,
) -> Result<(Cow<'a, Dungeon>, Vec<Warning>), SecretsError> {
    if !options.player {
        return Ok((Cow::Borrowed(dungeon), Vec::new()));
    }
    let (grid, warnings) = without_secrets(dungeon)?;
    // It is built up from nothing, so whatever a dungeon comes to hold stays out until it is let in.
    let mut shown = Dungeon::new(grid).with_bound_catalog(dungeon.catalog().clone());
    shown.set_name(dungeon.name());
    shown.set_ambient(dungeon.ambient());
    shown.set_cell_size(dungeon.cell_size());
    layers::copy(dungeon, &mut shown);
    Ok((Cow::Owned(shown), warnings))
}

/// The map of `dungeon` as players know it, at the same size, so that the two line up.
fn without_secrets(dungeon: &Dungeon) -> Result<(Grid, Vec<Warning>), SecretsError> {
    check_kinds(dungeon.grid(), dungeon.catalog())?;
    let (arrivals, dungeon) = (rules::secret_arrivals(dungeon), &at_start(dungeon));
    let (real, catalog) = (dungeon.grid(), dungeon.catalog());
    let (mut hidden, unlinked) = search::hidden_rooms(real, &arrivals)?;
    dead_ends::hide(real, &mut hidden);
    if real.has_storeys() {
        storeys::hide_openings(real, &mut hidden);
    }
    let mut grid = backfill::without(dungeon, hidden.clone());
    storeys::remove_ladders(real, &hidden, &mut grid);
    storeys::mend_roofs(real, &hidden, &mut grid);
    grid.replace(real.area().cells(), |block| {
        let seen = |(zone, element)| Some((zone, player_view(element, catalog)?));
        block.elements().filter_map(seen).collect()
    });
    if real.has_storeys() {
        storeys::trim(&mut grid);
    }
    let warning = unlinked.first().and_then(|first| {
        let rest = format!(
            "with no known way in, as at {first}; to show one, make stairs that the players know \
             lead there"
        );
        Warning::counted("left out", unlinked.len(), "area", &rest)
    });
    Ok((grid, Vec::from_iter(warning)))
}

fn check_kinds(grid: &Grid, catalog: &Catalog) -> Result<(), SecretsError> {
    let mut checked = FxHashSet::default();
    for (cell, block) in grid.blocks().filter(|&(_, block)| checked.insert(block)) {
        let mut names = block.elements().map(|(_, element)| element.kind().name());
        if let Some(name) = names.find(|name| !catalog.knows(name) && catalog.tile(name).is_none())
        {
            return Err(SecretsError::UnknownKind(name.to_owned(), cell));
        }
    }
    Ok(())
}

/// `element` with no text, no lock and no content, if it is seen at all.
fn player_view(element: &Element, catalog: &Catalog) -> Option<Element> {
    let seen = Properties { doused: element.properties().doused, ..Properties::default() };
    let bare = catalog.untrapped(element).with_properties(|all| *all = seen);
    is_seen(&bare).then_some(bare)
}

fn is_seen(element: &Element) -> bool {
    // Collision is where the walls are.
    let is_collision = element.layer().is_some() && element.has(Trait::BlocksWalking);
    !is_spawner(element)
        && !UNSEEN.iter().any(|&one| element.has(one) && !(one == Trait::Marker && is_collision))
}

#[cfg(test)]
mod tests;
