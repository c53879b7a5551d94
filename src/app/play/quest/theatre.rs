//! The quest as it is shown. The rules settle a whole command at once, so this lags behind them
//! and acts out their events one after another.

use std::collections::BTreeMap;

use crate::app::sound::{Sound, Sounds};
use crate::dungeon::Dungeon;
use crate::game::quest::{
    Actor, ActorId, Entry, Event, KnownTrap, Quest, Side, Status, Task, Turn,
};
use crate::grid::{Cell, Direction, Kind};
use crate::sight::{Discovery, Visibility, field_of_view};

const STEP_SECONDS: f32 = 0.14;
/// A long march is quickened to take about this long, down to [`QUICKEST_STEP`].
const MARCH_SECONDS: f32 = 1.6;
const QUICKEST_STEP: f32 = 0.045;
/// When a blow lands and its dice come to rest.
pub const IMPACT_SECONDS: f32 = 0.35;
/// How far round a walker remembered ground lights up again.
const GLIMPSE: u8 = 4;

/// A figure, as far as it has been shown.
pub struct Puppet {
    pub id: ActorId,
    pub side: Side,
    pub kind: Kind,
    pub cell: Cell,
    pub facing: Direction,
    pub body: u32,
    pub status: Status,
}

/// An event, and when it is shown.
pub struct Cue {
    pub event: Event,
    start: f32,
    length: f32,
    has_begun: bool,
    /// Until it has been heard.
    sound: Option<Sound>,
}

pub struct Theatre {
    pub dungeon: Dungeon,
    pub discovery: Discovery,
    pub puppets: Vec<Puppet>,
    pub traps: Vec<KnownTrap>,
    pub log: Vec<Entry>,
    pub tasks: Vec<Task>,
    pub gold: u32,
    pub turn: Turn,
    /// The designer's words that have not been put away yet.
    pub told: Vec<String>,
    /// Who did the last thing that was shown.
    pub star: Option<ActorId>,
    pub sounds: Sounds,
    cues: Vec<Cue>,
    now: f32,
    /// When the last cue gives way to the next. Its sparks and words may last longer.
    end: f32,
    is_behind: bool,
}

impl Puppet {
    fn of(actor: &Actor, dungeon: &Dungeon) -> Self {
        let &Actor { id, side, cell, facing, body, status, .. } = actor;
        let kind = dungeon.catalog().kind(&actor.sheet.creature.look);
        Self { id, side, kind, cell, facing, body, status }
    }

    pub fn is_on_board(&self) -> bool {
        matches!(self.status, Status::Standing | Status::Bound)
    }
}

impl Theatre {
    pub fn new(quest: &Quest) -> Self {
        let dungeon = quest.dungeon().clone();
        let mut theatre = Self {
            discovery: Discovery::new(dungeon.grid().size()),
            dungeon,
            puppets: Vec::new(),
            traps: Vec::new(),
            log: Vec::new(),
            tasks: Vec::new(),
            gold: 0,
            turn: Turn::Heroes,
            told: Vec::new(),
            star: None,
            sounds: Sounds::new(),
            cues: Vec::new(),
            now: 0.0,
            end: 0.0,
            is_behind: true,
        };
        theatre.advance(0.0, quest);
        theatre
    }

    /// Whether all that has happened has been shown.
    pub fn is_idle(&self) -> bool {
        !self.is_behind
    }

    pub fn puppet(&self, id: ActorId) -> Option<&Puppet> {
        self.puppets.iter().find(|it| it.id == id)
    }

    /// The events that are being shown, each with its age in seconds and as a share of its length.
    pub fn playing(&self) -> impl DoubleEndedIterator<Item = (&Event, f32, f32)> {
        let begun = self.cues.iter().filter(|cue| cue.has_begun);
        begun.map(|cue| (&cue.event, self.now - cue.start, (self.now - cue.start) / cue.length))
    }

    /// Lines `events` up after those that are waiting.
    pub fn queue(&mut self, events: Vec<Event>) {
        self.is_behind |= !events.is_empty();
        self.end = self.end.max(self.now);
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
            let sound = Sound::of_quest(&event);
            self.cues.push(Cue { event, start, length, has_begun: false, sound });
        }
    }

    pub fn advance(&mut self, seconds: f32, quest: &Quest) {
        self.now += seconds;
        let mut cues = std::mem::take(&mut self.cues);
        for cue in cues.iter_mut().filter(|cue| !cue.has_begun) {
            if cue.start <= self.now {
                cue.has_begun = true;
                self.begin(&cue.event, quest);
            }
        }
        for cue in &mut cues {
            let swing = if let Event::Struck { .. } = cue.event { IMPACT_SECONDS } else { 0.0 };
            self.sounds.extend(cue.sound.take_if(|_| cue.start + swing <= self.now));
        }
        cues.retain(|cue| self.now < cue.start + cue.length);
        self.cues = cues;
        if self.is_behind && self.now >= self.end {
            self.is_behind = false;
            self.show_things(quest);
            quest.discover(&mut self.discovery);
            self.puppets = quest.actors().map(|it| Puppet::of(it, &self.dungeon)).collect();
            (self.log, self.tasks) = (quest.log().to_vec(), quest.tasks());
            (self.gold, self.turn) = (quest.gold(), quest.turn());
        }
    }

    fn show_things(&mut self, quest: &Quest) {
        (self.dungeon, self.traps) = (quest.dungeon().clone(), quest.traps().collect());
    }

    fn begin(&mut self, event: &Event, quest: &Quest) {
        use Event::*;
        match *event {
            Stepped { who, to, .. } => {
                self.face(who, to);
                self.change(who, |it| it.cell = to);
                let near = field_of_view(self.dungeon.grid(), to, GLIMPSE).into_iter();
                let known = near.filter(|&cell| self.discovery.at(cell) != Visibility::Unseen);
                self.light(known.collect());
            }
            Revealed(ref cells) => self.light(cells.clone()),
            Appeared { who, cell } => {
                let Some(actor) = quest.actor(who) else { return };
                let status =
                    if actor.side == Side::Captive { Status::Bound } else { Status::Standing };
                let puppet = Puppet::of(actor, &self.dungeon);
                self.puppets.retain(|it| it.id != who);
                self.puppets.push(Puppet {
                    cell,
                    status,
                    body: actor.sheet.creature.body,
                    ..puppet
                });
            }
            Struck { who, target, .. } | Cast { who, target, .. } => {
                let cells = [target, who].map(|id| self.puppet(id).map(|it| it.cell));
                if let [Some(there), Some(here)] = cells {
                    self.face(target, here);
                    self.face(who, there);
                }
            }
            Wounded { who, body, .. } | Healed { who, body, .. } => {
                self.change(who, |it| it.body = body)
            }
            Fell { who, .. } => self.change(who, |it| it.status = Status::Fallen),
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

    fn change(&mut self, who: ActorId, change: impl FnOnce(&mut Puppet)) {
        self.puppets.iter_mut().find(|it| it.id == who).map(change);
    }

    fn face(&mut self, who: ActorId, target: Cell) {
        self.star = Some(who);
        self.change(who, |it| it.facing = it.cell.facing(target).unwrap_or(it.facing));
    }
}

/// For how many seconds an event holds up the next, and for how many it is seen.
fn timing(event: &Event) -> (f32, f32) {
    use Event::*;
    match event {
        Stepped { .. } => (STEP_SECONDS, STEP_SECONDS),
        Struck { damage: 0, .. } => (IMPACT_SECONDS + 0.7, 3.5),
        Struck { .. } => (IMPACT_SECONDS, 3.5),
        TrapSprung { .. } => (IMPACT_SECONDS + 0.2, 3.5),
        Wounded { .. } | Healed { .. } => (0.6, 1.3),
        Cast { .. } => (0.6, 1.4),
        Fell { .. } | Searched { .. } => (0.4, 1.2),
        Appeared { .. } => (0.15, 1.0),
        DoorOpened { .. } | ChestOpened { .. } | Left(_) => (0.2, 0.8),
        GoldFound { .. } | ItemFound { .. } | KeyFound { .. } | Drank { .. } => (0.45, 1.8),
        TrapFound(_) | TrapDisarmed { .. } | SecretFound { .. } | Freed(_) => (0.3, 1.8),
        TaskDone(_) => (0.3, 3.0),
        _ => (0.0, 0.0),
    }
}

fn march_step(events: &[Event]) -> f32 {
    let mut steps = BTreeMap::<ActorId, u16>::new();
    for event in events {
        if let Event::Stepped { who, .. } = event {
            *steps.entry(*who).or_default() += 1;
        }
    }
    let most = steps.into_values().max().unwrap_or(1);
    (MARCH_SECONDS / f32::from(most)).clamp(QUICKEST_STEP, STEP_SECONDS)
}
