//! How a game's panels are arranged: in full for a mouse and a large window, and otherwise lean,
//! with buttons that a finger can hit.

use egui::{Context, Ui, Vec2, vec2};

use super::touch;

/// The side of a button for a finger, in points.
pub const FINGER: f32 = 48.0;
/// A window that is less than this either way has no room for the full panels.
const SMALL: Vec2 = vec2(780.0, 480.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arrangement {
    Full,
    /// A tablet, or a phone on its side. The bottom's panels are side by side.
    Wide,
    /// An upright phone. The bottom's panels are stacked, and the controls run down the right.
    Narrow,
}

impl Arrangement {
    pub fn of(ctx: &Context) -> Self {
        match () {
            () if ctx.content_rect().width() < SMALL.x => Self::Narrow,
            () if is_small(ctx) || touch::is_used(ctx) => Self::Wide,
            () => Self::Full,
        }
    }
}

pub fn is_compact(ctx: &Context) -> bool {
    Arrangement::of(ctx) != Arrangement::Full
}

pub fn is_narrow(ctx: &Context) -> bool {
    Arrangement::of(ctx) == Arrangement::Narrow
}

pub fn is_short(ctx: &Context) -> bool {
    ctx.content_rect().height() < SMALL.y
}

pub fn is_small(ctx: &Context) -> bool {
    ctx.content_rect().width() < SMALL.x || is_short(ctx)
}

/// The room between a panel and the window's edge.
pub fn margin(ctx: &Context) -> f32 {
    if is_compact(ctx) { 4.0 } else { 12.0 }
}

/// `wanted`, or what the window has room for inside a frame with `padding` at each side.
pub fn width(ctx: &Context, wanted: f32, padding: f32) -> f32 {
    wanted.min(ctx.content_rect().width() - 2.0 * (padding + 1.0 + margin(ctx))).max(0.0)
}

/// The height that is free between the panels at the top and `floor` points from the bottom.
pub fn height_above(ctx: &Context, floor: f32) -> f32 {
    let top = match Arrangement::of(ctx) {
        Arrangement::Full => 0.0,
        Arrangement::Wide => 110.0,
        Arrangement::Narrow => 8.0 * FINGER,
    };
    (ctx.content_rect().height() - top - floor).max(2.0 * FINGER)
}

/// What notices leave free over the lean panels, so as not to cover a hint.
pub fn hint_height(ctx: &Context) -> f32 {
    if is_compact(ctx) { 56.0 } else { 0.0 }
}

/// A button's side or height: `usual`, or enough for a finger.
pub fn target(ctx: &Context, usual: f32) -> f32 {
    if is_compact(ctx) { usual.max(FINGER) } else { usual }
}

/// Makes the buttons of `ui` high enough for a finger, if the panels are lean.
pub fn pad_buttons(ui: &mut Ui) {
    if is_compact(ui) {
        ui.spacing_mut().button_padding = vec2(12.0, 15.5);
    }
}

/// A page of `words` and then `buttons` about `state`. In a short window they are side by side.
pub fn page<S, R>(
    ui: &mut Ui,
    state: &mut S,
    words: impl FnOnce(&S, &mut Ui),
    buttons: impl FnOnce(&mut S, &mut Ui) -> R,
) -> R {
    if !is_short(ui) {
        words(state, ui);
        return buttons(state, ui);
    }
    ui.spacing_mut().item_spacing.x = 20.0;
    ui.columns_const(|[left, right]| {
        words(state, left);
        buttons(state, right)
    })
}
