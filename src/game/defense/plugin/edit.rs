//! The commands for tower defense's cash, lives and waves.

use crate::dungeon::Dungeon;
use crate::edit::{Field, GameEdit, Label, Refusal};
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

impl GameEdit for DefenseEdit {
    fn label(&self) -> Label {
        match self {
            Self::Cash(_) => Label::typing("Change cash", Field::Game("cash", [0; 2])),
            Self::Lives(_) => Label::typing("Change lives", Field::Game("lives", [0; 2])),
            Self::DuplicateWave(_) => "Add wave".into(),
            Self::RemoveWave(_) => "Remove wave".into(),
            Self::MoveWave { .. } => "Move wave".into(),
            Self::AddGroup(_) => "Add mobs".into(),
            &Self::SetGroup { wave, index, .. } => {
                Label::typing("Edit wave", Field::Game("wave", [wave, index]))
            }
            Self::RemoveGroup { .. } => "Remove mobs".into(),
            Self::UseDefaultWaves => "Use default waves".into(),
        }
    }

    fn apply(&self, dungeon: &mut Dungeon) -> Result<(), Refusal> {
        let config = dungeon.defense_config();
        let settings = dungeon.defense_mut();
        match *self {
            Self::Cash(cash) => settings.cash = cash,
            Self::Lives(lives) => settings.lives = lives,
            Self::UseDefaultWaves => settings.waves.clear(),
            _ => {
                settings.waves = config.waves;
                let basic = &config.mobs[0].name;
                self.clone().change(&mut settings.waves, basic).ok_or(Refusal::NothingThere)?;
            }
        }
        Ok(())
    }
}

impl DefenseEdit {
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
