//! How the user has arranged the editor. It is remembered from one run to the next.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::catalog::Group;
use crate::render::{Style, View};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Layout {
    pub palette: bool,
    pub palette_width: f32,
    pub closed_groups: BTreeSet<Group>,
    pub sidebar: SidebarLayout,
    pub minimap: bool,
    /// Whether the picture of an import shows from above.
    pub tracing: bool,
    pub view: View,
    pub style: Style,
}

impl Default for Layout {
    fn default() -> Self {
        let mut style = Style::default();
        style.grid = true;
        Self {
            palette: true,
            palette_width: 228.0,
            closed_groups: BTreeSet::new(),
            sidebar: SidebarLayout::default(),
            minimap: true,
            tracing: true,
            view: View::default(),
            style,
        }
    }
}

/// What is remembered of the sidebar from one run to the next.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SidebarLayout {
    pub shown: bool,
    pub tab: Tab,
    pub width: f32,
}

impl Default for SidebarLayout {
    fn default() -> Self {
        Self { shown: true, tab: Tab::default(), width: 320.0 }
    }
}

impl SidebarLayout {
    pub fn shows_routes(self) -> bool {
        self.shown && self.tab == Tab::Routes
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Tab {
    Inspector,
    #[default]
    Dungeon,
    Layers,
    Routes,
    Rules,
    Game,
    Problems,
    History,
}
