//! The cells and the edges that a shape covers.

use glam::DVec2;

use crate::grid::{Area, Cell, Direction, Grid, Side, Size};

/// People draw along grid lines, and miss them by up to this much of a cell.
const SNAP: f64 = 0.05;
/// Moves a line off the very middles of cells, so that it passes on one side of each.
const NUDGE: DVec2 = DVec2::new(1.1e-7, 2.3e-7);

fn snapped(at: DVec2) -> DVec2 {
    at.map(|axis| if (axis - axis.round()).abs() <= SNAP { axis.round() } else { axis })
}

fn far_corner(size: Size) -> DVec2 {
    DVec2::new(size.width().into(), size.height().into())
}

/// The cell that `at` is in, or the nearest one.
pub fn nearest_cell(at: DVec2, size: Size) -> Cell {
    let at = snapped(at).min(far_corner(size) - 1.0).max(DVec2::ZERO);
    Cell::new(at.x as i32, at.y as i32)
}

/// The cell that `at` is in. The border belongs to the cells along it.
pub fn containing_cell(at: DVec2, size: Size) -> Option<Cell> {
    let at = snapped(at);
    (at.cmpge(DVec2::ZERO) & at.cmple(far_corner(size))).all().then(|| nearest_cell(at, size))
}

/// Where a route along a line turns, leaves the map or enters it.
#[derive(Clone, Copy)]
pub struct Waypoint {
    pub cell: Cell,
    /// The first of the line's points that it stands for. The others are those up to the next one's.
    pub first_point: usize,
}

/// The cells of a line's [`waypoints`].
pub fn clipped(points: &[DVec2], size: Size) -> Vec<Cell> {
    waypoints(points, size).into_iter().map(|it| it.cell).collect()
}

/// [`waypoints`], each on the level that `levels` gives its point, if `grid` has that.
pub fn waypoints_on(points: &[DVec2], levels: &[i32], grid: &Grid) -> Vec<Waypoint> {
    let (lowest, highest) = grid.levels().into_inner();
    let mut all = waypoints(points, grid.size());
    for Waypoint { cell, first_point } in &mut all {
        cell.level = levels[*first_point].clamp(lowest, highest);
    }
    all
}

/// One for each of a line's points, with the places where it leaves and enters the map instead of
/// the points that are off it.
fn waypoints(points: &[DVec2], size: Size) -> Vec<Waypoint> {
    let first = points.first().and_then(|&first| containing_cell(first, size));
    let mut all = Vec::from_iter(first.map(|cell| Waypoint { cell, first_point: 0 }));
    for (nth, pair) in points.windows(2).enumerate() {
        let (from, to) = (snapped(pair[0]), snapped(pair[1]));
        let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
        for axis in 0..2 {
            let (start, run, far) = (from[axis], to[axis] - from[axis], far_corner(size)[axis]);
            if run != 0.0 {
                let (a, b) = (-start / run, (far - start) / run);
                (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
            } else if !(0.0..=far).contains(&start) {
                leaves = -1.0;
            }
        }
        if enters <= leaves {
            let at = |share| nearest_cell(from.lerp(to, share), size);
            let mut add = |cell: Option<Cell>, first_point, may_repeat: bool| {
                let is_new = may_repeat || all.last().map(|it| it.cell) != cell;
                all.extend(cell.filter(|_| is_new).map(|cell| Waypoint { cell, first_point }));
            };
            add((enters > 0.0).then(|| at(enters)), nth, false);
            add((leaves < 1.0).then(|| at(leaves)), nth + 1, false);
            add(containing_cell(to, size), nth + 1, enters == 0.0);
        }
    }
    all.iter_mut().take(1).for_each(|first| first.first_point = 0);
    all
}

/// The cells of the map whose middles are within the box round `outline`.
pub fn bounds(outline: &[DVec2], size: Size) -> Option<Area> {
    let min = (outline.iter().copied().reduce(DVec2::min)? - 0.5).ceil().as_ivec2();
    let max = (outline.iter().copied().reduce(DVec2::max)? - 0.5).floor().as_ivec2();
    let area = Area::spanning(Cell::new(min.x, min.y), Cell::new(max.x, max.y));
    area.intersection(size.area()).filter(|_| min.cmple(max).all())
}

/// The cells of `area` whose middles are inside `outline`.
pub fn inside(outline: &[DVec2], area: Area) -> impl Iterator<Item = Cell> {
    (area.min().y..=area.max().y).flat_map(move |row| {
        let y = f64::from(row) + 0.5;
        let sides = outline.iter().zip(outline.iter().cycle().skip(1));
        let mut crossings: Vec<_> = (sides.filter(|(a, b)| (a.y > y) != (b.y > y)))
            .map(|(a, b)| (a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x) - 0.5).ceil() as i32)
            .collect();
        crossings.sort_unstable();
        let within = move |x: i32| x.clamp(area.min().x, area.max().x + 1);
        (0..crossings.len() / 2)
            .flat_map(move |nth| within(crossings[2 * nth])..within(crossings[2 * nth + 1]))
            .map(move |x| Cell::new(x, row).on(area.min().level))
    })
}

/// The east and south sides of cells in `area` where the line from `from` to `to` passes between
/// the middle of the cell and that of its neighbour.
pub fn crossed(from: DVec2, to: DVec2, area: Area) -> impl Iterator<Item = Side> {
    let (from, to) = (from + NUDGE - 0.5, to + NUDGE - 0.5);
    let [min, max] = [area.min(), area.max()].map(Cell::corner);
    let along = [(1, Direction::East), (0, Direction::South)].into_iter();
    let sides = along.flat_map(move |(axis, direction)| {
        let (first, last) = (from.min(to).ceil().max(min), from.max(to).floor().min(max));
        (first[axis] as i32..=last[axis] as i32).map(move |line| {
            let share = (f64::from(line) - from[axis]) / (to[axis] - from[axis]);
            let mut at = from.lerp(to, share).floor().as_ivec2();
            at[axis] = line;
            Side { cell: Cell::new(at.x, at.y).on(area.min().level), direction }
        })
    });
    sides.filter(move |side| area.contains(side.cell))
}
