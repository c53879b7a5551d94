//! The ground of a cell that a curve runs through: its own is cut back, and its neighbours' fills
//! what is left.

use std::sync::Arc;

use glam::IVec2;

use super::curves::units;
use super::{Composer, GROUND_OWNER, Motion, SpriteOwner};
use crate::dungeon::Pieces;
use crate::grid::{Cell, Curve, Direction, Place, Side, Trait, Zone};
use crate::render::art::{
    CutBorder, Cutout, Form, GroundTile, Mount, ShapedSprite, SpriteKey, ViewCurve,
};
use crate::render::projection::{heading, middle, turned};

impl Composer<'_> {
    pub(super) fn ground_pieces(&self, cell: Cell) -> Option<Pieces> {
        (self.curves.are_near && self.style.shows(Zone::Bottom)).then_some(())?;
        self.contours().pieces(cell)
    }

    /// Adds the ground of other cells that reaches into `cell`.
    pub(super) fn neighbours_ground(&mut self, cell: Cell, pieces: &Pieces) {
        for source in pieces.grounds() {
            let Some(level) = self.level(source).filter(|_| !self.shares_ground(cell, source))
            else {
                continue;
            };
            let stack = self.grid.block(source).stack(Zone::Bottom);
            let index = stack.iter().rposition(|it| it.has(Trait::Ground) && !self.is_hidden(it));
            let Some(index) = index.filter(|_| self.cutout(cell, source, pieces, None).is_some())
            else {
                continue;
            };
            let owner = SpriteOwner::shared(
                Place { cell: source, zone: Zone::Bottom, index },
                GROUND_OWNER,
            );
            let (first, at) = (self.list.solids.len(), middle(cell).extend(level.drawn as f32));
            let tile = level.surface.map(|id| self.plain_tile(id, cell));
            match tile {
                Some(tile) => self.solid(SpriteKey::Ground(tile), at, owner),
                None => self.element(&stack[index], Zone::Bottom, at, Mount::Free, owner),
            }
            self.cut_ground(first, cell, source, pieces, tile);
        }
    }

    /// Whether the ground of `cell` stands for that of `other` too. So it does if they are alike, or
    /// if either can't be cut: a Tiled tile, or a picture of several cells.
    fn shares_ground(&mut self, cell: Cell, other: Cell) -> bool {
        let blocks = [cell, other].map(|cell| self.grid.block(cell));
        let is_whole = blocks.iter().filter_map(|block| block.ground()).any(|ground| {
            ground.is_large() || matches!(self.art.appearance(ground.kind()).form, Form::Tile(_))
        });
        let [own, others] = blocks.map(|block| block.stack(Zone::Bottom));
        is_whole || own == others && self.is_known(cell) == self.is_known(other)
    }

    /// Whether a curve parts `cell` from the neighbour that is `by` away in view space.
    pub(super) fn has_curved_border(&self, cell: Cell, by: IVec2) -> bool {
        self.curves.are_near && {
            let is_curved = |side: Side| self.curve(side).is_some_and(|curve| curve.leaves(side));
            let ways = Direction::ALL.into_iter().filter(|&way| heading(way).dot(by) > 0);
            let far = self.projection.beside(cell, by);
            ways.map(|way| self.projection.to_world(way).opposite())
                .any(|direction| is_curved(Side { cell: far, direction }))
        }
    }

    /// Moves the solids from `first` on, which are left faces of `cell`, onto `curve`.
    pub(super) fn bend_faces(&mut self, first: usize, cell: Cell, curve: Curve) {
        let curve = ViewCurve::new(curve, middle(cell), self.projection);
        for mut item in self.list.solids.split_off(first) {
            let key = self.art.shaped(ShapedSprite::Face(item.quad.sprite, curve));
            item.quad.sprite = self.art.sprite(self.projection.lens, key);
            item.bounds = self.art[item.quad.sprite].bounds.shifted(item.quad.at);
            if item.bounds.size() != IVec2::ZERO {
                self.list.include(item.bounds);
                self.list.solids.push(item);
            }
        }
    }

    /// Cuts the solids from `first` on, which show `tile` if they are a surface, to the part of
    /// `cell` that has the ground of `source`.
    pub(super) fn cut_ground(
        &mut self,
        first: usize,
        cell: Cell,
        source: Cell,
        pieces: &Pieces,
        tile: Option<GroundTile>,
    ) {
        let Some(cutout) = self.cutout(cell, source, pieces, tile) else { return };
        let (lens, cutout) = (self.projection.lens, Arc::new(cutout));
        for item in &mut self.list.solids[first..] {
            let flickers = matches!(item.motion, Motion::Flicker(_));
            item.quad.sprite = self.art.cut(lens, item.quad.sprite, &cutout, flickers);
            if let Motion::Loop(id) = &mut item.motion {
                *id = self.art.cut_loop(lens, *id, &cutout);
            } else {
                item.bounds = self.art[item.quad.sprite].bounds.shifted(item.quad.at);
            }
        }
    }

    /// `None` if no border matters to the ground of `source` in `cell`.
    fn cutout(
        &mut self,
        cell: Cell,
        source: Cell,
        pieces: &Pieces,
        tile: Option<GroundTile>,
    ) -> Option<Cutout> {
        let library = self.library;
        let liquid = tile.filter(|tile| library[tile.surface].flows());
        let mut borders = Vec::from_iter(pieces.borders.iter().map(|border| {
            let keeps = (border.grounds)
                .map(|it| it == source || source == cell && self.shares_ground(cell, it));
            let is_shore = liquid.is_some_and(|liquid| {
                let top = library[liquid.surface].top;
                let surfaces = [border.side.cell, border.side.beyond()].map(|it| self.level(it));
                let is_like = |level: Option<super::ground::GroundLevel>| {
                    level.map(|it| it.surface.is_some_and(|id| library[id].top.is_like(top)))
                };
                matches!(surfaces.map(is_like), [Some(near), Some(far)] if near != far)
            });
            let curve = ViewCurve::new(border.curve, middle(cell), self.projection);
            CutBorder { curve, keeps, is_shore }
        }));
        let keeps_anchor = source == cell;
        let matters = |it: &CutBorder| it.is_shore || it.keeps != [keeps_anchor; 2];
        // Finding those that show is slow, so it is done only if one of them could matter.
        borders.iter().any(matters).then_some(())?;
        borders.retain(CutBorder::shows);
        let anchor = turned(units(pieces.anchor) - middle(cell), self.projection.turns);
        let anchor = anchor.round().as_i8vec2();
        borders.iter().any(matters).then_some(Cutout { anchor, keeps_anchor, borders, liquid })
    }
}
