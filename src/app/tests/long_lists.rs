//! Lists with thousands of rows.

use super::*;
use crate::dungeon::Note;
use crate::grid::Cell;
use crate::sketch::floor;

#[test]
fn of_many_notes_only_those_in_view_are_laid_out_and_the_last_can_be_reached() {
    let (home, mut dungeon) = (tempfile::tempdir().unwrap(), Dungeon::new(floor(8, 8, "grass")));
    let note = |nth: i32| Note::new(Cell::new(nth % 8, nth / 1000), format!("Note {nth}."));
    dungeon.notes_mut().extend((0..5000).map(note));
    let mut program = Program::start(home.path(), Launch::Dungeon(dungeon), None);
    program.choose("Dungeon");
    let count = |it: &Program| it.query_all_by_label_contains("Note ").count();
    assert!(program.shows("Note 0.") && count(&program) < 50);

    let over = program.get_by_label_contains("Note 0.").rect().center();
    let (unit, phase) = (egui::MouseWheelUnit::Point, egui::TouchPhase::Move);
    let wheel =
        Event::MouseWheel { unit, phase, delta: Vec2::Y * -1e6, modifiers: Modifiers::NONE };
    program.send([Event::PointerMoved(over), wheel]).settle().settle();
    assert!(!program.shows("Note 0.") && count(&program) < 50);
    program.choose("Note 4999.");
    assert_eq!(program.app().document().editor.inspected(), Some(Cell::new(7, 4)));
}
