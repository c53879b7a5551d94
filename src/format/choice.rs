//! Choosing the format of a file: by its extension, its keys, or the name that was given.

use std::path::Path;

use super::{Format, Options, Reader, Writer, json};
use crate::file::{self, FileError};
use crate::games::Sections;
use crate::words::listed;

/// The reader for the file at `path`, and the file's text.
pub(super) fn choose_reader(path: &Path) -> Result<(&'static Reader, String), FileError> {
    let refusal = |cause: String| Err(FileError::content(path, cause));
    let readers = || Format::ALL.iter().filter_map(|&one| Some((one, one.reader.as_ref()?)));
    if path.is_dir() {
        return refusal("it is a folder, not a file".to_owned());
    }
    if let Some(cause) = Sections::default().iter().find_map(|(_, it)| it.explain_own_file(path)) {
        return refusal(cause.to_owned());
    }
    let fitting: Vec<_> = readers().filter(|(format, _)| format.has_extension_of(path)).collect();
    if fitting.is_empty() {
        let readable = extensions(readers().map(|(format, _)| format));
        return refusal(format!("only files that end in {readable} can be read"));
    }
    let text = file::read_text(path)?;
    if let [(_, only)] = fitting[..] {
        return Ok((only, text));
    }
    let keys = json::top_level_keys(path, &text)?;
    let has_keys = |reader: &Reader| reader.json_keys.iter().all(|&key| keys.contains(key));
    if let Some((_, reader)) = fitting.iter().find(|(_, reader)| has_keys(reader)) {
        return Ok((reader, text));
    }
    let wanted = fitting.iter().map(|(format, reader)| {
        format!("{} (\"{}\")", format.title, reader.json_keys.join("\", \""))
    });
    refusal(format!("its top level lacks the keys of {}", listed(wanted, "or")))
}

pub(super) fn choose_writer(
    path: &Path,
    options: &Options,
) -> Result<(&'static Format, &'static Writer), FileError> {
    let refusal = |cause: String| Err(FileError::content(path, cause));
    let writers = || Format::ALL.iter().filter_map(|&one| Some((one, one.writer.as_ref()?)));
    let writable = || writers().map(|(format, _)| format);
    let chosen = writers().find(|(format, _)| match &options.format {
        Some(name) => {
            format.name.eq_ignore_ascii_case(name)
                || format.extensions.iter().any(|own| own.eq_ignore_ascii_case(name))
        }
        None => format.has_extension_of(path),
    });
    let Some((format, writer)) = chosen else {
        return refusal(match &options.format {
            Some(name) => {
                let names = listed(writable().map(|format| format.name.to_owned()), "or");
                format!("the format to write must be {names}, not {name:?}")
            }
            None => format!("only files that end in {} can be written", extensions(writable())),
        });
    };
    let unusable = options.settings().find(|setting| !writer.settings.contains(setting));
    match unusable.map(|setting| options.name(setting)) {
        Some(unusable) => refusal(format!("the {} format has no use for {unusable}", format.name)),
        None => Ok((format, writer)),
    }
}

fn extensions(formats: impl Iterator<Item = &'static Format>) -> String {
    let mut all: Vec<_> = formats.flat_map(|format| format.extensions).collect();
    all.sort_unstable();
    all.dedup();
    listed(all.into_iter().map(|extension| format!(".{extension}")), "or")
}
