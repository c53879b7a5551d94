//! Exporting the levels of a project together, side by side in one folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::{Export, Level, LevelSet, Options, Shared, Warning, choose_writer, links};
use crate::file::{self, Batch, FileError};
use crate::words::listed;

/// What [`write_project`] wrote.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExportedProject {
    /// In the order of their sources' paths.
    pub levels: Vec<ExportedLevel>,
    /// Those that are about no one level.
    pub warnings: Vec<Warning>,
}

/// One level of an [`ExportedProject`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExportedLevel {
    /// The file that it was read from.
    pub source: PathBuf,
    /// The file that was written.
    pub path: PathBuf,
    /// What was dropped or approximated, in reading it and in writing it.
    pub warnings: Vec<Warning>,
}

/// Writes every level into `folder`, in the format that [`Options::format`] names. Their links name
/// each other's exports, and they share one tileset. If it fails, every earlier file is as it was.
///
/// It makes the folder, and replaces the levels' files there. It refuses the project's own folder,
/// and never replaces a file that the project is made of.
///
/// ```no_run
/// use undercroft::format::{self, LevelSet, Options};
///
/// let mut options = Options::default();
/// options.format = Some("tmj".into());
/// let exported = format::write_project(&LevelSet::of_folder("crypt")?, "game/maps", &options)?;
/// for level in exported.levels {
///     println!("{} has {} warnings", level.path.display(), level.warnings.len());
/// }
/// # Ok::<(), undercroft::file::FileError>(())
/// ```
pub fn write_project(
    set: &LevelSet,
    folder: impl AsRef<Path>,
    options: &Options,
) -> Result<ExportedProject, FileError> {
    let folder = folder.as_ref();
    let Some(format_name) = &options.format else {
        return Err(FileError::content(folder, "the format of its levels was not named"));
    };
    let (format, writer) = choose_writer(folder, options)?;
    let named = format.extensions.iter().find(|it| it.eq_ignore_ascii_case(format_name));
    let names = file_names(set, named.unwrap_or(&format.extensions[0]));
    let guard = options.guard.clone().protecting(set.levels.keys().chain(&set.others).cloned());
    let mut batch = Batch::in_folder(folder, guard, options.is_dry_run)?;
    if same_file::is_same_file(batch.folder(), &set.folder).unwrap_or(false) {
        let cause = "it is the project's own folder, where the exports would mix with its levels; \
                     choose another, such as one inside it";
        return Err(FileError::content(folder, cause));
    }

    let (mut levels, mut exported) = (Vec::new(), Vec::new());
    for (source, read) in &set.levels {
        let path = folder.join(&names[source]);
        batch.add_name(&path)?;
        let mut level = Level::new(&read.dungeon, &path, options)?;
        if writer.has_links || format.is_native() {
            links::name_project_exports(&mut level, &names, format, batch.folder());
        }
        levels.push(level);
        exported.push(ExportedLevel {
            source: source.clone(),
            path,
            warnings: read.warnings.clone(),
        });
    }
    let shared = Shared::Project(&set.name);
    let mut warnings = Export::run((format, writer), &levels, shared, options, batch)?;
    exported.iter_mut().zip(warnings.levels).for_each(|(level, more)| level.warnings.extend(more));
    warnings.shared.extend(name_warnings(set, &names, &file::resolved(folder)));
    Ok(ExportedProject { levels: exported, warnings: warnings.shared })
}

/// The name of each level's export, by the level's path. A level keeps its stem if it can: native
/// files in the project's folder come first, then its others, then those below it, then the rest.
fn file_names(set: &LevelSet, extension: &str) -> BTreeMap<PathBuf, String> {
    let mut paths = Vec::from_iter(set.levels.keys().chain(&set.missing));
    paths.sort_by_key(|path| {
        let depth = path.strip_prefix(&set.folder).map_or(usize::MAX, |it| it.iter().count());
        (set.missing.contains(*path), depth, !links::is_native(path))
    });
    let mut taken = BTreeSet::new();
    let mut is_free = |stem: &String| taken.insert(stem.to_lowercase());
    let plain = Vec::from_iter(paths.iter().map(|it| Some(stem_of(it)).filter(&mut is_free)));
    let named = paths.into_iter().zip(plain).map(|(path, plain)| {
        let stem = plain.or_else(|| file::numbered(&longer_stem(set, path)).find(&mut is_free));
        (path.clone(), format!("{}.{extension}", stem.unwrap_or_default()))
    });
    named.collect()
}

fn stem_of(path: &Path) -> String {
    file::portable_stem(&path.file_stem().unwrap_or_default().to_string_lossy())
}

/// `caves-cellar` for `caves/cellar.ron`, and `cellar-tmx` for a file in the project's folder.
fn longer_stem(set: &LevelSet, path: &Path) -> String {
    let (stem, parent) = (stem_of(path), path.parent().filter(|it| *it != set.folder));
    file::portable_stem(&match parent.and_then(Path::file_name) {
        Some(parent) => format!("{}-{stem}", parent.display()),
        None => format!("{stem}-{}", path.extension().unwrap_or_default().display()),
    })
}

fn name_warnings(set: &LevelSet, names: &BTreeMap<PathBuf, String>, folder: &Path) -> Vec<Warning> {
    let shown = |path: &PathBuf| file::relative(path, &set.folder);
    let renamed = set.levels.keys().filter(|it| stem_of(it) != stem_of(Path::new(&names[*it])));
    let renamed = renamed.map(|path| {
        let (source, name) = (shown(path), &names[path]);
        Warning::new(format_args!("wrote {source} as {name}, since another level has its name"))
    });
    let missing = listed(set.missing.iter().map(shown), "and");
    let rest = format!("that links lead to, since there is no such file: {missing}");
    let missing = Warning::counted("left out", set.missing.len(), "level", &rest);
    let unreached = Vec::from_iter(set.unreached.iter().filter(|it| *it != folder).map(shown));
    let rest = format!("whose levels no link leads to: {}", listed(unreached.clone(), "and"));
    let unreached = Warning::counted("left out", unreached.len(), "subfolder", &rest);
    renamed.chain(missing).chain(unreached).collect()
}
