//! Makes a finished map into an adventure for walking: an exit that wins or leads on, barriers on
//! the way there with a task before each, and hazards. It has a random stream of its own.

mod barriers;
mod builder;
mod config;
mod ends;
mod errand;
mod hazards;
mod survey;
mod tasks;

use rustc_hash::FxHashSet;

use super::Style;
use super::texts::Texts;
use crate::dungeon::{Action, Condition, Dungeon};
use crate::grid::Trait;
use crate::random::Random;
use barriers::{Barrier, Stage};
use builder::Builder;
use config::PUZZLES;
use ends::Exit;
pub(super) use ends::Links;
use survey::{Floor, Survey};
use tasks::{Brief, Task};

/// Apart from those of the styles, and of the other games.
const STREAM: u64 = 0x70757a;

/// Adds the puzzle of `seed`. All levels of one adventure have the same seed.
pub(super) fn add(dungeon: &mut Dungeon, style: Style, seed: u64, links: Links) -> Option<()> {
    let stream = STREAM + ((style as u64) << 8);
    let prize = Texts::new().phrase(&PUZZLES.prizes, &mut Random::with_stream(seed, stream));
    let start = dungeon.grid().find(Trait::Start).next()?.0.cell;
    let floor = Floor::around(dungeon.grid(), start);
    let random = Random::with_stream(seed, stream + 1 + links.depth as u64);
    let (spots, needed, ids) = Default::default();
    let mut builder = Builder { dungeon, random, texts: Texts::new(), start, spots, needed, ids };
    ends::make_entrance(&mut builder, &floor, links);
    let exit = ends::make_exit(&mut builder, &floor, links, &prize)?;

    let mut survey = Survey::of(builder.dungeon.grid(), &floor, exit.cell);
    let waypoints = builder.dungeon.routes().iter().flat_map(|route| &route.waypoints);
    let waypoints = FxHashSet::from_iter(waypoints);
    survey.spots.retain(|it| !waypoints.contains(&it.cell));
    builder.spots = std::mem::take(&mut survey.spots);

    let mut tasks = Task::ALL.to_vec();
    builder.random.shuffle(&mut tasks);
    let mut flags = Vec::new();
    for stage in barriers::stages(&mut builder, &survey) {
        add_stage(&mut builder, &stage, &exit, links, &mut tasks, &mut flags);
    }
    if flags.is_empty() {
        let along = 0..=survey.way.len() as u32;
        let stage = Stage { barrier: Barrier::HiddenExit(exit.cell), along };
        add_stage(&mut builder, &stage, &exit, links, &mut tasks, &mut flags);
    }
    hazards::add(&mut builder);
    builder.dungeon.goals_mut().push(exit.goal);
    Some(())
}

/// Builds the barrier of `stage` with the first of `tasks` that has room, and uses that task up.
/// If none has, it changes nothing. `flags` has one for each stage that was built.
fn add_stage(
    builder: &mut Builder,
    stage: &Stage,
    exit: &Exit,
    links: Links,
    tasks: &mut Vec<Task>,
    flags: &mut Vec<String>,
) {
    // Flags are shared by all levels.
    let flag = format!("level-{}-task-{}", links.depth + 1, flags.len() + 1);
    let built = tasks.iter().position(|task| {
        let before = (builder.dungeon.clone(), builder.spots.clone(), builder.needed.clone());
        let ids = builder.ids.clone();
        let opening = stage.barrier.build(builder, exit.id);
        let brief = Brief {
            along: stage.along.clone(),
            aim: &stage.barrier.texts(builder.dungeon.grid()).aim,
            shown_if: Vec::from_iter(flags.last().cloned().map(Condition::Flag)),
            flag: flag.clone(),
            reward: [Action::Set(flag.clone())].into_iter().chain(opening).collect(),
        };
        let has_room = task.build(builder, &brief).is_some();
        if !has_room {
            ((*builder.dungeon, builder.spots, builder.needed), builder.ids) = (before, ids);
        }
        has_room
    });
    if let Some(index) = built {
        tasks.remove(index);
        flags.push(flag);
    }
}
