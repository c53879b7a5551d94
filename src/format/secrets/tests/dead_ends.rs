use super::*;

#[test]
fn a_corridor_to_a_secret_door_goes_with_its_own_door() {
    assert_seen_as(&[
        ["+-+-+        ", "+-+-+        "],
        ["|@ .|        ", "|@ .|        "],
        ["+   +-+-+    ", "+   +        "],
        ["|. .D. .|    ", "|. .|        "],
        ["+-+-+-+ +-+-+", "+-+-+        "],
        ["      |. .S.|", "             "],
        ["      +-+-+-+", "             "],
    ]);
}

#[test]
fn a_branch_goes_back_to_its_junction_and_an_innocent_dead_end_stays() {
    assert_seen_as(&[
        ["+-+-+-+-+-+", "+-+-+-+-+-+"],
        ["|@ . . . .|", "|@ . . . .|"],
        ["+-+ +-+-+-+", "+-+-+-+-+-+"],
        ["  |.S.|    ", "           "],
        ["  +-+-+    ", "           "],
    ]);
}

#[test]
fn a_corridor_that_forks_to_two_secret_doors_goes_whole() {
    assert_seen_as(&[
        ["    +-+-+    ", "    +-+-+    "],
        ["    |@ .|    ", "    |@ .|    "],
        ["    +   +    ", "    +   +    "],
        ["    |. .|    ", "    |. .|    "],
        ["+-+-+ +-+-+-+", "    +-+-+    "],
        ["|.S. . . .S.|", "             "],
        ["+-+-+-+-+-+-+", "             "],
    ]);
}

#[test]
fn a_corridor_that_ends_just_past_a_secret_door_goes() {
    assert_seen_as(&[
        ["+-+-+-+-+-+", "+-+-+      "],
        ["|@ . . . .|", "|@ .|      "],
        ["+   +-+S+-+", "+   +      "],
        ["|. .| |.|  ", "|. .|      "],
        ["+-+-+ +-+  ", "+-+-+      "],
    ]);
}

#[test]
fn a_secret_short_cut_between_two_known_rooms_goes() {
    assert_seen_as(&[
        ["+-+-+-+-+-+-+", "+-+-+   +-+-+"],
        ["|@ . . .S. .|", "|@ .|   |. .|"],
        ["+   +-+-+   +", "+   +-+-+   +"],
        ["|. . . . . .|", "|. . . . . .|"],
        ["+-+-+-+-+-+-+", "+-+-+-+-+-+-+"],
    ]);
}

#[test]
fn a_corridor_two_cells_wide_goes_round_its_bend() {
    assert_seen_as(&[
        ["+-+-+-+          ", "+-+-+-+          "],
        ["|@ . .|          ", "|@ . .|          "],
        ["+     +-+-+-+-+  ", "+     +          "],
        ["|. . . . . . .|  ", "|. . .|          "],
        ["+             +  ", "+     +          "],
        ["|. . . . . . .|  ", "|. . .|          "],
        ["+-+-+-+-+-+   +-+", "+-+-+-+          "],
        ["          |. .S.|", "                 "],
        ["          +-+-+-+", "                 "],
    ]);
}

#[test]
fn a_small_room_is_no_dead_end() {
    assert_seen_as(&[
        ["+-+-+-+-+-+-+", "+-+-+-+-+    "],
        ["|@D. . . .S.|", "|@D. . .|    "],
        ["+-+     +-+-+", "+-+     +    "],
        ["  |. . .|    ", "  |. . .|    "],
        ["  +-+-+-+    ", "  +-+-+-+    "],
    ]);
}

#[test]
#[rustfmt::skip]
fn a_dead_end_amid_a_maze_leaves_no_hole() {
    let maze = |wall: &str| sketch(&[
        "+-+-+-+",
        "|@ . .|",
        "+ +-+ +",
        &format!("|. .{wall}.|"),
        "+ +-+ +",
        "|. . .|",
        "+-+-+-+",
    ]);
    assert_same_outline(&shown(maze("S")), &maze("|"));
}

#[test]
fn a_corridor_stays_as_far_as_its_stairs_or_its_chest() {
    for name in ["stairs-down", "chest", "trapped-chest"] {
        let mut grid = sketch(&["+-+-+-+-+-+", "|@ . . .S.|", "+-+-+-+-+-+"]);
        grid.place(Cell::new(2, 0), Zone::Center, kind(name));
        assert_same_outline(&shown(grid), &sketch(&["+-+-+-+    ", "|@ . .|    ", "+-+-+-+    "]));
    }
}
