//! The commands of the layers panel.

use std::collections::BTreeMap;

use super::history::{Field, Label};
use super::{Editor, Refusal};
use crate::dungeon::{Dungeon, Layer, LayerContent, Role};
use crate::grid::{LayerId, Value};

/// A change to one layer.
#[derive(Clone, Debug, PartialEq)]
pub enum LayerEdit {
    /// With all that is on it, or in it.
    Remove,
    Rename(String),
    /// Past its neighbour in its group.
    Raise,
    Lower,
    Hide(bool),
    Lock(bool),
    Opacity(f64),
    Offset([f64; 2]),
    Role(Role),
    /// Whether a solid layer only marks collision.
    MarksCollision(bool),
    Properties(BTreeMap<String, Value>),
}

impl LayerEdit {
    fn label(&self, id: LayerId) -> Label {
        let typing = |name| Label::typing(name, Field::Layer(id, name));
        match self {
            Self::Remove => "Remove layer".into(),
            Self::Rename(_) => typing("Rename layer"),
            Self::Raise | Self::Lower => "Reorder layers".into(),
            Self::Hide(is_hidden) => if *is_hidden { "Hide layer" } else { "Show layer" }.into(),
            Self::Lock(is_locked) => if *is_locked { "Lock layer" } else { "Unlock layer" }.into(),
            Self::Opacity(_) => typing("Fade layer"),
            Self::Offset(_) => typing("Offset layer"),
            Self::Role(_) | Self::MarksCollision(_) => "Change layer's role".into(),
            Self::Properties(_) => typing("Edit layer's properties"),
        }
    }

    fn apply(self, dungeon: &mut Dungeon, id: LayerId) -> Result<(), Refusal> {
        let layers = dungeon.details().layers.clone();
        let state = layers.state(id).ok_or(Refusal::NothingThere)?;
        let (index, span) = (state.index, layers.span(state.index));
        let is_sibling = |at: &usize| layers[*at].group == layers[index].group;
        // The two runs of layers that change places.
        let swapped = match self {
            Self::Raise => Some(span.end)
                .filter(|&at| at < layers.len())
                .filter(is_sibling)
                .map(|at| (span.clone(), layers.span(at))),
            Self::Lower => (0..index).rfind(is_sibling).map(|at| (layers.span(at), span.clone())),
            _ => None,
        };
        let changed = match self {
            Self::Remove
                if let Some(locked) =
                    layers[span.clone()].iter().find(|it| it.locked || state.is_locked) =>
            {
                return Err(Refusal::LayerLocked(locked.name.clone()));
            }
            Self::Opacity(it) | Self::Offset([it, _] | [_, it]) if !it.is_finite() => return Ok(()),
            Self::Role(role) => dungeon.set_role(id, role),
            edit => dungeon.edit_layers(|list| match (edit, swapped) {
                (_, Some((lower, upper))) => {
                    let beneath = Vec::from_iter(list.iter().map(|it| it.beneath));
                    list[lower.start..upper.end].rotate_left(lower.len());
                    list.iter_mut()
                        .zip(beneath)
                        .for_each(|(layer, beneath)| layer.beneath = beneath);
                }
                (Self::Remove, _) => drop(list.drain(span)),
                (edit, _) => edit.set(&mut list[index]),
            }),
        };
        changed.map_err(Refusal::past_limit)
    }

    fn set(self, layer: &mut Layer) {
        match self {
            // A guess from the new name, or for a hidden layer, might be another, so its role is kept.
            Self::Rename(name) => (layer.name, layer.guessed) = (name, false),
            Self::Hide(is_hidden) => (layer.hidden, layer.guessed) = (is_hidden, false),
            Self::Lock(is_locked) => layer.locked = is_locked,
            Self::Opacity(opacity) => layer.opacity = opacity.clamp(0.0, 1.0),
            Self::Offset(offset) => layer.offset = offset,
            Self::MarksCollision(marks) => {
                (layer.marks_collision, layer.guessed) = (marks && layer.role == Role::Solid, false)
            }
            Self::Properties(all) => layer.properties = all,
            Self::Remove | Self::Raise | Self::Lower | Self::Role(_) => {}
        }
    }
}

impl Editor {
    pub(super) fn edit_layer(&mut self, id: LayerId, edit: LayerEdit) -> Result<(), Refusal> {
        self.edit_freely(edit.label(id), |state| {
            let before = state.dungeon.clone();
            edit.apply(&mut state.dungeon, id)?;
            state.dungeon.forget_removed_elements(&before);
            state.object =
                state.object.filter(|_| state.dungeon.objects().len() == before.objects().len());
            Ok(())
        })
    }

    /// Adds a layer above the others, and chooses it.
    pub(super) fn add_layer(&mut self, holds: LayerContent) -> Result<(), Refusal> {
        let name = if holds == LayerContent::Elements { "Layer" } else { "Objects" };
        let id = self.edit_freely("Add layer", |state| {
            state.dungeon.add_layer(name, holds).ok_or(Refusal::TooManyLayers)
        })?;
        self.options.layer = Some(id);
        Ok(())
    }
}
