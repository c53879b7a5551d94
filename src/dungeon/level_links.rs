//! What a dungeon says of other levels: where its stairs and rules lead, and where it begins.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Action, Dungeon, Named, PropertyIndex};
use crate::catalog::{FieldType, FieldValue};
use crate::file::{self, AssetSource, FileError};
use crate::grid::{Cell, Destination, Element, Properties, Value};

/// The properties in which an object from Tiled has its destination.
pub(super) const OBJECT_FILE: &str = "leads_to.file";
pub(super) const OBJECT_MARKER: &str = "leads_to.marker";

/// Reads a level from the disk, in any format.
pub(crate) type LevelReader = fn(&Path) -> Result<Dungeon, FileError>;

impl Dungeon {
    pub(crate) fn level_reader(&self) -> Option<LevelReader> {
        self.level_reader
    }

    pub(crate) fn set_level_reader(&mut self, reader: LevelReader) {
        self.level_reader = Some(reader);
    }

    /// The files that its fields name, as values or as defaults. It searches the map.
    pub(crate) fn field_files(&self) -> BTreeSet<String> {
        let names = RefCell::new(BTreeSet::new());
        if self.declares(&FieldType::File) {
            self.clone().change_field_links(|link| {
                if let FieldValue::File(name) = link {
                    names.borrow_mut().insert(name.clone());
                }
                None
            });
        }
        names.into_inner()
    }

    /// The one path of the file that it calls `name`, however that is spelled. A dungeon that has
    /// no folder on the disk names none.
    pub(crate) fn real_path(&self, name: &str) -> Option<PathBuf> {
        let (assets, folder) = (self.catalog.assets(), self.folder());
        let is_placed = assets.is_disk() && self.has_folder();
        is_placed.then(|| Some(file::resolved(&assets.joined(&file::resolved(folder), name)?)))?
    }

    /// What it would call the file at the real path `path`.
    pub(crate) fn name_for(&self, path: &Path) -> String {
        file::relative(path, &file::resolved(self.folder()))
    }

    /// The names of the files that its stairs and its rules lead to.
    pub(crate) fn exits<'a>(&'a self, index: &'a PropertyIndex) -> BTreeSet<&'a str> {
        let stairs = index.elements(&self.grid).flat_map(|(_, it)| &it.properties().leads_to);
        let rules = self.actions().filter_map(|action| match action {
            Action::GoToLevel(to) => Some(to),
            _ => None,
        });
        stairs.chain(rules).filter_map(|to| to.file.as_deref()).collect()
    }

    /// This dungeon, with the levels that it names read from `assets`.
    pub(crate) fn reading_from(self, assets: &AssetSource) -> Self {
        Self { catalog: self.catalog.reading_from(assets), ..self }
    }

    /// Makes what leads to the id `old` in the file `level` lead to `new` there.
    pub(crate) fn follow_id_in_level(&mut self, level: &Path, old: &str, new: &str) {
        let before = self.clone();
        self.change_destinations(&|to| {
            let is_there = |name: &str| before.real_path(name).is_some_and(|it| it == level);
            if to.marker.as_deref() == Some(old) && to.file.as_deref().is_some_and(is_there) {
                to.marker = Some(new.to_owned());
            }
        });
    }

    /// Makes what names the level or the pack at `old` name `new`. It reads no file.
    pub(crate) fn follow_renamed_file(&mut self, old: &Path, new: &Path) {
        let before = self.clone();
        let follow = |name: &mut String| {
            if before.real_path(name).is_some_and(|it| it == old) {
                *name = before.name_for(new);
            }
        };
        self.change_destinations(&|to| to.file.iter_mut().for_each(follow));
        self.rule_names_mut(|named, name| {
            if named == Named::File {
                follow(name);
            }
        });
        self.change_field_links(|value| {
            let FieldValue::File(name) = value else { return None };
            let mut name = name.clone();
            follow(&mut name);
            Some(FieldValue::File(name))
        });
        let mut sources = self.catalog.sources().clone();
        sources.packs.iter_mut().for_each(follow);
        self.catalog = self.catalog.relocated(self.catalog.assets(), sources, &Default::default());
    }

    fn change_destinations(&mut self, change: &impl Fn(&mut Destination)) {
        let stairs = self.grid.elements_with_properties();
        let stairs = stairs.filter(|(_, it)| it.properties().leads_to.is_some());
        let cells: Vec<Cell> = stairs.map(|(place, _)| place.cell).collect();
        let within = |all: &mut Properties| all.leads_to.iter_mut().for_each(change);
        let changed = |element: &Element| element.clone().with_properties(within);
        self.grid.replace(cells, |block| block.mapped(changed));

        let rules = Arc::make_mut(&mut self.details.rules).iter_mut().flat_map(|it| &mut it.then);
        let dialogues = Arc::make_mut(&mut self.details.dialogues).iter_mut();
        let said = dialogues.flat_map(|it| &mut it.lines).flat_map(|line| {
            line.then.iter_mut().chain(line.choices.iter_mut().flat_map(|it| &mut it.then))
        });
        for action in rules.chain(said) {
            if let Action::GoToLevel(to) = action {
                change(to);
            }
        }

        let objects = self.objects_mut().iter_mut();
        for object in objects.filter(|it| it.properties.contains_key(OBJECT_FILE)) {
            let all = &mut Arc::make_mut(object).properties;
            let [file, marker] =
                [OBJECT_FILE, OBJECT_MARKER].map(|key| all.get(key).map(Value::to_string));
            let old = Destination { file, marker };
            let mut new = old.clone();
            change(&mut new);
            for (key, old, new) in
                [(OBJECT_FILE, old.file, new.file), (OBJECT_MARKER, old.marker, new.marker)]
            {
                let new = new.filter(|new| Some(new) != old.as_ref());
                all.extend(new.map(|text| (key.to_owned(), Value::Text(text))));
            }
        }
    }
}
