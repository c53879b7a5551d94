//! Objectives, leaving, and how a quest ends.

use super::board::is_in_reach;
use super::features::{Feature, Knowledge};
use super::party::earn;
use super::{Actor, ActorId, Event, Quest, StartError, Status, Team, Tone};
use crate::catalog::title;
use crate::dungeon::{Action, Dungeon};
use crate::game::Outcome;
use crate::game::quest::data::{Goal, Objective};
use crate::grid::Cell;
use crate::world::{ElementId, FactReader};

/// A line of the quest log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct QuestTask {
    pub text: String,
    pub is_done: bool,
    /// Where it is to be done, once the heroes have seen that.
    pub cell: Option<Cell>,
}

/// An objective, with its target found.
#[derive(Clone, Debug)]
pub(super) struct ResolvedObjective {
    pub text: String,
    pub target: ObjectiveTarget,
}

#[derive(Clone, Debug)]
pub(super) enum ObjectiveTarget {
    Kill(Vec<ActorId>),
    /// A feature's place in the list.
    Fetch(usize),
    Reach(Vec<Cell>),
    Escort(ActorId),
    /// To set off a rule that wins.
    Win,
}

/// The objectives of `dungeon`. With no objectives, it is to win by its rules if they can, and else
/// to kill every monster.
pub(super) fn resolve(
    dungeon: &Dungeon,
    actors: &[Actor],
    features: &[Feature],
    faults: &mut Vec<StartError>,
) -> Vec<ResolvedObjective> {
    let objectives = &dungeon.quest().objectives;
    if objectives.is_empty() && dungeon.has_win() {
        let goal = dungeon.goals().iter().find(|it| it.done_if.is_empty());
        let text = goal.map_or("Find the way to win", |it| &it.text).to_owned();
        return vec![ResolvedObjective { text, target: ObjectiveTarget::Win }];
    }
    if objectives.is_empty() {
        let all: Vec<_> = actors.iter().filter(|it| it.is_monster()).map(|it| it.id).collect();
        faults.extend(all.is_empty().then_some(StartError::NothingToDo));
        let (text, target) = ("Kill every monster".to_owned(), ObjectiveTarget::Kill(all));
        return vec![ResolvedObjective { text, target }];
    }
    let resolved = |number, Objective { goal, target: id, text }: &Objective| {
        let (grid, verb) = (dungeon.grid(), goal.to_string());
        let found = grid.find_id(id).and_then(|place| Some((place, grid.element(place)?)));
        let (place, element) = found.ok_or(StartError::UnknownTarget { number, id: id.clone() })?;
        // No two figures share a cell.
        let figure = actors.iter().find(|it| it.cell == place.cell && goal.suits(element));
        let actor = |team| figure.filter(|it| it.team == team).map(|it| it.id);
        let is_target = |it: &Feature| it.id == ElementId::designed_at(place) && it.yields();
        let target = match goal {
            Goal::Kill => actor(Team::Monster).map(|id| ObjectiveTarget::Kill(vec![id])),
            Goal::Escort => actor(Team::Captive).map(ObjectiveTarget::Escort),
            Goal::Fetch => features.iter().position(is_target).map(ObjectiveTarget::Fetch),
            Goal::Reach => {
                Some(ObjectiveTarget::Reach(grid.whole(place).iter().map(|it| it.cell).collect()))
            }
        };
        let (kind, cell) = (element.kind().name().to_owned(), place.cell);
        let is_numbered = id.strip_prefix(&kind).is_some_and(|it| it.trim().parse::<u32>().is_ok());
        let name =
            if is_numbered { format!("the {}", title(&kind).to_lowercase()) } else { title(id) };
        let text = if text.is_empty() { format!("{verb} {name}") } else { text.clone() };
        let unfit = StartError::UnfitTarget { number, verb: verb.to_lowercase(), kind, cell };
        Ok(ResolvedObjective { text, target: target.ok_or(unfit)? })
    };
    let all = (1..).zip(objectives).map(|(number, objective)| resolved(number, objective));
    all.filter_map(|it| it.map_err(|fault| faults.push(fault)).ok()).collect()
}

impl Quest {
    /// The quest log: each objective, the dungeon's goals, and then leaving, unless the quest is
    /// won on the spot.
    pub fn tasks(&self) -> Vec<QuestTask> {
        let objectives = self.layout.objectives.iter().zip(&self.state.tasks);
        let tasks = objectives.map(|(resolved, &is_done)| {
            let cell = self.location_of(&resolved.target).filter(|_| !is_done);
            let is_done =
                is_done || self.is_won() && matches!(resolved.target, ObjectiveTarget::Win);
            QuestTask { text: resolved.text.clone(), is_done, cell }
        });
        let leaving = (!self.layout.exits.is_empty()).then(|| QuestTask {
            text: "Leave by the way out".to_owned(),
            is_done: self.is_won(),
            cell: self.exits().next().filter(|_| self.may_leave()),
        });
        tasks.chain(self.goals()).chain(leaving).collect()
    }

    /// The dungeon's goals that are listed by now, but for one that is an objective's text.
    fn goals(&self) -> impl Iterator<Item = QuestTask> {
        let (book, objectives) = (&self.layout.book, &self.layout.objectives);
        let goals = self.layout.original.goals().iter();
        goals.filter(|goal| !objectives.iter().any(|it| it.text == goal.text)).filter_map(
            move |goal| {
                let mut facts = self.facts();
                let is_done = if goal.done_if.is_empty() {
                    self.is_won()
                } else {
                    facts.all_hold(book, &goal.done_if)
                };
                let is_listed = is_done || facts.all_hold(book, &goal.shown_if);
                is_listed.then(|| QuestTask { text: goal.text.clone(), is_done, cell: None })
            },
        )
    }

    fn location_of(&self, target: &ObjectiveTarget) -> Option<Cell> {
        let cell_of =
            |&id: &ActorId| self.actor(id).filter(|it| it.is_on_board()).map(|it| it.cell);
        match *target {
            ObjectiveTarget::Kill(ref monsters) => monsters.iter().find_map(cell_of),
            ObjectiveTarget::Escort(captive) => cell_of(&captive),
            ObjectiveTarget::Fetch(index) => (self.state.features[index] == Knowledge::Known)
                .then(|| self.layout.features[index].cell()),
            ObjectiveTarget::Reach(ref cells) => {
                cells.iter().copied().find(|&cell| self.has_seen(cell))
            }
            ObjectiveTarget::Win => None,
        }
    }

    /// Whether every objective is met, so that the way out is open.
    pub fn may_leave(&self) -> bool {
        self.state.tasks.iter().all(|&is_done| is_done)
    }

    /// Whether an objective that is not met yet asks to reach `cell`.
    pub(super) fn is_to_reach(&self, cell: Cell) -> bool {
        let mut open = self.layout.objectives.iter().zip(&self.state.tasks).filter(|it| !it.1);
        open.any(
            |(it, _)| matches!(&it.target, ObjectiveTarget::Reach(cells) if cells.contains(&cell)),
        )
    }

    pub(super) fn can_leave_by(&self, cell: Cell) -> bool {
        self.may_leave() && self.layout.exits.contains(&cell)
    }

    /// Ticks off the objectives that are met now.
    pub(super) fn review_tasks(&mut self) {
        for index in 0..self.state.tasks.len() {
            let resolved = &self.layout.objectives[index];
            if !self.state.tasks[index] && self.is_met(&resolved.target) {
                let text = format!("Done: {}.", resolved.text.trim_end_matches('.'));
                self.state.tasks[index] = true;
                self.events.push(Event::TaskDone(index));
                self.say(Tone::Good, text);
            }
        }
    }

    fn is_met(&self, target: &ObjectiveTarget) -> bool {
        match *target {
            ObjectiveTarget::Kill(ref all) => all.iter().all(|&id| self.is_slain(self.at(id))),
            ObjectiveTarget::Win => false,
            ObjectiveTarget::Fetch(index) => self.state.features[index] == Knowledge::Spent,
            ObjectiveTarget::Escort(id) => {
                matches!(self.at(id).status, Status::Standing | Status::Left)
            }
            ObjectiveTarget::Reach(ref cells) => {
                self.heroes().filter(|it| it.is_standing()).any(|hero| {
                    cells.iter().any(|&cell| is_in_reach(self.level.grid(), hero.cell, cell))
                })
            }
        }
    }

    /// Whether a monster has fallen with all that it split into, or rules have it hidden for good.
    fn is_slain(&self, monster: &Actor) -> bool {
        let name = || monster.origin.and_then(|id| self.layout.book.name(id));
        let shows =
            |action: &Action| matches!(action, Action::Show(it) if Some(it.as_str()) == name());
        monster.status == Status::Fallen && self.summoned_by(monster.id).next().is_none()
            || self.is_kept_hidden(monster) && !self.layout.original.actions().any(shows)
    }

    /// Takes `who` out of the dungeon. While all is calm, the others go too.
    pub(super) fn leave(&mut self, who: ActorId) {
        if self.at(who).is_monster() || !self.at(who).is_standing() {
            return;
        }
        let is_calm = self.is_calm();
        for id in self.party_ids().into_iter().filter(|&id| is_calm || id == who) {
            self.at_mut(id).status = Status::Left;
            self.events.push(Event::Left(id));
            self.say_of(id, Tone::Good, "leaves");
        }
    }

    fn escorted(&self) -> impl Iterator<Item = &Actor> {
        self.layout.objectives.iter().filter_map(|resolved| match resolved.target {
            ObjectiveTarget::Escort(id) => Some(self.at(id)),
            _ => None,
        })
    }

    /// The captive whose death has lost the quest. One whom no objective names doesn't count.
    pub fn fallen_escort(&self) -> Option<&Actor> {
        self.escorted().find(|it| it.status == Status::Fallen)
    }

    pub(super) fn check_outcome(&mut self) {
        let heroes = |status| self.heroes().any(|hero| hero.status == status);
        let is_lost =
            self.fallen_escort().is_some() || !heroes(Status::Standing) && !heroes(Status::Left);
        let are_out = !heroes(Status::Standing) && self.escorted().all(|it| !it.is_standing());
        let is_won = self.may_leave() && (are_out || self.layout.exits.is_empty());
        if self.state.outcome.is_some() || !is_lost && !is_won {
            return;
        }
        self.end(if is_lost { Outcome::Lost } else { Outcome::Won });
    }

    pub(super) fn end(&mut self, outcome: Outcome) {
        if outcome == Outcome::Won {
            self.pay_reward();
            self.say(Tone::Good, "The quest is won.");
        } else {
            self.say(Tone::Bad, "The quest is lost.");
        }
        self.state.outcome = Some(outcome);
        self.events.push(Event::Ended(outcome));
    }

    fn pay_reward(&mut self) {
        let layout = self.layout.clone();
        let reward = &layout.original.quest().reward;
        self.state.gold = earn(self.state.gold, reward.gold);
        for item in reward.items.iter().filter_map(|name| layout.setup.config.item(name)) {
            let taker = self.heroes().min_by_key(|it| std::cmp::Reverse(it.sheet.value_of(item)));
            let id = taker.map_or(ActorId(0), |hero| hero.id);
            self.at_mut(id).sheet.receive(item.clone());
        }
    }
}
