//! A campaign in play: the party, how far it has come, and the quest that it is on.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Party, Quest, StartError, Trade, TradeRefusal};
use crate::dungeon::{Dungeon, Mode};
use crate::file::FileError;
use crate::game::quest::data::{Campaign, QuestConfig};
use crate::game::record::{self, Contents};
use crate::game::rules::require;
use crate::game::{Game, Outcome, RecordKind, Recording};
use crate::random::scramble;
use crate::world::embedded;

/// A party's way through a campaign. It holds its own copy of every quest, so a save needs no
/// other file.
#[derive(Clone, Debug)]
pub struct CampaignProgress {
    standing: CampaignState,
    quests: Vec<Dungeon>,
    current: Option<Recording<Quest>>,
}

/// A release freezes this shape, and that of [`StoredCampaign`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct CampaignState {
    campaign: Campaign,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    source: Option<CampaignSource>,
    seed: u64,
    won: usize,
    /// How many quests have been begun, so that a second try has other dice.
    tries: u64,
    party: Party,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredCampaign {
    standing: CampaignState,
    quests: Vec<Vec<String>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    current: Option<Contents<Quest>>,
}

/// Where a campaign came from, which tells it from others of its name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CampaignSource {
    Shipped,
    /// The canonical path of its file.
    File(PathBuf),
}

impl CampaignSource {
    /// The file at `path`, however that is spelled.
    pub fn file(path: &Path) -> Self {
        let path = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        // RON holds only Unicode.
        Self::File(path.to_string_lossy().as_ref().into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CampaignMatch {
    Same,
    /// Its source is unknown or gone, but it has the same name and a map in common.
    Likely,
    Other,
}

#[derive(Debug, thiserror::Error)]
pub enum CampaignError {
    #[error("{0}")]
    File(#[from] FileError),
    #[error("the quest \"{quest}\" can't be played: {cause}")]
    Unplayable { quest: String, cause: StartError },
    #[error("the campaign has no quest left to play")]
    NoQuest,
    #[error("it has won more quests than it holds")]
    TooManyWins,
}

impl CampaignProgress {
    /// Begins `campaign` with `party`, which gets the campaign's gold. It reads every quest, and
    /// makes sure that each can be played. [`Campaign::heroes`] are the ones to choose from.
    pub fn new(campaign: &Campaign, mut party: Party, seed: u64) -> Result<Self, CampaignError> {
        let quests = campaign.dungeons()?;
        require(!quests.is_empty(), CampaignError::NoQuest)?;
        quests.iter().try_for_each(|dungeon| start(dungeon, &party, 0).map(drop))?;
        party.gold = super::party::earn(party.gold, campaign.gold);
        let campaign = campaign.clone();
        let standing = CampaignState { campaign, source: None, seed, won: 0, tries: 0, party };
        let mut progress = Self { standing, quests, current: None };
        progress.grant_levels();
        Ok(progress)
    }

    /// Brings the heroes to the level of the next quest: its own, or one more than the last one's.
    fn grant_levels(&mut self) {
        let so_far = self.quests.iter().take(self.won() + 1);
        let level = so_far.fold(0, |level, it| it.quest().level.unwrap_or(level + 1).max(level));
        let config = self.shop();
        self.standing.party.heroes.iter_mut().for_each(|hero| hero.rise_to(level, &config));
    }

    /// This, with saves that say where the campaign came from.
    pub fn with_source(mut self, source: CampaignSource) -> Self {
        self.standing.source = Some(source);
        self
    }

    /// Whether the saved campaign at `path` is a game of this one.
    pub fn compare_with_save(&self, path: &Path) -> Result<CampaignMatch, FileError> {
        let has_map = |lines: &Vec<String>| {
            let saved = record::dungeon_of(lines, path);
            saved.is_ok_and(|saved| self.quests.iter().any(|own| own.grid() == saved.grid()))
        };
        record::read_record(path, RecordKind::Campaign, Mode::Quest, |saved: StoredCampaign| {
            Ok(match &saved.standing.source {
                _ if saved.standing.campaign.name != self.campaign().name => CampaignMatch::Other,
                source @ Some(_) if *source == self.standing.source => CampaignMatch::Same,
                Some(CampaignSource::Shipped) => CampaignMatch::Other,
                Some(CampaignSource::File(path)) if path.exists() => CampaignMatch::Other,
                _ if saved.quests.iter().any(has_map) => CampaignMatch::Likely,
                _ => CampaignMatch::Other,
            })
        })
    }

    pub fn campaign(&self) -> &Campaign {
        &self.standing.campaign
    }

    pub fn quests(&self) -> &[Dungeon] {
        &self.quests
    }

    /// How many quests have been won, which is also the place of the next.
    pub fn won(&self) -> usize {
        self.standing.won
    }

    pub fn is_finished(&self) -> bool {
        self.won() == self.quests.len()
    }

    /// The party between quests, or as it set out on the current one.
    pub fn party(&self) -> &Party {
        &self.standing.party
    }

    /// The quest that comes next, or the last.
    pub fn next_quest(&self) -> &Dungeon {
        &self.quests[self.won().min(self.quests.len() - 1)]
    }

    /// The config that stocks the shop: that of the next quest.
    pub fn shop(&self) -> QuestConfig {
        self.next_quest().quest_config()
    }

    /// [`Party::trade`], between quests.
    pub fn trade(&mut self, trade: Trade) -> Result<(), TradeRefusal> {
        require(self.current.is_none(), TradeRefusal::Away)?;
        self.standing.party.trade(&self.shop(), trade)
    }

    /// [`Party::choose_skills`] and [`Party::outfit`], between quests.
    pub fn outfit(&mut self) {
        if self.current.is_none() {
            self.standing.party.choose_skills(&self.shop(), self.standing.seed);
            self.standing.party.outfit(&self.shop());
        }
    }

    /// Sets out on the next quest, unless the party is on it already.
    pub fn set_out(&mut self) -> Result<&mut Recording<Quest>, CampaignError> {
        let current = match self.current.take() {
            Some(current) => current,
            None => {
                let CampaignState { seed, won, tries, party, .. } = &mut self.standing;
                let dungeon = self.quests.get(*won).ok_or(CampaignError::NoQuest)?;
                *tries = tries.wrapping_add(1);
                Recording::new(start(dungeon, party, scramble(*seed) ^ *tries)?)
            }
        };
        Ok(self.current.insert(current))
    }

    pub fn current(&self) -> Option<&Recording<Quest>> {
        self.current.as_ref()
    }

    pub fn current_mut(&mut self) -> Option<&mut Recording<Quest>> {
        self.current.as_mut()
    }

    /// Comes back from the current quest, and says how it had ended. After a win the heroes heal,
    /// gain a level and keep all that they have.
    /// Otherwise they are as they set out, and can try again.
    pub fn come_back(&mut self) -> Option<Outcome> {
        let current = self.current.take()?;
        if current.game().is_won() {
            self.standing.party = current.game().party();
            self.standing.won += 1;
        }
        self.grant_levels();
        current.game().outcome()
    }

    /// Writes it, at any point, or leaves an earlier file as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        let lines_of = |quest: &Dungeon| {
            let mut copy = quest.clone();
            *copy.quest_mut() = quest.standalone_quest();
            embedded::lines_of(&copy)
        };
        let stored = StoredCampaign {
            standing: self.standing.clone(),
            quests: self.quests.iter().map(lines_of).collect(),
            current: self.current.as_ref().map(Recording::contents),
        };
        record::write_record(path.as_ref(), RecordKind::Campaign, Mode::Quest, &stored)
    }

    pub fn resume(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        record::read_record(path, RecordKind::Campaign, Mode::Quest, |stored: StoredCampaign| {
            let StoredCampaign { standing, quests, current } = stored;
            standing.party.check()?;
            if quests.is_empty() || standing.won > quests.len() - usize::from(current.is_some()) {
                return Err(CampaignError::TooManyWins.into());
            }
            let quests = quests.iter().map(|lines| record::dungeon_of(lines, path));
            let quests = quests.collect::<Result<_, _>>()?;
            let current = current.map(|it| Recording::of(it, path)).transpose()?;
            let mut progress = Self { standing, quests, current };
            progress.grant_levels();
            Ok(progress)
        })
    }
}

fn start(dungeon: &Dungeon, party: &Party, seed: u64) -> Result<Quest, CampaignError> {
    Quest::with_party(dungeon, party.clone(), seed)
        .map_err(|cause| CampaignError::Unplayable { quest: dungeon.name().to_owned(), cause })
}
