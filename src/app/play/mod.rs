//! The games' screens.

use super::viewport::Canvas;
use crate::dungeon::{Dungeon, Mode};

pub struct PlayScreen;

/// The player wants the editor back.
pub struct Leave;

impl PlayScreen {
    pub fn new(_: &Dungeon, _: Mode) -> Self {
        Self
    }

    pub fn ui(&mut self, _: &mut egui::Ui, _: &mut Canvas) -> Option<Leave> {
        Some(Leave)
    }
}
