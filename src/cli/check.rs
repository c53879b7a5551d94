//! `undercroft check`.

use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::{Failure, Report};
use crate::check::{Finding, Severity, check};
use crate::dungeon::Mode;
use crate::format::PrintedCell;
use crate::game::quest::data::Campaign;
use crate::words::counted;

#[derive(Args)]
#[command(after_help = "Examples:
  undercroft check lair.ron crypt.ron
  undercroft check lair.ron --json")]
pub(super) struct Arguments {
    /// The dungeons, or campaigns of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Prints JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: super::Source,
}

#[derive(Serialize)]
struct JsonReport<'a> {
    findings: Vec<JsonFinding<'a>>,
}

#[derive(Serialize)]
struct JsonFinding<'a> {
    file: &'a str,
    severity: String,
    lint: &'a str,
    cell: PrintedCell,
    message: &'a str,
}

struct Found {
    file: String,
    cell: PrintedCell,
    finding: Finding,
}

pub(super) fn run(Arguments { source, files, json }: Arguments) -> Result<Report, Failure> {
    let (mut found, mut failures) = (Vec::new(), Vec::new());
    let mut dungeons = Vec::new();
    for level in files.into_iter().flat_map(levels_of) {
        level.map_or_else(|failure| failures.push(failure), |it| dungeons.push(it));
    }
    let mut read = 0;
    // A file that can't be read doesn't hide what is wrong with the others.
    for (file, mode) in &dungeons {
        match source.read(file) {
            Ok(mut loaded) => {
                read += 1;
                loaded.dungeon.set_mode(mode.unwrap_or(loaded.dungeon.mode()));
                let findings = check(&loaded.dungeon).into_iter();
                found.extend(findings.map(|finding| Found {
                    file: file.display().to_string(),
                    cell: PrintedCell::new(loaded.dungeon.grid(), finding.cell()),
                    finding,
                }));
            }
            Err(failure) => failures.push(failure),
        }
    }
    let errors = found.iter().filter(|it| it.finding.severity() == Severity::Error).count();
    let report = if read == 0 {
        Report::default()
    } else if json {
        Report::json(&JsonReport { findings: found.iter().map(json_finding).collect() })?
    } else {
        let summary = format!(
            "{} and {} in {}",
            counted(errors, "error"),
            counted(found.len() - errors, "warning"),
            counted(read, "file"),
        );
        let lines = found.iter().map(|Found { file, finding, .. }| format!("{file}: {finding}"));
        Report::lines(lines.chain([summary]))
    };
    Ok(report.answering(errors == 0).with_failures(failures))
}

/// The dungeon at `file` or, for a campaign, its dungeons with the game that they are played as.
fn levels_of(file: PathBuf) -> Vec<Result<(PathBuf, Option<Mode>), Failure>> {
    match Campaign::is_named_by(&file).then(|| Campaign::load(&file)) {
        None => vec![Ok((file, None))],
        Some(Err(error)) => vec![Err(error.into())],
        Some(Ok(it)) if it.quests.is_empty() => {
            vec![Err(format!("{}: the campaign has no quests", file.display()).into())]
        }
        Some(Ok(it)) => {
            it.quests.iter().map(|quest| Ok((it.path_of(quest)?, Some(Mode::Quest)))).collect()
        }
    }
}

fn json_finding(Found { file, cell, finding }: &Found) -> JsonFinding<'_> {
    let (lint, cell, message) = (finding.lint(), *cell, finding.message());
    JsonFinding { file, severity: finding.severity().to_string(), lint, cell, message }
}
