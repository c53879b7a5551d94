//! Keeping references right when an element, an area, a route or a kind is renamed or removed.

use std::cell::LazyCell;
use std::sync::Arc;

use super::plugin::Target;
use super::{Dungeon, Named, Object, ObjectShape, PropertyIndex};
use crate::catalog::FieldValue;
use crate::grid::{Element, Kind, Part, Trait, Zone};

/// Two routes would share a name that a game refers to, and could never be told apart again.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Another route is called {name:?}, and the {owner}s could not tell them apart.")]
pub struct RouteNameTaken {
    /// The shared name.
    pub name: String,
    /// What refers to it.
    pub owner: &'static str,
}

impl Dungeon {
    /// Makes the references to the element called `old` follow it to its `new` id.
    pub(crate) fn follow_renamed_id(&mut self, index: &PropertyIndex, old: &str, new: &str) {
        if old == new {
            return;
        }
        self.rename_references(index, &|named, name| {
            (named.is_on_map() && name == old).then(|| new.to_owned())
        });
        self.details.games.retain_references(Target::Element, |reference| {
            if reference.name == old {
                new.clone_into(reference.name);
            }
            true
        });
    }

    /// Makes the rules that named the area `old` follow it to its `new` name, unless something else
    /// still answers to the old one. It returns whether any did.
    pub(crate) fn follow_renamed_area(
        &mut self,
        index: &PropertyIndex,
        old: &str,
        new: &str,
    ) -> bool {
        let follows = !old.is_empty()
            && !new.is_empty()
            && self.names_in_rules(|named| named == Named::Place).contains(old)
            && !self.names_on_map(index).contains(old);
        if follows {
            self.rename_in_rules(&|named, name| {
                (named == Named::Place && name == old).then(|| new.to_owned())
            });
        }
        follows
    }

    /// Renames the route at `index`, in the references to it too. After an error the dungeon is
    /// half changed, and is to be thrown away.
    pub(crate) fn rename_route(
        &mut self,
        index: usize,
        name: String,
    ) -> Result<(), RouteNameTaken> {
        let old = std::mem::replace(&mut self.details.routes[index].name, name.clone());
        let count = |name: &str| self.routes().iter().filter(|route| route.name == name).count();
        let (is_shared, old_is_gone, mut owner) = (count(&name) > 1, count(&old) == 0, None);
        self.details.games.retain_references(Target::Route, |reference| {
            if old_is_gone && *reference.name == old {
                reference.name.clone_from(&name);
            }
            if is_shared && *reference.name == name {
                owner = Some(reference.owner);
            }
            true
        });
        if old_is_gone {
            self.rename_route_in_fields(&old, &name);
        }
        if is_shared && self.links_to(&FieldValue::Route(name.clone())) {
            owner = owner.or(Some("field"));
        }
        owner.map_or(Ok(()), |owner| Err(RouteNameTaken { name, owner }))
    }

    /// How many things of `kind` are on the map.
    pub(crate) fn uses_of(&self, kind: &Kind) -> usize {
        let elements = self.grid.blocks().flat_map(|(_, block)| block.elements());
        elements.filter(|(_, it)| it.kind() == kind && it.part() == Part::ANCHOR).count()
    }

    /// Makes the elements, the objects and the routes' mobs of the kind called `old` be of the one called `new`,
    /// or removes them. What a game draws as `old` is drawn as `look`.
    pub(crate) fn replace_kind(&mut self, old: &str, new: Option<&str>, look: &str) {
        new.inspect(|new| self.rename_kind_in_fields(old, new));
        let (before, is_old) =
            (self.clone(), |name: &str| name.to_lowercase() == old.to_lowercase());
        let kind = new.map(|name| self.catalog.kind(name));
        self.grid.replace(self.grid.area().cells(), |block| {
            let replaced = |(zone, element): (Zone, &Element)| match is_old(element.kind().name()) {
                true => Some((zone, element.clone().with_kind(kind.clone()?))),
                false => Some((zone, element.clone())),
            };
            block.elements().filter_map(replaced).collect()
        });
        let is_shown =
            |it: &Object| matches!(&it.shape, ObjectShape::Picture(name) if is_old(name));
        if self.objects().any(is_shown) {
            self.objects_mut().retain(|object| new.is_some() || !is_shown(object));
            for object in self.objects_mut().iter_mut().filter(|object| is_shown(object)) {
                Arc::make_mut(object).shape =
                    ObjectShape::Picture(new.unwrap_or_default().to_owned());
            }
        }
        self.forget_removed_elements(&before);
        if let Some(kind) = &kind {
            // What is carried goes by its kind's name, unless it has one of its own.
            let is_carried = kind.has(Trait::Key);
            self.rename_references(&PropertyIndex::of(&self.grid), &|named, name| {
                let is_kind = named == Named::Kind || named == Named::Item && is_carried;
                (is_kind && is_old(name)).then(|| kind.name().to_owned())
            });
        }
        for route in
            self.details.routes.iter_mut().filter(|it| it.mob.as_deref().is_some_and(is_old))
        {
            route.mob = new.map(str::to_owned);
        }
        self.details.games.iter_mut().for_each(|section| section.adopt_uses(&self.catalog, old));
        self.details.games.retain_references(Target::Kind, |reference| {
            if is_old(reference.name) {
                look.clone_into(reference.name);
            }
            true
        });
    }

    /// Drops the references to the elements whose ids `is_gone` holds for.
    pub(crate) fn forget_ids(&mut self, is_gone: impl Fn(&str) -> bool) {
        self.details.games.retain_references(Target::Element, |it| !is_gone(it.name));
    }

    /// Drops the references to elements that were in `before` and are gone now.
    pub(crate) fn forget_removed_elements(&mut self, before: &Self) {
        let grid = self.grid.clone();
        let (now, earlier) = (LazyCell::new(|| grid.ids()), LazyCell::new(|| before.grid.ids()));
        self.forget_ids(|id| !now.contains_key(id) && earlier.contains_key(id));
    }

    /// Drops the references to routes that it doesn't have.
    pub(crate) fn forget_removed_routes(&mut self) {
        let routes = &self.details.routes;
        (self.details.games).retain_references(Target::Route, |it| {
            routes.iter().any(|route| route.name == *it.name)
        });
    }
}
