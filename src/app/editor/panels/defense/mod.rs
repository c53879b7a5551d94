//! The pages on which tower defense is designed, and what its playtest reports.

pub(super) mod first_route;
pub(super) mod report;
pub(super) mod towers;
pub(super) mod waves;

use egui::{DragValue, Ui};

use super::{Desk, form};
use crate::edit::{Command, DefenseEdit};

/// A field for a number, and whether it was changed. One drag or one stay in it is one step.
fn number(ui: &mut Ui, desk: &mut Desk, name: &str, field: DragValue) -> bool {
    // What the file says is shown as it is, and a half-typed number is no edit.
    let field = field.clamp_existing_to_range(false).update_while_editing(false);
    let response = ui.add_sized([66.0, 22.0], field);
    form::name(&response, name);
    if response.drag_started() || response.gained_focus() {
        desk.run(Command::EndTyping);
    }
    response.changed()
}

fn edit(desk: &mut Desk, edit: Option<DefenseEdit>) {
    edit.into_iter().for_each(|edit| desk.run(Command::Defense(edit)));
}
