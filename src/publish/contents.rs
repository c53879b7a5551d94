//! Making a bundle of a dungeon, a project or a campaign.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::bundle::{Files, Manifest};
use super::games::{Game, games_of};
use super::kinds::{self, Carried};
use super::levels::{Level, LevelCache};
use super::names::{Names, id_prefix, origin_of, stem_of};
use super::pictures::Pictures;
use super::{Bundle, Options, Warning, art, checks, fonts, stripping};
use crate::catalog::Catalog;
use crate::dungeon::{Dungeon, Mode, Portable};
use crate::file::{self, AssetSource, FileError};
use crate::words::{capitalised, readable};

impl Bundle {
    /// The games of a dungeon's file, a campaign's file or a project's folder, with all that they
    /// use and nothing else. It fails unless each of them can be started.
    pub fn of(
        source: impl AsRef<Path>,
        options: &Options,
    ) -> Result<(Self, Vec<Warning>), FileError> {
        let (source, mut warnings) = (source.as_ref(), Vec::new());
        let real = file::resolved(source);
        let games = games_of(source, &mut LevelCache::new(&real, options), &mut warnings)?;
        let title = match (options.title.as_deref().map(str::trim), &games[..]) {
            (Some(title), _) if !title.is_empty() => title.to_owned(),
            (_, [only]) => only.name().to_owned(),
            _ => capitalised(&readable(&stem_of(source)).replace('_', " ")),
        };
        let origin = origin_of(source);
        let id = format!("{}{origin:08x}", id_prefix(source));
        let mut manifest = Manifest { title, id, origin, ..Manifest::default() };

        let mut contents = Contents::new(&games, options.has_fonts);
        for game in &games {
            manifest.games.push(contents.add_game(game)?.into());
        }
        let Contents { mut files, pictures, text, .. } = contents;
        files.extend(pictures.files()?);
        if let Some(text) = text {
            let fonts = fonts::for_text(&(text + &manifest.title), source, &mut warnings);
            for (font, number) in fonts.into_iter().zip(1..) {
                let name = format!("fonts/{number}.otf");
                manifest.fonts.push(name.clone().into());
                files.insert(name, font.into());
            }
        }
        let bundle = Self::new(manifest, files).map_err(|it| FileError::content(source, it))?;
        for (game, name) in games.iter().zip(bundle.games()) {
            checks::start(game, bundle.assets(), name)?;
        }

        let home = if source.is_dir() { real } else { file::containing(&real) };
        let levels = games.iter().flat_map(|game| &game.levels).map(|level| &level.path);
        let outside = levels.chain(pictures.paths()).filter(|path| !path.starts_with(&home));
        let outside = BTreeSet::from_iter(outside).into_iter().map(|path| path.display());
        let lead = "from outside its folder, the game holds";
        warnings.extend(Warning::listing(source, lead, outside));
        warnings.extend(checks::warnings(&games, &options.unsaved));
        Ok((bundle, warnings))
    }
}

/// A level as one game plays it: its real path, and that game.
type Played<'a> = (&'a Path, &'static str);

struct Contents<'a> {
    files: Files,
    pictures: Pictures<'a>,
    names: Names,
    /// Each level's name in the bundle.
    levels: BTreeMap<Played<'a>, String>,
    carried: BTreeMap<Played<'a>, Carried>,
    /// All that the games can say, if fonts are wanted for it.
    text: Option<String>,
}

impl<'a> Contents<'a> {
    fn new(games: &'a [Game], has_fonts: bool) -> Self {
        let (files, pictures, names, levels, carried) = Default::default();
        let text = has_fonts.then(String::new);
        let mut contents = Self { files, pictures, names, levels, carried, text };
        for game in games {
            let carried = Carried::of(game);
            for level in &game.levels {
                let played = (level.path.as_path(), game.mode.name());
                // A name such as `a.campaign.tmx` must not come to mean a campaign.
                let stem = stem_of(&level.path).replace('.', "-");
                contents
                    .levels
                    .entry(played)
                    .or_insert_with(|| contents.names.claim(&stem, ".ron"));
                contents.carried.entry(played).or_default().extend(&carried);
            }
        }
        contents
    }

    /// Gives the name of its file in the bundle.
    fn add_game(&mut self, game: &'a Game) -> Result<String, FileError> {
        let mut names = Vec::new();
        for level in &game.levels {
            let name = self.levels[&(level.path.as_path(), game.mode.name())].clone();
            if !self.files.contains_key(&name) {
                let text = self.level_text(level, game.mode)?;
                self.files.insert(name.clone(), text.into_bytes().into());
            }
            names.push(name);
        }
        let Some(mut campaign) = game.campaign.clone() else { return Ok(names.swap_remove(0)) };
        self.text.iter_mut().for_each(|all| {
            all.extend([&campaign.name, &campaign.story, &campaign.ending].map(String::as_str));
        });
        campaign.quests = names;
        let text = file::ron_options().to_string(&campaign).expect("it is plain data");
        let name = self.names.claim(&stem_of(&game.path), ".campaign.ron");
        self.files.insert(name.clone(), text.into_bytes().into());
        Ok(name)
    }

    fn level_text(&mut self, level: &'a Level, mode: Mode) -> Result<String, FileError> {
        let path = &level.path;
        let needing = |error| FileError::content(path, format_args!("it needs {error}"));
        let catalog = level.dungeon.catalog();
        art::require_packs(catalog).map_err(needing)?;

        let mut dungeon = level.dungeon.clone();
        dungeon.set_mode(mode);
        dungeon.set_name(level.dungeon.name());
        let in_bundle = |name: &str| {
            let path: PathBuf = level.path_of(name).ok().filter(|_| mode == Mode::Walk)?;
            self.levels.get(&(path.as_path(), mode.name())).cloned()
        };
        let first = dungeon.first_level().and_then(in_bundle);
        // The other games only ask whether stairs lead away.
        stripping::strip(&mut dungeon, |name| in_bundle(name).unwrap_or("elsewhere".to_owned()));
        dungeon.set_first_level(first);

        let names = kinds::named_kinds(&dungeon, &self.carried[&(path.as_path(), mode.name())]);
        let sources = art::sources(&mut dungeon, catalog, &names, &mut self.pictures);
        // Only its text is wanted, for which no picture need be read.
        let catalog =
            Catalog::load_from(&AssetSource::shared(Files::new()), sources.map_err(needing)?);
        let (grid, details) = (dungeon.grid().clone(), dungeon.details().clone());
        let refusal = |cause| FileError::content(path, cause);
        let dungeon = Dungeon::assembled(grid, catalog, details, path).map_err(refusal)?;
        dungeon.check_stacks().map_err(refusal)?;
        if let Some(text) = &mut self.text {
            // Unlike its file, this has no legend, and escapes no letter.
            let parts = Portable::of(&dungeon).map_err(refusal)?;
            *text += &serde_json::to_string(&parts).map_err(|it| FileError::content(path, it))?;
        }
        Ok(dungeon.to_text())
    }
}
