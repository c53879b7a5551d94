//! `undercroft completions`.

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::{CommandLine, Failure, Report};

#[derive(Args)]
#[command(after_help = "Examples:
  undercroft completions bash > ~/.local/share/bash-completion/completions/undercroft
  undercroft completions zsh > ~/.zfunc/_undercroft
  undercroft completions fish > ~/.config/fish/completions/undercroft.fish
  undercroft completions powershell >> $PROFILE")]
pub(super) struct Arguments {
    /// The shell that is to read them
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(super) fn run(Arguments { shell }: Arguments) -> Result<Report, Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut CommandLine::command(), "undercroft", &mut script);
    Ok(Report::lines([String::from_utf8(script)?]))
}
