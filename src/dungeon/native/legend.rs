//! Which symbol stands for which block, and in what order the legend lists them.
//!
//! Symbols are handed out when a dungeon is written, and never taken back. All snapshots of a
//! dungeon share them, so neither an edit nor its undoing renames anything.

use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::symbol;
use crate::grid::GridBlock;

/// In a row, it marks a cell whose block is in the `blocks` list and not in the legend.
pub(super) const LISTED: char = '*';

/// The fewest characters that a written symbol has.
pub(super) const MIN_WIDTH: usize = 2;

#[derive(Clone, Default, derive_more::Debug)]
#[debug("Legend")]
pub(in crate::dungeon) struct SharedLegend(Arc<Mutex<Legend>>);

impl SharedLegend {
    pub(super) fn lock(&self) -> MutexGuard<'_, Legend> {
        // It is only ever added to, so a panic elsewhere can't have left it wrong.
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Symbols are kept without the spaces that pad them to one width.
#[derive(Default)]
pub(super) struct Legend {
    /// By the block's text, which stays the same when a pack is reloaded.
    symbols: FxHashMap<String, String>,
    taken: FxHashSet<String>,
    /// How many of `taken` are among the [`symbol::PAIRS`].
    pairs_taken: usize,
    /// The lines that are written whether or not the map uses them: their texts, by symbol.
    kept: FxHashMap<String, String>,
    order: SymbolOrder,
}

/// Every symbol that the file has had, as it lists them.
#[derive(Default)]
pub(super) struct SymbolOrder(Vec<String>);

/// A line of the legend.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct LegendLine {
    pub symbol: String,
    /// The block, as it is written.
    pub text: String,
}

/// A line of the legend of a file that was read.
pub(super) struct FileEntry {
    pub symbol: String,
    pub text: String,
    pub is_used: bool,
    pub has_comment: bool,
}

/// A line that the map needs.
pub(super) struct SymbolUse {
    pub line: LegendLine,
    pub first_row: i32,
}

impl Legend {
    /// Takes in a file's legend. A save writes no line that the map doesn't need, so such a line
    /// is the user's, as is one with a comment. Those are kept.
    pub fn read(&mut self, entries: Vec<FileEntry>) {
        self.order = SymbolOrder(entries.iter().map(|entry| entry.symbol.clone()).collect());
        let (used, unused): (Vec<_>, Vec<_>) = entries.into_iter().partition(|it| it.is_used);
        for FileEntry { symbol, text, is_used, has_comment } in used.into_iter().chain(unused) {
            if !is_used || has_comment || self.has(&text) {
                self.kept.insert(symbol.clone(), text.clone());
            }
            self.add(symbol, text);
        }
    }

    fn add(&mut self, symbol: String, text: String) {
        self.pairs_taken += usize::from(symbol::is_pair(&symbol));
        self.taken.insert(symbol.clone());
        self.symbols.entry(text).or_insert(symbol);
    }

    /// Whether the block that is written as `text` has a symbol yet.
    pub fn has(&self, text: &str) -> bool {
        self.symbols.contains_key(text)
    }

    /// The symbol for `block`, which is written as `text`.
    pub fn symbol(&mut self, block: &GridBlock, text: &str) -> String {
        if let Some(symbol) = self.symbols.get(text) {
            return symbol.clone();
        }
        let mut candidates = symbol::candidates(block, text, self.pairs_taken < symbol::PAIRS);
        let symbol = candidates.find(|symbol| !self.taken.contains(symbol)).unwrap_or_default();
        self.add(symbol.clone(), text.to_owned());
        symbol
    }

    /// The lines to write for a map that has something in `rows`, and the order that the file then has.
    ///
    /// A first save sorts them. Later, a new line goes as far down the legend as its block is
    /// down the map: git merges two additions only if an old line lies between them.
    pub fn lines(&self, uses: Vec<SymbolUse>, rows: Range<i32>) -> (Vec<LegendLine>, SymbolOrder) {
        let known = FxHashSet::from_iter(&self.order.0);
        let (old, new): (Vec<_>, _) =
            uses.into_iter().partition(|it| known.contains(&it.line.symbol));
        let mut texts = self.kept.clone();
        texts.extend(old.into_iter().map(|SymbolUse { line, .. }| (line.symbol, line.text)));

        // How many old lines are to be above each new one.
        let gaps = texts.len() + 1;
        let gap = |row: i32| {
            let down = (row - rows.start).max(0) as usize;
            ((2 * down + 1) * gaps / (2 * rows.len().max(1))).min(gaps - 1)
        };
        let mut new = Vec::from_iter(new.into_iter().map(|it| (gap(it.first_row), it.line)));
        // Kinds from two catalogs can differ and yet be written alike.
        let mut seen = FxHashSet::default();
        new.retain(|(_, line)| seen.insert(line.symbol.clone()));
        new.sort_unstable();

        let (mut new, mut old_lines) = (new.into_iter().peekable(), 0);
        let (mut lines, mut order) = (Vec::new(), Vec::new());
        for symbol in self.order.0.iter().map(Some).chain([None]) {
            while let Some((_, line)) = new.next_if(|&(gap, _)| gap <= old_lines) {
                order.push(line.symbol.clone());
                lines.push(line);
            }
            order.extend(symbol.cloned());
            if let Some((symbol, text)) = symbol.and_then(|symbol| texts.remove_entry(symbol)) {
                lines.push(LegendLine { symbol, text });
                old_lines += 1;
            }
        }
        (lines, SymbolOrder(order))
    }

    /// Whether it was read from a file or saved to one.
    pub fn has_had_file(&self) -> bool {
        !self.order.0.is_empty()
    }

    /// Notes the order of a file that was saved.
    pub fn keep_order(&mut self, order: SymbolOrder) {
        self.order = order;
    }
}
