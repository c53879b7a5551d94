//! Which symbol stands for which block.
//!
//! Symbols are handed out when a dungeon is written, and never taken back. All snapshots of a
//! dungeon share them, so neither an edit nor its undoing renames anything.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::grid::{Direction, GridBlock, Trait, Zone};

/// In a row, it marks a cell whose block is in the `blocks` list and not in the legend.
pub(super) const LISTED: char = '*';

/// The fewest characters that a written symbol has.
pub(super) const MIN_WIDTH: usize = 2;

/// Printable ASCII that needs no escape, less the space and [`LISTED`].
const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789\
    .,:;!?'`^~-_=+|/<>()[]{}#$%&@";

#[derive(Clone, Default)]
pub(in crate::dungeon) struct SharedLegend(Arc<Mutex<Legend>>);

impl SharedLegend {
    pub(super) fn lock(&self) -> MutexGuard<'_, Legend> {
        // It is only ever added to, so a panic elsewhere can't have left it wrong.
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for SharedLegend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Legend")
    }
}

/// Symbols are kept without the spaces that pad them to one width.
#[derive(Default)]
pub(super) struct Legend {
    /// By the block's text, which stays the same when a pack is reloaded.
    symbols: FxHashMap<String, String>,
    taken: FxHashSet<String>,
    /// How many of each initial's candidates have been tried.
    tried: FxHashMap<char, usize>,
}

impl Legend {
    /// Keeps a file's symbol for the block that is written as `text`.
    pub fn keep(&mut self, symbol: &str, text: String) {
        let symbol = symbol.trim_end_matches(' ');
        self.taken.insert(symbol.to_owned());
        self.symbols.entry(text).or_insert_with(|| symbol.to_owned());
    }

    /// The symbol for `block`, which is written as `text`.
    pub fn symbol(&mut self, block: &GridBlock, text: &str) -> String {
        if let Some(symbol) = self.symbols.get(text) {
            return symbol.clone();
        }
        let initial = initial(block);
        let tried = self.tried.entry(initial).or_default();
        let symbol = loop {
            let symbol = candidate(initial, *tried);
            *tried += 1;
            if !self.taken.contains(&symbol) {
                break symbol;
            }
        };
        self.keep(&symbol, text.to_owned());
        symbol
    }
}

/// The `nth` choice of symbol: the initial twice, the initial and another letter, any two
/// letters, and only then longer ones.
fn candidate(initial: char, nth: usize) -> String {
    let count = LETTERS.len();
    let letter = |index: usize| char::from(LETTERS[index % count]);
    match nth.checked_sub(1) {
        None => String::from_iter([initial; 2]).trim_end().to_owned(),
        Some(nth) if nth < count => String::from_iter([initial, letter(nth)]),
        Some(nth) if nth < count + count * count => {
            String::from_iter([letter(nth / count - 1), letter(nth)])
        }
        Some(nth) => {
            let digits = std::iter::successors(Some(nth - count * count), |&rest| {
                (rest >= count).then_some(rest / count)
            });
            std::iter::once(initial).chain(digits.map(letter)).collect()
        }
    }
}

/// The character that suggests what `block` mostly is.
pub(super) fn initial(block: &GridBlock) -> char {
    let ground = block.ground_traits();
    let standing =
        [(Trait::Start, '@'), (Trait::Stairs, '>'), (Trait::Door, '+'), (Trait::Figure, '&')];
    if let Some((_, initial)) = standing.into_iter().find(|&(one, _)| block.holds(one)) {
        return initial;
    }
    if block.traits(Zone::Center).has(Trait::BlocksWalking) {
        return if ground.has(Trait::Outdoors) { 'T' } else { 'O' };
    }
    match Direction::ALL.map(|side| block.traits(side.into()).has(Trait::BlocksWalking)) {
        [false, false, false, false] => {}
        [false, _, false, _] => return '|',
        [true, false, false, false] => return '-',
        [false, false, true, false] => return '_',
        [true, false, true, false] => return '=',
        _ => return '#',
    }
    match () {
        () if block.is_empty() => ' ',
        () if !block.has_ground() => '?',
        () if ground.has(Trait::BlocksWalking) => '~',
        () if block.elevation() > 0 => '^',
        () if ground.has(Trait::Road) => ':',
        () if ground.has(Trait::Outdoors) => ',',
        () => '.',
    }
}
