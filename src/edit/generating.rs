//! Fills the map or the selection from the generator.

use super::Refusal;
use super::work::Work;
use crate::generate::Recipe;

pub(super) fn generate(work: &mut Work, recipe: &Recipe) -> Result<(), Refusal> {
    let dungeon = &mut work.dungeon;
    if !work.selection.is_empty() {
        recipe.fill(dungeon, work.selection.cells());
        return Ok(());
    }
    // A map that is replaced whole takes its routes and notes with it, but not its texts.
    let new = recipe.generate(dungeon.grid().size())?;
    dungeon.grid_mut().clone_from(new.grid());
    let (ours, theirs) = (dungeon.details_mut(), new.details().clone());
    (ours.routes, ours.notes, ours.ambient) = (theirs.routes, theirs.notes, theirs.ambient);
    for (text, generated) in [(&mut ours.name, theirs.name), (&mut ours.story, theirs.story)] {
        if text.is_empty() {
            *text = generated;
        }
    }
    Ok(())
}
