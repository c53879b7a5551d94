//! The kinds, numbers and texts of puzzles: `assets/generator/puzzles.ron`.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::file;
use crate::generate::theme::KindRef;
use crate::grid::Colour;

pub(super) static PUZZLES: LazyLock<PuzzleConfig> =
    LazyLock::new(|| file::asset!("generator/puzzles.ron"));

/// Texts of one meaning, of which one is used.
pub(super) type Phrases = Vec<String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PuzzleConfig {
    pub most_barriers: usize,
    pub gate_spacing: u32,
    pub along: u32,
    pub aside: u32,
    pub tries: usize,
    pub largest_cage: usize,
    pub hidden_exit_chance: u32,
    pub trap_chance: u32,
    pub patrol_chance: u32,
    pub most_traps: i32,
    pub trap_damage: i64,
    pub beat: usize,
    pub patrol_distance: u32,
    pub patrol_colour: Colour,

    pub gate: KindRef,
    pub lever: KindRef,
    pub plate: KindRef,
    pub teleporter: KindRef,
    pub trap: KindRef,
    pub stairs_up: KindRef,
    pub stairs_down: KindRef,
    pub prize: KindRef,
    pub patrols: Vec<KindRef>,
    pub people: Vec<KindRef>,
    /// Each with what it is called.
    pub items: Vec<(KindRef, String)>,
    pub prizes: Phrases,

    pub descend: Phrases,
    pub seek: Phrases,
    pub seek_below: Phrases,
    pub descended: Phrases,
    pub found: Phrases,
    pub entrance: Phrases,

    pub barriers: Barriers,
    pub lever_goal: Phrases,
    pub levers_goal: Phrases,
    pub plate_goal: Phrases,
    pub plates_goal: Phrases,
    pub teleporter_goal: Phrases,
    /// The words for two and more, which also limit how many levers or plates a task has.
    pub counts: Vec<String>,
    pub progress: Phrases,
    pub errand: ErrandTexts,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Barriers {
    pub gate: BarrierTexts,
    pub stairs: BarrierTexts,
    pub prize: BarrierTexts,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BarrierTexts {
    /// What the task is done for, as in "raise the gate".
    pub aim: String,
    pub opened: Phrases,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ErrandTexts {
    pub meet_goal: Phrases,
    pub fetch_goal: Phrases,
    pub request: Phrases,
    pub recognition: Phrases,
    pub give: Phrases,
    pub keep: Phrases,
    pub thanks: Phrases,
}
