//! A playtest of tower defense and the scaling of its waves, in the terms of the playtest panel.

use std::ops::{ControlFlow, Range};

use crate::app::editor::panels::playtest::{
    BotResult, HeatMap, Report, Reporter, Scaler, Scaling, StageResult, Tester, Verdict,
};
use crate::dungeon::Difficulty;
use crate::game::Playtest;
use crate::game::defense::plugin::DefenseEdit;
use crate::game::defense::{Findings, Margin, Skill, margin, playtest, rating, scale_for};

const CASUAL: &str = "Casual bot";
const GOOD: &str = "Good bot";
/// The most seeds of a margin, which takes several games for each.
const MARGIN_SEEDS: u64 = 20;
/// About how often the search for one margin reports, for each seed.
const REPORTS_PER_SEED: f32 = 60.0;

pub const TESTER: Tester = |dungeon, setup, seeds, reporter| {
    reporter.step = 0.0..0.15;
    playtest(dungeon, setup, Skill::Good, seeds.clone(), |test| reporter.update(test, report))?;
    reporter.step = 0.15..0.3;
    let watch = |test: &Playtest<Findings>| reporter.count("The casual bot's game", test);
    let casual = playtest(dungeon, setup, Skill::Casual, seeds.clone(), watch)?;
    reporter.amend(|report| report.bots.insert(0, BotResult::new(CASUAL, &casual)));
    let (mut margins, seeds) = (Vec::new(), few(seeds));
    for (skill, name, step) in [(Skill::Casual, CASUAL, 0.3..0.65), (Skill::Good, GOOD, 0.65..1.0)]
    {
        reporter.step = step;
        let watch =
            searching(reporter, format!("Finding the {}'s margin", name.to_lowercase()), seeds.end);
        let Some(found) = margin(dungeon, setup, skill, seeds.clone(), watch)? else {
            return Ok(());
        };
        margins.push(found);
        reporter.amend(|report| {
            let bot = report.bots.iter_mut().filter(|bot| bot.name == name);
            bot.for_each(|bot| bot.margin = Some(in_words(found)));
        });
    }
    reporter.amend(|report| report.verdict = Some(verdict(rating(margins[0], margins[1]))));
    Ok(())
};

pub const SCALER: Scaler = |dungeon, target, seeds, reporter| {
    let (seeds, text) = (few(seeds), format!("Scaling the waves to {}", target.name()));
    let watch = searching(reporter, text, 4 * seeds.end);
    let Some(percent) = scale_for(dungeon, target, seeds, watch)? else { return Ok(()) };
    let text = match percent {
        0 => "The bots lose even to the weakest mobs. Give the player more cash, or more room to build.".into(),
        100 => "The waves are right as they are.".into(),
        _ => format!("The waves' mobs were given {percent}% of their health."),
    };
    let edit = (!matches!(percent, 0 | 100)).then(|| DefenseEdit::ScaleWaves(percent).into());
    reporter.scale(Scaling { edit, text });
    Ok(())
};

fn few(seeds: Range<u64>) -> Range<u64> {
    seeds.start..seeds.end.min(MARGIN_SEEDS)
}

/// Shows a search over this many `seeds`. Its length is not known, so the bar slows as it fills.
fn searching(reporter: &mut Reporter, text: String, seeds: u64) -> impl FnMut() -> ControlFlow<()> {
    let mut reports = 0.0;
    move || {
        reports += 1.0;
        let done = 1.0 - (-reports / (REPORTS_PER_SEED * seeds as f32)).exp();
        // In steps, so that the window isn't drawn again for each report.
        reporter.show(&text, (done * 20.0).floor() / 20.0)
    }
}

fn in_words(margin: Margin) -> String {
    match margin.0 {
        _ if margin == Margin::NONE => "It loses even to the weakest mobs.".to_owned(),
        _ if margin >= Margin::MOST => "It beats mobs of any health.".to_owned(),
        percent @ ..100 => format!("Mobs would have to be {}% weaker.", 100 - percent),
        100 => "Mobs could be no tougher.".to_owned(),
        percent @ ..300 => format!("Mobs could be {}% tougher.", percent - 100),
        percent => format!("Mobs could be {:.1} times as tough.", percent as f32 / 100.0),
    }
}

fn verdict(rating: Option<Difficulty>) -> Verdict {
    let (title, text) = match rating {
        Some(Difficulty::Easy) => ("It plays easy", "Even casual play wins, with room to spare."),
        Some(Difficulty::Normal) => {
            ("It plays normal", "Good play has room for mistakes. Casual play has little or none.")
        }
        Some(Difficulty::Hard) => {
            ("It plays hard", "Good play wins, with little room for mistakes.")
        }
        None => ("It is too hard", "Even good play mostly loses."),
    };
    Verdict { title, text, is_fault: rating.is_none() }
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
        StageResult { size: (games > 0).then_some(size), text }
    });
    Report {
        bots: vec![BotResult::new(GOOD, test)],
        stages_title: "Waves that get past the good bot",
        stages: waves.collect(),
        heat_maps: vec![HeatMap::new("Damage", damage), HeatMap::new("Deaths", deaths)],
        ..Report::default()
    }
}
