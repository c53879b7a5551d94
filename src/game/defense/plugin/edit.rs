//! The commands for tower defense's cash, lives, offers, difficulties and waves.

use crate::dungeon::Dungeon;
use crate::edit::{Field, GameEdit, Label, Refusal};
use crate::game::defense::data::{Challenge, Offer, WaveGroup};
use crate::game::list_edit::{entry, move_entry, remove_entry};

/// A change to tower defense. Waves count from 0, as `Dungeon::defense_config` lists them, so a
/// first change to the default waves makes them the dungeon's own. Removing the only wave brings
/// the default ones back, and `None` the default of a setting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DefenseEdit {
    Cash(Option<u32>),
    Lives(Option<u32>),
    Easy(Option<u32>),
    Hard(Option<u32>),
    Offer(Offer),
    Challenge(Option<Challenge>),
    DuplicateWave(usize),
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
    /// Gives every group this percentage of its health.
    ScaleWaves(u32),
}

impl DefenseEdit {
    fn changes_waves(&self) -> bool {
        use DefenseEdit::*;
        !matches!(self, Cash(_) | Lives(_) | Easy(_) | Hard(_) | Offer(_) | Challenge(_))
    }
}

impl GameEdit for DefenseEdit {
    fn label(&self) -> Label {
        match self {
            Self::Cash(_) => Label::typing("Change cash", Field::Game("cash", [0; 2])),
            Self::Lives(_) => Label::typing("Change lives", Field::Game("lives", [0; 2])),
            Self::Easy(_) => Label::typing("Change easy", Field::Game("easy", [0; 2])),
            Self::Hard(_) => Label::typing("Change hard", Field::Game("hard", [0; 2])),
            Self::Offer(_) => "Change what is offered".into(),
            Self::Challenge(_) => Label::typing("Edit challenge", Field::Game("challenge", [0; 2])),
            Self::DuplicateWave(_) => "Add wave".into(),
            Self::RemoveWave(_) => "Remove wave".into(),
            Self::MoveWave { .. } => "Move wave".into(),
            Self::AddGroup(_) => "Add mobs".into(),
            &Self::SetGroup { wave, index, .. } => {
                Label::typing("Edit wave", Field::Game("wave", [wave, index]))
            }
            Self::RemoveGroup { .. } => "Remove mobs".into(),
            Self::UseDefaultWaves => "Use default waves".into(),
            Self::ScaleWaves(_) => "Scale waves".into(),
        }
    }

    fn apply(&self, dungeon: &mut Dungeon) -> Result<(), Refusal> {
        let (config, settings) = (dungeon.defense_config(), dungeon.defense_mut());
        if self.changes_waves() {
            settings.waves = config.waves;
        }
        let waves = &mut settings.waves;
        match self.clone() {
            Self::Cash(cash) => settings.cash = cash,
            Self::Lives(lives) => settings.lives = lives,
            Self::Easy(percent) => settings.easy = percent,
            Self::Hard(percent) => settings.hard = percent,
            Self::Offer(offer) => settings.offered = offer,
            Self::Challenge(challenge) => settings.challenge = challenge,
            Self::ScaleWaves(percent) => dungeon.scale_waves(percent),
            Self::UseDefaultWaves => waves.clear(),
            Self::DuplicateWave(wave) => {
                let copy = entry(waves, wave)?.clone();
                waves.insert(wave + 1, copy);
            }
            Self::RemoveWave(wave) => _ = remove_entry(waves, wave)?,
            Self::MoveWave { from, to } => move_entry(waves, from, to)?,
            Self::AddGroup(wave) => {
                entry(waves, wave)?.groups.push(WaveGroup::new(&config.mobs[0].name, 5))
            }
            Self::SetGroup { wave, index, group } => {
                *entry(&mut entry(waves, wave)?.groups, index)? = group
            }
            Self::RemoveGroup { wave, index } => {
                _ = remove_entry(&mut entry(waves, wave)?.groups, index)?
            }
        }
        Ok(())
    }
}
