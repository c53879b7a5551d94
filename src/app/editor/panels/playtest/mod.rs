//! Lets a bot play the dungeon many times in the background, and shows the results. A game
//! provides a [`Tester`], which puts what it finds in a [`Report`], and may provide a [`Scaler`].

mod heat_map;
mod report;
mod run;

use egui::{Button, Context, ProgressBar, Ui};
use egui_phosphor::regular as icon;

use super::{PanelContext, form};
use crate::app::editor::actions;
use crate::app::editor::overlay::Marks;
use crate::app::editor::ui_command::UiCommand;
use crate::app::theme;
use crate::dungeon::{Difficulty, Dungeon};
use crate::game::defense::data::{Setup, Variant};

pub(super) use heat_map::HeatMap;
pub(super) use report::{BotResult, Report, StageResult, Verdict};
pub(super) use run::{Reporter, Run, Scaler, Scaling, Tester};

const GAMES: [(u64, &str); 3] = [(5, "5"), (20, "20"), (100, "100")];
const DIFFICULTIES: [(Difficulty, &str); 3] =
    [(Difficulty::Easy, "Easy"), (Difficulty::Normal, "Normal"), (Difficulty::Hard, "Hard")];
const VARIANTS: [(Variant, &str); 3] = [
    (Variant::Standard, "Standard"),
    (Variant::Endless, "Endless"),
    (Variant::Challenge, "Challenge"),
];

pub(super) struct Playtests {
    games: u64,
    /// What the bots and test play are given, in a game that has difficulties.
    pub setup: Setup,
    /// Dropping it stops the test, and drops its results.
    run: Option<(Run, Setup)>,
    /// The search for the edit that scales the dungeon.
    search: Option<Run>,
    /// What came of the last search.
    scaled: Option<String>,
    /// Whether a test is to start, now that the dungeon is scaled.
    is_due: bool,
    heat_map: usize,
}

impl Default for Playtests {
    fn default() -> Self {
        let (setup, run, search, scaled, is_due, heat_map) = Default::default();
        Self { games: GAMES[1].0, setup, run, search, scaled, is_due, heat_map }
    }
}

impl Playtests {
    /// Forgets all that was about another dungeon.
    pub fn clear(&mut self) {
        *self = Self { games: self.games, ..Self::default() };
    }

    /// It returns the stage that is clicked. A game with a `scaler` has difficulties.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext,
        tester: Tester,
        scaler: Option<Scaler>,
    ) -> Option<usize> {
        let dungeon = cx.editor.dungeon();
        self.run.take_if(|(run, _)| run.dungeon.mode() != dungeon.mode());
        if std::mem::take(&mut self.is_due) {
            self.start(ui.ctx(), dungeon, tester);
        }
        self.run.iter_mut().for_each(|(run, _)| run.collect());
        self.finish_search(ui.ctx(), cx);
        ui.add_space(4.0);
        let test = self.run.as_mut().map(|(run, _)| run).filter(|run| run.is_running());
        let is_busy = self.search.as_mut().or(test).map(|run| progress(ui, run)).is_some();
        if !is_busy {
            self.controls(ui, cx, tester, scaler.is_some());
        }
        self.scaled.iter().for_each(|text| _ = ui.colored_label(theme::AMBER, text));
        let Some((run, setup)) = &self.run else {
            let text = "A bot plays the map many times, while you go on working.";
            form::empty_state(ui, icon::ROBOT, text);
            return None;
        };
        if run.is_stale(dungeon) {
            ui.colored_label(theme::AMBER, "The map has changed since this test.");
        } else if scaler.is_some() && *setup != self.setup {
            let (difficulty, variant) = (setup.difficulty.name(), setup.variant.name());
            ui.colored_label(
                theme::AMBER,
                format!("This test was of the {variant} game on {difficulty}."),
            );
        }
        let test = match &run.latest {
            Ok(test) => Some(test).filter(|test| test.played() > 0)?,
            Err(cause) => {
                form::error_card(ui, format!("It can't be played: {cause}."));
                return None;
            }
        };
        form::card(ui, |ui| report::score(ui, test));
        if let Some(scaler) = scaler
            && let Some(target) = ui.add_enabled_ui(!is_busy, scale_buttons).inner
        {
            let seeds = 0..self.games;
            let job = move |it: &Dungeon, to: &mut Reporter| scaler(it, target, seeds, to);
            (self.search, self.scaled) =
                (Some(Run::start(ui.ctx(), dungeon, String::new(), job)), None);
        }
        let clicked = report::stages(ui, &test.findings);
        let maps = &test.findings.heat_maps;
        self.heat_map = self.heat_map.min(maps.len().checked_sub(1)?);
        form::section(ui, "Heat map", |_| ());
        let names = Vec::from_iter(maps.iter().map(|map| map.name).enumerate());
        self.heat_map = form::choice(ui, self.heat_map, &names).unwrap_or(self.heat_map);
        maps[self.heat_map].legend(ui, test.played());
        clicked
    }

    pub fn mark(&self, marks: &mut Marks) {
        let test = self.run.as_ref().and_then(|(run, _)| run.latest.as_ref().ok());
        if let Some(map) = test.and_then(|test| test.findings.heat_maps.get(self.heat_map)) {
            map.mark(marks);
        }
    }

    fn controls(&mut self, ui: &mut Ui, cx: &mut PanelContext, tester: Tester, has_setup: bool) {
        if has_setup {
            form::set_choice(ui, "Play on", &mut self.setup.difficulty, &DIFFICULTIES);
            form::set_choice(ui, "Variant", &mut self.setup.variant, &VARIANTS);
        }
        form::set_choice(ui, "Games", &mut self.games, &GAMES);
        let button = theme::primary_button(format!("{} Run a playtest", icon::ROBOT));
        let can_be_won = !has_setup || self.setup.variant != Variant::Endless;
        let button = ui.add_enabled(can_be_won, |ui: &mut Ui| {
            ui.add_sized([ui.available_width(), 26.0], button)
        });
        if button.on_disabled_hover_text("Nobody wins an endless game.").clicked() {
            self.scaled = None;
            self.start(ui.ctx(), cx.editor.dungeon(), tester);
        }
        if has_setup && form::wide_button(ui, (icon::PLAY, "Play it yourself (F5)")).clicked() {
            cx.commands.push(UiCommand::Action(actions::PLAY));
        }
    }

    fn start(&mut self, ctx: &Context, dungeon: &Dungeon, tester: Tester) {
        let (setup, games) = (self.setup, self.games);
        let job = move |it: &Dungeon, to: &mut Reporter| tester(it, setup, 0..games, to);
        self.run =
            Some((Run::start(ctx, dungeon, format!("Playing game 1 of {games}"), job), setup));
    }

    /// Makes the edit that a search has found, unless the dungeon has changed meanwhile.
    fn finish_search(&mut self, ctx: &Context, cx: &mut PanelContext) {
        self.search.iter_mut().for_each(Run::collect);
        let Some(search) = self.search.take_if(|it| !it.is_running()) else { return };
        let is_stale = search.is_stale(cx.editor.dungeon());
        self.scaled = match (search.latest, search.scaling) {
            (Err(cause), _) => Some(format!("It can't be played: {cause}.")),
            (_, None) => None,
            _ if is_stale => Some("The map changed meanwhile, so nothing was scaled.".to_owned()),
            (_, Some(Scaling { edit, text })) => {
                if let Some(edit) = edit {
                    cx.run(edit);
                    (self.setup, self.is_due) = (Setup::default(), true);
                    ctx.request_repaint();
                }
                Some(text)
            }
        };
    }
}

fn progress(ui: &mut Ui, run: &mut Run) {
    let bar = ProgressBar::new(run.progress.share).text(&run.progress.text);
    ui.add(bar.desired_height(22.0).corner_radius(4));
    if ui.add_sized([ui.available_width(), 26.0], Button::new("Cancel")).clicked() {
        run.cancel();
        run.scaling = None;
    }
}

/// It returns the difficulty that is clicked.
fn scale_buttons(ui: &mut Ui) -> Option<Difficulty> {
    const ABOUT: &str = "Changes the health of every wave's mobs, so that the standard game on normal plays like this. It is one undo step.";
    form::section(ui, "Scale the waves to play", |_| ());
    ui.columns(DIFFICULTIES.len(), |columns| {
        let clicked =
            columns.iter_mut().zip(DIFFICULTIES).filter_map(|(ui, (difficulty, name))| {
                let button = form::wide_button(ui, name).on_hover_text(ABOUT);
                form::name(&button, &format!("Scale to {}", difficulty.name()));
                button.clicked().then_some(difficulty)
            });
        clicked.last()
    })
}
