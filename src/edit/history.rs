//! The named steps that can be undone and redone, and which of them was saved.

use std::mem;
use std::sync::Arc;

use super::project::{IdRename, PendingChange, ProjectChange};
use super::state::EditState;
use super::{Declarer, FieldSlot, Patch};
use crate::dungeon::{Dungeon, Owner, Relocation};
use crate::grid::{Cell, LayerId, Place, Region};

/// Names one state of the document. Undoing to a state brings its revision back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Revision(u64);

/// Something that is typed or slid. Consecutive changes to one field make one step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Field {
    Name,
    Story,
    MapProperties,
    CellSize,
    /// The links that follow an id in another level.
    Links,
    /// Any setting of the kind with this name.
    Kind(String),
    Note(usize),
    RoomName(Cell),
    RoomNumber(Cell),
    RouteName(usize),
    RouteColour(usize),
    /// A setting of a game: its name, and where it is in any lists.
    Game(&'static str, [usize; 2]),
    /// Any part of an entry in one of a game's lists: what the list holds, and the entry's name.
    Entry(&'static str, String),
    Property(Place, &'static str),
    Layer(LayerId, &'static str),
    Object(usize, &'static str),
    /// Any part of a rule, a dialogue or a goal.
    Rule(Owner),
    DialogueName(usize),
    LineLabel {
        dialogue: usize,
        line: usize,
    },
    FirstLevel,
    /// A typed field's value.
    Value(FieldSlot),
    Declarations(Declarer),
    /// The dungeon's own properties.
    Custom,
}

impl Field {
    /// Whether it is a name that references follow.
    fn is_name(&self) -> bool {
        matches!(
            self,
            Self::Property(_, "id")
                | Self::Object(_, "name")
                | Self::RoomName(_)
                | Self::RouteName(_)
                | Self::DialogueName(_)
                | Self::LineLabel { .. }
        )
    }
}

/// What a step is called, and the field that it changed.
#[derive(Clone, Debug, Default)]
pub struct Label {
    pub name: String,
    pub field: Option<Field>,
}

impl Label {
    pub fn typing(name: &str, field: Field) -> Self {
        Self { name: name.to_owned(), field: Some(field) }
    }
}

impl From<&str> for Label {
    fn from(name: &str) -> Self {
        Self { name: name.to_owned(), field: None }
    }
}

#[derive(Clone, Debug)]
struct Step {
    name: String,
    revision: Revision,
    /// Undoes the step while it is done, and redoes it once it is undone.
    patch: Patch,
    /// The selection on the other side of the step, if the step changed it.
    selection: Option<Region>,
    /// The storey that was in hand on the other side of the step, and on this side.
    levels: [i32; 2],
    /// What `patch` does to ids.
    ids: Vec<IdRename>,
    /// What the rest of the project needs when `patch` is applied.
    change: Option<ProjectChange>,
}

/// Every step since the document was opened. Clones share the steps.
#[derive(Clone, Debug)]
pub struct History {
    done: Vec<Arc<Step>>,
    /// The next to redo is last.
    undone: Vec<Arc<Step>>,
    newest: Revision,
    saved: Option<Revision>,
    typing: Option<Field>,
    /// Whether what was last typed in that field was refused.
    pub(super) is_typing_refused: bool,
    /// What other levels have yet to follow.
    pub(super) renamed_ids: Vec<IdRename>,
    pub(super) pending: Vec<PendingChange>,
}

impl History {
    pub(super) fn new() -> Self {
        let (done, undone, newest, typing, renamed_ids, pending) = Default::default();
        Self {
            done,
            undone,
            newest,
            saved: Some(newest),
            typing,
            is_typing_refused: false,
            renamed_ids,
            pending,
        }
    }

    /// The names of all steps, oldest first, those that are undone included.
    pub fn steps(&self) -> impl Iterator<Item = &str> {
        self.done.iter().chain(self.undone.iter().rev()).map(|step| step.name.as_str())
    }

    /// How many of the steps are done.
    pub fn position(&self) -> usize {
        self.done.len()
    }

    /// The name of the step that undo would take back.
    pub fn next_undo(&self) -> Option<&str> {
        self.done.last().map(|step| step.name.as_str())
    }

    /// The name of the step that redo would bring back.
    pub fn next_redo(&self) -> Option<&str> {
        self.undone.last().map(|step| step.name.as_str())
    }

    /// The document's present state.
    pub fn revision(&self) -> Revision {
        self.done.last().map_or(Revision::default(), |step| step.revision)
    }

    /// Whether the document differs from what was last saved.
    pub fn is_unsaved(&self) -> bool {
        self.saved != Some(self.revision())
    }

    pub(super) fn mark_saved(&mut self, revision: Option<Revision>) {
        self.saved = revision;
        self.end_typing();
    }

    pub(super) fn relocate(&mut self, relocation: &Relocation, dungeon: &Dungeon) {
        for step in self.done.iter_mut().chain(&mut self.undone) {
            Arc::make_mut(step).patch.relocate(relocation, dungeon);
        }
    }

    /// The label of the name that is being typed, if its latest text was refused.
    pub(super) fn refused_typing(&self) -> Option<Label> {
        let field = self.typing.clone().filter(|_| self.is_typing_refused)?;
        Some(Label::typing(self.next_undo()?, field))
    }

    pub(super) fn end_typing(&mut self) {
        self.typing = None;
    }

    /// If `label` goes on with the typing of a name, takes `draft` back to before that began. The
    /// references then follow from the first name to the last, whatever it was in between. It returns
    /// whether it did.
    pub(super) fn undo_typed_name(&self, label: &Label, draft: &mut Dungeon) -> bool {
        let goes_on =
            label.field == self.typing && self.typing.as_ref().is_some_and(Field::is_name);
        self.done.last().filter(|_| goes_on).map(|step| step.patch.clone().apply(draft)).is_some()
    }

    /// Makes `document` equal to `after` as one step, or as none if it is so already.
    /// `selection` is the one that undo brings back, and `levels` were in hand before and after.
    pub(super) fn record(
        &mut self,
        document: &mut Dungeon,
        after: &Dungeon,
        label: Label,
        selection: Option<Region>,
        levels: [i32; 2],
    ) {
        let mut patch = Patch::between(document, after);
        if patch.is_empty() {
            return;
        }
        self.undone.clear();
        let continues = label.field.is_some() && label.field == self.typing;
        if let Some(earlier) = self.done.pop_if(|_| continues).map(Arc::unwrap_or_clone) {
            self.renamed_ids.extend(earlier.ids);
            earlier.patch.apply(document);
            patch = Patch::between(document, after);
            if patch.is_empty() {
                return self.end_typing();
            }
        }
        self.typing = label.field;
        self.newest.0 += 1;
        let renamed = patch.renamed_ids(document);
        let (ids, patch) = (IdRename::inverses(&renamed), patch.apply(document));
        self.renamed_ids.extend(renamed);
        let (name, revision) = (label.name, self.newest);
        let step = Step { name, revision, patch, selection, levels, ids, change: None };
        self.done.push(step.into());
    }

    /// Makes `change` a part of the step after `position`. If it left `document` as it was, it
    /// gets a step that has the same revision.
    pub(super) fn attach(
        &mut self,
        position: usize,
        change: &ProjectChange,
        document: &Dungeon,
        level: i32,
    ) {
        if self.position() == position {
            self.undone.clear();
            self.end_typing();
            self.done.push(Arc::new(Step {
                name: change.name().to_owned(),
                revision: self.revision(),
                patch: Patch::between(document, document),
                selection: None,
                levels: [level; 2],
                ids: Vec::new(),
                change: None,
            }));
        }
        if let Some(step) = self.done.last_mut() {
            Arc::make_mut(step).change = Some(change.inverse());
        }
    }

    /// Undoes or redoes until `position` steps are done, or as near to that as there are steps. It
    /// goes to the storey of the last one, so that the change is seen.
    pub(super) fn jump(&mut self, position: usize, state: &mut EditState) {
        let EditState { dungeon: document, selection, level, .. } = state;
        self.end_typing();
        while self.done.len() != position {
            let retreat = self.done.len();
            let (from, to) = if self.done.len() > position {
                (&mut self.done, &mut self.undone)
            } else {
                (&mut self.undone, &mut self.done)
            };
            let Some(step) = from.pop().map(Arc::unwrap_or_clone) else { break };
            *level = step.levels[0];
            self.renamed_ids.extend_from_slice(&step.ids);
            self.pending
                .extend(step.change.clone().map(|change| PendingChange { change, retreat }));
            to.push(Arc::new(Step {
                ids: IdRename::inverses(&step.ids),
                change: step.change.as_ref().map(ProjectChange::inverse),
                levels: [step.levels[1], step.levels[0]],
                patch: step.patch.apply(document),
                selection: step.selection.map(|other| mem::replace(selection, other)),
                ..step
            }));
        }
    }
}
