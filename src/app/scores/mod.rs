//! The player's stars, best endless scores and challenges. A score only ever rises, so two sets
//! of them merge with nothing lost. Uses `file`, `settings` and `notice`.

mod store;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::dungeon::Difficulty;
use crate::file::{Version, is_default};
use crate::game::defense::data::MapId;

pub use store::ScoreStore;

pub const MOST_STARS: u8 = 3;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scores {
    version: Version<1>,
    maps: BTreeMap<MapId, MapScores>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct MapScores(BTreeMap<Difficulty, Score>);

/// The best that was done on one map at one difficulty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Score {
    #[serde(skip_serializing_if = "is_default")]
    pub stars: u8,
    /// The waves that were held in an endless game.
    #[serde(skip_serializing_if = "is_default")]
    pub waves: usize,
    /// Whether the challenge was won.
    #[serde(skip_serializing_if = "is_default")]
    pub challenge: bool,
}

impl Scores {
    pub fn of(&self, map: &MapId) -> MapScores {
        self.maps.get(map).cloned().unwrap_or_default()
    }

    fn raise(&mut self, map: &MapId, difficulty: Difficulty, score: Score) {
        let best = self.maps.entry(map.clone()).or_default().0.entry(difficulty).or_default();
        best.stars = best.stars.max(score.stars.min(MOST_STARS));
        best.waves = best.waves.max(score.waves);
        best.challenge |= score.challenge;
    }

    fn merge(&mut self, other: &Self) {
        for (map, MapScores(scores)) in &other.maps {
            scores.iter().for_each(|(&difficulty, &score)| self.raise(map, difficulty, score));
        }
    }
}

impl MapScores {
    pub fn at(&self, difficulty: Difficulty) -> Score {
        self.0.get(&difficulty).copied().unwrap_or_default()
    }

    /// Those of all difficulties together.
    pub fn stars(&self) -> usize {
        self.0.values().map(|it| usize::from(it.stars)).sum()
    }

    pub fn is_won(&self) -> bool {
        self.stars() > 0
    }

    /// The hardest difficulty at which the challenge was won.
    pub fn challenge(&self) -> Option<Difficulty> {
        self.0.iter().rfind(|(_, score)| score.challenge).map(|(&difficulty, _)| difficulty)
    }
}

#[cfg(test)]
mod tests;
