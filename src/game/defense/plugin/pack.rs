//! The mobs and towers that a pack adds or changes.

use serde::de::MapAccess;
use serde::ser::SerializeStruct;

use crate::catalog::{ExtraFields, GameError, PackData};
use crate::game::defense::data::{MobDefinition, TowerDefinition};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct DefensePack {
    pub mobs: Vec<MobDefinition>,
    pub towers: Vec<TowerDefinition>,
}

impl PackData for DefensePack {
    fn validate(&self) -> Result<(), GameError> {
        self.mobs.iter().try_for_each(MobDefinition::validate).map_err(GameError::new)?;
        self.towers.iter().try_for_each(TowerDefinition::validate).map_err(GameError::new)
    }

    fn kind_names_mut(&mut self, visit: &mut dyn FnMut(&mut String)) {
        self.mobs.iter_mut().for_each(|mob| visit(&mut mob.look));
        let levels = self.towers.iter_mut().flat_map(|tower| &mut tower.levels);
        levels.for_each(|level| visit(&mut level.look));
    }
}

impl ExtraFields for DefensePack {
    fn names() -> Vec<&'static str> {
        vec!["mobs", "towers"]
    }

    fn read<'de, A: MapAccess<'de>>(&mut self, name: &str, map: &mut A) -> Result<(), A::Error> {
        match name {
            "mobs" => self.mobs = map.next_value()?,
            "towers" => self.towers = map.next_value()?,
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
        Ok(())
    }
}
