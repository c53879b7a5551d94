//! The inspector's commands, which change exactly one element and nothing around it.

use super::history::{Field, Label};
use super::state::{EditState, entry};
use super::{EditableFields, Refusal, fits, placement, tools};
use crate::grid::{Cell, Direction, Element, Grid, Place, Properties, Zone};

/// A change to one element. For one that covers several cells, any part stands for the whole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ElementEdit {
    Remove,
    /// Moves it to this place in its stack.
    Reorder(usize),
    Face(Direction),
    Open(bool),
    /// An empty text is the same as none.
    Properties(Box<Properties>),
}

pub(crate) fn anchor(grid: &Grid, place: Place) -> Result<(Place, Element), Refusal> {
    let anchor = grid.whole(place).first().copied();
    anchor.and_then(|at| Some((at, grid.element(at)?.clone()))).ok_or(Refusal::NothingThere)
}

impl ElementEdit {
    pub(super) fn label(&self, grid: &Grid, place: Place) -> Label {
        match self {
            Self::Remove => "Remove element".into(),
            Self::Reorder(_) => "Reorder stack".into(),
            Self::Face(_) => "Turn element".into(),
            Self::Open(true) => "Open".into(),
            Self::Open(false) => "Close".into(),
            Self::Properties(new) => {
                let old = anchor(grid, place).map(|(_, one)| one.properties().clone());
                let old = old.unwrap_or_default();
                let new = without_blanks(Properties::clone(new));
                let fields = [
                    (old.id != new.id, "id"),
                    (old.text != new.text, "text"),
                    (old.lock != new.lock, "lock"),
                    (old.key != new.key, "key"),
                    (old.gold != new.gold, "gold"),
                    (old.item != new.item, "item"),
                    (old.leads_to != new.leads_to, "destination"),
                    (old.actor_script != new.actor_script, "script"),
                ];
                let field =
                    fields.into_iter().find(|field| field.0).map_or("properties", |field| field.1);
                Label::typing(&format!("Edit {field}"), Field::Property(place, field))
            }
        }
    }

    pub(super) fn apply(self, state: &mut EditState, place: Place) -> Result<(), Refusal> {
        let grid = state.dungeon.grid_mut();
        let (anchor, element) = anchor(grid, place)?;
        match self {
            Self::Remove => {
                grid.take(place);
                state.dungeon.forget_ids(|id| element.properties().id.as_deref() == Some(id));
            }
            Self::Reorder(index) => grid.update(place.cell, |block| {
                if let Some(moved) = block.remove(place.zone, place.index) {
                    block.insert(place.zone, index, moved);
                }
            }),
            Self::Face(_) if place.zone.side().is_some() => return Err(Refusal::DoesNotTurn),
            Self::Face(facing) if facing == element.facing() => {}
            Self::Face(facing) if element.is_large() => {
                // It turns about the part that is being inspected, which so stays in view.
                let part = grid.element(place).map_or(element.part(), Element::part);
                grid.take(place);
                let turned = element.with_facing(facing).with_part(part);
                push(grid, place.cell, place.zone, turned)?;
            }
            Self::Face(facing) => grid.alter(place, |one| one.with_facing(facing)),
            Self::Open(open) if EditableFields::of(&element, place.zone).open => {
                grid.alter(place, |one| one.with_open(open));
            }
            Self::Open(_) => return Err(Refusal::DoesNotOpen),
            Self::Properties(new) => {
                let new = without_blanks(*new);
                let old_id = element.properties().id.as_ref();
                let clashes =
                    |(at, it): (Place, &Element)| at != anchor && it.properties().id == new.id;
                if let Some(id) = new.id.as_ref().filter(|&id| Some(id) != old_id)
                    && state.properties.elements(grid).any(clashes)
                {
                    return Err(Refusal::IdTaken(id.clone()));
                }
                let ids = old_id.zip(new.id.clone());
                grid.alter(place, |one| one.with_properties(|all| *all = new));
                if let Some((old, new)) = ids {
                    state.dungeon.follow_renamed_id(&state.properties, old, &new);
                }
            }
        }
        Ok(())
    }
}

fn without_blanks(mut all: Properties) -> Properties {
    let destination = all.leads_to.iter_mut().flat_map(|to| [&mut to.file, &mut to.marker]);
    let texts = [&mut all.id, &mut all.text, &mut all.lock, &mut all.key, &mut all.item];
    for text in texts.into_iter().chain(destination) {
        text.take_if(|text| text.is_empty());
    }
    all.gold.take_if(|gold| *gold == 0);
    all.leads_to.take_if(|to| to.file.is_none() && to.marker.is_none());
    all
}

/// Puts the kind called `name` on top of a stack.
pub(super) fn add(
    state: &mut EditState,
    cell: Cell,
    zone: Zone,
    name: &str,
) -> Result<(), Refusal> {
    let entry = entry(state.dungeon.catalog(), name)?;
    if !fits(entry.definition().group, zone) {
        return Err(Refusal::WrongZone);
    }
    let element = Element::new(entry.kind().clone());
    push(state.dungeon.grid_mut(), cell, zone, element.clone())?;
    tools::remove_other_starts(state, cell, &element);
    Ok(())
}

fn push(grid: &mut Grid, cell: Cell, zone: Zone, element: Element) -> Result<(), Refusal> {
    for cell in placement::covered(grid, cell, zone, &element)? {
        placement::ensure_room(grid, cell, zone)?;
    }
    grid.place(cell, zone, element);
    Ok(())
}
