//! Where one can walk on a storey, as both its collision and its navigation need it.

use crate::format::collision::{Collision, Passage};
use crate::grid::{Area, Cell, CellMap, Direction, Side};

/// What is on the edge between two cells of a storey.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Crossing {
    /// Nothing, and nobody to stop.
    #[default]
    Unused,
    Open,
    /// The door's own node says whether it can be passed.
    Door,
    /// A step across it leads to another storey.
    Stairs,
    Blocked,
}

/// A step through a door.
pub(super) struct Doorway {
    pub side: Side,
    pub to: Cell,
    pub is_locked: bool,
}

pub(super) struct Walkways {
    pub area: Area,
    walkable: CellMap<bool>,
    /// The north and the west edge of each cell, and of those just outside.
    edges: CellMap<[Crossing; 2]>,
    /// The steps up to another storey, by stairs with no door or by a ladder.
    pub climbs: Vec<[Cell; 2]>,
    /// Each once, whichever of its storeys lists it.
    pub doorways: Vec<Doorway>,
}

impl Walkways {
    pub fn of(collision: &Collision, level: i32) -> Self {
        let (grid, area) = (collision.grid(), collision.grid().size().area().on(level));
        let (mut walkable, mut edges) =
            (CellMap::new(area, false), CellMap::new(area.grown(1), Default::default()));
        area.cells().for_each(|cell| walkable.set(cell, collision.is_walkable(cell)));
        let (mut climbs, mut doorways) = (Vec::new(), Vec::new());
        let mut leave = |side: Side| {
            let from = Some(side.cell).filter(|&cell| walkable[cell])?;
            let (to, lock) = match collision.passage(from, side.direction) {
                Passage::Open { to } => (to, None),
                Passage::Door { to, is_locked } => (to, Some(is_locked)),
                _ => return Some(Crossing::Blocked),
            };
            let is_first = (from.level, from.y, from.x) < (to.level, to.y, to.x);
            match lock {
                Some(is_locked) if is_first => doorways.push(Doorway { side, to, is_locked }),
                None if to.level > level => climbs.push([from, to]),
                _ => {}
            }
            Some(match lock {
                _ if to.level != level => Crossing::Stairs,
                Some(_) => Crossing::Door,
                None => Crossing::Open,
            })
        };
        for cell in Area::spanning(area.min(), area.max().offset(1, 1)).cells() {
            let both = [Direction::North, Direction::West].map(|direction| {
                let side = Side { cell, direction };
                match [side, side.flipped()].map(&mut leave) {
                    [Some(Crossing::Stairs), _] | [_, Some(Crossing::Stairs)] => Crossing::Stairs,
                    [Some(crossing), _] | [_, Some(crossing)] => crossing,
                    _ if grid.edge(cell, direction).is_wall() => Crossing::Blocked,
                    _ => Crossing::Unused,
                }
            });
            edges.set(cell, both);
        }
        let feet = area.cells().filter(|&cell| walkable[cell]);
        let ladders = feet.flat_map(|foot| grid.ladder_ends(foot).map(move |to| [foot, to]));
        climbs.extend(ladders.filter(|&[_, to]| to.level > level && collision.is_walkable(to)));
        Self { area, walkable, edges, climbs, doorways }
    }

    pub fn level(&self) -> i32 {
        self.area.min().level
    }

    pub fn is_walkable(&self, cell: Cell) -> bool {
        self.walkable[cell]
    }

    /// What is on the north or the west `side` of `cell`.
    pub fn crossing(&self, cell: Cell, side: Direction) -> Crossing {
        self.edges[cell][usize::from(side == Direction::West)]
    }
}

/// The squares of `side` cells that cover `area`, each with a name that tells where it is.
pub(super) fn chunks(area: Area, side: i32) -> impl Iterator<Item = (String, Area)> {
    let last = Cell::new(area.max().x / side, area.max().y / side);
    Area::spanning(Cell::default(), last).cells().filter_map(move |Cell { x, y, .. }| {
        let corner = Cell { x: x * side, y: y * side, ..area.min() };
        Some((format!("{x}_{y}"), Area::sized(corner, side, side).intersection(area)?))
    })
}
