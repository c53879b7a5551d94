//! The things that have values, and visiting the links among those: files, cells, kinds, routes and
//! references.

use std::collections::BTreeMap;

use crate::catalog::{Field, FieldType, FieldValue, Fields};
use crate::dungeon::{Dungeon, Thing};
use crate::grid::{Element, Part, Place, Value};

/// What has values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Holder {
    /// The dungeon itself.
    Dungeon,
    /// The element whose anchor is here.
    Element(Place),
    /// The object with this place among [`Dungeon::objects`].
    Object(usize),
}

impl Holder {
    pub(crate) fn thing(self) -> Option<Thing> {
        match self {
            Self::Dungeon => None,
            Self::Element(place) => Some(Thing::Element(place)),
            Self::Object(index) => Some(Thing::Area(index)),
        }
    }
}

impl<'a> Fields<'a> {
    /// Each link among the thing's own values, or in their lists.
    pub(crate) fn links(self) -> impl Iterator<Item = (&'a Field, FieldValue)> {
        self.declared().filter(|field| field.holds.is_link()).flat_map(move |field| {
            let items = self.stored().get(&field.name).into_iter().flat_map(Value::items);
            items.filter_map(move |item| Some((field, field.read_item(item).ok()?)))
        })
    }
}

impl Dungeon {
    /// The fields of `holder`, if it is there.
    pub(crate) fn fields_at(&self, holder: Holder) -> Option<Fields<'_>> {
        Some(match holder {
            Holder::Dungeon => self.fields(),
            Holder::Element(place) => self.fields_of(self.grid.element(place)?),
            Holder::Object(index) => self.fields_of_object(self.object(index)?),
        })
    }

    /// Changes the values of `holder`, if it is there.
    pub(crate) fn change_values(
        &mut self,
        holder: Holder,
        change: impl FnOnce(&mut BTreeMap<String, Value>),
    ) {
        match holder {
            Holder::Dungeon => change(self.custom_mut()),
            Holder::Element(place) => {
                self.grid.alter(place, |it| it.with_properties(|all| change(&mut all.custom)))
            }
            Holder::Object(index) => {
                _ = self.object_mut(index).map(|it| change(&mut it.properties))
            }
        }
    }

    /// Whether `element` holds its values itself, and not for an object or another of its parts.
    pub(crate) fn is_holder(&self, element: &Element) -> bool {
        element.part() == Part::ANCHOR && !self.details.layers.is_derived(element)
    }

    /// All that has values of its own, with its fields. It searches the map.
    pub(crate) fn holders(&self) -> impl Iterator<Item = (Holder, Fields<'_>)> {
        self.holders_among(self.grid.elements_with_properties())
    }

    /// [`Self::holders`], where `elements` are at least those that have properties.
    pub(crate) fn holders_among<'a>(
        &'a self,
        elements: impl Iterator<Item = (Place, &'a Element)>,
    ) -> impl Iterator<Item = (Holder, Fields<'a>)> {
        let elements = elements
            .filter(|(_, it)| !it.properties().custom.is_empty() && self.is_holder(it))
            .map(|(place, it)| (Holder::Element(place), self.fields_of(it)));
        let objects = (self.objects().enumerate().filter(|(_, it)| !it.properties.is_empty()))
            .map(|(index, it)| (Holder::Object(index), self.fields_of_object(it)));
        let own = (!self.details.custom.is_empty()).then(|| (Holder::Dungeon, self.fields()));
        own.into_iter().chain(elements).chain(objects)
    }

    /// Shows `visit` each link that a thing has as its own value, or in its list.
    pub(crate) fn field_links(&self, mut visit: impl FnMut(Holder, &Field, FieldValue)) {
        for (holder, fields) in self.holders() {
            fields.links().for_each(|(field, link)| visit(holder, field, link));
        }
    }

    /// Whether any of its kinds or classes, or the dungeon itself, has a field that holds this.
    pub(crate) fn declares(&self, holds: &FieldType) -> bool {
        let kinds = self.catalog.entries().iter().flat_map(|entry| entry.fields());
        let classes = self.classes().iter().flat_map(|class| &class.fields);
        kinds.chain(classes).chain(&self.details.fields).any(|field| field.holds == *holds)
    }

    /// The place among its objects of the one with this id.
    pub(crate) fn object_with_id(&self, id: u32) -> Option<usize> {
        self.objects().position(|object| object.id == id)
    }
}
