//! The commands that resize and crop the map.

use super::{Editor, Outcome, Refusal, Warning};
use crate::dungeon::{Losses, Margins};

impl Editor {
    /// The margins of a crop: to the selection, or to what is in use, unless the map is blank.
    pub fn crop_margins(&self) -> Option<Margins> {
        let area = self.state.selection.bounds().or_else(|| self.dungeon().used_area())?;
        Some(Margins::cropping(self.dungeon().grid().size(), area))
    }

    pub(super) fn resize(&mut self, name: &str, margins: Margins, confirmed: bool) -> Outcome {
        let losses = Some(Losses::of(self.dungeon(), margins)?).filter(|losses| !losses.is_empty());
        if let Some(losses) = losses.clone().filter(|_| !confirmed) {
            return Err(Refusal::WouldLose(losses));
        }
        self.edit_freely(name, |state| {
            state.dungeon.resize(margins)?;
            let map = state.dungeon.grid().size();
            let moved = state.selection.cells().map(|cell| margins.moved(cell));
            state.select(moved.filter(|&cell| map.contains(cell)).collect());
            state.inspected = state.inspected.map(|cell| margins.moved(cell));
            state.probe = None;
            Ok(())
        })?;
        Ok(losses.map(Warning::Lost))
    }
}
