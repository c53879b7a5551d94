//! The pointer, as plain data that the app fills in from the renderer.

use crate::grid::{Cell, Direction, MAX_SIDE, Place};

/// A position on the ground, in cells: the middle of cell (0, 0) is (0.5, 0.5).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GroundPosition {
    pub x: f32,
    pub y: f32,
}

impl GroundPosition {
    /// The cell that it lies in.
    pub fn cell(self) -> Cell {
        Cell::new(self.x.floor() as i32, self.y.floor() as i32)
    }

    /// How far it is from the line of `side` of `cell`.
    pub(super) fn distance_to(self, cell: Cell, side: Direction) -> f32 {
        let (east, south) = (self.x - cell.x as f32, self.y - cell.y as f32);
        match side {
            Direction::North => south.abs(),
            Direction::East => (1.0 - east).abs(),
            Direction::South => (1.0 - south).abs(),
            Direction::West => east.abs(),
        }
    }

    /// The sides of `cell`, nearest first.
    pub(super) fn sides_by_distance(self, cell: Cell) -> [Direction; 4] {
        let mut sides = Direction::ALL;
        sides.sort_by(|&a, &b| self.distance_to(cell, a).total_cmp(&self.distance_to(cell, b)));
        sides
    }
}

/// The keys that are held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    /// Squares a shape, draws on from the last stroke, or adds to the selection.
    pub shift: bool,
    /// Picks up a kind, or subtracts from the selection.
    pub alt: bool,
    /// Ctrl, or ⌘ on a Mac. Drags a copy, or levels ground.
    pub command: bool,
}

/// What is under the cursor. Pick it from [`Editor::undrafted`](super::Editor::undrafted) and not
/// from the draft, or a preview would be picked and chase itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointer {
    pub position: GroundPosition,
    /// It may be off the map. Whatever its level, the tools work on the storey in hand.
    pub cell: Cell,
    /// The cell's nearest side.
    pub side: Direction,
    /// The element whose pixel is under the cursor.
    pub element: Option<Place>,
    pub modifiers: Modifiers,
}

impl Pointer {
    /// A pointer on the ground at (`x`, `y`), over no element and with no key held.
    pub fn at(x: f32, y: f32) -> Self {
        let position = GroundPosition { x, y };
        let cell = position.cell();
        let [side, ..] = position.sides_by_distance(cell);
        Self { position, cell, side, element: None, modifiers: Modifiers::default() }
    }

    /// The cell of the thing pointed at: a tree's own, when the cursor is on its crown.
    pub(super) fn target(self) -> Cell {
        self.element.map_or(self.cell, |place| place.cell)
    }

    /// This pointer, no further from the map than any line needs to reach.
    pub(super) fn bounded(self) -> Self {
        let limit = 2 * MAX_SIDE;
        let near = |at: f32| if at.is_nan() { 0.0 } else { at.clamp(-limit as f32, limit as f32) };
        Self {
            position: GroundPosition { x: near(self.position.x), y: near(self.position.y) },
            cell: Cell::new(self.cell.x.clamp(-limit, limit), self.cell.y.clamp(-limit, limit))
                .on(self.cell.level),
            ..self
        }
    }

    /// This pointer held to one storey, so that nothing is changed through an opening.
    pub(super) fn on(self, level: i32) -> Self {
        let element = self.element.filter(|place| place.cell.level == level);
        Self { cell: self.cell.on(level), element, ..self }
    }
}

/// The secondary button erases what the primary one paints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Primary,
    Secondary,
}

/// What the pointer does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    /// It is over the map with no button down.
    Hover(Pointer),
    /// It is over a panel, or outside the window. A stroke in progress goes on.
    Leave,
    Press(Pointer, Button),
    /// It moved, or a modifier changed, since the press.
    Drag(Pointer),
    /// The button came up, wherever that was. The stroke so far becomes one step.
    Release,
    /// The stroke in progress is dropped.
    Cancel,
}
