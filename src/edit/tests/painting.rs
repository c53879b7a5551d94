use super::*;
use crate::edit::fill;

#[test]
fn a_fast_drag_gives_an_unbroken_line_and_one_step() {
    let mut editor = blank(32, 12);
    editor.painting("stone").left(&[mid(0, 0), mid(10, 3), mid(20, 11), mid(30, 1)]);
    let floor = fill::flood(editor.dungeon(), Cell::new(0, 0), 999, |_, at| at.has_ground());
    assert!(floor.unwrap().contains(&Cell::new(30, 1)));
    assert!(editor.count("stone") <= 1 + 13 + 18 + 20);
    assert_eq!(editor.steps(), ["Paint stone"]);
}

#[test]
fn a_wobbling_wall_drag_stays_on_its_line_even_from_beside_a_corner() {
    for start in [Pointer::at(0.4, 1.1), Pointer::at(0.05, 1.2)] {
        let mut editor = field(4, 2, "stone");
        let wobble = [(1.0, 0.8), (1.9, 1.3), (2.1, 0.7), (3.0, 1.4), (3.9, 0.9)];
        let path: Vec<_> =
            [start].into_iter().chain(wobble.map(|(x, y)| Pointer::at(x, y))).collect();
        editor.painting("brick-wall").left(&path);
        editor.looks_like(&["", " . . . .", " - - - -", " . . . ."]);
    }
}

#[test]
fn a_wall_drag_turns_corners_and_spares_doors() {
    let mut editor = drawn(&["   D", " . . .", "", " . . .", "", " . . . ", ""]);
    let path = [(0.3, 0.1), (2.1, 0.2), (1.9, 2.1), (0.1, 1.9)].map(|(x, y)| Pointer::at(x, y));
    editor.painting("brick-wall").left(&path);
    editor.looks_like(&[" - D", " . .|.", "", " . .|.", " - -", " . . ."]);
}

#[test]
fn a_drag_that_leaves_the_window_ends_cleanly_and_a_cancelled_one_does_nothing() {
    let mut editor = blank(3, 1);
    editor.using(Tool::Paint);
    let press = Gesture::Press(mid(1, 0), Button::Primary);
    for end in [Gesture::Cancel, Gesture::Release] {
        assert!(editor.steps().is_empty());
        for gesture in [press, Gesture::Drag(Pointer::at(1e30, f32::NAN)), Gesture::Leave, end] {
            editor.must(Command::Pointer(gesture));
        }
        assert!(!editor.is_dragging());
    }
    editor.looks_like(&["", "   . ."]);
}

#[test]
fn the_preview_is_what_a_click_does_and_leaves_the_document_alone() {
    let mut editor = field(3, 3, "stone");
    let before = editor.dungeon().clone();
    editor.painting("tomb").must(Command::Pointer(Gesture::Hover(mid(1, 0))));
    editor.must(Command::Turn(Orientation::CLOCKWISE));
    assert_eq!(editor.highlight().unwrap().cells, area((0, 0), (1, 0)).into());
    let (draft, mut patched) = (editor.draft().clone(), before.clone());
    crate::edit::Patch::between(editor.dungeon(), editor.draft()).apply(&mut patched);
    assert_eq!((editor.dungeon(), &patched), (&before, &draft));
    assert_eq!(editor.left(&[mid(1, 0)]).dungeon(), &draft);
    assert_eq!(editor.count("tomb"), 2);
}

#[test]
fn a_floor_keeps_the_elevation_and_a_rug_lies_on_it() {
    let mut editor = drawn(&["", " 2   ", ""]);
    editor.painting("rug").left(&[mid(0, 0)]).painting("wood").left(&[mid(0, 0)]);
    assert_eq!(editor.names(0, 0, Zone::Bottom), ["riser", "riser", "wood", "rug"]);
    assert_eq!(editor.painting("rug").refusal(mid(1, 0)), Refusal::NoGround);
    editor.left(&[mid(0, 0)]).right(&[mid(0, 0)]);
    assert_eq!(editor.names(0, 0, Zone::Bottom), ["riser", "riser", "wood"]);
    assert_eq!(editor.steps(), ["Paint rug", "Paint wood", "Erase rug"]);
}

#[test]
fn back_to_back_walls_are_erased_singly_and_a_door_replaces_both() {
    let (west, east) = (Pointer::at(0.9, 0.5), Pointer::at(1.1, 0.5));
    let mut editor = field(2, 1, "stone");
    editor.painting("hedge").left(&[west]).left(&[east]).looks_like(&["", " .#."]);
    editor.right(&[west]).looks_like(&["", " .|."]);
    editor.left(&[west]).painting("torch").left(&[west]).painting("fence").left(&[west]);
    assert_eq!(editor.names(0, 0, Zone::East), ["fence", "torch"]);
    editor.painting("door").left(&[east]).looks_like(&["", " .D."]);
    assert_eq!(editor.count("torch"), 0);
    editor.describe(place(1, 0, Zone::West, 0), |all| all.lock = Some("iron".into()));
    editor.painting("steel-door").left(&[west]);
    assert!(editor.grid().edge(Cell::new(0, 0), Direction::East).is_locked());
    assert_eq!(editor.count("door"), 0);
}

#[test]
fn a_fixture_finds_the_nearest_wall_and_goes_with_it() {
    let mut editor = drawn(&[" -", " . . ", ""]);
    assert_eq!(editor.painting("torch").refusal(mid(1, 0)), Refusal::NoWall);
    editor.left(&[Pointer::at(0.9, 0.5)]);
    assert_eq!(editor.names(0, 0, Zone::North), ["brick-wall", "torch"]);
    editor.painting("hedge").right(&[Pointer::at(0.5, 0.1)]);
    assert_eq!(editor.count("torch"), 0);
}

#[test]
fn props_stack_on_what_stacks_and_replace_the_rest_whole() {
    let mut editor = drawn(&["", " . . . ", "     -", " . . . ", ""]);
    for name in ["crate", "crate", "urn", "candles"] {
        editor.painting(name).left(&[mid(0, 0)]);
    }
    assert_eq!(editor.names(0, 0, Zone::Center), ["crate", "crate", "candles"]);
    assert_eq!(editor.painting("bed").refusal(mid(2, 0)), Refusal::ThroughWall);
    assert_eq!(editor.refusal(mid(1, 1)), Refusal::OffMap);
    editor.left(&[mid(1, 0)]).painting("chest").left(&[mid(1, 1)]);
    assert_eq!((editor.count("bed"), editor.count("chest")), (0, 1));
}

#[test]
fn there_is_one_start_and_a_new_key_fits_the_lock_that_has_none() {
    let mut editor = drawn(&["", " @D. . ", ""]);
    editor.painting("start").left(&[mid(1, 0), mid(2, 0)]);
    assert_eq!((editor.count("start"), editor.names(2, 0, Zone::Top)), (1, vec!["start"]));
    editor.describe(place(1, 0, Zone::West, 0), |all| all.lock = Some("iron".into()));
    editor.painting("ring").left(&[mid(1, 0)]);
    let ring = editor.grid().element(place(1, 0, Zone::Center, 0)).unwrap();
    assert_eq!(ring.key_name(), Some("ring"));
    editor.painting("key").left(&[mid(0, 0)]);
    let key = editor.grid().element(place(0, 0, Zone::Center, 0)).unwrap();
    assert_eq!(key.properties().key.as_deref(), Some("iron"));
}

#[test]
fn shapes_are_solid_or_outlines_and_a_fill_stops_at_walls() {
    let mut editor = blank(5, 4);
    editor.painting("stone").set(|options| options.shape = Shape::Ellipse);
    editor.left(&[mid(0, 0), mid(2, 2), mid(3, 3)]);
    editor.looks_like(&["", "   . .", "", " . . . .", "", " . . . .", "", "   . ."]);
    editor.set(|options| (options.shape, options.filled) = (Shape::Rectangle, false));
    editor.painting("grass").left(&[mid(0, 0), mid(9, 9)]);
    editor.painting("hedge").left(&[mid(1, 1), mid(2, 2)]);
    editor.painting("water").set(|options| options.shape = Shape::Fill).left(&[mid(1, 1)]);
    #[rustfmt::skip]
    editor.looks_like(&[
        "",
        " , , , , ,",
        "   - -",
        " ,|~ ~|. ,",
        "",
        " ,|~ ~|. ,",
        "   - -",
        " , , , , ,",
    ]);
}

#[test]
fn a_wide_brush_covers_more_and_shift_draws_on_from_the_last_stroke() {
    let mut editor = blank(9, 3);
    editor.painting("stone").set(|options| options.size = 3).left(&[mid(1, 1)]);
    assert_eq!(editor.count("stone"), 9);
    assert_eq!(editor.left(&[mid(7, 1).holding(SHIFT)]).count("stone"), 27);
}

#[test]
fn raising_goes_one_step_a_stroke_between_its_limits() {
    let mut editor = field(3, 1, "stone");
    editor.using(Tool::Raise).left(&[mid(0, 0), mid(1, 0), mid(0, 0)]).looks_like(&["", " 1 1 ."]);
    for _ in 1..MAX_ELEVATION {
        editor.left(&[mid(0, 0)]);
    }
    assert_eq!(editor.refusal(mid(0, 0)), Refusal::ElevationLimit);
    editor.right(&[mid(0, 0), mid(2, 0)]).looks_like(&["", " f . ."]);
    editor.left(&[mid(0, 0).holding(CTRL), mid(1, 0)]).looks_like(&["", " f f ."]);
}

#[test]
fn the_eraser_takes_what_is_under_the_cursor_or_a_layer() {
    let mut editor = drawn(&[" - - -", " O O O ", ""]);
    let crown = Pointer::at(-1.0, -1.0).over(place(0, 0, Zone::Center, 0));
    assert_eq!(editor.using(Tool::Eraser).left(&[crown]).count("pillar"), 2);
    assert_eq!(editor.left(&[mid(1, 0), mid(2, 0), mid(0, 0)]).count("pillar"), 0);
    editor.set(|options| options.erase = Some(Zones::Sides)).left(&[mid(0, 0)]);
    editor.looks_like(&["   - -", " . . ."]);
}

#[test]
fn the_eyedropper_picks_a_kind_and_makes_no_step() {
    let mut editor = drawn(&["", " O , ", ""]);
    editor.using(Tool::Eyedropper).left(&[mid(0, 0)]);
    assert_eq!((editor.tool(), editor.options().kind.as_str()), (Tool::Paint, "pillar"));
    assert_eq!(editor.left(&[mid(1, 0).holding(ALT)]).options().kind, "grass");
    assert!(editor.steps().is_empty());
}

#[test]
fn scatter_follows_its_seed_and_density_and_keeps_roads_clear() {
    let forest = |seed| {
        let mut editor = field(40, 40, "grass");
        editor.painting("road").left(&[mid(0, 5), mid(39, 5)]).using(Tool::Scatter);
        editor.set(|all| (all.shape, all.seed, all.density) = (Shape::Rectangle, seed, 25));
        editor.left(&[mid(0, 0), mid(39, 39)]);
        editor
    };
    let editor = forest(1);
    assert!((330..450).contains(&editor.count("pine")), "{}", editor.count("pine"));
    assert!((0..40).all(|x| editor.names(x, 5, Zone::Center).is_empty()));
    assert_eq!(editor.dungeon(), forest(1).dungeon());
    assert_ne!(editor.dungeon(), forest(2).dungeon());
}

#[test]
fn every_tool_has_a_key_of_its_own() {
    let keys = Tool::ALL.iter().map(|tool| tool.definition().key);
    assert_eq!(std::collections::BTreeSet::from_iter(keys).len(), Tool::ALL.len());
}
