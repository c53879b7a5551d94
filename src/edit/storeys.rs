//! The storey in hand, and the commands that add, copy and remove storeys.
//!
//! The storey in hand may be one past the top or the bottom. An edit is made on a dungeon that has
//! it, and the document gets it only if something is put there.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::fill::is_indoors;
use super::layering::Scope;
use super::state::EditState;
use super::{Editor, Outcome, Refusal, Tool, openings};
use crate::dungeon::{Clip, Dungeon, Enclosures, PropertyIndex};
use crate::grid::{Area, Cell, Region, Trait};

/// A change at the storey in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StoreyEdit {
    InsertAbove,
    InsertBelow,
    /// The copy goes next to it, away from the ground.
    Duplicate,
    Remove,
}

impl EditState {
    /// The levels that can be in hand: the map's, and one more each way if it has room for that.
    pub fn reachable_levels(&self) -> RangeInclusive<i32> {
        let (size, (lowest, highest)) =
            (self.dungeon.grid().size(), self.dungeon.grid().levels().into_inner());
        let fits = |levels| i32::from(size.with_levels(levels).is_ok());
        lowest - fits(lowest - 1..=highest)..=highest + fits(lowest..=highest + 1)
    }

    /// Takes the storey on `level` in hand, or the nearest that can be.
    pub fn go_to_storey(&mut self, level: i32) {
        let (lowest, highest) = self.reachable_levels().into_inner();
        let level = level.clamp(lowest, highest);
        self.level = level;
        self.inspected = self.inspected.map(|cell| cell.on(level));
        let is_elsewhere = |index: &mut usize| {
            self.dungeon.object(*index).is_some_and(|it| !it.point_levels().contains(&level))
        };
        self.is_drawing &= self.object.take_if(is_elsewhere).is_none();
    }

    /// `region`, which is on the storey in hand, through every storey.
    pub fn through_storeys(&self, region: &Region) -> Region {
        let Some(bounds) = region.bounds() else { return Region::default() };
        let is_inside = |cell: Cell| bounds.levels().any(|level| region.contains(cell.on(level)));
        Region::within(bounds.union(bounds.through(self.dungeon.grid().levels())), is_inside)
    }

    /// Gives its dungeon the storey in hand, and the one that is `more` above that.
    pub fn add_spare_storeys(&mut self, more: i32) {
        // Past the limits, the edit is refused as off the map.
        _ = self.dungeon.grid_mut().extend_to(self.level);
        _ = self.dungeon.grid_mut().extend_to(self.level + more);
    }
}

/// Gives `draft` and the result, which is otherwise `before`, the same storeys, so that their cells
/// can be compared.
pub(super) fn aligned<'a>(
    before: &'a Dungeon,
    draft: &mut Dungeon,
) -> Result<Cow<'a, Dungeon>, Refusal> {
    let (levels, mut before) =
        (before.grid().area().union(draft.grid().area()).levels(), Cow::Borrowed(before));
    draft.grid_mut().set_levels(levels.clone())?;
    if before.grid().levels() != levels {
        before.to_mut().grid_mut().set_levels(levels)?;
    }
    Ok(before)
}

impl Editor {
    /// The storey in hand, which the tools work on.
    pub fn level(&self) -> i32 {
        self.state.level
    }

    /// The levels that [`Command::GoToStorey`](super::Command::GoToStorey) goes to.
    pub fn reachable_levels(&self) -> RangeInclusive<i32> {
        self.state.reachable_levels()
    }

    /// Whether a roof is being painted, which goes on any storey.
    pub fn paints_roof(&self) -> bool {
        self.paints(Trait::Roof)
    }

    fn paints(&self, one: Trait) -> bool {
        let entry = || self.dungeon().catalog().get(&self.options.kind);
        self.tool == Tool::Paint && entry().is_some_and(|it| it.kind().has(one))
    }

    /// What a stroke starts from. It has the storeys that the tool builds on, so that the preview
    /// has the same ones at every move, and the renderer can keep what it has drawn.
    pub(super) fn stroke_base(&self) -> EditState {
        let mut base = self.state.clone();
        base.add_spare_storeys(match self.tool {
            Tool::Stairs if self.options.stairs_down => -1,
            Tool::Stairs | Tool::Bridge => 1,
            _ => self.paints(Trait::Ladder).into(),
        });
        base
    }

    /// All that Select all selects.
    pub(super) fn selectable_area(&self) -> Area {
        let grid = self.dungeon().grid();
        if self.options.through_storeys { grid.area() } else { grid.area().on(self.level()) }
    }

    pub(super) fn edit_storey(&mut self, edit: StoreyEdit) -> Outcome {
        let (level, grid) = (self.level(), self.dungeon().grid());
        let is_spare = !grid.levels().contains(&level);
        let (name, new) = match edit {
            StoreyEdit::InsertAbove | StoreyEdit::InsertBelow if is_spare => ("Add storey", level),
            StoreyEdit::InsertAbove => ("Add storey", level + i32::from(level >= 0)),
            StoreyEdit::InsertBelow => ("Add storey", level - i32::from(level <= 0)),
            _ if is_spare => return Err(Refusal::EmptyStorey),
            StoreyEdit::Duplicate => ("Copy storey", if level < 0 { level - 1 } else { level + 1 }),
            StoreyEdit::Remove if !grid.has_storeys() => return Err(Refusal::OnlyStorey),
            StoreyEdit::Remove => ("Remove storey", level),
        };
        self.edit_freely(name, |state| {
            state.select(Region::default());
            (state.probe, state.object, state.is_drawing) = (None, None, false);
            let dungeon = &mut state.dungeon;
            match edit {
                StoreyEdit::Remove => dungeon.remove_storey(level).map_err(Refusal::past_limit)?,
                _ => dungeon.insert_storey(new)?,
            }
            let (lowest, highest) = dungeon.grid().levels().into_inner();
            let warning =
                if edit == StoreyEdit::Duplicate { copy(dungeon, level, new)? } else { None };
            state.go_to_storey(new.clamp(lowest, highest));
            Ok(warning)
        })
    }
}

/// Fills the empty storey on `to` from the one on `from`. Of the ground, it leaves the open country
/// round the rooms behind.
fn copy(dungeon: &mut Dungeon, from: i32, to: i32) -> Outcome {
    let (before, mut enclosures) = (dungeon.clone(), Enclosures::of(dungeon));
    let (grid, area) = (before.grid(), before.grid().area().on(from));
    let is_outdoors = |cell| grid.block(cell).ground_traits().has(Trait::Outdoors);
    let is_room = |&cell: &Cell| {
        (is_indoors(grid.block(cell)) || before.is_stairwell(cell)) && enclosures.contains(cell)
    };
    let rooms = (from == 0 && area.cells().any(is_outdoors))
        .then(|| area.cells().filter(is_room).collect());
    let region = rooms.filter(|it: &Region| !it.is_empty()).unwrap_or_else(|| area.into());
    if let Some((clip, corner)) = Clip::copy_with_corner(&before, &region, from) {
        clip.paste(dungeon, &PropertyIndex::of(grid), corner.on(to))?;
    }
    openings::finish(&before, dungeon, Scope::All)
}
