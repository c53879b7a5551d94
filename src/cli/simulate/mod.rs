//! `undercroft simulate`.

mod defense;
mod facts;

use std::fmt::Display;
use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;

use super::arguments::named;
use super::report::warn;
use super::{Failure, Report};
use crate::dungeon::{Dungeon, Mode};
use crate::file::Guard;
use crate::game::defense::Idle;
use crate::game::quest::{self, Quest};
use crate::game::walk::{self, NoSolution, Walk};
use crate::game::{Game, Outcome, Player, Recording, Replay, play_out};

#[derive(Args)]
#[command(after_help = "Examples:
  undercroft simulate road.ron --seed 3 --json
  undercroft simulate road.ron --difficulty hard --towers archer,frost
  undercroft simulate road.ron --record best.replay
  undercroft simulate road.ron --player best.replay")]
pub(super) struct Arguments {
    /// The dungeon
    file: PathBuf,
    /// The game to play. Without it, the one that the dungeon was made for
    #[arg(long, ignore_case = true)]
    #[arg(value_parser = named(Mode::ALL, Mode::name))]
    mode: Option<Mode>,
    /// Who plays: idle, bot, casual (in tower defense), or the file of a replay
    #[arg(long, value_name = "idle|bot|casual|REPLAY", default_value = "bot")]
    player: PathBuf,
    #[command(flatten)]
    defense: defense::Options,
    /// The same seed gives the same game. It is 0 by default, and a replay has its own
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Writes a replay of the game
    #[arg(long, value_name = "REPLAY")]
    record: Option<PathBuf>,
    /// Prints JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: super::Source,
}

/// A game that has been played to its end.
struct Finished<G> {
    game: G,
    outcome: Outcome,
    /// The tick at which a replay parted from the recorded game.
    diverged_at: Option<u64>,
}

#[derive(Serialize)]
struct Summary<F> {
    outcome: String,
    hash: String,
    #[serde(flatten)]
    facts: F,
    #[serde(skip_serializing_if = "Option::is_none")]
    diverged_at: Option<u64>,
}

pub(super) fn run(arguments: Arguments) -> Result<Report, Failure> {
    let dungeon = arguments.source.read(&arguments.file)?.dungeon;
    if let Some(record) = &arguments.record {
        let sources = dungeon.files().into_iter().chain([arguments.file.clone()]);
        Guard::default().protecting(sources).check(record)?;
    }
    let seed = arguments.seed.unwrap_or(0);
    let (mode, player) = (arguments.mode.unwrap_or(dungeon.mode()), Who::called(&arguments.player));
    arguments.defense.check(mode, player)?;
    match mode {
        Mode::Defense => {
            let (game, bot) = (arguments.defense.start(&dungeon, player, seed))
                .map_err(|cause| format!("{}: {cause}", arguments.file.display()))?;
            simulate(arguments, &dungeon, Ok::<_, String>(game), (bot, Idle), facts::of_defense)
        }
        Mode::Quest => {
            let players = (quest::Bot::default(), quest::Idle);
            simulate(arguments, &dungeon, Quest::new(&dungeon, seed), players, facts::of_quest)
        }
        Mode::Walk => {
            let failed = |cause: &dyn Display| format!("{}: {cause}", arguments.file.display());
            let walk = Walk::from_first_level(&dungeon, &arguments.file, seed)
                .map_err(|it| failed(&it))?;
            let bot = match walk::Bot::solving(&walk) {
                Err(cause @ NoSolution::NoWin) if player != Who::Replay => {
                    let hint = "add `--mode defense` or `--mode quest` to play it as another game";
                    return Err(failed(&format_args!("{cause}; {hint}")).into());
                }
                // A bot with no way to win stands still, and the game stalls.
                Err(cause) => {
                    if player == Who::Bot {
                        warn(&arguments.file, cause);
                    }
                    walk::Bot::default()
                }
                Ok(bot) => bot,
            };
            let first = walk.origin().0.clone();
            simulate(arguments, &first, Ok::<_, String>(walk), (bot, walk::Idle), facts::of_walk)
        }
    }
}

/// What `--player` names.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Who {
    Idle,
    Bot,
    Casual,
    Replay,
}

impl Who {
    fn called(player: &Path) -> Self {
        let all = [("idle", Self::Idle), ("bot", Self::Bot), ("casual", Self::Casual)];
        let named = all.into_iter().find(|(name, _)| player.as_os_str().eq_ignore_ascii_case(name));
        named.map_or(Self::Replay, |(_, who)| who)
    }
}

/// Plays the game that was `started`, with the chosen player. `describe` says how it ended.
fn simulate<G: Game, F: Serialize + Display>(
    Arguments { file, player, seed, record, json, .. }: Arguments,
    dungeon: &Dungeon,
    started: Result<G, impl Display>,
    (bot, idle): (impl Player<G>, impl Player<G>),
    describe: fn(&G) -> F,
) -> Result<Report, Failure> {
    let game = started.map_err(|cause| format!("{}: {cause}", file.display()))?;
    let Finished { game, outcome, diverged_at } = match Who::called(&player) {
        Who::Bot | Who::Casual => play(game, bot, record)?,
        Who::Idle => play(game, idle, record)?,
        Who::Replay if record.is_some() => {
            return Err("`--record` needs `--player bot` or `--player idle`".into());
        }
        Who::Replay => play_replay(&player, dungeon, seed)?,
    };
    let (facts, hash) = (describe(&game), format!("{:016x}", game.state_hash()));
    match json {
        true => Report::json(&Summary { outcome: outcome.to_string(), hash, facts, diverged_at }),
        false => Ok(Report::lines([format!("{outcome} {facts}, hash {hash}")])),
    }
}

fn play<G: Game>(
    mut game: G,
    mut player: impl Player<G>,
    record: Option<PathBuf>,
) -> Result<Finished<G>, Failure> {
    let Some(path) = record else {
        return Ok(Finished { outcome: play_out(&mut game, &mut player), game, diverged_at: None });
    };
    let mut recording = Recording::new(game);
    let outcome = recording.play_out(&mut player);
    recording.replay().save(path)?;
    Ok(Finished { game: recording.game().clone(), outcome, diverged_at: None })
}

/// Plays a replay and then, if it stops short of the end, lets the game run on by itself.
fn play_replay<G: Game>(
    path: &Path,
    dungeon: &Dungeon,
    seed: Option<u64>,
) -> Result<Finished<G>, Failure> {
    let mut playback = Replay::<G>::load(path)?.play();
    let (own, _, own_seed) = playback.game().origin();
    if (own.grid(), own.routes(), own.rules(), own.defense(), own.quest())
        != (dungeon.grid(), dungeon.routes(), dungeon.rules(), dungeon.defense(), dungeon.quest())
    {
        warn(path, "it was recorded on another dungeon, and plays on its own copy of that");
    }
    if seed.is_some_and(|seed| seed != own_seed) {
        warn(path, format_args!("it plays with its own seed, {own_seed}"));
    }
    playback.finish();
    let diverged_at = playback.divergence();
    if let Some(tick) = diverged_at {
        warn(path, format_args!("it diverges from the recorded game at tick {tick}"));
    }
    let mut game = playback.into_game();
    Ok(Finished { outcome: play_out(&mut game, &mut Absent), game, diverged_at })
}

struct Absent;

impl<G: Game> Player<G> for Absent {
    fn command(&mut self, _: &G) -> Option<G::Command> {
        None
    }
}
