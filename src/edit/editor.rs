//! The editor's state: what panels draw, and how edits become steps of history.

use std::sync::Arc;

use super::automatic_light::AutomaticLight;
use super::derived::Derived;
use super::history::Label;
use super::layering::{self, Scope};
use super::project::Siblings;
use super::routes::RouteLegs;
use super::state::EditState;
use super::stroke::{LARGEST_PREVIEW, Stroke};
use super::{Command, Highlight, History, Options, Pointer};
use super::{Inspection, Probe, Refusal, Revision, Tool, Warning, openings};
use crate::dungeon::{Clip, Dungeon, PropertyIndex};
use crate::grid::{Area, Cell, Place, Region};

const POSTPONED: &str = "That is too large to preview. It is done when you let go.";

/// A document that is being edited. Read it with the methods here, and change it with
/// [`run`](Self::run).
pub struct Editor {
    pub(super) state: EditState,
    pub(super) history: History,
    pub(super) tool: Tool,
    pub(super) options: Options,
    pub(super) clip: Option<Clip>,
    pub(super) legs: RouteLegs,
    /// The drag in progress, or the preview under the cursor.
    pub(super) stroke: Option<Stroke>,
    pub(super) hover: Option<Pointer>,
    /// What the last command's edit had to say.
    pub(super) warning: Option<Warning>,
    pub(super) siblings: Option<Siblings>,
    pub(super) last_cell: Option<Cell>,
    pub(super) inspection: Inspection,
    pub(super) derived: Derived,
    began_blank: bool,
}

impl Editor {
    /// Edits `dungeon`, which counts as saved.
    pub fn new(dungeon: Dungeon) -> Self {
        let began_blank = dungeon.used_area().is_none();
        let automatic_light = AutomaticLight::of_blank(&dungeon).filter(|_| began_blank);
        Self {
            state: EditState { automatic_light, ..EditState::new(dungeon) },
            history: History::new(),
            tool: Tool::Room,
            options: Options::default(),
            clip: None,
            legs: RouteLegs::default(),
            stroke: None,
            hover: None,
            warning: None,
            siblings: None,
            last_cell: None,
            inspection: Inspection::default(),
            derived: Derived::default(),
            began_blank,
        }
    }

    /// Edits another dungeon, keeping the tool, its options, the clip and the storey.
    pub fn open(&mut self, dungeon: Dungeon) {
        let old = std::mem::replace(self, Self::new(dungeon));
        self.continue_from(&old);
    }

    /// Goes on from `old`, which had another dungeon: with its tool, options, clip and storey.
    pub(crate) fn continue_from(&mut self, old: &Self) {
        (self.tool, self.clip) = (old.tool, old.clip.clone());
        self.options = Options { layer: None, ..old.options.clone() };
        self.state.level = old.state.level;
        self.inspection.count = old.inspection.count;
        self.sync_with_document();
    }

    /// A cheap copy, for another thread to run commands on. It takes the cache of route searches.
    pub(crate) fn snapshot(&mut self) -> Self {
        Self {
            state: self.state.clone(),
            history: self.history.clone(),
            options: self.options.clone(),
            clip: self.clip.clone(),
            legs: std::mem::take(&mut self.legs),
            stroke: self.stroke.clone(),
            warning: self.warning.clone(),
            siblings: self.siblings.clone(),
            derived: self.derived.clone(),
            ..*self
        }
    }

    /// Whether `command` is sure to take less than a frame: all that it can touch is small.
    pub(crate) fn is_quick(&self, command: &Command) -> bool {
        let grids = self.clip.iter().map(Clip::dungeon).chain([self.dungeon()]).map(Dungeon::grid);
        let brings_more = matches!(
            command,
            Command::Undo
                | Command::Redo
                | Command::JumpTo(_)
                | Command::Paste(Some(_))
                | Command::Generate(_)
                | Command::GenerateMap(..)
                | Command::Resize { .. }
                | Command::AddPack(_)
        );
        !brings_more && grids.into_iter().all(|grid| grid.cell_count() <= LARGEST_PREVIEW)
    }

    /// Takes the clip of `other`, which is the editor that the user comes from.
    pub(crate) fn take_clip_of(&mut self, other: &Self) {
        self.clip.clone_from(&other.clip);
        self.sync_with_document();
    }

    /// Inspects the block of `place`, as a click on that element would.
    pub(super) fn inspect_element(&mut self, place: Place) {
        (self.state.inspected, self.state.object) = (Some(place.cell), None);
        self.inspection = Inspection { count: self.inspection.count + 1, element: Some(place) };
        self.state.drop_stale();
    }

    /// Notes that the state called `revision` is now in the file.
    pub fn mark_saved(&mut self, revision: Revision) {
        self.history.mark_saved(Some(revision));
    }

    /// Notes that no file holds any state of the document, as when it was recovered after a crash.
    pub fn mark_unsaved(&mut self) {
        self.history.mark_saved(None);
    }

    /// The document: what is saved and played.
    pub fn dungeon(&self) -> &Dungeon {
        &self.state.dungeon
    }

    /// The document with the preview or the stroke so far applied: what is drawn.
    pub fn draft(&self) -> &Dungeon {
        &self.previewed().dungeon
    }

    /// The document with the draft's spare storeys, but none of its changes: what is picked from.
    pub fn undrafted(&self) -> &Dungeon {
        self.stroke.as_ref().map_or(self.dungeon(), |stroke| &stroke.base.dungeon)
    }

    /// Whether the dungeon was empty when it was opened, or last read again.
    pub fn began_blank(&self) -> bool {
        self.began_blank
    }

    /// The cells and sides to mark under the cursor.
    pub fn highlight(&self) -> Option<&Highlight> {
        self.stroke.as_ref().map(|stroke| &stroke.highlight)
    }

    /// The bounds of a stroke that is too large to preview.
    pub fn unpreviewed_area(&self) -> Option<Area> {
        self.stroke.as_ref().filter(|stroke| stroke.is_postponed)?.highlight.cells.bounds()
    }

    /// One line on what the tool would do here, or why it would not.
    pub fn hint(&self) -> String {
        let message = |stroke: &Stroke| {
            let postponed = (stroke.is_postponed && self.is_dragging()).then(|| POSTPONED.into());
            stroke.refusal.as_ref().map(Refusal::to_string).or(postponed).or(stroke.hint.clone())
        };
        let said = self
            .stroke
            .as_ref()
            .and_then(message)
            .or_else(|| Some(self.state.target_pick.as_ref()?.hint()));
        said.unwrap_or_else(|| self.tool.definition().hint.into())
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn tool(&self) -> Tool {
        self.tool
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// What was last copied, or the current stamp.
    pub fn clip(&self) -> Option<&Clip> {
        self.clip.as_ref()
    }

    /// The selection, as a drag in progress has it.
    pub fn selection(&self) -> &Region {
        &self.pressed().map_or(&self.state, |stroke| &stroke.draft).selection
    }

    /// The route that the route tool adds to. There is one whenever the dungeon has any.
    pub fn active_route(&self) -> Option<usize> {
        self.state.active_route
    }

    /// The cell that the inspector shows.
    pub fn inspected(&self) -> Option<Cell> {
        self.state.inspected
    }

    /// The place of the selected object among those of the draft.
    pub fn selected_object(&self) -> Option<usize> {
        self.pressed().map_or(&self.state, |stroke| &stroke.draft).object
    }

    /// The last click with the select or the note tool.
    pub fn inspection(&self) -> Inspection {
        self.inspection
    }

    /// The probe. Until its far end is chosen, that follows the cursor.
    pub fn probe(&self) -> Option<Probe> {
        self.previewed().probe
    }

    /// Whether a button is down on the map.
    pub fn is_dragging(&self) -> bool {
        self.pressed().is_some()
    }

    fn pressed(&self) -> Option<&Stroke> {
        self.stroke.as_ref().filter(|stroke| stroke.button.is_some())
    }

    fn previewed(&self) -> &EditState {
        self.stroke.as_ref().map_or(&self.state, |stroke| &stroke.draft)
    }

    /// [`Self::edit_freely`], for a change that must leave locked layers alone.
    pub(super) fn edit<T>(
        &mut self,
        label: impl Into<Label>,
        change: impl FnOnce(&mut EditState) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        self.edit_within(Scope::All, label, change)
    }

    /// The same for a change that builds on the chosen layer.
    pub(super) fn paint<T>(
        &mut self,
        label: &str,
        change: impl FnOnce(&mut EditState) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        self.edit_within(
            Scope::Layer(layering::paint_layer(self.dungeon(), self.options.layer)?),
            label,
            change,
        )
    }

    fn edit_within<T>(
        &mut self,
        scope: Scope,
        label: impl Into<Label>,
        change: impl FnOnce(&mut EditState) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let (result, warning) = self.edit_freely(label, |state| {
            let levels = state.dungeon.grid().levels();
            state.add_spare_storeys(0);
            let (before, result) = (state.dungeon.clone(), change(state)?);
            let warning = openings::finish(&before, &mut state.dungeon, scope)?;
            state.dungeon.drop_unused_storeys(levels);
            Ok((result, warning))
        })?;
        self.warning = warning.or(self.warning.take());
        Ok(result)
    }

    /// Runs `change` on a clone of the state, and unless it refuses, records the result as a step.
    pub(super) fn edit_freely<T>(
        &mut self,
        label: impl Into<Label>,
        change: impl FnOnce(&mut EditState) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let (mut draft, label) = (self.state.clone(), label.into());
        let is_retyped = self.history.undo_typed_name(&label, &mut draft.dungeon);
        draft.properties.update(self.dungeon().grid(), draft.dungeon.grid());
        let result = change(&mut draft);
        self.history.is_typing_refused = is_retyped && result.is_err();
        let result = result?;
        self.commit(draft, label);
        Ok(result)
    }

    /// A name that is refused in the end leaves the one from before the typing, and not half of itself.
    pub(super) fn end_typing(&mut self) {
        if let Some(label) = self.history.refused_typing() {
            _ = self.edit_freely(label, |_| Ok(()));
        }
        self.history.end_typing();
    }

    pub(super) fn commit(&mut self, mut draft: EditState, label: Label) {
        if let Some(light) = &mut draft.automatic_light {
            draft.dungeon.set_ambient(light.follow(draft.dungeon.grid()));
        }
        // A name that is being typed may be blank for a moment.
        draft.keeps_wires |= label.field.is_some();
        let removed = draft.remove_loose_wires(&self.state);
        self.warning = (removed > 0).then_some(Warning::WiresRemoved(removed));
        let (before, revision) = (self.state.dungeon.grid().clone(), self.history.revision());
        let selection = Some(self.state.selection.clone()).filter(|old| *old != draft.selection);
        let levels = [self.state.level, draft.level];
        self.history.record(&mut self.state.dungeon, &draft.dungeon, label, selection, levels);
        draft.wire_start.take_if(|_| self.history.revision() != revision);
        let floating = |state: &EditState| state.floating.as_ref().map(Arc::as_ptr);
        if self.history.revision() != revision && floating(&draft) == floating(&self.state) {
            // Any other edit ends the floating selection.
            draft.floating = None;
        }
        std::mem::swap(&mut draft.dungeon, &mut self.state.dungeon);
        std::mem::swap(&mut draft.properties, &mut self.state.properties);
        self.state = draft;
        self.state.properties.update(&before, self.state.dungeon.grid());
        self.sync_with_document();
    }

    /// Rebuilds what depends on the kinds, after the document took another catalog outside history.
    pub(super) fn sync_with_catalog(&mut self) {
        self.state.properties = PropertyIndex::of(self.dungeon().grid());
        self.state.floating = None;
        self.sync_with_document();
    }

    pub(super) fn jump_to(&mut self, position: usize) {
        let dungeon = self.dungeon();
        let objects = dungeon.objects().len();
        let (before, kinds) = (dungeon.grid().clone(), dungeon.catalog().clone());
        self.history.jump(position, &mut self.state);
        self.state.wire_start = None;
        let EditState { dungeon, properties, floating, object, .. } = &mut self.state;
        if !kinds.is(dungeon.catalog()) {
            let names = kinds.added().iter().map(|entry| entry.kind().name());
            for gone in names.filter(|name| dungeon.catalog().get(name).is_none()) {
                self.options.replace_kind(gone, None);
            }
        }
        properties.update(&before, dungeon.grid());
        *floating = None;
        object.take_if(|_| dungeon.objects().len() != objects);
        self.sync_with_document();
    }

    /// Updates the selection, the active route, the probe and the clip after the document changed.
    pub(super) fn sync_with_document(&mut self) {
        self.state.drop_stale();
        self.options.layer.take_if(|id| self.state.dungeon.details().layers.get(*id).is_none());
        if let Some(clip) = self.clip.as_mut().filter(|_| self.tool == Tool::Stamp) {
            clip.bind(self.state.dungeon.catalog());
        }
    }
}
