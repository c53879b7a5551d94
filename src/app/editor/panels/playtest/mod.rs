//! Lets a bot play the dungeon many times in the background, and shows the results. A game
//! provides a [`Tester`], which puts what it finds in a [`Report`].

mod heat_map;
mod run;

use egui::{Button, ProgressBar, RichText, Ui};
use egui_phosphor::regular as icon;

use super::chart::{self, Bar};
use super::{PanelContext, form};
use crate::app::editor::overlay::Marks;
use crate::app::theme;
use crate::game::Playtest;

pub(super) use heat_map::HeatMap;
pub(super) use run::{Run, Tester};

const GAMES: [(u64, &str); 3] = [(5, "5"), (20, "20"), (100, "100")];
/// How many of the worst stages are spelt out.
const MOST_LISTED: usize = 3;

/// A game's own statistics, beside its wins and losses.
#[derive(Clone, Debug, Default)]
pub(super) struct Report {
    /// What was counted, and how much.
    pub stats: Vec<(String, String)>,
    pub stages_title: &'static str,
    /// One for each stage of the game, if it has stages.
    pub stages: Vec<StageResult>,
    pub heat_maps: Vec<HeatMap>,
}

/// How badly one stage of a game, such as a wave, went.
#[derive(Clone, Debug)]
pub(super) struct StageResult {
    /// There is none if no game came so far.
    pub size: Option<f32>,
    pub text: String,
}

pub(super) struct Playtests {
    games: u64,
    /// Dropping it stops the test, and drops its results.
    pub run: Option<Run>,
    heat_map: usize,
}

impl Default for Playtests {
    fn default() -> Self {
        Self { games: GAMES[1].0, run: None, heat_map: 0 }
    }
}

impl Playtests {
    /// It returns the stage that is clicked.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext, tester: Tester) -> Option<usize> {
        let dungeon = cx.editor.dungeon();
        self.run.take_if(|run| run.dungeon.mode() != dungeon.mode());
        self.run.iter_mut().for_each(Run::collect);
        ui.add_space(4.0);
        if let Some(run) = self.run.as_mut().filter(|run| run.is_running()) {
            progress(ui, run);
        } else {
            form::set_choice(ui, "Games", &mut self.games, &GAMES);
            let button = theme::primary_button(format!("{} Run a playtest", icon::ROBOT));
            if ui.add_sized([ui.available_width(), 26.0], button).clicked() {
                self.run = Some(Run::start(ui.ctx(), tester, dungeon, self.games));
                ui.ctx().request_repaint();
            }
        }
        let Some(run) = &self.run else {
            let text = "A bot plays the map many times, while you go on working.";
            form::empty_state(ui, icon::ROBOT, text);
            return None;
        };
        if run.dungeon != *dungeon || !run.dungeon.catalog().is(dungeon.catalog()) {
            ui.colored_label(theme::AMBER, "The map has changed since this test.");
        }
        let test = match &run.latest {
            Ok(test) => Some(test).filter(|test| test.played() > 0)?,
            Err(cause) => {
                form::error_card(ui, format!("It can't be played: {cause}."));
                return None;
            }
        };
        form::card(ui, |ui| score(ui, test));
        let clicked = stages(ui, &test.findings);
        let maps = &test.findings.heat_maps;
        self.heat_map = self.heat_map.min(maps.len().checked_sub(1)?);
        form::section(ui, "Heat map", |_| ());
        let names = Vec::from_iter(maps.iter().map(|map| map.name).enumerate());
        self.heat_map = form::choice(ui, self.heat_map, &names).unwrap_or(self.heat_map);
        maps[self.heat_map].legend(ui, test.played());
        clicked
    }

    pub fn mark(&self, marks: &mut Marks) {
        let test = self.run.as_ref().and_then(|run| run.latest.as_ref().ok());
        if let Some(map) = test.and_then(|test| test.findings.heat_maps.get(self.heat_map)) {
            map.mark(marks);
        }
    }
}

fn progress(ui: &mut Ui, run: &mut Run) {
    let (played, planned) = run.latest.as_ref().map_or((0, 1), |it| (it.played(), it.planned));
    let text = format!("Playing game {} of {planned}", planned.min(played + 1));
    let bar = ProgressBar::new(played as f32 / planned as f32).text(text);
    ui.add(bar.desired_height(22.0).corner_radius(4));
    if ui.add_sized([ui.available_width(), 26.0], Button::new("Cancel")).clicked() {
        run.cancel();
    }
}

fn score(ui: &mut Ui, test: &Playtest<Report>) {
    let rate = test.win_rate().map(|rate| format!("The bot wins {:.0}%", rate * 100.0));
    let ink = if test.won > 0 { theme::GOLD } else { theme::RED };
    ui.label(RichText::new(rate.as_deref().unwrap_or("No game ended")).heading().color(ink));
    let stalled = (test.stalled > 0).then(|| format!(", {} never ended", test.stalled));
    ui.weak(format!("{} won, {} lost{}", test.won, test.lost, stalled.unwrap_or_default()));
    ui.spacing_mut().item_spacing.y = 0.0;
    for (name, figure) in &test.findings.stats {
        form::split_row(ui, |ui| ui.label(name), |ui| ui.strong(figure));
    }
}

fn stages(ui: &mut Ui, report: &Report) -> Option<usize> {
    if report.stages.is_empty() {
        return None;
    }
    form::section(ui, report.stages_title, |_| ());
    let size = |index: usize| report.stages[index].size.unwrap_or(0.0);
    let mut worst = Vec::from_iter((0..report.stages.len()).filter(|&index| size(index) > 0.0));
    if worst.is_empty() {
        ui.weak("None. A good player may find it too easy.");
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
