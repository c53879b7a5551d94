//! Importing grid JSON.

use undercroft::dungeon::{Ambient, Mode};
use undercroft::format;
use undercroft::grid::{Cell, Size, Trait};
use undercroft::path::{Footing, Tracer};

use super::{assert_refused, read};
use crate::places::sample;

#[test]
fn a_wide_map_is_neither_transposed_nor_cut() {
    let dungeon = format::read(sample("bends.json")).unwrap().dungeon;
    let (grid, [route]) = (dungeon.grid(), dungeon.routes()) else { panic!("one route") };
    assert_eq!(grid.size(), Size::new(12, 8).unwrap());
    assert_eq!((dungeon.mode(), dungeon.ambient()), (Mode::Defense, Ambient::Day));
    assert!(grid.block(Cell::new(11, 0)).is_empty());
    assert!(grid.block(Cell::new(11, 1)).holds(Trait::Buildable));
    assert!(grid.block(Cell::new(11, 2)).holds(Trait::Road));
    assert_eq!((route.footing, route.waypoints.len()), (Footing::Road, 6));
    assert_eq!(Tracer::new().trace(grid, route).length(), Some(18));
}

#[test]
fn waypoints_go_in_numeric_order_whatever_their_gaps() {
    let text = r#"{"mobpath": [[10, 1, 5.0, 2]], "data": [[1, 1, 1.0, 1]]}"#;
    let waypoints = [1, 3, 2, 0].map(|x| Cell::new(x, 0));
    assert_eq!(read("a.json", text).dungeon.routes()[0].waypoints, waypoints);
}

#[test]
fn a_file_with_no_waypoints_has_no_route() {
    for rest in ["", r#", "mobpath": null"#, r#", "mobpath": []"#, r#", "mobpath": [[0]]"#] {
        assert!(read("a.json", &format!(r#"{{"data": [[0]]{rest}}}"#)).dungeon.routes().is_empty());
    }
}

#[test]
fn mistakes_are_named() {
    let wide = format!("[[{}0]]", "0,".repeat(2048));
    for (tables, words) in [
        ("[[0, 0], [0], [0, 0]]", "row 2 (y = 1) of \"data\" has 1 cells"),
        ("[[0], [0, 0], [0, 0]]", "row 1 (y = 0)"),
        ("[[0, 3]]", "3 at (1, 0)"),
        ("[[0, 0.5]]", "0.5 is not a whole number"),
        ("[]", "0×0"),
        ("[0, 1]", "a list of cells in a row"),
        (&wide, "limit of 2048 cells"),
        (r#"[[1, 1]], "mobpath": [[4, 4]]"#, "waypoint 4 twice, at (0, 0) and (1, 0)"),
        (r#"[[1, 1]], "mobpath": [[1, -1]]"#, "-1 at (1, 0)"),
        (r#"[[1, 1]], "mobpath": [[1], [2]]"#, "\"mobpath\" has 2 rows"),
        (r#"[[1, 1]], "mobpath": [[1]]"#, "row 1 (y = 0) of \"mobpath\""),
    ] {
        assert_refused("a.json", &format!(r#"{{"data": {tables}}}"#), words);
    }
}
