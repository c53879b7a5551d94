//! A playtest of tower defense, in the terms of the playtest panel.

use crate::app::editor::panels::playtest::{HeatMap, Report, StageResult, Tester};
use crate::game::Playtest;
use crate::game::defense::{Findings, playtest};

pub const TESTER: Tester = |dungeon, seeds, reporter| {
    playtest(dungeon, Default::default(), crate::game::defense::Skill::Good, seeds, |test| {
        reporter.update(test, report)
    })?;
    Ok(())
};

fn report(test: &Playtest<Findings>) -> Report {
    let Findings { leaks, reached, damage, deaths } = &test.findings;
    let waves = (1..).zip(leaks.iter().zip(reached)).map(|(number, (&leaks, &games))| {
        let size = leaks as f32 / games.max(1) as f32;
        let text = match (games, leaks) {
            (0, _) => format!("Wave {number} was never reached"),
            (_, 0) => format!("Wave {number} never leaks"),
            _ => format!("Wave {number} leaks {size:.1} mobs a game"),
        };
        StageResult { size: (games > 0).then_some(size), text }
    });
    Report {
        stages_title: "Waves that leak",
        stages: waves.collect(),
        heat_maps: vec![HeatMap::new("Damage", damage), HeatMap::new("Deaths", deaths)],
        ..Report::default()
    }
}
