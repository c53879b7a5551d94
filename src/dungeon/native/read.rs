//! From the file's text to a dungeon.

use std::collections::BTreeMap;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::error::Extent;
use super::legend::{FileEntry, LISTED, MIN_WIDTH, SharedLegend};
use super::location::{LocatedError, Location};
use super::schema::{Block, NativeFile, Pairs, Storey};
use super::{DungeonError, validation, write};
use crate::catalog::{Catalog, Sources};
use crate::dungeon::{Details, Dungeon};
use crate::file::{self, AssetSource, Comments, FileError};
use crate::grid::{Cell, Grid, GridBlock, Size};

pub(super) fn dungeon(text: &str, assets: &AssetSource, path: &Path) -> Result<Dungeon, FileError> {
    // A text typed over several lines must not depend on the system that saved it.
    let text = &text.replace("\r\n", "\n");
    let native = file::parse_ron(path, text)?;
    build(native, Comments::of(text), assets, path).map_err(|error| error.locate(text, path))
}

fn build(
    native: NativeFile,
    comments: Comments,
    assets: &AssetSource,
    path: &Path,
) -> Result<Dungeon, LocatedError> {
    let NativeFile { name, story, mode, ambient, packs, kinds, routes, notes, games, .. } = native;
    let (folder, tilesets) = (assets.containing(path), native.tilesets);
    let catalog = Catalog::load_from(assets, Sources { folder, packs, kinds, tilesets });
    let mut symbols = SymbolTable::read(native.legend, &catalog)?;
    let size = measure(&native.rows, symbols.width)?;
    let mut grid = empty_grid(size, &native.storeys)?;
    let listed = listed_blocks(native.blocks, size, 0, &catalog)?;
    read_rows(&mut grid, 0, &native.rows, &mut symbols, listed)?;
    for (index, storey) in native.storeys.into_iter().enumerate() {
        read_storey(&mut grid, storey, &mut symbols, &catalog).map_err(|it| it.in_storey(index))?;
    }
    let tracing = native.tracing.map(|tracing| tracing.found_beside(assets, path));
    let NativeFile { cell_size, layers, objects, tiled, goals, first_level, .. } = native;
    let details = Details {
        name,
        story,
        mode,
        ambient,
        cell_size,
        tracing,
        routes,
        notes: notes.into(),
        games,
        layers,
        objects,
        tiled,
        rules: native.rules.into(),
        dialogues: native.dialogues.into(),
        goals,
        first_level,
        link_sources: Default::default(),
        classes: native.classes.into(),
        fields: native.fields,
        custom: native.custom,
    };
    let legend = symbols.into_legend(&comments);
    let mut dungeon = Dungeon { catalog, details, legend, comments, ..Dungeon::new(grid) };
    dungeon.set_own_file(path);
    validation::check(&dungeon)?;
    Ok(dungeon)
}

/// A void grid with every level from the lowest of `storeys` to the highest.
fn empty_grid(size: Size, storeys: &[Storey]) -> Result<Grid, LocatedError> {
    let mut grid = Grid::new(size);
    for (index, &Storey { level, .. }) in storeys.iter().enumerate() {
        let error = |cause| Location::Field("level").error(cause).in_storey(index);
        if level == 0 {
            return Err(error(DungeonError::GroundAmongStoreys));
        }
        if storeys[..index].iter().any(|earlier| earlier.level == level) {
            return Err(error(DungeonError::RepeatedStorey(level)));
        }
        grid.extend_to(level).map_err(|cause| error(cause.into()))?;
    }
    Ok(grid)
}

fn read_storey(
    grid: &mut Grid,
    Storey { level, rows, blocks }: Storey,
    symbols: &mut SymbolTable,
    catalog: &Catalog,
) -> Result<(), LocatedError> {
    let ground = grid.size();
    let size = if rows.is_empty() { ground } else { measure(&rows, symbols.width)? };
    if size != ground {
        let cause = DungeonError::StoreySize { level, size, ground };
        return Err(Location::Row { row: 0, character: 0 }.error(cause));
    }
    read_rows(grid, level, &rows, symbols, listed_blocks(blocks, size, level, catalog)?)
}

struct SymbolTable {
    /// The characters in each.
    width: usize,
    entries: FxHashMap<String, SymbolEntry>,
}

struct SymbolEntry {
    /// Its place in the legend.
    index: usize,
    block: GridBlock,
    is_used: bool,
}

impl SymbolTable {
    fn read(entries: Pairs<String, Block>, catalog: &Catalog) -> Result<Self, LocatedError> {
        let width = entries.0.first().map_or(MIN_WIDTH, |(symbol, _)| symbol.chars().count());
        let mut symbols = Self { width, entries: FxHashMap::default() };
        for (index, (symbol, block)) in entries.0.into_iter().enumerate() {
            symbols.validate(&symbol).map_err(|cause| Location::Symbol(index).error(cause))?;
            let entry = SymbolEntry { index, block: block.bind(catalog), is_used: false };
            symbols.entries.insert(symbol, entry);
        }
        Ok(symbols)
    }

    fn into_legend(self, comments: &Comments) -> SharedLegend {
        let (shared, commented) = (SharedLegend::default(), comments.keys_in("legend"));
        let mut entries = Vec::from_iter(self.entries);
        entries.sort_unstable_by_key(|(_, entry)| entry.index);
        let entries = entries.iter().map(|(symbol, entry)| {
            let (symbol, text) = (symbol.trim_end_matches(' '), write::block_text(&entry.block));
            let has_comment = commented.contains(symbol);
            FileEntry { symbol: symbol.to_owned(), text, is_used: entry.is_used, has_comment }
        });
        shared.lock().read(entries.collect());
        shared
    }

    fn validate(&self, symbol: &str) -> Result<(), DungeonError> {
        Err(if symbol.is_empty() {
            DungeonError::EmptySymbol
        } else if symbol.chars().count() != self.width {
            DungeonError::SymbolWidth { symbol: symbol.into(), width: self.width }
        } else if symbol.contains(LISTED) {
            DungeonError::ReservedSymbol(symbol.into())
        } else if self.entries.contains_key(symbol) {
            DungeonError::RepeatedSymbol(symbol.into())
        } else {
            return Ok(());
        })
    }
}

fn measure(rows: &[String], symbol_width: usize) -> Result<Size, LocatedError> {
    let lengths: Vec<usize> = rows.iter().map(|row| row.chars().count()).collect();
    let usual = file::usual_length(lengths.iter().copied());
    for (row, &length) in lengths.iter().enumerate() {
        let cause = if length % symbol_width != 0 {
            DungeonError::PartialSymbol { row, length, width: symbol_width }
        } else if length != usual && usual % symbol_width == 0 {
            DungeonError::RowLength { row, length, usual }
        } else {
            continue;
        };
        return Err(Location::Row { row, character: length.min(usual) }.error(cause));
    }
    Size::new((usual / symbol_width) as i64, rows.len() as i64)
        .map_err(|error| Location::Row { row: 0, character: 0 }.error(error))
}

/// The entries of `blocks`, each with its place in that list.
type Listed = BTreeMap<Cell, (usize, GridBlock)>;

fn listed_blocks(
    entries: Pairs<Cell, Block>,
    size: Size,
    level: i32,
    catalog: &Catalog,
) -> Result<Listed, LocatedError> {
    let mut listed = Listed::new();
    for (index, (cell, block)) in entries.0.into_iter().enumerate() {
        let location = Location::Block(index);
        if cell.level != 0 && cell.level != level {
            return Err(location.error(DungeonError::BlockOnOtherLevel { cell, level }));
        }
        let cell = cell.on(level);
        if !size.contains(cell) {
            let map = Extent(size.area().on(level));
            return Err(location.error(DungeonError::OffMap { noun: "block", cell, map }));
        }
        if listed.insert(cell, (index, block.bind(catalog))).is_some() {
            return Err(location.error(DungeonError::RepeatedBlock(cell)));
        }
    }
    Ok(listed)
}

fn read_rows(
    grid: &mut Grid,
    level: i32,
    rows: &[String],
    symbols: &mut SymbolTable,
    mut listed: Listed,
) -> Result<(), LocatedError> {
    let (width, mut blocks) = (symbols.width, Vec::<GridBlock>::new());
    for (row, text) in rows.iter().enumerate() {
        let first = Cell::new(0, row as i32).on(level);
        // Most cells repeat the one before, and then need no lookup.
        let mut last = "";
        for (column, symbol) in split(text, width).enumerate() {
            if symbol.bytes().eq(last.bytes()) {
                blocks.push(blocks[column - 1].clone());
                continue;
            }
            let cell = Cell { x: column as i32, ..first };
            let location = Location::Row { row, character: column * width };
            let missing = || DungeonError::MissingBlock { symbol: symbol.into(), cell };
            let unknown = || DungeonError::UnknownSymbol { symbol: symbol.into(), cell };
            blocks.push(match symbols.entries.get_mut(symbol) {
                Some(entry) => {
                    if !std::mem::replace(&mut entry.is_used, true) {
                        entry.block = grid.intern(entry.block.clone());
                    }
                    last = symbol;
                    entry.block.clone()
                }
                None if symbol.contains(LISTED) => {
                    last = "";
                    grid.intern(listed.remove(&cell).ok_or_else(|| location.error(missing()))?.1)
                }
                None => return Err(location.error(unknown())),
            });
        }
        grid.swap_row(first, &mut blocks);
        blocks.clear();
    }
    let Some((cell, (index, _))) = listed.pop_first() else { return Ok(()) };
    Err(Location::Block(index).error(DungeonError::UnmarkedBlock(cell)))
}

/// `row` in pieces of `width` characters.
fn split(mut row: &str, width: usize) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = row.char_indices().nth(width).map_or(row.len(), |(end, _)| end);
        let symbol;
        (symbol, row) = row.split_at(end);
        (!symbol.is_empty()).then_some(symbol)
    })
}
