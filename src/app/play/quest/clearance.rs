//! Finds where rectangles can go on the screen without touching others. It places both the boxes
//! among the actors and, through the camera, the actors among the boxes.

use egui::{Rect, Vec2, vec2};

/// Rectangles that only share an edge, give or take rounding, don't overlap.
const SLACK: f32 = 0.25;

pub fn overlaps(one: Rect, other: Rect) -> bool {
    one.shrink(SLACK).intersects(other)
}

/// The least rectangle round all of `rects`.
pub fn hull(rects: &[Rect]) -> Rect {
    rects.iter().fold(Rect::NOTHING, |all, &it| all | it)
}

/// Whether all of `rects` are inside `bounds`, and none overlaps an obstacle.
pub fn is_clear(rects: &[Rect], obstacles: &[Rect], bounds: Rect) -> bool {
    let is_free = |&rect: &Rect| !obstacles.iter().any(|&it| overlaps(rect, it));
    rects.iter().all(|it| bounds.expand(SLACK).contains_rect(*it) && is_free(it))
}

/// The shift nearest to `wish` after which `rects` are [clear](is_clear), if there is one.
pub fn nearest_shift(rects: &[Rect], obstacles: &[Rect], bounds: Rect, wish: Vec2) -> Option<Vec2> {
    let whole = hull(rects);
    let between = |min: Vec2, max: Vec2| Rect::from_min_max(min.to_pos2(), max.to_pos2());
    let allowed = between(bounds.min - whole.min, bounds.max - whole.max);
    if rects.is_empty() || allowed.is_negative() {
        return None;
    }
    let pairs = rects
        .iter()
        .flat_map(|rect| obstacles.iter().map(|it| between(it.min - rect.max, it.max - rect.min)));
    let barred = Vec::from_iter(pairs.filter(|it| it.intersects(allowed)));
    // On each axis, the nearest free point is level with the wish or with an edge of what is barred.
    let [xs, ys] = [0, 1].map(|axis| {
        let edges = barred.iter().flat_map(|it| [it.min[axis], it.max[axis]]);
        let stops = [wish[axis]].into_iter().chain(edges);
        Vec::from_iter(stops.map(|it| it.max(allowed.min[axis]).min(allowed.max[axis])))
    });
    let (mut nearest, mut least) = (None, f32::INFINITY);
    for shift in xs.iter().flat_map(|&x| ys.iter().map(move |&y| vec2(x, y))) {
        let distance = (shift - wish).length_sq();
        let is_barred = |it: &Rect| it.shrink(SLACK / 2.0).contains(shift.to_pos2());
        if distance < least && !barred.iter().any(is_barred) {
            (nearest, least) = (Some(shift), distance);
        }
    }
    nearest
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;
    use crate::random::scramble;

    #[test]
    fn the_shift_is_clear_and_no_whole_shift_that_is_clear_is_nearer() {
        let bounds = Rect::from_min_max(pos2(0.0, 0.0), pos2(24.0, 18.0));
        let mut outcomes = [0; 2];
        for seed in 0..120 {
            let rect = |index: u64| {
                let [x, y, width, height, ..] = scramble(seed * 16 + index).to_le_bytes();
                let size = vec2((1 + width % 9).into(), (1 + height % 7).into());
                Rect::from_min_size(pos2((x % 20).into(), (y % 15).into()), size)
            };
            let (rects, obstacles) = ([0, 1].map(rect), [2, 3, 4, 5, 6, 7, 8].map(rect));
            let fits = |by: &Vec2| is_clear(&rects.map(|it| it.translate(*by)), &obstacles, bounds);
            let all =
                (-24..=24_i8).flat_map(|x| (-18..=18_i8).map(move |y| vec2(x.into(), y.into())));
            let least = all.filter(fits).map(Vec2::length_sq).reduce(f32::min);
            let found = nearest_shift(&rects, &obstacles, bounds, Vec2::ZERO);
            assert_eq!(found.filter(fits).map(Vec2::length_sq), least, "seed {seed}");
            assert_eq!(found.is_some(), least.is_some(), "seed {seed}");
            outcomes[usize::from(found.is_some())] += 1;
        }
        assert!(outcomes.iter().all(|&it| it > 5), "{outcomes:?}");
    }
}
