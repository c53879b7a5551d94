//! Strokes that are too large to preview.

use crate::dungeon::{Dungeon, Orientation};
use crate::edit::{Button, Command, Editor, Gesture, Options, Pointer, Shape, Tool};
use crate::grid::{Area, Cell, Grid, Size};

fn run(editor: &mut Editor, commands: impl IntoIterator<Item = Command>) {
    commands.into_iter().for_each(|command| _ = editor.run(command).unwrap());
}

/// Drags from `from` to `to`, which changes no draft, lets go, and returns what was outlined.
fn drag(editor: &mut Editor, [from, to]: [[f32; 2]; 2]) -> Area {
    let [from, to] = [from, to].map(|[x, y]| Pointer::at(x, y));
    run(editor, [Gesture::Press(from, Button::Primary), Gesture::Drag(to)].map(Command::Pointer));
    assert!(editor.draft() == editor.dungeon() && editor.hint().contains("when you let go"));
    let outlined = editor.unpreviewed_area().unwrap();
    run(editor, [Command::Pointer(Gesture::Release)]);
    outlined
}

#[test]
fn a_huge_room_fill_move_or_stamp_is_outlined_and_then_made_at_the_release() {
    let mut editor = Editor::new(Dungeon::new(Grid::new(Size::new(150, 150).unwrap())));
    let room = Area::sized(Cell::new(1, 1), 135, 130);
    let filled = |it: &Editor| it.dungeon().grid().filled_area().unwrap();
    assert_eq!(drag(&mut editor, [[1.5, 1.5], [135.5, 130.5]]), room);
    assert_eq!(filled(&editor), room);

    let options = Options { kind: "wood".into(), shape: Shape::Fill, ..Options::default() };
    run(&mut editor, [Command::UseTool(Tool::Paint), Command::SetOptions(options.into())]);
    drag(&mut editor, [[9.5, 9.5]; 2]);
    let is_wood =
        |cell| editor.dungeon().grid().block(cell).ground().unwrap().kind().name() == "wood";
    assert!(room.cells().all(is_wood));

    run(&mut editor, [Command::UseTool(Tool::Select), Command::Select(room.into())]);
    let moved = Area::sized(Cell::new(4, 20), 135, 130);
    assert_eq!(drag(&mut editor, [[9.5, 9.5], [12.5, 99.5]]), moved);
    assert_eq!(filled(&editor), moved);

    let turn = Command::Turn(Orientation::CLOCKWISE);
    run(&mut editor, [Command::Cut, Command::Paste(None), turn]);
    let stamped = Area::sized(Cell::new(0, 0), 130, 135);
    assert_eq!(drag(&mut editor, [[0.5, 0.5]; 2]), stamped);
    assert_eq!((filled(&editor), editor.history().position()), (stamped, 5));
}
