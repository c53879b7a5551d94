//! Corners and curves that have been worked out. Each is asked for by every cell round it.

use std::cell::RefCell;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::corner::Junction;
use crate::grid::{Cell, Curve, Side};

type Table<K, V> = RefCell<FxHashMap<K, V>>;

#[derive(Default)]
pub(crate) struct Memo {
    pub(super) junctions: Table<Cell, Junction>,
    pub(super) curves: Table<Side, Option<Curve>>,
}

/// What `table` has for `key`, or else what `find` gives, which may itself use the table.
pub(super) fn recall<K: Eq + Hash, V: Copy>(
    table: Option<&Table<K, V>>,
    key: K,
    find: impl FnOnce() -> V,
) -> V {
    let Some(table) = table else { return find() };
    let known = table.borrow().get(&key).copied();
    known.unwrap_or_else(|| {
        let found = find();
        table.borrow_mut().insert(key, found);
        found
    })
}
