//! Touch screens. A finger on the map makes gestures, and the mouse's code never sees it. A finger
//! on a panel is a pointer, whichever events the browser or the window system made of it.

mod fingers;

use egui::{Context, Event, PointerButton, Pos2, RawInput, Rect, TouchPhase, Ui};

use super::layout;
use crate::app::viewport::Viewport;
use fingers::{Fingers, Gesture};

/// What one finger on the map asks for, in the place of a mouse.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finger {
    pub at: Pos2,
    /// Otherwise it is held there, which is like hovering.
    pub is_tap: bool,
}

/// Pans and zooms `viewport` as the fingers ask. Call it once in every frame, after `allocate`.
pub fn steer(ui: &Ui, viewport: &mut Viewport) -> Option<Finger> {
    viewport.fit_screen(layout::is_small(ui));
    let mut finger = None;
    for gesture in claim(ui, viewport.rect()) {
        match gesture {
            Gesture::Tap(at) => finger = Some(Finger { at, is_tap: true }),
            Gesture::Hold(at) => finger = finger.or(Some(Finger { at, is_tap: false })),
            Gesture::Pan(by) => viewport.pan(by),
            Gesture::Pinch { about, factor } => viewport.pinch(about, factor),
        }
    }
    finger
}

/// What a screen with no map calls instead of [`steer`].
pub fn without_map(ctx: &Context) {
    claim(ctx, Rect::NOTHING);
}

fn claim(ctx: &Context, map: Rect) -> Vec<Gesture> {
    with_input(ctx, |input| {
        input.map = Some(map);
        std::mem::take(&mut input.fingers.gestures)
    })
}

/// Whether the screen has been touched since the mouse was last used.
pub fn is_latest(ctx: &Context) -> bool {
    with_input(ctx, |input| input.is_latest)
}

/// The same, but only once the first finger has lifted, so that nothing moves under it.
pub fn is_used(ctx: &Context) -> bool {
    with_input(ctx, |input| input.is_used)
}

/// `text`, which tells of clicks, in the words for the device in use.
pub fn worded(ctx: &Context, text: &str) -> String {
    match is_used(ctx) {
        true => text.replace("Click", "Tap").replace("click", "tap"),
        false => text.to_owned(),
    }
}

fn with_input<R>(ctx: &Context, read: impl FnOnce(&mut TouchInput) -> R) -> R {
    read(&mut ctx.plugin_or_default::<TouchInput>().lock())
}

/// Rewrites each frame's input before egui reads it.
#[derive(Default)]
struct TouchInput {
    fingers: Fingers,
    /// Where the map was in the last frame. With no game on the screen, input is left as it is.
    map: Option<Rect>,
    /// A press that may yet turn out to be a finger's, and what came after it.
    delayed: Vec<Event>,
    is_latest: bool,
    is_used: bool,
}

impl egui::Plugin for TouchInput {
    fn debug_name(&self) -> &'static str {
        "touch"
    }

    fn setup(&mut self, ctx: &Context) {
        self.is_used = ctx.input(|input| input.has_touch_screen());
        self.is_latest = self.is_used;
    }

    fn input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        let (map, waited) = (self.map.take(), self.delayed.len());
        input.events.splice(..0, self.delayed.drain(..));
        self.fingers.gestures.clear();
        let has = |is_one: fn(&Event) -> bool| input.events.iter().any(is_one);
        let is_touched = self.fingers.are_down() || has(|it| matches!(it, Event::Touch { .. }));
        if !is_touched {
            if map.is_some() {
                self.delay_press(ctx, &mut input.events, waited);
            }
            let is_mouse = |it: &Event| matches!(it, Event::PointerMoved(_)) || is_button(it, true);
            self.is_latest &= !input.events.iter().any(is_mouse);
            self.is_used = self.is_latest;
            return;
        }
        self.is_latest = true;
        let begins = has(|it| matches!(it, Event::Touch { phase: TouchPhase::Start, .. }));
        if self.fingers.are_down() || begins && map.is_some() {
            self.translate(ctx, input, map.unwrap_or(Rect::NOTHING));
        }
    }
}

impl TouchInput {
    /// A browser tells of a finger as a press, and only in the next frame as a touch. A mouse
    /// presses where it already is, so any other press waits for that frame.
    fn delay_press(&mut self, ctx: &Context, events: &mut Vec<Event>, waited: usize) {
        let mut pointer = ctx.input(|input| input.pointer.latest_pos());
        let first = events.iter().enumerate().position(|(index, event)| {
            let before = pointer;
            if let Event::PointerMoved(pos) | Event::PointerButton { pos, .. } = *event {
                pointer = Some(pos);
            }
            index >= waited && is_button(event, true) && before != pointer
        });
        if let Some(first) = first {
            self.delayed = events.split_off(first);
        }
    }

    /// Puts the pointer events that `fingers` makes in the place of those that came with the touches.
    fn translate(&mut self, ctx: &Context, input: &mut RawInput, map: Rect) {
        let now = input.time.unwrap_or(ctx.input(|it| it.time) + f64::from(input.predicted_dt));
        let is_free = ctx.memory(|it| it.top_modal_layer().is_none());
        let is_on_map = |at| {
            let is_bare = ctx.layer_id_at(at).is_none_or(|it| it.order == egui::Order::Background);
            is_free && is_bare && map.contains(at)
        };
        // A browser tells of the lift a frame early too.
        let is_lifting = input.events.iter().any(|it| is_button(it, false));
        for event in std::mem::take(&mut input.events) {
            match event {
                Event::PointerMoved(_) | Event::PointerButton { .. } | Event::PointerGone => {
                    continue;
                }
                Event::Touch { id, phase: TouchPhase::Start, pos, .. } => {
                    self.fingers.press(id, pos, now, is_on_map(pos));
                }
                Event::Touch { id, phase: TouchPhase::Move, pos, .. } => {
                    self.fingers.slide(id, pos)
                }
                Event::Touch { id, phase, .. } => self.fingers.lift(id, phase == TouchPhase::End),
                Event::WindowFocused(false) => self.fingers.cancel_all(),
                _ => {}
            }
            input.events.push(event);
        }
        if !is_lifting {
            self.fingers.wait(now);
        }
        input.events.append(&mut self.fingers.pointer_events);
    }
}

fn is_button(event: &Event, is_down: bool) -> bool {
    matches!(*event, Event::PointerButton { button: PointerButton::Primary, pressed, .. } if pressed == is_down)
}
