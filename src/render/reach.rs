//! How far a picture reaches from its cell, found without drawing it, so that no image cuts it off.

use glam::{IVec2, Vec2, Vec3};

use super::art::{shown_bounds, thickness};
use super::projection::{Bounds, CELL, Lens};
use crate::catalog::{Catalog, Definition, FrameTable, Group, Shape, Sprite};
use crate::grid::Kind;

/// The pixels that any frame of `kind` could cover in the isometric view of `lens`, from the middle
/// of any of its cells, if it is drawn from a picture.
pub(crate) fn picture_reach(catalog: &Catalog, kind: &Kind, lens: Lens) -> Option<Bounds> {
    let entry = catalog.drawn_as(catalog.get(kind.name())?);
    let (definition, frames) = (entry.definition(), entry.frames()?);
    let sprite = definition.look.sprite()?;
    let [min, max] = match sprite.shape {
        Shape::Texture => textured_box(definition, lens),
        _ => drawn_frames(sprite, frames, lens)?,
    };
    // Its middle may be on an edge, or between its cells.
    let cells = definition.footprint.across + definition.footprint.along - 2;
    let is_astride = definition.group.zone().is_none() && sprite.shape != Shape::WallTile;
    let [side, front, up] = definition.offset.map(f32::from);
    let plan =
        f32::from(cells + u8::from(is_astride)) * CELL as f32 / 2.0 + side.abs() + front.abs();
    let slack = Vec2::new(plan, plan / 2.0) * lens.stretch() + f32::from(sprite.outlined);
    let lift = Vec2::Y * up * lens.stretch();
    let (min, max) = (min - slack - lift, max + slack - lift);
    let skirt = f32::from(sprite.sides.is_some()) * CELL as f32 * lens.stretch().y;
    Some(Bounds {
        min: min.floor().as_ivec2(),
        max: max.max(Vec2::new(max.x, skirt)).ceil().as_ivec2(),
    })
}

fn textured_box(definition: &Definition, lens: Lens) -> [Vec2; 2] {
    let Definition { group, footprint, height, .. } = *definition;
    let cells = |count: u8| f32::from(count) * CELL as f32;
    let thick = f32::from(thickness(definition));
    let plan = match group.zone() {
        Some(_) => Vec2::new(cells(footprint.across), cells(footprint.along)),
        None => Vec2::new(cells(footprint.across) + thick, thick),
    };
    let high = if group == Group::Floor {
        0.0
    } else if height == 0 {
        CELL as f32
    } else {
        height.into()
    };
    let (min, max) = ((-plan / 2.0).extend(0.0), (plan / 2.0).extend(high));
    let bounds = Bounds::of_box(min, max, |at: Vec3| lens.project(at));
    [bounds.min.as_vec2(), bounds.max.as_vec2()]
}

fn drawn_frames(sprite: &Sprite, frames: &FrameTable, lens: Lens) -> Option<[Vec2; 2]> {
    let anchor = IVec2::from(sprite.anchor.map(i32::from));
    let shown = (frames.frames.iter())
        .filter_map(|frame| Some(shown_bounds(frame, sprite)?.shifted(frame.offset - anchor)));
    let shown = shown.reduce(Bounds::union)?;
    let scale = sprite.span(lens.cell()).recip();
    // It may be mirrored, and an enlarged edge blends into the half pixel beyond it.
    let wide = shown.min.x.abs().max(shown.max.x.abs()) as f32;
    let blur = if sprite.smooth && scale.max_element() > 1.0 { 0.5 } else { 0.0 };
    let (min, max) = (Vec2::new(-wide, shown.min.y as f32), Vec2::new(wide, shown.max.y as f32));
    // One side of a tile may be moved across its cell to stand for the other.
    let is_moved = sprite.shape == Shape::WallTile && frames.has_turned_frames();
    let moved = Vec2::Y * f32::from(is_moved) * lens.cell().y / 2.0;
    Some([(min - blur) * scale - moved, (max + blur) * scale + moved])
}
