//! The routes and notes that objects stand for. A change to either is made to the other too.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;
use rustc_hash::{FxHashMap, FxHashSet};

use super::coverage::waypoints_on;
use super::route_line::{ROUTE, follow_settings};
use super::{ObjectShape, PlacedObject};
use crate::dungeon::{Dungeon, Mode, Note, Role};
use crate::grid::{LayerId, Value};
use crate::path::Route;

/// What a route was made of.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    /// The line at this place among the objects.
    Line(usize),
    /// The numbered points of a layer.
    Points(LayerId),
}

impl PlacedObject<'_> {
    /// The number in its name, if it is a point or a small shape.
    pub fn waypoint_number(self) -> Option<u32> {
        let is_small = self.points().is_empty() && DVec2::from(self.size).max_element() <= 2.0;
        let digits = self.name.trim_matches(|it: char| !it.is_ascii_digit());
        digits.parse().ok().filter(|_| is_small && !matches!(self.shape, ObjectShape::Text(_)))
    }

    /// The note that it stands for, if it is a text.
    pub fn note(self) -> Option<Note> {
        let text = match &self.shape {
            ObjectShape::Text(text) => text.clone(),
            _ if self.class.eq_ignore_ascii_case("note") => {
                self.properties.get("text").map_or(self.name.clone(), Value::to_string)
            }
            _ => return None,
        };
        Some(Note::new(self.cell()?, text))
    }
}

impl Dungeon {
    /// The routes that its objects stand for, each with a name of its own.
    pub(crate) fn object_routes(&self) -> Vec<Route> {
        self.sourced_routes().into_iter().map(|(route, _)| route).collect()
    }

    /// The game that a map from Tiled is for, unless another was chosen.
    pub(crate) fn implied_mode(&self) -> Mode {
        if self.object_routes().iter().any(|route| !route.patrol) {
            Mode::Defense
        } else {
            Mode::default()
        }
    }

    pub(crate) fn object_notes(&self) -> Vec<Note> {
        self.placed_objects().filter_map(PlacedObject::note).collect()
    }

    fn sourced_routes(&self) -> Vec<(Route, Source)> {
        let (mut routes, mut points) = (Vec::new(), BTreeMap::<LayerId, Vec<_>>::new());
        let mut with_lines = FxHashSet::default();
        for (index, object) in self.placed_objects().enumerate() {
            let Some(layer) = object.layer() else { continue };
            if object.is_route() {
                let name = [&object.name, &layer.name].into_iter().find(|it| !it.is_empty());
                let name = name.map_or(ROUTE, |it| it).to_owned();
                routes.push((Route { name, ..object.route() }, Source::Line(index)));
                with_lines.insert(layer.id);
            } else if let Some(number) =
                object.waypoint_number().filter(|_| layer.role == Role::Road)
            {
                points.entry(layer.id).or_default().push((number, (object.middle(), object.level)));
            }
        }
        for (id, mut points) in
            points.into_iter().filter(|it| it.1.len() > 1 && !with_lines.contains(&it.0))
        {
            points.sort_by_key(|point| point.0);
            let (points, levels): (Vec<_>, Vec<_>) = points.into_iter().map(|it| it.1).unzip();
            let cells =
                Vec::from_iter(waypoints_on(&points, &levels, &self.grid).iter().map(|it| it.cell));
            let name = self.details.layers.get(id).map_or(ROUTE, |layer| &layer.name);
            routes.push((Route::new(name, cells), Source::Points(id)));
        }
        routes.retain(|(route, _)| !route.waypoints.is_empty());
        // Each name, with the last number that was put after it.
        let mut names = FxHashMap::<String, usize>::default();
        for (route, _) in &mut routes {
            route.waypoints.dedup();
            let stem = route.name.clone();
            while names.contains_key(&route.name) {
                let number = names.entry(stem.clone()).or_default();
                *number += 1;
                route.name = format!("{stem} {number}");
            }
            names.insert(route.name.clone(), 1);
        }
        routes
    }

    /// Makes the routes and notes follow the objects, which have changed since `before`.
    pub(crate) fn update_routes_and_notes(&mut self, before: &Self) {
        self.update_routes(before);
        self.update_notes(before);
    }

    fn update_routes(&mut self, before: &Self) {
        let (old, new) = (before.object_routes(), self.object_routes());
        let (old_places, new_places, mut own) =
            (places_by_name(&old), places_by_name(&new), places_by_name(self.routes()));
        let mut gone = FxHashSet::default();
        for (nth, route) in
            old.iter().enumerate().filter(|(_, it)| !new_places.contains_key(&it.name))
        {
            let Some(&index) = own.get(&route.name) else { continue };
            let name = new.get(nth).filter(|_| old.len() == new.len()).map(|it| &it.name);
            match name.filter(|it| !old_places.contains_key(*it) && !own.contains_key(*it)) {
                Some(name) if self.rename_route(index, name.clone()).is_ok() => {
                    _ = own.insert(name.clone(), index)
                }
                _ => _ = gone.insert(route.name.clone()),
            }
        }
        for route in &new {
            let old = old_places.get(&route.name).map(|&nth| &old[nth]);
            match own.get(&route.name).map(|&index| &mut self.details.routes[index]) {
                _ if old == Some(route) => {}
                Some(own) => {
                    own.waypoints.clone_from(&route.waypoints);
                    old.inspect(|old| follow_settings(own, old, route));
                }
                None => self.details.routes.push(route.clone()),
            }
        }
        self.details.routes.retain(|route| !gone.contains(&route.name));
        if old != new {
            if self.foreign_map().is_some() && self.mode() == before.implied_mode() {
                self.set_mode(self.implied_mode());
            }
            self.forget_removed_routes();
        }
    }

    fn update_notes(&mut self, before: &Self) {
        let (old, new) = (FxHashSet::from_iter(before.object_notes()), self.object_notes());
        let (kept, own) = (FxHashSet::from_iter(&new), FxHashSet::from_iter(self.notes().to_vec()));
        self.notes_mut().retain(|note| !old.contains(note) || kept.contains(note));
        self.notes_mut()
            .extend(new.iter().filter(|it| !old.contains(it) && !own.contains(it)).cloned());
    }

    /// Brings back the routes and notes that an edit took or moved while their objects stayed.
    pub(crate) fn restore_routes_and_notes(&mut self) {
        let places = places_by_name(self.routes());
        for route in self.object_routes() {
            match places.get(&route.name) {
                Some(&index) => self.details.routes[index].waypoints = route.waypoints,
                None => self.details.routes.push(route),
            }
        }
        let notes = FxHashSet::from_iter(self.notes().to_vec());
        let lacking = self.object_notes().into_iter().filter(|it| !notes.contains(it));
        self.notes_mut().extend(lacking);
    }

    /// Makes the objects follow the routes and notes that stand for them, where those have changed
    /// since `before` and the objects have not.
    pub(crate) fn follow_routes_and_notes(&mut self, before: &Self) {
        if self.details.objects.is_empty() || self.details.objects != before.details.objects {
            return;
        }
        let mut gone = BTreeSet::new();
        if self.routes() != before.routes() {
            gone.extend(self.follow_routes(before));
        }
        if self.notes() != before.notes() {
            gone.extend(self.follow_notes(before));
        }
        gone.into_iter().rev().for_each(|index| _ = self.objects_mut().remove(index));
    }

    /// Returns the places of the objects whose routes were removed.
    fn follow_routes(&mut self, before: &Self) -> Vec<usize> {
        let (own, places) = (places_by_name(self.routes()), places_by_name(before.routes()));
        let mut gone = Vec::new();
        for (drawn, source) in before.sourced_routes() {
            let Some(&nth) = places.get(&drawn.name) else { continue };
            let old = &before.routes()[nth];
            if own.get(&old.name).map(|&index| &self.routes()[index]) == Some(old) {
                continue;
            }
            let new = successor(before.routes(), self.routes(), nth)
                .filter(|it| !it.waypoints.is_empty())
                .cloned();
            match (source, new) {
                (Source::Line(index), Some(new)) => {
                    if let Some(line) = before.object(index) {
                        self.objects_mut()[index] = before.placed(line).following(old, &new).into();
                    }
                }
                (Source::Line(index), None) => gone.push(index),
                (_, Some(new)) if (&new.name, &new.waypoints) == (&old.name, &old.waypoints) => {}
                // The route is the dungeon's own from here on.
                (Source::Points(id), _) => self.details.layers.edit(|list| {
                    list.iter_mut()
                        .filter(|it| it.id == id)
                        .for_each(|it| (it.role, it.guessed) = (Role::Decoration, false));
                }),
            }
        }
        gone
    }

    /// Returns the places of the objects whose notes were removed.
    fn follow_notes(&mut self, before: &Self) -> Vec<usize> {
        let (unchanged, mut gone) = (FxHashSet::from_iter(self.notes().to_vec()), Vec::new());
        for (index, object) in before.placed_objects().enumerate() {
            let Some(old) = object.note().filter(|it| !unchanged.contains(it)) else { continue };
            let Some(nth) = before.notes().iter().position(|it| *it == old) else { continue };
            match successor(before.notes(), self.notes(), nth).cloned() {
                Some(Note { cell, text }) => {
                    let Some(object) = self.object_mut(index) else { continue };
                    let by = cell.corner() - old.cell.corner();
                    (object.at, object.level) = ((DVec2::from(object.at) + by).into(), cell.level);
                    match &mut object.shape {
                        ObjectShape::Text(own) => *own = text,
                        _ => _ = object.properties.insert("text".into(), Value::Text(text)),
                    }
                }
                None => gone.push(index),
            }
        }
        gone
    }
}

fn places_by_name(routes: &[Route]) -> FxHashMap<String, usize> {
    routes.iter().map(|it| it.name.clone()).zip(0..).collect()
}

/// What the item at `nth` in `old` has become in `new`, unless it was removed.
fn successor<'a, T: PartialEq>(old: &[T], new: &'a [T], nth: usize) -> Option<&'a T> {
    new.iter()
        .find(|it| **it == old[nth])
        .or_else(|| new.get(nth).filter(|_| new.len() >= old.len()))
}
