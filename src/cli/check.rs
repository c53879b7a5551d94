//! `undercroft check`.

use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::{Failure, Report};
use crate::check::{Finding, Severity, check};
use crate::grid::Cell;

#[derive(Args)]
pub(super) struct Arguments {
    /// The dungeons
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Prints JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Document<'a> {
    findings: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    file: &'a str,
    severity: String,
    lint: &'a str,
    cell: Cell,
    message: &'a str,
}

pub(super) fn run(Arguments { files, json }: Arguments) -> Result<Report, Failure> {
    let (mut found, mut failures) = (Vec::<(String, Finding)>::new(), Vec::new());
    // A file that can't be read doesn't hide what is wrong with the others.
    for file in &files {
        match super::read(file) {
            Ok(loaded) => {
                let findings = check(&loaded.dungeon).into_iter();
                found.extend(findings.map(|finding| (file.display().to_string(), finding)));
            }
            Err(failure) => failures.push(failure),
        }
    }
    let errors = found.iter().filter(|(_, finding)| finding.severity() == Severity::Error).count();
    let report = if failures.len() == files.len() {
        Report::default()
    } else if json {
        Report::json(&Document { findings: found.iter().map(entry).collect() })?
    } else {
        let summary = format!(
            "{} and {} in {}",
            counted(errors, "error"),
            counted(found.len() - errors, "warning"),
            counted(files.len() - failures.len(), "file"),
        );
        let lines = found.iter().map(|(file, finding)| format!("{file}: {finding}"));
        Report::lines(lines.chain([summary]))
    };
    Ok(report.answering(errors == 0).despite(failures))
}

fn entry((file, finding): &(String, Finding)) -> Entry<'_> {
    let (lint, cell, message) = (finding.lint(), finding.cell(), finding.message());
    Entry { file, severity: finding.severity().to_string(), lint, cell, message }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
