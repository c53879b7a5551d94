//! Dispatches a frame's key and pointer events in the order that they came, since a slow frame can
//! hold a key, a whole drag and another key.

use egui::{Context, Event, Key, Response, Vec2};

use super::{EditorContext, actions, clipboard};

/// How fast the arrow keys pan, in points a second, and how far one tap goes.
const PAN_SPEED: f32 = 900.0;
const PAN_TAP: f32 = 32.0;
const ARROWS: [(Key, Vec2); 4] = [
    (Key::ArrowLeft, Vec2::RIGHT),
    (Key::ArrowRight, Vec2::LEFT),
    (Key::ArrowUp, Vec2::DOWN),
    (Key::ArrowDown, Vec2::UP),
];

/// Which widgets take input before the map and the shortcuts do.
#[derive(Clone, Copy, Default)]
pub struct InputCapture {
    /// A text field has the keyboard.
    typing: bool,
    /// A menu or a dialog is open.
    covered: bool,
}

impl InputCapture {
    pub fn of(cx: &EditorContext) -> Self {
        let ctx = &cx.egui;
        let modal = ctx.memory(|memory| memory.top_modal_layer().is_some());
        Self {
            typing: ctx.text_edit_focused(),
            covered: modal || egui::Popup::is_any_open(ctx) || cx.has_dialog(),
        }
    }
}

/// Handles this frame's events. `before` is from the last frame, because the key or the click
/// that closes a field or a menu belongs to it.
pub fn handle(cx: &mut EditorContext, map: &Response, before: InputCapture) {
    let ctx = cx.egui.clone();
    let now = InputCapture::of(cx);
    let mut covered = before.covered || now.covered;
    let mut typing = before.typing || now.typing;
    if cx.is_paused {
        return;
    }
    ctx.input_mut(|input| {
        // The text of a large clip is not copied, unless a field may want it too.
        let take = |event: &mut Event| match event {
            Event::Paste(text) if !covered && !typing => Event::Paste(std::mem::take(text)),
            _ => event.clone(),
        };
        cx.screen.unhandled.extend(input.events.iter_mut().map(take));
    });
    while !cx.is_busy()
        && let Some(event) = cx.screen.unhandled.pop_front()
    {
        for motion in cx.screen.pointer.event(&event, map, covered, &cx.screen.viewport) {
            super::canvas::apply_motion(cx, motion);
            typing &= now.typing;
        }
        // The menu or the finder that requested a paste still captures input.
        let is_requested = cx.screen.paste_frame == Some(ctx.cumulative_frame_nr());
        if is_requested && let Event::Paste(text) = event {
            clipboard::paste(cx, text);
        } else if !covered {
            key(cx, event, typing);
            covered = cx.has_dialog();
        }
    }
    if cx.is_busy() {
        return;
    }
    if let Some(motion) =
        cx.screen.pointer.end_of_frame(map, covered, &cx.screen.viewport, &cx.document.editor)
    {
        super::canvas::apply_motion(cx, motion);
    }
    if !covered && !ctx.egui_wants_keyboard_input() {
        pan(cx, &ctx);
    }
}

fn key(cx: &mut EditorContext, event: Event, typing: bool) {
    match event {
        Event::Key { key, modifiers, repeat, pressed: true, .. } => {
            let action = actions::for_key(key, modifiers);
            let wanted = |action: &actions::Action| {
                (!repeat || action.repeats) && (!typing || action.works_while_typing)
            };
            action.filter(wanted).inspect(|action| action.run(cx));
        }
        _ if typing => {}
        Event::Cut => actions::CUT.run(cx),
        Event::Copy => actions::COPY.run(cx),
        Event::Paste(text) => clipboard::paste(cx, text),
        _ => {}
    }
}

fn pan(cx: &mut EditorContext, ctx: &Context) {
    for (key, way) in ARROWS {
        let points = ctx.input(|input| match input.key_down(key) {
            _ if input.modifiers.any() => 0.0,
            true => PAN_SPEED * input.stable_dt.min(0.1),
            false => PAN_TAP * input.num_presses(key) as f32,
        });
        if points > 0.0 {
            cx.screen.viewport.pan(way * points);
            ctx.request_repaint();
        }
    }
}
