//! Keeps the user's input from egui while a job runs, and gives it out afterwards in its order. So
//! every key and click meets the document that it would have met if the job had taken no time.

use std::collections::{HashSet, VecDeque};

use egui::{Context, DroppedFile, Event, Key, Modifiers, Plugin, Pos2, RawInput, Rect};

#[derive(Default)]
pub struct HeldInput {
    is_holding: bool,
    /// Where the job's progress is shown. The pointer works there, and Esc cancels.
    panel: Option<Rect>,
    is_on_panel: bool,
    is_escaped: bool,
    /// Each with the modifiers of its frame.
    events: VecDeque<(Event, Modifiers)>,
    dropped_files: Vec<DroppedFile>,
    /// Whether the last of `events` that is a button's is a press.
    is_in_stroke: bool,
    keys_down: HashSet<Key>,
}

impl HeldInput {
    /// Calls `use_it` with that of `ctx`, which it must not use meanwhile.
    pub fn of<R>(ctx: &Context, use_it: impl FnOnce(&mut Self) -> R) -> R {
        use_it(&mut ctx.plugin_or_default::<Self>().lock())
    }

    pub(super) fn hold(&mut self, panel: Option<Rect>) {
        (self.is_holding, self.panel) = (true, panel);
    }

    pub(super) fn take_escape(&mut self) -> bool {
        std::mem::take(&mut self.is_escaped)
    }

    /// From the next frame on, it gives out what it has.
    pub fn release(&mut self) {
        (self.is_holding, self.panel, self.is_escaped) = (false, None, false);
    }

    pub fn is_empty(&self) -> bool {
        self.events.is_empty() && self.dropped_files.is_empty()
    }

    /// Forgets what was meant for the result of a job that has none. An undo would take back the
    /// wrong step. Releases stay, or keys and buttons would be stuck.
    pub fn forget_presses(&mut self) {
        self.events.retain(|(event, _)| match event {
            Event::Key { pressed, .. } | Event::PointerButton { pressed, .. } => !pressed,
            Event::PointerMoved(_) | Event::PointerGone | Event::WindowFocused(_) => true,
            _ => false,
        });
        (self.dropped_files, self.is_in_stroke) = Default::default();
    }

    /// Holds `event`, or returns what egui is to have now.
    fn take(&mut self, event: Event, modifiers: Modifiers) -> Option<Event> {
        let is_repeat = self.is_repeat(&event);
        let panel = self.panel;
        let is_on_panel = |at: Pos2| panel.is_some_and(|panel| panel.contains(at));
        let mut passed = None;
        match event {
            // A key that is kept down would queue hours of work.
            Event::Key { .. } if is_repeat && self.is_holding => return None,
            Event::Key { key: Key::Escape, pressed: true, .. } if panel.is_some() => {
                self.is_escaped = true;
                return None;
            }
            Event::MouseMoved(_) => return None,
            Event::PointerButton { pos, pressed: true, .. } if is_on_panel(pos) => {
                return Some(event);
            }
            Event::PointerButton { pos, pressed, .. } => {
                self.is_in_stroke = pressed;
                passed = is_on_panel(pos).then(|| event.clone());
            }
            Event::PointerMoved(at) => {
                let was_on_panel = std::mem::replace(&mut self.is_on_panel, is_on_panel(at));
                passed = was_on_panel.then_some(Event::PointerGone);
                passed = self.is_on_panel.then(|| event.clone()).or(passed);
                // Only a stroke has a use for the pointer's way.
                if !self.is_in_stroke {
                    self.events.pop_back_if(|(last, _)| matches!(last, Event::PointerMoved(_)));
                }
            }
            _ => {}
        }
        self.events.push_back((event, modifiers));
        passed
    }

    fn is_repeat(&mut self, event: &Event) -> bool {
        match *event {
            Event::Key { key, pressed: true, .. } => return !self.keys_down.insert(key),
            Event::Key { key, .. } => _ = self.keys_down.remove(&key),
            Event::WindowFocused(false) => self.keys_down.clear(),
            _ => {}
        }
        false
    }

    /// Gives `input` one frame's worth: up to the first key or button, with the text of that key.
    /// Widgets would take several for one.
    fn give_out(&mut self, input: &mut RawInput) {
        let mut is_full = false;
        while let Some((event, modifiers)) =
            self.events.pop_front_if(|(next, _)| !is_full || matches!(next, Event::Text(_)))
        {
            is_full |= !matches!(event, Event::PointerMoved(_) | Event::Key { pressed: false, .. });
            input.modifiers = modifiers;
            input.events.push(event);
        }
        if input.events.is_empty() {
            input.dropped_files = std::mem::take(&mut self.dropped_files);
        }
        self.is_in_stroke &= !self.events.is_empty();
    }
}

impl Plugin for HeldInput {
    fn debug_name(&self) -> &'static str {
        "held input"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        if !self.is_holding && self.is_empty() {
            return input.events.iter().for_each(|event| _ = self.is_repeat(event));
        }
        let (events, modifiers) = (std::mem::take(&mut input.events), input.modifiers);
        input.events = events.into_iter().filter_map(|it| self.take(it, modifiers)).collect();
        self.dropped_files.append(&mut input.dropped_files);
        if !self.is_holding {
            self.give_out(input);
        }
    }
}
