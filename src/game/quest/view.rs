//! What a screen or a bot may ask. No answer depends on anything that is still hidden.

use super::features::{FeatureKind, Knowledge};
use super::{Actor, ActorId, Command, LogEntry, Party, Quest, Status, Team, Turn};
use crate::dungeon::Dungeon;
use crate::game::Outcome;
use crate::game::quest::data::{QuestConfig, Reward};
use crate::grid::{Cell, Kind, Place, Side, Trait, Zone};
use crate::sight::Discovery;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KnownTrap {
    pub cell: Cell,
    pub kind: Kind,
    pub is_armed: bool,
}

impl Quest {
    /// The dungeon to draw, under [`discover`](Self::discover)'s fog. Figures, traps and hidden
    /// treasure are lifted off it, and a secret door is a wall until it is found.
    pub fn dungeon(&self) -> &Dungeon {
        self.level.dungeon()
    }

    pub fn config(&self) -> &QuestConfig {
        &self.layout.setup.config
    }

    /// What is read before it begins.
    pub fn opening(&self) -> &str {
        let original = &self.layout.original;
        let opening = &original.quest().opening;
        if opening.is_empty() { original.story() } else { opening }
    }

    pub fn closing(&self) -> &str {
        &self.layout.original.quest().closing
    }

    pub fn reward(&self) -> &Reward {
        &self.layout.original.quest().reward
    }

    pub fn has_seen(&self, cell: Cell) -> bool {
        self.board.is_seen(cell)
    }

    /// Brings `discovery`, which has the map's size, up to date.
    pub fn discover(&self, discovery: &mut Discovery) {
        if self.state.seen.iter().any(|&cell| discovery.at(cell) == Default::default()) {
            discovery.look(self.state.seen.iter().copied());
        }
        let watchers = self.actors().filter(|it| it.is_standing() || it.status == Status::Left);
        let view = watchers.flat_map(|it| match it.is_monster() {
            true => vec![it.cell],
            false => self.surroundings(it.cell, self.rules().sight),
        });
        discovery.look(view.collect::<Vec<_>>());
    }

    /// Every figure that has come into play, the heroes first. Fallen ones stay in the list.
    pub fn actors(&self) -> impl Iterator<Item = &Actor> + Clone {
        self.state.actors.iter().filter(|it| it.status != Status::Hidden)
    }

    /// The heroes, in the party's order, whatever has become of them.
    pub fn heroes(&self) -> impl Iterator<Item = &Actor> + Clone {
        self.state.actors.iter().take_while(|it| it.team == Team::Hero)
    }

    /// The figure that `id` names, if it has come into play.
    pub fn actor(&self, id: ActorId) -> Option<&Actor> {
        self.state.actors.get(id.0).filter(|it| it.status != Status::Hidden)
    }

    pub fn actor_at(&self, cell: Cell) -> Option<&Actor> {
        self.state.actors.iter().find(|it| it.is_on_board() && it.cell == cell)
    }

    pub fn turn(&self) -> Turn {
        self.state.turn
    }

    /// Whoever is in the middle of a turn, or else the first who still has one.
    pub fn active(&self) -> Option<&Actor> {
        let mut ready = self.actors().filter(|it| it.is_standing() && !it.is_done);
        ready.clone().find(|it| Some(it.id) == self.state.active).or_else(|| ready.next())
    }

    /// The round, from 1.
    pub fn round(&self) -> u32 {
        self.state.round
    }

    /// Whether a fifth player runs the monsters.
    pub fn has_keeper(&self) -> bool {
        self.state.has_keeper
    }

    pub fn gold(&self) -> u32 {
        self.state.gold
    }

    pub fn kills(&self) -> usize {
        self.actors().filter(|it| it.is_monster() && it.status == Status::Fallen).count()
    }

    /// The names of the party's keys, in alphabetical order.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.state.keys.names()
    }

    /// What has happened, oldest first. The oldest lines go when there are very many.
    pub fn log(&self) -> &[LogEntry] {
        &self.state.log
    }

    pub fn traps(&self) -> impl Iterator<Item = KnownTrap> {
        let traps = self.features().filter(|(_, feature, knowledge)| {
            matches!(feature.kind, FeatureKind::Trap { .. }) && *knowledge != Knowledge::Hidden
        });
        traps.map(|(_, feature, knowledge)| KnownTrap {
            cell: feature.cell(),
            kind: feature.element.kind().clone(),
            is_armed: knowledge == Knowledge::Known,
        })
    }

    /// The cells of the ways out that have been seen.
    pub fn exits(&self) -> impl Iterator<Item = Cell> {
        self.layout.exits.iter().copied().filter(|&cell| self.has_seen(cell))
    }

    /// The party as it stands, which after a win includes the reward. The fallen are carried out.
    pub fn party(&self) -> Party {
        let heroes = self.heroes().map(|hero| hero.sheet.clone()).collect();
        Party { heroes, gold: self.state.gold }
    }

    pub fn is_won(&self) -> bool {
        self.state.outcome == Some(Outcome::Won)
    }

    /// The cells in which `who` can end a move in this turn.
    pub fn reachable(&self, who: ActorId) -> Vec<Cell> {
        let Ok(actor) = self.ready(who) else { return Vec::new() };
        let flood = self.distances_for(actor, actor.steps, false);
        flood.cells().iter().copied().filter(|&cell| self.actor_at(cell).is_none()).collect()
    }

    /// Whom `who` can attack in this turn, after a walk if need be.
    pub fn targets(&self, who: ActorId) -> Vec<ActorId> {
        self.fit_targets(|target| Command::Attack { who, target })
    }

    pub fn spell_targets(&self, who: ActorId, spell: usize) -> Vec<ActorId> {
        self.fit_targets(|target| Command::Cast { who, spell, target })
    }

    pub(super) fn fit_targets(&self, command: impl Fn(ActorId) -> Command) -> Vec<ActorId> {
        self.actors().map(|it| it.id).filter(|&id| self.validate(command(id)).is_ok()).collect()
    }

    /// The command that a click on `cell` means for `who`, where `picked` is the element of
    /// [`dungeon`](Self::dungeon) under the cursor. It may still be refused.
    pub fn click(&self, who: ActorId, cell: Cell, picked: Option<Place>) -> Command {
        let grid = self.level.grid();
        let picked = picked.and_then(|place| Some((place, grid.element(place)?)));
        let actor = self.actor(who);
        let is_monster = actor.is_some_and(Actor::is_monster);
        if let Some((Place { cell, zone, .. }, element)) = picked.filter(|_| !is_monster) {
            // A door that hangs over the opening of a staircase is named from the landing.
            let door = zone.side().map(|side| Side::from((cell, side)));
            let door = door.map(|it| if grid.has_storeys() { it.supported(grid) } else { it });
            if let Some(door) = door.filter(|it| self.has_closed_door(it.cell, it.direction)) {
                return Command::Open { who, cell: door.cell, side: door.direction };
            } else if element.has(Trait::Sign) && zone != Zone::Center && self.has_seen(cell) {
                return Command::Use { who, cell };
            }
        }
        let other = self.actor_at(cell);
        if let Some(foe) = other.filter(|other| other.is_monster() != is_monster) {
            Command::Attack { who, target: foe.id }
        } else if is_monster {
            Command::Move { who, to: cell }
        } else if self.armed_trap(cell).is_some() && actor.is_some_and(|it| it.sheet.can_disarm()) {
            Command::Disarm { who, cell }
        } else if self.is_usable(cell) {
            Command::Use { who, cell }
        } else if self.is_calm() {
            Command::March { who, to: cell }
        } else {
            Command::Move { who, to: cell }
        }
    }

    pub(super) fn at(&self, id: ActorId) -> &Actor {
        &self.state.actors[id.0]
    }

    pub(super) fn at_mut(&mut self, id: ActorId) -> &mut Actor {
        &mut self.state.actors[id.0]
    }

    /// The heroes and freed captives who are on the board.
    pub(super) fn party_members(&self) -> impl Iterator<Item = &Actor> + Clone {
        self.state.actors.iter().filter(|it| !it.is_monster() && it.is_standing())
    }

    pub(super) fn party_ids(&self) -> Vec<ActorId> {
        self.party_members().map(|it| it.id).collect()
    }

    /// The monsters that are on the board.
    pub(super) fn foes(&self) -> impl Iterator<Item = &Actor> + Clone {
        self.state.actors.iter().filter(|it| it.is_monster() && it.is_standing())
    }
}
