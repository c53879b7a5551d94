//! One trial of a move, and all that follows from it. It mirrors `triggers`, over variables.

use super::super::effects::{Hero, settle};
use super::Spot;
use super::board::TrialBoard;
use super::model::{Move, Situation, WalkModel};
use super::regions::CellExit;
use crate::dungeon::{PlayStep, Trigger};
use crate::game::Outcome;
use crate::grid::{Cell, Destination, Direction, Side, Trait};
use crate::path::{can_stand, step_to, steps_from};
use crate::world::{
    Conversation, Effect, ElementId, Event, Fact, Facts, Interaction, Interpreter, LevelChange,
    LevelVariable, Successor, Touch, Trial, TrialFacts, Variable, Walker, side_across, stairs_at,
};

pub(super) struct TrialTurn<'a, 'w> {
    model: &'a mut WalkModel<'w>,
    trial: &'a mut Trial,
    at: Spot,
    /// The cell that rules last saw the hero in.
    standing: Option<Cell>,
    has_moved: bool,
    conversation: Option<Conversation>,
    effects: Vec<Effect>,
    outcome: Option<Outcome>,
}

impl<'a, 'w> TrialTurn<'a, 'w> {
    pub fn new(
        model: &'a mut WalkModel<'w>,
        trial: &'a mut Trial,
        from: Option<Situation>,
        at: Spot,
    ) -> Self {
        let (standing, conversation) = (from.map(|_| at.cell), from.and_then(|it| it.conversation));
        Self {
            model,
            trial,
            at,
            standing,
            has_moved: false,
            conversation,
            effects: Vec::new(),
            outcome: None,
        }
    }

    pub fn play(mut self, action: &mut Move) -> Option<Successor<Option<Situation>>> {
        match (&action.step, action.exit) {
            (_, Some(exit)) => {
                let to = self.step(exit)?;
                action.step = Some(PlayStep::Walk(to));
                self.arrive(to);
            }
            (Some(PlayStep::Use(place)), _) => self.use_element(ElementId::designed_at(*place))?,
            (Some(PlayStep::TakeStairs), _) => self.take_stairs()?,
            (Some(PlayStep::Answer(choice)), _) => {
                self.rules(|it| it.answer(*choice)).then_some(())?
            }
            (Some(PlayStep::Wait(trigger)), _) => self.wait(trigger)?,
            _ => self.put(self.at.cell),
        }
        action.hurts = self.effects.iter().any(|it| matches!(it, Effect::Hurt(1..)));
        settle(&mut self);
        action.arrival = self.has_moved.then_some(self.at);
        let (Spot { level, cell }, conversation) = (self.at, self.conversation);
        Some(match self.outcome {
            Some(Outcome::Won) => Successor::Won,
            Some(_) => Successor::Lost,
            None => Successor::Node(Some(Situation {
                level,
                region: self.model.board(level)?.region(cell),
                conversation,
            })),
        })
    }

    fn with<T>(
        &mut self,
        work: impl FnOnce(&mut TrialBoard, &mut TrialFacts, &mut Walker) -> T,
    ) -> T {
        let board =
            self.model.board(self.at.level).expect("the hero only goes to levels with a floor");
        let (book, level) = (board.book.clone(), self.at.level);
        let (effects, conversation) = (&mut self.effects, &mut self.conversation);
        let mut facts = TrialFacts { trial: self.trial, level, book: &book, effects, conversation };
        work(board, &mut facts, &mut Walker::default())
    }

    fn rules<T>(&mut self, work: impl FnOnce(&mut Interpreter<TrialFacts>) -> T) -> T {
        self.with(|_, facts, _| work(&mut Interpreter::new(facts.book, facts)))
    }

    fn marked(&self, mark: LevelVariable) -> Variable {
        Variable::OfLevel(self.at.level, mark)
    }

    fn step(&mut self, exit: CellExit) -> Option<Cell> {
        let cell = self.at.cell;
        self.with(|board, facts, walker| match exit {
            CellExit::Side(direction) => {
                let side = Side { cell, direction };
                board.set_step(side, facts, walker);
                let (to, _) = step_to(board.grid(), walker, cell, direction)?;
                (!board.needs_opening(side)).then_some(to)
            }
            CellExit::Climb(to) => {
                board.set_cell(cell, facts, walker);
                steps_from(board.grid(), walker, cell).any(|it| it.0 == to).then_some(to)
            }
        })
    }

    fn use_element(&mut self, id: ElementId) -> Option<()> {
        let cell = self.at.cell;
        let touches = self.with(|board, facts, walker| {
            board.set(id, facts, walker);
            board.level.place(id)?;
            for side in Side::all(cell) {
                if board.faces(id, side) {
                    board.set_step(side, facts, walker);
                }
            }
            let stances =
                walker.stances(board.grid(), board.level.place(id)?, board.book.is_used(id));
            let stance = stances.into_iter().find(|it| it.cell == cell)?;
            Some(interact(board, facts, walker, Vec::new(), |it| it.handle(id, stance)))
        });
        self.tell_rules(touches?);
        Some(())
    }

    fn wait(&mut self, trigger: &Trigger) -> Option<()> {
        match trigger {
            Trigger::HeroDied => self.effects.push(Effect::Hurt(u32::MAX)),
            Trigger::Timer(name) => {
                let runs = self.marked(LevelVariable::TimerRuns(name.clone()));
                self.trial.read(runs.clone()).then_some(())?;
                self.trial.write(runs, false);
                self.fire(trigger.clone());
            }
            _ => self.fire(trigger.clone()),
        }
        Some(())
    }

    fn take_stairs(&mut self) -> Option<()> {
        let cell = self.at.cell;
        let destination = self.with(|board, facts, walker| {
            board.set_cell(cell, facts, walker);
            stairs_at(board.grid(), cell)?.properties().leads_to.clone()
        });
        self.go_to(destination?);
        Some(())
    }

    /// `cell` if it is free, or else a free neighbour.
    fn landing(&mut self, cell: Cell, front: Direction) -> Option<Cell> {
        self.with(|board, facts, walker| {
            board.set_cell(cell, facts, walker);
            if !can_stand(board.grid(), walker, cell) {
                Side::all(cell).into_iter().for_each(|side| board.set_step(side, facts, walker));
                walker.secrets.clear();
            }
            walker.landing(board.grid(), cell, front)
        })
    }

    fn landing_at(&mut self, marker: Option<&str>) -> Option<Cell> {
        let board = self.model.board(self.at.level)?;
        let Some(marker) = marker else { return Some(board.start) };
        let id = *board.ids.get(marker)?;
        let front = self.with(|board, facts, walker| {
            if board.book.can_hide(id) {
                board.set(id, facts, walker);
            }
            Some(board.level.element(id)?.facing_in(id.zone))
        });
        self.landing(id.cell, front?)
    }

    fn put(&mut self, cell: Cell) {
        let started = self.marked(LevelVariable::Started);
        if self.with(|board, _, _| board.book.waits_for(&Trigger::Started))
            && !self.trial.read(started.clone())
        {
            self.trial.write(started, true);
            self.fire(Trigger::Started);
        }
        self.arrive(cell);
    }

    fn arrive(&mut self, cell: Cell) {
        (self.at.cell, self.has_moved) = (cell, true);
        let from = self.standing.replace(cell);
        if from == Some(cell) {
            return;
        }
        let touches = self.with(|board, facts, walker| {
            let (mut known, level) = (Vec::new(), facts.level);
            for id in Vec::from_iter(board.underfoot(cell)) {
                board.set(id, facts, walker);
                let is_trap = board.level.element(id).is_some_and(|it| it.has(Trait::Trap));
                let has_sprung = is_trap
                    && facts.trial.read(Variable::OfLevel(level, LevelVariable::UsedUp(id)));
                known.extend(has_sprung.then_some(LevelChange::TrapSprung(id)));
            }
            for side in Side::all(cell) {
                let is_notable = board.has_notable_secret(side);
                if is_notable {
                    board.set_step(side, facts, walker);
                }
                let is_found =
                    !is_notable || facts.trial.read(Variable::OfLevel(level, found(board, side)));
                known.extend(is_found.then_some(LevelChange::SecretFound(side)));
            }
            interact(board, facts, walker, known, |it| {
                it.enter(cell);
                it.spring_traps(cell);
            })
        });
        self.tell_rules(touches);
        self.rules(|it| it.moved(from, Some(cell)));
    }

    fn tell_rules(&mut self, touches: Vec<Touch>) {
        for touch in touches {
            match touch {
                Touch::Opened(id) => self.rules(|it| it.opened(id)),
                Touch::Taken(id) => self.rules(|it| it.taken(id)),
                Touch::Used(id) => {
                    let is_switch = self.with(|board, _, _| board.book.is_watched_switch(id));
                    self.rules(|it| it.use_element(id, is_switch));
                }
                Touch::Sprang(id) => {
                    let walk = self.model.walk;
                    let trap = walk
                        .designed(self.at.level)
                        .and_then(|it| Some(it.fields_of(it.grid().element(id.designed())?)));
                    self.effects.extend(trap.map(|it| Effect::Hurt(walk.setup.config.damage(it))));
                }
            }
        }
    }

    fn wound_bits(&self) -> std::ops::Range<u8> {
        0..self.most_health().ilog2() as u8 + 1
    }
}

/// That the secret door on `side` has been found, from either of its sides.
fn found(board: &TrialBoard, side: Side) -> LevelVariable {
    LevelVariable::SecretFound(
        side_across(board.grid(), side).map_or(side, |other| other.min(side)),
    )
}

/// Lets the hero `act` on the board after the changes that are `known`, and notes what it does.
fn interact(
    board: &mut TrialBoard,
    facts: &mut TrialFacts,
    walker: &mut Walker,
    mut known: Vec<LevelChange>,
    act: impl FnOnce(&mut Interaction),
) -> Vec<Touch> {
    let (before, mut events, mut touches) = (known.len(), Vec::new(), Vec::new());
    let (level, keys) = (&mut board.level, &mut walker.keys);
    act(&mut Interaction {
        level,
        keys,
        changes: &mut known,
        events: &mut events,
        touches: &mut touches,
    });
    for change in &known[before..] {
        let mark = match *change {
            LevelChange::ChestOpened(id) | LevelChange::TrapSprung(id) => LevelVariable::UsedUp(id),
            LevelChange::SecretFound(side) => found(board, side),
            LevelChange::DoorOpened(_) | LevelChange::Taken(_) => continue,
        };
        facts.trial.write(Variable::OfLevel(facts.level, mark), true);
    }
    for event in &events {
        if let Event::KeyTaken { key } = event {
            facts.set(Fact::Has(key), true);
        }
    }
    touches
}

impl Hero for TrialTurn<'_, '_> {
    fn effects(&mut self) -> &mut Vec<Effect> {
        &mut self.effects
    }

    fn fire(&mut self, trigger: Trigger) {
        self.rules(|it| it.fire(trigger));
    }

    fn most_health(&self) -> u32 {
        self.model.walk.setup.config.health()
    }

    fn wounds(&mut self) -> u32 {
        self.wound_bits().map(|bit| u32::from(self.trial.read(Variable::Wounds(bit))) << bit).sum()
    }

    fn set_wounds(&mut self, wounds: u32) {
        self.wound_bits()
            .for_each(|bit| self.trial.write(Variable::Wounds(bit), wounds >> bit & 1 == 1));
    }

    fn teleport(&mut self, name: &str) {
        let spot = self.with(|board, _, _| board.book.spot(name));
        if let Some(cell) = spot.and_then(|(cell, front)| self.landing(cell, front)) {
            self.put(cell);
        }
    }

    fn go_to(&mut self, Destination { file, marker }: Destination) -> bool {
        let (here, levels) = (self.at.level, &self.model.walk.setup.levels);
        let Some(there) = file.map_or(Some(here), |file| levels.known_link(here, &file)) else {
            return false;
        };
        self.at.level = there;
        let Some(cell) = self.landing_at(marker.as_deref()) else {
            self.at.level = here;
            return false;
        };
        if there != here {
            (self.conversation, self.standing) = (None, None);
        }
        self.put(cell);
        there != here
    }

    fn spawn(&mut self, _: ElementId) {}

    fn end(&mut self, outcome: Outcome) {
        self.outcome.get_or_insert(outcome);
    }

    fn report_chain(&mut self) {
        let zone = self.with(|board, _, _| {
            board.book.triggers().find(|it| matches!(it, Trigger::Entered(_))).cloned()
        });
        self.trial.endless.get_or_insert(zone.unwrap_or(Trigger::Started));
    }
}
