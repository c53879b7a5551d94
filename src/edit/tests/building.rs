use super::*;

#[test]
fn a_room_has_floor_walls_and_torches_unless_they_are_off() {
    let mut editor = blank(9, 3);
    editor.room((0, 0), (2, 2));
    assert_eq!((editor.count("stone"), editor.count("brick-wall")), (9, 12));
    assert_eq!(editor.names(1, 0, Zone::North), ["brick-wall", "torch"]);
    let torches = editor.count("torch");
    editor.room((0, 0), (2, 2)).left(&[mid(4, 1)]);
    assert_eq!(editor.steps(), ["Room"]);
    editor.set(|options| options.torches = false).room((5, 0), (8, 2));
    assert_eq!(editor.count("torch"), torches);
}

#[test]
fn rooms_side_by_side_share_a_wall_and_keep_its_door() {
    let mut editor = blank(4, 2);
    editor.room((0, 0), (1, 1)).painting("door").left(&[Pointer::at(1.9, 1.5)]);
    editor.room((2, 0), (3, 1)).looks_like(&[
        " - - - -",
        "|. .|. .|",
        "",
        "|. .D. .|",
        " - - - -",
    ]);
    editor.right(&[mid(0, 0), mid(1, 1)]).looks_like(&[
        "     - -",
        "    |. .|",
        "",
        "    |. .|",
        "     - -",
    ]);
}

#[test]
fn overlapping_rooms_merge_whatever_the_ground() {
    for mut editor in [blank(3, 3), field(3, 3, "grass"), field(3, 3, "wood")] {
        editor.room((0, 0), (1, 1)).room((1, 1), (2, 2));
        editor.using(Tool::Eraser).set(|options| options.erase = Some(Zones::Bottom));
        editor.left(&[mid(2, 0)]).left(&[mid(0, 2)]).looks_like(&[
            " - -",
            "|. .|",
            "     -",
            "|. . .|",
            " -",
            "  |. .|",
            "   - -",
        ]);
    }
}

#[test]
fn a_room_inside_a_hall_gets_walls_of_its_own() {
    let mut editor = blank(6, 6);
    editor.room((0, 0), (5, 5)).room((2, 2), (3, 3));
    assert_eq!(editor.count("brick-wall"), 24 + 8);
}

#[test]
fn a_corridor_has_doors_into_rooms_and_opens_into_other_corridors() {
    let mut editor = blank(7, 4);
    editor.room((0, 0), (1, 1)).room((5, 2), (6, 3)).using(Tool::Corridor);
    editor.left(&[mid(0, 0), mid(5, 1)]).left(&[mid(3, 2), mid(3, 0)]).looks_like(&[
        " - - - - - -",
        "|. .D. . . .|",
        "     -   -",
        "|. .| |.| |.|",
        " - -       D -",
        "      |.| |. .|",
        "       -",
        "          |. .|",
        "           - -",
    ]);
    assert_eq!(editor.steps(), ["Room", "Room", "Corridor", "Corridor"]);
}

#[test]
fn a_corridor_is_as_wide_as_the_brush_and_is_demolished_whole() {
    let mut editor = blank(7, 4);
    editor.room((0, 0), (2, 2)).using(Tool::Corridor).left(&[mid(6, 0), mid(6, 3)]);
    editor.set(|options| options.size = 2).left(&[mid(1, 1), mid(6, 1)]).looks_like(&[
        " - - -       -",
        "|. . .|     |.|",
        "       - - -",
        "|. . .D. . . .|",
        "",
        "|. . .|. . . .|",
        " - - - - - -",
        "            |.|",
        "             -",
    ]);
    editor.right(&[mid(1, 1), mid(4, 1)]);
    assert_eq!(editor.count("stone"), 9 + 4);
}

#[test]
fn walls_go_round_a_floor_or_the_selection() {
    let mut editor = drawn(&["", " . . , ,", " D", " . , , , ", ""]);
    editor.using(Tool::Enclose).left(&[mid(0, 0)]);
    editor.select((3, 0), (3, 1)).must(Command::EncloseSelection).looks_like(&[
        " - -   -",
        "|. .|,|,|",
        " D -",
        " . , ,|,|",
        "       -",
    ]);
}

#[test]
fn a_corridor_moves_aside_so_that_no_door_is_behind_furniture() {
    let mut editor = blank(6, 3);
    editor.room((0, 0), (1, 2)).room((4, 0), (5, 2));
    editor.painting("pillar").left(&[mid(1, 1)]).left(&[mid(4, 0)]);
    editor.using(Tool::Corridor).left(&[mid(0, 1), mid(5, 1)]).looks_like(&[
        " - -     - -",
        "|. .|   |. .|",
        "",
        "|. .|   |. .|",
        "     - -",
        "|. .D. .D. .|",
        " - - - - - -",
    ]);
    assert_eq!(editor.count("pillar"), 2);
}

#[test]
fn each_leg_of_a_bent_corridor_moves_by_itself() {
    let mut editor = blank(5, 5);
    editor.room((0, 0), (1, 1)).room((3, 3), (4, 4)).painting("pillar").left(&[mid(4, 3)]);
    editor.using(Tool::Corridor).left(&[mid(0, 1), mid(4, 4)]).looks_like(&[
        " - -",
        "|. .|",
        "     - -",
        "|. .D. .|",
        " - - -",
        "      |.|",
        "       D -",
        "      |. .|",
        "",
        "      |. .|",
        "       - -",
    ]);
}

#[test]
fn a_corridor_with_no_clear_way_is_refused_by_the_name_of_what_blocks_it() {
    let mut editor = blank(6, 2);
    editor.room((0, 0), (1, 1)).room((4, 0), (5, 1));
    editor.painting("pillar").left(&[mid(1, 0)]).left(&[mid(1, 1)]).using(Tool::Corridor);
    let refusal = editor.stroke_with(Button::Primary, &[mid(0, 0), mid(5, 0)]).unwrap_err();
    assert!(refusal.to_string().starts_with("The pillar at (1, 0) is in"), "{refusal}");
    assert_eq!(editor.count("door"), 0);
}

#[test]
fn a_corridor_through_a_wood_fells_the_trees_in_it() {
    let mut editor = field(6, 3, "grass");
    editor.room((0, 0), (1, 1)).room((4, 0), (5, 1));
    editor.painting("pine").left(&[mid(2, 0)]).left(&[mid(2, 2)]);
    editor.using(Tool::Corridor).left(&[mid(0, 0), mid(5, 0)]);
    assert_eq!((editor.names(2, 0, Zone::Center).len(), editor.count("pine")), (0, 1));
    assert_eq!(editor.count("door"), 2);
}

#[test]
fn the_paint_tool_has_what_was_last_picked_for_another_tool() {
    let mut editor = blank(4, 2);
    editor.using(Tool::Room).must(Command::ChooseKind("grass".into()));
    assert_eq!(editor.tool(), Tool::Room);
    editor.using(Tool::Paint).left(&[mid(0, 0)]).looks_like(&["", " ,"]);
    editor.using(Tool::Scatter).must(Command::ChooseKind("pine".into()));
    assert_eq!(editor.using(Tool::Paint).left(&[mid(0, 0)]).count("pine"), 1);
}
