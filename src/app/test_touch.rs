//! Fingers for the tests' window. They send what a browser does, frame by frame.

use egui::accesskit::Role;
use egui::{Event, Order, Pos2, Rect, TouchDeviceId, TouchId, TouchPhase, Vec2, vec2};
use egui_kittest::kittest::{NodeT, Queryable};

use super::test_window::{TestWindow, button};

/// In points, at the scale that a game takes: a phone of 844×390 either way up, the least that the
/// games are laid out for either way up, and a tablet.
pub const TOUCH_SCREENS: [Vec2; 5] = [
    vec2(993.0, 459.0),
    vec2(459.0, 993.0),
    vec2(800.0, 420.0),
    vec2(440.0, 720.0),
    vec2(820.0, 1180.0),
];

pub fn touch_event(id: u64, phase: TouchPhase, pos: Pos2) -> Event {
    Event::Touch { device_id: TouchDeviceId(0), id: TouchId(id), phase, pos, force: None }
}

impl<S> TestWindow<S> {
    pub fn frame(&mut self, events: impl IntoIterator<Item = Event>) -> &mut Self {
        self.input_mut().events.extend(events);
        self.step();
        self
    }

    /// Puts finger `id` down. The page's pointer is at `first`, where the first finger is.
    pub fn finger_down(&mut self, id: u64, at: Pos2, first: Pos2) -> &mut Self {
        self.frame([button(at, true)]);
        self.frame([button(first, true), touch_event(id, TouchPhase::Start, at)])
    }

    pub fn finger_move(&mut self, id: u64, to: Pos2, first: Pos2) -> &mut Self {
        self.frame([Event::PointerMoved(first), touch_event(id, TouchPhase::Move, to)])
    }

    pub fn finger_up(&mut self, id: u64, at: Pos2, first: Pos2) -> &mut Self {
        self.frame([button(at, false)]);
        self.frame([button(first, false), Event::PointerGone, touch_event(id, TouchPhase::End, at)])
    }

    /// A tap, which slips a little as real ones do.
    pub fn touch_at(&mut self, at: Pos2) -> &mut Self {
        let end = at + vec2(7.0, 3.0);
        self.finger_down(0, at, at).finger_move(0, end, end).finger_up(0, end, end).settle()
    }

    /// Taps the last button that has `words` in its name.
    #[track_caller]
    pub fn touch(&mut self, words: &str) -> &mut Self {
        let at = self.button_rect(words).center();
        assert!(self.ctx.content_rect().contains(at), "{words} is off the screen");
        self.touch_at(at)
    }

    #[track_caller]
    pub fn button_rect(&self, words: &str) -> Rect {
        let is_widget = |node: &egui_kittest::Node| node.accesskit_node().role() != Role::Label;
        self.get_all_by_label_contains(words).rfind(is_widget).unwrap().rect()
            / self.ctx.zoom_factor()
    }

    /// Puts a finger down, and leaves it there.
    pub fn hold(&mut self, at: Pos2) -> &mut Self {
        self.finger_down(0, at, at).run_steps(12);
        self
    }

    pub fn swipe(&mut self, from: Pos2, to: Pos2) -> &mut Self {
        self.finger_down(0, from, from).finger_move(0, to, to).finger_up(0, to, to).settle()
    }

    /// Holds one finger at `still`, and moves another.
    pub fn pinch(&mut self, still: Pos2, from: Pos2, to: Pos2) -> &mut Self {
        self.finger_down(0, still, still).finger_down(1, from, still).finger_move(1, to, still);
        self.finger_up(1, to, still).finger_up(0, still, still).settle()
    }

    /// Makes it a screen of `size` that a finger has brushed.
    pub fn on_touch_screen(&mut self, size: Vec2) -> &mut Self {
        self.set_size(size);
        let brush =
            [TouchPhase::Start, TouchPhase::Cancel].map(|it| touch_event(0, it, Pos2::ZERO));
        self.frame(brush).settle().settle()
    }

    /// Checks that every panel is on the screen and clear of the others, and that no button is
    /// cut off at a side or too small for a finger.
    #[track_caller]
    pub fn assert_fits(&mut self) -> &mut Self {
        let screen = self.ctx.content_rect().expand(0.5);
        let panels = self.ctx.memory(|it| {
            let layers = it.areas().visible_layer_ids().into_iter();
            let layers = layers.filter(|it| it.order != Order::Background);
            Vec::from_iter(layers.filter_map(|layer| Some((layer.order, it.area_rect(layer.id)?))))
        });
        for (index, &(order, rect)) in panels.iter().enumerate() {
            assert!(screen.contains_rect(rect), "{rect} is not within {screen}");
            for (_, other) in panels[..index].iter().filter(|it| it.0 == order) {
                assert!(!rect.shrink(0.5).intersects(*other), "{rect} covers {other} in {screen}");
            }
        }
        for button in self.query_all_by_role(Role::Button) {
            let (rect, name) =
                (button.rect() / self.ctx.zoom_factor(), button.accesskit_node().label());
            assert!(rect.size().min_elem() >= 44.0, "{name:?} is only {rect} in {screen}");
            // A tower in the shop's row may be scrolled to.
            let is_whole = screen.x_range().contains(rect.right()) || rect.height() > rect.width();
            assert!(is_whole, "{name:?} is cut off at {rect} in {screen}");
        }
        self
    }
}
