//! Writing the folder of a published game: all of its files or none, and over no file of the user's.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::file_list::{FileList, checksum_of};
use super::names::{id_prefix, stem_of};
use super::{Bundle, Options, Warning, WebPlayer};
use crate::file::{self, Batch, Cause, FileError, Guard};

/// What plays a published game.
pub enum Runtime {
    /// A copy of the program at this path.
    Program(PathBuf),
    Web(WebPlayer),
}

/// A game that has been written.
#[derive(Debug)]
pub struct Published {
    pub title: String,
    /// How many games its title screen offers.
    pub games: usize,
    /// Its program, or its page.
    pub start: PathBuf,
    /// The size of all of its files.
    pub bytes: usize,
    pub warnings: Vec<Warning>,
}

/// Makes `folder` a game of [`Bundle::of`] `source`. It replaces or removes only what an earlier
/// publishing wrote there, and if it fails, that is as it was.
pub fn publish(
    source: &Path,
    folder: &Path,
    player: &Runtime,
    options: Options,
) -> Result<Published, FileError> {
    let list = FileList::read(folder);
    refuse_the_editor_s_folder(folder, player, &list)?;
    let options = Options { has_fonts: matches!(player, Runtime::Web(_)), ..options };
    let (mut bundle, warnings) = Bundle::of(source, &options)?;
    let earlier = Bundle::load(folder.join(Bundle::FILE_NAME)).ok();
    if let Some(earlier) = earlier.as_ref().filter(|it| is_same_game(it, &bundle, source)) {
        bundle.manifest.id = earlier.id().to_owned();
    }
    let content = bundle.to_bytes(source)?;
    // The program comes first, since it is the one that Windows may refuse to replace.
    let mut files = match player {
        Runtime::Program(path) => {
            let program = fs::read(path).map_err(|it| FileError::new(path, Cause::Read(it)))?;
            vec![(program_name(source), program)]
        }
        Runtime::Web(player) => {
            let files = player.files(&bundle, &content).into_iter();
            files.map(|it| (it.name.to_owned(), it.content)).collect()
        }
    };
    files.push((Bundle::FILE_NAME.to_owned(), content));
    let start = folder.join(&files[0].0);
    let is_ours = |name: &str| match name {
        Bundle::FILE_NAME if earlier.is_some() && !folder.join(name).is_symlink() => true,
        _ => list.is_untouched(name),
    };
    write(folder, &files, is_ours).map_err(|error| match error.cause() {
        Cause::Write(_) if cfg!(windows) && error.path() == start => FileError::content(
            &start,
            format_args!("{}; if the game is running, close it and publish again", error.cause()),
        ),
        _ => error,
    })?;
    if matches!(player, Runtime::Program(_)) {
        make_executable(&start).map_err(|error| FileError::new(&start, Cause::Write(error)))?;
    }
    // Where letter case doesn't count, a name in another case is the new file's.
    let is_new =
        |old: &str| files.iter().any(|(name, _)| name.to_lowercase() == old.to_lowercase());
    for outdated in list.names().filter(|name| !is_new(name) && list.is_untouched(name)) {
        _ = fs::remove_file(folder.join(outdated));
    }
    let (title, games) = (bundle.title().to_owned(), bundle.games().len());
    Ok(Published { title, games, start, bytes: files.iter().map(|it| it.1.len()).sum(), warnings })
}

/// A program with a bundle beside it plays that, and is an editor no more.
fn refuse_the_editor_s_folder(
    folder: &Path,
    player: &Runtime,
    list: &FileList,
) -> Result<(), FileError> {
    let running = match player {
        Runtime::Program(path) => Some(path.clone()),
        Runtime::Web(_) => std::env::current_exe().ok(),
    };
    let is_here = |path: PathBuf| {
        same_file::is_same_file(file::containing(&file::resolved(&path)), folder).unwrap_or(false)
    };
    let editor = format!("{}{EXE_SUFFIX}", env!("CARGO_PKG_NAME"));
    let has_another = folder.join(&editor).is_file() && !list.is_untouched(&editor);
    let cause = "undercroft itself is in this folder, and would start the game in place of the \
                 editor; choose another folder";
    match running.is_some_and(is_here) || has_another {
        true => Err(FileError::content(folder, cause)),
        false => Ok(()),
    }
}

/// Whether `earlier` was published from `source`, though that may have been moved since.
fn is_same_game(earlier: &Bundle, new: &Bundle, source: &Path) -> bool {
    let prefix = earlier.id().trim_end_matches(|letter: char| letter.is_ascii_hexdigit());
    earlier.manifest.origin == new.manifest.origin
        || earlier.title() == new.title() && prefix == id_prefix(source)
}

fn program_name(source: &Path) -> String {
    let stem = stem_of(source);
    let mut names = file::numbered(&stem).map(|stem| stem + EXE_SUFFIX);
    let is_kept = |name: &str| {
        [Bundle::FILE_NAME, FileList::FILE_NAME].iter().any(|it| it.eq_ignore_ascii_case(name))
    };
    names.find(|name| !is_kept(name)).unwrap_or_default()
}

fn write(
    folder: &Path,
    files: &[(String, Vec<u8>)],
    is_ours: impl Fn(&str) -> bool,
) -> Result<(), FileError> {
    let mut batch = Batch::in_folder(folder, Guard::default(), false)?;
    for (name, content) in files {
        let path = folder.join(name);
        // A program that is running needn't be replaced by itself.
        if checksum_of(&path) == Some(file::crc([&content[..]])) {
            continue;
        } else if path.symlink_metadata().is_ok() && !is_ours(name) {
            let cause = "publishing did not write it, or it has been changed since; move it away, \
                         or choose another folder";
            return Err(FileError::content(&path, cause));
        }
        batch.add_name(&path)?;
        batch.write(&path, |out| out.write_all(content))?;
    }
    let path = folder.join(FileList::FILE_NAME);
    if path.is_symlink() {
        return Err(FileError::content(&path, "it is a link; remove it, or choose another folder"));
    }
    batch.add_name(&path)?;
    batch.write(&path, |out| out.write_all(&FileList::listing(files)))?;
    batch.finish().map(drop)
}

/// Whoever may read it may then run it.
#[cfg(unix)]
fn make_executable(path: &Path) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    let old = path.metadata()?.permissions().mode();
    let new = old | (old & 0o444) >> 2;
    // A drive that has no modes refuses, and shows the same one for every file.
    match fs::set_permissions(path, fs::Permissions::from_mode(new)) {
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => Ok(()),
        outcome => outcome,
    }
}

#[cfg(not(unix))]
fn make_executable(_: &Path) -> io::Result<()> {
    Ok(())
}
