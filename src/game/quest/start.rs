//! Setting a quest up.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::features::{self, Feature, Knowledge, Loot};
use super::objectives::{self, ObjectiveTarget, ResolvedObjective};
use super::state::State;
use super::{MAX_HEROES, Party, Quest, StartError, placement, teleports};
use crate::dungeon::Dungeon;
use crate::game::quest::data::{Creature, Exit, QuestConfig};
use crate::game::rules::first_fault;
use crate::grid::{Cell, Direction, Element, Trait};
use crate::world::{ElementId, Level, Rulebook, Spawner};

/// The most monsters and captives on one map.
pub(super) const MAX_FIGURES: usize = 2000;

/// What a quest begins with besides its dungeon and its seed. A release freezes this shape.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    #[serde(rename = "numbers")]
    pub(super) config: QuestConfig,
    pub(super) party: Party,
}

impl Setup {
    /// The config of `dungeon`, and its first four heroes with a fitting kit.
    pub(super) fn of(dungeon: &Dungeon) -> Self {
        let config = dungeon.quest_config();
        let party = Party::kitted(dungeon, config.heroes.iter().take(MAX_HEROES).cloned());
        Self { config, party }
    }
}

/// What never changes in a quest.
#[derive(Debug)]
pub(super) struct Layout {
    pub original: Dungeon,
    pub setup: Setup,
    pub features: Vec<Feature>,
    pub objectives: Vec<ResolvedObjective>,
    /// There are none if the quest is won on the spot.
    pub exits: Vec<Cell>,
    pub wanderer: Creature,
    pub book: Rulebook,
    /// Each with the monster that it sends.
    pub spawners: Vec<(Spawner, Creature)>,
    /// For each teleporter, its other end and the way that faces.
    pub teleporters: BTreeMap<ElementId, (ElementId, Direction)>,
    /// Where the first hero starts.
    pub entrance: Cell,
}

/// How much of a fight all the monsters of `dungeon` are.
pub(crate) fn danger(dungeon: &Dungeon) -> u32 {
    let config = dungeon.quest_config();
    let monsters = dungeon.grid().find(Trait::Figure).filter_map(|(_, it)| config.monster_of(it));
    monsters.map(Creature::danger).fold(0, u32::saturating_add)
}

impl Quest {
    /// Sets up a quest on a copy of `dungeon`, for its first four heroes with a fitting kit.
    pub fn new(dungeon: &Dungeon, seed: u64) -> Result<Self, StartError> {
        Self::with_party(dungeon, Setup::of(dungeon).party, seed)
    }

    pub fn with_party(dungeon: &Dungeon, party: Party, seed: u64) -> Result<Self, StartError> {
        let setup = Setup { config: dungeon.quest_config(), party };
        let mut quest = Self::set_up(dungeon, setup).map_err(first_fault)?;
        quest.begin(seed);
        Ok(quest)
    }

    /// [`new`](Self::new), up to the point at which the seed matters.
    pub(super) fn unseeded(dungeon: &Dungeon) -> Result<Self, Vec<StartError>> {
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
        let Setup { config, party } = &setup;
        config.validate().map_err(|cause| vec![StartError::BadNumber(cause)])?;
        party.check().map_err(|fault| vec![fault])?;
        let mut dungeon = original.clone();
        dungeon.notes_mut().clear();
        dungeon.routes_mut().clear();
        *dungeon.quest_mut() = Default::default();
        let (mut level, mut faults) = (Level::new(dungeon), Vec::new());
        let features = features::hide(&mut level, original.catalog(), config, |cell, trap| {
            faults.push(StartError::NoNumbers { kind: trap.kind().name().to_owned(), cell });
        });
        let book = Rulebook::new(original);
        let figures = placement::lift(&mut level, config, &book, party.heroes.len(), &mut faults);
        if figures.len() > MAX_FIGURES {
            return Err(vec![StartError::TooManyFigures]);
        }
        let grid = level.grid();
        let board = Board::new(grid, config.rules.largest_room);
        let taken = figures.iter().map(|actor| actor.cell);
        let traps = features.iter().filter(|it| it.element.has(Trait::Trap));
        let taken: BTreeSet<_> = taken.chain(traps.map(Feature::cell)).collect();
        let mut actors =
            placement::place_heroes(party, config, (original.grid(), grid, &board), taken)
                .map_err(|fault| vec![fault])?;
        let objectives = objectives::resolve(original, &figures, &features, &mut faults);
        actors.extend(figures);

        let loot =
            features.iter().map(|feature| (Loot::of(&feature.element).item, Some(feature.cell())));
        let loot = loot.chain(actors.iter().map(|it| (it.loot.item.clone(), Some(it.cell))));
        let rewards = original.quest().reward.items.iter().map(|name| (Some(name.clone()), None));
        faults.extend(loot.chain(rewards).filter_map(|(name, cell)| {
            let name = name.filter(|name| config.item(name).is_none())?;
            Some(StartError::UnknownItem { name, cell })
        }));
        let name = original.quest().wanderer.as_ref().unwrap_or(&config.monsters[0].name);
        let wanderer = config.monster(name).cloned();
        faults.extend(wanderer.is_none().then(|| StartError::UnknownWanderer(name.clone())));
        let exits = match objectives[..] {
            [ResolvedObjective { target: ObjectiveTarget::Win, .. }] => Vec::new(),
            _ => exits(original).map_err(|fault| faults.push(fault)).unwrap_or_default(),
        };
        let wanderer = wanderer.unwrap_or_else(|| config.monsters[0].clone());
        let spawners = Spawner::all(original, &book).into_iter().filter_map(|spawner| {
            let creature = sent_by(&spawner, original, config, &wanderer);
            Some((spawner, creature.map_err(|fault| faults.push(fault)).ok()?))
        });
        let (spawners, entrance) = (spawners.collect(), actors[0].cell);

        let state = State {
            gold: party.gold,
            actors,
            features: vec![Knowledge::Hidden; features.len()],
            tasks: vec![false; objectives.len()],
            ..State::default()
        };
        let layout = Arc::new(Layout {
            original: original.clone(),
            teleporters: teleports::find(original.grid()),
            setup,
            features,
            objectives,
            exits,
            wanderer,
            book,
            spawners,
            entrance,
        });
        let (effects, events) = (VecDeque::new(), Vec::new());
        let quest =
            Self { layout, level, board, state, effects, reactions: VecDeque::new(), events };
        Ok((quest, faults))
    }

    /// Lets the heroes look round and roll. The first command or tick tells what they found.
    pub(super) fn begin(&mut self, seed: u64) {
        self.state.seed = seed;
        self.apply_rules();
        self.begin_round();
        self.spawn_first();
        for hero in self.heroes().map(|hero| hero.id).collect::<Vec<_>>() {
            self.arrive(hero);
        }
        self.run_rules(None, |it| it.start());
        self.press_plates(&[]);
        self.conclude();
    }
}

/// The monster of a spawner, which without a kind of its own is the `usual` one.
fn sent_by(
    spawner: &Spawner,
    dungeon: &Dungeon,
    config: &QuestConfig,
    usual: &Creature,
) -> Result<Creature, StartError> {
    let Some(kind) = &spawner.mob else { return Ok(usual.clone()) };
    let drawn = config.monster_of(&Element::new(dungeon.catalog().kind(kind)));
    let drawn = drawn.map(|it| Creature { look: kind.clone(), ..it.clone() });
    let unknown = || StartError::NoNumbers { kind: kind.clone(), cell: spawner.id.cell };
    drawn.or_else(|| config.monster(kind).cloned()).ok_or_else(unknown)
}

fn exits(dungeon: &Dungeon) -> Result<Vec<Cell>, StartError> {
    let grid = dungeon.grid();
    let places = match &dungeon.quest().exit {
        Exit::Anywhere => return Ok(Vec::new()),
        Exit::AnyStairs => placement::stairs(grid).map(|(place, _)| place).collect(),
        Exit::At(id) => vec![grid.find_id(id).ok_or_else(|| StartError::UnknownExit(id.clone()))?],
    };
    let cells = places.into_iter().flat_map(|place| grid.whole(place)).map(|place| place.cell);
    Some(cells.collect::<Vec<_>>()).filter(|cells| !cells.is_empty()).ok_or(StartError::NoExit)
}
