//! Importing One Page Dungeon.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};
use undercroft::dungeon::Note;
use undercroft::format;
use undercroft::grid::{Area, Cell, Direction, Grid, Size, Trait, Zone};
use undercroft::path::{Mover, Pathfinder};

use super::{assert_refused, read};
use crate::places::{corpus, sample};

fn floor_cells(grid: &Grid) -> usize {
    grid.blocks().filter(|(_, block)| block.has_ground()).count()
}

fn door_edges(grid: &Grid) -> usize {
    grid.edges().filter(|(.., edge)| edge.is_door()).count()
}

/// Holds that walls are the floor's outline, and that all the floor can be walked from the start.
#[track_caller]
fn assert_walled_and_walkable(grid: &Grid) {
    for (cell, side, edge) in grid.edges() {
        let is_outline = grid.block(cell).has_ground() != grid.block(cell.step(side)).has_ground();
        assert_eq!(edge.is_wall(), is_outline, "{cell} {side}");
        assert!(!edge.is_door_against_wall(), "{cell} {side}");
    }
    let (start, _) = grid.find(Trait::Start).next().unwrap();
    assert_eq!(Pathfinder::new(grid, Mover::Walker).reach(start.cell).count(), floor_cells(grid));
}

#[test]
fn everything_lands_in_its_cell_and_faces_its_way() {
    let loaded = format::read(sample("one-page.json")).unwrap();
    let (dungeon, grid) = (&loaded.dungeon, loaded.dungeon.grid());
    assert_eq!((dungeon.name(), grid.size()), ("The Round Cellar", Size::new(9, 6).unwrap()));
    assert_eq!((floor_cells(grid), door_edges(grid)), (9 + 21 + 3, 1));
    assert_walled_and_walkable(grid);
    for (x, y, zone, name, facing) in [
        (7, 5, Zone::Top, "start", Direction::South),
        (7, 5, Zone::Center, "stairs-up", Direction::North),
        (2, 0, Zone::Center, "stairs-down", Direction::South),
        (5, 3, Zone::East, "secret-door", Direction::South),
        (8, 4, Zone::Bottom, "shallows", Direction::South),
        (7, 3, Zone::Center, "column", Direction::South),
        (8, 2, Zone::Center, "column", Direction::West),
        (2, 2, Zone::Center, "column", Direction::South),
    ] {
        let [element] = grid.block(Cell::new(x, y)).stack(zone) else { panic!("one {name}") };
        assert_eq!((element.kind().name(), element.facing()), (name, facing));
    }
    let lit_wall = grid.block(Cell::new(7, 2)).stack(Zone::North).iter();
    assert!(lit_wall.map(|element| element.kind().name()).eq(["brick-wall", "torch"]));
    assert_eq!(dungeon.notes(), [Note::new(Cell::new(2, 3), "A cold draught.")]);
    let warnings: Vec<_> = loaded.warnings.iter().map(ToString::to_string).collect();
    let expected =
        ["dropped 2 water cells off the floor", "moved 1 column to the nearest corner of a cell"];
    assert_eq!(warnings, expected);
}

#[test]
fn a_round_room_stays_joined_to_a_door_at_its_corner() {
    let text = json!({
        "rects": [{"x": 0, "y": 0, "w": 1, "h": 1}, {"x": 1, "y": 0, "w": 7, "h": 7, "rotunda": true}],
        "doors": [{"x": 0, "y": 0, "dir": {"x": -1, "y": 0}, "type": 1}],
    });
    let dungeon = read("a.json", &text.to_string()).dungeon;
    assert_eq!((floor_cells(dungeon.grid()), door_edges(dungeon.grid())), (1 + 37 + 2, 1));
    assert_walled_and_walkable(dungeon.grid());
}

#[test]
fn what_has_no_place_is_dropped_and_counted() {
    let door = |x, kind| json!({"x": x, "y": 0, "dir": {"x": 1, "y": 0}, "type": kind});
    let text = json!({
        "rects": [{"x": 0, "y": 0, "w": 2, "h": 1}],
        "doors": [door(1, 1), door(1, 7), door(0, 1), door(i32::MAX, 8), door(1, 10)],
        "notes": [{"text": "far", "pos": {"x": 1e300, "y": 0}}],
    });
    let loaded = read("a.json", &text.to_string());
    assert_walled_and_walkable(loaded.dungeon.grid());
    let warnings: Vec<_> = loaded.warnings.iter().map(ToString::to_string).collect();
    let expected = [
        "left 1 doorway of an unknown type open",
        "dropped 3 doors off the floor, or in the place of another",
        "dropped 1 note outside the map",
    ];
    assert_eq!(warnings, expected);
}

#[test]
fn notes_keep_the_numbers_of_the_generator_s_picture() {
    let note =
        |label: Value| json!({"text": label.to_string(), "ref": label, "pos": {"x": 0, "y": 0}});
    let notes = [json!("10"), json!("a"), json!(1), json!("2")].map(note);
    let text = json!({"rects": [{"x": 0, "y": 0, "w": 2, "h": 1}], "notes": notes});
    let dungeon = read("a.json", &text.to_string()).dungeon;
    let texts: Vec<_> = dungeon.notes().iter().map(|note| note.text.trim_matches('"')).collect();
    assert_eq!(texts, ["1", "2", "10", "a"]);
}

#[test]
fn mistakes_are_named() {
    let rect = |x, w| json!({"x": x, "y": 0, "w": w, "h": w});
    let askew = json!([{"x": 0, "y": 0, "dir": {"x": 1, "y": 1}, "type": 1}]);
    for (text, words) in [
        (json!({"rects": []}), "no floor"),
        (json!({"rects": [rect(0, -1)]}), "has no cells"),
        (json!({"rects": [rect(0, 100_000)]}), "100000×100000 cells is outside the limit"),
        (json!({"rects": [rect(i32::MIN, 1), rect(i32::MAX, 1)]}), "outside the limit"),
        (json!({"rects": vec![rect(0, 2048); 3]}), "add up to more than the limit"),
        (json!({"rects": [rect(0, 1)], "doors": askew}), "one step along an axis"),
    ] {
        assert_refused("a.json", &text.to_string(), words);
    }
}

#[test]
#[ignore = "needs the corpus in ../shared"]
fn every_real_file_has_its_facts_and_can_be_walked_in_the_light() {
    let parse = |name: &str| -> Value {
        serde_json::from_slice(&fs::read(corpus("onepage").join(name)).unwrap()).unwrap()
    };
    let number = |value: &Value| value.as_i64().unwrap_or(0) as i32;
    let all_facts = parse("facts.json");
    assert_eq!(all_facts.as_object().unwrap().len(), 7);
    for (name, facts) in all_facts.as_object().unwrap() {
        let dungeon = format::read(corpus("onepage").join(name)).unwrap().dungeon;
        let (grid, file) = (dungeon.grid(), parse(name));
        let [x, y, width, height] = ["x", "y", "w", "h"].map(|key| number(&facts["bbox"][key]));
        assert_eq!(dungeon.name(), facts["title"]);
        assert_eq!(grid.size(), Size::new(width, height).unwrap(), "{name}");
        assert_eq!(dungeon.notes().len(), facts["notes"], "{name}");
        assert_eq!(grid.find(Trait::Start).next().unwrap().0.cell, Cell::new(-x, -y), "{name}");
        assert_walled_and_walkable(grid);

        let count = |kind: &str| {
            let elements = grid.blocks().flat_map(|(_, block)| block.elements());
            elements.filter(|(_, element)| element.kind().name() == kind).count() as i32
        };
        let of_type = |kind: i32| number(&facts["doors_by_type"][kind.to_string()]);
        let doors = [
            (1, "door"),
            (4, "portcullis"),
            (5, "double-door"),
            (6, "secret-door"),
            (7, "steel-door"),
        ];
        for (kind, element) in
            doors.into_iter().chain([(3, "stairs-up"), (8, "stairs-down"), (9, "steps")])
        {
            assert_eq!(count(element), of_type(kind), "{name}: {element}");
        }
        assert_eq!(
            door_edges(grid) as i32,
            doors.map(|(kind, _)| of_type(kind)).iter().sum::<i32>()
        );
        assert_eq!(count("column"), facts["columns"], "{name}");

        let mut cut = BTreeSet::new();
        for rect in file["rects"].as_array().unwrap() {
            let corner = Cell::new(number(&rect["x"]) - x, number(&rect["y"]) - y);
            let (w, h) = (number(&rect["w"]), number(&rect["h"]));
            let room = Area::spanning(corner, corner.offset(w - 1, h - 1));
            let void: Vec<_> =
                room.cells().filter(|&cell| !grid.block(cell).has_ground()).collect();
            let corners =
                if rect["rotunda"] == true { [0, 4, 12][(w as usize - 3) / 2] } else { 0 };
            assert_eq!(void.len(), corners, "{name}: {rect}");
            cut.extend(void);
            let is_lit = room.cells().any(|cell| grid.block(cell).gives_light());
            assert!(is_lit || w.min(h) == 1, "{name}: {rect} is dark");
        }
        assert_eq!(floor_cells(grid) + cut.len(), facts["floor_cells"], "{name}");
        let water = file["water"].as_array().unwrap().iter();
        let water = water.map(|cell| Cell::new(number(&cell["x"]) - x, number(&cell["y"]) - y));
        let spilt = water.filter(|cell| cut.contains(cell)).count() as i32;
        assert_eq!(count("shallows") + spilt, facts["water_on_floor"], "{name}");
    }
}
