//! Writing the native file, with the art that it needs.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::Path;

use crate::dungeon::{Dungeon, Relocation};
use crate::file::{self, Batch, Comments, FileError, Guard, MAX_FILE_BYTES, WriteWarning};

/// What a save did beside writing the file.
pub(crate) struct Saved {
    /// Turns the dungeon's paths into those of the saved file.
    pub relocation: Relocation,
    pub has_copied_art: bool,
    pub write_warnings: Vec<WriteWarning>,
}

impl Dungeon {
    /// Writes its native file, or leaves an earlier file as it was.
    ///
    /// In another folder, the packs and pictures that lie in [`folder`](Self::folder) are copied
    /// there, under other names where those are taken. Its other paths are rewritten to lead to
    /// the same files. A dungeon [from memory](Self::load_from) takes all of its art along.
    ///
    /// A dungeon that could not be loaded again, as with a waypoint off the map, is refused, as
    /// is a `path` that is one of its own packs or pictures.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        self.save_guarded(path.as_ref(), Guard::default(), None).map(drop)
    }

    /// This dungeon with the comments and symbols of the native file at `path`, if it has had no
    /// such file itself and that is a commented one of the same name: an export of it has come back.
    pub(crate) fn with_comments_of(mut self, path: &Path) -> Self {
        if self.legend.lock().has_had_file() || !path.is_file() {
            return self;
        }
        let text = file::read_text(path).ok().filter(|text| !Comments::of(text).is_empty());
        if let Some(mut old) = text.and_then(|text| Self::from_text(&text, path).ok()) {
            old.set_file_stem(path.file_stem().unwrap_or_default().to_string_lossy().into_owned());
            if old.name() == self.name() {
                (self.legend, self.comments) = (old.legend, old.comments);
            }
        }
        self
    }

    /// [`Self::save`], which also copies any of its art that is in the folder `drafts`.
    pub(crate) fn save_guarded(
        &self,
        path: &Path,
        guard: Guard,
        drafts: Option<&Path>,
    ) -> Result<Saved, FileError> {
        let mut batch = Batch::new(path, guard.protecting(self.files()), false)?;
        let relocation = Relocation::copying_art(&self.catalog, drafts, &mut batch);
        let has_copied_art = batch.has_copies();
        let relocation = self.save_in(&mut batch, path, self.leading_to_sources(relocation))?;
        Ok(Saved { relocation, has_copied_art, write_warnings: batch.finish()? })
    }

    /// Adds its native file and copies of its art to `batch`. Where its `links_are_rewritten` for
    /// that folder already, they stay.
    pub(crate) fn save_with(
        &self,
        batch: &mut Batch,
        path: &Path,
        links_are_rewritten: bool,
    ) -> Result<(), FileError> {
        let relocation = Relocation::copying_art(&self.catalog, None, batch);
        let relocation = match links_are_rewritten {
            true => relocation.keeping_links(),
            false => self.leading_to_sources(relocation),
        };
        self.save_in(batch, path, relocation).map(drop)
    }

    /// An export that comes back names the levels that it named before it went.
    fn leading_to_sources(&self, relocation: Relocation) -> Relocation {
        let mut sources = self.sources_of_links();
        sources.values_mut().for_each(|source| *source = relocation.moved_link(source));
        relocation.renaming(sources)
    }

    fn save_in(
        &self,
        batch: &mut Batch,
        path: &Path,
        mut relocation: Relocation,
    ) -> Result<Relocation, FileError> {
        let refusal = |cause: &dyn Display| {
            FileError::content(path, format_args!("it was not saved: {cause}"))
        };
        self.validate().and_then(|()| self.check_stacks()).map_err(|cause| refusal(&cause))?;

        relocation.tracing = self.details.tracing.as_ref().map(|it| it.copied_into(batch));
        for level in BTreeSet::from_iter(relocation.levels_left_behind(self)) {
            let cause = "it is a dungeon of its own, and the stairs still lead to it there";
            batch.warn(WriteWarning::NotCopied(FileError::content(&level, cause)));
        }

        let mut moved = self.clone();
        moved.rewrite_paths(&relocation);
        let (text, order) = super::write::text(&moved);
        if text.len() as u64 > MAX_FILE_BYTES {
            let limit = MAX_FILE_BYTES >> 20;
            return Err(refusal(&format_args!("it would be larger than the limit of {limit} MiB")));
        }
        batch.write(path, |out| out.write_all(text.as_bytes()))?;
        self.legend.lock().keep_order(order);
        Ok(relocation)
    }
}
