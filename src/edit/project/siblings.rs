//! The other levels as an editor sees them: on the disk, but with the unsaved work of other tabs.

use std::path::PathBuf;
use std::sync::Arc;

use crate::dungeon::Dungeon;
use crate::edit::Editor;
use crate::file::AssetSource;

/// A level that differs from its file.
#[derive(Clone, PartialEq)]
pub(crate) struct Unsaved {
    pub path: PathBuf,
    pub dungeon: Dungeon,
}

impl Unsaved {
    /// `assets`, with this in place of its file.
    fn over(self, assets: AssetSource) -> AssetSource {
        assets.with_unsaved(self.path, move || self.dungeon.to_text())
    }
}

/// A new one is made whenever another level changes, and equals only its own clones.
#[derive(Clone)]
pub(crate) struct Siblings {
    /// The real path of the editor's own level.
    own: PathBuf,
    assets: Arc<AssetSource>,
}

impl PartialEq for Siblings {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.assets, &other.assets)
    }
}

impl Siblings {
    pub fn new(own: PathBuf, others: impl IntoIterator<Item = Unsaved>) -> Self {
        let assets = others.into_iter().fold(AssetSource::disk(), |assets, it| it.over(assets));
        Self { own, assets: Arc::new(assets) }
    }

    /// `dungeon` with links that lead to the unsaved levels, and from those back to it as it is.
    pub fn around(&self, dungeon: Dungeon) -> Dungeon {
        let own = Unsaved { path: self.own.clone(), dungeon: dungeon.clone() };
        dungeon.reading_from(&own.over(AssetSource::clone(&self.assets)))
    }
}

impl Editor {
    pub(crate) fn set_siblings(&mut self, siblings: Option<Siblings>) {
        self.siblings = siblings;
    }

    /// The document, whose links lead to the other levels as they are in their tabs.
    pub(crate) fn linked_dungeon(&self) -> Dungeon {
        let dungeon = self.dungeon().clone();
        self.siblings.iter().fold(dungeon, |dungeon, siblings| siblings.around(dungeon))
    }

    /// Whether the document names another level. It doesn't search the map.
    pub(crate) fn has_links(&self) -> bool {
        let dungeon = self.dungeon();
        dungeon.first_level().is_some() || !dungeon.exits(&self.state.properties).is_empty()
    }

    /// Whether the document's own file is the one that it would call `name`.
    pub(in crate::edit) fn is_own_file(&self, name: &str) -> bool {
        self.siblings.as_ref().is_some_and(|it| self.dungeon().folder().join(name) == it.own)
    }
}
