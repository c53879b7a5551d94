//! All that changes in a quest, which is what a save holds. A release freezes this shape.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::features::Knowledge;
use super::take_back::PastMove;
use super::triggers::Talk;
use super::{Actor, ActorId, Conditions, LogEntry, Quest, Status, Team, Turn};
use crate::file::is_default;
use crate::game::{Mismatch, Outcome};
use crate::grid::{Cell, Side};
use crate::world::{Keys, RuleState};

/// Far more than play can make of any count, and far too little to overflow.
const MAX_COUNT: u32 = 1 << 28;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    pub(super) seed: u64,
    pub(super) rolls: u64,
    pub(super) ticks: u64,
    pub(super) round: u32,
    pub(super) turn: Turn,
    pub(super) has_keeper: bool,
    /// Who is in the middle of a turn.
    pub(super) active: Option<ActorId>,
    pub(super) outcome: Option<Outcome>,
    pub(super) gold: u32,
    pub(super) keys: Keys,
    /// The heroes, those of the map, and then wandering monsters.
    pub(super) actors: Vec<Actor>,
    /// One for each feature of the layout.
    #[serde(rename = "things")]
    pub(super) features: Vec<Knowledge>,
    /// Whether each objective is met.
    pub(super) tasks: Vec<bool>,
    pub(super) opened_doors: Vec<Side>,
    /// The room texts that have been read on entering, and on searching.
    pub(super) entered: BTreeSet<usize>,
    pub(super) searched: BTreeSet<usize>,
    pub(super) seen: Vec<Cell>,
    pub(super) log: Vec<LogEntry>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) rules: RuleState,
    /// The ticks that have passed for the rules' timers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) clock: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) talk: Option<Talk>,
    /// The moves that can be taken back, the latest last.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) past_moves: Vec<PastMove>,
}

impl Quest {
    /// Takes up a saved state in a quest that has only been set up.
    pub(super) fn resume(&mut self, state: State) -> Result<(), Mismatch> {
        self.check_state(&state)?;
        for (feature, &knowledge) in self.layout.clone().features.iter().zip(&state.features) {
            self.show_feature(feature, Knowledge::Hidden, knowledge);
        }
        state.opened_doors.iter().for_each(|&edge| self.set_door_open(edge));
        state.seen.iter().for_each(|&cell| _ = self.board.see(cell));
        self.state = state;
        self.apply_rules();
        self.press_plates(&[]);
        Ok(())
    }

    fn check_state(&self, state: &State) -> Result<(), Mismatch> {
        let on_map = |cell: Cell| self.level.grid().contains(cell);
        let actor_fits = |(index, actor): (usize, &Actor)| {
            let Conditions { might, ward, veil, sleep, daze, shield, curse, silence, snare } =
                actor.conditions;
            let counts = [
                might,
                ward,
                veil,
                sleep,
                daze,
                shield,
                curse,
                silence,
                snare,
                actor.steps,
                actor.waited,
            ];
            actor.id.0 == index
                && actor.team == self.state.actors.get(index).map_or(Team::Monster, |it| it.team)
                && on_map(actor.cell)
                && actor.sheet.validate().is_ok()
                && actor.spells.iter().all(|spell| spell.validate().is_ok())
                && actor.phase <= actor.sheet.creature.phases.len()
                && actor.summoner.is_none_or(|id| id.0 < index)
                && actor.intent.as_ref().is_none_or(|it| {
                    actor.threat().is_some() && it.cells.iter().all(|&cell| on_map(cell))
                })
                && actor.body <= actor.sheet.creature.body
                && (actor.body == 0) == (actor.status == Status::Fallen)
                && counts.iter().all(|&count| count < MAX_COUNT)
        };
        let mut cells = BTreeSet::new();
        let actors_fit = state.actors.len() >= self.state.actors.len()
            && state.actors.iter().enumerate().all(actor_fits)
            && state.actors.iter().filter(|it| it.is_on_board()).all(|it| cells.insert(it.cell))
            && state.active.is_none_or(|id| id.0 < state.actors.len());
        let talker = state.talk.and_then(|it| it.who);
        let talk_fits = state.talk.is_some() == state.rules.is_talking()
            && talker.is_none_or(|id| id.0 < state.actors.len());
        let seen: BTreeSet<_> = state.seen.iter().copied().collect();
        let doors = state.opened_doors.iter().map(|edge| edge.cell);
        Mismatch::first_of([
            ("figures", actors_fit),
            ("moves", state.past_moves_fit(&seen, MAX_COUNT)),
            ("things", state.features.len() == self.state.features.len()),
            ("objectives", state.tasks.len() == self.state.tasks.len()),
            ("cells", doors.chain(seen.iter().copied()).all(on_map) && cells.is_subset(&seen)),
            ("counts", state.round < MAX_COUNT && state.ticks.max(state.clock) < u64::MAX / 2),
            ("rules", state.rules.fits(&self.layout.book) && talk_fits),
        ])
    }
}
