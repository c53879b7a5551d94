//! Exporting grid JSON, and importing that again.

use std::fs;

use serde_json::{Value, json};
use undercroft::dungeon::Dungeon;
use undercroft::format::{self, Options};
use undercroft::grid::{Area, Cell, Direction, Element, Size, Trait};
use undercroft::path::Route;

use super::{ODD_TEXT, assert_refused, bordered, field, read, specimens, written};
use crate::places::{Scratch, sample};

/// The file, and its warnings.
fn export(dungeon: &Dungeon) -> (Value, String) {
    let scratch = Scratch::new();
    let warnings = written(dungeon, &scratch.path("a.json"), &Options::default());
    (serde_json::from_slice(&fs::read(scratch.path("a.json")).unwrap()).unwrap(), warnings)
}

fn with_route(mut dungeon: Dungeon, waypoints: &[(i32, i32)]) -> Dungeon {
    dungeon.routes_mut().push(Route::new("main", waypoints.iter().map(|&it| it.into()).collect()));
    dungeon
}

#[test]
fn every_dungeon_comes_back_equal() {
    let mut odd = bordered();
    odd.set_name(ODD_TEXT);
    let sign = Element::new(odd.catalog().kind("sign"));
    let sign = sign.with_properties(|all| all.text = Some(ODD_TEXT.into()));
    odd.grid_mut().place(Cell::new(0, 0), Direction::North, sign);
    let packed = format::read(sample("version-1.ron")).unwrap().dungeon;
    for mut dungeon in specimens().chain([odd, packed]) {
        let scratch = Scratch::new();
        dungeon.move_to(scratch.path(""));
        written(&dungeon, &scratch.path("a.json"), &Options::default());
        assert_eq!(format::read(scratch.path("a.json")).unwrap().dungeon, dungeon);
    }
}

#[test]
fn a_game_that_goes_straight_between_waypoints_stays_on_the_road() {
    let mut walked = 0;
    for dungeon in specimens().chain([super::inn()]).filter(|it| !it.routes().is_empty()) {
        let (file, _) = export(&dungeon);
        let at = |key: &str, cell: Cell| {
            let mut storeys = file["storeys"].as_array().into_iter().flatten();
            let tables = storeys.find(|it| it["level"] == cell.level).unwrap_or(&file);
            tables[key][cell.y as usize][cell.x as usize].as_i64().unwrap()
        };
        let cells = dungeon.grid().area().cells();
        let mut stops: Vec<_> =
            cells.map(|it| (at("mobpath", it), it)).filter(|it| it.0 > 0).collect();
        stops.sort();
        assert!(stops.iter().map(|it| it.0).eq(1..=stops.len() as i64));
        for &[(_, from), (_, to)] in stops.array_windows() {
            assert!(from.x == to.x || from.y == to.y, "{}: {from} to {to}", dungeon.name());
            let between = Vec::from_iter(Area::spanning(from, to.on(from.level)).cells());
            match from.level == to.level {
                true => assert!(between.iter().all(|&it| at("data", it) == 1)),
                false => {
                    assert!(between.len() <= 2 && [from, to].map(|it| at("data", it)) == [1; 2])
                }
            }
            walked += 1;
        }
    }
    assert!(walked > 20);
}

#[test]
fn a_bend_gets_a_waypoint_and_the_plain_tables_come_out_as_they_went_in() {
    let bend = r#"{"data": [[1, 1], [2, 1], [0, 1]], "mobpath": [[1, 0], [0, 0], [0, 7]]}"#;
    let (file, warnings) = export(&read("a.json", bend).dungeon);
    assert_eq!(file["data"], json!([[1, 1], [2, 1], [0, 1]]));
    assert_eq!((&file["mobpath"], &*warnings), (&json!([[1, 2], [0, 0], [0, 3]]), ""));
    assert_eq!(file["routes"][0]["cells"], json!([[0, 0], [1, 0], [1, 1], [1, 2]]));
}

#[test]
fn walls_and_doors_are_bits_from_north_clockwise() {
    let mut dungeon = bordered();
    let door = dungeon.catalog().kind("door");
    dungeon.grid_mut().place(Cell::new(0, 0), Direction::East, door);
    let (file, _) = export(&dungeon);
    assert_eq!(file["walls"], json!([[9, 1, 3], [8, 0, 2], [8, 0, 2], [12, 4, 6]]));
    assert_eq!(file["doors"][0], json!([2, 8, 0]));
}

#[test]
fn two_turns_in_one_cell_are_warned_of() {
    let (file, warnings) =
        export(&with_route(field(3, 2), &[(0, 0), (1, 0), (1, 1), (1, 0), (2, 0)]));
    assert!(warnings.contains("turns or ends twice"), "{warnings}");
    assert_eq!(file["mobpath"], json!([[1, 2, 3], [0, 0, 0]]));
}

#[test]
fn a_change_to_either_table_wins_and_nothing_else_differs() {
    let mut dungeon = with_route(bordered(), &[(0, 0), (2, 0)]);
    dungeon.set_name("Yard");
    let (mut file, _) = export(&dungeon);
    (file["data"][1][2], file["data"][3][1]) = (json!(1), json!(2));
    file["mobpath"][1][2] = json!(9);
    let changed = read("a.json", &file.to_string()).dungeon;
    assert_eq!(changed.routes()[0].waypoints, [(0, 0), (2, 0), (2, 1)].map(Cell::from));
    let (old, new) = (dungeon.grid(), changed.grid());
    let differing = old.blocks().filter(|&(cell, block)| new.block(cell) != block);
    assert!(differing.map(|(cell, _)| cell).eq([Cell::new(2, 1), Cell::new(1, 3)]));
    assert!(
        new.block(Cell::new(2, 1)).holds(Trait::Road) && !new.block(Cell::new(1, 3)).has_ground()
    );
    assert!(old.edges().eq(new.edges()));
}

#[test]
fn a_row_added_to_the_tables_grows_the_map() {
    let (mut file, _) = export(&field(2, 1));
    file["data"].as_array_mut().unwrap().push(json!([1, 0]));
    file["mobpath"].as_array_mut().unwrap().push(json!([0, 0]));
    let grown = read("a.json", &file.to_string()).dungeon;
    assert_eq!(grown.grid().size(), Size::new(2, 2).unwrap());
    assert!(grown.grid().block(Cell::new(0, 1)).holds(Trait::Road));
}

#[test]
fn damage_to_the_carried_dungeon_is_named() {
    let (file, _) = export(&field(2, 1));
    for (key, value, words) in [
        ("rows", json!([[0, 5]]), "5 at (1, 0) is not in the legend"),
        ("version", json!(99), "needs a newer undercroft"),
    ] {
        let mut file = file.clone();
        file["undercroft"][key] = value;
        assert_refused("a.json", &file.to_string(), words);
    }
}
