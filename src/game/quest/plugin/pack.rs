//! The heroes, monsters and skills that a pack adds or changes.

use serde::de::MapAccess;
use serde::ser::SerializeStruct;

use crate::catalog::{ExtraFields, GameError, PackData};
use crate::game::quest::data::{Creature, Skill};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct QuestPack {
    pub heroes: Vec<Creature>,
    pub monsters: Vec<Creature>,
    pub skills: Vec<Skill>,
}

impl PackData for QuestPack {
    fn validate(&self) -> Result<(), GameError> {
        let mut creatures = self.heroes.iter().chain(&self.monsters);
        (creatures.try_for_each(Creature::validate))
            .and(self.heroes.iter().try_for_each(Creature::validate_as_friend))
            .and(self.skills.iter().try_for_each(Skill::validate))
            .map_err(GameError::new)
    }

    fn kind_names_mut(&mut self, visit: &mut dyn FnMut(&mut String)) {
        self.heroes.iter_mut().chain(&mut self.monsters).for_each(|it| visit(&mut it.look));
    }
}

impl ExtraFields for QuestPack {
    fn names() -> Vec<&'static str> {
        vec!["heroes", "monsters", "skills"]
    }

    fn read<'de, A: MapAccess<'de>>(&mut self, name: &str, map: &mut A) -> Result<(), A::Error> {
        match name {
            "heroes" => self.heroes = map.next_value()?,
            "monsters" => self.monsters = map.next_value()?,
            "skills" => self.skills = map.next_value()?,
            _ => {}
        }
        Ok(())
    }

    fn write<S: SerializeStruct>(&self, sink: &mut S) -> Result<(), S::Error> {
        for (name, creatures) in [("heroes", &self.heroes), ("monsters", &self.monsters)] {
            if !creatures.is_empty() {
                sink.serialize_field(name, creatures)?;
            }
        }
        if !self.skills.is_empty() {
            sink.serialize_field("skills", &self.skills)?;
        }
        Ok(())
    }
}
