//! What bars the way until a task is done: gates at bottlenecks, and an exit that starts hidden.

use std::ops::RangeInclusive;

use super::builder::Builder;
use super::config::{BarrierTexts, PUZZLES};
use super::survey::Survey;
use crate::dungeon::Action;
use crate::grid::{Cell, Element, Grid, Side, Trait};

#[derive(Clone, Copy)]
pub(super) enum Barrier {
    Gate(Side),
    /// The stairs or the prize in this cell.
    HiddenExit(Cell),
}

/// A barrier, and the stretch of the way before it.
pub(super) struct Stage {
    pub barrier: Barrier,
    pub along: RangeInclusive<u32>,
}

/// The stages of a map, in the order in which they are met. There is at least one.
pub(super) fn stages(builder: &mut Builder, survey: &Survey) -> Vec<Stage> {
    let (grid, end, spacing) =
        (builder.dungeon.grid(), survey.way.len() as u32 - 1, PUZZLES.gate_spacing);
    let mut sites = Vec::from_iter(survey.bottlenecks.iter().filter_map(|&along| {
        let site = gate_site(grid, survey.way[along as usize], survey.way[along as usize + 1]);
        Some((along, site.filter(|_| along >= spacing && along + 1 < end)?))
    }));
    builder.random.shuffle(&mut sites);
    // A doorway is a better place than the middle of a corridor.
    sites.sort_by_key(|(_, side)| grid.edge_elements(side.cell, side.direction).next().is_none());
    let hides_exit = builder.random.chance(PUZZLES.hidden_exit_chance);
    let most_gates = PUZZLES.most_barriers.saturating_sub(hides_exit.into());
    let mut ends = Vec::<(u32, Barrier)>::new();
    for (along, side) in sites {
        if ends.len() < most_gates && ends.iter().all(|it| it.0.abs_diff(along) >= spacing) {
            ends.push((along, Barrier::Gate(side)));
        }
    }
    ends.sort_by_key(|it| it.0);
    if hides_exit || ends.len() < PUZZLES.most_barriers {
        ends.push((end, Barrier::HiddenExit(survey.way[end as usize])));
    }
    let mut first = 0;
    let stage = |(last, barrier): (u32, Barrier)| {
        let first = std::mem::replace(&mut first, last + 1);
        Stage { barrier, along: last.saturating_sub(PUZZLES.along).max(first)..=last }
    };
    ends.into_iter().map(stage).collect()
}

/// The edge between two cells, if it is a narrow doorway or crosses a narrow corridor.
pub(super) fn gate_site(grid: &Grid, from: Cell, to: Cell) -> Option<Side> {
    let direction = from.direction_to(to).filter(|_| from.level == to.level)?;
    let is_corridor =
        [-1, 1].iter().all(|&it| grid.full_wall(from, direction.turned(it)).is_some());
    let there = Vec::from_iter(grid.edge_elements(from, direction));
    let is_doorway = |it: &Element| {
        !it.is_large() && !it.is_locked() && !it.has(Trait::Secret) && it.properties().is_empty()
    };
    let fits = match there[..] {
        [] => is_corridor,
        [only] => is_doorway(only),
        _ => false,
    };
    let is_level = grid.block(from).elevation() == grid.block(to).elevation();
    (fits && is_level).then_some(Side { cell: from, direction })
}

/// Puts a gate on `side`, in place of any door, and returns its id.
pub(super) fn place_gate(builder: &mut Builder, side: Side) -> String {
    let id = builder.new_id("gate");
    let grid = builder.dungeon.grid_mut();
    let bend = grid.bend(side);
    for half in [side, side.flipped()] {
        grid.take_all(half.cell, half.zone(), |_| true);
    }
    let gate = PUZZLES.gate.element().with_properties(|all| all.id = Some(id.clone()));
    grid.place(side.cell, side.zone(), gate);
    grid.set_bend(side, bend);
    id
}

impl Barrier {
    pub fn texts(self, grid: &Grid) -> &'static BarrierTexts {
        match self {
            Self::Gate(_) => &PUZZLES.barriers.gate,
            Self::HiddenExit(cell) if grid.block(cell).holds(Trait::Stairs) => {
                &PUZZLES.barriers.stairs
            }
            Self::HiddenExit(_) => &PUZZLES.barriers.prize,
        }
    }

    /// Builds it, and returns the actions that open it and say so. The exit's id is `exit`.
    pub fn build(self, builder: &mut Builder, exit: &str) -> [Action; 2] {
        let texts = self.texts(builder.dungeon.grid());
        let (cell, opening) = match self {
            Self::Gate(side) => {
                let is_in_room = builder.dungeon.label_of_room(side.cell).is_some();
                let cell = if is_in_room { side.cell } else { side.beyond() };
                (cell, Action::Open(place_gate(builder, side)))
            }
            Self::HiddenExit(cell) => {
                let grid = builder.dungeon.grid_mut();
                if let Some(place) = grid.find_id(exit) {
                    grid.alter(place, |it| it.with_properties(|all| all.starts_hidden = true));
                }
                (cell, Action::Show(exit.to_owned()))
            }
        };
        let whereabouts = builder.whereabouts(cell);
        [opening, Action::Say(builder.text(&texts.opened, &[("where", &whereabouts)]))]
    }
}
