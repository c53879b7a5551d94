//! The grid as its distinct blocks and a number for each cell, so that tiles are chosen once.

use rustc_hash::FxHashMap;

use super::actors::ActorPart;
use super::foreground;
use crate::catalog::Catalog;
use crate::dungeon::{Dungeon, DungeonError};
use crate::format::actors::Names;
use crate::grid::{Cell, Direction, Element, Grid, GridBlock, MAX_STACK, Place, Zone};
use crate::render::{View, hides_floor};

/// The kind whose sides the renderer gives to raised ground that has none.
const BARE_STEP: &str = "stone";

pub struct Palette<'a> {
    pub entries: Vec<PaletteEntry<'a>>,
    /// Each cell's place in `entries`, storey by storey and row by row.
    numbers: Vec<u32>,
    grid: &'a Grid,
    /// What is written as objects, in the order of their places.
    pub actors: Vec<ActorPart<'a>>,
    /// The names that those leave free.
    pub names: Names<'a>,
}

pub struct PaletteEntry<'a> {
    /// Without what only stands for an object.
    pub block: GridBlock,
    /// For each side, whether a wall there is cut low.
    low: [bool; 4],
    /// The tile that each of its terrains takes from its neighbours.
    pub variants: Vec<TerrainVariant<'a>>,
    /// What shows its steps, if its ground is raised and is a picture with no sides.
    pub step: Option<Element>,
    /// The elements of `block` that are objects.
    pub actors: Vec<ActorSlot>,
    /// Whether what is in its `Center` stands in front of an actor.
    pub is_in_front: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ActorSlot {
    pub zone: Zone,
    pub index: usize,
    /// See [`ActorPart::disguise`].
    pub disguise: Option<Element>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct TerrainVariant<'a> {
    pub zone: Zone,
    pub element: &'a Element,
    pub variant: u16,
}

impl<'a> Palette<'a> {
    pub fn of(dungeon: &'a Dungeon, view: View) -> Result<Self, DungeonError> {
        let (grid, catalog) = (dungeon.grid(), dungeon.catalog());
        let has_terrains = catalog.added().iter().any(|entry| entry.terrain_set().is_some());
        let (mut entries, mut known) = (Vec::new(), FxHashMap::default());
        let mut numbers = Vec::with_capacity(grid.cell_count());
        let (actors, names) = ActorPart::all(dungeon);
        let mut slots = FxHashMap::<Cell, Vec<_>>::default();
        for ActorPart { place, index, disguise, .. } in &actors {
            let slot = ActorSlot { zone: place.zone, index: *index, disguise: disguise.clone() };
            slots.entry(place.cell).or_default().push(slot);
        }
        let front = (view == View::Isometric).then(|| foreground::cells(grid, &actors));
        for (cell, block) in grid.blocks() {
            let low = Direction::ALL.map(|side| {
                view == View::Isometric
                    && !block.stack(side.into()).is_empty()
                    && is_low(grid, cell, side)
            });
            let variants = if has_terrains { variants(grid, catalog, cell) } else { Vec::new() };
            let is_in_front = front.as_ref().is_some_and(|it| it.contains(&cell));
            let key = (block, low, variants, slots.remove(&cell).unwrap_or_default(), is_in_front);
            if let Some(&number) = known.get(&key) {
                numbers.push(number);
                continue;
            }
            if Zone::ALL.iter().any(|&zone| block.stack(zone).len() > MAX_STACK) {
                return Err(DungeonError::StackTooHigh(cell));
            }
            numbers.push(entries.len() as u32);
            known.insert(key.clone(), entries.len() as u32);
            let step = bare_step(block, catalog).filter(|_| view == View::Isometric);
            let block = block.filtered(|it| !dungeon.details().layers.is_derived(it));
            entries.push(PaletteEntry {
                block,
                low,
                variants: key.2,
                step,
                actors: key.3,
                is_in_front,
            });
        }
        Ok(Self { entries, numbers, grid, actors, names })
    }

    pub fn entry_at(&self, cell: Cell) -> &PaletteEntry<'a> {
        &self.entries[self.numbers[self.grid.index(cell)] as usize]
    }

    /// Each cell's place in `entries` on one storey, row by row.
    pub fn numbers_on(&self, level: i32) -> &[u32] {
        &self.numbers[self.grid.index(Cell::default().on(level))..][..self.grid.size().cell_count()]
    }

    /// Those of `all`, which has one for each entry, whose entries are on a storey.
    pub fn used_on<'t, T>(
        &self,
        level: i32,
        all: &'t [T],
    ) -> impl Iterator<Item = &'t T> + use<'t, T> {
        let mut is_used = vec![!self.grid.has_storeys(); all.len()];
        if self.grid.has_storeys() {
            self.numbers_on(level).iter().for_each(|&number| is_used[number as usize] = true);
        }
        all.iter().zip(is_used).filter_map(|(one, is_used)| is_used.then_some(one))
    }

    /// The elements of each distinct block, what shows its steps, and its disguises.
    pub fn elements(&self) -> impl Iterator<Item = &Element> {
        let elements = self.entries.iter().flat_map(|entry| entry.block.elements());
        elements
            .map(|(_, element)| element)
            .chain(self.entries.iter().flat_map(|entry| &entry.step))
            .chain(self.actors.iter().flat_map(|actor| &actor.disguise))
    }
}

impl PaletteEntry<'_> {
    pub fn variant(&self, zone: Zone, element: &Element) -> Option<u16> {
        self.variants
            .iter()
            .find(|it| (it.zone, it.element) == (zone, element))
            .map(|it| it.variant)
    }

    pub fn actor(&self, zone: Zone, index: usize) -> Option<&ActorSlot> {
        self.actors.iter().find(|it| (it.zone, it.index) == (zone, index))
    }

    pub fn is_low(&self, zone: Zone) -> bool {
        zone.side().is_some_and(|side| self.low[side as usize])
    }
}

fn variants<'a>(grid: &'a Grid, catalog: &Catalog, cell: Cell) -> Vec<TerrainVariant<'a>> {
    let variant = |(place, element): (Place, &'a Element)| {
        let entry = catalog.get(element.kind().name()).filter(|entry| entry.terrain_mark() > 0)?;
        let variant = catalog.terrain_choice(entry, grid, place, 0, |_| true)? as u16;
        Some(TerrainVariant { zone: place.zone, element, variant })
    };
    grid.elements_at(cell).filter_map(variant).collect()
}

fn bare_step(block: &GridBlock, catalog: &Catalog) -> Option<Element> {
    let ground = block.ground().filter(|_| block.elevation() > 0)?;
    let sprite = catalog.drawn_as(catalog.get(ground.kind().name())?).definition().look.sprite()?;
    sprite.sides.is_none().then(|| Element::new(catalog.kind(BARE_STEP)))
}

fn is_low(grid: &Grid, cell: Cell, side: Direction) -> bool {
    // A wall that carries a floor or a roof stays whole.
    if [cell, cell.step(side)].into_iter().any(|it| !grid.is_open_above(it)) {
        return false;
    }
    let [own, other] = [cell, cell.step(side)].map(|cell| grid.block(cell).ground_traits());
    match side {
        Direction::South | Direction::East => hides_floor(own, other),
        Direction::North | Direction::West => hides_floor(other, own),
    }
}
