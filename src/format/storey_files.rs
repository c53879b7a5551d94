//! A file for each storey, for the formats that hold only one. They are written together or not at all.

use std::io::{self, Write};
use std::path::Path;

use super::{Format, Options, Progress, Warning, WriteResult};
use crate::file::{Batch, Encoding, FileError};
use crate::grid::Area;
use crate::words::listed;

/// `region` on each of its storeys, as files and pages go: from the ground up, and then down.
pub(super) fn storeys(region: Area) -> Vec<Area> {
    let mut levels = Vec::from_iter(region.levels());
    levels.sort_by_key(|&level| (level < 0, level.abs()));
    levels.into_iter().map(|level| region.on(level)).collect()
}

/// `inn-storey-1`, or `inn-storey-minus-1` for the cellar.
pub(crate) fn storey_stem(stem: &str, level: i32) -> String {
    format!("{stem}-storey-{}{}", if level < 0 { "minus-" } else { "" }, level.abs())
}

/// What one file shows.
pub(super) trait StoreyFile {
    fn level(&self) -> i32;

    fn encode(&self, progress: &Progress, out: &mut dyn Write) -> io::Result<()>;
}

impl Format {
    /// Writes the first of `files` at `path`, and the others beside it, named after their storeys.
    pub(super) fn write_storeys(
        &self,
        files: &[impl StoreyFile],
        encoding: Encoding,
        path: &Path,
        options: &Options,
        batch: &mut Batch,
    ) -> WriteResult {
        let [named, beside @ ..] = files else {
            return Err(FileError::content(path, "there is no storey to write"));
        };
        let mut names = Vec::new();
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let extension =
            path.extension().map_or(self.extensions[0].into(), |it| it.to_string_lossy());
        for (nth, file) in beside.iter().enumerate() {
            let wanted = storey_stem(&stem, file.level());
            let free = batch.claim_stem(&wanted, &[(&extension, encoding)], |_| false);
            let (name, progress) =
                (format!("{free}.{extension}"), options.progress.part(nth, files.len()));
            batch.generate(&name, encoding, |out| file.encode(&progress, out))?;
            names.push(name);
        }
        let progress = options.progress.part(beside.len(), files.len());
        batch.write(path, |out| named.encode(&progress, out))?;
        let told = (!names.is_empty()).then(|| {
            Warning::new(format_args!("storeys go in files beside it: {}", listed(names, "and")))
        });
        Ok(Vec::from_iter(told))
    }
}
