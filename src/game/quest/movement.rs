//! Walking, marching and opening doors.

use super::board::{bit, is_in_reach};
use super::distance_map::DistanceMap;
use super::{ActionPreview, ActorId, Event, Quest, Refusal, Status, Team, Tone};
use crate::grid::{Cell, Direction, Side};
use crate::world::{self, ElementId, facing_between, side_across};

/// How far from the leader the others look for a place to stand.
const GATHERING: u32 = 12;

/// How someone walks. In a march, only the leader sets rules off.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gait {
    Alone,
    Leading,
    Following,
}

impl Quest {
    /// Follows `plan`, and says whether nothing came between.
    pub(super) fn go(&mut self, who: ActorId, plan: &ActionPreview) -> bool {
        if !plan.is_march {
            return self.walk(who, &plan.path, Gait::Alone);
        }
        self.events.push(Event::MarchBegan);
        let start = self.at(who).cell;
        let companions =
            if self.layout.book.is_empty() { Vec::new() } else { self.companions(who) };
        let earlier = self.events.len();
        let has_arrived = self.walk(who, &plan.path, Gait::Leading);
        let is_teleport = |it: &Event| matches!(it, Event::Teleported { .. });
        let has_walked = !self.events[earlier..].iter().any(is_teleport);
        if self.at(who).is_standing() && has_walked && self.state.outcome.is_none() {
            let walked = plan.path.iter().take_while(|&&cell| cell != self.at(who).cell);
            let trail: Vec<_> = [start].into_iter().chain(walked.copied()).collect();
            self.gather(who, &trail);
        }
        self.events.push(Event::MarchEnded);
        self.keep_together(who, companions);
        self.begin_round();
        has_arrived
    }

    /// Brings those `companions` to `leader` whom a rule has cut off in a march.
    fn keep_together(&mut self, leader: ActorId, mut companions: Vec<ActorId>) {
        if !companions.is_empty() && self.at(leader).is_standing() {
            let near = self.companions(leader);
            companions.retain(|&who| self.at(who).is_standing() && !near.contains(&who));
            companions.into_iter().for_each(|who| self.put_near(who, self.at(leader).cell));
        }
    }

    /// Walks `path`, whose last cell is free, and says whether nothing came between. Whoever is
    /// stopped while passing through a figure goes on to the next free cell.
    pub(super) fn walk(&mut self, who: ActorId, path: &[Cell], gait: Gait) -> bool {
        let (mut is_stopped, foes) = (false, self.foes().count());
        let has_rules = !self.layout.book.is_empty() && !self.at(who).is_monster();
        for &to in path {
            let from = self.at(who).cell;
            let side = facing_between(self.level.grid(), from, to).unwrap_or_default();
            let earlier = self.events.len();
            if from.flat() != to.flat() && self.board.info(from).closed_doors & bit(side) != 0 {
                self.open_door(who, from, side);
            }
            if has_rules
                && !(self.goes_on(who, from, gait)
                    && self.board.open_neighbours(from).any(|it| it == to))
            {
                return self.stop_short(who);
            }
            is_stopped |= gait == Gait::Leading && self.events[earlier..].iter().any(is_said);
            let is_taken = self.actor_at(to).is_some();
            let actor = self.at_mut(who);
            (actor.cell, actor.facing, actor.has_moved) = (to, side, true);
            actor.steps = actor.steps.saturating_sub(1);
            self.events.push(Event::Stepped { who, from, to });
            if !self.at(who).is_monster() {
                is_stopped |= self.spring_traps(who, to, false);
                if !self.at(who).is_standing() {
                    return false;
                }
                let earlier = self.events.len();
                self.arrive(who);
                if has_rules && gait != Gait::Following {
                    self.member_moved(who, Some(from), Some(to));
                }
                if has_rules && !self.goes_on(who, to, gait) {
                    return self.stop_short(who);
                }
                let (is_told, is_march) =
                    (self.events[earlier..].iter().any(is_said), gait == Gait::Leading);
                is_stopped |=
                    self.foes().count() > foes || is_march && (is_told || !self.is_calm());
            }
            if is_stopped && !is_taken {
                break;
            }
        }
        !is_stopped
    }

    /// Lets the rules have their effects, and says whether `who` can walk on from `cell` after them.
    fn goes_on(&mut self, who: ActorId, cell: Cell, gait: Gait) -> bool {
        self.settle();
        let is_held = self.state.outcome.is_some()
            || self.state.rules.is_talking() && gait != Gait::Following;
        !is_held && self.at(who).is_standing() && self.at(who).cell == cell
    }

    /// Ends a walk that a rule has broken off, in a cell of the walker's own. It returns false.
    fn stop_short(&mut self, who: ActorId) -> bool {
        let cell = self.at(who).cell;
        if self.actors().filter(|it| it.is_on_board() && it.cell == cell).count() > 1 {
            self.put_near(who, cell);
        }
        false
    }

    /// Lets one of the party find what is where it stands.
    pub(super) fn arrive(&mut self, who: ActorId) {
        let cell = self.at(who).cell;
        self.look(who);
        self.make_noise(cell);
        if self.at(who).team == Team::Hero {
            self.read_room(cell, false);
            self.pick_up(who);
            self.free_captives(who);
            self.review_tasks();
        }
    }

    /// Brings the party up behind `leader`: in its own footsteps, where those are known to be safe.
    fn gather(&mut self, leader: ActorId, trail: &[Cell]) {
        let foes = self.foes().map(|foe| foe.cell);
        let traps = self.traps().filter(|trap| trap.is_armed).map(|trap| trap.cell);
        let barred: Vec<_> = foes.chain(traps).collect();
        let head = self.at(leader).cell;
        let near = DistanceMap::new(&self.board, &[head], GATHERING, barred.clone(), |_, _| false);
        let behind = trail.iter().rev().filter(|cell| !barred.contains(cell));
        // With too few footsteps for all, the rest keep to where the party stood, and not ahead.
        let held =
            near.cells().iter().filter(|&&cell| self.party_members().any(|it| it.cell == cell));
        let places = behind.take(GATHERING as usize).chain(held).chain(near.cells());
        let places: Vec<_> = places.copied().collect();
        for who in self.party_ids().into_iter().filter(|&id| id != leader) {
            let actor = self.at(who);
            let is_free = |cell: &&Cell| self.actor_at(**cell).is_none_or(|it| it.id == who);
            let Some(&place) = places.iter().find(is_free) else { return };
            let way = |is_wary| self.way(actor, u32::MAX, is_wary, |cell| cell == place);
            let path = way(true).or_else(|| way(false)).unwrap_or_default();
            self.walk(who, &path, Gait::Following);
        }
    }

    pub(super) fn open_door(&mut self, who: ActorId, cell: Cell, side: Direction) {
        if !self.has_closed_door(cell, side) {
            return;
        }
        // The door may be on the map's border, and named from beyond it.
        let named = Side { cell, direction: side };
        let across = side_across(self.level.grid(), named).filter(|_| self.at(who).cell != cell);
        let edge = across.unwrap_or(named);
        let (cell, side) = edge.into();
        let doors = self.level.closed_doors(edge);
        if self.at(who).is_monster() {
            self.open_and_reveal(who, edge, Tone::Bad, "smashes a door");
            return self.run_rules(None, |it| doors.iter().for_each(|&door| it.opened(door)));
        }
        if let Some(key) = self.missing_key(cell, side) {
            self.use_doors(who, &doors);
            if self.has_closed_door(cell, side) && !self.state.rules.is_talking() {
                self.say(Tone::Plain, Refusal::lacking(key).to_string());
            }
            return;
        }
        let deed = match self.board.info(cell).locks & bit(side) {
            0 => "opens a door",
            _ => "unlocks a door",
        };
        self.at_mut(who).facing = side;
        self.open_and_reveal(who, edge, Tone::Plain, deed);
        self.run_rules(Some(who), |it| doors.iter().for_each(|&door| it.opened(door)));
        self.use_doors(who, &doors);
    }

    /// Opens the door on `edge`, tells of it, and reveals what is behind it.
    fn open_and_reveal(&mut self, who: ActorId, edge: Side, tone: Tone, deed: &str) {
        self.set_door_open(edge);
        self.state.opened_doors.push(edge);
        self.events.push(Event::DoorOpened { who, cell: edge.cell, side: edge.direction });
        self.say_of(who, tone, deed);
        self.party_looks();
    }

    fn use_doors(&mut self, who: ActorId, doors: &[ElementId]) {
        self.run_rules(Some(who), |it| doors.iter().for_each(|&door| it.use_element(door)));
    }

    pub(super) fn set_door_open(&mut self, edge: Side) {
        self.level.open_doors(edge);
        self.map_changed(edge.cell);
    }

    pub(super) fn free_captives(&mut self, hero: ActorId) {
        let (grid, from) = (self.level.grid(), self.at(hero).cell);
        let bound = self.actors().filter(|it| it.status == Status::Bound);
        let near: Vec<_> =
            bound.filter(|it| is_in_reach(grid, from, it.cell)).map(|it| it.id).collect();
        for captive in near {
            self.at_mut(captive).status = Status::Standing;
            self.events.push(Event::Freed(captive));
            self.say_of(captive, Tone::Good, "is free, and joins the party");
            let (cell, loot) =
                (self.at(captive).cell, std::mem::take(&mut self.at_mut(captive).loot));
            self.collect(hero, cell, loot);
            self.look(captive);
        }
    }
}

/// Whether `event` has the designer's words.
fn is_said(event: &Event) -> bool {
    matches!(event, Event::Told { .. } | Event::Rule(world::Event::Said { .. }))
}
