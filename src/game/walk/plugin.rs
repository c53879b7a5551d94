//! What walking adds to the engine: nothing, since the engine's defaults are made for it.

use serde::{Deserialize, Serialize};

use crate::dungeon::GamePlugin;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Settings;

impl GamePlugin for Settings {
    type Pack = ();
}
