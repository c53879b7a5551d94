//! A playtest of tower defense, in the terms of the playtest panel.

use std::ops::Range;

use crate::app::editor::panels::playtest::{HeatMap, Report, Setback, Watch};
use crate::dungeon::Dungeon;
use crate::game::Playtest;
use crate::game::defense::{Findings, playtest};

pub(in crate::app::editor::panels) fn test(
    dungeon: &Dungeon,
    seeds: Range<u64>,
    watch: &mut Watch,
) -> Result<(), String> {
    let test = playtest(dungeon, seeds, |test| watch.sees(test, report));
    let _ = watch.sees(&test.map_err(|error| error.to_string())?, report);
    Ok(())
}

fn report(test: &Playtest<Findings>) -> Report {
    let Findings { leaks, reached, damage, deaths } = &test.findings;
    let waves = (1..).zip(leaks.iter().zip(reached)).map(|(number, (&leaks, &games))| {
        let size = leaks as f32 / games.max(1) as f32;
        let text = match (games, leaks) {
            (0, _) => format!("Wave {number} was never reached"),
            (_, 0) => format!("Wave {number} never leaks"),
            _ => format!("Wave {number} leaks {size:.1} mobs a game"),
        };
        Setback { size: (games > 0).then_some(size), text }
    });
    Report {
        setbacks_title: "Waves that leak",
        setbacks: waves.collect(),
        heat_maps: vec![HeatMap::new("Damage", damage), HeatMap::new("Deaths", deaths)],
        ..Report::default()
    }
}
