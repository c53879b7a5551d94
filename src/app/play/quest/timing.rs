//! How long each event is shown for, and how it sounds.

use std::collections::BTreeMap;

use crate::app::sound::Sound;
use crate::game::quest::{ActorId, Event};
use crate::world;

const STEP_SECONDS: f32 = 0.14;
/// A long march is quickened to take about this long, down to [`QUICKEST_STEP`].
const MARCH_SECONDS: f32 = 1.6;
const QUICKEST_STEP: f32 = 0.045;
/// When a blow lands and its dice come to rest.
pub const IMPACT_SECONDS: f32 = 0.35;
/// When a spell or an ability arrives.
pub const FLIGHT_SECONDS: f32 = 0.5;

/// For how many seconds an event holds up the next, and for how many it is seen.
pub fn timing(event: &Event) -> (f32, f32) {
    use Event::*;
    match event {
        Stepped { .. } => (STEP_SECONDS, STEP_SECONDS),
        Struck { damage: 0, .. } => (IMPACT_SECONDS + 0.7, 3.5),
        Struck { .. } => (IMPACT_SECONDS, 3.5),
        TrapSprung { .. } => (IMPACT_SECONDS + 0.2, 3.5),
        Wounded { .. } | Healed { .. } => (0.6, 1.3),
        Cast { .. } => (0.6, 1.4),
        Fell { .. } | Searched { .. } => (0.4, 1.2),
        Rule(world::Event::Switched { .. }) => (0.15, 0.8),
        Appeared { .. } | Teleported { .. } => (0.15, 1.0),
        DoorOpened { .. } | ChestOpened { .. } | Left(_) => (0.2, 0.8),
        GoldFound { .. } | ItemFound { .. } | KeyFound { .. } | Drank { .. } => (0.45, 1.8),
        TrapFound(_) | TrapDisarmed { .. } | SecretFound { .. } | Freed(_) => (0.3, 1.8),
        TaskDone(_) => (0.3, 3.0),
        AbilityUsed { .. } => (0.75, 1.6),
        Announced { .. } | PhaseBegan { .. } => (1.0, 1.8),
        Interrupted { .. } | Absorbed { .. } | Affected { .. } => (0.5, 1.4),
        Pushed { .. } => (STEP_SECONDS, STEP_SECONDS),
        TakenBack { .. } => (0.0, 0.25),
        _ => (0.0, 0.0),
    }
}

pub fn actor_of(event: &Event) -> Option<ActorId> {
    use Event::*;
    match *event {
        Stepped { who, .. } | Struck { who, .. } | Cast { who, .. } => Some(who),
        DoorOpened { who, .. } | ChestOpened { who, .. } | Searched { who, .. } => Some(who),
        AbilityUsed { who, .. } | Announced { who, .. } => Some(who),
        _ => None,
    }
}

pub fn march_step(events: &[Event]) -> f32 {
    let mut steps = BTreeMap::<ActorId, u16>::new();
    for event in events {
        if let Event::Stepped { who, .. } = event {
            *steps.entry(*who).or_default() += 1;
        }
    }
    let most = steps.into_values().max().unwrap_or(1);
    (MARCH_SECONDS / f32::from(most)).clamp(QUICKEST_STEP, STEP_SECONDS)
}

pub fn sound_of(event: &Event) -> Option<Sound> {
    use Event::*;
    match event {
        Stepped { .. } => Some(Sound::Step),
        DoorOpened { .. } | ChestOpened { .. } | SecretFound { .. } => Some(Sound::Door),
        Rule(world::Event::Switched { .. }) => Some(Sound::Lever),
        Rule(world::Event::KeyTaken { .. }) => Some(Sound::Coin),
        Teleported { .. } | AbilityUsed { .. } => Some(Sound::Magic),
        Announced { .. } | PhaseBegan { .. } => Some(Sound::Alarm),
        Interrupted { .. } => Some(Sound::Chime),
        Cast { .. } => Some(Sound::Shot),
        Struck { .. } | TrapSprung { .. } => Some(Sound::Blow),
        GoldFound { .. } | ItemFound { .. } | KeyFound { .. } => Some(Sound::Coin),
        _ => None,
    }
}
