use super::{Discovery, Room, Visibility, can_see, field_of_view};
use crate::grid::{Cell, Direction, Grid, Size, Zone};
use crate::random::Random;
use crate::sketch::{at, building, floor, kind, sketch};

fn sees(grid: &Grid, a: (i32, i32), b: (i32, i32)) -> bool {
    let answer = can_see(grid, a.into(), b.into());
    assert_eq!(can_see(grid, b.into(), a.into()), answer);
    answer
}

#[test]
fn sight_stops_at_walls_closed_doors_and_pillars() {
    let across = |picture| sees(&sketch(&["", picture, ""]), (0, 0), (2, 0));
    assert_eq!([" .|. . ", " .D. . ", " .S. . ", " . O . "].map(across), [false; 4]);
    assert_eq!([" .:. . ", " .P. . ", " .   . ", " O ~ O "].map(across), [true; 4]);
    let mut grid = sketch(&["", " .D. ", ""]);
    grid.set_doors_open(Cell::new(0, 0), Direction::East, true);
    assert!(sees(&grid, (0, 0), (1, 0)));
    assert!(!sees(&grid, (0, 0), (i32::MIN, 0)));
}

#[test]
fn sight_grazes_a_corner_but_never_slips_through_one() {
    let diagonal =
        |rows: [&str; 3]| sees(&sketch(&["", rows[0], rows[1], rows[2], ""]), (0, 0), (1, 1));
    assert!(diagonal([" .|. ", "", " . . "]));
    assert!(diagonal([" .|. ", "   - ", " . . "]));
    assert!(!diagonal([" .|. ", " -   ", " . . "]));
    assert!(!diagonal([" .|. ", "", " .|. "]));
    assert!(!diagonal([" .|. ", "", " O . "]));
    assert!(!diagonal([" . O ", "", " O . "]));
}

#[test]
fn on_random_maps_sight_is_symmetric_and_stays_in_its_room() {
    let (mut seen, mut hidden) = (0, 0);
    for seed in 0..30 {
        let (mut grid, mut dice) = (floor(9, 9, "stone"), Random::new(seed));
        let cells = grid.area().cells();
        for cell in cells.clone() {
            for zone in [Zone::North, Zone::East, Zone::South, Zone::West, Zone::Center] {
                if dice.below(3 + seed as u32) == 0 {
                    let name = if zone == Zone::Center { "pillar" } else { "brick-wall" };
                    grid.place(cell, zone, kind(name));
                }
            }
        }
        for eye in cells.clone() {
            let room = Room::at(&grid, eye).unwrap();
            for target in cells.clone() {
                let visible = sees(&grid, eye.into(), target.into());
                assert!(!visible || room.contains(target), "seed {seed}: {eye} sees {target}");
                *if visible { &mut seen } else { &mut hidden } += 1;
            }
        }
    }
    assert!(seen > 10_000 && hidden > 10_000, "{seen} seen, {hidden} hidden");
}

#[test]
fn field_of_view_is_round_and_keeps_to_the_map() {
    assert_eq!(field_of_view(&floor(9, 9, "stone"), Cell::new(4, 4), 2).len(), 21);
    assert_eq!(field_of_view(&floor(9, 9, "stone"), Cell::new(0, 0), 255).len(), 81);
    assert_eq!(field_of_view(&floor(9, 9, "stone"), Cell::new(-1, 0), 5), []);
}

#[test]
fn rooms_end_at_doors_and_void_but_not_at_furniture() {
    let mut grid = sketch(&["", " . O ~D. .   . ", ""]);
    grid.set_doors_open(Cell::new(3, 0), Direction::West, true);
    let sizes: Vec<_> = Room::all(&grid).map(|room| room.cells().len()).collect();
    assert_eq!(sizes, [3, 2, 1]);
    assert_eq!(Room::at(&grid, Cell::new(4, 0)), Room::all(&grid).nth(1));
    assert_eq!(Room::at(&grid, Cell::new(5, 0)), None);
}

#[test]
fn cells_that_leave_the_view_stay_seen() {
    let mut discovery = Discovery::new(Size::new(3, 1).unwrap());
    let cells = [0, 1, 2, 3].map(|x| Cell::new(x, 0));
    discovery.look([cells[0], cells[1]]);
    let first = discovery.clone();
    discovery.look([cells[1], cells[0], cells[0]]);
    assert_eq!(discovery, first);
    discovery.look([cells[1], cells[3]]);
    assert_ne!(discovery, first);
    let expected = [Visibility::Seen, Visibility::InView, Visibility::Unseen, Visibility::Unseen];
    assert_eq!(cells.map(|cell| discovery.at(cell)), expected);
}

#[test]
fn a_discovery_is_stored_compactly_and_goes_on_as_it_would_have() {
    let (grid, mut discovery) =
        (floor(256, 256, "stone"), Discovery::new(Size::new(256, 200).unwrap()));
    (0..20).for_each(|step| discovery.look(field_of_view(&grid, Cell::new(step * 9, 50), 8)));
    let (json, ron) = (serde_json::to_string(&discovery), ron::to_string(&discovery).unwrap());
    assert!(ron.len() < 1000, "{ron}");
    let mut loaded: Discovery = serde_json::from_str(&json.unwrap()).unwrap();
    assert_eq!((&loaded, &ron::from_str::<Discovery>(&ron).unwrap()), (&discovery, &discovery));
    [&mut loaded, &mut discovery].into_iter().for_each(|it| it.look([Cell::new(0, 0)]));
    assert_eq!(loaded, discovery);
}

#[test]
fn a_stored_discovery_of_version_1_loads_and_a_damaged_or_huge_one_is_refused() {
    let load = |version: u32, width: i64, cells: &str| {
        let text = format!("(version: {version}, width: {width}, height: 1, cells: {cells:?})");
        ron::from_str::<Discovery>(&text).map_err(|error| error.to_string())
    };
    let (good, unknown_level, bad_checksum) =
        ("eJxjYGQCAAAHAAQ=", "eJxjYGQGAAAIAAU=", "eJxjYGQCAAAHAFU=");
    let loaded = load(1, 3, good).unwrap();
    let meant = [Visibility::Unseen, Visibility::Seen, Visibility::InView];
    assert_eq!([0, 1, 2].map(|x| loaded.at(Cell::new(x, 0))), meant);
    for (version, width, cells, cause) in [
        (2, 3, good, "needs a newer undercroft"),
        (1, 2_000_000_000, good, "outside the limit"),
        (1, -3, good, "outside the limit"),
        (1, 2, good, "not those of a 2×1 map"),
        (1, 4, good, "not those of a 4×1 map"),
        (1, 3, unknown_level, "damaged"),
        (1, 3, bad_checksum, "damaged"),
        (1, 3, &good[..4], "damaged"),
        (1, 3, "not Base64!", "damaged"),
    ] {
        let refusal = load(version, width, cells).unwrap_err();
        assert!(refusal.contains(cause), "{cells}: {refusal}");
    }
}

fn sees_across(grid: &Grid, a: Cell, b: Cell) -> bool {
    let answer = can_see(grid, a, b);
    assert_eq!(can_see(grid, b, a), answer, "{a} and {b}");
    answer
}

#[test]
fn sight_stops_at_floors_and_roofs_and_passes_through_openings() {
    // A wall walk over a guard room, and a yard.
    let mut grid = building(&[(0, &["", " .|. . . . ", ""]), (1, &["", " .:        ", ""])]);
    let guard = at(0, 0).above();
    let seen = |grid: &Grid| [0, 1, 2, 3, 4].map(|x| sees_across(grid, guard, at(x, 0)));
    assert_eq!(seen(&grid), [false, true, true, true, true]);
    assert_eq!(field_of_view(&grid, guard, 1), [at(1, 0), guard, at(1, 0).above()]);
    for x in 2..5 {
        grid.place(at(x, 0), Zone::Top, kind("gabled-roof"));
    }
    assert_eq!(seen(&grid), [false, true, true, false, false]);
    grid.place(guard, Zone::East, kind("brick-wall"));
    assert_eq!(seen(&grid), [false; 5]);
}

#[test]
fn nothing_is_seen_through_a_closed_floor() {
    let row: &[&str] = &["", " . 1 . . . ", ""];
    let grid = building(&[(-1, row), (0, row), (1, row)]);
    for eye in grid.area().cells() {
        let own_storey = Vec::from_iter(grid.area().on(eye.level).cells());
        assert_eq!(field_of_view(&grid, eye, 8), own_storey, "{eye}");
    }
}

#[test]
fn neighbours_on_stairs_see_each_other_and_a_head_above_the_floor_sees_nothing_under_it() {
    let grid = building(&[(0, &["", " . . 1 2 3 . ", ""]), (1, &["", " . . .     . ", ""])]);
    let stairs = [at(1, 0), at(2, 0), at(3, 0), at(4, 0), at(5, 0).above()];
    assert!(stairs.windows(2).all(|pair| sees_across(&grid, pair[0], pair[1])));
    assert!(sees_across(&grid, at(4, 0), at(0, 0).above()));
    assert!(!sees_across(&grid, at(4, 0), at(0, 0)));
    assert!(!sees_across(&grid, at(5, 0).above(), at(5, 0)));
}

#[test]
fn sight_between_storeys_is_the_same_both_ways_and_empty_storeys_change_nothing() {
    for seed in 0..12 {
        let (mut random, mut flat) = (Random::new(seed), floor(7, 6, "stone"));
        let things = [(Zone::North, "brick-wall"), (Zone::East, "door"), (Zone::Center, "pillar")];
        let things = [&things[..], &[(Zone::Bottom, "riser"), (Zone::Top, "flat-roof")]].concat();
        let mut scatter = |grid: &mut Grid, level, count| {
            for _ in 0..count {
                let cell = at(random.range(0..=6), random.range(0..=5)).on(level);
                let (zone, name) = *random.pick(&things).unwrap();
                grid.place(cell, zone, kind(name));
            }
        };
        scatter(&mut flat, 0, 16);
        let mut grid = flat.clone();
        grid.set_levels(-1..=2).unwrap();
        for (a, b) in flat.area().cells().zip(flat.area().cells().step_by(5).cycle()) {
            assert_eq!(can_see(&grid, a, b), can_see(&flat, a, b));
        }
        (1..=2).for_each(|level| scatter(&mut grid, level, 20));
        let pairs = grid.area().cells().zip(grid.area().cells().step_by(13).cycle());
        let seen = pairs.filter(|&(a, b)| sees_across(&grid, a, b)).count();
        assert!((10..150).contains(&seen), "seed {seed}: {seen}");
    }
}
