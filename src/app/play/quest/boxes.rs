//! Keeps the boxes on the screen off the actors. A floating box goes to the nearest free place.
//! Every other box is docked: the camera keeps the fight clear of it, and it fades over anyone else.

use egui::epaint::shape_transform::adjust_colors;
use egui::layers::ShapeIdx;
use egui::{Align2, Area, Context, Id, IdMap, LayerId, Order, Pos2, Rect, Vec2};

use super::clearance::{hull, is_clear, nearest_shift, overlaps};
use crate::app::play::layout;

/// Between a floating box and whatever it gives way to.
const GAP: f32 = 6.0;
/// How much farther a box goes to be outside the fight, and not only between its actors.
const DETOUR: f32 = 80.0;
const FADED_OPACITY: f32 = 0.3;
const FADE_SECONDS: f32 = 0.3;

pub struct Boxes {
    screen: Rect,
    /// Where the actors and the marked cells are, and where they are about to be.
    actors: Vec<Rect>,
    docked: IdMap<Dock>,
    floating: IdMap<Option<Placement>>,
    /// The floating boxes of this frame so far.
    placed: Vec<Rect>,
}

struct Dock {
    last: Rect,
    /// All that it has taken since it appeared, so that a bar which shrinks for the monsters' turn
    /// keeps its room.
    most: Rect,
}

struct Placement {
    at: Pos2,
    shift: Vec2,
}

impl Boxes {
    pub fn new() -> Self {
        let (docked, floating) = Default::default();
        Self { screen: Rect::NOTHING, actors: Vec::new(), docked, floating, placed: Vec::new() }
    }

    /// Notes where the docked boxes are. Call it once in every frame, before any box floats.
    pub fn measure(&mut self, ctx: &Context) {
        let mut before = std::mem::take(&mut self.docked);
        if std::mem::replace(&mut self.screen, ctx.content_rect()) != self.screen {
            before.clear();
        }
        for (id, rect) in shown(ctx).into_iter().filter(|it| !self.floating.contains_key(&it.0)) {
            let mut dock =
                before.remove(&id).unwrap_or(Dock { last: Rect::NOTHING, most: Rect::NOTHING });
            // For a frame after it has changed its size, a box is out of place.
            if std::mem::replace(&mut dock.last, rect) == rect {
                dock.most |= rect;
            }
            self.docked.insert(id, dock);
        }
        self.placed.clear();
    }

    pub fn docked(&self) -> Vec<Rect> {
        self.docked.values().map(|it| it.most).filter(Rect::is_positive).collect()
    }

    pub fn keep_off(&mut self, actors: Vec<Rect>) {
        self.actors = actors;
    }

    /// The area of a box that would have its `pivot` at `at`. It goes outside the fight if it can,
    /// and stays where it is until someone comes there.
    pub fn float(&mut self, ctx: &Context, name: &str, pivot: Align2, at: Pos2) -> Area {
        self.place(ctx, Id::new(name), (pivot, at), &[hull(&self.actors)], &[])
    }

    /// The area of a box that goes as near to `pointer` as it can.
    pub fn beside(&mut self, ctx: &Context, name: &str, pointer: Pos2) -> Area {
        let spot = Rect::from_center_size(pointer, Vec2::splat(32.0));
        self.place(
            ctx,
            Id::new(name),
            (Align2::LEFT_TOP, spot.max + Vec2::splat(GAP)),
            &[],
            &[spot],
        )
    }

    /// It is kept off `shunned` if there is room near by, and off `barred` as off other boxes.
    fn place(
        &mut self,
        ctx: &Context,
        id: Id,
        (pivot, at): (Align2, Pos2),
        shunned: &[Rect],
        barred: &[Rect],
    ) -> Area {
        let size = ctx.memory(|it| it.area_rect(id)).map_or(Vec2::ZERO, |it| it.size());
        let (wish, bounds) = (pivot.anchor_size(at, size), self.screen.shrink(layout::margin(ctx)));
        let boxes = [&self.docked(), &self.placed, barred].concat();
        let all = [&boxes, &self.actors[..]].concat();
        let was_shown = ctx.memory(|it| it.areas().is_visible(&LayerId::new(Order::Middle, id)));
        let last =
            self.floating.get(&id).and_then(Option::as_ref).filter(|it| was_shown && it.at == at);
        // One that has grown is kept inside the screen, and else where it was.
        let kept = last.and_then(|it| nearest_shift(&[wish], &[], bounds, it.shift));
        let clear_of = |obstacles: &[Rect]| {
            let obstacles = obstacles.iter().filter(|it| it.is_positive());
            let obstacles = Vec::from_iter(obstacles.map(|it| it.expand(GAP)));
            nearest_shift(&[wish], &obstacles, bounds, Vec2::ZERO)
        };
        let shift =
            kept.filter(|&by| is_clear(&[wish.translate(by)], &all, bounds)).or_else(|| {
                let Some(near) = clear_of(&all) else { return clear_of(&boxes) };
                let outside = clear_of(&[&all, shunned].concat());
                outside.filter(|it| it.length() < near.length() + DETOUR).or(Some(near))
            });
        let shift = shift.unwrap_or_default();
        // Until it has been measured, its place means nothing.
        self.floating.insert(id, (size != Vec2::ZERO).then_some(Placement { at, shift }));
        self.placed.push(wish.translate(shift));
        Area::new(id).pivot(pivot).fixed_pos(at + shift)
    }

    /// Lets `actors` be seen through the docked boxes that they are behind. Call it after those
    /// have been drawn.
    pub fn fade_over(&self, ctx: &Context, actors: &[Rect]) {
        let pointer = ctx.pointer_hover_pos();
        for (id, rect) in shown(ctx).into_iter().filter(|(id, _)| self.docked.contains_key(id)) {
            let hides = actors.iter().any(|&it| overlaps(it.scale_from_center(0.5), rect));
            let fades = hides && !pointer.is_some_and(|at| rect.contains(at));
            let faded = ctx.animate_bool_with_time(id.with("fades"), fades, FADE_SECONDS);
            if faded > 0.0 {
                fade(ctx, id, egui::lerp(1.0..=FADED_OPACITY, faded));
            }
        }
    }
}

/// Every box that is over the map, but for menus and notices.
pub fn shown(ctx: &Context) -> Vec<(Id, Rect)> {
    ctx.memory(|memory| {
        let layers = memory.areas().visible_layer_ids().into_iter();
        let layers = layers.filter(|it| it.order == Order::Middle);
        layers.filter_map(|it| Some((it.id, memory.area_rect(it.id)?))).collect()
    })
}

fn fade(ctx: &Context, id: Id, opacity: f32) {
    ctx.graphics_mut(|layers| {
        let shapes = layers.entry(LayerId::new(Order::Middle, id));
        for index in 0..shapes.next_idx().0 {
            shapes.mutate_shape(ShapeIdx(index), |it| {
                adjust_colors(&mut it.shape, move |colour| {
                    if *colour != egui::Color32::PLACEHOLDER {
                        *colour = colour.gamma_multiply(opacity);
                    }
                });
            });
        }
    });
}
