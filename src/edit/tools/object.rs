//! Draws objects, and selects, moves and resizes them.

use glam::DVec2;

use super::ToolDefinition;
use crate::dungeon::{Dungeon, LayerContent, Object, ObjectShape, PlacedObject, rounded};
use crate::edit::layering::open_layer;
use crate::edit::stroke::{Stroke, ToolContext};
use crate::edit::{HighlightKind, ObjectMode, Options, Pointer, Refusal};
use crate::grid::LayerId;

/// How near to a handle or a line, in cells, the pointer means it.
const REACH: f64 = 0.2;
/// Places are rounded to this share of a cell, or with Shift to a half.
const STEP: f64 = 1.0 / 32.0;

pub(super) const TOOL: ToolDefinition = ToolDefinition {
    title: "Object",
    icon: "SHAPES",
    key: 'Y',
    hint: "Click an object, and drag it or a corner. Ctrl copies, Shift snaps, and right-click removes.",
    shaped: false,
    step,
};

fn step(context: &ToolContext, stroke: &mut Stroke) -> Result<(), Refusal> {
    stroke.restart(context);
    stroke.highlight.kind = HighlightKind::Pick;
    let (mode, before) = (context.options.object_mode, &context.state.dungeon);
    match context.state.object.filter(|_| context.state.is_drawing) {
        // The last point has been placed.
        Some(_) if stroke.erases() => stroke.draft.is_drawing = false,
        Some(index) => {
            (stroke.name, stroke.hint) = (
                "Add point".into(),
                Some("Click to add a point. Right-click or Esc ends it.".into()),
            );
            let own = own_point(before, index, place(stroke.now))?;
            let points = stroke
                .draft
                .dungeon
                .object_mut(index)
                .and_then(Object::points_mut)
                .ok_or(Refusal::NothingThere)?;
            points.extend(
                Some(rounded(own))
                    .filter(|it| points.last() != Some(it) && points.len() < Object::MAX_POINTS),
            );
        }
        None if stroke.erases() => {
            let index = pointed_at(context, stroke.from).ok_or(Refusal::NothingThere)?;
            stroke.name = "Remove object".into();
            stroke.draft.dungeon.objects_mut().remove(index);
            stroke.draft.object = None;
        }
        None if mode == ObjectMode::Select => return select(context, stroke),
        None => return draw(context, stroke, mode),
    }
    Ok(())
}

fn exact(pointer: Pointer) -> DVec2 {
    DVec2::new(pointer.position.x.into(), pointer.position.y.into())
}

fn snapped(at: DVec2, pointer: Pointer) -> DVec2 {
    let step = if pointer.modifiers.shift { 0.5 } else { STEP };
    (at / step).round() * step
}

fn place(pointer: Pointer) -> DVec2 {
    snapped(exact(pointer), pointer)
}

/// A place on the grid in the units of the object at `index`.
fn own_point(dungeon: &Dungeon, index: usize, at: DVec2) -> Result<DVec2, Refusal> {
    let object = dungeon.object(index).ok_or(Refusal::NothingThere)?;
    Ok(dungeon.placed(object).to_grid().inverse().transform_point2(at))
}

/// The selected object if the pointer is on one of its handles, or else the smallest one there.
fn pointed_at(context: &ToolContext, pointer: Pointer) -> Option<usize> {
    let (dungeon, at) = (&context.state.dungeon, exact(pointer));
    let is_free = |object: &PlacedObject| {
        object.is_shown()
            && !object.is_locked()
            && object.point_levels().contains(&context.state.level)
    };
    let is_held = |&index: &usize| {
        dungeon
            .object(index)
            .map(|it| dungeon.placed(it))
            .filter(is_free)
            .is_some_and(|it| handle(it, at).is_some())
    };
    context.state.object.filter(is_held).or_else(|| smallest_hit(dungeon, at, is_free))
}

/// The smallest object that is shown under the pointer.
pub(super) fn area_at(dungeon: &Dungeon, pointer: Pointer) -> Option<usize> {
    let is_seen = |it: &PlacedObject| it.is_shown() && it.level == pointer.cell.level;
    smallest_hit(dungeon, exact(pointer), is_seen)
}

fn smallest_hit(
    dungeon: &Dungeon,
    at: DVec2,
    counts: impl Fn(&PlacedObject) -> bool,
) -> Option<usize> {
    let all = dungeon.placed_objects().enumerate().rev().filter(|(_, it)| counts(it));
    let hits = all.filter_map(|(index, it)| Some((index, area_if_hit(it, at)?)));
    hits.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}

/// The area of `object`, if `at` is within it or near its outline.
fn area_if_hit(object: PlacedObject, at: DVec2) -> Option<f64> {
    let (outline, is_line) = (object.outline(), matches!(object.shape, ObjectShape::Line(_)));
    let next =
        outline.iter().cycle().skip(1).take(outline.len().saturating_sub(is_line.into()).max(1));
    let sides = || outline.iter().zip(next.clone()).map(|(&a, &b)| (a - at, b - at));
    let is_near = sides().any(|(a, b)| {
        a.lerp(b, (-a.dot(b - a) / (b - a).length_squared().max(1e-12)).clamp(0.0, 1.0)).length()
            < REACH
    });
    let crossings = sides()
        .filter(|(a, b)| (a.y > 0.0) != (b.y > 0.0) && (a.perp_dot(*b) > 0.0) == (b.y > a.y));
    let area = if is_line { 0.0 } else { sides().map(|(a, b)| a.perp_dot(b)).sum::<f64>().abs() };
    (is_near || !is_line && crossings.count() % 2 == 1).then_some(area)
}

fn handle(object: PlacedObject, at: DVec2) -> Option<usize> {
    let near = object
        .handles()
        .into_iter()
        .map(|it| it.distance(at))
        .enumerate()
        .filter(|it| it.1 < REACH);
    near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(nth, _)| nth)
}

fn select(context: &ToolContext, stroke: &mut Stroke) -> Result<(), Refusal> {
    let (before, from) = (&context.state.dungeon, exact(stroke.from));
    let found = pointed_at(context, stroke.from)
        .and_then(|index| Some((index, before.placed(before.object(index)?))));
    if stroke.button.is_none() {
        stroke.hint = found.map(|(_, it)| format!("{}. {}", it.title(), TOOL.hint));
        return Ok(());
    }
    (stroke.draft.object, stroke.inspects) = (found.map(|it| it.0), found.is_some());
    let by = snapped(exact(stroke.now) - from, stroke.now);
    // A click that slips a little moves nothing.
    stroke.moved |= by.length() > REACH / 2.0;
    let Some((index, object)) = found.filter(|_| stroke.moved) else { return Ok(()) };
    let mut new = object.object.clone();
    match handle(object, from).filter(|_| context.state.object == Some(index)) {
        Some(nth) => {
            (stroke.name, new) =
                ("Resize object".into(), object.with_handle_at(nth, place(stroke.now)))
        }
        None => (stroke.name, new.at) = ("Move object".into(), rounded(DVec2::from(new.at) + by)),
    }
    let dungeon = &mut stroke.draft.dungeon;
    if stroke.from.modifiers.command {
        (stroke.name, stroke.draft.object) =
            ("Duplicate object".into(), Some(dungeon.objects().len()));
        dungeon.push_objects([new]);
    } else {
        dungeon.objects_mut()[index] = new.into();
    }
    Ok(())
}

/// The chosen layer if it holds objects, or else the highest open one that is only decoration, or a new one.
fn object_layer(context: &ToolContext, dungeon: &mut Dungeon) -> Result<LayerId, Refusal> {
    let before = &context.state.dungeon;
    let layers = || before.layers().iter().filter(|it| it.holds_objects());
    if let Some(chosen) = layers().find(|it| Some(it.id) == context.options.layer) {
        return open_layer(before, chosen);
    }
    let own = layers()
        .filter(|it| !it.guessed && it.role == Default::default() && !before.is_label_layer(it))
        .rev()
        .find_map(|it| open_layer(before, it).ok());
    own.or_else(|| dungeon.add_layer("Objects", LayerContent::Objects { in_order: false }))
        .ok_or(Refusal::TooManyLayers)
}

fn draw(context: &ToolContext, stroke: &mut Stroke, mode: ObjectMode) -> Result<(), Refusal> {
    let (from, to) = (place(stroke.from), place(stroke.now));
    let (shape, hint) = match mode {
        ObjectMode::Select | ObjectMode::Point => (ObjectShape::Point, "Click to place a point."),
        ObjectMode::Rectangle => (ObjectShape::Rectangle, "Drag to draw a rectangle. Shift snaps."),
        ObjectMode::Ellipse => (ObjectShape::Ellipse, "Drag to draw an ellipse. Shift snaps."),
        ObjectMode::Polygon => {
            (ObjectShape::Polygon(vec![[0.0; 2]]), "Click each corner of a polygon.")
        }
        ObjectMode::Line => (ObjectShape::Line(vec![[0.0; 2]]), "Click each point of a line."),
        ObjectMode::Text => (ObjectShape::Text(String::new()), "Click to place a text."),
        ObjectMode::Picture => (
            ObjectShape::Picture(context.options.kind.clone()),
            "Click to place what is chosen in the palette.",
        ),
    };
    stroke.hint = Some(hint.into());
    if stroke.button.is_none() && mode != ObjectMode::Picture {
        return Ok(());
    }
    let dungeon = &mut stroke.draft.dungeon;
    let is_dragged = matches!(
        mode,
        ObjectMode::Rectangle | ObjectMode::Ellipse | ObjectMode::Polygon | ObjectMode::Line
    );
    let mut object = Object::new(object_layer(context, dungeon)?, shape, [0.0; 2]);
    object.level = context.state.level;
    let to_own = dungeon.placed(&object).to_grid().inverse();
    let (mut corner, run) =
        (if is_dragged { from } else { to }, to_own.transform_vector2(to - from));
    match mode {
        ObjectMode::Rectangle | ObjectMode::Ellipse => {
            let run = if run.abs().min_element() < REACH / 2.0 { DVec2::ONE } else { run };
            corner += to_own.inverse().transform_vector2(run.min(DVec2::ZERO));
            object.size = rounded(run.abs());
        }
        ObjectMode::Text => object.size = [3.0, 1.0],
        _ => object
            .points_mut()
            .into_iter()
            .for_each(|points| points.extend((run.length() > REACH).then(|| rounded(run)))),
    }
    // A picture stands on the pointer, and the layer may have an offset.
    let placed = dungeon.placed(&object);
    let own_place =
        if mode == ObjectMode::Picture { placed.middle() } else { placed.to_grid().translation };
    object.at = rounded(corner - own_place);
    stroke.name = format!("Draw {}", object.title().to_lowercase());
    (stroke.draft.object, stroke.draft.is_drawing) =
        (Some(dungeon.objects().len()), !object.points().is_empty());
    stroke.options = Some(Options { layer: Some(object.layer), ..context.options.clone() });
    stroke.inspects = true;
    dungeon.push_objects([object]);
    Ok(())
}
