use glam::DVec2;

use super::*;
use crate::grid::{Region, Side};

impl Editor {
    /// The ends and the middle of each wall and door, as drawn.
    fn wall_points(&self) -> Vec<DVec2> {
        let sides = self.grid().area().cells().flat_map(Side::all);
        let walls = sides.filter(|&side| self.grid().can_bend(side));
        walls.flat_map(|side| self.dungeon().contours().edge(side).divided(2)).collect()
    }

    fn has_bends(&self) -> bool {
        self.grid().blocks().any(|(_, block)| block.has_bends())
    }
}

fn drag(points: &[(f32, f32)]) -> Vec<Pointer> {
    let leg = |&[(x, y), (to_x, to_y)]: &[(f32, f32); 2]| {
        let shares = (0..=20).map(|nth| nth as f32 / 20.0);
        shares.map(move |it| Pointer::at(x + (to_x - x) * it, y + (to_y - y) * it))
    };
    points.array_windows().flat_map(leg).collect()
}

#[test]
fn a_round_room_stays_round_when_its_walls_are_replaced_and_undo_takes_it_away() {
    let mut editor = blank(11, 11);
    editor.set(|options| options.round_rooms = true).room((2, 2), (8, 8));
    let round = editor.wall_points();
    assert!(round.iter().all(|it| (it.distance(DVec2::splat(5.5)) - 3.5).abs() < 0.02));
    let names = ["door", "window", "great-door", "stone-wall", "secret-door"];
    for name in names {
        editor.painting(name).left(&[Pointer::at(5.5, 2.1)]);
        assert_eq!((editor.count(name) > 0, editor.wall_points()), (true, round.clone()), "{name}");
        editor.must(Command::Undo);
    }
    editor.must(Command::Undo);
    assert!(editor.grid().blocks().all(|(_, block)| block.is_empty()));
}

#[test]
fn an_ellipse_of_wall_is_round_and_a_copy_takes_the_walls_that_its_neighbours_own() {
    let mut editor = field(11, 11, "grass");
    editor.painting("fence").set(|options| options.shape = Shape::Ellipse);
    editor.left(&[mid(2, 2), mid(8, 6)]);
    let inside = Region::ellipse(area((2, 2), (8, 6)));
    let outside = Region::within(editor.grid().area(), |cell| !inside.contains(cell));
    let copy = Editor::new(Clip::copy(editor.dungeon(), &outside).unwrap().dungeon().clone());
    assert!(editor.has_bends());
    assert_eq!(copy.wall_points(), editor.wall_points());
}

#[test]
fn a_slanted_drag_gives_a_straight_wall_from_corner_to_corner_that_stops_walkers() {
    for shape in [Shape::Brush, Shape::Line] {
        let mut editor = field(12, 9, "stone");
        editor.painting("brick-wall").set(|options| options.shape = shape);
        editor.left(&drag(&[(2.1, 1.9), (6.0, 4.8), (9.9, 7.1)]));
        let (from, way) = (DVec2::new(2.0, 2.0), DVec2::new(8.0, 5.0).normalize());
        assert!(editor.wall_points().iter().all(|it| (it - from).perp_dot(way).abs() < 0.02));
        assert_eq!(editor.grid().edges().filter(|it| it.2.is_wall()).count(), 8 + 5);
        editor.right(&drag(&[(9.9, 7.1), (2.1, 1.9)]));
        assert_eq!(editor.count("brick-wall"), 0);
    }
}

#[test]
fn one_drag_may_have_straight_and_slanted_legs() {
    let mut editor = field(14, 12, "stone");
    editor.painting("brick-wall").left(&drag(&[(1.0, 1.1), (6.0, 0.9), (10.0, 5.0), (10.2, 10.0)]));
    let is_on = |it: &DVec2| it.y == 1.0 || it.x == 10.0 || (it.x - it.y - 5.0).abs() < 0.02;
    assert!(editor.wall_points().iter().all(is_on));
    assert_eq!(editor.count("brick-wall"), 5 + 8 + 5);
}

#[test]
fn a_nearly_straight_drag_a_right_angle_and_a_drag_with_shift_stay_on_the_grid() {
    let held = drag(&[(1.0, 1.0), (9.0, 6.0)]).into_iter().map(|it| it.holding(SHIFT));
    let drags = [
        drag(&[(1.0, 1.0), (11.0, 1.7)]),
        drag(&[(1.0, 1.0), (9.0, 1.0), (9.0, 2.0)]),
        drag(&[(1.0, 1.0), (8.3, 1.1), (9.0, 1.8), (9.1, 7.0)]),
        held.collect(),
    ];
    for (nth, pointers) in drags.iter().enumerate() {
        let mut editor = field(12, 9, "stone");
        editor.painting("brick-wall").left(pointers);
        assert!(editor.count("brick-wall") >= 8 && !editor.has_bends(), "{nth}");
    }
}

#[test]
fn round_rooms_and_slanted_walls_are_the_same_on_any_storey() {
    let [ground, upstairs] = [0, 1].map(|level| {
        let mut editor = blank(14, 11);
        editor.on(level).set(|options| options.round_rooms = true).room((1, 1), (5, 5));
        editor.painting("hedge").left(&drag(&[(7.0, 2.0), (12.0, 9.0)]));
        editor.grid().storey(level)
    });
    assert!(ground.blocks().filter(|(_, block)| block.has_bends()).count() > 18);
    assert_eq!(ground, upstairs);
}

#[test]
fn a_round_room_that_touches_a_house_leaves_its_wall_straight() {
    for (top, side) in [(1, 5), (4, 5), (3, 4), (2, 7), (5, 9)] {
        let mut editor = blank(20, 16);
        editor.room((1, 3), (8, 9));
        editor.set(|options| options.round_rooms = true).room((9, top), (8 + side, top + side - 1));
        for wall in Region::from(area((1, 3), (8, 9))).border() {
            let line = editor.dungeon().contours().edge(wall);
            let is_shared = wall.direction == Direction::East;
            assert!(
                !is_shared || !line.leaves(wall),
                "{side} across at {top}: {wall:?} is {line:?}"
            );
        }
        assert!(editor.has_bends());
    }
}

#[test]
fn the_legs_far_behind_a_winding_drag_keep_still() {
    let trail = Vec::from_iter((0..200).map(|nth| {
        let along = nth as f32 / 4.0;
        Pointer::at(2.0 + along, 12.0 + 8.0 * (along / 5.0).sin())
    }));
    let west = |count: usize| {
        let mut editor = field(56, 24, "stone");
        editor.painting("brick-wall").left(&trail[..count]);
        Vec::from_iter(editor.wall_points().into_iter().filter(|it| it.x < 12.0))
    };
    let early = west(130);
    assert!(early.len() > 40);
    assert!([150, 175, 200].into_iter().all(|count| west(count) == early));
}
