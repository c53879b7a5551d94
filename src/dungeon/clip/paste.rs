//! Putting a clip into a dungeon, so that it joins what is there and shares no name with it.

use super::Clip;
use crate::catalog::Group;
use crate::dungeon::{Dungeon, Named, PropertyIndex, Renamings, walls};
use crate::grid::{Area, Cell, Element, Side, SizeError, Zone};

impl Clip {
    /// Pastes it as something new, with its north-west corner at `corner`, where it must fit.
    /// `index` is that of `dungeon`. It adds the storeys that it needs.
    pub(crate) fn paste(
        &self,
        dungeon: &mut Dungeon,
        index: &PropertyIndex,
        corner: Cell,
    ) -> Result<(), SizeError> {
        self.add_storeys(dungeon, corner)?;
        let mut clip = self.clone();
        // A whole file may be pasted, which also has rules for the level as such.
        clip.copy_rules(&self.0);
        clip.adopt_layers(dungeon);
        clip.clear_target(dungeon, corner);
        clip.rename_locks(dungeon, index);
        clip.paste_classes(dungeon);
        clip.rename_routes_and_objects(dungeon);
        let is_copy = clip.rename_areas(dungeon, index) | clip.put_blocks(dungeon, index, corner);
        clip.0.move_annotations(|_| true, |cell| Self::on_map(corner, cell));
        clip.0.renumber_rooms_unlike(dungeon);
        dungeon.objects_mut().extend(clip.0.details.objects.iter().cloned());
        dungeon.routes_mut().append(clip.0.routes_mut());
        let notes = dungeon.notes_mut();
        clip.0.notes_mut().retain(|note| !notes.contains(note));
        notes.append(clip.0.notes_mut());
        dungeon.details.games.paste(&clip.0.details.games);
        dungeon.paste_rules(clip.0, is_copy);
        Ok(())
    }

    /// Gives `dungeon` a storey for each of its own.
    pub(crate) fn add_storeys(&self, dungeon: &mut Dungeon, corner: Cell) -> Result<(), SizeError> {
        let area = self.0.grid.area();
        let own =
            Area::spanning(Self::on_map(corner, area.min()), Self::on_map(corner, area.max()));
        dungeon.grid.set_levels(own.union(dungeon.grid.area()).levels())
    }

    /// Clears what it will cover: all of a block where it has ground or the opening of stairs, and elsewhere only the
    /// zones that it has something in.
    pub(crate) fn clear_target(&self, dungeon: &mut Dungeon, corner: Cell) {
        let on_map = |cell| Self::on_map(corner, cell);
        let blocks = || self.0.grid().blocks();
        let floored =
            blocks().filter(|&(cell, block)| block.has_ground() || self.0.is_stairwell(cell));
        let floored: Vec<Cell> = floored.map(|(cell, _)| on_map(cell)).collect();
        dungeon.grid_mut().clear(floored.into_iter(), &Zone::ALL);
        for (cell, block) in blocks().filter(|(_, block)| !block.has_ground()) {
            for (zone, _) in block.elements() {
                dungeon.grid_mut().take_all(on_map(cell), zone, |_| true);
            }
        }
    }

    /// Puts its blocks where [`clear_target`](Self::clear_target) has cleared, and returns whether
    /// one needed another id.
    pub(crate) fn put_blocks(
        &mut self,
        dungeon: &mut Dungeon,
        index: &PropertyIndex,
        corner: Cell,
    ) -> bool {
        self.merge_shared_edges(dungeon, corner);
        self.place_field_cells(corner);
        let has_new_ids = self.rename_ids(dungeon, index);
        if !index.starts(dungeon.grid()).is_empty() {
            for start in PropertyIndex::of(self.0.grid()).starts(self.0.grid()).into_iter().rev() {
                self.0.grid_mut().take(start);
            }
        }
        let grid = dungeon.grid_mut();
        for (cell, block) in self.0.grid().blocks().filter(|(_, block)| !block.is_empty()) {
            let cell = Self::on_map(corner, cell);
            if grid.block(cell).is_empty() {
                grid.set(cell, block.clone());
            } else {
                let all = grid.block(cell).elements().chain(block.elements());
                grid.set(cell, all.map(|(zone, element)| (zone, element.clone())).collect());
            }
        }
        has_new_ids
    }

    /// Leaves one wall or door on each edge that it shares with a neighbour. A door wins over a
    /// wall, and the neighbour's wins a tie.
    fn merge_shared_edges(&mut self, dungeon: &mut Dungeon, corner: Cell) {
        let catalog = self.0.catalog().clone();
        for ours in self.covered(Cell::default()).border() {
            let theirs = Side { cell: Self::on_map(corner, ours.cell), ..ours }.flipped();
            let has = |dungeon, side, group| walls::find(dungeon, side, group).is_some();
            let (our_door, their_door) =
                (has(&self.0, ours, Group::Door), has(dungeon, theirs, Group::Door));
            let their_wall = has(dungeon, theirs, Group::Wall);
            if our_door && !their_door {
                dungeon.grid_mut().take_all(theirs.cell, theirs.zone(), |_| true);
            } else if their_door || their_wall {
                let is_replaced = |one: &_| their_door || walls::is_structure(&catalog, one);
                self.0.grid_mut().take_all(ours.cell, ours.zone(), is_replaced);
            }
        }
    }

    /// Renames the ids that the dungeon has already, and the clip's own references to them. It
    /// returns whether there were any.
    fn rename_ids(&mut self, dungeon: &Dungeon, index: &PropertyIndex) -> bool {
        let own = PropertyIndex::of(self.0.grid());
        let ours = own.names(self.0.grid(), |all| &all.id);
        if ours.is_empty() {
            return false;
        }
        let shared = &ours & &index.names(dungeon.grid(), |all| &all.id);
        if shared.is_empty() {
            return false;
        }
        let taken = &self.0.names_in_use(&own) | &dungeon.names_in_use(index);
        let renamed = Renamings::avoiding(&shared, taken);
        let new_id =
            |(place, it): (_, &Element)| Some((place, renamed.get(it.properties().id.as_ref()?)?));
        for (place, id) in Vec::from_iter(own.elements(self.0.grid()).filter_map(new_id)) {
            self.0.grid.alter(place, |one| one.with_properties(|all| all.id = Some(id)));
        }
        self.0.rename_references(&own, &|named, name| {
            renamed.get(name).filter(|_| named.is_on_map())
        });
        true
    }

    /// Renames each lock whose key comes with it, if the dungeon uses that name already. A lock
    /// that comes alone still opens with the key that was left behind.
    fn rename_locks(&mut self, dungeon: &Dungeon, index: &PropertyIndex) {
        let names = |properties: &PropertyIndex, grid| {
            (properties.names(grid, |all| &all.lock), properties.names(grid, |all| &all.key))
        };
        let own = PropertyIndex::of(self.0.grid());
        let (locks, keys) = names(&own, self.0.grid());
        let pairs = &locks & &keys;
        if pairs.is_empty() {
            return;
        }
        let (their_locks, their_keys) = names(index, dungeon.grid());
        let theirs = &their_locks | &their_keys;
        let renamed = Renamings::avoiding(pairs.intersection(&theirs), &(&locks | &keys) | &theirs);
        self.0.rename_references(&own, &|named, name| {
            renamed.get(name).filter(|_| named == Named::Item)
        });
    }
}
