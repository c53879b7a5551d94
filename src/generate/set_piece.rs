//! Prefabs that are drawn as small ASCII pictures and built whole, such as a tomb on its dais.
//! `assets/generator/legend.ron` says what each letter is.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::canvas::Canvas;
use super::furnishing::with_text;
use super::layout::{Claim, Layout, along};
use super::room::Room;
use super::setting::LORE;
use super::texts::Texts;
use super::theme::{KindRef, Theme, UnknownName};
use crate::file;
use crate::grid::{Area, Cell, Direction, Trait, Zone};
use crate::random::Random;

static LEGEND: LazyLock<BTreeMap<char, PieceTile>> =
    LazyLock::new(|| file::asset!("generator/legend.ron"));

/// A picture, with north at the top. It must leave none of its own floor cut off.
#[derive(Deserialize)]
pub(super) enum SetPiece {
    /// In the middle of the room, with a way all round it.
    Middle(Vec<PieceRow>),
    /// Against the north wall, or turned to stand against the west one, and open to its front.
    Back(Vec<PieceRow>),
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(super) struct PieceRow(Vec<Option<&'static PieceTile>>);

impl TryFrom<String> for PieceRow {
    type Error = UnknownName;

    fn try_from(letters: String) -> Result<Self, UnknownName> {
        let tile = |letter| match LEGEND.get(&letter) {
            None if letter != '.' => Err(UnknownName::Letter(letter)),
            tile => Ok(tile),
        };
        letters.chars().map(tile).collect::<Result<_, _>>().map(Self)
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct PieceTile {
    raised: bool,
    things: Vec<KindRef>,
    facing: Direction,
}

impl PieceTile {
    /// Whether it only covers the floor, and so may lie before a door.
    fn is_flat(&self) -> bool {
        let lies_flat = |it: &KindRef| it.zone == Some(Zone::Bottom) && !it.kind.has(Trait::Ground);
        !self.raised && !self.things.is_empty() && self.things.iter().all(lies_flat)
    }
}

/// A set piece at its place in a room.
pub(super) struct PlacedPiece {
    rows: &'static [PieceRow],
    /// The cell of the picture's top left.
    corner: Cell,
    /// The way that the bottom of the picture lies.
    front: Direction,
}

impl PlacedPiece {
    /// The first of the set pieces of `theme` that fits `core`, a rectangle in `room`, and keeps
    /// out of the doorways and the way to the rest of the room.
    pub fn find(theme: &'static Theme, room: Room, core: Area, layout: &Layout) -> Option<Self> {
        let fronts = if core.width() > core.height() {
            [Direction::East, Direction::South]
        } else {
            [Direction::South, Direction::East]
        };
        let is_in_the_way = |piece: &Self| {
            let area = piece.area();
            let beside = Direction::ALL
                .into_iter()
                .flat_map(|side| along(area, side).map(move |it| it.step(side)));
            beside.filter(|&it| !core.contains(it)).any(|it| room.contains(it, layout))
        };
        let elevation = layout.elevation(core.min());
        (theme.set_pieces.iter())
            .flat_map(|piece| fronts.map(|front| Self::of(piece, core, front)))
            .flatten()
            .find(|piece| piece.is_clear(layout) && (core == room.area || !is_in_the_way(piece)))
            .filter(|_| core.cells().all(|cell| layout.elevation(cell) == elevation))
    }

    fn area(&self) -> Area {
        let breadth = self.rows.first().map_or(1, |row| row.0.len() as i32);
        let last_row = self.corner.steps(self.front, self.rows.len() as i32 - 1);
        Area::spanning(self.corner, last_row.steps(self.front.turned(-1), breadth - 1))
    }

    fn of(piece: &'static SetPiece, room: Area, front: Direction) -> Option<Self> {
        let (SetPiece::Middle(rows) | SetPiece::Back(rows)) = piece;
        let (breadth, depth, corner) = match front {
            Direction::South => (room.width(), room.height(), room.min()),
            _ => (room.height(), room.width(), Cell { y: room.max().y, ..room.min() }),
        };
        let spare_breadth = breadth - rows.first()?.0.len() as i32;
        let spare_depth = depth - rows.len() as i32;
        let behind = match piece {
            SetPiece::Middle(_) if spare_breadth >= 2 && spare_depth >= 2 => spare_depth / 2,
            SetPiece::Back(_) if spare_breadth >= 0 && spare_depth >= 1 => 0,
            _ => return None,
        };
        let corner = corner.steps(front.turned(-1), spare_breadth / 2).steps(front, behind);
        Some(Self { rows, corner, front })
    }

    /// Whether every cell that it would stand something in is free.
    fn is_clear(&self, layout: &Layout) -> bool {
        let is_free = |cell| layout.claim(cell) == Claim::Free;
        self.tiles().filter(|(_, tile)| !tile.is_flat()).all(|(cell, tile)| {
            let parts = |it: &KindRef| {
                it.element().with_facing(self.facing(tile)).parts(cell, Zone::Center)
            };
            is_free(cell) && tile.things.iter().flat_map(parts).all(|(_, cell)| is_free(cell))
        })
    }

    fn facing(&self, tile: &PieceTile) -> Direction {
        tile.facing.turned(self.front as i32 - Direction::South as i32)
    }

    fn tiles(&self) -> impl Iterator<Item = (Cell, &'static PieceTile)> {
        self.rows.iter().enumerate().flat_map(move |(row, PieceRow(tiles))| {
            let first = self.corner.steps(self.front, row as i32);
            tiles.iter().enumerate().filter_map(move |(column, &tile)| {
                Some((first.steps(self.front.turned(-1), column as i32), tile?))
            })
        })
    }

    /// Builds it, and keeps other furniture off it.
    pub fn build(
        &self,
        layout: &mut Layout,
        canvas: &mut Canvas,
        texts: &mut Texts,
        random: &mut Random,
    ) {
        for (cell, tile) in self.tiles() {
            layout.reserve(cell, Claim::Clear);
            if tile.raised {
                canvas.underlay(cell, LORE.riser.element());
            }
            for thing in &tile.things {
                let Some(zone) = thing.zone else { continue };
                if zone == Zone::Bottom {
                    canvas.cover(cell, thing.element());
                    continue;
                }
                let facing = self.facing(tile);
                let element = with_text(thing.element(), texts, random).with_facing(facing);
                if element.has(Trait::Container) {
                    layout.reserve(cell.step(facing), Claim::Clear);
                }
                for (part, cell) in element.parts(cell, zone) {
                    canvas.push(cell, zone, element.clone().with_part(part));
                }
            }
        }
    }
}
