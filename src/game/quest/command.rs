//! What a player can ask for, what it would do, and why it may not be done.

use serde::{Deserialize, Serialize};

use super::{ActorId, Odds};
use crate::grid::{Cell, Direction};
use crate::world::BARRED;

/// An order. One that is done at a distance first walks as far as it must. A walk stops short,
/// and the rest of the order is dropped, when it reveals a monster or springs a trap.
/// `item` and `spell` are places in the lists of `who`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Command {
    /// Walks, within this turn's steps.
    Move { who: ActorId, to: Cell },
    /// Walks any distance with the party behind, while [all is calm](super::Quest::is_calm).
    March { who: ActorId, to: Cell },
    /// Opens the door on `side` of `cell`, for no action.
    Open { who: ActorId, cell: Cell, side: Direction },
    /// Opens a chest, takes a treasure, reads a sign, frees a captive, pulls a lever, speaks to
    /// someone, takes a teleporter or leaves, for no action.
    Use { who: ActorId, cell: Cell },
    /// Strikes or shoots.
    Attack { who: ActorId, target: ActorId },
    /// Casts one of [`Actor::spells`](super::Actor::spells), from where the hero stands.
    Cast { who: ActorId, spell: usize, target: ActorId },
    /// Uses a hero's skill or a monster's ability: one of [`Actor::ability_list`](super::Actor::ability_list).
    /// If it needs no aim, `target` is `who`.
    UseAbility { who: ActorId, ability: usize, target: ActorId },
    /// Takes back the last move or march, if it revealed, rolled, took and set off nothing. Several
    /// in a row can be taken back.
    TakeBack,
    /// Covers the room.
    SearchTreasure(ActorId),
    /// Finds secret doors too.
    SearchTraps(ActorId),
    /// Disarms a trap that has been found.
    Disarm { who: ActorId, cell: Cell },
    /// Drinks a potion, for no action.
    Drink { who: ActorId, item: usize },
    /// Takes up a weapon or puts on armour, for no action.
    Equip { who: ActorId, item: usize },
    /// Hands an item to a neighbour or, while all is calm, to any hero.
    Give { who: ActorId, item: usize, to: ActorId },
    /// Ends one turn. After the last, the other side has its turns.
    EndTurn(ActorId),
    /// Ends every turn of the side that is playing.
    EndRound,
    /// Gives the monsters to a fifth player, or back to the computer.
    Keeper(bool),
    /// Answers [`Quest::speech`](super::Quest::speech) with one of its choices or, if it has none,
    /// with `None`.
    Answer(Option<usize>),
}

impl Command {
    pub fn actor(self) -> Option<ActorId> {
        use Command::*;
        match self {
            Move { who, .. } | March { who, .. } | Open { who, .. } | Use { who, .. } => Some(who),
            Attack { who, .. } | Cast { who, .. } | Disarm { who, .. } => Some(who),
            UseAbility { who, .. } => Some(who),
            Drink { who, .. } | Equip { who, .. } | Give { who, .. } => Some(who),
            SearchTreasure(who) | SearchTraps(who) | EndTurn(who) => Some(who),
            EndRound | TakeBack | Keeper(_) | Answer(_) => None,
        }
    }
}

/// What a command would do, as far as the heroes know.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ActionPreview {
    /// The cells that would be walked through, without the one stood in.
    pub path: Vec<Cell>,
    /// Whether the whole party would go, at no cost in steps.
    pub is_march: bool,
    /// The odds of the blow or the spell, if dice decide it.
    pub odds: Option<Odds>,
    /// The cells that a skill or an ability would cover.
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("The quest is over.")]
    Over,
    #[error("Nobody like that is here.")]
    Nobody,
    #[error("It is the other side's turn.")]
    OtherSide,
    #[error("That turn is over.")]
    TurnIsOver,
    #[error("This turn's action is spent.")]
    HasActed,
    #[error("Only a hero can do that.")]
    NoHero,
    #[error("There is no known way there.")]
    NoWay,
    #[error("That is too far for this turn.")]
    TooFar,
    #[error("Someone is standing there.")]
    Occupied,
    #[error("Monsters are about, so each hero moves alone.")]
    NotCalm,
    #[error("There is nothing to do there.")]
    NothingThere,
    #[error("It is locked, and needs the key \"{0}\".")]
    Locked(String),
    #[error("It won't move. Something else must open it.")]
    Barred,
    #[error("Someone is waiting for an answer.")]
    Talking,
    #[error("That is no answer to what was said.")]
    NoSuchAnswer,
    #[error("The quest is not done yet.")]
    Unfinished,
    #[error("That is no fit target.")]
    WrongTarget,
    #[error("That is out of reach.")]
    OutOfReach,
    #[error("That is out of sight.")]
    OutOfSight,
    #[error("That spell is not there to cast.")]
    NoSpell,
    #[error("Nobody can search with a monster in sight.")]
    MonsterInSight,
    #[error("This hero has searched this room already.")]
    Searched,
    #[error("It takes a dwarf or tools to disarm a trap.")]
    NoTools,
    #[error("That item can't be used so.")]
    WrongItem,
    #[error("That skill is not there to use.")]
    NoAbility,
    #[error("That is ready again in {}.", crate::words::counted(*.0 as usize, "round"))]
    Cooldown(u32),
    #[error("That has been used in this quest already.")]
    Spent,
    #[error("Nobody who is silenced can use spells or skills.")]
    Silenced,
    #[error("It hides. Come closer to aim at it.")]
    Hiding,
    #[error("Only a move in which nothing happened can be taken back.")]
    NothingToTakeBack,
}

impl Refusal {
    /// Why a door stays shut for want of `key`.
    pub(super) fn lacking(key: String) -> Self {
        if key == BARRED { Self::Barred } else { Self::Locked(key) }
    }
}
