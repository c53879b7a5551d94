//! Choosing a terrain's tile from what lies round its cell.

use super::{Catalog, Entry, Facing, MarkedParts, Marks, TerrainSet, TerrainTile};
use crate::grid::{Cell, Direction, Element, Grid, Place, Side, Trait, Zone};
use crate::random::scramble;

/// A set, arranged for choosing its tiles.
#[derive(Debug)]
pub(super) struct TerrainIndex {
    parts: MarkedParts,
    /// Whether its tiles show where it ends, at ground that is none of its terrains.
    has_borders: bool,
    /// The number of its terrains, if it lacks only a few of the tiles that they could need.
    nearly_whole: Option<u8>,
    /// Sorted by their marks.
    variants: Vec<Variants>,
}

/// The tiles that have the same marks, each with the sum of the weights up to its own.
#[derive(Debug)]
struct Variants {
    marks: Marks,
    tiles: Vec<(usize, f32)>,
}

impl TerrainIndex {
    pub fn of(set: &TerrainSet) -> Self {
        let parts = set.marked_parts();
        let mut order = Vec::from_iter(0..set.tiles.len());
        order.sort_by_key(|&tile| set.tiles[tile].marks);
        let alike = order.chunk_by(|&a, &b| set.tiles[a].marks == set.tiles[b].marks);
        let variants = alike.map(|tiles| {
            let sums = tiles.iter().scan(0.0, |sum, &tile| {
                *sum += set.tiles[tile].weight;
                Some((tile, *sum))
            });
            Variants { marks: set.tiles[tiles[0]].marks, tiles: sums.collect() }
        });
        let is_open =
            |tile: &TerrainTile| (0..8).any(|at| parts.include(at) && tile.marks[at] == 0);
        // Only a blob's background shows in a corner alone, and that takes its borders.
        let has_lone_corner = |tile: &TerrainTile| {
            let marks = |at: usize| tile.marks[at % 8] > 0;
            [1, 3, 5, 7].into_iter().any(|at| marks(at) && !marks(at - 1) && !marks(at + 1))
        };
        let is_background = parts == MarkedParts::Both && set.tiles.iter().any(has_lone_corner);
        let has_borders = !is_background && set.tiles.iter().any(is_open);
        let variants = Vec::from_iter(variants);
        let (drawn, all) = (variants.len() as u64, (set.terrains.len() as u64).pow(4));
        let is_nearly_whole =
            parts != MarkedParts::Both && !has_borders && (all - all / 8..all).contains(&drawn);
        let nearly_whole = is_nearly_whole.then_some(set.terrains.len() as u8);
        Self { parts, has_borders, nearly_whole, variants }
    }

    /// The terrain that a cell of `own` is drawn as: a later one, if the set lacks its own tile. Its
    /// neighbours then fit. With many tiles missing, that would only move the fault to them.
    fn shown_terrain(&self, own: u8, around: impl FnOnce() -> Marks) -> u8 {
        let Some(last) = self.nearly_whole.filter(|_| own > 0) else { return own };
        let around = around();
        let has_tile = |&terrain: &u8| {
            self.variants.binary_search_by_key(&self.marks(terrain, around), |it| it.marks).is_ok()
        };
        (own..=last).find(has_tile).unwrap_or(own)
    }

    /// The marks of a cell of the terrain `own`, given those of its neighbours in the same order.
    /// Each follows from just the cells that touch it, so two neighbours always agree.
    fn marks(&self, own: u8, around: Marks) -> Marks {
        std::array::from_fn(|at| {
            let touching = if at % 2 == 0 { at..=at } else { at - 1..=at + 1 };
            let mut others = touching.map(|it| around[it % 8]);
            match !self.parts.include(at) || self.has_borders && others.clone().any(|it| it == 0) {
                true => 0,
                false => others.by_ref().fold(own, u8::max),
            }
        })
    }

    /// A tile with these marks or, on a partial sheet, the nearest that there is.
    fn choose(&self, wanted: Marks, own: u8, cell: Cell, is_wall: bool) -> usize {
        let exact = self.variants.binary_search_by_key(&wanted, |it| it.marks);
        let mismatch = |variants: &&Variants| {
            let misses = |marks: Marks| (0..8).filter(|&at| marks[at] != wanted[at]).count();
            // A wall's picture is mirrored for the other axis.
            let flipped = Facing::ALL.map(|it| variants.marks[it.mirrored() as usize]);
            let least = misses(variants.marks).min(if is_wall { misses(flipped) } else { 8 });
            (least, variants.marks.iter().filter(|&&mark| mark != own).count())
        };
        let nearest = || self.variants.iter().min_by_key(mismatch);
        let Some(variants) = exact.ok().map(|at| &self.variants[at]).or_else(nearest) else {
            return 0;
        };
        let bits = scramble((cell.x as u32 as u64) << 32 | cell.y as u32 as u64);
        let total = variants.tiles.last().map_or(0.0, |last| last.1);
        let drawn = (bits >> 41) as f32 / (1 << 23) as f32 * total;
        variants.tiles.iter().find(|tile| tile.1 > drawn).unwrap_or(&variants.tiles[0]).0
    }
}

impl Catalog {
    /// The tile that the element at `place` is drawn as while the camera isn't turned, if it is a
    /// terrain whose pictures could be read.
    pub fn terrain_tile(&self, grid: &Grid, place: Place) -> Option<&TerrainTile> {
        let entry = self.get(grid.element(place)?.kind().name())?;
        let tile = self.terrain_choice(entry, grid, place, 0, |_| true)?;
        self.drawn_as(entry).terrain_set()?.tiles.get(tile)
    }

    /// The place in its set of the tile that `entry` has at `place`, after the camera's `turns`. A
    /// cell that isn't known counts as void, or a shore would give it away.
    pub(crate) fn terrain_choice(
        &self,
        entry: &Entry,
        grid: &Grid,
        place: Place,
        turns: i32,
        is_known: impl Fn(Cell) -> bool,
    ) -> Option<usize> {
        let Place { cell, zone, .. } = place;
        let (index, own) = (self.drawn_as(entry).frames()?.terrain.as_ref()?, entry.link.mark);
        let mark = |element: &Element| {
            let other = self.get(element.kind().name())?;
            (other.link.drawn_as == entry.link.drawn_as).then_some(other.link.mark)
        };
        let eighths = 2 * (turns & 3) as usize;
        let marks = match zone.side() {
            Some(direction) => {
                let mut marks = wall_marks(grid, Side { cell, direction }, own, is_known, mark);
                marks.rotate_right(eighths);
                marks
            }
            None => {
                let height = grid.block(cell).floor_height();
                let at = |cell| {
                    let block = grid.block(cell);
                    let stack = block.stack(zone);
                    let ground = stack.iter().rposition(|it| it.has(Trait::Ground));
                    let shown = &stack[ground.filter(|_| zone == Zone::Bottom).unwrap_or(0)..];
                    let is_level = block.floor_height() == height && is_known(cell);
                    shown.iter().rev().find_map(mark).filter(|_| is_level).unwrap_or(0)
                };
                let mut steps =
                    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
                steps.rotate_right(eighths);
                let around = |cell: Cell| steps.map(|(east, south)| cell.offset(east, south));
                let shown = |cell, own| index.shown_terrain(own, || around(cell).map(at));
                index.marks(shown(cell, own), around(cell).map(|cell| shown(cell, at(cell))))
            }
        };
        Some(index.choose(marks, own, cell, zone.side().is_some()))
    }
}

/// A wall has its own mark towards each end at which a door, or a wall of its set, goes on.
fn wall_marks(
    grid: &Grid,
    Side { cell, direction }: Side,
    own: u8,
    is_known: impl Fn(Cell) -> bool,
    mark: impl Fn(&Element) -> Option<u8>,
) -> Marks {
    let joins = |(cell, side): (Cell, Direction)| {
        (is_known(cell) || is_known(cell.step(side)))
            && grid.edge_elements(cell, side).any(|it| it.has(Trait::Door) || mark(it).is_some())
    };
    let mut marks = [0; 8];
    for end in [direction.turned(1), direction.turned(-1)] {
        let onward = [(cell.step(end), direction), (cell, end), (cell.step(direction), end)];
        marks[Facing::from(end) as usize] = if onward.into_iter().any(joins) { own } else { 0 };
    }
    marks
}
