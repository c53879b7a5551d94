//! Edges as the lines that they are drawn along, joined where they run straight on. Points are in
//! cells, from the map's north-west corner.

use glam::DVec2;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::dungeon::Contours;
use crate::grid::{Area, Cell, Curve, Direction, Side};

/// The longest grid lines, between corners named by the cell to their south-east, over edges of one class, in and around `area`. `classify` is asked
/// once about each edge, as the north or west side of a cell that may be just outside.
pub(super) fn grid_runs<T: PartialEq>(
    area: Area,
    mut classify: impl FnMut(Cell, Direction) -> Option<T>,
) -> Vec<(T, [Cell; 2])> {
    let (min, max) = (area.min(), area.max());
    let across = Area::spanning(min, max.offset(0, 1)).cells().map(|cell| (cell, Direction::North));
    let down = (min.x..=max.x + 1)
        .flat_map(|x| (min.y..=max.y).map(move |y| (Cell { x, y, ..min }, Direction::West)));
    let mut runs: Vec<(T, [Cell; 2])> = Vec::new();
    for (cell, side) in across.chain(down) {
        let Some(class) = classify(cell, side) else { continue };
        let along = if side == Direction::North { Direction::East } else { Direction::South };
        let (from, to) = (cell, cell.step(along));
        match runs.last_mut() {
            Some((last, [start, end]))
                if *last == class && *end == from && (start.x == to.x || start.y == to.y) =>
            {
                *end = to;
            }
            _ => runs.push((class, [from, to])),
        }
    }
    runs
}

/// The runs of edges of one class, as in [`grid_runs`], and apart from them each curve off the grid.
pub(super) fn runs<T: PartialEq>(
    contours: Contours,
    area: Area,
    classify: impl FnMut(Cell, Direction) -> Option<T>,
) -> (Vec<[DVec2; 2]>, Vec<(T, Curve)>) {
    let (straight, curves) = runs_with_classes(contours, area, classify);
    (straight.into_iter().map(|(_, ends)| ends).collect(), curves)
}

type Classed<T, Line> = Vec<(T, Line)>;

/// [`runs`], with the class of each.
pub(super) fn runs_with_classes<T: PartialEq>(
    contours: Contours,
    area: Area,
    mut classify: impl FnMut(Cell, Direction) -> Option<T>,
) -> (Classed<T, [DVec2; 2]>, Classed<T, Curve>) {
    let (is_square, mut curves) = (contours.is_square(area), Vec::new());
    let runs = grid_runs(area, |cell, direction| {
        let class = classify(cell, direction)?;
        let Some(curve) = (!is_square).then(|| contours.curve(Side { cell, direction })).flatten()
        else {
            return Some(class);
        };
        curves.push((class, curve));
        None
    });
    (runs.into_iter().map(|(class, ends)| (class, ends.map(Cell::corner))).collect(), curves)
}

/// The edges that `is_meant`, as they are on the grid.
pub(super) fn grid_lines(
    area: Area,
    is_meant: impl Fn(Cell, Direction) -> bool,
) -> impl Iterator<Item = [DVec2; 2]> {
    let runs = grid_runs(area, |cell, side| is_meant(cell, side).then_some(()));
    runs.into_iter().map(|((), ends)| ends.map(Cell::corner))
}

/// The edges that `is_meant`, as they are drawn. Curves that meet are one line.
pub(super) fn lines(
    contours: Contours,
    area: Area,
    is_meant: impl Fn(Cell, Direction) -> bool,
) -> Vec<Vec<DVec2>> {
    let (straight, curves) = runs(contours, area, |cell, side| is_meant(cell, side).then_some(()));
    let curves = Vec::from_iter(curves.into_iter().map(|((), curve)| curve));
    straight.into_iter().map(Vec::from).chain(joined(&curves)).collect()
}

/// One line for each run of `curves` that meet.
pub(super) fn joined(curves: &[Curve]) -> Vec<Vec<DVec2>> {
    let key = |at: DVec2| (at * 1e6 + 0.5).as_i64vec2();
    let mut at_point = FxHashMap::<_, SmallVec<[usize; 2]>>::default();
    at_point.reserve(curves.len());
    for (nth, curve) in curves.iter().enumerate() {
        curve.ends.iter().for_each(|&end| at_point.entry(key(end)).or_default().push(nth));
    }
    let (mut is_used, mut lines) = (vec![false; curves.len()], Vec::new());
    for (first, curve) in curves.iter().enumerate() {
        if std::mem::replace(&mut is_used[first], true) {
            continue;
        }
        let mut line = Vec::from_iter(curve.points());
        for _ in 0..2 {
            line.reverse();
            while let Some(&end) = line.last()
                && let Some(&next) = at_point[&key(end)].iter().find(|&&it| !is_used[it])
            {
                is_used[next] = true;
                let curve = curves[next];
                let curve = if key(curve.ends[0]) == key(end) { curve } else { curve.reversed() };
                line.extend(curve.points().skip(1));
            }
        }
        lines.push(line);
    }
    lines
}
