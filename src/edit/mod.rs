//! The whole editor without its UI: an [`Editor`] takes [`Command`]s, tools turn gestures into
//! [`Patch`]es, and a [`History`] undoes them. Uses `file`, `grid`, `catalog`, `path`, `sight`,
//! `dungeon`, `check` and `generate`.

mod analysis;
mod automatic_light;
mod command;
mod default_script;
mod derived;
mod dispatch;
mod editor;
mod elements;
mod field_pick;
mod fields;
mod fill;
mod floating;
mod generation;
mod gestures;
mod history;
mod inspection;
mod kinds;
mod layering;
mod layers;
mod map_pick;
mod object_index;
mod objects;
mod openings;
mod options;
mod outcome;
mod packs;
mod patch;
mod placement;
mod pointer;
pub(crate) mod project;
mod resizing;
mod room_labels;
mod routes;
mod rules;
mod saving;
mod selection;
mod shapes;
mod stamps;
mod state;
mod storeys;
mod stroke;
mod tools;
mod wall_placement;
mod wall_run;

pub use analysis::{BackgroundAnalysis, Worker};
pub use command::{Command, DetailEdit, GameEdit};
pub use default_script::default_script;
pub use editor::Editor;
pub use elements::ElementEdit;
pub(crate) use elements::anchor;
pub use fields::{
    ArrowTarget, Declarer, FieldArrow, FieldEdit, FieldPick, FieldSlot, holders_within,
};
pub use history::{Field, History, Label, Revision};
pub use inspection::{EditableFields, Inspection, fits};
pub use kinds::{KindEdit, NewKinds, with_changes};
pub use layers::LayerEdit;
pub(crate) use object_index::ObjectIndex;
pub use objects::ObjectEdit;
pub use options::{MAX_BRUSH, ObjectMode, Options, RoutePart, SelectBy, Shape, Zones, keywords};
pub use outcome::{Outcome, Refusal, Warning};
pub use patch::Patch;
pub use placement::MAX_ELEVATION;
pub use pointer::{Button, Gesture, GroundPosition, Modifiers, Pointer};
pub use room_labels::LabelEdit;
pub use routes::RouteEdit;
pub use rules::{Link, ListEdit, RuleEdit, TargetPick, Trade};
pub use stamps::{StampError, Stamps};
pub use state::Probe;
pub use storeys::StoreyEdit;
pub use stroke::{Highlight, HighlightKind};
pub use tools::{LooseWire, Tool};

#[cfg(test)]
mod tests;
