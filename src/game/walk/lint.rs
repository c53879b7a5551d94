//! What the proof says of a dungeon that is walked: `unwinnable`, `dead-end`, `rule-loop`, `unproved`.

use std::collections::BTreeSet;

use super::Walk;
use super::bot::Bot;
use super::levels::WholeWalk;
use super::proof::{Example, Harm, Spot};
use crate::check::rule_proof::{report_loop, report_unproved, report_unwinnable};
use crate::dungeon::{Dungeon, LintReport, PlayStep};
use crate::game::{Game, Outcome};
use crate::grid::Cell;
use crate::world::LevelId;

/// The most dead ends that are listed for one level.
const MAX_DEAD_ENDS: usize = 5;

pub(super) fn lint(dungeon: &Dungeon, report: &mut LintReport) {
    let is_linked = !dungeon.linked_files().is_empty();
    if dungeon.rules().is_empty() && !is_linked {
        return;
    }
    let Some(whole) = Walk::of_adventure(dungeon) else { return };
    let walk = &whole.walk;
    if walk.levels().all(|(_, level)| level.rules().is_empty()) {
        return;
    }
    let Ok(mut verdict) = walk.prove(Harm::Taken) else { return report_unproved(dungeon, report) };
    for (example, trigger) in verdict.loops.iter().filter(|it| Some(it.0.end.level) == whole.own) {
        report_loop(report, example.end.cell, trigger, Some(&example.play));
    }
    if !walk.has_win() || !whole.is_complete {
        return;
    }
    if !verdict.is_winnable() {
        return report_unwinnable(dungeon, report, is_linked);
    }
    let tried = |example: &Example| {
        let mut bot = Bot::following(&example.play);
        let outcome = bot.record(walk.clone().harmless().unwatched()).game().outcome();
        (bot.has_followed(), outcome)
    };
    if verdict.has_timing
        && let Some(solution) = verdict.solution()
        && tried(&solution).1 != Some(Outcome::Won)
    {
        let message = "It may not be possible to win. A way was found, but it was too slow or too \
                       quick for a timer when it was tried. Give the player more time, or try it yourself.";
        let cell = whole.place(dungeon, solution.end).unwrap_or_default();
        report.lint("unproved").warning_with(cell, message, &solution.play);
    }
    let mut cells = BTreeSet::new();
    for example in &verdict.dead_ends {
        if let Some(cell) = whole
            .place(dungeon, example.end)
            .or(whole.place(dungeon, example.arrival))
            .filter(|_| cells.len() < MAX_DEAD_ENDS)
            && (!verdict.has_timing || tried(example) == (true, None))
            && cells.insert(cell)
        {
            let deed = whole.last_deed(example);
            let remedy = match example.hurts {
                true => "Put healing within reach, or leave a way that doesn't hurt",
                false => "Give them a way back, or keep them from doing that too early",
            };
            let message = format_args!(
                "A player can get stuck for good: some plays can't be won after {deed}. {remedy}."
            );
            report.lint("dead-end").warning_with(cell, message, &example.play);
        }
    }
}

impl WholeWalk {
    /// Where a finding about `spot` is listed in `dungeon`. The first level lists those of all.
    fn place(&self, dungeon: &Dungeon, spot: Spot) -> Option<Cell> {
        match self.own {
            Some(own) if own == spot.level => Some(spot.cell),
            Some(own) if own == LevelId::default() => {
                let mut ways = dungeon.grid().elements_with_properties();
                let way = ways.find(|(_, it)| {
                    it.properties().leads_to.as_ref().is_some_and(|to| to.file.is_some())
                });
                Some(way.map(|it| it.0.cell).unwrap_or_default())
            }
            _ => None,
        }
    }

    /// The last step of a play, as the end of a sentence.
    fn last_deed(&self, Example { play, end, arrival, .. }: &Example) -> String {
        let level = self.walk.designed(end.level).unwrap_or(&self.walk.original);
        let deed = match play.steps.last() {
            Some(PlayStep::Walk(cell)) => format!("stepping from {} to {cell}", end.cell),
            Some(PlayStep::Use(place)) => {
                let title =
                    level.grid().element(*place).map(|it| level.catalog().title_of(it.kind()));
                format!("using the {} at {}", title.unwrap_or_default().to_lowercase(), place.cell)
            }
            Some(PlayStep::TakeStairs) => format!("leaving by the way at {}", end.cell),
            Some(PlayStep::Answer(_)) => format!("an answer in the dialogue at {}", end.cell),
            _ => format!("waiting at {}", end.cell),
        };
        let name = |level| self.walk.setup.levels.file(level)?.file_name().map(|it| it.display());
        let from = name(end.level).filter(|_| self.own != Some(end.level));
        let to = name(arrival.level).filter(|_| arrival.level != end.level);
        let places =
            from.map(|it| format!(" in {it}")).into_iter().chain(to.map(|it| format!(" for {it}")));
        deed + &String::from_iter(places)
    }
}
