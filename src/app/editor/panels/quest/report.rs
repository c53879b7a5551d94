//! A playtest of a quest, in the terms of the playtest panel.

use crate::app::editor::panels::playtest::{HeatMap, Report, Tester};
use crate::game::Playtest;
use crate::game::quest::{Findings, playtest};

pub const TESTER: Tester = |dungeon, _, seeds, reporter| {
    playtest(dungeon, seeds, |test| reporter.update(test, report))?;
    Ok(())
};

fn report(test: &Playtest<Findings>) -> Report {
    let (Findings { falls, wounds, heroes, rounds, gold }, games) =
        (&test.findings, test.played().max(1));
    let means = [("Rounds", rounds), ("Gold found", gold)];
    let means = means.map(|(name, sum)| (format!("{name}, each game"), (sum / games).to_string()));
    let fates = heroes
        .iter()
        .map(|(name, falls)| (format!("{name} falls"), format!("{}%", 100 * falls / games)));
    Report {
        stats: fates.chain(means).collect(),
        heat_maps: vec![HeatMap::new("Where heroes fall", falls), HeatMap::new("Wounds", wounds)],
        ..Report::default()
    }
}
