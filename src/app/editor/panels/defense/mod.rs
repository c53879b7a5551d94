//! The pages on which tower defense is designed, and what its playtest reports.

pub(super) mod first_route;
pub(super) mod report;
pub(super) mod towers;
pub(super) mod waves;

use super::Desk;
use crate::edit::Command;
use crate::game::defense::plugin::DefenseEdit;

fn edit(desk: &mut Desk, edit: Option<DefenseEdit>) {
    edit.into_iter().for_each(|edit| desk.run(Command::from(edit)));
}
