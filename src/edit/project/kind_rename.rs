//! Renaming a kind in its pack, and in all that use the pack.

use std::path::{Path, PathBuf};

use super::{ProjectChange, ProjectError};
use crate::catalog::{Catalog, Definition, FieldType, Pack, PackData, sibling_name};
use crate::dungeon::{Dungeon, Named, PropertyIndex};
use crate::edit::KindEdit;
use crate::file::{AssetSource, Fingerprint, Transaction};
use crate::grid::Value;
use crate::words::bare;

/// The names are whole ones, such as `yard:cart`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct KindRename {
    pack: PathBuf,
    pub(super) old: String,
    new: String,
}

impl ProjectChange {
    /// What `edit` comes to, if it renames a kind that `dungeon` has from a pack in or below
    /// `folder`. Other projects may use a pack from anywhere else.
    pub fn of_kind_edit(edit: &KindEdit, dungeon: &Dungeon, folder: &Path) -> Option<Self> {
        let KindEdit::Rename { kind: old, .. } = edit else { return None };
        let new = edit.new_name(dungeon.catalog()).filter(|new| !is_same(new, old))?;
        let defines = |path: &PathBuf| {
            let pack = Pack::read(&AssetSource::disk(), path);
            pack.is_ok_and(|pack| pack.named_kinds().any(|it| is_same(&it.name, old)))
        };
        let packs = dungeon.catalog().sources().packs.iter().rev();
        let pack = packs.filter_map(|name| dungeon.real_path(name)).find(defines)?;
        let rename = KindRename { pack, old: old.clone(), new };
        rename.pack.starts_with(folder).then_some(Self::RenameKind(rename))
    }
}

impl KindRename {
    pub(super) fn inverse(self) -> Self {
        Self { old: self.new, new: self.old, ..self }
    }

    pub(super) fn apply(&self, dungeon: &mut Dungeon) -> Result<(), ProjectError> {
        let (catalog, disk) = (dungeon.catalog().clone(), AssetSource::disk());
        let mut sources = catalog.sources().clone();
        if !sources.packs.iter().any(|it| dungeon.real_path(it).as_ref() == Some(&self.pack)) {
            // What is carried under its kind's name can be asked for where that kind is unknown.
            if catalog.get(&self.old).is_none() {
                dungeon.rename_references(&PropertyIndex::of(dungeon.grid()), &|named, name| {
                    (named == Named::Item && is_same(name, &self.old)).then(|| self.new.clone())
                });
            }
            return Ok(());
        } else if sources.kinds.iter().any(|it| is_same(&it.name, &self.new)) {
            return Err(ProjectError::KindTaken(self.new.clone()));
        }
        for kind in &mut sources.kinds {
            self.follow(kind, &kind.name.clone());
            self.rename(&mut kind.name);
        }
        let text = self.renamed_in(Pack::read(&disk, &self.pack)?).to_text();
        let planned = disk.clone().with_unsaved(self.pack.clone(), || text);
        let renamed = Catalog::load_from(&planned, sources).reading_from(&disk);
        // The fields of its own elements are declared only in the old catalog.
        dungeon.rename_kind_in_fields(&self.old, &self.new);
        *dungeon = dungeon.clone().with_bound_catalog(renamed.clone());
        dungeon.replace_kind(&self.old, Some(&self.new), &self.new);
        dungeon.set_catalog(renamed);
        Ok(())
    }

    /// Rewrites its own pack, and those of `others` that name the kind.
    pub(super) fn rewrite_packs(
        &self,
        others: &[PathBuf],
        files: &mut Transaction,
    ) -> Result<(), ProjectError> {
        let read = |path: &Path| (Fingerprint::of(path), Pack::read(&AssetSource::disk(), path));
        let (seen, own) = read(&self.pack);
        let own = own?;
        if own.position(bare(&self.new)).is_some() {
            return Err(ProjectError::KindTaken(self.new.clone()));
        } else if own.position(bare(&self.old)).is_none() {
            return Err(ProjectError::KindGone(self.old.clone()));
        }
        // A pack of the same name is another version of the set, with kinds of its own.
        let set = own.name.clone();
        files.rewrite(&self.pack, seen, self.renamed_in(own).to_text());
        for path in others {
            if let (seen, Ok(pack)) = read(path)
                && !is_same(&pack.name, &set)
            {
                let (before, after) = (pack.to_text(), self.renamed_in(pack).to_text());
                if before != after {
                    files.rewrite(path, seen, after);
                }
            }
        }
        Ok(())
    }

    fn renamed_in(&self, mut pack: Pack) -> Pack {
        for kind in &mut pack.kinds {
            let name = format!("{}:{}", pack.name, kind.name);
            self.follow(kind, &name);
            if is_same(&name, &self.old) {
                bare(&self.new).clone_into(&mut kind.name);
            }
        }
        pack.games.kind_names_mut(&mut |name| self.rename(name));
        pack
    }

    /// Makes `kind`, whose whole name is `owner`, name the new kind where it named the old.
    fn follow(&self, kind: &mut Definition, owner: &str) {
        kind.stands_in_for.iter_mut().for_each(|name| self.rename(name));
        let fields = kind.fields.iter_mut().filter(|field| field.holds == FieldType::Kind);
        for default in fields.filter_map(|field| field.default.as_mut()) {
            let items = match default {
                Value::List(items) => &mut items[..],
                one => std::slice::from_mut(one),
            };
            for item in items {
                if let Value::Text(name) = item {
                    self.rename(name);
                }
            }
        }
        let Some(sprite) = kind.look.sprite_mut() else { return };
        let terrains = sprite.terrain.iter_mut().flat_map(|set| &mut set.terrains);
        for name in sprite.sides.iter_mut().chain(terrains) {
            match is_same(&sibling_name(owner, name), &self.old) && !name.contains(':') {
                true => bare(&self.new).clone_into(name),
                false => self.rename(name),
            }
        }
    }

    fn rename(&self, name: &mut String) {
        if is_same(name, &self.old) {
            name.clone_from(&self.new);
        }
    }
}

fn is_same(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}
