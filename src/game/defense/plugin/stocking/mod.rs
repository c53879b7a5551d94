//! Makes a generated place a map for tower defense: branches its route, composes waves, and fits
//! them to what the bot can beat.

mod config;
mod roads;
mod routes;
mod waves;

use std::ops::ControlFlow;

use crate::dungeon::Dungeon;
use crate::game::defense::data::Setup;
use crate::game::defense::margin::margin_within;
use crate::game::defense::{Bot, Defense, Skill, StartError};
use crate::game::{Outcome, play_out};
use crate::grid::Trait;
use crate::random::Random;

use config::STOCKING;

/// Streams of the seed that the place itself doesn't draw from.
const ROUTE_STREAM: u64 = 300;
const WAVE_STREAM: u64 = 301;

#[derive(Debug, thiserror::Error)]
pub(super) enum StockError {
    #[error(transparent)]
    Unplayable(#[from] StartError),
    #[error("the bot loses to even the gentlest waves")]
    Unwinnable,
}

pub(super) fn stock(dungeon: &mut Dungeon, seed: u64) -> Result<(), StockError> {
    design(dungeon, seed);
    fit_waves(dungeon, seed)
}

fn design(dungeon: &mut Dungeon, seed: u64) {
    let start = dungeon.grid().find(Trait::Start).map(|(place, _)| place).next();
    start.and_then(|place| dungeon.grid_mut().take(place));
    routes::add_branches(dungeon, &mut Random::with_stream(seed, ROUTE_STREAM));
    let waves = waves::compose(dungeon, &mut Random::with_stream(seed, WAVE_STREAM));
    let settings = dungeon.defense_mut();
    (settings.cash, settings.waves) = (Some(STOCKING.cash), waves);
}

/// Scales the waves to leave the good bot its margin. Weaker mobs are not always easier, so the
/// bot then has to win them as they are.
fn fit_waves(dungeon: &mut Dungeon, seed: u64) -> Result<(), StockError> {
    // The last seed has no range of its own.
    let first = seed.min(u64::MAX - 1);
    let go_on = || ControlFlow::Continue(());
    let (setup, parts) = (Setup::default(), STOCKING.margin_parts);
    let found = margin_within(parts, dungeon, setup, Skill::Good, first..first + 1, go_on)?;
    dungeon.scale_waves(found.map_or(0, |it| it.0) * 100 / STOCKING.margin);
    for _ in 0..STOCKING.easings {
        if play_out(&mut Defense::new(dungeon, seed)?, &mut Bot::new(seed)) == Outcome::Won {
            return Ok(());
        }
        dungeon.scale_waves(STOCKING.easing);
    }
    Err(StockError::Unwinnable)
}

#[cfg(test)]
mod tests;
