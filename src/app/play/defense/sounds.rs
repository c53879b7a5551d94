//! What each of the game's events sounds like.

use crate::app::sound::Sound;
use crate::game::defense::data::{Missile, MobEffect};
use crate::game::defense::{Defense, Event};
use crate::world;

pub fn sound_of(event: &Event, game: &Defense) -> Option<Sound> {
    use Event::*;
    let config = game.config();
    Some(match event {
        DoorOpened(_) => Sound::Door,
        Rule(world::Event::Switched { .. }) => Sound::Lever,
        WaveStarted { .. } | PhaseBegan { .. } => Sound::Horn,
        DoorBroken(_) | MobActed { effect: MobEffect::Strike { .. }, .. } => Sound::Blast,
        SpellLanded { spell, .. } if config.spells[*spell].attack.is_some() => Sound::Blast,
        Splash { tower_type, .. } if config.towers[*tower_type].missile == Missile::Shell => {
            Sound::Blast
        }
        // A mob that only mends itself would never be quiet.
        MobActed { effect: MobEffect::Heal { radius: 0, .. }, .. } => return None,
        Rule(world::Event::Teleported { .. }) | Cast { .. } | MobActed { .. } => Sound::Magic,
        Fired(_) => Sound::Shot,
        MobStruck { .. } | Absorbed { .. } => Sound::Clang,
        Hit { .. } | Built(_) | Upgraded(_) | FighterFell(_) => Sound::Blow,
        Killed { .. } | Sold { .. } => Sound::Coin,
        HeroLevelled(_) => Sound::Chime,
        Leaked { lives: 1.., .. } | ErrandFailed(_) => Sound::Alarm,
        _ => return None,
    })
}
