//! Chooses the sprites that show a block, a figure or a mark, and where they go.

mod ground;
mod marks;
mod sides;
mod things;

use glam::{IVec2, Vec3};

use super::art::{Art, Key, Texel, hash};
use super::projection::{Bounds, CELL, Projection};
use super::scene::{Blend, Quad};
use super::{Stage, Style};
use crate::grid::{Area, Cell, Grid, Place};
use crate::sight::{Discovery, Visibility};

pub(super) use sides::HALF_THICKNESS;
pub(crate) use sides::hides_floor;
pub(super) use things::standing_height;

/// Nothing is drawn with its foot above this, so that a view knows how far to look for things.
const MAX_FOOT: f32 = 384.0;
/// Nothing that is drawn reaches above this.
pub(super) const MAX_HEIGHT: f32 = 512.0;
/// How many cells from its own an element may be drawn.
pub(super) const MAX_OVERHANG: u16 = 4;
/// How many cells away a block can change how another is drawn.
pub(super) const INFLUENCE: u16 = 2;

/// Ground and walls each count as one thing, so that no outline parts their pieces.
const GROUND_OWNER: u16 = 0;
const WALL_OWNER: u16 = 1;

/// A sprite at a place, and what it shows.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub quad: Quad,
    pub bounds: Bounds,
    /// Which frame it starts on, if it moves.
    pub phase: Option<u8>,
    pub place: Option<Place>,
}

#[derive(Default)]
pub(super) struct Pieces {
    pub solids: Vec<Piece>,
    pub decals: Vec<Piece>,
    /// The height of the highest foot.
    pub highest: f32,
    /// Round all of them, if there are any.
    pub bounds: Option<Bounds>,
}

pub(super) struct Composer<'a> {
    grid: &'a Grid,
    style: Style,
    discovery: Option<&'a Discovery>,
    region: Option<Area>,
    projection: Projection,
    art: &'a mut Art,
    pieces: Pieces,
}

/// Whose pixels a solid's are.
#[derive(Clone, Copy)]
struct Identity {
    place: Option<Place>,
    owner: u16,
    tint: [u8; 4],
}

impl Identity {
    fn shared(place: Place, owner: u16) -> Self {
        Self { place: Some(place), owner, tint: [0; 4] }
    }

    fn own(place: Place) -> Self {
        let salt = place.zone as u32 * 64 + place.index as u32;
        Self::shared(place, hash(IVec2::new(place.cell.x, place.cell.y), salt) as u16 | 2)
    }
}

impl<'a> Composer<'a> {
    pub fn new(stage: &Stage<'a>, projection: Projection, art: &'a mut Art) -> Self {
        Self {
            grid: stage.dungeon.grid(),
            style: stage.style,
            discovery: stage.discovery,
            region: stage.region,
            projection,
            art,
            pieces: Pieces::default(),
        }
    }

    pub fn finish(self) -> Pieces {
        self.pieces
    }

    /// Adds all that is in `cell`, and the post on its north-west corner.
    pub fn block(&mut self, cell: Cell) {
        if !self.style.alone {
            self.post(cell);
        }
        if self.grid.block(cell).is_empty() {
            return;
        }
        self.sides(cell);
        if self.is_known(cell) {
            self.ground(cell);
            self.things(cell);
        }
    }

    /// The point whose hash decides the looks of what is `at` this one.
    fn seed(&self, at: Vec3) -> Vec3 {
        self.style.period.map_or(at, |cells| at.with_x(at.x.rem_euclid((cells * CELL) as f32)))
    }

    fn is_known(&self, cell: Cell) -> bool {
        self.region.is_none_or(|region| region.contains(cell))
            && self.discovery.is_none_or(|seen| seen.at(cell) != Visibility::Unseen)
    }

    fn piece(&mut self, key: Key, at: Vec3, tag: u16, tint: [u8; 4]) -> Piece {
        let at = at.with_z(at.z.min(MAX_FOOT));
        let sprite = self.art.sprite(self.projection.lens, key);
        let quad =
            Quad { sprite, at: self.projection.pixel(at), height: Texel::steps(at.z), tag, tint };
        self.pieces.highest = self.pieces.highest.max(at.z);
        // Later frames of a flame are a little larger than the first.
        let bounds =
            self.art[sprite].bounds.shifted(quad.at).grown(if key.moves() { 6 } else { 0 });
        self.pieces.bounds = Some(self.pieces.bounds.map_or(bounds, |all| all.union(bounds)));
        let phase = key.moves().then(|| hash(self.projection.pixel(self.seed(at)), 0) as u8 % 4);
        Piece { quad, bounds, phase, place: None }
    }

    fn solid(&mut self, key: Key, at: Vec3, identity: Identity) {
        let piece = self.piece(key, at, identity.owner, identity.tint);
        self.pieces.solids.push(Piece { place: identity.place, ..piece });
    }

    fn decal(&mut self, key: Key, at: Vec3, blend: Blend, tint: [u8; 4]) {
        let piece = self.piece(key, at, blend as u16, tint);
        if piece.bounds.size() != IVec2::ZERO {
            self.pieces.decals.push(piece);
        }
    }
}
