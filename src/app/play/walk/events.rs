//! What is seen, heard and said of each event in a walk.

use super::effects::EffectLook;
use super::{Follow, WalkScreen};
use crate::app::animation::bursts::Burst;
use crate::app::sound::Sound;
use crate::game::walk::{Event, Walk};
use crate::grid::{Cell, Colour, Trait};
use crate::world::RULES_STOPPED;

const MAGIC: Colour = Colour::from_hex(0xa878f4);
const HEALING: Colour = Colour::from_hex(0x78d860);

impl WalkScreen {
    pub(super) fn handle(&mut self, events: Vec<Event>) {
        for event in events {
            self.hover = None;
            self.sounds.extend(sound_of(&event, self.session.game()));
            self.show(&event);
            self.tell(&event);
            let is_progress = matches!(event, Event::StairsTaken { .. } | Event::GoalDone { .. });
            self.wants_checkpoint |= is_progress;
        }
    }

    fn show(&mut self, event: &Event) {
        let hero = self.session.game().hero().position.cell();
        match *event {
            Event::StairsTaken { .. } => {
                self.follow = Follow::AtOnce;
                (self.effects, self.items) = Default::default();
            }
            Event::Teleported { to, .. } => {
                self.follow = Follow::AtOnce;
                self.start_effect(EffectLook::Burst(Burst::Blast(MAGIC, 0.9)), to);
            }
            Event::TrapSprung { cell, ref trap } if !trap.has(Trait::Container) => {
                self.start_effect(EffectLook::SprungTrap(trap.clone()), cell);
            }
            Event::Hurt { .. } => self.effects.wound(),
            Event::Healed { .. } => {
                self.start_effect(EffectLook::Burst(Burst::Blast(HEALING, 0.6)), hero)
            }
            _ => {}
        }
    }

    fn start_effect(&mut self, look: EffectLook, cell: Cell) {
        let dungeon = self.session.game().dungeon();
        // The same tick may have led to another level.
        if dungeon.grid().contains(cell) {
            self.effects.start(look, self.viewport.renderer.standing_point(dungeon, cell));
        }
    }

    fn tell(&mut self, event: &Event) {
        let (walk, dialogue) = (self.session.game(), &mut self.dialogue);
        let catalog = walk.dungeon().catalog();
        let mut named = |key: &str| self.items.get(walk, key).name.clone();
        let line = match event {
            Event::Said { .. } | Event::Spoken { .. } => return dialogue.tell(event, catalog),
            Event::SignRead { text, .. } if text.is_empty() => "the sign is blank".into(),
            Event::SignRead { text, .. } => return dialogue.say("The sign reads", None, text),
            Event::NoteReached { text, .. } => return dialogue.say("You notice", None, text),
            Event::ChestOpened { text: Some(text), .. } => {
                return dialogue.say("In the chest", None, text);
            }
            Event::TravelFailed { message } => {
                return dialogue.say("The stairs lead nowhere", None, message);
            }
            Event::ChestOpened { .. } => "you look into the chest".into(),
            Event::SecretFound { .. } => "you find a secret door".into(),
            Event::Locked { key } => format!("it is locked. It needs the {}", named(key)),
            Event::Barred => "it won't move. Something else must open it".into(),
            Event::Unlocked { key } => format!("the {} opens it", named(key)),
            Event::KeyTaken { key } => format!("you now have the {}", named(key)),
            Event::KeyLost { key } => format!("you part with the {}", named(key)),
            Event::StairsTaken { .. } => match walk.dungeon().name() {
                name if name.is_empty() || walk.levels_visited() == 1 => {
                    "you take the stairs".into()
                }
                name => format!("you come to {name}"),
            },
            Event::StairsLeadNowhere => "these stairs are the way out".into(),
            Event::TrapSprung { trap, .. } => format!("{}!", catalog.title_of(trap)),
            Event::Spotted => "you have been seen!".into(),
            Event::Healed { .. } => "you feel better".into(),
            Event::GoalDone { text } => format!("done: {text}"),
            Event::RulesStopped => RULES_STOPPED.into(),
            Event::Switched { id, is_open } => {
                let is_door = walk.element(*id).is_some_and(|it| it.has(Trait::Door));
                if !is_door || walk.is_in_view(id.cell) {
                    return;
                }
                format!("somewhere, a door {}", if *is_open { "opens" } else { "closes" })
            }
            Event::DoorOpened { .. } | Event::Teleported { .. } | Event::Hurt { .. } => return,
        };
        self.messages.line(line);
    }
}

fn sound_of(event: &Event, walk: &Walk) -> Option<Sound> {
    use Event::*;
    let is_lever = |id| walk.element(id).is_some_and(|it| it.has(Trait::Switch));
    match *event {
        Switched { id, .. } if is_lever(id) => Some(Sound::Lever),
        DoorOpened { .. } | SecretFound { .. } | ChestOpened { .. } | Switched { .. } => {
            Some(Sound::Door)
        }
        KeyTaken { .. } => Some(Sound::Coin),
        Hurt { .. } => Some(Sound::Blow),
        Teleported { .. } | Healed { .. } => Some(Sound::Magic),
        Spotted => Some(Sound::Alarm),
        GoalDone { .. } => Some(Sound::Chime),
        _ => None,
    }
}
