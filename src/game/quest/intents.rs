//! Announced abilities: they are shown ahead with their cells, and land unless they are broken.

use serde::{Deserialize, Serialize};

use super::{Actor, ActorId, Event, Quest, Tone};
use crate::game::quest::data::AbilityEffect;
use crate::grid::Cell;

/// What a monster has announced.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Intent {
    pub ability: usize,
    pub cells: Vec<Cell>,
    pub rounds: u32,
    pub poise: u32,
}

/// An ability that a monster has announced. Its cells don't change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Threat<'a> {
    pub who: ActorId,
    pub title: String,
    /// What will happen. [`AbilityEffect::describe`] has it in words.
    pub effect: &'a AbilityEffect,
    /// Whoever stands in these is hit, monsters too. A summons fills those that are free.
    pub cells: &'a [Cell],
    /// At 1, it lands as soon as the heroes' turns are over.
    pub rounds: u32,
    /// How many more wounds to `who` break it. So does a push, a daze, sleep or silence.
    pub wounds_to_break: u32,
}

impl Actor {
    pub(super) fn threat(&self) -> Option<Threat<'_>> {
        let Intent { ability, ref cells, rounds, poise } = *self.intent.as_ref()?;
        let (title, effect) =
            (self.ability_title(ability), self.abilities().nth(ability)?.active()?);
        Some(Threat { who: self.id, title, effect, cells, rounds, wounds_to_break: poise })
    }
}

impl Quest {
    /// All that monsters have announced.
    pub fn threats(&self) -> impl Iterator<Item = Threat<'_>> {
        self.foes().filter_map(Actor::threat)
    }

    /// Whether an announced attack covers `cell`.
    pub fn is_threatened(&self, cell: Cell) -> bool {
        let covers = |foe: &&Actor| foe.intent.as_ref().is_some_and(|it| it.cells.contains(&cell));
        self.foes().filter(covers).filter_map(Actor::threat).any(|it| it.effect.is_hostile())
    }

    pub(super) fn announce(&mut self, who: ActorId, ability: usize, cells: Vec<Cell>, rounds: u32) {
        let (title, poise) = (self.at(who).ability_title(ability), self.rules().poise);
        let monster = self.at_mut(who);
        monster.intent = Some(Intent { ability, cells: cells.clone(), rounds, poise });
        monster.steps = 0;
        self.events.push(Event::Announced { who, title: title.clone(), cells });
        self.say_of(who, Tone::Bad, format!("prepares {title}"));
    }

    pub(super) fn interrupt(&mut self, who: ActorId) {
        if let Some(intent) = self.at_mut(who).intent.take() {
            let title = self.at(who).ability_title(intent.ability);
            self.events.push(Event::Interrupted { who, title: title.clone() });
            self.say_of(who, Tone::Good, format!("is interrupted, and {title} fails"));
        }
    }

    /// Counts `wounds` against what `who` has announced.
    pub(super) fn reduce_poise(&mut self, who: ActorId, wounds: u32) {
        if let Some(intent) = &mut self.at_mut(who).intent {
            intent.poise = intent.poise.saturating_sub(wounds);
            if intent.poise == 0 {
                self.interrupt(who);
            }
        }
    }

    /// Lands what is due as the monsters' turn begins, and says whether anything was announced. A
    /// monster that is still preparing does nothing else.
    pub(super) fn land_intents(&mut self) -> bool {
        let preparing =
            Vec::from_iter(self.foes().filter(|it| it.intent.is_some()).map(|it| it.id));
        for &who in &preparing {
            let Some(threat) = self.at(who).threat() else { continue };
            let (title, effect, cells) =
                (threat.title, threat.effect.clone(), threat.cells.to_vec());
            match &mut self.at_mut(who).intent {
                Some(Intent { rounds: rounds @ 2.., .. }) => {
                    *rounds -= 1;
                    self.end_turn(who);
                }
                intent => {
                    *intent = None;
                    self.say_of(who, Tone::Plain, format!("lets loose {title}"));
                    self.release(who, title, &effect, cells, true);
                }
            }
        }
        !preparing.is_empty()
    }
}
