//! Fills the map or the selection from the generator.

use super::state::EditState;
use super::{Refusal, Region};
use crate::dungeon::Mode;
use crate::generate::Recipe;
use crate::grid::Size;

pub(super) fn generate(work: &mut EditState, recipe: &Recipe) -> Result<(), Refusal> {
    if work.selection.is_empty() {
        return generate_map(work, recipe, work.dungeon.grid().size());
    }
    recipe.fill(&mut work.dungeon, work.selection.cells());
    Ok(())
}

/// A map that is replaced whole takes its routes and notes with it, but not its texts.
pub(super) fn generate_map(
    work: &mut EditState,
    recipe: &Recipe,
    size: Size,
) -> Result<(), Refusal> {
    let new = recipe.generate(size)?;
    work.select(Region::default());
    work.automatic_light = None;
    let dungeon = &mut work.dungeon;
    dungeon.grid_mut().clone_from(new.grid());
    let (ours, theirs) = (dungeon.details_mut(), new.details().clone());
    (ours.routes, ours.notes, ours.ambient) = (theirs.routes, theirs.notes, theirs.ambient);
    if theirs.mode == Mode::Quest {
        (ours.mode, ours.quest) = (theirs.mode, theirs.quest.clone());
    }
    if theirs.mode == Mode::Defense {
        (ours.mode, ours.defense.waves) = (theirs.mode, theirs.defense.waves);
    }
    for (text, generated) in [(&mut ours.name, theirs.name), (&mut ours.story, theirs.story)] {
        if text.is_empty() {
            *text = generated;
        }
    }
    (ours.quest.objectives, ours.quest.exit) = (theirs.quest.objectives, theirs.quest.exit);
    ours.quest.rooms = theirs.quest.rooms;
    super::waves::release_lost_routes(dungeon);
    Ok(())
}
