//! Routes on the plan: a coloured line, with a dot where it starts and arrows along it.

use kurbo::{Affine, BezPath, Circle, Point};

use super::canvas::Canvas;
use super::drawing::{INK, Paint};
use super::{bounds, middle};
use crate::grid::{Area, Cell, Colour};
use crate::path::{Leg, Route, Trace};

const WIDTH: f64 = 3.0;
/// In points.
const MIN_WIDTH: f64 = 1.0;
/// From one dash of a jump to the next, in widths.
const DASH_PERIOD: f64 = 3.5;
const STEPS_BETWEEN_ARROWS: f64 = 5.0;

/// The part of `route` that is in `area`, for a map that will be drawn at `scale`.
pub fn draw(map: &mut dyn Canvas, route: &Route, trace: &Trace, area: Area, scale: f64) {
    let (width, colour) = (WIDTH.max(MIN_WIDTH / scale), route.colour);
    for gate in [route.start, route.end].into_iter().flatten() {
        if gate.intersection(area).is_some() {
            let outline = bounds(gate).inset(-3.0).to_rounded_rect(6.0);
            map.shape(outline, Paint::line(colour, 0.7 * width));
        }
    }
    let steps = trace.legs().iter().flat_map(Leg::steps_on_foot);
    let (count, every) = (steps.clone().count(), (STEPS_BETWEEN_ARROWS * width / WIDTH) as usize);
    let steps = (1..).zip(steps).filter(|(_, ends)| ends.iter().any(|&it| area.contains(it)));
    let steps = steps.map(|(number, ends)| (number, ends.map(middle)));
    line(map, steps.clone().map(|(_, ends)| ends), colour, width);
    for (_, ends) in steps.filter(|&(number, _)| (count - number) % every == 0) {
        arrow(map, ends, colour, width);
    }
    for ends in trace.legs().iter().flat_map(Leg::jumps) {
        jump(map, ends, area, colour, width);
    }
    for (index, leg) in trace.legs().iter().enumerate() {
        let from = leg.cells().first().copied().unwrap_or(leg.from());
        if area.contains(from) {
            let radius = if index == 0 { 2.2 } else { 1.2 } * width;
            map.shape(Circle::new(middle(from), radius), outlined(colour, width));
        }
    }
}

/// A ring at each end of a jump by teleporter, and dashes between them if both are in `area`.
fn jump(map: &mut dyn Canvas, ends: [Cell; 2], area: Area, colour: Colour, width: f64) {
    if ends.iter().all(|&end| area.contains(end)) {
        let [from, to] = ends.map(middle);
        let count = (from.distance(to) / (DASH_PERIOD * width)).ceil();
        let dash = |nth| [0.3, 0.7].map(|part| from.lerp(to, (f64::from(nth) + part) / count));
        line(map, (0..count as u32).map(dash), colour, 0.5 * width);
    }
    for end in ends.into_iter().filter(|&end| area.contains(end)) {
        let ring = Circle::new(middle(end), 2.6 * width);
        map.shape(ring, Paint::line(INK, 1.1 * width));
        map.shape(ring, Paint::line(colour, 0.6 * width));
    }
}

/// A dark edge keeps a pale colour in sight, and on paper with no colour.
pub fn line(
    canvas: &mut dyn Canvas,
    steps: impl Iterator<Item = [Point; 2]> + Clone,
    colour: Colour,
    width: f64,
) {
    canvas.lines(steps.clone(), Paint::line(INK, 1.7 * width));
    canvas.lines(steps, Paint::line(colour, width));
}

pub fn arrow(canvas: &mut dyn Canvas, [from, to]: [Point; 2], colour: Colour, width: f64) {
    let mut head = BezPath::new();
    head.move_to((0.0, 0.0));
    head.line_to((-3.8, -2.0));
    head.line_to((-3.8, 2.0));
    head.close_path();
    let turn = Affine::rotate((to - from).atan2());
    let place = Affine::translate(to.to_vec2()) * turn * Affine::scale(width);
    canvas.shape(place * Affine::translate((0.9, 0.0)) * head, outlined(colour, width));
}

fn outlined(colour: Colour, width: f64) -> Paint {
    Paint::line(INK, width / 4.0).filled(colour)
}
