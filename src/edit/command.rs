//! The editor's commands.

use std::fmt::Debug;
use std::path::PathBuf;
use std::sync::Arc;

use super::history::{Field, Label};
use super::{
    ElementEdit, FieldEdit, FieldPick, Gesture, KindEdit, LabelEdit, LayerEdit, ObjectEdit,
    Options, Refusal, RouteEdit, RuleEdit, StoreyEdit, TargetPick, Tool,
};
use crate::catalog::Catalog;
use crate::dungeon::{
    Ambient, CellSize, Clip, Dungeon, LayerContent, Margins, Mode, Note, Orientation, Thing,
};
use crate::generate::Recipe;
use crate::grid::{Cell, LayerId, Place, Region, Size, Zone};

/// One thing for the editor to do. Each makes at most one step of history.
#[derive(Clone, Debug)]
pub enum Command {
    Pointer(Gesture),
    /// Cancels one thing: the stroke, the stamp tool, the probe, or the selection.
    Escape,

    Undo,
    Redo,
    /// Undoes or redoes until this many steps are done.
    JumpTo(usize),
    /// A field lost the focus, so more typing in it will be another step.
    EndTyping,

    UseTool(Tool),
    /// A click in the palette. The room, corridor, walls-round and scatter tools take a kind that
    /// they have a use for; otherwise the paint tool becomes active.
    ChooseKind(String),
    SetOptions(Box<Options>),
    /// Turns or mirrors the stamp, or with the select tool the selection or the
    /// inspected thing, or else the facing of what is painted.
    Turn(Orientation),

    /// Takes this storey in hand, or the nearest that can be.
    GoToStorey(i32),
    Storey(StoreyEdit),

    Select(Region),
    SelectAll,
    InvertSelection,
    /// It takes the cell's storey in hand.
    Inspect(Option<Cell>),
    /// Inspects its block, as a click on this element would.
    InspectElement(Place),
    /// Puts the selection in [`Editor::clip`](super::Editor::clip).
    Copy,
    Cut,
    /// Switches to the stamp tool with this clip, or with the last one.
    Paste(Option<Box<Clip>>),
    /// Deletes the selection, or with the route tool the active route's last waypoint, or with the
    /// select tool the topmost thing in the inspected cell.
    Delete,
    /// Moves the selection.
    Nudge {
        east: i32,
        south: i32,
    },
    /// Moves the selection up by this many storeys, and goes with it.
    Lift(i32),
    /// Paints the chosen kind all over the selection, or if it is a wall, round it.
    FillSelection,
    /// Puts the options' wall round the selection.
    EncloseSelection,
    /// Fills the selection from the generator, or without one, replaces the whole map.
    Generate(Recipe),
    /// Replaces the whole map by a generated one of this size, whatever is selected.
    GenerateMap(Recipe, Size),

    /// Unless `confirmed`, it is refused if anything would be lost.
    Resize {
        margins: Margins,
        confirmed: bool,
    },
    /// Crops to the selection, or without one, to what is in use.
    Crop {
        confirmed: bool,
    },

    AddElement {
        cell: Cell,
        zone: Zone,
        kind: String,
    },
    Element(Place, ElementEdit),
    AddLayer(LayerContent),
    Layer(LayerId, LayerEdit),
    SelectObject(Option<usize>),
    Object(usize, ObjectEdit),
    RoomLabel(Cell, LabelEdit),
    Details(DetailEdit),
    Fields(FieldEdit),
    /// Gives the next click on the map to a field.
    PickField(FieldPick),
    Rules(RuleEdit),
    /// Takes the wire tool, with hold of this thing.
    WireFrom(Thing),
    /// Gives the next click on the map to this, unless some other command comes first.
    PickTarget(Arc<TargetPick>),
    Game(Arc<dyn GameEdit>),

    AddRoute,
    ActivateRoute(usize),
    Route(usize, RouteEdit),

    Kinds(KindEdit),
    /// Moves the kinds that the dungeon holds of this set into the set's pack, which is written at once.
    WritePack(String),
    /// Adds the pack at this path, which is absolute or starts from the working folder.
    AddPack(PathBuf),
    /// Removes one of `catalog().sources().packs`. Its elements stay, as placeholders.
    RemovePack(String),
    /// Takes a fresh load of the same sources, after a pack or a picture changed on disk. This
    /// is no step of history.
    ReloadPacks(Catalog),
}

impl Command {
    /// What the editor is said to be doing while it runs.
    pub fn activity(&self) -> &'static str {
        match self {
            Self::Undo => "Undoing",
            Self::Redo => "Redoing",
            Self::Turn(orientation) if orientation.is_mirrored() => "Mirroring",
            Self::Turn(_) => "Rotating",
            Self::Delete => "Deleting",
            Self::Nudge { .. } | Self::Lift(_) => "Moving",
            Self::FillSelection => "Filling",
            Self::Generate(_) | Self::GenerateMap(..) => "Generating",
            Self::Resize { .. } | Self::Crop { .. } => "Resizing",
            _ => "Editing",
        }
    }
}

/// A change that a game offers to its section, and to the elements that it names.
pub trait GameEdit: Debug + Send + Sync {
    fn label(&self) -> Label;

    /// Changes `dungeon`, which is thrown away after a refusal.
    fn apply(&self, dungeon: &mut Dungeon) -> Result<(), Refusal>;
}

impl<T: GameEdit + 'static> From<T> for Command {
    fn from(edit: T) -> Self {
        Self::Game(Arc::new(edit))
    }
}

/// A change to the dungeon's texts and settings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DetailEdit {
    Name(String),
    Story(String),
    /// The own keys and values of a map from Tiled.
    Properties(std::collections::BTreeMap<String, crate::grid::Value>),
    Mode(Mode),
    Ambient(Ambient),
    CellSize(CellSize),
    AddNote(Cell),
    NoteText(usize, String),
    RemoveNote(usize),
}

impl DetailEdit {
    pub(super) fn label(&self) -> Label {
        match self {
            Self::Name(_) => Label::typing("Rename dungeon", Field::Name),
            Self::Properties(_) => Label::typing("Edit map's properties", Field::MapProperties),
            Self::Story(_) => Label::typing("Edit story", Field::Story),
            Self::Mode(_) => "Change mode".into(),
            Self::Ambient(_) => "Change ambient light".into(),
            Self::CellSize(_) => Label::typing("Change cell size", Field::CellSize),
            Self::AddNote(_) => "Add note".into(),
            Self::NoteText(index, _) => Label::typing("Edit note", Field::Note(*index)),
            Self::RemoveNote(_) => "Remove note".into(),
        }
    }

    pub(super) fn apply(self, dungeon: &mut Dungeon) -> Result<(), Refusal> {
        match self {
            Self::Name(name) => dungeon.set_name(name),
            Self::Properties(all) => {
                dungeon.details_mut().tiled.as_mut().ok_or(Refusal::NothingThere)?.properties = all
            }
            Self::Story(story) => dungeon.set_story(story),
            Self::Mode(mode) => dungeon.set_mode(mode),
            Self::Ambient(ambient) => dungeon.set_ambient(ambient),
            Self::CellSize(size) => dungeon.set_cell_size(size),
            Self::AddNote(cell) if !dungeon.grid().contains(cell) => return Err(Refusal::OffMap),
            Self::AddNote(cell) => dungeon.notes_mut().push(Note::new(cell, "")),
            Self::NoteText(index, _) | Self::RemoveNote(index)
                if index >= dungeon.notes().len() =>
            {
                return Err(Refusal::NothingThere);
            }
            Self::NoteText(index, text) => dungeon.notes_mut()[index].text = text,
            Self::RemoveNote(index) => drop(dungeon.notes_mut().remove(index)),
        }
        Ok(())
    }
}
