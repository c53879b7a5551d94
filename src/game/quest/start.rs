//! Setting a quest up, and why a dungeon may not be playable.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::objectives::{self, Aim};
use super::state::State;
use super::things::{self, Knowledge, Loot, Thing};
use super::{MAX_HEROES, Party, Quest, cast};
use crate::dungeon::Dungeon;
use crate::game::quest::data::{Creature, Exit, QuestConfig};
use crate::grid::{Cell, Trait};

/// The most monsters and captives on one map.
const MAX_FIGURES: usize = 2000;

/// Why a quest can't be played on a dungeon. Objectives count from 1 here.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum StartError {
    #[error("the dungeon has no floor to stand on")]
    NoFloor,
    #[error("there is no room for the whole party at {0}")]
    NoRoom(Cell),
    #[error("a quest needs an objective or a monster, and the dungeon has neither")]
    NothingToDo,
    #[error("the heroes are to leave by stairs, and the dungeon has none")]
    NoExit,
    #[error("the way out is \"{0}\", and nothing has that id")]
    UnknownExit(String),
    #[error("objective {number} is about \"{id}\", and nothing has that id")]
    UnknownTarget { number: usize, id: String },
    #[error("objective {number} asks to {verb} the {kind} at {cell}, which can't be done")]
    UnfitTarget { number: usize, verb: String, kind: String, cell: Cell },
    #[error("the {kind} at {cell} has no numbers in this quest")]
    NoNumbers { kind: String, cell: Cell },
    #[error("\"{name}\" is to be found, and no item has that name")]
    UnknownItem { name: String, cell: Option<Cell> },
    #[error("the wandering monster is \"{0}\", and no monster has that name")]
    UnknownWanderer(String),
    #[error("two figures stand at {0}")]
    SharedCell(Cell),
    #[error("\"{task}\" can't be done: the heroes can't get to {cell}{}", for_want_of(.key))]
    OutOfReach { task: String, cell: Cell, key: Option<String> },
    #[error("the heroes can't get to the way out at {cell}{}", for_want_of(.key))]
    ExitOutOfReach { cell: Cell, key: Option<String> },
    #[error("{0}")]
    BadNumber(String),
}

fn for_want_of(key: &Option<String>) -> String {
    let clause = |key| format!(", since they never find the key \"{key}\"");
    key.as_ref().map(clause).unwrap_or_default()
}

impl StartError {
    /// The cell that it is about, if there is one.
    pub fn cell(&self) -> Option<Cell> {
        use StartError::*;
        match *self {
            NoRoom(cell) | SharedCell(cell) | UnfitTarget { cell, .. } => Some(cell),
            NoNumbers { cell, .. } | OutOfReach { cell, .. } => Some(cell),
            ExitOutOfReach { cell, .. } => Some(cell),
            UnknownItem { cell, .. } => cell,
            _ => None,
        }
    }
}

/// What a quest begins with besides its dungeon and its seed. A release freezes this shape.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    pub(super) numbers: QuestConfig,
    pub(super) party: Party,
}

impl Setup {
    /// The numbers of `dungeon`, and its first four heroes with a fitting kit.
    pub(super) fn of(dungeon: &Dungeon) -> Self {
        let numbers = dungeon.quest_config();
        let party = Party::kitted(dungeon, numbers.heroes.iter().take(MAX_HEROES).cloned());
        Self { numbers, party }
    }
}

/// What never changes in a quest.
#[derive(Debug)]
pub(super) struct Layout {
    pub original: Dungeon,
    pub setup: Setup,
    pub things: Vec<Thing>,
    pub aims: Vec<Aim>,
    /// There are none if the quest is won on the spot.
    pub exits: Vec<Cell>,
    pub wanderer: Creature,
}

/// How much of a fight all the monsters of `dungeon` are.
pub(crate) fn danger(dungeon: &Dungeon) -> u32 {
    let numbers = dungeon.quest_config();
    let monsters = dungeon.grid().find(Trait::Figure).filter_map(|(_, it)| numbers.monster_of(it));
    monsters.map(Creature::danger).fold(0, u32::saturating_add)
}

impl Quest {
    /// Sets up a quest on a copy of `dungeon`, for its first four heroes with a fitting kit.
    pub fn new(dungeon: &Dungeon, seed: u64) -> Result<Self, StartError> {
        Self::with_party(dungeon, Setup::of(dungeon).party, seed)
    }

    /// Sets up a quest on a copy of `dungeon`, for `party`.
    pub fn with_party(dungeon: &Dungeon, party: Party, seed: u64) -> Result<Self, StartError> {
        let setup = Setup { numbers: dungeon.quest_config(), party };
        let mut quest = Self::set_up(dungeon, setup).map_err(|mut faults| faults.swap_remove(0))?;
        quest.begin(seed);
        Ok(quest)
    }

    /// Every reason for which `dungeon` can't be played or finished as a quest.
    pub(crate) fn faults(dungeon: &Dungeon) -> Vec<StartError> {
        Self::for_all_heroes(dungeon).err().unwrap_or_default()
    }

    /// [`new`](Self::new), up to the point at which the seed matters.
    pub(super) fn for_all_heroes(dungeon: &Dungeon) -> Result<Self, Vec<StartError>> {
        Self::set_up(dungeon, Setup::of(dungeon))
    }

    /// The quest before anything is seen or rolled, or every reason for which there can be none.
    pub(super) fn set_up(original: &Dungeon, setup: Setup) -> Result<Self, Vec<StartError>> {
        let (quest, faults) = Self::lay_out(original, setup)?;
        let faults = if faults.is_empty() { quest.prove() } else { faults };
        if faults.is_empty() { Ok(quest) } else { Err(faults) }
    }

    /// The quest and its faults, unless those leave not even a party on a map.
    pub(super) fn lay_out(
        original: &Dungeon,
        setup: Setup,
    ) -> Result<(Self, Vec<StartError>), Vec<StartError>> {
        let Setup { numbers, party } = &setup;
        let bad_number = |cause| vec![StartError::BadNumber(cause)];
        numbers.validate().and(party.check()).map_err(bad_number)?;
        let (mut dungeon, mut faults) = (original.clone(), Vec::new());
        let grid = dungeon.grid_mut();
        let things = things::hide(grid, original.catalog(), numbers, |cell, trap| {
            faults.push(StartError::NoNumbers { kind: trap.kind().name().to_owned(), cell });
        });
        let parts = cast::lift(grid, numbers, party.heroes.len(), &mut faults);
        if parts.len() > MAX_FIGURES {
            return Err(bad_number(format!(
                "there are more than the limit of {MAX_FIGURES} figures"
            )));
        }
        let board = Board::new(grid, numbers.rules.largest_room);
        let taken = parts.iter().map(|(place, _)| place.cell);
        let traps = things.iter().filter(|it| it.element.has(Trait::Trap));
        let taken: BTreeSet<_> = taken.chain(traps.map(Thing::cell)).collect();
        let mut actors = cast::muster(party, numbers, (original.grid(), grid, &board), taken)
            .map_err(|fault| vec![fault])?;
        let aims = objectives::resolve(original, &parts, &things, &mut faults);
        actors.extend(parts.into_iter().map(|(_, actor)| actor));

        let loot = things.iter().map(|thing| (Loot::of(&thing.element).item, Some(thing.cell())));
        let loot = loot.chain(actors.iter().map(|it| (it.loot.item.clone(), Some(it.cell))));
        let rewards = original.quest().reward.items.iter().map(|name| (Some(name.clone()), None));
        faults.extend(loot.chain(rewards).filter_map(|(name, cell)| {
            let name = name.filter(|name| numbers.item(name).is_none())?;
            Some(StartError::UnknownItem { name, cell })
        }));
        let name = original.quest().wanderer.as_ref().unwrap_or(&numbers.monsters[0].name);
        let wanderer = numbers.monster(name).cloned();
        faults.extend(wanderer.is_none().then(|| StartError::UnknownWanderer(name.clone())));
        let exits = exits(original).map_err(|fault| faults.push(fault)).unwrap_or_default();
        let wanderer = wanderer.unwrap_or_else(|| numbers.monsters[0].clone());

        dungeon.notes_mut().clear();
        dungeon.routes_mut().clear();
        *dungeon.quest_mut() = Default::default();
        let state = State {
            gold: party.gold,
            actors,
            things: vec![Knowledge::Hidden; things.len()],
            tasks: vec![false; aims.len()],
            ..State::default()
        };
        let layout = Layout { original: original.clone(), setup, things, aims, exits, wanderer };
        let quest = Self { layout: Arc::new(layout), dungeon, board, state, events: Vec::new() };
        Ok((quest, faults))
    }

    /// Lets the heroes look round and roll. The first command or tick tells what they found.
    pub(super) fn begin(&mut self, seed: u64) {
        self.state.seed = seed;
        self.begin_round();
        for hero in self.heroes().map(|hero| hero.id).collect::<Vec<_>>() {
            self.arrive(hero);
        }
        self.conclude();
    }
}

fn exits(dungeon: &Dungeon) -> Result<Vec<Cell>, StartError> {
    let grid = dungeon.grid();
    let places = match &dungeon.quest().exit {
        Exit::Anywhere => return Ok(Vec::new()),
        Exit::AnyStairs => grid.find(Trait::Stairs).map(|(place, _)| place).collect(),
        Exit::At(id) => vec![grid.find_id(id).ok_or_else(|| StartError::UnknownExit(id.clone()))?],
    };
    let cells = places.into_iter().flat_map(|place| grid.whole(place)).map(|place| place.cell);
    Some(cells.collect::<Vec<_>>()).filter(|cells| !cells.is_empty()).ok_or(StartError::NoExit)
}
