//! The command line: one file for each subcommand, and a line in `Command`. It may use every
//! other module. `docs/command-line.md` is its contract.

mod arguments;
mod check;
mod completions;
mod convert;
#[cfg(feature = "app")]
mod edit;
mod generate;
mod info;
mod path;
#[cfg(feature = "app")]
mod play;
mod progress_bar;
mod publish;
#[cfg(feature = "app")]
mod published;
mod report;
mod setup;
mod simulate;
mod source;
mod stock;

use std::path::Path;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::dungeon::Dungeon;
use crate::format::{self, Options};

use report::{Failure, Report, warn};
use source::Source;

#[derive(Parser)]
#[command(version, about)]
#[command(after_help = "With no command, it opens the title screen.

Examples:
  undercroft generate --seed 7 -o lair.ron
  undercroft check lair.ron
  undercroft convert lair.ron lair.tmx")]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Opens the editor
    #[cfg(feature = "app")]
    Edit(edit::Arguments),
    /// Plays a dungeon
    #[cfg(feature = "app")]
    Play(play::Arguments),
    /// Describes a dungeon
    Info(info::Arguments),
    /// Lints dungeons
    Check(check::Arguments),
    /// Finds a shortest path
    Path(path::Arguments),
    /// Converts a dungeon, going by the files' extensions
    Convert(convert::Arguments),
    /// Makes a game with no editor, as a program or a web page
    Publish(publish::Arguments),
    /// Makes a random dungeon
    Generate(generate::Arguments),
    /// Makes a quest of a dungeon, with monsters, traps, treasure and objectives
    Stock(stock::Arguments),
    /// Plays a game to its end, with no window
    Simulate(simulate::Arguments),
    /// Prints a script that completes these commands in a shell
    Completions(completions::Arguments),
}

/// Does what the program's arguments say.
pub fn run() -> ExitCode {
    #[cfg(feature = "app")]
    if let Some(bundle) = published::bundle() {
        return report::finish(published::run(&bundle));
    }
    let Some(command) = CommandLine::parse().command else {
        #[cfg(feature = "app")]
        return report::finish(edit::open(crate::app::Launch::Title, None));
        #[cfg(not(feature = "app"))]
        return report::finish(Err(
            "this build has no window; `undercroft help` lists its commands".into(),
        ));
    };
    report::finish(match command {
        #[cfg(feature = "app")]
        Command::Edit(arguments) => edit::run(arguments),
        #[cfg(feature = "app")]
        Command::Play(arguments) => play::run(arguments),
        Command::Info(arguments) => info::run(arguments),
        Command::Check(arguments) => check::run(arguments),
        Command::Path(arguments) => path::run(arguments),
        Command::Convert(arguments) => convert::run(arguments),
        Command::Publish(arguments) => publish::run(arguments),
        Command::Generate(arguments) => generate::run(arguments),
        Command::Stock(arguments) => stock::run(arguments),
        Command::Simulate(arguments) => simulate::run(arguments),
        Command::Completions(arguments) => completions::run(arguments),
    })
}

/// Writes a file of any format, and prints its warnings.
fn write(dungeon: &Dungeon, path: &Path, options: &Options) -> Result<(), Failure> {
    let write = || format::write(dungeon, path, options);
    progress_bar::showing(&options.progress, write)?.iter().for_each(|warning| warn(path, warning));
    Ok(())
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_command_s_help_has_examples_that_it_accepts() {
        let program = CommandLine::command();
        for command in program.get_subcommands().chain([&program]) {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            let examples = Vec::from_iter(help.lines().filter(|line| line.starts_with("  ")));
            assert!(!examples.is_empty(), "{command} has no example");
            for example in examples {
                let words = example.split_whitespace().take_while(|word| !word.starts_with('>'));
                assert!(CommandLine::try_parse_from(words).is_ok(), "{example}");
            }
        }
    }
}
