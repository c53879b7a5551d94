//! The tower defense maps as a series, in which a win opens the next: their list, and the choice
//! of a difficulty and a variant.

mod card;
mod list;
mod pictures;
mod setup_picker;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use crate::app::scores::Scores;
use crate::dungeon::{Dungeon, Mode, shipped};
use crate::game::defense::data::MapId;
use crate::game::quest::data::Campaign;
use crate::publish::Bundle;

pub use list::{MapChoice, MapList};
pub(super) use setup_picker::{SetupPicker, challenge_title};

#[derive(Clone)]
pub struct DefenseMap {
    pub id: MapId,
    /// Its file: on the disk, in its bundle, or among those that come with the program.
    pub path: PathBuf,
    pub dungeon: Dungeon,
}

/// Maps in the order in which they open.
#[derive(Clone)]
pub struct MapSeries(pub Vec<DefenseMap>);

static SHIPPED: LazyLock<MapSeries> = LazyLock::new(|| {
    let map = |name: &str, dungeon| DefenseMap {
        id: MapId::Shipped(name.to_owned()),
        path: name.into(),
        dungeon,
    };
    MapSeries::among(shipped().iter().map(|it| map(it.file_name(), it.dungeon())))
});

impl MapSeries {
    /// Those of `bundle`, or else those that come with the program.
    pub fn of(bundle: Option<&Bundle>) -> Self {
        match bundle {
            Some(bundle) => Self::among(bundle.games().iter().filter_map(|path| {
                let dungeon = (!Campaign::is_named_by(path)).then(|| bundle.level(path))?.ok()?;
                Some(DefenseMap { id: bundled_id(path), path: path.clone(), dungeon })
            })),
            // The web player is smaller without them.
            None if cfg!(feature = "app") => SHIPPED.clone(),
            None => Self(Vec::new()),
        }
    }

    fn among(all: impl Iterator<Item = DefenseMap>) -> Self {
        Self(all.filter(|map| map.dungeon.mode() == Mode::Defense).collect())
    }

    pub fn has(&self, path: &Path) -> bool {
        self.0.iter().any(|map| map.path == path)
    }

    pub fn after(&self, id: &MapId) -> Option<&DefenseMap> {
        self.0.iter().skip_while(|map| map.id != *id).nth(1)
    }

    /// The map that must be won before the one with this `id` opens. One that has been won itself
    /// stays open, though a new one be put before it.
    pub fn locked_by(&self, id: &MapId, scores: &Scores) -> Option<&DefenseMap> {
        let before = &self.0.windows(2).find(|pair| pair[1].id == *id)?[0];
        (!scores.of(&before.id).is_won() && !scores.of(id).is_won()).then_some(before)
    }
}

pub(super) fn bundled_id(path: &Path) -> MapId {
    MapId::Bundled(path.to_string_lossy().into_owned())
}

/// That of `dungeon`, which is from the file at `path`. An exact copy of a shipped map is that map.
pub fn file_id(dungeon: &Dungeon, path: &Path) -> MapId {
    let original = MapSeries::of(None).0.into_iter().find(|map| map.dungeon == *dungeon);
    original.map_or_else(|| MapId::of_file(path), |map| map.id)
}
