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
        editor.using(Tool::Eraser).set(|options| options.erase = Some(Layer::Bottom));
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
