//! What the screens and the documents share. The app owns it, and lends it for each frame.

use egui::Context;

use super::notice::Notices;
use super::saves::SaveStore;
use super::settings::{Folders, Settings};
use super::thumbnails::Thumbnails;

pub struct Services {
    pub egui: Context,
    pub folders: Folders,
    pub settings: Settings,
    /// Whether the settings dialog is open.
    pub shows_settings: bool,
    pub saves: SaveStore,
    pub notices: Notices,
    pub thumbnails: Thumbnails,
    #[cfg(feature = "audio")]
    pub speaker: super::sound::Speaker,
}

impl Services {
    pub fn new(egui: &Context, folders: &Folders) -> Self {
        let mut notices = Notices::default();
        Self {
            egui: egui.clone(),
            folders: folders.clone(),
            settings: Settings::load(folders, &mut notices),
            shows_settings: false,
            saves: SaveStore::new(folders),
            notices,
            thumbnails: Thumbnails::default(),
            #[cfg(feature = "audio")]
            speaker: super::sound::Speaker::new(),
        }
    }

    /// Draws the settings dialog and the notices, and writes changed settings. Call it last in a frame.
    pub fn show(&mut self) {
        self.shows_settings = self.shows_settings && self.settings.preferences.show(&self.egui);
        // A value that is being dragged is written once the button is released.
        if !self.egui.input(|input| input.pointer.any_down()) {
            self.settings.save_if_changed(&mut self.notices);
        }
        self.notices.show(&self.egui);
    }
}
