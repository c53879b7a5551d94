//! What the menu and the end screen say of a quest, and a quest's place in a campaign.

use std::path::Path;
use std::sync::Arc;

use super::{CampScreen, QuestScreen};
use crate::app::play::PlayScreen;
use crate::app::play::session::{Ending, Exit, Hosted, SaveStore, Session, Whole};
use crate::file::FileError;
use crate::game::Recording;
use crate::game::quest::{Progress, Quest, Side, Status};

impl Hosted for Quest {
    const KEYS: &[(&str, &str)] = &[
        ("Walk, open, take, attack, disarm", "Click, or the arrow keys"),
        ("Choose who acts", "Click a hero or a card, or 1 to 4"),
        ("Search for treasure, for traps", "T, F"),
        ("Spells, character sheet", "C, I"),
        ("End the turn, end the round", "E, Enter"),
        ("Hurry what is being shown", "Click"),
        ("Log, hints", "L, H"),
        ("A player runs the monsters", "K"),
        ("Pan", "Right-drag, or middle-drag"),
    ];
    const IS_REAL_TIME: bool = false;

    fn progress(&self) -> String {
        format!("round {}", self.round())
    }

    fn ending(&self) -> Ending {
        let fallen =
            |side| self.actors().filter(move |it| it.side == side && it.status == Status::Fallen);
        let party = self.heroes().count();
        let verdict = match fallen(Side::Captive).next() {
            _ if self.is_won() && self.closing().is_empty() => "The quest is done.".to_owned(),
            _ if self.is_won() => self.closing().to_owned(),
            Some(captive) => {
                format!("{} has fallen. Keep whom you escort behind the party.", captive.title())
            }
            None => "The party has fallen. Fight in doorways, and spend spells and potions early."
                .to_owned(),
        };
        let figures = vec![
            ("Rounds", self.round().to_string()),
            ("Monsters slain", self.kills().to_string()),
            ("Heroes standing", format!("{} of {party}", party - fallen(Side::Hero).count())),
            ("Gold", self.gold().to_string()),
        ];
        Ending { verdict, figures, ..Ending::default() }
    }
}

/// A campaign, while one of its quests is played.
pub struct Expedition {
    /// As it was when the party set out.
    outset: Progress,
    /// What the party comes back to: after a win the next quest, and otherwise this one again.
    homecoming: Progress,
    was_won: bool,
    /// Whether `homecoming` has a win that could not be saved.
    is_unsaved: bool,
}

/// `outset` with `recording` as its quest in hand.
fn with_quest(outset: &Progress, recording: &Recording<Quest>) -> Progress {
    let mut progress = outset.clone();
    progress.current_mut().into_iter().for_each(|it| it.clone_from(recording));
    progress
}

/// The screen for `progress`: its quest in hand, or else the camp.
pub(super) fn screen_of(progress: Progress, store: SaveStore) -> PlayScreen {
    let Some(recording) = progress.current().cloned() else {
        return PlayScreen::Camp(Box::new(CampScreen::between_quests(progress, store)));
    };
    let (outset, mut homecoming) = (progress.clone(), progress.clone());
    homecoming.come_back();
    let whole = Whole {
        name: progress.campaign().name.clone(),
        stage: format!("quest {}", progress.won() + 1),
        onward: "Back to camp",
        save: Arc::new(move |recording, path| with_quest(&progress, recording).save(path)),
    };
    let mut screen = QuestScreen::new(Session::within(whole, recording, store), 0);
    screen.expedition = Some(Expedition { outset, homecoming, was_won: false, is_unsaved: false });
    PlayScreen::Quest(Box::new(screen))
}

pub fn resume_campaign(path: &Path, store: SaveStore) -> Result<PlayScreen, FileError> {
    Ok(screen_of(Progress::resume(path)?, store))
}

impl QuestScreen {
    /// Saves the campaign the moment its quest is won, so that closing the window loses nothing.
    pub(super) fn keep_a_win(&mut self) {
        let Some(expedition) = &mut self.expedition else { return };
        let won = self.session.recording().filter(|it| it.game().is_won());
        let was_won = std::mem::replace(&mut expedition.was_won, won.is_some());
        let Some(recording) = won.filter(|_| !was_won) else { return };
        expedition.homecoming = with_quest(&expedition.outset, recording);
        expedition.homecoming.come_back();
        let saved = super::camp::save(&expedition.homecoming, self.session.store());
        expedition.is_unsaved = saved.is_err();
        match saved {
            Ok(_) => self.session.mark_saved(),
            Err(error) => self.session.notices.error("The campaign was not saved", error),
        }
    }

    pub(super) fn back_to_camp(&mut self) -> Option<Exit> {
        let Expedition { homecoming, is_unsaved, .. } = self.expedition.take()?;
        let mut camp = CampScreen::between_quests(homecoming, self.session.store().clone());
        if is_unsaved {
            camp.autosave.mark_changed();
        }
        Some(Exit::To(PlayScreen::Camp(Box::new(camp))))
    }
}
