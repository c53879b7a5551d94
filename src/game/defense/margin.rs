//! How hard a map is: how much tougher its mobs could be before a bot loses.

use std::ops::{ControlFlow, Range};

use super::data::{Setup, WaveGroup, percent_of};
use super::playtest::Trials;
use super::{Skill, StartError};
use crate::dungeon::{Difficulty, Dungeon};

/// The percentages by which a scale that misses its rating is changed, in turn.
const CORRECTIONS: [u32; 5] = [8, 6, 5, 4, 3];

/// The greatest percentage of the mobs' present health at which a bot still wins half its games.
/// At 140 they could be 40% tougher, and under 100 it mostly loses now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Margin(pub u32);

impl Margin {
    /// It loses even to the weakest mobs that are tried.
    pub const NONE: Self = Self(0);
    /// It beats the toughest that are tried.
    pub const MOST: Self = Self(6400);
    /// With this much, a bot has room for mistakes.
    const COMFORTABLE: Self = Self(125);
}

/// It is found to within a twenty-fifth. `watch` is asked often, and there is none if it breaks.
pub fn margin(
    dungeon: &Dungeon,
    setup: Setup,
    skill: Skill,
    seeds: Range<u64>,
    watch: impl FnMut() -> ControlFlow<()>,
) -> Result<Option<Margin>, StartError> {
    margin_within(25, dungeon, setup, skill, seeds, watch)
}

/// The [`margin`], to within one in `parts`. Fewer parts take fewer games.
pub(super) fn margin_within(
    parts: u32,
    dungeon: &Dungeon,
    setup: Setup,
    skill: Skill,
    seeds: Range<u64>,
    mut watch: impl FnMut() -> ControlFlow<()>,
) -> Result<Option<Margin>, StartError> {
    let trials = Trials::new(dungeon, setup, skill)?;
    // Won at `low` or never, and lost at `high` or never.
    let (mut low, mut high, mut percent) = (Margin::NONE.0, None, 100);
    loop {
        let toughness = percent_of(trials.toughness(), percent).clamp(1, WaveGroup::MAX_TOUGHNESS);
        let Some(is_won) = trials.wins_half(toughness, seeds.clone(), &mut watch) else {
            return Ok(None);
        };
        (low, high) = if is_won { (percent, high) } else { (low, Some(percent)) };
        percent = match high {
            None if low < Margin::MOST.0 => 2 * low,
            Some(high) if high - low > (low / parts).max(1) => low.midpoint(high),
            _ => return Ok(Some(Margin(low))),
        };
    }
}

/// What a map with these margins is like for a player, unless even the good bot loses.
pub fn rating(casual: Margin, good: Margin) -> Option<Difficulty> {
    match () {
        () if good < Margin(100) => None,
        () if good < Margin::COMFORTABLE => Some(Difficulty::Hard),
        () if casual < Margin::COMFORTABLE => Some(Difficulty::Normal),
        () => Some(Difficulty::Easy),
    }
}

/// The percentage by which to scale the waves so that normal play has the [`rating`] `target`.
/// It is 0 if the bots lose to any waves, and there is none if `watch` breaks.
///
/// A bot that wins at one health may lose at a lower one, so each scale is tested and corrected.
/// If none gets that rating, it is the last that can be won.
pub fn scale_for(
    dungeon: &Dungeon,
    target: Difficulty,
    seeds: Range<u64>,
    mut watch: impl FnMut() -> ControlFlow<()>,
) -> Result<Option<u32>, StartError> {
    let mut margins = |dungeon: &Dungeon| {
        let mut of = |skill| margin(dungeon, Setup::default(), skill, seeds.clone(), &mut watch);
        Ok::<_, StartError>(of(Skill::Casual)?.zip(of(Skill::Good)?))
    };
    let Some((casual, good)) = margins(dungeon)? else { return Ok(None) };
    let (mut percent, mut winnable) = (estimate_scale(casual, good, target), None);
    if percent == 0 {
        return Ok(Some(0));
    }
    for step in CORRECTIONS {
        let mut scaled = dungeon.clone();
        scaled.scale_waves(percent);
        let Some((casual, good)) = margins(&scaled)? else { return Ok(None) };
        let (rated, change) = (rating(casual, good), (percent * step).div_ceil(100));
        winnable = rated.map(|_| percent).or(winnable);
        percent = match rated {
            Some(rated) if rated == target => break,
            Some(rated) if rated < target => percent + change,
            _ => (percent - change).max(1),
        };
    }
    Ok(winnable.or(Some(percent)))
}

fn estimate_scale(casual: Margin, good: Margin, target: Difficulty) -> u32 {
    // The scale that leaves a bot the margin `wanted`.
    let leaving = |margin: Margin, wanted: u32| margin.0 * 100 / wanted;
    match target {
        Difficulty::Easy => leaving(casual.min(good), 150),
        Difficulty::Normal => leaving(good, 155).max(leaving(casual, 110)).min(leaving(good, 135)),
        Difficulty::Hard => leaving(good, 112),
    }
}
