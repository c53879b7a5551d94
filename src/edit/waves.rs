//! The commands for tower defense's cash, lives and waves.

use super::Refusal;
use super::history::{Field, Label};
use crate::dungeon::Dungeon;
use crate::game::defense::data::{Wave, WaveGroup};

/// A change to tower defense. Waves count from 0, as `Dungeon::defense_config` lists them, so a
/// first change to the default waves makes them the dungeon's own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DefenseEdit {
    /// `None` goes back to the default.
    Cash(Option<u32>),
    Lives(Option<u32>),
    /// Puts a copy of this wave after it.
    DuplicateWave(usize),
    /// Removing the only wave brings the default ones back.
    RemoveWave(usize),
    MoveWave {
        from: usize,
        to: usize,
    },
    AddGroup(usize),
    SetGroup {
        wave: usize,
        index: usize,
        group: WaveGroup,
    },
    RemoveGroup {
        wave: usize,
        index: usize,
    },
    UseDefaultWaves,
}

impl DefenseEdit {
    pub(super) fn label(&self) -> Label {
        match self {
            Self::Cash(_) => Label::typing("Change cash", Field::Cash),
            Self::Lives(_) => Label::typing("Change lives", Field::Lives),
            Self::DuplicateWave(_) => "Add wave".into(),
            Self::RemoveWave(_) => "Remove wave".into(),
            Self::MoveWave { .. } => "Move wave".into(),
            Self::AddGroup(_) => "Add mobs".into(),
            &Self::SetGroup { wave, index, .. } => {
                Label::typing("Edit wave", Field::WaveGroup { wave, index })
            }
            Self::RemoveGroup { .. } => "Remove mobs".into(),
            Self::UseDefaultWaves => "Use default waves".into(),
        }
    }

    pub(super) fn apply(self, dungeon: &mut Dungeon) -> Result<(), Refusal> {
        let numbers = dungeon.defense_config();
        let settings = dungeon.defense_mut();
        match self {
            Self::Cash(cash) => settings.cash = cash,
            Self::Lives(lives) => settings.lives = lives,
            Self::UseDefaultWaves => settings.waves.clear(),
            _ => {
                settings.waves = numbers.waves;
                let basic = &numbers.mobs[0].name;
                self.change(&mut settings.waves, basic).ok_or(Refusal::NothingThere)?;
            }
        }
        dungeon.defense_config().validate().map_err(Refusal::BadNumber)
    }

    fn change(self, waves: &mut Vec<Wave>, basic: &str) -> Option<()> {
        match self {
            Self::DuplicateWave(wave) => waves.insert(wave + 1, waves.get(wave)?.clone()),
            Self::RemoveWave(wave) if wave < waves.len() => drop(waves.remove(wave)),
            Self::MoveWave { from, to } if from.max(to) < waves.len() => {
                let wave = waves.remove(from);
                waves.insert(to, wave);
            }
            Self::AddGroup(wave) => waves.get_mut(wave)?.groups.push(WaveGroup::new(basic, 5)),
            Self::SetGroup { wave, index, group } => {
                *waves.get_mut(wave)?.groups.get_mut(index)? = group;
            }
            Self::RemoveGroup { wave, index } if index < waves.get(wave)?.groups.len() => {
                waves[wave].groups.remove(index);
            }
            _ => return None,
        }
        Some(())
    }
}

/// Renames a route in the waves too. Two routes of one name would mix up their mobs for good.
pub(super) fn rename_route(
    dungeon: &mut Dungeon,
    index: usize,
    name: String,
) -> Result<(), Refusal> {
    let old = std::mem::replace(&mut dungeon.routes_mut()[index].name, name.clone());
    let count = |name: &str| dungeon.routes().iter().filter(|route| route.name == name).count();
    let (is_shared, old_is_gone) = (count(&name) > 1, count(&old) == 0);
    for route in routes_of_groups(dungeon).flatten() {
        if old_is_gone && *route == old {
            route.clone_from(&name);
        }
        if is_shared && *route == name {
            return Err(Refusal::RouteNameTaken(name));
        }
    }
    Ok(())
}

/// Lets the mobs of routes that are gone take any route.
pub(super) fn release_lost_routes(dungeon: &mut Dungeon) {
    let names: Vec<_> = dungeon.routes().iter().map(|route| route.name.clone()).collect();
    routes_of_groups(dungeon).for_each(|route| drop(route.take_if(|name| !names.contains(name))));
}

fn routes_of_groups(dungeon: &mut Dungeon) -> impl Iterator<Item = &mut Option<String>> {
    let groups = dungeon.defense_mut().waves.iter_mut().flat_map(|wave| &mut wave.groups);
    groups.map(|group| &mut group.route)
}
