//! The commands for a quest's texts, objectives and reward.

use super::Refusal;
use super::history::{Field, Label};
use super::property_index::free_name;
use super::state::EditState;
use crate::dungeon::Dungeon;
use crate::game::quest::data::{Creature, Exit, Goal, Objective, Reward, RoomText};
use crate::generate::{Difficulty, stock};
use crate::grid::{Cell, Element, Place};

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
    /// Stocks the dungeon, from a seed.
    Stock(Difficulty, u64),
}

impl QuestEdit {
    pub(super) fn label(&self) -> Label {
        let typing = |name, index| Label::typing(name, Field::Quest(name, index));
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

    pub(super) fn apply(self, work: &mut EditState) -> Result<(), Refusal> {
        match self {
            Self::AddObjective(place) => {
                let (id, element) = identify(work, place)?;
                work.dungeon.quest_mut().objectives.push(Objective::new(Goal::of(&element), id));
            }
            Self::ObjectiveTarget(index, place) => {
                let (id, element) = identify(work, place)?;
                let objective = entry(&mut work.dungeon.quest_mut().objectives, index)?;
                objective.target = id;
                if !objective.goal.suits(&element) {
                    objective.goal = Goal::of(&element);
                }
            }
            Self::ExitAt(place) => {
                work.dungeon.quest_mut().exit = Exit::At(identify(work, place)?.0)
            }
            Self::Champion(place, numbers) => {
                let (name, element) = identify(work, place)?;
                if Goal::of(&element) != Goal::Kill {
                    return Err(Refusal::NoMonster);
                }
                let (look, monsters) =
                    (element.kind().name().to_owned(), &mut work.dungeon.quest_mut().monsters);
                monsters.retain(|monster| monster.name != name);
                monsters.extend(numbers.map(|it| Creature { name, look, ..*it }));
            }
            Self::Stock(difficulty, seed) => stock(&mut work.dungeon, difficulty, seed)
                .map_err(|cause| Refusal::BadNumber(cause.to_string()))?,
            other => other.change(&mut work.dungeon)?,
        }
        work.dungeon.validate_quest().map_err(Refusal::BadNumber)
    }

    fn change(self, dungeon: &mut Dungeon) -> Result<(), Refusal> {
        let (map, quest) = (dungeon.grid().size(), dungeon.quest_mut());
        let (objectives, rooms) = (&mut quest.objectives, &mut quest.rooms);
        match self {
            Self::Opening(text) => quest.opening = text,
            Self::Closing(text) => quest.closing = text,
            Self::ObjectiveGoal(index, goal) => entry(objectives, index)?.goal = goal,
            Self::ObjectiveText(index, text) => entry(objectives, index)?.text = text,
            Self::MoveObjective { from, to } if from.max(to) < objectives.len() => {
                let objective = objectives.remove(from);
                objectives.insert(to, objective);
            }
            Self::RemoveObjective(index) if index < objectives.len() => {
                _ = objectives.remove(index)
            }
            Self::Exit(exit) => quest.exit = exit,
            Self::AddRoom(cell) | Self::Room(_, RoomText { cell, .. }) if !map.contains(cell) => {
                return Err(Refusal::OffMap);
            }
            Self::AddRoom(cell) => rooms.push(RoomText::new(cell)),
            Self::Room(index, room) => *entry(rooms, index)? = room,
            Self::RemoveRoom(index) if index < rooms.len() => _ = rooms.remove(index),
            Self::Reward(reward) => quest.reward = reward,
            Self::Kit(gold) => quest.kit = gold,
            Self::Wanderer(name) => quest.wanderer = name,
            _ => return Err(Refusal::NothingThere),
        }
        Ok(())
    }
}

fn entry<T>(list: &mut [T], index: usize) -> Result<&mut T, Refusal> {
    list.get_mut(index).ok_or(Refusal::NothingThere)
}

/// The element at `place`, and its id. Without one it gets its kind's name and a number, since
/// the bare name would stand for every monster of its kind.
fn identify(work: &mut EditState, place: Place) -> Result<(String, Element), Refusal> {
    let (anchor, element) = super::elements::anchor(work.dungeon.grid(), place)?;
    if let Some(id) = element.properties().id.clone() {
        return Ok((id, element));
    }
    let mut taken = work.properties.names(work.dungeon.grid(), |all| &all.id);
    taken.extend(work.dungeon.quest_mut().targets_mut().map(|id| id.clone()));
    let id = free_name(&format!("{} 1", element.kind().name()), |name| taken.contains(name));
    work.dungeon.grid_mut().alter(anchor, |it| it.with_properties(|all| all.id = Some(id.clone())));
    Ok((id, element))
}

/// Makes the quest follow an element whose id has changed.
pub(super) fn rename_target(dungeon: &mut Dungeon, old: &str, new: &str) {
    let quest = dungeon.quest_mut();
    let own = quest.monsters.iter_mut().chain(&mut quest.captives).filter(|it| it.name != it.look);
    own.filter(|it| it.name == old).for_each(|it| new.clone_into(&mut it.name));
    quest.targets_mut().filter(|id| *id == old).for_each(|id| new.clone_into(id));
}

/// Removes the objectives whose targets were in `before` and are gone now.
pub(super) fn release_lost_targets(before: &Dungeon, dungeon: &mut Dungeon) {
    let grid = dungeon.grid().clone();
    let is_gone = |id: &str| grid.find_id(id).is_none() && before.grid().find_id(id).is_some();
    dungeon.quest_mut().forget(is_gone);
}
