//! What takes the place of hidden cells, and the walls that close the known rooms beside them.

use rustc_hash::FxHashSet;

use super::doors::{has_secret_door, is_wall, with_secret_doors_walled};
use super::hidden_cells::HiddenCells;
use crate::dungeon::{Dungeon, walls};
use crate::grid::{
    Area, Cell, Direction, Element, Footprint, Grid, GridBlock, Kind, Side, Trait, Zone,
};

/// How far past doors and windows the wall that a run is in line with is looked for.
const MAX_GAP: i32 = 4;

/// The sorts of ground that a building may stand out into: country, and water.
const OPEN_GROUNDS: [Trait; 2] = [Trait::Outdoors, Trait::BlocksWalking];

/// The dungeon's grid, as if it had never had the `hidden` cells or any secret door.
pub(super) fn without(dungeon: &Dungeon, hidden: HiddenCells) -> Grid {
    let walled = with_secret_doors_walled(dungeon);
    let mut backfill = Backfill { dungeon, walled: &walled, grid: walled.clone(), hidden };
    backfill.hide_solid_walls();
    backfill.fill_doorways_in_solid_walls();
    for group in backfill.hidden.clone().groups() {
        backfill.fill(&group);
    }
    backfill.grid
}

struct Backfill<'a> {
    dungeon: &'a Dungeon,
    /// The map before anything was filled in.
    walled: &'a Grid,
    grid: Grid,
    hidden: HiddenCells,
}

impl<'a> Backfill<'a> {
    /// Where walls are whole cells, hides those that enclose nothing but hidden floor.
    fn hide_solid_walls(&mut self) {
        let around = self.hidden.iter().flat_map(|cell| Area::from(cell).grown(1).cells());
        let walls: Vec<_> =
            around.filter(|&cell| !self.hidden.contains(cell) && self.is_buried(cell)).collect();
        walls.into_iter().for_each(|cell| self.hidden.set(cell, true));
    }

    /// Where walls are whole cells, a hidden doorway becomes one more of them.
    fn fill_doorways_in_solid_walls(&mut self) {
        let sides = self.hidden.iter().flat_map(Side::all);
        let doorways: Vec<_> = (sides.filter(|side| self.is_known_floor(side.beyond())))
            .filter_map(|doorway @ Side { cell, direction: side }| {
                let jamb = [-1, 1].map(|turns| side.turned(turns)).into_iter().find(|&along| {
                    let jamb = cell.step(along);
                    self.walled.block(jamb).is_solid()
                        && !self.hidden.contains(jamb)
                        && self.walled.full_wall(cell, along).is_none()
                        && self.walled.full_wall(jamb, side).is_none()
                })?;
                Some((doorway, self.walled.block(cell.step(jamb))))
            })
            .collect();
        for (doorway, jamb) in doorways {
            self.hidden.set(doorway.cell, false);
            self.grid.set(doorway.cell, only(jamb, &[Zone::Bottom, Zone::Center]));
            self.close(doorway.flipped(), None);
        }
    }

    fn fill(&mut self, group: &[Cell]) {
        // The sides that the cells outside the group turn towards it.
        let mut border: Vec<_> =
            group.iter().flat_map(|&it| Side::all(it)).map(Side::flipped).collect();
        border.retain(|side| self.grid.contains(side.cell) && !self.hidden.contains(side.cell));
        let fill = self.filler(&border);
        group.iter().for_each(|&cell| self.grid.set(cell, fill.clone()));

        let (mut open, merging): (FxHashSet<Side>, FxHashSet<Side>) =
            border.iter().partition(|&&Side { cell, direction }| {
                let block = self.grid.block(cell);
                let is_wall_itself = block.is_solid()
                    && (self.walled.full_wall(cell, direction).is_none()
                        || !self.walled.block(cell).is_solid());
                let is_shared = |&sort: &Trait| is_of(&fill, sort) && is_of(block, sort);
                block.has_ground() && !is_wall_itself && !OPEN_GROUNDS.iter().any(is_shared)
            });
        merging.into_iter().for_each(|edge| self.close(edge, None));
        for &first in &border {
            if !open.remove(&first) {
                continue;
            }
            let (side, mut run) = (first.direction, vec![first.cell]);
            let ends = [-1, 1].map(|turns| {
                let (along, mut end) = (side.turned(turns), first.cell);
                while self.walled.full_wall(end, along).is_none()
                    && open.remove(&Side { cell: end.step(along), ..first })
                {
                    end = end.step(along);
                    run.push(end);
                }
                (end, along)
            });
            let wall = self.matching_wall(&run, side, ends);
            run.into_iter().for_each(|cell| self.close(Side { cell, ..first }, wall));
        }
    }

    /// What fills a group with this `border`. It is void, unless the group is cut out of solid
    /// cells or stands out into open ground, where a hole would show its shape.
    fn filler(&self, border: &[Side]) -> GridBlock {
        let block = |side: &Side| self.grid.block(side.cell);
        if !border.iter().all(|edge| block(edge).has_ground()) {
            return GridBlock::default();
        }
        if let Some(rock) = border.iter().find(|side| self.is_buried(side.cell)) {
            return only(block(rock), &[Zone::Bottom, Zone::Center]);
        }
        let surrounding = OPEN_GROUNDS.into_iter().find_map(|sort| {
            let edges: Vec<_> = border.iter().filter(|edge| is_of(block(edge), sort)).collect();
            let stands_out = 2 * edges.len() >= border.len()
                && !edges
                    .iter()
                    .any(|it| has_secret_door(self.dungeon.grid(), it.cell, it.direction));
            let ground = edges.into_iter().map(block).min_by_key(|it| it.holds(Trait::Road));
            ground.filter(|_| stands_out)
        });
        surrounding.map(|ground| only(ground, &[Zone::Bottom])).unwrap_or_default()
    }

    /// The wall for `side` of the cells of `run`: the one that carries on from its `ends`, or else
    /// turns the corner there. The hidden room's own kind would show how wide that room is.
    fn matching_wall(
        &self,
        run: &[Cell],
        side: Direction,
        ends: [(Cell, Direction); 2],
    ) -> Option<&'a Kind> {
        let grid = self.walled;
        let own = run.iter().find_map(|&cell| grid.full_wall(cell, side));
        // The mouth of a passage had no wall, and may be a gap in a fence.
        let any_wall = |cell: Cell, side: Direction| {
            let mut kinds = grid.edge_elements(cell, side).map(Element::kind);
            let is_allowed = own.is_none() && !grid.edge(cell, side).is_window();
            grid.full_wall(cell, side).or_else(|| kinds.find(|it| is_allowed && is_wall(it)))
        };
        let known_wall = |cell: Cell, side| {
            let is_known = !self.hidden.contains(cell) && !self.hidden.contains(cell.step(side));
            any_wall(cell, side).filter(|_| is_known)
        };
        let in_line = |&(end, along): &(Cell, Direction)| {
            (0..MAX_GAP)
                .map(|steps| end.steps(along, steps))
                .take_while(|&cell| grid.full_wall(cell, along).is_none())
                .find_map(|cell| known_wall(cell.step(along), side))
        };
        (ends.iter().find_map(in_line))
            .or_else(|| ends.iter().find_map(|&(end, along)| known_wall(end, along)))
            .or(own)
            .or_else(|| ends.iter().find_map(|&(end, along)| any_wall(end.step(side), along)))
    }

    /// Leaves `wall` on the edge, with what hangs on it, or else nothing.
    fn close(&mut self, side: Side, wall: Option<&Kind>) {
        let (catalog, bend) = (self.dungeon.catalog(), self.walled.bend(side));
        let hangs = |element: &Element| {
            !walls::is_structure(catalog, element)
                && !element.has(Trait::BlocksWalking)
                && !element.has(Trait::Door)
        };
        self.grid.update(side.cell, |block| {
            block.edit(side.zone(), |stack| {
                stack.retain(|element| wall.is_some() && hangs(element));
                stack.splice(..0, wall.map(|kind| Element::new(kind.clone()).with_bend(bend)));
            });
        });
    }

    /// Whether `cell` is a solid cell of wall that no known floor touches.
    fn is_buried(&self, cell: Cell) -> bool {
        let block = self.grid.block(cell);
        block.is_solid()
            && block.stack(Zone::Center).iter().all(|it| it.kind().footprint() == Footprint::ONE)
            && !Area::from(cell).grown(1).cells().any(|near| self.is_known_floor(near))
    }

    fn is_known_floor(&self, cell: Cell) -> bool {
        self.hidden.is_known_floor(&self.grid, cell)
    }
}

fn only(block: &GridBlock, zones: &[Zone]) -> GridBlock {
    let elements = block.elements().filter(|(zone, _)| zones.contains(zone));
    elements.map(|(zone, element)| (zone, element.clone())).collect()
}

fn is_of(block: &GridBlock, sort: Trait) -> bool {
    block.ground_traits().has(sort)
}
