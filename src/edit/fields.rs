//! The commands that declare fields, and that set them for one thing or for many.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::history::{self, Label};
use super::state::EditState;
use super::{Editor, Refusal};
use crate::catalog::{Field, FieldType, FieldValue};
use crate::dungeon::{Class, Dungeon, Holder, Thing};
use crate::grid::{Cell, Region, Value, checkpoint};

/// What declares fields, a kind aside.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Declarer {
    Dungeon,
    Class(String),
}

/// One field of some things, which all declare it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldSlot {
    pub holders: Arc<[Holder]>,
    pub name: String,
}

/// A change to fields or to their values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FieldEdit {
    /// With no value, they go back to the default.
    Set(FieldSlot, Option<Value>),
    /// Values follow a field that is renamed, and stay as plain properties if it is removed.
    Declare(Declarer, Vec<Field>),
    /// Replaces all of the dungeon's own values.
    Custom(std::collections::BTreeMap<String, Value>),
}

/// A reference or a cell that the next click on the map gives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldPick {
    pub slot: FieldSlot,
    /// Which item of a list it is. One past the last adds to it.
    pub item: usize,
}

/// A reference or a cell in a field, to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FieldArrow<'a> {
    pub from: Thing,
    pub to: ArrowTarget,
    pub field: &'a Field,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArrowTarget {
    Thing(Thing),
    Cell(Cell),
}

impl Declarer {
    pub fn fields<'a>(&self, dungeon: &'a Dungeon) -> &'a [Field] {
        match self {
            Self::Dungeon => &dungeon.details().fields,
            Self::Class(name) => dungeon.class_fields(name),
        }
    }
}

impl FieldEdit {
    pub(super) fn label(&self) -> Label {
        match self {
            Self::Set(FieldSlot { name, .. }, None) => format!("Reset {name}").as_str().into(),
            Self::Set(slot, _) => {
                Label::typing(&format!("Edit {}", slot.name), history::Field::Value(slot.clone()))
            }
            Self::Declare(declarer, _) => {
                Label::typing("Edit fields", history::Field::Declarations(declarer.clone()))
            }
            Self::Custom(_) => Label::typing("Edit dungeon's properties", history::Field::Custom),
        }
    }

    pub(super) fn apply(self, state: &mut EditState) -> Result<(), Refusal> {
        let dungeon = &mut state.dungeon;
        match self {
            Self::Set(slot, value) => slot.change(dungeon, |_, _| value.clone()),
            Self::Custom(all) => {
                *dungeon.custom_mut() = all;
                Ok(())
            }
            Self::Declare(declarer, fields) => {
                *dungeon = dungeon.migrated_values(declarer.fields(dungeon), &fields)?;
                match declarer {
                    Declarer::Dungeon => *dungeon.fields_mut() = fields,
                    Declarer::Class(name) => {
                        set_class(dungeon.classes_mut(), Class::new(name, fields))
                    }
                }
                dungeon.validate().map_err(Refusal::past_limit)
            }
        }
    }
}

/// A class with no fields is none.
fn set_class(classes: &mut Vec<Class>, class: Class) {
    let found = classes.iter().position(|own| own.name == class.name);
    let place = found.map_or(classes.len()..classes.len(), |index| index..index + 1);
    classes.splice(place, Some(class).filter(|it| !it.fields.is_empty()));
}

impl FieldSlot {
    /// The declaration, as its first holder has it.
    pub(super) fn field<'a>(&self, dungeon: &'a Dungeon) -> Result<&'a Field, Refusal> {
        let fields = self.holders.first().and_then(|&first| dungeon.fields_at(first));
        fields.and_then(|it| it.field(&self.name)).ok_or(Refusal::NothingThere)
    }

    /// Gives each holder what `new` makes of its field and its present value.
    pub(super) fn change(
        &self,
        dungeon: &mut Dungeon,
        new: impl Fn(&Field, Option<&Value>) -> Option<Value>,
    ) -> Result<(), Refusal> {
        for &holder in self.holders.iter() {
            let fields = dungeon.fields_at(holder).ok_or(Refusal::NothingThere)?;
            let field = fields.field(&self.name).ok_or(Refusal::NothingThere)?;
            let value = new(field, fields.stored().get(&self.name));
            if let Holder::Object(index) = holder
                && let Some(object) = dungeon.object(index).map(|it| dungeon.placed(it))
                && let Some(layer) = object.layer().filter(|_| object.is_locked())
            {
                return Err(Refusal::LayerLocked(layer.name.clone()));
            }
            dungeon.change_values(holder, |all| match value {
                Some(value) => _ = all.insert(self.name.clone(), value),
                None => _ = all.remove(&self.name),
            });
        }
        Ok(())
    }
}

/// The elements and objects in `selection` that have fields. It searches the selection.
pub fn holders_within(dungeon: &Dungeon, selection: &Region) -> Vec<Holder> {
    let cells = selection.cells().inspect(|_| checkpoint(1));
    let elements = cells.flat_map(|cell| dungeon.grid().elements_at(cell));
    let elements = elements.filter(|(_, it)| dungeon.is_holder(it)).map(|it| Holder::Element(it.0));
    let objects = dungeon.placed_objects().enumerate();
    let objects = objects.filter(|(_, it)| it.lies_within(|cell| selection.contains(cell)));
    let has_fields =
        |it: &Holder| dungeon.fields_at(*it).is_some_and(|it| it.declared().next().is_some());
    elements.chain(objects.map(|it| Holder::Object(it.0))).filter(has_fields).collect()
}

impl Editor {
    /// The references and cells in the fields of the draft, found without a search of the map.
    pub fn field_arrows(&self) -> Vec<FieldArrow<'_>> {
        let (draft, mut index) = (self.draft(), self.state.properties.clone());
        if !draft.declares(&FieldType::Reference) && !draft.declares(&FieldType::Cell) {
            return Vec::new();
        }
        index.update(self.undrafted().grid(), draft.grid());
        let places = Vec::from_iter(index.elements(draft.grid()).map(|it| it.0));
        let elements = || places.iter().filter_map(|&at| Some((at, draft.grid().element(at)?)));
        let ids = elements().rev().filter_map(|(at, it)| Some((it.properties().id.as_ref()?, at)));
        let objects = draft.objects().enumerate().map(|(index, it)| (it.id, index));
        let (ids, objects) = (FxHashMap::from_iter(ids), FxHashMap::from_iter(objects.rev()));
        let target = |link| match link {
            FieldValue::Cell(cell) => {
                draft.grid().contains(cell).then_some(ArrowTarget::Cell(cell))
            }
            FieldValue::Element(id) => Some(ArrowTarget::Thing(Thing::Element(*ids.get(&id)?))),
            FieldValue::Object(id) => Some(ArrowTarget::Thing(Thing::Area(*objects.get(&id)?))),
            _ => None,
        };
        let mut arrows = Vec::new();
        for (holder, fields) in draft.holders_among(elements()) {
            let arrow = |(field, link)| {
                Some(FieldArrow { from: holder.thing()?, to: target(link)?, field })
            };
            arrows.extend(fields.links().filter_map(arrow));
        }
        arrows
    }
}
