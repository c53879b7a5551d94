//! The `pathfinding` crate at its best, which the tuned searches are measured against.

use pathfinding::directed::astar::astar;
use pathfinding::directed::dijkstra::dijkstra_all;
use undercroft::grid::{Cell, Direction, Grid};
use undercroft::path::{Mover, Moves, Step, Validator};

/// Searches on precomputed move masks, with one-word nodes and no allocation for successors.
pub struct Baseline {
    width: u32,
    masks: Vec<u8>,
}

const OFFSETS: [(i32, i32); 8] =
    [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];
const STRAIGHT: u32 = 2378;
const DIAGONAL: u32 = 3363;

impl Baseline {
    pub fn new(grid: &Grid) -> Self {
        let open = |cell: Cell, way| {
            let step = Step::new(grid, cell, way);
            Mover::Walker.admits(step.to, step.enters) && Mover::Walker.cost(step).is_some()
        };
        let round = |cell: Cell, first, second| open(cell, first) && open(cell.step(first), second);
        let mask = |cell| {
            (0..).zip(Direction::ALL).fold(0, |mask, (bit, way)| {
                let diagonal = round(cell, way, way.turned(1)) && round(cell, way.turned(1), way);
                mask | u8::from(open(cell, way)) << bit | u8::from(diagonal) << (4 + bit)
            })
        };
        Self {
            width: grid.size().width() as u32,
            masks: grid.size().area().cells().map(mask).collect(),
        }
    }

    pub fn length(&self, start: Cell, goal: Cell, moves: Moves) -> Option<f64> {
        let end = pack(goal);
        let (_, cost) = match moves {
            Moves::FourWay => {
                let manhattan = |&node: &i32| apart(goal, node).iter().sum::<u32>() * STRAIGHT;
                astar(&pack(start), |&node| self.steps(node, 0x0f), manhattan, |&node| node == end)
            }
            _ => {
                let octile = |&node: &i32| {
                    let [across, along] = apart(goal, node);
                    across.max(along) * STRAIGHT + across.min(along) * (DIAGONAL - STRAIGHT)
                };
                astar(&pack(start), |&node| self.steps(node, 0xff), octile, |&node| node == end)
            }
        }?;
        Some(f64::from(cost) / f64::from(STRAIGHT))
    }

    /// How many other cells `dijkstra_all` reaches from `goal`.
    pub fn flood(&self, goal: Cell) -> usize {
        dijkstra_all(&pack(goal), |&node| self.steps(node, 0x0f)).len()
    }

    #[inline(always)]
    fn steps(&self, node: i32, allowed: u8) -> impl Iterator<Item = (i32, u32)> + use<> {
        let index = (node as u32 >> 16) * self.width + (node as u32 & 0xffff);
        let mut mask = self.masks[index as usize] & allowed;
        std::iter::from_fn(move || {
            let bit = mask.trailing_zeros() as usize;
            let &offset = OFFSETS.get(bit)?;
            mask &= mask - 1;
            Some((node + pack(offset.into()), if bit < 4 { STRAIGHT } else { DIAGONAL }))
        })
    }
}

fn pack(cell: Cell) -> i32 {
    (cell.y << 16) + cell.x
}

fn apart(goal: Cell, node: i32) -> [u32; 2] {
    [goal.x.abs_diff(node & 0xffff), goal.y.abs_diff(node >> 16)]
}
