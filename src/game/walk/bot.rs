//! Follows a [`Play`] in the real game: to win it for `simulate`, or to show how one gets stuck.

use super::proof::Harm;
use super::{Command, Walk};
use crate::dungeon::{Dungeon, Play, PlayStep, Trigger};
use crate::game::{Game, Outcome, Player, Recording, Replay};
use crate::world::{ElementId, GaveUp, LevelId, TICKS_PER_SECOND, interval_ticks};

/// How many different pauses the bot tries on coming to a level, to slip past its mobs.
const PAUSES: u64 = 24;
const PAUSE_TICKS: u64 = 45;
/// How long a replay shows each line of dialogue.
const READING_TICKS: u32 = 2 * TICKS_PER_SECOND;

#[derive(Clone, Debug, Default)]
pub struct Bot {
    steps: std::collections::VecDeque<PlayStep>,
    /// How long it stands on coming to a level.
    pause: u64,
    /// How long a recording of it waits before each answer.
    reading_ticks: u32,
    level: Option<LevelId>,
    /// The level's tick before which it gives no command.
    waits_until: u64,
    /// Whether the game has gone otherwise than the play needs.
    has_diverged: bool,
}

/// Why there is no play for a bot to follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoSolution {
    #[error("no rule in it wins a walk")]
    NoWin,
    #[error("no play reaches a rule that wins it")]
    Unwinnable,
    #[error("it has too many states for the search for a way to win")]
    GaveUp,
}

/// A player who does nothing.
pub struct Idle;

impl Player<Walk> for Idle {
    fn command(&mut self, _: &Walk) -> Option<Command> {
        None
    }
}

impl Bot {
    /// One that wins `walk`, which has not begun, if the mobs and the timers let it.
    pub fn solving(walk: &Walk) -> Result<Self, NoSolution> {
        let mut whole = walk.clone().unwatched();
        whole.read_levels();
        if !whole.has_win() {
            return Err(NoSolution::NoWin);
        }
        let solve = |harm| {
            whole.prove(harm).map(|mut it| it.solution()).map_err(|GaveUp| NoSolution::GaveUp)
        };
        // Mobs may finish off a hero who has taken a short cut that hurts.
        let solution = match solve(Harm::Avoided)? {
            Some(solution) => solution,
            None => solve(Harm::Taken)?.ok_or(NoSolution::Unwinnable)?,
        };
        let bot = Self::following(&solution.play);
        let mut bots = (0..PAUSES).map(|nth| Self { pause: nth * PAUSE_TICKS, ..bot.clone() });
        let wins =
            |bot: &Self| bot.clone().record(whole.clone()).game().outcome() == Some(Outcome::Won);
        Ok(bots.find(wins).unwrap_or(bot))
    }

    pub(super) fn following(play: &Play) -> Self {
        Self { steps: play.steps.iter().cloned().collect(), ..Self::default() }
    }

    /// Whether it has made every step as the play has it.
    pub(super) fn has_followed(&self) -> bool {
        self.steps.is_empty() && !self.has_diverged
    }

    /// Plays `walk` until the game or the play is over.
    pub(super) fn record(&mut self, walk: Walk) -> Recording<Walk> {
        let mut recording = Recording::new(walk);
        loop {
            while let Some(command) = self.command(recording.game()) {
                if let Command::Answer(_) = command {
                    (0..self.reading_ticks).for_each(|_| drop(recording.tick()));
                }
                self.has_diverged |= recording.apply(command).is_err();
            }
            let walk = recording.game();
            let is_busy =
                !walk.is_held() && (walk.is_moving() || walk.level_ticks() < self.waits_until);
            let is_done = walk.state.has_begun && self.steps.is_empty() && !is_busy;
            if is_done
                || self.has_diverged
                || walk.outcome().is_some()
                || walk.ticks() >= Walk::MOST_TICKS
            {
                return recording;
            }
            recording.tick();
        }
    }

    /// The level's tick at which `trigger` next happens.
    fn next_time(walk: &Walk, trigger: &Trigger) -> Option<u64> {
        match trigger {
            Trigger::Timer(name) => walk.state.adventure.rules.timer(walk.state.level, name),
            Trigger::Every(interval) => {
                Some((walk.level_ticks() + 1).next_multiple_of(interval_ticks(*interval)))
            }
            _ => None,
        }
    }
}

impl Player<Walk> for Bot {
    fn command(&mut self, walk: &Walk) -> Option<Command> {
        if self.level.replace(walk.state.level) != Some(walk.state.level) {
            self.waits_until = walk.level_ticks() + self.pause;
        }
        let is_talking = walk.state.adventure.rules.is_talking();
        let is_busy = walk.is_moving() || walk.level_ticks() < self.waits_until;
        if self.has_diverged
            || !walk.state.has_begun
            || walk.outcome().is_some()
            || is_busy && !is_talking
        {
            return None;
        }
        let command = match self.steps.pop_front()? {
            PlayStep::Walk(cell) => Command::Pass(cell),
            PlayStep::Use(place) => Command::Use(ElementId::designed_at(place)),
            PlayStep::TakeStairs => Command::GoTo(walk.state.hero.position.from),
            PlayStep::Answer(choice) => Command::Answer(choice),
            PlayStep::Wait(trigger) => {
                let time = Self::next_time(walk, &trigger);
                (self.waits_until, self.has_diverged) = (time.unwrap_or(0), time.is_none());
                return None;
            }
        };
        let length = if matches!(command, Command::Pass(_)) { 2 } else { 1 };
        self.has_diverged = walk.validate(command).ok().is_none_or(|it| it.cells().len() != length);
        (!self.has_diverged).then_some(command)
    }
}

/// `play`, which a finding about `dungeon` has, as a replay. Mobs do no harm in it.
pub fn replay_of(dungeon: &Dungeon, play: &Play) -> Option<Replay<Walk>> {
    let mut bot = Bot { reading_ticks: READING_TICKS, ..Bot::following(play) };
    let mut recording = bot.record(Walk::of_adventure(dungeon)?.walk.harmless());
    // The last step is left in view for a moment.
    (0..TICKS_PER_SECOND).for_each(|_| drop(recording.tick()));
    Some(recording.replay())
}
