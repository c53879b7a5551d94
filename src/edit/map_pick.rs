//! A click on the map that a form has asked for. It takes the place of the active tool.

use std::sync::Arc;

use super::stroke::{Stroke, ToolContext};
use super::{Editor, FieldPick, Refusal, TargetPick};

#[derive(Clone, Debug)]
pub(super) enum MapPick {
    Rule(Arc<TargetPick>),
    Field(FieldPick),
}

impl MapPick {
    pub fn hint(&self) -> String {
        match self {
            Self::Rule(pick) => pick.hint(),
            Self::Field(pick) => pick.hint(),
        }
    }

    /// Stands in for the tool's step.
    pub fn step(&self, context: &ToolContext, stroke: &mut Stroke) -> Result<(), Refusal> {
        match self {
            Self::Rule(pick) => pick.step(context, stroke),
            Self::Field(pick) => pick.step(context, stroke),
        }
    }
}

impl Editor {
    /// Whether the next click on the map is for a rule or a field.
    pub fn is_picking(&self) -> bool {
        self.state.target_pick.is_some()
    }

    /// The part of a rule that the next click is for.
    pub fn target_pick(&self) -> Option<&TargetPick> {
        if let Some(MapPick::Rule(pick)) = &self.state.target_pick { Some(pick) } else { None }
    }

    /// The field that the next click is for.
    pub fn field_pick(&self) -> Option<&FieldPick> {
        if let Some(MapPick::Field(pick)) = &self.state.target_pick { Some(pick) } else { None }
    }
}
