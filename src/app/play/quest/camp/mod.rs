//! A campaign between its quests: the story and the choice of heroes, and then the list of quests and
//! the shop, on either side of the party at its fire.

mod quest_list;
mod scene;
mod shop;
mod skill_choice;

use std::path::PathBuf;

use egui::{CentralPanel, Frame, Key, Modifiers, Panel, ScrollArea, Ui};

use super::session_game::screen_of;
use super::sheet::{self, Portraits};
use crate::app::file_names::file_name;
use crate::app::notice::Notices;
use crate::app::play::session::{Autosaving, Exit, GameAutosave};
use crate::app::play::{Unplayable, layout, touch};
use crate::app::saves::{PendingSave, SaveLabel, SaveStore};
use crate::app::theme;
use crate::app::thumbnails::Thumbnails;
use crate::app::viewport::Canvas;
use crate::file::FileError;
use crate::game::RecordKind;
use crate::game::quest::data::Campaign;
use crate::game::quest::{CampaignProgress, CampaignSource, MAX_HEROES, Party};
use crate::random::fresh_seed;
use scene::CampScene;

pub struct CampScreen {
    pub(in crate::app::play) progress: CampaignProgress,
    /// Until the heroes are chosen, `progress` stands for the campaign with the first four.
    new_game: Option<NewGame>,
    /// The hero who is shopping.
    customer: usize,
    /// On an upright phone, whether the heroes or the shop are shown in the place of the story.
    shows_party: bool,
    /// Whether the page of the skills of `customer` is open.
    reviews_skills: bool,
    before_trades: Vec<CampaignProgress>,
    pub(super) autosave: GameAutosave,
    store: SaveStore,
    scene: CampScene,
    thumbnails: Thumbnails,
    notices: Notices,
}

struct NewGame {
    /// The party, as places among the first quest's heroes.
    chosen: Vec<usize>,
    source: CampaignSource,
    /// The newest save of this campaign.
    to_resume: Option<PathBuf>,
}

/// What the left panel returns.
#[derive(Clone, Copy)]
enum CampCommand {
    Resume,
    Begin,
    SetOut,
    Save,
    Leave,
}

fn pending_save(progress: &CampaignProgress) -> PendingSave {
    let stage = match progress.is_finished() {
        true => "finished".to_owned(),
        false => format!("before quest {}", progress.won() + 1),
    };
    let label = SaveLabel { dungeon: progress.campaign().name.clone(), progress: stage };
    let copy = progress.clone();
    PendingSave { label, write: Box::new(move |path| copy.save(path)) }
}

pub(super) fn save(progress: &CampaignProgress, store: &SaveStore) -> Result<PathBuf, FileError> {
    store.add(pending_save(progress), RecordKind::Campaign)
}

impl CampScreen {
    /// The start of `campaign`, or why it can't be played.
    pub fn new(
        campaign: &Campaign,
        source: CampaignSource,
        store: SaveStore,
    ) -> Result<Self, Unplayable> {
        let party = Party::new(campaign.heroes()?.into_iter().take(MAX_HEROES));
        let chosen = (0..party.heroes.len()).collect();
        let progress =
            CampaignProgress::new(campaign, party, fresh_seed())?.with_source(source.clone());
        let new_game = NewGame { chosen, source, to_resume: store.newest_campaign(&progress) };
        Ok(Self { new_game: Some(new_game), ..Self::between_quests(progress, store) })
    }

    pub(super) fn between_quests(progress: CampaignProgress, store: SaveStore) -> Self {
        Self {
            scene: CampScene::new(progress.quests()[0].catalog()),
            progress,
            new_game: None,
            customer: 0,
            shows_party: false,
            reviews_skills: false,
            before_trades: Vec::new(),
            autosave: GameAutosave::default(),
            store,
            thumbnails: Thumbnails::default(),
            notices: Notices::default(),
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, canvas: &mut Canvas) -> Option<Exit> {
        let frame = Frame::new().fill(theme::PANEL).inner_margin(16);
        touch::without_map(ui);
        let size = match layout::is_narrow(ui) {
            true => ui.available_height() * 0.76,
            false => (ui.available_width() * 0.27).clamp(300.0, 400.0),
        };
        let side = |panel: Panel| panel.frame(frame).resizable(false).exact_size(size);
        let first = if layout::is_narrow(ui) { Panel::bottom("camp") } else { Panel::left("road") };
        let mut command = side(first).show(ui, |ui| self.quest_list(ui)).inner;
        if !layout::is_narrow(ui) {
            side(Panel::right("shop")).show(ui, |ui| self.party(ui));
        }
        let looks = Vec::from_iter(self.chosen().heroes.into_iter().map(|it| it.creature.look));
        let customer = self.new_game.is_none().then_some(self.customer);
        CentralPanel::no_frame().show(ui, |ui| self.scene.show(ui, canvas, &looks, customer));
        if self.new_game.is_none() && ui.input_mut(|it| it.consume_key(Modifiers::COMMAND, Key::S))
        {
            command = Some(CampCommand::Save);
        }
        self.skill_choice(ui);
        self.notices.show(ui.ctx());
        self.handle(command?).unwrap_or_else(|error| {
            self.notices.error("That could not be done", error);
            None
        })
    }

    fn party(&mut self, ui: &mut Ui) {
        layout::pad_buttons(ui);
        let scroll = ScrollArea::vertical().id_salt("party").auto_shrink(false);
        scroll.show(ui, |ui| self.heroes_or_shop(ui));
    }

    fn heroes_or_shop(&mut self, ui: &mut Ui) {
        let Some(new_game) = &mut self.new_game else { return self.shop(ui) };
        ui.heading("Choose your heroes");
        ui.weak("One to four. The fewer they are, the harder the road.");
        let art = &mut Portraits(&mut self.thumbnails, self.progress.quests()[0].catalog());
        sheet::choose_party(ui, art, &self.progress.shop().heroes, &mut new_game.chosen);
    }

    fn chosen(&self) -> Party {
        let Some(new_game) = &self.new_game else {
            return self.progress.party().clone();
        };
        let all = self.progress.shop().heroes;
        Party::new(new_game.chosen.iter().map(|&index| all[index].clone()))
    }

    fn handle(&mut self, command: CampCommand) -> Result<Option<Exit>, Unplayable> {
        match command {
            CampCommand::Leave => return Ok(Some(Exit::Leave)),
            CampCommand::Resume => {
                let Some(NewGame { to_resume: Some(path), source, .. }) = &self.new_game else {
                    return Ok(None);
                };
                let progress = self.store.reading(|| CampaignProgress::resume(path))?;
                let progress = progress.with_source(source.clone());
                return Ok(Some(Exit::To(screen_of(progress, self.store.clone()))));
            }
            CampCommand::Begin => {
                let begun =
                    CampaignProgress::new(self.progress.campaign(), self.chosen(), fresh_seed())?;
                let Some(NewGame { source, .. }) = self.new_game.take() else {
                    return Ok(None);
                };
                self.progress = begun.with_source(source);
                self.autosave.mark_changed();
            }
            CampCommand::SetOut => {
                if !self.save_before_replacing() {
                    return Ok(None);
                }
                let mut progress = self.progress.clone();
                progress.set_out()?;
                return Ok(Some(Exit::To(screen_of(progress, self.store.clone()))));
            }
            CampCommand::Save => {
                let path = save(&self.progress, &self.store)?;
                self.notices.toast(format_args!("Saved as {}", file_name(&path)));
                self.autosave.discard();
            }
        }
        Ok(None)
    }
}

impl Autosaving for CampScreen {
    fn autosave(&mut self) {
        self.autosave.update(&self.store, pending_save(&self.progress), &mut self.notices);
    }

    fn save_on_exit(&mut self) -> Result<Option<PathBuf>, FileError> {
        self.autosave.finish(&self.store, pending_save(&self.progress))
    }

    fn allows_loss(&mut self, error: &FileError) -> bool {
        self.autosave.allows_loss(error, &mut self.notices)
    }
}
