//! A start marker where no hero can stand.

use super::{Findings, Subject};
use crate::path::{Mover, Validator};

pub(super) fn check(subject: &Subject<'_>, findings: &mut Findings) {
    for &cell in &subject.exploration.starts {
        if !Mover::Walker.admits(cell, subject.grid.block(cell)) {
            findings.warning(cell, "No hero can stand on this start. Move it to clear floor.");
        }
    }
}
