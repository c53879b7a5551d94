//! A Tiled tileset: its tiles, their animations, and its terrain sets as they are.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::MAX_KINDS;
use super::files::ArtFiles;
use super::guess::like;
use super::names::words;
use super::subject::{Hints, NamedFrames, Subject};
use crate::catalog::{MarkedParts, TerrainSet, TerrainTile, Tileset, WangSet};
use crate::file::{self, FileError};
use crate::format::tiled::read_tileset;
use crate::grid::Trait;

impl ArtFiles {
    /// Adds what the tileset called `name` in the import's folder holds.
    pub(super) fn add_tileset(&mut self, name: &str) -> Result<(), FileError> {
        let path = &self.folder.join(name);
        let (mut set, warnings) = read_tileset(path)?;
        self.warnings.extend(warnings.iter().map(|warning| format!("{name}: {warning}")));
        let mut known = BTreeMap::new();
        let has_one_picture = set.image.is_some();
        for image in set.paths_mut() {
            if !known.contains_key(image) {
                let found = match self.picture_named_by(name, image) {
                    Err(error) if has_one_picture => return Err(error),
                    found => found.map_err(|error| self.warnings.push(error.to_string())).ok(),
                };
                known.insert(image.clone(), found);
            }
            *image = known[image].clone().unwrap_or_default();
        }
        if set.count as usize > 4 * MAX_KINDS {
            return Err(FileError::content(
                path,
                format!("it has more than the limit of {} tiles", 4 * MAX_KINDS),
            ));
        }
        let terrains = Vec::from_iter(set.wang_sets.iter().filter_map(|it| self.terrain(&set, it)));
        self.subjects.extend(terrains);

        let in_terrains = set.wang_sets.iter().flat_map(|it| &it.tiles).map(|it| it.tile);
        let steps = set.tiles.values().flat_map(|tile| &tile.animation).map(|step| step.tile);
        let is_still =
            |number: &u32| set.tiles.get(number).is_none_or(|it| it.animation.is_empty());
        let taken = BTreeSet::from_iter(in_terrains.chain(steps.filter(is_still)));
        let numbers = BTreeSet::from_iter(
            (0..set.count).filter(|_| has_one_picture).chain(set.tiles.keys().copied()),
        );
        for &number in numbers.difference(&taken) {
            let Some(frames) = self.tile(&set, number) else { continue };
            match set.tiles.get(&number) {
                Some(tile) if tile.image.is_some() && tile.animation.is_empty() => {
                    self.loose.push(frames)
                }
                _ => self.subjects.push(Subject::still(frames)),
            }
        }
        Ok(())
    }

    /// The tile with this number, unless it is blank or its picture is missing.
    fn tile(&self, set: &Tileset, number: u32) -> Option<NamedFrames> {
        let ((image, frame), strips) = (set.frame(number)?, set.strips(number)?);
        let frames: Vec<_> =
            strips.iter().map(|strip| self.pictures.frame(strip)).collect::<Option<_>>()?;
        frames.iter().find_map(|frame| frame.content(1))?;
        let name = match set.tiles.get(&number) {
            Some(tile) if tile.image.is_some() => {
                Path::new(&image.path).file_stem()?.to_string_lossy().into()
            }
            Some(tile) if !tile.class.is_empty() => tile.class.clone(),
            _ => format!("{}-{number}", words(&set.name).join("-")),
        };
        // Tiled puts a tile's bottom left corner, moved by its offset, on that of its cell's box.
        let anchor = set.diamond.filter(|_| set.offset != [0; 2]).and_then(|cell| {
            let ([width, height], [right, down]) = (cell.map(i64::from), set.offset.map(i64::from));
            Some([
                (width / 2 - right).try_into().ok()?,
                (i64::from(frame.height) - height / 2 - down).try_into().ok()?,
            ])
        });
        let hints = Hints {
            size: [frame.width, frame.height],
            anchor,
            diamond: set.diamond,
            clear: image.clear,
        };
        Some(NamedFrames { name, strips, hints })
    }

    fn terrain(&self, set: &Tileset, wang: &WangSet) -> Option<Subject> {
        let mut hints = None;
        let tiles = wang.tiles.iter().filter_map(|tile| {
            let frames = self.tile(set, tile.tile)?;
            hints.get_or_insert(frames.hints);
            let weight = set.tiles.get(&tile.tile).and_then(|it| it.probability).unwrap_or(1.0);
            Some(TerrainTile { weight, ..TerrainTile::new(tile.marks, frames.strips) })
        });
        let name = |name: &str| file::slug(name).unwrap_or("terrain".into());
        let terrains =
            wang.colours.iter().take(TerrainSet::MAX_TERRAINS).map(|it| name(&it.name)).collect();
        let mut terrain = TerrainSet { terrains, tiles: tiles.collect() };
        terrain.put_in_usual_order();
        Some(Subject {
            name: name(&wang.name),
            clips: Vec::new(),
            terrain: Some(terrain),
            hints: hints?,
        })
    }
}

impl TerrainSet {
    /// Orders its terrains so that it has the tiles for every border: a blob's background takes it,
    /// as the ground beside a path does, and else water.
    pub fn put_in_usual_order(&mut self) {
        let parts = self.marked_parts();
        let spread = |at: &usize| {
            let kind = like(&words(&self.terrains[*at])).next();
            let has = |one| kind.as_ref().is_some_and(|it| it.traits.has(one));
            let is_alone = |marks: &[u8; 8], corner: usize| {
                let own = *at as u8 + 1;
                marks[corner] == own && marks[corner - 1] != own && marks[(corner + 1) % 8] != own
            };
            let tiles = self.tiles.iter().filter(|_| parts == MarkedParts::Both);
            let corners = tiles
                .filter(|tile| [1, 3, 5, 7].iter().any(|&it| is_alone(&tile.marks, it)))
                .count();
            let is_path = has(Trait::Road) || has(Trait::BlocksWalking);
            (corners, is_path != (parts == MarkedParts::Edges))
        };
        let mut order = Vec::from_iter(0..self.terrains.len());
        order.sort_by_cached_key(spread);
        self.reorder(&order);
    }
}
