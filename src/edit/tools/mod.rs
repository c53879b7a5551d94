//! The tools, one to a file. Each turns the next move of a stroke into a change of its draft.

mod bridge;
mod corridor;
mod enclose;
mod eraser;
mod eyedropper;
mod note;
mod object;
mod paint;
mod probe;
mod raise;
mod roof;
mod room;
mod route;
mod scatter;
mod select;
mod stairs;
mod stamp;
mod wire;

use super::Refusal;
use super::stroke::{Stroke, ToolContext};

pub(super) use enclose::enclose;
pub(super) use paint::{fill, remove_other_starts};
pub use wire::LooseWire;
pub(super) use wire::{mark_thing, thing_at};

pub struct ToolDefinition {
    /// Its name, for buttons and menus.
    pub title: &'static str,
    /// The name of one of the Phosphor icons.
    pub icon: &'static str,
    /// The capital letter that chooses it.
    pub key: char,
    /// One line on how to use it.
    pub hint: &'static str,
    /// Whether it follows `Options::shape`, `size` and `filled`.
    pub shaped: bool,
    pub(super) step: fn(&ToolContext, &mut Stroke) -> Result<(), Refusal>,
}

macro_rules! tools {
    ($($tool:ident: $definition:path,)*) => {
        /// What the pointer does on the map.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Tool { $($tool),* }

        impl Tool {
            /// All of them, in the toolbar's order.
            pub const ALL: &[Self] = &[$(Self::$tool),*];

            pub fn definition(self) -> &'static ToolDefinition {
                match self { $(Self::$tool => &$definition),* }
            }
        }
    };
}

tools! {
    Select: select::TOOL,
    Room: room::TOOL,
    Corridor: corridor::TOOL,
    Stairs: stairs::TOOL,
    Bridge: bridge::TOOL,
    Paint: paint::TOOL,
    Eraser: eraser::TOOL,
    Eyedropper: eyedropper::TOOL,
    Enclose: enclose::TOOL,
    Raise: raise::RAISE,
    Lower: raise::LOWER,
    Scatter: scatter::TOOL,
    Stamp: stamp::TOOL,
    Route: route::TOOL,
    Wire: wire::TOOL,
    Probe: probe::TOOL,
    Note: note::TOOL,
    Object: object::TOOL,
}

impl Tool {
    /// Whether its key goes with Shift, since the letter alone does something else.
    pub fn needs_shift(self) -> bool {
        self == Self::Wire
    }

    /// Whether what it builds goes on the chosen layer.
    pub fn paints(self) -> bool {
        matches!(self, Self::Room | Self::Corridor | Self::Paint | Self::Enclose | Self::Scatter)
    }
}
