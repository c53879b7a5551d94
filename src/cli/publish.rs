//! `undercroft publish`.

use std::path::PathBuf;

use clap::Args;

use super::arguments::named;
use super::report::{announce, print_to_stderr};
use super::{Failure, Report};
use crate::dungeon::Mode;
use crate::file::FileError;
use crate::game::quest::data::Campaign;
use crate::publish::{Options, Published, Runtime, Server, WebPlayer, publish};
use crate::words::counted;

#[derive(Args)]
#[command(after_help = "Examples:
  undercroft publish lair.ron -o lair-game
  undercroft publish saga.campaign.ron -o saga-game --title Saga
  undercroft publish levels -o site --web --serve")]
pub(super) struct Arguments {
    /// The dungeon, a campaign, or a project's folder
    file: PathBuf,
    /// The folder to write
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    /// What the game is called; by default, the dungeon's, the campaign's or the folder's name
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// The game to play a dungeon as; by default, the one that it was made for
    #[arg(long, ignore_case = true, value_parser = named(Mode::ALL, Mode::name))]
    mode: Option<Mode>,
    /// Makes a web page in place of a program
    #[arg(long)]
    web: bool,
    /// Makes a web page, and serves it to this computer until Ctrl+C
    #[arg(long)]
    serve: bool,
    #[command(flatten)]
    source: super::Source,
}

pub(super) fn run(arguments: Arguments) -> Result<Report, Failure> {
    let Arguments { file, output, title, mode, web, serve, source } = arguments;
    if mode.is_some() && (file.is_dir() || Campaign::is_named_by(&file)) {
        let cause = "a project or a campaign has its own games, so leave out --mode";
        return Err(FileError::content(&file, cause).into());
    }
    let player = match web || serve {
        true => Runtime::Web(WebPlayer::find()?),
        false if cfg!(feature = "app") => Runtime::Program(std::env::current_exe()?),
        false => return Err("this build has no window, so it publishes only with --web".into()),
    };
    let options = Options { title, mode, roles: source.roles, ..Options::default() };
    let Published { title, games, start, bytes, warnings } =
        publish(&file, &output, &player, options)?;
    warnings.iter().for_each(|warning| print_to_stderr(format_args!("warning: {warning}")));
    let (games, megabytes) = (counted(games, "game"), bytes as f64 / 1e6);
    let (title, start) = (title.replace(char::is_control, " "), start.display());
    let done = format!("published \"{title}\" as {start} ({games}, {megabytes:.1} MB)");
    if !serve {
        return Ok(Report::lines([done]));
    }
    let server = Server::start(&output).map_err(|cause| format!("cannot serve it: {cause}"))?;
    announce(format_args!("{done}\nserving it at {} until Ctrl+C", server.address()));
    server.wait();
    Err("the server has stopped".into())
}
