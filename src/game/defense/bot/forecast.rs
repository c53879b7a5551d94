//! The bot's guess at how the next waves would fare against a set of towers.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::threat::{Dealt, Threat, WHOLE};
use crate::game::defense::data::Level;
use crate::game::defense::flight::Flight;
use crate::game::defense::state::Site;
use crate::game::defense::{Defense, FixedPoint, Way};
use crate::grid::{Cell, Direction};

/// Towers that would kill a mob this many times over are enough, however much cash is left.
const OVERKILL: u64 = 12 * WHOLE;

pub(super) struct Forecast<'a> {
    game: &'a Defense,
    threats: Vec<Threat<'a>>,
}

/// The ways that mobs would take, one for each course.
pub(super) struct Traffic<'a> {
    pub ways: Vec<&'a Way>,
    /// The courses that pass through each cell, once for each time that they do.
    passes: FxHashMap<Cell, SmallVec<[usize; 2]>>,
}

/// What towers do to one mob of each threat.
#[derive(Clone)]
pub(super) struct Effect(Vec<Dealt>);

impl Effect {
    pub fn without(&self, part: &Self) -> Self {
        let less = |(all, part): (&Dealt, &Dealt)| Dealt {
            damage: all.damage - part.damage,
            slowing: all.slowing - part.slowing,
            ..*all
        };
        Self(self.0.iter().zip(&part.0).map(less).collect())
    }
}

impl<'a> Traffic<'a> {
    pub fn of(game: &'a Defense) -> Self {
        Self::within(game.courses.all.iter().map(|course| &course.way).collect(), |_| true)
    }

    /// That of `ways`, for questions about the cells that matter and no others.
    pub fn within(ways: Vec<&'a Way>, matters: impl Fn(Cell) -> bool) -> Self {
        let mut passes = FxHashMap::<_, SmallVec<_>>::default();
        for (course, way) in ways.iter().enumerate() {
            for &cell in way.cells.iter().filter(|&&cell| matters(cell)) {
                passes.entry(cell).or_default().push(course);
            }
        }
        Self { ways, passes }
    }

    /// The cells of all the walkers' ways.
    pub fn length(&self) -> u64 {
        self.ways.iter().filter(|way| !way.flies).map(|way| way.cells.len() as u64).sum()
    }

    /// Whether those who walk go through `cell`.
    pub fn is_walked(&self, cell: Cell) -> bool {
        self.passes.get(&cell).is_some_and(|all| all.iter().any(|&it| !self.ways[it].flies))
    }

    /// For each course, how many of its steps are in `cells`.
    pub fn steps_in(&self, cells: &[Cell]) -> Vec<u64> {
        let mut steps = vec![0; self.ways.len()];
        let passes = cells.iter().filter_map(|cell| self.passes.get(cell)).flatten();
        passes.for_each(|&course| steps[course] += 1);
        steps
    }
}

impl<'a> Forecast<'a> {
    pub fn new(game: &'a Defense) -> Self {
        Self { game, threats: Threat::all(game) }
    }

    pub fn no_effect(&self) -> Effect {
        Effect(vec![Dealt::default(); self.threats.len()])
    }

    /// Adds to `effect` that of a tower with `range`.
    pub fn add(&self, effect: &mut Effect, traffic: &Traffic, site: Site, range: &[Cell]) {
        let (cell, tower_type, level) = site;
        let tower = &self.game.config.towers[tower_type];
        let Some(level) = tower.level(level) else { return };
        let covered = if level.shoots() {
            traffic.steps_in(range)
        } else {
            // Soldiers meet only those who pass their spot.
            let distance = |it: &&Cell| FixedPoint::from(cell).distance_squared((**it).into());
            let walked =
                range.iter().filter(|&&it| it.level == cell.level && traffic.is_walked(it));
            traffic.steps_in(walked.min_by_key(distance).map_or(&[], std::slice::from_ref))
        };
        let returns = self.returns(cell, level);
        for (all, threat) in effect.0.iter_mut().zip(&self.threats) {
            if covered[threat.course] > 0 {
                let dealt = threat.dealt(tower, level, covered[threat.course], returns);
                all.damage = all.damage.saturating_add(dealt.damage);
                all.slowing += dealt.slowing;
                all.strongest_slow = all.strongest_slow.max(dealt.strongest_slow);
            }
        }
    }

    /// How often a shot from `cell` would bounce back across the way. It grows with walls squared.
    fn returns(&self, cell: Cell, level: &Level) -> u64 {
        if level.bounces == 0 {
            return 0;
        }
        let (muzzle, cells) = (Flight::new(cell.into()), level.range as i32 / FixedPoint::CELL);
        let is_open = |side| muzzle.reaches(self.game.level.grid(), cell.steps(side, cells).into());
        let walls = Direction::ALL.into_iter().filter(|&side| !is_open(side)).count() as u64;
        WHOLE * u64::from(level.bounces.min(8)) * walls * walls / 64
    }

    /// Takes `effect` back to what it was `before` for the threats that come before `cost` can be saved up.
    pub fn delay(&self, effect: &mut Effect, before: &Effect, cost: u32) {
        // What is further off than any threat is for the last, or it would never be bought.
        let cost = self.threats.last().map_or(0, |last| last.budget.min(cost.into()));
        let all = effect.0.iter_mut().zip(&before.0).zip(&self.threats);
        all.filter(|(_, threat)| threat.budget < cost).for_each(|((new, old), _)| *new = *old);
    }

    /// It falls with the square of the share of its health that each threat would lose.
    pub fn danger(&self, effect: &Effect, traffic: &Traffic) -> u64 {
        let of_threat = |(dealt, threat): (&Dealt, &Threat)| {
            let length = traffic.ways[threat.course].cells.len().min(30) as u64;
            let slow = (dealt.slowing * 3 / 2 / length).min(dealt.strongest_slow);
            let lost = (dealt.damage / threat.health).min(OVERKILL) * (100 + slow) / 100;
            threat.weight * ((1 << 44) / (lost + WHOLE / 2).pow(2))
        };
        effect.0.iter().zip(&self.threats).map(of_threat).sum()
    }
}
