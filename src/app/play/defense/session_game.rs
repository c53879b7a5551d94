//! What the menu and the end screen say of tower defense.

use super::DefenseScreen;
use crate::app::notice::Notices;
use crate::app::play::PlayScreen;
use crate::app::play::maps::{MapSeries, SetupPicker};
use crate::app::play::session::{Ending, Exit, SessionGame};
use crate::app::saves::SaveStore;
use crate::app::scores::Scores;
use crate::game::defense::Defense;
use crate::game::defense::data::Setup;
use crate::game::{Game, RestoreError};
use crate::publish::Bundle;

impl SessionGame for Defense {
    const KEYS: &[(&str, &str)] = &[
        ("Pick a tower to build", "1 to 9"),
        ("Build, cast, or choose a tower or a mob", "Click, or Enter"),
        ("Pull a lever, or speak to someone", "Click, or Enter"),
        ("Build a row", "Drag"),
        ("Move the cursor", "Arrow keys"),
        ("Choose the next tower", "Tab"),
        ("Upgrade, sell, change the target rule", "U, X, T"),
        ("Choose a fork, move a flag", "J or K, R"),
        ("Send the hero", "Right-click, or H and then click"),
        ("Pick a spell", "Q, W, E"),
        ("Let go", "Right-click, or Esc"),
        ("Call the next wave", "N"),
        ("Pan", "Drag with nothing to build, or middle-drag"),
        ("Show more storeys, or fewer", "Page Up, Page Down"),
        ("See the whole way", "F"),
    ];
    const GESTURES: &[(&str, &str)] = &[
        ("Pick a tower, or put it back", "Tap it in the row"),
        ("Build", "Tap the ground, then again"),
        ("Send the hero, or cast a spell", "Tap its tile, then the ground"),
        ("Choose a tower or a mob, pull a lever, speak", "Tap"),
        ("See a range or an area, or slide the ghost", "Hold"),
    ];
    const IS_REAL_TIME: bool = true;

    fn progress(&self) -> String {
        format!("wave {}", self.waves_started())
    }

    fn ending(&self, bundle: Option<&Bundle>) -> Ending {
        super::ending::ending(self, bundle)
    }

    fn keep_score(&self, store: &SaveStore, notices: &mut Notices) -> Vec<String> {
        super::ending::keep_score(self, store, notices)
    }

    fn setup(&self) -> Option<Setup> {
        Some(self.config().setup)
    }

    fn setup_picker(&self, scores: &Scores) -> Option<SetupPicker> {
        Some(SetupPicker::new(self.origin().0, self.config().map.as_ref(), scores))
    }

    fn restart_in(&self, setup: Setup, seed: u64) -> Result<Self, RestoreError> {
        Self::restore(self.origin().0, self.config_for(setup), seed, None)
    }
}

impl DefenseScreen {
    /// Starts the next map of the series, at the same difficulty.
    pub(super) fn next_map(&mut self) -> Option<Exit> {
        let (config, store) = (self.session.game().config(), self.session.store.clone());
        let series = MapSeries::of(store.bundle());
        let (next, setup) = (series.after(config.map.as_ref()?)?, config.setup.difficulty.into());
        let turns = self.viewport.camera.turns();
        let game = PlayScreen::defense(&next.dungeon, Some(next.id.clone()), setup, turns, store);
        game.map_err(|it| self.session.notices.error("It can't be played", it)).ok().map(Exit::To)
    }
}
