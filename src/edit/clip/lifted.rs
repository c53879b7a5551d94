//! Moving and turning the selection in place. Each move starts again from how things were before
//! the first, so the selection can pass over other things and leave them whole.

use std::sync::Arc;

use super::{Clip, Orientation, carry, fitted, vacate};
use crate::dungeon::Dungeon;
use crate::edit::property_index::PropertyIndex;
use crate::edit::state::EditState;
use crate::edit::{Refusal, Region};
use crate::grid::{Area, Cell};

#[derive(Clone, Debug)]
pub(in crate::edit) struct Lifted {
    /// The dungeon and the selection before the first move.
    origin: Dungeon,
    properties: PropertyIndex,
    region: Region,
    clip: Clip,
    area: Area,
    /// Whether the original stays where it is.
    copies: bool,
    orientation: Orientation,
    /// Where the clip's north-west corner is wanted. Near the map's edge, it may not fit there.
    corner: Cell,
}

/// Moves the selection, or a copy of it, as far as the map allows.
pub(in crate::edit) fn shift(
    work: &mut EditState,
    east: i32,
    south: i32,
    copies: bool,
) -> Result<(), Refusal> {
    let mut lifted = Lifted::of(work, copies)?;
    let (size, map) = (lifted.orientation.size(lifted.clip.size()), work.dungeon.grid().size());
    lifted.corner = fitted(size, fitted(size, lifted.corner, map)?.offset(east, south), map)?;
    lifted.put_down(work)
}

/// Turns or mirrors the selection about its middle.
pub(in crate::edit) fn reorient(work: &mut EditState, change: Orientation) -> Result<(), Refusal> {
    let mut lifted = Lifted::of(work, false)?;
    let old = lifted.orientation.size(lifted.clip.size());
    let new = change.size(old);
    // Halves round towards zero, so a second turn takes back what the first shifted.
    lifted.corner =
        lifted.corner.offset((old.width() - new.width()) / 2, (old.height() - new.height()) / 2);
    lifted.orientation = lifted.orientation.then(change);
    lifted.put_down(work)
}

impl Lifted {
    fn of(work: &EditState, copies: bool) -> Result<Self, Refusal> {
        if let Some(lifted) = work.lifted.as_deref().filter(|_| !copies) {
            return Ok(lifted.clone());
        }
        let (clip, area) =
            Clip::cut_out(&work.dungeon, &work.selection).ok_or(Refusal::NoSelection)?;
        Ok(Self {
            origin: work.dungeon.clone(),
            properties: work.properties.clone(),
            region: work.selection.clone(),
            clip,
            area,
            copies,
            orientation: Orientation::default(),
            corner: area.min(),
        })
    }

    fn put_down(self, work: &mut EditState) -> Result<(), Refusal> {
        let mut clip = self.clip.oriented(self.orientation);
        let corner = fitted(clip.size(), self.corner, self.origin.grid().size())?;
        let moved = |cell: Cell| {
            let local = cell.offset(-self.area.min().x, -self.area.min().y);
            let local = self.orientation.cell(local, self.clip.size());
            corner.offset(local.x, local.y)
        };
        (work.dungeon, work.properties) = (self.origin.clone(), self.properties.clone());
        if (corner, self.orientation) == (self.area.min(), Orientation::default()) {
            // It is back where it was, down to who owns each wall.
        } else if self.copies {
            clip.paste(work, corner);
        } else {
            vacate(&mut work.dungeon, &self.region);
            clip.make_way(&mut work.dungeon, corner);
            clip.put_blocks(work, corner);
            carry(&mut work.dungeon, |cell| self.region.contains(cell), moved);
        }
        work.selection = self.region.cells().map(moved).collect();
        work.lifted = Some(Arc::new(self));
        Ok(())
    }
}
