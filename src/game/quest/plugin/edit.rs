//! The commands for a quest's texts, objectives and reward.

use std::collections::BTreeSet;

use super::stock;
use crate::catalog::GameError;
use crate::dungeon::{Difficulty, Dungeon, free_name};
use crate::edit::{Field, GameEdit, Label, Refusal, anchor};
use crate::game::list_edit::{entry, move_entry, remove_entry};
use crate::game::quest::data::{Creature, Exit, Goal, Objective, Reward, RoomText};
use crate::grid::{Cell, Element, Grid, GridBlock, Part, Place, Trait, Zone};

/// A change to the quest. Monsters, traps and treasure are painted, and what they hold is among
/// their properties. An element that is named by its place gets an id if it has none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum QuestEdit {
    Opening(String),
    Closing(String),
    /// Adds the objective that suits the element there.
    AddObjective(Place),
    /// Points an objective at another element, and changes a goal that doesn't suit it.
    ObjectiveTarget(usize, Place),
    ObjectiveGoal(usize, Goal),
    ObjectiveText(usize, String),
    MoveObjective {
        from: usize,
        to: usize,
    },
    RemoveObjective(usize),
    Exit(Exit),
    ExitAt(Place),
    AddRoom(Cell),
    Room(usize, RoomText),
    RemoveRoom(usize),
    Reward(Reward),
    /// `None` goes back to the default.
    Kit(Option<u32>),
    Wanderer(Option<String>),
    /// Gives the monster there numbers of its own, or with `None` those of its kind again. Its
    /// name is its id, and its look its kind, whatever the creature says.
    Champion(Place, Option<Box<Creature>>),
    Stock(Difficulty, u64),
}

#[derive(Debug, thiserror::Error)]
#[error("Only a monster has such numbers.")]
struct NotAMonster;

impl GameEdit for QuestEdit {
    fn label(&self) -> Label {
        let typing = |name, index| Label::typing(name, Field::Game(name, [index, 0]));
        match self {
            Self::Opening(_) => typing("Edit opening text", 0),
            Self::Closing(_) => typing("Edit closing text", 0),
            Self::AddObjective(_) => "Add objective".into(),
            Self::ObjectiveTarget(..) | Self::ObjectiveGoal(..) => "Change objective".into(),
            Self::ObjectiveText(index, _) => typing("Edit objective", *index),
            Self::MoveObjective { .. } => "Move objective".into(),
            Self::RemoveObjective(_) => "Remove objective".into(),
            Self::Exit(_) | Self::ExitAt(_) => "Change the way out".into(),
            Self::AddRoom(_) => "Add room text".into(),
            Self::Room(index, _) => typing("Edit room text", *index),
            Self::RemoveRoom(_) => "Remove room text".into(),
            Self::Reward(_) => typing("Change reward", 0),
            Self::Stock(..) => "Stock the dungeon".into(),
            Self::Kit(_) => typing("Change kit", 0),
            Self::Wanderer(_) => "Change wandering monster".into(),
            Self::Champion(place, _) => {
                Label::typing("Change monster", Field::Property(*place, "numbers"))
            }
        }
    }

    fn apply(&self, dungeon: &mut Dungeon) -> Result<(), Refusal> {
        let (map, quest) = (dungeon.grid().area(), dungeon.quest_mut());
        match self.clone() {
            Self::AddObjective(place) => {
                let (id, element) = identify(dungeon, place)?;
                dungeon.quest_mut().objectives.push(Objective::new(Goal::of(&element), id));
            }
            Self::ObjectiveTarget(index, place) => {
                let (id, element) = identify(dungeon, place)?;
                let objective = entry(&mut dungeon.quest_mut().objectives, index)?;
                objective.target = id;
                if !objective.goal.suits(&element) {
                    objective.goal = Goal::of(&element);
                }
            }
            Self::ExitAt(place) => dungeon.quest_mut().exit = Exit::At(identify(dungeon, place)?.0),
            Self::Champion(place, numbers) => {
                let (name, element) = identify(dungeon, place)?;
                if Goal::of(&element) != Goal::Kill {
                    return Err(Refusal::Game(GameError::new(NotAMonster)));
                }
                let (look, monsters) =
                    (element.kind().name().to_owned(), &mut dungeon.quest_mut().monsters);
                monsters.retain(|monster| monster.name != name);
                monsters.extend(numbers.map(|it| Creature { name, look, ..*it }));
            }
            Self::Stock(difficulty, seed) => stock(dungeon, difficulty, seed)
                .map_err(|cause| Refusal::Unplayable(GameError::new(cause)))?,
            Self::Opening(text) => quest.opening = text,
            Self::Closing(text) => quest.closing = text,
            Self::ObjectiveGoal(index, goal) => entry(&mut quest.objectives, index)?.goal = goal,
            Self::ObjectiveText(index, text) => entry(&mut quest.objectives, index)?.text = text,
            Self::MoveObjective { from, to } => move_entry(&mut quest.objectives, from, to)?,
            Self::RemoveObjective(index) => _ = remove_entry(&mut quest.objectives, index)?,
            Self::Exit(exit) => quest.exit = exit,
            Self::AddRoom(cell) | Self::Room(_, RoomText { cell, .. }) if !map.contains(cell) => {
                return Err(Refusal::OffMap);
            }
            Self::AddRoom(cell) => quest.rooms.push(RoomText::new(cell)),
            Self::Room(index, room) => *entry(&mut quest.rooms, index)? = room,
            Self::RemoveRoom(index) => _ = remove_entry(&mut quest.rooms, index)?,
            Self::Reward(reward) => quest.reward = reward,
            Self::Kit(gold) => quest.kit = gold,
            Self::Wanderer(name) => quest.wanderer = name,
        }
        Ok(())
    }
}

/// The element at `place`, and its id. Without one it gets its kind's name and a number, since
/// the bare name would stand for every monster of its kind.
fn identify(dungeon: &mut Dungeon, place: Place) -> Result<(String, Element), Refusal> {
    let (anchor, element) = anchor(dungeon.grid(), place)?;
    if let Some(id) = element.properties().id.clone() {
        return Ok((id, element));
    }
    let mut taken = BTreeSet::from_iter(dungeon.grid().ids().into_keys());
    taken.extend(dungeon.quest().objectives.iter().map(|it| it.target.as_str()));
    if let Exit::At(id) = &dungeon.quest().exit {
        taken.insert(id);
    }
    let id = free_name(&format!("{} 1", element.kind().name()), |name| taken.contains(name));
    dungeon.grid_mut().alter(anchor, |it| it.with_properties(|all| all.id = Some(id.clone())));
    Ok((id, element))
}

/// What an objective is likely to be about, the likeliest first. This searches the map.
pub fn likely_targets(grid: &Grid) -> Vec<(Place, &Element)> {
    use Trait::*;
    let likely = [Captive, Treasure, Container, Key, Stairs, Monster];
    let rank = |element: &Element| {
        let by_trait = likely.iter().position(|&it| element.has(it));
        if element.properties().id.is_some() { Some(0) } else { by_trait.map(|it| it + 1) }
    };
    let holds = |block: &GridBlock| {
        let is_used = |zone| !block.stack(zone).is_empty();
        block.has_properties() || is_used(Zone::Center) || is_used(Zone::Top)
    };
    let all = grid.elements_in(holds);
    let mut targets =
        Vec::from_iter(all.filter(|(_, it)| it.part() == Part::ANCHOR && rank(it).is_some()));
    targets.sort_by_key(|(_, element)| rank(element));
    targets
}
