//! A cell's part of its roof, with the eaves that overhang beside it.

use glam::{Vec2, Vec3};

use super::{Composer, SpriteOwner, WALL_OWNER};
use crate::grid::{Cell, Direction, Element, Place, STOREY_HEIGHT, Side};
use crate::render::art::{Form, Mount, Parapet, PosedModel, RoofPiece, SpriteKey};
use crate::render::projection::{CELL, middle};
use crate::render::roof::{EAVES_HEIGHT, RoofShape, RoofSurface};

/// A square, and then its neighbours in the order in which they may own the eaves over it.
const AROUND: [(i32, i32); 9] =
    [(0, 0), (0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];
/// How much of a chimney or a finial is inside the roof.
const SUNK: f32 = 14.0;

impl Composer<'_> {
    /// Adds the roof at `place`. One that is a picture or a model stands on top of the walls.
    pub(super) fn roof(&mut self, place: Place, element: &Element) {
        let (cell, kind) = (place.cell, element.kind());
        let Form::Roof(look) = self.art.appearance(kind).form else {
            let at =
                middle(cell).extend((self.grid.block(cell).floor_height() + STOREY_HEIGHT) as f32);
            return self.element(element, place.zone, at, Mount::Free, SpriteOwner::unique(place));
        };
        if self.grid.block(cell).roof().is_none_or(|roof| roof.kind() != kind) {
            return;
        }
        let shape = match self.stage.still {
            Some(_) => RoofShape::tile(self.stage.dungeon, cell, look).into(),
            None => self.art.roofs.get(self.stage.dungeon, cell, kind, look),
        };
        let wall = shape.wall.as_ref().and_then(|wall| match self.art.appearance(wall).form {
            Form::Wall { body, .. } => Some(body),
            _ => None,
        });
        let (turns, owner) = (self.projection.turns, SpriteOwner::shared(place, WALL_OWNER));
        let base = shape.base as f32;
        for square in around(cell).filter(|&square| owner_of(&shape, square) == Some(cell)) {
            let origin = middle(square);
            if let Some(piece) = RoofPiece::new(&shape, (look, wall), origin.as_ivec2(), turns) {
                let key = self.art.roof_key(piece);
                self.solid(key, origin.extend(base), owner);
            }
        }
        for parapet in Side::all(cell).iter().filter_map(|side| shape.parapets.get(side)) {
            let key = Parapet { to: parapet.seen_from(parapet.from, turns).to, wall };
            self.solid(SpriteKey::Parapet(key), parapet.from.as_vec2().extend(base), owner);
        }
        if let Some((name, at)) = ornament(&shape, cell)
            && let Some(model) = self.library.model(name)
        {
            let at = Vec3::from((at, base + EAVES_HEIGHT + shape.surface.height(at) - SUNK));
            let posed = PosedModel::free(model, self.projection.to_view(Direction::South));
            self.posed_model(posed, at, SpriteOwner::unique(place));
        }
    }
}

fn around(cell: Cell) -> impl Iterator<Item = Cell> {
    AROUND.into_iter().map(move |(x, y)| cell.offset(x, y))
}

/// The covered cell that draws what is over `square`.
fn owner_of(shape: &RoofShape, square: Cell) -> Option<Cell> {
    around(square).find(|cell| shape.cells.contains(cell))
}

/// The model that stands on the roof over `cell`, and where.
fn ornament(shape: &RoofShape, cell: Cell) -> Option<(&'static str, Vec2)> {
    match shape.surface {
        RoofSurface::Cone { centre, .. } => {
            let is_here = centre / CELL == middle(cell).as_ivec2() / CELL;
            is_here.then(|| ("finial", centre.as_vec2()))
        }
        RoofSurface::Slopes { .. } => {
            (shape.chimney == Some(cell)).then(|| ("chimney", middle(cell)))
        }
    }
}
