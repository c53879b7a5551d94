//! What walking adds to the engine: the proof of its rules.

use serde::{Deserialize, Serialize};

use crate::dungeon::{Dungeon, GamePlugin, LintReport};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Settings;

impl GamePlugin for Settings {
    type Pack = ();

    fn looks(&self, dungeon: &Dungeon) -> Vec<String> {
        super::looks::of(dungeon)
    }

    fn lint(&self, dungeon: &Dungeon, report: &mut LintReport) {
        super::lint::lint(dungeon, report);
    }

    fn proves_rules(&self) -> bool {
        true
    }
}
