//! From the file's text to a dungeon.

use std::collections::BTreeMap;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::legend::{FileEntry, LISTED, MIN_WIDTH, SharedLegend};
use super::mistake::{self, Mistake, Spot};
use super::schema::{Block, Document, Pairs};
use super::write;
use crate::catalog::{Catalog, Sources};
use crate::dungeon::{Details, Dungeon};
use crate::file::{self, AssetSource, Comments, FileError};
use crate::grid::{Cell, Grid, GridBlock, Size};

pub(super) fn dungeon(text: &str, assets: &AssetSource, path: &Path) -> Result<Dungeon, FileError> {
    // A text typed over several lines must not depend on the system that saved it.
    let text = &text.replace("\r\n", "\n");
    let document = file::parse_ron(path, text)?;
    build(document, Comments::of(text), assets, path).map_err(|mistake| mistake.locate(text, path))
}

fn build(
    document: Document,
    comments: Comments,
    assets: &AssetSource,
    path: &Path,
) -> Result<Dungeon, Mistake> {
    let Document { name, story, mode, ambient, packs, kinds, routes, notes, games, .. } = document;
    let (folder, tilesets) = (assets.containing(path), document.tilesets);
    let catalog = Catalog::load_from(assets, Sources { folder, packs, kinds, tilesets });
    let mut symbols = Symbols::read(document.legend, &catalog)?;
    let size = measure(&document.rows, symbols.width)?;
    let listed = listed_blocks(document.blocks, size, &catalog)?;
    let grid = draw(&document.rows, size, &mut symbols, listed)?;
    let tracing = document.tracing.map(|tracing| tracing.found_beside(assets, path));
    let details = Details { name, story, mode, ambient, tracing, routes, notes, games };
    let legend = symbols.into_legend(&comments);
    let dungeon = Dungeon { catalog, details, legend, comments, ..Dungeon::new(grid) };
    mistake::check(&dungeon)?;
    Ok(dungeon)
}

struct Symbols {
    /// The characters in each.
    width: usize,
    entries: FxHashMap<String, Entry>,
}

struct Entry {
    /// Its place in the legend.
    index: usize,
    block: GridBlock,
    is_used: bool,
}

impl Symbols {
    fn read(entries: Pairs<String, Block>, catalog: &Catalog) -> Result<Self, Mistake> {
        let width = entries.0.first().map_or(MIN_WIDTH, |(symbol, _)| symbol.chars().count());
        let mut symbols = Self { width, entries: FxHashMap::default() };
        for (index, (symbol, block)) in entries.0.into_iter().enumerate() {
            if let Some(fault) = symbols.fault_of(&symbol) {
                return Err(Spot::Symbol(index).mistake(format!("the symbol {symbol:?} {fault}")));
            }
            symbols
                .entries
                .insert(symbol, Entry { index, block: block.bind(catalog), is_used: false });
        }
        Ok(symbols)
    }

    fn into_legend(self, comments: &Comments) -> SharedLegend {
        let (shared, commented) = (SharedLegend::default(), comments.keys_in("legend"));
        let mut entries = Vec::from_iter(self.entries);
        entries.sort_unstable_by_key(|(_, entry)| entry.index);
        let entries = entries.iter().map(|(symbol, Entry { block, is_used, .. })| {
            let symbol = symbol.trim_end_matches(' ');
            FileEntry {
                symbol: symbol.to_owned(),
                text: write::block_text(block),
                is_used: *is_used,
                has_comment: commented.contains(symbol),
            }
        });
        shared.lock().read(entries.collect());
        shared
    }

    fn fault_of(&self, symbol: &str) -> Option<String> {
        Some(if symbol.is_empty() {
            "is empty".to_owned()
        } else if symbol.chars().count() != self.width {
            format!("must be as long as the first, which has {} characters", self.width)
        } else if symbol.contains(LISTED) {
            format!("has a {LISTED}, which marks the cells that are in `blocks`")
        } else if self.entries.contains_key(symbol) {
            "is in the legend twice: give one of them another, here and in its rows".to_owned()
        } else {
            return None;
        })
    }
}

fn measure(rows: &[String], symbol_width: usize) -> Result<Size, Mistake> {
    let lengths: Vec<usize> = rows.iter().map(|row| row.chars().count()).collect();
    let usual = file::usual_length(lengths.iter().copied());
    for (row, &length) in lengths.iter().enumerate() {
        let fault = if length % symbol_width != 0 {
            format!("each symbol has {symbol_width}")
        } else if length != usual && usual % symbol_width == 0 {
            format!("others have {usual}")
        } else {
            continue;
        };
        let cause = format!("the row at y = {row} has {length} characters, but {fault}");
        return Err(Spot::Row { row, character: length.min(usual) }.mistake(cause));
    }
    Size::new((usual / symbol_width) as i64, rows.len() as i64)
        .map_err(|error| Spot::Row { row: 0, character: 0 }.mistake(error))
}

/// The entries of `blocks`, each with its place in that list.
type Listed = BTreeMap<Cell, (usize, GridBlock)>;

fn listed_blocks(
    entries: Pairs<Cell, Block>,
    size: Size,
    catalog: &Catalog,
) -> Result<Listed, Mistake> {
    let mut listed = Listed::new();
    for (index, (cell, block)) in entries.0.into_iter().enumerate() {
        let spot = Spot::Block(index);
        if !size.contains(cell) {
            return Err(spot.mistake(format!("a block is at {cell}, outside the {size} map")));
        }
        if listed.insert(cell, (index, block.bind(catalog))).is_some() {
            return Err(spot.mistake(format!("{cell} is in `blocks` twice")));
        }
    }
    Ok(listed)
}

fn draw(
    rows: &[String],
    size: Size,
    symbols: &mut Symbols,
    mut listed: Listed,
) -> Result<Grid, Mistake> {
    let mut grid = Grid::new(size);
    for (row, text) in rows.iter().enumerate() {
        let width = symbols.width;
        for (column, symbol) in split(text, width).enumerate() {
            let cell = Cell::new(column as i32, row as i32);
            let spot = Spot::Row { row, character: column * width };
            let missing = |list| spot.mistake(format!("{symbol:?} at {cell} is not in {list}"));
            let block = match symbols.entries.get_mut(symbol) {
                Some(entry) => {
                    entry.is_used = true;
                    entry.block.clone()
                }
                None if symbol.contains(LISTED) => {
                    listed.remove(&cell).ok_or_else(|| missing("`blocks`"))?.1
                }
                None => return Err(missing("the legend")),
            };
            grid.set(cell, block);
        }
    }
    match listed.pop_first() {
        None => Ok(grid),
        Some((cell, (index, _))) => Err(Spot::Block(index).mistake(format!(
            "{cell} is in `blocks`, so its symbol in `rows` must have a {LISTED}"
        ))),
    }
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
