use super::*;
use crate::dungeon::BuildError;
use crate::sketch::at;

/// A room from (1, 1) to (7, 4), with stairs from (2, 1) along its north wall to (6, 1) above.
fn hall() -> Editor {
    let mut editor = field(10, 7, "grass");
    editor.room((1, 1), (7, 4)).using(Tool::Stairs).left(&[mid(2, 1), mid(4, 1)]);
    editor
}

fn floors(editor: &Editor, y: i32, level: i32) -> String {
    let symbol = |x| if editor.grid().block(at(x, y).on(level)).has_ground() { '.' } else { ' ' };
    (0..editor.grid().size().width()).map(symbol).collect()
}

#[test]
fn one_drag_builds_stairs_up_or_down_and_its_preview_is_the_result() {
    for (is_down, from, to) in
        [(false, at(2, 1), at(6, 1).on(1)), (true, at(1, 1), at(5, 1).on(-1))]
    {
        let mut editor = field(9, 3, "stone");
        editor.using(Tool::Stairs).set(|it| it.stairs_down = is_down);
        editor.must(Command::Pointer(Gesture::Press(mid(2, 1), Button::Primary)));
        let preview = editor.must(Command::Pointer(Gesture::Drag(mid(3, 1)))).draft().clone();
        editor.must(Command::Pointer(Gesture::Release));
        assert!(*editor.dungeon() == preview);
        assert_eq!((editor.distance(from, to), editor.steps()), (Some(4), vec!["Stairs"]));
        assert!(!editor.must(Command::Undo).grid().has_storeys());
    }
}

#[test]
fn stairs_that_cannot_be_say_why_and_add_no_storey() {
    let mut editor = field(10, 7, "grass");
    editor.room((1, 1), (7, 4)).using(Tool::Stairs);
    let refusal = editor.stroke_with(Button::Primary, &[mid(4, 2), mid(6, 2)]).unwrap_err();
    assert_eq!(refusal, Refusal::CannotBuild(BuildError::OutsideWalls(at(8, 2).on(1))));
    assert!(!editor.left(&[mid(2, 2)]).grid().has_storeys());
}

#[test]
fn a_room_or_a_floor_over_stairs_leaves_them_open_and_railed() {
    let ways: [fn(&mut Editor); 3] = [
        |it| _ = it.room((1, 1), (7, 4)),
        |it| _ = it.room((1, 1), (7, 4)).set(|it| it.floor = "wood".into()).room((1, 1), (7, 4)),
        |it| {
            _ = it
                .painting("wood")
                .set(|it| it.shape = Shape::Rectangle)
                .left(&[mid(1, 1), mid(7, 4)])
        },
    ];
    for cover in ways {
        let mut editor = hall();
        cover(editor.on(1));
        assert_eq!(floors(&editor, 1, 1), " ..   ..  ");
        assert!((3..6).all(|x| editor.grid().edge(at(x, 1).on(1), Direction::South).is_wall()));
        assert_eq!(editor.distance(at(2, 1), at(6, 2).on(1)), Some(5));
        editor.painting("wood").set(|it| it.shape = Shape::Brush);
        assert_eq!(editor.refusal(mid(4, 1)), Refusal::OverStairs(at(4, 1)));
    }
}

#[test]
fn a_wall_or_a_chest_at_the_head_of_stairs_is_warned_of() {
    for (kind, pointer) in [("brick-wall", Pointer::at(6.1, 1.5)), ("chest", mid(6, 1))] {
        let outcome = hall().on(1).painting(kind).stroke_with(Button::Primary, &[pointer]);
        assert_eq!(outcome, Ok(Some(Warning::StairsBlocked(at(5, 1)))));
    }
}

#[test]
fn a_cellar_drawn_round_its_stairs_is_walled_all_round_at_one_height() {
    let mut editor = field(10, 7, "stone");
    editor.using(Tool::Stairs).set(|it| it.stairs_down = true).left(&[mid(2, 1), mid(4, 1)]);
    editor.on(-1).room((2, 1), (7, 4));
    for side in crate::grid::Region::from(area((2, 1), (7, 4)).on(-1)).border() {
        assert!(editor.grid().edge(side.cell, side.direction).stops_sight(), "{side:?}");
    }
    assert_eq!(editor.grid().block(at(2, 1).on(-1)).stack(Zone::North), []);
    assert_eq!(editor.distance(at(1, 1), at(5, 2).on(-1)), Some(5));
}

#[test]
fn a_right_click_takes_stairs_away_and_floors_their_opening() {
    let mut editor = hall();
    editor.on(1).room((1, 1), (7, 4)).using(Tool::Stairs).right(&[mid(4, 1)]);
    assert_eq!(floors(&editor, 1, 1), " .......  ");
    assert_eq!(["steps", "riser", "railing"].map(|it| editor.count(it)), [0; 3]);
}

#[test]
fn one_drag_bridges_a_road_and_a_right_drag_takes_the_bridge_away() {
    let mut editor = field(15, 5, "grass");
    editor.painting("road").left(&[mid(7, 0), mid(7, 4)]);
    editor.using(Tool::Bridge).left(&[mid(6, 2), mid(8, 2)]);
    assert_eq!(editor.distance(at(1, 2), at(7, 2).on(1)), Some(6));
    assert_eq!(editor.distance(at(7, 0), at(7, 4)), Some(4));
    assert_eq!(["steps", "pier"].map(|it| editor.count(it)), [8, 2]);
    editor.right(&[mid(6, 2), mid(8, 2)]);
    assert_eq!(["steps", "pier", "riser", "railing"].map(|it| editor.count(it)), [0; 4]);
    let refusal = editor.stroke_with(Button::Primary, &[mid(1, 0), mid(3, 0)]).unwrap_err();
    assert_eq!(refusal, Refusal::CannotBuild(BuildError::OffMap));
}

#[test]
fn a_bridge_between_upper_rooms_is_level_and_enters_by_doors() {
    let mut editor = field(12, 4, "grass");
    editor.on(1).room((0, 0), (2, 2)).room((8, 0), (10, 2));
    editor.using(Tool::Bridge).left(&[mid(2, 1), mid(8, 1)]);
    assert_eq!(editor.distance(at(1, 1).on(1), at(9, 1).on(1)), Some(8));
    assert_eq!(
        (editor.count("door"), editor.count("steps"), editor.grid().levels()),
        (2, 0, 0..=1)
    );
}

#[test]
fn a_ladder_has_a_trapdoor_for_as_long_as_it_stands() {
    let mut editor = field(4, 2, "stone");
    editor.painting("ladder").left(&[mid(1, 0)]);
    assert_eq!((editor.distance(at(1, 0), at(1, 0).on(1)), editor.count("trapdoor")), (Some(1), 1));
    editor.select((1, 0), (1, 0));
    for _ in 0..2 {
        editor.must(Command::Nudge { east: 1, south: 0 });
    }
    assert_eq!((editor.distance(at(3, 0), at(3, 0).on(1)), editor.count("trapdoor")), (Some(1), 1));
    assert_eq!(editor.using(Tool::Eraser).left(&[mid(3, 0)]).count("trapdoor"), 0);

    let mut editor = field(4, 2, "stone");
    editor.must(Command::AddElement { cell: at(0, 0), zone: Zone::Center, kind: "ladder".into() });
    assert_eq!(editor.count("trapdoor"), 1);
}

#[test]
fn a_window_takes_the_place_of_a_wall_from_either_side() {
    for x in [0.9, 1.1] {
        let mut editor = field(10, 7, "grass");
        editor.room((1, 1), (4, 4)).must(Command::ChooseKind("window".into()));
        assert_eq!((editor.tool(), &*editor.options().wall), (Tool::Paint, "brick-wall"));
        editor.left(&[Pointer::at(x, 3.5)]);
        assert!(editor.grid().edge(at(1, 3), Direction::West).is_window());
        assert_eq!(editor.grid().edge_elements(at(1, 3), Direction::West).count(), 1);
    }
}
