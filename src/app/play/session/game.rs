//! What a session needs to know of its game.

use super::Ending;
use crate::app::notice::Notices;
use crate::app::play::maps::SetupPicker;
use crate::app::saves::SaveStore;
use crate::app::scores::Scores;
use crate::dungeon::Dungeon;
use crate::game::defense::data::Setup;
use crate::game::{Game, RestoreError};
use crate::publish::Bundle;

pub trait SessionGame: Game<Command: Send> + Send + 'static {
    /// The game's own controls, for the sheet of keys: what each does, and how.
    const KEYS: &[(&str, &str)];
    /// The same for a touch screen.
    const GESTURES: &[(&str, &str)];
    /// Whether things happen without the player.
    const IS_REAL_TIME: bool;
    /// Whether it may have no end. Its replay is then saved from the menu, and a test play of it
    /// never saves itself.
    const IS_CASUAL: bool = false;
    /// Whether it has a pause and speeds, and resumes paused.
    const CAN_PAUSE: bool = Self::IS_REAL_TIME && !Self::IS_CASUAL;

    /// The level that the menu tells of.
    fn level(&self) -> &Dungeon {
        self.origin().0
    }

    /// Whether enough has happened for it to be saved without being asked.
    fn deserves_autosave(&self) -> bool {
        true
    }

    /// How far it has come, for the name of a save: "wave 3".
    fn progress(&self) -> String;

    /// What the end screen says. It is asked once, when the game has an outcome. A published game
    /// leads on only to what is in its bundle.
    fn ending(&self, _: Option<&Bundle>) -> Ending {
        Ending::default()
    }

    /// Keeps what a real game has earned by its end, and says what is new in that.
    fn keep_score(&self, _: &SaveStore, _: &mut Notices) -> Vec<String> {
        Vec::new()
    }

    /// Its difficulty and its variant, if the player can choose those.
    fn setup(&self) -> Option<Setup> {
        None
    }

    /// What offers the other setups.
    fn setup_picker(&self, _: &Scores) -> Option<SetupPicker> {
        None
    }

    /// [`Game::restart`], in another setup.
    fn restart_in(&self, _: Setup, seed: u64) -> Result<Self, RestoreError> {
        self.restart(seed)
    }
}
