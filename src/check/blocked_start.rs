//! A start marker where no hero can stand.

use super::{Findings, Subject, obstacles};
use crate::path::{Mover, can_stand};

pub(super) fn check(subject: &Subject<'_>, findings: &mut Findings) {
    for &cell in &subject.exploration.starts {
        if !can_stand(subject.grid, &Mover::Walker, cell) {
            let cause = obstacles::cause(subject, cell);
            let message =
                format_args!("No hero can stand on this start{cause}. Move it to clear floor.");
            findings.warning(cell, message);
        }
    }
}
