//! Finding, placing and changing whole elements, which may cover several cells or edges.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{Cell, Direction, Element, Grid, GridBlock, Kind, Part, Properties, Trait, Zone};

/// Where an element is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// Its cell.
    pub cell: Cell,
    /// Its zone there.
    pub zone: Zone,
    /// Its place in the stack, from the lowest.
    pub index: usize,
}

impl Element {
    /// The way it faces when it is in `zone`.
    pub(crate) fn facing_in(&self, zone: Zone) -> Direction {
        zone.side().map_or(self.facing(), Direction::opposite)
    }

    /// Every part of the whole and its cell, anchor first, when this part is in `zone` of `cell`.
    pub(crate) fn parts(
        &self,
        cell: Cell,
        zone: Zone,
    ) -> impl Iterator<Item = (Part, Cell)> + use<> {
        let (facing, own, footprint) = (self.facing_in(zone), self.part(), self.kind().footprint());
        (0..footprint.along).flat_map(move |along| {
            (0..footprint.across).map(move |across| {
                let sideways = i32::from(across) - i32::from(own.across);
                let forward = i32::from(along) - i32::from(own.along);
                let cell = cell.steps(facing.turned(-1), sideways).steps(facing, forward);
                (Part { across, along }, cell)
            })
        })
    }

    /// This element as `part`. Only the lock goes with parts other than the anchor.
    fn as_part(&self, part: Part) -> Self {
        let element = self.clone().with_part(part);
        if part == Part::ANCHOR { element } else { element.with_lock_only() }
    }

    /// This element with no property but its lock.
    pub(crate) fn with_lock_only(&self) -> Self {
        self.clone().with_properties(|all| {
            *all = Properties { lock: all.lock.take(), ..Properties::default() };
        })
    }
}

impl Grid {
    /// The element at `place`.
    pub fn element(&self, place: Place) -> Option<&Element> {
        self.block(place.cell).get(place.zone, place.index)
    }

    /// Every element that has `one`, row by row. One that covers several cells comes once.
    pub fn find(&self, one: Trait) -> impl Iterator<Item = (Place, &Element)> {
        self.elements_in(move |block| block.holds(one))
            .filter(move |(_, element)| element.has(one) && element.part() == Part::ANCHOR)
    }

    /// Every element of the blocks that are `wanted`, row by row.
    pub(crate) fn elements_in(
        &self,
        wanted: impl Fn(&GridBlock) -> bool,
    ) -> impl Iterator<Item = (Place, &Element)> {
        self.blocks()
            .filter(move |(_, block)| wanted(block))
            .flat_map(|(cell, _)| self.elements_at(cell))
    }

    /// The cells in which any element has properties, row by row.
    pub(crate) fn cells_with_properties(&self) -> Vec<Cell> {
        self.blocks().filter(|(_, block)| block.has_properties()).map(|(cell, _)| cell).collect()
    }

    /// Every element that has properties, row by row.
    pub(crate) fn elements_with_properties(&self) -> impl Iterator<Item = (Place, &Element)> {
        self.elements_in(GridBlock::has_properties)
            .filter(|(_, element)| !element.properties().is_empty())
    }

    /// The element whose id is `id`.
    pub fn find_id(&self, id: &str) -> Option<Place> {
        self.elements_with_properties()
            .find(|(_, element)| element.properties().id.as_deref() == Some(id))
            .map(|(place, _)| place)
    }

    /// What [`Self::find_id`] gives for each id, from one search of the map.
    pub(crate) fn ids(&self) -> FxHashMap<&str, Place> {
        let mut ids = FxHashMap::default();
        for (place, element) in self.elements_with_properties() {
            if let Some(id) = element.properties().id.as_deref() {
                ids.entry(id).or_insert(place);
            }
        }
        ids
    }

    pub(crate) fn id_names(&self) -> BTreeSet<String> {
        self.ids().into_keys().map(str::to_owned).collect()
    }

    /// Every element in `cell`, with its place.
    pub fn elements_at(&self, cell: Cell) -> impl Iterator<Item = (Place, &Element)> {
        Zone::ALL.into_iter().flat_map(move |zone| {
            let stack = self.block(cell).stack(zone).iter().enumerate();
            stack.map(move |(index, element)| (Place { cell, zone, index }, element))
        })
    }

    /// Puts `element` on top of `zone` in every cell that it covers. If any of them is off the
    /// map, it changes nothing and returns false.
    pub fn place(
        &mut self,
        cell: Cell,
        zone: impl Into<Zone>,
        element: impl Into<Element>,
    ) -> bool {
        let (zone, element) = (zone.into(), element.into());
        let fits = element.parts(cell, zone).all(|(_, cell)| self.contains(cell));
        for (part, cell) in element.parts(cell, zone).filter(|_| fits) {
            self.update(cell, |block| block.push(zone, element.as_part(part)));
        }
        fits
    }

    /// The places of all parts of the element at `place` that are on the map, anchor first.
    pub fn whole(&self, place: Place) -> Vec<Place> {
        let Some(element) = self.element(place) else { return Vec::new() };
        let (zone, kind, facing) = (place.zone, element.kind(), element.facing_in(place.zone));
        let nth_twin = |part: Part, cell: Cell| {
            let is_twin = move |other: &Element| {
                (other.kind(), other.part(), other.facing_in(zone)) == (kind, part, facing)
                    && other.layer() == element.layer()
            };
            let stack = self.block(cell).stack(zone).iter().enumerate();
            stack.filter(move |it| is_twin(it.1)).map(move |(index, _)| Place { cell, zone, index })
        };
        // Equal elements may be stacked, and then the nth in one cell goes with the nth in another.
        let nth = nth_twin(element.part(), place.cell).take_while(|twin| *twin != place).count();
        let parts = element.parts(place.cell, zone);
        let places: Vec<_> =
            parts.filter_map(|(part, cell)| nth_twin(part, cell).nth(nth)).collect();
        // A part can lie outside its footprint, if its kind has shrunk or is unknown.
        if places.contains(&place) { places } else { vec![place] }
    }

    /// Whether the element at `place` covers several cells, and is gone from some.
    pub(crate) fn lacks_part(&self, place: Place) -> bool {
        let large = self.element(place).filter(|it| it.is_large());
        large.is_some_and(|it| self.whole(place).len() < it.parts(place.cell, place.zone).count())
    }

    /// Takes out the element at `place`, with all its parts, and returns its anchor.
    pub fn take(&mut self, place: Place) -> Option<Element> {
        let places = self.whole(place);
        let anchor = self.element(*places.first()?).cloned();
        for Place { cell, zone, index } in places {
            self.update(cell, |block| block.remove(zone, index));
        }
        anchor
    }

    /// Replaces the element at `place`, in all its parts, by what `change` makes of its anchor.
    /// The change must not move the parts: to turn a large element, take it and place it again.
    pub fn alter(&mut self, place: Place, change: impl FnOnce(Element) -> Element) {
        let places = self.whole(place);
        let Some(anchor) = places.first().and_then(|&first| self.element(first)) else { return };
        let changed = change(anchor.clone());
        for Place { cell, zone, index } in places {
            self.update(cell, |block| {
                block.edit(zone, |stack| {
                    // Each part has the bend of its own edge.
                    let old = &stack[index];
                    let bend = if old.is_large() { old.bend() } else { changed.bend() };
                    stack[index] = changed.as_part(old.part()).with_bend(bend);
                });
            });
        }
    }

    /// Opens or closes every door on the edge on `side` of `cell`, whatever its lock.
    pub fn set_doors_open(&mut self, cell: Cell, side: Direction, open: bool) {
        for place in self.doors(cell, side) {
            self.alter(place, |door| door.with_open(open));
        }
    }

    /// What is on both sides of the edge on `side` of `cell`, that cell's own first.
    pub(crate) fn edge_elements(
        &self,
        cell: Cell,
        side: Direction,
    ) -> impl Iterator<Item = &Element> {
        let far = self.block(cell.step(side)).stack(side.opposite().into());
        self.block(cell).stack(side.into()).iter().chain(far)
    }

    /// The kind of the wall on `side` of `cell`, if it is one that can't be seen past.
    pub(crate) fn full_wall(&self, cell: Cell, side: Direction) -> Option<&Kind> {
        let mut kinds = self.edge_elements(cell, side).map(Element::kind);
        kinds.find(|it| {
            it.has(Trait::BlocksWalking) && it.has(Trait::BlocksSight) && !it.has(Trait::Door)
        })
    }

    /// The kind of wall that a secret door on `side` of `cell` passes for: the nearest.
    pub(crate) fn disguise(&self, cell: Cell, side: Direction) -> Option<&Kind> {
        let (left, right, beyond) = (side.turned(-1), side.turned(1), cell.step(side));
        let in_line = [(cell.step(left), side), (cell.step(right), side)];
        let across = [(cell, left), (cell, right), (beyond, left), (beyond, right)];
        in_line.into_iter().chain(across).find_map(|(cell, side)| self.full_wall(cell, side))
    }

    /// The doors on both sides of the edge on `side` of `cell`.
    pub fn doors(&self, cell: Cell, side: Direction) -> Vec<Place> {
        [(cell, side), (cell.step(side), side.opposite())]
            .into_iter()
            .flat_map(|(cell, side)| {
                self.elements_at(cell).filter(move |(place, element)| {
                    place.zone == side.into() && element.has(Trait::Door)
                })
            })
            .map(|(place, _)| place)
            .collect()
    }

    /// Like [`Self::place`], but under all that is there.
    pub(crate) fn place_lowest(&mut self, cell: Cell, zone: Zone, element: Element) {
        let parts = element.parts(cell, zone);
        if self.place(cell, zone, element) {
            for (_, cell) in parts {
                self.update(cell, |block| block.edit(zone, |stack| stack.rotate_right(1)));
            }
        }
    }

    /// Takes each `unwanted` element out of one stack, with its parts in other cells.
    pub(crate) fn take_all(&mut self, cell: Cell, zone: Zone, unwanted: impl Fn(&Element) -> bool) {
        while let Some(index) = self.block(cell).stack(zone).iter().rposition(&unwanted) {
            self.take(Place { cell, zone, index });
        }
    }

    /// [`Self::take_all`] for all zones of `cell`, from the first element on.
    pub(crate) fn take_where(
        &mut self,
        cell: Cell,
        unwanted: impl Fn(&Self, Place, &Element) -> bool,
    ) {
        let next = |grid: &Self| {
            grid.elements_at(cell).find(|it| unwanted(grid, it.0, it.1)).map(|it| it.0)
        };
        while let Some(place) = next(self) {
            self.take(place);
        }
    }

    /// Empties `zones` in all of `cells`.
    pub(crate) fn clear(&mut self, cells: impl Iterator<Item = Cell> + Clone, zones: &[Zone]) {
        for cell in cells.clone() {
            zones.iter().for_each(|&zone| self.take_all(cell, zone, Element::is_large));
        }
        self.replace(cells, |block| {
            let kept = block.elements().filter(|(zone, _)| !zones.contains(zone));
            kept.map(|(zone, element)| (zone, element.clone())).collect()
        });
    }
}
