//! Adding, changing, renaming and deleting the kinds that aren't built in. The dungeon holds the
//! result among its own kinds, over any in its packs, so no file changes and each is one step of undo.

mod draft;

use std::sync::Arc;

use super::history::{Field, Label};
use super::{Editor, Refusal};
use crate::catalog::{Bitmap, Catalog, Definition, Entry, sibling_name};
use crate::dungeon::{CellSize, PropertyIndex, Relocation};
use crate::file;
use draft::KindsDraft;

/// A change to the dungeon's kinds, which go by their full names.
#[derive(Clone, Debug)]
pub enum KindEdit {
    /// Each takes the place of any of its name.
    Add(NewKinds),
    /// Takes the place of the kind of its name.
    Change(Box<Definition>),
    /// Gives a kind another name within its set.
    Rename {
        kind: String,
        name: String,
    },
    Duplicate(String),
    /// Takes the kind's elements off the map too.
    Delete(String),
}

/// The kinds of an import. Their paths start from the dungeon's folder.
#[derive(Clone, Debug)]
pub struct NewKinds {
    pub kinds: Vec<Definition>,
    /// Those that have been read already, by their paths.
    pub pictures: Vec<(String, Arc<Bitmap>)>,
    pub cell_size: Option<CellSize>,
}

/// `target` with each of its settings that differs between `before` and `after` as `after` has it.
/// Its name and its frames are its own.
pub fn with_changes(target: &Definition, before: &Definition, after: &Definition) -> Definition {
    macro_rules! carry {
        ($to:expr, $before:expr, $after:expr, $($field:ident),+) => {
            $(if $before.$field != $after.$field {
                $to.$field.clone_from(&$after.$field);
            })+
        };
    }
    let mut target = target.clone();
    carry!(target, before, after, group, traits, height, footprint, offset, light, stands_in_for);
    carry!(target, before, after, walking_cost, fields, godot_scene);
    if let (Some(to), Some(before), Some(after)) =
        (target.look.sprite_mut(), before.look.sprite(), after.look.sprite())
    {
        carry!(
            to,
            before,
            after,
            shape,
            anchor,
            cell_pixels,
            cell_height,
            smooth,
            outlined,
            shaded,
            mirrors,
            thickness,
            sides
        );
    }
    target
}

impl Catalog {
    /// The definition of `entry` as the dungeon would hold it, with its paths from the dungeon's folder.
    pub fn own_definition(&self, entry: &Entry) -> Definition {
        let mut definition = entry.definition().clone();
        let relocation = Relocation::within(self.assets(), entry.folder(), &self.sources().folder);
        definition.look.images_mut().for_each(|image| relocation.rewrite(image));
        definition
    }
}

impl KindEdit {
    fn label(&self) -> Label {
        match self {
            Self::Add(_) => "Import art".into(),
            Self::Change(kind) => Label::typing("Edit kind", Field::Kind(kind.name.clone())),
            Self::Rename { .. } => "Rename kind".into(),
            Self::Duplicate(_) => "Duplicate kind".into(),
            Self::Delete(_) => "Delete kind".into(),
        }
    }

    /// The name of the kind that it leaves to work with, if that is another than it names.
    pub fn new_name(&self, catalog: &Catalog) -> Option<String> {
        match self {
            Self::Rename { kind, name } => Some(sibling_name(kind, &file::slug(name)?)),
            Self::Duplicate(kind) => file::numbered(kind).find(|name| catalog.get(name).is_none()),
            _ => None,
        }
    }
}

impl Editor {
    pub(super) fn edit_kinds(&mut self, edit: KindEdit) -> Result<(), Refusal> {
        let new_name = edit.new_name(self.dungeon().catalog());
        self.edit_freely(edit.label(), |state| {
            let mut draft = KindsDraft::of(&mut state.dungeon);
            match &edit {
                KindEdit::Add(new) => return draft.add(new),
                KindEdit::Change(kind) => draft.change(Definition::clone(kind))?,
                KindEdit::Rename { kind, .. } => {
                    draft.rename(kind, new_name.as_deref().ok_or(Refusal::NoName)?)?
                }
                KindEdit::Duplicate(kind) => {
                    draft.duplicate(kind, new_name.as_deref().unwrap_or(kind))?
                }
                KindEdit::Delete(kind) => draft.delete(kind)?,
            }
            draft.finish(&[]);
            Ok(())
        })?;
        if let KindEdit::Rename { kind, .. } | KindEdit::Delete(kind) = &edit {
            self.options.replace_kind(kind, new_name.as_deref());
        }
        self.state.properties = PropertyIndex::of(self.dungeon().grid());
        Ok(())
    }
}

#[cfg(test)]
mod tests;
