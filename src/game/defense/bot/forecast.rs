//! The bot's guess at how the next waves would fare against a set of towers.

use rustc_hash::FxHashMap;

use crate::game::defense::data::{Level, Missile, MobDefinition};
use crate::game::defense::flight::Flight;
use crate::game::defense::state::Site;
use crate::game::defense::{Defense, FixedPoint, Way};
use crate::grid::{Cell, Direction};

/// How many waves it thinks of, the present one included.
const WAVES_AHEAD: usize = 4;
/// Shares and multiples are in thousandths.
const WHOLE: u64 = 1000;
/// Towers that would kill a mob this many times over are enough, however much cash is left.
const OVERKILL: u64 = 12 * WHOLE;

/// The mobs of one group that take one course.
struct Threat<'a> {
    mob_type: &'a MobDefinition,
    course: usize,
    health: u64,
    /// The milliseconds from one of them to the next, and their number.
    interval: u64,
    count: u64,
    weight: u64,
}

pub(super) struct Forecast<'a> {
    game: &'a Defense,
    threats: Vec<Threat<'a>>,
}

/// The ways that mobs would take, one for each course.
pub(super) struct Traffic {
    pub ways: Vec<Way>,
    /// The courses that pass through each cell, once for each time that they do.
    passes: FxHashMap<Cell, Vec<usize>>,
}

/// What towers do to one mob of each threat.
#[derive(Clone)]
pub(super) struct Effect(Vec<ThreatDamage>);

#[derive(Clone, Copy, Default)]
struct ThreatDamage {
    /// In thousandths of a hit point.
    damage: u64,
    /// The percentage of slowing, summed over the cells of the way.
    slowing: u64,
    strongest_slow: u64,
}

impl Effect {
    pub fn without(&self, part: &Self) -> Self {
        let less = |(all, part): (&ThreatDamage, &ThreatDamage)| ThreatDamage {
            damage: all.damage - part.damage,
            slowing: all.slowing - part.slowing,
            ..*all
        };
        Self(self.0.iter().zip(&part.0).map(less).collect())
    }
}

impl Traffic {
    pub fn new(ways: Vec<Way>) -> Self {
        let mut passes = FxHashMap::<_, Vec<_>>::default();
        for (course, way) in ways.iter().enumerate() {
            way.cells.iter().for_each(|&cell| passes.entry(cell).or_default().push(course));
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
}

impl<'a> Forecast<'a> {
    pub fn new(game: &'a Defense) -> Self {
        let is_under_way = !game.state.spawners.is_empty() || !game.state.mobs.is_empty();
        let first = game.waves_started().saturating_sub(usize::from(is_under_way));
        let waves = game.schedule.iter().zip(&game.config.waves).skip(first).take(WAVES_AHEAD);
        let mut threats = Vec::new();
        for (distance, (squads, wave)) in waves.enumerate() {
            for (squad, group) in squads.iter().zip(&wave.groups).filter(|it| it.1.count > 0) {
                let (mob_type, turns) =
                    (&game.config.mobs[squad.mob_type], squad.courses.len() as u64);
                let count = u64::from(group.count).div_ceil(turns);
                // Few mobs need get through to lose the game, so a great crowd is no greater risk.
                let risk = (count * u64::from(mob_type.lives)).min(10);
                threats.extend(squad.courses.iter().map(|&course| Threat {
                    mob_type,
                    course,
                    health: group.health(mob_type.health, 100).into(),
                    interval: u64::from(group.interval) * turns,
                    count,
                    weight: risk << (2 * (WAVES_AHEAD - distance)),
                }));
            }
        }
        Self { game, threats }
    }

    pub fn no_effect(&self) -> Effect {
        Effect(vec![ThreatDamage::default(); self.threats.len()])
    }

    /// Adds to `effect` that of a tower with `range`.
    pub fn add(&self, effect: &mut Effect, traffic: &Traffic, site: Site, range: &[Cell]) {
        let (cell, tower_type, level) = site;
        let mut covered = vec![0; traffic.ways.len()];
        let passes = range.iter().filter_map(|cell| traffic.passes.get(cell)).flatten();
        passes.for_each(|&course| covered[course] += 1);
        let definition = &self.game.config.towers[tower_type];
        let level = definition.level(level).unwrap();
        let returns = self.returns(cell, level);
        for (dealt, threat) in effect.0.iter_mut().zip(&self.threats) {
            let (cells, speed) = (covered[threat.course], u64::from(threat.mob_type.speed));
            if cells == 0 || threat.mob_type.flies && !definition.hits_flyers {
                continue;
            }
            let swath = match definition.missile {
                Missile::Arrow | Missile::Shell => u64::from(level.splash) * 3 / 2,
                Missile::Bolt | Missile::Ball => 900 + returns,
            };
            let spacing = (threat.interval * speed / 1000).max(100);
            let at_once = (WHOLE + WHOLE * swath / spacing).min(WHOLE * threat.count.min(6));
            // A mob is shot at while it is in range, but a crowd shares the tower's time.
            let in_range = cells * 1_000_000 / speed;
            let own_share = (threat.interval * (threat.count - 1) + in_range) / threat.count;
            let under_fire = in_range.min(own_share * at_once / WHOLE);
            let harm =
                u64::from(definition.attack(level).harm(threat.mob_type, 0)).min(threat.health);
            let damage =
                (harm * under_fire).saturating_mul(WHOLE + returns / 2) / u64::from(level.reload);
            dealt.damage = dealt.damage.saturating_add(damage);
            dealt.slowing += u64::from(level.slow) * cells;
            dealt.strongest_slow = dealt.strongest_slow.max(level.slow.into());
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

    /// It falls with the square of the share of its health that each threat would lose.
    pub fn danger(&self, effect: &Effect, traffic: &Traffic) -> u64 {
        let of_threat = |(dealt, threat): (&ThreatDamage, &Threat)| {
            let length = traffic.ways[threat.course].cells.len().min(30) as u64;
            let slow = (dealt.slowing * 3 / 2 / length).min(dealt.strongest_slow);
            let lost = (dealt.damage / threat.health).min(OVERKILL) * (100 + slow) / 100;
            threat.weight * ((1 << 44) / (lost + WHOLE / 2).pow(2))
        };
        effect.0.iter().zip(&self.threats).map(of_threat).sum()
    }
}
