//! `undercroft simulate`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use serde::Serialize;

use super::report::warn;
use super::{Failure, Report};
use crate::dungeon::{Dungeon, Mode};
use crate::game::defense::{Bot, Command, Defense, Idle};
use crate::game::{Game, Outcome, Player, Recording, Replay, play_out};

#[derive(Args)]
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
}

#[derive(Serialize)]
struct Summary {
    outcome: String,
    hash: String,
    ticks: u64,
    lives: u32,
    cash: u32,
    kills: u32,
    leaks: u32,
    towers: usize,
    waves: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    diverged_at: Option<u64>,
}

pub(super) fn run(arguments: Arguments) -> Result<Report, Failure> {
    let Arguments { file, mode, player, seed, record, json } = arguments;
    let dungeon = super::read(&file)?.dungeon;
    let refusal = |cause: &dyn std::fmt::Display| format!("{}: {cause}", file.display());
    if mode.is_none() && dungeon.mode() != Mode::Defense {
        return Err(refusal(
            &"it was not made for tower defense; add `--mode defense` to play it so",
        )
        .into());
    }
    let game = Defense::new(&dungeon, seed.unwrap_or(0)).map_err(|error| refusal(&error))?;
    let summary = if player.as_os_str().eq_ignore_ascii_case("bot") {
        play(game, Bot::new(seed.unwrap_or(0)), record)?
    } else if player.as_os_str().eq_ignore_ascii_case("idle") {
        play(game, Idle, record)?
    } else if record.is_some() {
        return Err("`--record` needs `--player bot` or `--player idle`".into());
    } else {
        watch(&player, &dungeon, seed)?
    };
    if json { Report::json(&summary) } else { Ok(Report::lines([summary.line()])) }
}

fn play(
    mut game: Defense,
    mut player: impl Player<Defense>,
    record: Option<PathBuf>,
) -> Result<Summary, Failure> {
    let Some(path) = record else {
        return Ok(Summary::of(play_out(&mut game, &mut player), &game));
    };
    let mut recording = Recording::new(game);
    let outcome = recording.play_out(&mut player);
    recording.replay().save(path)?;
    Ok(Summary::of(outcome, recording.game()))
}

/// Plays a replay and then, if it stops short of the end, lets the game run on by itself.
fn watch(path: &Path, dungeon: &Dungeon, seed: Option<u64>) -> Result<Summary, Failure> {
    let mut playback = Replay::<Defense>::load(path)?.play();
    let (own, _, own_seed) = playback.game().origin();
    if (own.grid(), own.routes(), own.defense())
        != (dungeon.grid(), dungeon.routes(), dungeon.defense())
    {
        warn(path, "it was recorded on another dungeon, and plays on its own copy of that");
    }
    if seed.is_some_and(|seed| seed != own_seed) {
        warn(path, format_args!("it plays with its own seed, {own_seed}"));
    }
    while !playback.is_over() && playback.game().ticks() <= Defense::MOST_TICKS {
        playback.tick();
    }
    let diverged_at = playback.divergence();
    if let Some(tick) = diverged_at {
        warn(path, format_args!("it diverges from the recorded game at tick {tick}"));
    }
    let mut game = playback.into_game();
    Ok(Summary { diverged_at, ..Summary::of(play_out(&mut game, &mut Absent), &game) })
}

struct Absent;

impl Player<Defense> for Absent {
    fn command(&mut self, _: &Defense) -> Option<Command> {
        None
    }
}

impl Summary {
    fn of(outcome: Outcome, game: &Defense) -> Self {
        Self {
            outcome: outcome.to_string(),
            hash: format!("{:016x}", game.state_hash()),
            ticks: game.ticks(),
            lives: game.lives(),
            cash: game.cash(),
            kills: game.kills(),
            leaks: game.leaks(),
            towers: game.towers().len(),
            waves: game.waves_started(),
            diverged_at: None,
        }
    }

    fn line(&self) -> String {
        let Self { outcome, hash, ticks, lives, cash, kills, leaks, towers, waves, .. } = self;
        format!(
            "{outcome} in wave {waves}, at tick {ticks}: lives {lives}, cash {cash}, kills {kills}, \
             leaks {leaks}, towers {towers}, hash {hash}"
        )
    }
}
