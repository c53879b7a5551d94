//! The file of a save or a replay: a header that says what it is, and contents that need no
//! other file. A release freezes these shapes.

use std::path::Path;

use derive_more::Display;
use ron::ser::PrettyConfig;
use ron::value::RawValue;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Log;
use crate::dungeon::{Dungeon, Mode};
use crate::file::{self, FileError, MAX_FILE_BYTES, Version, user_data};
use crate::game::Game;
use crate::game::rules::{RestoreError, fingerprint, require};
use crate::world::embedded;

/// In version 1, a saved campaign doesn't say where the campaign came from.
const VERSION: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, Serialize, Deserialize)]
pub enum RecordKind {
    #[display("saved game")]
    Save,
    #[display("replay")]
    Replay,
    #[display("saved campaign")]
    Campaign,
}

/// Why the contents of a file with a sound header are of no use.
#[derive(Debug, thiserror::Error)]
pub(in crate::game) enum RecordError {
    #[error("{}", .0.cause())]
    Unreadable(FileError),
    #[error("its header belongs to another file")]
    WrongHeader,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Envelope<'a> {
    #[serde(rename = "version")]
    _version: Version<VERSION>,
    holds: RecordKind,
    game: Mode,
    checksum: u64,
    #[serde(borrow)]
    contents: &'a RawValue,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
pub(in crate::game) struct Contents<G: Game> {
    seed: u64,
    /// The lines of its native file.
    dungeon: Vec<String>,
    #[serde(rename = "numbers")]
    config: G::Config,
    log: Log<G::Command>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    snapshot: Option<G::Snapshot>,
}

/// Whether a file is a save or a replay, and of which game.
pub fn identify(path: impl AsRef<Path>) -> Result<(RecordKind, Mode), FileError> {
    identify_text(&user_data::read_text(path.as_ref())?, path.as_ref())
}

/// [`identify`], where `path` is only for errors to name.
pub fn identify_text(text: &str, path: &Path) -> Result<(RecordKind, Mode), FileError> {
    open(path, text, "saved game or replay").map(|it| (it.holds, it.game))
}

fn open<'a>(path: &Path, text: &'a str, noun: &str) -> Result<Envelope<'a>, FileError> {
    let envelope: Envelope = file::parse_ron(path, text).map_err(|error| {
        let cause = format_args!("it cannot be read as a {noun}: {}", error.cause());
        error.position().into_iter().fold(FileError::content(path, cause), FileError::at)
    })?;
    // A fuzzer would never get past the checksum.
    if checksum(envelope.contents.get_ron()) != envelope.checksum && !cfg!(fuzzing) {
        let cause = format_args!("this {noun} is damaged: it has changed since it was written");
        return Err(FileError::content(path, cause));
    }
    Ok(envelope)
}

/// Line ends, blank lines and trailing spaces may change on the way from one system to another.
fn checksum(contents: &str) -> u64 {
    let lines = contents.trim().split(['\n', '\r']).map(str::trim_end).filter(|it| !it.is_empty());
    fingerprint(lines.flat_map(|line| std::iter::once(b'\n').chain(line.bytes())).skip(1))
}

/// Writes `contents` under a header. A save never replaces a file that can't be read as a record:
/// that may be a damaged save that someone could still mend.
pub(in crate::game) fn write_record(
    path: &Path,
    holds: RecordKind,
    game: Mode,
    contents: &impl Serialize,
) -> Result<(), FileError> {
    let is_taken = path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
    if holds != RecordKind::Replay
        && is_taken
        && let Err(error) = identify(path)
    {
        let cause = format_args!("the file there was left as it is, since {}", error.cause());
        return Err(FileError::content(path, cause));
    }
    let layout = PrettyConfig::new().depth_limit(2).new_line("\n");
    let contents =
        file::ron_options().to_string_pretty(contents, layout).expect("it is plain data");
    let checksum = checksum(&contents);
    let text = format!(
        "(version: {VERSION}, holds: {holds:?}, game: {game:?}, checksum: {checksum}, contents: {contents})\n"
    );
    if text.len() as u64 > MAX_FILE_BYTES {
        let limit = MAX_FILE_BYTES >> 20;
        let cause = format_args!("it would be larger than the limit of {limit} MiB");
        return Err(FileError::content(path, cause));
    }
    user_data::write(path, &text)
}

/// Reads what [`write_record`] wrote, and gives it to `restore`, which says why if it is of no use.
pub(in crate::game) fn read_record<C: DeserializeOwned, T>(
    path: &Path,
    wanted: RecordKind,
    mode: Mode,
    restore: impl FnOnce(C) -> Result<T, RestoreError>,
) -> Result<T, FileError> {
    parse_record(&user_data::read_text(path)?, path, wanted, mode, restore)
}

pub(super) fn parse_record<C: DeserializeOwned, T>(
    text: &str,
    path: &Path,
    wanted: RecordKind,
    mode: Mode,
    restore: impl FnOnce(C) -> Result<T, RestoreError>,
) -> Result<T, FileError> {
    let noun = wanted.to_string();
    let Envelope { holds, game, contents, .. } = open(path, text, &noun)?;
    if holds != wanted {
        return Err(FileError::content(path, format_args!("it is a {holds}, not a {noun}")));
    }
    if game != mode {
        return Err(FileError::content(path, format_args!("it is a {noun} of another game")));
    }
    let contents =
        file::parse_ron(path, contents.get_ron()).map_err(|it| RecordError::Unreadable(it).into());
    contents.and_then(restore).map_err(|cause| {
        FileError::content(path, format_args!("this {noun} cannot be used: {cause}"))
    })
}

impl<G: Game> Contents<G> {
    pub(super) fn of(game: &G, log: Log<G::Command>, snapshot: Option<G::Snapshot>) -> Self {
        let (dungeon, config, seed) = game.origin();
        Self { seed, dungeon: embedded::lines_of(dungeon), config: config.clone(), log, snapshot }
    }

    pub(super) fn write(&self, path: &Path) -> Result<(), FileError> {
        let holds = if self.snapshot.is_some() { RecordKind::Save } else { RecordKind::Replay };
        write_record(path, holds, G::MODE, self)
    }

    pub(super) fn restore(
        self,
        path: &Path,
        wanted: RecordKind,
    ) -> Result<(G, Log<G::Command>), RestoreError> {
        let Self { seed, dungeon, config, log, snapshot } = self;
        require(snapshot.is_some() == (wanted == RecordKind::Save), RecordError::WrongHeader)?;
        Ok((G::restore(&dungeon_of(&dungeon, path)?, config, seed, snapshot)?, log))
    }
}

/// [`embedded::dungeon_of`], where the error needn't name the file again.
pub(in crate::game) fn dungeon_of(lines: &[String], path: &Path) -> Result<Dungeon, RecordError> {
    embedded::dungeon_of(lines, path).map_err(RecordError::Unreadable)
}
