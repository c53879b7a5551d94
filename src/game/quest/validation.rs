//! The pure half of the game: what a command would do. Highlights, bots and orders all ask here.

use super::board::{bit, is_in_reach};
use super::features::Knowledge;
use super::{
    ActionPreview, Actor, ActorId, CONVENTIONS, Command, Quest, Refusal, Status, Team, Turn,
};
use crate::game::quest::data::Gear;
use crate::game::rules::require;
use crate::grid::{Cell, Direction, Side, Trait};
use crate::path::Step;
use crate::world::{Fact, FactReader, side_across};

impl Quest {
    /// What `command` would do, or why it can't be done. The plan's path is the preview.
    pub fn validate(&self, command: Command) -> Result<ActionPreview, Refusal> {
        require(self.state.outcome.is_none(), Refusal::Over)?;
        let on_the_spot = |()| ActionPreview::default();
        match command {
            Command::Answer(choice) => {
                require(self.facts().can_answer(choice), Refusal::NoSuchAnswer).map(on_the_spot)
            }
            Command::Keeper(_) => Ok(ActionPreview::default()),
            _ if self.state.rules.is_talking() => Err(Refusal::Talking),
            Command::EndRound => {
                require(self.state.turn != Turn::Monsters, Refusal::OtherSide).map(on_the_spot)
            }
            Command::EndTurn(who) => self.ready(who).map(|_| ActionPreview::default()),
            Command::Move { who, to } => self.plan_move(self.ready(who)?, to, false),
            Command::March { who, to } => self.plan_move(self.friend(who)?, to, true),
            Command::Open { who, cell, side } => {
                let actor = self.friend(who)?;
                require(self.has_closed_door(cell, side), Refusal::NothingThere)?;
                if !self.is_wired_door((cell, side).into()) {
                    self.missing_key(cell, side)
                        .map_or(Ok(()), |key| Err(Refusal::lacking(key)))?;
                }
                let beyond = side_across(self.level.grid(), (cell, side).into()).map(|it| it.cell);
                self.approach(actor, self.is_calm(), |from| from == cell || Some(from) == beyond)
            }
            Command::Use { who, cell } => self.plan_use(self.friend(who)?, cell),
            Command::Attack { who, target } => self.plan_attack(self.fresh(who)?, target),
            Command::Cast { who, spell, target } => {
                self.plan_spell(self.fresh(who)?, spell, target)
            }
            Command::UseAbility { who, ability, target } => {
                let user = self.ready(who)?;
                require(user.team != Team::Captive, Refusal::NoHero)?;
                self.plan_ability(user, ability, target)
            }
            Command::TakeBack => {
                let can = !self.state.past_moves.is_empty() && self.state.turn != Turn::Monsters;
                require(can, Refusal::NothingToTakeBack).map(on_the_spot)
            }
            Command::SearchTraps(who) => self.searcher(who).map(|_| ActionPreview::default()),
            Command::SearchTreasure(who) => {
                let hero = self.searcher(who)?;
                let room = self.board.room(hero.cell);
                let is_new = room.is_none_or(|room| !hero.searched.contains(&room[0]));
                require(is_new, Refusal::Searched).map(on_the_spot)
            }
            Command::Disarm { who, cell } => {
                let hero = self.fresh(who).and(self.hero(who))?;
                self.armed_trap(cell).ok_or(Refusal::NothingThere)?;
                require(hero.sheet.can_disarm(), Refusal::NoTools)?;
                let grid = self.level.grid();
                self.approach(hero, self.is_calm(), |from| is_in_reach(grid, from, cell))
            }
            Command::Drink { who, item } | Command::Equip { who, item } => {
                let sheet = &self.hero(who)?.sheet;
                let fits = sheet.items.get(item).is_some_and(|it| match command {
                    Command::Drink { .. } => matches!(it.item.gear, Gear::Potion(_)),
                    _ => sheet.can_wear(&it.item) && !it.is_worn,
                });
                require(fits, Refusal::WrongItem).map(on_the_spot)
            }
            Command::Give { who, item, to } => {
                let (giver, taker) = (self.hero(who)?, self.hero(to)?);
                require(item < giver.sheet.items.len() && who != to, Refusal::WrongItem)?;
                let is_near = is_in_reach(self.level.grid(), giver.cell, taker.cell);
                require(is_near || self.is_calm(), Refusal::OutOfReach).map(on_the_spot)
            }
        }
    }

    /// `who`, if it stands on the side that is playing.
    fn playing(&self, who: ActorId) -> Result<&Actor, Refusal> {
        require(self.state.outcome.is_none(), Refusal::Over)?;
        let actor = self.actor(who).filter(|it| it.is_standing()).ok_or(Refusal::Nobody)?;
        let turn = if actor.is_monster() { Turn::Keeper } else { Turn::Heroes };
        require(self.state.turn == turn, Refusal::OtherSide).map(|()| actor)
    }

    /// `who`, if it still has its turn.
    pub(super) fn ready(&self, who: ActorId) -> Result<&Actor, Refusal> {
        Some(self.playing(who)?).filter(|it| !it.is_done).ok_or(Refusal::TurnIsOver)
    }

    /// `who`, if it still has its action.
    fn fresh(&self, who: ActorId) -> Result<&Actor, Refusal> {
        let actor = self.ready(who)?;
        require(actor.team != Team::Captive, Refusal::NoHero)?;
        require(!actor.has_acted, Refusal::HasActed).map(|()| actor)
    }

    fn hero(&self, who: ActorId) -> Result<&Actor, Refusal> {
        Some(self.playing(who)?).filter(|it| it.team == Team::Hero).ok_or(Refusal::NoHero)
    }

    fn friend(&self, who: ActorId) -> Result<&Actor, Refusal> {
        Some(self.ready(who)?).filter(|it| !it.is_monster()).ok_or(Refusal::NoHero)
    }

    /// A monster that can't get at the party stops no search, or it might stop one for ever.
    fn searcher(&self, who: ActorId) -> Result<&Actor, Refusal> {
        let hero = self.fresh(who).and(self.hero(who))?;
        let is_watched = self.foes().any(|foe| self.is_in_view(hero.cell, foe.cell));
        require(!is_watched || self.is_calm(), Refusal::MonsterInSight).map(|()| hero)
    }

    /// The shortest walk to a free cell that `fits`, round known traps if that can be done.
    pub(super) fn approach(
        &self,
        actor: &Actor,
        may_march: bool,
        fits: impl Fn(Cell) -> bool,
    ) -> Result<ActionPreview, Refusal> {
        if fits(actor.cell) {
            return Ok(ActionPreview::default());
        }
        let find = |limit, is_wary, needs_room: bool| {
            let is_free = |cell| !needs_room || self.actor_at(cell).is_none();
            self.way(actor, limit, is_wary, |cell| fits(cell) && is_free(cell))
        };
        let limit = if may_march { u32::MAX } else { actor.steps };
        match find(limit, true, true).or_else(|| find(limit, false, true)) {
            Some(path) => {
                Ok(ActionPreview { path, is_march: may_march, ..ActionPreview::default() })
            }
            None if find(u32::MAX, false, false).is_none() => Err(Refusal::NoWay),
            None if find(limit, false, false).is_some() => Err(Refusal::Occupied),
            None => Err(Refusal::TooFar),
        }
    }

    fn plan_move(&self, actor: &Actor, to: Cell, is_march: bool) -> Result<ActionPreview, Refusal> {
        require(!is_march || self.is_calm(), Refusal::NotCalm)?;
        require(self.actor_at(to).is_none(), Refusal::Occupied)?;
        self.approach(actor, is_march, |cell| cell == to)
    }

    fn plan_use(&self, actor: &Actor, cell: Cell) -> Result<ActionPreview, Refusal> {
        let is_exit = self.has_seen(cell) && self.layout.exits.contains(&cell);
        let unfinished = if is_exit { Refusal::Unfinished } else { Refusal::NothingThere };
        require(self.is_usable(cell), unfinished)?;
        let is_way = self.can_leave_by(cell) || self.has_teleporter(cell);
        require(actor.team == Team::Hero || is_way, Refusal::NoHero)?;
        let is_control = self.has_teleporter(cell) || !self.controls_at(cell).is_empty();
        let features = self.features_at(cell);
        let locks: Vec<_> = features.iter().filter_map(|&index| self.lock_on(index)).collect();
        if locks.len() == features.len() && !is_way && !is_control && !self.holds_captive(cell) {
            locks.into_iter().next().map_or(Ok(()), |key| Err(Refusal::Locked(key)))?;
        }
        let grid = self.level.grid();
        let only_reads =
            features.is_empty() && !is_exit && !is_control && !self.holds_captive(cell);
        self.approach(actor, self.is_calm(), |from| {
            is_in_reach(grid, from, cell)
                && (!only_reads || self.signs(from, cell).next().is_some())
        })
    }

    fn plan_attack(&self, actor: &Actor, target: ActorId) -> Result<ActionPreview, Refusal> {
        let target = self.actor(target).filter(|it| actor.may_attack(it));
        let target = target.ok_or(Refusal::WrongTarget)?;
        let fits = |from| self.blow_from(actor, from, target).is_some();
        let plan = self.approach(actor, false, fits);
        let plan = plan.map_err(|_| self.out_of_reach(actor, target, Refusal::OutOfReach))?;
        let from = plan.path.last().copied().unwrap_or(actor.cell);
        let odds = self.blow_from(actor, from, target).map(|it| self.odds(it, target));
        Ok(ActionPreview { odds, ..plan })
    }

    /// Whether a closed door that has been seen is on `side` of `cell`.
    pub(super) fn has_closed_door(&self, cell: Cell, side: Direction) -> bool {
        let is_seen_closed = |side: Side| {
            self.board.info(side.cell).closed_doors & bit(side.direction) != 0
                && self.has_seen(side.cell)
        };
        let near = Side { cell, direction: side };
        is_seen_closed(near) || side_across(self.level.grid(), near).is_some_and(is_seen_closed)
    }

    /// Whether a rule waits for the use of a closed door on `edge`. It can be tried, even if locked.
    pub(super) fn is_wired_door(&self, edge: Side) -> bool {
        self.level.closed_doors(edge).into_iter().any(|door| self.layout.book.is_used(door))
    }

    /// The key that the party lacks for the door on `side` of `cell`.
    pub(super) fn missing_key(&self, cell: Cell, side: Direction) -> Option<String> {
        if self.board.info(cell).locks & bit(side) == 0 {
            return None;
        }
        let lock = self.state.keys.stopped_by(Step::new(self.level.grid(), cell, side))?;
        Some(lock.key.to_owned())
    }

    /// The key that the party lacks for a chest.
    pub(super) fn lock_on(&self, index: usize) -> Option<String> {
        let feature = &self.layout.features[index];
        let key = self.state.keys.missing_for(feature.chest()?)?;
        (!self.facts().get(Fact::Open(feature.id))).then(|| key.to_owned())
    }

    /// The chests and treasures that are known to be in `cell`.
    pub(super) fn features_at(&self, cell: Cell) -> Vec<usize> {
        self.features_that(Knowledge::Known, |feature| feature.yields() && feature.covers(cell))
    }

    fn holds_captive(&self, cell: Cell) -> bool {
        self.actor_at(cell).is_some_and(|it| it.status == Status::Bound)
    }

    pub(super) fn is_usable(&self, cell: Cell) -> bool {
        self.has_seen(cell)
            && (!self.features_at(cell).is_empty()
                || self.holds_captive(cell)
                || self.can_leave_by(cell)
                || self.has_teleporter(cell)
                || !self.controls_at(cell).is_empty()
                || self.level.grid().block(cell).holds(Trait::Sign))
    }

    /// The texts in `cell` that can be read from `from`, which is in reach.
    pub(super) fn signs(&self, from: Cell, cell: Cell) -> impl Iterator<Item = &str> {
        let grid = self.level.grid();
        let signs = grid.elements_at(cell).filter(move |(place, it)| {
            it.has(Trait::Sign)
                && CONVENTIONS.sign_stances(grid, *place, it).iter().any(|at| at.cell == from)
        });
        signs.map(|(_, sign)| sign.properties().text.as_deref().unwrap_or("It is blank."))
    }
}
