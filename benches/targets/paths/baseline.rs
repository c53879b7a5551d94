//! The `pathfinding` crate at its best, which the tuned searches are measured against.

use pathfinding::directed::astar::astar;
use pathfinding::directed::dijkstra::dijkstra_all;
use rustc_hash::FxHashMap;
use undercroft::grid::{Cell, Direction, Grid};
use undercroft::path::{Mover, Moves, Step, Validator};

/// Searches on plain arrays, with one-word nodes and no allocation for successors.
pub struct Baseline {
    width: u32,
    height: u32,
    masks: Vec<u8>,
    /// What entering each cell costs. It is empty on even ground.
    costs: Vec<u8>,
    /// Where the stairs or the teleporter of a cell lead.
    links: FxHashMap<i32, Vec<i32>>,
    is_linked: Vec<bool>,
    landings: Vec<i32>,
    /// For each column, the steps to the nearest teleporter if nothing were in between.
    to_teleporter: Vec<u32>,
}

const OFFSETS: [(i32, i32); 8] =
    [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];
const STRAIGHT: u32 = 2378;
const DIAGONAL: u32 = 3363;

impl Baseline {
    /// A walker's, on a map whose levels start at 0. `jumps` are the ends of its teleporters.
    pub fn new(grid: &Grid, jumps: &[[Cell; 2]]) -> Self {
        let can_stand =
            |cell| Mover::Walker.admits(cell, grid.block(cell)) && grid.has_headroom(cell);
        let step = |cell: Cell, way| {
            let step = Step::new(grid, cell, way);
            let is_open =
                can_stand(cell) && can_stand(step.to) && Mover::Walker.cost(step).is_some();
            is_open.then_some(step.to)
        };
        let open = |cell: Cell, way| step(cell, way) == Some(cell.step(way));
        let round = |cell: Cell, first, second| open(cell, first) && open(cell.step(first), second);
        let mask = |cell| {
            (0..).zip(Direction::ALL).fold(0, |mask, (bit, way)| {
                let diagonal = round(cell, way, way.turned(1)) && round(cell, way.turned(1), way);
                mask | u8::from(open(cell, way)) << bit | u8::from(diagonal) << (4 + bit)
            })
        };
        let cells = grid.area().cells();
        let steps =
            cells.clone().flat_map(|from| Direction::ALL.map(|way| Some([from, step(from, way)?])));
        let stairs = steps.flatten().filter(|[from, to]| from.level != to.level);
        let mut links = FxHashMap::<_, Vec<_>>::default();
        for [from, to] in stairs.chain(jumps.iter().copied()) {
            links.entry(pack(from)).or_default().push(pack(to));
        }
        let to_teleporter = |cell| jumps.iter().map(|it| manhattan(pack(it[0]), pack(cell))).min();
        Self {
            width: grid.size().width() as u32,
            height: grid.size().height() as u32,
            masks: cells.clone().map(mask).collect(),
            costs: Vec::new(),
            is_linked: cells.map(|cell| links.contains_key(&pack(cell))).collect(),
            links,
            landings: jumps.iter().map(|it| pack(it[1])).collect(),
            to_teleporter: grid.size().area().cells().filter_map(to_teleporter).collect(),
        }
    }

    /// The same on uneven ground, where no cell costs less than 1.
    pub fn with_costs(self, grid: &Grid, cost: impl Fn(Cell) -> u8) -> Self {
        Self { costs: grid.area().cells().map(cost).collect(), ..self }
    }

    pub fn cost(&self, start: Cell, goal: Cell, moves: Moves) -> Option<f64> {
        let cost = match (self.links.is_empty(), self.costs.is_empty()) {
            (false, _) => self.across_storeys(pack(start), pack(goal)),
            (true, true) => self.on_one_storey::<false>(pack(start), pack(goal), moves),
            (true, false) => self.on_one_storey::<true>(pack(start), pack(goal), moves),
        };
        Some(f64::from(cost?) / f64::from(STRAIGHT))
    }

    /// How many other cells `dijkstra_all` reaches from `goal`.
    pub fn flood(&self, goal: Cell) -> usize {
        match self.costs.is_empty() {
            true => dijkstra_all(&pack(goal), |&node| self.steps::<false>(node, 0x0f)).len(),
            false => dijkstra_all(&pack(goal), |&node| self.steps::<true>(node, 0x0f)).len(),
        }
    }

    fn on_one_storey<const IS_UNEVEN: bool>(
        &self,
        start: i32,
        goal: i32,
        moves: Moves,
    ) -> Option<u32> {
        let is_goal = |&node: &i32| node == goal;
        let found = match moves {
            Moves::FourWay => {
                let estimate = |&node: &i32| manhattan(goal, node) * STRAIGHT;
                astar(&start, |&node| self.steps::<IS_UNEVEN>(node, 0x0f), estimate, is_goal)
            }
            _ => {
                let octile = |&node: &i32| {
                    let [across, along] = apart(goal, node);
                    across.max(along) * STRAIGHT + across.min(along) * (DIAGONAL - STRAIGHT)
                };
                astar(&start, |&node| self.steps::<IS_UNEVEN>(node, 0xff), octile, is_goal)
            }
        };
        found.map(|(_, cost)| cost)
    }

    /// 4-way. The estimate is the shorter of walking there, and of jumping from the nearest
    /// teleporter to the landing that is nearest the goal.
    fn across_storeys(&self, start: i32, goal: i32) -> Option<u32> {
        let from_landing = self.landings.iter().map(|&it| manhattan(it, goal)).min()?;
        let estimate = |&node: &i32| {
            let by_jump = self.to_teleporter[self.index(node & 0xff_ffff)] + 1 + from_landing;
            manhattan(goal, node).min(by_jump) * STRAIGHT
        };
        let steps = |&node: &i32| {
            let links = if self.is_linked[self.index(node)] { &self.links[&node][..] } else { &[] };
            self.steps::<false>(node, 0x0f).chain(links.iter().map(|&to| (to, STRAIGHT)))
        };
        astar(&start, steps, estimate, |&node| node == goal).map(|(_, cost)| cost)
    }

    #[inline(always)]
    fn index(&self, node: i32) -> usize {
        let node = node as u32;
        (((node >> 24) * self.height + (node >> 12 & 0xfff)) * self.width + (node & 0xfff)) as usize
    }

    #[inline(always)]
    fn steps<const IS_UNEVEN: bool>(
        &self,
        node: i32,
        allowed: u8,
    ) -> impl Iterator<Item = (i32, u32)> {
        let mut mask = self.masks[self.index(node)] & allowed;
        std::iter::from_fn(move || {
            let bit = mask.trailing_zeros() as usize;
            let next = node + pack((*OFFSETS.get(bit)?).into());
            mask &= mask - 1;
            let cost = if IS_UNEVEN { self.costs[self.index(next)].into() } else { 1 };
            Some((next, cost * if bit < 4 { STRAIGHT } else { DIAGONAL }))
        })
    }
}

fn pack(cell: Cell) -> i32 {
    (cell.level << 24) + (cell.y << 12) + cell.x
}

fn apart(one: i32, other: i32) -> [u32; 2] {
    [0, 12].map(|shift| (one >> shift & 0xfff).abs_diff(other >> shift & 0xfff))
}

fn manhattan(one: i32, other: i32) -> u32 {
    apart(one, other).iter().sum()
}
