//! How the pointer's gestures begin a stroke, give its moves to the tool, and make a step of it.

use std::sync::Arc;

use super::layering::{self, Scope};
use super::stroke::{Stroke, ToolContext};
use super::{Button, Editor, Gesture, HighlightKind, Inspection, Outcome, Pointer};
use super::{Refusal, Tool, openings};

impl Editor {
    pub(super) fn gesture(&mut self, gesture: Gesture) -> Outcome {
        match (gesture, self.is_dragging()) {
            (Gesture::Hover(pointer) | Gesture::Drag(pointer), false) => {
                if self.hover.replace(pointer) != Some(pointer) {
                    self.begin(pointer, None);
                }
            }
            (Gesture::Hover(pointer) | Gesture::Drag(pointer), true) => self.drag(pointer),
            (Gesture::Press(pointer, button), false) => self.begin(pointer, Some(button)),
            // The other button, in mid-drag, cancels the drag.
            (Gesture::Press(..) | Gesture::Cancel, _) | (Gesture::Leave, false) => {
                (self.stroke, self.hover) = (None, None);
            }
            (Gesture::Release, true) => return self.release(),
            (Gesture::Release, false) | (Gesture::Leave, true) => {}
        }
        Ok(None)
    }

    pub(super) fn begin(&mut self, pointer: Pointer, button: Option<Button>) {
        if self.tool == Tool::Route {
            self.legs.update(&self.state);
        }
        let mut pointer = self.in_hand(pointer);
        pointer.element =
            pointer.element.filter(|&place| self.dungeon().grid().element(place).is_some());
        self.stroke =
            Some(Stroke::new(self.stroke_base(), pointer, button, self.tool.definition().title));
        self.drag(pointer);
    }

    /// `pointer` on the storey in hand. The eyedropper and roofs may point at any.
    fn in_hand(&self, pointer: Pointer) -> Pointer {
        let held = pointer.bounded().on(self.level());
        match self.tool {
            _ if self.paints_roof() => pointer.bounded(),
            Tool::Eyedropper => Pointer { element: pointer.element, ..held },
            _ => held,
        }
    }

    pub(super) fn drag(&mut self, pointer: Pointer) {
        let pointer = self.in_hand(pointer);
        let Some(stroke) = &mut self.stroke else { return };
        let base = Arc::clone(&stroke.base);
        let context = ToolContext {
            state: &base,
            options: &self.options,
            clip: self.clip.as_ref(),
            legs: &self.legs,
            last_cell: self.last_cell.filter(|cell| cell.level == pointer.cell.level),
        };
        stroke.move_to(pointer);
        stroke.warning = None;
        stroke.highlight.kind =
            if stroke.erases() { HighlightKind::Erase } else { HighlightKind::Build };
        let picks = self.tool == Tool::Paint && stroke.from.modifiers.alt;
        let tool = if picks { Tool::Eyedropper } else { self.tool };
        let before = &base.dungeon;
        let mut step = || {
            if let Some(pick) = &base.target_pick {
                let outcome = pick.step(&context, stroke);
                openings::finish(before, &mut stroke.draft.dungeon, stroke.scope)?;
                return outcome;
            }
            if tool.paints() {
                stroke.scope = Scope::Layer(layering::paint_layer(before, self.options.layer)?);
            }
            let outcome = (tool.definition().step)(&context, stroke);
            let warning = openings::finish(before, &mut stroke.draft.dungeon, stroke.scope)?;
            stroke.warning = stroke.warning.take().or(warning);
            outcome
        };
        stroke.refusal = step().err();
        stroke.is_postponed = stroke.refusal.take_if(|it| *it == Refusal::NotPreviewed).is_some();
        if stroke.is_postponed
            || matches!(stroke.refusal, Some(Refusal::PastLimit(_) | Refusal::BadSize(_)))
        {
            stroke.restart(&context);
        }
        if stroke.refusal.is_some() {
            stroke.highlight.kind = HighlightKind::Refused;
        }
    }

    fn release(&mut self) -> Outcome {
        if let Some(stroke) = self.stroke.as_mut().filter(|it| it.is_postponed) {
            stroke.is_released = true;
            let pointer = stroke.now;
            self.drag(pointer);
        }
        let Some(mut stroke) = self.stroke.take() else { return Ok(None) };
        // Nothing is previewed until the pointer moves, so that what was just done can be seen.
        self.hover = Some(stroke.now);
        // A stroke that did something is not refused because it ended where it could do nothing.
        if let Some(refusal) =
            stroke.refusal.filter(|_| stroke.draft.dungeon == stroke.base.dungeon)
        {
            return Err(refusal);
        }
        self.last_cell = Some(stroke.now.cell);
        if stroke.inspects {
            let count = self.inspection.count + 1;
            self.inspection = Inspection { count, element: stroke.from.element };
        }
        if stroke.inspects && self.tool != Tool::Object {
            stroke.draft.object = None;
        }
        stroke.draft.dungeon.drop_unused_storeys(self.dungeon().grid().levels());
        self.commit(stroke.draft, stroke.name.as_str().into());
        if let Some(options) = stroke.options {
            self.options = options;
            if self.tool == Tool::Eyedropper {
                self.tool = Tool::Paint;
            }
        }
        Ok(stroke.warning)
    }
}
