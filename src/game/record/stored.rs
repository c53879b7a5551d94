//! The file of a save or a replay: a header that says what it is, and contents that need no
//! other file. A release freezes these shapes.

use std::path::Path;

use ron::ser::PrettyConfig;
use ron::value::RawValue;
use serde::{Deserialize, Serialize};

use super::Log;
use crate::catalog::{Catalog, Look, Sources};
use crate::dungeon::{Dungeon, Mode};
use crate::file::{self, FileError, MAX_FILE_BYTES, Version};
use crate::game::Game;
use crate::game::rules::fingerprint;

/// What a file of a recorded game holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum RecordKind {
    /// A game to go on with.
    Save,
    /// A game to watch.
    Replay,
}

impl RecordKind {
    fn noun(self) -> &'static str {
        match self {
            Self::Save => "saved game",
            Self::Replay => "replay",
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Envelope<'a> {
    #[serde(rename = "version")]
    _version: Version<1>,
    holds: RecordKind,
    game: Mode,
    checksum: u64,
    #[serde(borrow)]
    contents: &'a RawValue,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
pub(super) struct Contents<G: Game> {
    seed: u64,
    /// The lines of its native file.
    dungeon: Vec<String>,
    numbers: G::Numbers,
    log: Log<G::Command>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    snapshot: Option<G::Snapshot>,
}

/// Whether a file is a save or a replay, and of which game.
pub fn identify(path: impl AsRef<Path>) -> Result<(RecordKind, Mode), FileError> {
    let text = file::read_text(path.as_ref())?;
    open(path.as_ref(), &text, "saved game or replay").map(|it| (it.holds, it.game))
}

fn open<'a>(path: &Path, text: &'a str, noun: &str) -> Result<Envelope<'a>, FileError> {
    let envelope: Envelope = file::parse_ron(path, text).map_err(|error| {
        FileError::content(path, format_args!("it cannot be read as a {noun}: {}", error.cause()))
    })?;
    if checksum(envelope.contents.get_ron()) != envelope.checksum {
        let cause = format_args!("this {noun} is damaged: it has changed since it was written");
        return Err(FileError::content(path, cause));
    }
    Ok(envelope)
}

/// Line ends may change on the way from one system to another.
fn checksum(contents: &str) -> u64 {
    fingerprint(contents.trim().bytes().filter(|&byte| byte != b'\r'))
}

impl<G: Game> Contents<G> {
    pub fn of(game: &G, log: Log<G::Command>, snapshot: Option<G::Snapshot>) -> Self {
        let (dungeon, numbers, seed) = game.origin();
        let dungeon = self_contained(dungeon).to_text().lines().map(str::to_owned).collect();
        Self { seed, dungeon, numbers: numbers.clone(), log, snapshot }
    }

    pub fn write(&self, path: &Path) -> Result<(), FileError> {
        let holds = if self.snapshot.is_some() { RecordKind::Save } else { RecordKind::Replay };
        let layout = PrettyConfig::new().depth_limit(2).new_line("\n");
        let contents =
            file::ron_options().to_string_pretty(self, layout).expect("it is plain data");
        let (game, checksum) = (G::MODE, checksum(&contents));
        let text = format!(
            "(version: 1, holds: {holds:?}, game: {game:?}, checksum: {checksum}, contents: {contents})\n"
        );
        if text.len() as u64 > MAX_FILE_BYTES {
            let limit = MAX_FILE_BYTES >> 20;
            return Err(FileError::content(
                path,
                format_args!("it would be larger than the limit of {limit} MiB"),
            ));
        }
        file::write_atomically(path, |out| out.write_all(text.as_bytes()))
    }

    pub fn read(path: &Path, wanted: RecordKind) -> Result<(G, Log<G::Command>), FileError> {
        let (text, noun) = (file::read_text(path)?, wanted.noun());
        let Envelope { holds, game, contents, .. } = open(path, &text, noun)?;
        if holds != wanted {
            return Err(FileError::content(
                path,
                format_args!("it is a {}, not a {noun}", holds.noun()),
            ));
        }
        if game != G::MODE {
            return Err(FileError::content(path, format_args!("it is a {noun} of another game")));
        }
        let damaged = |cause: String| {
            FileError::content(path, format_args!("this {noun} cannot be used: {cause}"))
        };
        let in_words = |error: FileError| damaged(error.cause().to_string());
        let Self { seed, dungeon, numbers, log, snapshot } =
            file::parse_ron(path, contents.get_ron()).map_err(in_words)?;
        if snapshot.is_some() != (wanted == RecordKind::Save) {
            return Err(damaged("its header belongs to another file".to_owned()));
        }
        let dungeon = Dungeon::from_text(&dungeon.join("\n"), path).map_err(in_words)?;
        Ok((G::restore(&dungeon, numbers, seed, snapshot).map_err(damaged)?, log))
    }
}

/// `dungeon` with its name, and with the kinds of its packs as its own. Pictures stay in their
/// files, since no rule depends on them.
fn self_contained(dungeon: &Dungeon) -> Dungeon {
    let added = &dungeon.catalog().entries()[Catalog::built_in().entries().len()..];
    let kinds = added.iter().map(|entry| {
        let mut definition = entry.definition().clone();
        if let Look::Sprite(sprite) = &mut definition.look {
            sprite.image = entry.folder().join(&sprite.image).to_string_lossy().into_owned();
        }
        definition
    });
    let mut copy = dungeon.clone();
    copy.set_name(dungeon.name());
    copy.set_catalog(Catalog::load(Sources { kinds: kinds.collect(), ..Sources::default() }));
    copy
}
