//! How a subcommand ends: what it prints, where, and with which exit code.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use serde::Serialize;

/// Bad input or usage, or a file that could not be read or written. It displays as one sentence.
pub(super) type Failure = Box<dyn std::error::Error>;

/// What a subcommand found.
#[derive(Default)]
pub(super) struct Report {
    /// Whole lines, for standard output.
    text: String,
    answer_is_no: bool,
    failures: Vec<Failure>,
}

impl Report {
    pub fn lines(lines: impl IntoIterator<Item = impl Display>) -> Self {
        let text = lines.into_iter().map(|line| format!("{line}\n")).collect();
        Self { text, ..Self::default() }
    }

    pub fn json(value: &impl Serialize) -> Result<Self, Failure> {
        Ok(Self::lines([serde_json::to_string(value)?]))
    }

    /// This report, with exit code 1 unless `is_yes`.
    pub fn answering(self, is_yes: bool) -> Self {
        Self { answer_is_no: !is_yes, ..self }
    }

    /// This report on part of the work, followed by the `failures` of the rest.
    pub fn with_failures(self, failures: Vec<Failure>) -> Self {
        Self { failures, ..self }
    }

    fn print(self) -> Result<ExitCode, Failure> {
        let mut out = io::stdout().lock();
        match out.write_all(self.text.as_bytes()).and_then(|()| out.flush()) {
            // A reader that has seen enough, such as `head`, changes nothing about the answer.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(format!("cannot write to standard output: {error}").into())
            }
            _ => {
                let answer = ExitCode::from(u8::from(self.answer_is_no));
                Ok(self.failures.into_iter().fold(answer, |_, failure| fail(failure)))
            }
        }
    }
}

pub(super) fn finish(outcome: Result<Report, Failure>) -> ExitCode {
    outcome.and_then(Report::print).unwrap_or_else(fail)
}

fn fail(failure: Failure) -> ExitCode {
    print_to_stderr(format_args!("error: {failure}"));
    ExitCode::from(2)
}

pub(super) fn warn(path: &Path, warning: impl Display) {
    print_to_stderr(format_args!("warning: {}: {warning}", path.display()));
}

/// Prints `line` at once, for a command that goes on running.
pub(super) fn announce(line: impl Display) {
    _ = writeln!(io::stdout(), "{line}");
}

/// Unlike `eprintln!`, it survives a closed pipe.
pub(super) fn print_to_stderr(line: impl Display) {
    _ = writeln!(io::stderr(), "{line}");
}
