//! The root of the window. [`App`] owns the services and the open documents, shows one screen at a
//! time, and carries out the commands that the screens return.

mod changes;
mod documents;
mod examples;
mod games;
mod ids;
mod jobs;
mod levels;
mod tabs;

use std::collections::VecDeque;
use std::path::PathBuf;

use egui::{Context, Ui};

use super::command::{AppCommand, ProjectCommand, Source};
use super::document::{Document, FileAction, FileEvent, OPEN_FAILED};
use super::job::Job;
use super::play::{AutosaveTimer, PlayScreen};
use super::popups;
use super::project::{ProjectDialog, ProjectIndex};
use super::publish::PublishDialog;
use super::saves::Purpose;
use super::services::Services;
use super::settings::Folders;
use super::title::TitleScreen;
use super::viewport::Canvas;
use crate::dungeon::Dungeon;
use crate::format::Loaded;
use crate::game::defense::data::Setup;
use documents::{Documents, OpenDocument};

/// What the window opens with.
pub enum Launch {
    Title,
    /// A new dungeon.
    New,
    /// A dungeon that has no file, such as that of a saved game.
    Dungeon(Dungeon),
    File(PathBuf, Loaded),
    /// The list of this folder's levels.
    Folder(PathBuf),
}

pub struct App {
    services: Services,
    documents: Documents,
    screen: Screen,
    project: ProjectIndex,
    project_dialog: ProjectDialog,
    publish_dialog: PublishDialog,
    /// What waits for the active document to be given a file.
    after_save: Option<ProjectCommand>,
    /// Whether one tab after another is being closed.
    is_quitting: bool,
    autosave_timer: AutosaveTimer,
    has_quit: bool,
    /// A job that is no one document's.
    job: Option<Job<jobs::Deferred>>,
    /// What is to be done once no job runs.
    waiting: VecDeque<jobs::Deferred>,
    /// Whether the window is to close after that, and after the input that was held.
    wants_to_quit: bool,
}

enum Screen {
    Title(Box<TitleScreen>),
    /// The active document's editor, which is kept with that document.
    Editor,
    /// A game, and the screen to go back to.
    Play(PlayScreen, Box<Screen>),
}

impl Screen {
    /// Whether this is the title, or a game that was started there.
    fn is_title(&self) -> bool {
        match self {
            Self::Title(_) => true,
            Self::Editor => false,
            Self::Play(_, previous) => previous.is_title(),
        }
    }
}

impl App {
    pub fn new(ctx: &Context, launch: Launch, folders: &Folders) -> Self {
        let mut services = Services::for_window(ctx, folders);
        let (mut document, mut screen) = (Document::new(&services), Screen::Editor);
        let mut folder = None;
        match launch {
            Launch::Folder(path) => folder = Some(path),
            Launch::Title => screen = Screen::Title(TitleScreen::new(&services, None).into()),
            Launch::New => {}
            Launch::Dungeon(dungeon) => document.start_with(dungeon),
            Launch::File(path, loaded) => document.open_loaded(&path, loaded, &mut services),
        }
        let mut app = Self {
            documents: Documents::new(document),
            screen,
            project: ProjectIndex::new(ctx),
            project_dialog: ProjectDialog::default(),
            publish_dialog: PublishDialog::default(),
            after_save: None,
            is_quitting: false,
            autosave_timer: AutosaveTimer::default(),
            has_quit: false,
            job: None,
            waiting: VecDeque::new(),
            wants_to_quit: false,
            services,
        };
        folder.inspect(|folder| app.open_folder(folder));
        app
    }

    pub fn ui(&mut self, ui: &mut Ui, canvas: &mut Canvas) {
        self.poll_jobs();
        match self.game() {
            Some(_) => self.services.settings.preferences.fit_game(ui.ctx()),
            None => self.services.settings.preferences.fit(ui.ctx()),
        }
        if self.autosave_timer.is_due(ui) {
            self.autosave_game();
        }
        let is_playing = self.game().is_some();
        if !is_playing {
            self.update_project();
        }
        let (is_busy, services) = (self.is_busy(), &mut self.services);
        let command = match &mut self.screen {
            Screen::Title(title) => {
                let has_dialog = self.documents.active().document.has_prompt();
                let command = title.ui(ui, canvas, services, has_dialog);
                command.inspect(|_| services.notices.withdraw(OPEN_FAILED))
            }
            Screen::Editor => {
                let tabs = self.documents.tabs();
                let editor = self.documents.active_mut().editor(services).paused(is_busy);
                let command = editor.ui(ui, canvas, tabs);
                let document = &self.documents.active().document;
                let asked = self.project_dialog.show(ui.ctx(), &self.project, document);
                self.publish_dialog.show(ui.ctx(), document, || self.documents.unsaved());
                command.or(asked.map(AppCommand::Project))
            }
            Screen::Play(game, _) => {
                let is_left = game.ui(ui, canvas);
                services.play(game.take_sounds());
                is_left.then_some(AppCommand::LeaveGame)
            }
        };
        if let Some(command) = command {
            self.waiting.push_back(Box::new(|app| app.handle(command)));
        }
        self.run_waiting();
        // Prompts and notices wait until a game is left.
        if !is_playing {
            self.end_frame();
            self.services.show();
        }
        self.show_job(ui.ctx());
        popups::keep_above_dialog(ui.ctx());
    }

    pub fn handle(&mut self, command: AppCommand) {
        if self.is_busy() {
            return self.waiting.push_back(Box::new(|app| app.handle(command)));
        }
        let document = &self.documents.active().document;
        match command {
            AppCommand::ShowTitle => {
                let title = TitleScreen::new(&self.services, Some(document.description()));
                self.screen = Screen::Title(title.into());
            }
            AppCommand::ShowEditor => self.screen = Screen::Editor,
            AppCommand::ShowSettings => self.services.shows_settings = true,
            AppCommand::NewDocument => self.run(FileAction::New),
            AppCommand::ChooseFile => self.run(FileAction::Open),
            AppCommand::Open(Source::File(path)) if let Some(tab) = self.documents.find(&path) => {
                self.show_tab(tab)
            }
            AppCommand::Open(Source::File(path)) => self.run(FileAction::OpenPath(path)),
            AppCommand::Open(Source::Shipped(it)) => self.open_shipped(it),
            // An open file stands for its document, which may have unsaved edits.
            AppCommand::Play(Source::File(path), setup)
                if let Some(tab) = self.documents.find(&path) =>
            {
                self.documents.activate(tab, &mut self.services);
                self.play_document(Purpose::Real, None, setup)
            }
            AppCommand::Play(Source::File(path), setup) => self.play_file(path, setup),
            AppCommand::Play(Source::Shipped(it), setup) => self.play_shipped(it, setup),
            AppCommand::PlayDungeon(dungeon) => self.play_dungeon(&dungeon, Setup::default()),
            AppCommand::PlayRandomDungeon => {
                self.play_dungeon(&games::random_dungeon(), Setup::default())
            }
            AppCommand::PlayShippedCampaign => self.play_shipped_campaign(),
            AppCommand::TestDocument(setup) => self.play_document(Purpose::Test, None, setup),
            AppCommand::TestFrom(cell) => {
                self.play_document(Purpose::Test, Some(cell), Setup::default())
            }
            AppCommand::PlaySteps(finding) => self.play_steps(finding),
            AppCommand::TestCampaign(path) => self.open_record(&path, Purpose::Test),
            AppCommand::LeaveGame => _ = self.leave_game(),
            AppCommand::ShowTab(tab) => self.show_tab(tab),
            AppCommand::CloseTab(tab) => _ = self.close_tab(tab),
            AppCommand::SaveAll => self.save_all_from(0),
            AppCommand::Publish => self.publish_dialog.open(document, self.documents.unsaved()),
            AppCommand::Project(command) => self.handle_project(command),
            AppCommand::Quit => {
                if self.leave_game() {
                    self.is_quitting = true;
                    self.close_next_tab();
                }
            }
        }
        self.services.egui.request_repaint();
    }

    fn run(&mut self, action: FileAction) {
        self.documents.active_mut().document.run(action, &mut self.services);
    }

    /// Draws the prompts. It comes after the frame's edits, so that they are autosaved.
    fn end_frame(&mut self) {
        // Each of these may start a job.
        let steps =
            [Self::make_pending_changes, Self::follow_ids, Self::update_document, Self::resume];
        for step in steps {
            if !self.is_busy() {
                step(self);
            }
        }
        self.documents.update_in_background(&mut self.services);
    }

    fn update_document(&mut self) {
        let (open, services) = (self.documents.active_mut(), &mut self.services);
        open.withdraw_stale_play_error(&mut services.notices);
        match open.document.update(services) {
            Some(FileEvent::Opened(document)) => self.add_tab(*document),
            Some(FileEvent::Folder(folder)) => self.open_folder(&folder),
            Some(FileEvent::Pictures(paths)) => {
                open.editor(services).import_pictures(paths);
                self.handle(AppCommand::ShowEditor);
            }
            Some(FileEvent::Record(path)) => self.open_record(&path, Purpose::Real),
            Some(FileEvent::Closed) => {
                self.drop_tab(self.documents.active_tab());
                self.close_next_tab();
            }
            None => {}
        }
    }

    /// Goes on with what waited for a prompt's answer, or for a save.
    fn resume(&mut self) {
        if !self.documents.active().document.has_prompt() {
            self.is_quitting = false;
            self.resume_after_save();
        }
        self.save_followers();
    }

    pub fn window_title(&self) -> String {
        match self.screen.is_title() {
            true => "undercroft".to_owned(),
            false => self.documents.active().document.window_title(),
        }
    }

    /// For when the program must end without a prompt, perhaps in the middle of a frame. Unsaved
    /// work is left to be recovered, and a running game to be continued.
    pub fn save_and_quit(&mut self) {
        if std::mem::replace(&mut self.has_quit, true) {
            return;
        }
        self.services.settings.save_if_changed(&mut self.services.notices);
        self.finish_job();
        // The documents come before the game, since a game that has panicked may do so again.
        self.documents.rescue(&mut self.services);
        if let Screen::Play(game, _) = &mut self.screen {
            game.save_without_prompt();
        }
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }
}

/// A panic, or the loss of the GPU, still leaves unsaved work and a running game on the disk.
impl Drop for App {
    fn drop(&mut self) {
        self.save_and_quit();
    }
}

/// For tests and the benchmark.
impl App {
    pub fn document(&self) -> &Document {
        &self.documents.active().document
    }

    pub fn editor(&mut self) -> super::editor::EditorContext<'_> {
        self.documents.active_mut().editor(&mut self.services)
    }

    pub fn run_in_editor(&mut self, command: crate::edit::Command) {
        self.editor().run_alone(command).into_iter().for_each(|command| self.handle(command));
    }

    #[cfg(test)]
    pub fn tab_names(&self) -> Vec<String> {
        self.documents.tabs().labels.iter().map(|it| it.text()).collect()
    }

    #[cfg(test)]
    pub fn has_editor(&self) -> bool {
        self.documents.active().screen.is_some()
    }
}
