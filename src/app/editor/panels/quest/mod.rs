//! The pages on which a quest is designed, its part of the inspector, and what its playtest
//! reports.

pub(super) mod goals;
pub(super) mod inspecting;
pub(super) mod pieces;
pub(super) mod report;
pub(super) mod texts;

use super::Desk;
use crate::app::editor::analysis::Marks;
use crate::edit::{Command, Editor};
use crate::game::quest::data::Exit;
use crate::game::quest::plugin::QuestEdit;
use crate::grid::Colour;
use crate::render::Mark;

const OBJECTIVE: Colour = Colour::from_hex(0xffd75a);
const WAY_OUT: Colour = Colour::from_hex(0x6ee08a);
const ROOM_TEXT: Colour = Colour::from_hex(0x78a4f0);

fn edit(desk: &mut Desk, edit: Option<QuestEdit>) {
    edit.into_iter().for_each(|edit| desk.run(Command::from(edit)));
}

/// Numbers the objectives on the map, rings the way out, and pins the room texts.
pub(super) fn mark(marks: &mut Marks, editor: &Editor) {
    let quest = editor.dungeon().quest();
    for (number, objective) in (1..).zip(&quest.objectives) {
        if let Some((place, _)) = editor.find_id(&objective.target) {
            marks.add(place.cell, Mark::Pin(place.cell, number), OBJECTIVE);
        }
    }
    if let Exit::At(id) = &quest.exit
        && let Some((place, _)) = editor.find_id(id)
    {
        marks.add(place.cell, Mark::Ring(place.cell), WAY_OUT);
    }
    quest.rooms.iter().for_each(|room| marks.add(room.cell, Mark::Note(room.cell), ROOM_TEXT));
}
