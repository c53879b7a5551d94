//! What a playtest has found, and how that is shown.

use egui::{RichText, Ui};
use egui_phosphor::regular as icon;

use super::HeatMap;
use crate::app::editor::form;
use crate::app::editor::panels::chart::{self, Bar};
use crate::app::theme;
use crate::game::Playtest;

/// How many of the worst stages are spelt out.
const MOST_LISTED: usize = 3;

/// A game's own statistics, beside its wins and losses.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// What was counted, and how much.
    pub stats: Vec<(String, String)>,
    /// Each bot, in a game that has several. The playtest's own wins and losses are then not shown.
    pub bots: Vec<BotResult>,
    pub verdict: Option<Verdict>,
    pub stages_title: &'static str,
    /// One for each stage of the game, if it has stages.
    pub stages: Vec<StageResult>,
    pub heat_maps: Vec<HeatMap>,
}

/// How badly one stage of a game, such as a wave, went.
#[derive(Clone, Debug)]
pub struct StageResult {
    /// There is none if no game came so far.
    pub size: Option<f32>,
    pub text: String,
}

#[derive(Clone, Debug)]
pub struct BotResult {
    pub name: &'static str,
    pub games: Playtest<()>,
    /// How much room it has to spare, once that is known.
    pub margin: Option<String>,
}

/// How hard the map is.
#[derive(Clone, Debug)]
pub struct Verdict {
    pub title: &'static str,
    pub text: &'static str,
    pub is_fault: bool,
}

impl BotResult {
    pub fn new<F>(name: &'static str, test: &Playtest<F>) -> Self {
        let &Playtest { planned, won, lost, stalled, .. } = test;
        Self { name, games: Playtest { planned, won, lost, stalled, findings: () }, margin: None }
    }
}

pub(super) fn score(ui: &mut Ui, test: &Playtest<Report>) {
    let Report { stats, bots, verdict, .. } = &test.findings;
    if let Some(Verdict { title, text, is_fault }) = verdict {
        let ink = if *is_fault { theme::RED } else { theme::GOLD };
        ui.label(RichText::new(*title).heading().color(ink));
        ui.label(*text);
        ui.separator();
    }
    match bots.len() {
        0 => wins(ui, "The bot wins", test),
        count => ui.columns(count, |columns| {
            for (ui, bot) in columns.iter_mut().zip(bots) {
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    ui.label(theme::caption(bot.name));
                    wins(ui, "wins", &bot.games);
                    bot.margin.iter().for_each(|margin| _ = ui.label(margin));
                });
            }
        }),
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    for (name, figure) in stats {
        form::split_row(ui, |ui| ui.label(name), |ui| ui.strong(figure));
    }
}

fn wins<F>(ui: &mut Ui, words: &str, test: &Playtest<F>) {
    let rate = test.win_rate().map(|rate| format!("{words} {:.0}%", rate * 100.0));
    let ink = if test.won > 0 { theme::GOLD } else { theme::RED };
    ui.label(RichText::new(rate.as_deref().unwrap_or("No game ended")).heading().color(ink));
    let stalled = (test.stalled > 0).then(|| format!(", {} never ended", test.stalled));
    ui.weak(format!("{} won, {} lost{}", test.won, test.lost, stalled.unwrap_or_default()));
}

/// It returns the stage that is clicked.
pub(super) fn stages(ui: &mut Ui, report: &Report) -> Option<usize> {
    if report.stages.is_empty() {
        return None;
    }
    form::section(ui, report.stages_title, |_| ());
    let size = |index: usize| report.stages[index].size.unwrap_or(0.0);
    let mut worst = Vec::from_iter((0..report.stages.len()).filter(|&index| size(index) > 0.0));
    if worst.is_empty() {
        ui.weak("None.");
        return None;
    }
    let bars = Vec::from_iter(report.stages.iter().map(|stage| Bar {
        value: stage.size.unwrap_or(0.0),
        colour:
            stage.size.map_or(theme::LINE, |it| if it > 0.0 { theme::RED } else { theme::FAINT }),
        text: stage.text.clone(),
    }));
    let mut clicked = chart::show(ui, &bars, None);
    worst.sort_by(|&a, &b| size(b).total_cmp(&size(a)));
    for &index in worst.iter().take(MOST_LISTED) {
        let item = form::item(ui, false, &report.stages[index].text, icon::CARET_RIGHT);
        clicked = item.clicked().then_some(index).or(clicked);
    }
    clicked
}
