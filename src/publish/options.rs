//! How a bundle is made.

use crate::dungeon::{Mode, Role};
use crate::edit::project::Unsaved;

#[derive(Clone, Default)]
pub struct Options {
    /// Without one, a single game has its own name, and several have their folder's.
    pub title: Option<String>,
    /// The game that the published map is played as, whichever it was made for.
    pub mode: Option<Mode>,
    /// Whether it gets the fonts that its text needs, as it must for a browser.
    pub has_fonts: bool,
    /// The roles that layers of the published map have, whatever would be guessed.
    pub roles: Vec<(String, Role)>,
    /// Levels that are taken as they are here, whatever their files hold.
    pub(crate) unsaved: Vec<Unsaved>,
}
