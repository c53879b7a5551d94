//! Terrains' tiles fit their neighbours, whatever is painted.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use undercroft::catalog::{Catalog, Look, Marks, TerrainTile};
use undercroft::grid::{Area, Cell, Direction, GridBlock, Kind, Place, Zone};

use super::*;
use crate::places::corpus;

const SIDE: i32 = 9;

/// The kinds of each terrain set.
fn sets(catalog: &Catalog) -> Vec<Vec<Kind>> {
    let sets = catalog.entries().iter().filter_map(|entry| {
        let Look::Sprite(sprite) = &entry.definition().look else { return None };
        let (pack, _) = entry.kind().name().split_once(':')?;
        let names = sprite.terrain.as_ref()?.terrains.iter();
        Some(names.map(|name| catalog.try_kind(&format!("{pack}:{name}")).unwrap()).collect())
    });
    sets.collect()
}

fn tile(dungeon: &Dungeon, cell: Cell, zone: Zone) -> Option<&TerrainTile> {
    dungeon.catalog().terrain_tile(dungeon.grid(), Place { cell, zone, index: 0 })
}

/// Paints and erases rectangles with `kinds`, and holds after each that touching tiles have the
/// same marks along the edge that they share.
fn assert_neighbours_agree(dungeon: &Dungeon, kinds: &[Kind]) {
    let config = Config {
        cases: 128,
        rng_seed: RngSeed::Fixed(14),
        failure_persistence: None,
        ..Config::default()
    };
    let stroke = (0..SIDE, 0..SIDE, 1..4, 1..4, 0..=kinds.len());
    let result = TestRunner::new(config).run(&prop::collection::vec(stroke, 1..40), |strokes| {
        let mut dungeon = dungeon.clone();
        let block = |nth: usize| {
            kinds.get(nth).map_or_else(GridBlock::default, |kind| {
                GridBlock::default().with(Zone::Bottom, kind.clone())
            })
        };
        *dungeon.grid_mut() = Grid::filled(Size::new(SIDE, SIDE).unwrap(), block(0));
        for (x, y, width, height, nth) in strokes {
            for (x, y) in (x..SIDE.min(x + width))
                .flat_map(|x| (y..SIDE.min(y + height)).map(move |y| (x, y)))
            {
                dungeon.grid_mut().set(Cell::new(x, y), block(nth));
            }
            let marks = |cell| tile(&dungeon, cell, Zone::Bottom).map(|tile| tile.marks);
            for (cell, block) in dungeon.grid().blocks() {
                prop_assert_eq!(marks(cell).is_some(), block.elements().count() == 1);
                for (side, own, theirs) in [
                    (Direction::East, [1, 2, 3], [7, 6, 5]),
                    (Direction::South, [3, 4, 5], [1, 0, 7]),
                ] {
                    if let Some((one, other)) = marks(cell).zip(marks(cell.step(side))) {
                        prop_assert_eq!(
                            own.map(|at| one[at]),
                            theirs.map(|at| other[at]),
                            "{} {:?}",
                            cell,
                            side
                        );
                    }
                }
            }
        }
        Ok(())
    });
    assert_eq!(result, Ok(()), "{kinds:?}");
}

#[test]
fn every_two_neighbouring_tiles_of_the_example_agree() {
    assert_neighbours_agree(&pond(), &sets(pond().catalog())[0]);
}

#[test]
#[ignore = "needs the corpus"]
fn every_two_neighbouring_tiles_of_tiled_s_own_sets_agree() {
    for (name, count) in [("grassAndWater", 1), ("walkways", 2), ("wangblob", 3)] {
        let scratch = Scratch::new();
        let dungeon = with_import(&corpus(&format!("isometric/terrains/{name}.tsx")), 1, &scratch);
        let sets = sets(dungeon.catalog());
        assert_eq!(sets.len(), count, "{name}");
        sets.iter().for_each(|kinds| assert_neighbours_agree(&dungeon, kinds));
    }
}

/// A map with one kind, `my:it`, whose tiles have these marks and weights. Each lies at its own x.
fn with_tiles(group: &str, shape: &str, tiles: &[(Marks, f32)]) -> Dungeon {
    let scratch = Scratch::new();
    RgbaImage::new(16, 1).save(scratch.path("a.png")).unwrap();
    let tiles = String::from_iter(tiles.iter().enumerate().map(|(x, (marks, weight))| {
        let marks = marks.map(|it| it.to_string()).join(",");
        format!("(marks: ({marks}), weight: {weight:?}, frames: [(x: {x}, width: 1, height: 1)]),")
    }));
    let text = format!(
        r#"(version: 2, legend: {{".": ()}}, rows: ["."], kinds: [(name: "my:it", group: {group}, look: Sprite((
        image: "a.png", shape: {shape}, terrain: (terrains: ["it"], tiles: [{tiles}]))))])"#
    );
    Dungeon::from_text(&text, scratch.path("a.ron")).unwrap()
}

#[test]
fn variants_are_chosen_by_weight_and_a_partial_sheet_gives_its_likest_tile() {
    const WHOLE: Marks = [0, 1, 0, 1, 0, 1, 0, 1];
    let mut dungeon = with_tiles(
        "Floor",
        "Floor",
        &[(WHOLE, 3.0), (WHOLE, 0.0), (WHOLE, 1.0), ([0, 0, 0, 1, 0, 1, 0, 0], 1.0)],
    );
    let block = GridBlock::default().with(Zone::Bottom, dungeon.catalog().kind("my:it"));
    *dungeon.grid_mut() = Grid::filled(Size::new(42, 42).unwrap(), block);
    let x = |cell| tile(&dungeon, cell, Zone::Bottom).unwrap().frames[0].x;
    let mut counts = BTreeMap::<u32, u32>::new();
    Area::spanning(Cell::new(1, 1), Cell::new(40, 40))
        .cells()
        .for_each(|cell| *counts.entry(x(cell)).or_default() += 1);
    assert_eq!(Vec::from_iter(counts.keys().copied()), [0, 2]);
    assert!((340..460).contains(&counts[&2]), "{counts:?}");
    // It has a tile for the north border, and none for the north-west corner.
    assert_eq!([Cell::new(5, 0), Cell::new(0, 0)].map(x), [3, 3]);
}

#[test]
fn a_wall_has_its_ends_where_no_wall_or_door_goes_on() {
    let ends =
        [[0; 8], [0, 0, 1, 0, 0, 0, 0, 0], [0, 0, 1, 0, 0, 0, 1, 0], [0, 0, 0, 0, 0, 0, 1, 0]];
    let mut dungeon = with_tiles("Wall", "Wall", &ends.map(|marks| (marks, 1.0)));
    *dungeon.grid_mut() = Grid::new(Size::new(8, 1).unwrap());
    for (x, name) in [(0, "my:it"), (2, "my:it"), (3, "my:it"), (4, "door"), (5, "my:it")] {
        let kind = dungeon.catalog().kind(name);
        dungeon.grid_mut().place(Cell::new(x, 0), Zone::North, kind);
    }
    let chosen = [0, 2, 3, 5].map(|x| tile(&dungeon, Cell::new(x, 0), Zone::North).unwrap().marks);
    assert_eq!(chosen, ends);
}
