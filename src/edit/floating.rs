//! Moving and turning the selection in place. Each move starts again from how things were before
//! the first, so the selection can pass over other things and leave them whole.

use std::sync::Arc;

use super::state::EditState;
use super::{Refusal, openings, storeys};
use crate::dungeon::{Clip, Dungeon, Orientation, PropertyIndex};
use crate::grid::{Cell, LEVELS, Region, Size};

#[derive(Clone, Debug)]
pub(super) struct FloatingSelection {
    /// The dungeon and the selection before the first move.
    origin: Dungeon,
    properties: PropertyIndex,
    region: Region,
    clip: Clip,
    /// Where the clip's north-west corner was.
    source: Cell,
    /// Whether the original stays where it is.
    copies: bool,
    orientation: Orientation,
    /// Where the clip's north-west corner is wanted. Near the map's edge, it may not fit there.
    corner: Cell,
}

/// Moves the selection, or a copy of it, `by` so many columns, rows and storeys, or as far as the map
/// allows.
pub(super) fn shift(state: &mut EditState, by: Cell, copies: bool) -> Result<(), Refusal> {
    let mut floating = FloatingSelection::of(state, copies)?;
    let size = floating.orientation.size(floating.clip.size());
    let map = state.dungeon.grid().size();
    let corner = clamp_to_map(size, floating.corner, map)?;
    floating.corner = clamp_to_map(size, corner.offset(by.x, by.y), map)?;
    floating.corner.level += by.level.clamp(2 * LEVELS.start(), -2 * LEVELS.start());
    floating.place(state)
}

/// Turns or mirrors the selection about its middle.
pub(super) fn reorient(state: &mut EditState, change: Orientation) -> Result<(), Refusal> {
    let mut floating = FloatingSelection::of(state, false)?;
    let old = floating.orientation.size(floating.clip.size());
    let new = change.size(old);
    // Halves round towards zero, so a second turn takes back what the first shifted.
    floating.corner =
        floating.corner.offset((old.width() - new.width()) / 2, (old.height() - new.height()) / 2);
    floating.orientation = floating.orientation.then(change);
    floating.place(state)
}

impl FloatingSelection {
    fn of(state: &EditState, copies: bool) -> Result<Self, Refusal> {
        if let Some(floating) = state.floating.as_deref().filter(|_| !copies) {
            return Ok(floating.clone());
        }
        let (clip, source) = Clip::copy_with_corner(&state.dungeon, &state.selection, state.level)
            .ok_or(Refusal::NoSelection)?;
        Ok(Self {
            origin: state.dungeon.clone(),
            properties: state.properties.clone(),
            region: state.selection.clone(),
            clip,
            source,
            copies,
            orientation: Orientation::default(),
            corner: source,
        })
    }

    fn place(self, state: &mut EditState) -> Result<(), Refusal> {
        let mut clip = self.clip.oriented(self.orientation);
        let corner = clamp_to_map(clip.size(), self.corner, self.origin.grid().size())?;
        let moved = |cell: Cell| {
            let local = Clip::local(self.source, cell);
            Clip::on_map(corner, self.orientation.cell(local, self.clip.size()))
        };
        (state.dungeon, state.properties) = (self.origin.clone(), self.properties.clone());
        if (corner, self.orientation) == (self.source, Orientation::default()) {
            // It is back where it was, including which cell owns each wall.
        } else if self.copies {
            clip.paste(&mut state.dungeon, &state.properties, corner)?;
        } else {
            clip.add_storeys(&mut state.dungeon, corner)?;
            state.dungeon.clear_region(&self.region);
            clip.clear_target(&mut state.dungeon, corner);
            state.dungeon.move_field_cells(|cell| self.region.contains(cell).then(|| moved(cell)));
            clip.put_blocks(&mut state.dungeon, &state.properties, corner);
            state.dungeon.move_annotations(|cell| self.region.contains(cell), moved);
        }
        // A ladder's first trapdoor is only in the origin.
        openings::follow(
            &*storeys::aligned(&self.origin, &mut state.dungeon)?,
            &mut state.dungeon,
        )?;
        let cells = self.region.cells().map(moved);
        state.selection = cells.filter(|cell| LEVELS.contains(&cell.level)).collect();
        state.floating = Some(Arc::new(self));
        Ok(())
    }
}

/// The nearest place to `corner` at which a clip of this size is all on the map.
pub(super) fn clamp_to_map(clip: Size, corner: Cell, map: Size) -> Result<Cell, Refusal> {
    let (east, south) = (map.width() - clip.width(), map.height() - clip.height());
    if east < 0 || south < 0 {
        return Err(Refusal::ClipTooLarge { clip, map });
    }
    Ok(Cell::new(corner.x.clamp(0, east), corner.y.clamp(0, south)).on(corner.level))
}
