//! What the menu and the end screen say of a quest, and a quest's place in a campaign.

use std::sync::Arc;

use super::{CampScreen, QuestScreen};
use crate::app::play::PlayScreen;
use crate::app::play::session::{Ending, Exit, ParentGame, Session, SessionGame};
use crate::app::saves::SaveStore;
use crate::game::Recording;
use crate::game::quest::{CampaignProgress, Quest, Status};
use crate::publish::Bundle;

impl SessionGame for Quest {
    const KEYS: &[(&str, &str)] = &[
        ("Walk, open, take, attack, disarm", "Click, or the arrow keys"),
        ("Climb a ladder", "Click it, or Page Up and Page Down"),
        ("Choose who acts", "Click a hero or a card, or 1 to 4"),
        ("Search for treasure, for traps", "T, F"),
        ("Spells, character sheet", "C, I"),
        ("Use a skill", "Q, W, R, A, S; again, or Enter, to confirm"),
        ("Choose a spell, a target", "1 to 9, the arrow keys"),
        ("Take back a move", "Z, or Ctrl+Z"),
        ("End the turn, end the round", "E, Enter"),
        ("Hurry what is being shown", "Click"),
        ("Log, hints", "L, H"),
        ("A player runs the monsters", "K"),
        ("Pan", "Right-drag, or middle-drag"),
    ];
    const GESTURES: &[(&str, &str)] = &[
        ("See the way, or the odds", "Tap, or hold"),
        ("Walk, open, take, attack, disarm", "Tap there again"),
        ("Choose who acts", "Tap a hero or a portrait"),
        ("Put a spell or a skill away", "Tap Spells or Skills"),
        ("Hurry what is being shown", "Tap"),
    ];
    const IS_REAL_TIME: bool = false;

    fn progress(&self) -> String {
        format!("round {}", self.round())
    }

    fn ending(&self, _: Option<&Bundle>) -> Ending {
        let standing = self.heroes().filter(|it| it.status != Status::Fallen).count();
        let party = self.heroes().count();
        let verdict = match self.fallen_escort() {
            _ if self.is_won() && self.closing().is_empty() => "The quest is done.".to_owned(),
            _ if self.is_won() => self.closing().to_owned(),
            Some(captive) => {
                format!("{} has fallen. Keep whom you escort behind the party.", captive.title())
            }
            None if standing > 0 => "The quest is lost.".to_owned(),
            None => "The party has fallen. Fight in doorways, and spend spells and potions early."
                .to_owned(),
        };
        let stats = vec![
            ("Rounds", self.round().to_string()),
            ("Monsters slain", self.kills().to_string()),
            ("Heroes standing", format!("{standing} of {party}")),
            ("Gold", self.gold().to_string()),
        ];
        Ending { verdict, stats, ..Ending::default() }
    }
}

/// A campaign, while one of its quests is played.
pub struct CampaignRun {
    /// As it was when the party set out.
    at_start: CampaignProgress,
    /// What the party comes back to: after a win the next quest, and otherwise this one again.
    on_return: CampaignProgress,
    was_won: bool,
    /// Whether `on_return` has a win that could not be saved.
    is_unsaved: bool,
}

/// `at_start` with `recording` as its current quest.
fn with_quest(at_start: &CampaignProgress, recording: &Recording<Quest>) -> CampaignProgress {
    let mut progress = at_start.clone();
    progress.current_mut().into_iter().for_each(|it| it.clone_from(recording));
    progress
}

/// The screen for `progress`: its current quest, or else the camp.
pub fn screen_of(progress: CampaignProgress, store: SaveStore) -> PlayScreen {
    let Some(recording) = progress.current().cloned() else {
        return PlayScreen::Camp(Box::new(CampScreen::between_quests(progress, store)));
    };
    let (at_start, mut on_return) = (progress.clone(), progress.clone());
    on_return.come_back();
    let parent = ParentGame {
        name: progress.campaign().name.clone(),
        stage: format!("quest {}", progress.won() + 1),
        onward: "Back to camp",
        save: Arc::new(move |recording, path| with_quest(&progress, recording).save(path)),
    };
    let mut screen = QuestScreen::new(Session::within(parent, recording, store), 0);
    screen.campaign_run =
        Some(CampaignRun { at_start, on_return, was_won: false, is_unsaved: false });
    PlayScreen::Quest(screen)
}

impl QuestScreen {
    /// Saves the campaign the moment its quest is won, so that closing the window loses nothing.
    pub(super) fn save_on_win(&mut self) {
        let Some(campaign_run) = &mut self.campaign_run else { return };
        let won = self.session.recording().filter(|it| it.game().is_won());
        let was_won = std::mem::replace(&mut campaign_run.was_won, won.is_some());
        let Some(recording) = won.filter(|_| !was_won) else { return };
        campaign_run.on_return = with_quest(&campaign_run.at_start, recording);
        campaign_run.on_return.come_back();
        let saved = super::camp::save(&campaign_run.on_return, &self.session.store);
        campaign_run.is_unsaved = saved.is_err();
        match saved {
            Ok(_) => self.session.mark_saved(),
            Err(error) => self.session.notices.error("The campaign was not saved", error),
        }
    }

    pub(super) fn back_to_camp(&mut self) -> Option<Exit> {
        let CampaignRun { on_return, is_unsaved, .. } = self.campaign_run.take()?;
        let mut camp = CampScreen::between_quests(on_return, self.session.store.clone());
        if is_unsaved {
            camp.autosave.mark_changed();
        }
        Some(Exit::To(PlayScreen::Camp(Box::new(camp))))
    }
}
