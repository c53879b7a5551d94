//! What keeps a quest from starting, or from being finished.

use crate::dungeon::{Dungeon, Findings};
use crate::game::quest::{Quest, StartError};

pub(super) fn check(dungeon: &Dungeon, findings: &mut Findings) {
    for fault in Quest::unseeded(dungeon).err().unwrap_or_default() {
        let remedy = match fault {
            StartError::OutOfReach { key: Some(_), .. }
            | StartError::ExitOutOfReach { key: Some(_), .. } => "Put that key before its lock.",
            StartError::OutOfReach { .. } | StartError::ExitOutOfReach { .. } => {
                "Open a way there."
            }
            StartError::NothingToDo => "Add one, or stock the dungeon.",
            StartError::NoFloor | StartError::NoRoom(_) => "Paint more floor.",
            StartError::NoNumbers { .. } => "Give it some, or remove it.",
            StartError::SharedCell(_) => "Move one.",
            StartError::NoExit => "Place stairs, or choose another way for it to end.",
            _ => "Change it.",
        };
        let cell = fault.cell().unwrap_or_default();
        findings.error(cell, format_args!("The quest cannot be finished: {fault}. {remedy}"));
    }
}
