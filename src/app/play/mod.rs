//! The games' screens. Each plays on a copy of the dungeon, turns input into the game's
//! commands, and shows its events.

mod actors;
mod clock;
mod hud;
mod journey;
mod tidings;
mod walk;

use std::path::PathBuf;

use egui::{Key, Ui};

use super::viewport::Canvas;
use crate::dungeon::{Dungeon, Mode};
use walk::WalkScreen;

pub enum PlayScreen {
    Walk(Box<WalkScreen>),
}

/// The player wants the editor back.
pub struct Leave;

/// Why a dungeon can't be played. It displays as one sentence.
pub type Unplayable = Box<dyn std::error::Error>;

impl PlayScreen {
    /// A game of `dungeon`, which is from `file`, seen after `turns` of the camera.
    pub fn new(
        dungeon: &Dungeon,
        _mode: Mode,
        file: Option<PathBuf>,
        turns: i32,
    ) -> Result<Self, Unplayable> {
        Ok(Self::Walk(Box::new(WalkScreen::new(dungeon, file, turns)?)))
    }

    pub fn ui(&mut self, ui: &mut Ui, canvas: &mut Canvas) -> Option<Leave> {
        let left = match self {
            Self::Walk(screen) => screen.ui(ui, canvas),
        };
        // Flames, water and mobs never rest.
        ui.ctx().request_repaint();
        left.or_else(|| hud::pressed(ui, Key::F5).then_some(Leave))
    }
}

#[cfg(test)]
mod tests;
