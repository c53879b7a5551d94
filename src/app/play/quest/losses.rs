//! What has hurt the party in its last fight, so that a defeat can say why.

use std::cmp::Reverse;

use crate::game::quest::data::{AbilityEffect, Effect};
use crate::game::quest::{Actor, ActorId, Event, Quest, Team};
use crate::words::listed;

/// How many causes a defeat names.
const MOST_CAUSES: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum HarmKind {
    Blows,
    Shots,
    Ability,
    Announced,
    Traps,
    Other,
}

#[derive(Clone, PartialEq)]
struct Cause {
    harm: HarmKind,
    /// To follow "to": "Orc's blows".
    words: String,
}

#[derive(Default)]
pub struct WoundTally {
    wounds: Vec<(Cause, u32)>,
    /// Who fell last, and to what.
    last_fall: Option<(String, Cause)>,
}

impl WoundTally {
    /// Counts the wounds in `events`, which have brought `quest` to where it is.
    pub fn record(&mut self, events: &[Event], quest: &Quest) {
        let name = |id| quest.actor(id).map(Actor::title).unwrap_or_default();
        let is_ours = |id| quest.actor(id).is_some_and(|it| it.team != Team::Monster);
        let of = |harm, words: &str| Cause { harm, words: words.to_owned() };
        let (mut cause, mut user) = (of(HarmKind::Other, "the dungeon"), None::<ActorId>);
        for event in events {
            match *event {
                Event::AbilityUsed { who, ref title, ref effect, .. } => {
                    let list = quest.actor(who).map(Actor::ability_list).unwrap_or_default();
                    let warns =
                        list.iter().any(|it| it.title == *title && it.ability.warning() > 0);
                    let harm = if warns { HarmKind::Announced } else { HarmKind::Ability };
                    cause = of(harm, &format!("{}'s {title}", name(who)));
                    user = rolls(effect).then_some(who);
                }
                Event::Struck { who, target, .. } if user != Some(who) => {
                    let cells =
                        quest.actor(who).zip(quest.actor(target)).map(|(a, b)| (a.cell, b.cell));
                    let is_far =
                        cells.is_some_and(|(a, b)| a.x.abs_diff(b.x) + a.y.abs_diff(b.y) > 1);
                    let shoots = quest.actor(who).is_some_and(|it| it.sheet.shot().is_some());
                    let (harm, noun) = if is_far && shoots {
                        (HarmKind::Shots, "shots")
                    } else {
                        (HarmKind::Blows, "blows")
                    };
                    cause = of(harm, &format!("{}'s {noun}", name(who)));
                }
                Event::TrapSprung { .. } => cause = of(HarmKind::Traps, "traps"),
                Event::Searched { .. } => cause = of(HarmKind::Other, "the hazards of searching"),
                Event::Wounded { who, wounds, .. } if is_ours(who) => {
                    match self.wounds.iter_mut().find(|it| it.0 == cause) {
                        Some((_, sum)) => *sum += wounds,
                        None => self.wounds.push((cause.clone(), wounds)),
                    }
                }
                Event::Fell { who, .. } if is_ours(who) => {
                    self.last_fall = Some((name(who), cause.clone()));
                }
                _ => {}
            }
        }
    }

    /// Who fell last, what did the most harm, and what helps against that.
    pub fn explanation(&self) -> Option<String> {
        let (fallen, last) = self.last_fall.as_ref()?;
        let mut wounds = Vec::from_iter(&self.wounds);
        wounds.sort_by_key(|it| Reverse(it.1));
        let worst = wounds.iter().take(MOST_CAUSES).map(|it| format!("{} to {}", it.1, it.0.words));
        let advice = match wounds.first()?.0.harm {
            HarmKind::Announced => " That is announced: leave the red cells, or break it.",
            HarmKind::Shots => " Close in on those who shoot, or keep out of their sight.",
            HarmKind::Ability => " Point at a monster to see what it can do, and when.",
            HarmKind::Traps => " A search finds traps before they spring.",
            HarmKind::Blows | HarmKind::Other => "",
        };
        let (last, worst) = (&last.words, listed(worst, "and"));
        Some(format!("{fallen} fell to {last}. Body lost in the last fight: {worst}.{advice}"))
    }
}

/// Whether the blows that follow `effect` are its own.
fn rolls(effect: &AbilityEffect) -> bool {
    let is_rolled =
        |it: &Effect| matches!(it, Effect::Blow(_) | Effect::Strike(_) | Effect::Blast(_));
    matches!(effect, AbilityEffect::Cast(_, effects) if effects.iter().any(is_rolled))
}
