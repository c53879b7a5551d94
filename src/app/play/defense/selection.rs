//! What the player holds and points at, and the ghost that follows from the two.

use crate::game::Game;
use crate::game::defense::{Command, CostPreview, Defense, Refusal};
use crate::grid::Cell;
use crate::world::ElementId;

/// Mobs and cash move on under a still cursor, so the ghost is validated again this often.
const TICKS_PER_VALIDATION: u64 = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Held {
    #[default]
    Nothing,
    /// A kind of tower to build.
    TowerType(usize),
    /// The tower that stands there.
    Tower(Cell),
}

#[derive(Default)]
pub struct BuildSelection {
    pub held: Held,
    pub cursor: Option<Cell>,
    /// The lever or the person at the cursor, which a click uses.
    pub control: Option<ElementId>,
    /// Whether the arrow keys put the cursor there. It then stays until the mouse moves.
    pub is_by_keys: bool,
    /// The cell that a drag has built up to.
    pub stroke: Option<Cell>,
    pub ghost: Option<Ghost>,
    /// Why the last command was refused, until that has been shown.
    pub refused: Option<Refusal>,
}

/// The tower that a click would build.
pub struct Ghost {
    pub cell: Cell,
    pub tower_type: usize,
    pub plan: Result<CostPreview, Refusal>,
    pub range: Vec<Cell>,
    validated_at: u64,
}

impl BuildSelection {
    /// Takes `tower_type`, or puts it back if it is selected.
    pub fn toggle(&mut self, tower_type: usize) {
        let taken = Held::TowerType(tower_type);
        self.held = if self.held == taken { Held::Nothing } else { taken };
    }

    /// Brings the ghost up to date, and lets go of a tower that is gone.
    pub fn update_ghost(&mut self, game: &Defense) {
        match self.held {
            Held::Tower(cell) if game.tower(cell).is_none() => self.held = Held::Nothing,
            Held::TowerType(_) if game.outcome().is_some() => self.held = Held::Nothing,
            _ => {}
        }
        let cursor =
            self.cursor.filter(|&cell| game.tower(cell).is_none() && self.control.is_none());
        let (Held::TowerType(tower_type), Some(cell)) = (self.held, cursor) else {
            return self.ghost = None;
        };
        let validated_at = game.ticks() / TICKS_PER_VALIDATION;
        let holds = |it: &Ghost| {
            (it.cell, it.tower_type, it.validated_at) == (cell, tower_type, validated_at)
        };
        if !self.ghost.as_ref().is_some_and(holds) {
            let plan = game.validate(Command::Build { cell, tower_type });
            let range = game.range(cell, tower_type, 0);
            self.ghost = Some(Ghost { cell, tower_type, plan, range, validated_at });
        }
    }
}
