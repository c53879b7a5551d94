//! The commands that work on what is selected or inspected: copy, turn, delete, fill and enclose.

use super::state::{EditState, entry};
use super::{Command, Editor, ElementEdit, ObjectEdit, Options, Outcome, Refusal, RouteEdit, Tool};
use super::{floating, tools};
use crate::catalog::{Group, TileKind};
use crate::dungeon::{Clip, Dungeon, Orientation};
use crate::grid::{Place, Region, Zone};

impl Editor {
    /// A copy of the selection, which is pasted on a storey as it lies on the one in hand.
    pub fn copy_of_selection(&self) -> Option<Clip> {
        Some(Clip::copy_with_corner(self.dungeon(), &self.state.selection, self.level())?.0)
    }

    /// The topmost thing that stands or hangs in the inspected cell, if the select tool is active.
    fn inspected_element(&self) -> Option<Place> {
        let elements =
            self.dungeon().grid().elements_at(self.state.inspected?).map(|(place, _)| place);
        let standing = elements.filter(|place| matches!(place.zone, Zone::Center | Zone::Top));
        standing.last().filter(|_| self.tool == Tool::Select && self.state.selection.is_empty())
    }

    pub(super) fn turn(&mut self, orientation: Orientation) -> Result<(), Refusal> {
        let facing = |at| Some((at, self.dungeon().grid().element(at)?.facing()));
        match (self.tool, self.inspected_element().and_then(facing)) {
            (_, Some((place, facing))) => {
                let edit = ElementEdit::Face(orientation.direction(facing));
                self.dispatch(Command::Element(place, edit))?;
            }
            (Tool::Select, _) => {
                let name = if orientation.is_mirrored() { "Mirror" } else { "Rotate" };
                self.edit(name, |state| floating::reorient(state, orientation))?;
            }
            (Tool::Stamp, _) => {
                self.clip = Some(self.clip().ok_or(Refusal::NoClip)?.oriented(orientation))
            }
            _ if let Some(tile) = self.dungeon().catalog().tile(&self.options.kind) => {
                // An isometric picture can only be mirrored.
                let is_isometric = self.dungeon().catalog().tilesets().isometric;
                let id = if is_isometric { Orientation::MIRROR_EAST_WEST } else { orientation }
                    .tile(tile.id);
                self.options.kind =
                    self.dungeon().catalog().tile_kind(TileKind { id, ..tile }).name().to_owned();
            }
            _ => self.options.facing = orientation.direction(self.options.facing),
        }
        Ok(())
    }

    pub(super) fn delete(&mut self) -> Outcome {
        let route = self.state.active_route.filter(|_| self.tool == Tool::Route);
        if let Some(index) = route {
            let last = self.dungeon().routes()[index].waypoints.len().saturating_sub(1);
            self.dispatch(Command::Route(index, RouteEdit::RemoveWaypoint(last)))
        } else if let Some(index) = self.state.object.filter(|_| self.tool == Tool::Object) {
            self.dispatch(Command::Object(index, ObjectEdit::Remove))
        } else if let Some(place) = self.inspected_element() {
            self.dispatch(Command::Element(place, ElementEdit::Remove))
        } else {
            self.delete_selection("Delete", |before, state| {
                state.dungeon.forget_removed_routes();
                state.dungeon.forget_removed_elements(before);
            })
            .map(|()| None)
        }
    }

    pub(super) fn delete_selection(
        &mut self,
        name: &str,
        drop_references: impl FnOnce(&Dungeon, &mut EditState),
    ) -> Result<(), Refusal> {
        let selection = self.state.selected()?;
        self.edit(name, |state| {
            let before = state.dungeon.clone();
            state.dungeon.delete_region(&selection);
            state.object = None;
            drop_references(&before, state);
            state.select(Region::default());
            Ok(())
        })
    }

    pub(super) fn fill_selection(&mut self) -> Result<(), Refusal> {
        let Options { kind, facing, .. } = self.options.clone();
        if entry(self.dungeon().catalog(), &kind)?.definition().group == Group::Wall {
            return self.enclose_selection(&kind);
        }
        let cells = Vec::from_iter(self.state.selected()?.cells());
        self.paint("Fill selection", |state| tools::fill(&mut state.dungeon, &cells, &kind, facing))
    }

    pub(super) fn enclose_selection(&mut self, wall: &str) -> Result<(), Refusal> {
        let selection = self.state.selected()?;
        self.paint(Tool::Enclose.definition().title, |state| {
            tools::enclose(&mut state.dungeon, &selection, wall)
        })
    }
}
