//! Rules that can't be won, or that set each other off for ever. A game with a lone hero searches
//! its own plays, and reports through these functions. For the others, events come in any order.

use super::Subject;
use crate::dungeon::{Action, Dungeon, LintReport, Play, Trigger};
use crate::grid::{Cell, Trait};
use crate::world::{AnyOrder, prove};

pub(super) fn check(subject: &Subject<'_>, report: &mut LintReport) {
    let dungeon = subject.dungeon;
    if dungeon.rules().is_empty() || dungeon.game().proves_rules() {
        return;
    }
    let Ok(proof) = prove(&mut AnyOrder::of(dungeon), None) else {
        return report_unproved(dungeon, report);
    };
    for (_, trigger) in &proof.loops {
        report_loop(report, cell_of(dungeon, trigger).unwrap_or_default(), trigger, None);
    }
    if proof.solution.is_none() && dungeon.has_win() {
        report_unwinnable(dungeon, report, false);
    }
}

pub(crate) fn report_unwinnable(dungeon: &Dungeon, report: &mut LintReport, is_linked: bool) {
    let winning = dungeon.rules().iter().filter(|rule| rule.then.contains(&Action::Win));
    let cell = winning.filter_map(|rule| cell_of(dungeon, &rule.when)).next();
    let hint = match dungeon.first_level() {
        Some(first) => format!(" The adventure begins in {first}, whose problems may say more."),
        None if is_linked => {
            " If the adventure begins in another level, make that its first level.".to_owned()
        }
        None => String::new(),
    };
    let message = format_args!(
        "This can't be won: no play reaches a rule that wins. See that the way there can be opened, \
         and that what the rule asks for can be had.{hint}"
    );
    report.lint("unwinnable").error(cell.unwrap_or_else(|| start(dungeon)), message);
}

pub(crate) fn report_unproved(dungeon: &Dungeon, report: &mut LintReport) {
    let message = "The rules have too many states to search, so it is not known whether this can \
                   always be won. Use fewer counters, or fewer conditions on one event.";
    report.lint("unproved").warning(start(dungeon), message);
}

pub(crate) fn report_loop(
    report: &mut LintReport,
    cell: Cell,
    trigger: &Trigger,
    play: Option<&Play>,
) {
    let mut name = String::new();
    trigger.names(&mut |_, it| name = format!(", by way of {it:?}"));
    let message = format_args!(
        "Rules set each other off for ever here{name}, and the game stops them. Give one of them a \
         condition, or let it run only once."
    );
    report.lint("rule-loop").add(super::Severity::Error, cell, message, play);
}

/// Where the element or the area is that `trigger` names.
fn cell_of(dungeon: &Dungeon, trigger: &Trigger) -> Option<Cell> {
    let name = trigger.subject()?;
    let area = || dungeon.placed_objects().find(|it| it.name == name).map(|it| it.nearest_cell());
    dungeon.grid().find_id(name).map(|it| it.cell).or_else(area)
}

fn start(dungeon: &Dungeon) -> Cell {
    dungeon.grid().find(Trait::Start).next().map(|it| it.0.cell).unwrap_or_default()
}
