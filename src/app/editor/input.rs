//! Hands a frame's keys and pointer events on in the order that they came, since a slow frame can
//! hold a key, a whole drag and another key.

use egui::{Context, Event, Key, Response, Vec2};

use super::{EditorScreen, actions, clipboard};

/// How fast the arrow keys pan, in points a second, and how far one tap goes.
const PAN_SPEED: f32 = 900.0;
const PAN_TAP: f32 = 32.0;
const ARROWS: [(Key, Vec2); 4] = [
    (Key::ArrowLeft, Vec2::RIGHT),
    (Key::ArrowRight, Vec2::LEFT),
    (Key::ArrowUp, Vec2::DOWN),
    (Key::ArrowDown, Vec2::UP),
];

/// What has a claim on input before the map and the shortcuts do.
#[derive(Clone, Copy, Default)]
pub struct Claims {
    /// A text field has the keyboard.
    typing: bool,
    /// A menu or a dialog is open.
    covered: bool,
}

impl Claims {
    pub fn of(screen: &EditorScreen) -> Self {
        let ctx = &screen.ctx;
        let modal = ctx.memory(|memory| memory.top_modal_layer().is_some());
        Self {
            typing: ctx.text_edit_focused(),
            covered: modal || egui::Popup::is_any_open(ctx) || screen.has_dialog(),
        }
    }
}

/// Deals with this frame's events. `before` is from the last frame, because the key or the click
/// that closes a field or a menu belongs to it.
pub fn handle(screen: &mut EditorScreen, map: &Response, before: Claims) {
    let ctx = screen.ctx.clone();
    let now = Claims::of(screen);
    let mut covered = before.covered || now.covered;
    let mut typing = before.typing || now.typing;
    for event in ctx.input(|input| input.events.clone()) {
        for motion in screen.pointing.event(&event, map, covered, &screen.viewport) {
            super::canvas::perform(screen, motion);
            typing &= now.typing;
        }
        if let Event::Paste(text) = &event
            && screen.paste_frame == Some(ctx.cumulative_frame_nr())
        {
            // The menu or the finder that asked for it still has its claim.
            clipboard::paste(screen, text);
        } else if !covered {
            key(screen, &event, typing);
            covered = screen.has_dialog();
        }
    }
    if let Some(motion) =
        screen.pointing.end_of_frame(map, covered, &screen.viewport, &screen.editor)
    {
        super::canvas::perform(screen, motion);
    }
    if !covered && !ctx.egui_wants_keyboard_input() {
        pan(screen, &ctx);
    }
}

fn key(screen: &mut EditorScreen, event: &Event, typing: bool) {
    match *event {
        Event::Key { key, modifiers, repeat, pressed: true, .. } => {
            let action = actions::for_key(key, modifiers);
            let wanted = |action: &actions::Action| {
                (!repeat || action.repeats) && (!typing || action.works_while_typing)
            };
            action.filter(wanted).inspect(|action| action.run(screen));
        }
        _ if typing => {}
        Event::Cut => actions::CUT.run(screen),
        Event::Copy => actions::COPY.run(screen),
        Event::Paste(ref text) => clipboard::paste(screen, text),
        _ => {}
    }
}

fn pan(screen: &mut EditorScreen, ctx: &Context) {
    for (key, way) in ARROWS {
        let points = ctx.input(|input| match input.key_down(key) {
            _ if input.modifiers.any() => 0.0,
            true => PAN_SPEED * input.stable_dt.min(0.1),
            false => PAN_TAP * input.num_presses(key) as f32,
        });
        if points > 0.0 {
            screen.viewport.camera.pan((way * points * ctx.pixels_per_point()).into());
            ctx.request_repaint();
        }
    }
}
