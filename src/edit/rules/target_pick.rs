//! Filling in a rule's target by a click on the map, whichever tool is active.

use super::{ListEdit, RuleEdit};
use crate::dungeon::Requirement;
use crate::edit::stroke::{Stroke, ToolContext};
use crate::edit::tools::{mark_thing, thing_at};
use crate::edit::{HighlightKind, Refusal};

/// An edit that waits for the name of what is clicked next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TargetPick {
    pub needs: Requirement,
    /// The name that is there until then.
    pub replaces: String,
    /// It has [`Self::PLACEHOLDER`] where the name goes.
    pub edit: RuleEdit,
}

impl TargetPick {
    /// No element or area has this name, since it can't be typed.
    pub const PLACEHOLDER: &str = "\0picked";

    pub(in crate::edit) fn hint(&self) -> String {
        format!("Click {} on the map. Esc cancels.", self.needs)
    }

    /// Stands in for the tool's step.
    pub(in crate::edit) fn step(
        &self,
        context: &ToolContext,
        stroke: &mut Stroke,
    ) -> Result<(), Refusal> {
        stroke.restart(context);
        (stroke.hint, stroke.highlight) = (Some(self.hint()), Default::default());
        stroke.highlight.kind = HighlightKind::Pick;
        if stroke.erases() {
            stroke.draft.target_pick = None;
            return Ok(());
        }
        let dungeon = &context.state.dungeon;
        let suited =
            thing_at(dungeon, stroke.now).filter(|&it| self.needs.is_met_by_thing(dungeon, it));
        let Some(thing) = suited else {
            return if stroke.button.is_some() {
                Err(Refusal::NotTarget(self.needs))
            } else {
                Ok(())
            };
        };
        mark_thing(stroke, dungeon, thing);
        stroke.hint = Some(format!("Click to choose {}.", context.state.noun(thing)));
        stroke.name = self.edit.label().name;
        if stroke.button.is_some() {
            let mut draft = stroke.draft.clone();
            let name = draft.name(thing)?;
            self.edit.naming(&name).apply(&mut draft)?;
            draft.target_pick = None;
            stroke.draft = draft;
        }
        Ok(())
    }
}

impl RuleEdit {
    /// This edit with `name` in place of [`TargetPick::PLACEHOLDER`].
    pub fn naming(&self, name: &str) -> Self {
        let mut edit = self.clone();
        let fill = &mut |_, old: &mut String| {
            if old == TargetPick::PLACEHOLDER {
                name.clone_into(old);
            }
        };
        match &mut edit {
            Self::Rule(ListEdit::Set(_, rule)) => rule.names_mut(fill),
            Self::Dialogue(ListEdit::Set(_, dialogue)) => dialogue.names_mut(fill),
            Self::Goal(ListEdit::Set(_, goal)) => goal.names_mut(fill),
            _ => {}
        }
        edit
    }
}
