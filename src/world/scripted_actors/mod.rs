//! The figures that follow a [`Script`]. Where they are and what they have fired follows from the
//! tick alone, so they add nothing to a game's state.

mod storeys;

use self::storeys::Storeys;
use super::{Figure, Level, Position, Role, interval_ticks};
use crate::grid::{Cell, Colour, Direction, Grid, Move, Script, Size, Trait, Zone};
use crate::random::scramble;

/// In thousandths of a cell a second, which is a tick's progress.
const SHOT_SPEED: u64 = 7000;
const SHOT_TICKS: u64 = 66;
/// How long a shot that has struck something is still told of.
const SPARK_TICKS: u64 = 20;
const LEAST_INTERVAL: u64 = 12;
const STEP: u64 = Position::STEP as u64;

#[derive(Clone, Debug)]
pub(crate) struct ScriptedActors {
    all: Vec<ScriptedActor>,
    size: Size,
}

#[derive(Clone, Debug)]
struct ScriptedActor {
    /// As the designer placed it.
    figure: Figure,
    script: Script,
    storeys: Storeys,
}

/// A shot in the air, or the sparks where it has struck.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ScriptedShot {
    pub position: Position,
    pub colour: Colour,
    pub is_high: bool,
    /// How far its sparks have faded, from 0 to 1.
    pub spent: Option<f32>,
}

impl ScriptedActors {
    /// Takes them off the map of `level`.
    pub fn lift(level: &mut Level) -> Self {
        let figures = level.take_figures(|it| it.properties().actor_script.is_some());
        let all = figures.iter().filter_map(|(place, element)| {
            let script = element.properties().actor_script.clone()?;
            let figure = Figure::standing(level.grid(), *place, element);
            Some(ScriptedActor {
                storeys: Storeys::of(level.grid(), &figure, &script),
                figure,
                script,
            })
        });
        Self { all: all.collect(), size: level.grid().size() }
    }

    pub fn figures(&self, tick: u64) -> impl Iterator<Item = Figure> {
        self.all.iter().map(move |actor| {
            let (position, facing) = actor.stance(tick, self.size);
            Figure { role: Role::Actor, position, facing, ..actor.figure.clone() }
        })
    }

    /// The shots at `tick`. The walls of `grid` stop them.
    pub fn shots(&self, grid: &Grid, tick: u64) -> impl Iterator<Item = ScriptedShot> {
        (0..).zip(&self.all).flat_map(move |(number, actor)| {
            let since = tick.saturating_sub(SHOT_TICKS + SPARK_TICKS);
            actor.firings(number, since, tick).filter_map(move |fired| {
                let (muzzle, way) = actor.stance(fired, self.size);
                let (position, spent) = flight(grid, muzzle, way, tick - fired)?;
                let (colour, is_high) = (actor.script.fire?.colour, actor.figure.flies);
                Some(ScriptedShot { position, colour, is_high, spent })
            })
        })
    }

    /// Whether anyone fires at `tick`, from a cell that `is_heard`.
    pub fn fire_at(&self, tick: u64, is_heard: impl Fn(Cell) -> bool) -> bool {
        (0..).zip(&self.all).any(|(number, actor)| {
            actor.firings(number, tick, tick).next().is_some()
                && is_heard(actor.stance(tick, self.size).0.cell())
        })
    }
}

fn length_of(moves: &[Move]) -> u64 {
    moves.iter().map(|one| interval_ticks(one.milliseconds)).sum()
}

fn steps_of(moves: &[Move]) -> u64 {
    moves.iter().map(|one| u64::from(one.cells)).sum()
}

impl ScriptedActor {
    fn stance(&self, tick: u64, size: Size) -> (Position, Direction) {
        let (entrance, repeated) = self.script.parts();
        let (entering, lap) = (length_of(entrance), length_of(repeated));
        let (mut cell, mut facing) = (self.figure.position.from, self.figure.facing);
        let (mut moves, mut left, mut steps) = (entrance, tick, 0);
        if tick >= entering && lap > 0 {
            cell = after_laps(cell, entrance, 1, size);
            cell = after_laps(cell, repeated, (tick - entering) / lap, size);
            (moves, left) = (repeated, (tick - entering) % lap);
            steps = steps_of(entrance) + (tick - entering) / lap * steps_of(repeated);
        }
        for one in moves {
            let length = interval_ticks(one.milliseconds);
            let gone = u64::from(one.cells) * STEP * left.min(length) / length;
            (cell, facing) = (size.wrapped(cell.steps(one.way, (gone / STEP) as i32)), one.way);
            steps += gone / STEP;
            cell = self.storeys.put(cell, steps);
            if left < length {
                let next = self.storeys.put(cell.step(facing), steps + 1);
                let to = if one.cells > 0 { next } else { cell };
                return (Position { from: cell, to, progress: (gone % STEP) as u32 }, facing);
            }
            left -= length;
        }
        (Position::at(cell), facing)
    }

    /// The ticks from `first` to `last` at which it fires: one in the later half of each interval.
    fn firings(&self, number: u64, first: u64, last: u64) -> impl Iterator<Item = u64> + use<> {
        let entering = length_of(self.script.parts().0);
        let intervals =
            self.script.fire.map(|it| interval_ticks(it.milliseconds).max(LEAST_INTERVAL));
        let all = intervals.into_iter().flat_map(move |interval| {
            let [first, last] = [first, last].map(|tick| tick.saturating_sub(entering) / interval);
            (first..=last).map(move |nth| {
                let early = scramble(scramble(number) ^ nth) % (interval / 2);
                entering + (nth + 1) * interval - 1 - early
            })
        });
        all.filter(move |tick| (first..=last).contains(tick))
    }
}

fn after_laps(start: Cell, moves: &[Move], laps: u64, size: Size) -> Cell {
    let whole = |cell: Cell, one: &Move| size.wrapped(cell.steps(one.way, one.cells.into()));
    let drift = moves.iter().fold(Cell::new(0, 0), whole);
    let times = |drift: i32, side: i32| drift * (laps % side as u64) as i32;
    size.wrapped(start.offset(times(drift.x, size.width()), times(drift.y, size.height())))
}

/// Where a shot is `age` ticks after it left `muzzle`, and how spent it is, unless it is gone.
fn flight(
    grid: &Grid,
    muzzle: Position,
    way: Direction,
    age: u64,
) -> Option<(Position, Option<f32>)> {
    let start = u64::from(muzzle.progress);
    let cell_at = |steps: u64| grid.size().wrapped(muzzle.from.steps(way, steps as i32));
    let is_stopped = |&steps: &u64| {
        grid.edge(cell_at(steps), way).stops_sight()
            || grid.block(cell_at(steps + 1)).traits(Zone::Center).has(Trait::BlocksSight)
    };
    let range = start + SHOT_TICKS * SHOT_SPEED;
    let wall = (0..range / STEP).find(is_stopped).map(|steps| steps * STEP + STEP * 2 / 5);
    let (end, flown) = (wall.unwrap_or(range).max(start), start + age * SHOT_SPEED);
    let spent = flown.checked_sub(end).map(|over| over as f32 / (SPARK_TICKS * SHOT_SPEED) as f32);
    let (from, progress) = (cell_at(flown.min(end) / STEP), (flown.min(end) % STEP) as u32);
    let position = Position { from, to: from.step(way), progress };
    spent.is_none_or(|spent| spent < 1.0).then_some((position, spent))
}

#[cfg(test)]
mod tests;
