//! What the inspector shows and offers: the settings that an element has, and the names in use.

use std::collections::{BTreeSet, VecDeque};
use std::fs;
use std::path::Path;

use super::Editor;
use super::project::MAX_ENTRIES;
use crate::catalog::Group;
use crate::dungeon::Dungeon;
use crate::dungeon::Named;
use crate::grid::{Element, Place, Trait, Zone};

/// The last click that opened a block in the inspector.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Inspection {
    /// How many there have been, so that a second click on one block can be told from the first.
    pub count: u64,
    /// The element that was under the cursor.
    pub element: Option<Place>,
}

/// The settings that mean something for an element, or that it has anyway.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EditableFields {
    pub facing: bool,
    pub open: bool,
    pub text: bool,
    pub lock: bool,
    pub key: bool,
    pub destination: bool,
    /// Gold and an item.
    pub loot: bool,
    pub script: bool,
}

impl EditableFields {
    pub fn of(element: &Element, zone: Zone) -> Self {
        let (all, holds) = (element.properties(), element.has(Trait::Container));
        let locks = holds || element.has(Trait::Door);
        let yields = holds || element.has(Trait::Treasure) || element.has(Trait::Monster);
        Self {
            facing: zone.side().is_none(),
            open: locks || element.has(Trait::Switch),
            text: yields
                || element.has(Trait::Sign)
                || all.text.is_some() && !element.has(Trait::Figure),
            lock: locks || all.lock.is_some(),
            key: yields || element.has(Trait::Key) || all.key.is_some(),
            destination: element.has(Trait::Stairs) || all.leads_to.is_some(),
            loot: yields || all.gold.is_some() || all.item.is_some(),
            script: element.has(Trait::Figure) || all.actor_script.is_some(),
        }
    }
}

/// Whether kinds of `group` may be added to `zone`. `Center` and `Top` take each other's kinds;
/// `Bottom` and the sides take only their own.
pub fn fits(group: Group, zone: Zone) -> bool {
    let sort = |zone: Option<Zone>| {
        zone.filter(|zone| zone.side().is_none()).map(|zone| zone == Zone::Bottom)
    };
    sort(group.zone()) == sort(Some(zone))
}

impl Editor {
    /// The names that locks and keys have.
    pub fn key_names(&self) -> BTreeSet<String> {
        let (index, grid) = (&self.state.properties, self.dungeon().grid());
        let mut names = self.dungeon().names_in_rules(|named| named == Named::Item);
        names.extend(index.names(grid, |all| &all.lock));
        names.extend(index.names(grid, |all| &all.key));
        names
    }

    /// The element that has `id`, found without a search of the map.
    pub fn find_id(&self, id: &str) -> Option<(Place, &Element)> {
        let mut elements = self.state.properties.elements(self.dungeon().grid());
        elements.find(|(_, element)| element.properties().id.as_deref() == Some(id))
    }

    /// The marker at which the heroes start.
    pub fn start(&self) -> Option<Place> {
        self.state.properties.starts(self.dungeon().grid()).first().copied()
    }

    /// The other levels beside the document. A name such as `yard.pack.ron` says that it is none.
    pub fn levels_beside(&self) -> BTreeSet<String> {
        let is_level = |name: &String| {
            let sort = Path::new(name).file_stem().map(Path::new).and_then(Path::extension);
            sort.is_none_or(|sort| !sort.to_string_lossy().chars().all(char::is_alphabetic))
        };
        self.files_beside()
            .into_iter()
            .filter(is_level)
            .filter(|it| !self.is_own_file(it))
            .collect()
    }

    /// The `.ron` files beside the document, less its packs. This reads the folder.
    pub fn files_beside(&self) -> BTreeSet<String> {
        let packs = &self.dungeon().catalog().sources().packs;
        let entries = fs::read_dir(self.dungeon().folder()).into_iter().flatten().flatten();
        let names = entries.take(MAX_ENTRIES).filter_map(|it| it.file_name().into_string().ok());
        let is_dungeon =
            |name: &String| name.to_lowercase().ends_with(".ron") && !packs.contains(name);
        names.filter(is_dungeon).collect()
    }

    /// The files in the document's folder and a few levels below it, up to a limit. This reads them.
    pub fn files_within(&self) -> BTreeSet<String> {
        const MOST_ENTRIES: usize = 5000;
        const MOST_DEPTH: usize = 4;
        let (mut files, mut folders) = (BTreeSet::new(), VecDeque::from([String::new()]));
        let mut budget = 0..MOST_ENTRIES;
        while let Some(folder) = folders.pop_front() {
            let entries = fs::read_dir(self.dungeon().folder().join(&folder)).into_iter().flatten();
            for (entry, _) in entries.flatten().zip(&mut budget) {
                match entry.file_name().into_string() {
                    Ok(name) if name.starts_with('.') => {}
                    Ok(name) if !entry.path().is_dir() => {
                        _ = files.insert(format!("{folder}{name}"))
                    }
                    Ok(name) if folder.matches('/').count() < MOST_DEPTH => {
                        folders.push_back(format!("{folder}{name}/"))
                    }
                    _ => {}
                }
            }
        }
        files
    }

    /// The ids that stairs can lead to in `file`, which this reads, or else in the document.
    pub fn ids_in(&self, file: Option<&str>) -> BTreeSet<String> {
        let Some(file) = file else {
            return self.state.properties.names(self.dungeon().grid(), |all| &all.id);
        };
        // Why a file can't be read is for the lints to say.
        let linked = self.linked_dungeon();
        let assets = linked.catalog().assets();
        let other = self.dungeon().locate(file).and_then(|path| Dungeon::load_from(assets, path));
        other.map(|it| it.grid().id_names()).unwrap_or_default()
    }
}
