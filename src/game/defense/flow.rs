//! Where a mob goes next on one leg of its course, on a map that rules may change.

use super::terrain::{Move, Terrains};
use super::trails::{Distance, Entry, TrailQuery, Trails};
use crate::grid::{Area, Cell};

/// The trails to one stop over each of the [`Terrains`]. It answers only for the cells that it was
/// made for, and for those that mobs come to from there.
#[derive(Clone, Debug)]
pub(super) struct Flow {
    present: Trails,
    /// Left out while every cell has a way now that is one on the open terrain too.
    open: Option<Trails>,
}

impl Flow {
    pub fn new(terrains: &Terrains, query: TrailQuery, needed: &[Cell]) -> Self {
        let present = Trails::find(&terrains.present, query, needed);
        let Some(open) = &terrains.open else { return Self { present, open: None } };
        let is_alike = |(cell, next): (_, Option<_>)| {
            open.finder.can_stand(cell) && next.is_none_or(|it| open.allows(cell, it))
        };
        if present.cut_off().is_empty() && present.moves().all(is_alike) {
            return Self { present, open: None };
        }
        // Mobs that are cut off follow the open trails, and may come to cells with a way now.
        let mut needed = needed.to_vec();
        let cut_off = Vec::from_iter(present.cut_off().iter().copied());
        needed.extend(Trails::find(open, query, &cut_off).moves().map(|(cell, _)| cell));
        let present = Trails::find(&terrains.present, query, &needed);
        needed.extend(present.moves().map(|(cell, _)| cell));
        Self { present, open: Some(Trails::find(open, query, &needed)) }
    }

    #[inline]
    fn entry(&self, cell: Cell) -> Option<Entry> {
        self.present.get(cell).or_else(|| self.open.as_ref()?.get(cell))
    }

    fn trails(&self) -> impl Iterator<Item = &Trails> {
        std::iter::once(&self.present).chain(&self.open)
    }

    /// How far `cell` is from the goal: now, or else once rules have opened the way.
    #[inline]
    pub fn distance(&self, cell: Cell) -> Option<Distance> {
        self.entry(cell).map(|it| it.distance)
    }

    /// The next move from `cell`, or `None` at the goal. With no way now, it is that of the way
    /// which rules may open.
    #[inline]
    pub fn next(&self, cell: Cell) -> Option<Move> {
        self.entry(cell).map_or(Some(Move::Wait), |it| it.next)
    }

    /// Whether there is a way from `cell` now.
    pub fn is_open_from(&self, cell: Cell) -> bool {
        self.present.get(cell).is_some()
    }

    /// Whether `cell` has a way in this flow, now or later, that it lacks in the `new` one.
    pub fn is_cut_off_in(&self, new: &Self, cell: Cell) -> bool {
        let has_way_later = |it: &Self| it.open.as_ref().unwrap_or(&it.present).get(cell).is_some();
        self.is_open_from(cell) && !new.is_open_from(cell)
            || has_way_later(self) && !has_way_later(new)
    }

    /// Whether it answers for `cell`.
    pub fn knows(&self, cell: Cell) -> bool {
        self.present.knows(cell)
    }

    /// Whether a tower in `cell` could change it.
    pub fn depends_on(&self, cell: Cell) -> bool {
        self.trails().any(|it| it.depend_on(cell))
    }

    /// The area in which a cell that is freed, or a new step, could change it.
    pub fn bounds(&self) -> Area {
        self.trails().map(Trails::bounds).fold(self.present.bounds(), Area::union)
    }
}
