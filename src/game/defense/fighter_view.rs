//! The hero, the soldiers and the spells as plain data, for drawing and for bots.

use super::data::{FighterDefinition, HeroDefinition};
use super::state::{FighterState, Owner};
use super::{Defense, MobId, ticks_of};
use crate::grid::{Cell, Direction, Kind};
use crate::world::{ElementId, Position};

/// Names one fighter for a whole game, however often it falls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FighterId(pub(crate) u32);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fighter<'a> {
    pub id: FighterId,
    pub owner: Owner,
    /// Which of its owner's it is, from 0. They share a cell.
    pub slot: u32,
    pub definition: &'a FighterDefinition,
    /// Its health and its damage, as a percentage of that definition's.
    pub power: u32,
    pub kind: Kind,
    pub position: Position,
    /// The way that it last walked.
    pub facing: Direction,
    /// Where it has been sent.
    pub post: Cell,
    /// 0 while it is down.
    pub health: u32,
    pub full_health: u32,
    /// The mob that it fights, and all that it holds up.
    pub foe: Option<MobId>,
    pub holding: Vec<MobId>,
    /// The ticks since its last blow, if it has struck one.
    pub since_striking: Option<u64>,
    /// The ticks until it is back, if it is down and will be.
    pub returns_in: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hero<'a> {
    pub definition: &'a HeroDefinition,
    pub fighter: Fighter<'a>,
    /// From 0.
    pub level: usize,
    pub experience: u32,
    /// The cells that he has yet to enter.
    pub path: Vec<Cell>,
    /// What he is on his way to use.
    pub errand: Option<ElementId>,
}

/// A spell that has yet to land.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cast {
    pub spell: usize,
    pub cell: Cell,
    /// How much of its delay has passed, from 0 to 1.
    pub progress: f32,
}

impl Defense {
    /// The hero and the soldiers, those who are down included.
    pub fn fighters(&self) -> impl Iterator<Item = Fighter<'_>> {
        self.state.fighters.iter().filter_map(|it| self.show_fighter(it))
    }

    pub fn hero(&self) -> Option<Hero<'_>> {
        let (state, definition) = (self.hero_state()?, self.config.hero()?);
        Some(Hero {
            definition,
            fighter: self.show_fighter(state)?,
            level: definition.level_at(self.state.experience),
            experience: self.state.experience,
            path: state.path.iter().copied().collect(),
            errand: self.state.errand,
        })
    }

    pub fn casts(&self) -> impl Iterator<Item = Cast> {
        self.state.casts.iter().map(|cast| {
            let delay = ticks_of(self.config.spells[cast.spell].delay).max(1) as f32;
            let left = cast.lands_at.saturating_sub(self.state.ticks) as f32;
            Cast { spell: cast.spell, cell: cast.cell, progress: (1.0 - left / delay).max(0.0) }
        })
    }

    fn show_fighter(&self, fighter: &FighterState) -> Option<Fighter<'_>> {
        let FighterState { id, owner, slot, facing, post, health, .. } = *fighter;
        let (definition, now) = (self.definition_of(owner)?, self.state.ticks);
        Some(Fighter {
            id: FighterId(id),
            owner,
            slot,
            definition,
            power: self.power_of(owner),
            kind: self.original.catalog().kind(&definition.look),
            position: fighter.position(),
            facing,
            post,
            health,
            full_health: self.full_health_of(owner),
            foe: fighter.foe.map(MobId),
            holding: fighter.holding.iter().copied().map(MobId).collect(),
            since_striking: fighter.struck_at.map(|tick| now.saturating_sub(tick)),
            returns_in: fighter.returns_at.map(|tick| tick.saturating_sub(now)),
        })
    }
}
