//! What sort of line an edge is drawn as.

use super::Contours;
use crate::catalog::Look;
use crate::grid::{Bend, Element, Kind, Side, Trait};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Line {
    /// The same ground on both sides, and nothing between.
    Open,
    /// The ground changes or drops.
    Border,
    /// A wall or a door with no shape of its own.
    Wall,
    /// A wall or a door that is a picture, which can't bend.
    Picture,
    Bent(Bend),
    RoughWall,
    Shore,
}

impl Contours<'_> {
    pub(super) fn line(self, side: Side) -> Line {
        let has_side = |side: Side| !self.grid.block(side.cell).stack(side.zone()).is_empty();
        if !has_side(side) && !has_side(side.flipped()) {
            return self.ground_line(side);
        }
        let standing = || {
            let all = self.grid.edge_elements(side.cell, side.direction);
            all.filter(|element| element.takes_bend())
        };
        if standing().next().is_none() {
            return self.ground_line(side);
        }
        // A secret door has the shape of the wall that it passes for.
        let shown = || {
            standing().map(|element| {
                let disguise = || self.grid.disguise(side.cell, side.direction);
                element.has(Trait::Secret).then(disguise).flatten().unwrap_or(element.kind())
            })
        };
        let is_model = |kind| matches!(self.look(kind), Some(Look::Wall(_) | Look::Model(_)));
        match self.grid.bend(side) {
            _ if !shown().all(is_model) => Line::Picture,
            bend if !bend.is_straight() => Line::Bent(bend),
            _ if shown().all(|kind| kind.has(Trait::Rough)) => Line::RoughWall,
            _ => Line::Wall,
        }
    }

    fn ground_line(self, side: Side) -> Line {
        let blocks = [side.cell, side.beyond()].map(|cell| self.grid.block(cell));
        let is_level = blocks[0].floor_height() == blocks[1].floor_height();
        match blocks.map(|block| block.ground().map(Element::kind)) {
            [near, far] if near == far && is_level => Line::Open,
            [Some(near), Some(far)] if is_level && self.meet_roughly([near, far]) => Line::Shore,
            [Some(_), Some(_)] => Line::Border,
            // A floor ends where the wall that carries it does.
            _ => {
                let below = Side { cell: side.cell.below(), ..side };
                if self.grid.bend(below).is_straight() {
                    return Line::Border;
                }
                Some(self.line(below)).filter(|it| *it != Line::Picture).unwrap_or(Line::Border)
            }
        }
    }

    fn meet_roughly(self, grounds: [&Kind; 2]) -> bool {
        let art = self.catalog.art();
        let can_wander = |kind| match self.look(kind) {
            Some(Look::Surface(name)) => art.surface(name).is_some_and(|id| !art[id].straight),
            _ => false,
        };
        grounds.iter().any(|kind| kind.has(Trait::Rough)) && grounds.into_iter().all(can_wander)
    }

    fn look(&self, kind: &Kind) -> Option<&Look> {
        Some(&self.catalog.drawn_as(self.catalog.get(kind.name())?).definition().look)
    }
}
