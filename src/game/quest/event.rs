//! What happens in a quest, in the order in which a screen should show it.

use super::{ActorId, Face, Turn};
use crate::game::Outcome;
use crate::game::quest::data::{AbilityEffect, Damage, Effect};
use crate::grid::{Cell, Direction};
use crate::world;

/// Between `MarchBegan` and `MarchEnded`, different figures' steps can be shown at once. A `Struck`
/// that did damage is followed by a `Wounded`, unless it is all `Absorbed`.
/// `body` is what a figure has afterwards. `Told` has
/// the designer's words, to be read before play goes on. `TaskDone` has a place in `Quest::tasks`.
/// `Rule` is what a rule did, and `MapChanged` says that it may have changed the map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    RoundBegan(u32),
    TurnPassed(Turn),
    Stepped {
        who: ActorId,
        from: Cell,
        to: Cell,
    },
    Teleported {
        who: ActorId,
        from: Cell,
        to: Cell,
    },
    Rule(world::Event),
    MapChanged,
    MarchBegan,
    MarchEnded,
    Revealed(Vec<Cell>),
    Appeared {
        who: ActorId,
        cell: Cell,
    },
    /// If `who` is a monster, it has smashed the door.
    DoorOpened {
        who: ActorId,
        cell: Cell,
        side: Direction,
    },
    ChestOpened {
        who: ActorId,
        cell: Cell,
    },
    Struck {
        who: ActorId,
        target: ActorId,
        attack: Vec<Face>,
        defence: Vec<Face>,
        damage: u32,
    },
    Wounded {
        who: ActorId,
        cell: Cell,
        wounds: u32,
        body: u32,
    },
    Healed {
        who: ActorId,
        gained: u32,
        body: u32,
    },
    Fell {
        who: ActorId,
        cell: Cell,
    },
    Cast {
        who: ActorId,
        target: ActorId,
        spell: String,
        effect: Effect,
    },
    /// A skill or an ability works on `cells`: at once, as was announced, or on a fall. What it does
    /// follows, as `Struck`, `Wounded`, `Healed`, `Affected`, `Pushed` or `Appeared`.
    AbilityUsed {
        who: ActorId,
        title: String,
        effect: AbilityEffect,
        cells: Vec<Cell>,
    },
    /// A monster shows what is coming. From now on it is among [`Quest::threats`](super::Quest::threats).
    Announced {
        who: ActorId,
        title: String,
        cells: Vec<Cell>,
    },
    /// What a monster had announced is broken.
    Interrupted {
        who: ActorId,
        title: String,
    },
    /// A boss enters the phase of this `name`, and can't be wounded until the round is over.
    PhaseBegan {
        who: ActorId,
        name: String,
    },
    /// A figure is spared `wounds`.
    Absorbed {
        who: ActorId,
        wounds: u32,
        by: Protection,
    },
    /// A figure gains one of its [`Conditions`](super::Conditions), or steps.
    Affected {
        who: ActorId,
        effect: Effect,
    },
    /// A figure is pushed by one cell, and doesn't turn.
    Pushed {
        who: ActorId,
        from: Cell,
        to: Cell,
    },
    /// A figure is back where it was before a move.
    TakenBack {
        who: ActorId,
        from: Cell,
        to: Cell,
    },
    Drank {
        who: ActorId,
        item: String,
    },
    Searched {
        who: ActorId,
        cells: Vec<Cell>,
    },
    GoldFound {
        who: ActorId,
        cell: Cell,
        gold: u32,
    },
    ItemFound {
        who: ActorId,
        cell: Cell,
        item: String,
    },
    KeyFound {
        who: ActorId,
        cell: Cell,
        key: String,
    },
    TrapFound(Cell),
    TrapSprung {
        who: ActorId,
        cell: Cell,
        dice: Vec<Face>,
    },
    TrapDisarmed {
        who: ActorId,
        cell: Cell,
    },
    SecretFound {
        cell: Cell,
        side: Direction,
    },
    Freed(ActorId),
    Left(ActorId),
    Told {
        cell: Cell,
        text: String,
    },
    TaskDone(usize),
    Logged(super::LogEntry),
    Ended(Outcome),
}

/// What spares a figure wounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protection {
    Resistance(Damage),
    Shield,
    /// It is a boss whose phase has begun in this round.
    Phase,
}
