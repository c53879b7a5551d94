use super::*;
use crate::sketch::at;

fn labels(editor: &Editor) -> Vec<String> {
    let all = editor.dungeon().room_labels().into_iter();
    all.map(|it| format!("{} {} {}", it.number, it.name, it.cell)).collect()
}

fn two_rooms() -> Editor {
    let mut editor = blank(12, 6);
    editor.room((0, 0), (3, 3)).on(1).room((0, 0), (3, 3));
    editor.using(Tool::Note).set(|it| it.names_rooms = true);
    editor.on(0).left(&[mid(1, 1)]).on(1).left(&[mid(1, 1)]);
    editor
}

#[test]
fn a_room_is_named_renamed_moved_and_unnamed_from_any_of_its_cells() {
    let mut editor = two_rooms();
    for name in ["A", "Attic"] {
        editor.must(Command::RoomLabel(at(3, 3).on(1), LabelEdit::Rename(name.into())));
    }
    editor.left(&[mid(3, 3)]).left(&[mid(1, 1), mid(2, 2)]);
    editor.must(Command::RoomLabel(at(0, 0), LabelEdit::Renumber(2)));
    assert_eq!(labels(&editor), ["1 Attic (2, 2, 1)", "2  (1, 1)"]);
    assert_eq!(
        editor.steps()[2..],
        ["Name room", "Name room", "Rename room", "Move room name", "Renumber room"]
    );
    assert_eq!(editor.refusal(mid(9, 5)), Refusal::NoGround);
    editor.right(&[mid(0, 0)]).on(0).right(&[mid(0, 0)]);
    assert_eq!((labels(&editor).len(), editor.dungeon().layers().len()), (0, 0));
}

#[test]
fn a_pasted_room_gets_a_number_of_its_own_and_objects_keep_off_the_labels_layer() {
    let mut editor = two_rooms();
    editor
        .on(0)
        .select((0, 0), (3, 3))
        .must(Command::Copy)
        .must(Command::Paste(None))
        .left(&[mid(7, 1)]);
    assert_eq!(labels(&editor), ["1  (1, 1)", "2  (1, 1, 1)", "3  (7, 1)"]);
    editor.using(Tool::Object).set(|it| it.object_mode = ObjectMode::Point).left(&[mid(5, 5)]);
    assert_eq!(editor.dungeon().objects().last().unwrap().layer, editor.layer("Objects"));
}
