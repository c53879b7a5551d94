//! A dungeon's kinds while they are changed, with all that names them.

use std::sync::Arc;

use super::NewKinds;
use crate::catalog::{Bitmap, Catalog, Definition, Look, Sources, TerrainTile, sibling_name};
use crate::dungeon::{Dungeon, renamed_kind};
use crate::edit::Refusal;
use crate::edit::state::entry;
use crate::words::bare;

/// A dungeon's sources while they are being changed.
pub(super) struct KindsDraft<'a> {
    dungeon: &'a mut Dungeon,
    /// As it was.
    catalog: Catalog,
    sources: Sources,
}

impl<'a> KindsDraft<'a> {
    pub fn of(dungeon: &'a mut Dungeon) -> Self {
        let catalog = dungeon.catalog().clone();
        Self { sources: catalog.sources().clone(), catalog, dungeon }
    }

    pub fn finish(self, pictures: &[(String, Arc<Bitmap>)]) {
        let pictures = pictures.iter().map(|(name, picture)| (&**name, picture));
        self.dungeon.set_catalog(self.catalog.with_pictures(self.sources, pictures));
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.sources.kinds.iter().rposition(|kind| is_same(&kind.name, name))
    }

    /// The kind called `name` as it is by now.
    fn get(&self, name: &str) -> Result<Definition, Refusal> {
        let entry = entry(&self.catalog, name)?;
        if self.catalog.added().iter().all(|it| it.kind() != entry.kind()) {
            return Err(Refusal::BuiltIn);
        }
        Ok(self.position(name).map_or_else(
            || self.catalog.own_definition(entry),
            |at| self.sources.kinds[at].clone(),
        ))
    }

    fn put(&mut self, kind: Definition) {
        match self.position(&kind.name) {
            Some(at) => self.sources.kinds[at] = kind,
            None => self.sources.kinds.push(kind),
        }
    }

    pub fn add(mut self, new: &NewKinds) -> Result<(), Refusal> {
        new.kinds.iter().try_for_each(|kind| self.change(kind.clone()))?;
        new.cell_size.inspect(|&size| self.dungeon.set_cell_size(size));
        self.finish(&new.pictures);
        Ok(())
    }

    pub fn change(&mut self, kind: Definition) -> Result<(), Refusal> {
        kind.validate().map_err(|error| Refusal::BadKind(error.to_string()))?;
        let is_moved = |old: &Definition| {
            old.group.zone() != kind.group.zone() || old.footprint != kind.footprint
        };
        let moved = self.catalog.get(&kind.name).filter(|old| is_moved(old.definition()));
        if moved.is_some_and(|old| self.dungeon.uses_of(old.kind()) > 0) {
            return Err(Refusal::KindInUse);
        }
        if let Some(old) =
            self.catalog.get(&kind.name).filter(|it| it.definition().fields != kind.fields)
        {
            // Those that its traits bring come after its own.
            let own = &old.fields()[..old.definition().fields.len()];
            *self.dungeon = self.dungeon.migrated_values(own, &kind.fields)?;
        }
        self.put(kind);
        Ok(())
    }

    fn remove(&mut self, kind: &Definition) {
        self.sources.kinds.retain(|own| !is_same(&own.name, &kind.name));
        let packs = Sources { kinds: Vec::new(), ..self.sources.clone() };
        if self.catalog.with_sources(packs).get(&kind.name).is_some() {
            let plain = Definition::new(&kind.name, kind.group, Look::Terrain);
            self.sources.kinds.push(Definition { removed: true, ..plain });
        }
    }

    pub fn rename(&mut self, old: &str, new: &str) -> Result<(), Refusal> {
        let kind = self.get(old)?;
        if is_same(old, new) {
            return Ok(());
        } else if self.catalog.get(new).is_some() {
            return Err(Refusal::NameTaken(new.to_owned()));
        }
        self.follow(old, Some(new))?;
        let renamed = Definition { name: new.to_owned(), ..self.get(old)? };
        let at = self.position(old).unwrap_or(self.sources.kinds.len());
        self.remove(&kind);
        self.sources.kinds.retain(|own| !is_same(&own.name, new));
        self.sources.kinds.insert(at.min(self.sources.kinds.len()), renamed);
        self.dungeon.replace_kind(old, Some(new), new);
        let change = renamed_kind(old, new);
        self.sources.kinds.iter_mut().for_each(|it| _ = it.change_default_links(&change));
        Ok(())
    }

    /// A terrain's copy has a copy of its set, in which it takes the original's place.
    pub fn duplicate(&mut self, name: &str, copy: &str) -> Result<(), Refusal> {
        let (kind, entry) = (self.get(name)?, entry(&self.catalog, name)?);
        let mut look = kind.look.clone();
        if let Some(place) = usize::from(entry.terrain_mark()).checked_sub(1) {
            look = self.catalog.own_definition(self.catalog.drawn_as(entry)).look;
            let sets = look.sprite_mut().into_iter().flat_map(|sprite| &mut sprite.terrain);
            for set in sets {
                set.reorder(&[place]);
                set.terrains = vec![bare(copy).to_owned()];
            }
        }
        self.change(Definition { name: copy.to_owned(), stands_in_for: None, look, ..kind })
    }

    pub fn delete(&mut self, name: &str) -> Result<(), Refusal> {
        self.follow(name, None)?;
        let kind = self.get(name)?;
        // The terrains that are left go on sharing the set that it held.
        let set = kind.look.sprite().and_then(|sprite| sprite.terrain.as_ref());
        if let Some(heir) =
            set.and_then(|set| self.get(&sibling_name(name, set.terrains.first()?)).ok())
        {
            self.put(Definition { look: kind.look.clone(), ..heir });
        }
        self.remove(&kind);
        let plainest = self.catalog.first_of(kind.group).name();
        self.dungeon.replace_kind(name, None, kind.stands_in_for.as_deref().unwrap_or(plainest));
        Ok(())
    }

    /// Makes the kinds that name `old` name `new` instead, or nothing.
    fn follow(&mut self, old: &str, new: Option<&str>) -> Result<(), Refusal> {
        let catalog = self.catalog.clone();
        for other in catalog.added() {
            let names_it = |name: &String| {
                catalog.named_by(other, name).is_some_and(|it| is_same(it.kind().name(), old))
            };
            let sprite = other.definition().look.sprite();
            let place = other.terrain_set().and_then(|set| set.terrains.iter().position(names_it));
            let is_side = sprite.and_then(|it| it.sides.as_ref()).is_some_and(names_it);
            let is_stood_for =
                other.definition().stands_in_for.as_ref().is_some_and(|it| is_same(it, old));
            if place.is_none() && !is_side && !is_stood_for {
                continue;
            }
            let mut kind = self.get(other.kind().name())?;
            if is_stood_for {
                kind.stands_in_for = new.map(str::to_owned);
            }
            if let Some(sprite) = kind.look.sprite_mut() {
                if is_side {
                    sprite.sides = new.map(str::to_owned);
                }
                match (sprite.terrain.as_mut().zip(place), new) {
                    (Some((set, place)), Some(new)) => {
                        bare(new).clone_into(&mut set.terrains[place])
                    }
                    (Some((set, place)), None) => {
                        let tiles = set.tiles.clone();
                        set.reorder(&Vec::from_iter(
                            (0..set.terrains.len()).filter(|&at| at != place),
                        ));
                        // A set needs a tile, even if each of them showed what has gone.
                        if set.tiles.is_empty() {
                            set.tiles.extend(
                                tiles
                                    .into_iter()
                                    .take(1)
                                    .map(|it| TerrainTile { marks: [0; 8], ..it }),
                            );
                        }
                    }
                    (None, _) => {}
                }
            }
            self.put(kind);
        }
        Ok(())
    }
}

fn is_same(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}
