use super::*;
use crate::dungeon::Mode;
use crate::path::Footing;

fn waypoints(editor: &Editor, route: usize) -> Vec<(i32, i32)> {
    editor.dungeon().routes()[route].waypoints.iter().map(|&cell| cell.into()).collect()
}

#[test]
fn clicks_add_insert_move_and_delete_waypoints() {
    let mut editor = field(8, 4, "grass");
    editor.using(Tool::Route).left(&[mid(0, 0)]).left(&[mid(6, 0)]).left(&[mid(6, 3)]);
    editor.left(&[mid(3, 0), mid(3, 2)]).left(&[mid(0, 0), mid(-5, 1)]).right(&[mid(6, 3)]);
    assert_eq!(waypoints(&editor, 0), [(0, 1), (3, 2), (6, 0)]);
    editor.left(&[mid(3, 2).holding(SHIFT)]).must(Command::Route(0, RouteEdit::Reverse));
    assert_eq!(waypoints(&editor, 0), [(3, 2), (6, 0), (3, 2), (0, 1)]);
    assert_eq!(editor.steps()[3..6], ["Insert waypoint", "Move waypoint", "Delete waypoint"]);
    assert!(editor.must(Command::JumpTo(0)).dungeon().routes().is_empty());
    assert_eq!(editor.active_route(), None);
}

#[test]
fn a_new_route_differs_in_name_and_colour_and_may_start_where_another_does() {
    let mut editor = field(4, 4, "grass");
    editor.using(Tool::Route).left(&[mid(0, 0)]).must(Command::AddRoute).left(&[mid(0, 0)]);
    let [first, second] = editor.dungeon().routes() else { panic!() };
    assert_eq!((first.name.as_str(), second.name.as_str()), ("Route 1", "Route 2"));
    assert_ne!(first.colour, second.colour);
    assert_eq!(waypoints(&editor, 1), [(0, 0)]);
    assert_eq!(editor.must(Command::Route(0, RouteEdit::Remove)).active_route(), Some(0));
    assert_eq!(editor.run(Command::Route(1, RouteEdit::Reverse)), Err(Refusal::NoRoute));
}

#[test]
fn road_is_laid_between_areas_even_for_a_route_that_needs_it() {
    let mut editor = drawn(&["", " , ~ ,", "", " , , , ", ""]);
    for (part, x) in [(RoutePart::StartArea, 0), (RoutePart::EndArea, 2)] {
        editor.using(Tool::Route).set(|options| options.route_part = part);
        editor.left(&[mid(x, 0), mid(x, 1)]);
    }
    editor.must(Command::Route(0, RouteEdit::Footing(Footing::Road)));
    editor.must(Command::Route(0, RouteEdit::LayRoad)).looks_like(&["", " , ~ ,", "", " = = ="]);
    editor.right(&[mid(0, 0)]);
    assert_eq!(editor.dungeon().routes()[0].start, None);
}

#[test]
fn the_probe_follows_the_cursor_until_it_is_pinned() {
    let mut editor = field(4, 1, "grass");
    let to = |x| Some(Probe { from: Cell::new(0, 0), to: Some(Cell::new(x, 0)) });
    let hover = |x| Command::Pointer(Gesture::Hover(mid(x, 0)));
    assert_eq!(editor.using(Tool::Probe).left(&[mid(0, 0)]).must(hover(2)).probe(), to(2));
    assert_eq!(editor.left(&[mid(3, 0)]).must(hover(1)).probe(), to(3));
    assert_eq!(editor.right(&[mid(1, 0)]).probe(), None);
    assert!(editor.steps().is_empty());
}

#[test]
fn a_wave_s_route_keeps_to_a_road_that_joins_its_first_waypoints_and_flyers_do_not() {
    for (mode, x, footing, length) in [
        (Mode::Defense, 2, Footing::Road, 4),
        (Mode::Defense, 4, Footing::AnyGround, 4),
        (Mode::Walk, 2, Footing::AnyGround, 2),
    ] {
        let mut editor = drawn(&["", " = , = , = ", "", " = = = , , ", ""]);
        editor.must(Command::Details(DetailEdit::Mode(mode)));
        editor.using(Tool::Route).left(&[mid(0, 0)]).left(&[mid(x, 0)]);
        assert_eq!(editor.dungeon().routes()[0].footing, footing);
        let mut analysis = BackgroundAnalysis::new(|| ());
        analysis.follow(&editor);
        analysis.wait();
        assert_eq!(analysis.trace(0).unwrap().length(), Some(length));
        let flights = Vec::from_iter(analysis.derived_traces().iter().filter_map(|it| it.length()));
        assert_eq!(flights, Vec::from_iter((mode == Mode::Defense).then_some(x as usize)));
    }
}

#[test]
fn a_second_route_may_end_on_a_waypoint_of_the_first_which_a_drag_still_moves() {
    let mut editor = field(6, 4, "grass");
    editor.using(Tool::Route).left(&[mid(0, 0)]).left(&[mid(5, 0)]);
    editor.must(Command::AddRoute).left(&[mid(0, 3)]).left(&[mid(5, 0)]);
    assert_eq!(waypoints(&editor, 1), [(0, 3), (5, 0)]);
    assert_eq!(editor.active_route(), Some(1));
    editor.left(&[mid(0, 0), mid(1, 0)]);
    assert_eq!(waypoints(&editor, 0), [(1, 0), (5, 0)]);
    assert_eq!((waypoints(&editor, 1).len(), editor.active_route()), (2, Some(0)));
}
