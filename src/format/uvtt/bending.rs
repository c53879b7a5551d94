//! Bends the walls that were snapped to edges back onto the slants and curves of the file.
//!
//! A line that runs along an axis and ends at right angles stays where it was snapped to, since a
//! building that is only off the grid plays better on it.

use std::collections::BTreeSet;

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::snapping;
use crate::grid::{Bend, Cell, Curve, Grid, Side, Size};

/// Past this many cells and segments of slanted lines in all, the rest stay on the grid.
const MAX_WORK: f64 = 250_000.0;
/// A line runs along an axis if it strays from that by less than this slope.
const SQUARE_SLOPE: f64 = 0.04;
/// A line has a corner, and doesn't curve, where the cosine of its turn is less than this.
const SHARP: f64 = 0.85;
/// And that corner is no slant's, if the cosine is less than this.
const RIGHT_ANGLE: f64 = 0.1;
/// A wall that bulges less than this, in cells, is straight.
const LEAST_BULGE: f64 = 0.008;

type Segment = [DVec2; 2];

/// What of the slanted lines is nearer to one corner of the grid than to any other.
#[derive(Default)]
struct Near {
    segments: Vec<Segment>,
    /// Where they end or turn sharply.
    tips: Vec<DVec2>,
    /// Where they pass between two centres, onto an edge that ends here.
    crossings: Vec<DVec2>,
}

#[derive(Default)]
pub(super) struct Slants {
    edges: BTreeSet<Side>,
    corners: FxHashMap<Cell, Near>,
    work: f64,
}

impl Slants {
    /// Takes the slanted parts of `line`, and says for each of its segments whether it is one.
    pub fn add(&mut self, size: Size, line: &[DVec2]) -> Vec<bool> {
        let segments: Vec<Segment> = line.array_windows().copied().collect();
        let is_loop = line.first() == line.last();
        let way = |nth: usize| (segments[nth][1] - segments[nth][0]).normalize_or_zero();
        let add = |nth: usize| {
            let before = nth.checked_sub(1).or(is_loop.then(|| segments.len() - 1));
            let after = Some(nth + 1).filter(|&it| it < segments.len()).or(is_loop.then_some(0));
            let turns = [before, after].map(|other| other.map_or(0.0, |it| way(it).dot(way(nth))));
            let is_square = |nth: usize| way(nth).abs().min_element() < SQUARE_SLOPE;
            let slants = |(other, turn): (Option<usize>, f64)| {
                turn > RIGHT_ANGLE && other.is_some_and(|other| !is_square(other))
            };
            if is_square(nth) && ![before, after].into_iter().zip(turns).any(slants) {
                return false;
            }
            self.work += 1.0 + snapping::cost(size, segments[nth]);
            self.work <= MAX_WORK && {
                self.add_segment(size, segments[nth], turns.map(|turn| turn < SHARP));
                true
            }
        };
        (0..segments.len()).map(add).collect()
    }

    fn add_segment(&mut self, size: Size, segment: Segment, are_tips: [bool; 2]) {
        for (end, is_tip) in segment.into_iter().zip(are_tips) {
            if snapping::is_inside(size, end) {
                let near = self.corners.entry(snapping::corner_at(end)).or_default();
                near.segments.push(segment);
                near.tips.extend(is_tip.then_some(end));
            }
        }
        for side in snapping::edges(size, segment) {
            let (edge, [from, to]) = (Curve::of(side), segment);
            let share = (edge.point(0.5) - from).dot(edge.chord()) / (to - from).dot(edge.chord());
            for corner in side.corners() {
                let near = self.corners.entry(corner).or_default();
                near.segments.push(segment);
                near.crossings.push(from.lerp(to, share.clamp(0.0, 1.0)));
            }
            self.edges.insert(side);
        }
    }

    pub fn bend(&self, grid: &mut Grid) {
        let places =
            FxHashMap::from_iter(self.corners.keys().map(|&it| (it, self.place(grid, it))));
        for &side in &self.edges {
            let chord = Curve::straight(side.corners().map(|corner| places[&corner]));
            let segments = side.corners().map(|corner| &self.corners[&corner].segments);
            let middle = chord.point(0.5);
            let bulge = (nearest(segments.into_iter().flatten(), middle) - middle).dot(chord.out());
            let bulge = if bulge.abs() < LEAST_BULGE { 0.0 } else { bulge };
            grid.set_bend(side, Bend::between(side, chord.ends, bulge));
        }
    }

    /// Where the north-west corner of `corner` is drawn.
    fn place(&self, grid: &Grid, corner: Cell) -> DVec2 {
        let (Near { segments, tips, crossings }, square) =
            (&self.corners[&corner], corner.corner());
        let mean = crossings.iter().sum::<DVec2>() / crossings.len().max(1) as f64;
        let tip = tips.iter().min_by(|a, b| a.distance(mean).total_cmp(&b.distance(mean)));
        let at = tip.copied().unwrap_or_else(|| nearest(segments.iter(), mean));
        // It stays on the line of a square wall.
        let is_square_wall = |side: &Side| {
            let edge = grid.edge(side.cell, side.direction);
            let is_slanted = self.edges.contains(side) || self.edges.contains(&side.flipped());
            edge.is_wall() && !edge.is_window() && !is_slanted
        };
        let walls = Side::leaving(corner).into_iter().filter(is_square_wall);
        square + walls.fold(at - square, |shift, side| shift.project_onto(Curve::of(side).chord()))
    }
}

/// The point of `segments` that is nearest to `at`.
fn nearest<'a>(segments: impl Iterator<Item = &'a Segment>, at: DVec2) -> DVec2 {
    let points = segments.map(|&[from, to]| {
        from.lerp(to, ((at - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0))
    });
    points.min_by(|a, b| a.distance(at).total_cmp(&b.distance(at))).unwrap_or(at)
}
