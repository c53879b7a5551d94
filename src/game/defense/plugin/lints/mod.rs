//! The lints of a map for tower defense, one in each file.

mod no_tower_site;
mod odd_wave;
mod unknown_look;
mod unplayable;

use crate::dungeon::{Dungeon, LintReport};
use crate::game::defense::{Defense, references};

pub(super) fn check(dungeon: &Dungeon, report: &mut LintReport) {
    unknown_look::check(dungeon, report.lint("unknown-kind"));
    match Defense::set_up(dungeon, dungeon.defense_config(), 0) {
        Err(faults) => unplayable::check(dungeon, &faults, report.lint("unplayable-defense")),
        Ok(game) => {
            let faults = references::offer_faults(game.config(), &game.config().challenge.offered);
            unplayable::check(dungeon, &faults, report.lint("unplayable-defense"));
            odd_wave::check(dungeon, &game, report.lint("odd-wave"));
            no_tower_site::check(dungeon, &game, report.lint("no-tower-site"));
        }
    }
}
