//! The mobs, towers, heroes and spells that a pack adds or changes.

use serde::de::MapAccess;
use serde::ser::SerializeStruct;

use crate::catalog::{ExtraFields, GameError, PackData};
use crate::game::defense::data::{
    HeroDefinition, MobDefinition, SpellDefinition, TowerDefinition, looks_mut,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct DefensePack {
    pub mobs: Vec<MobDefinition>,
    pub towers: Vec<TowerDefinition>,
    pub heroes: Vec<HeroDefinition>,
    pub spells: Vec<SpellDefinition>,
}

impl PackData for DefensePack {
    fn validate(&self) -> Result<(), GameError> {
        self.mobs.iter().try_for_each(MobDefinition::validate).map_err(GameError::new)?;
        self.heroes.iter().try_for_each(HeroDefinition::validate).map_err(GameError::new)?;
        self.spells.iter().try_for_each(SpellDefinition::validate).map_err(GameError::new)?;
        self.towers.iter().try_for_each(TowerDefinition::validate).map_err(GameError::new)
    }

    fn kind_names_mut(&mut self, visit: &mut dyn FnMut(&mut String)) {
        looks_mut(&mut self.mobs, &mut self.towers, &mut self.heroes, &mut self.spells)
            .for_each(visit);
    }
}

impl ExtraFields for DefensePack {
    fn names() -> Vec<&'static str> {
        vec!["mobs", "towers", "defense_heroes", "defense_spells"]
    }

    fn read<'de, A: MapAccess<'de>>(&mut self, name: &str, map: &mut A) -> Result<(), A::Error> {
        match name {
            "mobs" => self.mobs = map.next_value()?,
            "towers" => self.towers = map.next_value()?,
            "defense_heroes" => self.heroes = map.next_value()?,
            "defense_spells" => self.spells = map.next_value()?,
            _ => {}
        }
        Ok(())
    }

    fn write<S: SerializeStruct>(&self, sink: &mut S) -> Result<(), S::Error> {
        if !self.mobs.is_empty() {
            sink.serialize_field("mobs", &self.mobs)?;
        }
        if !self.towers.is_empty() {
            sink.serialize_field("towers", &self.towers)?;
        }
        if !self.heroes.is_empty() {
            sink.serialize_field("defense_heroes", &self.heroes)?;
        }
        if !self.spells.is_empty() {
            sink.serialize_field("defense_spells", &self.spells)?;
        }
        Ok(())
    }
}
