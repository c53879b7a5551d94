use super::*;
use crate::dungeon::{Object, ObjectShape};

fn drawing(editor: &mut Editor, mode: ObjectMode) -> &mut Editor {
    editor.using(Tool::Object).set(|it| it.object_mode = mode)
}

/// With a rectangle from (1, 1) to (3, 2).
fn yard() -> Editor {
    let mut editor = field(8, 8, "grass");
    drawing(&mut editor, ObjectMode::Rectangle)
        .left(&[Pointer::at(3.0, 2.0), Pointer::at(1.0, 1.0)]);
    drawing(&mut editor, ObjectMode::Select);
    editor
}

fn frames(editor: &Editor) -> Vec<[[f64; 2]; 2]> {
    editor.dungeon().objects().map(|it| [it.at, it.size]).collect()
}

fn describe(editor: &mut Editor, change: impl FnOnce(&mut Object)) {
    let mut object = editor.dungeon().object(0).unwrap().clone();
    change(&mut object);
    editor.must(Command::Object(0, ObjectEdit::Set("class", object.into())));
}

fn blocked(editor: &Editor) -> Vec<(i32, i32)> {
    let all = editor.grid().blocks().filter(|it| it.1.holds(Trait::BlocksWalking));
    all.map(|(cell, _)| (cell.x, cell.y)).collect()
}

#[test]
fn an_object_is_drawn_moved_resized_copied_and_removed_in_one_step_each() {
    let mut editor = yard();
    assert_eq!(frames(&editor), [[[1.0, 1.0], [2.0, 1.0]]]);
    editor.left(&[Pointer::at(2.0, 1.5), Pointer::at(2.25, 3.5)]);
    editor.left(&[Pointer::at(3.25, 4.0), Pointer::at(5.25, 4.5)]);
    editor.left(&[Pointer::at(2.0, 3.5).holding(CTRL), Pointer::at(2.0, 6.5).holding(CTRL)]);
    assert_eq!(frames(&editor), [[[1.25, 3.0], [4.0, 1.5]], [[1.25, 6.0], [4.0, 1.5]]]);
    assert_eq!(Vec::from_iter(editor.dungeon().objects().map(|it| it.id)), [1, 2]);
    editor.right(&[Pointer::at(2.0, 3.5)]);
    let steps =
        ["Draw rectangle", "Move object", "Resize object", "Duplicate object", "Remove object"];
    assert_eq!(editor.steps(), steps);
    assert!(editor.must(Command::JumpTo(0)).dungeon() == field(8, 8, "grass").dungeon());
}

#[test]
fn a_polygon_is_clicked_out_until_escape() {
    let mut editor = field(8, 8, "grass");
    drawing(&mut editor, ObjectMode::Polygon)
        .left(&[mid(1, 1)])
        .left(&[mid(4, 1)])
        .left(&[mid(4, 3)]);
    editor.must(Command::Escape).left(&[mid(6, 6)]);
    let corners = ObjectShape::Polygon(vec![[0.0, 0.0], [3.0, 0.0], [3.0, 2.0]]);
    assert_eq!((&editor.dungeon().object(0).unwrap().shape, frames(&editor).len()), (&corners, 2));
}

#[test]
fn a_solid_shape_blocks_what_it_covers_wherever_it_goes() {
    let mut editor = yard();
    assert_eq!(blocked(&editor), []);
    describe(&mut editor, |it| it.class = "solid".into());
    assert_eq!(blocked(&editor), [(1, 1), (2, 1)]);
    editor.left(&[Pointer::at(2.0, 1.5), Pointer::at(5.0, 4.5)]);
    assert_eq!(blocked(&editor), [(4, 4), (5, 4)]);
    describe(&mut editor, |it| it.rotation = 90.0);
    assert_eq!(blocked(&editor), [(3, 4), (3, 5)]);
    assert_eq!(blocked(editor.must(Command::Object(0, ObjectEdit::Remove))), []);
}

#[test]
fn objects_move_turn_and_are_copied_and_deleted_with_their_cells() {
    let mut editor = yard();
    describe(&mut editor, |it| it.class = "solid".into());
    editor.select((1, 1), (3, 3)).must(Command::Nudge { east: 1, south: 0 });
    assert_eq!(frames(&editor), [[[2.0, 1.0], [2.0, 1.0]]]);
    assert_eq!(blocked(editor.must(Command::Turn(Orientation::CLOCKWISE))), [(4, 1), (4, 2)]);
    assert_eq!(
        blocked(editor.must(Command::Turn(Orientation::MIRROR_EAST_WEST))),
        [(2, 1), (2, 2)]
    );
    editor.must(Command::Copy).must(Command::Paste(None)).left(&[mid(6, 6)]);
    assert_eq!(blocked(&editor), [(2, 1), (2, 2), (5, 5), (5, 6)]);
    editor.select((0, 0), (4, 3)).must(Command::Delete);
    assert_eq!((blocked(&editor), frames(&editor).len()), (vec![(5, 5), (5, 6)], 1));
    let margins = Margins { north: 2, east: 0, south: 0, west: 1 };
    assert_eq!(
        blocked(editor.must(Command::Resize { margins, confirmed: false })),
        [(6, 7), (6, 8)]
    );
}

#[test]
fn a_route_that_came_from_a_line_follows_the_line_and_the_line_follows_it() {
    let mut editor = tiled("everything");
    let waypoints = |editor: &Editor| editor.dungeon().routes()[0].waypoints.clone();
    drawing(&mut editor, ObjectMode::Select).left(&[Pointer::at(0.5, 1.5), Pointer::at(1.5, 1.5)]);
    assert_eq!(waypoints(&editor), [(1, 0), (1, 3), (5, 3)].map(|(x, y)| Cell::new(x, y)));
    editor.must(Command::Route(0, RouteEdit::RemoveWaypoint(2)));
    assert_eq!(editor.dungeon().objects().next_back().unwrap().points().len(), 2);
    editor.must(Command::Route(0, RouteEdit::Remove));
    assert!(editor.dungeon().objects().all(|it| it.name != "Round"));
}

#[test]
fn the_first_spawn_is_the_start_while_there_is_no_start_marker() {
    let mut editor = yard();
    let start =
        |editor: &Editor| Vec::from_iter(editor.grid().find(Trait::Start).map(|it| it.0.cell.y));
    describe(&mut editor, |it| it.class = "Spawn".into());
    editor.left(&[Pointer::at(2.0, 1.5).holding(CTRL), Pointer::at(2.0, 6.5).holding(CTRL)]);
    assert_eq!(start(&editor), [1]);
    assert_eq!(start(editor.must(Command::Object(0, ObjectEdit::Remove))), [6]);
    assert_eq!(start(editor.painting("start").left(&[mid(4, 4)])), [4]);
    assert_eq!(start(editor.using(Tool::Eraser).left(&[mid(4, 4)])), [6]);
}
