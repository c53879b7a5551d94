//! Playing with no window: one game to its end, or a playtest of many.

use std::ops::{ControlFlow, Range};

use super::{Game, Outcome};

/// How often a playtest reports, and can be cancelled, within one game.
const TICKS_PER_REPORT: u64 = 1000;

/// Whoever gives the commands in a game with no window.
pub trait Player<G: Game> {
    /// The next command, or `None` to let a tick pass.
    fn command(&mut self, game: &G) -> Option<G::Command>;
}

/// Plays `game` until it ends or [`Game::MOST_TICKS`] have passed.
pub fn play_out<G: Game>(game: &mut G, player: &mut impl Player<G>) -> Outcome {
    loop {
        if let Some(outcome) = verdict(game) {
            return outcome;
        }
        turn(game, player);
    }
}

pub(super) fn verdict<G: Game>(game: &G) -> Option<Outcome> {
    game.outcome().or((game.ticks() >= G::MOST_TICKS).then_some(Outcome::Stalled))
}

/// The player's commands up to the first that is refused, and then a tick.
fn turn<G: Game>(game: &mut G, player: &mut impl Player<G>) -> Vec<G::Event> {
    let mut events = Vec::new();
    while let Some(Ok(more)) = player.command(game).map(|command| game.apply(command)) {
        events.extend(more);
    }
    events.extend(game.tick());
    events
}

/// What a bot's games on one dungeon have shown so far. Only finished games count.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Playtest<F> {
    pub planned: u64,
    pub won: u64,
    pub lost: u64,
    pub stalled: u64,
    pub findings: F,
}

impl<F> Playtest<F> {
    pub fn played(&self) -> u64 {
        self.won + self.lost + self.stalled
    }

    /// The share of wins, from 0 to 1, among the games that ended. A stall is no loss.
    pub fn win_rate(&self) -> Option<f32> {
        let ended = self.won + self.lost;
        (ended > 0).then(|| self.won as f32 / ended as f32)
    }
}

impl<F: Clone> Playtest<F> {
    /// Plays the game that `start` sets up for each seed, and lets `note` add each event to the
    /// findings. `watch` is asked often, and can cancel. It is shown the result too.
    pub(super) fn run<G: Game, P: Player<G>>(
        seeds: Range<u64>,
        findings: F,
        start: impl Fn(u64) -> (G, P),
        note: impl Fn(&mut F, G::Event),
        mut watch: impl FnMut(&Self) -> ControlFlow<()>,
    ) -> Self {
        let planned = seeds.end.saturating_sub(seeds.start);
        let mut test = Self { planned, won: 0, lost: 0, stalled: 0, findings };
        for (mut game, mut player) in seeds.map(start) {
            let mut findings = test.findings.clone();
            let tally = loop {
                match verdict(&game) {
                    Some(Outcome::Won) => break &mut test.won,
                    Some(Outcome::Lost) => break &mut test.lost,
                    Some(Outcome::Stalled) => break &mut test.stalled,
                    None => {}
                }
                if game.ticks().is_multiple_of(TICKS_PER_REPORT) && watch(&test).is_break() {
                    return test;
                }
                turn(&mut game, &mut player).into_iter().for_each(|it| note(&mut findings, it));
            };
            *tally += 1;
            test.findings = findings;
        }
        _ = watch(&test);
        test
    }
}
