//! The names and the layouts that artists use, as `assets/import.ron` has them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::ClipSpan;
use crate::catalog::{Facing, Frame, Group, MarkedParts, TerrainSet, TerrainTile};
use crate::file;

pub(super) static CONVENTIONS: LazyLock<Conventions> = LazyLock::new(|| file::asset!("import.ron"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Conventions {
    pub like: Vec<(String, String)>,
    pub moving: Vec<String>,
    pub plain_folders: Vec<String>,
    pub states: BTreeMap<String, Vec<String>>,
    pub lifts: BTreeMap<Group, i8>,
    pub layouts: Vec<KnownLayout>,
    templates: Vec<TerrainTemplate>,
}

/// A common way to lay a figure's frames out, with a row for each facing.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KnownLayout {
    pub name: String,
    pub(super) columns: usize,
    /// Where in a frame the figure stands, as shares of its width and its height.
    #[serde(default)]
    pub(super) foot: Option<[f32; 2]>,
    pub rows: Vec<Facing>,
    pub(super) clips: Vec<ClipSpan>,
}

impl KnownLayout {
    pub fn all() -> &'static [Self] {
        &CONVENTIONS.layouts
    }
}

/// A common way to lay a terrain's tiles out.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TerrainTemplate {
    pub name: String,
    pub parts: MarkedParts,
    rows: Vec<Vec<Option<u8>>>,
}

impl TerrainTemplate {
    pub fn all() -> &'static [Self] {
        &CONVENTIONS.templates
    }

    /// Its columns and rows.
    pub fn size(&self) -> [usize; 2] {
        [self.rows.first().map_or(0, Vec::len), self.rows.len()]
    }

    /// Marks the tiles of `set` that it covers when its top left lies on this column and row of
    /// `cuts`. It shows the terrain with the mark `painted` on the first of the others, if there are any.
    pub fn lay(&self, set: &mut TerrainSet, cuts: &[Vec<Frame>], corner: [usize; 2], painted: u8) {
        let under = (1..=set.terrains.len() as u8).find(|&mark| mark != painted).unwrap_or(0);
        for tile in self.tiles(cuts, corner, painted, under) {
            match set.tiles.iter_mut().find(|old| old.frames[0].frame(0) == tile.frames[0].frame(0))
            {
                Some(old) => old.marks = tile.marks,
                None => set.tiles.push(tile),
            }
        }
        // A shore spreads from what is painted. A path or a blob keeps within its own cells.
        let last = if self.parts == MarkedParts::Corners { painted } else { under };
        let mut order = Vec::from_iter(0..set.terrains.len());
        order.sort_by_key(|&at| at + 1 == usize::from(last));
        set.reorder(&order);
    }

    fn tiles(
        &self,
        cuts: &[Vec<Frame>],
        [column, row]: [usize; 2],
        painted: u8,
        under: u8,
    ) -> Vec<TerrainTile> {
        let rows = self.rows.iter().zip(cuts.iter().skip(row));
        let cells = rows.flat_map(|(bits, frames)| bits.iter().zip(frames.iter().skip(column)));
        let tiles = cells.filter_map(|(&bits, &frame)| {
            let bits = bits?;
            let mark = |place: usize| match bits >> place & 1 {
                _ if !self.parts.include(place) => 0,
                1 => painted,
                _ => under,
            };
            Some(TerrainTile::new(std::array::from_fn(mark), vec![frame.into()]))
        });
        tiles.collect()
    }
}
