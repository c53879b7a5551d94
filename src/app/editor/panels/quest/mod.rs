//! The pages on which a quest is designed, its part of the inspector, and what its playtest
//! reports.

mod goals;
mod inspector;
mod pieces;
mod report;
mod texts;

use super::game::GamePanels;
use crate::app::editor::overlay::Marks;
use crate::dungeon::Mode;
use crate::edit::Editor;
use crate::game::quest::data::Exit;
use crate::grid::Colour;
use crate::render::Mark;

const OBJECTIVE: Colour = Colour::from_hex(0xffd75a);
const WAY_OUT: Colour = Colour::from_hex(0x6ee08a);
const ROOM_TEXT: Colour = Colour::from_hex(0x78a4f0);

pub const PANELS: GamePanels = GamePanels {
    pages: &[
        ("Pieces", |ui, cx, _| pieces::show(ui, cx)),
        ("Goals", |ui, cx, _| goals::show(ui, cx)),
        ("Texts", |ui, cx, _| texts::show(ui, cx)),
    ],
    tester: Some(report::TESTER),
    inspect_cell: inspector::room,
    inspect_element: inspector::element,
    mark,
    ..GamePanels::NONE
};

/// Numbers the objectives on the map, rings the way out, and pins the room texts.
fn mark(marks: &mut Marks, editor: &Editor, _page: Option<&str>) {
    if editor.dungeon().mode() != Mode::Quest {
        return;
    }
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
