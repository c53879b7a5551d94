//! Routes that stand for lines.

use super::*;
use crate::dungeon::{LayerContent, Object, ObjectShape};
use crate::path::Mover;
use crate::random::Random;

/// Along grid lines, from the north border to past the west one.
const ROAD: [[f64; 2]; 5] = [[6.0, 0.0], [6.0, 2.0], [3.0, 2.0], [3.0, 6.0], [-1.25, 6.0]];

fn with_line(points: &[[f64; 2]]) -> Editor {
    let mut dungeon = field(8, 8, "grass").dungeon().clone();
    let layer = dungeon.add_layer("Roads", LayerContent::Objects { in_order: false }).unwrap();
    let line = Object::new(layer, ObjectShape::Line(points.into()), [0.0; 2]);
    assert!(dungeon.add_objects([Object { class: "route".into(), ..line }]));
    Editor::new(dungeon)
}

/// The points of the one line, which must give the one route.
#[track_caller]
fn points(editor: &Editor) -> Vec<[f64; 2]> {
    let dungeon = editor.dungeon();
    assert_eq!((dungeon.routes(), dungeon.routes().len()), (&dungeon.object_routes()[..], 1));
    dungeon.placed_objects().flat_map(|it| it.outline()).map(Into::into).collect()
}

fn route(editor: &mut Editor, edit: RouteEdit) -> &mut Editor {
    editor.must(Command::Route(0, edit))
}

#[test]
fn a_change_to_one_waypoint_leaves_the_other_points_and_keeps_to_the_grid_lines() {
    let (mut editor, [a, b, c, d, exit]) = (with_line(&ROAD), ROAD);
    editor.using(Tool::Route).left(&[mid(6, 2), mid(6, 1)]);
    assert_eq!(points(&editor), [a, [6.0, 1.0], c, d, exit]);
    route(editor.must(Command::Undo), RouteEdit::InsertWaypoint(2));
    assert_eq!(points(&editor), [a, b, c, [3.0, 4.0], d, exit]);
    route(&mut editor, RouteEdit::RemoveWaypoint(3));
    assert_eq!(points(route(&mut editor, RouteEdit::Reverse)), [exit, d, c, b, a]);
    assert_eq!(points(route(&mut editor, RouteEdit::RemoveWaypoint(0))), [d, c, b, a]);
}

#[test]
fn a_line_s_points_go_with_their_cells() {
    let (mut editor, [a, b, c, d, exit]) = (with_line(&ROAD), ROAD);
    editor.select((2, 1), (4, 3)).must(Command::Nudge { east: 0, south: -1 });
    assert_eq!(points(&editor), [a, b, [3.0, 1.0], d, exit]);
    editor.must(Command::Undo).must(Command::SelectAll);
    editor.must(Command::Turn(Orientation::MIRROR_EAST_WEST));
    assert_eq!(points(&editor), ROAD.map(|[x, y]| [8.0 - x, y]));
    editor.must(Command::Undo).must(Command::SelectAll).must(Command::Cut);
    editor.must(Command::Paste(None)).left(&[mid(4, 4)]);
    assert_eq!(points(&editor), [a, b, c, d, exit]);
}

#[test]
fn a_route_s_settings_are_its_line_s_properties() {
    let mut editor = with_line(&ROAD);
    route(route(&mut editor, RouteEdit::Mover(Mover::Flyer)), RouteEdit::Patrol(true));
    editor.using(Tool::Route).left(&[mid(6, 2), mid(6, 1)]);
    let settings = |editor: &Editor| {
        assert_eq!(points(editor).len(), 5);
        let route = &editor.dungeon().routes()[0];
        (route.mover, route.patrol)
    };
    assert_eq!(settings(&editor), (Mover::Flyer, true));
    let mut line = editor.dungeon().object(0).unwrap().clone();
    assert_eq!(line.properties.remove("mover").unwrap().to_string(), "Flyer");
    editor.must(Command::Object(0, ObjectEdit::Set("properties", line.into())));
    assert_eq!(settings(&editor), (Mover::Walker, true));
}

#[test]
fn the_route_of_a_locked_line_stays() {
    let mut editor = with_line(&ROAD);
    editor.change_layer("Roads", LayerEdit::Lock(true));
    let refusal = editor.run(Command::Route(0, RouteEdit::Reverse));
    assert_eq!(
        (refusal, points(&editor)),
        (Err(Refusal::LayerLocked("Roads".into())), ROAD.into())
    );
}

#[test]
fn a_route_and_its_line_agree_after_random_edits() {
    for seed in 0..200 {
        let mut random = Random::new(seed);
        let mut point = || [(); 2].map(|()| f64::from(random.range(-8..=40)) / 4.0);
        let mut editor = with_line(&[point(), point(), [4.0, 4.0], point(), point()]);
        for _ in 0..6 {
            let waypoints = editor.dungeon().routes()[0].waypoints.clone();
            let nth = random.below(waypoints.len() as u32) as usize;
            let (held, to) = (waypoints[nth], Cell::new(random.range(0..=7), random.range(0..=7)));
            match random.below(5) {
                0 => _ = route(&mut editor, RouteEdit::Reverse),
                1 => _ = editor.run(Command::Route(0, RouteEdit::InsertWaypoint(nth))),
                2 if waypoints.len() > 3 => _ = route(&mut editor, RouteEdit::RemoveWaypoint(nth)),
                3 => {
                    editor.select((held.x, held.y), (to.x, to.y));
                    _ = editor.run(Command::Turn(Orientation::MIRROR_NORTH_SOUTH));
                }
                _ => {
                    editor.using(Tool::Route).left(&[mid(held.x, held.y), mid(to.x, to.y)]);
                    assert!(editor.dungeon().routes()[0].waypoints.contains(&to), "seed {seed}");
                }
            }
            assert_eq!(editor.dungeon().routes(), editor.dungeon().object_routes(), "seed {seed}");
            if editor.dungeon().routes().is_empty() {
                break;
            }
        }
    }
}
