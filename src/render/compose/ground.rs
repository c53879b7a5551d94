//! The `Bottom` zone: ground, what lies on it, and the faces where it drops.

use glam::IVec2;

use super::{Composer, GROUND_OWNER, SpriteOwner};
use crate::catalog::art::SurfaceId;
use crate::dungeon::Pieces;
use crate::grid::{Cell, Direction, ELEVATION_STEP, Place, Side, Trait, Zone};
use crate::render::Point;
use crate::render::art::{Cliff, Face, Form, GroundTile, Mount, NeighbourMask, SpriteKey};
use crate::render::projection::{heading, middle};

/// How far down ground is drawn where void is beside it.
const VOID_LEVEL: i32 = -ELEVATION_STEP;

/// No part of a curve shows that faces the viewer less than this.
const FACING_AWAY: f32 = -0.85;

/// The top of a cell's ground.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct GroundLevel {
    /// `None` for the user's own pictures.
    pub surface: Option<SurfaceId>,
    height: i32,
    /// The height that it is drawn at, which is lower for water.
    pub drawn: i32,
}

impl Composer<'_> {
    pub(super) fn level(&mut self, cell: Cell) -> Option<GroundLevel> {
        let block = self.grid.block(cell);
        let mut stack = block.stack(Zone::Bottom).iter();
        let ground = stack
            .rfind(|it| it.has(Trait::Ground) && !self.is_hidden(it))
            .filter(|_| self.is_known(cell))?;
        let surface = self.art.appearance(ground.kind()).surface();
        let (height, sink) = (block.floor_height(), surface.map_or(0, |id| self.library[id].sink));
        Some(GroundLevel { surface, height, drawn: height - sink })
    }

    /// The height down to which things beside `cell` must reach.
    pub(super) fn drawn_height(&mut self, cell: Cell) -> i32 {
        let void = if self.is_over_air(cell) { 0 } else { VOID_LEVEL };
        self.level(cell).map_or(void, |level| level.drawn)
    }

    pub(super) fn ground(&mut self, cell: Cell, pieces: Option<&Pieces>) {
        if !self.style.shows(Zone::Bottom) {
            return;
        }
        let block = self.grid.block(cell);
        let stack = block.stack(Zone::Bottom);
        let highest = stack.iter().rposition(|it| it.has(Trait::Ground) && !self.is_hidden(it));
        let level = self.level(cell);
        for (index, element) in stack.iter().enumerate().skip(highest.unwrap_or(0)) {
            if !self.is_drawn_in_zone(element) {
                continue;
            }
            let place = Place { cell, zone: Zone::Bottom, index };
            let owner = SpriteOwner::shared(place, GROUND_OWNER);
            let z = level.map_or(block.floor_height(), |level| level.drawn) as f32;
            let at = middle(cell).extend(z);
            let tile = match self.art.appearance(element.kind()).form {
                Form::Surface(id) if self.library[id].cover => Some(self.cover(id, cell)),
                Form::Surface(id) => Some(self.tile(id, cell)),
                Form::Model(id) if id == self.library.placeholder_model() => {
                    Some(self.plain_tile(self.library.placeholder_surface(), cell))
                }
                _ => None,
            };
            let first = self.list.solids.len();
            match tile {
                Some(tile) => self.solid(SpriteKey::Ground(tile), at, owner),
                None => self.element(element, Zone::Bottom, at, Mount::Free, owner),
            }
            if let Some(pieces) = pieces.filter(|_| !element.is_large()) {
                self.cut_ground(first, cell, cell, pieces, tile);
            }
        }
        if let (Some(level), Some(index)) = (level, highest)
            && !self.projection.lens.is_top_down()
        {
            let owner =
                SpriteOwner::shared(Place { cell, zone: Zone::Bottom, index }, GROUND_OWNER);
            for towards in [Direction::South, Direction::East, Direction::North, Direction::West] {
                let side = Side { cell, direction: self.projection.to_world(towards) };
                let first = self.list.solids.len();
                match (self.curve(side), towards) {
                    (Some(curve), _) if self.frontality(curve) < FACING_AWAY => {}
                    (Some(curve), _) => {
                        self.cliff(
                            cell,
                            level,
                            towards,
                            (Face::Left, self.phase(side, curve)),
                            owner,
                        );
                        self.bend_faces(first, cell, curve);
                    }
                    (None, Direction::South | Direction::East) => {
                        self.cliff(cell, level, towards, self.straight_face(cell, towards), owner);
                    }
                    (None, _) => {}
                }
            }
        }
    }

    pub(super) fn plain_tile(&self, id: SurfaceId, cell: Cell) -> GroundTile {
        let seed = Point::from_units(self.seed(middle(cell).extend(0.0))).cell();
        let mut tile = GroundTile::new(self.library, id, seed, self.projection);
        tile.is_animated &= !self.stage.is_timeless;
        tile
    }

    fn tile(&mut self, id: SurfaceId, cell: Cell) -> GroundTile {
        let library = self.library;
        let (surface, height) = (&library[id], self.grid.block(cell).floor_height());
        let mut tile = self.plain_tile(id, cell);
        let mut overgrowth = None;
        let mut beside = |by: IVec2| {
            let is_curved = self.has_curved_border(cell, by);
            let level = self.level(self.projection.beside(cell, by)).filter(|_| !is_curved);
            level.map(|level| level.surface.filter(|_| level.height == height))
        };
        if surface.flows() {
            tile.joins = NeighbourMask::new(|by| {
                beside(by).is_none_or(|other| {
                    other.is_some_and(|id| library[id].top.is_like(surface.top))
                })
            });
        } else if surface.ragged {
            tile.joins = NeighbourMask::new(|by| {
                let creeper =
                    beside(by).flatten().filter(|&other| library[other].creep > surface.creep);
                overgrowth = overgrowth.or(creeper);
                creeper.is_none()
            });
        }
        tile.overgrowth = overgrowth;
        tile
    }

    fn cover(&mut self, id: SurfaceId, cell: Cell) -> GroundTile {
        let mut tile = self.plain_tile(id, cell);
        let height = self.grid.block(cell).floor_height();
        tile.joins = NeighbourMask::new(|by| {
            let other = self.grid.block(self.projection.beside(cell, by));
            let mut stack = other.stack(Zone::Bottom).iter();
            other.floor_height() == height
                && stack.any(|element| self.art.appearance(element.kind()).surface() == Some(id))
        });
        tile
    }

    /// The face on the side of `cell` that is `towards` in view space, and how far into its pattern it is.
    fn straight_face(&self, cell: Cell, towards: Direction) -> (Face, i32) {
        let view_cell = self.projection.view_cell(cell);
        match towards {
            Direction::South => (Face::Left, view_cell.x),
            _ => (Face::Right, view_cell.y),
        }
    }

    /// The drop on the side of `cell` that is `towards` in view space, drawn as `face`.
    fn cliff(
        &mut self,
        cell: Cell,
        level: GroundLevel,
        towards: Direction,
        (face, along): (Face, i32),
        owner: SpriteOwner,
    ) {
        let beside = self.projection.beside(cell, heading(towards));
        let below = self.level(beside);
        let is_slab = below.is_none() && (self.is_over_air(cell) || self.is_over_air(beside));
        let bottom = below.map_or(if is_slab { 0 } else { VOID_LEVEL }, |level| level.drawn);
        if level.drawn <= bottom && !is_slab {
            return;
        }
        let into_dark = !is_slab
            && below
                .is_none_or(|below| below.surface.is_some_and(|id| self.library[id].is_abyss()));
        let sides = level.surface.map(Form::Surface).or_else(|| self.named_sides(cell));
        if is_slab {
            self.slab(cell, sides, face, along, owner);
        }
        for top in (bottom + 1..=level.height).rev().step_by(ELEVATION_STEP as usize) {
            let at = middle(cell).extend(top as f32);
            let surface = match sides {
                Some(Form::Surface(surface)) => surface,
                Some(Form::Picture(entry)) => {
                    let picture = self.side_picture(entry);
                    if let Some(it) = picture {
                        self.solid(SpriteKey::PictureSide(it, face), at, owner)
                    }
                    continue;
                }
                // A picture with no sides shows only what raises it, and the bank of sunken ground.
                _ if top > 0 => self.library.bedrock(),
                _ => match below.and_then(|below| below.surface) {
                    Some(sunken) => sunken,
                    None => continue,
                },
            };
            let cliff = Cliff {
                surface,
                face,
                phase: Mount::phase(along),
                tier: (top / ELEVATION_STEP).rem_euclid(2) as u8,
                is_top: top == level.height && sides.is_some(),
                fades: into_dark && top - ELEVATION_STEP <= bottom,
            };
            self.solid(SpriteKey::Cliff(cliff), at, owner);
        }
    }

    /// What the picture on the ground of `cell` names for its sides.
    fn named_sides(&mut self, cell: Cell) -> Option<Form> {
        let catalog = self.stage.dungeon.catalog();
        let ground = catalog.drawn_as(catalog.get(self.grid.block(cell).ground()?.kind().name())?);
        let sides = catalog.named_by(ground, ground.definition().look.sprite()?.sides.as_ref()?)?;
        Some(self.art.appearance(sides.kind()).form)
    }
}
