//! Which screen the window shows. The editor stays as it is behind the title and the games.

use std::io::Write;

use super::editor::EditorScreen;
use super::play::{Leave, PlayScreen};
use super::settings::Folders;
use super::title::TitleScreen;
use super::viewport::Canvas;
use super::{Launch, Request};

/// How often the game in hand is saved, in seconds.
const GAME_AUTOSAVE_PERIOD: f64 = 10.0;

pub struct Shell {
    editor: EditorScreen,
    title: Option<TitleScreen>,
    game: Option<PlayScreen>,
    /// By egui's clock.
    last_game_autosave: f64,
    #[cfg(feature = "audio")]
    speaker: super::sound::Speaker,
    has_quit: bool,
}

impl Shell {
    pub fn new(
        ctx: &egui::Context,
        launch: Launch,
        game: Option<PlayScreen>,
        folders: &Folders,
    ) -> Self {
        // The settings choose the size of words.
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        let has_title = matches!(launch, Launch::Title);
        let editor = EditorScreen::new(ctx, launch, folders);
        Self {
            title: has_title.then(|| TitleScreen::new(ctx, &editor.belongings(), None)),
            editor,
            game,
            last_game_autosave: 0.0,
            #[cfg(feature = "audio")]
            speaker: super::sound::Speaker::new(),
            has_quit: false,
        }
    }

    pub fn ui(&mut self, ui: &mut egui::Ui, canvas: &mut Canvas) {
        let preferences = self.editor.belongings().settings.preferences;
        preferences.fit(ui.ctx());
        let now = ui.input(|input| input.time);
        if now - self.last_game_autosave >= GAME_AUTOSAVE_PERIOD {
            self.last_game_autosave = now;
            self.autosave_game();
        }
        if let Some(game) = &mut self.game {
            let leaves = game.ui(ui, canvas);
            let _sounds = game.take_sounds();
            #[cfg(feature = "audio")]
            self.speaker.play(_sounds, preferences.volume);
            if let Some(Leave) = leaves {
                self.leave_game();
            }
            return;
        }
        let request = match &mut self.title {
            Some(title) => {
                let choice = title.ui(ui, canvas, &self.editor.belongings());
                self.editor.serve_title(choice)
            }
            None => self.editor.ui(ui, canvas),
        };
        match request {
            Some(Request::Title) => {
                let (has, document) = (self.editor.belongings(), self.editor.document());
                self.title = Some(TitleScreen::new(ui.ctx(), &has, Some(document)));
            }
            Some(Request::Edit) => self.title = None,
            Some(Request::Play(game)) => self.start_game(game),
            Some(Request::Quit) => self.has_quit = true,
            None => return,
        }
        ui.ctx().request_repaint();
    }

    pub fn start_game(&mut self, game: PlayScreen) {
        self.game = Some(game);
    }

    /// Saves the game in hand, in the background.
    pub fn autosave_game(&mut self) {
        self.game.iter_mut().for_each(PlayScreen::autosave);
    }

    pub fn window_title(&self) -> String {
        if self.title.is_some() { "undercroft".to_owned() } else { self.editor.title() }
    }

    /// The window's close button: the editor asks first if there is unsaved work.
    pub fn request_quit(&mut self) {
        if self.leave_game() {
            self.editor.request_quit();
        }
    }

    /// Goes back to where the game was begun, and says whether nothing was lost by that.
    fn leave_game(&mut self) -> bool {
        let Some(game) = &mut self.game else { return true };
        let kept = game.save_on_exit();
        if kept.as_ref().is_err_and(|error| !game.allows_loss(error)) {
            return false;
        }
        self.game = None;
        let is_safe = kept.is_ok();
        self.editor.game_left(kept, self.title.is_some());
        if let Some(title) = &mut self.title {
            title.refresh(&self.editor.belongings());
        }
        is_safe
    }

    /// For when the program must end and nobody can be asked. Unsaved work is left to be
    /// recovered, and the game in hand to be continued.
    pub fn save_and_quit(&mut self) {
        if std::mem::replace(&mut self.has_quit, true) {
            return;
        }
        // The work first, since a game that has panicked may do so again.
        self.editor.rescue();
        if let Some(Err(error)) = self.game.as_mut().map(PlayScreen::save_on_exit) {
            // The terminal may be gone, and `eprintln!` would then panic.
            _ = writeln!(std::io::stderr(), "error: {error}");
        }
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    #[cfg(test)]
    pub fn game(&self) -> Option<&PlayScreen> {
        self.game.as_ref()
    }

    #[cfg(test)]
    pub fn abandon_game(&mut self) {
        self.game = None;
    }
}

/// A panic, or the loss of the GPU, still leaves the open work and the game in hand on the disk.
impl Drop for Shell {
    fn drop(&mut self) {
        self.save_and_quit();
    }
}
