//! Builds a catalog of its [`Sources`], reading only the files that a cache lacks.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::cache::{CachedFile, FileCache, Loaded, cached};
use super::{
    BUILT_IN, Bitmap, Catalog, Contents, Definition, DefinitionError, KindError, Look, Pack,
};
use super::{Sources, Sprite, TileNames, picture};
use crate::file::{AssetSource, FileError};

/// The paths that a save has changed in its copy of a pack: the new ones by the old.
pub(crate) type RenamedPictures = FxHashMap<String, String>;

impl Catalog {
    /// The built-in kinds, then each pack's, then the dungeon's own. Every file is read afresh,
    /// from the disk.
    pub fn load(sources: Sources) -> Self {
        Self::load_from(&AssetSource::disk(), sources)
    }

    /// [`Self::load`], with the packs and pictures read from `assets`.
    pub fn load_from(assets: &AssetSource, sources: Sources) -> Self {
        Loader::load(assets, sources, &FileCache::default())
    }

    /// A catalog of other `sources`, as with a pack or a kind more or less. It has the same
    /// [asset source](Self::assets), and reads only the files that this one has not.
    #[must_use]
    pub fn with_sources(&self, sources: Sources) -> Self {
        Loader::load(self.assets(), sources, &self.0.cache)
    }

    /// [`Self::with_sources`], where `pictures` have been read already. Their names start from the
    /// folder of `sources`.
    pub(crate) fn with_pictures<'a>(
        &self,
        sources: Sources,
        pictures: impl Iterator<Item = (&'a str, &'a Arc<Bitmap>)>,
    ) -> Self {
        let mut cache = self.0.cache.clone();
        cache.pictures.extend(pictures.filter_map(|(name, picture)| {
            let path = self.assets().locate(&sources.folder, name).ok()?;
            Some((path, CachedFile::new(Ok(picture.clone()))))
        }));
        Loader::load(self.assets(), sources, &cache)
    }

    /// This catalog, for a dungeon whose other levels are read from `assets`. It reads nothing.
    pub(crate) fn reading_from(&self, assets: &AssetSource) -> Self {
        Self(Arc::new(Contents { assets: assets.clone(), ..Contents::clone(&self.0) }))
    }

    /// This catalog, with those of its files that `other` has read since. It reads nothing.
    pub(crate) fn updated_from(&self, other: &Self) -> Self {
        let mut cache = self.0.cache.clone();
        match cache.merge(&other.0.cache) {
            true => Loader::load(self.assets(), self.sources().clone(), &cache),
            false => self.clone(),
        }
    }

    /// This catalog under other paths. `sources` names the same files as its own do, or copies of
    /// them in `assets`, and `renamed` has the copied packs by their old names. It reads nothing.
    pub(crate) fn relocated(
        &self,
        assets: &AssetSource,
        sources: Sources,
        renamed: &FxHashMap<String, RenamedPictures>,
    ) -> Self {
        let (old, mut cache) = (&*self.0, FileCache::default());
        if sources == old.sources && assets.is_disk() == old.assets.is_disk() {
            return self.clone();
        }
        let mut move_pictures = |from: (&Path, &[Definition]), to: (&Path, &[Definition])| {
            let names =
                from.1.iter().zip(to.1).flat_map(|(a, b)| a.look.images().zip(b.look.images()));
            cache.pictures.extend(names.filter_map(|(before, after)| {
                let picture = old.cache.pictures.get(&old.assets.locate(from.0, before).ok()?)?;
                Some((assets.locate(to.0, after).ok()?, picture.clone()))
            }));
        };
        move_pictures((&old.sources.folder, &old.sources.kinds), (&sources.folder, &sources.kinds));
        let tile_images = old.sources.tilesets.images().zip(sources.tilesets.images());
        let tile_pictures = Vec::from_iter(tile_images.filter_map(|(before, after)| {
            let picture =
                old.cache.pictures.get(&old.assets.locate(&old.sources.folder, before).ok()?)?;
            Some((assets.locate(&sources.folder, after).ok()?, picture.clone()))
        }));
        let packs = old.sources.packs.iter().zip(&sources.packs).filter_map(|(before, after)| {
            let from = old.assets.locate(&old.sources.folder, before).ok()?;
            let to = assets.locate(&sources.folder, after).ok()?;
            let mut file = old.cache.packs.get(&from)?.clone();
            if let Ok(pack) = &mut file.content {
                let original = pack.clone();
                renamed.get(before).inspect(|names| Arc::make_mut(pack).rename_pictures(names));
                move_pictures((from.parent()?, &original.kinds), (to.parent()?, &pack.kinds));
            }
            Some((to, file))
        });
        cache.packs = packs.collect();
        cache.pictures.extend(tile_pictures);
        Loader::load(assets, sources, &cache)
    }
}

struct Loader<'a> {
    contents: Contents,
    /// Files that need no reading.
    known: &'a FileCache,
    /// The kinds that a terrain set must list, each with the file that defines it.
    terrains: Vec<(String, PathBuf)>,
}

impl Loader<'_> {
    fn load(assets: &AssetSource, sources: Sources, known: &FileCache) -> Catalog {
        let contents = Contents { assets: assets.clone(), ..Contents::clone(&BUILT_IN.0) };
        let mut loader = Loader { contents, known, terrains: Vec::new() };
        for name in &sources.packs {
            if let Err(error) = loader.add_pack(&sources.folder, name) {
                loader.contents.problems.push(error);
            }
        }
        loader.add_kinds(sources.kinds.iter().cloned(), &sources.folder, &sources.folder);
        loader.add_tiles(&sources);
        loader.contents.link();
        loader.contents.detail.add_tilesets(&sources.tilesets);
        for (name, origin) in loader.terrains {
            let entry = loader.contents.position(&name).map(|at| &loader.contents.entries[at]);
            if entry.is_some_and(|it| it.definition.look == Look::Terrain && it.link.mark == 0) {
                let cause = KindError { name, cause: DefinitionError::NoTerrainSet };
                loader.contents.problems.push(Arc::new(FileError::content(&origin, cause)));
            }
        }
        let on_disk = loader.contents.cache.paths().filter(|_| assets.is_disk());
        let files = on_disk.map(Path::to_owned).collect();
        Catalog(Arc::new(Contents { sources, files, ..loader.contents }))
    }

    fn add_pack(&mut self, folder: &Path, name: &str) -> Loaded<()> {
        let Contents { assets, cache, .. } = &mut self.contents;
        let path = assets.locate(folder, name)?;
        let read = || Pack::read(assets, &path);
        let pack = cached(&mut cache.packs, &self.known.packs, &path, read)?;
        self.contents.game_data.push(pack.games.clone());
        self.add_kinds(pack.named_kinds(), &path, path.parent().unwrap_or(folder));
        Ok(())
    }

    /// `origin` is blamed for a faulty kind, and the paths of pictures start from `folder`.
    fn add_kinds(&mut self, kinds: impl Iterator<Item = Definition>, origin: &Path, folder: &Path) {
        for definition in kinds {
            if let Err(cause) = definition.validate() {
                self.contents.problems.push(Arc::new(FileError::content(origin, cause)));
                continue;
            }
            if definition.look == Look::Terrain && !definition.removed {
                self.terrains.push((definition.name.clone(), origin.to_owned()));
            }
            let pictures = definition.look.sprite().and_then(|it| self.pictures(folder, it));
            self.contents.add(definition, pictures.unwrap_or_default(), folder);
        }
    }

    /// The pictures of `sprite`, if they hold all of its frames. Each is read even after one has
    /// failed, so that all are named and watched.
    fn pictures(&mut self, folder: &Path, sprite: &Sprite) -> Option<Vec<Arc<Bitmap>>> {
        let mut last_frames = FxHashMap::<String, Vec<_>>::default();
        for strip in sprite.strips() {
            let frames = last_frames.entry(sprite.image_of(&strip).clone()).or_default();
            frames.push(strip.frame(strip.count - 1));
        }
        let pictures = Vec::from_iter(sprite.picture_names().into_iter().map(|name| {
            let mut load = || -> Loaded<_> {
                let (path, picture) = self.picture(folder, name)?;
                let frames = last_frames.get(name).into_iter().flatten().copied();
                picture::check_frames(&path, &picture, frames)?;
                Ok(picture)
            };
            load().map_err(|error| self.report(error)).ok()
        }));
        pictures.into_iter().collect()
    }

    fn picture(&mut self, folder: &Path, name: &str) -> Loaded<(PathBuf, Arc<Bitmap>)> {
        let Contents { assets, cache, .. } = &mut self.contents;
        let path = assets.locate(folder, name)?;
        let read = || Bitmap::decode(&path, &assets.read(&path)?);
        let picture = cached(&mut cache.pictures, &self.known.pictures, &path, read)?;
        Ok((path, picture))
    }

    /// A kind that is defined under a tile's name takes that tile's place.
    fn add_tiles(&mut self, sources: &Sources) {
        self.contents.tiles.names = TileNames::of(&sources.tilesets);
        for name in sources.tilesets.images() {
            match self.picture(&sources.folder, name) {
                Ok((_, picture)) => _ = self.contents.tiles.pictures.insert(name.clone(), picture),
                Err(error) => self.report(error),
            }
        }
        for definition in self.contents.tiles.definitions(&sources.tilesets) {
            if self.contents.position(&definition.name).is_none() {
                self.contents.add(definition, Vec::new(), &sources.folder);
                self.contents.tile_count += 1;
            }
        }
    }

    /// Lists a picture's problem, unless it has one already.
    fn report(&mut self, error: Arc<FileError>) {
        if self.contents.problems.iter().all(|earlier| earlier.path() != error.path()) {
            self.contents.problems.push(error);
        }
    }
}
