//! The whole editor without its UI: an [`Editor`] takes [`Command`]s, tools turn gestures into
//! [`Patch`]es, and a [`History`] undoes them. Uses `file`, `grid`, `catalog`, `path`, `sight`,
//! `dungeon`, `game`, `check` and `generate`.

mod analysis;
pub mod art;
mod automatic_light;
mod clip;
mod command;
mod editor;
mod elements;
mod generating;
mod history;
mod inspecting;
mod notice;
mod options;
mod packs;
mod patch;
mod pointer;
mod property_index;
mod quest;
mod region;
mod resize;
mod routes;
mod run;
mod saving;
mod scripts;
mod shapes;
mod stamps;
mod state;
mod stroke;
mod surroundings;
mod tools;
mod wall_run;
mod walls;
mod waves;
mod zones;

pub use analysis::{BackgroundAnalysis, Worker};
pub use clip::{Clip, Orientation};
pub use command::{Command, DetailEdit};
pub use editor::Editor;
pub use elements::ElementEdit;
pub use history::{History, Revision};
pub use inspecting::{EditableFields, Inspection, fits};
pub use notice::{Outcome, Refusal, Warning};
pub use options::{Layer, MAX_BRUSH, Options, RoutePart, SelectBy, Shape};
pub use patch::Patch;
pub use pointer::{Button, Gesture, Modifiers, Point, Pointer};
pub use quest::QuestEdit;
pub use region::Region;
pub(crate) use resize::used_area;
pub use resize::{Losses, Margins};
pub use routes::{RouteEdit, walking_time};
pub use scripts::pacing;
pub use stamps::{StampError, Stamps};
pub use state::Probe;
pub use stroke::{Highlight, Intent};
pub use tools::Tool;
pub use walls::Side;
pub use waves::DefenseEdit;
pub use zones::MAX_ELEVATION;

#[cfg(test)]
mod tests;
