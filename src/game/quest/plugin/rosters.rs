//! The lists of monsters, heroes and skills, and what follows a change to their names and looks.

use crate::catalog::{FieldValue, GameError};
use crate::dungeon::{Dungeon, PropertyIndex};
use crate::edit::Refusal;
use crate::game::quest::data::{Ability, Creature, Skill};
use crate::game::roster::{EntryChange, Renaming, Roster};
use crate::grid::{Cell, Part, Trait};

pub static MONSTERS: Roster<Creature> = Roster {
    noun: "monster",
    name: |it| &it.name,
    name_mut: |it| &mut it.name,
    all: |dungeon| dungeon.quest_config().monsters,
    own: |dungeon| &mut dungeon.quest_mut().monsters,
    follow: |dungeon, change| match (MONSTERS.renaming(&change), change) {
        (Some(renaming), change) => follow_name(dungeon, change.before, renaming),
        (_, EntryChange { before, old: Some(old), new: Some(new) }) if old.look != new.look => {
            follow_look(dungeon, before, new)
        }
        _ => Ok(()),
    },
};

/// A hero that is removed takes the skills that name it with it.
pub static HEROES: Roster<Creature> = Roster {
    noun: "hero",
    name: |it| &it.name,
    name_mut: |it| &mut it.name,
    all: |dungeon| dungeon.quest_config().heroes,
    own: |dungeon| &mut dungeon.quest_mut().heroes,
    follow: |dungeon, change| {
        if let Some(renaming) = HEROES.renaming(&change) {
            dungeon.quest_mut().skills.retain_mut(|skill| renaming.keeps(&mut skill.hero));
        }
        Ok(())
    },
};

pub static SKILLS: Roster<Skill> = Roster {
    noun: "skill",
    name: |it| &it.name,
    name_mut: |it| &mut it.name,
    all: |dungeon| dungeon.quest_config().skills,
    own: |dungeon| &mut dungeon.quest_mut().skills,
    follow: |_, _| Ok(()),
};

#[derive(Debug, thiserror::Error)]
enum LookError {
    #[error("The {0} at {1} would no longer be one. Choose a look that no other monster has.")]
    Shared(String, Cell),
    #[error("The figure at {0} can't take that look, which is no figure of its size.")]
    Unfit(Cell),
}

impl From<LookError> for Refusal {
    fn from(error: LookError) -> Self {
        Self::Game(GameError::new(error))
    }
}

/// Makes the summons and the wandering monster follow a monster's name, or go with it.
fn follow_summons(dungeon: &mut Dungeon, renaming: Renaming) {
    let keeps = |it: &mut Ability| it.summoned_mut().is_none_or(|name| renaming.keeps(name));
    MONSTERS.change_each(dungeon, |monster| {
        monster.abilities.retain_mut(keeps);
        monster.phases.iter_mut().for_each(|phase| phase.abilities.retain_mut(keeps));
    });
    dungeon.quest_mut().wanderer.take_if(|name| !renaming.keeps(name));
}

/// The figure that has the monster's name as its id gets the new one, and spawners send it still.
fn follow_name(dungeon: &mut Dungeon, before: &Dungeon, renaming: Renaming) -> Result<(), Refusal> {
    follow_summons(dungeon, renaming);
    let Renaming { old, new: Some(new) } = renaming else { return Ok(()) };
    if dungeon.catalog().get(old).is_none() {
        dungeon.change_field_links(|link| {
            matches!(link, FieldValue::Kind(name) if name.eq_ignore_ascii_case(old))
                .then(|| FieldValue::Kind(new.to_owned()))
        });
    }
    let figures = before.grid().find(Trait::Figure);
    let mut ids = figures.filter_map(|(place, it)| Some((place, it.properties().id.as_ref()?)));
    if let Some((place, id)) = ids.find(|(_, id)| id.eq_ignore_ascii_case(old) && *id != new) {
        if dungeon.names_on_map(&PropertyIndex::of(dungeon.grid())).contains(new) {
            return Err(Refusal::IdTaken(new.to_owned()));
        }
        dungeon.grid_mut().alter(place, |it| it.with_properties(|all| all.id = Some(new.into())));
        dungeon.follow_renamed_id(&PropertyIndex::of(dungeon.grid()), id, new);
    }
    Ok(())
}

/// The figures of `monster` take its new look. A figure is known by its look, so each must then be
/// the monster that it was.
fn follow_look(dungeon: &mut Dungeon, before: &Dungeon, monster: &Creature) -> Result<(), Refusal> {
    let (was, is) = (before.quest_config(), dungeon.quest_config());
    let kind = before.catalog().kind(&monster.look);
    let footprint = |name: &str| before.catalog().get(name).map(|it| it.definition().footprint);
    for (place, figure) in before.grid().find(Trait::Figure) {
        let Some(old) = was.monster_of(figure).filter(|_| figure.part() == Part::ANCHOR) else {
            continue;
        };
        let mut figure = figure.clone();
        if old.name.eq_ignore_ascii_case(&monster.name) {
            if !kind.has(Trait::Figure) || footprint(kind.name()) != footprint(figure.kind().name())
            {
                return Err(LookError::Unfit(place.cell).into());
            }
            figure = figure.with_kind(kind.clone());
            for part in before.grid().whole(place) {
                dungeon.grid_mut().alter(part, |it| it.with_kind(kind.clone()));
            }
        }
        if !is.monster_of(&figure).is_some_and(|it| it.name.eq_ignore_ascii_case(&old.name)) {
            return Err(LookError::Shared(old.title().to_lowercase(), place.cell).into());
        }
    }
    Ok(())
}
