mod dead_ends;
mod generated;
mod rules;
mod storeys;
mod ways_in;

use super::*;
use crate::grid::Direction;
use crate::grid::{GridBlock, Zone};
use crate::sketch::{kind, sketch};

/// What players see of `grid`, at the same size.
fn shown(grid: Grid) -> Grid {
    without_secrets(&Dungeon::new(grid)).unwrap().0
}

/// The two maps that `rows` draw side by side.
fn sketches(rows: &[[&str; 2]]) -> [Grid; 2] {
    [0, 1].map(|side| sketch(&Vec::from_iter(rows.iter().map(|row| row[side]))))
}

/// Holds that players see the map on the left as the one on the right, which has no secret.
#[track_caller]
fn assert_seen_as(rows: &[[&str; 2]]) {
    let [drawn, seen] = sketches(rows);
    assert_same_outline(&shown(drawn), &seen);
}

#[track_caller]
fn assert_same_outline(shown: &Grid, plain: &Grid) {
    for (cell, block) in plain.blocks() {
        assert_eq!(shown.block(cell).stack(Zone::Bottom), block.stack(Zone::Bottom), "{cell}");
        assert_eq!(shown.block(cell).is_solid(), block.is_solid(), "{cell}");
    }
    for (cell, side, edge) in plain.edges() {
        assert_eq!(shown.edge(cell, side), edge, "{side} of {cell}");
    }
    assert_eq!(shown.size(), plain.size());
}

#[test]
fn rooms_behind_secret_doors_go_however_many_doors_deep() {
    assert_seen_as(&[
        ["+-+-+-+-+-+", "+-+        "],
        ["|@S. .D.S.|", "|@|        "],
        ["+-+-+-+-+-+", "+-+        "],
    ]);
}

#[test]
fn a_room_with_another_way_in_stays() {
    assert_seen_as(&[
        ["+-+-+-+", "+-+-+-+"],
        ["|@S. .|", "|@|. .|"],
        ["+ +   +", "+ +   +"],
        ["|.|. .|", "|.|. .|"],
        ["+ +D+-+", "+ +D+-+"],
        ["|. .|  ", "|. .|  "],
        ["+-+-+  ", "+-+-+  "],
    ]);
}

#[test]
fn a_secret_room_in_plain_sight_stays_and_the_room_behind_its_door_goes() {
    assert_seen_as(&[
        ["+-+-+-+-+", "+-+-+-+  "],
        ["|@S. .D.|", "|@|. .|  "],
        ["+ +   +-+", "+ +   +  "],
        ["|.:. .|  ", "|.:. .|  "],
        ["+-+-+-+  ", "+-+-+-+  "],
    ]);
}

#[test]
fn rooms_across_water_stay_and_their_own_secret_rooms_go() {
    assert_seen_as(&[
        ["+-+-+-+-+-+-+", "+-+-+-+-+-+  "],
        ["|@ ~ .D. .S.|", "|@ ~ .D. .|  "],
        ["+     +   +-+", "+     +   +  "],
        ["|. ~ .|. .|  ", "|. ~ .|. .|  "],
        ["+-+-+-+-+-+  ", "+-+-+-+-+-+  "],
    ]);
}

#[test]
fn walls_of_whole_cells_close_over_a_secret_door_and_go_with_their_room() {
    assert_seen_as(&[
        ["               ", "               "],
        [" O O O O O O O ", " O O O O       "],
        ["               ", "               "],
        [" O . . O . . O ", " O . . O       "],
        ["               ", "               "],
        [" O @ .S. . . O ", " O @ . O       "],
        ["               ", "               "],
        [" O O O O O O O ", " O O O O       "],
        ["               ", "               "],
    ]);
}

#[test]
fn a_room_cut_out_of_solid_cells_leaves_no_hole() {
    assert_seen_as(&[
        ["               ", "               "],
        [" O O O O O O O ", " O O O O O O O "],
        ["               ", "               "],
        [" O @ . .S. O O ", " O @ O O O O O "],
        ["               ", "               "],
        [" O O O O O O O ", " O O O O O O O "],
        ["               ", "               "],
    ]);
}

#[test]
fn a_wing_in_open_country_leaves_no_hole() {
    assert_seen_as(&[
        ["         ", "         "],
        [" , , , , ", " , , , , "],
        ["  +-+-+  ", "  +-+    "],
        [" ,|@S.|, ", " ,|@|, , "],
        ["  +-+-+  ", "  +-+    "],
        [" , , , , ", " , , , , "],
        ["         ", "         "],
    ]);
}

#[test]
fn a_wing_in_a_lake_leaves_no_hole_even_at_the_edge_of_the_map() {
    assert_seen_as(&[
        ["       ", "       "],
        [" ~ ~ ~ ", " ~ ~ ~ "],
        ["  +-+-+", "  +-+  "],
        [" ~|@S.|", " ~|@|~ "],
        ["  +-+-+", "  +-+  "],
        [" ~ ~ ~ ", " ~ ~ ~ "],
        ["       ", "       "],
    ]);
}

#[test]
#[rustfmt::skip]
fn a_sealed_cell_behind_a_hidden_room_goes_with_it() {
    assert_seen_as(&[
        ["+-+-+-+", "+-+    "],
        ["|@S.|.|", "|@|    "],
        ["+-+-+-+", "+-+    "],
    ]);
}

#[test]
fn a_secret_door_passes_for_the_wall_beside_it_even_when_open() {
    let mut grid = sketch(&["     ", " @ . ", "     ", " . . ", "     "]);
    grid.place(Cell::new(0, 0), Direction::South, kind("hedge"));
    grid.place(Cell::new(1, 0), Zone::Center, kind("stairs-down"));
    let door = Element::new(kind("secret-door")).with_open(true);
    grid.place(Cell::new(1, 0), Direction::South, door);
    let shown = shown(grid);
    assert_eq!(shown.full_wall(Cell::new(1, 0), Direction::South), Some(&kind("hedge")));
    assert!(!shown.block(Cell::new(1, 1)).has_ground());
}

#[test]
#[rustfmt::skip]
fn a_hidden_room_s_own_wall_passes_for_the_one_that_it_is_in_line_with() {
    let mut grid = sketch(&[
        "         ",
        " @ . . . ",
        "         ",
        "  |. . .|",
        "  +-+-+-+",
    ]);
    grid.place(Cell::new(0, 0), Direction::South, kind("hedge"));
    grid.place(Cell::new(3, 0), Zone::Center, kind("stairs-down"));
    grid.place(Cell::new(1, 1), Direction::North, kind("secret-door"));
    grid.place(Cell::new(2, 1), Direction::North, kind("brick-wall"));
    grid.place(Cell::new(3, 1), Direction::North, kind("brick-wall"));
    let shown = shown(grid);
    assert!(!shown.block(Cell::new(2, 1)).has_ground());
    for x in 0..4 {
        let wall = shown.full_wall(Cell::new(x, 0), Direction::South);
        assert_eq!(wall, Some(&kind("hedge")), "{x}");
    }
}

#[test]
#[rustfmt::skip]
fn a_side_that_is_all_the_hidden_room_s_wall_takes_the_kind_of_the_other_sides() {
    let mut grid = sketch(&[
        "+-+-+-+",
        "|@ . .|",
        "+     +",
        "|. .S.|",
        "+-+-+-+",
    ]);
    grid.place(Cell::new(1, 0), Direction::East, kind("timber-wall"));
    grid.place(Cell::new(1, 0), Direction::East, kind("torch"));
    let shown = shown(grid);
    let east = |y| names(shown.block(Cell::new(1, y)), Zone::East);
    assert_eq!([east(0), east(1)], [vec!["brick-wall", "torch"], vec!["brick-wall"]]);
}

fn names(block: &GridBlock, zone: Zone) -> Vec<&str> {
    block.stack(zone).iter().map(|element| element.kind().name()).collect()
}

#[test]
#[rustfmt::skip]
fn a_secret_door_in_a_double_wall_becomes_a_double_wall() {
    let mut grid = sketch(&[
        "+-+-+-+-+",
        "|@ .S. .|",
        "+   +   +",
        "|. .|. .|",
        "+   +   +",
        "|. . . .|",
        "+-+-+-+-+",
    ]);
    grid.place(Cell::new(3, 0), Zone::Center, kind("barrel"));
    grid.place(Cell::new(1, 1), Direction::East, kind("timber-wall"));
    let shown = shown(grid);
    assert_eq!(names(shown.block(Cell::new(1, 0)), Zone::East), ["timber-wall"]);
    assert_eq!(names(shown.block(Cell::new(2, 0)), Zone::West), ["brick-wall"]);
}

#[test]
fn the_copy_lines_up_with_the_map() {
    let [drawn, seen] = sketches(&[
        ["           ", "           "],
        ["           ", "           "],
        ["  +-+-+-+  ", "      +-+  "],
        ["  |. .S@|  ", "      |.|  "],
        ["  +-+-+-+  ", "      +-+  "],
    ]);
    let (dungeon, options) = (Dungeon::new(drawn), Options { player: true, ..Options::default() });
    assert_same_outline(visible(&dungeon, &options).unwrap().0.grid(), &seen);
}

#[test]
fn a_kind_from_a_missing_pack_may_be_a_secret_door() {
    let mut grid = sketch(&["+-+-+", "|@ .|", "+-+-+"]);
    grid.place(Cell::new(1, 0), Direction::West, Catalog::built_in().kind("lost:panel"));
    let refusal = SecretsError::UnknownKind("lost:panel".into(), Cell::new(1, 0));
    assert_eq!(without_secrets(&Dungeon::new(grid)).err(), Some(refusal));
}
