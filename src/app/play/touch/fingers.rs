//! Tells taps, long presses, drags and pinches apart, from where each finger is.

use egui::{Event, Modifiers, PointerButton, Pos2, TouchId, Vec2};

/// A finger that moves no more than this many points has stayed where it is.
const SLIP: f32 = 10.0;
const LONG_PRESS_SECONDS: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    Tap(Pos2),
    /// It comes in every frame of a long press, and follows the finger.
    Hold(Pos2),
    Pan(Vec2),
    Pinch {
        about: Pos2,
        factor: f32,
    },
}

#[derive(Default)]
pub struct Fingers {
    /// In the order in which they came down.
    down: Vec<(TouchId, Pos2)>,
    phase: Phase,
    /// Whether the first came down on the map. The others go with it.
    is_on_map: bool,
    /// What those on the map have done.
    pub gestures: Vec<Gesture>,
    /// What a mouse would have done in the place of one on a panel.
    pub pointer_events: Vec<Event>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    /// One finger is where it came down, at this time.
    Still(f64),
    Held,
    /// Nothing is a tap or a long press until all have lifted.
    #[default]
    Moved,
}

impl Fingers {
    pub fn are_down(&self) -> bool {
        !self.down.is_empty()
    }

    pub fn press(&mut self, id: TouchId, at: Pos2, now: f64, is_on_map: bool) {
        self.lift(id, false);
        if self.are_down() {
            self.phase = Phase::Moved;
        } else {
            (self.phase, self.is_on_map) = (Phase::Still(now), is_on_map);
            match is_on_map {
                true => self.pointer_events.push(Event::PointerGone),
                false => self.pointer_events.extend([Event::PointerMoved(at), button(at, true)]),
            }
        }
        self.down.push((id, at));
    }

    pub fn slide(&mut self, id: TouchId, to: Pos2) {
        let Some(index) = self.index_of(id) else { return };
        let from = self.down[index].1;
        if let Phase::Still(_) = self.phase {
            if from.distance(to) <= SLIP {
                return;
            }
            self.phase = Phase::Moved;
        }
        self.down[index].1 = to;
        match (index, self.down.len()) {
            (0, _) if !self.is_on_map => self.pointer_events.push(Event::PointerMoved(to)),
            _ if !self.is_on_map || self.phase == Phase::Held => {}
            (_, 1) => self.gestures.push(Gesture::Pan(to - from)),
            (0 | 1, _) => {
                // The map stays under both fingers.
                let other = self.down[1 - index].1;
                let [before, after] = [from, to].map(|it| it.distance(other).max(SLIP));
                self.gestures.push(Gesture::Pan((to - from) / 2.0));
                let (about, factor) = (to.lerp(other, 0.5), after / before);
                self.gestures.push(Gesture::Pinch { about, factor });
            }
            _ => {}
        }
    }

    /// `is_meant` is false if the system has taken the touch for a gesture of its own.
    pub fn lift(&mut self, id: TouchId, is_meant: bool) {
        let Some(index) = self.index_of(id) else { return };
        let (_, at) = self.down.remove(index);
        let is_tap = is_meant && matches!(self.phase, Phase::Still(_));
        if self.is_on_map {
            self.gestures.extend(is_tap.then_some(Gesture::Tap(at)));
        } else if !self.are_down() {
            // A pointer that has been this far away makes no click.
            let away = [at + Vec2::splat(2.0 * SLIP), at].map(Event::PointerMoved);
            self.pointer_events.extend(away.into_iter().filter(|_| !is_tap));
            self.pointer_events.extend([button(at, false), Event::PointerGone]);
        }
    }

    pub fn cancel_all(&mut self) {
        while let Some(&(id, _)) = self.down.last() {
            self.lift(id, false);
        }
    }

    /// Call it after a frame's touches.
    pub fn wait(&mut self, now: f64) {
        let (&[(_, at)], true) = (&self.down[..], self.is_on_map) else { return };
        if matches!(self.phase, Phase::Still(since) if now - since >= LONG_PRESS_SECONDS) {
            self.phase = Phase::Held;
        }
        self.gestures.extend((self.phase == Phase::Held).then_some(Gesture::Hold(at)));
    }

    fn index_of(&self, id: TouchId) -> Option<usize> {
        self.down.iter().position(|it| it.0 == id)
    }
}

fn button(pos: Pos2, pressed: bool) -> Event {
    let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
    Event::PointerButton { pos, button, pressed, modifiers }
}
