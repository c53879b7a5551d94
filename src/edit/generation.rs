//! Fills the map or the selection from the generator.

use std::sync::Arc;

use super::Refusal;
use super::state::EditState;
use crate::dungeon::{Mode, Target};
use crate::generate::Recipe;
use crate::grid::{Region, Size};

pub(super) fn generate(state: &mut EditState, recipe: &Recipe) -> Result<(), Refusal> {
    if state.selection.is_empty() {
        return generate_map(state, recipe, state.dungeon.grid().size());
    }
    recipe.fill(&mut state.dungeon, state.selection.cells());
    Ok(())
}

/// A map that is replaced whole takes its objects, routes, notes, rules and goals with it, but not
/// its texts and dialogues.
pub(super) fn generate_map(
    state: &mut EditState,
    recipe: &Recipe,
    size: Size,
) -> Result<(), Refusal> {
    let new = recipe.generate(size)?;
    state.select(Region::default());
    state.automatic_light = None;
    let dungeon = &mut state.dungeon;
    dungeon.grid_mut().clone_from(new.grid());
    let (ours, theirs) = (dungeon.details_mut(), new.details().clone());
    (ours.routes, ours.notes, ours.ambient) = (theirs.routes, theirs.notes, theirs.ambient);
    (ours.rules, ours.goals) = (theirs.rules, theirs.goals);
    let dialogues = Arc::make_mut(&mut ours.dialogues);
    dialogues.retain(|old| theirs.dialogues.iter().all(|new| new.name != old.name));
    dialogues.extend(theirs.dialogues.iter().cloned());
    ours.objects = Default::default();
    ours.tiled.iter_mut().for_each(|map| map.stated = None);
    ours.games.move_pins(|_| None);
    ours.games.retain_references(Target::Element, |_| false);
    // A place that was generated for no game in particular leaves the dungeon's game as it is.
    if theirs.mode != Mode::default() {
        ours.mode = theirs.mode;
        ours.games.take_generated(theirs.mode, theirs.games);
    }
    for (text, generated) in [(&mut ours.name, theirs.name), (&mut ours.story, theirs.story)] {
        if text.is_empty() {
            *text = generated;
        }
    }
    dungeon.name_rooms(new.room_labels().into_iter().map(|label| (label.cell, label.name)));
    dungeon.forget_removed_routes();
    Ok(())
}
