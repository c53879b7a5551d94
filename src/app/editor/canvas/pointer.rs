//! Turns the pointer's events over the map into hovers, presses, drags and releases.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Response};

use crate::app::viewport::Viewport;
use crate::edit::{Button, Editor, Tool};
use crate::render::Camera;

/// What the mouse did, in screen positions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    Hover(Pos2, Modifiers),
    Leave,
    Press(Pos2, Modifiers, Button),
    Drag(Pos2, Modifiers),
    Release,
    Cancel,
}

/// All that decides what the mouse points at. While it stays the same, nothing is picked again.
#[derive(Clone, PartialEq)]
struct PickInputs {
    at: Pos2,
    held: Modifiers,
    camera: Camera,
}

#[derive(Default)]
pub struct PointerTracker {
    at: Option<Pos2>,
    held: Modifiers,
    /// The button of the stroke in progress.
    down: Option<Button>,
    /// What was last sent to the editor.
    sent: Option<PickInputs>,
    /// The tool, its kind and the storey in hand.
    brush: Option<(Tool, String, i32)>,
}

impl PointerTracker {
    /// What `event` means. While `covered` by a menu or a dialog, no stroke begins.
    pub fn event(
        &mut self,
        event: &Event,
        map: &Response,
        covered: bool,
        viewport: &Viewport,
    ) -> Vec<Motion> {
        let mut motions = Vec::new();
        match *event {
            Event::PointerMoved(at) => {
                self.at = Some(at);
                motions.extend(self.drag(map, viewport));
            }
            Event::PointerButton { pos, button, pressed, modifiers } => {
                (self.at, self.held) = (Some(pos), modifiers);
                let button = match button {
                    PointerButton::Primary => Button::Primary,
                    PointerButton::Secondary => Button::Secondary,
                    _ => return motions,
                };
                if self.down == Some(button) {
                    // A second press means that the release was lost, and is no part of the stroke.
                    motions.extend(if pressed { None } else { self.drag(map, viewport) });
                    motions.extend(self.release());
                }
                let pans =
                    viewport.is_panning() || map.ctx.input(|input| input.key_down(Key::Space));
                if pressed && self.down.take().is_some() {
                    motions.push(Motion::Cancel);
                } else if pressed && !covered && !pans && is_on_map(map, pos) {
                    self.down = Some(button);
                    self.sent = Some(self.inputs(pos, viewport));
                    motions.push(Motion::Press(pos, modifiers, button));
                }
            }
            Event::Key { modifiers, .. } => self.held = modifiers,
            Event::PointerGone => self.at = None,
            Event::WindowFocused(false) => motions.extend(self.release()),
            _ => {}
        }
        motions
    }

    /// What follows from where the frame's events have left the mouse, the keys and the camera.
    pub fn end_of_frame(
        &mut self,
        map: &Response,
        covered: bool,
        viewport: &Viewport,
        editor: &Editor,
    ) -> Option<Motion> {
        let is_down;
        (self.held, is_down) = map.ctx.input(|input| (input.modifiers, input.pointer.any_down()));
        if self.down.is_some() {
            // Outside the window, the release may never be reported.
            let is_lost = self.at.is_none() || !is_down;
            return if is_lost { self.release() } else { self.drag(map, viewport) };
        }
        let is_free = !covered && !viewport.is_panning() && !is_down;
        let Some(at) = self.at.filter(|&at| is_free && is_on_map(map, at)) else {
            return self.sent.take().map(|_| Motion::Leave);
        };
        let (inputs, brush) = (
            self.inputs(at, viewport),
            (editor.tool(), editor.options().kind.clone(), editor.level()),
        );
        let moved = self.sent.replace(inputs) != self.sent;
        let changed_tool = self.brush.replace(brush) != self.brush;
        (moved || changed_tool).then_some(Motion::Hover(at, self.held))
    }

    fn drag(&mut self, map: &Response, viewport: &Viewport) -> Option<Motion> {
        // Over a panel, a stroke stays at the edge of what can be seen.
        let at = map.rect.clamp(self.at.filter(|_| self.down.is_some())?);
        let inputs = self.inputs(at, viewport);
        (self.sent.replace(inputs) != self.sent).then_some(Motion::Drag(at, self.held))
    }

    fn release(&mut self) -> Option<Motion> {
        self.down.take().map(|_| Motion::Release)
    }

    fn inputs(&self, at: Pos2, viewport: &Viewport) -> PickInputs {
        PickInputs { at, held: self.held, camera: viewport.camera }
    }
}

/// Whether `at` is on the map itself: not on what floats over it, nor on a panel's resizing edge.
fn is_on_map(map: &Response, at: Pos2) -> bool {
    let edge = map.ctx.global_style().interaction.resize_grab_radius_side + 1.0;
    map.rect.shrink2(egui::vec2(edge, 0.0)).contains(at)
        && map.ctx.layer_id_at(at).is_none_or(|layer| layer == map.layer_id)
}
