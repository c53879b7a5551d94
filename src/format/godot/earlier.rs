//! The scenes that an export finds in its folder.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::text::Quoted;
use crate::file::{self, Batch, Encoding, FileError};
use crate::format::Warning;
use crate::format::export::Level;

/// How much of a scene holds its header and the name of its tileset.
const HEAD_BYTES: u64 = 2048;

/// Copies the scene at `path` if it is more than an export. Gives the id by which the user's other
/// scenes may know it, which passes to the scene that replaces it.
pub(super) fn keep_edits(
    batch: &mut Batch,
    path: &Path,
) -> Result<(Option<String>, Option<Warning>), FileError> {
    if !path.is_file() {
        return Ok((None, None));
    }
    if Encoding::Scene.is_untouched(path) {
        return Ok((uid(&head(path)).map(str::to_owned), None));
    }
    let content = file::read_bytes(path)?;
    let (header, rest) =
        content.split_at(content.iter().position(|&it| it == b'\n').unwrap_or(content.len()));
    let text = String::from_utf8_lossy(header);
    let uid = uid(&text);
    let header =
        uid.map_or(header.to_vec(), |it| text.replace(&format!(" uid=\"{it}\""), "").into());
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let wanted = batch.folder().join(format!("{stem}-edited.tscn"));
    let copy = batch.copy(&wanted, [&header, rest].concat().into());
    let warning = Warning::new(format_args!(
        "kept the earlier scene as {}, since it had been changed: changes last in a scene of your \
         own that has the export in it",
        copy.file_name().unwrap_or_default().display()
    ));
    Ok((uid.map(str::to_owned), Some(warning)))
}

/// Whether an exported scene in `folder`, other than `levels`, uses the tileset in the file `name`.
pub(super) fn is_used_by_others(folder: &Path, name: &str, levels: &[Level]) -> bool {
    let reference = format!("path={}", Quoted(name));
    let is_other = |path: &Path| levels.iter().all(|it| it.path.file_name() != path.file_name());
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| path.extension().is_some_and(|it| it == "tscn") && is_other(path)).any(
        |it| it.is_file() && head(&it).contains(&reference) && Encoding::Scene.is_untouched(&it),
    )
}

fn head(path: &Path) -> String {
    let mut bytes = Vec::new();
    _ = File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into_owned()
}

pub(super) fn uid(text: &str) -> Option<&str> {
    let header = text.lines().next().filter(|it| it.starts_with("[gd_"))?;
    let uid = header.split_once(" uid=\"")?.1.split_once('"')?.0;
    uid.strip_prefix("uid://")?.bytes().all(|it| it.is_ascii_alphanumeric()).then_some(uid)
}
