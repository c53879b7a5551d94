use super::*;
use crate::grid::Part;
use crate::path::Route;

/// A 3×2 room at the north-west, with one of everything that turns.
fn furnished() -> Editor {
    let mut editor = blank(12, 8);
    editor.room((0, 0), (2, 1));
    editor.painting("great-door").left(&[Pointer::at(1.5, 1.9)]);
    editor.painting("sign").left(&[Pointer::at(2.9, 0.5)]);
    editor.painting("long-table").left(&[mid(0, 0)]);
    editor.painting("column").left(&[Pointer::at(2.1, 1.1)]);
    editor.painting("chest").left(&[mid(2, 0)]).painting("start").left(&[mid(0, 1)]);
    editor.describe(place(1, 1, Zone::South, 0), |all| all.lock = Some("iron".into()));
    editor.describe(place(2, 0, Zone::Center, 0), |all| all.key = Some("iron".into()));
    editor.describe(place(0, 0, Zone::Center, 0), |all| all.id = Some("feast".into()));
    editor.using(Tool::Route).left(&[mid(0, 1)]).left(&[mid(2, 1)]);
    editor.using(Tool::Note).left(&[mid(1, 0)]).select((0, 0), (2, 1));
    editor
}

fn copied(editor: &mut Editor) -> Clip {
    editor.must(Command::Copy).clip().unwrap().clone()
}

#[test]
fn everything_turns_with_a_clip_and_four_turns_give_the_original() {
    let clip = copied(&mut furnished());
    let turned = clip.oriented(Orientation::CLOCKWISE);
    let editor = Editor::new(turned.dungeon().clone());
    editor.looks_like(&[" - -", "D. .|", "", "D. .|", "", "|. .|", " - -"]);
    assert!(editor.names(1, 2, Zone::South).contains(&"sign"));
    let table = editor.grid().element(place(1, 0, Zone::Center, 0)).unwrap();
    assert_eq!((table.facing(), table.part()), (Direction::West, Part::ANCHOR));
    assert_eq!(editor.dungeon().routes()[0].waypoints, [Cell::new(0, 0), Cell::new(0, 2)]);
    assert_eq!(editor.dungeon().notes()[0].cell, Cell::new(1, 1));
    assert_eq!((0..3).fold(turned, |clip, _| clip.oriented(Orientation::CLOCKWISE)), clip);
}

#[test]
fn a_mirror_keeps_large_things_whole_and_corners_on_their_corner() {
    let clip = copied(&mut furnished());
    let mirrored = clip.oriented(Orientation::MIRROR_EAST_WEST);
    let grid = mirrored.dungeon().grid();
    assert_eq!(grid.find_id("feast"), Some(place(1, 0, Zone::Center, 0)));
    assert_eq!(grid.whole(place(1, 0, Zone::Center, 0)).len(), 2);
    // It was on its cell's north-west corner, and is now on the north-east one.
    assert_eq!(grid.element(place(0, 1, Zone::Center, 0)).unwrap().facing(), Direction::West);
    let all =
        [Orientation::CLOCKWISE, Orientation::MIRROR_EAST_WEST, Orientation::MIRROR_NORTH_SOUTH];
    for (first, second) in all.into_iter().flat_map(|first| all.map(|second| (first, second))) {
        assert_eq!(clip.oriented(first).oriented(second), clip.oriented(first.then(second)));
    }
}

#[test]
fn a_paste_gets_new_ids_and_a_lock_and_key_of_its_own() {
    let mut editor = furnished();
    let text = copied(&mut editor).to_text();
    editor.must(Command::Paste(Some(Clip::from_text(&text).unwrap().into()))).left(&[mid(6, 4)]);
    let of = |place| editor.grid().element(place).unwrap().properties();
    assert_eq!(of(place(5, 4, Zone::Center, 0)).id.as_deref(), Some("feast 2"));
    assert_eq!(of(place(7, 4, Zone::Center, 0)).key.as_deref(), Some("iron 2"));
    assert_eq!(of(place(5, 5, Zone::South, 0)).lock.as_deref(), Some("iron 2"));
    assert_eq!(of(place(0, 1, Zone::South, 0)).lock.as_deref(), Some("iron"));
    assert_eq!((editor.count("start"), editor.dungeon().notes().len()), (1, 2));
    assert_eq!(editor.dungeon().routes()[1].name, "Route 2");
    assert!(Clip::from_text("milk, eggs").unwrap_err().to_string().starts_with("the clipboard"));
}

#[test]
fn cut_and_paste_in_place_change_nothing_and_a_stamp_file_holds_the_same() {
    let mut editor = furnished();
    let before = editor.dungeon().clone();
    assert_eq!(editor.must(Command::Cut).dungeon(), blank(12, 8).dungeon());
    let folder = tempfile::tempdir().unwrap();
    editor.clip().unwrap().save(&folder.path().join("hall.ron")).unwrap();
    let stamp = Clip::load(&folder.path().join("hall.ron")).unwrap();
    editor.must(Command::Paste(Some(stamp.clone().into()))).left(&[mid(0, 0)]);
    assert_eq!(editor.dungeon(), &before);
    let refusal = blank(2, 2).must(Command::Paste(Some(stamp.into()))).refusal(mid(0, 0));
    assert!(matches!(refusal, Refusal::ClipTooLarge { .. }));
}

#[test]
fn a_moved_room_takes_the_walls_that_neighbours_own_and_leaves_theirs() {
    let mut editor = drawn(&[" - -    ", "|.|.|    ", " - -", "", ""]);
    editor.using(Tool::Select).set(|options| options.select_by = SelectBy::Room);
    editor.left(&[mid(1, 0)]).left(&[mid(1, 0), mid(3, 0)]);
    editor.looks_like(&[" -     -", "|.|   |.|", " -     -"]);
    assert_eq!(editor.selection(), &area((3, 0), (3, 0)).into());
    assert_eq!(editor.must(Command::Undo).selection(), &area((1, 0), (1, 0)).into());
}

#[test]
fn a_selection_passes_over_things_and_turns_in_place_without_harm() {
    let mut editor = furnished();
    editor.painting("grass").left(&[mid(4, 3)]).select((0, 0), (2, 1));
    let before = editor.dungeon().clone();
    assert_eq!(editor.must(Command::Nudge { east: 3, south: 3 }).count("grass"), 0);
    assert_eq!(editor.must(Command::Nudge { east: 3, south: 0 }).count("grass"), 1);
    assert_eq!(editor.dungeon().routes()[0].waypoints[0], Cell::new(6, 4));
    editor.must(Command::Nudge { east: -99, south: -99 });
    for _ in 0..4 {
        editor.must(Command::Turn(Orientation::CLOCKWISE));
    }
    assert_eq!(editor.dungeon(), &before);
}

#[test]
fn selections_add_subtract_and_lasso() {
    let mut editor = field(8, 8, "stone");
    let size = |editor: &mut Editor| editor.selection().cells().count();
    editor.using(Tool::Select).left(&[mid(0, 0), mid(2, 2)]);
    assert_eq!(size(editor.left(&[mid(2, 2).holding(SHIFT), mid(3, 3)])), 12);
    assert_eq!(size(editor.left(&[mid(0, 0).holding(ALT), mid(7, 0)])), 9);
    assert_eq!(size(editor.left(&[mid(7, 7)])), 0);
    assert_eq!(editor.inspected(), Some(Cell::new(7, 7)));
    editor.set(|options| options.select_by = SelectBy::Lasso);
    editor.left(&[mid(0, 0), mid(4, 0), mid(4, 2), mid(2, 2), mid(2, 4), mid(0, 4)]);
    assert_eq!(size(&mut editor), 25 - 4);
    assert!(editor.steps().is_empty());
}

#[test]
fn the_inspected_thing_is_dragged_alone() {
    let mut editor = drawn(&["", " O , ", ""]);
    let pillar = mid(0, 0).over(place(0, 0, Zone::Center, 0));
    editor.using(Tool::Select).left(&[pillar]).left(&[pillar, mid(1, 0)]).looks_like(&["", " . ,"]);
    assert_eq!((editor.count("pillar"), editor.names(1, 0, Zone::Center)), (1, vec!["pillar"]));
}

#[test]
fn growing_north_and_west_moves_everything_with_its_cell() {
    let mut editor = furnished();
    let margins = Margins { north: 2, west: 3, ..Margins::default() };
    assert_eq!(editor.run(Command::Resize { margins, confirmed: false }), Ok(None));
    assert_eq!(editor.names(3, 3, Zone::Top), ["start"]);
    assert_eq!(editor.dungeon().routes()[0].waypoints[0], Cell::new(3, 3));
    assert_eq!(editor.dungeon().notes()[0].cell, Cell::new(4, 2));
    editor.must(Command::Escape).must(Command::Crop { confirmed: false });
    assert_eq!(editor.grid(), copied(&mut furnished()).dungeon().grid());
}

#[test]
fn shrinking_across_a_route_warns_first_and_undo_brings_it_all_back() {
    let mut dungeon = furnished().dungeon().clone();
    let mut gate = Route::new("Gate", Vec::new());
    gate.start = Some(area((0, 0), (2, 0)));
    dungeon.routes_mut().push(gate);
    let mut editor = Editor::new(dungeon.clone());
    let margins = Margins { west: -1, ..Margins::default() };
    assert_eq!(
        editor.run(Command::Resize { margins, confirmed: false }).unwrap_err().to_string(),
        "That size would lose 2 cells, the start, part of the route \"Route 1\" and part of the \
         route \"Gate\"."
    );
    assert_eq!(editor.dungeon(), &dungeon);
    editor.must(Command::Resize { margins, confirmed: true });
    assert_eq!((editor.count("long-table"), editor.count("great-door")), (0, 0));
    assert_eq!(editor.dungeon().routes()[1].start, Some(area((0, 0), (1, 0))));
    assert_eq!(editor.must(Command::Undo).dungeon(), &dungeon);
    let margins = Margins { east: i32::MAX, ..margins };
    assert!(matches!(Losses::of(&dungeon, margins), Err(crate::grid::SizeError { .. })));
}
