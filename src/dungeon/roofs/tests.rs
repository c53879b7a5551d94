//! Which cells a roof covers.

use crate::dungeon::Dungeon;
use crate::grid::Cell;
use crate::sketch::{at, building, kind, sketch};

/// Each storey's rows, with a `^` for each roof.
fn roofs(dungeon: &Dungeon) -> Vec<String> {
    let grid = dungeon.grid();
    let symbol = |cell: Cell| if grid.block(cell).roof().is_some() { '^' } else { '.' };
    let row = |y, level| (0..grid.size().width()).map(|x| symbol(at(x, y).on(level))).collect();
    let storey = |level| Vec::<String>::from_iter((0..grid.size().height()).map(|y| row(y, level)));
    grid.levels().map(|level| storey(level).join("/")).collect()
}

#[test]
fn a_roof_covers_joined_rooms_and_neither_a_yard_nor_the_next_house() {
    #[rustfmt::skip]
    let mut dungeon = Dungeon::new(sketch(&[
        " - - - -   - ",
        "|.D.|, ,| |.|",
        " - - - -   - ",
    ]));
    assert!(!dungeon.roof_building(at(2, 0), &kind("gabled-roof")));
    assert!(!dungeon.roof_building(at(0, 0), &kind("chains")));
    assert!(dungeon.roof_building(at(0, 0), &kind("gabled-roof")));
    assert_eq!(roofs(&dungeon), ["^^...."]);
    assert!(dungeon.roof_room(at(2, 0), &kind("flat-roof")));
    assert_eq!(roofs(&dungeon), ["^^^^.."]);
    assert!(dungeon.unroof_building(at(1, 0)) && !dungeon.unroof_building(at(1, 0)));
    assert_eq!(roofs(&dungeon), ["......"]);
}

#[test]
fn a_roof_is_on_the_top_storey_over_openings_too_and_not_on_a_balcony_or_a_cellar() {
    #[rustfmt::skip]
    let mut dungeon = Dungeon::new(building(&[
        (-1, &[" - - - - - ", "|. . . . .|", " - - - - - "]),
        (0, &[" - - - -   ", "|. . . .|  ", " - - - -   "]),
        (1, &[" : - -     ", ":.D.  |    ", " : - -     "]),
    ]));
    assert!(dungeon.roof_building(at(0, 0), &kind("hipped-roof")));
    assert_eq!(roofs(&dungeon), [".....", "...^.", ".^^.."]);
}

#[test]
fn stairs_and_ladders_to_a_terrace_stay_open() {
    #[rustfmt::skip]
    let mut dungeon = Dungeon::new(building(&[
        (0, &[" - - - - - - - ", "|H . 1 2 3 . .|", " - - - - - - - "]),
        (1, &["               ", "           .   ", "               "]),
    ]));
    assert!(dungeon.roof_building(at(0, 0), &kind("hipped-roof")));
    assert_eq!(roofs(&dungeon), [".^....^", "......."]);
}

#[test]
fn a_roof_goes_up_with_a_new_storey_and_comes_down_without_it() {
    let ground: &[&str] = &[" - - - ", "|. . .|", " - - - "];
    let mut low = Dungeon::new(sketch(ground));
    low.roof_building(at(0, 0), &kind("thatched-roof"));
    for (upper, wanted) in [("|. .|  ", ["..^", "^^."]), ("|. . .|", ["...", "^^^"])] {
        let walls = &" - - - "[..upper.trim_end().len()];
        let mut high = low.clone();
        high.grid_mut().extend_to(1).unwrap();
        high.grid_mut().set_storey(1, &sketch(&[walls, upper, walls]));
        high.follow_roofs(&low);
        assert_eq!(roofs(&high), wanted);

        let mut again = high.clone();
        again.grid_mut().set_levels(0..=0).unwrap();
        again.follow_roofs(&high);
        assert_eq!(again.grid(), low.grid());
    }
}
