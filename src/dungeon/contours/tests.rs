use glam::DVec2;

use crate::dungeon::{Clip, Dungeon, Orientation};
use crate::grid::{Area, Cell, Direction, Element, Grid, Region, Side, Zone, slanted_line};
use crate::random::Random;
use crate::sketch::{area, at, floor, kind};

fn walled(mut grid: Grid, region: &Region, name: &str) -> Grid {
    region.border().for_each(|side| _ = grid.place(side.cell, side.direction, kind(name)));
    grid
}

fn tower(bounds: Area) -> Dungeon {
    let mut grid = walled(floor(28, 28, "stone"), &Region::ellipse(bounds), "stone-wall");
    grid.round_walls(bounds);
    Dungeon::new(grid)
}

/// The points along every wall, in a fixed order.
fn drawn(dungeon: &Dungeon) -> Vec<DVec2> {
    let sides = dungeon.grid().area().cells().flat_map(Side::all);
    let walls = sides.filter(|&side| dungeon.grid().can_bend(side));
    walls.flat_map(|side| dungeon.contours().edge(side).divided(4)).collect()
}

#[test]
fn a_tower_of_any_radius_is_round_and_a_door_fits_anywhere_in_it() {
    for side in 1..=24 {
        let bounds = Area::sized(at(2, 2), side, side);
        let (dungeon, radius) = (tower(bounds), f64::from(side) / 2.0);
        for point in drawn(&dungeon) {
            let error = point.distance(DVec2::splat(2.0 + radius)) - radius;
            assert!(error.abs() < 0.016, "{side} across: {point} is off by {error}");
        }
        for wall in Region::ellipse(bounds).border() {
            assert!(dungeon.contours().edge(wall).chord().length() > 0.66, "{side}: {wall:?}");
        }
    }
}

#[test]
fn a_wall_of_any_slope_is_straight_and_the_same_from_either_end() {
    for to in area((2, 2), (18, 18)).cells().filter(|&to| to != at(10, 10)) {
        let (from, mut grid) = (at(10, 10), floor(21, 21, "stone"));
        for (side, bend) in slanted_line(from, to) {
            grid.place(side.cell, side.direction, Element::new(kind("hedge")).with_bend(bend));
        }
        assert!(slanted_line(to, from).iter().all(|&(side, _)| grid.can_bend(side)), "{to}");
        let way = (to.corner() - from.corner()).normalize();
        for point in drawn(&Dungeon::new(grid)) {
            assert!((point - from.corner()).perp_dot(way).abs() < 0.012, "{to}: {point}");
        }
    }
}

#[test]
fn a_straight_wall_stays_straight_and_ends_on_the_tower_that_it_meets() {
    let bounds = area((2, 2), (8, 8));
    for y in 3..=8 {
        let (mut dungeon, cells) = (tower(bounds), Region::ellipse(bounds));
        let first = (6..).find(|&x| !cells.contains(at(x, y)) && !cells.contains(at(x, y - 1)));
        let side = Side { cell: at(first.unwrap(), y), direction: Direction::North };
        dungeon.grid_mut().place(side.cell, side.direction, kind("brick-wall"));
        let [end, far] = dungeon.contours().edge(side).ends;
        assert_eq!((end.y, far.y), (f64::from(y), f64::from(y)));
        assert!((end.distance(DVec2::splat(5.5)) - 3.5).abs() < 0.04, "row {y}: {end}");
    }
}

#[test]
fn bends_survive_the_file_and_every_turn_and_mirror() {
    let bounds = area((1, 2), (9, 6));
    let mut dungeon = tower(bounds);
    for (side, bend) in slanted_line(at(3, 12), at(10, 15)) {
        let wall = Element::new(kind("fence")).with_bend(bend);
        dungeon.grid_mut().place(side.cell, side.direction, wall);
    }
    assert_eq!(Dungeon::from_text(&dungeon.to_text(), "a.ron").unwrap().grid(), dungeon.grid());

    let clip = Clip::copy(&dungeon, &dungeon.grid().area().into()).unwrap();
    type Transform = fn(DVec2) -> DVec2;
    let moves: [(_, Transform); 3] = [
        (Orientation::CLOCKWISE, |it| DVec2::new(28.0 - it.y, it.x)),
        (Orientation::MIRROR_EAST_WEST, |it| DVec2::new(28.0 - it.x, it.y)),
        (Orientation::MIRROR_NORTH_SOUTH, |it| DVec2::new(it.x, 28.0 - it.y)),
    ];
    for (orientation, moved) in moves {
        let turned = drawn(&Dungeon::new(clip.oriented(orientation).dungeon().grid().clone()));
        for point in drawn(&dungeon).into_iter().map(moved) {
            assert!(turned.iter().any(|it| it.distance(point) < 1e-9), "{orientation:?}: {point}");
        }
    }
}

#[test]
fn a_bend_past_its_limits_is_refused_with_the_cause() {
    let text = |bend| {
        let legend = format!("{{\".\": (north: [(kind: \"hedge\", bend: {bend})])}}");
        format!("(version: 2, legend: {legend}, rows: [\".\"])")
    };
    let error = |bend| Dungeon::from_text(&text(bend), "a.ron").err().unwrap().to_string();
    assert!(Dungeon::from_text(&text("(from: (32, -32), arc: -90)"), "a.ron").is_ok());
    assert!(error("(to: (0, 33))").contains("moves an end by 33, but the limit is 32"));
    assert!(error("(arc: -2147483648)").contains("but the limit is 90"));
}

#[test]
fn each_part_of_a_wide_door_keeps_its_own_bend_when_it_opens() {
    let bounds = area((2, 2), (9, 9));
    let mut grid = floor(12, 12, "stone");
    grid.place(at(5, 2), Zone::North, kind("great-door"));
    grid.round_walls(bounds);
    let bends = |grid: &Grid| {
        [5, 6].map(|x| grid.bend(Side { cell: at(x, 2), direction: Direction::North }))
    };
    let before = bends(&grid);
    grid.set_doors_open(at(5, 2), Direction::North, true);
    assert!(before[0] != before[1] && bends(&grid) == before);
}

#[test]
fn cave_walls_wander_with_no_gap_and_keep_off_every_middle_and_on_the_map() {
    for seed in 0..20 {
        let mut random = Random::new(seed);
        let cave: Region = area((0, 0), (11, 11)).cells().filter(|_| random.below(3) > 0).collect();
        let dungeon = Dungeon::new(walled(floor(12, 12, "dirt"), &cave, "cave-wall"));
        let curves = Vec::from_iter(cave.border().map(|it| (it, dungeon.contours().curve(it))));
        for &(side, curve) in &curves {
            let curve = curve.unwrap();
            assert!(curves.iter().any(|it| it.1.unwrap().ends[0] == curve.ends[1]));
            let middle = side.cell.corner() + 0.5;
            assert!(curve.divided(8).all(|point| point.distance(middle) > 0.25), "{seed}");
            let is_on_map = |at: DVec2| at.min_element() >= 0.0 && at.max_element() <= 12.0;
            assert!(curve.points().all(is_on_map), "{seed}: {side:?}");
        }
    }
}

#[test]
fn a_shore_is_rough_but_not_beside_planks_and_repeats_with_the_period() {
    let lake = |land| {
        let mut grid = floor(12, 2, land);
        let water = floor(1, 1, "water").block(Cell::default()).clone();
        (0..12).for_each(|x| grid.set(at(x, 1), water.clone()));
        Dungeon::new(grid)
    };
    let side = |x| Side { cell: at(x, 1), direction: Direction::North };
    assert!((0..12).all(|x| lake("boardwalk").contours().curve(side(x)).is_none()));
    let meadow = lake("grass");
    let height = |x| meadow.contours().repeating(Some(6)).curve(side(x)).unwrap().point(0.3).y;
    assert!((1..5).all(|x| (height(x) - height(x + 6)).abs() < 1e-9));
    assert!((1..5).any(|x| height(x) != height(5)));
}

#[test]
fn a_floor_on_top_of_a_round_tower_is_round() {
    let bounds = area((2, 2), (8, 8));
    let mut dungeon = tower(bounds);
    let (grid, cells) = (dungeon.grid_mut(), Region::ellipse(bounds));
    grid.set_levels(0..=1).unwrap();
    cells.cells().for_each(|cell| _ = grid.place(cell.above(), Zone::Bottom, kind("wood")));
    for side in cells.border() {
        let above = Side { cell: side.cell.above(), ..side };
        assert_eq!(dungeon.contours().edge(above), dungeon.contours().edge(side));
    }
}

#[test]
fn an_element_is_no_larger_for_being_able_to_bend() {
    assert_eq!(size_of::<Element>(), 2 * size_of::<usize>() + 8);
}
