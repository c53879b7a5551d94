//! The rows that the palette's tiles lie in. They are worked out only when the kinds, the filter or
//! the width change, so that thousands of kinds cost a frame little.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use derive_more::Display;
use egui::text::LayoutJob;
use egui::{Align, Color32, FontId, Galley, Ui, Vec2, vec2};

use super::{GAP, GROUPS, TILE};
use crate::catalog::{Catalog, Group};
use crate::words::bare;

/// Whose kinds are shown.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Display)]
pub(super) enum Source {
    #[default]
    #[display("All sets")]
    All,
    /// A pack's, or those that the dungeon holds under this prefix.
    Set(String),
    #[display("Built in")]
    BuiltIn,
}

impl Source {
    fn of(kind: &str) -> Self {
        kind.split_once(':').map_or(Self::BuiltIn, |(set, _)| Self::Set(set.to_owned()))
    }

    pub fn has(&self, kind: &str) -> bool {
        *self == Self::All || *self == Self::of(kind)
    }
}

#[derive(Default, PartialEq)]
pub(super) struct Filter {
    /// In lower case.
    pub search: String,
    pub source: Source,
}

pub(super) struct Row {
    /// Places in the catalog.
    pub entries: Vec<usize>,
    /// Of each tile.
    pub size: Vec2,
}

#[derive(Default)]
pub(super) struct Listing {
    /// What the rest is for. The width is 0 until it has been worked out.
    catalog: Catalog,
    filter: Filter,
    width: f32,
    rows: BTreeMap<Group, Arc<[Row]>>,
    sources: BTreeSet<Source>,
    best: Option<usize>,
}

/// A kind's whole name, on as many lines as it needs, about its middle.
pub(super) fn caption(ui: &Ui, title: String, width: f32) -> Arc<Galley> {
    let mut job =
        LayoutJob::simple(title, FontId::proportional(10.5), Color32::PLACEHOLDER, width - 2.0);
    job.halign = Align::Center;
    ui.painter().layout_job(job)
}

impl Listing {
    pub fn update(&mut self, ui: &Ui, catalog: &Catalog, filter: Filter) -> &Self {
        let width = ui.available_width().round();
        if self.catalog.is(catalog) && (&self.filter, self.width) == (&filter, width) {
            return self;
        }
        let (entries, built_in) =
            (catalog.entries(), catalog.entries().len() - catalog.own().len());
        let columns = ((width + GAP) / (TILE.x + GAP)).floor().max(1.0);
        let across = ((width + GAP) / columns - GAP).floor();
        let (mut rows, mut found) = (BTreeMap::new(), Vec::new());
        for (group, title, _) in GROUPS {
            let matches = |at: &usize| {
                let (name, own) = (entries[*at].kind().name(), entries[*at].definition().group);
                let says = |word| {
                    format!(
                        "{name} {title} {} {}",
                        entries[*at].definition().title(),
                        crate::edit::keywords(name)
                    )
                    .to_lowercase()
                    .contains(word)
                };
                // The built-in towers are placed from their game's own page.
                let is_blank = own == Group::Marker && entries[*at].tile().is_some();
                let is_listed =
                    own == group && !is_blank && (group != Group::Tower || *at >= built_in);
                is_listed && filter.source.has(name) && filter.search.split_whitespace().all(says)
            };
            // The user's own come first.
            let listed =
                Vec::from_iter((built_in..entries.len()).chain(0..built_in).filter(matches));
            let row = |places: &[usize]| {
                let heights = places
                    .iter()
                    .map(|&at| caption(ui, entries[at].definition().title(), across).size().y);
                Row {
                    entries: places.to_vec(),
                    size: vec2(across, (TILE.y + heights.fold(0.0, f32::max) + 3.0).round()),
                }
            };
            rows.insert(group, listed.chunks(columns as usize).map(row).collect());
            found.extend(listed);
        }
        let is_inexact = |at: &usize| {
            let (name, title) = (entries[*at].kind().name(), entries[*at].definition().title());
            ![name, bare(name), &title].iter().any(|it| it.to_lowercase() == filter.search.trim())
        };
        let best = found.into_iter().min_by_key(is_inexact);
        let sources = entries
            .iter()
            .map(|entry| Source::of(entry.kind().name()))
            .chain([Source::All])
            .collect();
        *self = Self { catalog: catalog.clone(), filter, width, rows, sources, best };
        self
    }

    pub fn rows(&self, group: Group) -> Arc<[Row]> {
        self.rows.get(&group).cloned().unwrap_or_default()
    }

    pub fn sources(&self) -> BTreeSet<Source> {
        self.sources.clone()
    }

    /// The place in the catalog of the kind that the search most likely means.
    pub fn best(&self) -> Option<usize> {
        self.best
    }
}
