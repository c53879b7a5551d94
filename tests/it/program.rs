//! Running the real program.

use std::ffi::OsStr;
use std::process::Command;

use serde_json::Value;

/// The program, with no display to open a window on.
pub fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_undercroft"));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// How a run ended.
#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

/// Runs a subcommand on `files`, with `rest` split at its spaces.
pub fn run(subcommand: &str, files: &[&dyn AsRef<OsStr>], rest: &str) -> Run {
    let mut command = command();
    let output =
        command.arg(subcommand).args(files).args(rest.split_whitespace()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

impl Run {
    /// Standard output, which must be JSON alone, after an exit with `code`.
    #[track_caller]
    pub fn json(&self, code: i32) -> Value {
        assert_eq!(self.code, code, "{self:?}");
        serde_json::from_str(&self.out).unwrap()
    }

    /// Holds that the run was refused, with `words` among the reasons.
    #[track_caller]
    pub fn assert_refused(&self, words: &str) {
        assert!(self.code == 2 && self.out.is_empty() && self.err.contains(words), "{self:?}");
    }
}
