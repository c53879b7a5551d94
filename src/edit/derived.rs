//! What each frame asks about the whole document, kept until that changes.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use super::{Editor, Link, ObjectIndex, Revision};
use crate::dungeon::{Dungeon, Layers, Objects, Thing, ThingIndex};
use crate::grid::Size;

#[derive(Clone, Default)]
pub(super) struct Derived {
    objects: ObjectCache,
    drafted_objects: ObjectCache,
    /// The first thing of each name.
    named: Cache<Revision, Vec<Thing>>,
    links: Cache<Revision, Vec<Link>>,
    /// Whether those two have been asked for since they were last prepared.
    are_things_wanted: Cell<bool>,
}

type ObjectCache = Cache<(Objects, Layers, Size), ObjectIndex>;

/// A value, and the key that it was made for.
#[derive(Clone)]
struct Cache<K, V>(RefCell<Option<(K, Arc<V>)>>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(RefCell::new(None))
    }
}

impl<K: PartialEq, V> Cache<K, V> {
    fn get(&self, key: K, make: impl FnOnce() -> V) -> Arc<V> {
        let kept = self.0.take().filter(|(known, _)| *known == key);
        let value = kept.map_or_else(|| Arc::new(make()), |(_, value)| value);
        // Even an equal key is kept: it shares more with the next, which so compares quickly.
        self.0.replace(Some((key, value.clone())));
        value
    }
}

impl ObjectCache {
    fn of(&self, dungeon: &Dungeon) -> Arc<ObjectIndex> {
        let details = dungeon.details();
        let key = (details.objects.clone(), details.layers.clone(), dungeon.grid().size());
        self.get(key, || ObjectIndex::of(dungeon))
    }
}

impl Editor {
    /// Works out what the next frame is likely to ask, so that the UI thread need not.
    pub(crate) fn prepare_frame(&self) {
        self.objects();
        if self.derived.are_things_wanted.get() {
            self.links();
        }
        self.derived.are_things_wanted.set(false);
    }

    /// The index of the document's objects.
    pub(crate) fn objects(&self) -> Arc<ObjectIndex> {
        self.derived.objects.of(self.dungeon())
    }

    /// That of the draft's.
    pub(crate) fn drafted_objects(&self) -> Arc<ObjectIndex> {
        match Arc::ptr_eq(&self.draft().details().objects, &self.dungeon().details().objects) {
            true => self.objects(),
            false => self.derived.drafted_objects.of(self.draft()),
        }
    }

    /// The document's things by name, found without a search of the map.
    pub(crate) fn things(&self) -> ThingIndex<'_> {
        let dungeon = self.dungeon();
        self.derived.are_things_wanted.set(true);
        let named = self.derived.named.get(self.history.revision(), || {
            let all = ThingIndex::new(dungeon, self.state.properties.elements(dungeon.grid()));
            all.iter().map(|(_, thing)| thing).collect()
        });
        ThingIndex::of_things(dungeon, &named)
    }

    /// Every link in the document.
    pub fn links(&self) -> Vec<Link> {
        self.derived.are_things_wanted.set(true);
        self.derived.links.get(self.history.revision(), || self.find_links()).to_vec()
    }
}
