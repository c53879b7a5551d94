//! The root of the window. [`App`] owns the services and the open documents, shows one screen at a
//! time, and carries out the commands that the screens return.

mod documents;
mod games;

use std::io::Write;
use std::path::PathBuf;

use egui::{Context, Ui};

use super::command::{AppCommand, Source};
use super::document::{Document, FileAction, FileEvent, OPEN_FAILED};
use super::play::PlayScreen;
use super::saves::Purpose;
use super::services::Services;
use super::settings::Folders;
use super::title::TitleScreen;
use super::viewport::Canvas;
use super::{popups, theme};
use crate::dungeon::Dungeon;
use crate::format::Loaded;
use documents::Documents;

/// How often a running game is saved, in seconds.
const GAME_AUTOSAVE_PERIOD: f64 = 10.0;

/// What the window opens with.
pub enum Launch {
    Title,
    /// A new dungeon.
    New,
    /// A dungeon that has no file, such as that of a saved game.
    Dungeon(Dungeon),
    File(PathBuf, Loaded),
}

pub struct App {
    services: Services,
    documents: Documents,
    screen: Screen,
    /// By egui's clock.
    last_game_autosave: f64,
    has_quit: bool,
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
        // The settings choose the UI's scale.
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        theme::install(ctx);
        let mut services = Services::new(ctx, folders);
        services.settings.preferences.apply(Default::default(), ctx);
        let (mut document, mut screen) = (Document::new(&services), Screen::Editor);
        match launch {
            Launch::Title => screen = Screen::Title(TitleScreen::new(&services, None).into()),
            Launch::New => {}
            Launch::Dungeon(dungeon) => document.start_with(dungeon),
            Launch::File(path, loaded) => document.open_loaded(&path, loaded, &mut services),
        }
        let documents = Documents::new(document);
        Self { services, documents, screen, last_game_autosave: 0.0, has_quit: false }
    }

    pub fn ui(&mut self, ui: &mut Ui, canvas: &mut Canvas) {
        self.services.settings.preferences.fit(ui.ctx());
        let now = ui.input(|input| input.time);
        if now - self.last_game_autosave >= GAME_AUTOSAVE_PERIOD {
            self.last_game_autosave = now;
            self.autosave_game();
        }
        let (is_playing, services) = (self.game().is_some(), &mut self.services);
        let command = match &mut self.screen {
            Screen::Title(title) => {
                let has_dialog = self.documents.active().document.has_prompt();
                let command = title.ui(ui, canvas, services, has_dialog);
                command.inspect(|_| services.notices.withdraw(OPEN_FAILED))
            }
            Screen::Editor => self.documents.active_mut().editor(services).ui(ui, canvas),
            Screen::Play(game, _) => {
                let command = game.ui(ui, canvas);
                let _sounds = game.take_sounds();
                #[cfg(feature = "audio")]
                services.speaker.play(_sounds, services.settings.preferences.volume);
                command
            }
        };
        if let Some(command) = command {
            self.handle(command);
        }
        // Prompts and notices wait until a game is left.
        if !is_playing {
            self.end_frame();
        }
        popups::keep_above_dialog(ui.ctx());
    }

    pub fn handle(&mut self, command: AppCommand) {
        let document = &self.documents.active().document;
        // On the title, the open file stands for the document, which may have unsaved edits.
        let is_open = |path: &PathBuf| self.screen.is_title() && document.path() == Some(path);
        match command {
            AppCommand::ShowTitle => {
                let title = TitleScreen::new(&self.services, Some(document.description()));
                self.screen = Screen::Title(title.into());
            }
            AppCommand::ShowEditor => self.screen = Screen::Editor,
            AppCommand::ShowSettings => self.services.shows_settings = true,
            AppCommand::NewDocument => self.run(FileAction::New),
            AppCommand::ChooseFile => self.run(FileAction::Open),
            AppCommand::Open(Source::File(path)) if is_open(&path) => self.screen = Screen::Editor,
            AppCommand::Open(Source::File(path)) => self.run(FileAction::OpenPath(path)),
            AppCommand::Open(Source::Shipped(it)) => self.run(FileAction::OpenShipped(it)),
            AppCommand::Play(Source::File(path)) if is_open(&path) => {
                self.play_document(Purpose::Real)
            }
            AppCommand::Play(Source::File(path)) => self.play_file(path),
            AppCommand::Play(Source::Shipped(it)) => self.play_dungeon(&it.dungeon(), None),
            AppCommand::PlayRandomDungeon => self.play_dungeon(&games::random_dungeon(), None),
            AppCommand::PlayShippedCampaign => self.play_shipped_campaign(),
            AppCommand::TestDocument => self.play_document(Purpose::Test),
            AppCommand::TestCampaign(path) => self.open_record(&path, Purpose::Test),
            AppCommand::LeaveGame => _ = self.leave_game(),
            AppCommand::Quit => {
                if self.leave_game() {
                    self.run(FileAction::Quit);
                }
            }
        }
        self.services.egui.request_repaint();
    }

    fn run(&mut self, action: FileAction) {
        self.documents.active_mut().document.run(action, &mut self.services);
    }

    /// Draws the prompts and notices. It comes after the frame's edits, so that they are autosaved.
    fn end_frame(&mut self) {
        let (open, services) = (self.documents.active_mut(), &mut self.services);
        open.withdraw_stale_play_error(&mut services.notices);
        match open.document.update(services) {
            Some(FileEvent::Opened) => self.handle(AppCommand::ShowEditor),
            Some(FileEvent::Pictures(paths)) => {
                open.editor(services).import_pictures(paths);
                self.handle(AppCommand::ShowEditor);
            }
            Some(FileEvent::Record(path)) => self.open_record(&path, Purpose::Real),
            Some(FileEvent::Quit) => self.has_quit = true,
            None => {}
        }
        self.services.show();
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
        // The documents come before the game, since a game that has panicked may do so again.
        self.documents.rescue(&mut self.services);
        if let Screen::Play(game, _) = &mut self.screen
            && let Err(error) = game.saving().save_on_exit()
        {
            // The terminal may be gone, and `eprintln!` would then panic.
            _ = writeln!(std::io::stderr(), "error: {error}");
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

#[cfg(test)]
impl App {
    pub fn document(&self) -> &Document {
        &self.documents.active().document
    }

    pub fn editor(&mut self) -> super::editor::EditorContext<'_> {
        self.documents.active_mut().editor(&mut self.services)
    }

    pub fn has_editor(&self) -> bool {
        self.documents.active().screen.is_some()
    }
}
