//! The lints of a map for tower defense, one in each file.

mod no_tower_site;
mod odd_wave;
mod unknown_look;
mod unplayable;

use crate::dungeon::{Dungeon, LintReport};
use crate::game::defense::layout::Layout;
use crate::game::defense::references;

pub(super) fn check(dungeon: &Dungeon, report: &mut LintReport) {
    unknown_look::check(dungeon, report.lint("unknown-kind"));
    match Layout::new(dungeon, dungeon.defense_config()) {
        Err(faults) => unplayable::check(dungeon, &faults, report.lint("unplayable-defense")),
        Ok(mut layout) => {
            let faults = references::offer_faults(&layout.config, &layout.config.challenge.offered);
            unplayable::check(dungeon, &faults, report.lint("unplayable-defense"));
            odd_wave::check(dungeon, &layout, report.lint("odd-wave"));
            no_tower_site::check(dungeon, &mut layout, report.lint("no-tower-site"));
        }
    }
}
