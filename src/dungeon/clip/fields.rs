//! The classes that go with what is copied, and the links in its fields. A link to something that
//! is copied too leads to the copy, and any other stays as it is.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Clip;
use crate::catalog::FieldValue;
use crate::dungeon::{Class, Dungeon, free_name};
use crate::grid::{Cell, Region, Size};

/// A clip holds a cell that was outside of it this many levels up, where it has none of its own.
const OUTSIDE: i32 = 1000;

fn is_outside(cell: Cell) -> bool {
    cell.level >= OUTSIDE / 2
}

impl Clip {
    /// Takes the classes of `dungeon` that it has a use for, and counts the cells of `region` in its
    /// fields from `corner`.
    pub(super) fn copy_fields(&mut self, dungeon: &Dungeon, region: &Region, corner: Cell) {
        if !dungeon.classes().is_empty() {
            let elements = self.0.grid().blocks().flat_map(|(_, block)| block.elements());
            let kinds = elements.map(|(_, it)| it.kind().name());
            let used =
                BTreeSet::from_iter(kinds.chain(self.0.objects().flat_map(|it| it.class_names())));
            let classes = dungeon.classes().iter().filter(|class| used.contains(&*class.name));
            self.0.details.classes = Vec::from_iter(classes.cloned()).into();
        }
        self.0.move_field_cells(|cell| {
            Some(match region.contains(cell) {
                true => Self::local(corner, cell),
                false => cell.on(cell.level.saturating_add(OUTSIDE)),
            })
        });
    }

    /// Takes those cells in its fields that were within its `size` to where `to` says.
    pub(super) fn turn_field_cells(&mut self, size: Size, to: impl Fn(Cell) -> Cell) {
        self.0
            .move_field_cells(|cell| (!is_outside(cell) && size.contains(cell)).then(|| to(cell)));
    }

    /// Makes the cells in its fields those of a map on which its north-west corner is at `corner`.
    pub(super) fn place_field_cells(&mut self, corner: Cell) {
        self.0.move_field_cells(|cell| {
            Some(match is_outside(cell) {
                true => cell.on(cell.level - OUTSIDE),
                false => corner.offset(cell.x, cell.y).on(corner.level.saturating_add(cell.level)),
            })
        });
    }

    /// Gives `dungeon` the classes that it lacks.
    pub(super) fn paste_classes(&self, dungeon: &mut Dungeon) {
        let is_new = |class: &&Class| dungeon.classes().iter().all(|own| own.name != class.name);
        let room = Class::MAX_COUNT.saturating_sub(dungeon.classes().len());
        let new = Vec::from_iter(self.0.classes().iter().filter(is_new).take(room).cloned());
        dungeon.classes_mut().extend(new);
    }

    /// Gives its routes names, and its objects ids, that `dungeon` doesn't have. What was cut keeps
    /// its id, so that references to it hold, and what had none gets none.
    pub(super) fn rename_routes_and_objects(&mut self, dungeon: &Dungeon) {
        let mut names = BTreeSet::from_iter(dungeon.routes().iter().map(|it| it.name.clone()));
        let mut routes = BTreeMap::new();
        for route in self.0.routes_mut() {
            let new = free_name(&route.name, |name| names.contains(name));
            names.insert(new.clone());
            routes.entry(std::mem::replace(&mut route.name, new.clone())).or_insert(new);
        }
        let taken = BTreeSet::from_iter(dungeon.objects().map(|it| it.id).filter(|&id| id != 0));
        let mut ids = BTreeMap::new();
        if self.0.objects().any(|it| taken.contains(&it.id)) {
            let kept = self.0.objects().map(|it| it.id).filter(|id| !taken.contains(id));
            let mut next =
                kept.map(|id| id.saturating_add(1)).fold(dungeon.next_object_id(), u32::max);
            for object in self.0.objects_mut().iter_mut().filter(|it| taken.contains(&it.id)) {
                ids.entry(object.id).or_insert(next);
                (Arc::make_mut(object).id, next) = (next, next.saturating_add(1));
            }
        }
        if !routes.is_empty() || !ids.is_empty() {
            self.0.change_linked_values(&|link| match link {
                FieldValue::Route(name) => routes.get(name).cloned().map(FieldValue::Route),
                FieldValue::Object(id) => ids.get(id).copied().map(FieldValue::Object),
                _ => None,
            });
        }
    }
}
