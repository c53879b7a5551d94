//! Which games a dungeon, a campaign or a project's folder has, and the levels of each.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::Warning;
use super::levels::{Level, LevelCache};
use crate::dungeon::Mode;
use crate::edit::project::{MAX_LEVELS, Scanner, Scope};
use crate::file::{self, FileError};
use crate::game::quest::data::Campaign;

/// One entry of the title screen.
pub(super) struct Game {
    /// The real path of its campaign, or else of its first level.
    pub path: PathBuf,
    pub campaign: Option<Campaign>,
    /// What each of its levels is played as.
    pub mode: Mode,
    /// A campaign's in order, or else the first and those that it leads to.
    pub levels: Vec<Rc<Level>>,
}

impl Game {
    pub fn name(&self) -> &str {
        self.campaign.as_ref().map_or_else(|| self.levels[0].dungeon.name(), |it| &it.name)
    }

    fn of_campaign(path: &Path, all: &mut LevelCache) -> Result<Self, FileError> {
        let campaign = Campaign::load(path)?;
        let levels = campaign.quests.iter().map(|name| all.read(&campaign.path_of(name)?));
        let levels = levels.collect::<Result<_, _>>().map_err(|error| {
            FileError::content(path, format_args!("it needs the quest {error}"))
        })?;
        Ok(Self { path: file::resolved(path), campaign: Some(campaign), mode: Mode::Quest, levels })
    }

    /// The game that `level` is part of.
    fn of_level(level: &Rc<Level>, all: &mut LevelCache) -> Result<Self, FileError> {
        let (mode, levels) = match level.is_walked() {
            true => (Mode::Walk, all.first_of(level).and_then(|first| all.reached_from(&first))?),
            false => (level.dungeon.mode(), vec![level.clone()]),
        };
        Ok(Self { path: levels[0].path.clone(), campaign: None, mode, levels })
    }

    fn has(&self, path: &Path) -> bool {
        self.levels.iter().any(|level| level.path == path)
    }
}

/// The games of `source`, of which there is at least one. Campaigns come first.
pub(super) fn games_of(
    source: &Path,
    all: &mut LevelCache,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<Game>, FileError> {
    let (games, levels) = if source.is_dir() {
        project_games(source, all, warnings)?
    } else if Campaign::is_named_by(source) {
        (vec![Game::of_campaign(source, all)?], Vec::new())
    } else {
        let level = all.read(source)?;
        (vec![Game::of_level(&level, all)?], vec![level])
    };
    let unreached = levels.iter().filter(|level| !games.iter().any(|it| it.has(&level.path)));
    let cause = "it is left out, since nothing leads to it from the first level of its adventure";
    warnings.extend(unreached.map(|level| Warning::new(&level.path, cause)));
    match games.is_empty() {
        true => Err(FileError::content(source, "the folder has no level and no campaign")),
        false => Ok(games),
    }
}

/// The real paths of the files in `folder` that may be levels or campaigns.
pub(crate) fn project_files(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    // A scanner that reads nothing lists every file but the packs.
    let scope = Scope { folder: Some(file::resolved(folder)), ..Scope::default() };
    let project = Scanner::new(|_| None).scan(scope);
    match project.is_cut_short || project.other_files.len() > MAX_LEVELS {
        true => Err(FileError::content(folder, "it has more files than a project may have")),
        false => Ok(project.other_files),
    }
}

/// The games of a project, and the levels in its folder.
fn project_games(
    folder: &Path,
    all: &mut LevelCache,
    warnings: &mut Vec<Warning>,
) -> Result<(Vec<Game>, Vec<Rc<Level>>), FileError> {
    let files = project_files(folder)?;
    let (mut games, mut levels) = (Vec::new(), Vec::new());
    for path in &files {
        if Campaign::is_named_by(path) {
            games.push(Game::of_campaign(path, all)?);
            continue;
        }
        match all.read(path) {
            Ok(level) if is_export_of_another(&level, &files) => {}
            Ok(level) => levels.push(level),
            Err(error) if is_meant_as_level(path) => return Err(error),
            Err(_) => warnings.push(Warning::new(path, "it is left out, since it is no level")),
        }
    }
    let (mut candidates, mut named) = (Vec::new(), BTreeSet::new());
    for level in levels.iter().filter(|level| !games.iter().any(|it| it.has(&level.path))) {
        let game = Game::of_level(level, all)?;
        if level.is_walked() && level.dungeon.first_level().is_some() {
            named.insert(game.path.clone());
        }
        candidates.push(game);
    }
    // Of levels that lead to each other, the one that reaches most is where they begin.
    let stem = |game: &Game| game.path.file_stem().unwrap_or_default().to_ascii_lowercase();
    candidates.sort_by_cached_key(|it| {
        let has_start = it.levels[0].has_start();
        (!named.contains(&it.path), Reverse(it.levels.len()), !has_start, stem(it))
    });
    let mut chosen: Vec<Game> = Vec::new();
    for game in candidates {
        if named.remove(&game.path) || !chosen.iter().any(|it| it.has(&game.path)) {
            chosen.push(game);
        }
    }
    chosen.sort_by_cached_key(stem);
    games.extend(chosen);
    Ok((games, levels))
}

/// Whether `level` is a Tiled map that was exported from the native file beside it.
fn is_export_of_another(level: &Level, files: &[PathBuf]) -> bool {
    let native = level.path.with_extension("ron");
    let is_export = level.dungeon.foreign_map().is_none();
    native != level.path && is_export && files.contains(&native)
}

/// Whether a file that can't be read is a damaged level, and not some other program's data.
fn is_meant_as_level(path: &Path) -> bool {
    let is_ron = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron"));
    let mentions = |word: &[u8], bytes: &[u8]| bytes.windows(word.len()).any(|it| it == word);
    !is_ron || file::read_bytes(path).map_or(true, |bytes| mentions(b"legend", &bytes))
}
