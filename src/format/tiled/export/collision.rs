//! The layer of rectangles that stop a walker. It has all that does, drawn or not.

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::Exporter;
use super::actors::ActorPart;
use crate::dungeon::Dungeon;
use crate::format::collision::{Collision, Passage};
use crate::format::edge_runs::grid_runs;
use crate::format::tiled::map::{Metadata, Object};
use crate::format::tiled::schema::{Obstacle, actor};
use crate::format::tiled::tile_shapes::WALL_THICKNESS;
use crate::grid::{Area, Cell, Direction, Side, Trait, Value, Zone};

/// The collision of `dungeon` without the actors that have shapes of their own, so that all is
/// still right when a game removes one.
pub(super) fn without_actors(dungeon: &Dungeon, actors: &[ActorPart]) -> Collision {
    let mut rest = dungeon.clone();
    for ActorPart { place, .. } in actors.iter().rev().filter(|it| has_own_shape(it)) {
        rest.grid_mut().update(place.cell, |block| block.remove(place.zone, place.index));
    }
    Collision::of(&rest)
}

fn has_own_shape(&ActorPart { element, place, .. }: &ActorPart) -> bool {
    let is_obstacle = match place.zone {
        Zone::Center => !element.has(Trait::Figure),
        zone => zone.side().is_some() && !element.has(Trait::Door),
    };
    is_obstacle && element.has(Trait::BlocksWalking) && !element.properties().starts_hidden
}

impl Exporter<'_> {
    /// Those of one storey. `collision` is [`without_actors`].
    pub(super) fn obstacles(
        &self,
        collision: &Collision,
        actors: &[ActorPart],
        level: i32,
    ) -> Vec<Object> {
        let (grid, mut all) = (collision.grid(), Vec::new());
        let area = grid.area().on(level);
        let is_solid = |cell| grid.block(cell).has_ground() && !collision.is_walkable(cell);
        let mut gates = Vec::new();
        let runs = grid_runs(area, |cell, direction| {
            let (edge, mut obstacle) = (Side { cell, direction }, None);
            for side in
                [edge, edge.flipped()].into_iter().filter(|it| collision.is_walkable(it.cell))
            {
                match collision.passage(side.cell, side.direction) {
                    Passage::Wall => obstacle = Some(Obstacle::Wall),
                    Passage::Cliff => obstacle = obstacle.or(Some(Obstacle::Cliff)),
                    Passage::Solid if is_solid(side.beyond()) => {}
                    Passage::Solid => obstacle = obstacle.or(Some(Obstacle::Rim)),
                    Passage::Open { to } if to.level == level => {}
                    Passage::Door { to, .. } if to.level == level && side != edge => {}
                    gate => gates.push((side, gate)),
                }
            }
            obstacle
        });
        let plain = |obstacle: Obstacle| Metadata::new(obstacle.to_string(), obstacle.into());
        all.extend(
            runs.into_iter().map(|(it, ends)| self.strip(plain(it), ends.map(Cell::corner))),
        );
        all.extend(
            rectangles(area, is_solid).into_iter().map(|it| self.block(plain(Obstacle::Solid), it)),
        );

        let mut doors = FxHashMap::default();
        for part in actors.iter().filter(|it| it.place.cell.level == level) {
            let name = actor::printable(part.whole.as_ref().unwrap_or(&part.name));
            match (Side::of(part.place), has_own_shape(part)) {
                (Some(side), true) => {
                    all.push(self.strip(Metadata::new(name, Obstacle::Wall.into()), ends(side)));
                }
                (None, true) => all.push(
                    self.block(Metadata::new(name, Obstacle::Solid.into()), part.place.cell.into()),
                ),
                (Some(side), false) if part.element.has(Trait::Door) => {
                    doors.extend([side, side.flipped()].map(|it| (it, name.clone())));
                }
                _ => {}
            }
        }
        for (side, gate) in gates {
            let (Passage::Open { to } | Passage::Door { to, .. }) = gate else { continue };
            let is_locked = gate.leads_to().is_none();
            let mut meta = plain(if to.level == level { Obstacle::Door } else { Obstacle::Stairs });
            let mut set = |name: &str, value| meta.properties.insert(name.to_owned(), value);
            set("locked", Value::Bool(is_locked));
            if to.level != level {
                set("storey", Value::Int(to.level.into()));
                set("direction", Value::Text(format!("{:?}", side.direction)));
            } else if grid.edge(side.cell, side.direction).is_closed() {
                // Paths go through a door that isn't locked, and so does a body in Box2D or Matter.
                set("sensor", Value::Bool(!is_locked));
                meta.name = doors.get(&side).cloned().unwrap_or(meta.name);
            } else {
                continue;
            }
            all.push(self.strip(meta, ends(side)));
        }
        all
    }

    /// A rectangle astride the grid line between two corners.
    fn strip(&self, meta: Metadata, [from, to]: [DVec2; 2]) -> Object {
        let across = if from.x == to.x { DVec2::X } else { DVec2::Y } * WALL_THICKNESS / 2.0;
        self.rectangle(meta, from.min(to) - across, from.max(to) + across)
    }

    fn block(&self, meta: Metadata, area: Area) -> Object {
        self.rectangle(meta, area.min().corner(), area.max().corner() + 1.0)
    }
}

fn ends(side: Side) -> [DVec2; 2] {
    let step = |direction: Direction| Cell::default().step(direction).corner() / 2.0;
    let middle = side.cell.corner() + 0.5 + step(side.direction);
    [1, -1].map(|turns| middle + step(side.direction.turned(turns)))
}

/// The cells of `area` that are `wanted`: runs along the rows, each joined to an equal one above it.
fn rectangles(area: Area, is_wanted: impl Fn(Cell) -> bool) -> Vec<Area> {
    let (mut all, mut latest) = (Vec::<Area>::new(), FxHashMap::<[i32; 2], usize>::default());
    let mut start = None;
    for cell in area.cells().filter(|&cell| is_wanted(cell)) {
        let first = *start.get_or_insert(cell);
        if cell.x < area.max().x && is_wanted(cell.offset(1, 0)) {
            continue;
        }
        start = None;
        match latest.get(&[first.x, cell.x]).filter(|&&at| all[at].max().y + 1 == cell.y) {
            Some(&at) => all[at] = all[at].union(cell.into()),
            None => {
                latest.insert([first.x, cell.x], all.len());
                all.push(Area::spanning(first, cell));
            }
        }
    }
    all
}
