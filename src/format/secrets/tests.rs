use super::*;
use crate::sketch::{kind, sketch};

/// Holds that players see `drawn` as they see `seen`, which has no secret.
#[track_caller]
fn assert_seen_as(drawn: &[&str], seen: &[&str]) {
    let [shown, plain] = [drawn, seen].map(|rows| for_players(&Dungeon::new(sketch(rows))));
    let outline = |dungeon: &Dungeon| {
        let grid = dungeon.grid();
        let grounds: Vec<_> =
            grid.blocks().map(|(_, it)| it.stack(Zone::Bottom).to_vec()).collect();
        (grounds, grid.edges().collect::<Vec<_>>())
    };
    assert_eq!(outline(&shown), outline(&plain));
}

#[test]
#[rustfmt::skip]
fn rooms_behind_secret_doors_go_however_many_doors_deep() {
    assert_seen_as(
        &["+-+-+-+-+-+",
          "|@S. .D.S.|",
          "+-+-+-+-+-+"],
        &["+-+        ",
          "|@|        ",
          "+-+        "],
    );
}

#[test]
#[rustfmt::skip]
fn a_room_with_another_way_in_stays() {
    assert_seen_as(
        &["+-+-+",
          "|@S.|",
          "+ +D+",
          "|. .|",
          "+-+-+"],
        &["+-+-+",
          "|@|.|",
          "+ +D+",
          "|. .|",
          "+-+-+"],
    );
}

#[test]
#[rustfmt::skip]
fn with_no_start_the_larger_side_is_known() {
    assert_seen_as(
        &["+-+-+-+",
          "|.S. .|",
          "+-+-+-+"],
        &["  +-+-+",
          "  |. .|",
          "  +-+-+"],
    );
}

#[test]
#[rustfmt::skip]
fn a_wing_in_open_country_leaves_no_hole() {
    assert_seen_as(
        &["         ",
          " , , , , ",
          "  +-+-+  ",
          " ,|@S.|, ",
          "  +-+-+  ",
          " , , , , ",
          "         "],
        &["         ",
          " , , , , ",
          "  +-+    ",
          " ,|@|, , ",
          "  +-+    ",
          " , , , , ",
          "         "],
    );
}

#[test]
#[rustfmt::skip]
fn a_sealed_cell_behind_a_hidden_room_goes_with_it() {
    assert_seen_as(
        &["+-+-+-+",
          "|@S.|.|",
          "+-+-+-+"],
        &["+-+    ",
          "|@|    ",
          "+-+    "],
    );
}

#[test]
fn a_secret_door_passes_for_the_wall_beside_it_even_when_open() {
    let mut grid = sketch(&["     ", " @ . ", "     ", " . . ", "     "]);
    grid.place(Cell::new(0, 0), Direction::South, kind("hedge"));
    let door = Element::new(kind("secret-door")).with_open(true);
    grid.place(Cell::new(1, 0), Direction::South, door);
    let shown = for_players(&Dungeon::new(grid));
    assert_eq!(shown.grid().full_wall(Cell::new(1, 0), Direction::South), Some(&kind("hedge")));
    assert!(!shown.grid().block(Cell::new(1, 1)).has_ground());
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
    grid.place(Cell::new(1, 1), Direction::North, kind("secret-door"));
    grid.place(Cell::new(2, 1), Direction::North, kind("brick-wall"));
    grid.place(Cell::new(3, 1), Direction::North, kind("brick-wall"));
    let shown = for_players(&Dungeon::new(grid));
    assert!(!shown.grid().block(Cell::new(2, 1)).has_ground());
    for x in 0..4 {
        let wall = shown.grid().full_wall(Cell::new(x, 0), Direction::South);
        assert_eq!(wall, Some(&kind("hedge")), "{x}");
    }
}
