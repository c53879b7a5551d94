//! What a hero does to get past a barrier. Nothing that a task gains can be lost again, so no play
//! gets stuck.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::barriers::{gate_site, place_gate};
use super::builder::{Builder, distance};
use super::config::{PUZZLES, Phrases};
use super::errand;
use super::survey::{is_free, neighbours};
use crate::dungeon::{Action, Condition, Goal, Rule, Trigger};
use crate::grid::{Cell, Destination, Direction, Flood, Grid, Side};
use crate::words::listed;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Task {
    Levers,
    Plates,
    /// A lever that a teleporter leads to.
    Teleporter,
    /// Something to fetch for someone.
    Errand,
}

/// Where a task is, and what it is done for.
pub(super) struct Brief {
    pub along: RangeInclusive<u32>,
    pub aim: &'static str,
    /// What must hold for its goals to be listed.
    pub shown_if: Vec<Condition>,
    /// The flag that says that it is done.
    pub flag: String,
    /// What opens the barrier, says so, and sets the flag.
    pub reward: Vec<Action>,
}

impl Brief {
    pub fn goal(&self, text: String) -> Goal {
        let done_if = vec![Condition::Flag(self.flag.clone())];
        Goal { text, shown_if: self.shown_if.clone(), done_if }
    }
}

impl Task {
    pub const ALL: [Self; 4] = [Self::Levers, Self::Plates, Self::Teleporter, Self::Errand];

    /// Adds its things, rules and goals. If there is no room for it, the dungeon is left half made.
    pub fn build(self, builder: &mut Builder, brief: &Brief) -> Option<()> {
        match self {
            Self::Levers => {
                switches(builder, brief, lever, [&PUZZLES.lever_goal, &PUZZLES.levers_goal])
            }
            Self::Plates => {
                switches(builder, brief, plate, [&PUZZLES.plate_goal, &PUZZLES.plates_goal])
            }
            Self::Teleporter => teleporter(builder, brief),
            Self::Errand => errand::build(builder, brief),
        }
    }
}

/// A lever that stays on, which keeps the proof of many levels short.
fn lever(builder: &mut Builder, cell: Cell) -> Trigger {
    let id = builder.place(cell, &PUZZLES.lever, "lever");
    let latch = Rule::new(Trigger::Closed(id.clone()), vec![Action::Open(id.clone())]);
    builder.dungeon.rules_mut().push(latch);
    Trigger::Opened(id)
}

fn plate(builder: &mut Builder, cell: Cell) -> Trigger {
    Trigger::Entered(builder.place(cell, &PUZZLES.plate, "plate"))
}

fn once(when: Trigger, only_if: Vec<Condition>, then: Vec<Action>) -> Rule {
    Rule { when, only_if, once: true, then }
}

/// Levers or plates, to be worked in any order. `goals` are for one, and for several.
fn switches(
    builder: &mut Builder,
    brief: &Brief,
    place: fn(&mut Builder, Cell) -> Trigger,
    goals: [&'static Phrases; 2],
) -> Option<()> {
    let (mut triggers, mut hints) = (Vec::new(), Vec::new());
    for _ in 0..builder.random.range(1..=PUZZLES.counts.len() as i32 + 1) {
        let Some(cell) = builder.remote_cell(&brief.along) else { break };
        hints.extend(Some(builder.whereabouts(cell)).filter(|it| !hints.contains(it)));
        triggers.push(place(builder, cell));
    }
    let several = triggers.len().checked_sub(1)?.checked_sub(1);
    let flags = Vec::from_iter((1..=triggers.len()).map(|nth| format!("{}-{nth}", brief.flag)));
    for (trigger, own) in triggers.into_iter().zip(&flags) {
        let mut only_if = Vec::new();
        if several.is_some() {
            let click = Action::Say(builder.text(&PUZZLES.progress, &[]));
            let rule = once(trigger.clone(), Vec::new(), vec![Action::Set(own.clone()), click]);
            builder.dungeon.rules_mut().push(rule);
            only_if.extend(flags.iter().filter(|&it| it != own).cloned().map(Condition::Flag));
            only_if.push(Condition::Not(Box::new(Condition::Flag(brief.flag.clone()))));
        }
        builder.dungeon.rules_mut().push(once(trigger, only_if, brief.reward.clone()));
    }
    let (count, hints) = (several.map_or("", |it| &PUZZLES.counts[it]), listed(hints, "and"));
    let values = [("count", count), ("where", &hints), ("aim", brief.aim)];
    let text = builder.text(goals[usize::from(several.is_some())], &values);
    builder.dungeon.goals_mut().push(brief.goal(text));
    Some(())
}

/// The lever is in a room that is barred until it is pulled, or else only far away.
fn teleporter(builder: &mut Builder, brief: &Brief) -> Option<()> {
    let (mut then, mut beside) = (brief.reward.clone(), Vec::new());
    if let Some((doorway, cells)) = cage(builder, brief) {
        then.insert(0, Action::Open(place_gate(builder, doorway)));
        builder.spots.retain(|it| !cells.contains(&it.cell));
        beside = cells;
    } else {
        let remote = builder.remote_cell(&brief.along)?;
        let spots = builder.free_spots(&brief.along, usize::MAX);
        beside.extend(spots.into_iter().map(|it| it.cell));
        beside.sort_by_key(|&it| distance(it, remote));
    }
    let free =
        |builder: &Builder| beside.iter().copied().find(|&it| is_free(builder.dungeon.grid(), it));
    let trigger = lever(builder, free(builder)?);
    let (there, [near, far]) = (free(builder)?, [(); 2].map(|()| builder.new_id("teleporter")));
    let pad = |builder: &mut Builder, cell, id: &String, other: &String| {
        builder.place_with(cell, &PUZZLES.teleporter, |all| {
            all.id = Some(id.clone());
            all.leads_to = Some(Destination { file: None, marker: Some(other.clone()) });
        });
    };
    pad(builder, there, &far, &near);
    let here = builder.remote_cell(&brief.along)?;
    pad(builder, here, &near, &far);
    builder.dungeon.rules_mut().push(once(trigger, Vec::new(), then));
    let hint = builder.whereabouts(here);
    let text = builder.text(&PUZZLES.teleporter_goal, &[("where", &hint), ("aim", brief.aim)]);
    builder.dungeon.goals_mut().push(brief.goal(text));
    Some(())
}

/// A small dead end off the way that has room for a lever and a teleporter: its doorway, and its
/// cells from the back.
fn cage(builder: &mut Builder, brief: &Brief) -> Option<(Side, Vec<Cell>)> {
    let grid = builder.dungeon.grid();
    let aside = FxHashMap::from_iter(builder.spots.iter().map(|it| (it.cell, it.aside)));
    let near = builder.spots.iter().filter(|it| brief.along.contains(&it.along));
    let mut doorways = Vec::from_iter(
        near.flat_map(|it| Direction::ALL.map(|side| (it.cell.step(side), it.cell)))
            .filter(|(from, to)| aside.get(from) < aside.get(to))
            .filter_map(|(from, to)| gate_site(grid, from, to))
            .filter(|it| grid.edge_elements(it.cell, it.direction).next().is_some()),
    );
    builder.random.shuffle(&mut doorways);
    doorways.into_iter().find_map(|doorway| {
        let cells = dead_end(grid, doorway)?;
        let is_apart =
            cells.iter().all(|it| aside.contains_key(it) && !builder.needed.contains(it));
        let free = cells.iter().filter(|&&cell| is_free(grid, cell)).count();
        // A thing takes its cell, and the four beside it.
        (is_apart && free > 5).then_some((doorway, cells))
    })
}

fn dead_end(grid: &Grid, doorway: Side) -> Option<Vec<Cell>> {
    let (mut flood, mut cells) = (Flood::with_store(FxHashMap::default()), Vec::new());
    flood.seed(doorway.beyond(), ());
    while let Some((cell, ())) = flood.pop() {
        if cell == doorway.cell || cells.len() == PUZZLES.largest_cage {
            return None;
        }
        cells.push(cell);
        let onward = neighbours(grid, cell).into_iter();
        let inner = onward.filter(|&to| (cell, to) != (doorway.beyond(), doorway.cell));
        inner.for_each(|to| _ = flood.seed(to, ()));
    }
    cells.reverse();
    Some(cells)
}
