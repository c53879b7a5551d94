use super::*;
use Direction::{East, North, South, West};
use Trait::*;

fn kind(name: &str, traits: &[Trait], height: u8, across: u8) -> Kind {
    Kind::new(name, traits.iter().copied().collect(), height, Footprint { across, along: 1 }, None)
}

fn wall() -> Kind {
    kind("wall", &[BlocksWalking, BlocksFlying, BlocksSight], 48, 1)
}

fn door(across: u8) -> Kind {
    kind("door", &[Door, BlocksWalking, BlocksFlying, BlocksSight], 48, across)
}

fn grid(width: i32, height: i32) -> Grid {
    let floor = GridBlock::default().with(Zone::Bottom, kind("floor", &[Ground], 0, 1));
    Grid::filled(Size::new(width, height).unwrap(), floor)
}

#[test]
fn an_edge_is_the_same_from_both_sides() {
    let mut grid = grid(2, 1);
    grid.place(Cell::new(1, 0), West, wall());
    assert!(grid.edge(Cell::new(0, 0), East).stops_walker());
    assert_eq!(grid.edge(Cell::new(0, 0), East), grid.edge(Cell::new(1, 0), West));
}

#[test]
fn a_wall_behind_an_open_door_blocks_it() {
    let mut grid = grid(2, 1);
    grid.place(Cell::new(0, 0), East, Element::new(door(1)).with_open(true));
    assert!(!grid.edge(Cell::new(0, 0), East).stops_sight());
    grid.place(Cell::new(1, 0), West, wall());
    let edge = grid.edge(Cell::new(0, 0), East);
    assert!(edge.is_door_against_wall() && edge.stops_walker() && !edge.is_door());
}

#[test]
fn every_edge_comes_once_with_the_whole_border() {
    assert_eq!(grid(3, 4).edges().count(), 3 * 5 + 4 * 4);
}

#[test]
fn stacks_stand_on_one_another() {
    let (riser, crate_) =
        (kind("riser", &[Ground, Stacks], 12, 1), kind("crate", &[Stacks], 14, 1));
    let block = GridBlock::default()
        .with(Zone::Bottom, riser.clone())
        .with(Zone::Bottom, riser)
        .with(Zone::Center, crate_.clone())
        .with(Zone::Center, crate_)
        .with(North, wall())
        .with(North, kind("torch", &[], 10, 1))
        .with(Zone::Top, kind("cage", &[], 20, 1));
    let feet = |zone| block.standing(zone).map(|(_, foot)| foot).collect::<Vec<_>>();
    assert_eq!(block.elevation(), 2);
    assert_eq!(feet(Zone::Center), [24, 38]);
    assert_eq!(feet(Zone::North), [24, 24]);
    assert_eq!(feet(Zone::Top), [52]);
}

#[test]
fn a_snapshot_keeps_its_blocks_and_names_the_changed_cells() {
    let mut grid = grid(70, 40);
    let snapshot = grid.clone();
    grid.place(Cell::new(69, 39), South, wall());
    grid.place(Cell::new(3, 3), North, wall());
    grid.take(Place { cell: Cell::new(3, 3), zone: Zone::North, index: 0 });
    assert!(snapshot.block(Cell::new(69, 39)).stack(Zone::South).is_empty());
    assert_eq!(grid.changes_since(&snapshot), Changes::Cells(vec![Cell::new(69, 39)]));
}

#[test]
fn a_wide_door_is_locked_opened_and_taken_as_one() {
    let mut grid = grid(2, 2);
    let empty = grid.clone();
    let locked = Element::new(door(2)).with_properties(|all| all.lock = Some("iron".into()));
    assert!(!grid.place(Cell::new(1, 1), North, locked.clone()), "half of it is off the map");
    assert!(grid.place(Cell::new(0, 1), North, locked));
    assert!(grid.edge(Cell::new(1, 0), South).is_locked());
    grid.set_doors_open(Cell::new(1, 0), South, true);
    assert!(!grid.edge(Cell::new(0, 0), South).stops_walker());
    grid.take(Place { cell: Cell::new(1, 1), zone: Zone::North, index: 0 });
    assert_eq!(grid, empty);
}

#[test]
fn blocks_that_differ_in_any_property_hash_apart() {
    use std::hash::BuildHasher;

    let hash = |change: fn(&mut Properties)| {
        let chest = Element::new(kind("chest", &[], 1, 1)).with_properties(change);
        rustc_hash::FxBuildHasher.hash_one(GridBlock::default().with(Zone::Center, chest))
    };
    let hashes = std::collections::BTreeSet::from([
        hash(|all| all.lock = Some("iron".into())),
        hash(|all| all.lock = Some("brass".into())),
        hash(|all| _ = all.custom.insert("gold".into(), Value::Int(1))),
        hash(|all| _ = all.custom.insert("gold".into(), Value::Int(2))),
    ]);
    assert_eq!(hashes.len(), 4);
}
