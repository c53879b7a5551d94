//! Searches and traps.

use super::board::is_in_reach;
use super::distance_map::DistanceMap;
use super::features::{FeatureKind, Knowledge, Loot};
use super::{Actor, ActorId, CharacterSheet, Event, Face, Quest, Status, Team, Tone};
use crate::catalog::title;
use crate::game::quest::data::Find;
use crate::grid::{Cell, Direction};

impl Quest {
    /// The cells that a search from `cell` covers: the room, and for traps or outside a room, what
    /// is in sight nearby.
    pub(super) fn search_area(&self, cell: Cell, is_for_traps: bool) -> Vec<Cell> {
        let is_confined = !is_for_traps && self.board.room(cell).is_some();
        self.surroundings(cell, if is_confined { 1 } else { self.rules().search })
    }

    fn search(&mut self, who: ActorId, is_for_traps: bool) -> Vec<Cell> {
        let cells = self.search_area(self.at(who).cell, is_for_traps);
        self.spend_action(who);
        self.events.push(Event::Searched { who, cells: cells.clone() });
        cells
    }

    pub(super) fn search_for_treasure(&mut self, who: ActorId) {
        let (cell, cells) = (self.at(who).cell, self.search(who, false));
        self.say_of(who, Tone::Plain, "searches for treasure");
        let room = self.board.room(cell).map(|room| room[0]);
        self.at_mut(who).searched.extend(room);
        self.read_room(cell, true);
        let caches = self.features_that(Knowledge::Hidden, |feature| {
            feature.kind == FeatureKind::Cache
                && feature.cells().any(|it| cells.binary_search(&it).is_ok())
        });
        caches.iter().for_each(|&index| self.take(who, index));
        if caches.is_empty() {
            let mut random = self.random();
            let find = random.pick(&self.config().finds).filter(|_| room.is_some()).cloned();
            self.resolve_find(who, find.unwrap_or(Find::Nothing));
        }
    }

    fn resolve_find(&mut self, who: ActorId, find: Find) {
        let cell = self.at(who).cell;
        match find {
            Find::Gold(gold) if gold > 0 => {
                self.collect(who, cell, Loot { gold, ..Loot::default() })
            }
            Find::Item(name) => {
                self.collect(who, cell, Loot { item: Some(name), ..Loot::default() })
            }
            Find::Hazard(text) => {
                self.say(Tone::Bad, text);
                let dice = self.roll(self.at(who).sheet.creature.mind);
                match dice.contains(&Face::MonsterShield) {
                    true => self.say_of(who, Tone::Good, "notices it in time"),
                    false => self.wound(who, 1, None),
                }
            }
            Find::Wanderer if self.ambush(who).is_some() => {}
            _ => self.say_of(who, Tone::Plain, "finds nothing"),
        }
    }

    /// Puts the wandering monster as near to `hero` as there is room, to attack if it can.
    fn ambush(&mut self, hero: ActorId) -> Option<()> {
        let (from, sight) = (self.at(hero).cell, self.rules().sight);
        let near = DistanceMap::new(&self.board, &[from], sight, [], |_, _| false);
        let cell = *near.cells().iter().find(|&&cell| self.actor_at(cell).is_none())?;
        let sheet = CharacterSheet::new(self.layout.wanderer.clone());
        let mut monster =
            Actor::new(self.state.actors.len(), Team::Monster, sheet, cell, Direction::South);
        monster.status = Status::Standing;
        monster.face(from);
        let (who, may_attack) = (monster.id, monster.may_attack(self.at(hero)));
        self.state.actors.push(monster);
        self.events.push(Event::Appeared { who, cell });
        self.say_of(who, Tone::Bad, "comes wandering in");
        if may_attack && is_in_reach(self.level.grid(), cell, from) {
            self.attack(who, hero);
        }
        Some(())
    }

    pub(super) fn search_for_traps(&mut self, who: ActorId) {
        let cells = self.search(who, true);
        self.say_of(who, Tone::Plain, "searches for traps and secret doors");
        self.uncover(who, |_, cell| cells.binary_search(&cell).is_ok());
    }

    /// Finds the traps and secret doors in the cells that are `near`.
    pub(super) fn uncover(&mut self, who: ActorId, near: impl Fn(&Self, Cell) -> bool) {
        let found = self.features_that(Knowledge::Hidden, |feature| {
            matches!(feature.kind, FeatureKind::Trap { .. } | FeatureKind::Secret)
                && feature.cells().any(|cell| near(self, cell))
        });
        if found.is_empty() {
            self.say_of(who, Tone::Plain, "finds none");
        }
        for index in found {
            self.learn(index, Knowledge::Known);
            let feature = &self.layout.features[index];
            let (cell, name) =
                (feature.cell(), title(feature.element.kind().name()).to_lowercase());
            self.events.push(match feature.id.zone.side() {
                Some(side) if feature.kind == FeatureKind::Secret => {
                    Event::SecretFound { cell, side }
                }
                _ => Event::TrapFound(cell),
            });
            self.say_of(who, Tone::Good, format!("finds a {name}"));
        }
        self.bar_found_doors();
    }

    /// Springs the traps of a floor or of a chest. One that is known springs only on a skull.
    /// Says whether any sprang.
    pub(super) fn spring_traps(&mut self, who: ActorId, cell: Cell, in_chest: bool) -> bool {
        let traps = self.features().filter(|&(_, feature, knowledge)| {
            matches!(feature.kind, FeatureKind::Trap { is_in_chest, .. } if is_in_chest == in_chest)
                && knowledge != Knowledge::Spent
                && feature.covers(cell)
        });
        let mut has_sprung = false;
        for (index, knowledge) in traps.map(|it| (it.0, it.2)).collect::<Vec<_>>() {
            if knowledge == Knowledge::Hidden || self.roll(1) == [Face::Skull] {
                self.spring(who, index);
                has_sprung = true;
            } else {
                self.say_of(who, Tone::Good, "slips past the trap");
                self.learn(index, if in_chest { Knowledge::Spent } else { knowledge });
            }
        }
        has_sprung
    }

    /// A trap ends its victim's turn.
    pub(super) fn spring(&mut self, who: ActorId, index: usize) {
        let layout = self.layout.clone();
        let FeatureKind::Trap { config, .. } = &layout.features[index].kind else { return };
        self.learn(index, Knowledge::Spent);
        let (cell, dice) = (layout.features[index].cell(), self.roll(config.dice));
        let wounds = config.wounds + Face::Skull.count(&dice);
        self.events.push(Event::TrapSprung { who, cell, dice });
        self.say(self.tone_of_harm(who), config.text.as_str());
        if wounds == 0 {
            self.say_of(who, Tone::Good, "is unhurt");
        }
        self.wound(who, wounds, None);
        self.end_turn(who);
    }

    pub(super) fn disarm(&mut self, who: ActorId, cell: Cell) {
        let Some(index) = self.armed_trap(cell) else { return };
        self.spend_action(who);
        self.at_mut(who).face(cell);
        let is_skilled = self.at(who).sheet.creature.disarms;
        let slip = if is_skilled { Face::MonsterShield } else { Face::HeroShield };
        if self.roll(1) == [slip] {
            self.say_of(who, Tone::Bad, "slips");
            self.spring(who, index);
        } else {
            self.learn(index, Knowledge::Spent);
            self.events.push(Event::TrapDisarmed { who, cell });
            self.say_of(who, Tone::Good, "disarms the trap");
        }
    }
}
