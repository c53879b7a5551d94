//! Where a walker is stopped, for every export that has collision. It asks the rules that paths
//! follow, on the map as it is when play begins.

use crate::dungeon::Dungeon;
use crate::grid::{Cell, Direction, Grid};
use crate::path::{Mover, Step, can_stand};
use crate::world::starting_grid;

/// What a walker meets on leaving a cell by one side. Where several apply, it is the first of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Passage {
    /// A wall of any height, on either side of the edge.
    Wall,
    /// One of the two cells is not [walkable](Collision::is_walkable).
    Solid,
    /// More than one step up or down.
    Cliff,
    /// A door, open or closed, with the cell beyond it. Paths go through one that is not locked.
    /// A closed door that rules move counts as locked.
    Door { to: Cell, is_locked: bool },
    /// Nothing. On stairs, the cell that it leads to is on another storey.
    Open { to: Cell },
}

impl Passage {
    /// The cell that a path goes on to.
    pub fn leads_to(self) -> Option<Cell> {
        match self {
            Self::Open { to } | Self::Door { to, is_locked: false } => Some(to),
            _ => None,
        }
    }
}

pub(crate) struct Collision {
    grid: Grid,
}

impl Collision {
    pub fn of(dungeon: &Dungeon) -> Self {
        Self { grid: starting_grid(dungeon) }
    }

    /// The map that it judges, which lacks what starts hidden.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Whether a walker can stand in `cell`: not in void or water, on a pillar or off the map.
    pub fn is_walkable(&self, cell: Cell) -> bool {
        can_stand(&self.grid, &Mover::Walker, cell)
    }

    /// What is on `side` of `cell`, which may be off the map.
    pub fn passage(&self, cell: Cell, side: Direction) -> Passage {
        let step = Step::new(&self.grid, cell, side);
        match step.edge() {
            edge if edge.is_wall() => Passage::Wall,
            _ if !self.is_walkable(cell) || !self.is_walkable(step.to) => Passage::Solid,
            _ if !step.is_climbable() => Passage::Cliff,
            edge if edge.is_door() => Passage::Door { to: step.to, is_locked: edge.is_locked() },
            _ => Passage::Open { to: step.to },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::path::step_to;
    use crate::sketch::{at, sketch};

    #[test]
    fn each_obstacle_is_told_from_the_others() {
        let collision = Collision::of(&Dungeon::new(sketch(&["", " .|.D. 1 3 ~ .", ""])));
        let east = (0..7).map(|x| collision.passage(at(x, 0), Direction::East));
        let (door, open) =
            (Passage::Door { to: at(2, 0), is_locked: false }, Passage::Open { to: at(3, 0) });
        let solid = Passage::Solid;
        assert!(east.eq([Passage::Wall, door, open, Passage::Cliff, solid, solid, solid]));
    }

    #[test]
    fn passages_lead_where_paths_go() {
        let castle = concat!(env!("CARGO_MANIFEST_DIR"), "/dungeons/kestrel-castle.ron");
        let collision = Collision::of(&Dungeon::load(castle).unwrap());
        let grid = collision.grid();
        for cell in grid.area().cells().filter(|&cell| collision.is_walkable(cell)) {
            for side in Direction::ALL {
                let step = step_to(grid, &Mover::Walker, cell, side).map(|(to, _)| to);
                assert_eq!(collision.passage(cell, side).leads_to(), step, "{cell} {side:?}");
            }
        }
    }
}
