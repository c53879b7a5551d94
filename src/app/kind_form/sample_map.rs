//! A small map that shows one kind as it would be used, beside a built-in figure for scale.

use crate::catalog::{AnimationClip, Catalog, Entry, Group};
use crate::dungeon::{Ambient, Dungeon};
use crate::grid::{Cell, Direction, Element, Footprint, Grid, GridBlock, Size, Trait, Zone};

/// Where a terrain is painted, on the others of its set.
const POND: [&str; 6] = ["......", ".###..", ".####.", ".####.", "..###.", "......"];

/// Whether `entry` is left for the stage to add as a figure, which can play any of its clips.
pub(super) fn is_figure(entry: &Entry, state: &str) -> bool {
    let kind = entry.definition();
    let stands = kind.group.zone() == Some(Zone::Center) && entry.terrain_mark() == 0;
    let is_placed = ["", AnimationClip::IDLE, AnimationClip::OPEN].contains(&state);
    kind.group == Group::Figure || stands && kind.footprint == Footprint::ONE && !is_placed
}

/// The map for `entry` in this state.
pub(super) fn sample_map(catalog: &Catalog, entry: &Entry, state: &str) -> Dungeon {
    let (kind, open) = (entry.definition(), state == AnimationClip::OPEN);
    let (element, is_terrain) =
        (Element::new(entry.kind().clone()).with_open(open), entry.terrain_mark() > 0);
    let side = if is_terrain || kind.footprint != Footprint::ONE { POND.len() as i32 } else { 3 };
    let size = Size::new(side, side).expect("a small size");
    let set = kind.name.split(':').next();
    let in_set = |group| {
        let mut added =
            catalog.added().iter().filter(|it| it.kind().name().split(':').next() == set);
        let is_plain =
            |it: &&Entry| it.definition().group == group && it.kind().footprint() == Footprint::ONE;
        let found = added
            .clone()
            .filter(is_plain)
            .filter(|it| group != Group::Floor || it.kind().has(Trait::Buildable));
        let found = found.min_by_key(|it| it.kind().name().len());
        let partner = added.find(|it| {
            is_terrain
                && it.drawn_as_position() == entry.drawn_as_position()
                && it.kind() != entry.kind()
        });
        partner.filter(is_plain).or(found).map_or(catalog.first_of(group), Entry::kind).clone()
    };
    let mut grid =
        Grid::filled(size, GridBlock::default().with(Zone::Bottom, in_set(Group::Floor)));
    let is_pond =
        |cell: &Cell| !is_terrain || POND[cell.y as usize].as_bytes()[cell.x as usize] == b'#';
    match kind.group.zone() {
        Some(zone) if element.is_large() => _ = grid.place(Cell::new(1, 1), zone, element),
        Some(zone) if is_terrain || zone == Zone::Bottom => {
            for cell in size.area().cells().filter(is_pond) {
                if element.has(Trait::Ground) {
                    grid.set(cell, GridBlock::default());
                }
                grid.place(cell, zone, element.clone());
            }
        }
        Some(_) if is_figure(entry, state) => {}
        Some(zone) => _ = grid.place(Cell::new(1, 1), zone, element),
        None => {
            let across = i32::from(kind.footprint.across);
            let edges = |at| {
                [(at, Cell::new(at, 0), Direction::North), (at, Cell::new(0, at), Direction::West)]
            };
            for (along, cell, side) in (0..side).flat_map(edges) {
                let is_doorway = kind.group == Group::Door && (1..=across).contains(&along);
                if kind.group != Group::Wall && !is_doorway {
                    grid.place(cell, side, in_set(Group::Wall));
                }
                if if kind.group == Group::Wall { along % across == 0 } else { along == 1 } {
                    grid.place(cell, side, element.clone());
                }
            }
        }
    }
    if !is_terrain {
        grid.place(Cell::new(2, 0), Zone::Center, catalog.first_of(Group::Figure).clone());
    }
    let mut dungeon = Dungeon::new(grid).with_bound_catalog(catalog.clone());
    dungeon.set_ambient(if kind.light.is_some() { Ambient::Dusk } else { Ambient::Day });
    dungeon
}
