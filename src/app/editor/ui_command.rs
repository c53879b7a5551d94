//! The commands that the sidebar and the dialogs return, and how the editor screen handles them.

use egui::Ui;

use super::EditorContext;
use super::actions::Action;
use super::panels::PanelContext;
use crate::app::command::{AppCommand, ProjectCommand, Source};
use crate::app::settings::Tab;
use crate::app::viewport::Viewport;
use crate::edit::{Command, Declarer};
use crate::grid::Cell;

/// Going to a place zooms in to at least this, in points.
const LEAST_ZOOM: f32 = 0.7;

pub enum UiCommand {
    Run(Command),
    /// Brings this cell to the middle of the view, with its storey in hand.
    LookAt(Cell),
    Action(Action),
    ShowTab(Tab),
    DeclareFields(Declarer),
    /// Opens a game's list of these, such as "mob", at the entry of this name or else the first.
    EditRoster(&'static str, String),
    Project(ProjectCommand),
    /// Plays the campaign in this file.
    TestCampaign(std::path::PathBuf),
    /// Opens the first of the levels that were generated.
    OpenGenerated(std::path::PathBuf),
    /// Shows the steps that lead to this finding.
    PlaySteps(crate::check::Finding),
}

impl EditorContext<'_> {
    pub(super) fn show_sidebar(&mut self, ui: &mut Ui) {
        let (editor, analysis) = (&self.document.editor, &mut self.screen.analysis);
        let thumbnails = &mut self.services.thumbnails;
        let mut commands = Vec::new();
        analysis.follow(editor);
        let mut cx = PanelContext { editor, analysis, thumbnails, commands: &mut commands };
        self.screen.sidebar.show(ui, &mut self.services.settings.layout.sidebar, &mut cx);
        commands.into_iter().for_each(|command| self.handle(command));
    }

    pub(super) fn show_dialogs(&mut self) {
        let mut commands = Vec::new();
        self.screen.dialogs.show(&self.egui, &self.document.editor, &mut commands);
        commands.into_iter().for_each(|command| self.handle(command));
    }

    /// Does what has waited for a job, until something starts another.
    pub(super) fn run_waiting(&mut self) {
        let mut waiting = std::mem::take(&mut self.screen.waiting);
        while !self.is_busy()
            && let Some(command) = waiting.pop_front()
        {
            self.handle(command);
        }
        // What is left of the last command comes first.
        self.screen.waiting.append(&mut waiting);
    }

    pub(super) fn handle(&mut self, command: UiCommand) {
        if self.is_busy() {
            return self.defer(command);
        }
        match command {
            UiCommand::Run(command) => self.run(command),
            UiCommand::LookAt(cell) => {
                self.run(Command::GoToStorey(cell.level));
                self.screen.viewport.zoom_in_to(LEAST_ZOOM);
                let Viewport { renderer, camera, .. } = &mut self.screen.viewport;
                let point = renderer.standing_point(self.document.editor.dungeon(), cell);
                camera.look_at(point);
            }
            UiCommand::PlaySteps(finding) => self.send(AppCommand::PlaySteps(finding)),
            UiCommand::TestCampaign(path) => self.send(AppCommand::TestCampaign(path)),
            UiCommand::ShowTab(tab) => self.layout_mut().sidebar.tab = tab,
            UiCommand::DeclareFields(declarer) => super::dialogs::fields::open(self, declarer),
            UiCommand::EditRoster(noun, name) => super::dialogs::roster::open(self, noun, name),
            UiCommand::OpenGenerated(path) => self.send(AppCommand::Open(Source::File(path))),
            UiCommand::Project(command) => self.send_to_project(command),
            UiCommand::Action(action) => action.run(self),
        }
        self.egui.request_repaint();
    }
}
