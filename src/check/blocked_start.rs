//! A start marker where no hero can stand.

use super::{Findings, Subject, obstacles};
use crate::path::{Mover, Validator};

pub(super) fn check(subject: &Subject<'_>, findings: &mut Findings) {
    for &cell in &subject.exploration.starts {
        if !Mover::Walker.admits(cell, subject.grid.block(cell)) {
            let cause = obstacles::cause(subject, cell);
            let message =
                format_args!("No hero can stand on this start{cause}. Move it to clear floor.");
            findings.warning(cell, message);
        }
    }
}
