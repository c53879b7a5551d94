//! A keep's plan: the blocks that it is made of, seen from the front, with the gate to the south.

use crate::generate::room::Shape;
use crate::grid::{Area, Cell};

/// A part of a keep with one height and one roof.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub role: Role,
    pub area: Area,
    pub shape: Shape,
    pub storeys: i32,
}

/// Where blocks of one height overlap, the later role has the cells.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// A wall with a passage in it and a walk on top.
    Curtain,
    House,
    Gatehouse,
    /// A house with the chief room.
    Hall,
    /// A great tower with the chief room.
    Donjon,
    Tower,
}

pub(super) struct Plan {
    /// The cells that it may use.
    pub frame: Area,
    /// How many storeys its tallest blocks have.
    pub storeys: i32,
    pub blocks: Vec<Block>,
    pub yard: Option<Area>,
    /// A cell on the line from the road to the front door.
    pub gate: Cell,
}

impl Plan {
    pub fn new(width: i32, depth: i32, storeys: i32) -> Self {
        let frame = Area::sized(Cell::new(0, 0), width, depth);
        Self { frame, storeys, blocks: Vec::new(), yard: None, gate: frame.center() }
    }

    /// Adds as much of a rectangular block as is in the frame.
    pub fn add(&mut self, role: Role, area: Area, storeys: i32) {
        let (shape, storeys) = (Shape::Rectangle, storeys.clamp(1, self.storeys));
        let area = area.intersection(self.frame);
        self.blocks.extend(area.map(|area| Block { role, area, shape, storeys }));
    }

    /// Adds a tower of an odd `side` about `center`, unless it would leave the frame or touch another.
    pub fn add_turret(&mut self, center: Cell, side: i32, shape: Shape, storeys: i32) {
        let area = Area::from(center).grown(side as u16 / 2);
        let is_touched = |it: &Block| {
            (it.role == Role::Tower || it.shape == Shape::Round)
                && it.area.intersection(area.grown(1)).is_some()
        };
        if self.frame.intersection(area) == Some(area) && !self.blocks.iter().any(is_touched) {
            let shape = if side < 5 { Shape::Rectangle } else { shape };
            let storeys = storeys.clamp(1, self.storeys);
            self.blocks.push(Block { role: Role::Tower, area, shape, storeys });
        }
    }

    /// Makes a tower taller than what it stands in, and some block as tall as was asked for. The
    /// blocks then go from the lowest, so that each has its cells from those before it.
    pub fn finish(&mut self) {
        let others = self.blocks.clone();
        for turret in
            self.blocks.iter_mut().filter(|it| it.role == Role::Tower || it.shape == Shape::Round)
        {
            let met = others
                .iter()
                .filter(|it| it.area != turret.area && it.area.intersection(turret.area).is_some());
            let least = met.map(|it| it.storeys + 1).max().unwrap_or(1);
            turret.storeys = turret.storeys.max(least).min(self.storeys);
        }
        self.blocks.sort_by_key(|it| (it.storeys, it.shape == Shape::Round, it.role));
        if let Some(tallest) = self.blocks.last_mut() {
            tallest.storeys = self.storeys;
        }
    }

    /// Moves each cell of the plan to where `place` puts it.
    pub fn put(&mut self, place: impl Fn(Cell) -> Cell) {
        let blocks = self.blocks.iter_mut().map(|it| &mut it.area);
        for area in blocks.chain(&mut self.yard).chain([&mut self.frame]) {
            *area = Area::spanning(place(area.min()), place(area.max()));
        }
        self.gate = place(self.gate);
    }
}
