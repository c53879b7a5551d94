//! Makes a quest of any dungeon: monsters, traps, treasure, objectives and a way out.

mod lairs;
mod placing;

use std::ops::ControlFlow;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::dungeon::{Difficulty, Dungeon, Mode};
use crate::file;
use crate::game::quest::data::Exit;
use crate::game::quest::{StartError, Survey, playtest};
use crate::grid::{Element, Trait, Zone};
use crate::random::Random;

use placing::Stocker;

/// The percentages of a difficulty's danger to try, until the bot wins often enough.
const EASINGS: [u32; 5] = [100, 80, 60, 40, 20];
const TRIALS: u64 = 5;
/// Trials on more floor than this would take too long.
const MOST_TRIED_CELLS: usize = 4000;

static STOCK: LazyLock<Stock> = LazyLock::new(|| file::asset!("generator/stocking.ron"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Stock {
    easy: Budget,
    normal: Budget,
    hard: Budget,
    bands: Vec<Band>,
    relics: Vec<String>,
    captives: Vec<String>,
    lairs: Vec<String>,
    last_lair: Vec<String>,
    closing: Vec<String>,
    potion: String,
    start: String,
    stairs: String,
    relic: String,
    treasure: String,
    cache: String,
}

/// What one difficulty may spend.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Budget {
    danger: u32,
    /// The most danger of any one monster.
    champion: u32,
    /// The most of all the danger that a boss may be, as a percentage.
    boss: u32,
    traps: u32,
    kit: u32,
    reward: u32,
    wins: u64,
}

/// Monsters that keep company, the bosses who may lead them, and names for those.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Band {
    monsters: Vec<String>,
    bosses: Vec<String>,
    leaders: Vec<String>,
}

/// Makes `dungeon` a quest that can be finished, or leaves it as it was and says why not.
///
/// Monsters, floor traps and hidden treasure are replaced, except those that have an id or hold
/// a key. Objectives, texts and a reward are added where it has none. The same seed gives the
/// same quest.
pub fn stock(dungeon: &mut Dungeon, difficulty: Difficulty, seed: u64) -> Result<(), StartError> {
    let (mut bare, budget) =
        (dungeon.clone(), [&STOCK.easy, &STOCK.normal, &STOCK.hard][difficulty as usize]);
    clear(&mut bare);
    let survey = Survey::of(&bare)?;
    mark_ends(&mut bare, &survey);
    let mut stocked = bare.clone();
    for percent in EASINGS {
        stocked = bare.clone();
        Stocker::new(&mut stocked, &survey, Random::with_stream(seed, 6)).fill(budget, percent);
        let trials = if survey.cells.len() > MOST_TRIED_CELLS { 0 } else { TRIALS };
        let is_decided = |won, lost| won >= budget.wins || lost > TRIALS - budget.wins;
        let test = playtest(&stocked, 0..trials, |test| match is_decided(test.won, test.lost) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        })?;
        if test.lost <= TRIALS - budget.wins {
            break;
        }
    }
    *dungeon = stocked;
    Ok(())
}

fn clear(dungeon: &mut Dungeon) {
    dungeon.set_mode(Mode::Quest);
    let grid = dungeon.grid_mut();
    let is_stock = |it: &Element| {
        let is_named = it.properties().id.is_some() || it.properties().key.is_some();
        !is_named && (it.has(Trait::Monster) || it.has(Trait::Marker))
    };
    for one in [Trait::Monster, Trait::Trap, Trait::Treasure] {
        let places: Vec<_> = grid.find(one).filter(|it| is_stock(it.1)).map(|it| it.0).collect();
        places.into_iter().rev().for_each(|place| drop(grid.take(place)));
    }
}

/// Fixes the start where the survey began, and sees to a way out.
fn mark_ends(dungeon: &mut Dungeon, survey: &Survey) {
    let (catalog, start) = (dungeon.catalog().clone(), survey.cells[0]);
    let is_by_stairs = dungeon.quest().exit == Exit::AnyStairs;
    let grid = dungeon.grid_mut();
    if grid.find(Trait::Start).chain(grid.find(Trait::PartyStart)).next().is_none() {
        grid.place(start, Zone::Top, catalog.kind(&STOCK.start));
    }
    if is_by_stairs && !survey.cells.iter().any(|&cell| grid.block(cell).holds(Trait::Stairs)) {
        let mut empty =
            survey.cells.iter().filter(|&&it| grid.block(it).stack(Zone::Center).is_empty());
        let cell = empty.next().copied().unwrap_or(start);
        grid.place(cell, Zone::Center, catalog.kind(&STOCK.stairs));
    }
}
