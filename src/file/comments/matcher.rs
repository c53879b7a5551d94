//! Which item of a new text each item of an old one has become.

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::FxHashMap;

use super::syntax::{RonItem, RonList, compact};

/// How many of a struct's fields are tried as what identifies it.
const IDENTIFYING_FIELDS: usize = 4;

/// For each of `old`, its place in `new`. A field or an entry is known by its key, and an element
/// of a list by its content, then by one of its fields, then by its neighbour.
pub(super) fn match_items(old: &[RonItem], new: &[RonItem]) -> Vec<Option<usize>> {
    let mut matcher = Matcher::new(old, new);
    if old.iter().any(|item| item.key.is_some()) {
        // An entry under a cell moves with its block.
        let moves = |item: &RonItem| item.key.is_some_and(|key| key.starts_with('('));
        matcher.by_equal(|item| moves(item).then(|| compact(item.text)));
        matcher.by_unique(|item| moves(item).then(|| compact(item.value())));
        matcher.by_equal(|item| item.key.map(plain_key));
    } else {
        matcher.by_position();
        matcher.by_equal(|item| Some(compact(item.text)));
        for nth in 0..IDENTIFYING_FIELDS {
            matcher.by_field(nth);
        }
        matcher.by_neighbour();
    }
    matcher.places
}

/// The same for the rows of a map, which are often alike and all move together: by as many
/// rows as most of those that can be recognised have moved.
pub(super) fn match_rows(old: &[RonItem], new: &[RonItem]) -> Vec<Option<usize>> {
    let mut matcher = Matcher::new(old, new);
    matcher.by_unique(|row| Some(row.text.replace(' ', "")));
    let mut votes = BTreeMap::from([(0, 0)]);
    for (row, place) in matcher.places.iter().enumerate() {
        place.inspect(|&to| *votes.entry(to as isize - row as isize).or_default() += 1);
    }
    let most = votes.into_iter().max_by_key(|&(shift, count)| (count, -shift.abs()));
    let shift = most.map_or(0, |(shift, _)| shift);
    (0..old.len()).map(|row| row.checked_add_signed(shift).filter(|&it| it < new.len())).collect()
}

/// A key less its quotation marks, and the spaces that pad a symbol.
pub(super) fn plain_key(key: &str) -> String {
    let key = compact(key);
    ron::from_str::<String>(&key).map_or(key, |text| text.trim_end_matches(' ').to_owned())
}

struct Matcher<'a> {
    old: &'a [RonItem<'a>],
    new: &'a [RonItem<'a>],
    places: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

/// The unmatched items of one side, by what identifies them.
type Groups = FxHashMap<String, VecDeque<usize>>;

impl<'a> Matcher<'a> {
    fn new(old: &'a [RonItem], new: &'a [RonItem]) -> Self {
        Self { old, new, places: vec![None; old.len()], is_taken: vec![false; new.len()] }
    }

    fn pair(&mut self, from: usize, to: usize) {
        if self.places[from].is_none() && self.is_taken.get(to) == Some(&false) {
            (self.places[from], self.is_taken[to]) = (Some(to), true);
        }
    }

    /// Equal items that are as far from the start, or from the end.
    fn by_position(&mut self) {
        let (old, new) = (self.old, self.new);
        let is_equal =
            |&(from, to): &(usize, usize)| compact(old[from].text) == compact(new[to].text);
        let forwards = (0..old.len()).zip(0..new.len());
        if old.len() == new.len() {
            return forwards.filter(is_equal).for_each(|(from, to)| self.pair(from, to));
        }
        let backwards = (0..old.len()).rev().zip((0..new.len()).rev());
        let ends = forwards.take_while(is_equal).chain(backwards.take_while(is_equal));
        ends.for_each(|(from, to)| self.pair(from, to));
    }

    fn groups(&self, identity: impl Fn(&RonItem) -> Option<String>) -> [Groups; 2] {
        let group = |items: &[RonItem], is_free: &dyn Fn(usize) -> bool| {
            let mut groups = Groups::default();
            for (at, item) in items.iter().enumerate().filter(|&(at, _)| is_free(at)) {
                let Some(identity) = identity(item) else { continue };
                groups.entry(identity).or_default().push_back(at);
            }
            groups
        };
        let old = group(self.old, &|at| self.places[at].is_none());
        [old, group(self.new, &|at| !self.is_taken[at])]
    }

    /// Items of the same identity, in their order.
    fn by_equal(&mut self, identity: impl Fn(&RonItem) -> Option<String>) {
        let [old, mut new] = self.groups(identity);
        for (identity, from) in old {
            let to = new.remove(&identity).unwrap_or_default();
            from.into_iter().zip(to).for_each(|(from, to)| self.pair(from, to));
        }
    }

    /// Items whose identity no other has.
    fn by_unique(&mut self, identity: impl Fn(&RonItem) -> Option<String>) {
        let [old, new] = self.groups(identity);
        for (identity, from) in old.into_iter().filter(|(_, from)| from.len() == 1) {
            if let Some(to) = new.get(&identity).filter(|to| to.len() == 1) {
                self.pair(from[0], to[0]);
            }
        }
    }

    /// Structs that agree in the field that we write `nth`, such as their name.
    fn by_field(&mut self, nth: usize) {
        let fields = RonList::parse(self.new.first().map_or("", RonItem::inner_text)).items;
        let Some(key) = fields.get(nth).and_then(|it| it.key) else { return };
        self.by_unique(|item| {
            let fields = RonList::parse(item.inner_text()).items;
            fields.iter().find(|field| field.key == Some(key)).map(|field| compact(field.text))
        });
    }

    /// What was changed where it stood.
    fn by_neighbour(&mut self) {
        let mut next = 0;
        for from in 0..self.old.len() {
            self.pair(from, next);
            next = self.places[from].map_or(next, |to| to + 1);
        }
    }
}
