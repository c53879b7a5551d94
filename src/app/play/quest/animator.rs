//! The quest as it is shown. The rules settle a whole command at once, so this lags behind them
//! and animates their events one after another.

use std::collections::BTreeMap;

use super::threats::ThreatView;
use super::timing::{IMPACT_SECONDS, actor_of, march_step, sound_of, timing};
use crate::app::sound::{Sound, Sounds};
use crate::dungeon::Dungeon;
use crate::game::quest::{Actor, ActorId, Conditions, Event, KnownTrap, LogEntry, Quest};
use crate::game::quest::{QuestTask, Status, Team, Turn};
use crate::grid::{Cell, Direction, Kind};
use crate::render::Point;
use crate::sight::{Discovery, Visibility, field_of_view};
use crate::world::{self, facing_between};

/// How far round a walker remembered ground lights up again.
const RELIGHT_RADIUS: u8 = 4;

/// A figure, as far as it has been shown.
pub struct ActorView {
    pub id: ActorId,
    pub team: Team,
    pub kind: Kind,
    pub cell: Cell,
    pub facing: Direction,
    pub body: u32,
    pub status: Status,
    pub conditions: Conditions,
    /// As in [`Actor`].
    pub phase: usize,
    pub is_braced: bool,
    pub is_hiding: bool,
}

/// An event, and when it is shown.
struct TimedEvent {
    event: Event,
    start: f32,
    length: f32,
    has_begun: bool,
    /// Until it has been heard.
    sound: Option<Sound>,
}

pub struct EventAnimator {
    pub dungeon: Dungeon,
    pub discovery: Discovery,
    pub actor_views: Vec<ActorView>,
    pub traps: Vec<KnownTrap>,
    pub threats: Vec<ThreatView>,
    pub log: Vec<LogEntry>,
    pub tasks: Vec<QuestTask>,
    pub gold: u32,
    pub turn: Turn,
    pub is_calm: bool,
    /// The designer's words that have not been put away yet.
    pub told: Vec<String>,
    /// What rules have done, until the screen has told of it.
    pub heard: Vec<world::Event>,
    /// Who did the last thing that was shown.
    pub last_actor: Option<ActorId>,
    /// Who began what is being shown: in a march, the leader.
    pub protagonist: Option<ActorId>,
    pub sounds: Sounds,
    timeline: Vec<TimedEvent>,
    /// In seconds.
    pub now: f32,
    /// When the last event gives way to the next. Its sparks and words may last longer.
    end: f32,
    is_behind: bool,
}

impl ActorView {
    fn of(actor: &Actor, quest: &Quest) -> Self {
        let &Actor { id, team, cell, facing, body, status, conditions, phase, is_braced, .. } =
            actor;
        let kind = quest.dungeon().catalog().kind(&actor.sheet.creature.look);
        let is_hiding = quest.is_hiding(id);
        Self { id, team, kind, cell, facing, body, status, conditions, phase, is_braced, is_hiding }
    }

    pub fn is_on_board(&self) -> bool {
        matches!(self.status, Status::Standing | Status::Bound)
    }
}

impl EventAnimator {
    pub fn new(quest: &Quest) -> Self {
        let dungeon = quest.dungeon().clone();
        let mut animator = Self {
            discovery: Discovery::new(dungeon.grid().size()),
            dungeon,
            actor_views: Vec::new(),
            traps: Vec::new(),
            threats: Vec::new(),
            log: Vec::new(),
            tasks: Vec::new(),
            gold: 0,
            turn: Turn::Heroes,
            is_calm: true,
            told: Vec::new(),
            heard: Vec::new(),
            last_actor: None,
            protagonist: None,
            sounds: Sounds::new(),
            timeline: Vec::new(),
            now: 0.0,
            end: 0.0,
            is_behind: true,
        };
        animator.advance(0.0, quest);
        animator
    }

    /// Whether all that has happened has been shown.
    pub fn is_idle(&self) -> bool {
        !self.is_behind
    }

    pub fn actor_view(&self, id: ActorId) -> Option<&ActorView> {
        self.actor_views.iter().find(|it| it.id == id)
    }

    pub fn on_board(&self) -> impl Iterator<Item = &ActorView> {
        self.actor_views.iter().filter(|it| it.is_on_board())
    }

    /// The point that is `height` over the floor of `cell`.
    pub fn above(&self, cell: Cell, height: f32) -> Point {
        Point::above(cell, self.dungeon.grid().floor_height(cell) as f32 + height)
    }

    /// The events that are being shown, each with its age in seconds and as a share of its length.
    pub fn playing(&self) -> impl DoubleEndedIterator<Item = (&Event, f32, f32)> {
        let begun = self.timeline.iter().filter(|timed| timed.has_begun);
        begun.map(|timed| {
            (&timed.event, self.now - timed.start, (self.now - timed.start) / timed.length)
        })
    }

    /// Lines `events` up after those that are waiting.
    pub fn queue(&mut self, events: Vec<Event>) {
        self.is_behind |= !events.is_empty();
        self.end = self.end.max(self.now);
        self.protagonist = events.iter().find_map(actor_of).or(self.protagonist);
        let march_step = march_step(&events);
        // In a march, each walker goes on from its own last step.
        let mut march: Option<(f32, BTreeMap<ActorId, f32>)> = None;
        for event in events {
            let (mut start, (mut hold, mut length)) = (self.end, timing(&event));
            match (&event, &mut march) {
                (Event::MarchBegan, _) => march = Some((start, BTreeMap::new())),
                (Event::MarchEnded, _) => march = None,
                (Event::Stepped { who, .. }, Some((began, walkers))) => {
                    let lag = walkers.len() as f32 * march_step / 2.0;
                    let next = walkers.entry(*who).or_insert(*began + lag);
                    (start, hold, length) = (*next, march_step, march_step);
                    *next += march_step;
                }
                _ => {}
            }
            self.end = self.end.max(start + hold);
            let sound = sound_of(&event);
            self.timeline.push(TimedEvent { event, start, length, has_begun: false, sound });
        }
    }

    pub fn advance(&mut self, seconds: f32, quest: &Quest) {
        self.now += seconds;
        let mut timeline = std::mem::take(&mut self.timeline);
        for timed in timeline.iter_mut().filter(|timed| !timed.has_begun) {
            if timed.start <= self.now {
                timed.has_begun = true;
                self.begin(&timed.event, quest);
            }
        }
        for timed in &mut timeline {
            let swing = if let Event::Struck { .. } = timed.event { IMPACT_SECONDS } else { 0.0 };
            self.sounds.extend(timed.sound.take_if(|_| timed.start + swing <= self.now));
        }
        timeline.retain(|timed| self.now < timed.start + timed.length);
        self.timeline = timeline;
        if self.is_behind && self.now >= self.end {
            self.is_behind = false;
            self.show_things(quest);
            quest.discover(&mut self.discovery);
            self.actor_views = quest.actors().map(|it| ActorView::of(it, quest)).collect();
            self.threats = quest.threats().map(ThreatView::of).collect();
            (self.log, self.tasks) = (quest.log().to_vec(), quest.tasks());
            (self.gold, self.turn, self.is_calm) = (quest.gold(), quest.turn(), quest.is_calm());
        }
    }

    fn show_things(&mut self, quest: &Quest) {
        (self.dungeon, self.traps) = (quest.dungeon().clone(), quest.traps().collect());
    }

    fn begin(&mut self, event: &Event, quest: &Quest) {
        use Event::*;
        match *event {
            Stepped { who, from, to } => {
                self.last_actor = Some(who);
                let facing = facing_between(self.dungeon.grid(), from, to);
                self.change(who, |it| it.facing = facing.unwrap_or(it.facing));
                self.change(who, |it| it.cell = to);
                let near = field_of_view(self.dungeon.grid(), to, RELIGHT_RADIUS).into_iter();
                let known = near.filter(|&cell| self.discovery.at(cell) != Visibility::Unseen);
                self.light(known.collect());
            }
            Teleported { who, to, .. } | Pushed { who, to, .. } | TakenBack { who, to, .. } => {
                self.change(who, |it| it.cell = to)
            }
            AbilityUsed { who, ref title, ref cells, ref effect } => {
                self.threats.retain(|it| (it.who, &it.title) != (who, title));
                self.last_actor = Some(who);
                let aim = cells.get(cells.len() / 2).filter(|_| effect.range().is_some());
                aim.into_iter().for_each(|&cell| self.face(who, cell));
            }
            Announced { who, .. } => {
                self.last_actor = Some(who);
                self.threats.extend(quest.threats().filter(|it| it.who == who).map(ThreatView::of));
            }
            Interrupted { who, .. } => self.threats.retain(|it| it.who != who),
            PhaseBegan { who, .. } => {
                self.change(who, |it| (it.phase, it.is_braced) = (it.phase + 1, true))
            }
            Affected { who, .. } | Absorbed { who, .. } => {
                let Some(actor) = quest.actor(who) else { return };
                self.change(who, |it| it.conditions = actor.conditions);
            }
            Rule(ref event) => self.heard.push(event.clone()),
            MapChanged => self.show_things(quest),
            Revealed(ref cells) => self.light(cells.clone()),
            Appeared { who, cell } => {
                let Some(actor) = quest.actor(who) else { return };
                let status =
                    if actor.team == Team::Captive { Status::Bound } else { Status::Standing };
                let (view, body) = (ActorView::of(actor, quest), actor.sheet.creature.body);
                self.actor_views.retain(|it| it.id != who);
                self.actor_views.push(ActorView { cell, status, body, ..view });
            }
            Struck { who, target, .. } | Cast { who, target, .. } => {
                let cells = [target, who].map(|id| self.actor_view(id).map(|it| it.cell));
                if let [Some(there), Some(here)] = cells {
                    self.face(target, here);
                    self.face(who, there);
                }
            }
            Wounded { who, body, .. } | Healed { who, body, .. } => {
                self.change(who, |it| it.body = body)
            }
            Fell { who, .. } => {
                self.threats.retain(|it| it.who != who);
                self.change(who, |it| it.status = Status::Fallen);
            }
            Left(who) => self.change(who, |it| it.status = Status::Left),
            TurnPassed(turn) => self.turn = turn,
            TaskDone(index) => self.tasks[index].is_done = true,
            Told { ref text, .. } => self.told.push(text.clone()),
            Logged(ref entry) => self.log.push(entry.clone()),
            DoorOpened { .. } | ChestOpened { .. } | SecretFound { .. } | TrapFound(_) => {
                self.show_things(quest)
            }
            TrapSprung { .. } | TrapDisarmed { .. } | GoldFound { .. } | ItemFound { .. } => {
                self.show_things(quest)
            }
            _ => {}
        }
    }

    fn light(&mut self, mut cells: Vec<Cell>) {
        cells.extend(self.discovery.view());
        self.discovery.look(cells);
    }

    fn change(&mut self, who: ActorId, change: impl FnOnce(&mut ActorView)) {
        self.actor_views.iter_mut().find(|it| it.id == who).map(change);
    }

    fn face(&mut self, who: ActorId, target: Cell) {
        self.last_actor = Some(who);
        self.change(who, |it| it.facing = it.cell.facing(target).unwrap_or(it.facing));
    }
}
