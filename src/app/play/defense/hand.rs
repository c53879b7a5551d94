//! What the player holds and points at, and the ghost that follows from the two.

use crate::game::Game;
use crate::game::defense::{Command, Defense, Plan, Refusal};
use crate::grid::Cell;

/// Mobs and cash move on under a still cursor, so the ghost is judged again this often.
const TICKS_PER_JUDGEMENT: u64 = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Held {
    #[default]
    Nothing,
    /// A kind of tower to build.
    TowerDefinition(usize),
    /// The tower that stands there.
    Tower(Cell),
}

#[derive(Default)]
pub struct Hand {
    pub held: Held,
    pub cursor: Option<Cell>,
    /// Whether the arrow keys put the cursor there. It then stays until the mouse moves.
    pub is_by_keys: bool,
    /// The cell that a drag has built up to.
    pub stroke: Option<Cell>,
    pub ghost: Option<Ghost>,
    /// Why the last command was refused, until that has been shown.
    pub complaint: Option<Refusal>,
}

/// The tower that a click would build.
pub struct Ghost {
    pub cell: Cell,
    pub blueprint: usize,
    pub plan: Result<Plan, Refusal>,
    pub range: Vec<Cell>,
    judged_at: u64,
}

impl Hand {
    /// Takes `blueprint`, or puts it back if it is in hand.
    pub fn toggle(&mut self, blueprint: usize) {
        let taken = Held::TowerDefinition(blueprint);
        self.held = if self.held == taken { Held::Nothing } else { taken };
    }

    pub fn complain(&mut self, refusal: Refusal) {
        self.complaint = Some(refusal);
    }

    pub fn forget_ghost(&mut self) {
        self.ghost = None;
    }

    /// Brings the ghost up to date, and lets go of a tower that is gone.
    pub fn look_ahead(&mut self, game: &Defense) {
        match self.held {
            Held::Tower(cell) if game.tower(cell).is_none() => self.held = Held::Nothing,
            Held::TowerDefinition(_) if game.outcome().is_some() => self.held = Held::Nothing,
            _ => {}
        }
        let cursor = self.cursor.filter(|&cell| game.tower(cell).is_none());
        let (Held::TowerDefinition(blueprint), Some(cell)) = (self.held, cursor) else {
            return self.forget_ghost();
        };
        let judged_at = game.ticks() / TICKS_PER_JUDGEMENT;
        let holds =
            |it: &Ghost| (it.cell, it.blueprint, it.judged_at) == (cell, blueprint, judged_at);
        if !self.ghost.as_ref().is_some_and(holds) {
            let plan = game.validate(Command::Build { cell, blueprint });
            let range = game.range(cell, blueprint, 0);
            self.ghost = Some(Ghost { cell, blueprint, plan, range, judged_at });
        }
    }
}
