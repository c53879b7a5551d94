//! A key that can't be had before a lock that needs it.

use super::{Findings, Subject};

pub(super) fn check(subject: &Subject<'_>, findings: &mut Findings) {
    for &(key, lock) in &subject.exploration.missed_keys {
        let message = format_args!(
            "The key {key:?} can't be reached before its lock at {lock}. Move it to where the \
             heroes can already go."
        );
        findings.error(subject.exploration.keys[key], message);
    }
}
