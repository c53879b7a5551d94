//! Storeys in the native file.

use crate::dungeon::{Dungeon, Note};
use crate::grid::{Cell, Element, Grid, LEVELS, Size, Zone};
use crate::path::Route;
use crate::random::Random;
use crate::sketch::{at, kind};

const HOUSE: &str = r#"(
    version: 2,
    legend: {" ": (), ".": (bottom: ["stone"])},
    rows: ["...",
           "..."],
    storeys: [
        (level: 2, rows: ["  .",
                          ".*."], blocks: {(1, 1): (bottom: ["wood"])}),
        (level: -1),
    ],
    notes: [(cell: (2, 0, 2), text: "Attic")],
)"#;

fn read(text: &str) -> Result<Dungeon, String> {
    Dungeon::from_text(text, "house.ron").map_err(|error| error.to_string())
}

#[test]
fn storeys_share_the_legend_and_have_their_own_rows_and_blocks() {
    let house = read(HOUSE).unwrap();
    assert_eq!(house.grid().levels(), -1..=2);
    let floors = |level| house.grid().blocks_on(level).filter(|it| it.1.has_ground()).count();
    assert_eq!([-1, 0, 1, 2].map(floors), [0, 6, 0, 4]);
    assert_eq!(house.grid().block(at(1, 1).on(2)).ground().unwrap().kind().name(), "wood");
    assert_eq!(house.notes(), [Note::new(at(2, 0).on(2), "Attic")]);
    assert_eq!(read(&house.to_text()), Ok(house));
}

#[test]
fn a_mistake_in_a_storey_is_named_with_its_line() {
    let cases = [
        ("level: -1", "level: 0", "line 9,", "can't be one of its `storeys`"),
        ("level: -1", "level: 2", "line 9,", "level 2 is in `storeys` twice"),
        ("level: -1", "level: -2147483648", "line 9,", "outside the limit of -16 to 15"),
        (
            "level: -1",
            "level: -1, rows: [\"..\"]",
            "line 9,",
            "make 2×1 cells, but those of level 0 make 3×2",
        ),
        (".*.", ".*x", "line 8,", "\"x\" at (2, 1, 2) is not in the legend"),
        ("(1, 1):", "(1, 1, 1):", "line 8,", "is in the `blocks` of level 2"),
        ("(2, 0, 2)", "(2, 0, 3)", "line 11,", "outside the 3×2 map with levels -1 to 2"),
        ("(2, 0, 2)", "(2, 0, 2, 2)", "line 11,", "(3, 4, 1)"),
    ];
    for (right, wrong, line, cause) in cases {
        let error = read(&HOUSE.replace(right, wrong)).unwrap_err();
        assert!(error.contains(line) && error.contains(cause), "{error}");
    }
}

#[test]
fn too_many_cells_on_all_storeys_are_refused() {
    let mut grid = Grid::new(Size::new(2048, 2048).unwrap());
    assert_eq!(grid.set_levels(-1..=2), Ok(()));
    let error = grid.extend_to(3).unwrap_err().to_string();
    assert_eq!(error, "5 storeys of 2048×2048 have more than the limit of 16777216 cells");
    assert_eq!(grid.levels(), -1..=2);
}

#[test]
fn random_buildings_come_back_equal_with_the_same_text() {
    for seed in 0..40 {
        let mut random = Random::new(seed);
        let mut grid = Grid::new(Size::new(random.range(1..=40), random.range(1..=5)).unwrap());
        grid.set_levels(random.range(*LEVELS.start()..=0)..=random.range(0..=*LEVELS.end()))
            .unwrap();
        let cells = Vec::from_iter(grid.area().cells());
        let places: Vec<Cell> = (0..30).map(|_| *random.pick(&cells).unwrap()).collect();
        for (nth, &cell) in places.iter().enumerate() {
            let sign = Element::new(kind("sign"))
                .with_properties(|all| all.text = Some(format!("{nth}\n")));
            grid.place(cell, Zone::North, if nth % 3 == 0 { sign } else { kind("door").into() });
        }
        let mut dungeon = Dungeon::new(grid);
        dungeon.routes_mut().push(Route::new("Up", places[..4].to_vec()));
        dungeon.name_room(places[5], "Well");
        let again = read(&dungeon.to_text()).unwrap();
        assert_eq!((&again, again.to_text()), (&dungeon, dungeon.to_text()), "seed {seed}");
        assert_eq!(again.room_labels()[0].cell, places[5]);
    }
}
