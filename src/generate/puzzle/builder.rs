//! What every part of a puzzle does: finding a cell, placing a thing with an id, and wording a text.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::config::{PUZZLES, Phrases};
use super::survey::{Spot, is_free, open_side};
use crate::dungeon::Dungeon;
use crate::generate::texts::Texts;
use crate::generate::theme::KindRef;
use crate::grid::{Cell, Properties, Zone};
use crate::random::Random;

/// Each an eighth of a turn from the last.
const BEARINGS: [&str; 8] =
    ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"];

pub(super) struct Builder<'a> {
    pub dungeon: &'a mut Dungeon,
    pub random: Random,
    pub texts: Texts,
    pub start: Cell,
    /// Where things can go.
    pub spots: Vec<Spot>,
    /// The cells of the things that the hero needs.
    pub needed: Vec<Cell>,
    pub ids: FxHashSet<String>,
}

impl Builder<'_> {
    /// `stem`, numbered if that is taken.
    pub fn new_id(&mut self, stem: &str) -> String {
        let numbered = (2..).map(|number| format!("{stem}-{number}"));
        let mut all = std::iter::once(stem.to_owned()).chain(numbered);
        all.find(|id| self.ids.insert(id.clone())).unwrap_or_default()
    }

    /// Free spots beside the stretch `along` of the way, in a random order.
    pub fn free_spots(&mut self, along: &RangeInclusive<u32>, most: usize) -> Vec<Spot> {
        let mut spots = Vec::from_iter(self.spots.iter().filter(|it| along.contains(&it.along)));
        self.random.shuffle(&mut spots);
        let free = spots.into_iter().filter(|it| is_free(self.dungeon.grid(), it.cell));
        free.take(most).copied().collect()
    }

    /// A free cell beside that stretch, far from the way and from the other things.
    pub fn remote_cell(&mut self, along: &RangeInclusive<u32>) -> Option<Cell> {
        let spots = self.free_spots(along, PUZZLES.tries);
        let apart = |spot: &Spot| self.needed.iter().map(|&it| distance(it, spot.cell)).min();
        let best = spots.iter().max_by_key(|it| it.aside + apart(it).unwrap_or(0));
        best.map(|it| it.cell)
    }

    /// The free cell that is nearest to the end of that stretch.
    pub fn last_cell(&self, along: &RangeInclusive<u32>) -> Option<Cell> {
        let mut spots = Vec::from_iter(self.spots.iter().filter(|it| along.contains(&it.along)));
        spots.sort_by_key(|it| along.end() - it.along + it.aside);
        spots.into_iter().map(|it| it.cell).find(|&cell| is_free(self.dungeon.grid(), cell))
    }

    /// Stands a `kind` in `cell`, and returns its id.
    pub fn place(&mut self, cell: Cell, kind: &KindRef, stem: &str) -> String {
        let id = self.new_id(stem);
        self.place_with(cell, kind, |all| all.id = Some(id.clone()));
        id
    }

    pub fn place_with(&mut self, cell: Cell, kind: &KindRef, set: impl FnOnce(&mut Properties)) {
        let facing = open_side(self.dungeon.grid(), cell);
        let element = kind.element().with_facing(facing).with_properties(set);
        self.dungeon.grid_mut().place(cell, Zone::Center, element);
        self.needed.push(cell);
    }

    /// One of `phrases`, with each `<name>` of `values` filled in.
    pub fn text(&mut self, phrases: &'static Phrases, values: &[(&str, &str)]) -> String {
        let text = self.texts.draw(phrases, &mut self.random);
        values.iter().fold(text, |text, (name, value)| text.replace(&format!("<{name}>"), value))
    }

    /// Where `cell` is, as in "in the Old Library" or "to the north, upstairs".
    pub fn whereabouts(&self, cell: Cell) -> String {
        let label = self.dungeon.label_of_room(cell).and_then(|it| self.dungeon.object(it));
        if let Some(name) = label.map(|it| &it.name) {
            let is_personal = name.split_once("'s ").is_some_and(|it| !Texts::is_office(it.0));
            let article = if is_personal { "" } else { "the " };
            return format!("in {article}{name}");
        }
        let (east, south) = (cell.x - self.start.x, cell.y - self.start.y);
        // Five twelfths is near the tangent of a sixteenth of a turn.
        let sign =
            |own: i32, other: i32| if 12 * own.abs() > 5 * other.abs() { own.signum() } else { 0 };
        let eighth = match (sign(east, south), sign(south, east)) {
            (1, 1) => 1,
            (0, 1) => 2,
            (-1, 1) => 3,
            (-1, 0) => 4,
            (-1, -1) => 5,
            (0, -1) => 6,
            (1, -1) => 7,
            _ => 0,
        };
        let storey = match cell.level - self.start.level {
            0 => "",
            1.. => "upstairs ",
            _ => "below ground ",
        };
        format!("{storey}to the {}", BEARINGS[eighth])
    }
}

pub(super) fn distance(a: Cell, b: Cell) -> u32 {
    a.x.abs_diff(b.x) + a.y.abs_diff(b.y) + 4 * a.level.abs_diff(b.level)
}
