//! What the player holds and points at, and the ghost that follows from the two.

use crate::game::Game;
use crate::game::defense::{Command, CostPreview, Defense, MobId, Refusal};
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
    /// The flag of the barracks that stands there.
    Flag(Cell),
    Hero,
    Spell(usize),
    Mob(MobId),
}

#[derive(Default)]
pub struct Selection {
    pub held: Held,
    pub cursor: Option<Cell>,
    /// The lever or the person at the cursor, which a click uses.
    pub control: Option<ElementId>,
    /// The hero or the mob at the cursor, which a click chooses.
    pub pointed: Option<Held>,
    /// The level of the chosen tower's fork whose range is shown.
    pub fork: Option<usize>,
    /// The kind of mob under the pointer in the next wave's list.
    pub listed: Option<usize>,
    /// Whether the arrow keys put the cursor there. It then stays until the mouse moves.
    pub is_by_keys: bool,
    /// The cell that a drag has built up to.
    pub stroke: Option<Cell>,
    pub ghost: Option<Ghost>,
    /// Why the last command was refused, until that has been shown.
    pub refused: Option<Refusal>,
}

/// What a click would do.
pub struct Ghost {
    pub cell: Cell,
    pub command: Command,
    pub plan: Result<CostPreview, Refusal>,
    /// That of a tower to build.
    pub range: Vec<Cell>,
    validity: Validity,
}

/// A ghost is validated again once this has changed.
#[derive(Clone, Copy, PartialEq)]
enum Validity {
    Period(u64),
    /// Where the hero is, if he is up. His orders search for a path, which is too slow to repeat.
    HeroCell(Option<Cell>),
}

impl Held {
    /// Whether it waits for a place on the ground.
    pub fn is_aimed(self) -> bool {
        matches!(self, Self::TowerType(_) | Self::Flag(_) | Self::Hero | Self::Spell(_))
    }

    /// The cell of the tower that is chosen.
    pub fn tower(self) -> Option<Cell> {
        match self {
            Self::Tower(cell) | Self::Flag(cell) => Some(cell),
            _ => None,
        }
    }
}

impl Ghost {
    pub fn is_tower(&self) -> bool {
        matches!(self.command, Command::Build { .. })
    }
}

impl Selection {
    pub fn hold(&mut self, held: Held) {
        (self.held, self.fork) = (held, None);
    }

    /// Takes `taken`, or puts it back if it is held.
    pub fn toggle(&mut self, taken: Held) {
        self.hold(if self.held == taken { Held::Nothing } else { taken });
    }

    /// The command that a click would give, and where.
    pub fn order(&self, game: &Defense) -> Option<(Cell, Command)> {
        let free = self.cursor.filter(|&cell| game.tower(cell).is_none());
        match (self.held, self.control) {
            (Held::Spell(spell), _) => {
                self.cursor.map(|cell| (cell, Command::Cast { spell, cell }))
            }
            (Held::Flag(tower), _) => self.cursor.map(|to| (to, Command::Rally { tower, to })),
            (_, Some(id)) => Some((id.cell, Command::Use(id))),
            (Held::TowerType(tower_type), _) => {
                free.map(|cell| (cell, Command::Build { cell, tower_type }))
            }
            (Held::Hero, _) => free.map(|cell| (cell, Command::MoveHero(cell))),
            _ => None,
        }
    }

    /// Brings the ghost up to date, and lets go of what is gone.
    pub fn update_ghost(&mut self, game: &Defense) {
        let is_gone = match self.held {
            Held::Tower(cell) | Held::Flag(cell) => game.tower(cell).is_none(),
            Held::Mob(id) => game.mob(id).is_none(),
            _ => game.outcome().is_some(),
        };
        if is_gone {
            self.hold(Held::Nothing);
        }
        let order = self.order(game).filter(|_| game.outcome().is_none());
        let Some((cell, command)) = order else { return self.ghost = None };
        let validity = match command {
            Command::MoveHero(_) | Command::Use(_) => {
                let hero = game.hero().map(|it| it.fighter).filter(|it| it.health > 0);
                Validity::HeroCell(hero.map(|it| it.position.from))
            }
            _ => Validity::Period(game.ticks() / TICKS_PER_VALIDATION),
        };
        if !self.ghost.as_ref().is_some_and(|it| (it.command, it.validity) == (command, validity)) {
            let range = match command {
                Command::Build { tower_type, .. } => game.range(cell, tower_type, 0),
                _ => Vec::new(),
            };
            let plan = game.validate(command);
            self.ghost = Some(Ghost { cell, command, plan, range, validity });
        }
    }
}
