use super::*;
use crate::sketch::{at, building};

/// The two buildings that `storeys` draw side by side.
fn buildings(storeys: &[(i32, &[[&str; 2]])]) -> [Grid; 2] {
    [0, 1].map(|side| {
        let rows = Vec::from_iter(
            storeys.iter().map(|it| Vec::from_iter(it.1.iter().map(|row| row[side]))),
        );
        let mut grid = building(&Vec::from_iter(
            storeys.iter().zip(&rows).map(|(it, rows)| (it.0, &rows[..])),
        ));
        super::super::storeys::trim(&mut grid);
        grid
    })
}

/// Holds that players see the building on the left as the one on the right, and returns their copy.
#[track_caller]
fn assert_building_seen_as(storeys: &[(i32, &[[&str; 2]])]) -> Grid {
    let [drawn, seen] = buildings(storeys);
    let shown = shown(drawn);
    assert_eq!(shown.levels(), seen.levels());
    assert_same_outline(&shown, &seen);
    assert_eq!(cells_with(&shown, Trait::Ladder), cells_with(&seen, Trait::Ladder));
    shown
}

fn cells_with(grid: &Grid, one: Trait) -> Vec<Cell> {
    grid.find(one).map(|(place, _)| place.cell).collect()
}

#[test]
fn rooms_that_only_stairs_or_a_ladder_lead_to_stay_and_their_secret_rooms_go() {
    assert_building_seen_as(&[
        (
            1,
            &[
                ["+-+-+-+-+-+-+", "+-+-+-+-+-+  "],
                ["|        .S.|", "|        .|  "],
                ["+-+-+-+-+-+-+", "+-+-+-+-+-+  "],
            ],
        ),
        (
            0,
            &[
                ["+-+-+-+-+    ", "+-+-+-+-+    "],
                ["|@ 1 2 3|    ", "|@ 1 2 3|    "],
                ["+-+-+-+-+    ", "+-+-+-+-+    "],
            ],
        ),
        (
            -1,
            &[
                ["+-+-+-+      ", "+-+          "],
                ["|H .S.|      ", "|H|          "],
                ["+-+-+-+      ", "+-+          "],
            ],
        ),
    ]);
}

#[test]
fn a_secret_cellar_goes_with_its_ladder_and_its_storey() {
    assert_building_seen_as(&[
        (0, &[["+-+-+  ", "+-+    "], ["|@S.|  ", "|@|    "], ["+-+-+  ", "+-+    "]]),
        (-1, &[["+-+-+-+", "       "], ["|. H .|", "       "], ["+-+-+-+", "       "]]),
    ]);
}

#[test]
fn a_secret_upper_room_goes_with_its_stairs_the_walls_round_them_and_the_floor_over_it() {
    assert_building_seen_as(&[
        (
            2,
            &[
                ["        +-+", "           "],
                ["        |.|", "           "],
                ["        +-+", "           "],
            ],
        ),
        (
            1,
            &[
                ["  +-+-+-+-+", "           "],
                ["  |      .|", "           "],
                ["  +-+-+-+-+", "           "],
            ],
        ),
        (
            0,
            &[
                ["+-+-+-+-+  ", "+-+        "],
                ["|@S1 2 3|  ", "|@|        "],
                ["+-+-+-+-+  ", "+-+        "],
            ],
        ),
    ]);
}

#[test]
fn stairs_down_behind_a_secret_door_leave_no_opening_and_stairs_up_to_one_no_dead_end() {
    assert_building_seen_as(&[
        (
            0,
            &[
                ["+-+-+-+-+  ", "+-+        "],
                ["|@S     |  ", "|@|        "],
                ["+-+-+-+-+  ", "+-+        "],
            ],
        ),
        (
            -1,
            &[
                ["  +-+-+-+-+", "           "],
                ["  |3 2 1 .|", "           "],
                ["  +-+-+-+-+", "           "],
            ],
        ),
    ]);
    assert_building_seen_as(&[
        (
            1,
            &[
                ["        +-+", "           "],
                ["        S.|", "           "],
                ["        +-+", "           "],
            ],
        ),
        (
            0,
            &[
                ["+-+-+-+-+  ", "+-+        "],
                ["|@ 1 2 3|  ", "|@|        "],
                ["+-+-+-+-+  ", "+-+        "],
            ],
        ),
    ]);
}

#[test]
fn a_gallery_in_plain_sight_stays_though_only_a_secret_way_leads_to_it() {
    assert_building_seen_as(&[
        (1, &[["+-+-+-+", "+-+-+-+"], ["| :. .|", "| :. .|"], ["+-+-+-+", "+-+-+-+"]]),
        (0, &[["+-+-+-+", "+-+-+  "], ["|@ @SH|", "|@ @|  "], ["+-+-+-+", "+-+-+  "]]),
    ]);
}

#[test]
fn a_secret_attic_s_roof_comes_down_to_the_known_room_and_its_name_goes() {
    let [mut grid, _] = buildings(&[
        (1, &[["+-+-+"; 2], ["|. .|"; 2], ["+-+-+"; 2]]),
        (0, &[["+-+-+"; 2], ["|@SH|"; 2], ["+-+-+"; 2]]),
    ]);
    (0..2).for_each(|x| _ = grid.place(at(x, 0).on(1), Zone::Top, kind("gabled-roof")));
    let mut dungeon = Dungeon::new(grid);
    dungeon.name_room(at(0, 0).on(1), "Attic");
    let (copy, _) = visible(&dungeon, &Options { player: true, ..Options::default() }).unwrap();
    assert_eq!(
        (copy.grid().levels(), cells_with(copy.grid(), Trait::Roof)),
        (0..=0, vec![at(0, 0)])
    );
    assert_eq!((copy.objects().len(), copy.room_labels()), (0, Vec::new()));
}

#[test]
fn a_secret_room_amid_known_ones_leaves_no_hole_in_the_roof() {
    let mut grid =
        sketch(&["+-+-+-+", "|@ . .|", "+ +-+ +", "|.S.|.|", "+ +-+ +", "|. . .|", "+-+-+-+"]);
    grid.area().cells().for_each(|cell| _ = grid.place(cell, Zone::Top, kind("hipped-roof")));
    let shown = shown(grid);
    assert!(!shown.block(at(1, 1)).has_ground());
    assert_eq!(cells_with(&shown, Trait::Roof).len(), 9);
}
