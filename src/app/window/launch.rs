//! What the window opens with: the title, a document, a game, a record or a published game.

use std::path::Path;

use super::{WindowError, show};
use crate::app::application::{App, Launch};
use crate::app::play::PlayScreen;
use crate::app::player::Player;
use crate::app::saves::SaveStore;
use crate::app::settings::Folders;
use crate::dungeon::Mode;
use crate::file::FileError;
use crate::game::defense::data::Setup;
use crate::publish::Bundle;

/// Opens the title screen, the editor, or straight away a game of `mode`, and returns when the window closes.
pub(crate) fn run(launch: Launch, play: Option<(Mode, Setup)>) -> Result<(), WindowError> {
    let game = match (&launch, play) {
        (Launch::File(file, loaded), Some((mode, setup))) => {
            let game = PlayScreen::with_setup(
                &loaded.dungeon,
                mode,
                setup,
                Some(file.clone()),
                0,
                saves(),
            );
            Some(game.map_err(|cause| FileError::content(file, cause))?)
        }
        _ => None,
    };
    show_app(launch, game)
}

/// Opens a save or a replay, with its dungeon as the document behind it.
pub(crate) fn run_record(path: &Path) -> Result<(), WindowError> {
    let game = PlayScreen::open(path, saves())?;
    show_app(Launch::Dungeon(game.dungeon().clone()), Some(game))
}

/// Opens the published game whose bundle is at `path`.
pub(crate) fn run_published(path: &Path) -> Result<(), WindowError> {
    let bundle = Bundle::load(path)?;
    let title = bundle.title().to_owned();
    show(&title, |egui| Box::new(Player::new(egui, bundle, &Folders::of_user())))
}

fn saves() -> SaveStore {
    SaveStore::new(&Folders::of_user())
}

fn show_app(launch: Launch, game: Option<PlayScreen>) -> Result<(), WindowError> {
    show("undercroft", |egui| {
        let mut app = App::new(egui, launch, &Folders::of_user());
        if let Some(game) = game {
            app.start_game(game);
        }
        Box::new(app)
    })
}
