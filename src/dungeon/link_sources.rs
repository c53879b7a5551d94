//! What the links of an exported level were made from. They name other exports, and this leads
//! back to the levels that those came from: where an export is missing, and in a native file.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Dungeon, Relocation};

/// Both names start from the level's folder.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LinkSource {
    /// The exported level, such as `cellar.tmj`.
    pub link: String,
    /// The level that it is an export of, such as `../cellar.ron`.
    pub source: String,
}

// All are equal: they say where a dungeon came from, and are no part of what it is.
#[derive(Clone, Debug, Default, Serialize, Deserialize, derive_more::PartialEq)]
#[serde(transparent)]
pub(crate) struct LinkSources(#[partial_eq(skip)] pub Vec<LinkSource>);

impl LinkSources {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Dungeon {
    /// Makes each link to a level that wasn't exported lead to the level itself.
    pub(crate) fn lead_to_sources_of_missing_exports(&mut self) {
        let missing =
            self.links_to_missing_exports().map(|it| (it.link.clone(), it.source.clone()));
        let relocation = Relocation::new(self.folder(), self.folder()).renaming(missing.collect());
        self.rewrite_links(&relocation);
    }

    pub(crate) fn links_to_missing_exports(&self) -> impl Iterator<Item = &LinkSource> {
        self.details.link_sources.0.iter().filter(|it| !self.has_file(&it.link))
    }

    /// The sources that are still there, by the links that stand for them.
    pub(crate) fn sources_of_links(&self) -> BTreeMap<String, String> {
        let found = self.details.link_sources.0.iter().filter(|it| self.has_file(&it.source));
        found.map(|it| (it.link.clone(), it.source.clone())).collect()
    }

    fn has_file(&self, name: &str) -> bool {
        self.locate(name).is_ok_and(|path| path.is_file())
    }
}
