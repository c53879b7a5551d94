//! A line that stands for a route: the route that it gives, and how it changes with that route.

use super::coverage::{Waypoint, waypoints_on};
use super::{Object, ObjectShape, PlacedObject, containing_cell, rounded};
use crate::catalog::Usage;
use crate::dungeon::Role;
use crate::grid::{Cell, Colour, Value};
use crate::path::{Footing, Mover, Route};
use crate::words::mentions;

pub(super) const ROUTE: &str = "route";
/// The values of the property `footing`, but for the default.
const FOOTINGS: [(Footing, &str); 2] = [(Footing::Road, "Road"), (Footing::ByCost, "ByCost")];

impl PlacedObject<'_> {
    pub(super) fn is_route(self) -> bool {
        let is_named = self.class.eq_ignore_ascii_case(ROUTE);
        match self.shape {
            ObjectShape::Line(_) => {
                is_named
                    || self.layer().is_some_and(|it| it.role == Role::Road)
                        && self.usage() <= Usage::Road
            }
            ObjectShape::Polygon(_) => is_named,
            _ => false,
        }
    }

    /// The cells of the route along it.
    pub(super) fn waypoint_cells(self) -> Vec<Cell> {
        self.waypoints().into_iter().map(|it| it.cell).collect()
    }

    fn waypoints(self) -> Vec<Waypoint> {
        waypoints_on(&self.outline(), &self.point_levels(), &self.dungeon.grid)
    }

    /// The route along it, with the settings that its properties name.
    pub(super) fn route(self) -> Route {
        let mut route = Route::new("", self.waypoint_cells());
        let text = |name: &str| self.properties.get(name).map(Value::to_string).unwrap_or_default();
        route.patrol =
            self.properties.get("patrol").and_then(Value::as_flag).unwrap_or_else(|| {
                matches!(self.shape, ObjectShape::Polygon(_))
                    || [&self.name, &self.class].iter().any(|name| mentions(name, &["patrol"]))
            });
        route.colour = Colour::try_from(text("colour")).unwrap_or(route.colour);
        route.mover = if text("mover") == "Flyer" { Mover::Flyer } else { route.mover };
        let stated = FOOTINGS.into_iter().find(|it| it.1 == text("footing"));
        route.footing = stated.map_or(route.footing, |it| it.0);
        route.mob = Some(text("mob")).filter(|it| !it.is_empty());
        route
    }

    /// The line after its route has changed from `old` to `new`.
    pub(super) fn following(self, old: &Route, new: &Route) -> Object {
        let mut line = self.object.clone();
        if let Some(points) = line.points_mut().filter(|_| new.waypoints != old.waypoints) {
            let levels: Vec<i32>;
            (*points, levels) = self.points_through(&new.waypoints).into_iter().unzip();
            line.set_point_levels(&levels);
        }
        if new.name != old.name {
            line.name.clone_from(&new.name);
        }
        for ((name, old), (_, new)) in settings(old).into_iter().zip(settings(new)) {
            if old != new {
                line.properties.remove(name);
                line.properties.extend(new.map(|value| (name.to_owned(), value)));
            }
        }
        line
    }

    /// Its points and their levels, for a route through `cells`. A waypoint that stays keeps its own, those off the
    /// map too. One that is new or moved lies in its cell as the one that it replaces or follows did.
    fn points_through(self, cells: &[Cell]) -> Vec<([f64; 2], i32)> {
        let (size, outline, mut old) = (self.dungeon.grid.size(), self.outline(), self.waypoints());
        let own = Vec::from_iter(self.points().iter().copied().zip(self.point_levels()));
        old.dedup_by_key(|it| it.cell);
        if old.iter().map(|it| &it.cell).eq(cells.iter().rev()) {
            return own.iter().rev().copied().collect();
        }
        let head = old.iter().zip(cells).take_while(|(old, new)| old.cell == **new).count();
        let tails = old[head..].iter().rev().zip(cells[head..].iter().rev());
        let tail = tails.take_while(|(old, new)| old.cell == **new).count();
        let first_point = |nth: usize| old.get(nth).map_or(own.len(), |it| it.first_point);
        let to_own = self.to_grid().inverse();
        let changed = (head..cells.len() - tail).map(|nth| {
            let model = old.get(if cells.len() > old.len() { nth.saturating_sub(1) } else { nth });
            let like =
                model.map(|it| outline[it.first_point] - it.cell.corner() + cells[nth].corner());
            let like = like.filter(|&at| containing_cell(at, size) == Some(cells[nth].flat()));
            let at = like.unwrap_or(cells[nth].corner() + 0.5);
            (rounded(to_own.transform_point2(at)), cells[nth].level)
        });
        let (before, after) = (&own[..first_point(head)], &own[first_point(old.len() - tail)..]);
        before.iter().copied().chain(changed).chain(after.iter().copied()).collect()
    }
}

/// The properties by which a line states the settings of `route`.
fn settings(route: &Route) -> [(&'static str, Option<Value>); 5] {
    let text = |text: &str| Value::Text(text.to_owned());
    [
        ("patrol", Some(Value::Bool(route.patrol))),
        ("colour", Some(text(&route.colour.to_string()))),
        ("mover", (route.mover == Mover::Flyer).then(|| text("Flyer"))),
        ("footing", FOOTINGS.into_iter().find(|it| it.0 == route.footing).map(|it| text(it.1))),
        ("mob", route.mob.as_deref().map(text)),
    ]
}

/// Gives `route` each setting in which its line's route has changed from `old` to `new`.
pub(super) fn follow_settings(route: &mut Route, old: &Route, new: &Route) {
    fn follow<T: Clone + PartialEq>(own: &mut T, old: &T, new: &T) {
        if old != new {
            own.clone_from(new);
        }
    }
    follow(&mut route.patrol, &old.patrol, &new.patrol);
    follow(&mut route.colour, &old.colour, &new.colour);
    follow(&mut route.mover, &old.mover, &new.mover);
    follow(&mut route.footing, &old.footing, &new.footing);
    follow(&mut route.mob, &old.mob, &new.mob);
}
