//! `undercroft simulate`. A game joins in with a file that makes it [`Simulated`].

mod defense;
mod quest;

use std::fmt::Display;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use serde::Serialize;

use super::report::warn;
use super::{Failure, Report};
use crate::dungeon::{Dungeon, Mode};
use crate::file::Guard;
use crate::game::defense::Defense;
use crate::game::quest::Quest;
use crate::game::{Game, Outcome, Player, Recording, Replay, play_out};

#[derive(Args)]
#[command(after_help = "Examples:
  undercroft simulate road.ron --seed 3 --json
  undercroft simulate road.ron --record best.replay
  undercroft simulate road.ron --player best.replay")]
pub(super) struct Arguments {
    /// The dungeon
    file: PathBuf,
    /// The game to play. Without it, the one that the dungeon was made for
    #[arg(long, ignore_case = true)]
    mode: Option<ModeName>,
    /// Who plays: idle, bot, or the file of a replay
    #[arg(long, value_name = "idle|bot|REPLAY", default_value = "bot")]
    player: PathBuf,
    /// The same seed gives the same game. It is 0 by default, and a replay has its own
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Writes a replay of the game
    #[arg(long, value_name = "REPLAY")]
    record: Option<PathBuf>,
    /// Prints JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum ModeName {
    Defense,
    Quest,
}

/// A game that can be played here.
trait Simulated: Game {
    /// How it stands at the end, as JSON keys and as words.
    type Facts: Serialize + Display;

    fn start(dungeon: &Dungeon, seed: u64) -> Result<Self, impl Display>;
    fn bot(seed: u64) -> impl Player<Self>;
    fn idle() -> impl Player<Self>;
    fn facts(&self) -> Self::Facts;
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
    let dungeon = super::read(&arguments.file)?.dungeon;
    if let Some(record) = &arguments.record {
        let sources = dungeon.files().into_iter().chain([arguments.file.clone()]);
        Guard::default().protecting(sources).check(record)?;
    }
    match (arguments.mode, dungeon.mode()) {
        (Some(ModeName::Defense), _) | (None, Mode::Defense) => {
            simulate::<Defense>(arguments, &dungeon)
        }
        (Some(ModeName::Quest), _) | (None, Mode::Quest) => simulate::<Quest>(arguments, &dungeon),
        (None, _) => {
            let cause =
                "it was made for walking; add `--mode defense` or `--mode quest` to play it";
            Err(format!("{}: {cause}", arguments.file.display()).into())
        }
    }
}

fn simulate<G: Simulated>(arguments: Arguments, dungeon: &Dungeon) -> Result<Report, Failure> {
    let Arguments { file, player, seed, record, json, .. } = arguments;
    let game = G::start(dungeon, seed.unwrap_or(0))
        .map_err(|cause| format!("{}: {cause}", file.display()))?;
    let summary = if player.as_os_str().eq_ignore_ascii_case("bot") {
        play(game, G::bot(seed.unwrap_or(0)), record)?
    } else if player.as_os_str().eq_ignore_ascii_case("idle") {
        play(game, G::idle(), record)?
    } else if record.is_some() {
        return Err("`--record` needs `--player bot` or `--player idle`".into());
    } else {
        watch::<G>(&player, dungeon, seed)?
    };
    let Summary { outcome, hash, facts, .. } = &summary;
    match json {
        true => Report::json(&summary),
        false => Ok(Report::lines([format!("{outcome} {facts}, hash {hash}")])),
    }
}

fn play<G: Simulated>(
    mut game: G,
    mut player: impl Player<G>,
    record: Option<PathBuf>,
) -> Result<Summary<G::Facts>, Failure> {
    let Some(path) = record else {
        return Ok(summarise(play_out(&mut game, &mut player), &game));
    };
    let mut recording = Recording::new(game);
    let outcome = recording.play_out(&mut player);
    recording.replay().save(path)?;
    Ok(summarise(outcome, recording.game()))
}

/// Plays a replay and then, if it stops short of the end, lets the game run on by itself.
fn watch<G: Simulated>(
    path: &Path,
    dungeon: &Dungeon,
    seed: Option<u64>,
) -> Result<Summary<G::Facts>, Failure> {
    let mut playback = Replay::<G>::load(path)?.play();
    let (own, _, own_seed) = playback.game().origin();
    if (own.grid(), own.routes(), own.defense(), own.quest())
        != (dungeon.grid(), dungeon.routes(), dungeon.defense(), dungeon.quest())
    {
        warn(path, "it was recorded on another dungeon, and plays on its own copy of that");
    }
    if seed.is_some_and(|seed| seed != own_seed) {
        warn(path, format_args!("it plays with its own seed, {own_seed}"));
    }
    while !playback.is_over() && playback.game().ticks() <= G::MOST_TICKS {
        playback.tick();
    }
    let diverged_at = playback.divergence();
    if let Some(tick) = diverged_at {
        warn(path, format_args!("it diverges from the recorded game at tick {tick}"));
    }
    let mut game = playback.into_game();
    Ok(Summary { diverged_at, ..summarise(play_out(&mut game, &mut Absent), &game) })
}

struct Absent;

impl<G: Game> Player<G> for Absent {
    fn command(&mut self, _: &G) -> Option<G::Command> {
        None
    }
}

fn summarise<G: Simulated>(outcome: Outcome, game: &G) -> Summary<G::Facts> {
    let hash = format!("{:016x}", game.state_hash());
    Summary { outcome: outcome.to_string(), hash, facts: game.facts(), diverged_at: None }
}
