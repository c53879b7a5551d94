//! What the title screen's menu offers.

use std::path::Path;

use egui::{Key, Modifiers, Rect, Ui};
use egui_phosphor::regular as icon;

use crate::app::command::{AppCommand, Source};
use crate::app::main_menu::{MainMenu, Row};
use crate::app::services::Services;
use crate::catalog;
use crate::dungeon::Shipped;
use AppCommand::*;
use MenuAction::{ChooseMap, ChooseQuest, PlayRandomQuest, Run};

#[derive(Clone)]
pub enum MenuAction {
    Run(AppCommand),
    /// Offers the tower defense maps.
    ChooseMap,
    PlayRandomQuest,
    /// Asks for a random quest's difficulty and seed.
    ChooseQuest,
}

pub struct Menu(MainMenu<MenuAction>);

impl Menu {
    pub fn new(services: &Services, document: Option<&str>) -> Self {
        let designing = document.map(|name| format!("Back to {name}"));
        let designing = designing.as_deref().unwrap_or("A dungeon of your own");
        let adventure = Run(Play(Source::Shipped(Shipped::adventure()), Default::default()));
        let quest =
            format!("A new one each time, on {}", services.settings.random_quest.difficulty.name());
        let mut rows = Vec::from_iter(Self::latest(services, document));
        rows.extend([
            Row::new(icon::PAINT_BRUSH, "Design", designing, Run(ShowEditor)),
            Row::new(icon::LIGHTHOUSE, "Adventure", "Light the lighthouse", adventure),
            Row::new(icon::CASTLE_TURRET, "Tower defense", "Hold the road", ChooseMap),
            Row::new(icon::SWORD, "Campaign", "Lead a party", Run(PlayShippedCampaign)),
            Row::new(icon::SCROLL, "Random quest", &quest, PlayRandomQuest)
                .with_options("Difficulty and seed", ChooseQuest),
            Row::new(icon::DICE_FIVE, "Walk a random dungeon", "", Run(PlayRandomDungeon)),
            Row::new(icon::FOLDER_OPEN, "Open a file", "", Run(ChooseFile)),
            Row::new(icon::GEAR, "Settings", "", Run(ShowSettings)),
            Row::new(icon::SIGN_OUT, "Quit", "", Run(Quit)),
        ]);
        Self(MainMenu::new("undercroft", rows))
    }

    /// The game or the dungeon that was last saved. What the editor has open is under Design.
    fn latest(services: &Services, document: Option<&str>) -> Option<Row<MenuAction>> {
        let written = |path: &Path| Some((path.to_owned(), path.metadata().ok()?.modified().ok()?));
        let dungeon = services.settings.recent.iter().find_map(|path| written(path));
        let game = services.saves.newest_save().map(|it| (it.path, it.written));
        let both = [dungeon.filter(|_| document.is_none()), game];
        let (path, _) = both.into_iter().flatten().max_by_key(|&(_, when)| when)?;
        let subtitle = catalog::title(&path.file_prefix()?.to_string_lossy());
        Some(Row::new(icon::PLAY, "Continue", &subtitle, Run(Open(Source::File(path)))))
    }

    pub fn show(&mut self, ui: &Ui, room: Rect, has_keys: bool) -> Option<MenuAction> {
        let chosen = self.0.show(ui, room, has_keys);
        let keys = [(Key::O, ChooseFile), (Key::N, NewDocument), (Key::Q, Quit)];
        let is_pressed =
            |key| has_keys && ui.input_mut(|it| it.consume_key(Modifiers::COMMAND, key));
        let pressed = keys.into_iter().find(|(key, _)| is_pressed(*key));
        chosen.or(pressed.map(|(_, command)| Run(command)))
    }
}
