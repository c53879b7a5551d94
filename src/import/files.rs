//! Finding and reading the files of an import.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::atlas_json::lists_frames;
use super::subject::{Hints, MAX_PICTURES, NamedFrames, Pictures, Subject};
use crate::catalog::{Strip, is_tiled_file};
use crate::file::{self, AssetSource, Cause, FileError};

/// Those of all the files that an import reads.
pub const ART_EXTENSIONS: [&str; 7] = ["png", "jpg", "jpeg", "webp", "tsx", "tsj", "json"];
/// Those among them of the files that describe pictures.
const LIST_EXTENSIONS: &[&str] = ART_EXTENSIONS.split_at(4).1;
/// How many folders deep an import looks, and at how many files in all.
const MAX_DEPTH: usize = 8;
const MAX_FILES: usize = 4 * MAX_PICTURES;

/// What the files hold.
#[derive(Default)]
pub(super) struct ArtFiles {
    /// The one that the names of `pictures` start from.
    pub folder: PathBuf,
    pub pictures: Pictures,
    /// What a file has put together.
    pub subjects: Vec<Subject>,
    /// What is to be grouped by its names.
    pub loose: Vec<NamedFrames>,
    /// The picture, if that is all there is.
    pub sheet: Option<String>,
    /// About the files that were left out.
    pub warnings: Vec<String>,
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// Whether `path` is for an import to read, rather than a map to open.
pub fn is_art(path: &Path) -> bool {
    if !has_extension(path, &["json"]) {
        return path.is_dir() || has_extension(path, &ART_EXTENSIONS);
    }
    let text = file::require_ordinary(path).and_then(|()| file::read_text(path));
    text.is_ok_and(|text| is_tiled_file(path, &text) || lists_frames(&text))
}

impl ArtFiles {
    /// Reads `paths`, which are files and folders. A broken file among several is only a warning.
    pub fn read(paths: &[PathBuf]) -> Result<Self, FileError> {
        let first = paths.first().map_or(Path::new("."), PathBuf::as_path);
        let folder = if paths.len() == 1 && first.is_dir() {
            file::resolved(first)
        } else {
            file::containing(first)
        };
        let (mut files, mut seen) = (BTreeSet::new(), 0);
        for path in paths {
            let whole = file::containing(path).join(path.file_name().unwrap_or_default());
            match path.is_dir() {
                true => list(&file::resolved(path), 0, &mut files, &mut seen)?,
                false => _ = files.insert(whole),
            }
        }
        let names = Vec::from_iter(files.iter().map(|path| file::relative(path, &folder)));
        let mut found = Self { folder, ..Self::default() };
        let (lists, pictures): (Vec<_>, Vec<_>) =
            names.iter().partition(|it| has_extension(Path::new(it), LIST_EXTENSIONS));
        let mut errors = Vec::from_iter(lists.iter().filter_map(|name| found.add_list(name).err()));
        let described = BTreeSet::from_iter(found.pictures.files.keys().cloned());
        let pictures =
            Vec::from_iter(pictures.into_iter().filter(|&name| !described.contains(name)));
        let shared =
            pictures.iter().filter_map(|name| Path::new(name).parent()).reduce(shared_folder);
        let is_alone = found.subjects.is_empty() && found.loose.is_empty() && pictures.len() == 1;
        errors.extend(pictures.iter().filter_map(|name| found.add_picture(name, shared?).err()));
        found.sheet = is_alone.then(|| pictures[0].clone());
        if found.subjects.is_empty() && found.loose.is_empty() {
            let nothing = || {
                FileError::content(
                    first,
                    "it holds no PNG, JPEG or WebP picture with anything in it",
                )
            };
            return Err(errors.into_iter().next().unwrap_or_else(nothing));
        }
        found.warnings.extend(errors.iter().map(FileError::to_string));
        Ok(found)
    }

    fn add_list(&mut self, name: &str) -> Result<(), FileError> {
        let path = self.folder.join(name);
        file::require_ordinary(&path)?;
        match has_extension(&path, &["json"]) && !is_tiled_file(&path, &file::read_text(&path)?) {
            true => self.add_atlas(name),
            false => self.add_tileset(name),
        }
    }

    /// `shared` is the folder that all such pictures are in, which says nothing about any one.
    fn add_picture(&mut self, name: &str, shared: &Path) -> Result<(), FileError> {
        let bitmap = self.pictures.read(&self.folder, name)?;
        if bitmap.content(bitmap.whole(), 1).is_none() {
            return Err(FileError::content(
                &self.folder.join(name),
                "it is clear all over, so nothing would show",
            ));
        }
        let own =
            Path::new(name).strip_prefix(shared).unwrap_or(Path::new(name)).with_extension("");
        let strips = vec![Strip { image: Some(name.to_owned()), ..bitmap.whole().into() }];
        let hints = Hints { size: bitmap.size(), ..Hints::default() };
        self.loose.push(NamedFrames { name: own.to_string_lossy().into_owned(), strips, hints });
        Ok(())
    }

    /// Reads the picture that the file `holder` calls `image`, and gives its name in the import.
    /// Aseprite may write its whole path on the artist's computer, so it is first sought beside `holder`.
    pub fn picture_named_by(&mut self, holder: &str, image: &str) -> Result<String, FileError> {
        let folder = file::containing(&self.folder.join(holder));
        let beside = image.rsplit(['/', '\\']).next().filter(|name| folder.join(name).is_file());
        let image =
            beside.filter(|_| file::is_absolute(image) || image.contains(':')).unwrap_or(image);
        AssetSource::disk().locate(&folder, image)?;
        let name = file::relative(&file::joined(&folder, image), &self.folder);
        self.pictures.read(&self.folder, &name).map(|_| name)
    }
}

fn shared_folder<'a>(one: &'a Path, other: &'a Path) -> &'a Path {
    one.ancestors().find(|folder| other.starts_with(folder)).unwrap_or(Path::new(""))
}

/// Adds the art in `folder` and below it. Hidden files and links to folders are passed over.
fn list(
    folder: &Path,
    depth: usize,
    files: &mut BTreeSet<PathBuf>,
    seen: &mut usize,
) -> Result<(), FileError> {
    let unreadable = |error| FileError::new(folder, Cause::Read(error));
    for entry in folder.read_dir().map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        *seen += 1;
        if *seen > MAX_FILES {
            return Err(FileError::content(
                folder,
                format!("one import looks at up to {MAX_FILES} files"),
            ));
        } else if name.starts_with('.') || name == "__MACOSX" {
            continue;
        } else if entry.file_type().is_ok_and(|it| it.is_dir()) && depth < MAX_DEPTH {
            list(&path, depth + 1, files, seen)?;
        } else if has_extension(&path, &ART_EXTENSIONS) {
            files.insert(path);
        }
    }
    Ok(())
}
