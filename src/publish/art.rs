//! A level's art as a bundle has it: the kinds and tiles that it uses, and no pack or Tiled file.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::kinds::{UsedArt, art_of};
use super::pictures::Pictures;
use super::stripping::strip_fields;
use crate::catalog::{Catalog, Definition, Entry, Frame, Pack, Sources, TileImage, Tileset};
use crate::dungeon::{Dungeon, LayerContent};
use crate::file::FileError;

/// Refuses a level with a pack that can't be read, since that may hold anything.
pub(super) fn require_packs(catalog: &Catalog) -> Result<(), FileError> {
    let (assets, Sources { folder, packs, .. }) = (catalog.assets(), catalog.sources());
    // Each pack that was read has left its part for the games.
    let unread = packs.iter().filter(|_| catalog.game_data().len() < packs.len());
    unread.into_iter().try_for_each(|it| Pack::read(assets, &assets.locate(folder, it)?).map(drop))
}

/// What defines the kinds with these `names` in `catalog`. Their pictures are added to `pictures`,
/// and the image layers of `dungeon` follow theirs to their new places.
pub(super) fn sources<'a>(
    dungeon: &mut Dungeon,
    catalog: &'a Catalog,
    names: &BTreeSet<String>,
    pictures: &mut Pictures<'a>,
) -> Result<Sources, FileError> {
    let is_needed =
        |cause: String| names.iter().any(|name| cause.contains(&format!("kind {name:?}")));
    if let Some(faulty) = catalog.problems().find(|it| is_needed(it.cause().to_string())) {
        return Err(FileError::content(faulty.path(), faulty.cause()));
    }
    let mut art = Art { catalog, pictures };
    let UsedArt { kinds, tiles } = art_of(catalog, names);
    let kinds = kinds.into_iter().map(|entry| art.kind(entry));
    let mut sources = Sources { kinds: kinds.collect::<Result<_, _>>()?, ..Sources::default() };

    let (old, new) = (catalog.tilesets(), &mut sources.tilesets);
    (new.isometric, new.cell) = (old.isometric, old.cell);
    let mut used = BTreeMap::<u32, BTreeSet<u32>>::new();
    for (set, number) in tiles.into_iter().filter_map(|id| old.locate(id)) {
        let steps = set.tiles.get(&number).into_iter().flat_map(|tile| &tile.animation);
        used.entry(set.first_id).or_default().extend(steps.map(|it| it.tile).chain([number]));
    }
    for set in &old.sets {
        new.sets.push(art.tileset(set, used.get(&set.first_id).unwrap_or(&BTreeSet::new()))?);
    }
    dungeon.details_mut().layers.edit(|layers| {
        for layer in layers {
            if let LayerContent::Image { picture, .. } = &mut layer.holds
                && let Some(image) = picture.take().and_then(|index| old.pictures.get(index))
            {
                *picture = Some(new.pictures.len());
                new.pictures.push(art.image(image, None)?);
            }
        }
        Ok::<_, FileError>(())
    })?;
    Ok(sources)
}

struct Art<'a, 'b> {
    catalog: &'a Catalog,
    pictures: &'b mut Pictures<'a>,
}

impl<'a> Art<'a, '_> {
    fn kind(&mut self, entry: &'a Entry) -> Result<Definition, FileError> {
        let (mut definition, mut renamed) = (entry.definition().clone(), BTreeMap::new());
        strip_fields(&mut definition.fields);
        let Some(sprite) = entry.definition().look.sprite() else { return Ok(definition) };
        let names = sprite.picture_names();
        let paths = names.iter().map(|name| self.catalog.assets().locate(entry.folder(), name));
        let paths = paths.collect::<Result<Vec<_>, _>>()?;
        if entry.pictures().is_empty() {
            let broken = paths.iter().find_map(|path| self.problem_of(path));
            return Err(broken.unwrap_or_else(|| self.unread(&paths[0])));
        }
        let mut frames = BTreeMap::<_, Vec<_>>::new();
        for strip in sprite.strips() {
            let own = (0..strip.count).map(|nth| strip.frame(nth));
            frames.entry(sprite.image_of(&strip).clone()).or_default().extend(own);
        }
        for ((name, path), bitmap) in names.into_iter().zip(paths).zip(entry.pictures()) {
            let frames = frames.remove(name).unwrap_or_default();
            renamed.insert(name, self.pictures.add(&path, bitmap, frames));
        }
        definition.look.images_mut().for_each(|name| *name = renamed[&*name].clone());
        Ok(definition)
    }

    /// `set` with the tiles that have these `numbers`. It stays even with none, since the names of
    /// other sets' tiles depend on it.
    fn tileset(&mut self, set: &Tileset, numbers: &BTreeSet<u32>) -> Result<Tileset, FileError> {
        if let Some(name) = set.file.as_ref().filter(|_| set.is_unread() && !numbers.is_empty()) {
            let path = self.catalog.assets().locate(&self.catalog.sources().folder, name)?;
            return Err(self.catalog.assets().read(&path).err().unwrap_or(self.unread(&path)));
        }
        let (file, image, properties, wang_sets, markup) = Default::default();
        let mut new = Tileset { file, image, properties, wang_sets, markup, ..set.clone() };
        new.tiles.retain(|number, _| numbers.contains(number));
        for tile in new.tiles.values_mut() {
            // Play reads a tile's title, and whether it can be built on.
            tile.properties.retain(|name, value| {
                name.eq_ignore_ascii_case("name") || value.as_flag() == Some(false)
            });
        }
        for number in numbers {
            let Some((image, frame)) = set.frame(*number) else { continue };
            let own = new.tiles.get_mut(number).and_then(|tile| tile.image.as_mut());
            match (own, self.image(image, Some(frame))?) {
                (Some(own), image) => *own = image,
                (None, image) => new.image = Some(image),
            }
        }
        Ok(new)
    }

    /// `image`, of which `frame` is used, or else all.
    fn image(&mut self, image: &TileImage, frame: Option<Frame>) -> Result<TileImage, FileError> {
        let path = self.catalog.assets().locate(&self.catalog.sources().folder, &image.path)?;
        let bitmap = self.catalog.tileset_bitmap(image).ok_or_else(|| self.unread(&path))?;
        let path = self.pictures.add(&path, bitmap, [frame.unwrap_or(bitmap.whole())]);
        Ok(TileImage { path, ..image.clone() })
    }

    fn problem_of(&self, path: &Path) -> Option<FileError> {
        let problem = self.catalog.problems().find(|it| it.path() == path)?;
        Some(FileError::content(path, problem.cause()))
    }

    fn unread(&self, path: &Path) -> FileError {
        self.problem_of(path).unwrap_or_else(|| FileError::content(path, "it cannot be read"))
    }
}
