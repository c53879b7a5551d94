//! A piece of a dungeon, to paste, to move, to turn, or to keep as a stamp.

mod fields;
mod layers;
mod paste;
mod removal;
mod rules;
mod turn;

use std::collections::BTreeSet;
use std::path::Path;

use super::{Details, Dungeon};
use crate::catalog::Catalog;
use crate::file::FileError;
use crate::grid::{Cell, Grid, LEVELS, Place, Region, Size};

use removal::lies_within;
pub use turn::Orientation;

/// Blocks, with the walls that bound them and the objects, notes, routes and rules of what lies within. It is a
/// small dungeon of its own, whose empty blocks are transparent when pasted. Its level 0 goes on the
/// storey that it is pasted on.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip(Dungeon);

impl Clip {
    /// A copy of `region`, unless that is empty. Something large that is partly inside comes whole.
    pub fn copy(dungeon: &Dungeon, region: &Region) -> Option<Self> {
        Self::copy_with_corner(dungeon, region, 0).map(|(clip, _)| clip)
    }

    /// The clip, whose level 0 is the storey of `region` that is nearest to `level`, and the cell of
    /// the map that is its north-west corner there.
    pub(crate) fn copy_with_corner(
        dungeon: &Dungeon,
        region: &Region,
        level: i32,
    ) -> Option<(Self, Cell)> {
        let mut source = dungeon.clone();
        let floored = region.border().filter(|side| dungeon.grid().block(side.cell).has_ground());
        floored.for_each(|side| source.take_shared_wall(side, region));
        let source = source.grid();
        let overhang: BTreeSet<Place> = (region.cells().flat_map(|cell| source.elements_at(cell)))
            .filter(|(_, element)| element.is_large())
            .flat_map(|(place, _)| source.whole(place))
            .filter(|part| !region.contains(part.cell))
            .collect();
        let area =
            overhang.iter().fold(region.bounds()?, |area, part| area.union(part.cell.into()));
        let (lowest, highest) = area.levels().into_inner();
        let level = level.max(lowest).max(highest - LEVELS.end());
        let corner = area.min().on(level.min(highest).min(lowest - LEVELS.start()));
        let local = |cell| Self::local(corner, cell);

        let mut grid = Grid::new(Size::new(area.width(), area.height()).ok()?);
        let held =
            region.cells().filter(|&cell| source.contains(cell)).map(|cell| local(cell).level);
        grid.set_levels(held.clone().min().unwrap_or(0)..=held.max().unwrap_or(0)).ok()?;
        region.cells().for_each(|cell| grid.set(local(cell), source.block(cell).clone()));
        for part in overhang {
            let element = source.element(part)?.clone();
            grid.update(local(part.cell), |block| block.push(part.zone, element));
        }
        let mut clip = Self(Dungeon::new(grid));
        clip.bind(dungeon.catalog());
        let routes = dungeon.routes().iter().filter(|route| lies_within(route, region));
        clip.0.routes_mut().extend(routes.cloned());
        let notes = dungeon.notes().iter().filter(|note| region.contains(note.cell));
        clip.0.notes_mut().extend(notes.cloned());
        clip.copy_layers(dungeon, region);
        clip.copy_rules(dungeon);
        clip.copy_fields(dungeon, region, corner);
        clip.0.details.games.paste(&dungeon.details.games);
        clip.0.details.games.move_pins(|cell| region.contains(cell).then_some(cell));
        clip.0.move_annotations(|_| true, local);
        clip.0.drop_unused_storeys(0..=0);
        Some((clip, corner))
    }

    /// Where `cell` of the map is in a clip whose north-west corner is at `corner`.
    pub(crate) fn local(corner: Cell, cell: Cell) -> Cell {
        cell.offset(-corner.x, -corner.y).on(cell.level - corner.level)
    }

    /// The inverse of [`Self::local`].
    pub(crate) fn on_map(corner: Cell, cell: Cell) -> Cell {
        corner.offset(cell.x, cell.y).on(corner.level + cell.level)
    }

    /// What it holds, to draw a picture of.
    pub fn dungeon(&self) -> &Dungeon {
        &self.0
    }

    /// The cells that it spans.
    pub fn size(&self) -> Size {
        self.0.grid().size()
    }

    /// Its text, for the system's clipboard: a native file that names no packs, since their paths
    /// would mean nothing where it is pasted.
    pub fn to_text(&self) -> String {
        self.without_packs().to_text()
    }

    /// Reads the text of a clip, or of any native file.
    pub fn from_text(text: &str) -> Result<Self, FileError> {
        Dungeon::from_text(text.trim_start_matches('\u{feff}'), "the clipboard").map(Self)
    }

    /// Keeps it as a stamp file.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        self.without_packs().save(path)
    }

    /// Reads a stamp file, or any native file.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        Dungeon::load(path).map(Self)
    }

    fn without_packs(&self) -> Dungeon {
        let mut bare = Dungeon::new(self.0.grid().clone());
        self.0.routes().clone_into(bare.routes_mut());
        self.0.notes().clone_into(bare.notes_mut());
        let Details { layers, objects, rules, dialogues, .. } = self.0.details.clone();
        (bare.details.layers, bare.details.objects) = (layers, objects);
        (bare.details.rules, bare.details.dialogues) = (rules, dialogues);
        bare.details.classes = self.0.details.classes.clone();
        bare.details.games.paste(&self.0.details.games);
        bare
    }

    /// Gives its elements their kinds from `catalog`.
    pub fn bind(&mut self, catalog: &Catalog) {
        if !catalog.is(self.0.catalog()) {
            self.0.set_catalog(catalog.clone());
        }
    }

    /// The names of its kinds that its catalog lacks.
    pub(crate) fn unknown_kinds(&self) -> BTreeSet<&str> {
        let elements = self.0.grid().blocks().flat_map(|(_, block)| block.elements());
        let names = elements.map(|(_, element)| element.kind().name());
        names.filter(|name| !self.0.catalog().knows(name)).collect()
    }

    /// The cells that it puts something in, with its north-west corner at `corner`.
    pub(crate) fn covered(&self, corner: Cell) -> Region {
        let filled = self.0.grid().blocks().filter(|(_, block)| !block.is_empty());
        filled.map(|(cell, _)| Self::on_map(corner, cell)).collect()
    }
}
